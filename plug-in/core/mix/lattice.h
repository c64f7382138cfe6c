/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The solver's mixes on a lattice over the RGB cube, solved when first needed.
 *
 * A node holds its mix and how the weights change nearby, so a pixel gets its
 * own weights and not the node's. That keeps a pattern's texture regular, with
 * few nodes to solve. Where neighbouring nodes mix different colours, a second
 * threshold chooses between them, which leaves no band.
 */

#pragma once

#include "core/mix/solver.h"

/* Channels are halved first, so that their differences fit in 16 bits. */
#define DAPPLE_NODE_SHIFT   10
#define DAPPLE_NODE_STEP    (1 << DAPPLE_NODE_SHIFT)
#define DAPPLE_LATTICE_SIDE 33
#define DAPPLE_LATTICE_NODES                                                   \
  (DAPPLE_LATTICE_SIDE * DAPPLE_LATTICE_SIDE * DAPPLE_LATTICE_SIDE)

/* A cut is a running sum of weights, in units this much finer than thresholds.
 */
#define DAPPLE_THRESHOLD_TO_CUT 7
#define DAPPLE_CUT_ONE          (1 << (16 + DAPPLE_THRESHOLD_TO_CUT))
#define DAPPLE_CUT_BASE_UNIT    512

typedef struct
{
  /* Each cut is the dot product of these with the pixel's red, green and blue
   * distances from the node, and DAPPLE_CUT_BASE_UNIT.
   */
  gint16 cuts[DAPPLE_MIX_SIZE - 1][4];

  /* Lightest first. A threshold picks by the number of cuts that it exceeds. */
  guint16 entries[DAPPLE_MIX_SIZE];
} DappleNode;

typedef struct
{
  /* Nodes are stored as they are solved, so that those in use lie close
   * together. An unsolved node's slot is NULL.
   */
  const DappleNode *slots[DAPPLE_LATTICE_NODES];
  DappleNode       *nodes;
  gint              n_solved;
  GMutex            mutex;
  DappleSolver      solver;
} DappleLattice;

DappleLattice *dapple_lattice_new (const DapplePalette  *palette,
                                   const DappleSettings *settings);
void           dapple_lattice_free (DappleLattice *lattice);

const DappleNode *dapple_lattice_solve (DappleLattice *lattice, gint number);

static inline const DappleNode *
dapple_lattice_get_node (DappleLattice *lattice, gint number)
{
  const DappleNode *node = __atomic_load_n (&lattice->slots[number],
                                            __ATOMIC_ACQUIRE);

  return G_LIKELY (node) ? node : dapple_lattice_solve (lattice, number);
}

/* The second threshold, in eighths of a step. Folding the first one's bits
 * spreads the two evenly against each other. All channels share it, so greys
 * stay grey. It is a macro so that it serves vectors too.
 */
#define DAPPLE_JITTER(t)                                                       \
  ((2 * (((t) >> 13 ^ (t) >> 10 ^ (t) >> 7 ^ (t) >> 4) & 7) + 1) *             \
   (DAPPLE_NODE_STEP / 16))

static inline const DappleNode *
dapple_lattice_look_up (DappleLattice *lattice,
                        DapplePixel    pixel,
                        guint16        threshold,
                        DappleLanes   *cuts)
{
  gint              jitter = DAPPLE_JITTER (threshold);
  gint              place[3] = { pixel.r / 2, pixel.g / 2, pixel.b / 2 };
  gint              number = 0;
  const DappleNode *node;

  for (gint channel = 0; channel < 3; channel++)
    {
      gint steps = (place[channel] + jitter) >> DAPPLE_NODE_SHIFT;

      number = number * DAPPLE_LATTICE_SIDE + steps;
      place[channel] -= steps * DAPPLE_NODE_STEP;
    }

  node = dapple_lattice_get_node (lattice, number);

  *cuts = (DappleLanes) { 0 };
  for (gint i = 0; i < DAPPLE_MIX_SIZE - 1; i++)
    (*cuts)[i] = node->cuts[i][0] * place[0] + node->cuts[i][1] * place[1] +
                 node->cuts[i][2] * place[2] +
                 node->cuts[i][3] * DAPPLE_CUT_BASE_UNIT;

  return node;
}
