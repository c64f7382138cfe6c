/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the `ramps` setting says: a sprite's materials, each with its ramp.
 *
 *   e8553c ffb070 + 904890: 7e2553 ff004d ffa300 steps=52,71 strength=0.5
 *   c8b090: 000000 000000/fff1e8 fff1e8 pattern=weave line=000000 drawn=keep
 */

#pragma once

#include "core/palette.h"
#include "core/settings.h"

#define DAPPLE_MAX_SPRITE_MATERIALS 32
#define DAPPLE_MAX_MATERIAL_COLORS  16
#define DAPPLE_MAX_STEPS            16
#define DAPPLE_MAX_RAMPS_TEXT       65536

/* A strength that leaves it to the `strength` setting. */
#define DAPPLE_COMMON_STRENGTH (-1)

/* The second colour of a step, and how many quarters of it that colour takes:
 * 0 for a solid step, 2 for `a/b`, 3 for `a/b/b/b`.
 */
typedef struct
{
  DappleColor color;
  guint8      quarters;
} DappleStepMix;

/* From `mixes` on, all zeros asks for nothing, but for the strength. */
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
  gint          n_steps;
  DappleColor   ramp[DAPPLE_MAX_STEPS];
  DappleStepMix mixes[DAPPLE_MAX_STEPS];

  /* The lightness, rising from 0 to 100, at which each step but the first
   * begins.
   */
  gboolean has_cuts;
  gfloat   cuts[DAPPLE_MAX_STEPS - 1];

  gfloat strength;

  /* Its own, in place of the settings. */
  gboolean          has_pattern, has_spread;
  DapplePatternKind pattern;
  gfloat            spread;

  /* Where an edge would be lost, a step gets a line in the next darker of these
   * colours, or failing that the next lighter. With none, there are no lines.
   */
  gint        n_lines;
  DappleColor lines[DAPPLE_MAX_STEPS];

  /* It is the pixels that the guide paints in this colour, and no others. */
  gboolean    has_guide;
  DappleColor guide;

  /* `drawn=keep`: a pixel that was drawn in a palette colour shows that colour,
   * unless it is one of `colors`. Otherwise the ramp takes all that resemble
   * it.
   */
  gboolean keeps_drawn;

  /* `solid=yes`, for finished pixel art: a pixel that is exactly one of
   * `colors` takes the step for its lightness, whatever its neighbours are.
   */
  gboolean is_solid;
} DappleSpriteMaterial;

/* A plain value: start it as { 0 }, copy it by assignment, never free it. */
typedef struct
{
  gint                 count;
  DappleSpriteMaterial materials[DAPPLE_MAX_SPRITE_MATERIALS];

  /* `match=original`: the colours are those before the tone adjustments. The
   * cuts are always in the lightness after them.
   */
  gboolean matches_original;

  /* `seams=figure`: seams share their figure's pattern, and do not each start
   * one. Ragged ones are left out. */
  gboolean seams_follow_figure;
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

gchar *dapple_ramps_text_drop_comments (const gchar *text);

/* @text with its ramps left out, or NULL if it cannot be read. */
gchar *dapple_ramps_text_forget_steps (const gchar *text, GError **error);

/* Drops all that names a palette colour, and keeps the rest. */
void dapple_ramps_forget_steps (DappleRamps *ramps);
void dapple_sprite_material_forget_steps (DappleSpriteMaterial *material);

/* Lists the palette colours that its steps and lines name, some of them twice,
 * to be read or changed. Returns how many.
 */
#define DAPPLE_MAX_MATERIAL_PAINTS (3 * DAPPLE_MAX_STEPS)
gint dapple_sprite_material_list_paints (DappleSpriteMaterial *material,
                                         DappleColor         **paints);

/* How a step looks from afar, as a shade. */
DappleVector
dapple_sprite_material_get_shade (const DappleSpriteMaterial *material,
                                  gint                        step);

/* Whether a material can have this pattern for its own. */
gboolean dapple_sprite_material_takes_pattern (DapplePatternKind pattern);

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
