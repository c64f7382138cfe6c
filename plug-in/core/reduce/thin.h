/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Thinning marks to lines one pixel wide, without ever breaking one. */

#pragma once

#include <glib.h>

typedef enum
{
  DAPPLE_MARK_NONE,
  DAPPLE_MARK_WEAK,   /* stays only where it joins others */
  DAPPLE_MARK_STRONG, /* may be the end of a line, too */
  DAPPLE_MARK_FIXED,
} DappleMark;

/* Takes away @marks, those of the lowest @weights first. Both arrays have a
 * byte for each pixel. What was joined stays joined, if only at corners.
 */
void
dapple_thin (guint8 *marks, const guint8 *weights, gint width, gint height);
