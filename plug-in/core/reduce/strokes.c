/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* 1. A morphological top-hat, with a square a little larger than a pixel of the
 *    result, leaves what is thin.
 * 2. That is thinned to its skeleton on the fine grid, where neighbouring lines
 *    are still apart.
 * 3. The pixels that the skeleton crosses are joined because it is. They are
 *    thinned again, those with the least of the line first.
 */

#include "core/reduce/strokes.h"

/* Shallower depths are texture and noise. */
#define MIN_DEPTH 28

typedef enum
{
  MARK_NONE,
  MARK_WEAK,   /* stays only where it joins others */
  MARK_STRONG, /* may be the end of a line, too */
  MARK_FIXED,
} Mark;

typedef struct
{
  guint16 x, y;
} Place;

/* Ordered homotopic thinning never breaks a line: a pixel may go if it is
 * simple, which is when its Yokoi connectivity number is 1.
 */

/* A bit for each marked neighbour, round the circle from the right. */
static guint
get_ring (const guint8 *marks, gint width, gint height, gint x, gint y)
{
  static const gint steps[8][2] = {
    { 1, 0 },  { 1, 1 },   { 0, 1 },  { -1, 1 },
    { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 }
  };
  gboolean is_inner = x > 0 && y > 0 && x + 1 < width && y + 1 < height;
  guint    ring = 0;

  for (gint i = 0; i < 8; i++)
    {
      gint u = x + steps[i][0];
      gint v = y + steps[i][1];

      if (is_inner || (u >= 0 && v >= 0 && u < width && v < height))
        ring |= (guint) (marks[(gsize) v * width + u] != MARK_NONE) << i;
    }

  return ring;
}

static inline gboolean
has_one_bit_at_most (guint bits)
{
  return (bits & (bits - 1)) == 0;
}

/* The end of a staircase has two neighbours side by side. If it went before the
 * corners did, the next pixel would be such an end, and the whole line would
 * go.
 */
static gboolean
may_go (Mark mark, guint ring, gboolean spares_stairs)
{
  guint twice = ring | ring << 8;
  guint crossings = ~ring & (twice >> 1 | twice >> 2) & 0x55;
  guint pairs = ring & twice >> 1;

  if (has_one_bit_at_most (ring))
    return mark == MARK_WEAK;

  if (mark == MARK_STRONG && spares_stairs && pairs &&
      has_one_bit_at_most (ring & (ring - 1)))
    return FALSE;

  return crossings && has_one_bit_at_most (crossings);
}

static inline gboolean
is_loose (guint8 mark)
{
  return mark == MARK_WEAK || mark == MARK_STRONG;
}

static Place *
list_by_weight (const guint8 *marks,
                const guint8 *weights,
                gint          width,
                gint          height,
                gsize        *count)
{
  gsize  starts[257] = { 0 };
  gsize  place = 0;
  Place *places;

  for (gsize i = 0; i < (gsize) width * height; i++)
    if (is_loose (marks[i]))
      starts[weights[i] + 1]++;
  for (gint i = 0; i < 256; i++)
    starts[i + 1] += starts[i];

  *count = starts[256];
  places = g_new0 (Place, *count + 1);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++, place++)
      if (is_loose (marks[place]))
        places[starts[weights[place]]++] = (Place) { (guint16) x, (guint16) y };

  return places;
}

/* Takes away @marks, those of the lowest @weights first. Both arrays have a
 * byte for each pixel. What was joined stays joined, if only at corners.
 */
static void
thin (guint8 *marks, const guint8 *weights, gint width, gint height)
{
  gsize             count;
  g_autofree Place *places = list_by_weight (marks, weights, width, height,
                                             &count);

  for (gint spares_stairs = TRUE; spares_stairs >= FALSE; spares_stairs--)
    for (gsize before = G_MAXSIZE; count < before;)
      {
        before = count;
        count = 0;

        for (gsize i = 0; i < before; i++)
          {
            Place   place = places[i];
            guint8 *mark = marks + (gsize) place.y * width + place.x;

            if (may_go (*mark,
                        get_ring (marks, width, height, place.x, place.y),
                        spares_stairs))
              *mark = MARK_NONE;
            else
              places[count++] = place;
          }
      }
}

/* The channels in which the lines of this @kind are valleys. */
static guint8 *
read_planes (const DappleFineGrid *grid, DappleStrokeKind kind)
{
  gsize          area = dapple_rect_get_area (grid->samples.rect);
  const guint8  *bytes = grid->samples.data;
  const guint32 *words = grid->samples.data;
  guint32       *planes;

  if (kind == DAPPLE_STROKES_OPAQUE)
    {
      guint8 *plane = g_new0 (guint8, area);

      for (gsize i = 0; i < area; i++)
        plane[i] = 255 - bytes[4 * i + 3];

      return plane;
    }

  /* Transparency is white, so a drawn contour is a dark line. */
  planes = g_new0 (guint32, area);
  for (gsize i = 0; i < area; i++)
    planes[i] = (bytes[4 * i + 3] < 128 ? G_MAXUINT32 : words[i]) ^
                (kind == DAPPLE_STROKES_LIGHT ? G_MAXUINT32 : 0);

  return (guint8 *) planes;
}

static void
raise_to (guint8 *restrict bytes, const guint8 *restrict others, gsize count)
{
  for (gsize i = 0; i < count; i++)
    /* NOLINTNEXTLINE(*.UndefinedBinaryOperatorResult): planes are filled. */
    bytes[i] = MAX (bytes[i], others[i]);
}

/* Writes the inverse of the largest value in a square round each one. Doing
 * that twice is a closing.
 */
static void
dilate_and_invert (const DappleFineGrid *grid,
                   gint                  n_channels,
                   const guint8         *from,
                   guint8               *to)
{
  DappleRect         rect = grid->samples.rect;
  gint               radius = grid->factor / 2;
  gsize              length = (gsize) rect.width * n_channels;
  gsize              border = (gsize) radius * n_channels;
  g_autofree guint8 *row = g_malloc0 (length + 2 * border);

  for (gint y = 0; y < rect.height; y++, to += length)
    {
      memset (row + border, 0, length);
      for (gint v = MAX (y - radius, 0); v <= MIN (y + radius, rect.height - 1);
           v++)
        raise_to (row + border, from + v * length, length);

      memcpy (to, row, length);
      for (gsize u = n_channels; u <= 2 * border; u += n_channels)
        raise_to (to, row + u, length);
      for (gsize i = 0; i < length; i++)
        to[i] = 255 - to[i];
    }
}

/* Fills the depths, and the marks for the fine grid. */
static void
find_valleys (const DappleFineGrid *grid,
              DappleStrokeKind      kind,
              guint8               *depths,
              guint8               *marks)
{
  gint               n_channels = kind == DAPPLE_STROKES_OPAQUE ? 1 : 4;
  gsize              area = dapple_rect_get_area (grid->samples.rect);
  g_autofree guint8 *own = read_planes (grid, kind);
  g_autofree guint8 *half_way = g_malloc_n (area, n_channels);
  g_autofree guint8 *closed = g_malloc0_n (area, n_channels);

  dilate_and_invert (grid, n_channels, own, half_way);
  dilate_and_invert (grid, n_channels, half_way, closed);

  for (gsize i = 0; i < area * n_channels; i++)
    own[i] = closed[i] - own[i];

  if (kind == DAPPLE_STROKES_OPAQUE)
    memcpy (depths, own, area);
  else
    for (gsize i = 0; i < area; i++)
      {
        guint8 r = own[4 * i], g = own[4 * i + 1], b = own[4 * i + 2];

        /* Half for lightness, and half so that a line of another hue counts. */
        depths[i] = (guint8) ((r + 2 * g + b + 4 * MAX (r, MAX (g, b))) / 8);
      }

  for (gsize i = 0; i < area; i++)
    marks[i] = depths[i] >= MIN_DEPTH ? MARK_STRONG : MARK_NONE;

  for (gsize i = 0; kind == DAPPLE_STROKES_OPAQUE && i < area; i++)
    if (closed[i] < 128)
      marks[i] = MARK_FIXED;
}

static gint
sum_depths (const DappleFineGrid *grid, const guint8 *depths, DappleRect square)
{
  DappleRect rect = dapple_rect_intersect (square, grid->samples.rect);
  gint       sum = 0;

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      sum += depths[dapple_rect_get_place (grid->samples.rect, x, y)];

  return sum;
}

static void
find_skeleton (const DappleFineGrid *grid, const guint8 *depths, guint8 *marks)
{
  DappleRect         rect = grid->samples.rect;
  g_autofree guint8 *weights = g_malloc0 (dapple_rect_get_area (rect));
  gsize              place = 0;

  /* The neighbours tell the middle of a line that is evenly deep. */
  for (gint y = 0; y < rect.height; y++)
    for (gint x = 0; x < rect.width; x++, place++)
      if (marks[place] == MARK_STRONG)
        weights[place] =
            (guint8) ((sum_depths (grid, depths,
                                   (DappleRect) { x - 1, y - 1, 3, 3 }) +
                       7 * depths[place]) /
                      16);

  thin (marks, weights, rect.width, rect.height);
}

/* Gives each pixel that the @skeleton crosses its mass and its sample. */
static void
project (const DappleFineGrid *grid,
         const guint8         *skeleton,
         DappleStrokes        *lines)
{
  gint  factor = grid->factor;
  gint  side = factor + 1;
  gsize place = 0;

  for (gint y = 0; y < grid->samples.rect.height; y++)
    for (gint x = 0; x < grid->samples.rect.width; x++, place++)
      if (skeleton[place] == MARK_STRONG)
        {
          gsize      pixel = (gsize) (y / factor) * grid->width + x / factor;
          DappleRect square = { x - factor / 2, y - factor / 2, side, side };
          gint       mass = sum_depths (grid, lines->depths, square) /
                      (factor * side);

          if (lines->masses[pixel] == 0 ||
              lines->depths[place] > lines->depths[lines->samples[pixel]])
            lines->samples[pixel] = (guint32) place;
          lines->masses[pixel] = MAX (lines->masses[pixel],
                                      CLAMP (mass, 1, 255));
        }
}

static void
redraw (const DappleFineGrid *grid,
        gint                  least_mass,
        const guint8         *solid,
        DappleStrokes        *lines)
{
  gint               factor = grid->factor;
  gsize              area = (gsize) grid->width * grid->height;
  g_autofree guint8 *marks = g_malloc0 (area);
  g_autofree guint8 *weights = g_malloc0 (area);
  gsize              pixel = 0;

  for (gint y = 0; y < grid->height; y++)
    for (gint x = 0; x < grid->width; x++, pixel++)
      if (solid && solid[pixel])
        {
          marks[pixel] = MARK_FIXED;
        }
      else if (lines->masses[pixel] > 0)
        {
          DappleRect square = { x * factor, y * factor, factor, factor };

          marks[pixel] = lines->masses[pixel] >= least_mass ? MARK_STRONG :
                                                              MARK_WEAK;
          weights[pixel] = (guint8) (sum_depths (grid, lines->depths, square) /
                                     (factor * factor));
        }

  thin (marks, weights, grid->width, grid->height);

  for (gsize i = 0; i < area; i++)
    if (marks[i] == MARK_NONE)
      lines->masses[i] = 0;
}

DappleStrokes
dapple_strokes_find (const DappleFineGrid *grid,
                     DappleStrokeKind      kind,
                     gint                  least_mass,
                     const guint8         *solid)
{
  gsize              n_samples = dapple_rect_get_area (grid->samples.rect);
  gsize              n_pixels = (gsize) grid->width * grid->height;
  DappleStrokes      lines = { g_malloc0 (n_samples), g_malloc0 (n_pixels),
                               g_new0 (guint32, n_pixels) };
  g_autofree guint8 *skeleton = g_malloc0 (n_samples);

  find_valleys (grid, kind, lines.depths, skeleton);
  find_skeleton (grid, lines.depths, skeleton);
  project (grid, skeleton, &lines);
  redraw (grid, least_mass, solid, &lines);

  return lines;
}

void
dapple_strokes_clear (DappleStrokes *lines)
{
  g_free (lines->depths);
  g_free (lines->masses);
  g_free (lines->samples);
}
