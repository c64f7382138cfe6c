/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/source.h"

#include "core/read.h"

static guint8
to_byte (guint16 value)
{
  return (guint8) ((value + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL);
}

static void
store (DappleConversion *conversion, gint x, gint y, DapplePixel pixel)
{
  DappleTilePixels *tile =
      &conversion->source[y / DAPPLE_TILE * conversion->tiled->columns +
                          x / DAPPLE_TILE];
  gint i = y % DAPPLE_TILE * DAPPLE_TILE + x % DAPPLE_TILE;

  if (pixel.a == 0)
    {
      conversion->tiled->is_transparent = TRUE;
      return;
    }

  tile->pixels[i].color = (DappleColor) { to_byte (pixel.r), to_byte (pixel.g),
                                          to_byte (pixel.b) };
  tile->pixels[i].alpha = 255;
}

static void
read_cell (DappleConversion *conversion, const DappleReader *reader, gint top)
{
  const DappleCell    *cell = reader->cell;
  gint                 size = conversion->settings.pixel_size;
  g_auto (DapplePatch) patch = dapple_reader_read_patch (
      reader, dapple_reader_get_blocks (reader, cell->rect));

  dapple_plan_run_steps (reader->plan, &patch);

  for (gint y = cell->rect.y; y < cell->rect.y + cell->rect.height; y++)
    for (gint x = cell->rect.x; x < cell->rect.x + cell->rect.width; x++)
      store (conversion, x - conversion->rect.x, y - conversion->rect.y + top,
             patch.pixels[dapple_rect_get_place (
                 patch.rect, dapple_floor_divide (x - cell->origin_x, size),
                 dapple_floor_divide (y - cell->origin_y, size))]);
}

/* Only its steps are wanted, so it maps in the cheapest way. */
static DapplePlan *
new_plan (const DappleConversion *conversion, GError **error)
{
  DappleSettings settings = conversion->settings;

  settings.mapping = DAPPLE_MAPPING_RAMP;
  settings.bias = 0;

  return dapple_plan_new (&settings, &conversion->resources, error);
}

static void
read_layer (DappleConversion *conversion,
            const DapplePlan *plan,
            const DappleView *layer,
            gint              top)
{
  DappleRect rect = conversion->rect;
  DappleRect corner = conversion->settings.anchor == DAPPLE_ANCHOR_CANVAS ?
                          (DappleRect) { 0 } :
                          rect;
  g_autoptr (DappleSheet) sheet = dapple_sheet_new (plan, rect, corner.x,
                                                    corner.y);
  DappleViews             views = { .source = *layer,
                                    .result.format = DAPPLE_FORMAT_INDEX_ALPHA };
  DappleCell              cell = { 0 };

  dapple_sheet_find_content (sheet, layer);

  for (gint y = rect.y; y < rect.y + rect.height; y += cell.rect.height)
    for (gint x = rect.x; x < rect.x + rect.width; x += cell.rect.width)
      {
        cell = dapple_sheet_get_cell (sheet, x, y);
        read_cell (conversion, &(DappleReader) { plan, &cell, &views }, top);
      }
}

gboolean
dapple_source_read (DappleConversion *conversion,
                    const DappleView *layers,
                    gint              n_layers,
                    GError          **error)
{
  g_autoptr (DapplePlan) plan = new_plan (conversion, error);

  if (! plan)
    return FALSE;

  conversion->usable = *dapple_plan_get_usable (plan);

  for (gint i = 0; i < n_layers; i++)
    read_layer (conversion, plan, &layers[i],
                conversion->tiled->rows / n_layers * DAPPLE_TILE * i);

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & (DAPPLE_ADJUSTS_TONE | DAPPLE_ADDS_STEP))
      dapple_argument_reset (row, &conversion->settings);

  conversion->settings.alpha = DAPPLE_ALPHA_KEEP;

  return TRUE;
}
