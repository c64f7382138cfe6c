/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/map.h"

#include "render/buffer.h"

#define MAX_PIXELS (1 << 26)

/* An icon shows this much of the figure at least, so that a small part can be
 * placed.
 */
#define LEAST_SHOWN 0.4

/* The grey behind an icon, and how much shows of the other materials. */
#define PAPER 205
#define FAINT 0.17

/* It paints each material in one colour, whose index is the material's number.
 */
static DapplePlan *
new_plan (const DappleJob *job, const DappleOutcome *outcome)
{
  DappleSettings    settings = *dapple_job_get_settings (job);
  DappleRamps       ramps;
  DappleResources   resources = { 0 };
  DapplePalette    *palette = &resources.palette;
  g_autofree gchar *text = NULL;
  gchar             nothing[] = "";

  dapple_ramps_parse (&ramps, settings.ramps, NULL, NULL);
  dapple_ramps_forget_steps (&ramps);
  for (DappleSpriteMaterial *material = ramps.materials;
       material < ramps.materials + ramps.count; material++)
    {
      DappleColor color = material->colors[material->n_colors / 2];

      while (dapple_palette_find (palette, color) >= 0)
        color.b++;

      palette->colors[palette->n_colors++] = material->ramp[0] = color;
      material->n_steps = 1;
      material->keeps_drawn = FALSE;
    }

  text = dapple_ramps_to_text (&ramps);
  settings.ramps = text;
  settings.skip_colors = settings.background = nothing;
  settings.outline = DAPPLE_OUTLINE_NONE;
  settings.pattern = DAPPLE_PATTERN_NONE;
  settings.alpha = DAPPLE_ALPHA_THRESHOLD;
  settings.ramp_shift = 0;
  settings.lines = 0;
  if (outcome)
    dapple_prepared_give_cells (&outcome->prepared, &settings);

  return dapple_plan_new (&settings, &resources, NULL);
}

static void
read_row (DappleMaterialMap *map,
          GeglBuffer        *indices,
          GeglBuffer        *selection,
          gint               number)
{
  GeglRectangle      row = { map->bounds.x, map->bounds.y + number,
                             map->bounds.width, 1 };
  guint8            *materials = map->materials + (gsize) number * row.width;
  g_autofree guint8 *pairs = g_malloc_n (row.width, 2);
  g_auto (DappleOwnedView) view =
      dapple_view_new_from_selection (selection, dapple_rect_from_gegl (&row));
  const guint8 *coverage = view.data;

  gegl_buffer_get (indices, &row, 1, NULL, pairs, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  for (gsize x = 0; x < (gsize) row.width; x++)
    materials[x] = pairs[2 * x + 1] && (! coverage || coverage[x] >= 128) ?
                       pairs[2 * x] :
                       DAPPLE_NO_MATERIAL;
}

/* Round each material in the first cell that has it. The last is for them all.
 */
static void
find_boxes (const DappleMaterialMap *map,
            const DappleSettings    *settings,
            GeglRectangle           *boxes)
{
  gint width = settings->cell_width ? settings->cell_width : G_MAXINT;
  gint height = settings->cell_height ? settings->cell_height : G_MAXINT;

  for (gint y = 0; y < map->bounds.height; y++)
    for (gint x = 0; x < map->bounds.width; x++)
      {
        gint found = map->materials[(gsize) y * map->bounds.width + x];
        GeglRectangle *both[] = {
          &boxes[MIN (found, DAPPLE_MAX_SPRITE_MATERIALS)],
          &boxes[DAPPLE_MAX_SPRITE_MATERIALS]
        };

        for (gint i = 0; i < 2 && found != DAPPLE_NO_MATERIAL; i++)
          if (both[i]->width == 0 || (both[i]->x / width == x / width &&
                                      both[i]->y / height == y / height))
            gegl_rectangle_bounding_box (both[i], both[i],
                                         GEGL_RECTANGLE (x, y, 1, 1));
      }
}

/* A square. Of a long strip, it has only the start. */
static GeglRectangle
frame_part (GeglRectangle box, GeglRectangle figure)
{
  gint most = 2 * MIN (figure.width, figure.height);
  gint side;

  box.width = MIN (box.width, most);
  box.height = MIN (box.height, most);
  side = MAX (
      MAX (box.width, box.height),
      (gint) (LEAST_SHOWN * MIN (MAX (figure.width, figure.height), most)));

  return (GeglRectangle) { box.x - (side - box.width) / 2,
                           box.y - (side - box.height) / 2, side, side };
}

static cairo_surface_t *
new_icon (const DappleMaterialMap *map,
          GeglBuffer              *pixels,
          GeglRectangle            frame,
          gint                     material)
{
  cairo_surface_t *icon = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, DAPPLE_ICON_SIZE, DAPPLE_ICON_SIZE);
  guint32           *data = (gpointer) cairo_image_surface_get_data (icon);
  g_autofree guint8 *row = g_malloc_n (MAX (frame.width, 1), 3);

  for (gint64 y = 0; y < DAPPLE_ICON_SIZE; y++)
    {
      gint top = frame.y +
                 (gint) ((2 * y + 1) * frame.height / DAPPLE_ICON_SIZE / 2);

      gegl_buffer_get (
          pixels, GEGL_RECTANGLE (frame.x, top, MAX (frame.width, 1), 1), 1,
          babl_format ("R'G'B' u8"), row, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
      for (gint64 x = 0; x < DAPPLE_ICON_SIZE; x++, data++)
        {
          gint64  left = (2 * x + 1) * frame.width / DAPPLE_ICON_SIZE / 2;
          gint    found = dapple_material_map_get (map, frame.x + (gint) left,
                                                   top);
          gdouble share = found == material           ? 1 :
                          found == DAPPLE_NO_MATERIAL ? 0 :
                                                        FAINT;

          for (gint i = 0; i < 3; i++)
            *data = *data << 8 |
                    (guint8) (PAPER + share * (row[3 * left + i] - PAPER));
        }
    }

  cairo_surface_mark_dirty (icon);

  return icon;
}

DappleMaterialMap *
dapple_material_map_new (const DappleJob     *job,
                         const DapplePainter *painter,
                         GCancellable        *cancellable)
{
  const DappleSource    *source = &painter->source;
  g_autoptr (DapplePlan) plan = new_plan (job, painter->outcome);
  gsize size = dapple_rect_get_area (dapple_rect_from_gegl (&source->bounds));
  g_autoptr (GeglBuffer) indices = gegl_buffer_new (&source->bounds,
                                                    babl_format ("Y'A u8"));
  DappleSource           whole = *source;
  DappleMaterialMap     *map;
  GeglRectangle          boxes[DAPPLE_MAX_SPRITE_MATERIALS + 1] = { 0 };

  whole.selection = NULL;
  if (! plan || size > MAX_PIXELS ||
      ! dapple_render_indices (
          plan, &whole, indices, &whole.bounds,
          &(DappleProgress) { dapple_is_wanted, cancellable }))
    return NULL;

  map = g_new0 (DappleMaterialMap, 1);
  map->bounds = source->bounds;
  map->materials = g_malloc0 (size);
  for (gint y = 0; y < map->bounds.height; y++)
    read_row (map, indices, source->selection, y);

  find_boxes (map, dapple_plan_get_settings (plan), boxes);
  for (gint i = 0; i < dapple_plan_get_ramps (plan)->count; i++)
    map->icons[i] =
        new_icon (map, source->pixels,
                  frame_part (boxes[i], boxes[DAPPLE_MAX_SPRITE_MATERIALS]), i);

  return map;
}

void
dapple_material_map_free (DappleMaterialMap *map)
{
  for (gint i = 0; i < DAPPLE_MAX_SPRITE_MATERIALS; i++)
    g_clear_pointer (&map->icons[i], cairo_surface_destroy);

  g_free (map->materials);
  g_free (map);
}
