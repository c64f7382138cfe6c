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
  DappleSceneOptions   options; /* without its strings */
  DappleCamera         camera;
  DappleFog            fog;
  GArray              *materials; /* their styles follow the main one */
  GHashTable          *style_of_id;
  gint                 fog_style; /* 0 without fog */
  gint                 n_styles;
  DappleStyle          styles[DAPPLE_MAX_MATERIALS + 2];
  DapplePalette        colors; /* of all styles, as far as they fit */
  const DappleFinders *finders;

  /* The caller gives it each pass that the options have, with the layers'
   * bounds. */
  GeglBuffer *maps[DAPPLE_N_MAPS];
  GeglBuffer *guide; /* the material map, once `sprite` has asked for it */
} DappleScene;

DappleScene *dapple_scene_new (const DappleSettings     *settings,
                               const DappleSceneOptions *options,
                               const DappleFinders      *finders,
                               GError                  **error);
void         dapple_scene_free (DappleScene *scene);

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
