/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Whether a machine could show an indexed picture. It is written from the
 * machines' manuals, and includes nothing of the plug-in.
 */

#pragma once

#include <glib.h>

typedef struct
{
  const gchar *name;
  gint         area, n_palettes, size;
  gboolean     shared;
  gint         bits; /* or 0 for colours of another kind */
  gint         tiles;
  gboolean     flips;
} Rules;

typedef struct
{
  gint           width, height;
  const guint8  *indices;
  const guint32 *entries;
  gint           n_entries;
} Screen;

/* It ends with a NULL name. */
extern const Rules all_rules[];

const Rules *rules_find (const gchar *name);

/* Any colour that the machine has. */
guint32 rules_pick_color (const Rules *rules, GRand *rand);

gint screen_count_tiles (const Screen *screen, const Rules *rules);

/* The rule that is broken, or NULL. */
const gchar *screen_find_fault (const Screen *screen, const Rules *rules);
