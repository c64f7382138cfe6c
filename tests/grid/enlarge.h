/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What happens to pixel art on its way through other programs. */

#pragma once

#include "kit.h"

/* The @path is from this folder. */
Picture load_picture (const gchar *path);

/* One of tests/data/photos/. */
Picture load_photo (gint number);

/* A piece of a photograph, in flat colours of a palette. */
Picture new_art (GRand *rand, const DapplePlan *plan);

/* Each cell's size is off by up to @drift of itself. */
Picture enlarge (const Picture *art,
                 gdouble        times,
                 gboolean       is_bicubic,
                 gdouble        drift,
                 GRand         *rand);

/* At quality 75. */
void compress_as_jpeg (Picture *picture);
