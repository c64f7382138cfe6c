/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Ordered homotopic thinning: a pixel may go if it is simple, which is when its
 * Yokoi connectivity number is 1.
 */

#include "core/reduce/thin.h"

typedef struct
{
  guint16 x, y;
} Place;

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
        ring |= (guint) (marks[(gsize) v * width + u] != DAPPLE_MARK_NONE) << i;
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
may_go (DappleMark mark, guint ring, gboolean spares_stairs)
{
  guint twice = ring | ring << 8;
  guint crossings = ~ring & (twice >> 1 | twice >> 2) & 0x55;
  guint pairs = ring & twice >> 1;

  if (has_one_bit_at_most (ring))
    return mark == DAPPLE_MARK_WEAK;

  if (mark == DAPPLE_MARK_STRONG && spares_stairs && pairs &&
      has_one_bit_at_most (ring & (ring - 1)))
    return FALSE;

  return crossings && has_one_bit_at_most (crossings);
}

static inline gboolean
is_loose (guint8 mark)
{
  return mark == DAPPLE_MARK_WEAK || mark == DAPPLE_MARK_STRONG;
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

void
dapple_thin (guint8 *marks, const guint8 *weights, gint width, gint height)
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
              *mark = DAPPLE_MARK_NONE;
            else
              places[count++] = place;
          }
      }
}
