/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the palette readers share. To add a format, write a file that defines a
 * DapplePaletteFormat, and list it here and in palette-file.c.
 */

#pragma once

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/palette.h"

typedef struct
{
  /* Whether the file is meant to be in this format, however damaged it is. */
  gboolean (*claims) (const guint8 *data, gsize size);

  /* Appends to @palette. An error gives the line or offset, and the cause. */
  gboolean (*read) (const guint8  *data,
                    gsize          size,
                    DapplePalette *palette,
                    GError       **error);
} DapplePaletteFormat;

extern const DapplePaletteFormat dapple_aco_format;
extern const DapplePaletteFormat dapple_animator_format;
extern const DapplePaletteFormat dapple_ase_format;
extern const DapplePaletteFormat dapple_aseprite_format;
extern const DapplePaletteFormat dapple_css_format;
extern const DapplePaletteFormat dapple_foreign_format;
extern const DapplePaletteFormat dapple_gpl_format;
extern const DapplePaletteFormat dapple_hex_format;
extern const DapplePaletteFormat dapple_image_format;
extern const DapplePaletteFormat dapple_jasc_format;
extern const DapplePaletteFormat dapple_json_format;
extern const DapplePaletteFormat dapple_raw_format;
extern const DapplePaletteFormat dapple_riff_format;
extern const DapplePaletteFormat dapple_zip_format;

/* How many colours an image gives if it looks like swatches with labels, lines
 * or noise. Otherwise 0.
 */
gint dapple_image_count_if_untidy (const guint8 *data, gsize size);
