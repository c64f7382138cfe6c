/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/shader/tables.h"

#include <math.h>

#include "core/mix/mixer.h"
#include "core/ramp/rule.h"

#define N_CUTS (DAPPLE_MIX_SIZE - 1)

/* More than a shader's multiplications lose, so that ties round up there too.
 */
#define SLACK 4

G_STATIC_ASSERT (DAPPLE_LATTICE_NODES % DAPPLE_TABLES_WIDTH == 0);

/* Adds @count zeros, and returns their address. */
static gint
reserve (DappleShaderTables *tables, gint count)
{
  gint address = (gint) tables->texels->len;

  g_array_set_size (tables->texels, address + count);

  return address;
}

static guint32 *
get_texel (const DappleShaderTables *tables, gint address)
{
  return &g_array_index (tables->texels, guint32, address);
}

/* A plane for each number keeps like with like, which compresses best. */
static void
add_lattice (DappleShaderTables *tables, DappleLattice *lattice)
{
  const gsize plane = (gsize) DAPPLE_LATTICE_NODES;

  tables->lattice = reserve (tables, (3 * N_CUTS + 2) * DAPPLE_LATTICE_NODES);

  for (gint number = 0; number < DAPPLE_LATTICE_NODES; number++)
    {
      const DappleNode *node = dapple_lattice_get_node (lattice, number);
      guint32          *texel = get_texel (tables, tables->lattice + number);

      for (gint cut = 0; cut < N_CUTS; cut++, texel += 3 * plane)
        {
          for (gint channel = 0; channel < 3; channel++)
            {
              guint32 slope = node->cuts[cut][channel] - G_MININT16;

              texel[0] = texel[0] << 8 | slope >> 8;
              texel[plane] = texel[plane] << 8 | (slope & 255);
            }

          texel[2 * plane] = node->cuts[cut][3];
        }

      texel[0] = node->entries[1] << 12 | node->entries[0];
      texel[plane] = node->entries[3] << 12 | node->entries[2];
    }
}

static void
add_moved_thresholds (DappleShaderTables *tables, const DappleMapper *mixer)
{
  tables->moved = reserve (tables, DAPPLE_THRESHOLD_ONE);
  for (gint i = 1; i < DAPPLE_THRESHOLD_ONE; i++)
    *get_texel (tables, tables->moved + i) =
        dapple_mixer_move_threshold (mixer, (guint16) i);
}

static void
add_pattern (DappleShaderTables *tables, const DappleMatrix *matrix)
{
  tables->pattern = reserve (tables, matrix->width * matrix->height);
  for (gint i = 0; i < matrix->width * matrix->height; i++)
    *get_texel (tables, tables->pattern + i) = matrix->thresholds[i];
}

/* A node has 256 links. Node 0 links only to itself, and node 1 is the root. */
static void
add_exact (DappleShaderTables *tables, const DappleExactColors *exact)
{
  guint32 n_nodes = 2;

  tables->exact = reserve (tables, 2 * 256);

  for (gint i = 0; i < exact->count; i++)
    {
      guint32 word = exact->colors[i].word, node = 1;

      for (gint channel = 0; channel < 3; channel++, word >>= 8)
        {
          gint link = tables->exact + (gint) (256 * node + (word & 255));

          if (channel == 2)
            {
              *get_texel (tables, link) = exact->colors[i].index + 1;
            }
          else if (! *get_texel (tables, link))
            {
              *get_texel (tables, link) = n_nodes++;
              reserve (tables, 256);
            }

          node = *get_texel (tables, link);
        }
    }
}

/* As with `source-palette`, a colour that is listed twice goes by its first. */
static void
add_palettes (DappleShaderTables *tables,
              const DapplePlan   *plan,
              const GArray       *rows)
{
  const DapplePalette *own = dapple_plan_get_palette (plan);
  const DapplePalette *usable = dapple_plan_get_usable (plan);

  tables->palettes = (gint) tables->texels->len;

  for (guint row = 0; row <= rows->len; row++)
    for (gint i = 0; i < usable->n_colors; i++)
      {
        const DapplePalette *palette =
            row ? &g_array_index (rows, DapplePalette, row - 1) : own;
        guint32 rgb = dapple_color_pack (
            palette->colors[dapple_palette_find (own, usable->colors[i])]);

        g_array_append_val (tables->texels, rgb);
      }
}

static void
add_ramp (DappleShaderTables *tables, gint number, const DappleRule *rule)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (DappleShaderPiece));
  gint    last = 2 * (rule->n_steps - 1);

  for (gint i = 0; i <= last; i++)
    {
      const DapplePiece *piece = &rule->pieces[i];
      gint32             first = (gint32) ceil (piece->start);
      gint32             length = i < last ? piece->end - first : 0;
      gint               shift = 32 - (gint) g_bit_storage (length);
      gdouble slope = length > 1 ? piece->slope * DAPPLE_SHADER_STEP : 0;
      gdouble position = i % 2 * 0.5 +
                         (length > 0 ? (first - piece->start) * piece->slope :
                                       0);

      g_array_append_vals (
          pieces,
          &(DappleShaderPiece) {
              first, (guint32) llround (position * DAPPLE_SHADER_STEP),
              (guint32) llround (ldexp (slope, 32 - shift)), shift },
          1);
    }

  tables->ramps[number].pieces = pieces;
  tables->ramps[number].push =
      (guint32) llround ((0.5 * rule->strength + rule->bias + 1.5) *
                         DAPPLE_SHADER_STEP) +
      SLACK;
  tables->ramps[number].strength =
      (guint32) llround (rule->strength * DAPPLE_SHADER_STEP);
  tables->ramps[number].entries = reserve (tables, rule->n_steps);
  for (gint i = 0; i < rule->n_steps; i++)
    *get_texel (tables, tables->ramps[number].entries + i) = rule->entries[i];
}

/* As in core/fade.c, each colour lies at its own tone. */
static void
add_fading_ramp (DappleShaderTables *tables, const DapplePlan *plan)
{
  g_autofree DappleRule *rule = g_new0 (DappleRule, 1);
  DappleSettings         settings = { .spacing = DAPPLE_SPACING_PALETTE,
                                      .strength =
                                          dapple_plan_get_settings (plan)->strength,
                                      .threshold = 0.5 };

  dapple_rule_init (rule, &settings, dapple_plan_get_usable (plan), NULL);
  add_ramp (tables, 1, rule);
}

void
dapple_shader_tables_init (DappleShaderTables *tables,
                           const DapplePlan   *plan,
                           const GArray       *rows)
{
  const DappleSettings *settings = dapple_plan_get_settings (plan);
  const DappleMatrix   *matrix = dapple_plan_get_pattern (plan)->matrix;
  DapplePlanParts       parts = dapple_plan_get_parts (plan);
  DappleLattice        *lattice = dapple_mixer_get_lattice (parts.mapper);
  const DappleRule     *rule = dapple_ramp_get_rule (parts.mapper);

  *tables = (DappleShaderTables) { .texels = g_array_new (FALSE, TRUE,
                                                          sizeof (guint32)),
                                   .lattice = -1,
                                   .moved = -1,
                                   .pattern = -1,
                                   .exact = -1 };

  if (lattice)
    add_lattice (tables, lattice);
  if (lattice && settings->threshold != 0.5)
    add_moved_thresholds (tables, parts.mapper);
  if (matrix)
    add_pattern (tables, matrix);
  if (parts.exact->count > 0)
    add_exact (tables, parts.exact);
  if (rule)
    add_ramp (tables, 0, rule);
  if (settings->mapping == DAPPLE_MAPPING_RAMP)
    add_fading_ramp (tables, plan);

  add_palettes (tables, plan, rows);
  reserve (tables,
           dapple_wrap (-(gint) tables->texels->len, DAPPLE_TABLES_WIDTH));
}

void
dapple_shader_tables_clear (DappleShaderTables *tables)
{
  g_clear_pointer (&tables->texels, g_array_unref);
  for (gsize i = 0; i < G_N_ELEMENTS (tables->ramps); i++)
    g_clear_pointer (&tables->ramps[i].pieces, g_array_unref);
}
