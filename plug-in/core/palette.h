/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A list of colours, with its order and repeats, and its spelling in hex. */

#pragma once

#include "core/color.h"

#define DAPPLE_MAX_COLORS 1024

/* A plain value: start it as { 0 }, copy it by assignment, never free it. */
typedef struct
{
  gint        n_colors;
  DappleColor colors[DAPPLE_MAX_COLORS];
} DapplePalette;

/* Fails when the palette is full. */
gboolean dapple_palette_append (DapplePalette *palette,
                                DappleColor    color,
                                GError       **error);

/* Appends a @color that it lacks, if there is room. */
void dapple_palette_add (DapplePalette *palette, DappleColor color);

/* The first entry equal to @color, or -1. */
gint dapple_palette_find (const DapplePalette *palette, DappleColor color);

/* Fills @entries, unless it is NULL, with each colour's first entry. Returns
 * how many there are.
 */
gint dapple_palette_list_distinct (const DapplePalette *palette,
                                   guint16             *entries);

/* Keeps only each colour's first entry. Tidying sorts by luma first. */
void dapple_palette_drop_repeats (DapplePalette *palette);
void dapple_palette_tidy (DapplePalette *palette);

/* Keeps the @count colours nearest to @color in CIELAB, the nearest first. */
void dapple_palette_keep_nearest (DapplePalette *palette,
                                  DappleColor    color,
                                  gint           count);

/* The darkest and the lightest colour by luma, and the first of equals. */
void dapple_palette_find_ends (const DapplePalette *palette,
                               DappleColor         *dark,
                               DappleColor         *light);

/* Reads RRGGBB, bare or after # or 0x, or #RGB. Three bare digits are refused,
 * because "255 128 100" is not three colours.
 */
gboolean dapple_color_parse_hex (const gchar *word, DappleColor *color);

/* Replaces @palette with the colours in @text, between spaces or commas. */
gboolean dapple_palette_parse_hex (DapplePalette *palette,
                                   const gchar   *text,
                                   GError       **error);

/* Returns "0f0f1b 565a75 ...". Free it with g_free(). */
gchar *dapple_palette_to_hex (const DapplePalette *palette);

gboolean dapple_palettes_agree (const DapplePalette *a, const DapplePalette *b);

/* Says that @word is no hex colour, and returns FALSE. */
gboolean dapple_fail_as_not_hex (GError **error, const gchar *word);

/* The palette without the colours of `skip-colors`.
 *
 * Mappers count the usable colours from 0. The skipped ones follow them in both
 * arrays, past `palette.n_colors`, so that a setting can still name one.
 */
typedef struct
{
  DapplePalette palette;
  gint          n_entries;
  guint16 entries[DAPPLE_MAX_COLORS]; /* where each is in the whole palette */
} DappleUsable;

/* Fails if @skip_colors is no hex list, or leaves nothing of @whole. */
gboolean dapple_usable_init (DappleUsable        *usable,
                             const DapplePalette *whole,
                             const gchar         *skip_colors,
                             GError             **error);

/* The number of @color, be it usable or skipped, or -1. */
gint dapple_usable_find (const DappleUsable *usable, DappleColor color);

/* Turns numbers into entries of the whole palette, in place. */
void dapple_usable_to_entries (const DappleUsable *usable,
                               guint16            *numbers,
                               gint                count);
