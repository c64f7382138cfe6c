/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/panel/pattern-pictures.h"

#include <glib/gi18n-lib.h>

#include "lookup/lookup.h"
#include "ui/panel/strip.h"

/* A picture's size in its own pixels, which are drawn with a side of ZOOM. */
#define WIDTH        48
#define LIST_HEIGHT  8
#define CARD_HEIGHT  24
#define ZOOM         2
#define CARD_COLUMNS 4

typedef struct
{
  DappleModel      *model;
  cairo_surface_t **faces; /* by pattern */
  gint              n_faces;
  gchar            *custom; /* whose face that is */
  DappleBayerSize   bayer_size;
} Faces;

typedef struct
{
  DappleModel  *model;
  GtkWidget    *cards;
  GimpPattern **patterns;
  gint          next;
  guint         idle;
} Chooser;

/* Black to white in @pattern, or NULL if that is a missing @matrix. */
static cairo_surface_t *
paint (DapplePatternKind pattern,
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
faces_free (gpointer data)
{
  Faces *faces = data;

  for (gint i = 0; i < faces->n_faces; i++)
    g_clear_pointer (&faces->faces[i], cairo_surface_destroy);
  g_free (faces->faces);
  g_free (faces->custom);
  g_free (faces);
}

static void
set_face (GtkCellLayout *layout G_GNUC_UNUSED,
          GtkCellRenderer      *cell,
          GtkTreeModel         *choices,
          GtkTreeIter          *iter,
          gpointer              data)
{
  Faces                  *faces = data;
  g_autoptr (GtkTreePath) path = gtk_tree_model_get_path (choices, iter);
  gint                    pattern = gtk_tree_path_get_indices (path)[0];

  if (! faces->faces[pattern])
    faces->faces[pattern] = paint (pattern, faces->bayer_size,
                                   faces->model->resources.custom_pattern,
                                   LIST_HEIGHT);

  g_object_set (cell, "surface", faces->faces[pattern], NULL);
}

static void
show_model (GtkWidget *combo)
{
  Faces                *faces = g_object_get_data (G_OBJECT (combo), "faces");
  const DappleSettings *settings = &faces->model->settings;
  GtkTreeModel *choices = gtk_combo_box_get_model (GTK_COMBO_BOX (combo));
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeIter             iter;

  if (settings->pattern == DAPPLE_PATTERN_CUSTOM ?
          ! g_set_str (&faces->custom, settings->custom_pattern) :
          settings->bayer_size == faces->bayer_size)
    return;

  faces->bayer_size = settings->bayer_size;
  g_clear_pointer (&faces->faces[DAPPLE_PATTERN_BAYER], cairo_surface_destroy);
  g_clear_pointer (&faces->faces[DAPPLE_PATTERN_CUSTOM], cairo_surface_destroy);

  path = gtk_tree_path_new_from_indices (settings->pattern, -1);
  gtk_tree_model_get_iter (choices, &iter, path);
  gtk_tree_model_row_changed (choices, path, &iter);
}

static void
add_faces (GtkWidget *combo, DappleModel *model)
{
  GtkCellRenderer *cell = gtk_cell_renderer_pixbuf_new ();
  Faces           *faces = g_new0 (Faces, 1);

  faces->model = model;
  faces->n_faces = (gint) dapple_setting_find ("pattern")->maximum + 1;
  faces->faces = g_new0 (cairo_surface_t *, faces->n_faces);
  faces->bayer_size = model->settings.bayer_size;
  g_object_set_data_full (G_OBJECT (combo), "faces", faces, faces_free);

  gtk_cell_renderer_set_fixed_size (cell, WIDTH * ZOOM + 2 * DAPPLE_SPACING,
                                    LIST_HEIGHT * ZOOM);
  gtk_cell_layout_pack_end (GTK_CELL_LAYOUT (combo), cell, FALSE);
  gtk_cell_layout_set_cell_data_func (GTK_CELL_LAYOUT (combo), cell, set_face,
                                      faces, NULL);
  dapple_model_watch (model, G_CALLBACK (show_model), combo);
}

static void
take_card (GtkWidget *card, DappleModel *model)
{
  g_autofree gchar *name = gtk_widget_get_tooltip_text (card);

  g_object_set (model->config, "custom-pattern", name, NULL);
}

/* One at a time, because ranking a large pattern takes a moment. */
static gboolean
add_card (gpointer data)
{
  Chooser          *chooser = data;
  GimpPattern      *pattern = chooser->patterns[chooser->next++];
  g_autofree gchar *name =
      pattern ? gimp_resource_get_name (GIMP_RESOURCE (pattern)) : NULL;
  g_autofree DappleMatrix *matrix = name ? dapple_lookup_pattern (name, NULL) :
                                           NULL;
  cairo_surface_t *face = paint (DAPPLE_PATTERN_CUSTOM, 0, matrix, CARD_HEIGHT);
  GtkWidget       *card;

  if (! pattern)
    chooser->idle = 0;
  if (! face)
    return pattern != NULL;

  card = g_object_new (
      GTK_TYPE_BUTTON, "image", gtk_image_new_from_surface (face), "relief",
      GTK_RELIEF_NONE, "tooltip-text", name, "visible", TRUE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (card), name);
  g_signal_connect (card, "clicked", G_CALLBACK (take_card), chooser->model);
  gtk_container_add (GTK_CONTAINER (chooser->cards), card);
  gtk_widget_set_can_focus (gtk_widget_get_parent (card), FALSE);
  cairo_surface_destroy (face);

  return G_SOURCE_CONTINUE;
}

static void
chooser_free (Chooser *chooser)
{
  g_clear_handle_id (&chooser->idle, g_source_remove);
  g_free (chooser->patterns);
  g_free (chooser);
}

static void
choose_pattern (DappleModel *model, GtkWidget *button)
{
  Chooser   *chooser = g_new0 (Chooser, 1);
  GtkWidget *scroller;

  chooser->model = model;
  chooser->patterns = gimp_patterns_get_list ("");
  chooser->cards =
      g_object_new (GTK_TYPE_FLOW_BOX, "min-children-per-line", CARD_COLUMNS,
                    "max-children-per-line", CARD_COLUMNS, "selection-mode",
                    GTK_SELECTION_NONE, "valign", GTK_ALIGN_START, NULL);
  chooser->idle = g_idle_add (add_card, chooser);
  g_signal_connect_swapped (chooser->cards, "destroy",
                            G_CALLBACK (chooser_free), chooser);

  scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
      "height-request", 6 * CARD_HEIGHT * ZOOM, "child", chooser->cards, NULL);
  gtk_widget_show_all (scroller);
  dapple_popover_show (button, NULL, scroller);
}

static void
open_image (DappleModel *model, GtkWidget *button)
{
  g_autoptr (GtkFileChooserNative) native = gtk_file_chooser_native_new (
      _("Open an image as the pattern"),
      GTK_WINDOW (gtk_widget_get_toplevel (button)),
      GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GFile) file = NULL;

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) ==
          GTK_RESPONSE_ACCEPT &&
      (file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (native))))
    g_object_set (model->config, "custom-pattern",
                  gimp_file_get_utf8_name (file), NULL);
}

void
dapple_pattern_pictures_add (DapplePanel *panel, DappleModel *model)
{
  GtkWidget *line = dapple_panel_get_row (panel, "custom-pattern")->line;

  add_faces (dapple_panel_get_row (panel, "pattern")->control, model);
  dapple_box_add_tool (line, GIMP_ICON_PATTERN,
                       _("Choose one of GIMP’s patterns"),
                       G_CALLBACK (choose_pattern), model);
  dapple_box_add_tool (line, GIMP_ICON_DOCUMENT_OPEN,
                       _("Open an image as the pattern"),
                       G_CALLBACK (open_image), model);
}
