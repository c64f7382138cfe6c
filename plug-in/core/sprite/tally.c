/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/tally.h"

#define N_SLOTS 1024
#define CLEAR   (-1)

struct _DappleColorTally
{
  gint        count;
  DappleColor colors[DAPPLE_MAX_TALLIED];
  guint64     n_pixels[DAPPLE_MAX_TALLIED];
  guint64     n_joined[DAPPLE_MAX_TALLIED]; /* like the one left or above */
  guint32     contacts[DAPPLE_MAX_TALLIED * (DAPPLE_MAX_TALLIED - 1) / 2];
  guint16     slots[N_SLOTS]; /* a hash table of numbers, counted from 1 */

  gint    width;
  gint16 *above; /* the numbers of the last row */
};

DappleColorTally *
dapple_tally_new (void)
{
  return g_new0 (DappleColorTally, 1);
}

void
dapple_tally_free (DappleColorTally *tally)
{
  g_free (tally->above);
  g_free (tally);
}

void
dapple_tally_begin_layer (DappleColorTally *tally, gint width)
{
  tally->width = width;
  tally->above = g_renew (gint16, tally->above, width);
  for (gint x = 0; x < width; x++)
    tally->above[x] = CLEAR;
}

static guint
find_slot (const DappleColorTally *tally, DappleColor color)
{
  guint32 rgb = dapple_color_pack (color);
  guint   slot = (rgb * 0x9e3779b1u >> 16) % N_SLOTS;

  while (tally->slots[slot] &&
         dapple_color_pack (tally->colors[tally->slots[slot] - 1]) != rgb)
    slot = (slot + 1) % N_SLOTS;

  return slot;
}

static gint
get_pair (gint one, gint other)
{
  return MAX (one, other) * (MAX (one, other) - 1) / 2 + MIN (one, other);
}

static gboolean
look_up (DappleColorTally *tally, DapplePixel pixel, gint *number)
{
  DappleColor color = { pixel.r >> 8, pixel.g >> 8, pixel.b >> 8 };
  guint16    *slot = &tally->slots[find_slot (tally, color)];

  if (pixel.r % DAPPLE_LEVEL || pixel.g % DAPPLE_LEVEL ||
      pixel.b % DAPPLE_LEVEL || (! *slot && tally->count == DAPPLE_MAX_TALLIED))
    return FALSE;

  if (! *slot)
    {
      tally->colors[tally->count++] = color;
      *slot = (guint16) tally->count;
    }

  *number = *slot - 1;

  return TRUE;
}

gboolean
dapple_tally_add_row (DappleColorTally  *tally,
                      const DapplePixel *pixels,
                      const guint32     *guide)
{
  for (gint x = 0, left = CLEAR; x < tally->width; x++)
    {
      gint own = left, above = tally->above[x];

      if (pixels[x].a == 0 || (guide && guide[x]))
        own = CLEAR;
      else if ((left == CLEAR ||
                memcmp (&pixels[x], &pixels[x - 1], sizeof *pixels) != 0) &&
               ! look_up (tally, pixels[x], &own))
        return FALSE;

      if (own != CLEAR)
        {
          tally->n_pixels[own]++;
          tally->n_joined[own] += left == own || above == own;
          if (left != own && left != CLEAR)
            tally->contacts[get_pair (own, left)]++;
          if (above != own && above != CLEAR)
            tally->contacts[get_pair (own, above)]++;
        }

      tally->above[x] = (gint16) own;
      left = own;
    }

  return TRUE;
}

gint
dapple_tally_get_colors (const DappleColorTally *tally,
                         const DappleColor     **colors)
{
  *colors = tally->colors;

  return tally->count;
}

gint
dapple_tally_find (const DappleColorTally *tally, DappleColor color)
{
  return tally->slots[find_slot (tally, color)] - 1;
}

guint64
dapple_tally_count_pixels (const DappleColorTally *tally, gint number)
{
  return tally->n_pixels[number];
}

gboolean
dapple_tally_is_scattered (const DappleColorTally *tally, gint number)
{
  return tally->n_joined[number] * 5 < tally->n_pixels[number];
}

guint32
dapple_tally_count_contacts (const DappleColorTally *tally,
                             gint                    one,
                             gint                    other)
{
  return tally->contacts[get_pair (one, other)];
}
