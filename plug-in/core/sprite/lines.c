/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lines along the edges that the bands have lost.
 *
 * Where the drawing shows no change at an edge, the pixel on its darker side is
 * marked, or the lighter one if there is no darker colour. Marking one
 * side alone gives lines that are one pixel wide and joined.
 */

#include "core/sprite/tidying.h"

/* Two colours that are nearer do not show an edge. */
#define APART 4.5f

/* A line cuts a pattern up, so inside one material its edge must be this
 * strong. */
#define CUTS_PATTERN 18

/* An eye is darker than its ground by this much. */
#define EYE_CONTRAST 10

/* In pixels. */
#define LARGEST_EYE 31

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
         ! dapple_drawing_is_mixed (drawing, place + way) &&
         (sign * (dapple_drawing_get_look (drawing, place + way)[0] -
                  dapple_drawing_get_look (drawing, place)[0]) >
              0 ||
          (! dapple_drawing_is_mixed (drawing, place) &&
           dapple_drawing_slopes_alike (drawing, across, way, way)));
}

/* A pattern has no edge of its own, unless a darker solid gives it one. */
static gboolean
mark_pattern (const DappleDrawing *drawing,
              gsize                dark,
              gsize                light,
              DappleMark          *mark)
{
  *mark = dapple_drawing_get_look (drawing, light)[0] <
                  dapple_drawing_get_look (drawing, dark)[0] ?
              (DappleMark) { .place = light, .across = dark } :
              (DappleMark) { .place = dark, .across = light };
  mark->entry = dapple_drawing_find_line (drawing, mark->place, -1);

  return dapple_drawing_is_mixed (drawing, mark->place) &&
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
mark_crest (const DappleDrawing *drawing,
            gsize                light,
            gssize               way,
            DappleMark          *mark)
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
mark_solid (const DappleDrawing *drawing,
            gsize                dark,
            gsize                light,
            DappleMark          *mark)
{
  gssize  way = (gssize) (light - dark), ridge;
  guint16 darker, lighter;

  if (look_apart (drawing, dark, light) ||
      shows_behind (drawing, dark, light, -1) ||
      shows_behind (drawing, light, dark, 1))
    return FALSE;

  darker = dapple_drawing_find_line (drawing, dark, -1);
  lighter = dapple_drawing_find_line (drawing, light, 1);
  *mark = (DappleMark) { light, dark, lighter };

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

  *mark = (DappleMark) { dark, light, darker };

  return ! ridge || mark_crest (drawing, light, ridge, mark);
}

/* Whether @dark is in an eye that would sink into the pattern at @light. */
static gboolean
needs_halo (const DappleDrawing *drawing, gsize dark, gsize light)
{
  const DapplePaint *paint = dapple_drawing_get_paint (drawing,
                                                       drawing->spots[light]);
  const gfloat      *lightness = drawing->shades.lightness;

  return paint->share <= 0.5f && drawing->entries[dark] == paint->dark &&
         lightness[light] - lightness[dark] > EYE_CONTRAST &&
         dapple_drawing_is_in_blot (drawing, dark, light);
}

/* Whether the drawing is of one colour for two pixels on each side of the edge.
 */
static gboolean
is_needed (const DappleDrawing *drawing, DappleMark mark)
{
  gssize way = (gssize) (mark.across - mark.place);

  if (dapple_drawing_is_mixed (drawing, mark.place))
    return TRUE;

  for (gssize i = -2; i <= 3; i++)
    if (look_apart (drawing, mark.place + i * way, mark.place))
      return FALSE;

  return TRUE;
}

static void
try_edge (DappleLines *lines, gsize dark, gsize light)
{
  const DappleDrawing  *drawing = lines->drawing;
  const DappleContours *contours = lines->contours;
  DappleMark            mark;
  gboolean              is_lost = dapple_drawing_is_mixed (drawing, dark) ||
                             dapple_drawing_is_mixed (drawing, light) ?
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
    {
      g_array_append_val (lines->marks, mark);
      lines->is_needed[mark.place] |= is_needed (drawing, mark);
    }
}

static void
find_marks (DappleLines *lines,
            GArray      *halos,
            gint         axis,
            guint8 *restrict is_edge)
{
  const DappleContours *contours = lines->contours;
  const DappleDrawing  *drawing = lines->drawing;
  const gfloat         *lightness = drawing->shades.lightness;
  const guint8         *strengths = contours->strengths[axis];
  guint8                weakest = contours->weakest;
  gssize                way = contours->axes[axis];
  gfloat cutting = CUTS_PATTERN * DAPPLE_CONTRAST_ONE / contours->readiness;

  for (gsize place = drawing->first, end = drawing->end; place < end; place++)
    is_edge[place] = strengths[place] >= weakest;

  DAPPLE_FOR_EACH_MARK (place, drawing, is_edge)
  {
    gboolean falls = lightness[place] > lightness[place + way];
    gsize    dark = place + falls * way, light = place + ! falls * way;

    if (dapple_drawing_is_mixed (drawing, light))
      {
        if (! dapple_drawing_is_mixed (drawing, dark))
          {
            if (needs_halo (drawing, dark, light))
              g_array_append_val (halos, light);
          }
        else if (drawing->spots[dark].material ==
                     drawing->spots[light].material &&
                 (gfloat) strengths[place] < cutting)
          continue;
      }

    try_edge (lines, dark, light);
  }
}

static void
ink (DappleDrawing *drawing, gsize place, guint16 entry)
{
  drawing->entries[place] = entry;
  drawing->spots[place].kind = DAPPLE_SPOT_INKED;
  drawing->spots[place].flags &= ~DAPPLE_SPOT_MIXED;
}

/* A stark pattern would fray the figure's silhouette. Its hem goes on round the
 * parts that were too cramped for it.
 */
static void
hem_patterns (DappleDrawing *drawing, guint8 *restrict is_rim)
{
  const DappleSpot *spots = drawing->spots;
  gssize            width = drawing->width, end = (gssize) drawing->end;

  for (gssize i = (gssize) drawing->first; i < end; i++)
    {
      guint32 own = dapple_spots_get_word (spots, i);
      guint32 sides = dapple_spots_get_word (spots, i - 1) |
                      dapple_spots_get_word (spots, i + 1) |
                      dapple_spots_get_word (spots, i - width) |
                      dapple_spots_get_word (spots, i + width);

      is_rim[i] = ((DAPPLE_SPOT_KIND (own) == DAPPLE_SPOT_FREE) |
                   ((DAPPLE_SPOT_FLAGS (own) & DAPPLE_SPOT_MIXED) != 0)) &
                  ((DAPPLE_SPOT_FLAGS (sides) & DAPPLE_SPOT_TRANSPARENT) != 0);
    }

  DAPPLE_FOR_EACH_MARK (place, drawing, is_rim)
  {
    guint16 line;

    if (dapple_drawing_get_paint (drawing, spots[place])->needs_room &&
        (line = dapple_drawing_find_line (drawing, place, -1)) !=
            DAPPLE_UNDECIDED)
      ink (drawing, place, line);
  }
}

/* Neither a line nor an eye shows in a pattern without some light beside it. */
static void
lighten (DappleDrawing *drawing, gsize place)
{
  const DapplePaint *paint = dapple_drawing_get_paint (drawing,
                                                       drawing->spots[place]);

  if (dapple_drawing_is_mixed (drawing, place) && paint->needs_room)
    ink (drawing, place, paint->light);
}

void
dapple_drawing_draw_lines (DappleDrawing *drawing)
{
  guint16 *inks = dapple_drawing_take_zeros (drawing, sizeof (guint16));
  guint8  *scratch = dapple_drawing_take (drawing, sizeof (guint8));
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (DappleMark));
  g_autoptr (GArray) halos = g_array_new (FALSE, FALSE, sizeof (gsize));
  DappleContours     contours;
  DappleLines        lines = { drawing, &contours, marks, inks,
                               dapple_drawing_take_zeros (drawing, 1) };

  dapple_contours_init (&contours, drawing);
  for (gint axis = 0; axis < 2; axis++)
    find_marks (&lines, halos, axis, scratch);

  dapple_lines_tidy (&lines);

  for (guint i = 0; i < marks->len; i++)
    {
      DappleMark mark = g_array_index (marks, DappleMark, i);

      if (! inks[mark.place])
        continue;

      ink (drawing, mark.place, inks[mark.place] - 1);
      if (! inks[mark.across])
        lighten (drawing, mark.across);
    }

  for (guint i = 0; i < halos->len; i++)
    lighten (drawing, g_array_index (halos, gsize, i));

  hem_patterns (drawing, scratch);
}
