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
store (DappleJob *job, gint x, gint y, DapplePixel pixel)
{
  DappleTilePixels *tile =
      &job->source[y / DAPPLE_TILE * job->tiled->columns + x / DAPPLE_TILE];
  gint i = y % DAPPLE_TILE * DAPPLE_TILE + x % DAPPLE_TILE;

  if (pixel.a == 0)
    {
      job->tiled->is_transparent = TRUE;
      return;
    }

  tile->pixels[i].color = (DappleColor) { to_byte (pixel.r), to_byte (pixel.g),
                                          to_byte (pixel.b) };
  tile->pixels[i].alpha = 255;
}

static void
read_cell (DappleJob *job, const DappleReader *reader, gint top)
{
  const DappleCell    *cell = reader->cell;
  gint                 size = job->settings.pixel_size;
  g_auto (DapplePatch) patch = dapple_reader_read_patch (
      reader, dapple_reader_get_blocks (reader, cell->rect));

  dapple_plan_run_steps (reader->plan, &patch);

  for (gint y = cell->rect.y; y < cell->rect.y + cell->rect.height; y++)
    for (gint x = cell->rect.x; x < cell->rect.x + cell->rect.width; x++)
      store (job, x - job->rect.x, y - job->rect.y + top,
             patch.pixels[dapple_rect_get_place (
                 patch.rect, dapple_floor_divide (x - cell->origin_x, size),
                 dapple_floor_divide (y - cell->origin_y, size))]);
}

/* Only its steps are wanted, so it maps in the cheapest way. */
static DapplePlan *
new_plan (const DappleJob *job, GError **error)
{
  DappleSettings settings = job->settings;

  settings.mapping = DAPPLE_MAPPING_RAMP;
  settings.bias = 0;

  return dapple_plan_new (&settings, &job->resources, error);
}

static void
read_layer (DappleJob        *job,
            const DapplePlan *plan,
            const DappleView *layer,
            gint              top)
{
  DappleRect rect = job->rect;
  DappleRect corner = job->settings.anchor == DAPPLE_ANCHOR_CANVAS ?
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
        read_cell (job, &(DappleReader) { plan, &cell, &views }, top);
      }
}

gboolean
dapple_source_read (DappleJob        *job,
                    const DappleView *layers,
                    gint              n_layers,
                    GError          **error)
{
  g_autoptr (DapplePlan) plan = new_plan (job, error);

  if (! plan)
    return FALSE;

  job->usable = *dapple_plan_get_usable (plan);

  for (gint i = 0; i < n_layers; i++)
    read_layer (job, plan, &layers[i],
                job->tiled->rows / n_layers * DAPPLE_TILE * i);

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & (DAPPLE_ADJUSTS_TONE | DAPPLE_ADDS_STEP))
      dapple_argument_reset (row, &job->settings);

  job->settings.alpha = DAPPLE_ALPHA_KEEP;

  return TRUE;
}
