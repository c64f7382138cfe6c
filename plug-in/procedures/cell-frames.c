/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/cell-frames.h"

#include <glib/gi18n-lib.h>

#include "image/frames.h"

#define NAME "cells-as-frames"

const DappleArgument dapple_cell_frames_arguments[] = {
  {
      .name = NAME,
      .label = N_("Cells as frames"),
      .help = N_(
          "Give the new image a layer for each cell that is not empty, to export as an animation"),
      .kind = DAPPLE_KIND_BOOLEAN,
      .maximum = TRUE,
      .revision = DAPPLE_REVISION_0_2,
  },
  { 0 },
};

static gboolean
has_cells (GimpProcedureConfig *config)
{
  gint width, height;

  g_object_get (config, "cell-width", &width, "cell-height", &height, NULL);

  return width > 0 || height > 0;
}

gboolean
dapple_config_has_cell_frames (GimpProcedureConfig *config)
{
  gboolean is_asked;

  g_object_get (config, NAME, &is_asked, NULL);

  return is_asked && has_cells (config);
}

static gboolean
check (DappleModel *model, gpointer data G_GNUC_UNUSED, GError **error)
{
  return ! dapple_config_has_cell_frames (model->config) ||
         dapple_check_cell_frames (model->n_drawables, error);
}

static void
show_model (GtkWidget *row, const DappleModel *model)
{
  dapple_widget_set_shown (row, has_cells (model->config));
}

/* Only a new image has frames, so the box and the output follow each other. */
static void
choose_new_image (DappleModel *model)
{
  if (dapple_config_has_cell_frames (model->config) &&
      ! dapple_model_has_outcome (model))
    g_object_set (model->config, "output", "new-image", NULL);
}

static void
follow_output (DappleModel *model)
{
  if (! dapple_model_has_outcome (model))
    g_object_set (model->config, NAME, FALSE, NULL);
}

void
dapple_cell_frames_add (DappleDialog *dialog)
{
  static const DappleHooks hooks = { .check = check };
  DappleModel             *model = dialog->model;
  GtkWidget *page = dapple_panel_get_page (dialog->panel, DAPPLE_PAGE_GRID);
  GtkWidget *row =
      GTK_WIDGET (dapple_panel_add_row (dialog->panel, page, NAME, NULL));
  gint place;

  gtk_container_child_get (
      GTK_CONTAINER (page),
      GTK_WIDGET (dapple_panel_get_row (dialog->panel, "cell-spacing")),
      "position", &place, NULL);
  gtk_box_reorder_child (GTK_BOX (page), row, place + 1);

  follow_output (model);
  g_signal_connect_object (model->config, "notify::" NAME,
                           G_CALLBACK (choose_new_image), model,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model->config, "notify::output",
                           G_CALLBACK (follow_output), model,
                           G_CONNECT_SWAPPED);

  dapple_model_add_hooks (model, &hooks, NULL);
  dapple_model_watch (model, G_CALLBACK (show_model), row);
}
