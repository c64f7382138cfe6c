/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Export Shader, in the menu of looks. */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "shader/export.h"
#include "shader/refusals.h"
#include "ui/parts.h"

/* A look is exported again and again while it is tuned, so GIMP keeps the form.
 */
#define PARASITE "dapple-shader-export"

typedef struct
{
  GtkWidget  *dialog, *note;
  GimpConfig *config;
} Form;

static void
choose_folder (GtkWidget *entry)
{
  g_autofree gchar *path =
      dapple_choose_path (entry, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                          _("Choose a folder"), NULL);

  if (path)
    gtk_entry_set_text (GTK_ENTRY (entry), path);
}

static GimpConfig *
recall (void)
{
  static GType  type;
  GimpParasite *parasite = gimp_get_parasite (PARASITE);
  GimpConfig   *config;

  if (! type)
    type = dapple_config_type_register ("DappleShaderConfig",
                                        dapple_shader_table);

  config = g_object_new (type, "overwrite", TRUE, NULL);
  if (parasite)
    gimp_config_deserialize_parasite (config, parasite, NULL, NULL);
  g_clear_pointer (&parasite, gimp_parasite_free);

  return config;
}

static void
form_init (Form *form, GtkWindow *parent)
{
  static const gchar *const names[] = { "engine", "output-folder", "name",
                                        "palettes" };
  g_autoptr (GtkSizeGroup)  labels =
      gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *box;

  form->config = recall ();
  form->note = dapple_note_new ();
  form->dialog = gtk_dialog_new_with_buttons (
      _("Export Shader"), parent, GTK_DIALOG_MODAL, _("_Cancel"),
      GTK_RESPONSE_CANCEL, _("E_xport"), GTK_RESPONSE_OK, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (form->dialog), GTK_RESPONSE_OK);
  box = gtk_dialog_get_content_area (GTK_DIALOG (form->dialog));
  g_object_set (box, "margin", 3 * DAPPLE_SPACING, "spacing", DAPPLE_SPACING,
                NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      DappleRow *row = dapple_row_new (G_OBJECT (form->config), names[i], NULL,
                                       labels);

      gtk_container_add (GTK_CONTAINER (box), GTK_WIDGET (row));
      if (GTK_IS_ENTRY (row->control))
        g_object_set (row->control, "activates-default", TRUE, "width-chars",
                      36, NULL);
      if (g_str_equal (names[i], "output-folder"))
        dapple_box_add_tool (row->line, "folder",
                             _("Choose the output folder"),
                             G_CALLBACK (choose_folder), row->control);
    }

  gtk_container_add (GTK_CONTAINER (box), form->note);
}

static gchar *
try_to_export (const Form            *form,
               const DappleSettings  *settings,
               const DappleResources *resources)
{
  g_auto (DappleShaderOptions) options = { 0 };
  g_autoptr (GError)           error = NULL;
  g_autofree gchar            *existing = NULL;
  g_autofree gchar            *names = NULL;
  GimpParasite                *parasite;

  dapple_arguments_init_from_config (dapple_shader_table, &options,
                                     (GimpProcedureConfig *) form->config);
  g_strstrip (options.output_folder);
  g_strstrip (options.name);
  existing = dapple_shader_list_existing (&options);
  if (! dapple_ask_to_replace (GTK_WINDOW (form->dialog), existing))
    return NULL;

  names = dapple_shader_export (settings, resources, &options, &error);
  if (! names)
    {
      dapple_note_set (form->note, GTK_MESSAGE_ERROR, error->message);
      return NULL;
    }

  parasite = gimp_config_serialize_to_parasite (form->config, PARASITE,
                                                GIMP_PARASITE_PERSISTENT, NULL);
  gimp_attach_parasite (parasite);
  gimp_parasite_free (parasite);

  return g_strdup_printf (_("Saved: %s"), names);
}

/* The shader gets the mapping that the preview shows, if a shader can have it.
 */
static gboolean
take_settings (const Form        *form,
               const DappleModel *model,
               DappleSettings    *settings)
{
  DappleMapping      shown = dapple_job_get_settings (model->job)->mapping;
  g_autoptr (GError) error = NULL;

  dapple_settings_init_copy (settings, dapple_job_get_settings (model->asked));
  if (settings->mapping == DAPPLE_MAPPING_AUTO &&
      shown != DAPPLE_MAPPING_SPRITE)
    settings->mapping = shown;

  if (! dapple_shader_check_settings (
          settings,
          dapple_job_get_options (model->asked)->machine.machine !=
              DAPPLE_MACHINE_NONE,
          &error))
    dapple_note_set (form->note, GTK_MESSAGE_ERROR, error->message);
  else if (settings->mapping == DAPPLE_MAPPING_AUTO)
    dapple_note_set (
        form->note, GTK_MESSAGE_WARNING,
        _("The preview shows sprite mapping, which no shader can do, so the shader will go by the palette. To see its pixels first, choose another mapping."));
  else if (dapple_size_may_change (
               &dapple_job_get_options (model->asked)->size))
    dapple_note_set (
        form->note, GTK_MESSAGE_WARNING,
        _("A shader keeps the picture’s size. Draw the game at the size that you want."));

  return error == NULL;
}

void
dapple_shader_dialog_run (DappleDialog *dialog)
{
  DappleModel            *model = dialog->model;
  g_auto (DappleSettings) settings = { 0 };
  g_autofree gchar       *told = NULL;
  gboolean                can_export;
  Form                    form;

  form_init (&form, GTK_WINDOW (dialog));
  can_export = take_settings (&form, model, &settings);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (form.dialog), GTK_RESPONSE_OK,
                                     can_export);

  while (! told &&
         gtk_dialog_run (GTK_DIALOG (form.dialog)) == GTK_RESPONSE_OK &&
         can_export)
    told = try_to_export (&form, &settings, &model->resources);

  /* After a question too has closed, the focus may not come back by itself. */
  gtk_widget_destroy (form.dialog);
  gtk_window_present (GTK_WINDOW (dialog));
  g_object_unref (form.config);

  if (told)
    dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_INFO, told);
}
