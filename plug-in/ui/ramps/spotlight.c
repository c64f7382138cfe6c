/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include "ui/ramps/parts.h"

/* How long a material shows itself when it is chosen. */
#define FLASH_MS 450

/* The opacity of what covers the other materials. */
#define VEIL 0.75

/* Smaller pixels would be hidden by a line round them. */
#define LEAST_OUTLINED 3

typedef struct
{
  DappleRampsEditor *editor;
  DapplePreview     *preview;
  guint              flash;
  gint               shown; /* or -1 */
} Spotlight;

/* The pixels in view. */
static GeglRectangle
get_area (cairo_t *cr, const DappleMaterialMap *map)
{
  gdouble       left, top, right, bottom;
  GeglRectangle area;

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  area = (GeglRectangle) { (gint) floor (left), (gint) floor (top),
                           (gint) ceil (right - left) + 1,
                           (gint) ceil (bottom - top) + 1 };
  gegl_rectangle_intersect (&area, &area, &map->bounds);

  return area;
}

/* It looks at one pixel in @shrink, each way. */
static void
draw_veil (cairo_t                 *cr,
           const DappleMaterialMap *map,
           gint                     material,
           GeglRectangle            area,
           gint                     shrink)
{
  gint             width = (area.width + shrink - 1) / shrink;
  gint             height = (area.height + shrink - 1) / shrink;
  cairo_surface_t *veil = cairo_image_surface_create (CAIRO_FORMAT_A8, width,
                                                      height);
  guint8          *data = cairo_image_surface_get_data (veil);
  gsize            stride = cairo_image_surface_get_stride (veil);

  for (gint y = 0; data && y < height; y++)
    for (gint x = 0; x < width; x++)
      {
        gint found = dapple_material_map_get (map, area.x + x * shrink,
                                              area.y + y * shrink);

        data[y * stride + x] = found == material ||
                                       found == DAPPLE_NO_MATERIAL ?
                                   0 :
                                   (guint8) (VEIL * 255);
      }

  /* As a source, a surface of alpha alone is black. */
  cairo_surface_mark_dirty (veil);
  dapple_draw_magnified (cr, veil, area.x, area.y, shrink);
  cairo_surface_destroy (veil);
}

static void
draw_outline (cairo_t                 *cr,
              const DappleMaterialMap *map,
              gint                     material,
              GeglRectangle            area)
{
  gdouble line = cairo_get_line_width (cr);

  for (gint y = area.y; y <= area.y + area.height; y++)
    for (gint x = area.x; x <= area.x + area.width; x++)
      {
        gboolean is_lit = dapple_material_map_get (map, x, y) == material;

        if (is_lit != (dapple_material_map_get (map, x - 1, y) == material))
          cairo_rectangle (cr, is_lit ? x - line : x, y, line, 1);
        if (is_lit != (dapple_material_map_get (map, x, y - 1) == material))
          cairo_rectangle (cr, x, is_lit ? y - line : y, 1, line);
      }

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
}

static void
draw (Spotlight *spotlight, cairo_t *cr)
{
  const DappleMaterialMap *map = spotlight->editor->map;
  gdouble                  zoom = spotlight->preview->viewport.zoom;
  GeglRectangle            area;

  if (! map || spotlight->shown < 0)
    return;

  cairo_save (cr);
  area = get_area (cr, map);
  draw_veil (cr, map, spotlight->shown, area, MAX ((gint) (1 / zoom), 1));
  if (zoom >= LEAST_OUTLINED)
    draw_outline (cr, map, spotlight->shown, area);
  cairo_restore (cr);
}

static void
show_editor (Spotlight *spotlight)
{
  const DappleRampsEditor *editor = spotlight->editor;
  gint                     shown = editor->lit >= 0   ? editor->lit :
                                   editor->is_joining ? editor->pointed :
                                   spotlight->flash   ? editor->material :
                                                        -1;

  if (shown >= editor->ramps.count)
    shown = -1;
  if (shown >= 0 || spotlight->shown >= 0)
    gtk_widget_queue_draw (GTK_WIDGET (spotlight->preview));

  spotlight->shown = shown;
}

static void
end_flash (gpointer data)
{
  Spotlight *spotlight = data;

  spotlight->flash = 0;
  show_editor (spotlight);
}

static void
start_flash (Spotlight *spotlight)
{
  g_clear_handle_id (&spotlight->flash, g_source_remove);
  spotlight->flash = g_timeout_add_once (FLASH_MS, end_flash, spotlight);
  show_editor (spotlight);
}

static gint
find_material (const DappleRampsEditor *editor, gint x, gint y)
{
  gint found = editor->map && x >= 0 ?
                   dapple_material_map_get (editor->map, x, y) :
                   -1;

  return found < editor->ramps.count ? found : -1;
}

static void
point (Spotlight *spotlight, gint x, gint y)
{
  DappleRampsEditor *editor = spotlight->editor;
  gint               material = find_material (editor, x, y);

  if (material == editor->pointed)
    return;

  editor->pointed = material;
  dapple_ramps_editor_announce (editor);
}

static void
pick (Spotlight *spotlight, gint x, gint y, guint modifiers)
{
  DappleRampsEditor *editor = spotlight->editor;
  gint               material = find_material (editor, x, y);

  if (material < 0)
    return;

  editor->is_joining |= (modifiers & GDK_SHIFT_MASK) &&
                        material != editor->material;
  dapple_ramps_editor_choose (editor, material);
}

static void
clear (Spotlight *spotlight)
{
  g_clear_handle_id (&spotlight->flash, g_source_remove);
}

void
dapple_spotlight_add (DappleRampsEditor *editor, DapplePreview *preview)
{
  Spotlight *spotlight = dapple_widget_new_state (
      GTK_WIDGET (preview), sizeof *spotlight, G_CALLBACK (clear));

  *spotlight = (Spotlight) { editor, preview, .shown = -1 };
  dapple_ramps_editor_watch (editor, G_CALLBACK (show_editor), spotlight);
  g_signal_connect_swapped (editor, "chosen", G_CALLBACK (start_flash),
                            spotlight);
  g_signal_connect_swapped (preview, "overlay", G_CALLBACK (draw), spotlight);
  g_signal_connect_swapped (preview, "pointed", G_CALLBACK (point), spotlight);
  g_signal_connect_swapped (preview, "picked", G_CALLBACK (pick), spotlight);
}
