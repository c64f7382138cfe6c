/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/looks/looks.h"

#include <glib/gi18n-lib.h>

#include "lookup/look-config.h"
#include "ui/looks/look-names.h"
#include "ui/looks/shader-dialog.h"

G_DECLARE_FINAL_TYPE (DappleLooksButton,
                      dapple_looks_button,
                      DAPPLE,
                      LOOKS_BUTTON,
                      GtkMenuButton)

/* The look that was taken or saved last, and the settings that it gave. */
typedef struct
{
  gchar   *name;
  gchar   *text;
  gboolean is_saved;
} Origin;

struct _DappleLooksButton
{
  GtkMenuButton parent_instance;

  DappleModel *model;
  DapplePanel *panel;
  GtkWidget   *menu;
  GtkWidget   *label;

  Origin      origin;
  GHashTable *earlier; /* origins, by the settings to which Undo may return */
};

G_DEFINE_FINAL_TYPE (DappleLooksButton,
                     dapple_looks_button,
                     GTK_TYPE_MENU_BUTTON)

typedef void (*ItemFunc) (DappleLooksButton *button, GtkMenuItem *item);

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
keep_origin (DappleLooksButton *button)
{
  gchar  *text = spell_current (button->model);
  Origin *copy;

  if (! text)
    return;

  copy = g_new0 (Origin, 1);
  origin_set (copy, &button->origin);
  g_hash_table_insert (button->earlier, text, copy);
}

static void
show_model (DappleLooksButton *button)
{
  g_autofree gchar *text = button->origin.name ||
                                   g_hash_table_size (button->earlier) > 0 ?
                               spell_current (button->model) :
                               NULL;
  g_autofree gchar *label = NULL;

  if (text && g_hash_table_contains (button->earlier, text))
    origin_set (&button->origin, g_hash_table_lookup (button->earlier, text));

  if (! button->origin.name)
    label = g_strdup (_("Looks"));
  else if (g_strcmp0 (text, button->origin.text) == 0)
    label = g_strdup (button->origin.name);
  else
    label = g_strconcat (button->origin.name, " •", NULL);

  dapple_label_set_text (button->label, label);
  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (button)),
                              label);
}

static void
remember (DappleLooksButton *button, const gchar *name, gboolean is_saved)
{
  dapple_model_update (button->model);
  g_set_str (&button->origin.name, name);
  g_free (button->origin.text);
  button->origin.text = spell_current (button->model);
  button->origin.is_saved = is_saved;
  keep_origin (button);
  show_model (button);
}

static void
complain (DappleLooksButton *button, const GError *error)
{
  dapple_panel_tell (button->panel, NULL, GTK_MESSAGE_ERROR, error->message);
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
take (DappleLooksButton *button, const DappleLook *look, gboolean is_built_in)
{
  GimpProcedureConfig *config = button->model->config;
  g_autofree gchar    *unused = dapple_look_describe_unused (look, config,
                                                             GIMP_RUN_INTERACTIVE);

  keep_origin (button);
  g_object_freeze_notify (G_OBJECT (config));
  for (gsize i = 0; dapple_look_tables[i]; i++)
    for (const DappleArgument *row = dapple_look_tables[i]; row->name; row++)
      if (dapple_look_find (look, row->name) ||
          ! (g_str_equal (row->name, "palette") ||
             (is_built_in && describes_sprite (row))))
        dapple_config_set_from_look (config, row, look);
  g_object_thaw_notify (G_OBJECT (config));

  if (unused)
    dapple_panel_tell (button->panel, NULL, GTK_MESSAGE_INFO, unused);
}

/* A file that cannot be read leaves the settings as they were. */
static void
take_file (DappleLooksButton *button,
           const gchar       *path,
           const gchar       *name,
           gboolean           is_saved)
{
  g_autoptr (GError)     error = NULL;
  g_autoptr (DappleLook) look = dapple_look_read_file (path, &error);

  if (! look)
    {
      complain (button, error);
      return;
    }

  take (button, look, FALSE);
  remember (button, name, is_saved);
}

static void
take_saved (DappleLooksButton *button, GtkMenuItem *item)
{
  g_autofree gchar *path =
      dapple_looks_get_path (gtk_menu_item_get_label (item));

  take_file (button, path, gtk_menu_item_get_label (item), TRUE);
}

static void
take_built_in (DappleLooksButton *button, GtkMenuItem *item)
{
  g_autoptr (DappleLook) look =
      dapple_look_new_built_in (g_object_get_data (G_OBJECT (item), "look"));

  take (button, look, TRUE);
  remember (button, gtk_menu_item_get_label (item), FALSE);
}

static void
take_last (DappleLooksButton *button, GtkMenuItem *item G_GNUC_UNUSED)
{
  g_autofree gchar *path = dapple_looks_get_last_path ();

  take_file (button, path, NULL, FALSE);
}

static void
take_foreign (DappleLooksButton *button, const gchar *path)
{
  g_autofree gchar *name = g_filename_display_basename (path);

  if (g_str_has_suffix (name, DAPPLE_LOOK_SUFFIX))
    name[strlen (name) - strlen (DAPPLE_LOOK_SUFFIX)] = '\0';

  take_file (button, path, name, FALSE);
}

static void
take_drop (GtkWidget              *window,
           GdkDragContext *context G_GNUC_UNUSED,
           gint x                  G_GNUC_UNUSED,
           gint y                  G_GNUC_UNUSED,
           GtkSelectionData       *data,
           guint info              G_GNUC_UNUSED,
           guint time              G_GNUC_UNUSED,
           DappleLooksButton      *button)
{
  g_autofree gchar *path = dapple_drop_get_path (data);

  if (! path || ! g_str_has_suffix (path, DAPPLE_LOOK_SUFFIX))
    return;

  g_signal_stop_emission_by_name (window, "drag-data-received");
  take_foreign (button, path);
}

static void
open_file (DappleLooksButton *button, GtkMenuItem *item G_GNUC_UNUSED)
{
  g_autoptr (GtkFileChooserNative) native = gtk_file_chooser_native_new (
      _("Open a Look"),
      GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (button))),
      GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileFilter    *filter = gtk_file_filter_new ();
  g_autofree gchar *path = NULL;

  gtk_file_filter_set_name (filter, _("Looks"));
  gtk_file_filter_add_pattern (filter, "*" DAPPLE_LOOK_SUFFIX);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (native), filter);

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) ==
          GTK_RESPONSE_ACCEPT &&
      (path = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (native))))
    take_foreign (button, path);
}

static void
show_folder (DappleLooksButton *button, GtkMenuItem *item G_GNUC_UNUSED)
{
  g_autofree gchar *path = button->origin.is_saved ?
                               dapple_looks_get_path (button->origin.name) :
                               dapple_looks_get_folder ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree gchar *text = g_strdup_printf (_("Looks are files: %s"),
                                            gimp_file_get_utf8_name (file));

  /* The path is of use even where there is no file manager. */
  gimp_file_show_in_file_manager (file, NULL);
  dapple_panel_tell (button->panel, NULL, GTK_MESSAGE_INFO, text);
}

static void
finish_saving (GtkWidget *widget, const gchar *name)
{
  g_hash_table_remove_all (DAPPLE_LOOKS_BUTTON (widget)->earlier);
  remember (DAPPLE_LOOKS_BUTTON (widget), name, name != NULL);
}

static void
finish_renaming (GtkWidget *widget, const gchar *name)
{
  g_hash_table_remove_all (DAPPLE_LOOKS_BUTTON (widget)->earlier);
  g_set_str (&DAPPLE_LOOKS_BUTTON (widget)->origin.name, name);
  show_model (DAPPLE_LOOKS_BUTTON (widget));
}

static void
save (DappleLooksButton *button, GtkMenuItem *item G_GNUC_UNUSED)
{
  g_autoptr (DappleLook) look = get_current (button->model);
  gboolean               is_usable = button->origin.name &&
                       dapple_looks_check_name (button->origin.name, NULL);

  if (look)
    dapple_look_ask_to_save (GTK_WIDGET (button), look,
                             is_usable ? button->origin.name : NULL,
                             finish_saving);
}

static void
rename_saved (DappleLooksButton *button, GtkMenuItem *item G_GNUC_UNUSED)
{
  dapple_look_ask_to_rename (GTK_WIDGET (button), button->origin.name,
                             finish_renaming);
}

static void
delete_saved (DappleLooksButton *button, GtkMenuItem *item G_GNUC_UNUSED)
{
  dapple_look_ask_to_delete (GTK_WIDGET (button), button->origin.name,
                             finish_saving);
}

static void
export_shader (DappleLooksButton *button, GtkMenuItem *item G_GNUC_UNUSED)
{
  GtkWidget        *window = gtk_widget_get_toplevel (GTK_WIDGET (button));
  g_autofree gchar *told = dapple_shader_dialog_run (button->model,
                                                     GTK_WINDOW (window));

  if (told)
    dapple_panel_tell (button->panel, NULL, GTK_MESSAGE_INFO, told);
}

static GtkWidget *
add_item (DappleLooksButton *button, const gchar *label, ItemFunc func)
{
  return dapple_menu_add (button->menu, label, G_CALLBACK (func), button);
}

/* Each time, because another dialog or a colleague may have added a look. */
static void
fill_menu (DappleLooksButton *button)
{
  g_auto (GStrv)    names = dapple_looks_list_names ();
  g_autofree gchar *last = dapple_looks_get_last_path ();

  gtk_container_foreach (GTK_CONTAINER (button->menu),
                         (GtkCallback) (GCallback) gtk_widget_destroy, NULL);

  gtk_widget_set_sensitive (add_item (button, _("Save Look..."), save),
                            ! button->model->error);
  gtk_widget_set_sensitive (
      add_item (button, _("Export Shader..."), export_shader),
      button->model->job && ! button->model->error);
  if (button->origin.is_saved)
    {
      add_item (button, _("Rename Look..."), rename_saved);
      add_item (button, _("Delete Look..."), delete_saved);
    }
  add_item (button, NULL, NULL);

  for (gsize i = 0; names[i]; i++)
    add_item (button, names[i], take_saved);
  gtk_widget_set_sensitive (
      add_item (button, _("Last Used in the Main Dialog"), take_last),
      g_file_test (last, G_FILE_TEST_EXISTS));
  add_item (button, NULL, NULL);

  for (const DappleBuiltInLook *look = dapple_built_in_looks; look->name;
       look++)
    g_object_set_data (
        G_OBJECT (add_item (button, _(look->name), take_built_in)), "look",
        (gpointer) look);
  add_item (button, NULL, NULL);

  add_item (button, _("Open a Look File..."), open_file);
  add_item (button, _("Show the Folder of Looks"), show_folder);
}

static void
dapple_looks_button_toggled (GtkToggleButton *toggle)
{
  if (gtk_toggle_button_get_active (toggle))
    fill_menu (DAPPLE_LOOKS_BUTTON (toggle));

  GTK_TOGGLE_BUTTON_CLASS (dapple_looks_button_parent_class)->toggled (toggle);
}

static void
dapple_looks_button_finalize (GObject *object)
{
  origin_set (&DAPPLE_LOOKS_BUTTON (object)->origin, &(Origin) { 0 });
  g_hash_table_unref (DAPPLE_LOOKS_BUTTON (object)->earlier);

  G_OBJECT_CLASS (dapple_looks_button_parent_class)->finalize (object);
}

static void
dapple_looks_button_class_init (DappleLooksButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = dapple_looks_button_finalize;
  GTK_TOGGLE_BUTTON_CLASS (klass)->toggled = dapple_looks_button_toggled;
}

static void
dapple_looks_button_init (DappleLooksButton *button)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, DAPPLE_SPACING);

  button->earlier = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                           origin_free);
  button->menu = gtk_menu_new ();
  button->label = g_object_new (GTK_TYPE_LABEL, "ellipsize",
                                PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1,
                                NULL);
  gtk_box_pack_start (GTK_BOX (box), button->label, TRUE, TRUE, 0);
  gtk_container_add (
      GTK_CONTAINER (box),
      gtk_image_new_from_icon_name ("pan-down-symbolic", GTK_ICON_SIZE_MENU));
  gtk_widget_destroy (gtk_bin_get_child (GTK_BIN (button)));
  g_object_set (button, "child", box, "popup", button->menu, "tooltip-text",
                _("Save these settings as a look, or start from one (Alt+K)"),
                NULL);
  dapple_widget_set_name (GTK_WIDGET (button), _("Looks"));
}

static void
remove_key (GtkWidget *button, GtkWindow *window)
{
  gtk_window_remove_mnemonic (window, GDK_KEY_k, button);
}

GtkWidget *
dapple_looks_button_new (DappleModel *model,
                         DapplePanel *panel,
                         GtkWindow   *window)
{
  DappleLooksButton *button = g_object_new (dapple_looks_button_get_type (),
                                            NULL);

  button->model = model;
  button->panel = panel;
  dapple_model_watch (model, G_CALLBACK (show_model), button);
  gtk_window_add_mnemonic (window, GDK_KEY_k, GTK_WIDGET (button));
  g_signal_connect (button, "destroy", G_CALLBACK (remove_key), window);
  g_signal_connect (window, "drag-data-received", G_CALLBACK (take_drop),
                    button);

  return GTK_WIDGET (button);
}

/* Failing to is no reason to hold up the work. */
void
dapple_looks_save_last (const DappleModel *model)
{
  g_autoptr (DappleLook) look = get_current (model);
  g_autofree gchar      *path = dapple_looks_get_last_path ();

  if (look)
    dapple_look_write_file (look, path, NULL);
}
