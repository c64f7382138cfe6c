/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Thin strokes are filled and gaps are closed. Then doubled corners, short
 * dashes and lines that show nothing new go.
 */

#include "core/sprite/tidying.h"

/* The usual weight of a line's pixel. */
#define PIXEL 3

/* What a line must weigh, or it would read as dirt: from a gentle one or one in
 * a plain place, to a stark one among texture.
 */
#define SHORTEST      (3 * PIXEL)
#define SHORTEST_BUSY (7 * PIXEL)

/* With two colours, a nose or a crease has nothing but a line to show it. */
#define SHORTEST_ONE_BIT 4

/* A line beside a change of colour only doubles it. So a line must have this
 * many pixels, in which one that is needed counts as several.
 */
#define WORTHWHILE 14
#define NEEDED     9

/* The texture of a plain place, and of a busy one. */
#define PLAIN 3.5f
#define BUSY  6.7f

/* A line of this many pixels is always long enough. */
#define LONG 9

/* The strength of an edge that is no longer faint. */
#define FAINT 18

/* The least contrast of the source in a gap, in a shade's units. */
#define GAP_CONTRAST 4

static void
set_inks (DappleLines *lines, guint first)
{
  for (guint i = first; i < lines->marks->len; i++)
    {
      DappleMark mark = g_array_index (lines->marks, DappleMark, i);

      lines->inks[mark.place] = mark.entry + 1;
    }
}

/* A dark stroke with a line on each side stays solid, and with two colours so
 * does a light one.
 */
static void
fill_strokes (DappleLines *lines)
{
  const DappleDrawing *drawing = lines->drawing;
  const gfloat        *lightness = drawing->shades.lightness;
  guint                count = lines->marks->len;

  for (guint i = 0; i < count; i++)
    {
      DappleMark mark = g_array_index (lines->marks, DappleMark, i);
      gssize     way = (gssize) (mark.place - mark.across);
      gsize      inner = mark.place + way;
      gsize      far = inner + (lines->inks[inner + way] ? way : 2 * way);
      gfloat     sign = lightness[mark.place] < lightness[mark.across] ? 1 : -1;

      if (way != 0 && (sign > 0 || drawing->is_one_bit) &&
          ! lines->inks[inner] && lines->inks[far] == mark.entry + 1 &&
          drawing->spots[inner].kind == DAPPLE_SPOT_FREE &&
          sign * lightness[inner] <
              MAX (sign * lightness[mark.place], sign * lightness[far]) + 1 &&
          sign * lightness[far] < sign * lightness[far + way])
        {
          mark.place = inner;
          g_array_append_val (lines->marks, mark);
        }
    }

  set_inks (lines, count);
}

/* The greatest of these @measures on the four sides of a pixel. */
static inline gint
get_most (const DappleContours *contours, guint8 *const *measures, gsize place)
{
  gint across = MAX (measures[0][place], measures[0][place - 1]);
  gint down = MAX (measures[1][place], measures[1][place - contours->axes[1]]);

  return MAX (across, down);
}

/* Whether the bands have drawn the spot solid, in the colour of this @ink. */
static inline gboolean
is_band (const DappleDrawing *drawing, gsize place, guint16 ink)
{
  return drawing->entries[place] + 1 == ink &&
         drawing->spots[place].kind != DAPPLE_SPOT_CLEAR &&
         ! dapple_drawing_is_mixed (drawing, place);
}

static inline gboolean
shows (const DappleLines *lines, gsize place, guint16 ink)
{
  return lines->inks[place] ?
             lines->inks[place] == ink :
             is_band (lines->drawing, place, ink) &&
                 dapple_spots_is_open (lines->drawing->spots, (gssize) place);
}

/* If a line stops at @end, the one pixel that would join it to more of its
 * colour ahead. Otherwise 0.
 */
static gsize
find_gap (const DappleLines *lines, gsize end)
{
  const DappleDrawing *drawing = lines->drawing;
  gssize               width = drawing->width;
  gssize               ring[] = { 1,  width + 1,  width,  width - 1,
                                  -1, -width - 1, -width, -width + 1 };
  guint16              ink = lines->inks[end];
  gint                 n_neighbors = 0, back = 0;
  gint                 most = GAP_CONTRAST * DAPPLE_CONTRAST_ONE;
  gsize                gap = 0;

  for (gint i = 0; i < 8; i++)
    if (lines->inks[end + ring[i]] == ink)
      {
        n_neighbors++;
        back = i;
      }

  for (gint i = back + 3; n_neighbors == 1 && i <= back + 5; i++)
    {
      gsize next = end + ring[i % 8];
      gint  contrast = get_most (lines->contours, lines->contours->contrasts,
                                 next);

      if (shows (lines, next, ink))
        return 0;

      if (contrast > most && drawing->spots[next].kind == DAPPLE_SPOT_FREE &&
          drawing->entries[next] == drawing->entries[end] &&
          (shows (lines, next + ring[(i - 1) % 8], ink) ||
           shows (lines, next + ring[i % 8], ink) ||
           shows (lines, next + ring[(i + 1) % 8], ink)))
        {
          most = contrast;
          gap = next;
        }
    }

  return gap;
}

/* An edge that falters for a pixel is one line, and not two dashes. */
static void
close_gaps (DappleLines *lines)
{
  guint count = lines->marks->len;

  for (guint i = 0; i < count; i++)
    {
      DappleMark mark = g_array_index (lines->marks, DappleMark, i);
      gsize      gap = find_gap (lines, mark.place);

      if (gap)
        {
          mark = (DappleMark) { gap, gap + mark.across - mark.place,
                                lines->inks[mark.place] - 1 };
          g_array_append_val (lines->marks, mark);
        }
    }

  set_inks (lines, count);
}

/* Whether the line is joined without this pixel, which has one neighbour on it
 * at @upright and one to a side.
 */
static gboolean
is_doubled_corner (const DappleLines *lines, gsize place, gssize upright)
{
  const guint16 *ink = lines->inks + place;

  for (gssize side = -1; side <= 1; side += 2)
    if (ink[upright] == *ink && ink[side] == *ink && ink[-upright] != *ink &&
        ink[-side] != *ink && ink[-upright - side] != *ink &&
        ink[upright + side] != *ink)
      return TRUE;

  return FALSE;
}

typedef struct
{
  const DappleLines *lines;
  gint               least; /* that any of its pixels weighs */
} Dash;

static gboolean
is_level (const DappleDrawing *drawing, gsize place)
{
  const gfloat *lightness = drawing->shades.lightness + place;

  for (gint i = 0; i < 4; i++)
    if (fabsf (lightness[drawing->around[i]] - *lightness) >= DAPPLE_VISIBLE)
      return FALSE;

  return TRUE;
}

/* A pixel counts for little if it only thickens a band of its colour, or is on
 * a faint change of tint. One that leads away from a band's corner, or is on a
 * strong edge, counts for much.
 */
static gint
weigh_ink (gconstpointer data, gsize place)
{
  const Dash          *dash = data;
  const DappleLines   *lines = dash->lines;
  const DappleDrawing *drawing = lines->drawing;
  gint                 weight = PIXEL, strength;

  if (! lines->inks[place])
    return 0;

  for (gint i = 0; i < 8 && weight == PIXEL; i++)
    if (is_band (drawing, place + drawing->around[i], lines->inks[place]))
      weight = i < 4 ? 1 : 2 * PIXEL;

  strength = get_most (lines->contours, lines->contours->strengths, place) /
             DAPPLE_CONTRAST_ONE;

  if (weight == PIXEL && strength < FAINT && is_level (drawing, place))
    return MAX (1, dash->least);

  return MAX (weight + CLAMP (strength / 4 - 3, 0, PIXEL), dash->least);
}

/* In a plain place a short line is a nose or a crease, but among texture it is
 * a scratch, and a light one most of all.
 */
static gboolean
is_dash (const DappleLines *lines, gsize place)
{
  const DappleDrawing *drawing = lines->drawing;
  guint16              entry = lines->inks[place] - 1;
  gfloat texture = dapple_contours_measure_texture (lines->contours, place);
  gfloat stark = 0.52f * dapple_drawing_get_starkness (drawing, place, entry);
  gint   shortest = drawing->is_one_bit ? SHORTEST_ONE_BIT : SHORTEST;
  gfloat more = MAX (MIN (stark, SHORTEST_BUSY) - (gfloat) shortest, 0) *
                CLAMP ((texture - PLAIN) / (BUSY - PLAIN), 0, 1);
  gboolean is_light = drawing->palette_shades[entry][0] >
                      dapple_drawing_get_look (drawing, place)[0];
  gint needed = shortest + (gint) (is_light ? 1.6f * more : more);
  gint least = (needed + LONG / 2) / LONG;

  return ! dapple_drawing_weighs (drawing, place, 8, weigh_ink,
                                  &(Dash) { lines, least },
                                  MIN (needed, LONG * least));
}

static gint
weigh_need (gconstpointer data, gsize place)
{
  const DappleLines *lines = data;

  if (! lines->inks[place])
    return 0;

  return lines->is_needed[place] ? NEEDED : 1;
}

static gboolean
is_needless (const DappleLines *lines, gsize place)
{
  return ! dapple_drawing_weighs (lines->drawing, place, 8, weigh_need, lines,
                                  WORTHWHILE);
}

static gboolean
is_lone (const DappleLines *lines, gsize place)
{
  const DappleDrawing *drawing = lines->drawing;

  for (gint i = 0; i < 8; i++)
    {
      gsize other = place + drawing->around[i];

      if ((lines->inks[other] ?
               lines->inks[other] :
               drawing->entries[other] + 1) == lines->inks[place])
        return FALSE;
    }

  return TRUE;
}

static gboolean
is_untidy (const DappleLines *lines, gsize place, gint round)
{
  if (round < 2)
    return is_doubled_corner (lines, place, lines->drawing->around[2 + round]);

  return round == 2 ? is_needless (lines, place) || is_dash (lines, place) :
                      is_lone (lines, place);
}

/* Each round reads only the one before. */
static void
remove_untidy (DappleLines *lines)
{
  g_autoptr (GArray) gone = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (gint round = 0; round < 4; round++)
    {
      for (guint i = 0; i < lines->marks->len; i++)
        {
          gsize place = g_array_index (lines->marks, DappleMark, i).place;

          if (lines->inks[place] && is_untidy (lines, place, round))
            g_array_append_val (gone, place);
        }

      for (guint i = 0; i < gone->len; i++)
        lines->inks[g_array_index (gone, gsize, i)] = 0;
    }
}

void
dapple_lines_tidy (DappleLines *lines)
{
  set_inks (lines, 0);
  fill_strokes (lines);
  close_gaps (lines);
  remove_untidy (lines);
}
