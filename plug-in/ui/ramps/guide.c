/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "core/guide.h"
#include "image/guide.h"
#include "image/output.h"
#include "render/buffer.h"
#include "ui/ramps/parts.h"
#include "ui/widgets/layer-combo.h"

#define N_HUES 8

typedef struct
{
  DappleRampsEditor *editor;
  DappleRow         *row;
  GtkWidget         *button;
  GimpDrawable      *guide; /* that was shown last */
} Tool;

/* Bright colours far apart. None is the palette's, which would recolour. */
static DappleColor
get_marker (const DappleRampsEditor *editor, gint number)
{
  static const gdouble saturations[] = { 1, 0.45, 1 },
                       values[] = { 1, 1, 0.55 };
  gdouble     r, g, b;
  DappleColor color;

  gtk_hsv_to_rgb ((gdouble) ((7 + 3 * number) % N_HUES) / N_HUES,
                  saturations[number / N_HUES], values[number / N_HUES], &r, &g,
                  &b);
  color = (DappleColor) { (guint8) (240 * r + 7), (guint8) (240 * g + 7),
                          (guint8) (240 * b + 7) };
  while (dapple_palette_find (&editor->model->resources.palette, color) >= 0)
    color.b++;

  return color;
}

static gint
find_marked (const DappleRamps *ramps, DappleColor marker)
{
  for (gint i = 0; i < ramps->count; i++)
    if (ramps->materials[i].has_guide &&
        dapple_color_equal (ramps->materials[i].guide, marker))
      return i;

  return -1;
}

static void
take_guide (DappleModel *model, GimpLayer *guide)
{
  gimp_displays_flush ();
  g_object_set (model->config, "guide", guide, NULL);
  dapple_model_reload (model);
}

/* Whether the guide has @color anywhere. The materials would not tell, as they
 * are of the selection alone.
 */
static gboolean
is_in_use (GeglBuffer *guide, DappleColor color)
{
  g_autofree DappleUsage *usage = g_new0 (DappleUsage, 1);

  usage->palette = (DapplePalette) { 1, { color } };
  if (guide)
    dapple_usage_count (usage, guide);

  return usage->most > 0;
}

/* The new material is then in hand. */
static void
mark_selection (DappleRampsEditor *editor)
{
  const DapplePicture *picture = editor->model->picture;
  DappleColor          marker = get_marker (editor, 0);

  for (gint i = 1;
       i < DAPPLE_MAX_GUIDE_COLORS && is_in_use (picture->source.guide, marker);
       i++)
    marker = get_marker (editor, i);

  take_guide (editor->model, dapple_guide_layer_new_from_selection (
                                 picture->drawable, marker));
  dapple_ramps_editor_choose (editor,
                              MAX (find_marked (&editor->ramps, marker), 0));
}

/* Each keeps its ramp. The map is made anew, as the preview may be reduced. */
static void
mark_materials (DappleRampsEditor *editor)
{
  DappleModel              *model = editor->model;
  g_autoptr (DapplePainter) painter = dapple_painter_new (
      &(DapplePainter) { .source = model->picture->source });
  DappleMaterialMap *map = dapple_material_map_new (model->job, painter, NULL);
  g_auto (DappleOwnedView) parts = { 0 };
  DappleRamps              ramps = editor->ramps;
  gint                     count = MIN (ramps.count, DAPPLE_MAX_GUIDE_COLORS);
  g_autofree gchar        *text = NULL;
  guint8                  *pixel;

  if (! map)
    return;

  for (gint i = 0; i < count; i++)
    {
      ramps.materials[i].has_guide = TRUE;
      ramps.materials[i].guide = get_marker (editor, i);
    }

  parts = dapple_view_new (dapple_rect_from_gegl (&map->bounds),
                           DAPPLE_FORMAT_RGBA8);
  pixel = memset (parts.data, 0, 4 * dapple_rect_get_area (parts.rect));
  for (gsize i = 0; i < dapple_rect_get_area (parts.rect); i++, pixel += 4)
    if (map->materials[i] < count)
      {
        memcpy (pixel, &ramps.materials[map->materials[i]].guide,
                sizeof (DappleColor));
        pixel[3] = 255;
      }
  dapple_material_map_free (map);

  text = dapple_ramps_to_text (&ramps);
  dapple_model_set_ramps (model, text);
  take_guide (model, dapple_guide_layer_new (model->picture->drawable, &parts));
}

static void
make_guide (const Tool *tool)
{
  if (gimp_selection_is_empty (tool->editor->model->image))
    mark_materials (tool->editor);
  else
    mark_selection (tool->editor);
}

/* A guide is for painting on again, which only an effect follows. */
static void
prefer_effect (DappleModel *model)
{
  if (dapple_config_has_output (model->config, "pixels") &&
      dapple_target_check (&(DappleTarget) { DAPPLE_OUTPUT_EFFECT, model->image,
                                             .drawables = model->drawables },
                           model->job, NULL))
    g_object_set (model->config, "output", "effect", NULL);
}

static void
show_model (Tool *tool, DappleModel *model)
{
  GimpDrawable *guide = dapple_config_get_guide (model->config);
  gboolean      has_materials = tool->editor->ramps.count > 0;
  gboolean      is_selected = has_materials &&
                         ! gimp_selection_is_empty (model->image);

  dapple_label_set_text (tool->button, is_selected ? _("From Selection") :
                                                     _("From Materials"));
  gtk_widget_set_sensitive (tool->button,
                            has_materials && (is_selected || ! guide));
  dapple_widget_set_shown (GTK_WIDGET (tool->row), guide || has_materials);

  if (guide && ! tool->guide && model->job)
    prefer_effect (model);
  tool->guide = guide;
}

void
dapple_guide_row_add (DappleRampsEditor *editor,
                      DapplePanel       *panel,
                      GtkWidget         *page)
{
  DappleModel *model = editor->model;
  DappleRow   *row = dapple_panel_add_labelled_row (
      panel, page, "guide",
      dapple_layer_combo_new (G_OBJECT (model->config), "guide", model->image));
  Tool *tool = dapple_widget_new_state (GTK_WIDGET (row), sizeof *tool, NULL);

  tool->editor = editor;
  tool->row = row;
  tool->button = dapple_button_new (
      "",
      _("Paint the selection, or else each material, on a guide: a layer on which each colour marks a part"),
      G_CALLBACK (make_guide), tool);
  gtk_container_add (GTK_CONTAINER (row->line), tool->button);
  dapple_model_watch (model, G_CALLBACK (show_model), tool);
}
