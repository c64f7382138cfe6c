/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/looks/shader-dialog.h"

#include <glib/gi18n-lib.h>

#include "shader/export.h"
#include "shader/refusals.h"
#include "ui/widgets/widgets.h"

/* A look is exported again and again while it is tuned, so GIMP keeps the form.
 */
#define PARASITE    "dapple-shader-export"
#define FORM_FORMAT "(isss)"

typedef struct
{
  GtkWidget *dialog, *grid, *note;
  GtkWidget *engine, *folder, *name, *palettes;
  gint       n_rows;
} Form;

static GtkWidget *
add_row (Form *form, const gchar *name, GtkWidget *control)
{
  const DappleArgument *row = dapple_arguments_find (dapple_shader_table, name);

  gimp_grid_attach_aligned (GTK_GRID (form->grid), 0, form->n_rows++,
                            _(row->label), 0, 0.5f, control, 1);
  gtk_widget_set_tooltip_text (control, _(row->help));
  gtk_widget_set_hexpand (control, TRUE);
  dapple_widget_set_name (control, _(row->label));

  if (row->kind == DAPPLE_KIND_TEXT)
    g_object_set (control, "text", row->initial_text, "activates-default", TRUE,
                  "width-chars", 36, NULL);
  for (const DappleChoice *choice = row->choices; choice && choice->name;
       choice++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (control),
                                    _(choice->label));

  return control;
}

static void
choose_folder (Form *form)
{
  g_autofree gchar *path =
      dapple_choose_path (form->dialog, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                          _("Choose a folder"), NULL);

  if (path)
    gtk_entry_set_text (GTK_ENTRY (form->folder), path);
}

static void
recall (const Form *form)
{
  GimpParasite        *parasite = gimp_get_parasite (PARASITE);
  g_autoptr (GVariant) kept = NULL;
  const gchar         *text, *folder, *name, *palettes;
  guint32              size;
  gint                 engine;

  if (! parasite)
    return;

  text = gimp_parasite_get_data (parasite, &size);
  kept = g_variant_parse (G_VARIANT_TYPE (FORM_FORMAT), text, text + size, NULL,
                          NULL);
  gimp_parasite_free (parasite);
  if (! kept)
    return;

  g_variant_get (kept, "(i&s&s&s)", &engine, &folder, &name, &palettes);
  gtk_combo_box_set_active (GTK_COMBO_BOX (form->engine),
                            CLAMP (engine, 0, DAPPLE_ENGINE_GLSL));
  gtk_entry_set_text (GTK_ENTRY (form->folder), folder);
  gtk_entry_set_text (GTK_ENTRY (form->name), name);
  gtk_entry_set_text (GTK_ENTRY (form->palettes), palettes);
}

static void
remember (const DappleShaderOptions *options)
{
  g_autoptr (GVariant) kept = g_variant_new (FORM_FORMAT, options->engine,
                                             options->output_folder,
                                             options->name, options->palettes);
  g_autofree gchar    *text = g_variant_print (kept, FALSE);
  GimpParasite        *parasite = gimp_parasite_new (
      PARASITE, GIMP_PARASITE_PERSISTENT, (guint32) strlen (text), text);

  gimp_attach_parasite (parasite);
  gimp_parasite_free (parasite);
}

static void
form_init (Form *form, GtkWindow *parent)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  *form =
      (Form) { .dialog = gtk_dialog_new_with_buttons (
                   _("Export Shader"), parent, GTK_DIALOG_MODAL, _("_Cancel"),
                   GTK_RESPONSE_CANCEL, _("E_xport"), GTK_RESPONSE_OK, NULL),
               .grid = g_object_new (
                   GTK_TYPE_GRID, "margin", 3 * DAPPLE_SPACING, "row-spacing",
                   DAPPLE_SPACING, "column-spacing", DAPPLE_SPACING, NULL),
               .note = dapple_note_new () };

  form->engine = add_row (form, "engine", gtk_combo_box_text_new ());
  gtk_grid_attach (GTK_GRID (form->grid), tools, 2, form->n_rows, 1, 1);
  form->folder = add_row (form, "output-folder", gtk_entry_new ());
  form->name = add_row (form, "name", gtk_entry_new ());
  form->palettes = add_row (form, "palettes", gtk_entry_new ());
  gtk_grid_attach (GTK_GRID (form->grid), form->note, 0, form->n_rows, 3, 1);

  dapple_box_add_tool (tools, "folder", _("Choose the output folder"),
                       G_CALLBACK (choose_folder), form);
  gtk_combo_box_set_active (GTK_COMBO_BOX (form->engine), DAPPLE_ENGINE_GODOT);
  gtk_container_add (
      GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (form->dialog))),
      form->grid);
  gtk_dialog_set_default_response (GTK_DIALOG (form->dialog), GTK_RESPONSE_OK);
  gtk_widget_show_all (form->grid);
  recall (form);
}

static gchar *
read_entry (GtkWidget *entry)
{
  return g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (entry))));
}

static gchar *
try_to_export (const Form            *form,
               const DappleSettings  *settings,
               const DappleResources *resources)
{
  g_auto (DappleShaderOptions) options = {
    gtk_combo_box_get_active (GTK_COMBO_BOX (form->engine)),
    read_entry (form->folder), read_entry (form->name),
    read_entry (form->palettes), TRUE
  };
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *existing = dapple_shader_list_existing (&options);
  g_autofree gchar  *names = NULL;

  if (! dapple_ask_to_replace (GTK_WINDOW (form->dialog), existing))
    return NULL;

  names = dapple_shader_export (settings, resources, &options, &error);
  if (! names)
    {
      dapple_note_set (form->note, GTK_MESSAGE_ERROR, error->message);
      return NULL;
    }

  remember (&options);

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

gchar *
dapple_shader_dialog_run (DappleModel *model, GtkWindow *parent)
{
  g_auto (DappleSettings) settings = { 0 };
  gchar                  *told = NULL;
  gboolean                can_export;
  Form                    form;

  form_init (&form, parent);
  can_export = take_settings (&form, model, &settings);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (form.dialog), GTK_RESPONSE_OK,
                                     can_export);

  while (! told &&
         gtk_dialog_run (GTK_DIALOG (form.dialog)) == GTK_RESPONSE_OK &&
         can_export)
    told = try_to_export (&form, &settings, &model->resources);

  /* After a question too has closed, the focus may not come back by itself. */
  gtk_widget_destroy (form.dialog);
  gtk_window_present (parent);

  return told;
}
