/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/guide.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* Colours this few levels apart were meant as one. */
#define SAME 12

/* How far a pixel of a soft edge looks for the parts that it lies between. */
#define EDGE_REACH 4

typedef struct
{
  guint32 word;
  gint    count;
} Tally;

static gfloat
get_distance2 (guint32 a, guint32 b)
{
  return dapple_vector_distance2 (
      dapple_color_to_vector (dapple_color_from_word (a)),
      dapple_color_to_vector (dapple_color_from_word (b)));
}

/* Paint counts from half the strongest, so that a faint brush marks too. */
static DappleView
cut_alpha (const DappleView *painted)
{
  DappleRect rect = painted->rect;
  DappleView hard = dapple_view_new (rect, DAPPLE_FORMAT_RGBA8);
  guint8    *bytes = hard.data;
  gsize      size = 4 * dapple_rect_get_area (rect);
  guint8     strongest = 1;

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    dapple_view_read_rgba8 (painted, rect.x, y, rect.width,
                            dapple_view_at (&hard, rect.x, y));

  for (gsize i = 0; i < size; i += 4)
    strongest = MAX (strongest, bytes[i + 3]);

  for (gsize i = 0; i < size; i += 4)
    if (2 * bytes[i + 3] >= strongest)
      bytes[i + 3] = 255;
    else
      memset (bytes + i, 0, 4);

  return hard;
}

/* Brushes blend in linear light or not, so only each channel's range tells. */
static gboolean
is_between (guint32 a, guint32 word, guint32 b)
{
  if (! a || ! b || word == a || word == b || a == b)
    return FALSE;

  for (gint i = 0; i < 3; i++, a >>= 8, word >>= 8, b >>= 8)
    if ((guint8) word < MIN ((guint8) a, (guint8) b) - 2 ||
        (guint8) word > MAX ((guint8) a, (guint8) b) + 2)
      return FALSE;

  return TRUE;
}

static gboolean
is_blend (const DappleView *hard, gint x, gint y)
{
  static const gint ways[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 },
                                  { 2, 0 }, { 0, 2 }, { 2, 2 }, { -2, 2 } };
  guint32           word = dapple_view_get_word (hard, x, y);

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    if (is_between (
            dapple_view_get_word (hard, x - ways[i][0], y - ways[i][1]), word,
            dapple_view_get_word (hard, x + ways[i][0], y + ways[i][1])))
      return TRUE;

  return FALSE;
}

static gint
compare_tallies (gconstpointer a, gconstpointer b)
{
  const Tally *first = a, *second = b;

  return first->count != second->count ? second->count - first->count :
         first->word < second->word    ? -1 :
                                         1;
}

/* The colours of pixels that are no blend, the most common first. */
static GArray *
count_colors (const DappleView *hard, gboolean skips_blends)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  GArray                *tallies = g_array_new (FALSE, FALSE, sizeof (Tally));
  DappleRect             rect = hard->rect;

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      {
        Tally tally = { dapple_view_get_word (hard, x, y), 0 };
        guint number;

        if (! tally.word || (skips_blends && is_blend (hard, x, y)))
          continue;

        number = GPOINTER_TO_UINT (
            g_hash_table_lookup (places, GUINT_TO_POINTER (tally.word)));
        if (number == 0)
          {
            number = g_array_append_val (tallies, tally)->len;
            g_hash_table_insert (places, GUINT_TO_POINTER (tally.word),
                                 GUINT_TO_POINTER (number));
          }

        g_array_index (tallies, Tally, number - 1).count++;
      }

  g_array_sort (tallies, compare_tallies);

  return tallies;
}

/* Whether it is a shade of a larger part, or a trace of two that overlap. */
static gboolean
is_accident (Tally tally, const Tally *parts, gint n_parts)
{
  for (gint i = 0; i < n_parts; i++)
    {
      if (get_distance2 (tally.word, parts[i].word) <= SAME * SAME)
        return TRUE;

      for (gint j = 0; j < i; j++)
        if (8 * tally.count < parts[i].count &&
            is_between (parts[i].word, tally.word, parts[j].word))
          return TRUE;
    }

  return FALSE;
}

/* Returns how many there are, which is one past the limit at most. */
static gint
find_parts (const DappleView *hard, Tally *parts)
{
  g_autoptr (GArray) all = count_colors (hard, FALSE);
  g_autoptr (GArray) pure = count_colors (hard, TRUE);
  gint               n_parts = 0;

  /* Pencilled parts are all meant, however small or alike. */
  gboolean is_pencilled = all->len == pure->len &&
                          all->len <= DAPPLE_MAX_GUIDE_COLORS;

  for (guint i = 0; i < pure->len && n_parts <= DAPPLE_MAX_GUIDE_COLORS; i++)
    if (is_pencilled ||
        ! is_accident (g_array_index (pure, Tally, i), parts, n_parts))
      parts[n_parts++] = g_array_index (pure, Tally, i);

  return n_parts;
}

static gboolean
is_nearby (const DappleView *hard, gint x, gint y, guint32 word)
{
  for (gint v = y - EDGE_REACH; v <= y + EDGE_REACH; v++)
    for (gint u = x - EDGE_REACH; u <= x + EDGE_REACH; u++)
      if (dapple_view_get_word (hard, u, v) == word)
        return TRUE;

  return FALSE;
}

/* A blend of red and blue is one of those, even if there is a purple part. */
static guint32
snap (const DappleView *hard, gint x, gint y, const Tally *parts, gint n_parts)
{
  guint32 word = dapple_view_get_word (hard, x, y), best = 0;
  gfloat  least = G_MAXFLOAT;

  for (gint i = 0; i < n_parts; i++)
    if (word == parts[i].word)
      return word;

  for (gint i = 0; word && i < n_parts; i++)
    {
      gfloat distance = get_distance2 (word, parts[i].word);

      if (distance > SAME * SAME && ! is_nearby (hard, x, y, parts[i].word))
        distance += 3 * 255 * 255;
      if (distance < least)
        {
          least = distance;
          best = parts[i].word;
        }
    }

  return best;
}

static gboolean
has_shape_of (DappleRect rect, DappleRect other)
{
  gint64 skew = (gint64) rect.width * other.height -
                (gint64) rect.height * other.width;

  /* Rounding a scaled side is allowed for. */
  return ABS (skew) <=
         MAX (MAX (rect.width, rect.height), MAX (other.width, other.height));
}

gboolean
dapple_guide_init (DappleOwnedView      *guide,
                   const DappleView     *painted,
                   gboolean              is_in_place,
                   DappleRect            layer,
                   const DappleSettings *settings,
                   GError              **error)
{
  g_auto (DappleOwnedView) hard = cut_alpha (painted);
  DappleRect               rect = painted->rect;
  Tally                    parts[DAPPLE_MAX_GUIDE_COLORS + 1];
  gint                     n_parts = find_parts (&hard, parts);
  gboolean                 is_cell =
      (settings->cell_width > 0 || settings->cell_height > 0) &&
      rect.width ==
          (settings->cell_width ? settings->cell_width : layer.width) &&
      rect.height ==
          (settings->cell_height ? settings->cell_height : layer.height);

  if (n_parts > DAPPLE_MAX_GUIDE_COLORS)
    return dapple_fail_at (
        error, "guide", DAPPLE_ERROR_LIMIT,
        _("The guide has more than %d colours. Paint each part in one flat colour, and leave the rest clear."),
        DAPPLE_MAX_GUIDE_COLORS);

  if (! is_cell && ! is_in_place && ! has_shape_of (rect, layer))
    return dapple_fail_at (
        error, "guide", DAPPLE_ERROR_INVALID,
        _("The guide is %d × %d, and its picture %d × %d. Give it the picture’s shape, or the size of one cell."),
        rect.width, rect.height, layer.width, layer.height);

  if (! dapple_view_try_new (guide, layer, DAPPLE_FORMAT_RGBA8, error))
    return FALSE;

  for (gint y = 0; y < layer.height; y++)
    for (gint x = 0; x < layer.width; x++)
      {
        gint u = layer.x + x - rect.x;
        gint v = layer.y + y - rect.y;

        if (is_cell)
          {
            u = dapple_get_place_in_cell (settings, x, settings->cell_width);
            v = dapple_get_place_in_cell (settings, y, settings->cell_height);
          }
        else if (! is_in_place)
          {
            u = (gint) ((2 * (gint64) x + 1) * rect.width / layer.width / 2);
            v = (gint) ((2 * (gint64) y + 1) * rect.height / layer.height / 2);
          }

        *(DappleWord *) dapple_view_at (guide, layer.x + x, layer.y + y) =
            GUINT32_TO_LE (
                snap (&hard, rect.x + u, rect.y + v, parts, n_parts));
      }

  return TRUE;
}

static guint32
find_majority (const DappleView *guide,
               const DappleView *layer,
               DappleRect        area)
{
  Tally tallies[DAPPLE_MAX_GUIDE_COLORS + 1] = { 0 };
  gint  count = 1, best = 0;

  area = dapple_rect_intersect (area, layer->rect);

  for (gint y = area.y; y < area.y + area.height; y++)
    for (gint x = area.x; x < area.x + area.width; x++)
      {
        guint32     word = dapple_view_get_word (guide, x, y);
        gint        i = 0;
        DapplePixel pixel;

        while (i < count && tallies[i].word != word)
          i++;
        if (i > DAPPLE_MAX_GUIDE_COLORS)
          continue;

        dapple_view_read (layer, x, y, 1, &pixel);
        count = MAX (count, i + 1);
        tallies[i].word = word;
        tallies[i].count += pixel.a > DAPPLE_FULL / 2;
        best = tallies[i].count > tallies[best].count ? i : best;
      }

  return tallies[best].word;
}

void
dapple_guide_reduce (const DappleView   *guide,
                     const DappleView   *layer,
                     const DappleLayout *layout,
                     const DappleView   *result)
{
  for (gint y = 0; y < result->rect.height; y++)
    for (gint x = 0; x < result->rect.width; x++)
      *(DappleWord *) dapple_view_at (result, x, y) = GUINT32_TO_LE (
          find_majority (guide, layer,
                         dapple_layout_get_source (layout, x, y)));
}
