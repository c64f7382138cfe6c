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

/* The translations are in the plug-in's folder: the one in the user's profile
 * if the program is GIMP and has one there, or else the system's.
 */
static void
bind_translations (void)
{
  GModule          *program = g_module_open (NULL, G_MODULE_BIND_LAZY);
  g_autofree gchar *own = NULL;
  const gchar *(*get_profile) (void);

  if (g_module_symbol (program, "gimp_directory", (gpointer *) &get_profile))
    own = g_build_filename (get_profile (), "plug-ins", "dapple", "locale",
                            NULL);
  g_module_close (program);

  if (own && g_file_test (own, G_FILE_TEST_IS_DIR))
    bindtextdomain (GETTEXT_PACKAGE, own);
  else if (g_file_test (DAPPLE_LOCALE_DIR, G_FILE_TEST_IS_DIR))
    bindtextdomain (GETTEXT_PACKAGE, DAPPLE_LOCALE_DIR);

  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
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
