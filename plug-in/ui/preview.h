/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The picture that zooms, pans and splits. It emits "changed" when its zoom, or
 * whether it is busy, may have changed. */

#pragma once

#include "ui/model.h"
#include "ui/widgets.h"

G_DECLARE_FINAL_TYPE (DapplePreview,
                      dapple_preview,
                      DAPPLE,
                      PREVIEW,
                      GtkDrawingArea)

GtkWidget *dapple_preview_new (DappleModel *model);

gdouble  dapple_preview_get_zoom (DapplePreview *preview);
gboolean dapple_preview_is_busy (DapplePreview *preview);
void     dapple_preview_zoom_in (DapplePreview *preview);
void     dapple_preview_zoom_out (DapplePreview *preview);
void     dapple_preview_fit (DapplePreview *preview);

/* The original left of a line that can be dragged, or everywhere. */
void dapple_preview_set_split (DapplePreview *preview, gboolean is_split);
void dapple_preview_show_original (DapplePreview *preview, gboolean shown);
