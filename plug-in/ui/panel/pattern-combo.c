/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/panel/pattern-combo.h"

#include <glib/gi18n-lib.h>

#include "ui/panel/strip.h"

/* A picture's size in its own pixels, which are drawn with a side of ZOOM. */
#define WIDTH       48
#define LIST_HEIGHT 8
#define ZOOM        2

/* As in any GtkComboBoxText. */
#define COLUMN_ID 1

static const struct
{
  const gchar *title;
  const gchar *names;
} kinds[] = {
  { N_("Even dots"), "bayer checker halftone" },
  { N_("Lines and textures"),
    "lines-horizontal lines-vertical lines-diagonal weave bricks custom" },
  { N_("Noise"), "blue-noise white-noise" },
  { N_("Error diffusion"), "floyd-steinberg atkinson jarvis stucki sierra" },
  { N_("No dots"), "none" },
};

typedef struct
{
  DappleModel     *model;
  GtkComboBox     *combo;
  cairo_surface_t *faces[DAPPLE_N_PATTERNS];
  gchar           *custom; /* whose face that is */
  DappleBayerSize  bayer_size;
} Faces;

cairo_surface_t *
dapple_pattern_face_new (DapplePatternKind pattern,
                         DappleBayerSize   bayer_size,
                         DappleMatrix     *matrix,
                         gint              height)
{
  DappleResources resources = {
    .palette = { 2, { { 0, 0, 0 }, { 255, 255, 255 } } },
    .custom_pattern = matrix
  };
  g_auto (DappleSettings) settings = { 0 };
  g_autoptr (DapplePlan)  plan = NULL;
  g_auto (DappleSource)   gradient = dapple_gradient_new (WIDTH, height, FALSE);
  g_autoptr (DapplePainter) painter = NULL;
  cairo_surface_t          *small, *face;
  cairo_t                  *cr;

  dapple_settings_init (&settings);
  settings.pattern = pattern;
  settings.bayer_size = bayer_size;
  if (pattern != DAPPLE_PATTERN_CUSTOM || matrix)
    plan = dapple_plan_new (&settings, &resources, NULL);
  if (! plan)
    return NULL;

  painter = dapple_painter_new_for_plan (plan, &gradient);
  small = dapple_painter_paint (painter, &painter->source.bounds, 1, NULL,
                                NULL);
  face = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH * ZOOM,
                                     height * ZOOM);
  cr = cairo_create (face);
  dapple_draw_magnified (cr, small, 0, 0, ZOOM);
  cairo_destroy (cr);
  cairo_surface_destroy (small);

  return face;
}

static void
clear (Faces *faces)
{
  for (gint i = 0; i < DAPPLE_N_PATTERNS; i++)
    g_clear_pointer (&faces->faces[i], cairo_surface_destroy);
  g_clear_pointer (&faces->custom, g_free);
}

/* A row with no id is the heading of a kind. */
static void
style_cell (GtkCellLayout *layout G_GNUC_UNUSED,
            GtkCellRenderer      *cell,
            GtkTreeModel         *choices,
            GtkTreeIter          *iter,
            gpointer              data)
{
  Faces            *faces = data;
  g_autofree gchar *id = NULL;
  gint              pattern;

  gtk_tree_model_get (choices, iter, COLUMN_ID, &id, -1);
  gtk_cell_renderer_set_sensitive (cell, id != NULL);
  if (GTK_IS_CELL_RENDERER_TEXT (cell))
    {
      g_object_set (cell, "scale", id ? 1.0 : PANGO_SCALE_SMALL, NULL);
      return;
    }

  pattern = id ? dapple_choice_find (dapple_setting_find ("pattern")->choices,
                                     id) :
                 -1;
  if (pattern >= 0 && ! faces->faces[pattern])
    faces->faces[pattern] = dapple_pattern_face_new (
        pattern, faces->bayer_size, faces->model->resources.custom_pattern,
        LIST_HEIGHT);

  g_object_set (cell, "visible", ! id || pattern >= 0, "surface",
                pattern >= 0 ? faces->faces[pattern] : NULL, NULL);
}

static void
show_model (Faces *faces, const DappleModel *model)
{
  GtkTreeModel           *choices = gtk_combo_box_get_model (faces->combo);
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeIter             iter;

  if (! g_set_str (&faces->custom, model->settings.custom_pattern) &&
      model->settings.bayer_size == faces->bayer_size)
    return;

  faces->bayer_size = model->settings.bayer_size;
  g_clear_pointer (&faces->faces[DAPPLE_PATTERN_BAYER], cairo_surface_destroy);
  g_clear_pointer (&faces->faces[DAPPLE_PATTERN_CUSTOM], cairo_surface_destroy);

  if (! gtk_combo_box_get_active_iter (faces->combo, &iter))
    return;

  path = gtk_tree_model_get_path (choices, &iter);
  gtk_tree_model_row_changed (choices, path, &iter);
}

static void
add_kind (GtkComboBoxText *combo, gsize kind, gboolean for_material)
{
  const DappleChoice *choices = dapple_setting_find ("pattern")->choices;
  g_auto (GStrv)      names = g_strsplit (kinds[kind].names, " ", -1);

  if (! for_material)
    gtk_combo_box_text_append (combo, NULL, _(kinds[kind].title));

  for (gsize i = 0; names[i]; i++)
    {
      gint pattern = dapple_choice_find (choices, names[i]);

      if (! for_material || dapple_sprite_material_takes_pattern (pattern))
        gtk_combo_box_text_append (combo, names[i], _(choices[pattern].label));
    }
}

GtkWidget *
dapple_pattern_combo_new (DappleModel *model, gboolean for_material)
{
  GtkWidget        *combo = dapple_combo_tame (gtk_combo_box_text_new ());
  GtkCellLayout    *layout = GTK_CELL_LAYOUT (combo);
  Faces            *faces = dapple_widget_new_state (combo, sizeof *faces,
                                                     G_CALLBACK (clear));
  g_autoptr (GList) cells = NULL;

  faces->model = model;
  faces->combo = GTK_COMBO_BOX (combo);

  if (for_material)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo), "",
                               _("The main noise type"));
  for (gsize kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    add_kind (GTK_COMBO_BOX_TEXT (combo), kind, for_material);

  gtk_cell_layout_pack_end (layout,
                            g_object_new (GTK_TYPE_CELL_RENDERER_PIXBUF,
                                          "width",
                                          WIDTH * ZOOM + 2 * DAPPLE_SPACING,
                                          "height", LIST_HEIGHT * ZOOM, NULL),
                            FALSE);
  cells = gtk_cell_layout_get_cells (layout);
  for (GList *cell = cells; cell; cell = cell->next)
    gtk_cell_layout_set_cell_data_func (layout, cell->data, style_cell, faces,
                                        NULL);
  dapple_model_watch (model, G_CALLBACK (show_model), faces);

  return combo;
}
