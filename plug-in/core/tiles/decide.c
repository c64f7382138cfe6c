/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing the mapping, the ramps and the sub-palettes for a machine. */

#include "core/applies.h"
#include "core/choose/choose.h"
#include "core/tiles/art.h"
#include "core/tiles/tiles.h"

/* The most colours that a painting is drawn in. More than a sprite keeps give
 * each material a ramp of its own hue.
 */
#define SPRITE_COLORS 24
#define SCREEN_COLORS 48

/* With more slots than this, a sprite's tools expect one sub-palette. */
#define MAX_SHORT_SLOTS 7

#define N_PACKINGS 4

#define MAX_SAMPLES 65536

static void
write_palettes (const DappleTiled *tiled, DappleMachineOptions *options)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    for (gint slot = 0; slot < tiled->machine.n_slots; slot++)
      g_string_append_printf (
          text, "%s%06x",
          slot > 0 ? " " :
          i > 0    ? "; " :
                     "",
          dapple_color_pack (slot < tiled->palettes[i].n_locked ?
                                 tiled->palettes[i].spellings[slot] :
                                 tiled->palettes[i].colors[slot]));

  if (dapple_machine_can_lock (&tiled->machine))
    g_set_str (&options->sub_palettes, text->str);
}

/* The colormap of all the pictures, or NULL. GB Studio's slots must run from
 * light to dark, so it takes only one that has all its sub-palettes.
 */
static const DapplePalette *
get_colormap (const GPtrArray *pictures, const DappleMachine *machine)
{
  const DapplePalette *first =
      ((DapplePrepared *) pictures->pdata[0])->colormap;

  for (guint i = 0; i < pictures->len; i++)
    {
      const DapplePalette *other =
          ((DapplePrepared *) pictures->pdata[i])->colormap;

      if (! other || ! dapple_palettes_agree (first, other))
        return NULL;
    }

  return machine->colors == DAPPLE_COLORS_SCREEN &&
                 first->n_colors != machine->n_palettes * machine->n_slots ?
             NULL :
             first;
}

static gboolean
take_colormap (const DappleArt *art, DappleConversion *conversion)
{
  DappleTiled         *tiled = conversion->tiled;
  const DapplePalette *colormap = get_colormap (conversion->pictures,
                                                &tiled->machine);
  gint                 n_slots = tiled->machine.n_slots;
  DappleSubPalette     unused = tiled->palettes[0];

  if (! colormap || dapple_tiled_has_locks (tiled))
    return FALSE;

  for (gint i = 0; i < tiled->machine.n_palettes * n_slots; i++)
    {
      gboolean is_shared = tiled->machine.shares_color && i % n_slots == 0;

      tiled->palettes[i / n_slots].colors[i % n_slots] =
          tiled->palettes[i / n_slots].spellings[i % n_slots] =
              colormap->colors[is_shared || i >= colormap->n_colors ? 0 : i];
    }

  if (dapple_art_place (art, conversion))
    return TRUE;

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    tiled->palettes[i] = unused;

  return FALSE;
}

/* Of several packings, the first that meets the tile limit, or else the best.
 */
static gboolean
pack (const DappleArt *art, DappleConversion *conversion)
{
  DappleTiled *tiled = conversion->tiled;
  gint limit = MAX (tiled->machine.max_tiles, tiled->machine.max_art_tiles);
  DappleTiled best = *tiled;

  best.n_tiles = G_MAXINT;

  for (gint attempt = 0;
       attempt < N_PACKINGS && dapple_pack_palettes (conversion, art, attempt);
       attempt++)
    {
      dapple_slots_sort (conversion);
      if (dapple_art_place (art, conversion))
        dapple_slots_align (conversion);

      tiled->n_tiles = dapple_number_tiles (&tiled->machine, tiled->tiles,
                                            tiled->n_places, NULL);
      if (tiled->n_tiles < best.n_tiles)
        best = *tiled;
      if (limit == 0 || best.n_tiles <= limit)
        break;
    }

  *tiled = best;

  return best.n_tiles < G_MAXINT;
}

static gboolean
hold_as_spelt (DappleConversion *conversion)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  g_auto (DappleArt)   art = { 0 };

  if (machine->colors == DAPPLE_COLORS_SHADES)
    return dapple_shades_arrange (conversion);

  dapple_art_init (&art, conversion);
  if (! art.census || machine->colors == DAPPLE_COLORS_SPECTRUM)
    return dapple_art_place (&art, conversion);

  conversion->is_indexed = ! conversion->is_flat &&
                           take_colormap (&art, conversion);

  return conversion->is_indexed || pack (&art, conversion);
}

/* Two spellings may be one colour. Flat art that still does not fit is left in
 * legal colours, which are then the ones on offer.
 */
static gboolean
hold_respelt (DappleConversion *conversion)
{
  g_auto (DappleArt) art = { 0 };
  gint               n_spellings;

  dapple_art_init (&art, conversion);
  if (! art.census ||
      (! art.is_flat && conversion->legal.depth < DAPPLE_FINE_DEPTH))
    return FALSE;

  n_spellings = art.legal.n_colors;
  dapple_art_respell (&art, conversion);
  if (art.census && art.legal.n_colors < n_spellings && pack (&art, conversion))
    return TRUE;

  if (art.is_flat)
    {
      dapple_legal_set_list (&conversion->legal, &art.legal);
      dapple_conversion_stop_dots (conversion);
    }

  return FALSE;
}

/* Finds sub-palettes that hold the source as it is, if there are any. */
static gboolean
hold_art (DappleConversion *conversion)
{
  DappleMachine      *machine = &conversion->tiled->machine;
  const DappleMachine usual = *machine;

  if (hold_as_spelt (conversion))
    return TRUE;

  machine->n_palettes += usual.n_reserved;
  if (! conversion->is_flat &&
      (usual.n_reserved > 0 || (conversion->setup->is_sprite &&
                                dapple_machine_free_sprite_areas (machine))) &&
      hold_as_spelt (conversion))
    return TRUE;

  *machine = usual;

  return dapple_machine_can_lock (machine) && hold_respelt (conversion);
}

static DappleSetup *
set_up (const DappleDecision *decision, DappleMapping mapping, GError **error)
{
  DappleSettings settings = *decision->settings;

  settings.mapping = mapping;

  return dapple_setup_new (decision->options, &settings, decision->resources,
                           error);
}

/* The mapping that the artist asks for, in a way that art must follow too. */
static DappleMapping
get_wish (const DappleDecision *decision)
{
  const DappleSettings *settings = decision->settings;
  gboolean              has_guide = FALSE;
  DappleMapping         wish;

  for (guint i = 0; i < decision->pictures->len; i++)
    {
      const DapplePrepared *picture = decision->pictures->pdata[i];

      for (gint layer = 0; layer < picture->n_layers; layer++)
        has_guide |= picture->guides[layer].data != NULL;
    }

  wish = dapple_settings_ask_for_mapping (settings, has_guide);

  return settings->mapping == DAPPLE_MAPPING_RAMP ? DAPPLE_MAPPING_RAMP :
         wish != DAPPLE_MAPPING_AUTO &&
                 (settings->mapping == DAPPLE_MAPPING_AUTO ||
                  settings->mapping == wish) ?
                                                    wish :
                                                    DAPPLE_MAPPING_COLOR;
}

/* Reads the pictures into a @conversion, which needs its @setup. */
static gboolean
try_as_art (const DappleDecision *decision,
            DappleSetup         **setup,
            DappleConversion     *conversion,
            GError              **error)
{
  DappleMapping wish = get_wish (decision);

  decision->options->purpose =
      ((DapplePrepared *) decision->pictures->pdata[0])->is_sprite ?
          DAPPLE_PURPOSE_SPRITE :
          DAPPLE_PURPOSE_SCREEN;

  if (! (*setup = set_up (
             decision,
             wish == DAPPLE_MAPPING_RAMP ? wish : DAPPLE_MAPPING_COLOR, error)))
    return FALSE;

  dapple_conversion_init (conversion, *setup, decision->pictures,
                          decision->stop);
  if (wish == DAPPLE_MAPPING_SPRITE || ! hold_art (conversion))
    return FALSE;

  decision->settings->mapping = wish;
  write_palettes (conversion->tiled, decision->options);

  return TRUE;
}

gboolean
dapple_machine_decide_art (const DappleDecision *decision, gboolean *is_indexed)
{
  g_autoptr (DappleSetup)   setup = NULL;
  g_auto (DappleConversion) conversion = { 0 };
  gboolean is_art = try_as_art (decision, &setup, &conversion, NULL);

  *is_indexed = conversion.is_indexed;

  return is_art;
}

/* The colours that a painting is drawn in, before they are dealt out to the
 * sub-palettes.
 */
static void
choose_paints (const DappleConversion *conversion, DapplePalette *paints)
{
  const DappleSetup      *setup = conversion->setup;
  const DappleMachine    *machine = &setup->machine;
  gint                    first = dapple_conversion_get_first_slot (conversion);
  gint                    n_free = 0;
  gsize                   size = conversion->n_pixels;
  gsize                   count = 0, step = size / MAX_SAMPLES | 1;
  g_autofree DappleColor *pixels = g_new (DappleColor, size / step + 1);
  DapplePaletteRequest    request = { .from = setup->legal.list };

  for (gsize i = 0; i < size; i += step)
    if (conversion->pixels[i].alpha)
      pixels[count++] = conversion->pixels[i].color;

  for (gint i = 0; i < machine->n_palettes; i++)
    for (gint slot = first; slot < machine->n_slots; slot++)
      if (slot < setup->locks[i].n_locked)
        request.keep.colors[request.keep.n_colors++] =
            setup->locks[i].colors[slot];
      else
        n_free++;

  dapple_palette_tidy (&request.keep);
  request.count = request.keep.n_colors + n_free;
  request.count = MIN (request.count,
                       setup->is_sprite ? SPRITE_COLORS : SCREEN_COLORS);

  dapple_settings_list_colors (&setup->settings, &request.keep);
  request.count = MAX (request.count, request.keep.n_colors);
  for (gint i = 0; request.from.n_colors > 0 && i < request.keep.n_colors; i++)
    dapple_palette_append (&request.from, request.keep.colors[i], NULL);

  *paints = request.keep;
  if (count > 0 && request.count > request.keep.n_colors)
    dapple_palette_choose (&request, pixels, count, paints);

  for (gint i = 0; i < paints->n_colors; i++)
    if (dapple_palette_find (&request.keep, paints->colors[i]) < 0)
      paints->colors[i] = dapple_legal_find (&setup->legal, paints->colors[i]);

  if (paints->n_colors == 0)
    *paints = (DapplePalette) { .n_colors = 1 };
}

static gboolean
find_ramps (const DappleDecision   *decision,
            const DappleConversion *conversion,
            GError                **error)
{
  const DappleSetup     *setup = conversion->setup;
  DappleSettings         settings = setup->settings;
  DappleResources        resources = setup->resources;
  g_autoptr (DapplePlan) plan = NULL;

  if (setup->machine.colors != DAPPLE_COLORS_SHADES &&
      setup->machine.colors != DAPPLE_COLORS_MASTER)
    choose_paints (conversion, &resources.palette);

  settings.mapping = DAPPLE_MAPPING_SPRITE;
  if (! (plan = dapple_plan_new (&settings, &resources, error)))
    return FALSE;

  g_free (decision->settings->ramps);
  decision->settings->ramps = dapple_survey_find_ramps (decision->survey, plan);

  return TRUE;
}

static void
choose_palettes (DappleConversion *conversion)
{
  dapple_choose_palettes (conversion);
  dapple_slots_sort (conversion);
}

/* The drawing comes first, and is then dealt out to the sub-palettes. */
static gboolean
choose_for_drawing (const DappleDecision *decision, GError **error)
{
  g_autoptr (DappleSetup)   setup = set_up (decision, DAPPLE_MAPPING_SPRITE,
                                            error);
  g_auto (DappleConversion) conversion = { 0 };
  DappleTiled              *tiled;

  if (! setup)
    return FALSE;

  dapple_conversion_init (&conversion, setup, decision->pictures,
                          decision->stop);
  tiled = conversion.tiled;
  if (setup->is_sprite && setup->machine.n_slots > MAX_SHORT_SLOTS)
    while (tiled->machine.n_palettes > 1 &&
           tiled->palettes[tiled->machine.n_palettes - 1].n_locked <= 1)
      tiled->machine.n_palettes--;

  if (! hold_art (&conversion))
    choose_palettes (&conversion);

  while (tiled->machine.n_palettes < setup->machine.n_palettes)
    tiled->palettes[tiled->machine.n_palettes++] = tiled->palettes[0];

  write_palettes (tiled, decision->options);

  return TRUE;
}

gboolean
dapple_machine_decide (const DappleDecision *decision,
                       DappleMapping         mapping,
                       GError              **error)
{
  DappleSettings           *settings = decision->settings;
  g_autoptr (DappleSetup)   setup = NULL;
  g_auto (DappleConversion) conversion = { 0 };

  if (try_as_art (decision, &setup, &conversion, error) || ! setup)
    return setup != NULL;

  if (settings->mapping == DAPPLE_MAPPING_AUTO)
    settings->mapping = conversion.is_flat ? DAPPLE_MAPPING_COLOR : mapping;

  if (settings->mapping == DAPPLE_MAPPING_SPRITE)
    return find_ramps (decision, &conversion, error) &&
           (! dapple_machine_can_lock (&setup->machine) ||
            choose_for_drawing (decision, error));

  if (dapple_machine_can_lock (&setup->machine))
    choose_palettes (&conversion);

  write_palettes (conversion.tiled, decision->options);

  return TRUE;
}
