/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What GEGL looks for in a module. */

#include <glib/gi18n-lib.h>
#include <gmodule.h>

#include "operation/operation.h"

#ifdef G_OS_WIN32
#define EXPORT __declspec (dllexport)
#else
#define EXPORT __attribute__ ((visibility ("default")))
#endif

EXPORT const gchar          *g_module_check_init (GModule *module);
EXPORT const GeglModuleInfo *gegl_module_query (GTypeModule *module);
EXPORT gboolean              gegl_module_register (GTypeModule *module);

static gboolean
bind_in (const gchar *plug_in_folder)
{
  g_autofree gchar *locale = g_build_filename (plug_in_folder, "locale", NULL);

  return g_file_test (locale, G_FILE_TEST_IS_DIR) &&
         bindtextdomain (GETTEXT_PACKAGE, locale);
}

/* @getter names a function of libgimpbase, which the program may not have. */
static gboolean
bind_in_gimp_folder (const gchar *getter)
{
  GModule          *program = g_module_open (NULL, G_MODULE_BIND_LAZY);
  g_autofree gchar *folder = NULL;
  const gchar *(*get) (void);

  if (g_module_symbol (program, getter, (gpointer *) &get))
    folder = g_build_filename (get (), "plug-ins", "dapple", NULL);
  g_module_close (program);

  return folder && bind_in (folder);
}

/* The translations are in the plug-in's folder: in the user's profile, beside
 * GIMP's own plug-ins, or where this build installs it.
 */
static void
bind_translations (void)
{
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");

  if (bind_in_gimp_folder ("gimp_directory") ||
      bind_in_gimp_folder ("gimp_plug_in_directory"))
    return;

#ifdef DAPPLE_PLUG_IN_DIR
  bind_in (DAPPLE_PLUG_IN_DIR);
#endif
}

/* GEGL would unload the module, while GLib still points at its strings. */
const gchar *
g_module_check_init (GModule *module)
{
  g_module_make_resident (module);

  return NULL;
}

const GeglModuleInfo *
gegl_module_query (GTypeModule *module G_GNUC_UNUSED)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

gboolean
gegl_module_register (GTypeModule *module G_GNUC_UNUSED)
{
  /* Dapple may be installed both for the system and for the user. */
  if (g_type_from_name (DAPPLE_OPERATION_TYPE_NAME))
    return TRUE;

  bind_translations ();
  g_type_ensure (dapple_operation_get_type ());

  return TRUE;
}
