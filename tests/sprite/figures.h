/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Shaded figures for the tests of `sprite`. */

#pragma once

#include "kit.h"

#define RED   0xe8553c
#define GREEN 0x4e9948
#define BLUE  0x4468d8

/* Paints a ball that is lit from the top left. */
void draw_ball (Picture *picture, gint left, gint top, gint size, guint32 rgb);

/* A red and a green ball, side by side on a clear 80x40 picture. */
Picture picture_new_balls (void);

/* A few balls of any colour and size, within 64 pixels from @left, @top. */
Picture picture_new_figure (guint32 seed, gint left, gint top, gint side);

/* From dark blue at the top to pale blue at the bottom. */
Picture picture_new_sky (gint width, gint height);

/* Analyses the picture first, as every front end does. */
Picture dither_sprite (DapplePlan *plan, const Picture *source);
