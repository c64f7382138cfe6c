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

  gint material; /* in hand */
  gint step;     /* of that, or -1 if all of it is in hand */
  gint lit;      /* the material under the pointer in the list, or -1 */
  gint pointed;  /* the same in the preview */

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

void dapple_ramps_editor_choose (DappleRampsEditor *editor, gint material);

/* These act on what is in hand. Those that need a step take the middle one. */
void dapple_ramps_editor_recolor (DappleRampsEditor *editor, DappleColor color);
gint dapple_ramps_editor_get_step (DappleRampsEditor *editor);
void dapple_ramps_editor_mix_step (DappleRampsEditor *editor);
void dapple_ramps_editor_add_step (DappleRampsEditor *editor);
void dapple_ramps_editor_remove_step (DappleRampsEditor *editor);
void dapple_ramps_editor_try_next (DappleRampsEditor *editor);
void dapple_ramps_editor_split (DappleRampsEditor *editor);

void dapple_ramps_editor_find_again (DappleRampsEditor *editor);
