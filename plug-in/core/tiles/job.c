/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/job.h"

#include "core/picture.h"

G_STATIC_ASSERT (sizeof (DappleTilePixels) == (gsize) 4 * DAPPLE_TILE_PIXELS);

/* Where pixel @i of a place lies in a view of the whole picture. */
static guint8 *
find_pixel (const DappleJob *job, const DappleView *view, gint place, gint i)
{
  gint columns = job->tiled->columns;

  return dapple_view_at (
      view, view->rect.x + place % columns * DAPPLE_TILE + i % DAPPLE_TILE,
      view->rect.y + place / columns * DAPPLE_TILE + i / DAPPLE_TILE);
}

const DapplePlan *
dapple_job_get_plan (DappleJob *job, gint number)
{
  const DappleMachine *machine = &job->tiled->machine;
  DapplePalette       *palette = &job->resources.palette;

  if (job->plans[number])
    return job->plans[number];

  /* Shades keep the order of the artist's palette, which settings refer to. */
  if (machine->colors != DAPPLE_COLORS_SHADES)
    {
      palette->n_colors = 0;

      for (gint slot = dapple_job_get_first_slot (job); slot < machine->n_slots;
           slot++)
        {
          job->slots[palette->n_colors] = (guint8) slot;
          palette->colors[palette->n_colors++] =
              job->tiled->palettes[number].colors[slot];
        }
    }

  job->plans[number] = dapple_plan_new (&job->settings, &job->resources, NULL);

  return job->plans[number];
}

/* Each sub-palette goes over the whole picture. Patterns, cells and diffused
 * error then run on across the borders of tiles.
 */
void
dapple_job_dither (DappleJob              *job,
                   const DappleTilePixels *pixels,
                   DappleTile             *tiles)
{
  const DappleTiled       *tiled = job->tiled;
  g_auto (DappleOwnedView) source = dapple_view_new (job->rect,
                                                     DAPPLE_FORMAT_RGBA8);
  g_auto (DappleOwnedView) result = dapple_view_new (job->rect,
                                                     DAPPLE_FORMAT_INDEX_ALPHA);

  for (gint place = 0; place < tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i += DAPPLE_TILE)
      memcpy (find_pixel (job, &source, place, i), &pixels[place].pixels[i],
              sizeof (DappleTilePixels) / DAPPLE_TILE);

  for (gint number = 0; number < tiled->machine.n_palettes; number++)
    {
      if (! dapple_tiled_uses_palette (tiled, number))
        continue;

      dapple_dither_whole (
          dapple_job_get_plan (job, number),
          &(DappleViews) { .source = source, .result = result }, NULL);

      for (gint place = 0; place < tiled->n_places; place++)
        for (gint i = 0;
             tiled->choices[place] == number && i < DAPPLE_TILE_PIXELS; i++)
          tiles[place].slots[i] =
              pixels[place].pixels[i].alpha ?
                  job->slots[*find_pixel (job, &result, place, i)] :
                  0;
    }
}

void
dapple_job_clear (DappleJob *job)
{
  for (gint i = 0; i < DAPPLE_MAX_SUB_PALETTES; i++)
    g_clear_pointer (&job->plans[i], dapple_plan_unref);

  dapple_settings_clear (&job->settings);
}
