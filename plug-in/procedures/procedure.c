/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/procedure.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <libgimp/gimp.h>

#include "image/call.h"
#include "lookup/look-config.h"
#include "lookup/lookup.h"
#include "operation/names.h"

#define AUTHORS "The Dapple project"

#define MAIN_PROCEDURE "plug-in-dapple"

/* Bringing what earlier releases left in GIMP's profile up to date. */

static void
migrate_last_values (GimpProcedureConfig *call)
{
  const DappleChoice *choices = dapple_setting_find ("mapping")->choices;
  g_autofree gchar   *mapping = NULL;
  g_autofree gchar   *palette = NULL;
  g_autofree gchar   *skipped = NULL;

  g_object_get (call, "mapping", &mapping, "palette", &palette, "skip-colors",
                &skipped, NULL);
  if (mapping && g_str_has_suffix (mapping, "-legacy"))
    g_object_set (
        call, "mapping",
        choices[dapple_lookup_successor (mapping, palette, skipped)].name,
        NULL);
}

static void
make_look (GimpProcedureConfig *call, GFile *saved)
{
  GimpProcedure *procedure = gimp_procedure_config_get_procedure (call);
  g_autoptr (GimpProcedureConfig) old =
      g_object_new (G_OBJECT_TYPE (call), "procedure", procedure, NULL);
  g_autoptr (GimpProcedureConfig) config = dapple_config_new (call);
  g_autoptr (DappleLook)          look = NULL;
  g_autofree gchar               *name = g_strconcat (
      "Saved Settings of Dapple 0.1",
      gimp_procedure_get_name (procedure) + strlen (MAIN_PROCEDURE), NULL);
  g_autofree gchar *path = dapple_looks_get_path (name);
  g_autofree gchar *aside = g_strconcat (g_file_peek_path (saved), ".old",
                                         NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS) ||
      ! gimp_config_deserialize_file (GIMP_CONFIG (old), saved, NULL, NULL))
    return;

  dapple_config_take_call (config, old, GIMP_RUN_WITH_LAST_VALS, NULL);
  look = dapple_look_new_from_config (config, NULL);
  if (dapple_look_write_file (look, path, NULL))
    g_rename (g_file_peek_path (saved), aside);
}

/* Makes a look, once, of what the Save Settings button of 0.1 wrote for this
 * procedure. If the @call holds the last values, it replaces a mapping that is
 * gone.
 */
static void
migrate_stored (GimpProcedureConfig *call, GimpRunMode run_mode)
{
  g_autofree gchar *name = g_strconcat (G_OBJECT_TYPE_NAME (call), ".default",
                                        NULL);
  g_autoptr (GFile) saved = gimp_directory_file ("plug-in-settings", name,
                                                 NULL);

  if (! dapple_config_find_argument (call, "mapping"))
    return;

  if (g_file_query_exists (saved, NULL))
    make_look (call, saved);
  if (run_mode != GIMP_RUN_NONINTERACTIVE)
    migrate_last_values (call);
}

static void
warn_of_palette (GimpProcedureConfig *config,
                 GimpRunMode          run_mode,
                 const gchar         *name)
{
  g_autofree gchar *text = NULL;
  g_autofree gchar *warning = NULL;

  if (run_mode == GIMP_RUN_NONINTERACTIVE &&
      dapple_config_find_argument (config, name))
    g_object_get (config, name, &text, NULL);

  warning = text ? dapple_lookup_palette_warning (text) : NULL;
  dapple_warn_script (run_mode, warning);
}

static GimpValueArray *
run_on_image (GimpProcedure       *procedure,
              GimpRunMode          run_mode,
              GimpImage           *image,
              GimpDrawable       **drawables,
              GimpProcedureConfig *given,
              gpointer             run)
{
  GimpValueArray *values =
      gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  DappleCall call = { .run_mode = run_mode,
                      .image = image,
                      .drawables = drawables };
  GError    *error = NULL;
  gboolean   is_done = FALSE;

  if (gimp_value_array_length (values) > 1)
    call.result = gimp_value_array_index (values, 1);

  migrate_stored (given, run_mode);
  call.config = dapple_config_new_for_call (given, run_mode, &error);
  if (call.config)
    {
      warn_of_palette (call.config, run_mode, "palette");
      warn_of_palette (call.config, run_mode, "source-palette");
      is_done = ((DappleRunFunc *) run) (&call, &error);
      dapple_config_remember (call.config, given);
      g_object_unref (call.config);
    }

  if (is_done && ! error)
    return values;

  gimp_value_array_unref (values);
  return gimp_procedure_new_return_values (
      procedure, error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_CANCEL, error);
}

static GimpValueArray *
run_plainly (GimpProcedure *procedure, GimpProcedureConfig *given, gpointer run)
{
  GimpRunMode run_mode = GIMP_RUN_NONINTERACTIVE;

  if (gimp_procedure_find_argument (procedure, "run-mode"))
    g_object_get (given, "run-mode", &run_mode, NULL);

  return run_on_image (procedure, run_mode, NULL, NULL, given, run);
}

static void
add_result (GimpProcedure *procedure, const DappleProcedure *definition)
{
#define ADD(type, ...)                                                         \
  gimp_procedure_add_##type##_return_value (                                   \
      procedure, definition->result.name, _(definition->result.label),        \
      _(definition->result.help), __VA_ARGS__)

  if (definition->result.kind == DAPPLE_RETURNS_IMAGE)
    ADD (image, FALSE, G_PARAM_READWRITE);
  else if (definition->result.kind == DAPPLE_RETURNS_LAYER)
    ADD (layer, FALSE, G_PARAM_READWRITE);
  else if (definition->result.kind == DAPPLE_RETURNS_PALETTE)
    ADD (palette, G_PARAM_READWRITE);
  else if (definition->result.kind == DAPPLE_RETURNS_STRING)
    ADD (string, NULL, G_PARAM_READWRITE);
  else if (definition->result.kind == DAPPLE_RETURNS_INT)
    ADD (int, 0, G_MAXINT, 0, G_PARAM_READWRITE);
}

GimpProcedure *
dapple_procedure_new (GimpPlugIn *plug_in, const DappleProcedure *definition)
{
  gint     sensitivity = definition->sensitivity;
  gboolean takes_image = sensitivity && sensitivity != DAPPLE_FOR_NO_IMAGE;
  GimpProcedure *procedure =
      takes_image ?
          gimp_image_procedure_new (plug_in, definition->name,
                                    GIMP_PDB_PROC_TYPE_PLUGIN, run_on_image,
                                    (gpointer) definition->run, NULL) :
          gimp_procedure_new (plug_in, definition->name,
                              GIMP_PDB_PROC_TYPE_PLUGIN, run_plainly,
                              (gpointer) definition->run, NULL);

  /* Translators: a menu entry's tooltip, which GIMP's search for actions reads.
   */
  g_autofree gchar *tooltip = g_strdup_printf (_("%s (Dapple)"),
                                               _(definition->blurb));

  gimp_procedure_set_documentation (procedure, tooltip, _(definition->help),
                                    definition->name);
  gimp_procedure_set_attribution (procedure, AUTHORS, AUTHORS, "2026");
  gimp_procedure_set_sensitivity_mask (procedure, sensitivity);
  if (definition->menu_label)
    {
      gimp_procedure_set_menu_label (procedure, _(definition->menu_label));
      gimp_procedure_add_menu_path (procedure, DAPPLE_MENU_PATH);
    }

  if (takes_image)
    gimp_procedure_set_image_types (procedure, "*");
  else if (sensitivity)
    gimp_procedure_add_enum_argument (
        procedure, "run-mode", "Run mode", "The run mode", GIMP_TYPE_RUN_MODE,
        GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);

  dapple_procedure_add_arguments (procedure, definition->tables);
  if (definition->add_arguments)
    definition->add_arguments (procedure);
  add_result (procedure, definition);

  return procedure;
}

void
dapple_warn_script (GimpRunMode run_mode, const gchar *lines)
{
  g_autofree gchar *text = g_strchomp (g_strdup (lines ? lines : ""));

  if (run_mode == GIMP_RUN_NONINTERACTIVE && *text)
    gimp_message (text);
}

void
dapple_warn_script_of_job (GimpRunMode      run_mode,
                           const DappleJob *job,
                           GimpDrawable    *guide)
{
  g_autofree gchar *lines = dapple_job_get_warnings (job);

  dapple_warn_script (run_mode, lines);
  if (guide && dapple_job_get_settings (job)->mapping != DAPPLE_MAPPING_SPRITE)
    dapple_warn_script (run_mode,
                        _("“guide” is ignored. It needs “mapping” “sprite”."));
}
