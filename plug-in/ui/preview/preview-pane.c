/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/preview/preview-pane.h"

#include <glib/gi18n-lib.h>

#include "ui/preview/cells.h"
#include "ui/preview/parts.h"
#include "ui/preview/view-options.h"

/* A quicker preview needs no sign that it is coming. */
#define PATIENCE_MS 250

typedef struct
{
  DappleModel   *model;
  DapplePreview *preview;
  GtkWidget     *zoom;
  GtkWidget     *spinner;
  guint          patience;
} Pane;

static void
clear (Pane *pane)
{
  g_signal_handlers_disconnect_by_data (pane->preview, pane);
  g_clear_handle_id (&pane->patience, g_source_remove);
}

/* What it shows is out of date until an error is mended. */
static void
show_model (Pane *pane)
{
  gtk_widget_set_opacity (GTK_WIDGET (pane->preview),
                          pane->model->error ? 0.5 : 1);
}

static void
draw_cell_lines (DapplePreview *preview, cairo_t *cr, DappleModel *model)
{
  if (dapple_preview_get_crop (preview).width == 0)
    dapple_cells_draw_lines (model, cr);
}

static void
start_spinner (gpointer data)
{
  Pane *pane = data;

  pane->patience = 0;
  gtk_spinner_start (GTK_SPINNER (pane->spinner));
}

static void
show_preview_state (Pane *pane)
{
  /* Translators: the preview's zoom. */
  g_autofree gchar *text = g_strdup_printf (
      _("%.5g%%"), 100 * dapple_preview_get_viewport (pane->preview)->zoom);

  dapple_label_set_text (pane->zoom, text);
  g_clear_handle_id (&pane->patience, g_source_remove);

  if (dapple_preview_is_busy (pane->preview))
    pane->patience = g_timeout_add_once (PATIENCE_MS, start_spinner, pane);
  else
    gtk_spinner_stop (GTK_SPINNER (pane->spinner));
}

static void
toggle_split (GtkToggleButton *button, DapplePreview *preview)
{
  dapple_preview_set_split (preview,
                            gtk_toggle_button_get_active (button) ? 0.5 : -1);
}

/* The key works wherever the focus is, unless letters can be typed there. */
static gboolean
hold_original (GtkWindow *window, GdkEventKey *event, DapplePreview *preview)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  gboolean   is_press = event->type == GDK_KEY_PRESS;

  if (gdk_keyval_to_lower (event->keyval) != GDK_KEY_b)
    return GDK_EVENT_PROPAGATE;

  if (is_press && (event->state & gtk_accelerator_get_default_mod_mask () ||
                   (GTK_IS_ENTRY (focus) && ! GTK_IS_SPIN_BUTTON (focus))))
    return GDK_EVENT_PROPAGATE;

  dapple_preview_show_original (preview, is_press);

  return is_press;
}

static gboolean
release_original (DapplePreview *preview)
{
  dapple_preview_show_original (preview, FALSE);

  return GDK_EVENT_PROPAGATE;
}

static GtkWidget *
create_tools (Pane *pane)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *split = gtk_toggle_button_new_with_label (_("Before / after"));

  gtk_button_set_relief (GTK_BUTTON (split), GTK_RELIEF_NONE);
  gtk_widget_set_margin_end (split, 12);
  gtk_widget_set_tooltip_text (split, _("Split the preview. Or hold B to see "
                                        "the original."));
  g_signal_connect (split, "toggled", G_CALLBACK (toggle_split), pane->preview);
  pane->spinner = gtk_spinner_new ();
  gtk_container_add (GTK_CONTAINER (box), pane->spinner);
  gtk_container_add (GTK_CONTAINER (box), split);

  pane->zoom = g_object_new (GTK_TYPE_LABEL, "width-chars", 7, NULL);
  dapple_box_add_tool (box, GIMP_ICON_ZOOM_OUT, _("Zoom out"),
                       G_CALLBACK (dapple_preview_zoom_out), pane->preview);
  gtk_container_add (GTK_CONTAINER (box), pane->zoom);
  dapple_box_add_tool (box, GIMP_ICON_ZOOM_IN, _("Zoom in"),
                       G_CALLBACK (dapple_preview_zoom_in), pane->preview);
  dapple_box_add_tool (box, GIMP_ICON_ZOOM_FIT_BEST, _("Fit the picture"),
                       G_CALLBACK (dapple_preview_fit), pane->preview);
  gtk_container_add (GTK_CONTAINER (box), dapple_view_options_button_new ());

  return box;
}

GtkWidget *
dapple_preview_pane_new (DappleModel   *model,
                         DapplePreview *preview,
                         GtkWidget     *hints,
                         GtkWindow     *window)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  Pane *pane = dapple_widget_new_state (box, sizeof *pane, G_CALLBACK (clear));
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, DAPPLE_SPACING);
  GtkWidget *count = dapple_dim_label_new (NULL);
  GtkWidget *foot = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, DAPPLE_SPACING);
  GtkWidget *beside = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);

  pane->model = model;
  pane->preview = preview;
  dapple_preview_take_input (preview);

  gtk_box_pack_start (GTK_BOX (bar), count, TRUE, TRUE, 0);
  gtk_box_pack_end (GTK_BOX (bar), create_tools (pane), FALSE, FALSE, 0);
  gtk_container_add (GTK_CONTAINER (box), bar);
  gtk_container_add (GTK_CONTAINER (box), GTK_WIDGET (pane->preview));

  g_object_set (count, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_container_add (GTK_CONTAINER (beside),
                     dapple_player_new (model, preview));
  gtk_box_pack_end (GTK_BOX (beside), hints, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (foot), beside, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (foot),
                     dapple_overview_new (model, preview, count));
  gtk_container_add (GTK_CONTAINER (box), foot);

  dapple_model_watch (model, G_CALLBACK (show_model), pane);
  g_signal_connect (preview, "overlay", G_CALLBACK (draw_cell_lines), model);
  g_signal_connect_swapped (pane->preview, "changed",
                            G_CALLBACK (show_preview_state), pane);
  g_signal_connect_object (window, "key-press-event",
                           G_CALLBACK (hold_original), pane->preview, 0);
  g_signal_connect_object (window, "key-release-event",
                           G_CALLBACK (hold_original), pane->preview, 0);
  g_signal_connect_object (window, "focus-out-event",
                           G_CALLBACK (release_original), pane->preview,
                           G_CONNECT_SWAPPED);

  return box;
}
