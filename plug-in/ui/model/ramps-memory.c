/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/ramps-memory.h"

#include <string.h>

/* Counts the colours that @other lacks, up to two, and gives the last. */
static gint
count_own (const DapplePalette *palette,
           const DapplePalette *other,
           DappleColor         *own)
{
  gint count = 0;

  for (gint i = 0; i < palette->n_colors && count < 2; i++)
    if (dapple_palette_find (other, palette->colors[i]) < 0 &&
        (count == 0 || ! dapple_color_equal (*own, palette->colors[i])))
      {
        *own = palette->colors[i];
        count++;
      }

  return count;
}

/* With no @heir, a ramp that has the @lost colour is to be found anew. */
static void
replace_color (DappleRamps *ramps, DappleColor lost, const DappleColor *heir)
{
  for (DappleSpriteMaterial *material = ramps->materials;
       material < ramps->materials + ramps->count; material++)
    {
      DappleColor *paints[DAPPLE_MAX_MATERIAL_PAINTS];
      gint count = dapple_sprite_material_list_paints (material, paints);

      for (gint i = 0; i < count; i++)
        {
          if (! dapple_color_equal (*paints[i], lost))
            continue;

          if (heir)
            *paints[i] = *heir;
          else
            dapple_sprite_material_forget_steps (material);
        }
    }
}

static gboolean
is_same_material (const DappleSpriteMaterial *a, const DappleSpriteMaterial *b)
{
  if (a->has_guide || b->has_guide)
    return a->has_guide == b->has_guide &&
           dapple_color_equal (a->guide, b->guide);

  return a->n_colors == b->n_colors &&
         memcmp (a->colors, b->colors, a->n_colors * sizeof (DappleColor)) ==
             0 &&
         memcmp (a->parts, b->parts, a->n_colors) == 0;
}

/* Its dots stay as they are now, since they suit any palette. */
static void
recall (DappleSpriteMaterial *material, const DappleRamps *earlier)
{
  DappleSpriteMaterial now = *material;

  for (gint i = 0; i < earlier->count; i++)
    if (is_same_material (&earlier->materials[i], &now))
      *material = earlier->materials[i];

  material->strength = now.strength;
  material->has_pattern = now.has_pattern;
  material->pattern = now.pattern;
  material->has_spread = now.has_spread;
  material->spread = now.spread;
}

static void
start_anew (const DappleRampsMemory *memory,
            DappleRamps             *ramps,
            const DapplePalette     *palette)
{
  g_autofree gchar *key = dapple_palette_to_hex (palette);
  const gchar *text = memory->texts ? g_hash_table_lookup (memory->texts, key) :
                                      NULL;
  DappleRamps  earlier;

  dapple_ramps_forget_steps (ramps);

  if (text && dapple_ramps_parse (&earlier, text, palette, NULL))
    for (gint i = 0; i < ramps->count; i++)
      recall (&ramps->materials[i], &earlier);
}

gchar *
dapple_ramps_memory_carry (const DappleRampsMemory *memory,
                           const gchar             *text,
                           const DapplePalette     *palette)
{
  DappleColor lost = { 0 }, gained = { 0 };
  gint        n_lost = count_own (&memory->palette, palette, &lost);
  gint        n_gained = count_own (palette, &memory->palette, &gained);
  DappleRamps ramps;

  if ((n_lost == 0 && n_gained <= 1) ||
      ! dapple_ramps_parse (&ramps, text, NULL, NULL))
    return g_strdup (text);

  if (n_lost == 1 && n_gained <= 1)
    replace_color (&ramps, lost, n_gained ? &gained : NULL);
  else
    start_anew (memory, &ramps, palette);

  return dapple_ramps_to_text (&ramps);
}

gchar *
dapple_ramps_memory_follow (DappleRampsMemory   *memory,
                            const gchar         *text,
                            const DapplePalette *palette)
{
  gchar *followed = NULL;

  if (! memory->texts)
    memory->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                           g_free);

  if (memory->text && ! dapple_palettes_agree (&memory->palette, palette))
    {
      if (g_str_equal (text, memory->text))
        followed = dapple_ramps_memory_carry (memory, text, palette);

      g_hash_table_insert (memory->texts,
                           dapple_palette_to_hex (&memory->palette),
                           g_steal_pointer (&memory->text));
    }

  memory->palette = *palette;
  g_set_str (&memory->text, followed ? followed : text);

  return followed ? followed : g_strdup (text);
}

void
dapple_ramps_memory_clear (DappleRampsMemory *memory)
{
  g_clear_pointer (&memory->text, g_free);
  g_clear_pointer (&memory->texts, g_hash_table_unref);
}
