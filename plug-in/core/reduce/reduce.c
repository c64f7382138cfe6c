/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The picture is averaged onto a grid finer than the result's. From that come
 * the shape, the dark and the light lines, and for each pixel the colour of
 * whatever fills most of it. The lines are then drawn over those colours.
 *
 * The constants were chosen by eye, on painted portraits at 32 to 96 pixels.
 */

#include "core/reduce/reduce.h"

#include "core/picture.h"
#include "core/reduce/resample.h"
#include "core/reduce/shape.h"

/* Above this many pixels in the result, the grid is only twice as fine. */
#define MAX_FINE_AREA ((gsize) 1024 * 1024)

#define MAX_SAMPLES 16

/* A line starts to show at the first mass, and has its own colour in full from
 * the second. Light ones are mostly glints, so they need more.
 */
static const struct
{
  DappleStrokeKind kind;
  gint             faint, full;
} inks[] = {
  { DAPPLE_STROKES_LIGHT, 24, 64 },
  { DAPPLE_STROKES_DARK, 14, 48 },
};

#define N_INKS G_N_ELEMENTS (inks)

typedef struct
{
  DappleFineGrid grid;
  DappleStrokes  lines[N_INKS];
} Drawing;

static inline gfloat
fade_in (gfloat value, gfloat start, gfloat end)
{
  return CLAMP ((value - start) / (end - start), 0, 1);
}

static inline gfloat
get_strength (gsize ink, gint mass)
{
  return fade_in ((gfloat) mass, (gfloat) inks[ink].faint,
                  (gfloat) inks[ink].full);
}

static inline DappleVector
get_sample (const DappleFineGrid *grid, gsize place)
{
  const guint8 *bytes = (const guint8 *) grid->samples.data + 4 * place;

  return (DappleVector) { bytes[0], bytes[1], bytes[2], 0 };
}

/* Splits the samples across the line from their mean to the farthest of them.
 * If that leaves two tight groups, an edge runs through the pixel, and the
 * larger group's colour is truer than a blend that the picture does not have.
 */
static DappleVector
find_main_color (const DappleVector *colors, const gfloat *weights, gint count)
{
  DappleVector sum = { 0 }, axis = { 0 }, side_sum = { 0 };
  gfloat       total = 0, spread = 0, farthest = 0, side = 0;
  DappleVector mean, step;
  gfloat       between;

  for (gint i = 0; i < count; i++)
    {
      sum += colors[i] * weights[i];
      total += weights[i];
    }

  if (total <= 0)
    return sum;

  mean = sum / total;

  for (gint i = 0; i < count; i++)
    {
      gfloat distance = dapple_vector_distance2 (colors[i], mean) * weights[i];

      spread += distance;
      axis = distance > farthest ? colors[i] - mean : axis;
      farthest = MAX (farthest, distance);
    }

  for (gint i = 0; i < count; i++)
    {
      gfloat weight = dapple_vector_dot (colors[i] - mean, axis) > 0 ?
                          weights[i] :
                          0;

      side_sum += (colors[i] - mean) * weight;
      side += weight;
    }

  if (spread < total || side <= 0 || side >= total)
    return mean;

  step = 2 * side > total ? side_sum / side : -side_sum / (total - side);
  between = dapple_vector_dot (side_sum, side_sum) * total /
            (side * (total - side));

  /* In an even gradient, the split accounts for three quarters of the spread.
   */
  return mean + step * fade_in (between / spread, 0.6f, 0.85f);
}

/* How strongly a line was drawn at or beside a pixel. */
static gfloat
get_strength_near (const Drawing *drawing, gsize ink, gint x, gint y)
{
  const DappleFineGrid *grid = &drawing->grid;
  gint                  mass = 0;

  for (gint v = MAX (y - 1, 0); v < MIN (y + 2, grid->height); v++)
    for (gint u = MAX (x - 1, 0); u < MIN (x + 2, grid->width); u++)
      mass = MAX (mass,
                  drawing->lines[ink].masses[(gsize) v * grid->width + u]);

  return get_strength (ink, mass);
}

static DappleVector
find_color (const Drawing *drawing, gint x, gint y)
{
  const DappleFineGrid *grid = &drawing->grid;
  const guint8         *bytes = grid->samples.data;
  gsize                 pixel = (gsize) y * grid->width + x;
  DappleVector          colors[MAX_SAMPLES];
  gfloat                weights[MAX_SAMPLES];
  gfloat                drawn[N_INKS];
  DappleVector          color;
  gint                  count = 0;

  for (gsize ink = 0; ink < N_INKS; ink++)
    drawn[ink] = get_strength_near (drawing, ink, x, y);

  for (gint v = y * grid->factor; v < (y + 1) * grid->factor; v++)
    for (gint u = x * grid->factor; u < (x + 1) * grid->factor; u++, count++)
      {
        gsize place = dapple_rect_get_place (grid->samples.rect, u, v);

        colors[count] = get_sample (grid, place);
        weights[count] = bytes[4 * place + 3];

        /* A line that is drawn anew must leave no smear where it was. */
        for (gsize ink = 0; ink < N_INKS; ink++)
          if (drawn[ink] > 0)
            weights[count] *=
                1 - 0.99f * drawn[ink] *
                        fade_in (drawing->lines[ink].depths[place], 0, 32);
      }

  color = find_main_color (colors, weights, count);

  for (gsize ink = 0; ink < N_INKS; ink++)
    if (drawing->lines[ink].masses[pixel] > 0)
      color += (get_sample (grid, drawing->lines[ink].samples[pixel]) - color) *
               get_strength (ink, drawing->lines[ink].masses[pixel]);

  return color;
}

static void
redraw (const DappleView      *source,
        DappleRect             from,
        const DappleReduction *how,
        const DappleView      *result)
{
  gint width = result->rect.width;
  gint height = result->rect.height;
  gint factor = (from.width > 2 * width || from.height > 2 * height) &&
                        dapple_rect_get_area (result->rect) <= MAX_FINE_AREA ?
                    4 :
                    2;
  g_auto (DappleOwnedView) samples =
      dapple_view_new ((DappleRect) { 0, 0, width * factor, height * factor },
                       DAPPLE_FORMAT_RGBA8);
  Drawing            drawing = { .grid = { width, height, factor, samples } };
  g_autofree guint8 *alphas = NULL;
  guint8            *bytes = result->data;

  dapple_resample (source, from, DAPPLE_AVERAGE_NUMBERS, &samples);
  alphas = dapple_shape_find (&drawing.grid, how);

  for (gsize ink = 0; ink < N_INKS; ink++)
    drawing.lines[ink] = dapple_strokes_find (&drawing.grid, inks[ink].kind,
                                              inks[ink].faint, NULL);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++, bytes += 4)
      {
        guint8       alpha = alphas[(gsize) y * width + x];
        DappleVector color = alpha > 0 ? find_color (&drawing, x, y) :
                                         (DappleVector) { 0 };

        for (gint i = 0; i < 3; i++)
          bytes[i] = (guint8) CLAMP (color[i] + 0.5f, 0, 255);
        bytes[3] = alpha;
      }

  for (gsize ink = 0; ink < N_INKS; ink++)
    dapple_strokes_clear (&drawing.lines[ink]);
}

/* Hidden colours do not count. What lies beyond the @view is transparent. */
static guint32
get_visible_word (const DappleView *view, gint x, gint y)
{
  guint32 word = 0;

  if (dapple_rect_contains (view->rect, x, y))
    dapple_view_read_rgba8 (view, x, y, 1, (guint8 *) &word);

  return GUINT32_FROM_LE (word) & DAPPLE_WORD_ALPHA ? word : 0;
}

/* The first and the last of @to pixels that one of @from overlaps. */
static void
find_overlap (gint place, gint from, gint to, gint ends[2])
{
  ends[0] = (gint) ((gint64) place * to / from);
  ends[1] = (gint) (((gint64) (place + 1) * to - 1) / from);
}

/* Whether the area @from is only the @result's pixels, repeated. */
static gboolean
repeats (const DappleView *source, DappleRect from, const DappleView *result)
{
  const DappleRect *to = &result->rect;

  for (gint y = 0; y < from.height; y++)
    for (gint x = 0; x < from.width; x++)
      {
        guint32  word = get_visible_word (source, from.x + x, from.y + y);
        gboolean is_kept = FALSE;
        gint     columns[2], rows[2];

        find_overlap (x, from.width, to->width, columns);
        find_overlap (y, from.height, to->height, rows);

        for (gint v = rows[0]; v <= rows[1] && ! is_kept; v++)
          for (gint u = columns[0]; u <= columns[1] && ! is_kept; u++)
            is_kept = word == get_visible_word (result, to->x + u, to->y + v);

        if (! is_kept)
          return FALSE;
      }

  return TRUE;
}

void
dapple_reduce (const DappleView      *source,
               DappleRect             from,
               const DappleReduction *how,
               const DappleView      *result)
{
  if (how->reducer == DAPPLE_REDUCER_AVERAGE)
    {
      dapple_resample (source, from, DAPPLE_AVERAGE_LIGHT, result);
      return;
    }

  dapple_resample_nearest (source, from, result);
  if (! repeats (source, from, result))
    redraw (source, from, how, result);
}
