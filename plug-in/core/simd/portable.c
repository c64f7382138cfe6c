/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The compiler's own vectors, which become SSE2 or NEON. */

#include "core/simd/adjust-loops.h"
#include "core/simd/kernels.h"
#include "core/simd/sprite-loops.h"

#define WIDTH 4

typedef DappleLanes Lanes;

static inline Lanes
load (gconstpointer address)
{
  Lanes lanes;

  memcpy (&lanes, address, sizeof lanes);

  return lanes;
}

static inline void
store (gpointer address, Lanes lanes)
{
  memcpy (address, &lanes, sizeof lanes);
}

static inline Lanes
choose (Lanes condition, guint32 yes, Lanes no)
{
  return (condition & (gint32) yes) | (~condition & no);
}

static void
ramp (const DappleCuts *cuts,
      gint              column,
      gint              row,
      const guint8     *source,
      gint              count,
      guint8           *dest)
{
  const gint32    *tones = dapple_cuts_get_row (cuts, row);
  const DappleCuts own = *cuts; /* which no store to dest can change */
  guint32          exact[DAPPLE_EXACT_PER_TABLE];
  gint             n_exact = 0;

  for (gint lane = 0; own.has_exact && lane < DAPPLE_EXACT_PER_TABLE; lane++)
    if (own.exact.words[lane] != G_MAXUINT32)
      exact[n_exact++] = own.exact.words[lane];

  for (; G_BYTE_ORDER == G_LITTLE_ENDIAN && count >= WIDTH;
       count -= WIDTH, source += sizeof (Lanes), dest += sizeof (Lanes))
    {
      Lanes words = load (source);
      Lanes rgb = words & (gint32) ~DAPPLE_WORD_ALPHA;
      Lanes tone = (rgb & 255) * own.red + (rgb >> 8 & 255) * own.green +
                   (rgb >> 16) * own.blue;
      Lanes color = (Lanes) { 0 } + (gint32) own.colors[0];

      for (gint cut = 0; cut < own.n_cuts; cut++)
        color = choose (
            tone > *(const Lanes
                         *) &tones[cut * (own.width + DAPPLE_LANES) + column],
            own.colors[cut + 1], color);
      for (gint i = 0; i < n_exact; i++)
        color = choose (rgb == (gint32) exact[i], exact[i], color);

      store (dest, color | (words ^ rgb));

      column += WIDTH;
      if (column >= own.width)
        column -= own.width;
    }

  dapple_kernels_plain.ramp (cuts, column, row, source, count, dest);
}

/* Lanes of one channel, as steps to their nodes and places from them. */
static inline Lanes
locate (Lanes *places, Lanes jitter)
{
  Lanes steps = ((*places >> 1) + jitter) >> DAPPLE_NODE_SHIFT;

  *places = (*places >> 1) - steps * DAPPLE_NODE_STEP;

  return steps;
}

/* A member of each of four items. It cannot stand in parentheses. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH(array, member)                                                    \
  ((Lanes) { (array)[0] member, (array)[1] member, (array)[2] member,          \
             (array)[3] member })
/* NOLINTEND(bugprone-macro-parentheses) */

/* Gives the nodes and the cuts of four pixels. */
static inline void
look_up (DappleLattice     *lattice,
         Lanes              red,
         Lanes              green,
         Lanes              blue,
         Lanes              thresholds,
         const DappleNode **nodes,
         Lanes             *cuts)
{
  Lanes jitter = DAPPLE_JITTER (thresholds);
  Lanes numbers =
      (locate (&red, jitter) * DAPPLE_LATTICE_SIDE + locate (&green, jitter)) *
          DAPPLE_LATTICE_SIDE +
      locate (&blue, jitter);

  for (gint lane = 0; lane < WIDTH; lane++)
    nodes[lane] = dapple_lattice_get_node (lattice, numbers[lane]);

  for (gint i = 0; i < DAPPLE_MIX_SIZE - 1; i++)
    cuts[i] = EACH (nodes, ->cuts[i][0]) * red +
              EACH (nodes, ->cuts[i][1]) * green +
              EACH (nodes, ->cuts[i][2]) * blue +
              EACH (nodes, ->cuts[i][3]) * DAPPLE_CUT_BASE_UNIT;
}

static inline Lanes
choose_entries (DappleLattice *lattice,
                Lanes          red,
                Lanes          green,
                Lanes          blue,
                const guint16 *thresholds)
{
  Lanes             fine = EACH (thresholds, ) << DAPPLE_THRESHOLD_TO_CUT;
  const DappleNode *nodes[WIDTH];
  Lanes             cuts[DAPPLE_MIX_SIZE - 1], passed;

  look_up (lattice, red, green, blue, EACH (thresholds, ), nodes, cuts);
  passed = -((fine > cuts[0]) + (fine > cuts[1]) + (fine > cuts[2]));

  return (Lanes) { nodes[0]->entries[passed[0]], nodes[1]->entries[passed[1]],
                   nodes[2]->entries[passed[2]], nodes[3]->entries[passed[3]] };
}

static void
mix (DappleLattice     *lattice,
     const DapplePixel *pixels,
     const guint16     *thresholds,
     gint               count,
     guint16           *indices)
{
  for (; count >= WIDTH;
       count -= WIDTH, pixels += WIDTH, thresholds += WIDTH, indices += WIDTH)
    {
      Lanes entries = choose_entries (lattice, EACH (pixels, .r),
                                      EACH (pixels, .g), EACH (pixels, .b),
                                      thresholds);

      for (gint lane = 0; lane < WIDTH; lane++)
        indices[lane] = (guint16) entries[lane];
    }

  dapple_kernels_plain.mix (lattice, pixels, thresholds, count, indices);
}

static void
mix_rgba8 (const DappleMixTables *tables,
           const guint16         *thresholds,
           const guint8          *source,
           gint                   count,
           guint8                *dest)
{
  for (; G_BYTE_ORDER == G_LITTLE_ENDIAN && count >= WIDTH;
       count -= WIDTH, thresholds += WIDTH, source += sizeof (Lanes),
       dest += sizeof (Lanes))
    {
      Lanes words = load (source);
      Lanes rgb = words & (gint32) ~DAPPLE_WORD_ALPHA;
      Lanes entries = choose_entries (tables->lattice,
                                      (rgb & 255) * DAPPLE_LEVEL,
                                      (rgb >> 8 & 255) * DAPPLE_LEVEL,
                                      (rgb >> 16) * DAPPLE_LEVEL, thresholds);
      Lanes colors = { 0 };

      for (gint lane = 0; lane < WIDTH; lane++)
        colors[lane] = (gint32) tables->words[dapple_exact_find (
            tables->exact, rgb[lane], entries[lane])];

      store (dest, colors | (words ^ rgb));
    }

  dapple_kernels_plain.mix_rgba8 (tables, thresholds, source, count, dest);
}

const DappleKernels dapple_kernels_portable = {
  "portable",           ramp,          mix,
  dapple_diffuse_plain, mix_rgba8,     adjust,
  dapple_rule_plain,    SPRITE_KERNELS
};
