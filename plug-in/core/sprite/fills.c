/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dots over whole areas: mixed steps, and the shading that `spread` reaches. */

#include "core/sprite/drawing.h"

static inline gboolean
is_mixed (DappleSpot spot)
{
  return spot.flags & DAPPLE_SPOT_MIXED;
}

/* One colour of a blend of two paints, of which the upper has this @share. */
static guint16
pick (const DappleDrawing *drawing,
      const DapplePaint   *lower,
      const DapplePaint   *upper,
      gfloat               share,
      guint16              threshold)
{
  guint16 entries[] = { upper->light, upper->dark, lower->light, lower->dark };
  gfloat  shares[] = { share * upper->share, share * (1 - upper->share),
                       (1 - share) * lower->share };
  gint    swap = drawing->palette_shades[lower->light][0] >
              drawing->palette_shades[upper->dark][0];
  gfloat rest = (gfloat) threshold / DAPPLE_THRESHOLD_ONE;

  if ((rest -= shares[0]) < 0)
    return entries[0];
  if ((rest -= shares[1 + swap]) < 0)
    return entries[1 + swap];

  return entries[rest < shares[2 - swap] ? 2 - swap : 3];
}

static guint16
fill (const DappleDrawing *drawing, gsize place, guint16 threshold)
{
  DappleSpot         spot = drawing->spots[place];
  const DappleSteps *steps = &drawing->steps[spot.material];
  const DapplePaint *own = &steps->paints[spot.step];
  gfloat             lightness = drawing->smooth.lightness[place];
  gint               step = dapple_steps_find (steps, lightness);
  gfloat             over = lightness - steps->cuts[step];
  gfloat             under = steps->cuts[step + 1] - lightness;
  const DapplePaint *paint = &steps->paints[step];

  if (! steps->has_spread || spot.kind != DAPPLE_SPOT_FREE)
    return pick (drawing, own, own, 0, threshold);

  if (step > 0 && over < steps->above[step])
    return pick (drawing, paint - 1, paint, (1 + over / steps->above[step]) / 2,
                 threshold);

  if (under < steps->below[step + 1])
    return pick (drawing, paint, paint + 1,
                 (1 - under / steps->below[step + 1]) / 2, threshold);

  return pick (drawing, own, own, 0, threshold);
}

/* A lone dot that touches a line or a solid of its colour frays it. */
static gboolean
frays (const DappleDrawing *drawing, gsize place, guint16 entry)
{
  const DapplePaint *paint = dapple_drawing_get_paint (drawing,
                                                       drawing->spots[place]);

  if (! paint->needs_room || paint->share == 0.5f ||
      entry != (paint->share > 0.5f ? paint->dark : paint->light))
    return FALSE;

  for (gint i = 0; i < 4; i++)
    {
      gsize other = place + drawing->around[i];

      if (drawing->spots[other].kind != DAPPLE_SPOT_CLEAR &&
          ! is_mixed (drawing->spots[other]) &&
          drawing->entries[other] == entry)
        return TRUE;
    }

  return FALSE;
}

/* The pixel with the lowest hash of its shade. It moves with the figure, and is
 * most often the same one when only the region's fringe changes, as it does
 * between frames and under a brush.
 */
static gsize
find_anchor (const DappleDrawing *drawing, const DappleRegion *region)
{
  guint64 least = G_MAXUINT64;

  for (gsize i = 0; i < region->count; i++)
    {
      guint32 place = region->places[i], bits;

      memcpy (&bits, &drawing->shades.lightness[place], sizeof bits);
      least = MIN (least, (guint64) dapple_scramble (bits) << 32 | place);
    }

  return (guint32) least;
}

void
dapple_drawing_draw_fills (DappleDrawing *drawing)
{
  g_autofree guint16 *labels = g_new0 (guint16, drawing->size);
  g_autofree guint32 *places = g_new (guint32, drawing->size);
  DappleRegion        region = { .places = places };

  for (gsize place = drawing->first; place < drawing->end; place++)
    {
      DappleSpot spot = drawing->spots[place];

      labels[place] = is_mixed (spot) ||
                      (spot.kind == DAPPLE_SPOT_FREE &&
                       drawing->steps[spot.material].has_spread);
    }

  for (gsize first = drawing->first; first < drawing->end; first++)
    {
      if (! labels[first])
        continue;

      dapple_drawing_take_region (drawing, labels, first, &region);
      if (region.is_small && 1)
        region.origin = find_anchor (drawing, &region);

      for (gsize i = 0; i < region.count; i++)
        {
          gsize      place = places[i];
          DappleSpot spot = drawing->spots[place];
          guint16    entry =
              fill (drawing, place,
                    dapple_drawing_get_threshold (drawing, &region, place));

          if (! drawing->steps[spot.material].has_spread &&
              frays (drawing, place, entry))
            entry ^= dapple_drawing_get_paint (drawing, spot)->dark ^
                     dapple_drawing_get_paint (drawing, spot)->light;

          drawing->entries[place] = entry;
        }
    }
}
