/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/module.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/error.h"
#include "core/settings.h"
#include "image/drawable.h"
#include "image/effect/stack.h"
#include "operation/names.h"

/* GEGL_PATH as GIMP has it, or NULL. */
static gchar *gimps_path;

void
dapple_module_leave_all_to_gimp (void)
{
  gimps_path = g_strdup (g_getenv ("GEGL_PATH"));
  g_setenv ("GEGL_PATH", "", TRUE);
}

static gchar *
get_carried_path (void)
{
  g_autofree gchar *folder = g_path_get_dirname (gimp_get_progname ());

  return g_build_filename (folder, "module", DAPPLE_MODULE_FILE, NULL);
}

/* Writing into GIMP's own folders would break the signature of a bundle. */
static gboolean
is_users_folder (const gchar *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GFile) gimp = g_file_new_for_path (gimp_installation_directory ());

  return g_access (path, W_OK) == 0 && ! g_file_has_prefix (folder, gimp);
}

/* A folder that GEGL reads and the user can write to, or NULL. */
static gchar *
find_folder (void)
{
  /* GEGL makes this folder as it starts, unless GEGL_PATH takes its place. */
  g_autofree gchar *usual = g_build_filename (g_get_user_data_dir (),
                                              "gegl-0.4", "plug-ins", NULL);
  g_auto (GStrv)    folders = g_strsplit (gimps_path ? gimps_path : usual,
                                       G_SEARCHPATH_SEPARATOR_S, -1);

  for (gsize i = 0; folders[i]; i++)
    if (is_users_folder (folders[i]))
      return g_strdup (folders[i]);

  return NULL;
}

static GBytes *
read_file (const gchar *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, error);
}

static gboolean
fail_for_folder (GError **error)
{
  return dapple_fail (
      error, DAPPLE_ERROR_REFUSED,
      _("The layer effect needs Dapple’s GEGL module, but this "
        "GIMP reads modules from no folder that you can add "
        "to. Choose another output, or see “Installing” in "
        "Dapple’s manual."));
}

static gboolean
fail_with_remedy (GError **error)
{
  g_autofree gchar  *folder = find_folder ();
  g_autofree gchar  *source = get_carried_path ();
  g_autoptr (GBytes) carried = read_file (source, NULL);
  g_autoptr (GBytes) present = NULL;
  g_autofree gchar  *target = NULL;

  if (! folder)
    return fail_for_folder (error);

  target = g_build_filename (folder, DAPPLE_MODULE_FILE, NULL);
  present = read_file (target, NULL);

  if (carried && present && g_bytes_equal (carried, present))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("Restart GIMP, so that it loads “%s”. If you have "
                          "done so, remove any older Dapple, and check that "
                          "this one was built for your GIMP."),
                        gimp_filename_to_utf8 (target));

  return dapple_fail (
      error, carried ? DAPPLE_ERROR_NO_MODULE : DAPPLE_ERROR_NOT_FOUND,
      _("The layer effect needs the GEGL module of this version of Dapple. "
        "Put “%s” in “%s” and restart GIMP, or choose another output."),
      carried ? gimp_filename_to_utf8 (source) : DAPPLE_MODULE_FILE,
      gimp_filename_to_utf8 (folder));
}

/* A module that was copied into place stays behind when the plug-in is
 * updated. */
static gboolean
knows_every_setting (GimpDrawableFilter *filter)
{
  GObjectClass *config =
      G_OBJECT_GET_CLASS (gimp_drawable_filter_get_config (filter));

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    if (! g_object_class_find_property (config, setting->name))
      return FALSE;

  return TRUE;
}

/* Only GIMP's own process knows which modules it has loaded. */
gboolean
dapple_module_check (GimpDrawable *drawable, GError **error)
{
  GimpDrawableFilter *trial = dapple_filter_try_new (drawable);
  gboolean            current = trial && knows_every_setting (trial);

  if (trial && ! gimp_drawable_filter_delete (trial))
    return dapple_fail_as_gimp_did (error);

  return current || fail_with_remedy (error);
}

gboolean
dapple_module_install (GError **error)
{
  g_autofree gchar  *folder = find_folder ();
  g_autofree gchar  *source = get_carried_path ();
  g_autofree gchar  *target = NULL;
  g_autofree gchar  *aside = NULL;
  g_autoptr (GBytes) module = NULL;

  if (! folder)
    return fail_for_folder (error);

  module = read_file (source, error);
  if (! module)
    return FALSE;

  /* Windows lets a loaded module be renamed, but not replaced or removed. */
  target = g_build_filename (folder, DAPPLE_MODULE_FILE, NULL);
  aside = g_strconcat (target, ".old", NULL);
  g_rename (target, aside);

  if (! g_file_set_contents (target, g_bytes_get_data (module, NULL),
                             (gssize) g_bytes_get_size (module), error))
    {
      g_rename (aside, target);
      return FALSE;
    }

  g_remove (aside);

  return TRUE;
}
