/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The menu of looks, which every dialog has. */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "lookup/look-config.h"
#include "ui/parts.h"
#include "ui/widgets/form.h"

/* The look that was taken or saved last, and the settings that it gave. */
typedef struct
{
  gchar   *name;
  gchar   *text;
  gboolean is_saved;
} Origin;

typedef struct
{
  DappleDialog *dialog;
  DappleModel  *model;
  GtkWidget    *button, *label;

  Origin      origin;
  GHashTable *earlier; /* origins, by the settings to which Undo may return */
} Looks;

static DappleLook *
get_current (const DappleModel *model)
{
  return model->error ?
             NULL :
             dapple_look_new_from_config (model->config, &model->resources);
}

static gchar *
spell_current (const DappleModel *model)
{
  g_autoptr (DappleLook) look = get_current (model);

  return look ? dapple_look_to_text (look) : NULL;
}

static void
origin_set (Origin *origin, const Origin *other)
{
  g_set_str (&origin->name, other->name);
  g_set_str (&origin->text, other->text);
  origin->is_saved = other->is_saved;
}

static void
origin_free (gpointer origin)
{
  origin_set (origin, &(Origin) { 0 });
  g_free (origin);
}

static void
keep_origin (Looks *looks)
{
  gchar  *text = spell_current (looks->model);
  Origin *copy;

  if (! text)
    return;

  copy = g_new0 (Origin, 1);
  origin_set (copy, &looks->origin);
  g_hash_table_insert (looks->earlier, text, copy);
}

static void
show_model (Looks *looks)
{
  g_autofree gchar *text = looks->origin.name ||
                                   g_hash_table_size (looks->earlier) > 0 ?
                               spell_current (looks->model) :
                               NULL;
  g_autofree gchar *label = NULL;

  if (text && g_hash_table_contains (looks->earlier, text))
    origin_set (&looks->origin, g_hash_table_lookup (looks->earlier, text));

  if (! looks->origin.name)
    label = g_strdup (_("Looks"));
  else if (g_strcmp0 (text, looks->origin.text) == 0)
    label = g_strdup (looks->origin.name);
  else
    label = g_strconcat (looks->origin.name, " •", NULL);

  dapple_label_set_text (looks->label, label);
  atk_object_set_description (gtk_widget_get_accessible (looks->button), label);
}

static void
remember (Looks *looks, const gchar *name, gboolean is_saved)
{
  dapple_model_update (looks->model);
  g_set_str (&looks->origin.name, name);
  g_free (looks->origin.text);
  looks->origin.text = spell_current (looks->model);
  looks->origin.is_saved = is_saved;
  keep_origin (looks);
  show_model (looks);
}

/* A built-in look cannot know the sprite's cells, alpha, anchor or size. */
static gboolean
describes_sprite (const DappleArgument *row)
{
  return row != dapple_setting_find (row->name) ||
         g_regex_match_simple ("^(cell|alpha|outline|background|key|anchor)",
                               row->name, 0, 0);
}

/* Whatever went before, a look comes out the same. One with no palette is for
 * any.
 */
static void
take (Looks *looks, const DappleLook *look, gboolean is_built_in)
{
  GimpProcedureConfig *config = looks->model->config;
  g_autofree gchar    *unused = dapple_look_describe_unused (look, config,
                                                             GIMP_RUN_INTERACTIVE);

  keep_origin (looks);
  g_object_freeze_notify (G_OBJECT (config));
  for (gsize i = 0; dapple_look_tables[i]; i++)
    for (const DappleArgument *row = dapple_look_tables[i]; row->name; row++)
      if (dapple_look_find (look, row->name) ||
          ! (g_str_equal (row->name, "palette") ||
             (is_built_in && describes_sprite (row))))
        dapple_config_set_from_look (config, row, look);
  g_object_thaw_notify (G_OBJECT (config));

  if (unused)
    dapple_panel_tell (looks->dialog->panel, NULL, GTK_MESSAGE_INFO, unused);
}

/* A file that cannot be read leaves the settings as they were. */
static void
take_file (Looks       *looks,
           const gchar *path,
           const gchar *name,
           gboolean     is_saved)
{
  g_autoptr (GError)     error = NULL;
  g_autoptr (DappleLook) look = dapple_look_read_file (path, &error);

  if (! look)
    {
      dapple_panel_tell (looks->dialog->panel, NULL, GTK_MESSAGE_ERROR,
                         error->message);
      return;
    }

  take (looks, look, FALSE);
  remember (looks, name, is_saved);
}

static void
take_saved (Looks *looks, GtkMenuItem *item)
{
  g_autofree gchar *path =
      dapple_looks_get_path (gtk_menu_item_get_label (item));

  take_file (looks, path, gtk_menu_item_get_label (item), TRUE);
}

static void
take_built_in (Looks *looks, GtkMenuItem *item)
{
  g_autoptr (DappleLook) look =
      dapple_look_new_built_in (g_object_get_data (G_OBJECT (item), "look"));

  take (looks, look, TRUE);
  remember (looks, gtk_menu_item_get_label (item), FALSE);
}

static void
take_last (Looks *looks)
{
  g_autofree gchar *path = dapple_looks_get_last_path ();

  take_file (looks, path, NULL, FALSE);
}

static void
take_foreign (Looks *looks, const gchar *path)
{
  g_autofree gchar *name = g_filename_display_basename (path);

  if (g_str_has_suffix (name, DAPPLE_LOOK_SUFFIX))
    name[strlen (name) - strlen (DAPPLE_LOOK_SUFFIX)] = '\0';

  take_file (looks, path, name, FALSE);
}

static void
take_drop (Looks *looks, const gchar *path)
{
  if (g_str_has_suffix (path, DAPPLE_LOOK_SUFFIX))
    take_foreign (looks, path);
}

static void
open_file (Looks *looks)
{
  g_autoptr (GtkFileChooserNative) native = gtk_file_chooser_native_new (
      _("Open a Look"), GTK_WINDOW (looks->dialog),
      GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileFilter    *filter = gtk_file_filter_new ();
  g_autofree gchar *path = NULL;

  gtk_file_filter_set_name (filter, _("Looks"));
  gtk_file_filter_add_pattern (filter, "*" DAPPLE_LOOK_SUFFIX);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (native), filter);

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) ==
          GTK_RESPONSE_ACCEPT &&
      (path = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (native))))
    take_foreign (looks, path);
}

static void
show_folder (Looks *looks)
{
  g_autofree gchar *path = looks->origin.is_saved ?
                               dapple_looks_get_path (looks->origin.name) :
                               dapple_looks_get_folder ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree gchar *text = g_strdup_printf (_("Looks are files: %s"),
                                            gimp_file_get_utf8_name (file));

  /* The path is of use even where there is no file manager. */
  gimp_file_show_in_file_manager (file, NULL);
  dapple_panel_tell (looks->dialog->panel, NULL, GTK_MESSAGE_INFO, text);
}

/* Undo returns to no look that has been written over, renamed or deleted. */
static gboolean
save_look (DappleForm *form, GError **error)
{
  Looks                 *looks = form->data;
  g_autofree gchar      *name = dapple_form_get_text (form);
  g_autofree gchar      *path = dapple_looks_get_path (name);
  g_autoptr (DappleLook) look = get_current (looks->model);

  if (! look || ! dapple_look_write_file (look, path, error))
    return FALSE;

  g_hash_table_remove_all (looks->earlier);
  remember (looks, name, TRUE);

  return TRUE;
}

/* With no name to type, it deletes it. */
static gboolean
rename_look (DappleForm *form, GError **error)
{
  Looks            *looks = form->data;
  g_autofree gchar *name = form->entry ? dapple_form_get_text (form) : NULL;
  g_autofree gchar *file_name = g_strconcat (name, DAPPLE_LOOK_SUFFIX, NULL);
  g_autofree gchar *path = dapple_looks_get_path (looks->origin.name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) renamed = NULL;

  if (! name && ! g_file_delete (file, NULL, error))
    return FALSE;

  if (name && ! g_str_equal (name, looks->origin.name))
    {
      renamed = g_file_set_display_name (file, file_name, NULL, error);
      if (! renamed)
        return FALSE;
    }

  g_hash_table_remove_all (looks->earlier);
  g_set_str (&looks->origin.name, name);
  looks->origin.is_saved = name != NULL;
  show_model (looks);

  return TRUE;
}

/* Nothing is replaced unless the button has said so. */
static void
judge_name (DappleForm *form)
{
  const Looks       *looks = form->data;
  gboolean           is_saving = form->submit == save_look;
  g_autofree gchar  *name = dapple_form_get_text (form);
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *own = is_saving ?
                               NULL :
                               dapple_looks_get_path (looks->origin.name);
  g_autofree gchar  *path = dapple_looks_check_name (name, &error) ?
                                dapple_looks_get_path (name) :
                                NULL;
  gboolean is_taken = path && g_file_test (path, G_FILE_TEST_EXISTS) &&
                      g_strcmp0 (path, own) != 0;

  if (is_taken && ! is_saving)
    g_set_error (&error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                 _("Another look has this name. Choose another."));

  if (error)
    dapple_note_set (form->note, GTK_MESSAGE_ERROR,
                     *name ? error->message : NULL);
  else
    dapple_note_set (form->note, GTK_MESSAGE_INFO,
                     is_taken ? _("You have a look of this name already.") :
                                NULL);

  gtk_widget_set_sensitive (form->button, ! error);
  if (is_saving)
    dapple_label_set_text (form->button, is_taken ? _("Replace") : _("Save"));
}

static void
ask_for_name (Looks *looks, const gchar *verb, DappleFormFunc submit)
{
  const gchar *name = looks->origin.name;
  GtkWidget   *entry = g_object_new (
      GTK_TYPE_ENTRY, "text",
      name && dapple_looks_check_name (name, NULL) ? name : "", NULL);
  DappleForm *form = dapple_form_show (looks->button, _("Name"), entry, verb,
                                       submit, looks);

  g_signal_connect_swapped (entry, "changed", G_CALLBACK (judge_name), form);
  judge_name (form);
}

static void
ask_to_save (Looks *looks)
{
  ask_for_name (looks, _("Save"), save_look);
}

static void
ask_to_rename (Looks *looks)
{
  ask_for_name (looks, _("Rename"), rename_look);
}

static void
ask_to_delete (Looks *looks)
{
  g_autofree gchar *text = g_strdup_printf (
      _("Delete the look “%s” for good?"), looks->origin.name);
  DappleForm *form = dapple_form_show (looks->button, NULL, NULL, _("Delete"),
                                       rename_look, looks);

  dapple_note_set (form->note, GTK_MESSAGE_INFO, text);
}

/* Each time, because another dialog or a colleague may have added a look. */
static void
fill_menu (GtkWidget *menu, Looks *looks)
{
  g_auto (GStrv)    names = dapple_looks_list_names ();
  g_autofree gchar *last = dapple_looks_get_last_path ();

  gtk_container_foreach (GTK_CONTAINER (menu),
                         (GtkCallback) (GCallback) gtk_widget_destroy, NULL);
  gtk_widget_set_sensitive (dapple_menu_add (menu, _("Save Look..."),
                                             G_CALLBACK (ask_to_save), looks),
                            ! looks->model->error);
  gtk_widget_set_sensitive (
      dapple_menu_add (menu, _("Export Shader..."),
                       G_CALLBACK (dapple_shader_dialog_run), looks->dialog),
      ! looks->model->error);
  if (looks->origin.is_saved)
    {
      dapple_menu_add (menu, _("Rename Look..."), G_CALLBACK (ask_to_rename),
                       looks);
      dapple_menu_add (menu, _("Delete Look..."), G_CALLBACK (ask_to_delete),
                       looks);
    }

  dapple_menu_add (menu, NULL, NULL, NULL);
  for (gsize i = 0; names[i]; i++)
    dapple_menu_add (menu, names[i], G_CALLBACK (take_saved), looks);
  gtk_widget_set_sensitive (dapple_menu_add (menu,
                                             _("Last Used in the Main Dialog"),
                                             G_CALLBACK (take_last), looks),
                            g_file_test (last, G_FILE_TEST_EXISTS));

  dapple_menu_add (menu, NULL, NULL, NULL);
  for (const DappleBuiltInLook *look = dapple_built_in_looks; look->name;
       look++)
    g_object_set_data (
        G_OBJECT (dapple_menu_add (menu, _(look->name),
                                   G_CALLBACK (take_built_in), looks)),
        "look", (gpointer) look);

  dapple_menu_add (menu, NULL, NULL, NULL);
  dapple_menu_add (menu, _("Open a Look File..."), G_CALLBACK (open_file),
                   looks);
  dapple_menu_add (menu, _("Show the Folder of Looks"),
                   G_CALLBACK (show_folder), looks);
}

static void
clear (Looks *looks)
{
  gtk_window_remove_mnemonic (GTK_WINDOW (looks->dialog), GDK_KEY_k,
                              looks->button);
  origin_set (&looks->origin, &(Origin) { 0 });
  g_hash_table_unref (looks->earlier);
}

GtkWidget *
dapple_looks_button_new (DappleDialog *dialog)
{
  GtkWidget *menu = gtk_menu_new ();
  GtkWidget *button = g_object_new (
      GTK_TYPE_MENU_BUTTON, "popup", menu, "tooltip-text",
      _("Save these settings as a look, or start from one (Alt+K)"), NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1,
                                   NULL);
  Looks     *looks = dapple_widget_new_state (button, sizeof *looks,
                                              G_CALLBACK (clear));

  *looks = (Looks) { dialog, dialog->model, button, label,
                     .earlier = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                       g_free, origin_free) };
  gtk_widget_destroy (gtk_bin_get_child (GTK_BIN (button)));
  gtk_container_add (
      GTK_CONTAINER (button),
      dapple_hbox_new (DAPPLE_SPACING, dapple_stretch (label),
                       gtk_image_new_from_icon_name ("pan-down-symbolic",
                                                     GTK_ICON_SIZE_MENU),
                       NULL));
  dapple_widget_set_name (button, _("Looks"));
  gtk_window_add_mnemonic (GTK_WINDOW (dialog), GDK_KEY_k, button);

  dapple_model_watch (dialog->model, G_CALLBACK (show_model), looks);
  g_signal_connect (menu, "show", G_CALLBACK (fill_menu), looks);
  dapple_widget_take_drops (dialog, G_CALLBACK (take_drop), looks);

  return button;
}

/* Failing to is no reason to hold up the work. */
void
dapple_looks_save_last (DappleDialog *dialog)
{
  g_autoptr (DappleLook) look = get_current (dialog->model);
  g_autofree gchar      *path = dapple_looks_get_last_path ();

  if (look)
    dapple_look_write_file (look, path, NULL);
}
