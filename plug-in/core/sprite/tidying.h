/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Makes clean lines of the pixels that were marked along lost edges. */

#pragma once

#include "core/sprite/contours.h"

typedef struct
{
  gsize   place;
  gsize   across; /* the pixel on the other side of its edge */
  guint16 entry;
} DappleMark;

typedef struct
{
  const DappleDrawing  *drawing;
  const DappleContours *contours;
  GArray               *marks;
  guint16 *inks;      /* one more than the entry of the mark there, or 0 */
  guint8  *is_needed; /* no change of colour is near the mark there */
} DappleLines;

/* Adds some marks, and sets the `inks` of those that are to be drawn. */
void dapple_lines_tidy (DappleLines *lines);
