/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Doing something as if nothing were selected, inside an undo group. */

#pragma once

#include <libgimp/gimp.h>

typedef struct
{
  GimpLayer *holder; /* NULL if there was no selection */
  GList     *chosen;
} DappleSelectionAside;

DappleSelectionAside dapple_selection_put_aside (GimpImage *image);
void                 dapple_selection_bring_back (DappleSelectionAside *aside);
