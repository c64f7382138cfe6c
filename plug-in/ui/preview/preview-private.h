/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What preview.c, which draws, shares with preview-input.c, which listens. */

#pragma once

#include "ui/preview/preview.h"
#include "ui/preview/snapshots.h"
#include "ui/preview/viewport.h"

/* Of the knob that moves the split, in GTK's pixels. */
#define DAPPLE_HANDLE_RADIUS 9

typedef enum
{
  FIT_NONE,
  FIT_MAGNIFY,
  FIT_WHOLE,
} Fit;

struct _DapplePreview
{
  GtkDrawingArea parent_instance;

  DappleModel    *model;
  DappleSnapshots snapshots;
  DappleViewport  viewport;
  GeglRectangle   crop;
  gint64          asked_at;
  const Babl     *space;
  Fit             fit; /* kept up as the window changes, until the user zooms */
  gboolean        is_split;
  gboolean        shows_original;
  gdouble         split; /* a share of the width */
  gint64          last_timed;
};

/* In the screen's pixels, as the viewport is. */
void dapple_preview_zoom_at (DapplePreview *preview,
                             gboolean       in,
                             gdouble        x,
                             gdouble        y);
void dapple_preview_move_to (DapplePreview *preview, gint x, gint y);

void dapple_preview_move_split (DapplePreview *preview, gdouble split);

/* Lets the mouse and the keyboard work the preview. */
void dapple_preview_take_input (DapplePreview *preview);
