/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/migrate.h"

#include <glib/gstdio.h>

#include "image/call.h"
#include "lookup/look-config.h"
#include "lookup/lookup.h"

#define MAIN_PROCEDURE "plug-in-dapple"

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

void
dapple_migrate_stored (GimpProcedureConfig *call, GimpRunMode run_mode)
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
