/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A plan as numbers that a shader can look up, so that it need know nothing of
 * how colours are mixed. shader/templates/body.glsl reads them.
 */

#pragma once

#include "core/plan.h"
#include "core/ramp/rule.h"

/* Each texel holds a number of 24 bits, and its address counts row by row. */
#define DAPPLE_TABLES_WIDTH 1089

/* A ramp's positions are in fixed point, with this as a whole step. */
#define DAPPLE_SHADER_STEP (1 << 30)

/* Half a step of a ramp. From its @first tone on, the position within the step
 * is @position plus the high word of ((tone - @first) << @shift) * @slope.
 */
typedef struct
{
  guint32 first, position, slope, shift;
} DappleShaderPiece;

/* Start it as { 0 }. Colours are numbered as the plan's usable ones are. */
typedef struct
{
  GArray *texels; /* of guint32, in whole rows */

  /* Addresses. Those of tables that the plan has no use for are -1. */
  gint lattice;  /* planes of nodes: three for each cut, and two of colours */
  gint moved;    /* for each threshold, the one that the lattice takes */
  gint pattern;  /* its tile */
  gint exact;    /* a trie over red, green and blue, of colours from 1 */
  gint palettes; /* a row of colours for each */

  /* The plan's rule, and that of pixels which fade from a palette colour. */
  struct
  {
    GArray *pieces;  /* or NULL */
    gint    entries; /* the address of each step's colour */
    guint32 push;    /* what threshold 0 adds to a position, and a step more */
    guint32 strength;
  } ramps[2];
} DappleShaderTables;

/* The @plan is `ramp` or `color`, with an ordered pattern. The @rows are
 * DapplePalettes as long as its own, which comes before them.
 */
void dapple_shader_tables_init (DappleShaderTables *tables,
                                const DapplePlan   *plan,
                                const GArray       *rows);
void dapple_shader_tables_clear (DappleShaderTables *tables);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleShaderTables,
                                  dapple_shader_tables_clear)
