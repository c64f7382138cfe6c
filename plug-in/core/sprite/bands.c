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

#include "core/sprite/canvas.h"

/* Neighbours that differ by this much have an edge between them. */
#define NOISE 8.0f
#define EDGE  20.0f

#define N_ROUNDS 3

static inline gfloat
get_likeness (DappleVector a, DappleVector b, gfloat limit)
{
  gfloat share = MAX (1 - dapple_vector_distance2 (a, b) / (limit * limit), 0);

  return share * share;
}

static void
smooth (DappleCanvas *canvas, gsize place)
{
  DappleVector own = canvas->shades[place];
  DappleVector sum = { 0 };
  gfloat       total = 1.5f;

  for (gint i = 0; i < 8; i++)
    if (canvas->spots[place + canvas->around[i]].kind != DAPPLE_SPOT_CLEAR)
      {
        DappleVector neighbor = canvas->shades[place + canvas->around[i]];
        gfloat       weight = get_likeness (own, neighbor, NOISE) *
                        (i < 4 ? 1 : 0.5f);

        sum += (neighbor - own) * weight;
        total += weight;
      }

  canvas->smooth[place] = own + sum / total;
}

static DappleSpot
place_in (const DappleCanvas *canvas, gsize place, guint8 material)
{
  return (DappleSpot) { canvas->spots[place].kind, material,
                        dapple_steps_find (&canvas->steps[material],
                                           canvas->smooth[place][0]) };
}

static gboolean
is_among_its_own (const DappleCanvas *canvas, gsize place)
{
  DappleSpot own = canvas->spots[place];

  for (gint i = 0; i < 8; i++)
    {
      DappleSpot other = canvas->spots[place + canvas->around[i]];

      if (other.kind != DAPPLE_SPOT_CLEAR &&
          (other.material != own.material || other.step != own.step))
        return FALSE;
    }

  return TRUE;
}

/* The mix of two materials at their edge may happen to look like a third. */
static DappleSpot
settle_blend (const DappleCanvas *canvas, gsize place)
{
  DappleSpot   own = canvas->spots[place];
  DappleVector shade = canvas->smooth[place];

  for (gint i = 0; i < 4; i += 2)
    {
      gsize before = place + canvas->around[i],
            after = place + canvas->around[i + 1];
      DappleSpot one = canvas->spots[before], other = canvas->spots[after];

      if (one.kind != DAPPLE_SPOT_CLEAR && other.kind != DAPPLE_SPOT_CLEAR &&
          one.material != own.material && other.material != own.material &&
          dapple_shade_is_blend (canvas->smooth[before], shade,
                                 canvas->smooth[after]))
        return place_in (
            canvas, place,
            dapple_matcher_measure (canvas->matcher, shade, one.material) <=
                    dapple_matcher_measure (canvas->matcher, shade,
                                            other.material) ?
                one.material :
                other.material);
    }

  return own;
}

/* How badly @spot suits the pixel's own colour. */
static gfloat
get_misfit (const DappleCanvas *canvas, gsize place, DappleSpot spot)
{
  const DappleSteps *steps = &canvas->steps[spot.material];
  DappleVector       shade = canvas->smooth[place];
  gfloat below = spot.step > 0 ? steps->cuts[spot.step] - shade[0] : 0;
  gfloat above = spot.step + 1 < steps->n_steps ?
                     shade[0] - steps->cuts[spot.step + 1] :
                     0;

  return 1.0f * sqrtf (dapple_matcher_measure (canvas->matcher, shade,
                                               spot.material)) +
         MAX (MAX (below, above), 0);
}

static DappleSpot
give_way (const DappleCanvas *canvas, gsize place)
{
  DappleSpot   choices[9] = { canvas->spots[place] };
  gfloat       pulls[9] = { 0 };
  DappleVector drawn[9];
  gint         count = 1, best = 0;
  gfloat       least = G_MAXFLOAT;

  for (gint i = 0; i < 8; i++)
    {
      gsize      other = place + canvas->around[i];
      DappleSpot spot = canvas->spots[other];
      gint       number = 0;

      if (spot.kind == DAPPLE_SPOT_CLEAR)
        continue;

      while (number < count && (choices[number].material != spot.material ||
                                choices[number].step != spot.step))
        number++;

      count = MAX (count, number + 1);
      choices[number] = (DappleSpot) { DAPPLE_SPOT_FREE, spot.material,
                                       spot.step };
      pulls[number] += get_likeness (canvas->shades[place],
                                     canvas->shades[other], EDGE) *
                       (i < 4 ? 1 : 0.6f);
    }

  pulls[0] += 0.3f;
  for (gint i = 0; i < count; i++)
    drawn[i] = canvas->steps[choices[i].material].shades[choices[i].step];

  for (gint i = 0; i < count; i++)
    {
      gfloat cost = get_misfit (canvas, place, choices[i]);

      for (gint j = 0; j < count; j++)
        if (j != i)
          cost += 0.32f * pulls[j] *
                  sqrtf (sqrtf (dapple_vector_distance2 (drawn[i], drawn[j])));

      best = cost < least ? i : best;
      least = MIN (cost, least);
    }

  return choices[best];
}

static void
revise (DappleCanvas *canvas,
        DappleSpot (*decide) (const DappleCanvas *canvas, gsize place))
{
  DappleSpot *next = g_memdup2 (canvas->spots,
                                canvas->size * sizeof (DappleSpot));

  for (gsize place = 0; place < canvas->size; place++)
    if (next[place].kind == DAPPLE_SPOT_FREE &&
        ! is_among_its_own (canvas, place))
      next[place] = decide (canvas, place);

  g_free (canvas->spots);
  canvas->spots = next;
}

void
dapple_canvas_draw_bands (DappleCanvas *canvas)
{
  for (gsize place = 0; place < canvas->size; place++)
    if (canvas->spots[place].kind != DAPPLE_SPOT_CLEAR)
      {
        if (canvas->spots[place].kind == DAPPLE_SPOT_FREE)
          smooth (canvas, place);
        else
          canvas->smooth[place] = canvas->shades[place];

        canvas->spots[place] =
            place_in (canvas, place,
                      (guint8) dapple_matcher_find (canvas->matcher,
                                                    canvas->smooth[place]));
      }

  revise (canvas, settle_blend);
  for (gint round = 0; round < N_ROUNDS; round++)
    revise (canvas, give_way);
}
