/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The picture in every palette, to choose from. */

#include <cairo-gobject.h>
#include <glib/gi18n-lib.h>

#include "lookup/lookup.h"
#include "ui/palette/trial.h"
#include "ui/parts.h"

/* The gallery has two columns, and one more for each step of a wide window. */
#define WIDTH        232
#define COLUMN_WIDTH (DAPPLE_THUMBNAIL_WIDTH + 6)
#define USUAL_WINDOW 1300
#define WINDOW_STEP  280

/* Thumbnails wait until the settings rest, and leave the CPU to the preview. */
#define REST_MS 200

enum
{
  COLUMN_NAME,
  COLUMN_FACE,
  COLUMN_THUMBNAIL,
  N_COLUMNS
};

typedef struct
{
  GtkWidget       *box;
  DappleModel     *model;
  GPtrArray       *thumbnails;
  GtkListStore    *store; /* the thumbnails that match the search */
  GtkEntry        *search;
  GtkIconView     *view;
  GtkToggleButton *star, *only_favourites;
  gboolean         is_following; /* the model, and not the user */

  GeglBuffer  *picture;
  DappleSource miniature;
  guint        edition;
  guint        rest;
  DappleWorker worker;
} Gallery;

/* NULL past either end. */
static DappleThumbnail *
get_thumbnail (Gallery *gallery, gint row)
{
  GtkTreeModel    *store = GTK_TREE_MODEL (gallery->store);
  DappleThumbnail *thumbnail = NULL;
  GtkTreeIter      iter;

  if (row >= 0 && gtk_tree_model_iter_nth_child (store, &iter, NULL, row))
    gtk_tree_model_get (store, &iter, COLUMN_THUMBNAIL, &thumbnail, -1);

  return thumbnail;
}

static gint
get_row (GtkTreePath *path)
{
  return path ? gtk_tree_path_get_indices (path)[0] : -1;
}

static gint
get_selected_row (Gallery *gallery)
{
  g_autolist (GtkTreePath) paths =
      gtk_icon_view_get_selected_items (gallery->view);

  return get_row (paths ? paths->data : NULL);
}

static DappleThumbnail *
get_selected (Gallery *gallery)
{
  return get_thumbnail (gallery, get_selected_row (gallery));
}

static void
select_row (Gallery *gallery, gint row)
{
  g_autoptr (GtkTreePath) path = NULL;

  if (! get_thumbnail (gallery, row))
    return;

  path = gtk_tree_path_new_from_indices (row, -1);
  gtk_icon_view_set_cursor (gallery->view, path, NULL, FALSE);
  gtk_icon_view_select_path (gallery->view, path);
  gtk_icon_view_scroll_to_path (gallery->view, path, FALSE, 0, 0);
}

/* The view cannot scroll before it is on the screen. */
static void
reveal_selection (Gallery *gallery)
{
  select_row (gallery, get_selected_row (gallery));
}

/* Only the thumbnails in view are painted, one after another. */
static gboolean
start_next_thumbnail (Gallery *gallery)
{
  g_autoptr (GtkTreePath) first = NULL;
  g_autoptr (GtkTreePath) last = NULL;

  if (gallery->rest || ! gallery->model->job ||
      ! gtk_icon_view_get_visible_range (gallery->view, &first, &last))
    return GDK_EVENT_PROPAGATE;

  for (gint row = get_row (first);
       row <= get_row (last) && ! gallery->worker.running; row++)
    {
      DappleThumbnail *thumbnail = get_thumbnail (gallery, row);

      if (thumbnail->edition != gallery->edition)
        dapple_worker_request (
            &gallery->worker,
            dapple_trial_new (gallery->model, &gallery->miniature, thumbnail));
      thumbnail->edition = gallery->edition;
    }

  return GDK_EVENT_PROPAGATE;
}

static void
finish_thumbnail (gpointer data, gpointer trial)
{
  Gallery *gallery = data;

  dapple_trial_finish (trial);
  gtk_widget_queue_draw (GTK_WIDGET (gallery->view));
  start_next_thumbnail (gallery);
}

static void
end_rest (gpointer data)
{
  Gallery *gallery = data;

  gallery->rest = 0;
  if (dapple_model_is_busy (gallery->model))
    {
      gallery->rest = g_timeout_add_once (REST_MS, end_rest, gallery);
      return;
    }

  gallery->edition++;
  dapple_source_clear (&gallery->miniature);
  start_next_thumbnail (gallery);
}

static void
outdate_thumbnails (Gallery *gallery, const GParamSpec *changed)
{
  if (changed && g_str_equal (changed->name, "palette"))
    return;

  g_clear_handle_id (&gallery->rest, g_source_remove);
  gallery->rest = g_timeout_add_once (REST_MS, end_rest, gallery);
}

static gboolean
has_value (gconstpointer thumbnail, gconstpointer value)
{
  return g_str_equal (((const DappleThumbnail *) thumbnail)->value, value);
}

static void
select_current (Gallery *gallery)
{
  const gchar     *value = gallery->model->settings.palette;
  DappleThumbnail *thumbnail = get_selected (gallery);

  if (thumbnail && has_value (thumbnail, value))
    return;

  gallery->is_following = TRUE;
  gtk_icon_view_unselect_all (gallery->view);
  for (gint row = 0; (thumbnail = get_thumbnail (gallery, row)); row++)
    if (has_value (thumbnail, value))
      select_row (gallery, row);
  gallery->is_following = FALSE;
}

static void
fill (Gallery *gallery)
{
  GtkAdjustment *scroll =
      gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (gallery->view));

  /* This ends a glide, which would run on past the end of a shorter list. */
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll));

  gallery->is_following = TRUE;
  gtk_list_store_clear (gallery->store);
  gallery->is_following = FALSE;

  for (guint i = 0; i < gallery->thumbnails->len; i++)
    {
      DappleThumbnail  *thumbnail = gallery->thumbnails->pdata[i];
      g_autofree gchar *caption = dapple_thumbnail_get_caption (thumbnail);

      if ((thumbnail->is_favourite ||
           ! gtk_toggle_button_get_active (gallery->only_favourites)) &&
          dapple_thumbnail_matches (thumbnail,
                                    gtk_entry_get_text (gallery->search)))
        gtk_list_store_insert_with_values (
            gallery->store, NULL, -1, COLUMN_NAME, caption, COLUMN_FACE,
            thumbnail->face, COLUMN_THUMBNAIL, thumbnail, -1);
    }

  select_current (gallery);
}

/* A palette that was opened or saved just now joins the others at the end, so
 * that none of them moves. */
static void
adopt_current (Gallery *gallery)
{
  const gchar      *value = gallery->model->settings.palette;
  g_autofree gchar *name = NULL;

  if (gallery->model->error ||
      g_ptr_array_find_with_equal_func (gallery->thumbnails, value, has_value,
                                        NULL) ||
      ! (name = dapple_lookup_palette_name (value)))
    return;

  dapple_thumbnails_add (gallery->thumbnails,
                         &(DappleCatalogEntry) { DAPPLE_PALETTE_USER, name,
                                                 NULL, (gchar *) value },
                         gtk_widget_get_scale_factor (gallery->box));
  fill (gallery);
}

static void
show_model (Gallery *gallery)
{
  GeglBuffer *pixels = gallery->model->picture ?
                           gallery->model->picture->source.pixels :
                           NULL;

  if (g_set_object (&gallery->picture, pixels))
    outdate_thumbnails (gallery, NULL);

  adopt_current (gallery);
  select_current (gallery);
}

static void
take_selection (Gallery *gallery)
{
  DappleThumbnail *thumbnail = get_selected (gallery);

  /* The swatches that were switched off were another palette's. */
  if (thumbnail && ! gallery->is_following &&
      ! g_str_equal (thumbnail->value, gallery->model->settings.palette))
    g_object_set (gallery->model->config, "palette", thumbnail->value,
                  "skip-colors", "", NULL);

  g_object_set (gallery->star, "sensitive", thumbnail != NULL, "active",
                thumbnail && thumbnail->is_favourite, NULL);
}

static void
take_star (Gallery *gallery)
{
  DappleThumbnail *thumbnail = get_selected (gallery);
  gboolean         is_favourite = gtk_toggle_button_get_active (gallery->star);
  g_autoptr (GError) error = NULL;

  gtk_button_set_label (GTK_BUTTON (gallery->star), is_favourite ? "★" : "☆");
  if (! thumbnail || thumbnail->is_favourite == is_favourite)
    return;

  if (! dapple_thumbnail_set_favourite (thumbnail, is_favourite, &error))
    gimp_message (error->message);

  fill (gallery);
}

static gboolean
follow_window (GtkWidget *box, GdkEventConfigure *event)
{
  gtk_widget_set_size_request (box,
                               WIDTH + MAX (event->width - USUAL_WINDOW, 0) /
                                           WINDOW_STEP * COLUMN_WIDTH,
                               -1);

  return GDK_EVENT_PROPAGATE;
}

/* Left and Right go on into the next row, so one key visits every palette. */
static gboolean
wrap_round (Gallery *gallery, GtkDirectionType direction)
{
  if (direction == GTK_DIR_LEFT || direction == GTK_DIR_RIGHT)
    select_row (gallery, get_selected_row (gallery) +
                             (direction == GTK_DIR_LEFT ? -1 : 1));

  return GDK_EVENT_STOP;
}

static gboolean
leave_search (Gallery *gallery, GdkEventKey *event)
{
  if (event->keyval != GDK_KEY_Down && event->keyval != GDK_KEY_Return)
    return GDK_EVENT_PROPAGATE;

  select_row (gallery, MAX (get_selected_row (gallery), 0));
  gtk_widget_grab_focus (GTK_WIDGET (gallery->view));

  return GDK_EVENT_STOP;
}

static gboolean
describe_thumbnail (Gallery    *gallery,
                    gint        x,
                    gint        y,
                    gboolean    by_keyboard,
                    GtkTooltip *tooltip)
{
  g_autoptr (GtkTreePath) path = NULL;
  g_autofree gchar       *text = NULL;

  if (! gtk_icon_view_get_tooltip_context (gallery->view, &x, &y, by_keyboard,
                                           NULL, &path, NULL))
    return FALSE;

  text = dapple_thumbnail_describe (get_thumbnail (gallery, get_row (path)));
  gtk_tooltip_set_text (tooltip, text);
  gtk_icon_view_set_tooltip_item (gallery->view, tooltip, path);

  return TRUE;
}

static void
clear (Gallery *gallery)
{
  g_signal_handlers_disconnect_by_data (gallery->model->config, gallery);
  g_signal_handlers_disconnect_by_data (gallery->view, gallery);
  g_clear_handle_id (&gallery->rest, g_source_remove);
  dapple_worker_stop (&gallery->worker);
  g_clear_object (&gallery->store);
  g_clear_object (&gallery->picture);
  dapple_source_clear (&gallery->miniature);
  g_clear_pointer (&gallery->thumbnails, g_ptr_array_unref);
}

static void
create_view (Gallery *gallery)
{
  GtkCellRenderer  *face = gtk_cell_renderer_pixbuf_new ();
  g_autoptr (GList) cells = NULL;
  GtkCellLayout    *layout;

  /* Screen readers know only of the view's own text column. */
  gallery->view = g_object_new (
      GTK_TYPE_ICON_VIEW, "model", gallery->store, "text-column", COLUMN_NAME,
      "item-width", DAPPLE_THUMBNAIL_WIDTH, "item-padding", 3, "margin", 4,
      "row-spacing", 0, "column-spacing", 0, "has-tooltip", TRUE, NULL);
  layout = GTK_CELL_LAYOUT (gallery->view);
  cells = gtk_cell_layout_get_cells (layout);
  g_object_set (cells->data, "scale", PANGO_SCALE_SMALL, "xpad", 0, "ypad", 1,
                "single-paragraph-mode", TRUE, NULL);

  gtk_cell_layout_pack_start (layout, face, FALSE);
  gtk_cell_layout_add_attribute (layout, face, "surface", COLUMN_FACE);
  dapple_widget_set_name (GTK_WIDGET (gallery->view), _("Palette gallery"));

  g_signal_connect_data (gallery->view, "map", G_CALLBACK (reveal_selection),
                         gallery, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (gallery->view, "draw",
                            G_CALLBACK (start_next_thumbnail), gallery);
  g_signal_connect_swapped (gallery->view, "selection-changed",
                            G_CALLBACK (take_selection), gallery);
  g_signal_connect_swapped (gallery->view, "keynav-failed",
                            G_CALLBACK (wrap_round), gallery);
  g_signal_connect_swapped (gallery->view, "query-tooltip",
                            G_CALLBACK (describe_thumbnail), gallery);
}

GtkWidget *
dapple_gallery_new (DappleDialog *dialog)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *box = dapple_vbox_new (DAPPLE_SPACING, bar, NULL);
  Gallery   *gallery = dapple_widget_new_state (box, sizeof *gallery,
                                                G_CALLBACK (clear));

  gallery->model = dialog->model;
  gallery->box = box;
  gallery->thumbnails =
      dapple_thumbnails_new (gtk_widget_get_scale_factor (box));
  gallery->store = gtk_list_store_new (
      N_COLUMNS, G_TYPE_STRING, CAIRO_GOBJECT_TYPE_SURFACE, G_TYPE_POINTER);
  gallery->worker = (DappleWorker) { dapple_trial_work, finish_thumbnail,
                                     dapple_trial_free, .owner = gallery };
  gallery->edition = 1;
  gtk_widget_set_size_request (box, WIDTH, -1);

  gallery->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                  _("Name or colour count"), "width-chars", 1,
                                  "hexpand", TRUE, "parent", bar, NULL);
  gtk_drag_dest_unset (GTK_WIDGET (gallery->search));
  dapple_widget_set_name (GTK_WIDGET (gallery->search), _("Find a palette"));
  gallery->star = g_object_new (
      GTK_TYPE_TOGGLE_BUTTON, "label", "☆", "relief", GTK_RELIEF_NONE,
      "sensitive", FALSE, "tooltip-text", _("Favourite"), "parent", bar, NULL);
  dapple_widget_set_name (GTK_WIDGET (gallery->star), _("Favourite"));

  create_view (gallery);
  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                GTK_POLICY_EXTERNAL, "overlay-scrolling", FALSE, "shadow-type",
                GTK_SHADOW_IN, "vexpand", TRUE, "child", gallery->view,
                "parent", box, NULL);
  gallery->only_favourites = g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                           _("Only favourites"), "parent", box,
                                           NULL);
  fill (gallery);

  g_signal_connect_swapped (gallery->search, "changed", G_CALLBACK (fill),
                            gallery);
  g_signal_connect_swapped (gallery->search, "key-press-event",
                            G_CALLBACK (leave_search), gallery);
  g_signal_connect_swapped (gallery->star, "toggled", G_CALLBACK (take_star),
                            gallery);
  g_signal_connect_swapped (gallery->only_favourites, "toggled",
                            G_CALLBACK (fill), gallery);
  g_signal_connect_object (dialog, "configure-event",
                           G_CALLBACK (follow_window), box, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (dialog->model->config, "notify",
                            G_CALLBACK (outdate_thumbnails), gallery);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), gallery);

  return box;
}
