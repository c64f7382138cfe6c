/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pattern/matrix.h"

#include <math.h>
#include <stdlib.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define BLUE_NOISE_SIZE 64
#define HALFTONE_SIZE   8

static const guint16 blue_noise_ranks[BLUE_NOISE_SIZE * BLUE_NOISE_SIZE] = {
#include "blue-noise.inc"
};

typedef struct
{
  gdouble value;
  gint    place;
} Cell;

/* Tiles that artists draw by hand. They have few steps, so that each is a whole
 * motif. Lower numbers turn light first.
 *
 * Straight lines multiply, up to every other row. Diagonals done that way would
 * end as a checkerboard, so they thicken instead.
 */
static const struct
{
  DapplePatternKind kind;
  const gchar      *rows[9];
} drawn_tiles[] = {
  /* clang-format off */
  { DAPPLE_PATTERN_LINES_HORIZONTAL,
    { "0", "4", "2", "6", "1", "5", "3", "7" } },
  { DAPPLE_PATTERN_LINES_VERTICAL,
    { "04261537" } },
  { DAPPLE_PATTERN_LINES_DIAGONAL,
    { "02641375", "26413750", "64137502", "41375026",
      "13750264", "37502641", "75026413", "50264137" } },
  { DAPPLE_PATTERN_CHECKER, { "01",
                              "10" } },
  { DAPPLE_PATTERN_WEAVE,   { "00031424",
                              "44441424",
                              "22231424",
                              "44443434",
                              "14240003",
                              "14244444",
                              "14242223",
                              "34344444" } },
  { DAPPLE_PATTERN_BRICKS,  { "21111124",
                              "10000014",
                              "32222234",
                              "55555555",
                              "11242111",
                              "00141000",
                              "22343222",
                              "55555555" } },
  /* clang-format on */
};

static gsize
count_bytes (gint width, gint height)
{
  return sizeof (DappleMatrix) + sizeof (guint16) * width * height;
}

static DappleMatrix *
allocate (gint width, gint height)
{
  DappleMatrix *matrix = g_malloc (count_bytes (width, height));

  matrix->width = width;
  matrix->height = height;

  return matrix;
}

static guint16
threshold_of (gint n_lower, gint n_equal, gint n_cells)
{
  gint64 threshold = (2 * (gint64) n_lower + n_equal) *
                     (DAPPLE_THRESHOLD_ONE / 2) / n_cells;

  return (guint16) MAX (threshold, 1);
}

static int
compare_cells (const void *a, const void *b)
{
  const Cell *first = a;
  const Cell *second = b;

  return (first->value > second->value) - (first->value < second->value);
}

gboolean
dapple_matrix_check_size (gint64 width, gint64 height, GError **error)
{
  if (width > DAPPLE_MAX_MATRIX_SIZE || height > DAPPLE_MAX_MATRIX_SIZE)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("The custom pattern is larger than %dx%d, which is "
                          "the limit. Use a smaller one."),
                        DAPPLE_MAX_MATRIX_SIZE, DAPPLE_MAX_MATRIX_SIZE);

  return TRUE;
}

DappleMatrix *
dapple_matrix_new (gint width, gint height, const gdouble *values)
{
  gint             n_cells = width * height;
  DappleMatrix    *matrix = allocate (width, height);
  g_autofree Cell *cells = g_new (Cell, n_cells);

  for (gint i = 0; i < n_cells; i++)
    cells[i] = (Cell) { values[i], i };

  qsort (cells, n_cells, sizeof (Cell), compare_cells);

  for (gint first = 0, end = 1; first < n_cells; first = end++)
    {
      while (end < n_cells && cells[end].value == cells[first].value)
        end++;

      for (gint i = first; i < end; i++)
        matrix->thresholds[cells[i].place] = threshold_of (first, end - first,
                                                           n_cells);
    }

  return matrix;
}

DappleMatrix *
dapple_matrix_copy (const DappleMatrix *matrix)
{
  return g_memdup2 (matrix, count_bytes (matrix->width, matrix->height));
}

static DappleMatrix *
new_bayer (gint size)
{
  DappleMatrix *matrix = allocate (size, size);

  for (gint y = 0; y < size; y++)
    for (gint x = 0; x < size; x++)
      {
        gint rank = 0;

        /* Each bit of the position picks a cell of "0 2; 3 1". */
        for (gint bit = 1; bit < size; bit *= 2)
          rank = 4 * rank + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);

        matrix->thresholds[y * size + x] = threshold_of (rank, 1, size * size);
      }

  return matrix;
}

/* The seed slides, flips and turns the one tile, which keeps its quality. */
static DappleMatrix *
new_blue_noise (gint seed)
{
  const guint32 size = BLUE_NOISE_SIZE;
  guint32       choice = dapple_scramble (seed);
  DappleMatrix *matrix = allocate (BLUE_NOISE_SIZE, BLUE_NOISE_SIZE);

  for (guint32 y = 0; y < size; y++)
    for (guint32 x = 0; x < size; x++)
      {
        guint32 u = ((choice & 1 ? ~x : x) + (choice >> 8)) % size;
        guint32 v = ((choice & 2 ? ~y : y) + (choice >> 16)) % size;
        gint rank = blue_noise_ranks[choice & 4 ? u * size + v : v * size + u];

        matrix->thresholds[y * size + x] =
            threshold_of (rank, 1, BLUE_NOISE_SIZE * BLUE_NOISE_SIZE);
      }

  return matrix;
}

/* Round dots on a 45 degree screen, which meet as a checkerboard at half tone.
 */
static DappleMatrix *
new_halftone (void)
{
  static const gint wave[HALFTONE_SIZE] = { 4, 9, 9, 4, -4, -9, -9, -4 };
  gdouble           values[HALFTONE_SIZE * HALFTONE_SIZE];

  for (gint y = 0; y < HALFTONE_SIZE; y++)
    for (gint x = 0; x < HALFTONE_SIZE; x++)
      {
        /* Ties are broken alike in every dot, so they grow a pixel at a time.
         */
        gint place_in_dot = y % 4 * 4 + x % 4;

        values[y * HALFTONE_SIZE + x] = 16 * wave[x] * wave[y] + place_in_dot;
      }

  return dapple_matrix_new (HALFTONE_SIZE, HALFTONE_SIZE, values);
}

static DappleMatrix *
new_drawn (const gchar *const *rows)
{
  gint    width = (gint) strlen (rows[0]), height = 0;
  gdouble values[8 * 8];

  for (; rows[height]; height++)
    for (gint x = 0; x < width; x++)
      values[height * width + x] = rows[height][x];

  return dapple_matrix_new (width, height, values);
}

DappleMatrix *
dapple_matrix_new_builtin (DapplePatternKind kind,
                           DappleBayerSize   bayer_size,
                           gint              seed)
{
  for (gsize i = 0; i < G_N_ELEMENTS (drawn_tiles); i++)
    if (drawn_tiles[i].kind == kind)
      return new_drawn (drawn_tiles[i].rows);

  switch (kind)
    {
    case DAPPLE_PATTERN_BAYER:
      return new_bayer (2 << bayer_size);
    case DAPPLE_PATTERN_BLUE_NOISE:
      return new_blue_noise (seed);
    case DAPPLE_PATTERN_HALFTONE:
      return new_halftone ();
    default:
      return new_bayer (1);
    }
}
