/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/convert.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/tiles/align.h"
#include "core/tiles/choose.h"
#include "core/tiles/limit.h"
#include "core/tiles/pack.h"
#include "core/tiles/shades.h"
#include "core/tiles/source.h"
#include "core/tiles/spectrum.h"

/* From this depth on, a legal colour is so near that art is better off with it
 * than with dither.
 */
#define FINE_DEPTH 4

/* A picture with more colours is not taken for art. */
#define MAX_ART_COLORS 256

/* Colours that were chosen for the picture lie so near it that far ones add
 * more grain than truth. Two colours need more contrast still.
 */
#define CALM_STRENGTH 0.82f

/* A few slots of coarse colours can make some tones only with far dots. */
#define FEW_SLOTS   4
#define EXTRA_GRAIN 0.5f

/* Moves art onto the machine's colours if that is a small step. Returns whether
 * all its colours are then legal, and leaves the census up to date.
 */
static gboolean
snap_art (DappleConversion *conversion, DappleCensus **census)
{
  const DappleLegalColors *legal = &conversion->setup->legal;
  DapplePalette            drawn = { 0 }, snapped = { 0 };

  if (! (*census)->is_exact || (*census)->n_bins > MAX_ART_COLORS)
    return FALSE;

  for (gint bin = 0; bin < (*census)->n_bins; bin++)
    if (! dapple_legal_holds (legal, (*census)->colors[bin]))
      drawn.colors[drawn.n_colors++] = (*census)->colors[bin];

  if (drawn.n_colors == 0 || legal->depth < FINE_DEPTH)
    return drawn.n_colors == 0;

  for (gint i = 0; i < drawn.n_colors; i++)
    snapped.colors[i] = dapple_legal_snap (legal, drawn.colors[i]);

  for (gint place = 0; place < conversion->tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
      {
        DappleColor *color = &conversion->source[place].pixels[i].color;
        gint         entry = dapple_palette_find (&drawn, *color);

        if (entry >= 0)
          *color = snapped.colors[entry];
      }

  dapple_census_free (*census);
  *census = dapple_census_new (conversion);

  return TRUE;
}

/* GB Studio loses one of two slots that have the same colour in a tile, and the
 * tile limit may put any slots together.
 */
static void
part_equal_slots (const DappleConversion *conversion, gint number)
{
  DappleColor  *colors = conversion->tiled->palettes[number].colors;
  gint          n_slots = conversion->tiled->machine.n_slots;
  gint          first = dapple_conversion_get_first_slot (conversion);
  DapplePalette taken = { .n_colors = n_slots - first };

  for (gint slot = dapple_conversion_count_fixed_slots (conversion, number);
       slot < n_slots; slot++)
    {
      memcpy (taken.colors, colors + first, taken.n_colors * sizeof *colors);

      if (first + dapple_palette_find (&taken, colors[slot]) < slot)
        colors[slot] = dapple_legal_step_aside (&conversion->setup->legal,
                                                colors[slot], &taken);
    }
}

/* By lightness, so that a tile looks right in more than one sub-palette. Slots
 * go away from a backdrop, which is mostly dark, and otherwise from light to
 * dark as on a Game Boy.
 */
static void
sort_slots (const DappleConversion *conversion, gint number)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  DappleSubPalette    *palette = &conversion->tiled->palettes[number];
  gint first = dapple_conversion_count_fixed_slots (conversion, number);
  gint sign = machine->shares_color ? 1 : -1;

  for (gint slot = first + 1; slot < machine->n_slots; slot++)
    {
      DappleColor color = palette->colors[slot];
      gint        at = slot;

      for (; at > first &&
             sign * dapple_color_get_luma (palette->colors[at - 1]) >
                 sign * dapple_color_get_luma (color);
           at--)
        palette->colors[at] = palette->colors[at - 1];

      palette->colors[at] = color;
    }
}

static void
find_palettes (DappleConversion *conversion)
{
  DappleTiled             *tiled = conversion->tiled;
  g_autoptr (DappleCensus) census = NULL;

  conversion->settings.mapping = DAPPLE_MAPPING_COLOR;
  conversion->resources.source_palette.n_colors = 0;
  g_set_str (&conversion->settings.skip_colors, "");

  memcpy (tiled->palettes, conversion->setup->locks, sizeof tiled->palettes);
  if (tiled->machine.colors == DAPPLE_COLORS_SPECTRUM)
    dapple_spectrum_list_pairs (tiled);

  /* What shows through slot 0 must be legal too. */
  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    for (gint slot = tiled->palettes[i].n_locked; slot < tiled->machine.n_slots;
         slot++)
      tiled->palettes[i].colors[slot] =
          dapple_legal_snap (&conversion->setup->legal, (DappleColor) { 0 });

  census = dapple_census_new (conversion);
  conversion->is_art = snap_art (conversion, &census) &&
                       dapple_pack_palettes (conversion, census);

  if (! conversion->is_art && tiled->machine.colors == DAPPLE_COLORS_SPECTRUM)
    {
      dapple_spectrum_prepare (conversion);
      dapple_census_free (census);
      census = dapple_census_new (conversion);
    }

  if (! conversion->is_art)
    dapple_choose_palettes (conversion, census);

  if (tiled->machine.depth >= FINE_DEPTH || tiled->machine.n_slots == 2)
    conversion->settings.strength *= CALM_STRENGTH;
  else if (tiled->machine.n_slots <= FEW_SLOTS)
    conversion->settings.grain += (1 - conversion->settings.grain) *
                                  MIN (EXTRA_GRAIN, conversion->settings.grain);

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    {
      if (tiled->machine.colors == DAPPLE_COLORS_SCREEN)
        part_equal_slots (conversion, i);

      sort_slots (conversion, i);
    }
}

/* The layers are analysed as one picture, each starting a new row of areas. */
static gint
get_pitch (const DappleMachine *machine, gint height)
{
  return (height + machine->area_height - 1) / machine->area_height *
         machine->area_height;
}

static gboolean
has_hole (const DappleView *layer)
{
  DapplePixel pixel = { .a = DAPPLE_FULL };

  for (gint y = 0; y < layer->rect.height && pixel.a > 0; y++)
    for (gint x = 0; x < layer->rect.width && pixel.a > 0; x++)
      dapple_view_read (layer, layer->rect.x + x, layer->rect.y + y, 1, &pixel);

  return pixel.a == 0;
}

static gboolean
check_layers (const DappleMachine *machine,
              const DappleView    *layers,
              gint                 n_layers,
              GError             **error)
{
  DappleRect rect = layers[0].rect;
  gint       max_layers;

  if (! dapple_machine_check_size (machine, has_hole (&layers[0]), rect.width,
                                   rect.height, error))
    return FALSE;

  max_layers = DAPPLE_MAX_MACHINE_SIDE * DAPPLE_MAX_MACHINE_SIDE /
               (rect.width * rect.height);

  return n_layers <= max_layers ||
         dapple_fail_at (
             error, "machine", DAPPLE_ERROR_LIMIT,
             _("There are %d layers, but at this size a machine takes %d at a time. Choose fewer."),
             n_layers, max_layers);
}

static gboolean
analyse (DappleConversion *conversion, GError **error)
{
  DappleColorSource colors = conversion->tiled->machine.colors;

  if (conversion->tiled->is_transparent && colors == DAPPLE_COLORS_SPECTRUM)
    return dapple_fail_at (
        error, "background", DAPPLE_ERROR_REFUSED,
        _("This machine has no transparency. Set “background” to a colour, such as 000000."));

  if (colors == DAPPLE_COLORS_SHADES)
    dapple_shades_arrange (conversion);
  else
    find_palettes (conversion);

  /* This mapping keeps every colour that the palette has. */
  if (conversion->is_art)
    conversion->settings.mapping = DAPPLE_MAPPING_COLOR;

  return ! dapple_conversion_is_stopped (conversion);
}

static DappleTiled *
cut_layer (const DappleTiled *stack, DappleRect rect, gint first_place)
{
  DappleTiled *tiled = dapple_tiled_new (&stack->machine, rect.width,
                                         rect.height);

  memcpy (tiled->palettes, stack->palettes, sizeof tiled->palettes);
  memcpy (tiled->choices, stack->choices + first_place, tiled->n_places);
  tiled->is_transparent = stack->is_transparent;

  return tiled;
}

static gboolean
finish_layer (DappleConversion *conversion, gboolean is_alone, GError **error)
{
  dapple_conversion_dither (conversion, conversion->source,
                            conversion->tiled->tiles);

  if (conversion->is_art && is_alone)
    dapple_align_slots (conversion);

  if (! dapple_limit_tiles (conversion, error) ||
      dapple_conversion_is_stopped (conversion))
    return FALSE;

  if (conversion->tiled->machine.kind == DAPPLE_MACHINE_GB_STUDIO)
    dapple_shades_suit_gb_studio (conversion->tiled);

  return TRUE;
}

GPtrArray *
dapple_tiled_convert (const DappleSetup     *setup,
                      const DappleSettings  *settings,
                      const DappleResources *resources,
                      const DappleView      *layers,
                      gint                   n_layers,
                      const DappleStop      *stop,
                      GError               **error)
{
  const DappleMachine  *machine = &setup->machine;
  DappleRect            rect = layers[0].rect;
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_tiled_free);
  g_autoptr (DappleTiled)      stack = NULL;
  g_autofree DappleTilePixels *source = NULL;
  g_auto (DappleConversion)    conversion = {
       .setup = setup, .rect = rect, .resources = *resources, .stop = stop
  };

  if (! check_layers (machine, layers, n_layers, error))
    return NULL;

  dapple_settings_init_copy (&conversion.settings, settings);
  conversion.tiled = stack = dapple_tiled_new (
      machine, rect.width, n_layers * get_pitch (machine, rect.height));
  conversion.source = source = g_new0 (DappleTilePixels, stack->n_places);

  if (! dapple_source_read (&conversion, layers, n_layers, error) ||
      ! analyse (&conversion, error))
    return NULL;

  for (gint first = 0; first < stack->n_places;
       first += stack->n_places / n_layers)
    {
      conversion.source = source + first;
      conversion.tiled = cut_layer (stack, rect, first);
      g_ptr_array_add (results, conversion.tiled);

      if (! finish_layer (&conversion, n_layers == 1, error))
        return NULL;
    }

  return g_steal_pointer (&results);
}
