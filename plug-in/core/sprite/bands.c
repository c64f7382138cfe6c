/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Flat bands with no specks.
 *
 * A bilateral filter takes out the noise. Each pixel gets its nearest material
 * and the step for its lightness, and then gives way to neighbours that
 * resemble it, by iterated conditional modes. Every round reads only the one
 * before, so the result does not depend on where a figure stands.
 */

#include "core/sprite/drawing.h"

/* Neighbours that differ by this much have an edge between them. */
#define EDGE 23.0f

/* How much a neighbour of another colour costs, against a pixel's own misfit.
 */
#define PULL 0.45f

#define N_ROUNDS 3

/* How like the pixel its four neighbours from @first on are, from 0 to 1. A
 * clear one is far from every shade.
 */
static inline DappleVector
get_likeness (const DappleDrawing *drawing, gsize place, gint first)
{
  const gfloat *planes[] = { drawing->shades.lightness, drawing->shades.a,
                             drawing->shades.b };
  const gssize *around = drawing->around + first;
  DappleVector  lengths2 = { 0 }, shares;

  for (gint lane = 0; lane < 3; lane++)
    {
      const gfloat *own = planes[lane] + place;
      DappleVector  steps = (DappleVector) { own[around[0]], own[around[1]],
                                             own[around[2]], own[around[3]] } -
                           *own;

      lengths2 += steps * steps;
    }

  shares = dapple_vector_rectify (1 - lengths2 / (EDGE * EDGE));

  return shares * shares;
}

static DappleSpot
place_in (const DappleDrawing *drawing, gsize place, guint8 material)
{
  return (DappleSpot) { drawing->spots[place].kind, drawing->spots[place].flags,
                        material,
                        dapple_steps_find (&drawing->steps[material],
                                           drawing->smooth.lightness[place]) };
}

static inline gboolean
is_same_step (DappleSpot one, DappleSpot other)
{
  return one.material == other.material && one.step == other.step;
}

/* Whether a spot may take the step of a neighbour. None crosses a guide's
 * border.
 */
static inline gboolean
is_on_offer (DappleSpot own, DappleSpot other)
{
  return other.kind != DAPPLE_SPOT_CLEAR &&
         (other.material == own.material ||
          ! ((own.flags | other.flags) & DAPPLE_SPOT_BOUND));
}

/* Marks both pixels of each pair that touch and differ. */
static void
mark_edges (const DappleDrawing *drawing, guint8 *marks)
{
  for (gint i = 1; i < 8; i += 2)
    for (gsize place = 0, other = drawing->around[i]; other < drawing->size;
         place++, other++)
      {
        DappleSpot one = drawing->spots[place], next = drawing->spots[other];

        if (! is_same_step (one, next) && one.kind != DAPPLE_SPOT_CLEAR &&
            next.kind != DAPPLE_SPOT_CLEAR)
          marks[place] = marks[other] = TRUE;
      }
}

/* The mix of two materials at their edge may happen to look like a third. */
static DappleSpot
settle_blend (const DappleDrawing *drawing, gsize place)
{
  DappleSpot   own = drawing->spots[place];
  DappleVector shade = dapple_planes_get (drawing->smooth, place);

  for (gint i = 0; i < 4 && ! (own.flags & DAPPLE_SPOT_BOUND); i += 2)
    {
      gsize before = place + drawing->around[i],
            after = place + drawing->around[i + 1];
      DappleSpot one = drawing->spots[before], other = drawing->spots[after];

      if (is_on_offer (own, one) && is_on_offer (own, other) &&
          one.material != own.material && other.material != own.material &&
          dapple_shade_is_blend (dapple_planes_get (drawing->smooth, before),
                                 shade,
                                 dapple_planes_get (drawing->smooth, after)))
        return place_in (
            drawing, place,
            dapple_matcher_measure (drawing->matcher, shade, one.material) <=
                    dapple_matcher_measure (drawing->matcher, shade,
                                            other.material) ?
                one.material :
                other.material);
    }

  return own;
}

/* How badly @spot suits the pixel's own colour. */
static gfloat
get_misfit (const DappleDrawing *drawing, gsize place, DappleSpot spot)
{
  const DappleSteps *steps = &drawing->steps[spot.material];
  DappleVector       shade = dapple_planes_get (drawing->smooth, place);
  gfloat below = spot.step > 0 ? steps->cuts[spot.step] - shade[0] : 0;
  gfloat above = spot.step + 1 < steps->n_steps ?
                     shade[0] - steps->cuts[spot.step + 1] :
                     0;

  return sqrtf (
             dapple_matcher_measure (drawing->matcher, shade, spot.material)) +
         MAX (MAX (below, above), 0);
}

static DappleSpot
give_way (const DappleDrawing *drawing, gsize place)
{
  DappleSpot   choices[9] = { drawing->spots[place] };
  gfloat       pulls[9] = { 0 }, costs[9] = { 0 };
  DappleVector drawn[9];
  DappleVector likeness[2] = { get_likeness (drawing, place, 0),
                               get_likeness (drawing, place, 4) * 0.6f };
  gint         count = 1, best = 0;
  gfloat       least = G_MAXFLOAT;

  for (gint i = 0; i < 8; i++)
    {
      gsize      other = place + drawing->around[i];
      DappleSpot spot = drawing->spots[other];
      gint       number = 0;

      if (! is_on_offer (choices[0], spot))
        continue;

      while (number < count && ! is_same_step (choices[number], spot))
        number++;

      count = MAX (count, number + 1);
      choices[number] = (DappleSpot) { DAPPLE_SPOT_FREE, choices[0].flags,
                                       spot.material, spot.step };
      pulls[number] += likeness[i / 4][i % 4];
    }

  if (count == 1)
    return choices[0];

  pulls[0] += 0.3f;
  for (gint i = 0; i < count; i++)
    {
      drawn[i] = drawing->steps[choices[i].material].shades[choices[i].step];

      for (gint j = 0; j < i; j++)
        {
          gfloat edge = PULL * sqrtf (sqrtf (dapple_vector_distance2 (
                                   drawn[i], drawn[j])));

          costs[i] += edge * pulls[j];
          costs[j] += edge * pulls[i];
        }
    }

  for (gint i = 0; i < count; i++)
    if (costs[i] < least &&
        (costs[i] += get_misfit (drawing, place, choices[i])) < least)
      {
        least = costs[i];
        best = i;
      }

  return choices[best];
}

typedef struct
{
  guint32    place;
  DappleSpot spot;
} Change;

/* Decides anew for the @unsettled spots, and leaves unsettled those that have a
 * changed one beside them.
 */
static void
revise (DappleDrawing *drawing,
        guint8        *unsettled,
        DappleSpot (*decide) (const DappleDrawing *drawing, gsize place))
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Change));

  for (gsize place = 0; place < drawing->size; place++)
    if (unsettled[place] && drawing->spots[place].kind == DAPPLE_SPOT_FREE)
      {
        Change change = { (guint32) place, decide (drawing, place) };

        if (! is_same_step (change.spot, drawing->spots[place]))
          g_array_append_val (changes, change);
      }

  memset (unsettled, FALSE, drawing->size);

  for (guint n = 0; n < changes->len; n++)
    {
      Change change = g_array_index (changes, Change, n);

      drawing->spots[change.place] = change.spot;
      unsettled[change.place] = TRUE;
      for (gint i = 0; i < 8; i++)
        unsettled[change.place + drawing->around[i]] = TRUE;
    }
}

void
dapple_drawing_draw_bands (DappleDrawing *drawing)
{
  g_autofree guint8 *unsettled = g_new0 (guint8, drawing->size);

  drawing->kernels->smooth (
      dapple_planes_from (drawing->shades, drawing->first), drawing->width,
      drawing->end - drawing->first,
      dapple_planes_from (drawing->smooth, drawing->first));

  for (gsize place = drawing->first; place < drawing->end; place++)
    {
      DappleSpot spot = drawing->spots[place];

      if (spot.kind == DAPPLE_SPOT_CLEAR)
        continue;

      if (spot.kind == DAPPLE_SPOT_DRAWN)
        dapple_planes_set (drawing->smooth, place,
                           dapple_planes_get (drawing->shades, place));
      if (! (spot.flags & DAPPLE_SPOT_BOUND))
        spot.material = (guint8) dapple_matcher_find (
            drawing->matcher, dapple_planes_get (drawing->smooth, place));

      drawing->spots[place] = place_in (drawing, place, spot.material);
    }

  mark_edges (drawing, unsettled);
  revise (drawing, unsettled, settle_blend);
  mark_edges (drawing, unsettled);
  for (gint round = 0; round < N_ROUNDS; round++)
    revise (drawing, unsettled, give_way);
}
