/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/read.h"

#include <math.h>

#include "core/block.h"

/* The pixels of one block. */
static DappleRect
get_block (const DappleReader *reader, gint column, gint row)
{
  return dapple_cell_get_pixels (reader->cell,
                                 (DappleRect) { column, row, 1, 1 });
}

DappleAlpha
dapple_get_alpha_mode (const DapplePlan *plan, const DappleViews *views)
{
  const DappleSettings *settings = dapple_plan_get_settings (plan);

  return views->result.format == views->source.format ||
                 views->result.format == DAPPLE_FORMAT_ENTRY ?
             settings->alpha :
             dapple_settings_get_hard_alpha (settings);
}

/* What an alpha of 16 bits must reach to show. */
static guint16
get_alpha_cut (const DappleSettings *settings)
{
  return (guint16) lrint (settings->alpha_threshold * DAPPLE_FULL);
}

void
dapple_reader_harden_rgba8 (const DappleReader *reader,
                            gint                x,
                            gint                y,
                            gint                count,
                            guint16            *cuts)
{
  const DappleSettings *settings = dapple_plan_get_settings (reader->plan);
  DappleWord           *words = dapple_view_at (&reader->views->result, x, y);
  guint16               cut = get_alpha_cut (settings);

  if (settings->alpha == DAPPLE_ALPHA_KEEP)
    return;

  if (settings->alpha == DAPPLE_ALPHA_DITHER)
    dapple_pattern_get_row (dapple_plan_get_pattern (reader->plan),
                            x - reader->cell->origin_x,
                            y - reader->cell->origin_y, count, cuts);
  else
    for (gint i = 0; i < count; i++)
      cuts[i] = cut;

  for (gint i = 0; i < count; i++)
    {
      guint32 word = GUINT32_FROM_LE (words[i]);
      guint16 alpha = (guint16) ((word >> 24) * DAPPLE_LEVEL);

      words[i] = GUINT32_TO_LE ((word & ~DAPPLE_WORD_ALPHA) |
                                (alpha >= cuts[i] ? DAPPLE_WORD_ALPHA : 0));
    }
}

void
dapple_reader_read_row (const DappleReader *reader,
                        DappleRect          blocks,
                        DapplePixel        *pixels,
                        guint16            *thresholds)
{
  const DappleSettings *settings = dapple_plan_get_settings (reader->plan);
  const DappleViews    *views = reader->views;
  const DappleCell     *cell = reader->cell;
  DappleAlpha           mode = dapple_get_alpha_mode (reader->plan, views);
  guint16               cut = get_alpha_cut (settings);
  gint                  size = settings->pixel_size;

  if (size == 1)
    dapple_view_read (&views->source, cell->origin_x + blocks.x,
                      cell->origin_y + blocks.y, blocks.width, pixels);
  else
    dapple_blocks_average (
        &views->source, dapple_cell_get_pixels (cell, blocks),
        get_block (reader, blocks.x, blocks.y).width, size, pixels);

  if (! views->thresholds.data)
    dapple_pattern_get_row (dapple_plan_get_pattern (reader->plan), blocks.x,
                            blocks.y, blocks.width, thresholds);
  else
    for (gint i = 0; i < blocks.width; i++)
      {
        DappleRect block = get_block (reader, blocks.x + i, blocks.y);

        thresholds[i] = *(guint16 *) dapple_view_at (&views->thresholds,
                                                     block.x, block.y);
      }

  for (gint i = 0; mode != DAPPLE_ALPHA_KEEP && i < blocks.width; i++)
    pixels[i].a = pixels[i].a >=
                          (mode == DAPPLE_ALPHA_DITHER ? thresholds[i] : cut) ?
                      DAPPLE_FULL :
                      0;
}

/* A block is the part that its middle is. */
static guint32 *
read_guide (const DappleReader *reader, DappleRect blocks)
{
  guint32 *words = g_new (guint32, dapple_rect_get_area (blocks));
  guint32 *word = words;

  for (gint y = blocks.y; y < blocks.y + blocks.height; y++)
    for (gint x = blocks.x; x < blocks.x + blocks.width; x++)
      {
        DappleRect block = get_block (reader, x, y);

        *word++ = dapple_view_get_word (&reader->views->guide,
                                        block.x + block.width / 2,
                                        block.y + block.height / 2);
      }

  return words;
}

DapplePatch
dapple_reader_read_patch (const DappleReader *reader, DappleRect wanted)
{
  DappleRect rect = dapple_rect_intersect (
      dapple_rect_grow (wanted, dapple_plan_get_reach (reader->plan).blocks),
      dapple_cell_get_blocks (reader->cell, reader->cell->rect));
  gsize       area = dapple_rect_get_area (rect);
  DapplePatch patch = { rect,
                        wanted,
                        g_new (DapplePixel, area),
                        g_new (guint16, area),
                        g_new (guint16, area),
                        NULL };

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    {
      gsize place = dapple_rect_get_place (rect, rect.x, y);

      dapple_reader_read_row (reader, (DappleRect) { rect.x, y, rect.width, 1 },
                              patch.pixels + place, patch.thresholds + place);
    }

  if (reader->views->guide.data)
    patch.guide = read_guide (reader, rect);

  return patch;
}

void
dapple_patch_clear (DapplePatch *patch)
{
  g_free (patch->pixels);
  g_free (patch->thresholds);
  g_free (patch->indices);
  g_free (patch->guide);
  *patch = (DapplePatch) { 0 };
}

static void
read_cell (const DappleReader *reader,
           DappleCellFunc      func,
           const DappleView   *result)
{
  const DappleCell    *cell = reader->cell;
  g_auto (DapplePatch) patch = dapple_reader_read_patch (
      reader, dapple_cell_get_blocks (cell, cell->rect));
  g_autofree DappleRgba *values = g_new0 (DappleRgba,
                                          dapple_rect_get_area (patch.rect));
  gint                   size = cell->block_size;

  func (reader->plan, &patch, values);

  for (gint y = cell->rect.y; y < cell->rect.y + cell->rect.height; y++)
    {
      const DappleRgba *value =
          values + dapple_rect_get_place (
                       patch.rect, patch.rect.x,
                       dapple_floor_divide (y - cell->origin_y, size));
      DappleRgba *row = dapple_view_at (result, cell->rect.x, y);
      gint end = size - dapple_wrap (cell->rect.x - cell->origin_x, size);

      for (gint x = 0; x < cell->rect.width; end += size, value++)
        while (x < MIN (end, cell->rect.width))
          row[x++] = *value;
    }
}

DappleView
dapple_read_cells (const DappleSettings  *settings,
                   const DappleResources *resources,
                   const DappleViews     *views,
                   DappleRect             layer,
                   DappleCellFunc         func)
{
  DappleRect              rect = views->source.rect;
  DappleView              result = dapple_view_new (rect, DAPPLE_FORMAT_RGBA8);
  g_autoptr (DapplePlan)  plan = dapple_plan_new (settings, resources, NULL);
  g_autoptr (DappleSheet) sheet =
      dapple_sheet_new_for_view (plan, &views->source, layer);
  DappleCell cell = { 0 };

  for (gint y = rect.y; y < rect.y + rect.height; y += cell.rect.height)
    for (gint x = rect.x; x < rect.x + rect.width; x += cell.rect.width)
      {
        cell = dapple_sheet_get_cell (sheet, x, y);
        read_cell (&(DappleReader) { plan, &cell, views }, func, &result);
      }

  return result;
}
