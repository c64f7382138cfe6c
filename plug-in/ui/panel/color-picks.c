/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/tools.h"

#include <glib/gi18n-lib.h>

#define N_COLUMNS   8
#define SWATCH_SIZE 20
#define MAX_HEIGHT  260

/* What each setting takes beside a colour. */
static const DappleChoice outline_words[] = {
  { "dark", N_("The darkest colour") },
  { "light", N_("The lightest colour") },
  { "shade", N_("A shade of the colour beside it") },
  { NULL, NULL },
};

static const DappleChoice background_words[] = {
  { "", N_("None") },
  { NULL, NULL },
};

typedef struct
{
  DappleModel        *model;
  const gchar        *name;
  const DappleChoice *words;
} Picker;

static void
pick (GtkWidget *button, const Picker *picker)
{
  g_object_set (picker->model->config, picker->name,
                g_object_get_data (G_OBJECT (button), "value"), NULL);
  gtk_widget_hide (gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER));
}

static GtkWidget *
create_pick (Picker *picker, const gchar *value, GtkWidget *face)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE,
                                    "child", face, NULL);

  g_object_set_data_full (G_OBJECT (button), "value", g_strdup (value), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (pick), picker);

  return button;
}

static GtkWidget *
create_swatch (Picker *picker, DappleColor color)
{
  g_autofree gchar *hex = g_strdup_printf ("%06x", dapple_color_pack (color));
  g_autoptr (GdkPixbuf) square = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8,
                                                 SWATCH_SIZE, SWATCH_SIZE);
  GtkWidget            *button;

  gdk_pixbuf_fill (square, dapple_color_pack (color) << 8);
  button = create_pick (picker, hex, gtk_image_new_from_pixbuf (square));
  gtk_style_context_add_class (gtk_widget_get_style_context (button),
                               "image-button");
  gtk_widget_set_tooltip_text (button, hex);
  dapple_widget_set_name (button, hex);

  return button;
}

static void
offer (Picker *picker, GtkWidget *tool)
{
  const DapplePalette *palette = &picker->model->resources.palette;
  GtkWidget           *grid = gtk_grid_new ();
  GtkWidget           *scroller;
  gint                 top = 0;

  for (const DappleChoice *word = picker->words; word->name; word++)
    gtk_grid_attach (
        GTK_GRID (grid),
        create_pick (picker, word->name,
                     g_object_new (GTK_TYPE_LABEL, "label", _(word->label),
                                   "xalign", 0.0, NULL)),
        0, top++, N_COLUMNS, 1);

  for (gint i = 0; i < palette->n_colors; i++)
    gtk_grid_attach (GTK_GRID (grid),
                     create_swatch (picker, palette->colors[i]), i % N_COLUMNS,
                     top + i / N_COLUMNS, 1, 1);

  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                           "max-content-height", MAX_HEIGHT, "child", grid,
                           NULL);
  gtk_widget_show_all (scroller);
  dapple_popover_show (tool, NULL, scroller);
}

static void
add_picker (DapplePanel *panel, const gchar *label, const Picker *initial)
{
  Picker    *picker = g_memdup2 (initial, sizeof *initial);
  GtkWidget *tool = dapple_box_add_tool (
      dapple_panel_get_row (panel, picker->name)->line, GIMP_ICON_PALETTE,
      label, G_CALLBACK (offer), picker);

  g_object_set_data_full (G_OBJECT (tool), "picker", picker, g_free);
}

void
dapple_color_picks_add (DapplePanel *panel, DappleModel *model)
{
  add_picker (panel, _("Choose the outline’s colour"),
              &(Picker) { model, "outline-color", outline_words });
  add_picker (panel, _("Choose the background"),
              &(Picker) { model, "background", background_words });
}
