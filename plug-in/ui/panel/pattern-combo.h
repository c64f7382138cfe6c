/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing a pattern by its kind and its picture. */

#pragma once

#include "ui/model/model.h"
#include "ui/widgets/widgets.h"

/* Its ids are the patterns' names. One that is @for_material starts with the id
 * "", for the main pattern, and offers only what a material can have.
 */
GtkWidget *dapple_pattern_combo_new (DappleModel *model, gboolean for_material);

/* Black to white in @pattern, or NULL if that is a missing @matrix. */
cairo_surface_t *dapple_pattern_face_new (DapplePatternKind pattern,
                                          DappleBayerSize   bayer_size,
                                          DappleMatrix     *matrix,
                                          gint              height);
