/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Writing PNG files that hold the pixels and their resolution: with no date and
 * no profile, the same picture always gives the same bytes.
 */

#pragma once

#include "core/palette.h"
#include "formats/png-decode.h"

/* Fills row @y with a byte for each index, or four for each RGBA pixel. */
typedef void (*DappleRowFunc) (gint y, guint8 *row, gconstpointer data);

typedef struct
{
  gint                 width, height;
  const DapplePalette *palette; /* of at most 256 entries, or NULL for RGBA */
  gint                 transparent_index; /* or -1 */
  DappleRowFunc        get_row;
  gconstpointer        data;
  DappleResolution     resolution;

  /* For a machine: indices take 8 bits, which all its tools read, and the
   * transparent one recurs in each sub-palette of this size.
   */
  gint sub_palette_size;
} DapplePngPicture;

/* Indices are stored at the smallest bit depth that holds the palette. */
GByteArray *dapple_png_encode (const DapplePngPicture *picture, GError **error);
