/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/veil.h"

#include "core/read.h"

/* Resampling leaves alpha this near to either end, where nobody meant it. */
#define FAINT (8 * DAPPLE_LEVEL)
#define SOLID (232 * DAPPLE_LEVEL)

/* How much a veil's alpha may vary across two pixels, and across three. A rim
 * falls faster.
 */
#define EVEN_OVER_2 (16 * DAPPLE_LEVEL)
#define EVEN_OVER_3 (104 * DAPPLE_LEVEL)

/* A thin stroke that a cut would erase, such as rain, shows from here on. */
#define STROKE (40 * DAPPLE_LEVEL)

static gboolean
is_soft (guint16 alpha)
{
  return alpha >= FAINT && alpha < SOLID;
}

gboolean
dapple_view_may_have_veil (const DappleView *view)
{
  DappleRect         rect = view->rect;
  g_autofree guint8 *row = g_new (guint8, (gsize) 4 * rect.width);

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    {
      guint8 found = 0;

      dapple_view_read_rgba8 (view, rect.x, y, rect.width, row);
      for (gint x = 0; x < rect.width; x++)
        found |= is_soft (row[4 * x + 3] * DAPPLE_LEVEL);

      if (found)
        return TRUE;
    }

  return FALSE;
}

static void
measure (const DapplePatch *patch, DappleRect area, guint16 *low, guint16 *high)
{
  area = dapple_rect_intersect (area, patch->rect);
  *low = DAPPLE_FULL;
  *high = 0;

  for (gint y = area.y; y < area.y + area.height; y++)
    for (gint x = area.x; x < area.x + area.width; x++)
      {
        guint16 alpha =
            patch->pixels[dapple_rect_get_place (patch->rect, x, y)].a;

        *low = MIN (*low, alpha);
        *high = MAX (*high, alpha);
      }
}

/* Whether a square of this @side holds the pixel, and is soft and @even. */
static gboolean
is_in_square (const DapplePatch *patch, gint x, gint y, gint side, gint even)
{
  DappleRect rect = patch->rect;

  for (gint top = MAX (y + 1 - side, rect.y);
       top <= MIN (y, rect.y + rect.height - side); top++)
    for (gint left = MAX (x + 1 - side, rect.x);
         left <= MIN (x, rect.x + rect.width - side); left++)
      {
        guint16 low, high;

        measure (patch, (DappleRect) { left, top, side, side }, &low, &high);
        if (is_soft (low) && is_soft (high) && high - low <= even)
          return TRUE;
      }

  return FALSE;
}

static gboolean
is_veil (const DapplePatch *patch, gint x, gint y, guint16 alpha)
{
  guint16 low, high;

  if (! is_soft (alpha))
    return FALSE;
  if (is_in_square (patch, x, y, 3, EVEN_OVER_3))
    return TRUE;
  if (alpha < STROKE)
    return FALSE;

  measure (patch, (DappleRect) { x - 2, y - 2, 5, 5 }, &low, &high);

  return high <= DAPPLE_FULL / 2 || is_in_square (patch, x, y, 2, EVEN_OVER_2);
}

static gboolean
mark_cell (const DappleReader *reader, const DappleView *veils)
{
  DappleRect blocks = dapple_cell_get_blocks (reader->cell, reader->cell->rect);
  g_auto (DapplePatch) patch = dapple_reader_read_patch (reader, blocks);
  gboolean             has_veil = FALSE;

  for (gint y = blocks.y; y < blocks.y + blocks.height; y++)
    for (gint x = blocks.x; x < blocks.x + blocks.width; x++)
      {
        gsize      place = dapple_rect_get_place (patch.rect, x, y);
        guint16    alpha = patch.pixels[place].a;
        DappleRect block;

        if (! is_veil (&patch, x, y, alpha))
          continue;

        has_veil = TRUE;
        block = dapple_reader_get_block (reader, x, y);
        for (gint row = block.y; row < block.y + block.height; row++)
          memset (dapple_view_at (veils, block.x, row),
                  alpha >= patch.thresholds[place] ? DAPPLE_VEIL_DOT :
                                                     DAPPLE_VEIL_HOLE,
                  block.width);
      }

  return has_veil;
}

static DapplePlan *
new_dots_plan (DappleSettings settings, const DappleResources *resources)
{
  settings.mapping = DAPPLE_MAPPING_RAMP;
  settings.alpha = DAPPLE_ALPHA_KEEP;
  settings.outline = DAPPLE_OUTLINE_NONE;
  if (settings.pattern == DAPPLE_PATTERN_NONE)
    settings.pattern = DAPPLE_PATTERN_BAYER;

  return dapple_plan_new (&settings, resources, NULL);
}

DappleView
dapple_find_veils (const DappleSettings  *settings,
                   const DappleResources *resources,
                   const DappleView      *source,
                   DappleRect             layer)
{
  DappleRect              rect = source->rect;
  g_autoptr (DapplePlan)  plan = new_dots_plan (*settings, resources);
  g_autoptr (DappleSheet) sheet = dapple_sheet_new_for_view (plan, source,
                                                             layer);
  DappleView   veils = { g_malloc0 (dapple_rect_get_area (rect)), rect,
                         DAPPLE_FORMAT_COVERAGE };
  DappleViews  views = { .source = *source, .result = *source };
  DappleCell   cell = { 0 };
  DappleReader reader = { plan, &cell, &views };
  gboolean     has_veil = FALSE;

  for (gint y = rect.y; y < rect.y + rect.height; y += cell.rect.height)
    for (gint x = rect.x; x < rect.x + rect.width; x += cell.rect.width)
      {
        cell = dapple_sheet_get_cell (sheet, x, y);
        has_veil |= mark_cell (&reader, &veils);
      }

  if (! has_veil)
    dapple_view_clear (&veils);

  return veils;
}
