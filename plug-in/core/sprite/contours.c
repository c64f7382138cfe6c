/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/contours.h"

/* No edge is weaker than this, in a shade's units. */
#define WEAKEST 7

/* The texture of a detailed painting. */
#define BUSY 5.4f

/* A line this gentle, in a place this dark, would hardly show but for its
 * flicker. */
#define GENTLE 22
#define DARK   42

/* The worth that a stark line needs, and that one pixel of an edge can have. So
 * a faint edge must be 15 pixels long, and a strong one 3.
 */
#define FULL_WORTH  120
#define LEAST_WORTH 8
#define MOST_WORTH  40

/* The most pixels of a dot. A faint one may be twice as large. */
#define DOT   14
#define FAINT 12

/* None reaches this far. */
#define DOT_SPAN 8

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

/* The mean contrast round a pixel, in which one strong edge counts for little.
 */
static gfloat
measure_texture (const DappleContours *contours, gsize place)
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
  gfloat               texture = measure_texture (contours, place);
  gfloat               bar = MAX (WEAKEST + texture / 2, 2 * texture);
  guint16              line = dapple_drawing_find_line (drawing, place, -1);
  gfloat               starkness;

  if (line == DAPPLE_UNDECIDED)
    return bar;

  starkness = dapple_drawing_get_starkness (drawing, place, line);

  /* Where there are steps between, they draw a busy place well enough. */
  if (starkness < DAPPLE_STARK)
    bar += 3 * MAX (texture - BUSY, 0);
  if (starkness < GENTLE)
    bar += 0.35f * MAX (DARK - drawing->shades.lightness[place], 0);

  return bar;
}

/* That of the strongest edge whose darker side is at @place. */
static gint
find_worth (const DappleContours *contours, gsize place)
{
  const DappleDrawing *drawing = contours->drawing;
  const gfloat        *lightness = drawing->shades.lightness + place;
  gint                 most = 0;
  gfloat               excess;

  for (gint axis = 0; axis < 2; axis++)
    {
      const guint8 *strengths = contours->strengths[axis] + place;
      gssize        way = contours->axes[axis];

      most = MAX (most, strengths[0] * (*lightness <= lightness[way]));
      most = MAX (most, strengths[-way] * (*lightness < lightness[-way]));
    }

  if (most < contours->weakest)
    return 0;

  excess = (gfloat) most * contours->readiness / DAPPLE_CONTRAST_ONE /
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
  guint8 needed = (guint8) CLAMP (4.5f * starkness, 70, FULL_WORTH);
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
