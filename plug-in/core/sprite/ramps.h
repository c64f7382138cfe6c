/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the `ramps` setting says: a sprite's materials, each with its ramp.
 *
 *   e8553c ffb070 + 904890: 7e2553 ff004d ffa300 steps=52,71 strength=0.5
 */

#pragma once

#include "core/palette.h"

#define DAPPLE_MAX_SPRITE_MATERIALS 32
#define DAPPLE_MAX_MATERIAL_COLORS  16
#define DAPPLE_MAX_STEPS            16
#define DAPPLE_MAX_RAMPS_TEXT       65536

/* A strength that leaves it to the `strength` setting. */
#define DAPPLE_COMMON_STRENGTH (-1)

typedef struct
{
  /* As it is in the picture, from dark to light. Materials that were joined
   * remain its parts, numbered from 0, since no one curve runs through both.
   */
  gint        n_colors;
  DappleColor colors[DAPPLE_MAX_MATERIAL_COLORS];
  guint8      parts[DAPPLE_MAX_MATERIAL_COLORS];

  /* Palette colours for its dark to its light pixels. With none, the ramp has
   * yet to be found.
   */
  gint        n_steps;
  DappleColor ramp[DAPPLE_MAX_STEPS];

  /* The lightness, rising from 0 to 100, at which each step but the first
   * begins.
   */
  gboolean has_cuts;
  gfloat   cuts[DAPPLE_MAX_STEPS - 1];

  gfloat strength;
} DappleSpriteMaterial;

/* A plain value: start it as { 0 }, copy it by assignment, never free it. */
typedef struct
{
  gint                 count;
  DappleSpriteMaterial materials[DAPPLE_MAX_SPRITE_MATERIALS];
} DappleRamps;

/* Unless @palette is NULL, it must hold every ramp's colours. Errors give the
 * line, and are about the argument `ramps`.
 */
gboolean dapple_ramps_parse (DappleRamps         *ramps,
                             const gchar         *text,
                             const DapplePalette *palette,
                             GError             **error);

/* A line for each material. Free it with g_free(). */
gchar *dapple_ramps_to_text (const DappleRamps *ramps);

/* @text with its ramps left out, or NULL if it cannot be read. */
gchar *dapple_ramps_text_forget_steps (const gchar *text, GError **error);

/* Keeps the materials and their strengths, for another palette. */
void dapple_ramps_forget_steps (DappleRamps *ramps);

/* Puts the material's colours in order. */
void dapple_sprite_material_sort (DappleSpriteMaterial *material);

/* Lists the @colors of a part, and returns how many. Past the last, that is 0.
 */
gint dapple_sprite_material_get_part (const DappleSpriteMaterial *material,
                                      gint                        part,
                                      DappleColor                *colors);

/* Adds a part. There must be room for its colours. */
void dapple_sprite_material_add_part (DappleSpriteMaterial *material,
                                      const DappleColor    *colors,
                                      gint                  count);

gint dapple_sprite_material_count_parts (const DappleSpriteMaterial *material);

/* Its own cuts, or those that its colours and its ramp imply. */
void dapple_sprite_material_get_cuts (const DappleSpriteMaterial *material,
                                      gfloat                     *cuts);

/* Whether its ramp is its own colours, as for art that is in the palette. */
gboolean dapple_sprite_material_is_kept (const DappleSpriteMaterial *material);
