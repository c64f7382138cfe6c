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

static void
mark_cell (const DapplePlan *plan G_GNUC_UNUSED,
           DapplePatch           *cell,
           DappleRgba            *marks)
{
  DappleRect rect = cell->rect;
  gsize      place = 0;

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++, place++)
      if (is_veil (cell, x, y, cell->pixels[place].a))
        marks[place] = (DappleRgba) {
          { .r = 255 },
          cell->pixels[place].a >= cell->thresholds[place] ? 255 : 0
        };
}

DappleView
dapple_find_veils (const DappleSettings  *settings,
                   const DappleResources *resources,
                   const DappleView      *source,
                   DappleRect             layer)
{
  DappleSettings dots = *settings;
  DappleView     veils = { 0 };

  if (! dapple_view_may_have_veil (source))
    return veils;

  dots.mapping = DAPPLE_MAPPING_RAMP;
  dots.alpha = DAPPLE_ALPHA_KEEP;
  dots.outline = DAPPLE_OUTLINE_NONE;
  if (dots.pattern == DAPPLE_PATTERN_NONE)
    dots.pattern = DAPPLE_PATTERN_BAYER;

  veils = dapple_read_cells (
      &dots, resources, &(DappleViews) { .source = *source, .result = *source },
      layer, mark_cell);
  if (! memchr (veils.data, 255, 4 * dapple_rect_get_area (veils.rect)))
    dapple_view_clear (&veils);

  return veils;
}

void
dapple_lay_veils (const DapplePlan      *plan,
                  const DappleResources *resources,
                  const DappleViews     *views,
                  DappleRect             layer)
{
  DappleSettings           soft = *dapple_plan_get_settings (plan);
  gboolean                 has_outline = soft.outline != DAPPLE_OUTLINE_NONE;
  g_auto (DappleOwnedView) veils = dapple_find_veils (&soft, resources,
                                                      &views->source, layer);
  g_auto (DappleOwnedView) colors = { 0 };
  g_autoptr (DapplePlan)   for_colors = NULL;
  DappleViews              whole = *views;
  DappleEntry             *entries = views->result.data;

  if (! veils.data)
    return;

  soft.alpha = DAPPLE_ALPHA_KEEP;
  soft.outline = DAPPLE_OUTLINE_NONE;
  for_colors = dapple_plan_new (&soft, resources, NULL);
  whole.result = colors = dapple_view_new (veils.rect, DAPPLE_FORMAT_ENTRY);
  dapple_dither_whole (for_colors, &whole, &layer);

  for (gsize i = 0; i < dapple_rect_get_area (veils.rect); i++)
    {
      DappleRgba  veil = ((DappleRgba *) veils.data)[i];
      DappleEntry color = ((DappleEntry *) colors.data)[i];
      gboolean    is_outline = has_outline && entries[i].alpha > 0 &&
                            color.alpha < 255 * soft.alpha_threshold;

      if (veil.color.r && ! is_outline)
        entries[i] = (DappleEntry) { color.index, veil.alpha };
    }
}
