/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Krita's .kpl, once it is unpacked. */

#pragma once

#include "core/palette.h"

#define DAPPLE_KRITA_COLORS "colorset.xml"

/* @files has GBytes for each name in the archive. */
gboolean
dapple_krita_read (GHashTable *files, DapplePalette *palette, GError **error);
