/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The palette readers, among which palette-file.c chooses. Each appends to the
 * @palette, and its errors give the line or offset, and the cause.
 */

#pragma once

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "formats/bytes.h"
#include "formats/lines.h"

typedef gboolean DappleBytesReader (const guint8  *data,
                                    gsize          size,
                                    DapplePalette *palette,
                                    GError       **error);
typedef gboolean
DappleLinesReader (DappleLines *lines, DapplePalette *palette, GError **error);

DappleBytesReader dapple_read_aco, dapple_read_animator, dapple_read_ase,
    dapple_read_aseprite, dapple_read_image, dapple_read_image_table,
    dapple_read_raw, dapple_read_riff, dapple_read_zip;
DappleLinesReader dapple_read_css, dapple_read_gpl, dapple_read_hex,
    dapple_read_jasc, dapple_read_json;

/* Whether a file is meant to be in a format that has no signature, however
 * damaged it is.
 */
gboolean dapple_may_be_aco (const guint8 *data, gsize size);
gboolean dapple_may_be_css (const gchar *text);
gboolean dapple_may_be_hex (const guint8 *data, gsize size);
gboolean dapple_may_be_raw (const guint8 *data, gsize size);

/* Fails for a kind of file that is often picked by mistake. */
gboolean
dapple_check_not_foreign (const guint8 *data, gsize size, GError **error);

/* How many colours an image gives if it looks like swatches with labels, lines
 * or noise. Otherwise 0.
 */
gint dapple_image_count_if_untidy (const guint8 *data, gsize size);
