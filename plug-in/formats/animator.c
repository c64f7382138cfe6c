/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Animator Pro's .col, which Aseprite writes too: a size, a signature, a
 * version and triples. The first Animator's are VGA's, which raw.c reads.
 */

#include "formats/bytes.h"
#include "formats/format.h"

#define HEADER_SIZE 8

static gboolean
claims_animator (const guint8 *data, gsize size)
{
  return dapple_has_magic (data, size, 2, "\0\0\x23\xb1\0\0");
}

static gboolean
read_animator (const guint8  *data,
               gsize          size,
               DapplePalette *palette,
               GError       **error)
{
  DappleBytes bytes = { data, HEADER_SIZE, size };
  guint32     end = MAX (dapple_get_le32 (data), HEADER_SIZE);

  return dapple_bytes_take_colors (&bytes, (end - HEADER_SIZE + 2) / 3, "rgb",
                                   palette, error);
}

const DapplePaletteFormat dapple_animator_format = { claims_animator,
                                                     read_animator };
