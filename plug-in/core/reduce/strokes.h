/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding what is thinner than a pixel of the result, and redrawing it as lines
 * one pixel wide.
 */

#pragma once

#include "core/view.h"

/* The picture on a grid that is @factor times as fine as the result's. */
typedef struct
{
  gint       width, height; /* of the result */
  gint       factor;        /* 2 or 4 */
  DappleView samples;       /* RGBA8, from 0, 0 */
} DappleFineGrid;

typedef enum
{
  DAPPLE_STROKES_OPAQUE, /* on transparency, such as twigs */
  DAPPLE_STROKES_DARK,
  DAPPLE_STROKES_LIGHT,
} DappleStrokeKind;

/* Declare it with g_auto(). */
typedef struct
{
  /* For each sample: by how much it stands out from both sides. */
  guint8 *depths;

  /* For each pixel of the result: how much of a line runs through it, as its
   * depth times its width in pixels; and the sample that shows it best.
   */
  guint8  *masses;
  guint32 *samples;
} DappleStrokes;

/* A line with less than @least_mass stays only where it joins others. Lines are
 * also joined to the pixels that are @solid, unless that is NULL.
 */
DappleStrokes dapple_strokes_find (const DappleFineGrid *grid,
                                   DappleStrokeKind      kind,
                                   gint                  least_mass,
                                   const guint8         *solid);
void          dapple_strokes_clear (DappleStrokes *lines);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleStrokes, dapple_strokes_clear)
