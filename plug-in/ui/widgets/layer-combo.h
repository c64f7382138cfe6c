/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing a drawable or none, which GimpDrawableComboBox has no way to do. */

#pragma once

#include "ui/widgets/widgets.h"

/* For the argument @name. It offers the layers of @image, or with NULL the
 * layers and channels of every image, as they are when the user comes back.
 */
GtkWidget *
dapple_layer_combo_new (GObject *config, const gchar *name, GimpImage *image);
