/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Whole pictures as they come to a job, and as its first step leaves them. */

#pragma once

#include "core/picture.h"
#include "core/size.h"
#include "core/tiles/options.h"

/* What the procedures take beside the settings. */
typedef struct
{
  DappleSize           size;
  DappleMachineOptions machine;
  gboolean             has_hard_alpha; /* the result will hold no soft alpha */
} DappleJobOptions;

/* sRGB layers, each in its place on a canvas that starts at 0, 0. */
typedef struct
{
  gint              width, height;
  const DappleView *layers;
  gint              n_layers;
  const DappleView *guides; /* NULL, or for each layer its guide or nothing */

  /* NULL, or those of an indexed picture, which a machine keeps if it can. The
   * indices cover the canvas, and may be NULL alone.
   */
  const DapplePalette *colormap;
  const guint8        *indices;
} DappleLayerSet;

/* The layers that are dithered. It borrows those that needed no change. */
typedef struct
{
  gint        width, height;
  gint        n_layers;
  DappleView *layers;
  DappleView *guides;
  DappleRect *anchors; /* where each layer lay, before it was widened */

  /* As the settings of those names, which a change of size changes. */
  gint cell_width, cell_height, cell_margin, cell_spacing;

  /* For a machine. */
  gboolean             is_sprite;
  const DapplePalette *colormap;
  const guint8        *indices; /* only while one layer has its own size */

  GString *warnings; /* a line for each */

  /* If an outline is open at an edge, the size that would close it, or zeros.
   */
  gint closing_width, closing_height;

  /*< private >*/
  GPtrArray *owned;
} DapplePrepared;

void dapple_job_options_clear (DappleJobOptions *options);

/* Whether they ask for more than the settings can do: a size or a machine. */
gboolean dapple_job_options_are_set (const DappleJobOptions *options);

/* Start @prepared as { 0 }, and clear it even if this fails. */
gboolean dapple_prepare (DapplePrepared         *prepared,
                         const DappleLayerSet   *picture,
                         const DappleSettings   *settings,
                         const DapplePalette    *palette,
                         const DappleJobOptions *options,
                         GError                **error);
void     dapple_prepared_clear (DapplePrepared *prepared);

/* A copy that borrows nothing, and has no warnings. */
DapplePrepared *dapple_prepared_copy (const DapplePrepared *prepared);
void            dapple_prepared_free (DapplePrepared *prepared);

/* Of all its layers, on the canvas. */
gsize dapple_prepared_get_area (const DapplePrepared *prepared);

/* Gives the @settings the picture's cells. Returns whether they had others. */
gboolean dapple_prepared_give_cells (const DapplePrepared *prepared,
                                     DappleSettings       *settings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleJobOptions, dapple_job_options_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DapplePrepared, dapple_prepared_clear)
