/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Settings and a scene's options, checked once and made ready: a job for the
 * main settings, for each material and for the fog. Once it is decided it never
 * changes, so any thread may read it.
 */

#pragma once

#include "core/job.h"
#include "scene/fog.h"
#include "scene/map.h"

/* The style of everything that has no material. */
#define DAPPLE_MAIN_STYLE 0

typedef struct
{
  DappleJob *job;
  gint       pattern_of; /* the first style that has the same pattern */
  gboolean   is_ranked;
} DappleStyle;

typedef struct
{
  DappleSceneOptions options; /* without its strings */
  DappleCamera       camera;
  DappleFog          fog;
  GArray            *materials; /* their styles follow the main one */
  GHashTable        *style_of_id;
  gint               fog_style; /* 0 without fog */
  gint               n_styles;
  DappleStyle        styles[DAPPLE_MAX_MATERIALS + 2];
  DapplePalette      colors; /* of all styles, as far as they fit */
} DappleScene;

/* Finds what the text settings name. */
typedef gboolean (*DappleLookupFunc) (const DappleSettings *settings,
                                      DappleResources      *resources,
                                      GError              **error);

DappleScene *dapple_scene_new (const DappleSettings     *settings,
                               const DappleSceneOptions *options,
                               DappleLookupFunc          look_up,
                               GError                  **error);
void         dapple_scene_free (DappleScene *scene);

/* Decides every style for the render that the @survey is shown. @guided, unless
 * it is NULL, is the same with the material map as its guide, for `sprite`.
 */
void dapple_scene_decide (DappleScene  *scene,
                          DappleSurvey *survey,
                          DappleSurvey *guided);

/* A line for each setting that no style has a use for. */
gchar *dapple_scene_get_warnings (const DappleScene *scene);

static inline const DapplePlan *
dapple_scene_get_plan (const DappleScene *scene, gint style)
{
  return dapple_job_get_plan (scene->styles[style].job);
}

gint dapple_scene_find_style (const DappleScene *scene, DappleIds ids);

/* The name of a pass's argument. */
const gchar *dapple_map_get_name (DappleMap map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleScene, dapple_scene_free)
