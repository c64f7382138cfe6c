/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/panel/pages.h"

#include <glib/gi18n-lib.h>

#include "ui/model/config.h"
#include "ui/widgets/row.h"

#define MIN_HEIGHT 60

typedef struct
{
  const gchar *help;
  GtkWidget   *box;
  GtkWidget   *tab;
  GtkWidget   *mark;
} Page;

/* NULL past the last. */
static Page *
get_page (GtkNotebook *pages, gint number)
{
  GtkWidget *scroller = gtk_notebook_get_nth_page (pages, number);

  return scroller ? g_object_get_data (G_OBJECT (scroller), "page") : NULL;
}

GtkNotebook *
dapple_pages_new (void)
{
  return g_object_new (GTK_TYPE_NOTEBOOK, "tab-pos", GTK_POS_LEFT, "scrollable",
                       TRUE, "margin-top", DAPPLE_SPACING, "margin-bottom",
                       DAPPLE_SPACING, NULL);
}

/* The mark always takes its room, so that nothing moves when it appears. */
static void
create_tab (Page *page, const gchar *title)
{
  page->tab = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, DAPPLE_SPACING);
  page->mark = g_object_new (GTK_TYPE_LABEL, "label", "•", "opacity", 0.0,
                             NULL);
  gtk_container_add (GTK_CONTAINER (page->tab), gtk_label_new (title));
  gtk_box_pack_end (GTK_BOX (page->tab), page->mark, FALSE, FALSE, 0);
  gtk_widget_show_all (page->tab);
}

/* Pages scroll, so that a message or a small screen hides no main control. */
GtkWidget *
dapple_pages_add (GtkNotebook *pages,
                  gint         place,
                  const gchar *title,
                  const gchar *help)
{
  Page      *page = g_new0 (Page, 1);
  GtkWidget *scroller;

  page->help = help;
  page->box = g_object_new (GTK_TYPE_BOX, "orientation",
                            GTK_ORIENTATION_VERTICAL, "spacing", DAPPLE_SPACING,
                            "border-width", 6, NULL);
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                           "min-content-height", MIN_HEIGHT, "child", page->box,
                           NULL);
  g_object_set_data_full (G_OBJECT (scroller), "page", page, g_free);
  gtk_container_set_focus_vadjustment (
      GTK_CONTAINER (page->box),
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  create_tab (page, title);

  gtk_widget_show_all (scroller);
  gtk_notebook_insert_page (pages, scroller, page->tab, place);
  if (place == 0)
    gtk_notebook_set_current_page (pages, 0);

  return page->box;
}

gint
dapple_pages_find (GtkNotebook *pages, gpointer widget)
{
  while (widget && gtk_widget_get_parent (widget) != GTK_WIDGET (pages))
    widget = gtk_widget_get_parent (widget);

  return widget ? gtk_notebook_page_num (pages, widget) : -1;
}

static void
list_changed (GtkWidget *widget, GObject *config, GString *labels)
{
  g_autoptr (GList) children = NULL;

  if (! gtk_widget_get_visible (widget) || ! GTK_IS_CONTAINER (widget))
    return;

  if (DAPPLE_IS_ROW (widget))
    {
      GParamSpec       *pspec = DAPPLE_ROW (widget)->pspec;
      g_autofree gchar *label =
          gimp_strip_uline (g_param_spec_get_nick (pspec));

      if (! dapple_config_is_default (config, pspec))
        g_string_append_printf (labels, "%s%s", labels->len ? ", " : "", label);
      return;
    }

  children = gtk_container_get_children (GTK_CONTAINER (widget));
  for (GList *child = children; child; child = child->next)
    list_changed (child->data, config, labels);
}

static gboolean
shows_anything (GtkWidget *box)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (box));

  for (GList *child = children; child; child = child->next)
    if (gtk_widget_get_visible (child->data))
      return TRUE;

  return FALSE;
}

void
dapple_pages_refresh (GtkNotebook *pages, GObject *config)
{
  Page *page;

  for (gint i = 0; (page = get_page (pages, i)); i++)
    {
      GtkWidget          *scroller = gtk_notebook_get_nth_page (pages, i);
      g_autoptr (GString) labels = g_string_new (NULL);
      g_autofree gchar   *text = NULL;
      AtkObject          *tab = atk_object_ref_accessible_child (
          gtk_widget_get_accessible (GTK_WIDGET (pages)), i);

      list_changed (page->box, config, labels);

      /* Translators: a list of the settings that are off their defaults. */
      text = labels->len ? g_strdup_printf (_("Changed: %s"), labels->str) :
                           g_strdup (page->help);
      gtk_widget_set_opacity (page->mark, labels->len > 0);
      gtk_widget_set_tooltip_text (page->tab, text);
      atk_object_set_description (tab, text ? text : "");
      g_object_unref (tab);
      gtk_widget_set_visible (scroller, shows_anything (page->box));
    }
}
