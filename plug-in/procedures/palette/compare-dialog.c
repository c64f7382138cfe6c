/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/compare-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "lookup/lookup.h"
#include "procedures/palette/contact-sheet.h"
#include "ui/dialog.h"

#define VALUE_KEY "dapple-value"
#define N_COLUMNS 2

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

  gtk_label_set_ellipsize (label, PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_max_width_chars (label, 24);
  gtk_widget_set_tooltip_text (check, entry->name);
  gtk_widget_set_sensitive (check, ! strchr (entry->value, ';'));
  g_object_set_data_full (G_OBJECT (check), VALUE_KEY, g_strdup (entry->value),
                          g_free);

  show_list (config, NULL, GTK_TOGGLE_BUTTON (check));
  g_signal_connect_object (config, "notify::palettes", G_CALLBACK (show_list),
                           check, 0);
  g_signal_connect (check, "toggled", G_CALLBACK (edit_list), config);

  return check;
}

static void
add_checks (GtkWidget        *page,
            const gchar      *title,
            const GPtrArray  *catalog,
            DapplePaletteKind kind,
            GObject          *config)
{
  GtkWidget *frame = gimp_frame_new (title);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE,
                                  NULL);
  gint       count = 0;

  for (guint i = 0; i < catalog->len; i++)
    if (((const DappleCatalogEntry *) catalog->pdata[i])->kind == kind)
      {
        gtk_grid_attach (GTK_GRID (grid), new_check (catalog->pdata[i], config),
                         count % N_COLUMNS, count / N_COLUMNS, 1, 1);
        count++;
      }

  gtk_container_add (GTK_CONTAINER (frame), grid);
  gtk_container_add (GTK_CONTAINER (page), frame);
  gtk_widget_set_no_show_all (frame, count == 0);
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

static const DappleHooks hooks = { .check = check_list };

gboolean
dapple_compare_dialog_run (GimpProcedureConfig *config,
                           GimpImage           *image,
                           GimpDrawable       **drawables)
{
  g_autoptr (GPtrArray) catalog = dapple_lookup_catalog ();
  gboolean              has_picture = drawables && drawables[0];
  DappleDialog         *dialog = dapple_dialog_new (
      config, _("Dapple Contact Sheet"), "contact-sheet.html",
      has_picture ? image : NULL, has_picture ? drawables : NULL);
  GtkWidget *page = dapple_panel_add_page (dialog->panel, _("Sheet"));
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

  dapple_panel_add_row (dialog->panel, page, "palettes", NULL);
  gtk_container_add (GTK_CONTAINER (page),
                     dapple_dim_label_new (_("With none chosen, the sheet "
                                             "shows every bundled palette.")));
  add_checks (page, _("Your palettes"), catalog, DAPPLE_PALETTE_USER,
              G_OBJECT (config));
  add_checks (page, _("Bundled"), catalog, DAPPLE_PALETTE_BUNDLED,
              G_OBJECT (config));
  add_checks (page, _("GIMP’s palettes"), catalog, DAPPLE_PALETTE_GIMP,
              G_OBJECT (config));
  dapple_panel_add_row (dialog->panel, NULL, "size", NULL);
  dapple_panel_add_row (dialog->panel, NULL, "sample-merged", NULL);

  dapple_model_add_hooks (dialog->model, &hooks, NULL);
  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}
