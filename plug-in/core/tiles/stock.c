/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/stock.h"

#define N_CANDIDATES 16
#define N_SWEEPS     3

/* The error of two cells counts by how far apart they are, as it does after a
 * Gaussian blur of about two pixels.
 */
#define REACH 3
static const gfloat overlap[REACH + 1] = { 1, 0.75f, 0.33f, 0.08f };

/* Beside a cell's squared error in a sketch: that of one changed pixel, and
 * that of a cell after the blur above.
 */
#define MARK_COST   0.02f
#define ENERGY_COST 0.1f

typedef struct
{
  DapplePick pick;
  gfloat     cost;
  gfloat     marks; /* the part of it that is for changed pixels */
} Candidate;

typedef struct
{
  gint      count;
  Candidate candidates[N_CANDIDATES]; /* the best first */
} Shortlist;

/* What it costs to have one slot in place of another. */
typedef struct
{
  gfloat costs[DAPPLE_MAX_SLOTS][DAPPLE_MAX_SLOTS];
} Gaps;

DappleStock *
dapple_stock_new (DappleConversion *conversion)
{
  const DappleTiled *tiled = conversion->tiled;
  g_autofree gint   *twins = dapple_conversion_find_twins (conversion,
                                                           conversion->source);
  DappleStock       *stock = g_malloc0 (sizeof (DappleStock) +
                                        tiled->n_places * sizeof (DappleStockPlace));

  stock->conversion = conversion;
  stock->tiled = tiled;
  for (gint number = 0; number < tiled->machine.n_palettes; number++)
    stock->lights[number] = dapple_slot_lights_of_palette (tiled, number);

  for (gint place = 0; place < tiled->n_places; place++)
    {
      DappleStockPlace *at = &stock->places[place];
      DappleLight       light;

      /* Indexed art may tell equal colours apart. */
      at->twin = memcmp (&tiled->tiles[place], &tiled->tiles[twins[place]],
                         sizeof (DappleTile)) == 0 ?
                     twins[place] :
                     place;
      at->is_fixed = tiled->spared[place];
      at->lights = &stock->lights[tiled->choices[place]];
      stock->places[at->twin].is_fixed |= at->is_fixed;

      dapple_slot_shares_measure (&at->shares, conversion, place);
      dapple_light_of_shares (&light, &at->shares, at->lights,
                              tiled->machine.n_slots);
      dapple_light_reduce (&light, &at->goal_cells);
      dapple_cells_sketch (&at->goal_cells, &at->goal);
    }

  return stock;
}

/* A full list loses its last. */
static void
offer (Shortlist *list, Candidate candidate)
{
  gint at = MIN (list->count, N_CANDIDATES - 1);

  list->count = at + 1;

  for (; at > 0 && list->candidates[at - 1].cost > candidate.cost; at--)
    list->candidates[at] = list->candidates[at - 1];

  list->candidates[at] = candidate;
}

static DappleVector
get_mean (const DappleSketch *sketch)
{
  DappleVector sum = { 0 };

  for (gint i = 0; i < DAPPLE_N_CELLS; i++)
    sum += sketch->cells[i];

  return sum / DAPPLE_N_CELLS;
}

/* Two sketches are at least as far apart as their @means, which rules out most.
 */
static void
make_shortlist (const DappleStock  *stock,
                const DappleSketch *sketches,
                const DappleVector *means,
                gint                place,
                Shortlist          *list)
{
  gint         n_flips = stock->tiled->machine.flips ? DAPPLE_N_FLIPS : 1;
  gfloat       bound = G_MAXFLOAT;
  DappleVector mean = get_mean (&stock->places[place].goal);

  for (gint flip = 0; flip < n_flips; flip++)
    {
      DappleSketch goal;

      for (gint i = 0; i < DAPPLE_N_CELLS; i++)
        goal.cells[i] =
            stock->places[place].goal.cells[dapple_flip_cell (i, flip)];

      for (gint tile = 0; tile < stock->n_tiles; tile++)
        {
          gfloat cost = (DAPPLE_N_CELLS - 1) *
                        dapple_vector_distance2 (mean, means[tile]);

          if (cost < bound)
            cost = dapple_sketch_distance2 (&goal, &sketches[tile], bound);
          if (cost >= bound)
            continue;

          offer (list, (Candidate) { { tile, flip }, cost, 0 });
          if (list->count == N_CANDIDATES)
            bound = list->candidates[N_CANDIDATES - 1].cost;
        }
    }
}

/* A tile may look right from afar and still have marks that belong elsewhere.
 * So each pixel that differs from the place's own tile counts too.
 */
static void
rerank (const DappleStock *stock, gint place, const Gaps *gaps, Shortlist *list)
{
  const DappleTile *own = &stock->tiled->tiles[place];
  const Shortlist   blurred = *list;

  list->count = 0;

  for (gint n = 0; n < blurred.count; n++)
    {
      Candidate         candidate = blurred.candidates[n];
      const DappleTile *tile = &stock->tiles[candidate.pick.tile];

      for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
        candidate.marks +=
            gaps->costs[own->slots[i]][tile->slots[dapple_flip_pixel (
                i, candidate.pick.flip)]];

      candidate.cost += candidate.marks;
      offer (list, candidate);
    }
}

static void
measure_gaps (const DappleSlotLights *lights, gint n_slots, Gaps *gaps)
{
  for (gint a = 0; a < n_slots; a++)
    for (gint b = 0; b < n_slots; b++)
      {
        gfloat clear = lights->slots[a][3] - lights->slots[b][3];

        gaps->costs[a][b] =
            MARK_COST * (clear * clear +
                         dapple_vector_distance2 (
                             dapple_linear_to_lab (lights->slots[a], NULL),
                             dapple_linear_to_lab (lights->slots[b], NULL)));
      }
}

/* A list for each place, which is empty if the place does not pick. */
static Shortlist *
make_shortlists (const DappleStock *stock)
{
  const DappleTiled       *tiled = stock->tiled;
  Shortlist               *lists = g_new0 (Shortlist, tiled->n_places);
  g_autofree DappleSketch *sketches = g_new0 (DappleSketch, stock->n_tiles);
  g_autofree DappleVector *means = g_new0 (DappleVector, stock->n_tiles);

  for (gint number = 0; number < tiled->machine.n_palettes; number++)
    {
      Gaps gaps;

      measure_gaps (&stock->lights[number], tiled->machine.n_slots, &gaps);

      for (gint tile = 0; tile < stock->n_tiles; tile++)
        {
          dapple_tile_reduce (&stock->tiles[tile], &stock->lights[number],
                              &sketches[tile]);
          dapple_cells_sketch (&sketches[tile], &sketches[tile]);
          means[tile] = get_mean (&sketches[tile]);
        }

      for (gint place = 0; place < tiled->n_places; place++)
        if (tiled->choices[place] == number &&
            ! stock->places[place].is_fixed &&
            stock->places[place].twin == place &&
            ! dapple_conversion_is_stopped (stock->conversion))
          {
            make_shortlist (stock, sketches, means, place, &lists[place]);
            rerank (stock, place, &gaps, &lists[place]);
          }
    }

  return lists;
}

static void
follow_twins (DappleStock *stock)
{
  for (gint place = 0; place < stock->tiled->n_places; place++)
    stock->places[place].pick = stock->places[stock->places[place].twin].pick;
}

void
dapple_stock_pick (DappleStock *stock)
{
  g_autofree Shortlist *lists = make_shortlists (stock);

  for (gint place = 0; place < stock->tiled->n_places; place++)
    if (lists[place].count > 0)
      stock->places[place].pick = lists[place].candidates[0].pick;

  follow_twins (stock);
}

static gfloat
get_miss (const DappleStock *stock, gint place, const DappleTile *tile)
{
  DappleSketch sketch;

  dapple_tile_reduce (tile, stock->places[place].lights, &sketch);
  dapple_cells_sketch (&sketch, &sketch);

  return dapple_sketch_distance2 (&sketch, &stock->places[place].goal,
                                  G_MAXFLOAT);
}

DappleTile
dapple_stock_get_tile (const DappleStock *stock, gint place)
{
  return dapple_tile_flip (&stock->tiles[stock->places[place].pick.tile],
                           stock->places[place].pick.flip);
}

void
dapple_stock_refill (DappleStock *stock)
{
  const DappleTiled *tiled = stock->tiled;
  g_autofree gint   *n_uses = g_new0 (gint, stock->n_tiles);
  g_autofree gfloat *losses = g_new0 (gfloat, tiled->n_places);

  for (gint place = 0; place < tiled->n_places; place++)
    {
      DappleTile tile = dapple_stock_get_tile (stock, place);

      n_uses[stock->places[place].pick.tile]++;
      if (stock->places[place].twin == place)
        losses[place] = get_miss (stock, place, &tile) -
                        get_miss (stock, place, &tiled->tiles[place]);
    }

  for (gint tile = 0; tile < stock->n_tiles; tile++)
    {
      gint worst = 0;

      for (gint place = 0; n_uses[tile] == 0 && place < tiled->n_places;
           place++)
        if (losses[place] > losses[worst])
          worst = place;

      if (n_uses[tile] > 0 || losses[worst] <= 0)
        continue;

      stock->tiles[tile] = tiled->tiles[worst];
      stock->places[worst].pick = (DapplePick) { tile, 0 };
      stock->homes[tile] = worst;
      losses[worst] = 0;
    }

  follow_twins (stock);
}

/* How CIELAB changes with the light of each cell of a place. */
typedef struct
{
  DappleVector slopes[DAPPLE_N_CELLS][3];
} Tangents;

/* They are taken at the blurred goal, which is what the eye adapts to. */
static void
find_tangents (const DappleStock *stock, gint place, Tangents *tangents)
{
  const DappleVector *cells = stock->places[place].goal_cells.cells;

  for (gint i = 0; i < DAPPLE_N_CELLS; i++)
    dapple_linear_to_lab (
        (cells[i] + cells[i ^ 1] + cells[i ^ 4] + cells[i ^ 5]) * 0.25f,
        tangents->slopes[i]);
}

static void
measure_error (const DappleStock *stock,
               gint               place,
               const Tangents    *tangents,
               DapplePick         pick,
               DappleSketch      *error)
{
  DappleSketch cells;

  dapple_tile_reduce (&stock->tiles[pick.tile], stock->places[place].lights,
                      &cells);

  for (gint i = 0; i < DAPPLE_N_CELLS; i++)
    {
      const DappleVector *slopes = tangents->slopes[i];
      DappleVector        away = cells.cells[dapple_flip_cell (i, pick.flip)] -
                          stock->places[place].goal_cells.cells[i];

      error->cells[i] = slopes[0] * away[0] + slopes[1] * away[1] +
                        slopes[2] * away[2];
      error->cells[i][3] = away[3];
    }
}

/* Adds to @sum what reaches it of the error of a place @dx, @dy away. */
static void
spread (const DappleSketch *error, gint dx, gint dy, DappleSketch *sum)
{
  const gint   side = DAPPLE_CELLS_ACROSS;
  DappleSketch rows = { 0 };

  for (gint to = 0; to < side; to++)
    for (gint from = 0; from < side; from++)
      {
        gint distance = ABS (from + dx * side - to);

        for (gint y = 0; distance <= REACH && y < side; y++)
          rows.cells[y * side + to] += error->cells[y * side + from] *
                                       overlap[distance];
      }

  for (gint to = 0; to < side; to++)
    for (gint from = 0; from < side; from++)
      {
        gint distance = ABS (from + dy * side - to);

        for (gint x = 0; distance <= REACH && x < side; x++)
          sum->cells[to * side + x] += rows.cells[from * side + x] *
                                       overlap[distance];
      }
}

static gfloat
get_energy (const DappleSketch *error, const DappleSketch *around)
{
  DappleSketch own = { 0 };
  DappleVector sum = { 0 };

  spread (error, 0, 0, &own);

  for (gint i = 0; i < DAPPLE_N_CELLS; i++)
    sum += error->cells[i] * (own.cells[i] + 2 * around->cells[i]);

  return sum[0] + sum[1] + sum[2] + sum[3];
}

static void
polish_place (DappleStock     *stock,
              gint             place,
              const Shortlist *list,
              DappleSketch    *errors)
{
  DappleSketch around = { 0 };
  Tangents     tangents;
  gfloat       least = G_MAXFLOAT;

  for (gint y = -1; y <= 1; y++)
    for (gint x = -1; x <= 1; x++)
      {
        gint other = dapple_conversion_get_neighbor (stock->conversion, place,
                                                     x, y);

        if (other >= 0 && other != place)
          spread (&errors[stock->places[other].twin], x, y, &around);
      }

  find_tangents (stock, place, &tangents);

  for (gint i = 0; i < list->count; i++)
    {
      DappleSketch error;
      gfloat       energy;

      measure_error (stock, place, &tangents, list->candidates[i].pick, &error);
      energy = ENERGY_COST * get_energy (&error, &around) +
               list->candidates[i].marks;
      if (energy < least)
        {
          least = energy;
          errors[place] = error;
          stock->places[place].pick = list->candidates[i].pick;
        }
    }
}

void
dapple_stock_polish (DappleStock *stock)
{
  gint                     n_places = stock->tiled->n_places;
  g_autofree Shortlist    *lists = make_shortlists (stock);
  g_autofree DappleSketch *errors = g_new0 (DappleSketch, n_places);

  for (gint place = 0; place < n_places; place++)
    {
      Tangents tangents;

      find_tangents (stock, place, &tangents);
      measure_error (stock, place, &tangents, stock->places[place].pick,
                     &errors[place]);
    }

  for (gint sweep = 0; sweep < N_SWEEPS; sweep++)
    for (gint place = 0; place < n_places; place++)
      if (lists[place].count > 0 &&
          ! dapple_conversion_is_stopped (stock->conversion))
        polish_place (stock, place, &lists[place], errors);

  follow_twins (stock);
}
