/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Flat bands with no specks.
 *
 * A bilateral filter takes out the noise. Each pixel gets its nearest material
 * and the step for its lightness, and then gives way to neighbours that
 * resemble it, by iterated conditional modes. Every round reads only the one
 * before, so the result does not depend on where a figure stands.
 *
 * The cost of an edge is a metric, so a spot in its nearest step cannot gain by
 * moving unless other steps pull harder than its own. Few are, and only they
 * are asked.
 */

#include "core/sprite/drawing.h"

/* How much a neighbour of another colour costs, against a pixel's own misfit.
 */
#define PULL 0.45f

/* Where lines will bring back the edges that matter, unlike colours pull
 * harder: by this much for each unit between them, until they are stark.
 * With two colours, only broad shapes read.
 */
#define LINED_PULL   0.18f
#define ONE_BIT_PULL 1.2f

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

  shares =
      dapple_vector_rectify (1 - lengths2 / (DAPPLE_UNLIKE * DAPPLE_UNLIKE));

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

/* Whether a spot may take the step of a neighbour, for words or for lanes of
 * them. None crosses a guide's border.
 */
#define IS_ON_OFFER(own, other)                                                \
  ((DAPPLE_SPOT_KIND (other) != DAPPLE_SPOT_CLEAR) &                           \
   ((DAPPLE_SPOT_MATERIAL ((own) ^ (other)) == 0) |                            \
    ((DAPPLE_SPOT_FLAGS ((own) | (other)) & DAPPLE_SPOT_BOUND) == 0)))

/* Marks the spots that have other materials on two opposite sides. */
static void
mark_slivers (const DappleSpot *spots,
              gssize            width,
              gssize            count,
              guint8 *restrict marks)
{
  for (gssize i = 0; i < count; i++)
    {
      guint32 word = dapple_spots_get_word (spots, i);
      guint32 left =
          DAPPLE_SPOT_MATERIAL (word ^ dapple_spots_get_word (spots, i - 1));
      guint32 right =
          DAPPLE_SPOT_MATERIAL (word ^ dapple_spots_get_word (spots, i + 1));
      guint32 above = DAPPLE_SPOT_MATERIAL (
          word ^ dapple_spots_get_word (spots, i - width));
      guint32 below = DAPPLE_SPOT_MATERIAL (
          word ^ dapple_spots_get_word (spots, i + width));

      marks[i] = (DAPPLE_SPOT_KIND (word) == DAPPLE_SPOT_FREE) &
                 (((left != 0) & (right != 0)) | ((above != 0) & (below != 0)));
    }
}

/* The mix of two materials at their edge may happen to look like a third. */
static DappleSpot
settle_blend (const DappleDrawing *drawing, gsize place)
{
  DappleSpot   own = drawing->spots[place];
  guint32      word = dapple_spots_get_word (drawing->spots, (gssize) place);
  DappleVector shade = dapple_planes_get (drawing->smooth, place);

  for (gint i = 0; i < 4; i += 2)
    {
      gsize before = place + drawing->around[i],
            after = place + drawing->around[i + 1];
      DappleSpot one = drawing->spots[before], other = drawing->spots[after];

      if (IS_ON_OFFER (
              word, dapple_spots_get_word (drawing->spots, (gssize) before)) &&
          IS_ON_OFFER (
              word, dapple_spots_get_word (drawing->spots, (gssize) after)) &&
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

/* The eight spots round one, as sides and corners. */
typedef struct
{
  DappleLanes  bands[2]; /* -1 where it is not on offer, or has been counted */
  DappleVector pulls[2];
} Neighbors;

static inline Neighbors
get_neighbors (const DappleDrawing *drawing, gsize place)
{
  const DappleSpot *spots = drawing->spots + place;
  gint32            own = (gint32) dapple_spots_get_word (spots, 0);
  Neighbors         neighbors = { .pulls = { get_likeness (drawing, place, 0),
                                             get_likeness (drawing, place, 4) *
                                                 DAPPLE_CORNER_PULL } };

  for (gsize i = 0; i < 2; i++)
    {
      const gssize *around = drawing->around + 4 * i;
      DappleLanes   words = { (gint32) dapple_spots_get_word (spots, around[0]),
                              (gint32) dapple_spots_get_word (spots, around[1]),
                              (gint32) dapple_spots_get_word (spots, around[2]),
                              (gint32) dapple_spots_get_word (spots, around[3]) };

      neighbors.bands[i] = DAPPLE_SPOT_BAND (words) | ~IS_ON_OFFER (own, words);
    }

  return neighbors;
}

/* Counts those that are in this @band, and returns their pull. */
static inline gfloat
take_band (Neighbors *neighbors, gint32 band)
{
  gfloat pull = 0;

  for (gint i = 0; i < 2; i++)
    {
      DappleLanes  is_in = neighbors->bands[i] == band;
      DappleVector pulls = (DappleVector) ((DappleLanes) neighbors->pulls[i] &
                                           is_in);

      neighbors->bands[i] |= is_in;
      pull = pull + pulls[0] + pulls[1] + pulls[2] + pulls[3];
    }

  return pull;
}

/* That of the first that is left, or -1. */
static inline gint32
get_next_band (const Neighbors *neighbors)
{
  DappleLanes order = (DappleLanes) { 0, 1, 2, 3 } << 16;
  DappleLanes sides = neighbors->bands[0] | order,
              corners = neighbors->bands[1] | order | 4 << 16;
  guint32 first = G_MAXUINT32;

  sides ^= (sides ^ corners) & (sides < 0);
  for (gint i = 0; i < 4; i++)
    first = MIN (first, (guint32) sides[i]);

  return first == G_MAXUINT32 ? -1 : (gint32) (first & G_MAXUINT16);
}

static DappleSpot
give_way (const DappleDrawing *drawing, gsize place)
{
  DappleSpot   own = drawing->spots[place], choices[9];
  Neighbors    neighbors = get_neighbors (drawing, place);
  DappleVector all = neighbors.pulls[0] + neighbors.pulls[1], drawn[9];
  gfloat       pulls[9], costs[9], least = G_MAXFLOAT;
  gint32       band = own.step << 8 | own.material;
  gint         count = 0;
  gfloat       firmness = drawing->steps[own.material].n_lines == 0 ? 0 :
                          drawing->is_one_bit ? ONE_BIT_PULL :
                                                LINED_PULL;

  for (; band >= 0; band = get_next_band (&neighbors), count++)
    {
      choices[count] = (DappleSpot) { own.kind, own.flags, (guint8) band,
                                      (guint8) (band >> 8) };
      drawn[count] = drawing->steps[band & 0xff].shades[band >> 8];
      pulls[count] = take_band (&neighbors, band) +
                     (count == 0 ? DAPPLE_OWN_PULL : 0);
      costs[count] = 0;

      if (count == 0 && ! (own.flags & DAPPLE_SPOT_MOVED) &&
          2 * pulls[0] - DAPPLE_OWN_PULL >
              all[0] + all[1] + all[2] + all[3] + DAPPLE_PULL_SLACK)
        return own;

      for (gint i = 0; i < count; i++)
        {
          gfloat apart =
              sqrtf (dapple_vector_distance2 (drawn[count], drawn[i]));
          gfloat gentle = PULL * sqrtf (apart);
          gfloat edge = MAX (gentle, firmness * MIN (apart, DAPPLE_STARK));

          costs[count] += edge * pulls[i];
          costs[i] += edge * pulls[count];
        }
    }

  for (gint i = 0; i < count; i++)
    {
      gfloat cost = costs[i] + get_misfit (drawing, place, choices[i]);

      own = cost < least ? choices[i] : own;
      least = MIN (least, cost);
    }

  return own;
}

typedef struct
{
  guint32    place;
  DappleSpot spot;
} Change;

/* Decides anew for the marked spots, and leaves marked those that have a
 * changed one beside them.
 */
static inline void
revise (DappleDrawing *drawing,
        DappleSpot (*decide) (const DappleDrawing *drawing, gsize place))
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Change));

  DAPPLE_FOR_EACH_MARK (place, drawing, drawing->marks)
  {
    Change change = { (guint32) place, decide (drawing, place) };

    drawing->marks[place] = FALSE;
    if (! is_same_step (change.spot, drawing->spots[place]))
      g_array_append_val (changes, change);
  }

  for (guint n = 0; n < changes->len; n++)
    {
      Change change = g_array_index (changes, Change, n);

      change.spot.flags |= DAPPLE_SPOT_MOVED;
      drawing->spots[change.place] = change.spot;
      drawing->marks[change.place] = TRUE;

      for (gint i = 0; i < 8; i++)
        drawing->marks[change.place + drawing->around[i]] =
            drawing->spots[change.place + drawing->around[i]].kind ==
            DAPPLE_SPOT_FREE;
    }
}

/* Gives the spots of a row their nearest materials and steps. */
static void
match_row (DappleDrawing *drawing, gsize row, guint8 *materials)
{
  DappleSpot  *spots = drawing->spots + row;
  DapplePlanes shades = dapple_planes_from (drawing->shades, row);
  DapplePlanes smooth = dapple_planes_from (drawing->smooth, row);
  gint         width = drawing->width;

  drawing->kernels->smooth (shades, width, width, smooth);

  for (gint x = 0; x < width; x++)
    if (spots[x].kind == DAPPLE_SPOT_DRAWN)
      dapple_planes_set (smooth, x, dapple_planes_get (shades, x));

  /* The last few may be left out, as they are the border. */
  drawing->kernels->match (drawing->matcher, smooth, width / 4, materials);

  for (gint x = 0; x < width; x++)
    if (spots[x].kind != DAPPLE_SPOT_CLEAR)
      {
        guint8 material = spots[x].flags & DAPPLE_SPOT_BOUND ?
                              spots[x].material :
                              materials[x];

        spots[x].material = material;
        spots[x].step = dapple_steps_find (&drawing->steps[material],
                                           smooth.lightness[x]);
      }
}

void
dapple_drawing_draw_bands (DappleDrawing *drawing)
{
  gsize              first = drawing->first, count = drawing->end - first;
  gint               width = drawing->width;
  g_autofree guint8 *materials = g_new0 (guint8, width);

  for (gsize row = first; row < drawing->end; row += width)
    match_row (drawing, row, materials);

  mark_slivers (drawing->spots + first, width, (gssize) count,
                drawing->marks + first);
  revise (drawing, settle_blend);

  drawing->kernels->find_unsettled (dapple_planes_from (drawing->shades, first),
                                    drawing->spots + first, width, count,
                                    drawing->marks + first);
  for (gint round = 0; round < N_ROUNDS; round++)
    revise (drawing, give_way);

  memset (drawing->marks, FALSE, drawing->size);
}
