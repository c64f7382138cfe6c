/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The picture that zooms, pans and splits. Its signals are:
 *
 *   "changed" ()
 *     Its zoom, or whether it is busy, may have changed.
 *   "cropped" ()
 *     It shows another part of the picture.
 *   "overlay" (cairo_t *cr)
 *     To draw on the result, in its pixels. The line width is one screen pixel.
 *     Call gtk_widget_queue_draw() when there is something else to draw.
 *   "pointed" (gint x, gint y)
 *     The pointer is on another pixel of the result, or with -1, -1 on none.
 *   "picked" (gint x, gint y, guint modifiers)
 *     A pixel was clicked, and the picture was not dragged.
 */

#pragma once

#include "ui/model/model.h"
#include "ui/preview/snapshots.h"
#include "ui/preview/viewport.h"
#include "ui/widgets/widgets.h"

/* Of the knob that moves the split, in GTK's pixels. */
#define DAPPLE_HANDLE_RADIUS 9

G_DECLARE_FINAL_TYPE (DapplePreview,
                      dapple_preview,
                      DAPPLE,
                      PREVIEW,
                      GtkDrawingArea)

struct _DapplePreview
{
  GtkDrawingArea parent_instance;

  /* Read only. */
  DappleModel   *model;
  DappleViewport viewport;
  GeglRectangle  crop;
  gdouble        split;
  const Babl    *space; /* the display's */

  /*< private >*/
  DappleSnapshots snapshots;
  gint            n_copies;
  gint64          asked_at, last_timed;
  gboolean        shows_original;

  /* It is kept up as the window changes, until the user zooms. */
  enum
  {
    DAPPLE_ZOOM_FIXED,
    DAPPLE_ZOOM_MAGNIFY,
    DAPPLE_ZOOM_WHOLE,
  } fit;
};

DapplePreview *dapple_preview_new (DappleModel *model);

gboolean dapple_preview_is_busy (DapplePreview *preview);
void     dapple_preview_zoom_in (DapplePreview *preview);
void     dapple_preview_zoom_out (DapplePreview *preview);
void     dapple_preview_fit (DapplePreview *preview);

/* In the screen's pixels, as the viewport is. */
void dapple_preview_zoom_at (DapplePreview *preview,
                             gboolean       in,
                             gdouble        x,
                             gdouble        y);
void dapple_preview_move_to (DapplePreview *preview, gint x, gint y);

/* The pixel at a place in the widget, or -1, -1. */
GdkPoint
dapple_preview_find_pixel (DapplePreview *preview, gdouble x, gdouble y);

/* The original left of a line, at a share of the width or with -1 nowhere; or
 * everywhere.
 */
void dapple_preview_set_split (DapplePreview *preview, gdouble split);
void dapple_preview_show_original (DapplePreview *preview, gboolean shown);

/* Shows only @crop, which may reach past the picture. With an empty one, it
 * shows the picture. That is repeated to make @n_copies each way.
 */
void dapple_preview_set_crop (DapplePreview *preview,
                              GeglRectangle  crop,
                              gint           n_copies);
