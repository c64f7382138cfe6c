/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/map.h"

#include "render/buffer.h"

#define MAX_PIXELS (1 << 26)

/* Each pixel of an icon looks at this many places, each way. */
#define N_LOOKS 4

#define FAINT 0.2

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
  if (outcome)
    {
      settings.cell_width = outcome->prepared.cell_width;
      settings.cell_height = outcome->prepared.cell_height;
    }

  return dapple_plan_new (&settings, &resources, NULL);
}

static gboolean
is_wanted (gdouble fraction G_GNUC_UNUSED, gpointer cancellable)
{
  return ! g_cancellable_is_cancelled (cancellable);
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

/* A square round what shows of the first cell. Of a long strip, it has only the
 * start.
 */
static GeglRectangle
frame_figure (const DappleMaterialMap *map, const DappleSettings *settings)
{
  gint width = settings->cell_width ? settings->cell_width : G_MAXINT;
  gint height = settings->cell_height ? settings->cell_height : G_MAXINT;
  GeglRectangle box = { 0 };
  gint          side;

  for (gint y = 0; y < MIN (map->bounds.height, height); y++)
    for (gint x = 0; x < MIN (map->bounds.width, width); x++)
      if (map->materials[(gsize) y * map->bounds.width + x] !=
          DAPPLE_NO_MATERIAL)
        gegl_rectangle_bounding_box (
            &box, &box,
            GEGL_RECTANGLE (map->bounds.x + x, map->bounds.y + y, 1, 1));

  if (box.width == 0)
    box = map->bounds;

  if (box.width > 2 * box.height)
    box.width = box.height;
  if (box.height > 2 * box.width)
    box.height = box.width;
  side = MAX (box.width, box.height);

  return (GeglRectangle) { box.x - (side - box.width) / 2,
                           box.y - (side - box.height) / 2, side, side };
}

static cairo_surface_t *
new_icon (const DappleMaterialMap *map, GeglRectangle frame, gint material)
{
  const gint64     n_looks = (gint64) DAPPLE_ICON_SIZE * N_LOOKS;
  cairo_surface_t *icon = cairo_image_surface_create (
      CAIRO_FORMAT_A8, DAPPLE_ICON_SIZE, DAPPLE_ICON_SIZE);
  guint8 *data = cairo_image_surface_get_data (icon);
  gint    stride = cairo_image_surface_get_stride (icon);

  for (gint y = 0; y < n_looks; y++)
    for (gint x = 0; x < n_looks; x++)
      {
        gint found = dapple_material_map_get (
            map, frame.x + (gint) ((gint64) x * frame.width / n_looks),
            frame.y + (gint) ((gint64) y * frame.height / n_looks));

        if (found != DAPPLE_NO_MATERIAL)
          data[y / N_LOOKS * stride + x / N_LOOKS] +=
              (guint8) ((found == material ? 1 : FAINT) * 255 /
                        (N_LOOKS * N_LOOKS));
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
  g_autoptr (DapplePlan) plan = new_plan (job, painter->result.outcome);
  gsize size = dapple_rect_get_area (dapple_rect_from_gegl (&source->bounds));
  g_autoptr (GeglBuffer) indices = gegl_buffer_new (&source->bounds,
                                                    babl_format ("Y'A u8"));
  DappleSource           whole = *source;
  DappleMaterialMap     *map;
  GeglRectangle          frame;

  whole.selection = NULL;
  if (! plan || size > MAX_PIXELS ||
      ! dapple_render_indices (plan, &whole, indices, &whole.bounds,
                               &(DappleProgress) { is_wanted, cancellable }))
    return NULL;

  map = g_new0 (DappleMaterialMap, 1);
  map->bounds = source->bounds;
  map->materials = g_malloc0 (size);
  for (gint y = 0; y < map->bounds.height; y++)
    read_row (map, indices, source->selection, y);

  frame = frame_figure (map, dapple_plan_get_settings (plan));
  for (gint i = 0; i < dapple_plan_get_ramps (plan)->count; i++)
    map->icons[i] = new_icon (map, frame, i);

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
