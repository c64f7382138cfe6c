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

static void
fill_figure (DappleDrawing *drawing, const DappleRegion *figure)
{
  for (gsize i = 0; i < figure->count; i++)
    {
      gsize              place = figure->places[i];
      DappleSpot         spot = drawing->spots[place];
      const DapplePaint *paint = dapple_drawing_get_paint (drawing, spot);
      gboolean           has_spread = drawing->steps[spot.material].has_spread;
      guint16            entry;

      if (! is_mixed (spot) &&
          ! (has_spread && spot.kind == DAPPLE_SPOT_FREE && paint->share == 0))
        continue;

      entry = fill (drawing, place,
                    dapple_drawing_get_threshold (drawing, figure, place));
      if (! has_spread && frays (drawing, place, entry))
        entry = entry == paint->dark ? paint->light : paint->dark;

      drawing->entries[place] = entry;
    }
}

void
dapple_drawing_draw_fills (DappleDrawing *drawing)
{
  guint16     *labels = dapple_drawing_take (drawing, sizeof (guint16));
  DappleRegion figure = { .places = dapple_drawing_take (drawing,
                                                         sizeof (guint32)) };

  dapple_drawing_label_figures (drawing, labels);

  for (gsize first = drawing->first; first < drawing->end; first++)
    if (labels[first])
      {
        dapple_drawing_take_figure (drawing, labels, first, &figure);
        fill_figure (drawing, &figure);
      }
}
