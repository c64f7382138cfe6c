/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The preview with its tools, its player and the sprite at its real size. */

#include <glib/gi18n-lib.h>

#include "ui/parts.h"
#include "ui/preview/cells.h"
#include "ui/preview/parts.h"
#include "ui/preview/view-options.h"

/* A quicker preview needs no sign that it is coming. */
#define PATIENCE_MS 250

typedef struct
{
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
show_model (GtkWidget *preview, const DappleModel *model)
{
  gtk_widget_set_opacity (preview, model->error ? 0.5 : 1);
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
  g_autofree gchar *text = g_strdup_printf (_("%.5g%%"),
                                            100 * pane->preview->viewport.zoom);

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
create_bar (Pane *pane, GtkWidget *count)
{
  GtkWidget *split =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _("Before / after"),
                    "relief", GTK_RELIEF_NONE, "margin-end", 12, "tooltip-text",
                    _("Split the preview. Or hold B to see "
                      "the original."),
                    NULL);
  GtkWidget *box = dapple_hbox_new (0, dapple_stretch (count), pane->spinner,
                                    split, NULL);

  g_object_set (count, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  g_signal_connect (split, "toggled", G_CALLBACK (toggle_split), pane->preview);

  dapple_box_add_tool (box, GIMP_ICON_ZOOM_OUT, _("Zoom out"),
                       G_CALLBACK (dapple_preview_zoom_out), pane->preview);
  gtk_container_add (GTK_CONTAINER (box), pane->zoom);
  dapple_box_add_tool (box, GIMP_ICON_ZOOM_IN, _("Zoom in"),
                       G_CALLBACK (dapple_preview_zoom_in), pane->preview);
  dapple_box_add_tool (box, GIMP_ICON_ZOOM_FIT_BEST, _("Fit the picture"),
                       G_CALLBACK (dapple_preview_fit), pane->preview);
  dapple_view_options_add_button (box);

  return box;
}

GtkWidget *
dapple_preview_pane_new (DappleDialog *dialog)
{
  DapplePreview *preview = dialog->preview;
  GtkWidget     *count = dapple_dim_label_new (NULL);
  Pane          *pane = dapple_widget_new_state (count, sizeof *pane,
                                                 G_CALLBACK (clear));
  GtkWidget     *beside = dapple_vbox_new (DAPPLE_SPACING,
                                           dapple_player_new (preview), NULL);
  GtkWidget *foot = dapple_hbox_new (DAPPLE_SPACING, dapple_stretch (beside),
                                     dapple_overview_new (preview, count),
                                     NULL);

  pane->preview = preview;
  pane->spinner = gtk_spinner_new ();
  pane->zoom = g_object_new (GTK_TYPE_LABEL, "width-chars", 7, NULL);
  gtk_box_pack_end (GTK_BOX (beside), dialog->hints, FALSE, FALSE, 0);

  dapple_preview_take_input (preview);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), preview);
  g_signal_connect (preview, "overlay", G_CALLBACK (dapple_cells_draw_lines),
                    NULL);
  g_signal_connect_swapped (preview, "changed", G_CALLBACK (show_preview_state),
                            pane);
  g_signal_connect_object (dialog, "key-press-event",
                           G_CALLBACK (hold_original), preview, 0);
  g_signal_connect_object (dialog, "key-release-event",
                           G_CALLBACK (hold_original), preview, 0);
  g_signal_connect_object (dialog, "focus-out-event",
                           G_CALLBACK (release_original), preview,
                           G_CONNECT_SWAPPED);

  return dapple_vbox_new (DAPPLE_SPACING, create_bar (pane, count), preview,
                          foot, NULL);
}
