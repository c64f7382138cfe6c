/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the parts of the Ramps page share: the ramps, and which of them is in
 * hand. Its signals are:
 *
 *   "changed" ()
 *     Any of its fields may have changed.
 *   "chosen" ()
 *     The artist has chosen a material.
 */

#pragma once

#include "ui/model/model.h"
#include "ui/ramps/map.h"
#include "ui/widgets/widgets.h"

G_DECLARE_FINAL_TYPE (DappleRampsEditor,
                      dapple_ramps_editor,
                      DAPPLE,
                      RAMPS_EDITOR,
                      GObject)

struct _DappleRampsEditor
{
  GObject parent_instance;

  DappleModel *model;

  /* There are no materials unless the mapping is `sprite` and its text is good.
   */
  DappleRamps   ramps;
  DapplePalette palette; /* the usable colours */

  gint material, step; /* in hand */
  gint lit;            /* the material under the pointer in the list, or -1 */
  gint pointed;        /* the same in the preview */

  /* Whether the next material that is chosen joins the one in hand. */
  gboolean is_joining;

  DappleMaterialMap *map;    /* NULL until it is worked out */
  const gchar       *notice; /* why the last command did less than was asked */

  /*< private >*/
  DappleSampler *sampler;
  DappleWorker   worker;
};

DappleRampsEditor *dapple_ramps_editor_new (DappleModel *model);

/* Calls @func with @data on "changed", until the page is destroyed. */
void dapple_ramps_editor_watch (DappleRampsEditor *editor,
                                GCallback          func,
                                gpointer           data);
void dapple_ramps_editor_announce (DappleRampsEditor *editor);

/* The one in hand, or NULL. After changing it, commit. */
DappleSpriteMaterial *
dapple_ramps_editor_get_material (DappleRampsEditor *editor);

/* Writes every material to the config, so that no other ramp changes. */
void dapple_ramps_editor_commit (DappleRampsEditor *editor);

/* With a @step of -1, the middle one of another material. */
void dapple_ramps_editor_choose (DappleRampsEditor *editor,
                                 gint               material,
                                 gint               step);

/* These act on the material and the step in hand. */
void dapple_ramps_editor_add_step (DappleRampsEditor *editor);
void dapple_ramps_editor_remove_step (DappleRampsEditor *editor);
void dapple_ramps_editor_try_next (DappleRampsEditor *editor);
void dapple_ramps_editor_split (DappleRampsEditor *editor);

void dapple_ramps_editor_find_again (DappleRampsEditor *editor);

/* Fills @place with the material's own colours, from lightness @low to @high.
 */
void dapple_sprite_material_draw_shading (const DappleSpriteMaterial *material,
                                          cairo_t                    *cr,
                                          GdkRectangle                place,
                                          gfloat                      low,
                                          gfloat                      high);

/* Frames a swatch as the one in hand, boldly if it @has_focus. */
void
dapple_draw_swatch_frame (cairo_t *cr, GdkRectangle place, gboolean has_focus);
