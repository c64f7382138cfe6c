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

#include <math.h>

#include "core/reduce/strokes.h"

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

/* A twig that is thinner than this, in 255ths of a pixel, is left off. */
#define MIN_TWIG 64

/* A loose piece that covers less than this in all is a crumb. */
#define MIN_PIECE 255

/* Alpha that varies less within a pixel is an even veil, and no edge. */
#define EVEN 24

typedef struct
{
  guint8 low, mean, high;
} Cover;

/* The alpha of a reduced picture: a hard edge, with thin parts joined on. */

static Cover *
measure_covers (const DappleFineGrid *grid)
{
  gint   factor = grid->factor;
  Cover *covers = g_new0 (Cover, (gsize) grid->width * grid->height);
  Cover *cover = covers;

  for (gint y = 0; y < grid->height; y++)
    for (gint x = 0; x < grid->width; x++, cover++)
      {
        gint low = 255, high = 0, sum = 0;

        for (gint v = 0; v < factor; v++)
          {
            const guint8 *row = dapple_view_at (&grid->samples, x * factor,
                                                y * factor + v);

            for (gint u = 0; u < factor; u++)
              {
                low = MIN (low, row[4 * u + 3]);
                high = MAX (high, row[4 * u + 3]);
                sum += row[4 * u + 3];
              }
          }

        *cover = (Cover) { (guint8) low, (guint8) (sum / (factor * factor)),
                           (guint8) high };
      }

  return covers;
}

static DappleRect
get_neighbors (const DappleFineGrid *grid, gint x, gint y)
{
  return dapple_rect_intersect (
      (DappleRect) { x - 1, y - 1, 3, 3 },
      (DappleRect) { 0, 0, grid->width, grid->height });
}

static gboolean
is_veil (Cover cover)
{
  return cover.low > 0 && cover.high - cover.low < MIN (EVEN, cover.low);
}

/* The alpha of the glass, ghost or shadow that a pixel is part of, or 0. */
static guint8
find_veil (const DappleFineGrid *grid, const Cover *covers, gint x, gint y)
{
  DappleRect near = get_neighbors (grid, x, y);
  Cover      own = covers[(gsize) y * grid->width + x];
  guint8     veil = 0;

  if (is_veil (own))
    return own.mean;

  for (gint v = near.y; own.high > 0 && v < near.y + near.height; v++)
    for (gint u = near.x; u < near.x + near.width; u++)
      {
        Cover other = covers[(gsize) v * grid->width + u];

        if (is_veil (other) && 2 * own.mean >= other.mean &&
            (veil == 0 || ABS (other.mean - own.mean) < ABS (veil - own.mean)))
          veil = other.mean;
      }

  return veil;
}

/* Fills @piece with the pixels that are joined to @start, and returns how much
 * they cover.
 */
static gint64
gather_piece (const DappleFineGrid *grid,
              const Cover          *covers,
              guint32               start,
              guint8               *unseen,
              GArray               *piece)
{
  gint64 sum = 0;

  g_array_set_size (piece, 0);
  g_array_append_val (piece, start);
  unseen[start] = 0;

  for (guint i = 0; i < piece->len; i++)
    {
      guint32    place = g_array_index (piece, guint32, i);
      DappleRect near = get_neighbors (grid, (gint) place % grid->width,
                                       (gint) place / grid->width);

      sum += covers[place].mean;

      for (gint y = near.y; y < near.y + near.height; y++)
        for (gint x = near.x; x < near.x + near.width; x++)
          {
            guint32 other = y * grid->width + x;

            if (unseen[other])
              g_array_append_val (piece, other);
            unseen[other] = 0;
          }
    }

  return sum;
}

static void
sweep_crumbs (const DappleFineGrid *grid, const Cover *covers, guint8 *alphas)
{
  guint32            area = grid->width * grid->height;
  g_autofree guint8 *unseen = g_memdup2 (alphas, area);
  g_autoptr (GArray) piece = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 start = 0; start < area; start++)
    if (unseen[start] &&
        gather_piece (grid, covers, start, unseen, piece) < MIN_PIECE &&
        piece->len < area)
      for (guint i = 0; i < piece->len; i++)
        alphas[g_array_index (piece, guint32, i)] = 0;
}

/* Returns a byte for each pixel of the result. Free them with g_free(). */
static guint8 *
find_shape (const DappleFineGrid *grid, const DappleReduction *how)
{
  gsize                  area = (gsize) grid->width * grid->height;
  g_autofree Cover      *covers = measure_covers (grid);
  guint8                *alphas = g_malloc0 (area);
  glong                  cut = MAX (lrint (how->alpha_threshold * 255), 1);
  g_auto (DappleStrokes) twigs = { 0 };
  gboolean               is_opaque = TRUE;
  gsize                  place = 0;

  for (gint y = 0; y < grid->height; y++)
    for (gint x = 0; x < grid->width; x++, place++)
      {
        guint8 veil = how->keeps_veils ? find_veil (grid, covers, x, y) : 0;

        if (veil > 0 && veil < 255 - EVEN)
          alphas[place] = veil;
        else
          alphas[place] = covers[place].mean >= cut ? 255 : 0;

        is_opaque &= alphas[place] == 255;
      }

  if (is_opaque)
    return alphas;

  twigs = dapple_strokes_find (grid, DAPPLE_STROKES_OPAQUE, MIN_TWIG, alphas);
  for (gsize i = 0; i < area; i++)
    if (twigs.masses[i] > 0 && alphas[i] == 0)
      alphas[i] = 255;

  sweep_crumbs (grid, covers, alphas);

  return alphas;
}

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
  return dapple_color_to_vector (
      ((DappleRgba *) grid->samples.data)[place].color);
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
  DappleRect            near = get_neighbors (grid, x, y);
  gint                  mass = 0;

  for (gint v = near.y; v < near.y + near.height; v++)
    for (gint u = near.x; u < near.x + near.width; u++)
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
  alphas = find_shape (&drawing.grid, how);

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
  guint32 word = dapple_view_get_word (view, x, y);

  return word & DAPPLE_WORD_ALPHA ? word : 0;
}

/* The first and the last of @to pixels that one of @from overlaps. */
static void
find_overlap (gint place, gint from, gint to, gint ends[2])
{
  ends[0] = (gint) ((gint64) place * to / from);
  ends[1] = (gint) (((gint64) (place + 1) * to - 1) / from);
}

/* Fills the @result with the pixel at the centre of each area, and returns
 * whether @from is only those pixels, repeated.
 */
static gboolean
pick_pixels (const DappleView *source,
             DappleRect        from,
             const DappleView *result)
{
  const DappleRect *to = &result->rect;
  DappleWord       *picked = result->data;

  for (gint64 y = 0; y < to->height; y++)
    for (gint64 x = 0; x < to->width; x++)
      *picked++ = GUINT32_TO_LE (dapple_view_get_word (
          source, from.x + (gint) ((2 * x + 1) * from.width / to->width / 2),
          from.y + (gint) ((2 * y + 1) * from.height / to->height / 2)));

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
    dapple_resample (source, from, DAPPLE_AVERAGE_LIGHT, result);
  else if (! pick_pixels (source, from, result))
    redraw (source, from, how, result);
}
