/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/contours.h"

/* No edge is weaker than this, in a shade's units. */
#define WEAKEST 7

/* Less contrast from one pixel to the next is shading, however far it goes. */
#define SOFT 5

/* What is left of an edge inside a material if only the tint changes there. */
#define TINT_ALONE 0.65f

/* The texture of a detailed painting, and that in which light lines on the
 * darkest colour begin to read as scratches.
 */
#define BUSY     5.2f
#define SCRATCHY 4

/* A line this gentle, in a place this dark, would hardly show but for its
 * flicker. */
#define GENTLE 22
#define DARK   42

/* The worth that a stark line needs, and that one pixel of an edge can have. So
 * a faint edge must be 18 pixels long, and a strong one 5.
 */
#define FULL_WORTH  180
#define LEAST_WORTH 10
#define MOST_WORTH  40

/* The most pixels of a dot. A faint one may be twice as large. */
#define DOT   14
#define FAINT 12

/* None reaches this far. */
#define DOT_SPAN 8

/* Nor does a blot reach this far. */
#define BLOT_SPAN 10

void
dapple_contours_init (DappleContours *contours, DappleDrawing *drawing)
{
  gsize   size = drawing->size;
  gsize   first = drawing->first;
  guint8 *block = dapple_drawing_take_zeros (drawing, 6);
  gfloat  lines = (gfloat) drawing->settings->lines;
  gfloat  readiness = (1 + 2 * lines) / (3 - 2 * lines);

  *contours = (DappleContours) {
    .drawing = drawing,
    .axes = { 1, drawing->width },
    .contrasts = { block, block + size },
    .strengths = { block + 2 * size, block + 3 * size },
    .weakest = (guint8) ceilf (WEAKEST * DAPPLE_CONTRAST_ONE / readiness),
    .readiness = readiness,
    .worths = block + 4 * size,
    .totals = block + 5 * size,
  };

  for (gint axis = 0; axis < 2; axis++)
    drawing->kernels->find_edges (
        dapple_planes_from (drawing->shades, first), drawing->spots + first,
        contours->axes[axis], drawing->end - first,
        contours->contrasts[axis] + first, contours->strengths[axis] + first);
}

static inline DappleVector
get_step (const DappleDrawing *drawing, gsize from, gsize to)
{
  return dapple_planes_get (drawing->shades, to) -
         dapple_planes_get (drawing->shades, from);
}

gboolean
dapple_drawing_slopes_alike (const DappleDrawing *drawing,
                             gsize                place,
                             gssize               way,
                             gssize               offset)
{
  return dapple_vector_dot (
             get_step (drawing, place, place + way),
             get_step (drawing, place + offset, place + offset + way)) > 0;
}

gfloat
dapple_contours_measure_texture (const DappleContours *contours, gsize place)
{
  guint8 rows[2 * 7][8];
  guint  sum = 0;

  for (gint i = 0; i < 2 * 7; i++)
    memcpy (rows[i],
            contours->contrasts[i / 7] + place +
                (i % 7 - 3) * contours->axes[1] - 4,
            8);

  for (gsize i = 0; i < sizeof rows; i++)
    sum += MIN (((const guint8 *) rows)[i], 10 * DAPPLE_CONTRAST_ONE);

  return (gfloat) sum / (sizeof rows * DAPPLE_CONTRAST_ONE);
}

/* The strength that an edge needs at @place, to stand out from the texture
 * there. */
static gfloat
get_bar (const DappleContours *contours, gsize place)
{
  const DappleDrawing *drawing = contours->drawing;
  gfloat  texture = dapple_contours_measure_texture (contours, place);
  gfloat  bar = MAX (WEAKEST + texture / 2, 2 * texture);
  guint16 line = dapple_drawing_find_line (drawing, place, -1);
  gfloat  starkness;

  /* White on black shows every wobble, even in smooth shading. */
  if (line == DAPPLE_UNDECIDED)
    return bar + (drawing->is_one_bit ? 1.65f * MAX (texture - 1.6f, 0) :
                                        3 * MAX (texture - SCRATCHY, 0));

  starkness = dapple_drawing_get_starkness (drawing, place, line);

  bar += 3 * MAX (texture - BUSY, 0);
  if (starkness < GENTLE)
    bar += 0.35f * MAX (DARK - drawing->shades.lightness[place], 0);

  return bar;
}

/* The strength of the edge after @place, as far as it is to be believed. */
static inline gfloat
rate_edge (const DappleContours *contours, gsize place, gint axis)
{
  const DappleDrawing *drawing = contours->drawing;
  gsize                next = place + contours->axes[axis];
  gfloat               strength = contours->strengths[axis][place];
  gfloat               contrast = (gfloat) contours->contrasts[axis][place] /
                    DAPPLE_CONTRAST_ONE;
  gfloat rise;

  if (strength < (gfloat) contours->weakest ||
      contrast * contours->readiness < SOFT)
    return 0;
  if (drawing->spots[place].material != drawing->spots[next].material)
    return strength;

  rise = fabsf (drawing->shades.lightness[next] -
                drawing->shades.lightness[place]);

  return strength *
         (TINT_ALONE + (1 - TINT_ALONE) * MIN (1.6f * rise / contrast, 1));
}

/* That of the strongest edge whose darker side is at @place. */
static gint
find_worth (const DappleContours *contours, gsize place)
{
  const DappleDrawing *drawing = contours->drawing;
  const gfloat        *lightness = drawing->shades.lightness + place;
  gfloat               most = 0, excess;

  for (gint axis = 0; axis < 2; axis++)
    {
      gssize way = contours->axes[axis];
      gfloat after = *lightness <= lightness[way] ?
                         rate_edge (contours, place, axis) :
                         0;
      gfloat before = *lightness < lightness[-way] ?
                          rate_edge (contours, place - way, axis) :
                          0;

      most = MAX (most, MAX (before, after));
    }

  if (most < (gfloat) contours->weakest)
    return 0;

  excess = most * contours->readiness / DAPPLE_CONTRAST_ONE /
               get_bar (contours, place) -
           1;

  return excess < 0 ? 0 : (gint) MIN (LEAST_WORTH + 16 * excess, MOST_WORTH);
}

static inline gint
get_worth (gconstpointer data, gsize place)
{
  const DappleContours *contours = data;

  if (contours->worths[place] == 0)
    contours->worths[place] = (guint8) (1 + find_worth (contours, place));

  return contours->worths[place] - 1;
}

gboolean
dapple_contours_deserve_line (const DappleContours *contours,
                              gsize                 place,
                              gfloat                starkness)
{
  const DappleDrawing *drawing = contours->drawing;
  guint8 needed = (guint8) CLAMP (4.5f * starkness, 120, FULL_WORTH);
  guint8 known = contours->totals[place];

  if (get_worth (contours, place) == 0)
    return FALSE;

  for (gint i = 0; i < 8; i++)
    known = MAX (known, contours->totals[place + drawing->around[i]]);

  if (known < needed &&
      ! dapple_drawing_weighs (drawing, place, 8, get_worth, contours, needed))
    return FALSE;

  contours->totals[place] = MAX (known, needed);

  return TRUE;
}

/* What tells a shade from its ground. */
typedef struct
{
  const DappleDrawing *drawing;
  gsize                ground;
  DappleVector         step;
  gfloat               share;
} Figure;

static inline gint
is_in_figure (gconstpointer data, gsize place)
{
  const Figure *figure = data;

  return figure->drawing->spots[place].kind != DAPPLE_SPOT_CLEAR &&
         dapple_vector_dot (get_step (figure->drawing, figure->ground, place),
                            figure->step) >=
             figure->share * dapple_vector_dot (figure->step, figure->step);
}

gint
dapple_drawing_measure_run (const DappleDrawing *drawing,
                            gsize                place,
                            gsize                other,
                            gssize               way)
{
  Figure figure = { drawing, other, get_step (drawing, other, place), 0.5f };

  for (gint length = 1; length < 3; length++)
    if (! is_in_figure (&figure, place += way))
      return drawing->spots[place].kind == DAPPLE_SPOT_CLEAR ? 3 : length;

  return 3;
}

gboolean
dapple_drawing_is_in_dot (const DappleDrawing *drawing,
                          gsize                place,
                          gsize                other)
{
  Figure figure = { drawing, other, get_step (drawing, other, place), 0.6f };
  gint   most = dapple_vector_dot (figure.step, figure.step) > FAINT * FAINT ?
                    DOT :
                    2 * DOT;

  if (dapple_drawing_measure_run (drawing, other, place,
                                  (gssize) (other - place)) <= 2)
    return FALSE;

  /* Most are in something wide, which is soon seen. */
  for (gint i = 0; i < 8; i++)
    for (gssize length = 1;
         is_in_figure (&figure, place + length * drawing->around[i]); length++)
      if (length == DOT_SPAN)
        return FALSE;

  return ! dapple_drawing_weighs (drawing, place, 4, is_in_figure, &figure,
                                  most + 1);
}

gboolean
dapple_drawing_is_in_blot (const DappleDrawing *drawing,
                           gsize                place,
                           gsize                other)
{
  Figure figure = { drawing, other, get_step (drawing, other, place), 0.6f };
  gint   total = 0;

  if (dapple_drawing_measure_run (drawing, place, other,
                                  (gssize) (place - other)) <= 2)
    return FALSE;

  for (gint i = 0; i < 8; i++)
    for (gssize length = 1;
         is_in_figure (&figure, place + length * drawing->around[i]);
         length++, total++)
      if (length == BLOT_SPAN)
        return FALSE;

  /* As many as are in line with a corner of a square of three. */
  return total >= 6;
}
