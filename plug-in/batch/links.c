/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/links.h"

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

/* Frames that are linked, or one picture. */
typedef struct
{
  guint           root, stem, figure;
  gboolean        has_frames, is_tile;
  DappleHistogram histogram;
} Animation;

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

/* Frames are compared as a whole, or any two figures that burn would be linked
 * by their ashes.
 */
static GArray *
list_animations (DappleLinked *files, guint count)
{
  GArray           *animations = g_array_new (FALSE, FALSE, sizeof (Animation));
  g_autofree guint *next = g_new0 (guint, count);

  for (guint i = count; i-- > 0;)
    {
      const DappleLikeness       *likeness = files[i].likeness;
      guint                       root = find_root (files, i);
      g_autofree DappleColorGrid *sum = NULL;
      Animation                   animation;
      Name                        name;

      if (root != i)
        {
          next[i] = next[root];
          next[root] = i;
          continue;
        }

      name = parse_name (files[i].name);
      g_free (name.series);
      animation = (Animation) { root,        name.stem, name.figure,
                                next[i] > 0, TRUE,      likeness->histogram };
      sum = next[i] ? g_new0 (DappleColorGrid, 1) : NULL;

      for (guint n = i, is_first = TRUE; is_first || n > 0;
           n = next[n], is_first = FALSE)
        {
          likeness = files[n].likeness;
          animation.is_tile &= likeness->is_tile &&
                               (likeness->width | likeness->height) % 8 == 0 &&
                               MAX (likeness->width, likeness->height) <=
                                   MAX_TILE_SIDE;
          if (sum)
            dapple_color_grid_add (sum, &likeness->histogram, 1);
        }

      if (sum)
        dapple_histogram_init (&animation.histogram, sum);
      g_array_append_val (animations, animation);
    }

  return animations;
}

static gfloat
get_max_lack (const Animation *a, const Animation *b)
{
  /* Such as “snail” and “snail_flip”, which shows another side of it. */
  if ((a->stem == b->figure && a->has_frames) ||
      (b->stem == a->figure && b->has_frames))
    return MAX_LACK_OF_FRAMES;

  return (a->is_tile && b->is_tile) ||
                 (a->figure == b->figure && (a->has_frames || b->has_frames)) ?
             MAX_LACK_OF_RELATIVES :
             MAX_LACK_OF_OTHERS;
}

/* Each pair is tried, but most are ruled out by their first few bins. */
static void
link_animations (DappleLinked *files, guint count, DappleColorGrid *grid)
{
  g_autoptr (GArray) animations = list_animations (files, count);
  const Animation   *all = (const Animation *) (gpointer) animations->data;

  for (const Animation *a = all; a < all + animations->len; a++)
    {
      dapple_color_grid_add (grid, &a->histogram, 1);
      for (const Animation *b = all; b < a; b++)
        if (files[a->root].root != files[b->root].root &&
            is_within (&b->histogram, grid, get_max_lack (a, b)))
          join (files, a->root, b->root);
      dapple_color_grid_add (grid, &a->histogram, -1);
    }
}

static void
link_flat_colors (DappleLinked *files, guint count)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < count; i++)
    {
      guint32 colors[DAPPLE_N_PROBES];
      gint    n_colors = files[i].likeness->is_tile ?
                             dapple_likeness_list_flat (files[i].likeness,
                                                        colors) :
                             0;

      for (gint n = 0; n < n_colors; n++)
        {
          gpointer            color = GUINT_TO_POINTER (colors[n]);
          const DappleLinked *owner = g_hash_table_lookup (owners, color);

          if (owner)
            join (files, i, (guint) (owner - files));
          g_hash_table_insert (owners, color, &files[i]);
        }
    }
}

static void
link_sides (DappleLinked *files, guint count)
{
  for (gint side = 0; side < 2; side++)
    for (guint a = 0; a < count; a++)
      {
        const DappleSide *start = &files[a].likeness->sides[side];

        for (guint b = 0; b < count && start->length > 0; b++)
          if (files[a].root != files[b].root &&
              dapple_sides_meet (start, &files[b].likeness->sides[side + 2]))
            join (files, a, b);
      }
}

void
dapple_link (DappleLinked *files, guint count)
{
  g_autofree DappleColorGrid *grid = g_new0 (DappleColorGrid, 1);

  for (guint i = 0; i < count; i++)
    files[i].root = i;

  link_frames (files, count, grid);
  link_animations (files, count, grid);
  link_flat_colors (files, count);
  link_sides (files, count);

  for (guint i = 0; i < count; i++)
    files[i].root = find_root (files, i);
}
