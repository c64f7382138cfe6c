/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lines along the edges that the bands have lost.
 *
 * Where the drawing shows no change at an edge, the pixel on its darker side is
 * marked, or the lighter one if there is no darker colour. Marking one side
 * alone gives lines that are one pixel wide and joined. Then thin strokes are
 * filled, and doubled corners and short dashes go.
 */

#include "core/sprite/contours.h"

/* The usual weight of a line's pixel. A lighter dash would read as dirt. */
#define PIXEL    3
#define SHORTEST (3 * PIXEL)

/* Two colours that are nearer do not show an edge. */
#define APART 4.5f

/* In pixels. */
#define LARGEST_EYE 31

typedef struct
{
  gsize   place;
  gsize   across; /* the pixel on the other side of its edge */
  guint16 entry;
} Mark;

typedef struct
{
  DappleDrawing *drawing;
  GArray        *marks;
  guint16       *inks; /* one more than the entry of the mark there, or 0 */
  guint8        *is_edge;
} Lines;

static inline gboolean
is_mixed (const DappleDrawing *drawing, gsize place)
{
  return drawing->spots[place].flags & DAPPLE_SPOT_MIXED;
}

static gboolean
look_apart (const DappleDrawing *drawing, gsize one, gsize other)
{
  return dapple_spots_is_open (drawing->spots, (gssize) one) &&
         dapple_vector_distance2 (dapple_drawing_get_look (drawing, one),
                                  dapple_drawing_get_look (drawing, other)) >
             APART * APART;
}

/* Whether the pixel behind @place, as seen from the other side of the edge, is
 * a solid that shows the edge, only a pixel away. @sign is 1 on the light side.
 */
static gboolean
shows_behind (const DappleDrawing *drawing,
              gsize                place,
              gsize                across,
              gfloat               sign)
{
  gssize way = (gssize) (place - across);

  return look_apart (drawing, place + way, place) &&
         ! is_mixed (drawing, place + way) &&
         (sign * (dapple_drawing_get_look (drawing, place + way)[0] -
                  dapple_drawing_get_look (drawing, place)[0]) >
              0 ||
          (! is_mixed (drawing, place) &&
           dapple_drawing_slopes_alike (drawing, across, way, way)));
}

/* A pattern has no edge of its own, unless a darker solid gives it one. */
static gboolean
mark_pattern (const DappleDrawing *drawing, gsize dark, gsize light, Mark *mark)
{
  *mark = dapple_drawing_get_look (drawing, light)[0] <
                  dapple_drawing_get_look (drawing, dark)[0] ?
              (Mark) { .place = light, .across = dark } :
              (Mark) { .place = dark, .across = light };
  mark->entry = dapple_drawing_find_line (drawing, mark->place, -1);

  return is_mixed (drawing, mark->place) &&
         ! shows_behind (drawing, mark->place, mark->across, -1);
}

/* The way across the thin, light stroke that @light is in, or 0. */
static gssize
find_ridge (const DappleDrawing *drawing, gsize dark, gsize light)
{
  gssize way = (gssize) (light - dark);
  gssize side = ABS (way) == 1 ? drawing->width : 1;

  if (dapple_drawing_measure_run (drawing, dark, light, -way) <= 2)
    return 0;
  if (dapple_drawing_measure_run (drawing, light, dark, way) <= 2)
    return ABS (way);

  return dapple_drawing_measure_run (drawing, light, dark, side) +
                     dapple_drawing_measure_run (drawing, light, dark, -side) <=
                 3 ?
             side :
             0;
}

/* With no lighter colour, a light stroke gets one dark line, and not two. */
static gboolean
mark_crest (const DappleDrawing *drawing, gsize light, gssize way, Mark *mark)
{
  const gfloat *lightness = drawing->shades.lightness + light;

  mark->place = light + (lightness[way] >= *lightness ? way :
                         lightness[-way] > *lightness ? -way :
                                                        0);

  for (gssize i = -2; i <= 2; i++)
    if (look_apart (drawing, mark->place + i * way, light))
      return FALSE;

  return TRUE;
}

typedef struct
{
  const DappleDrawing *drawing;
  guint16              entry;
} Band;

static gint
is_in_band (gconstpointer data, gsize place)
{
  const Band *band = data;

  return band->drawing->entries[place] == band->entry &&
         band->drawing->spots[place].kind != DAPPLE_SPOT_CLEAR;
}

static gboolean
mark_solid (const DappleDrawing *drawing, gsize dark, gsize light, Mark *mark)
{
  gssize  way = (gssize) (light - dark), ridge;
  guint16 darker, lighter;

  if (look_apart (drawing, dark, light) ||
      shows_behind (drawing, dark, light, -1) ||
      shows_behind (drawing, light, dark, 1))
    return FALSE;

  darker = dapple_drawing_find_line (drawing, dark, -1);
  lighter = dapple_drawing_find_line (drawing, light, 1);
  *mark = (Mark) { light, dark, lighter };

  /* An eye gets no light inside it, and a crease gets it on one side alone. */
  if (darker == DAPPLE_UNDECIDED)
    return ! look_apart (drawing, dark - way, dark) &&
           dapple_drawing_weighs (drawing, dark, 4, is_in_band,
                                  &(Band) { drawing, drawing->entries[dark] },
                                  LARGEST_EYE + 1) &&
           (way > 0 ||
            dapple_drawing_measure_run (drawing, dark, light, -way) > 2);

  ridge = find_ridge (drawing, dark, light);
  if (ridge && lighter != DAPPLE_UNDECIDED)
    return TRUE;

  *mark = (Mark) { dark, light, darker };

  return ! ridge || mark_crest (drawing, light, ridge, mark);
}

static void
try_edge (Lines *lines, const DappleContours *contours, gsize dark, gsize light)
{
  const DappleDrawing *drawing = lines->drawing;
  Mark                 mark;
  gboolean is_lost = is_mixed (drawing, dark) || is_mixed (drawing, light) ?
                         mark_pattern (drawing, dark, light, &mark) :
                         mark_solid (drawing, dark, light, &mark);

  /* A dot gets no ring. */
  if (is_lost && mark.entry != DAPPLE_UNDECIDED &&
      drawing->spots[mark.place].kind == DAPPLE_SPOT_FREE &&
      dapple_contours_deserve_line (
          contours, dark,
          dapple_drawing_get_starkness (drawing, mark.place, mark.entry)) &&
      ! dapple_drawing_is_in_dot (drawing, mark.across,
                                  mark.across == dark ? light : dark))
    g_array_append_val (lines->marks, mark);
}

static void
find_marks (Lines *lines, const DappleContours *contours, gint axis)
{
  const DappleDrawing *drawing = lines->drawing;
  const gfloat        *lightness = drawing->shades.lightness;
  const guint8        *strengths = contours->strengths[axis];
  guint8               weakest = contours->weakest;
  gssize               way = contours->axes[axis];
  guint8 *restrict is_edge = lines->is_edge;

  for (gsize place = drawing->first, end = drawing->end; place < end; place++)
    is_edge[place] = strengths[place] >= weakest;

  DAPPLE_FOR_EACH_MARK (place, drawing, lines->is_edge)
  {
    gboolean falls = lightness[place] > lightness[place + way];

    try_edge (lines, contours, place + falls * way, place + ! falls * way);
  }
}

static void
set_inks (Lines *lines, guint first)
{
  for (guint i = first; i < lines->marks->len; i++)
    {
      Mark mark = g_array_index (lines->marks, Mark, i);

      lines->inks[mark.place] = mark.entry + 1;
    }
}

/* A dark stroke with a line on each side stays solid. */
static void
fill_strokes (Lines *lines)
{
  const DappleDrawing *drawing = lines->drawing;
  const gfloat        *lightness = drawing->shades.lightness;
  guint                count = lines->marks->len;

  for (guint i = 0; i < count; i++)
    {
      Mark   mark = g_array_index (lines->marks, Mark, i);
      gssize way = (gssize) (mark.place - mark.across);
      gsize  inner = mark.place + way;
      gsize  far = inner + (lines->inks[inner + way] ? way : 2 * way);

      if (way != 0 && lightness[mark.place] < lightness[mark.across] &&
          ! lines->inks[inner] && lines->inks[far] == mark.entry + 1 &&
          drawing->spots[inner].kind == DAPPLE_SPOT_FREE &&
          lightness[inner] < MAX (lightness[mark.place], lightness[far]) + 1 &&
          lightness[far] < lightness[far + way])
        {
          mark.place = inner;
          g_array_append_val (lines->marks, mark);
        }
    }

  set_inks (lines, count);
}

/* Whether the line is joined without this pixel, which has one neighbour on it
 * at @upright and one to a side.
 */
static gboolean
is_doubled_corner (const Lines *lines, gsize place, gssize upright)
{
  const guint16 *ink = lines->inks + place;

  for (gssize side = -1; side <= 1; side += 2)
    if (ink[upright] == *ink && ink[side] == *ink && ink[-upright] != *ink &&
        ink[-side] != *ink && ink[-upright - side] != *ink &&
        ink[upright + side] != *ink)
      return TRUE;

  return FALSE;
}

/* A pixel that only thickens a band of its colour counts for little, and one
 * that leads away from its corner for much.
 */
static gint
weigh_ink (gconstpointer data, gsize place)
{
  const Lines         *lines = data;
  const DappleDrawing *drawing = lines->drawing;

  for (gint i = 0; lines->inks[place] && i < 8; i++)
    {
      gsize other = place + drawing->around[i];

      if (drawing->entries[other] + 1 == lines->inks[place] &&
          drawing->spots[other].kind != DAPPLE_SPOT_CLEAR &&
          ! is_mixed (drawing, other))
        return i < 4 ? 1 : 2 * PIXEL;
    }

  return lines->inks[place] ? PIXEL : 0;
}

static gboolean
is_lone (const Lines *lines, gsize place)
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
is_untidy (const Lines *lines, gsize place, gint round)
{
  if (round < 2)
    return is_doubled_corner (lines, place, lines->drawing->around[2 + round]);

  return round == 2 ? ! dapple_drawing_weighs (lines->drawing, place, 8,
                                               weigh_ink, lines, SHORTEST) :
                      is_lone (lines, place);
}

/* Each round reads only the one before. */
static void
tidy (Lines *lines)
{
  g_autoptr (GArray) gone = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (gint round = 0; round < 4; round++)
    {
      for (guint i = 0; i < lines->marks->len; i++)
        {
          gsize place = g_array_index (lines->marks, Mark, i).place;

          if (lines->inks[place] && is_untidy (lines, place, round))
            g_array_append_val (gone, place);
        }

      for (guint i = 0; i < gone->len; i++)
        lines->inks[g_array_index (gone, gsize, i)] = 0;
    }
}

static void
ink (DappleDrawing *drawing, gsize place, guint16 entry)
{
  drawing->entries[place] = entry;
  drawing->spots[place].kind = DAPPLE_SPOT_INKED;
  drawing->spots[place].flags &= ~DAPPLE_SPOT_MIXED;
}

/* A stark pattern would fray the figure's silhouette. */
static void
hem_patterns (DappleDrawing *drawing)
{
  for (gsize place = drawing->first; place < drawing->end; place++)
    for (gint i = 0; i < 4 && is_mixed (drawing, place); i++)
      {
        DappleSpot other = drawing->spots[place + drawing->around[i]];
        guint16    line;

        if (other.flags & DAPPLE_SPOT_TRANSPARENT &&
            dapple_drawing_get_paint (drawing, drawing->spots[place])
                ->needs_room &&
            (line = dapple_drawing_find_line (drawing, place, -1)) !=
                DAPPLE_UNDECIDED)
          ink (drawing, place, line);
      }
}

void
dapple_drawing_draw_lines (DappleDrawing *drawing)
{
  guint16 *inks = dapple_drawing_take_zeros (drawing, sizeof (guint16));
  guint8  *is_edge = dapple_drawing_take (drawing, sizeof (guint8));
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  DappleContours     contours;
  Lines              lines = { drawing, marks, inks, is_edge };

  dapple_contours_init (&contours, drawing);
  for (gint axis = 0; axis < 2; axis++)
    find_marks (&lines, &contours, axis);

  set_inks (&lines, 0);
  fill_strokes (&lines);
  tidy (&lines);

  for (guint i = 0; i < marks->len; i++)
    {
      Mark               mark = g_array_index (marks, Mark, i);
      const DapplePaint *beside =
          dapple_drawing_get_paint (drawing, drawing->spots[mark.across]);

      if (! inks[mark.place])
        continue;

      ink (drawing, mark.place, inks[mark.place] - 1);

      /* A line does not show in a pattern without some light beside it. */
      if (is_mixed (drawing, mark.across) && beside->needs_room &&
          ! inks[mark.across])
        ink (drawing, mark.across, beside->light);
    }

  hem_patterns (drawing);
}
