/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/lattice.h"

#include <math.h>

DappleLattice *
dapple_lattice_new (const DapplePalette  *palette,
                    const DappleSettings *settings)
{
  DappleLattice *lattice = g_new0 (DappleLattice, 1);

  lattice->nodes = g_aligned_alloc ((gsize) DAPPLE_LATTICE_NODES,
                                    sizeof (DappleNode), sizeof (DappleNode));
  g_mutex_init (&lattice->mutex);
  dapple_solver_init (&lattice->solver, palette, settings);

  return lattice;
}

void
dapple_lattice_free (DappleLattice *lattice)
{
  g_mutex_clear (&lattice->mutex);
  g_aligned_free (lattice->nodes);
  g_free (lattice);
}

static guint16
get_channel (gint steps)
{
  return (guint16) MIN (steps % DAPPLE_LATTICE_SIDE * 2 * DAPPLE_NODE_STEP,
                        DAPPLE_FULL);
}

/* @sums are the slopes and the weight of all the colours before the cut. */
static void
pack_cut (DappleVector sums, gint16 cut[4])
{
  const gfloat per_half_unit = 2.0f * DAPPLE_CUT_ONE;
  gfloat       steepest = MAX (MAX (fabsf (sums[0]), fabsf (sums[1])),
                               fabsf (sums[2]));
  gfloat       scale = steepest * per_half_unit < G_MAXINT16 ? per_half_unit :
                                                               G_MAXINT16 / steepest;

  for (gint channel = 0; channel < 3; channel++)
    cut[channel] = (gint16) (sums[channel] * scale);

  cut[3] = (gint16) (CLAMP (sums[3], 0, 1) *
                     ((gfloat) DAPPLE_CUT_ONE / DAPPLE_CUT_BASE_UNIT));
}

static DappleNode
pack_mix (const DappleGamut *gamut, const DappleMix *mix)
{
  gint         order[DAPPLE_MIX_SIZE] = { 0 };
  DappleVector sums = { 0 };
  DappleNode   node = { 0 };

  for (gint i = 0; i < mix->n_colors; i++)
    {
      gfloat lightness = gamut->lab[mix->colors[i]][0];
      gint   rank = 0;

      for (gint other = 0; other < mix->n_colors; other++)
        {
          gfloat others = gamut->lab[mix->colors[other]][0];

          rank += (others > lightness) |
                  ((others == lightness) &
                   (mix->colors[other] < mix->colors[i]));
        }

      order[rank] = i;
    }

  for (gint rank = 0; rank < DAPPLE_MIX_SIZE; rank++)
    {
      gint i = order[MIN (rank, mix->n_colors - 1)];

      node.entries[rank] = gamut->entries[mix->colors[i]];
      sums += (DappleVector) { mix->slopes[0][i], mix->slopes[1][i],
                               mix->slopes[2][i], mix->weights[i] };

      if (rank < mix->n_colors - 1)
        pack_cut (sums, node.cuts[rank]);
      else if (rank < DAPPLE_MIX_SIZE - 1)
        node.cuts[rank][3] = G_MAXINT16;
    }

  return node;
}

const DappleNode *
dapple_lattice_solve (DappleLattice *lattice, gint number)
{
  const gint  side = DAPPLE_LATTICE_SIDE;
  DapplePixel pixel = { get_channel (number / (side * side)),
                        get_channel (number / side), get_channel (number),
                        DAPPLE_FULL };
  DappleMix   mix;
  DappleNode  node;

  dapple_solver_solve (&lattice->solver, pixel, &mix);
  node = pack_mix (&lattice->solver.gamut, &mix);

  /* Another thread may have come to the same result meanwhile. */
  g_mutex_lock (&lattice->mutex);
  if (! lattice->slots[number])
    {
      lattice->nodes[lattice->n_solved] = node;
      __atomic_store_n (&lattice->slots[number],
                        &lattice->nodes[lattice->n_solved++], __ATOMIC_RELEASE);
    }
  g_mutex_unlock (&lattice->mutex);

  return lattice->slots[number];
}
