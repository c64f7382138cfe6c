/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `ramp` mapping: a pixel's tone places it between two colours of a row.
 * docs/reference.md states the rule.
 */

#pragma once

#include "core/mapper.h"

/* The tone of white. */
#define DAPPLE_TONE_WHITE (1000 * DAPPLE_FULL)

typedef struct _DappleRamp DappleRamp;

DappleMapper *dapple_ramp_new (const DappleMapperInput *input);

/* For `color` mapping, when all the colours lie on one line in linear light,
 * and otherwise NULL. A pixel's tone is then its place along that line, which
 * is exact where the mixer's table would waver.
 */
DappleMapper *dapple_ramp_new_along_line (const DappleMapperInput *input);

gint32 dapple_pixel_get_tone (DapplePixel pixel, DappleTone tone);

/* The palette entry at each of the ramp's @n_steps, from black's end. */
const guint16 *dapple_ramp_get_entries (const DappleRamp *ramp, gint *n_steps);

/* The lowest tone that reaches @step under @threshold, or more than
 * DAPPLE_TONE_WHITE if none does.
 */
gint32
dapple_ramp_find_cut (const DappleRamp *ramp, guint16 threshold, gint step);
