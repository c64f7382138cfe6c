/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/compare-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/shown.h"
#include "lookup/lookup.h"
#include "procedures/palette/contact-sheet.h"
#include "ui/dialog.h"
#include "ui/machine/page.h"
#include "ui/pages/size-page.h"
#include "ui/palette/thumbnail.h"

#define VALUE_KEY  "dapple-value"
#define LIST_WIDTH 232

static GPtrArray *
get_list (GObject *config)
{
  g_autofree gchar *list = NULL;

  g_object_get (config, "palettes", &list, NULL);

  return dapple_contact_sheet_split_list (list);
}

static gboolean
find_in_list (GPtrArray *list, GtkToggleButton *check, guint *place)
{
  return g_ptr_array_find_with_equal_func (
      list, g_object_get_data (G_OBJECT (check), VALUE_KEY), g_str_equal,
      place);
}

static void
show_list (GObject         *config,
           GParamSpec *spec G_GNUC_UNUSED,
           GtkToggleButton *check)
{
  g_autoptr (GPtrArray) list = get_list (config);

  gtk_toggle_button_set_active (check, find_in_list (list, check, NULL));
}

static void
edit_list (GtkToggleButton *check, GObject *config)
{
  g_autoptr (GPtrArray) list = get_list (config);
  g_autofree gchar     *text = NULL;
  guint                 place;
  gboolean              is_listed = find_in_list (list, check, &place);

  if (is_listed == gtk_toggle_button_get_active (check))
    return;

  if (is_listed)
    g_ptr_array_remove_index (list, place);
  else
    g_ptr_array_add (
        list, g_strdup (g_object_get_data (G_OBJECT (check), VALUE_KEY)));

  text = g_strjoinv ("; ", (gchar **) list->pdata);
  g_object_set (config, "palettes", text, NULL);
}

static GtkWidget *
new_check (const DappleCatalogEntry *entry, GObject *config)
{
  GtkWidget *check = gtk_check_button_new_with_label (entry->name);
  GtkLabel  *label = GTK_LABEL (gtk_bin_get_child (GTK_BIN (check)));

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "max-width-chars", 20, "xalign", 0.0, NULL);
  gtk_widget_set_sensitive (check, ! strchr (entry->value, ';'));
  g_object_set_data_full (G_OBJECT (check), VALUE_KEY, g_strdup (entry->value),
                          g_free);

  show_list (config, NULL, GTK_TOGGLE_BUTTON (check));
  g_signal_connect_object (config, "notify::palettes", G_CALLBACK (show_list),
                           check, 0);
  g_signal_connect (check, "toggled", G_CALLBACK (edit_list), config);

  return check;
}

static gboolean
draw_bar (GtkWidget *bar, cairo_t *cr, DappleThumbnail *thumbnail)
{
  dapple_thumbnail_draw_bar (thumbnail, cr,
                             gtk_widget_get_allocated_width (bar));

  return GDK_EVENT_STOP;
}

/* Returns FALSE, and adds nothing, if the palette is empty. */
static gboolean
add_palette (GtkWidget *box, const DappleCatalogEntry *entry, GObject *config)
{
  DappleThumbnail *thumbnail = dapple_thumbnail_new (entry->name, NULL,
                                                     entry->value, 1);
  GtkWidget       *bar;

  if (dapple_thumbnail_is_empty (thumbnail))
    {
      dapple_thumbnail_free (thumbnail);
      return FALSE;
    }

  bar = g_object_new (GTK_TYPE_DRAWING_AREA, "height-request",
                      DAPPLE_BAR_HEIGHT, "margin-bottom", 2 * DAPPLE_SPACING,
                      NULL);
  g_object_set_data_full (G_OBJECT (bar), "thumbnail", thumbnail,
                          (GDestroyNotify) dapple_thumbnail_free);
  g_signal_connect (bar, "draw", G_CALLBACK (draw_bar), thumbnail);
  gtk_container_add (GTK_CONTAINER (box), new_check (entry, config));
  gtk_container_add (GTK_CONTAINER (box), bar);

  return TRUE;
}

static void
add_checks (GtkWidget        *list,
            const gchar      *title,
            const GPtrArray  *catalog,
            DapplePaletteKind kind,
            GObject          *config)
{
  GtkWidget *frame = gimp_frame_new (title);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gint       count = 0;

  for (guint i = 0; i < catalog->len; i++)
    if (((const DappleCatalogEntry *) catalog->pdata[i])->kind == kind)
      count += add_palette (box, catalog->pdata[i], config);

  gtk_container_add (GTK_CONTAINER (frame), box);
  gtk_container_add (GTK_CONTAINER (list), frame);
  gtk_widget_set_no_show_all (frame, count == 0);
}

static GtkWidget *
create_checklist (GObject *config)
{
  g_autoptr (GPtrArray) catalog = dapple_lookup_catalog ();
  GtkWidget            *list = g_object_new (GTK_TYPE_BOX, "orientation",
                                             GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                             "border-width", 6, NULL);

  add_checks (list, _("Your palettes"), catalog, DAPPLE_PALETTE_USER, config);
  add_checks (list, _("Bundled"), catalog, DAPPLE_PALETTE_BUNDLED, config);
  add_checks (list, _("GIMP’s palettes"), catalog, DAPPLE_PALETTE_GIMP,
              config);

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                       "shadow-type", GTK_SHADOW_IN, "width-request",
                       LIST_WIDTH, "vexpand", TRUE, "child", list, NULL);
}

/* The preview shows the hidden `palette`, so that follows the latest choice. */
static void
preview_last (GObject *config)
{
  g_autoptr (GPtrArray) list = get_list (config);
  const gchar  *last = list->len > 0 ? list->pdata[list->len - 1] : NULL;
  DapplePalette palette;

  if (last && dapple_lookup_palette (last, &palette, NULL))
    g_object_set (config, "palette", last, NULL);
  else
    gimp_config_reset_property (config, "palette");
}

/* A swap suits only palettes of one length. */
static void
drop_swap (GObject *config)
{
  g_autofree gchar *swap = NULL;

  g_object_get (config, "source-palette", &swap, NULL);
  if (swap && *swap)
    gimp_config_reset_property (config, "source-palette");
}

static gboolean
check_list (DappleModel *model, gpointer data G_GNUC_UNUSED, GError **error)
{
  g_autofree gchar     *list = NULL;
  g_autoptr (GPtrArray) palettes = NULL;

  g_object_get (model->config, "palettes", &list, NULL);
  palettes = dapple_contact_sheet_find_palettes (list, error);

  return palettes != NULL || dapple_blame (error, "palettes");
}

static DappleReadFunc
get_reader (DappleModel *model G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return dapple_source_init_shown;
}

static const DappleHooks hooks = { .get_reader = get_reader,
                                   .check = check_list };

gboolean
dapple_compare_dialog_run (GimpProcedureConfig *config,
                           GimpImage           *image,
                           GimpDrawable       **drawables)
{
  gboolean      has_picture = drawables && drawables[0];
  DappleDialog *dialog = dapple_dialog_new (
      config, _("Dapple Contact Sheet"), "palettes.html",
      has_picture ? image : NULL, has_picture ? drawables : NULL);
  DappleRow *list = dapple_panel_add_first_row (dialog->panel, "palettes");
  gboolean   accepted;

  preview_last (G_OBJECT (config));
  g_signal_connect (config, "notify::palettes", G_CALLBACK (preview_last),
                    NULL);

  drop_swap (G_OBJECT (config));
  g_signal_connect (config, "notify::source-palette", G_CALLBACK (drop_swap),
                    NULL);
  dapple_widget_set_shown (
      GTK_WIDGET (dapple_panel_get_row (dialog->panel, "palette")), FALSE);
  dapple_widget_set_shown (
      GTK_WIDGET (dapple_panel_get_row (dialog->panel, "source-palette")),
      FALSE);

  gtk_entry_set_placeholder_text (
      GTK_ENTRY (list->control),
      _("With none chosen, the sheet shows every bundled palette."));
  gtk_container_add (GTK_CONTAINER (dialog->palette_column),
                     create_checklist (G_OBJECT (config)));
  dapple_panel_add_row (dialog->panel, NULL, "size", NULL);
  dapple_panel_add_row (dialog->panel, NULL, "sample-merged", NULL);

  dapple_size_page_add (dialog);
  dapple_machine_page_add (dialog);
  dapple_model_add_hooks (dialog->model, &hooks, NULL);
  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}
