/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/file-types.h"

#include <errno.h>

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/error.h"

static const DappleFileType types[] = {
  { .extension = ".png" },
  { .extension = ".xcf" },
  { .extension = ".xcf.gz" },
  { .extension = ".xcf.bz2" },
  { .extension = ".xcf.xz" },
  { .extension = ".bmp" },
  { .extension = ".exr" },
  { .extension = ".jpeg" },
  { .extension = ".jpg" },
  { .extension = ".ora" },
  { .extension = ".pbm" },
  { .extension = ".pgm" },
  { .extension = ".pnm" },
  { .extension = ".ppm" },
  { .extension = ".psd" },
  { .extension = ".qoi" },
  { .extension = ".tga" },
  { .extension = ".xpm" },
  { .extension = ".avif", .stack = DAPPLE_STACK_PAGES },
  { .extension = ".gif", .stack = DAPPLE_STACK_PAGES },
  { .extension = ".heic", .stack = DAPPLE_STACK_PAGES },
  { .extension = ".jxl", .stack = DAPPLE_STACK_PAGES },
  { .extension = ".tif", .stack = DAPPLE_STACK_PAGES },
  { .extension = ".tiff", .stack = DAPPLE_STACK_PAGES },
  { .extension = ".webp", .stack = DAPPLE_STACK_PAGES },
  { .extension = ".dds", .stack = DAPPLE_STACK_SIZES },
  { .extension = ".ico", .stack = DAPPLE_STACK_SIZES },
  { .extension = ".pcx", .loader = "file-pcx-load" },
  { .extension = ".svg", .loader = "file-svg-load" },
  { .extension = ".svgz",
    .taken = DAPPLE_TAKEN_IF_ALONE,
    .loader = "file-svg-load" },
  { .extension = ".apng", .taken = DAPPLE_TAKEN_IF_ALONE },
  { .extension = ".jfif", .taken = DAPPLE_TAKEN_IF_ALONE },
  { .extension = ".jpe", .taken = DAPPLE_TAKEN_IF_ALONE },
  { .extension = ".psb", .taken = DAPPLE_TAKEN_IF_ALONE },
  { .extension = ".heif",
    .taken = DAPPLE_TAKEN_IF_ALONE,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".ani",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".eps",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".flc",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".fli",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".mng",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".pdf",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".ps",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { .extension = ".dcx",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES,
    .loader = "file-dcx-load" },
  { .extension = ".cur",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_SIZES },
  { .extension = ".icns",
    .taken = DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_SIZES },
  { .extension = ".pcc",
    .taken = DAPPLE_TAKEN_NEVER,
    .loader = "file-pcx-load" },
  { .extension = ".hdr", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".iff", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".jp2", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".lbm", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".pam", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".psp", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".ras", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".sgi", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".xbm", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".xwd", .taken = DAPPLE_TAKEN_NEVER },
  { .extension = ".ase", .taken = DAPPLE_TAKEN_NEVER, .program = "Aseprite" },
  { .extension = ".aseprite",
    .taken = DAPPLE_TAKEN_NEVER,
    .program = "Aseprite" },
  { .extension = ".kra", .taken = DAPPLE_TAKEN_NEVER, .program = "Krita" },
  { .extension = ".piskel", .taken = DAPPLE_TAKEN_NEVER, .program = "Piskel" },
  { .extension = ".pxo", .taken = DAPPLE_TAKEN_NEVER, .program = "Pixelorama" },
  { .extension = ".pyxel",
    .taken = DAPPLE_TAKEN_NEVER,
    .program = "Pyxel Edit" },
};

const DappleFileType *
dapple_file_type_from_name (const gchar *name)
{
  g_autofree gchar *lower = g_ascii_strdown (name, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_has_suffix (lower, types[i].extension))
      return &types[i];

  return NULL;
}

gboolean
dapple_file_read_head (const gchar *path, DappleFileHead *head, GError **error)
{
  FILE *file;

  /* Opening a pipe would wait for ever. */
  if (! g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                        _("This is a broken link or not an ordinary file."));

  file = g_fopen (path, "rb");
  if (! file)
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND, "%s.",
                        g_strerror (errno));

  head->size = fread (head->data, 1, sizeof head->data, file);
  fclose (file);

  return TRUE;
}
