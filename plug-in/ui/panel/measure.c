/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/tools.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "lookup/extract.h"

/* The controls show thousandths. */
#define STEPS 1000.0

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
take_source_palette (DappleModel *model, GtkWidget *button)
{
  DapplePanel *panel =
      DAPPLE_PANEL (gtk_widget_get_ancestor (button, dapple_panel_get_type ()));
  DapplePalette      palette = { 0 };
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *text = NULL;

  if (! dapple_palette_extract (
          &palette, model->drawables,
          &(DapplePaletteRequest) { .count = DAPPLE_MAX_COLORS }, FALSE,
          &error))
    {
      dapple_panel_tell (panel, "source-palette", GTK_MESSAGE_ERROR,
                         error->message);
      return;
    }

  text = dapple_palette_to_hex (&palette);
  g_object_set (model->config, "source-palette", text, NULL);
}

void
dapple_measure_add_buttons (DapplePanel *panel, DappleModel *model)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (_("_Auto levels"));
  GtkWidget *page = gtk_widget_get_parent (
      GTK_WIDGET (dapple_panel_get_row (panel, "black-point")));

  gtk_widget_set_tooltip_text (
      button, _("Take the black and white points from the darkest and "
                "lightest visible tones of the chosen layers"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (measure_levels),
                            model);
  gtk_container_add (GTK_CONTAINER (page), button);
  gtk_widget_show (button);
  gtk_box_reorder_child (GTK_BOX (page), button, 0);

  if (! model->image)
    return;

  dapple_box_add_tool (dapple_panel_get_row (panel, "cell-width")->line,
                       GIMP_ICON_GRID,
                       _("Take the cell size from the image’s grid"),
                       G_CALLBACK (take_grid), model);
  dapple_box_add_tool (dapple_panel_get_row (panel, "source-palette")->line,
                       GIMP_ICON_TOOL_COLOR_PICKER,
                       _("Swap from the picture’s colours"),
                       G_CALLBACK (take_source_palette), model);
}
