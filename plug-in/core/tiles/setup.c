/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/setup.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/palette.h"

/* Of each channel, in the colours that a shaded outline picks from. */
#define N_LEVELS 6

/* The one that sprites usually do without. */
#define DARK_GREY 2

static gboolean
share_first_color (DappleSetup *setup, GError **error)
{
  const DappleSubPalette *first = NULL;

  for (gint i = 0; i < setup->machine.n_palettes; i++)
    {
      const DappleSubPalette *lock = &setup->locks[i];

      if (lock->n_locked == 0)
        continue;

      first = first ? first : lock;
      if (! dapple_color_equal (first->colors[0], lock->colors[0]))
        return dapple_fail (
            error, DAPPLE_ERROR_INVALID,
            _("This machine’s sub-palettes share their first colour. Start "
              "each with %06x."),
            dapple_color_pack (first->colors[0]));
    }

  for (gint i = 0; first && i < setup->machine.n_palettes; i++)
    if (setup->locks[i].n_locked == 0)
      setup->locks[i] = (DappleSubPalette) { { first->colors[0] },
                                             1,
                                             { first->spellings[0] } };

  return TRUE;
}

static gboolean
parse_locks (DappleSetup *setup, const gchar *text, GError **error)
{
  DappleMachine *machine = &setup->machine;
  g_auto (GStrv) lists = dapple_split_list (text);
  gint           most = machine->n_palettes + machine->n_reserved;
  DapplePalette  all = { 0 }, legal;

  for (gint i = 0; lists[i]; i++)
    {
      DapplePalette given;

      if (! *lists[i])
        continue;

      if (! dapple_palette_parse_hex (&given, lists[i], error))
        return FALSE;

      if (i >= most || given.n_colors > machine->n_slots)
        return dapple_fail (
            error, DAPPLE_ERROR_LIMIT,
            _("“sub-palettes” is too long: this machine has %d of %d colours "
              "each. Put a semicolon after each, and remove the rest."),
            most, machine->n_slots);

      machine->n_palettes = MAX (machine->n_palettes, i + 1);
      machine->n_reserved = most - machine->n_palettes;
      setup->locks[i].n_locked = given.n_colors;
      for (gint slot = 0; slot < given.n_colors; slot++)
        dapple_palette_add (
            &all, setup->locks[i].spellings[slot] = given.colors[slot]);
    }

  /* All at once, since together they tell whose palette they are from. */
  legal = all;
  dapple_legal_respell (&setup->legal, &legal);
  for (gint i = 0; i < machine->n_palettes; i++)
    for (gint slot = 0; slot < setup->locks[i].n_locked; slot++)
      setup->locks[i].colors[slot] = legal.colors[dapple_palette_find (
          &all, setup->locks[i].spellings[slot])];

  return ! machine->shares_color || share_first_color (setup, error);
}

/* Every pair that the Spectrum has, with the paper before the ink. */
static void
lock_pairs (DappleSubPalette *pair)
{
  for (gint bright = 0; bright <= 8; bright += 8)
    for (gint paper = 7; paper > 0; paper--)
      for (gint ink = 0; ink < paper; ink++)
        {
          pair->colors[0] = pair->spellings[0] =
              dapple_spectrum_get_color (bright + paper);
          pair->colors[1] = pair->spellings[1] =
              dapple_spectrum_get_color (bright + ink);
          pair++->n_locked = 2;
        }
}

/* Returns how many colours there are now. */
static gint
list_paints (const DappleSettings *settings, DapplePalette *colors)
{
  DappleRamps ramps;

  if (! dapple_ramps_parse (&ramps, settings->ramps, NULL, NULL))
    return colors->n_colors;

  for (gint i = 0; i < ramps.count; i++)
    {
      DappleColor *paints[DAPPLE_MAX_MATERIAL_PAINTS];

      for (gint n =
               dapple_sprite_material_list_paints (&ramps.materials[i], paints);
           n-- > 0;)
        dapple_palette_add (colors, *paints[n]);
    }

  return colors->n_colors;
}

DappleColor
dapple_settings_get_outline_color (const DappleSettings *settings)
{
  g_autofree gchar *name = g_strstrip (g_strdup (settings->outline_color));
  DappleColor       color;

  if (dapple_color_parse_hex (name, &color))
    return color;

  return dapple_color_unpack (g_ascii_strcasecmp (name, "light") ? 0 :
                                                                   0xffffff);
}

void
dapple_settings_list_colors (const DappleSettings *settings,
                             DapplePalette        *colors)
{
  g_autofree gchar *background = g_strstrip (g_strdup (settings->background));
  DappleColor       color = { 0 };

  list_paints (settings, colors);

  if (settings->outline != DAPPLE_OUTLINE_NONE)
    dapple_palette_add (colors, dapple_settings_get_outline_color (settings));

  if (dapple_color_parse_hex (background, &color))
    dapple_palette_add (colors, color);
}

static void
replace_palette (DappleSetup *setup)
{
  DapplePalette *palette = &setup->resources.palette;
  const gint     step = 255 / (N_LEVELS - 1);

  palette->n_colors = setup->resources.source_palette.n_colors = 0;
  g_set_str (&setup->settings.skip_colors, "");

  if (setup->settings.mapping != DAPPLE_MAPPING_SPRITE ||
      list_paints (&setup->settings, palette) == 0)
    for (gint i = 0; i < N_LEVELS * N_LEVELS * N_LEVELS; i++)
      palette->colors[palette->n_colors++] =
          (DappleColor) { i / N_LEVELS / N_LEVELS * step,
                          i / N_LEVELS % N_LEVELS * step, i % N_LEVELS * step };

  dapple_settings_list_colors (&setup->settings, palette);
}

/* Transparency takes a slot. The shade to go is a skipped one, or else one that
 * no setting names.
 */
static void
skip_a_shade (DappleSetup *setup)
{
  DapplePalette     named = { 0 };
  gint              dropped = DARK_GREY;
  g_autofree gchar *skipped = setup->settings.skip_colors;

  dapple_settings_list_colors (&setup->settings, &named);
  for (gint i = 1; i < DAPPLE_N_SHADES; i++)
    if (dapple_palette_find (&named, setup->shades.colors[dropped]) >= 0)
      dropped = (DARK_GREY + DAPPLE_N_SHADES - i) % DAPPLE_N_SHADES;

  setup->settings.skip_colors = g_strdup_printf (
      "%s %06x", skipped, dapple_color_pack (setup->shades.colors[dropped]));
}

static gboolean
list_shades (DappleSetup *setup, const DapplePalette *usable, GError **error)
{
  DapplePalette sorted = setup->resources.palette;

  dapple_palette_tidy (&sorted);

  while (sorted.n_colors-- > 0)
    {
      DappleColor shade = sorted.colors[sorted.n_colors];

      if (setup->has_key && dapple_color_equal (shade, setup->key))
        continue;

      dapple_palette_add (&setup->shades, shade);
      setup->skips_shades |= dapple_palette_find (usable, shade) < 0;
    }

  if (setup->shades.n_colors > DAPPLE_N_SHADES)
    return dapple_fail_at (
        error, "palette", DAPPLE_ERROR_LIMIT,
        _("This machine shows four shades, but the palette has %d colours. "
          "Choose one such as “gb-studio”, or a colour machine."),
        setup->shades.n_colors);

  if (setup->is_sprite && setup->shades.n_colors == DAPPLE_N_SHADES &&
      ! setup->skips_shades)
    skip_a_shade (setup);

  return TRUE;
}

static gboolean
suit_colors (DappleSetup *setup, GError **error)
{
  DappleColorSource source = setup->machine.colors;
  DappleUsable      usable;

  if (source != DAPPLE_COLORS_SHADES && source != DAPPLE_COLORS_MASTER)
    replace_palette (setup);

  /* The plan says what is wrong with an empty palette. */
  if (setup->resources.palette.n_colors == 0)
    return TRUE;

  if (! dapple_usable_init (&usable, &setup->resources.palette,
                            setup->settings.skip_colors, error))
    return FALSE;

  dapple_legal_init (&setup->legal, &setup->machine, &usable.palette);

  return source != DAPPLE_COLORS_SHADES ||
         list_shades (setup, &usable.palette, error);
}

static gboolean
check_machine (const DappleSetup *setup, GError **error)
{
  const DappleMachine *machine = &setup->machine;

  if (machine->area_width % DAPPLE_TILE || machine->area_height % DAPPLE_TILE)
    return dapple_fail_at (
        error,
        machine->area_width % DAPPLE_TILE ? "custom-area-width" :
                                            "custom-area-height",
        DAPPLE_ERROR_INVALID,
        _("An area of %d × %d is not made of whole tiles. Give multiples of "
          "8."),
        machine->area_width, machine->area_height);

  return ! setup->is_sprite || machine->colors != DAPPLE_COLORS_SPECTRUM ||
         dapple_fail_at (
             error, "purpose", DAPPLE_ERROR_REFUSED,
             _("This machine has no sprites. Set “purpose” to “screen”."));
}

DappleSetup *
dapple_setup_new (const DappleMachineOptions *options,
                  const DappleSettings       *settings,
                  const DappleResources      *resources,
                  GError                    **error)
{
  g_autoptr (DappleSetup) setup = g_new0 (DappleSetup, 1);

  if (! dapple_arguments_check (dapple_machine_table, options, error))
    return NULL;

  setup->machine = dapple_machine_options_get_row (options);
  setup->is_sprite = options->purpose == DAPPLE_PURPOSE_SPRITE;
  setup->resources = *resources;
  dapple_settings_init_copy (&setup->settings, settings);

  setup->has_key = dapple_settings_get_key_background (settings, &setup->key);
  if (setup->has_key)
    g_set_str (&setup->settings.background, "");

  setup->settings.alpha = dapple_settings_get_hard_alpha (&setup->settings);
  setup->has_veils = setup->is_sprite &&
                     setup->settings.alpha != settings->alpha;

  if (! check_machine (setup, error) || ! suit_colors (setup, error) ||
      ! (setup->plan = dapple_plan_new (&setup->settings, &setup->resources,
                                        error)))
    return NULL;

  if (setup->machine.colors == DAPPLE_COLORS_SPECTRUM)
    lock_pairs (setup->locks);

  if (dapple_machine_can_lock (&setup->machine) &&
      ! parse_locks (setup, options->sub_palettes, error))
    dapple_error_set_argument (error, "sub-palettes");
  else if (! (setup->spared = dapple_spare_parse (options->spare, error)))
    dapple_error_set_argument (error, "spare");
  else
    return g_steal_pointer (&setup);

  return NULL;
}

void
dapple_setup_free (DappleSetup *setup)
{
  g_clear_pointer (&setup->spared, g_array_unref);
  g_clear_pointer (&setup->plan, dapple_plan_unref);
  dapple_settings_clear (&setup->settings);
  g_free (setup);
}
