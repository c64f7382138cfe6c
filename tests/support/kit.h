/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Pictures, plans and seeded random cases for the tests in C. */

#pragma once

#include "core/picture.h"
#include "core/survey.h"

#define BW       "000000 ffffff"
#define HOLLOW   "0f0f1b 565a75 c6b7be fafbf6"
#define GAME_BOY "0f380f 306230 8bac0f 9bbc0f"
#define PICO_8                                                                 \
  "000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 ff004d ffa300 "     \
  "ffec27 00e436 29adff 83769c ff77a8 ffccaa"
#define ENDESGA_32                                                             \
  "be4a2f d77643 ead4aa e4a672 b86f50 733e39 3e2731 a22633 e43b44 "            \
  "f77622 feae34 fee761 63c74d 3e8948 265c42 193c3e 124e89 0099db "            \
  "2ce8f5 ffffff c0cbdc 8b9bb4 5a6988 3a4466 262b44 181425 ff0044 "            \
  "68386c b55088 f6757a e8b796 c28569"
#define CGA                                                                    \
  "000000 0000aa 00aa00 00aaaa aa0000 aa00aa aa5500 aaaaaa 555555 5555ff "     \
  "55ff55 55ffff ff5555 ff55ff ffff55 ffffff"

/* An RGBA8 view that owns its pixels. */
typedef DappleView Picture;

Picture picture_new (gint width, gint height);
Picture picture_new_flat (guint32 rgb, gint width, gint height);
Picture picture_new_random (GRand               *rand,
                            const DapplePalette *palette,
                            gint                 width,
                            gint                 height);
void    picture_clear (Picture *picture);

guint32 picture_get (const Picture *picture, gint x, gint y);
guint8 *picture_alpha (const Picture *picture, gint x, gint y);
void    picture_set (Picture *picture, gint x, gint y, guint32 rgb);
gint    picture_count (const Picture *picture, guint32 rgb);
void    picture_assert_equal (const Picture *picture, const Picture *other);

/* @text is a number, the name of a choice, or the text itself. */
void
set_from_text (const DappleArgument *row, gpointer values, const gchar *text);

/* @options are words such as "pattern=none strength=0.5". */
DapplePlan *plan_new (const gchar *palette, const gchar *options, ...)
    G_GNUC_PRINTF (2, 3);

/* Any settings, and any palette from one colour to many, awkward ones included.
 */
DapplePlan *plan_new_random (GRand *rand);

Picture dither (const DapplePlan *plan, const Picture *source);

/* Dithers a flat 64x64 picture, and counts the pixels that became @counted. */
gint count_in_flat (const DapplePlan *plan, guint32 rgb, guint32 counted);

/* CIELAB */
DappleVector get_lab (guint32 rgb);

/* What a flat colour looks like from a distance, once dithered. */
DappleVector get_mean_lab (const DapplePlan *plan, guint32 rgb);

/* The choices of `pattern`. */
const DappleChoice *all_patterns (void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

/* The @plan with the ramps that `sprite` finds in a @layer. */
DapplePlan *kit_analyse (DapplePlan *plan, const DappleView *layer);
