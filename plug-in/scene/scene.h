/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Settings and a scene's options, checked once and made ready: a plan for the
 * main settings, for each material and for the fog. It never changes
 * afterwards, so any thread may read it.
 */

#pragma once

#include "scene/fog.h"
#include "scene/ids.h"

/* The style of everything that has no material. */
#define DAPPLE_MAIN_STYLE 0

typedef struct
{
  DapplePlan *plan;
  gint        pattern_of; /* the first style that has the same pattern */
  gboolean    is_ranked;
} DappleStyle;

typedef struct
{
  DappleSceneOptions options; /* without its strings */
  DappleCamera       camera;
  DappleFog          fog;
  GHashTable        *style_of_id;
  gint               fog_style; /* 0 without fog */
  gint               n_styles;
  DappleStyle        styles[DAPPLE_MAX_MATERIALS + 2];
  DapplePalette      colors; /* of all styles, as far as they fit */
} DappleScene;

/* Finds what the text settings name, and makes a plan. */
typedef DapplePlan *(*DapplePlanFunc) (const DappleSettings *settings,
                                       GError              **error);

DappleScene *dapple_scene_new (const DappleSettings     *settings,
                               const DappleSceneOptions *options,
                               DapplePlanFunc            make_plan,
                               GError                  **error);
void         dapple_scene_free (DappleScene *scene);

gint dapple_scene_find_style (const DappleScene *scene, DappleIds ids);

/* The name of a pass's argument. */
const gchar *dapple_map_get_name (DappleMap map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleScene, dapple_scene_free)
