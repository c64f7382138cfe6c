/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The buttons that choose a custom pattern. */

#include <glib/gi18n-lib.h>

#include "lookup/lookup.h"
#include "ui/panel/pattern-combo.h"
#include "ui/parts.h"

#define CARD_HEIGHT  24
#define CARD_COLUMNS 4
#define LIST_HEIGHT  288

typedef struct
{
  DappleModel  *model;
  GtkWidget    *cards;
  GimpPattern **patterns;
  gint          next;
  guint         idle;
} Chooser;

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
  cairo_surface_t *face = dapple_pattern_face_new (DAPPLE_PATTERN_CUSTOM, 0,
                                                   matrix, CARD_HEIGHT);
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
clear (Chooser *chooser)
{
  g_clear_handle_id (&chooser->idle, g_source_remove);
  g_free (chooser->patterns);
}

static void
choose_pattern (DappleModel *model, GtkWidget *button)
{
  GtkWidget *cards = g_object_new (
      GTK_TYPE_FLOW_BOX, "min-children-per-line", CARD_COLUMNS,
      "max-children-per-line", CARD_COLUMNS, "selection-mode",
      GTK_SELECTION_NONE, "valign", GTK_ALIGN_START, "visible", TRUE, NULL);
  Chooser *chooser = dapple_widget_new_state (cards, sizeof *chooser,
                                              G_CALLBACK (clear));

  *chooser = (Chooser) { model, cards, gimp_patterns_get_list (""),
                         .idle = g_idle_add (add_card, chooser) };
  dapple_popover_show (button, NULL,
                       g_object_new (GTK_TYPE_SCROLLED_WINDOW,
                                     "hscrollbar-policy", GTK_POLICY_NEVER,
                                     "height-request", LIST_HEIGHT, "child",
                                     cards, NULL));
}

static void
open_image (DappleModel *model, GtkWidget *button)
{
  g_autofree gchar *path =
      dapple_choose_path (button, GTK_FILE_CHOOSER_ACTION_OPEN,
                          _("Open an image as the pattern"), NULL);

  if (path)
    g_object_set (model->config, "custom-pattern", gimp_filename_to_utf8 (path),
                  NULL);
}

void
dapple_pattern_tools_add (DappleDialog *dialog)
{
  DappleModel *model = dialog->model;
  GtkWidget   *line =
      dapple_panel_get_row (dialog->panel, "custom-pattern")->line;

  dapple_box_add_tool (line, GIMP_ICON_PATTERN,
                       _("Choose one of GIMP’s patterns"),
                       G_CALLBACK (choose_pattern), model);
  dapple_box_add_tool (line, GIMP_ICON_DOCUMENT_OPEN,
                       _("Open an image as the pattern"),
                       G_CALLBACK (open_image), model);
}
