/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A batch that is killed or kept from writing leaves no partial file. */

#define _XOPEN_SOURCE 700

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <glib/gstdio.h>

#include "batch/batch.h"
#include "batch/output.h"
#include "batch/png-write.h"

#define N_SPRITES 4
#define NOBODY    65534

typedef struct
{
  gchar *top, *in, *out;
} Folders;

static void
get_noise_row (gint y G_GNUC_UNUSED, guint8 *row, gconstpointer data)
{
  for (gint i = 0; i < 128 * 4; i++)
    row[i] = (guint8) g_rand_int ((GRand *) data);
}

static void
set_up (Folders *folders, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GRand)      random = g_rand_new_with_seed (1);
  g_autoptr (GByteArray) sprite = dapple_png_encode (
      &(DapplePngPicture) {
          128, 128, NULL, -1, get_noise_row, random, { 0 }, 0 },
      NULL);

  umask (022);
  folders->top = g_dir_make_tmp (NULL, NULL);
  folders->in = g_build_filename (folders->top, "in", NULL);
  folders->out = g_build_filename (folders->top, "out", NULL);
  g_chmod (folders->top, 0755);
  g_mkdir (folders->out, 0755);

  for (gint i = 0; i < N_SPRITES; i++)
    {
      g_autofree gchar *path = g_strdup_printf ("%s/%d.png", folders->in, i);

      g_assert_true (dapple_output_write (path, sprite, NULL));
    }
}

static void
remove_tree (const gchar *path)
{
  g_autoptr (GDir) entries = g_dir_open (path, 0, NULL);
  const gchar     *name;

  while (entries && (name = g_dir_read_name (entries)))
    {
      g_autofree gchar *child = g_build_filename (path, name, NULL);

      remove_tree (child);
    }

  g_remove (path);
}

static void
tear_down (Folders *folders, gconstpointer data G_GNUC_UNUSED)
{
  g_chmod (folders->out, 0755);
  remove_tree (folders->top);
  g_free (folders->top);
  g_free (folders->in);
  g_free (folders->out);
}

static gboolean
run (const Folders *folders, GError **error)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleJobOptions) shape = { 0 };
  DappleBatchReport         report;
  gboolean                  done;

  dapple_settings_init (&settings);
  dapple_arguments_init (dapple_machine_table, &shape.machine);
  g_set_str (&settings.palette, "000000 ffffff");
  settings.mapping = DAPPLE_MAPPING_RAMP;
  done = dapple_batch_run (
      &(DappleBatchOptions) {
          folders->in, folders->out, .overwrite = TRUE, .sets.rules = "",
          .recipes = { &settings, &shape, &dapple_typed_finders,
                       .transparent_index = -1 },
          .n_threads = 2 },
      NULL, &report, error);
  g_free (report.warnings);

  return done;
}

static gint
count_files (const gchar *folder, const gchar *suffix)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const gchar     *name;
  gint             count = 0;

  while ((name = g_dir_read_name (entries)))
    count += g_str_has_suffix (name, suffix);

  return count;
}

/* The kernel ends a process at the write that passes this limit. */
static void
die_while_writing (const Folders *folders G_GNUC_UNUSED)
{
  setrlimit (RLIMIT_CORE, &(struct rlimit) { 0, 0 });
  setrlimit (RLIMIT_FSIZE, &(struct rlimit) { 1000, 1000 });
}

static void
fill_disk (const Folders *folders)
{
  die_while_writing (folders);
  signal (SIGXFSZ, SIG_IGN);
}

static void
forbid_writing (const Folders *folders)
{
  g_chmod (folders->out, 0555);
  if (geteuid () == 0)
    g_assert_cmpint (seteuid (NOBODY), ==, 0);
}

/* Runs a hindered batch over one old output, which must survive alone. The
 * process exits with 0 if the cause was given, and a count.
 */
static gint
run_hindered (const Folders *folders, void (*hinder) (const Folders *folders))
{
  g_autofree gchar *old = g_build_filename (folders->out, "0.png", NULL);
  g_autofree gchar *content = NULL;
  gint              status;

  g_file_set_contents (old, "old", -1, NULL);

  if (fork () == 0)
    {
      GError *error = NULL;

      hinder (folders);
      _exit (
          run (folders, &error) ||
          ! g_pattern_match_simple ("4 of 4 *0.png” cannot be written: "
                                    "*\n3 more inputs failed in the same way.",
                                    error->message));
    }

  wait (&status);
  g_file_get_contents (old, &content, NULL, NULL);
  g_assert_cmpstr (content, ==, "old");
  g_assert_cmpint (count_files (folders->out, ".png"), ==, 1);

  return status;
}

static void
test_killed (Folders *folders, gconstpointer data G_GNUC_UNUSED)
{
  gint status = run_hindered (folders, die_while_writing);

  g_assert_true (WIFSIGNALED (status));

  g_assert_true (run (folders, NULL));
  g_assert_cmpint (count_files (folders->out, ".png"), ==, N_SPRITES);
}

static void
test_full_disk (Folders *folders, gconstpointer data G_GNUC_UNUSED)
{
  g_assert_cmpint (run_hindered (folders, fill_disk), ==, 0);
  g_assert_cmpint (count_files (folders->out, ""), ==, 1);
}

static void
test_read_only (Folders *folders, gconstpointer data G_GNUC_UNUSED)
{
  g_assert_cmpint (run_hindered (folders, forbid_writing), ==, 0);
  g_assert_cmpint (count_files (folders->out, ""), ==, 1);
}

static gpointer
run_often (gpointer folders)
{
  for (gint i = 0; i < 10; i++)
    g_assert_true (run (folders, NULL));

  return NULL;
}

static void
test_two_at_once (Folders *folders, gconstpointer data G_GNUC_UNUSED)
{
  GThread *other = g_thread_new ("other", run_often, folders);

  run_often (folders);
  g_thread_join (other);
  g_assert_cmpint (count_files (folders->out, ""), ==, N_SPRITES);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("GIO_USE_VFS", "local", TRUE);

  g_test_add ("/batch/full-disk", Folders, NULL, set_up, test_full_disk,
              tear_down);
  g_test_add ("/batch/read-only", Folders, NULL, set_up, test_read_only,
              tear_down);
  g_test_add ("/batch/killed", Folders, NULL, set_up, test_killed, tear_down);
  g_test_add ("/batch/two-at-once", Folders, NULL, set_up, test_two_at_once,
              tear_down);

  return g_test_run ();
}
