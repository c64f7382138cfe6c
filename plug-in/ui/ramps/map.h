/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which material each pixel of the preview belongs to. */

#pragma once

#include "ui/model/painter.h"

#define DAPPLE_NO_MATERIAL 255
#define DAPPLE_ICON_SIZE   28

typedef struct
{
  GeglRectangle bounds;
  guint8       *materials; /* row after row */

  /* The figure's silhouette, faint but for one material. */
  cairo_surface_t *icons[DAPPLE_MAX_SPRITE_MATERIALS];
} DappleMaterialMap;

/* A plan that paints each material of the `sprite` @plan in one colour, whose
 * index is the material's number. The ramps make no difference to it.
 */
DapplePlan *dapple_plan_new_for_material_map (const DapplePlan *plan);

/* With a plan of that kind. Returns NULL if it was cancelled, or the picture is
 * too large. It is a DappleWorkerFunc as far as libgimp goes.
 */
DappleMaterialMap *dapple_material_map_new (const DapplePlan   *plan,
                                            const DappleSource *source,
                                            GCancellable       *cancellable);
void               dapple_material_map_free (DappleMaterialMap *map);

static inline gint
dapple_material_map_get (const DappleMaterialMap *map, gint x, gint y)
{
  x -= map->bounds.x;
  y -= map->bounds.y;

  return x < 0 || y < 0 || x >= map->bounds.width || y >= map->bounds.height ?
             DAPPLE_NO_MATERIAL :
             map->materials[(gsize) y * map->bounds.width + x];
}
