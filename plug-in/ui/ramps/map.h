/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which material each pixel of the preview belongs to. */

#pragma once

#include "ui/model/painter.h"

#define DAPPLE_NO_MATERIAL 255
#define DAPPLE_ICON_SIZE   54

typedef struct
{
  GeglRectangle bounds;
  guint8       *materials; /* row after row */

  /* The picture round each material, pale but for that. */
  cairo_surface_t *icons[DAPPLE_MAX_SPRITE_MATERIALS];
} DappleMaterialMap;

/* For a @painter of a @job that is decided for `sprite`. Returns NULL if it was
 * cancelled, or the picture is too large.
 */
DappleMaterialMap *dapple_material_map_new (const DappleJob     *job,
                                            const DapplePainter *painter,
                                            GCancellable        *cancellable);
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
