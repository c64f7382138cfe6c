/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dots along the edge between two steps of a ramp, where the shading is smooth
 * and wide enough to hold them.
 *
 * A seam grows out from that edge through pixels whose lightness is near the
 * cut. It is then filled as one piece, with the pattern starting at its own
 * first pixel, so that its dots move with the figure.
 */

#include "core/sprite/drawing.h"

/* A seam with fewer pixels would read as dirt. */
#define LEAST_PIXELS 10

/* Shading is rough if a pixel is this far from the plane of its neighbours. */
#define ROUGH 1.3f

/* Two levels of 255: flat pixels this near a cut are part of a slow gradient.
 */
#define SLOW 0.8f

/* The share of the upper step is in these parts. */
#define PARTS 16

typedef struct
{
  guint8 upper; /* the step above the cut, or 0 if the pixel suits no seam */
  guint8 share;
  guint8 depth;  /* from 1 at the edge, or 0 if no seam has reached it */
  gfloat offset; /* from the cut, in lightness */
} Seam;

/* Sets the square of the slope of the lightness, or returns FALSE if the pixel
 * is in a detail, on an edge or in rough shading.
 */
static gboolean
measure_slope (const DappleDrawing *drawing, gsize place, gfloat *slope2)
{
  gfloat own = drawing->shades.lightness[place];
  gfloat bends = 0;
  gint   n_lines = 0;

  *slope2 = 0;

  for (gint i = 0; i < 8; i += 2)
    {
      gsize before = place + drawing->around[i],
            after = place + drawing->around[i + 1];
      gfloat rise = drawing->smooth.lightness[after] -
                    drawing->smooth.lightness[before];

      if (drawing->spots[before].kind == DAPPLE_SPOT_CLEAR ||
          drawing->spots[after].kind == DAPPLE_SPOT_CLEAR)
        continue;

      bends += fabsf ((drawing->shades.lightness[before] +
                       drawing->shades.lightness[after]) /
                          2 -
                      own);
      *slope2 = MAX (*slope2, rise * rise / (i < 4 ? 4 : 8));
      n_lines++;
    }

  return bends < ROUGH * (gfloat) n_lines;
}

static Seam
find_seam (const DappleDrawing *drawing, gsize place)
{
  DappleSpot         spot = drawing->spots[place];
  const DappleSteps *steps = &drawing->steps[spot.material];
  gfloat             lightness = drawing->smooth.lightness[place];
  gint               upper = spot.step + (lightness - steps->cuts[spot.step] >
                            steps->cuts[spot.step + 1] - lightness);
  gfloat             offset, half, slope2, parts;

  upper = CLAMP (upper, 1, MAX (steps->n_steps - 1, 1));
  offset = lightness - steps->cuts[upper];
  half = steps->seams[upper];

  if (fabsf (offset) >= half || ! measure_slope (drawing, place, &slope2) ||
      half * half < slope2 || (slope2 == 0 && fabsf (offset) > SLOW))
    return (Seam) { 0 };

  /* A narrow seam is half and half. A wide one has room for more mixes. */
  parts = half * half > 12 * 12 * slope2 ? 8.0f :
          half * half > 25 * slope2      ? 4.0f :
                                           2.0f;

  return (
      Seam) { (guint8) upper,
              (guint8) ((floorf ((offset / half + 1) / 2 * (parts - 1)) + 1) *
                        PARTS / parts),
              0, fabsf (offset) };
}

static gboolean
is_same_seam (const DappleDrawing *drawing,
              const Seam          *seams,
              gsize                one,
              gsize                other)
{
  return seams[one].upper == seams[other].upper &&
         drawing->spots[one].material == drawing->spots[other].material;
}

/* Breadth first, from the pixels on either side of each edge, and only up or
 * down the slope, so that a mottled area near the cut stays solid.
 */
static void
grow_seams (const DappleDrawing *drawing, Seam *seams, guint32 *queue)
{
  gsize count = 0;

  for (gsize place = 0; place < drawing->size; place++)
    for (gint i = 0; seams[place].upper && ! seams[place].depth && i < 4; i++)
      {
        gsize other = place + drawing->around[i];

        if (is_same_seam (drawing, seams, place, other) &&
            drawing->spots[other].step != drawing->spots[place].step)
          {
            seams[place].depth = 1;
            queue[count++] = (guint32) place;
          }
      }

  for (gsize next = 0;
       next < count && seams[queue[next]].depth < DAPPLE_MAX_SEAM_DEPTH; next++)
    for (gint i = 0; i < 4; i++)
      {
        gsize other = queue[next] + drawing->around[i];

        if (! seams[other].depth &&
            seams[other].offset >= seams[queue[next]].offset &&
            is_same_seam (drawing, seams, queue[next], other))
          {
            seams[other].depth = seams[queue[next]].depth + 1;
            queue[count++] = (guint32) other;
          }
      }
}

static void
set_step (DappleDrawing *drawing, gsize place, gint step)
{
  drawing->spots[place].step = (guint8) step;
  drawing->entries[place] =
      dapple_drawing_get_paint (drawing, drawing->spots[place])->dark;
}

/* In a half-and-half seam, a dot that touches none of its colour is a slip. */
static void
remove_lone_dots (DappleDrawing *drawing, const Seam *seams)
{
  g_autofree DappleSpot *spots =
      g_memdup2 (drawing->spots, drawing->size * sizeof (DappleSpot));

  for (gsize place = 0; place < drawing->size; place++)
    if (seams[place].depth && seams[place].share == PARTS / 2)
      {
        gboolean is_lone = TRUE;

        for (gint i = 0; i < 8 && is_lone; i++)
          {
            DappleSpot other = spots[place + drawing->around[i]];

            is_lone =
                other.kind == DAPPLE_SPOT_CLEAR ||
                dapple_drawing_get_paint (drawing, other)->dark !=
                    dapple_drawing_get_paint (drawing, spots[place])->dark;
          }

        if (is_lone)
          set_step (drawing, place,
                    seams[place].upper -
                        (spots[place].step == seams[place].upper));
      }
}

void
dapple_drawing_draw_seams (DappleDrawing *drawing)
{
  g_autofree Seam    *seams = g_new0 (Seam, drawing->size);
  g_autofree guint16 *labels = g_new0 (guint16, drawing->size);
  g_autofree guint32 *places = g_new (guint32, drawing->size);
  DappleRegion        region = { .places = places };

  for (gsize place = drawing->first; place < drawing->end; place++)
    if (drawing->spots[place].kind == DAPPLE_SPOT_FREE)
      seams[place] = find_seam (drawing, place);

  grow_seams (drawing, seams, places);

  for (gsize place = drawing->first; place < drawing->end; place++)
    if (seams[place].depth)
      labels[place] = drawing->spots[place].material << 8 | seams[place].upper;

  for (gsize first = drawing->first; first < drawing->end; first++)
    {
      if (! labels[first])
        continue;

      dapple_drawing_take_region (drawing, labels, first, &region);

      for (gsize i = 0; region.count >= LEAST_PIXELS && i < region.count; i++)
        set_step (
            drawing, places[i],
            seams[places[i]].upper -
                (seams[places[i]].share * (DAPPLE_THRESHOLD_ONE / PARTS) <=
                 dapple_drawing_get_threshold (drawing, &region, places[i])));
    }

  remove_lone_dots (drawing, seams);
}
