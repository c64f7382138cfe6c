/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading enlarged pixel art back from its grid, in flat colours.
 *
 * Blur mixes each pixel with its neighbours, which sharpening undoes. What is
 * left is noise round a few colours, and clustering finds those.
 */

#include <math.h>

#include "core/pattern/matrix.h"
#include "core/reduce/edges.h"
#include "core/reduce/grid.h"

#define MAX_SAMPLES  8192
#define MAX_CLUSTERS 256

/* A pixel that differs from a neighbour by this many levels is on an edge. */
#define EDGE 24.0f

/* Distances between colours, as multiples of the noise. */
#define SAME        3.0f
#define FIRST_REACH 4.0f
#define LATER_REACH 9.0f

#define N_AMOUNTS   16
#define AMOUNT_STEP 0.08f

/* Alpha within this many levels of an end was at that end. */
#define ALPHA_SLACK 40

typedef struct
{
  DappleVector *pixels;
  gint          width, height;
  gsize         count;
} Pictures;

typedef struct
{
  gsize        place;
  DappleVector color;
  gfloat       contrast; /* with its neighbours, squared */
} Sample;

typedef struct
{
  DappleVector color, sum;
  DappleVector flat; /* what its pixels become */
  gfloat       weight, count;
} Cluster;

typedef struct
{
  Cluster      all[MAX_CLUSTERS];
  gint         count;
  DappleVector scale; /* makes the noise 1 in each channel */
} Clusters;

static inline gfloat
get_length2 (DappleVector vector)
{
  return dapple_vector_dot (vector, vector) + vector[3] * vector[3];
}

static inline DappleVector
get_absolute (DappleVector vector)
{
  return dapple_vector_choose (vector < 0, -vector, vector);
}

/* The pixel itself stands in for those beyond the border. */
static inline gsize
get_neighbour (const Pictures *pictures, gsize place, gint dx, gint dy)
{
  gint x = (gint) (place % pictures->width) + dx;
  gint y = (gint) (place / pictures->width % pictures->height) + dy;

  return x < 0 || y < 0 || x >= pictures->width || y >= pictures->height ?
             place :
             place + (gssize) dy * pictures->width + dx;
}

static DappleVector
get_detail (const Pictures *pictures, gsize place)
{
  const DappleVector *pixels = pictures->pixels;

  return pixels[place] - (pixels[get_neighbour (pictures, place, -1, 0)] +
                          pixels[get_neighbour (pictures, place, 1, 0)] +
                          pixels[get_neighbour (pictures, place, 0, -1)] +
                          pixels[get_neighbour (pictures, place, 0, 1)]) /
                             4;
}

/* In flat art most neighbours are equal. So for each channel, this is the
 * amount of sharpening that leaves the fewest and smallest steps between them.
 */
static DappleVector
find_sharpening (const Pictures *pictures, const Sample *samples, gsize count)
{
  DappleVector costs[N_AMOUNTS] = { 0 }, amounts = { 0 }, least;

  for (gsize i = 0; i < 2 * count; i++)
    {
      gsize place = samples[i / 2].place;
      gsize next = get_neighbour (pictures, place, i % 2 == 1, i % 2 == 0);
      DappleVector step = pictures->pixels[next] - pictures->pixels[place];
      DappleVector gain = get_detail (pictures, next) -
                          get_detail (pictures, place);

      for (gsize j = 0; j < G_N_ELEMENTS (costs); j++)
        {
          gfloat       amount = AMOUNT_STEP * (gfloat) j;
          DappleVector size = get_absolute (step + gain * amount) /
                              (1 + amount / 2);

          costs[j] += size / (size + 12);
        }
    }

  least = costs[0];
  for (gsize j = 1; j < G_N_ELEMENTS (costs); j++)
    for (gint channel = 0; channel < 4; channel++)
      if (costs[j][channel] < least[channel])
        {
          least[channel] = costs[j][channel];
          amounts[channel] = AMOUNT_STEP * (gfloat) j;
        }

  return amounts;
}

static void
sharpen (const Pictures *pictures, DappleVector amounts)
{
  Pictures                 blurred = *pictures;
  g_autofree DappleVector *copy =
      g_memdup2 (pictures->pixels, pictures->count * sizeof (DappleVector));

  blurred.pixels = copy;
  for (gsize i = 0; i < pictures->count; i++)
    pictures->pixels[i] += get_detail (&blurred, i) * amounts;
}

/* Fills in the @samples, and returns the noise: how much a pixel on an edge
 * differs from the neighbour that is most like it.
 */
static DappleVector
measure_samples (const Pictures *pictures, Sample *samples, gsize count)
{
  DappleVector sum = { 0 };
  gfloat       total = 1;

  for (Sample *sample = samples; sample < samples + count; sample++)
    {
      DappleVector least = { EDGE, EDGE, EDGE, EDGE };

      sample->color = pictures->pixels[sample->place];

      for (gint i = 0; i < 9; i++)
        {
          gsize place = get_neighbour (pictures, sample->place, i % 3 - 1,
                                       i / 3 - 1);
          DappleVector step = pictures->pixels[place] - sample->color;

          sample->contrast = MAX (sample->contrast, get_length2 (step));
          if (place != sample->place &&
              get_length2 (step) < get_length2 (least))
            least = step;
        }

      if (sample->contrast > EDGE * EDGE &&
          get_length2 (least) < EDGE * EDGE / 2)
        {
          sum += get_absolute (least);
          total++;
        }
    }

  return sum / total;
}

static gint
compare_contrasts (gconstpointer a, gconstpointer b)
{
  const Sample *first = a, *second = b;

  if (first->contrast != second->contrast)
    return first->contrast < second->contrast ? -1 : 1;

  return (first->place > second->place) - (first->place < second->place);
}

static Cluster *
find_nearest (Clusters *clusters, DappleVector color, gfloat *distance2)
{
  Cluster *nearest = clusters->all;

  *distance2 = G_MAXFLOAT;
  for (gint i = 0; i < clusters->count; i++)
    {
      gfloat length2 =
          get_length2 ((clusters->all[i].color - color) * clusters->scale);

      if (length2 < *distance2)
        {
          *distance2 = length2;
          nearest = &clusters->all[i];
        }
    }

  return nearest;
}

/* A round of k-means, in which a sample that is far from all starts a cluster.
 * Those amid their own colour are the truest.
 */
static void
gather (Clusters *clusters, const Sample *samples, gsize count, gfloat reach)
{
  for (gint i = 0; i < clusters->count; i++)
    clusters->all[i] = (Cluster) { .color = clusters->all[i].color };

  for (const Sample *sample = samples; sample < samples + count; sample++)
    {
      gfloat   weight = 1 / (1 + sample->contrast / (EDGE * EDGE));
      gfloat   distance2;
      Cluster *cluster = find_nearest (clusters, sample->color, &distance2);

      if (distance2 > reach * reach && clusters->count < MAX_CLUSTERS)
        {
          cluster = &clusters->all[clusters->count++];
          *cluster = (Cluster) { .color = sample->color };
        }

      cluster->sum += sample->color * weight;
      cluster->weight += weight;
      cluster->count++;
    }

  for (gint i = clusters->count - 1; i >= 0; i--)
    if (clusters->all[i].count > 0)
      clusters->all[i].color = clusters->all[i].sum / clusters->all[i].weight;
    else
      clusters->all[i] = clusters->all[--clusters->count];
}

/* Drops each cluster that might be the fringe of a larger one. The smaller it
 * is beside that, the farther it may be.
 */
static void
drop_fringes (Clusters *clusters)
{

  for (gint i = clusters->count - 1; i >= 0; i--)
    for (gint j = 0; j < clusters->count; j++)
      {
        const Cluster *small = &clusters->all[i], *large = &clusters->all[j];
        gfloat reach = SAME + sqrtf (sqrtf (large->count / small->count));

        if (i != j && small->count <= large->count &&
            get_length2 ((small->color - large->color) * clusters->scale) <
                reach * reach)
          {
            clusters->all[i] = clusters->all[--clusters->count];
            break;
          }
      }
}

static void
snap (Clusters *clusters, const DappleVector *known, gint n_known)
{
  DappleVector snapped[MAX_CLUSTERS] = { 0 };
  gfloat       n_near = 0, n_all = 0;

  for (gint i = 0; i < clusters->count; i++)
    {
      Cluster *cluster = &clusters->all[i];
      gfloat   least = G_MAXFLOAT;

      for (gint j = 0; j < n_known; j++)
        {
          gfloat distance2 =
              get_length2 ((known[j] - cluster->color) * clusters->scale);

          if (distance2 < least)
            snapped[i] = known[j];
          least = MIN (least, distance2);
        }

      /* A colour that is far from all is one of the art's own. */
      if (least > 4 * LATER_REACH * LATER_REACH)
        snapped[i] = cluster->color;

      cluster->flat = cluster->color;
      n_near += least < SAME * SAME * 2 ? cluster->count : 0;
      n_all += cluster->count;
    }

  for (gint i = 0; n_near > 0.9f * n_all && i < clusters->count; i++)
    clusters->all[i].flat = snapped[i];
}

/* Colours that differ by no more than the noise become one. If nearly all are
 * then that near to @known colours, they become those.
 */
static void
flatten (Pictures pictures, const DappleVector *known, gint n_known)
{
  DappleVector        *pixels = pictures.pixels;
  gsize                count = MIN (pictures.count, MAX_SAMPLES);
  g_autofree Sample   *samples = g_new0 (Sample, count);
  g_autofree Clusters *clusters = g_new0 (Clusters, 1);
  gfloat               distance2;
  DappleVector         noise;

  for (gsize i = 0; i < count; i++)
    samples[i].place = i * pictures.count / count +
                       dapple_scramble (i) % (pictures.count / count);

  sharpen (&pictures, find_sharpening (&pictures, samples, count));
  noise = measure_samples (&pictures, samples, count);
  clusters->scale = 1 / (noise + 1);
  qsort (samples, count, sizeof *samples, compare_contrasts);

  for (gint round = 0; round < 4; round++)
    {
      gather (clusters, samples, count, round == 0 ? FIRST_REACH : LATER_REACH);
      drop_fringes (clusters);
    }

  snap (clusters, known, n_known);

  /* A rare colour that the samples missed stays as it is. */

  for (gsize i = 0; i < pictures.count; i++)
    {
      const Cluster *nearest = find_nearest (clusters, pixels[i], &distance2);

      if (distance2 < 4 * LATER_REACH * LATER_REACH)
        pixels[i] = nearest->flat;
    }
}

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

  flatten ((Pictures) { cells, grid->width, grid->height, area * n_layers },
           known, palette->n_colors + 1);

  for (gint i = 0; i < n_layers; i++)
    for (gsize j = 0; j < area; j++)
      write_color (cells[i * area + j], (guint8 *) results[i].data + 4 * j);
}
