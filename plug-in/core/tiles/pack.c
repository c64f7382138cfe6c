/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Packing sets into few unions is NP-complete, so this is a local search: each
 * set in turn moves to the sub-palette where its colours are most at home, with
 * some noise, until none overflows. The noise has a fixed seed.
 */

#include "core/tiles/pack.h"

#define MAX_COLORS 256

/* The search gives up after this many moves, or sooner with few sets. */
#define MAX_MOVES     200000
#define MAX_SWEEPS    1800
#define MAX_BACKDROPS 16

/* More than any picture has sets, so that a locked colour never leaves. */
#define LOCKED 1000000

typedef struct
{
  gint   size;
  guint8 colors[DAPPLE_MAX_SLOTS]; /* ascending */
  gint   home;
} Set;

typedef struct
{
  gint uses[MAX_COLORS];
  gint size; /* with locked slots whose colour is not in the picture */
} Bag;

typedef struct
{
  const DappleConversion *conversion;
  const DappleCensus     *census;
  const DapplePalette    *legal;
  gint                    n_bags, room;
  Bag                     bags[DAPPLE_MAX_SUB_PALETTES];
  GArray                 *sets; /* none within another, and the largest first */
  guint32                 noise;
} Packing;

static gboolean
is_within (const Set *small, const Set *large)
{
  gint found = 0;

  for (gint i = 0; i < large->size && found < small->size; i++)
    found += large->colors[i] == small->colors[found];

  return found == small->size;
}

static Set
get_area_set (const DappleCensus *census, gint area)
{
  Set set = { 0 };

  for (gint i = census->starts[area]; i < census->starts[area + 1]; i++)
    {
      gint at = set.size++;

      for (; at > 0 && set.colors[at - 1] > census->tallies[i].bin; at--)
        set.colors[at] = set.colors[at - 1];

      set.colors[at] = (guint8) census->tallies[i].bin;
    }

  return set;
}

static const Set *
find_superset (const Packing *packing, const Set *set)
{
  for (guint i = 0; i < packing->sets->len; i++)
    if (is_within (set, &g_array_index (packing->sets, Set, i)))
      return &g_array_index (packing->sets, Set, i);

  return NULL;
}

static gboolean
list_sets (Packing *packing)
{
  const DappleCensus *census = packing->census;

  for (gint area = 0; area < census->n_areas; area++)
    if (census->starts[area + 1] - census->starts[area] > packing->room)
      return FALSE;

  for (gint size = packing->room; size >= 0; size--)
    for (gint area = 0; area < census->n_areas; area++)
      if (census->starts[area + 1] - census->starts[area] == size)
        {
          Set set = get_area_set (census, area);

          if (! find_superset (packing, &set))
            g_array_append_val (packing->sets, set);
        }

  return TRUE;
}

static void
add_uses (Bag *bag, gint color, gint count)
{
  bag->size -= bag->uses[color] > 0;
  bag->uses[color] += count;
  bag->size += bag->uses[color] > 0;
}

static void
add_set (Packing *packing, const Set *set, gint count)
{
  for (gint i = 0; i < set->size; i++)
    add_uses (&packing->bags[set->home], set->colors[i], count);
}

static gint
find_locked (const Packing *packing, const DappleSubPalette *palette, gint slot)
{
  for (gint bin = 0; bin < packing->census->n_bins; bin++)
    if (dapple_color_pack (packing->census->colors[bin]) ==
        dapple_color_pack (palette->spellings[slot]))
      return bin;

  return dapple_palette_find (packing->legal, palette->colors[slot]);
}

/* Leaves only the locked colours, and the @backdrop unless it is -1. */
static void
empty_bags (Packing *packing, gint backdrop)
{
  for (gint i = 0; i < packing->n_bags; i++)
    {
      const DappleSubPalette *palette =
          &packing->conversion->tiled->palettes[i];
      Bag *bag = &packing->bags[i];

      memset (bag, 0, sizeof *bag);

      if (backdrop >= 0)
        add_uses (bag, backdrop, LOCKED);

      for (gint slot = dapple_conversion_get_first_slot (packing->conversion);
           slot < palette->n_locked; slot++)
        {
          gint color = find_locked (packing, palette, slot);

          if (color >= 0 && bag->uses[color] == 0)
            add_uses (bag, color, LOCKED);
          else
            bag->size++;
        }
    }
}

static gfloat
get_noise (Packing *packing)
{
  return (gfloat) (dapple_scramble (++packing->noise) >> 8) / (1 << 24);
}

/* A colour that few other sets in the bag have might yet leave it, so it counts
 * a little. A bag that overflows counts more.
 */
static void
move_home (Packing *packing, Set *set, gfloat heat)
{
  gfloat least = G_MAXFLOAT;

  for (gint i = 0; i < packing->n_bags; i++)
    {
      const Bag *bag = &packing->bags[i];
      gint       spare = packing->room - bag->size;
      gfloat     cost = heat * get_noise (packing);
      gfloat     strange = 0;
      gint       n_new = 0;

      for (gint n = 0; n < set->size; n++)
        {
          gint uses = bag->uses[set->colors[n]];

          n_new += uses == 0;
          strange += uses < LOCKED ? 1 / (gfloat) (1 + uses) : 0;
        }

      cost += strange * (spare < 0 ? 1.5f : 1) +
              2 * (gfloat) MAX (n_new - MAX (spare, 0), 0);
      if (cost < least)
        {
          least = cost;
          set->home = i;
        }
    }

  add_set (packing, set, 1);
}

static gboolean
is_packed (const Packing *packing)
{
  for (gint i = 0; i < packing->n_bags; i++)
    if (packing->bags[i].size > packing->room)
      return FALSE;

  return TRUE;
}

/* Deals out anew the sets of a bag that overflows, and of one more. */
static void
shake (Packing *packing)
{
  Set *sets = (Set *) packing->sets->data;
  gint unlucky = (gint) (get_noise (packing) * (gfloat) packing->n_bags);
  gint full = (gint) (get_noise (packing) * (gfloat) packing->n_bags);

  while (packing->bags[full].size <= packing->room)
    full = (full + 1) % packing->n_bags;

  for (guint i = 0; i < packing->sets->len; i++)
    if (sets[i].home == unlucky || sets[i].home == full)
      {
        add_set (packing, &sets[i], -1);
        sets[i].home = -1;
      }

  for (guint i = 0; i < packing->sets->len; i++)
    if (sets[i].home < 0)
      move_home (packing, &sets[i], 1.5f);
}

static gboolean
search (Packing *packing, gint backdrop)
{
  Set *sets = (Set *) packing->sets->data;
  gint n_sets = (gint) packing->sets->len;
  gint n_sweeps = MIN (MAX_SWEEPS, MAX_MOVES / n_sets);

  empty_bags (packing, backdrop);

  for (gint i = 0; i < n_sets; i++)
    move_home (packing, &sets[i], 0);

  for (gint sweep = 1; sweep <= n_sweeps && ! is_packed (packing) &&
                       ! dapple_conversion_is_stopped (packing->conversion);
       sweep++)
    {
      if (sweep % 6 == 0)
        shake (packing);

      for (gint i = 0; i < n_sets && ! is_packed (packing); i++)
        {
          add_set (packing, &sets[i], -1);
          move_home (packing, &sets[i], 0.3f);
        }
    }

  return is_packed (packing);
}

/* A backdrop is in every set that is full. Those in most sets go first. Returns
 * the one that worked, or -1.
 */
static gint
search_backdrops (Packing *packing)
{
  gint votes[MAX_COLORS] = { 0 }, n_full[MAX_COLORS] = { 0 };
  gint all_full = 0;

  for (guint i = 0; i < packing->sets->len; i++)
    {
      const Set *set = &g_array_index (packing->sets, Set, i);

      all_full += set->size == packing->room;
      for (gint n = 0; n < set->size; n++)
        {
          votes[set->colors[n]]++;
          n_full[set->colors[n]] += set->size == packing->room;
        }
    }

  for (gint attempt = 0; attempt < MAX_BACKDROPS; attempt++)
    {
      gint best = -1;

      for (gint color = 0; color < packing->census->n_bins; color++)
        if (votes[color] > 0 && n_full[color] == all_full &&
            (best < 0 || votes[color] > votes[best]))
          best = color;

      if (best < 0 || search (packing, best))
        return best;

      votes[best] = 0;
    }

  return -1;
}

/* Slots that are left over repeat the colour before them. */
static void
fill_palette (const Packing    *packing,
              const Bag        *bag,
              gint              backdrop,
              DappleSubPalette *palette)
{
  const DappleCensus *census = packing->census;
  gint                slot = MAX (palette->n_locked,
                                  dapple_conversion_get_first_slot (packing->conversion));

  if (backdrop >= 0)
    palette->colors[slot++] = census->colors[backdrop];

  for (gint color = 0; color < census->n_bins; color++)
    if (bag->uses[color] > 0 && bag->uses[color] < LOCKED)
      palette->colors[slot++] = census->colors[color];

  for (slot = MAX (slot, 1); slot < packing->conversion->tiled->machine.n_slots;
       slot++)
    palette->colors[slot] = palette->colors[slot - 1];
}

gboolean
dapple_pack_palettes (DappleConversion    *conversion,
                      const DappleCensus  *census,
                      const DapplePalette *legal)
{
  DappleTiled        *tiled = conversion->tiled;
  g_autofree Packing *packing = g_new0 (Packing, 1);
  g_autoptr (GArray)  sets = g_array_new (FALSE, FALSE, sizeof (Set));
  gboolean            needs_backdrop = tiled->machine.shares_color &&
                            ! tiled->is_transparent &&
                            tiled->palettes[0].n_locked == 0;
  gint backdrop = -1;

  packing->conversion = conversion;
  packing->census = census;
  packing->legal = legal;
  packing->n_bags = tiled->machine.n_palettes;
  packing->room = tiled->machine.n_slots -
                  dapple_conversion_get_first_slot (conversion);
  packing->sets = sets;

  if (! census->is_exact || census->n_bins > packing->n_bags * packing->room ||
      ! list_sets (packing))
    return FALSE;

  /* Tools that make sprites take a single sub-palette. */
  if (census->n_bins <= packing->room && ! dapple_tiled_has_locks (tiled))
    packing->n_bags = 1;

  if (needs_backdrop ? (backdrop = search_backdrops (packing)) < 0 :
                       ! search (packing, -1))
    return FALSE;

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    fill_palette (packing, &packing->bags[i], backdrop, &tiled->palettes[i]);

  return TRUE;
}
