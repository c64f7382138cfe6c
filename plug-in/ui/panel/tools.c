/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The buttons that fill in a setting, from the picture or by a click. */

#include <math.h>

#include <glib/gi18n-lib.h>

#include "lookup/extract.h"
#include "render/buffer.h"
#include "ui/parts.h"

/* The controls show thousandths. */
#define STEPS 1000.0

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

static void
measure_levels (DappleModel *model)
{
  gdouble black = 1;
  gdouble white = 0;

  if (! model->picture)
    return;

  for (gint i = 0; i < MAX (model->n_drawables, 1); i++)
    {
      const DapplePicture *picture = model->n_drawables > 0 ?
                                         model->pictures->pdata[i] :
                                         model->picture;

      black = MIN (black, picture->darkest);
      white = MAX (white, picture->lightest);
    }

  /* Rounding inwards leaves the darkest and the lightest tone without dots. */
  black = ceil (black * STEPS) / STEPS;
  white = floor (white * STEPS) / STEPS;

  g_object_set (model->config, "black-point", black < white ? black : 0,
                "white-point", black < white ? white : 1, NULL);
}

static void
take_grid (DappleModel *model)
{
  gdouble width, height;

  if (gimp_image_grid_get_spacing (model->image, &width, &height))
    g_object_set (model->config, "cell-width", (gint) lround (width),
                  "cell-height", (gint) lround (height), NULL);
}

static void
take_source_palette (DappleDialog *dialog)
{
  DapplePalette      palette = { 0 };
  g_autoptr (GError) error = NULL;

  if (dapple_palette_extract (
          &palette, dialog->model->drawables,
          &(DapplePaletteRequest) { .count = DAPPLE_MAX_COLORS }, FALSE,
          &error))
    dapple_config_set_colors (dialog->model->config, "source-palette",
                              &palette);
  else
    dapple_panel_tell (dialog->panel, "source-palette", GTK_MESSAGE_ERROR,
                       error->message);
}

static void
pick_key (DapplePreview   *preview,
          gint             x,
          gint             y,
          guint modifiers  G_GNUC_UNUSED,
          GtkToggleButton *button)
{
  GeglBuffer *pixels = preview->model->painter->source.pixels;
  guint8      rgba[4];

  if (! gtk_toggle_button_get_active (button))
    return;

  gegl_buffer_get (pixels, GEGL_RECTANGLE (x, y, 1, 1), 1,
                   dapple_encoded_format (gegl_buffer_get_format (pixels)),
                   rgba, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  if (rgba[3] > 0)
    dapple_config_set_colors (
        preview->model->config, "key-color",
        &(DapplePalette) { 1, { { rgba[0], rgba[1], rgba[2] } } });

  gtk_toggle_button_set_active (button, FALSE);
  g_signal_stop_emission_by_name (preview, "picked");
}

static void
pick_color (GtkWidget *button, GtkEntry *entry)
{
  gtk_entry_set_text (entry, g_object_get_data (G_OBJECT (button), "value"));
  gtk_widget_hide (gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER));
}

static GtkWidget *
create_pick (DappleRow *row, const gchar *value, GtkWidget *face)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE,
                                    "child", face, NULL);

  g_object_set_data_full (G_OBJECT (button), "value", g_strdup (value), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (pick_color), row->control);

  return button;
}

static GtkWidget *
create_swatch (DappleRow *row, DappleColor color)
{
  g_autofree gchar *hex = g_strdup_printf ("%06x", dapple_color_pack (color));
  g_autoptr (GdkPixbuf) square = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8,
                                                 SWATCH_SIZE, SWATCH_SIZE);
  GtkWidget            *button;

  gdk_pixbuf_fill (square, dapple_color_pack (color) << 8);
  button = create_pick (row, hex, gtk_image_new_from_pixbuf (square));
  gtk_style_context_add_class (gtk_widget_get_style_context (button),
                               "image-button");
  gtk_widget_set_tooltip_text (button, hex);
  dapple_widget_set_name (button, hex);

  return button;
}

static void
offer_colors (DappleDialog *dialog, GtkWidget *tool)
{
  const DapplePalette *palette = &dialog->model->resources.palette;
  DappleRow           *row =
      DAPPLE_ROW (gtk_widget_get_ancestor (tool, dapple_row_get_type ()));
  const DappleChoice *word = g_str_equal (row->pspec->name, "background") ?
                                 background_words :
                                 outline_words;
  GtkGrid            *grid = GTK_GRID (gtk_grid_new ());
  gint                top = 0;

  for (; word->name; word++)
    gtk_grid_attach (
        grid,
        create_pick (row, word->name,
                     g_object_new (GTK_TYPE_LABEL, "label", _(word->label),
                                   "xalign", 0.0, NULL)),
        0, top++, N_COLUMNS, 1);

  for (gint i = 0; i < palette->n_colors; i++)
    gtk_grid_attach (grid, create_swatch (row, palette->colors[i]),
                     i % N_COLUMNS, top + i / N_COLUMNS, 1, 1);

  gtk_widget_show_all (GTK_WIDGET (grid));
  dapple_popover_show (
      tool, NULL,
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                    GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                    "max-content-height", MAX_HEIGHT, "child", grid, NULL));
}

static GtkWidget *
get_line (DappleDialog *dialog, const gchar *name)
{
  return dapple_panel_get_row (dialog->panel, name)->line;
}

void
dapple_row_tools_add (DappleDialog *dialog)
{
  GtkWidget *tones = dialog->panel->pages[DAPPLE_PAGE_TONES];
  GtkWidget *levels = dapple_button_new (
      _("_Auto levels"),
      _("Take the black and white points from the darkest and "
        "lightest visible tones of the chosen layers"),
      G_CALLBACK (measure_levels), dialog->model);
  GtkWidget *picker = dapple_button_set_icon (
      gtk_toggle_button_new (), GIMP_ICON_TOOL_COLOR_PICKER,
      _("Pick the key colour in the preview"));

  g_object_set (levels, "use-underline", TRUE, "parent", tones, NULL);
  gtk_box_reorder_child (GTK_BOX (tones), levels, 0);

  g_object_set (picker, "visible", TRUE, "parent",
                get_line (dialog, "key-color"), NULL);
  g_signal_connect (dialog->preview, "picked", G_CALLBACK (pick_key), picker);

  dapple_box_add_tool (get_line (dialog, "outline-color"), GIMP_ICON_PALETTE,
                       _("Choose the outline’s colour"),
                       G_CALLBACK (offer_colors), dialog);
  dapple_box_add_tool (get_line (dialog, "background"), GIMP_ICON_PALETTE,
                       _("Choose the background"), G_CALLBACK (offer_colors),
                       dialog);
  if (! dialog->model->image)
    return;

  dapple_box_add_tool (get_line (dialog, "cell-width"), GIMP_ICON_GRID,
                       _("Take the cell size from the image’s grid"),
                       G_CALLBACK (take_grid), dialog->model);
  dapple_box_add_tool (get_line (dialog, "source-palette"),
                       GIMP_ICON_TOOL_COLOR_PICKER,
                       _("Swap from the picture’s colours"),
                       G_CALLBACK (take_source_palette), dialog);
}
