/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/file-types.h"

#include <string.h>

static const DappleFileType types[] = {
  { .extensions =
        "png xcf xcf.gz xcf.bz2 xcf.xz bmp exr jpeg jpg ora pbm pgm pnm "
        "ppm psd qoi tga xpm" },
  { "avif gif heic jxl tif tiff webp", .stack = DAPPLE_STACK_PAGES },
  { "dds ico", .stack = DAPPLE_STACK_SIZES },
  { "pcx", .loader = "file-pcx-load" },
  { "svg", .loader = "file-svg-load" },
  { "apng jfif jpe psb", .taken = DAPPLE_TAKEN_IF_ALONE },
  { "heif", DAPPLE_TAKEN_IF_ALONE, .stack = DAPPLE_STACK_PAGES },
  { "svgz", DAPPLE_TAKEN_IF_ALONE, .loader = "file-svg-load" },
  { "hdr iff jp2 lbm pam psp ras sgi xbm xwd", .taken = DAPPLE_TAKEN_NEVER },
  { "ani eps flc fli mng pdf ps", DAPPLE_TAKEN_NEVER,
    .stack = DAPPLE_STACK_PAGES },
  { "cur icns", DAPPLE_TAKEN_NEVER, .stack = DAPPLE_STACK_SIZES },
  { "dcx", DAPPLE_TAKEN_NEVER, DAPPLE_STACK_PAGES, .loader = "file-dcx-load" },
  { "pcc", DAPPLE_TAKEN_NEVER, .loader = "file-pcx-load" },
  { "ase aseprite", DAPPLE_TAKEN_NEVER, .program = "Aseprite" },
  { "kra", DAPPLE_TAKEN_NEVER, .program = "Krita" },
  { "piskel", DAPPLE_TAKEN_NEVER, .program = "Piskel" },
  { "pxo", DAPPLE_TAKEN_NEVER, .program = "Pixelorama" },
  { "pyxel", DAPPLE_TAKEN_NEVER, .program = "Pyxel Edit" },
};

gchar *
dapple_name_get_extension (const gchar *name)
{
  g_autofree gchar *base = g_path_get_basename (name);
  g_autofree gchar *lower = g_ascii_strdown (base, -1);
  const gchar      *dot = strrchr (lower, '.');

  if (dot && g_pattern_match_simple ("*.xcf.?z*", lower))
    dot = g_strrstr (lower, ".xcf.");

  return g_strdup (dot ? dot + 1 : "");
}

const DappleFileType *
dapple_file_type_from_name (const gchar *name)
{
  g_autofree gchar *extension = dapple_name_get_extension (name);

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_auto (GStrv) words = g_strsplit (types[i].extensions, " ", -1);

      if (g_strv_contains ((const gchar *const *) words, extension))
        return &types[i];
    }

  return NULL;
}

