/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dots along the edge between two steps of a ramp, where the shading is smooth
 * and wide enough to hold them.
 *
 * A seam grows out from that edge through pixels whose lightness is near the
 * cut. It is then filled as one piece, with the pattern starting at its own
 * first pixel or at its figure's corner, so that its dots move with the figure.
 */

#include "core/sprite/drawing.h"

/* A seam with fewer pixels would read as dirt. */
#define LEAST_PIXELS 10

/* Between steps that are further apart than this, it needs more pixels, and
 * this share of them away from its border.
 */
#define BOLD              14
#define LEAST_BOLD_PIXELS 24
#define LEAST_INSIDE      0.35f

/* Unless its shading is smooth: most of it bends by less than this. */
#define SMOOTH 1.3f

/* Two levels of 255: flat pixels this near a cut are part of a slow gradient.
 */
#define SLOW 0.8f

/* The share of the upper step is in these parts. */
#define PARTS 16

/* How many pixels of edges are grown from together. */
#define STARTS 8192

typedef struct
{
  guint8 is_known : 1;
  guint8 has_dot : 1;
  guint8 upper; /* the step above the cut, or 0 if the pixel suits no seam */
  guint8 share;
  guint8 depth; /* from 1 at the edge, or 0 if no seam has reached it */
} Seam;

typedef struct
{
  const DappleDrawing *drawing;
  const gfloat        *slopes2;
  Seam                *seams;
  guint32 *all, *queue; /* the pixels reached, and those to go on from */
  gsize    count, end;
} Growth;

static inline Seam
find_seam (const DappleDrawing *drawing, gsize place, gfloat slope2)
{
  DappleSpot         spot = drawing->spots[place];
  const DappleSteps *steps = &drawing->steps[spot.material];
  gfloat             lightness = drawing->smooth.lightness[place];
  gint               upper = spot.step + (lightness - steps->cuts[spot.step] >
                            steps->cuts[spot.step + 1] - lightness);
  gfloat             offset, half;
  gboolean           suits;
  gint               fineness;

  upper = CLAMP (upper, 1, MAX (steps->n_steps - 1, 1));
  offset = lightness - steps->cuts[upper];
  half = steps->seams[upper];
  suits = (fabsf (offset) < half) & (half * half >= slope2) &
          ((slope2 > 0) | (fabsf (offset) <= SLOW));

  if (! suits)
    return (Seam) { .is_known = TRUE };

  /* A narrow seam is half and half. A wide one has quarters, or eighths. */
  fineness = 1 + (half * half > 5 * 5 * slope2) +
             (half * half > 12 * 12 * slope2);

  return (Seam) { TRUE, FALSE, (guint8) upper,
                  (guint8) (((gint) ((offset / half + 1) / 2 *
                                     (gfloat) ((1 << fineness) - 1)) +
                             1) *
                                PARTS >>
                            fineness),
                  0 };
}

/* Only the spots near an edge between two steps are ever looked at. */
static inline gint
get_upper (const Growth *growth, gsize place)
{
  Seam *seam = &growth->seams[place];

  if (! seam->is_known &&
      growth->drawing->spots[place].kind == DAPPLE_SPOT_FREE)
    *seam = find_seam (growth->drawing, place, growth->slopes2[place]);

  return seam->upper;
}

/* Marks the spots whose material has another step on their right or below. */
static void
mark_cuts (const DappleSpot *spots,
           gssize            width,
           gssize            count,
           guint8 *restrict marks)
{
  for (gssize i = 0; i < count; i++)
    {
      guint32 word = dapple_spots_get_word (spots, i);
      guint32 right = word ^ dapple_spots_get_word (spots, i + 1);
      guint32 below = word ^ dapple_spots_get_word (spots, i + width);

      marks[i] = (DAPPLE_SPOT_KIND (word) == DAPPLE_SPOT_FREE) &
                 (((DAPPLE_SPOT_BAND (right) != 0) &
                   (DAPPLE_SPOT_MATERIAL (right) == 0)) |
                  ((DAPPLE_SPOT_BAND (below) != 0) &
                   (DAPPLE_SPOT_MATERIAL (below) == 0)));
    }
}

static inline void
reach (Growth *growth, gsize place, guint8 depth)
{
  if (growth->seams[place].depth == 0)
    growth->all[growth->count++] = (guint32) place;

  growth->seams[place].depth = depth;
  growth->queue[growth->end++] = (guint32) place;
}

/* Breadth first, and only up or down the slope, so that a mottled area near the
 * cut stays solid.
 */
static void
grow (Growth *growth)
{
  const DappleDrawing *drawing = growth->drawing;
  const gfloat        *lightness = drawing->smooth.lightness;
  Seam                *seams = growth->seams;

  for (gsize next = 0; next < growth->end &&
                       seams[growth->queue[next]].depth < DAPPLE_MAX_SEAM_DEPTH;
       next++)
    {
      gsize  place = growth->queue[next];
      Seam   seam = seams[place];
      guint8 material = drawing->spots[place].material;
      gfloat cut = drawing->steps[material].cuts[seam.upper];
      gfloat offset = fabsf (lightness[place] - cut);
      guint  open = 0;

      for (gint i = 0; i < 4; i++)
        {
          gsize other = place + drawing->around[i];
          Seam  there = seams[other];

          open |= (guint) (((guint8) (there.depth - 1) > seam.depth) &
                           (fabsf (lightness[other] - cut) >= offset) &
                           (drawing->spots[other].material == material) &
                           (! there.is_known | (there.upper == seam.upper)))
                  << i;
        }

      for (; open; open &= open - 1)
        {
          gsize other = place + drawing->around[__builtin_ctz (open)];

          if (get_upper (growth, other) == seam.upper)
            reach (growth, other, seam.depth + 1);
        }
    }

  growth->end = 0;
}

/* From the pixels on either side of each edge, a few rows at a time so that
 * they stay in the cache.
 */
static void
grow_seams (Growth *growth)
{
  const DappleDrawing *drawing = growth->drawing;
  const DappleSpot    *spots = drawing->spots;
  gsize                first = drawing->first;

  mark_cuts (spots + first, drawing->width, (gssize) (drawing->end - first),
             drawing->marks + first);

  DAPPLE_FOR_EACH_MARK (place, drawing, drawing->marks)
  {
    gint upper = get_upper (growth, place);

    drawing->marks[place] = FALSE;

    for (gint i = 1; upper && i < 4; i += 2)
      {
        gsize pair[] = { place, place + drawing->around[i] };

        if (spots[pair[1]].material != spots[place].material ||
            spots[pair[1]].step == spots[place].step ||
            get_upper (growth, pair[1]) != upper)
          continue;

        for (gint n = 0; n < 2; n++)
          if (growth->seams[pair[n]].depth != 1)
            reach (growth, pair[n], 1);
      }

    if (growth->end > STARTS)
      grow (growth);
  }

  grow (growth);
}

static void
set_step (DappleDrawing *drawing, gsize place, gint step)
{
  drawing->spots[place].step = (guint8) step;
  drawing->entries[place] =
      dapple_drawing_get_paint (drawing, drawing->spots[place])->dark;
}

static gboolean
is_lone (const DappleDrawing *drawing, gsize place)
{
  const DappleSpot *spots = drawing->spots + place;
  guint32           own = dapple_spots_get_word (spots, 0);
  gboolean          has_twin = FALSE;

  for (gint i = 0; i < 8; i++)
    has_twin |= dapple_spots_get_word (spots, drawing->around[i]) == own;

  if (has_twin)
    return FALSE;

  for (gint i = 0; i < 8; i++)
    {
      DappleSpot other = drawing->spots[place + drawing->around[i]];

      if (other.kind != DAPPLE_SPOT_CLEAR &&
          dapple_drawing_get_paint (drawing, other)->dark ==
              drawing->entries[place])
        return FALSE;
    }

  return TRUE;
}

/* In a half-and-half seam, a dot that touches none of its colour is a slip. */
static void
remove_lone_dots (DappleDrawing *drawing,
                  const Seam    *seams,
                  guint32       *places,
                  gsize          count)
{
  gsize n_lone = 0;

  for (gsize i = 0; i < count; i++)
    if (seams[places[i]].share == PARTS / 2 && is_lone (drawing, places[i]))
      places[n_lone++] = places[i];

  for (gsize i = 0; i < n_lone; i++)
    set_step (drawing, places[i],
              seams[places[i]].upper -
                  (drawing->spots[places[i]].step == seams[places[i]].upper));
}

static inline void
put_dot (DappleDrawing      *drawing,
         Seam               *seams,
         const DappleRegion *region,
         gsize               place)
{
  seams[place].has_dot = TRUE;
  set_step (drawing, place,
            seams[place].upper -
                (seams[place].share * (DAPPLE_THRESHOLD_ONE / PARTS) <=
                 dapple_drawing_get_threshold (drawing, region, place)));
}

/* A thin or ragged seam, as on painted cloth, is only a scatter of specks.
 * Ramps without `seams=figure` may be stored ones, which keep theirs.
 */
static gboolean
reads_as_shading (const DappleDrawing *drawing,
                  const Seam          *seams,
                  const DappleRegion  *region)
{
  gsize               first = region->places[0], n_inside = 0, n_smooth = 0;
  const DappleVector *upper =
      drawing->steps[drawing->spots[first].material].shades +
      seams[first].upper;

  if (! drawing->seams_follow_figure || ! region->is_small ||
      dapple_vector_distance2 (upper[-1], upper[0]) <= BOLD * BOLD)
    return TRUE;

  for (gsize i = 0; i < region->count; i++)
    {
      const Seam   *seam = seams + region->places[i];
      const gfloat *own = drawing->shades.lightness + region->places[i];
      gssize        width = drawing->width;
      gfloat        bend = fabsf (own[-1] + own[1] - 2 * *own) +
                    fabsf (own[-width] + own[width] - 2 * *own);

      n_smooth += bend < SMOOTH;
      n_inside += seam[-1].depth && seam[1].depth && seam[-width].depth &&
                  seam[width].depth;
    }

  return 2 * n_smooth >= region->count ||
         (region->count >= LEAST_BOLD_PIXELS &&
          (gfloat) n_inside >= LEAST_INSIDE * (gfloat) region->count);
}

/* Puts the dots of small figures anew. A wide run is in none, and is not
 * followed. */
static void
follow_figures (DappleDrawing *drawing,
                Seam          *seams,
                guint16       *labels,
                DappleRegion  *figure)
{
  dapple_drawing_label_figures (drawing, labels);

  for (gsize first = drawing->first, end; first < drawing->end; first = end + 1)
    {
      for (end = first; labels[end]; end++)
        continue;

      if (end == first || end - first > DAPPLE_LARGEST_FIGURE)
        continue;

      dapple_drawing_take_figure (drawing, labels, first, figure);

      for (gsize i = 0; figure->is_small && i < figure->count; i++)
        if (seams[figure->places[i]].has_dot)
          put_dot (drawing, seams, figure, figure->places[i]);
    }
}

void
dapple_drawing_draw_seams (DappleDrawing *drawing)
{
  gfloat      *slopes2 = dapple_drawing_take (drawing, sizeof (gfloat));
  Seam        *seams = dapple_drawing_take_zeros (drawing, sizeof (Seam));
  guint16     *labels = dapple_drawing_take_zeros (drawing, sizeof (guint16));
  guint32     *all = dapple_drawing_take (drawing, sizeof (guint32));
  guint32     *places = dapple_drawing_take (drawing, sizeof (guint32));
  Growth       growth = { drawing, slopes2, seams, all, places, 0, 0 };
  DappleRegion region = { .places = places };
  gsize        first = drawing->first, count;

  drawing->kernels->measure_slopes (
      drawing->shades.lightness + first, drawing->smooth.lightness + first,
      drawing->width, drawing->end - first, slopes2 + first);
  grow_seams (&growth);
  count = growth.count;

  for (gsize i = 0; i < count; i++)
    labels[all[i]] = drawing->spots[all[i]].material << 8 | seams[all[i]].upper;

  for (gsize n = 0; n < count; n++)
    {
      if (! labels[all[n]])
        continue;

      dapple_drawing_take_region (drawing, labels, all[n], DAPPLE_LARGEST_SEAM,
                                  &region);

      if (region.count >= LEAST_PIXELS &&
          reads_as_shading (drawing, seams, &region))
        for (gsize i = 0; i < region.count; i++)
          put_dot (drawing, seams, &region, places[i]);
    }

  if (drawing->seams_follow_figure)
    follow_figures (drawing, seams, labels, &region);

  remove_lone_dots (drawing, seams, all, count);
}
