/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Prints the ranks of a blue-noise tile, made by Ulichney's void-and-cluster
 * method. It runs during the build, so that nobody waits for it. Energies are
 * integers, so every machine makes the same tile.
 */

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define SIZE       64
#define CELLS      (SIZE * SIZE)
#define FIRST_DOTS (CELLS / 10)
#define SIGMA      2.0

typedef struct
{
  bool    dot[CELLS];
  int64_t energy[CELLS]; /* how crowded each cell is by the dots round it */
} Tile;

static int64_t falloff[SIZE][SIZE];

static void
fill_falloff (void)
{
  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      {
        int dx = x < SIZE / 2 ? x : SIZE - x;
        int dy = y < SIZE / 2 ? y : SIZE - y;
        int square = dx * dx + dy * dy;

        /* The faint tail spaces dots too far apart for the bell to reach. */
        falloff[y][x] = llround (1e9 * exp (-square / (2 * SIGMA * SIGMA))) +
                        1000000 / (1 + square);
      }
}

static void
set_dot (Tile *tile, int cell, bool dot)
{
  tile->dot[cell] = dot;

  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      tile->energy[y * SIZE + x] +=
          (dot ? 1 : -1) *
          falloff[(y - cell / SIZE) & (SIZE - 1)][(x - cell) & (SIZE - 1)];
}

/* Removes the dot in the tightest cluster, or adds one in the largest void. */
static int
change_worst (Tile *tile, bool add)
{
  int64_t sign = add ? -1 : 1;
  int     worst = -1;

  for (int cell = 0; cell < CELLS; cell++)
    if (tile->dot[cell] != add &&
        (worst < 0 || sign * tile->energy[cell] > sign * tile->energy[worst]))
      worst = cell;

  set_dot (tile, worst, add);

  return worst;
}

static void
scatter_evenly (Tile *tile)
{
  uint32_t state = 1;
  int      removed;

  for (int count = 0; count < FIRST_DOTS;)
    {
      int cell;

      state = state * 1664525 + 1013904223;
      cell = (int) (state >> 16) % CELLS;

      if (! tile->dot[cell])
        {
          set_dot (tile, cell, true);
          count++;
        }
    }

  do
    removed = change_worst (tile, false);
  while (change_worst (tile, true) != removed);
}

int
main (void)
{
  static Tile thinning, filling;
  static int  ranks[CELLS];

  fill_falloff ();
  scatter_evenly (&thinning);
  filling = thinning;

  for (int rank = FIRST_DOTS - 1; rank >= 0; rank--)
    ranks[change_worst (&thinning, false)] = rank;
  for (int rank = FIRST_DOTS; rank < CELLS; rank++)
    ranks[change_worst (&filling, true)] = rank;

  for (int cell = 0; cell < CELLS; cell++)
    printf ("%d,\n", ranks[cell]);

  return 0;
}
