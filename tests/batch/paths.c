/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Paths as people type them, and what each system makes of them. */

#include <glib/gstdio.h>

#include "batch/inputs.h"
#include "batch/output.h"
#include "formats/path.h"

#if defined(G_OS_WIN32) || defined(__APPLE__)
#define IGNORES_CASE TRUE
#else
#define IGNORES_CASE FALSE
#endif

static gboolean
write_byte (const gchar *path, guint8 byte, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  return dapple_output_write (path, g_byte_array_append (bytes, &byte, 1),
                              error);
}

/* Each test has a home of its own. */
static gchar *
make_file (const gchar *name)
{
  g_autoptr (GError) error = NULL;
  gchar             *path = g_canonicalize_filename (name, g_get_home_dir ());

  write_byte (path, 'a', &error);
  g_assert_no_error (error);

  return path;
}

static guint
count_inputs (const gchar *input, gboolean recursive)
{
  g_autoptr (GPtrArray) inputs = dapple_inputs_find (input, recursive, "out",
                                                     NULL, NULL, NULL, NULL);

  return inputs ? inputs->len : 0;
}

static void
test_quotes (void)
{
  g_autofree gchar *path = make_file ("a b/one.png");
  g_autofree gchar *quoted = g_strdup_printf (" \"%s\"\n", path);
  g_autofree gchar *missing = dapple_path_from_text ("\"~/new\"");
  g_autofree gchar *plain = g_canonicalize_filename ("new", g_get_home_dir ());

  g_assert_cmpuint (count_inputs (quoted, FALSE), ==, 1);
  g_assert_cmpuint (count_inputs ("'~/a b/*.png'", FALSE), ==, 1);
  g_assert_cmpstr (missing, ==, plain);
}

static void
test_case (void)
{
  g_free (make_file ("a/one.png"));
  g_free (make_file ("a/TWO.PNG"));
  g_free (make_file ("a/sub/Öl.png"));

  g_assert_cmpuint (count_inputs ("~/a/*.png", FALSE), ==, 1 + IGNORES_CASE);
  g_assert_cmpuint (count_inputs ("~/?/SUB/ö*", FALSE), ==, IGNORES_CASE);
}

static void
test_namesake (void)
{
#ifdef G_OS_WIN32
  g_autofree gchar *path = make_file ("a/sub/three.png");
  g_autofree gchar *folder = dapple_path_from_text ("~/a");
  g_autofree gchar *missing = g_strconcat ("\\\\?\\", folder, "\\three.png",
                                           NULL);
#else
  g_autofree gchar *path = make_file ("why?/sub/three.png");
  const gchar      *missing = "~/why?/three.png";
#endif

  g_assert_cmpuint (count_inputs (path, TRUE), ==, 1);
  g_assert_cmpuint (count_inputs (missing, TRUE), ==, 0);
}

#ifdef G_OS_WIN32
static void
test_read_only_output (void)
{
  g_autofree gchar  *path = make_file ("old.png");
  g_autoptr (GError) error = NULL;

  g_chmod (path, 0444);
  g_assert_false (write_byte (path, 'b', &error));
  g_assert_nonnull (strstr (error->message, "read-only"));
  g_chmod (path, 0666);
}

static void
test_open_output (void)
{
  g_autofree gchar  *path = make_file ("old.png");
  g_autoptr (GError) error = NULL;
  FILE              *viewer = g_fopen (path, "rb");

  g_assert_false (write_byte (path, 'b', &error));
  g_assert_nonnull (strstr (error->message, "another program"));
  g_assert_cmpuint (count_inputs ("~/old.png.*", FALSE), ==, 0);
  g_assert_cmpint (fgetc (viewer), ==, 'a');
  fclose (viewer);
}

static void
test_long_folder (void)
{
  g_autofree gchar  *name = g_strnfill (250, 'd');
  g_autofree gchar  *folder = g_canonicalize_filename (name, g_get_home_dir ());
  g_autoptr (GError) error = NULL;

  g_assert_null (dapple_folder_list (folder, &error));
  g_assert_nonnull (strstr (error->message, "too long"));
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_setenv ("GIO_USE_VFS", "local", TRUE);

  g_test_add_func ("/paths/quotes", test_quotes);
  g_test_add_func ("/paths/case", test_case);
  g_test_add_func ("/paths/namesake", test_namesake);
#ifdef G_OS_WIN32
  g_test_add_func ("/paths/read-only-output", test_read_only_output);
  g_test_add_func ("/paths/open-output", test_open_output);
  g_test_add_func ("/paths/long-folder", test_long_folder);
#endif

  return g_test_run ();
}
