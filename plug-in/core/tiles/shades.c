/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The one sub-palette of a monochrome Game Boy. */

#include "core/tiles/art.h"

#define N_SHADES DAPPLE_N_SHADES

/* In CIELAB: how far art may be from a known set of shades and still be in it.
 */
#define NEAR 12.0f

/* GB Studio's, even greys, and the greens of two emulators. */
static const guint32 known_shades[][N_SHADES] = {
  { 0xe0f8cf, 0x86c06c, 0x306850, 0x071821 },
  { 0xffffff, 0xaaaaaa, 0x555555, 0x000000 },
  { 0x9bbc0f, 0x8bac0f, 0x306230, 0x0f380f },
  { 0xc4cfa1, 0x8b956d, 0x4d533c, 0x1f1f1f },
};

DappleColor
dapple_shades_get_gb_studio (const DappleTiled *tiled, gint slot)
{
  if (tiled->is_transparent && slot == 0)
    return dapple_color_unpack (DAPPLE_GB_STUDIO_KEY);

  /* Sprites have no dark grey. */
  return dapple_color_unpack (
      known_shades[0][slot - (tiled->is_transparent && slot < N_SHADES - 1)]);
}

/* It reads a slot from green alone, but for a sprite's key colours. */
static gint
read_as_gb_studio (const DappleTiled *tiled, DappleColor color)
{
  if (tiled->is_transparent &&
      ((color.g > 249 && color.r < 180 && color.b < 20) ||
       (color.b >= 200 && color.g < 20)))
    return 0;

  return (color.g < 205) + (color.g < 130) +
         (tiled->is_transparent || color.g < 65);
}

/* Of the ways to give the @colors, dark to light, shades in their order, finds
 * the one nearest to the @targets, and returns its mean square distance. The
 * shades in use are the bits of @used.
 */
static gfloat
match (const DappleVector *colors,
       gint                n_colors,
       const DappleVector *targets,
       gint                n_shades,
       guint              *used)
{
  gfloat least = G_MAXFLOAT;

  for (guint set = 0; set < 1u << n_shades; set++)
    {
      gfloat cost = 0;

      if (__builtin_popcount (set) != n_colors)
        continue;

      for (gint shade = 0, i = n_colors; shade < n_shades; shade++)
        if (set >> shade & 1)
          cost += dapple_vector_distance2 (colors[--i], targets[shade]);

      if (cost < least)
        {
          least = cost;
          *used = set;
        }
    }

  return least / (gfloat) MAX (n_colors, 1);
}

/* Returns the mean square of the distances to the best known set of shades. */
static gfloat
match_known (const DapplePalette *art,
             const DapplePalette *shades,
             gsize                n_known,
             guint               *used)
{
  DappleVector colors[N_SHADES], targets[N_SHADES];
  gfloat       least = G_MAXFLOAT;

  for (gint i = 0; i < art->n_colors; i++)
    colors[i] = dapple_color_to_lab (art->colors[i]);

  for (gsize set = 0; set <= n_known; set++)
    {
      guint  found = 0;
      gfloat cost;

      for (gint i = 0; i < shades->n_colors; i++)
        targets[i] = dapple_color_to_lab (
            set == 0 ? shades->colors[i] :
                       dapple_color_unpack (known_shades[set - 1][i]));

      cost = match (colors, art->n_colors, targets, shades->n_colors, &found);
      if (cost < least)
        {
          least = cost;
          *used = found;
        }
    }

  return least;
}

/* By luma, or by green with GB Studio's cuts halfway between the targets. */
static void
match_levels (const DapplePalette *art,
              gint                 n_shades,
              gboolean             by_green,
              guint               *used)
{
  static const gfloat greens[N_SHADES] = { 244.5f, 164.5f, 94.5f, 34.5f };
  DappleVector        colors[N_SHADES] = { 0 }, targets[N_SHADES] = { 0 };

  for (gint i = 0; i < art->n_colors; i++)
    colors[i][0] = by_green ? (gfloat) art->colors[i].g :
                              (gfloat) dapple_color_get_luma (art->colors[i]) /
                                  (1000 * DAPPLE_LEVEL);

  for (gint i = 0; i < n_shades; i++)
    targets[i][0] = by_green && n_shades == N_SHADES ?
                        greens[i] :
                        255 - 255 * (gfloat) i / (gfloat) MAX (n_shades - 1, 1);

  match (colors, art->n_colors, targets, n_shades, used);
}

/* Lists the source's colours as @art, and the shades that they stand for. */
static gboolean
find_art (const DappleConversion *conversion, DapplePalette *art, guint *used)
{
  const DappleSetup    *setup = conversion->setup;
  const DappleSettings *settings = &setup->settings;
  const DapplePalette  *shades = &setup->shades;
  gboolean              is_ramp = settings->mapping == DAPPLE_MAPPING_RAMP;
  gboolean by_green = setup->machine.kind == DAPPLE_MACHINE_GB_STUDIO;
  gfloat   distance;

  if (setup->skips_shades || settings->mapping == DAPPLE_MAPPING_SPRITE ||
      setup->resources.source_palette.n_colors > 0 ||
      ! dapple_source_list_colors (
          conversion,
          MIN (shades->n_colors,
               N_SHADES - dapple_conversion_get_first_slot (conversion)),
          art) ||
      (is_ramp && (settings->reverse || settings->order == DAPPLE_ORDER_FILE)))
    return FALSE;

  dapple_palette_tidy (art);

  if (match_known (art, shades, 0, used) == 0)
    return TRUE;

  /* To go by rank would undo what these ask for. */
  if (is_ramp || dapple_settings_use (settings, DAPPLE_ADJUSTS_TONE) ||
      dapple_source_is_gradient (conversion))
    return FALSE;

  distance = match_known (
      art, shades,
      shades->n_colors == N_SHADES ? G_N_ELEMENTS (known_shades) : 0, used);
  if (distance > (by_green ? 1 : NEAR * NEAR))
    match_levels (art, shades->n_colors, by_green, used);

  /* Any other single colour is a tone to be dithered. */
  return art->n_colors > 1 || distance < 1;
}

/* @used are shades that must have a slot. */
static void
fill_slots (DappleConversion *conversion, guint used)
{
  /* Fewer shades keep the ends of the range. */
  static const guint8 spread[2][N_SHADES][N_SHADES] = {
    { { 0, 0, 0, 0 }, { 0, 0, 0, 1 }, { 0, 1, 1, 2 }, { 0, 1, 2, 3 } },
    { { 0, 0, 0, 0 }, { 0, 0, 0, 1 }, { 0, 0, 1, 2 } }
  };

  const DappleSetup   *setup = conversion->setup;
  const DapplePalette *palette = &setup->resources.palette;
  DappleColor         *colors = conversion->tiled->palettes[0].colors;
  gint                 first = dapple_conversion_get_first_slot (conversion);
  DapplePalette        shades = setup->shades;

  if (first + shades.n_colors > N_SHADES)
    {
      gint dropped = used & 1 << 2 ? g_bit_nth_lsf (~used, -1) : 2;

      memmove (shades.colors + dropped, shades.colors + dropped + 1,
               N_SHADES * sizeof (DappleColor));
      shades.n_colors--;
    }

  for (gint slot = N_SHADES - 1; slot >= 0; slot--)
    {
      colors[slot] =
          shades.colors[spread[first][CLAMP (shades.n_colors, 1, N_SHADES) - 1]
                              [slot]];

      for (gint i = 0; slot >= first && i < palette->n_colors; i++)
        if (dapple_color_equal (palette->colors[i], colors[slot]))
          conversion->slots[i] = (guint8) slot;
    }
}

gboolean
dapple_shades_arrange (DappleConversion *conversion)
{
  const DappleSetup *setup = conversion->setup;
  DapplePalette      art;
  guint8             slots[N_SHADES] = { 0 };
  guint              used = 0;

  if (! find_art (conversion, &art, &used))
    {
      used = 0;
      for (gint i = 0; i < setup->shades.n_colors; i++)
        used |=
            (guint) (dapple_palette_find (dapple_plan_get_usable (setup->plan),
                                          setup->shades.colors[i]) >= 0)
            << i;

      fill_slots (conversion, used);
      return FALSE;
    }

  fill_slots (conversion, used);

  for (gint shade = 0, i = art.n_colors; i > 0; shade++)
    if (used >> shade & 1)
      slots[--i] = conversion->slots[dapple_palette_find (
          &setup->resources.palette, setup->shades.colors[shade])];

  for (gsize i = 0; i < conversion->n_pixels; i++)
    if (conversion->pixels[i].alpha)
      ((guint8 *) conversion->tiled->tiles)[i] =
          slots[dapple_palette_find (&art, conversion->pixels[i].color)];

  return TRUE;
}

void
dapple_shades_suit_gb_studio (DappleTiled *tiled)
{
  DappleColor *colors = tiled->palettes[0].colors;
  gint         first = tiled->is_transparent ? 1 : 0;
  gboolean     is_read_right = TRUE;

  for (gint slot = first; slot < N_SHADES; slot++)
    if (slot == first || ! dapple_color_equal (colors[slot], colors[slot - 1]))
      is_read_right &= read_as_gb_studio (tiled, colors[slot]) == slot;

  for (gint slot = 0; slot < N_SHADES; slot++)
    if (! is_read_right || slot < first)
      colors[slot] = dapple_shades_get_gb_studio (tiled, slot);
}
