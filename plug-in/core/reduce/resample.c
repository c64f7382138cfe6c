/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Changing a picture's size by averaging.
 *
 * Places are counted in units of which a source pixel has as many as the result
 * has pixels, and the other way round. Every border is then a whole number.
 */

#include "core/reduce/reduce.h"

/* Sums for each column of the source: colours times alpha, and alpha. */
typedef struct
{
  const DappleView *source;
  DappleAverage     average;
  gint              x, count; /* the columns that the source has */
  DappleVector     *sums;
  DapplePixel      *pixels;
} Columns;

static gfloat
get_overlap (gint place, gint to, gint new_place, gint from)
{
  return (gfloat) (MIN ((gint64) (place + 1) * to,
                        (gint64) (new_place + 1) * from) -
                   MAX ((gint64) place * to, (gint64) new_place * from)) /
         (gfloat) from;
}

static gint
get_first (gint new_place, gint from, gint to)
{
  return (gint) ((gint64) new_place * from / to);
}

static gint
get_end (gint new_place, gint from, gint to)
{
  return (gint) (((gint64) (new_place + 1) * from + to - 1) / to);
}

/* Masking a word is much quicker than taking it apart. */
static void
add_bytes (const guint8 *bytes, gint count, gfloat weight, DappleVector *sums)
{
  const DappleLanes  masks = { 0xff, 0xff00, 0xff0000, 0 };
  const DappleVector scale = (DappleVector) { 1, 1.0f / 0x100, 1.0f / 0x10000,
                                              255 } *
                             (weight / (255 * 255));

  for (gint i = 0; i < count; i++, bytes += 4)
    {
      gint32 word;

      memcpy (&word, bytes, sizeof word);
      sums[i] += __builtin_convertvector ((GINT32_FROM_LE (word) & masks) |
                                              (DappleLanes) { 0, 0, 0, 1 },
                                          DappleVector) *
                 scale * (gfloat) bytes[3];
    }
}

static void
add_row (const Columns *columns, gint y, gfloat weight)
{
  if (columns->source->format == DAPPLE_FORMAT_RGBA8 &&
      columns->average == DAPPLE_AVERAGE_NUMBERS)
    {
      add_bytes (dapple_view_at (columns->source, columns->x, y),
                 columns->count, weight, columns->sums);
      return;
    }

  dapple_view_read (columns->source, columns->x, y, columns->count,
                    columns->pixels);

  for (gint i = 0; i < columns->count; i++)
    {
      DapplePixel  pixel = columns->pixels[i];
      DappleVector color = columns->average == DAPPLE_AVERAGE_LIGHT ?
                               dapple_pixel_to_linear (pixel) :
                               (DappleVector) { pixel.r, pixel.g, pixel.b, 0 } *
                                   (1.0f / DAPPLE_FULL);

      color[3] = 1;
      columns->sums[i] += color *
                          (weight * (gfloat) pixel.a * (1.0f / DAPPLE_FULL));
    }
}

static inline void
write_mean (DappleVector sum, DappleAverage average, guint8 *bytes)
{
  DappleVector mean = sum[3] > 0 ?
                          sum / (DappleVector) { sum[3], sum[3], sum[3], 1 } :
                          sum;
  DappleLanes levels = __builtin_convertvector (mean * 255 + 0.5f, DappleLanes);

  for (gint i = 0; average == DAPPLE_AVERAGE_LIGHT && i < 3; i++)
    levels[i] = dapple_round_to_byte (dapple_srgb_encode (mean[i]));
  for (gint i = 0; i < 4; i++)
    bytes[i] = (guint8) MIN (levels[i], 255);
}

/* The source's columns in one of the result's. All between count in full. */
typedef struct
{
  gint   first, last;
  gfloat first_share, last_share;
} Span;

static Span *
list_spans (gint from, gint to)
{
  Span *spans = g_new0 (Span, to);

  for (gint x = 0; x < to; x++)
    {
      gint first = get_first (x, from, to);
      gint last = get_end (x, from, to) - 1;

      spans[x] = (Span) { first, last, get_overlap (first, to, x, from),
                          last > first ? get_overlap (last, to, x, from) : 0 };
    }

  return spans;
}

void
dapple_resample (const DappleView *source,
                 DappleRect        from,
                 DappleAverage     average,
                 const DappleView *result)
{
  DappleRect               inside = dapple_rect_intersect (from, source->rect);
  gint                     width = result->rect.width;
  gint                     height = result->rect.height;
  gfloat                   share = (gfloat) width / (gfloat) from.width;
  g_autofree DappleVector *sums = g_new (DappleVector, from.width);
  g_autofree DapplePixel  *pixels = g_new (DapplePixel, from.width);
  g_autofree Span         *spans = list_spans (from.width, width);
  guint8                  *bytes = result->data;

  for (gint y = 0; y < height; y++)
    {
      gint end = MIN (get_end (y, from.height, height),
                      inside.y + inside.height - from.y);

      memset (sums, 0, from.width * sizeof (DappleVector));

      for (gint row =
               MAX (get_first (y, from.height, height), inside.y - from.y);
           inside.width > 0 && row < end; row++)
        add_row (&(Columns) { source, average, inside.x, inside.width,
                              sums + inside.x - from.x, pixels },
                 from.y + row, get_overlap (row, height, y, from.height));

      for (const Span *span = spans; span < spans + width; span++, bytes += 4)
        {
          DappleVector between = { 0 };

          for (gint column = span->first + 1; column < span->last; column++)
            between += sums[column];

          write_mean (sums[span->first] * span->first_share + between * share +
                          sums[span->last] * span->last_share,
                      average, bytes);
        }
    }
}

