/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Graph colouring with costs, by local search: a colour moves to another paint,
 * and may push a neighbour that has this paint on to a third.
 */

#include "core/sprite/assignment.h"

#include "core/sprite/aims.h"
#include "core/sprite/shade.h"

/* The paints that a colour may get, from the best on. */
#define N_OPTIONS 12

/* What two colours that touch all along pay for having one paint. With no hues,
 * more would turn light and shade about.
 */
#define MERGED             75
#define MERGED_IN_ONE_RAMP 22

/* The weight of the step between two colours, against that of a colour. */
#define STEP 0.4f

/* A colour this near to a paint is another spelling of it. */
#define SPELLING 4.0f

/* A paint that costs this much counts double: better one colour than a wrong
 * one. */
#define GLARING 25

#define MAX_ROUNDS 20

typedef struct
{
  DappleTint tint;
  gint       n_options, option;
  gint       entries[N_OPTIONS];
  gfloat     costs[N_OPTIONS]; /* beside its neighbours as they are now */
} Node;

typedef struct
{
  gint          count;
  Node         *nodes;
  gfloat       *contacts; /* of each with each */
  DapplePaints *paints;
  gfloat        merged;
} Graph;

static gfloat
get_lightness (DappleColor color)
{
  return dapple_color_to_shade (color)[0];
}

/* Whether each colour is near a paint of its own. */
static gboolean
respell (DappleArtColor *colors, gint count, const DapplePalette *palette)
{
  g_autofree DappleVector *paints = g_new (DappleVector, palette->n_colors);
  g_autofree gint         *entries = g_new (gint, count);
  gboolean                 is_taken[DAPPLE_MAX_COLORS] = { 0 };

  for (gint n = 0; n < palette->n_colors; n++)
    paints[n] = dapple_color_to_shade (palette->colors[n]);

  for (gint i = 0; i < count; i++)
    {
      DappleVector shade = dapple_color_to_shade (colors[i].color);
      gfloat       distances[DAPPLE_MAX_COLORS];

      for (gint n = 0; n < palette->n_colors; n++)
        distances[n] = dapple_vector_distance2 (shade, paints[n]);

      entries[i] = dapple_find_least (distances, palette->n_colors);
      if (distances[entries[i]] > SPELLING * SPELLING || is_taken[entries[i]])
        return FALSE;

      is_taken[entries[i]] = TRUE;
    }

  for (gint i = 0; i < count; i++)
    colors[i].entry = entries[i];

  return TRUE;
}

/* How badly the @places that have a bit in @mask suit the @levels: where they
 * lie, and how they divide the way from the first to the last.
 */
static gfloat
measure_places (const gfloat *levels,
                gint          count,
                const gfloat *places,
                guint         mask)
{
  gfloat chosen[DAPPLE_MAX_MATERIAL_COLORS] = { 0 }, cost = 0;

  for (gint i = 0; i < count; i++, mask &= mask - 1)
    chosen[i] = places[__builtin_ctz (mask)];

  for (gint i = 0; i < count; i++)
    cost += fabsf (levels[i] - chosen[i]) +
            50 * fabsf ((levels[i] - levels[0]) /
                            (levels[count - 1] - levels[0] + 0.01f) -
                        (chosen[i] - chosen[0]) /
                            (chosen[count - 1] - chosen[0] + 0.01f));

  return cost;
}

/* Gives the @art's colours as many of the @steps, in the same order. */
static void
keep_order (DappleArtColor             *colors,
            const DappleSpriteMaterial *art,
            const DappleSpriteMaterial *steps,
            const DapplePalette        *palette)
{
  gfloat levels[DAPPLE_MAX_MATERIAL_COLORS] = { 0 },
         places[DAPPLE_MAX_MATERIAL_COLORS] = { 0 };
  gfloat least = G_MAXFLOAT;
  guint  best = 0;

  for (gint i = 0; i < art->n_colors; i++)
    levels[i] = get_lightness (art->colors[i]);

  /* A console's few shades are meant as even steps, however they are spelt. */
  for (gint i = 0; i < steps->n_colors; i++)
    places[i] = steps->n_colors > 4 ?
                    get_lightness (steps->colors[i]) :
                    20 +
                        68 * (gfloat) i / (gfloat) MAX (steps->n_colors - 1, 1);

  for (guint mask = 1; mask < 1u << steps->n_colors; mask++)
    if (__builtin_popcount (mask) == art->n_colors)
      {
        gfloat cost = measure_places (levels, art->n_colors, places, mask);

        best = cost < least ? mask : best;
        least = MIN (least, cost);
      }

  /* Sorting has carried each colour's number along as its part. */
  for (gint i = 0; i < art->n_colors; i++, best &= best - 1)
    colors[art->parts[i]].entry =
        dapple_palette_find (palette, steps->colors[__builtin_ctz (best)]);
}

/* Whether the palette is a ramp with a step for each colour. Four colours serve
 * as one if the art is one.
 */
static gboolean
follow_ramp (DappleArtColor *colors, gint count, const DapplePalette *palette)
{
  DappleSpriteMaterial art = { .n_colors = count }, steps = { 0 };
  DapplePalette        own = { .n_colors = count };
  guint16              entries[DAPPLE_MAX_COLORS];

  steps.n_colors = dapple_palette_list_distinct (palette, entries);
  if (steps.n_colors > DAPPLE_MAX_MATERIAL_COLORS || count > steps.n_colors)
    return FALSE;

  for (gint i = 0; i < count; i++)
    {
      art.colors[i] = own.colors[i] = colors[i].color;
      art.parts[i] = (guint8) i;
    }

  if (! dapple_palette_is_one_ramp (palette) &&
      (steps.n_colors > 4 || count < 3 || ! dapple_palette_is_one_ramp (&own)))
    return FALSE;

  for (gint i = 0; i < steps.n_colors; i++)
    steps.colors[i] = palette->colors[entries[i]];

  dapple_sprite_material_sort (&art);
  dapple_sprite_material_sort (&steps);
  keep_order (colors, &art, &steps, palette);

  return TRUE;
}

static gfloat
get_pair_cost (const Graph *graph,
               gint         one,
               gint         entry,
               gint         other,
               gint         other_entry)
{
  const DappleTint *tints = graph->paints->tints;
  DappleVector      source = graph->nodes[other].tint.lab -
                        graph->nodes[one].tint.lab;

  /* Which of them is the lighter must not change. */
  gfloat rise = (tints[other_entry].lab[0] - tints[entry].lab[0]) *
                CLAMP (source[0] / 6, -1, 1);

  return graph->contacts[one * graph->count + other] *
         (entry == other_entry ?
              graph->merged *
                  MIN (sqrtf (dapple_vector_dot (source, source)) / 8, 1) :
              MAX (-rise, 0) * 3 +
                  STEP * MAX (sqrtf (dapple_vector_distance2 (
                                  tints[other_entry].lab, tints[entry].lab)) -
                                  1.5f * sqrtf (dapple_vector_dot (source,
                                                                   source)),
                              0));
}

/* Adds @sign times what a colour with its present paint costs the others. */
static void
count_in (Graph *graph, gint own, gfloat sign)
{
  gint entry = graph->nodes[own].entries[graph->nodes[own].option];

  for (gint i = 0; i < graph->count; i++)
    for (gint n = 0; graph->contacts[own * graph->count + i] > 0 &&
                     n < graph->nodes[i].n_options;
         n++)
      graph->nodes[i].costs[n] += sign *
                                  get_pair_cost (graph, own, entry, i,
                                                 graph->nodes[i].entries[n]);
}

static void
move (Graph *graph, gint own, gint option)
{
  count_in (graph, own, -1);
  graph->nodes[own].option = option;
  count_in (graph, own, 1);
}

/* How the total changes if @other takes its @option once @own has @entry. */
static gfloat
try_push (const Graph *graph, gint own, gint entry, gint other, gint option)
{
  const Node *node = &graph->nodes[other];
  gint        before = graph->nodes[own].entries[graph->nodes[own].option];

  return node->costs[option] - node->costs[node->option] +
         get_pair_cost (graph, own, entry, other, node->entries[option]) -
         get_pair_cost (graph, own, before, other, node->entries[option]) -
         get_pair_cost (graph, own, entry, other, entry) +
         get_pair_cost (graph, own, before, other, entry);
}

static gboolean
improve (Graph *graph, gint own)
{
  const Node *node = &graph->nodes[own];
  gfloat      least = -0.5f;
  gint        best = -1, pushed = -1, pushed_to = 0;

  for (gint n = 0; n < node->n_options; n++)
    {
      gfloat change = node->costs[n] - node->costs[node->option];

      if (change < least)
        {
          least = change;
          best = n;
          pushed = -1;
        }

      for (gint i = 0; n != node->option && i < graph->count; i++)
        {
          const Node *other = &graph->nodes[i];

          if (graph->contacts[own * graph->count + i] == 0 ||
              other->entries[other->option] != node->entries[n])
            continue;

          for (gint option = 0; option < other->n_options; option++)
            {
              gfloat both = change +
                            try_push (graph, own, node->entries[n], i, option);

              if (both < least)
                {
                  least = both;
                  best = n;
                  pushed = i;
                  pushed_to = option;
                }
            }
        }
    }

  if (best >= 0)
    move (graph, own, best);
  if (pushed >= 0)
    move (graph, pushed, pushed_to);

  return best >= 0;
}

/* By roots, so that a mouth has a say beside a face. Returns the colour's own
 * weight.
 */
static gfloat
weigh_contacts (Graph                  *graph,
                const DappleArtColor   *colors,
                gint                    own,
                const DappleColorTally *tally)
{
  gfloat rim = 1, area = 1;

  for (gint i = 0; i < graph->count; i++)
    {
      gfloat contacts = colors[own].number < 0 || colors[i].number < 0 ?
                            1.0f / (gfloat) graph->count :
                        colors[own].number == colors[i].number ?
                            0 :
                            (gfloat) dapple_tally_count_contacts (
                                tally, colors[own].number, colors[i].number);

      graph->contacts[own * graph->count + i] = i == own ? 0 : sqrtf (contacts);
      rim += contacts;
    }

  if (colors[own].number >= 0)
    area = (gfloat) dapple_tally_count_pixels (tally, colors[own].number);

  return sqrtf (rim * MIN (sqrtf (area / rim), 1.5f));
}

static void
list_options (Node *node, const DapplePaints *paints, gfloat weight)
{
  DappleNames names = dapple_names_from_lab (node->tint.lab);
  gfloat      costs[DAPPLE_MAX_COLORS];

  dapple_costs_of_paints (&node->tint, paints, costs);
  dapple_costs_add_names (&node->tint, &names, 1, paints, costs);

  for (gint n = 0; n < paints->count && node->n_options < N_OPTIONS; n++)
    {
      gint entry = dapple_find_least (costs, paints->count);

      /* A palette may list a colour twice. */
      if (dapple_palette_find (paints->palette,
                               paints->palette->colors[entry]) == entry)
        {
          node->entries[node->n_options] = entry;
          node->costs[node->n_options++] = weight * costs[entry] *
                                           (1 + costs[entry] / GLARING);
        }

      costs[entry] = G_MAXFLOAT;
    }
}

/* A palette that is one ramp has nothing else to show the art with. */
static void
fit_lightness (Graph *graph)
{
  gfloat low = 100, high = 0;

  for (gint i = 0; i < graph->count; i++)
    {
      low = MIN (low, graph->nodes[i].tint.lab[0]);
      high = MAX (high, graph->nodes[i].tint.lab[0]);
    }

  for (gint i = 0; i < graph->count; i++)
    graph->nodes[i].tint.lab[0] = dapple_fit_lightness (
        graph->nodes[i].tint.lab[0], low, high, graph->paints);
}

void
dapple_assign_colors (DappleArtColor         *colors,
                      gint                    count,
                      const DappleColorTally *tally,
                      const DapplePalette    *palette,
                      gboolean                is_adjusted)
{
  g_autofree Node         *nodes = g_new0 (Node, count);
  g_autofree gfloat       *contacts = g_new (gfloat, (gsize) count * count);
  g_autofree DapplePaints *paints =
      dapple_paints_new (palette, ! dapple_palette_is_one_ramp (palette));
  Graph    graph = { count, nodes, contacts, paints, MERGED_IN_ONE_RAMP };
  gboolean is_free = ! is_adjusted, has_moved = TRUE;

  for (gint i = 0; i < count; i++)
    {
      nodes[i].tint = dapple_tint_from_color (colors[i].color);
      is_free &= colors[i].entry < 0;
    }

  if (is_free && (respell (colors, count, palette) ||
                  follow_ramp (colors, count, palette)))
    return;

  /* The more paints there are to spare, the less excuse for merging. */
  if (paints->has_hues)
    graph.merged = MERGED *
                   CLAMP ((gfloat) palette->n_colors / (gfloat) count - 0.5f, 1,
                          3);
  else if (! is_adjusted)
    fit_lightness (&graph);

  for (gint i = 0; i < count; i++)
    {
      gfloat weight = weigh_contacts (&graph, colors, i, tally);

      nodes[i].entries[0] = colors[i].entry >= 0 ?
                                colors[i].entry :
                                dapple_palette_find (palette, colors[i].color);
      if (nodes[i].entries[0] >= 0)
        nodes[i].n_options = 1;
      else
        list_options (&nodes[i], paints, weight);
    }

  for (gint i = 0; i < count; i++)
    count_in (&graph, i, 1);

  for (gint round = 0; has_moved && round < MAX_ROUNDS; round++)
    {
      has_moved = FALSE;
      for (gint i = 0; i < count; i++)
        has_moved |= improve (&graph, i);
    }

  for (gint i = 0; i < count; i++)
    colors[i].entry = nodes[i].entries[nodes[i].option];
}
