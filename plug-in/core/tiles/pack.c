/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding the sub-palettes of art that already obeys the machine.
 *
 * Packing sets into few unions is NP-complete, so this is a local search. An
 * area's colours that no sub-palette holds are put into the one where they push
 * out least. Sets that stay homeless grow heavier, which leads out of dead
 * ends.
 */

#include "core/tiles/art.h"

#define MAX_COLORS 256
#define N_WORDS    (MAX_COLORS / 64)

/* A search gives up after this many moves, or sooner with many sets. */
#define MAX_MOVES     3000
#define MAX_WORK      6000000
#define MAX_BACKDROPS 4

#define HOMELESS (-1)
#define SEVERAL  (-2)

/* A bit for each of the census's bins. */
typedef struct
{
  guint64 words[N_WORDS];
} Set;

typedef struct
{
  Set  colors, locked;
  gint room;
} Bag;

typedef struct
{
  Set  colors;
  gint weight;
  gint home; /* the only bag that holds it, or one of the two above */
} Item;

typedef struct
{
  const DappleConversion *conversion;
  gint                    n_colors, n_bags, n_items;
  Bag                     bags[DAPPLE_MAX_SUB_PALETTES];
  Item   *items; /* none within another, and the largest first */
  guint32 noise;
} Packing;

static gboolean
has (const Set *set, gint color)
{
  return (gboolean) (set->words[color / 64] >> color % 64 & 1);
}

static void
toggle (Set *set, guint color)
{
  set->words[color / 64] ^= (guint64) 1 << color % 64;
}

static Set
unite (Set a, const Set *b)
{
  for (gint i = 0; i < N_WORDS; i++)
    a.words[i] |= b->words[i];

  return a;
}

static gint
count (Set set)
{
  gint size = 0;

  for (gint i = 0; i < N_WORDS; i++)
    size += __builtin_popcountll (set.words[i]);

  return size;
}

static gboolean
is_within (const Set *small, const Set *large)
{
  guint64 missing = 0;

  for (gint i = 0; i < N_WORDS; i++)
    missing |= small->words[i] & ~large->words[i];

  return missing == 0;
}

static gboolean
list_items (Packing *packing, const DappleCensus *census, gint room)
{
  for (gint size = MAX_COLORS; size > 0; size--)
    for (gint area = 0; area < census->n_areas; area++)
      {
        Item item = { .weight = 1 };
        gint other = 0;

        if (census->areas[area].n_tallies != size)
          continue;
        if (size > room)
          return FALSE;

        for (gint i = 0; i < census->areas[area].n_tallies; i++)
          toggle (&item.colors, census->areas[area].tallies[i].bin);

        while (other < packing->n_items &&
               ! is_within (&item.colors, &packing->items[other].colors))
          other++;

        if (other == packing->n_items)
          packing->items[packing->n_items++] = item;
      }

  return TRUE;
}

/* A locked slot whose colour is not in the picture only takes up room. */
static void
lock_colors (Bag                    *bag,
             const DappleSubPalette *palette,
             gint                    first,
             const DappleCensus     *census,
             const DapplePalette    *legal)
{
  for (gint slot = first; slot < palette->n_locked; slot++)
    {
      gint color = dapple_palette_find (legal, palette->colors[slot]);

      for (gint bin = 0; bin < census->n_bins; bin++)
        if (dapple_color_equal (census->colors[bin], palette->spellings[slot]))
          color = bin;

      if (color >= 0 && ! has (&bag->locked, color))
        toggle (&bag->locked, color);
      else
        bag->room--;
    }

  bag->colors = bag->locked;
}

/* Returns one of the homeless, the largest if it is to be @greedy, or NULL. */
static const Item *
find_homes (Packing *packing, gboolean is_greedy)
{
  const Item *chosen = NULL;
  guint       n_homeless = 0;

  for (Item *item = packing->items; item < packing->items + packing->n_items;
       item++)
    {
      item->home = HOMELESS;
      for (gint i = 0; i < packing->n_bags; i++)
        if (is_within (&item->colors, &packing->bags[i].colors))
          item->home = item->home == HOMELESS ? i : SEVERAL;

      if (item->home != HOMELESS)
        continue;

      item->weight++;
      if (is_greedy ? ! chosen :
                      dapple_scramble (++packing->noise) % ++n_homeless == 0)
        chosen = item;
    }

  return chosen;
}

/* What bag @number would hold with the @wanted colours in it. Those that the
 * fewest items depend on make room. Returns the weight that finds a home by it,
 * less what loses one, and a little less for each new colour.
 */
static gint64
try_bag (Packing *packing, gint number, const Set *wanted, Set *colors)
{
  const Bag *bag = &packing->bags[number];
  Set        kept = unite (bag->locked, wanted);
  gint64     needs[MAX_COLORS] = { 0 }, gain = 0;

  *colors = unite (bag->colors, &kept);
  if (count (kept) > bag->room)
    return G_MININT64;

  for (gint i = 0; i < packing->n_items; i++)
    for (gint word = 0; packing->items[i].home == number && word < N_WORDS;
         word++)
      for (guint64 bits = packing->items[i].colors.words[word]; bits;
           bits &= bits - 1)
        needs[64 * word + __builtin_ctzll (bits)] += packing->items[i].weight;

  for (gint excess = count (*colors) - bag->room; excess > 0; excess--)
    {
      gint start = (gint) (dapple_scramble (++packing->noise) % MAX_COLORS),
           least = -1;

      for (gint i = 0; i < packing->n_colors; i++)
        {
          gint color = (start + i) % packing->n_colors;

          if (has (colors, color) && ! has (&kept, color) &&
              (least < 0 || needs[color] < needs[least]))
            least = color;
        }

      toggle (colors, least);
    }

  for (const Item *item = packing->items;
       item < packing->items + packing->n_items; item++)
    if (item->home == HOMELESS || item->home == number)
      gain += (gint64) item->weight *
              (is_within (&item->colors, colors) - (item->home == number));

  return gain * DAPPLE_MAX_SLOTS -
         (count (unite (bag->colors, wanted)) - count (bag->colors));
}

static gboolean
search (Packing *packing)
{
  gint n_moves = MIN (MAX_MOVES,
                      MAX_WORK / (packing->n_items * packing->n_bags + 1));

  for (gint move = 0;
       move <= n_moves && ! dapple_conversion_is_stopped (packing->conversion);
       move++)
    {
      const Item *item = find_homes (packing, move < 2 * packing->n_bags);
      gint64      most = G_MININT64;
      gint        best = 0;
      Set         colors = { 0 }, tried;

      if (! item)
        return TRUE;

      for (gint i = 0; i < packing->n_bags; i++)
        {
          gint64 gain = try_bag (packing, i, &item->colors, &tried);

          if (gain > most)
            {
              most = gain;
              best = i;
              colors = tried;
            }
        }

      if (most == G_MININT64)
        break;

      packing->bags[best].colors = colors;
    }

  return FALSE;
}

/* Goes on from a packing with no backdrop, and tries for that the colours which
 * most bags have. Returns the one that works after @n_skipped others, or -1.
 */
static gint
search_backdrop (Packing *packing, gint n_skipped)
{
  const Packing packed = *packing;
  gint          votes[MAX_COLORS] = { 0 };

  for (gint color = 0; color < packing->n_colors; color++)
    {
      for (gint i = 0; i < packing->n_bags; i++)
        votes[color] += (packing->n_items + 1) *
                        (has (&packed.bags[i].colors, color) ||
                         count (packed.bags[i].colors) < packed.bags[i].room);
      for (gint i = 0; i < packing->n_items; i++)
        votes[color] += has (&packing->items[i].colors, color);
    }

  for (gint attempt = 0; attempt < MIN (MAX_BACKDROPS, packing->n_colors);
       attempt++)
    {
      gint best = 0;

      for (gint color = 0; color < packing->n_colors; color++)
        best = votes[color] > votes[best] ? color : best;

      votes[best] = -1;
      *packing = packed;
      find_homes (packing, TRUE);

      for (gint i = 0; i < packing->n_bags; i++)
        {
          toggle (&packing->bags[i].locked, best);
          try_bag (packing, i, &packing->bags[i].locked,
                   &packing->bags[i].colors);
        }

      if (search (packing) && n_skipped-- == 0)
        return best;
    }

  return -1;
}

gboolean
dapple_pack_palettes (DappleConversion *conversion,
                      const DappleArt  *art,
                      gint              attempt)
{
  const DappleCensus *census = art->census;
  DappleTiled        *tiled = conversion->tiled;
  gint                first = dapple_conversion_get_first_slot (conversion);
  gint                room = tiled->machine.n_slots - first, backdrop = -1;
  g_autofree Item    *items = g_new (Item, census->n_areas);
  Packing             packing = { .conversion = conversion,
                                  .n_colors = census->n_bins,
                                  .n_bags = tiled->machine.n_palettes,
                                  .items = items,
                                  .noise = (guint32) attempt << 24 };

  if (census->n_bins > packing.n_bags * room ||
      ! list_items (&packing, census, room))
    return FALSE;

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    {
      packing.bags[i].room = room;
      lock_colors (&packing.bags[i], &tiled->palettes[i], first, census,
                   &art->legal);
    }

  /* Tools that make sprites take a single sub-palette. */
  if (census->n_bins <= room && ! dapple_tiled_has_locks (tiled))
    packing.n_bags = 1;

  if (! search (&packing) ||
      (tiled->machine.shares_color && first == 0 &&
       ! dapple_tiled_has_locks (tiled) &&
       (backdrop = search_backdrop (&packing, attempt)) < 0))
    return FALSE;

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    {
      DappleColor *colors = tiled->palettes[i].colors;
      gint         slot = MAX (tiled->palettes[i].n_locked, first);

      if (backdrop >= 0)
        colors[slot++] = census->colors[backdrop];

      for (gint color = 0; color < census->n_bins; color++)
        if (has (&packing.bags[i].colors, color) &&
            ! has (&packing.bags[i].locked, color))
          colors[slot++] = census->colors[color];

      /* Slots that are left over repeat the colour before them. */
      for (slot = MAX (slot, 1); slot < tiled->machine.n_slots; slot++)
        colors[slot] = colors[slot - 1];
    }

  return TRUE;
}
