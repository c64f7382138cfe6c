/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The swatches, and the buttons that change the palette as a whole. */

#include <glib/gi18n-lib.h>

#include "formats/palette-file.h"
#include "lookup/gimp-palette.h"
#include "lookup/look.h"
#include "lookup/lookup.h"
#include "ui/palette/extraction.h"
#include "ui/parts.h"
#include "ui/widgets/color-popover.h"
#include "ui/widgets/form.h"

typedef struct
{
  DapplePanel *panel;
  DappleModel *model;
  GtkWidget   *add, *remove, *more;
  GtkWidget   *count;

} Tools;

static void
complain (Tools *tools, const GError *error)
{
  dapple_panel_tell (tools->panel, "palette", GTK_MESSAGE_ERROR,
                     error->message);
}

static void
reverse (Tools *tools)
{
  const DapplePalette *old = &tools->model->resources.palette;
  DapplePalette        palette = *old;

  for (gint i = 0; i < old->n_colors; i++)
    palette.colors[i] = old->colors[old->n_colors - 1 - i];

  dapple_model_set_palette (tools->model, &palette);
}

static void
take_context_colors (Tools *tools)
{
  GeglColor *foreground = gimp_context_get_foreground ();
  GeglColor *background = gimp_context_get_background ();

  dapple_model_set_palette (
      tools->model,
      &(DapplePalette) { 2,
                         { dapple_color_from_gegl (foreground),
                           dapple_color_from_gegl (background) } });
  g_object_unref (foreground);
  g_object_unref (background);
}

static void
paste (Tools *tools)
{
  g_autofree gchar *text =
      gtk_clipboard_wait_for_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD));
  DapplePalette      palette = { 0 };
  g_autoptr (GError) error = NULL;

  if (! text)
    dapple_panel_tell (tools->panel, "palette", GTK_MESSAGE_ERROR,
                       _("The clipboard holds no text. Copy some hex codes "
                         "first."));
  else if (dapple_palette_read_data (&palette, (const guint8 *) text,
                                     strlen (text), &error))
    dapple_model_set_palette (tools->model, &palette);
  else
    complain (tools, error);
}

/* A file that cannot be read leaves the palette as it was. */
static void
take_file (Tools *tools, const gchar *path)
{
  g_autofree gchar  *name = path ? g_filename_display_name (path) : NULL;
  DapplePalette      palette = { 0 };
  g_autoptr (GError) error = NULL;

  if (! name)
    return;

  if (! dapple_lookup_palette (name, &palette, &error))
    {
      complain (tools, error);
      return;
    }

  g_object_set (tools->model->config, "palette", name, NULL);
  dapple_model_reload (tools->model);
}

/* It starts at the palette's own file, or else among the user's. */
static void
open_file (Tools *tools)
{
  const gchar      *now = tools->model->settings.palette;
  g_autofree gchar *folder = dapple_lookup_user_folder ();
  g_autofree gchar *path = dapple_choose_path (
      tools->more, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open a palette file"),
      g_path_is_absolute (now) ? now : folder);

  take_file (tools, path);
}

static void
take_drop (Tools *tools, const gchar *path)
{
  if (! g_str_has_suffix (path, DAPPLE_LOOK_SUFFIX))
    take_file (tools, path);
}

static gboolean
save (DappleForm *form, GError **error)
{
  Tools        *tools = form->data;
  DapplePalette palette = tools->model->resources.palette;
  DapplePalette found = { 0 };
  GimpPalette  *saved = dapple_palette_save_to_gimp (
      &palette, gtk_entry_get_text (GTK_ENTRY (form->entry)), error);
  g_autofree gchar *name = NULL;
  g_autofree gchar *text = NULL;

  if (! saved)
    return FALSE;

  /* A name such as "facade" or "gameboy" would be read as something else. */
  name = gimp_resource_get_name (GIMP_RESOURCE (saved));
  if (dapple_lookup_palette (name, &found, NULL) &&
      dapple_palettes_agree (&found, &palette))
    g_object_set (tools->model->config, "palette", name, NULL);

  dapple_model_update (tools->model);
  text = g_strdup_printf (_("Saved as the GIMP palette “%s”."), name);
  dapple_panel_tell (tools->panel, "palette", GTK_MESSAGE_INFO, text);

  return TRUE;
}

static void
ask_for_name (Tools *tools)
{
  g_autofree gchar *name =
      dapple_lookup_palette_name (tools->model->settings.palette);

  dapple_form_show (
      tools->more, _("Name"),
      g_object_new (GTK_TYPE_ENTRY, "text", name ? name : "Dapple", NULL),
      _("Save"), save, tools);
}

/* The rarer tools, in words. */
static GtkWidget *
create_menu (Tools *tools)
{
  GtkWidget *menu = gtk_menu_new ();

  dapple_menu_add (menu, _("Open a palette file"), G_CALLBACK (open_file),
                   tools);
  dapple_menu_add (menu, _("Paste hex codes"), G_CALLBACK (paste), tools);
  dapple_menu_add (menu, _("Take the foreground and background colours"),
                   G_CALLBACK (take_context_colors), tools);
  dapple_menu_add (menu, _("Reverse the list"), G_CALLBACK (reverse), tools);
  dapple_menu_add (menu, _("Save as a GIMP palette"),
                   G_CALLBACK (ask_for_name), tools);
  tools->more = g_object_new (GTK_TYPE_MENU_BUTTON, "popup", menu, NULL);

  return dapple_button_set_icon (tools->more, "pan-down-symbolic",
                                 _("More palette tools"));
}

static void
show_model (const Tools *tools)
{
  gint              count = tools->model->resources.palette.n_colors;
  g_autofree gchar *text = dapple_count_colors (count);

  dapple_label_set_text (tools->count, text);
  gtk_widget_set_sensitive (tools->add, count < DAPPLE_MAX_COLORS);
  gtk_widget_set_sensitive (tools->remove, count > 1);
}

void
dapple_palette_tools_add (DappleDialog *dialog)
{
  DappleModel    *model = dialog->model;
  DappleRow      *row = dapple_panel_get_row (dialog->panel, "palette");
  DappleSwatches *swatches = dapple_swatches_new (model);
  GtkWidget      *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  Tools          *tools = dapple_widget_new_state (bar, sizeof *tools, NULL);

  *tools = (Tools) { .panel = dialog->panel, .model = model };

  tools->add = dapple_box_add_tool (bar, GIMP_ICON_LIST_ADD, _("Add a colour"),
                                    G_CALLBACK (dapple_swatches_add), swatches);
  tools->remove =
      dapple_box_add_tool (bar, GIMP_ICON_LIST_REMOVE, _("Remove the colour"),
                           G_CALLBACK (dapple_swatches_remove), swatches);
  dapple_extraction_add_tools (bar, model, swatches);
  gtk_container_add (GTK_CONTAINER (bar), create_menu (tools));

  tools->count = dapple_dim_label_new (NULL);
  gtk_box_pack_end (GTK_BOX (bar), tools->count, FALSE, FALSE, 0);

  gtk_container_add (GTK_CONTAINER (row), GTK_WIDGET (swatches));
  gtk_container_add (GTK_CONTAINER (row), bar);
  gtk_widget_show (GTK_WIDGET (swatches));
  gtk_widget_show_all (bar);

  dapple_widget_take_drops (dialog, G_CALLBACK (take_drop), tools);

  dapple_model_watch (model, G_CALLBACK (show_model), tools);
}
