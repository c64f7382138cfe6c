/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The preview of a result that has another size or obeys a machine. */

#pragma once

#include "ui/model/model.h"

/* The config has the rows of the size and of the machine. With a machine, the
 * details of the painter's result are a DappleTiled.
 */
void dapple_model_preview_outcome (DappleModel *model);

/* Whether those rows count, as they do for a batch and a new image. */
gboolean dapple_model_has_outcome (const DappleModel *model);

/* The model must have a picture. */
DappleRect dapple_model_get_canvas (const DappleModel *model);

/* A source whose corner is the canvas's. It borrows the picture's buffer. */
DappleSource dapple_picture_place_on_canvas (const DapplePicture *picture);
