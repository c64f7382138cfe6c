/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading enlarged pixel art back from its grid, in flat colours. */

#include <math.h>

#include "core/reduce/edges.h"
#include "core/reduce/flatten.h"
#include "core/reduce/grid.h"

/* Alpha within this many levels of an end was at that end. */
#define ALPHA_SLACK 40

typedef struct
{
  gfloat start, end;
} Span;

/* The middle of a cell, as far as it is free of the neighbours' colours. */
static Span
get_middle (const DappleGrid *grid, gint axis, gint cell)
{
  const gdouble *line = &g_array_index (grid->lines[axis], gdouble, cell);
  gdouble        centre = (line[0] + line[1]) / 2, width = line[1] - line[0];
  gdouble reach = MAX (MIN (0.8 * width, width - 1.2 * grid->edge_width), 1) /
                  2;

  return (Span) { (gfloat) (centre - reach), (gfloat) (centre + reach) };
}

static gfloat
get_overlap (Span span, gint place)
{
  return MIN (span.end, (gfloat) place + 1) - MAX (span.start, (gfloat) place);
}

static DappleVector
average (const DappleView *layer, Span across, Span down)
{
  DappleVector sum = { 0 };

  for (gint y = (gint) down.start; (gfloat) y < down.end; y++)
    for (gint x = (gint) across.start; (gfloat) x < across.end; x++)
      sum += dapple_view_get_ycc (layer, x, y) *
             (get_overlap (across, x) * get_overlap (down, y));

  return sum / ((across.end - across.start) * (down.end - down.start));
}

static void
write_color (DappleVector ycc, guint8 *bytes)
{
  gfloat       red = ycc[0] + ycc[2] / 0.713f, blue = ycc[0] + ycc[1] / 0.564f;
  DappleVector color = { red, (ycc[0] - 0.299f * red - 0.114f * blue) / 0.587f,
                         blue, 0 };

  memset (bytes, 0, 4);
  if (ycc[3] < ALPHA_SLACK)
    return;

  color *= 255 / ycc[3];
  color[3] = ycc[3] > 255 - ALPHA_SLACK ? 255 : ycc[3];
  for (gint i = 0; i < 4; i++)
    bytes[i] = (guint8) CLAMP (color[i] + 0.5f, 0, 255);
}

void
dapple_grid_pick (const DappleGrid *grid,
                  const DappleView *layer,
                  const DappleView *result)
{
  const gdouble *across = (const gdouble *) grid->lines[0]->data;
  const gdouble *down = (const gdouble *) grid->lines[1]->data;
  DappleWord    *word = result->data;

  for (gint y = 0; y < grid->height; y++)
    for (gint x = 0; x < grid->width; x++)
      *word++ = GUINT32_TO_LE (
          dapple_view_get_word (layer, (gint) ((across[x] + across[x + 1]) / 2),
                                (gint) ((down[y] + down[y + 1]) / 2)));
}

void
dapple_grid_restore (const DappleGrid    *grid,
                     const DappleView    *layers,
                     gint                 n_layers,
                     const DapplePalette *palette,
                     const DappleView    *results)
{
  gsize                    area = (gsize) grid->width * grid->height;
  g_autofree DappleVector *cells = NULL;
  DappleVector            *cell;
  DappleVector             known[DAPPLE_MAX_COLORS + 1] = { 0 };

  if (grid->is_lossless)
    {
      for (gint i = 0; i < n_layers; i++)
        dapple_grid_pick (grid, &layers[i], &results[i]);
      return;
    }

  cell = cells = g_new (DappleVector, area * n_layers);
  for (gint i = 0; i < n_layers; i++)
    for (gint y = 0; y < grid->height; y++)
      for (gint x = 0; x < grid->width; x++)
        *cell++ = average (&layers[i], get_middle (grid, 0, x),
                           get_middle (grid, 1, y));

  /* The last that is known is transparent. */
  for (gint i = 0; i < palette->n_colors; i++)
    known[i] = dapple_color_to_ycc (palette->colors[i]);

  dapple_flatten (cells, grid->width, grid->height, n_layers, known,
                  palette->n_colors + 1);

  for (gint i = 0; i < n_layers; i++)
    for (gsize j = 0; j < area; j++)
      write_color (cells[i * area + j], (guint8 *) results[i].data + 4 * j);
}
