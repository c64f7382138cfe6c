/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/sets-page.h"

#include <glib/gi18n-lib.h>

#define LIST_HEIGHT  110
#define RULES_HEIGHT 60

enum
{
  COLUMN_NAMES,
  COLUMN_COUNT,
  COLUMN_FRAME,
};

struct _DappleSetsPage
{
  DappleModel   *model;
  GtkTreeView   *list;
  GtkTextBuffer *rules;
  gboolean       is_showing; /* so a change is not the user's */
};

static const gchar *
get_name (const DappleFolder *folder, guint frame)
{
  return g_array_index (folder->frames, DappleFolderFrame, frame).file->name;
}

void
dapple_sets_page_list (DappleSetsPage *page, const DappleFolder *folder)
{
  g_autoptr (GtkListStore) store =
      gtk_list_store_new (3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_INT);

  for (guint i = 0; folder && i < folder->sets->len; i++)
    {
      const guint      *start = &g_array_index (folder->starts, guint, i);
      guint             count = ((DappleSet *) folder->sets->pdata[i])->len;
      g_autofree gchar *last =
          g_path_get_basename (get_name (folder, start[1] - 1));
      g_autofree gchar *names = g_strjoin (" … ", get_name (folder, start[0]),
                                           count > 1 ? last : NULL, NULL);
      g_autofree gchar *files = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u file", "%u files", count), count);

      gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_NAMES, names,
                                         COLUMN_COUNT, files, COLUMN_FRAME,
                                         start[0], -1);
    }

  page->is_showing = TRUE;
  gtk_tree_view_set_model (page->list, GTK_TREE_MODEL (store));
  page->is_showing = FALSE;
}

void
dapple_sets_page_select (DappleSetsPage *page, guint set)
{
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices ((gint) set,
                                                                 -1);

  if (gtk_tree_selection_path_is_selected (
          gtk_tree_view_get_selection (page->list), path))
    return;

  page->is_showing = TRUE;
  gtk_tree_view_set_cursor (page->list, path, NULL, FALSE);
  page->is_showing = FALSE;
}

static void
take_selection (DappleSetsPage *page, GtkTreeSelection *selection)
{
  GtkTreeModel *store;
  GtkTreeIter   row;
  gint          frame;

  if (page->is_showing ||
      ! gtk_tree_selection_get_selected (selection, &store, &row))
    return;

  gtk_tree_model_get (store, &row, COLUMN_FRAME, &frame, -1);
  dapple_model_show_frame (page->model, frame);
}

static GtkWidget *
scroll (GtkWidget *child, gint height, const gchar *name)
{
  dapple_widget_set_name (child, name);

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "shadow-type",
                       GTK_SHADOW_IN, "min-content-height", height, "hexpand",
                       TRUE, NULL);
}

static GtkWidget *
create_list (DappleSetsPage *page)
{
  page->list = g_object_new (GTK_TYPE_TREE_VIEW, "headers-visible", FALSE,
                             "search-column", COLUMN_NAMES, "tooltip-text",
                             _("The files of a set share their colours. Play "
                               "goes through them, and a ramp that you mend "
                               "holds for them all"),
                             NULL);
  gtk_tree_view_insert_column_with_attributes (
      page->list, -1, NULL,
      g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize",
                    PANGO_ELLIPSIZE_END, NULL),
      "text", COLUMN_NAMES, NULL);
  gtk_tree_view_insert_column_with_attributes (
      page->list, -1, NULL,
      g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "xalign", 1.0, NULL), "text",
      COLUMN_COUNT, NULL);
  gtk_tree_view_column_set_expand (gtk_tree_view_get_column (page->list, 0),
                                   TRUE);
  g_signal_connect_swapped (gtk_tree_view_get_selection (page->list), "changed",
                            G_CALLBACK (take_selection), page);

  return scroll (GTK_WIDGET (page->list), LIST_HEIGHT, _("Sets of files"));
}

/* Rules from a look have an empty line for each that came before them. */
static void
show_rules (DappleSetsPage *page)
{
  g_autofree gchar *text = NULL;

  if (page->is_showing)
    return;

  g_object_get (page->model->config, "rules", &text, NULL);
  page->is_showing = TRUE;
  gtk_text_buffer_set_text (page->rules, text ? g_strchug (text) : "", -1);
  page->is_showing = FALSE;
}

static void
take_rules (DappleSetsPage *page)
{
  g_autofree gchar *text = NULL;

  if (page->is_showing)
    return;

  g_object_get (page->rules, "text", &text, NULL);
  page->is_showing = TRUE;
  g_object_set (page->model->config, "rules", text, NULL);
  page->is_showing = FALSE;
}

static void
clear (DappleSetsPage *page)
{
  page->is_showing = TRUE;
  g_signal_handlers_disconnect_by_data (page->model->config, page);
}

DappleSetsPage *
dapple_sets_page_add (DappleDialog *dialog)
{
  GtkWidget      *box = dapple_panel_add_page (dialog->panel, _("Sets"));
  DappleSetsPage *page = dapple_widget_new_state (box, sizeof *page,
                                                  G_CALLBACK (clear));
  GtkWidget      *rules = g_object_new (GTK_TYPE_TEXT_VIEW, "monospace", TRUE,
                                        "accepts-tab", FALSE, NULL);

  page->model = dialog->model;
  page->rules = gtk_text_view_get_buffer (GTK_TEXT_VIEW (rules));
  show_rules (page);
  g_signal_connect_swapped (page->rules, "changed", G_CALLBACK (take_rules),
                            page);
  g_signal_connect_swapped (page->model->config, "notify::rules",
                            G_CALLBACK (show_rules), page);

  dapple_panel_add_row (dialog->panel, box, "together", NULL);
  gtk_box_pack_start (GTK_BOX (box), create_list (page), TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box),
                     dapple_dim_label_new (_(
                         "Rules, such as [tiles/**] with settings below it")));
  dapple_panel_add_row (dialog->panel, box, "rules",
                        scroll (rules, RULES_HEIGHT, _("Rules")));

  return page;
}
