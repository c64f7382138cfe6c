/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a dialog's settings come to.
 *
 * Controls only write to the config. The model works out the rest and emits
 * "changed", and every part of the dialog then shows its share.
 */

#pragma once

#include "ui/painter.h"
#include "ui/picture.h"

G_DECLARE_FINAL_TYPE (DappleModel, dapple_model, DAPPLE, MODEL, GObject)

struct _DappleModel
{
  GObject parent_instance;

  GimpProcedureConfig *config;
  GimpImage           *image; /* NULL if there is no preview */
  DappleSettings       settings;

  /* What is wrong, if anything. */
  GError *error;

  /* While something is wrong, these keep the last that was right. */
  DappleResources resources;
  DapplePlan     *plan; /* NULL at first */
  DapplePainter  *painter;

  /* What OK would dither, and the one of them that is in the preview. */
  GimpDrawable **drawables;
  gint           n_drawables;
  gint           shown;
  DapplePicture *picture;

  /*< private >*/
  GimpDrawable    **given;
  DapplePrepareFunc prepare;
  gpointer          prepare_data;
  guint             idle;
  gboolean          is_tweak;
  gint64            requested_at;
};

/* It is empty until the first update. */
DappleModel *dapple_model_new (GimpProcedureConfig *config,
                               GimpImage           *image,
                               GimpDrawable       **drawables);

void dapple_model_set_prepare_func (DappleModel      *model,
                                    DapplePrepareFunc prepare,
                                    gpointer          data);

/* A change of the config queues an update by itself. */
void dapple_model_queue_update (DappleModel *model);
void dapple_model_update (DappleModel *model);

/* Reads the pixels, palettes and pattern again. */
void dapple_model_reload (DappleModel *model);

void dapple_model_show_drawable (DappleModel *model, gint number);

/* Calls @func with @widget after each update, for as long as that lives. */
void dapple_model_watch (DappleModel *model, GCallback func, gpointer widget);

/* The RGB space that the palette's numbers are in, or NULL for sRGB. */
const Babl *dapple_model_get_space (const DappleModel *model);

/* Makes the `palette` setting a hex list, and updates at once. */
void dapple_model_set_palette (DappleModel         *model,
                               const DapplePalette *palette);
