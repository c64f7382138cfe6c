/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The NES makes a television's signal, and each emulator has its own RGB. */

#pragma once

#include "core/palette.h"

/* Dapple's own spelling is the first. */
#define DAPPLE_N_NES_SPELLINGS 6

/* Entry for entry, the spellings are the same codes. */
void dapple_nes_get_palette (gint spelling, DapplePalette *palette);

/* The code that is safe to write for a colour in Dapple's spelling. */
guint8 dapple_nes_get_code (DappleColor color);
