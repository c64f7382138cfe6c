/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/links.h"

#include <stdlib.h>

/* How much of their colours may differ between those that are linked. In
 * SuperTux, 1% of strangers differ by less than 0.41 and 0.1% by less than
 * 0.27, while nine frames in ten are within 0.43 of another of their animation.
 */
#define MAX_LACK_OF_FRAMES    0.8f  /* one follows the other by number */
#define MAX_LACK_OF_CROPS     0.55f /* the same, but with another size */
#define MAX_LACK_OF_RELATIVES 0.45f /* names or shapes suggest it */
#define MAX_LACK_OF_OTHERS    0.28f

/* Larger pictures that fill their sides are more often scenes than tiles. */
#define MAX_TILE_SIDE 512

/* “toad_jump-03.png” is frame 3 of “toad_jump-/.png”, and of the figure “toad”.
 */
typedef struct
{
  gchar  *series; /* NULL with no number */
  guint64 number;
  guint   stem, figure; /* hashes of “toad_jump” and of “toad” */
} Name;

/* The shares of a histogram in 4 × 4 × 4 cells. Two that are far apart in these
 * are so in the whole histogram, which takes ten times as long to compare.
 */
typedef struct
{
  guint8 shares[64];
} Sketch;

/* What is compared of every pair. */
typedef struct
{
  Sketch   sketch;
  guint    stem, figure;
  gboolean is_numbered, is_late, is_tile;
} Summary;

static Name
parse_name (const gchar *text)
{
  g_autofree gchar *folded = g_utf8_casefold (text, -1);
  gchar            *dot = strrchr (folded, '.');
  gchar            *end = dot ? dot : strchr (folded, '\0');
  gchar            *start;
  Name              name = { 0 };

  for (start = end; start > folded && ! g_ascii_isdigit (start[-1]);)
    start--;

  if (start > folded)
    {
      for (end = start; start > folded && g_ascii_isdigit (start[-1]);)
        start--;

      name.number = g_ascii_strtoull (start, NULL, 10);
      name.series = g_strdup_printf ("%.*s/%s", (gint) (start - folded), folded,
                                     end);
      end = start;
    }

  while (end > folded && strchr ("-_. ", end[-1]))
    end--;

  *end = '\0';
  name.stem = *folded ? g_str_hash (folded) : 0;

  /* The last word is what the figure does. */
  while (end > folded && ! strchr ("-_. ", end[-1]))
    end--;
  while (end > folded && strchr ("-_. ", end[-1]))
    end--;

  *end = '\0';
  name.figure = g_str_hash (folded);

  return name;
}

static guint
find_root (DappleLinked *files, guint i)
{
  while (files[i].root != i)
    i = files[i].root = files[files[i].root].root;

  return i;
}

static void
join (DappleLinked *files, guint a, guint b)
{
  a = find_root (files, a);
  b = find_root (files, b);
  files[MAX (a, b)].root = MIN (a, b);
}

/* An empty picture lacks nothing, but is like no other. */
static gboolean
is_within (const DappleHistogram *histogram,
           const DappleColorGrid *grid,
           gfloat                 limit)
{
  return histogram->bins[0].weight > 0 &&
         dapple_histogram_measure_lack (histogram, grid, limit) <= limit;
}

static void
link_frames (DappleLinked *files, guint count, DappleColorGrid *grid)
{
  g_autoptr (GHashTable) frames =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* The first round lists the frames, and the second looks up each one's next.
   */
  for (guint round = 0; round < 2; round++)
    for (guint i = 0; i < count; i++)
      {
        const DappleLikeness *likeness = files[i].likeness;
        Name                  name = parse_name (files[i].name);
        g_autofree gchar     *series = name.series;
        g_autofree gchar     *key = g_strdup_printf (
            "%s/%" G_GUINT64_FORMAT, series ? series : "", name.number + round);
        const DappleLinked *next = g_hash_table_lookup (frames, key);

        if (series && round == 0)
          g_hash_table_insert (frames, g_steal_pointer (&key), &files[i]);
        if (round == 0 || ! next)
          continue;

        dapple_color_grid_add (grid, &likeness->histogram, 1);
        if (dapple_likeness_is_in_register (likeness, next->likeness) ||
            is_within (&next->likeness->histogram, grid,
                       likeness->width == next->likeness->width &&
                               likeness->height == next->likeness->height ?
                           MAX_LACK_OF_FRAMES :
                           MAX_LACK_OF_CROPS))
          join (files, i, (guint) (next - files));
        dapple_color_grid_add (grid, &likeness->histogram, -1);
      }
}

static gfloat
get_max_lack (const Summary *a, const Summary *b)
{
  if (a->is_tile && b->is_tile)
    return MAX_LACK_OF_RELATIVES;

  /* Or any two figures that burn would be linked by their ashes. */
  if (a->is_late || b->is_late)
    return a->figure == b->figure ? MAX_LACK_OF_OTHERS : -1;

  /* Such as “snail1” and “snail_flip”, which shows another side of it. */
  if ((a->stem == b->figure && a->is_numbered) ||
      (b->stem == a->figure && b->is_numbered))
    return MAX_LACK_OF_FRAMES;

  return a->figure == b->figure && (a->is_numbered || b->is_numbered) ?
             MAX_LACK_OF_RELATIVES :
             MAX_LACK_OF_OTHERS;
}

static Sketch
make_sketch (const DappleHistogram *histogram)
{
  guint  sums[64] = { 0 };
  Sketch sketch;

  for (gint i = 0; i < DAPPLE_HISTOGRAM_BINS; i++)
    {
      guint node = histogram->bins[i].node;

      sums[(node >> 6 & 0x30) | (node >> 4 & 0xc) | (node >> 2 & 3)] +=
          histogram->bins[i].weight;
    }

  for (gint i = 0; i < 64; i++)
    sketch.shares[i] = (guint8) ((sums[i] + 128) / 257);

  return sketch;
}

static gfloat
compare_sketches (const Sketch *a, const Sketch *b)
{
  gint sum = 0;

  for (gint i = 0; i < 64; i++)
    sum += abs (a->shares[i] - b->shares[i]);

  return (gfloat) sum * (0.5f / 255);
}

static Summary
summarize (const DappleLinked *file)
{
  const DappleLikeness *likeness = file->likeness;
  Name                  name = parse_name (file->name);
  g_autofree gchar     *series = name.series;

  return (Summary) {
    make_sketch (&likeness->histogram),
    name.stem,
    name.figure,
    .is_numbered = series != NULL,
    .is_late = name.number > 1,
    .is_tile = likeness->is_tile &&
               (likeness->width | likeness->height) % 8 == 0 &&
               MAX (likeness->width, likeness->height) <= MAX_TILE_SIDE,
  };
}

/* Each pair is tried, since no link may depend on how many files there are. */
static void
link_colors (DappleLinked *files, guint count, DappleColorGrid *grid)
{
  g_autofree Summary *all = g_new (Summary, count);

  for (guint a = 0; a < count; a++)
    {
      all[a] = summarize (&files[a]);
      dapple_color_grid_add (grid, &files[a].likeness->histogram, 1);

      for (guint b = 0; b < a; b++)
        {
          gfloat lack = compare_sketches (&all[a].sketch, &all[b].sketch);
          gfloat limit = lack <= MAX_LACK_OF_FRAMES ?
                             get_max_lack (&all[a], &all[b]) :
                             0;

          if (lack <= limit && find_root (files, a) != find_root (files, b) &&
              is_within (&files[b].likeness->histogram, grid, limit))
            join (files, a, b);
        }

      dapple_color_grid_add (grid, &files[a].likeness->histogram, -1);
    }
}

static void
link_marks (DappleLinked *files, guint count)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (g_int64_hash,
                                                    g_int64_equal);

  for (guint i = 0; i < count; i++)
    for (gint n = 0; n < 2 * DAPPLE_N_MARKS; n++)
      {
        const DappleLikeness *likeness = files[i].likeness;
        const guint64        *mark =
            (n % 2 ? likeness->blocks : likeness->flat_colors) + n / 2;
        const DappleLinked *owner = g_hash_table_lookup (owners, mark);

        if (owner)
          join (files, i, (guint) (owner - files));
        else if (*mark)
          g_hash_table_insert (owners, (gpointer) mark, &files[i]);
      }
}

/* A @side is the left or the top. */
static void
link_sides (DappleLinked *files, guint count, gint side)
{
  g_autofree DappleSide *ends = g_new (DappleSide, count);
  g_autofree guint      *owners = g_new (guint, count);
  guint                  n_ends = 0;

  for (guint i = 0; i < count; i++)
    {
      ends[n_ends] = files[i].likeness->sides[side + 2];
      owners[n_ends] = i;
      n_ends += ends[n_ends].length > 0;
    }

  for (guint a = 0; a < count; a++)
    {
      const DappleSide *start = &files[a].likeness->sides[side];

      for (guint i = 0; i < n_ends && start->length > 0; i++)
        if (dapple_sides_may_meet (start, &ends[i]) &&
            find_root (files, a) != find_root (files, owners[i]) &&
            dapple_sides_meet (start, &ends[i]))
          join (files, a, owners[i]);
    }
}

void
dapple_link (DappleLinked *files, guint count)
{
  g_autofree DappleColorGrid *grid = g_new0 (DappleColorGrid, 1);

  for (guint i = 0; i < count; i++)
    files[i].root = i;

  link_frames (files, count, grid);
  link_colors (files, count, grid);
  link_marks (files, count);
  link_sides (files, count, 0);
  link_sides (files, count, 1);

  for (guint i = 0; i < count; i++)
    files[i].root = find_root (files, i);
}
