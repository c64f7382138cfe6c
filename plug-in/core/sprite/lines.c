/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lines along the edges that the bands have lost.
 *
 * An edge lies between two pixels whose contrast is greater than that of the
 * pairs before and after them. Where the drawing shows no change there, the
 * darker pixel is marked, or the lighter one if there is no darker colour.
 * Marking one side alone gives lines that are one pixel wide and joined. A mark
 * becomes a line if the edge that it is on is long and strong enough.
 */

#include "core/sprite/drawing.h"

/* Contrasts are doubled, as the kernel gives them. */
#define LEAST_CONTRAST 10

/* A smaller change of shade does not read as an edge or a line. */
#define VISIBLE 7

/* An edge is followed for this many pixels at most. */
#define LONGEST 12

typedef struct
{
  guint32 place;
  guint32 edge;   /* the darker pixel of its edge */
  guint32 across; /* the other side */
  guint16 entry;
} Mark;

typedef struct
{
  DappleDrawing *drawing;
  gssize         axes[2];
  guint8        *contrasts[2]; /* with the next pixel along each axis */
  gfloat         weakest;      /* the strength that an edge must have */
  guint8        *worths;       /* 0 until it is known, then one more */
} Edges;

static gfloat
get_contrast (const DappleDrawing *drawing, gsize one, gsize other)
{
  DappleVector step = dapple_planes_get (drawing->smooth, one) -
                      dapple_planes_get (drawing->smooth, other);

  return sqrtf (dapple_contrast2 (step[0], step[1], step[2]));
}

static inline gboolean
is_open (DappleSpot spot)
{
  return spot.kind != DAPPLE_SPOT_CLEAR && ! (spot.flags & DAPPLE_SPOT_DECIDED);
}

/* Whether the pair at @place and the one @offset on both go the same way. */
static inline gboolean
goes_on (const DappleDrawing *drawing, gsize place, gssize axis, gssize offset)
{
  DapplePlanes smooth = drawing->smooth;

  return dapple_vector_dot (dapple_planes_get (smooth, place + axis) -
                                dapple_planes_get (smooth, place),
                            dapple_planes_get (smooth, place + offset + axis) -
                                dapple_planes_get (smooth, place + offset)) > 0;
}

/* That of the edge between @place and the next pixel, or 0 if there is none. A
 * soft edge is measured from one pixel further out.
 */
static gfloat
get_strength (const Edges *edges, gint number, gsize place)
{
  const DappleDrawing *drawing = edges->drawing;
  const guint8        *contrasts = edges->contrasts[number] + place;
  gssize               axis = edges->axes[number];
  gboolean             before, after;
  gfloat               own = (gfloat) *contrasts / 2, wide;

  if (*contrasts < LEAST_CONTRAST || ! is_open (drawing->spots[place]) ||
      ! is_open (drawing->spots[place + axis]))
    return 0;

  before = contrasts[-axis] > 0 && goes_on (drawing, place, axis, -axis);
  after = contrasts[axis] > 0 && goes_on (drawing, place, axis, axis);
  if ((before && contrasts[-axis] >= *contrasts) ||
      (after && contrasts[axis] > *contrasts))
    return 0;

  wide = get_contrast (drawing, place - before * axis,
                       place + (1 + after) * axis);

  return MAX (own, own + (wide - own) * 0.7f) *
         (is_open (drawing->spots[place - axis]) &&
                  is_open (drawing->spots[place + 2 * axis]) ?
              1 :
              0.5f);
}

/* What the edges of which @place is the darker side add to their line. */
static gint
get_worth (const Edges *edges, gsize place)
{
  const gfloat *lightness = edges->drawing->smooth.lightness + place;
  gfloat        most = 0;

  if (edges->worths[place] > 0)
    return edges->worths[place] - 1;

  for (gint number = 0; number < 2; number++)
    {
      gssize axis = edges->axes[number];
      gfloat after = *lightness <= lightness[axis] ?
                         get_strength (edges, number, place) :
                         0;
      gfloat before = *lightness < lightness[-axis] ?
                          get_strength (edges, number, place - axis) :
                          0;

      most = MAX (most, MAX (before, after));
    }

  most /= edges->weakest;
  edges->worths[place] = 1 +
                         (most < 1 ? 0 : (gint) MIN (10 + (most - 1) * 25, 40));

  return edges->worths[place] - 1;
}

/* A faint edge must be LONGEST pixels long, and a strong one only a few. */
static gboolean
is_worth_a_line (const Edges *edges, gsize first)
{
  gsize places[LONGEST] = { first };
  gint  count = 1, worth = get_worth (edges, first);

  for (gint next = 0; next < count; next++)
    for (gint i = 0; i < 8; i++)
      {
        gsize other = places[next] + edges->drawing->around[i];
        gint  more = get_worth (edges, other);

        for (gint n = 0; more > 0 && n < count; n++)
          more *= places[n] != other;

        if ((worth += more) >= 10 * LONGEST)
          return TRUE;
        if (more > 0)
          places[count++] = other;
      }

  return FALSE;
}

static inline gboolean
is_mixed (const DappleDrawing *drawing, gsize place)
{
  return drawing->spots[place].flags & DAPPLE_SPOT_MIXED;
}

static DappleVector
get_look (const DappleDrawing *drawing, gsize place)
{
  return is_mixed (drawing, place) ?
             dapple_drawing_get_paint (drawing, drawing->spots[place])->shade :
             drawing->palette_shades[drawing->entries[place]];
}

static gboolean
look_apart (const DappleDrawing *drawing, gsize one, gsize other)
{
  return is_open (drawing->spots[one]) && is_open (drawing->spots[other]) &&
         dapple_vector_distance2 (get_look (drawing, one),
                                  get_look (drawing, other)) >
             VISIBLE * VISIBLE;
}

/* The next colour from a pixel's own, down or up as @sign says, among those of
 * its material's lines. Returns DAPPLE_UNDECIDED if there is none.
 */
static guint16
find_line (const DappleDrawing *drawing, gsize place, gfloat sign)
{
  const DappleSteps *steps = &drawing->steps[drawing->spots[place].material];
  gfloat             own = get_look (drawing, place)[0], least = G_MAXFLOAT;
  guint16            entry = DAPPLE_UNDECIDED;

  for (gint i = 0; i < steps->n_lines; i++)
    {
      gfloat rise = sign * (drawing->palette_shades[steps->lines[i]][0] - own);

      if (rise > VISIBLE && rise < least)
        {
          least = rise;
          entry = steps->lines[i];
        }
    }

  return entry;
}

/* How many pixels from @place on, up to four, differ from the one at @other as
 * much as half of what it does.
 */
static gint
measure_run (const DappleDrawing *drawing, gsize place, gsize other, gssize way)
{
  DappleVector base = dapple_planes_get (drawing->smooth, other);
  DappleVector step = dapple_planes_get (drawing->smooth, place) - base;
  gfloat       half = dapple_vector_dot (step, step) / 2;

  for (gint length = 1; length < 4; length++)
    {
      place += way;
      if (drawing->spots[place].kind == DAPPLE_SPOT_CLEAR)
        break;
      if (dapple_vector_dot (dapple_planes_get (drawing->smooth, place) - base,
                             step) < half)
        return length;
    }

  return 4;
}

/* Whether the pixel is in a thing too small to get a line round it, or in a
 * thin one whose other side gets the line.
 */
static gboolean
needs_no_line (const DappleDrawing *drawing, gsize place, gsize other)
{
  gssize way = (gssize) (place - other);
  gssize side = ABS (way) == 1 ? drawing->width : 1;
  gint   depth = measure_run (drawing, place, other, way);

  return depth < 4 && ((depth <= 2 && way > 0) ||
                       measure_run (drawing, place, other, side) +
                               measure_run (drawing, place, other, -side) <=
                           4);
}

static gboolean
find_mark (const DappleDrawing *drawing, gsize dark, gsize light, Mark *mark)
{
  gssize   way = (gssize) (light - dark);
  gboolean dark_is_mixed = is_mixed (drawing, dark);
  guint16  darker, lighter;

  *mark = (Mark) { dark, dark, light, 0 };

  /* A pattern has no edge of its own, unless a darker solid gives it one. */
  if (dark_is_mixed || is_mixed (drawing, light))
    {
      if (get_look (drawing, light)[0] < get_look (drawing, dark)[0])
        *mark = (Mark) { light, dark, dark, 0 };

      mark->entry = find_line (drawing, mark->place, -1);

      return is_mixed (drawing, mark->place) &&
             mark->entry != DAPPLE_UNDECIDED &&
             ! needs_no_line (drawing, mark->across, mark->place);
    }

  if (look_apart (drawing, dark, light) ||
      (look_apart (drawing, dark - way, dark) &&
       get_look (drawing, dark - way)[0] < get_look (drawing, dark)[0]) ||
      (look_apart (drawing, light, light + way) &&
       get_look (drawing, light + way)[0] > get_look (drawing, light)[0]))
    return FALSE;

  darker = find_line (drawing, dark, -1);
  lighter = find_line (drawing, light, 1);

  if (darker == DAPPLE_UNDECIDED ||
      (lighter != DAPPLE_UNDECIDED &&
       measure_run (drawing, light, dark, way) <= 2 &&
       measure_run (drawing, dark, light, -way) > 2))
    *mark = (Mark) { light, dark, dark, lighter };
  else
    mark->entry = darker;

  /* Where that side is a stroke already, this is only its other edge. */
  if (look_apart (drawing, mark->across, 2 * mark->across - mark->place) && 1 &&
      measure_run (drawing, mark->place, mark->across,
                   (gssize) mark->place - mark->across) > 2)
    return FALSE;

  return mark->entry != DAPPLE_UNDECIDED &&
         drawing->spots[mark->place].kind == DAPPLE_SPOT_FREE &&
         (measure_run (drawing, mark->place, mark->across,
                       (gssize) mark->place - mark->across) <= 1 ||
          ! needs_no_line (drawing, mark->across, mark->place));
}

static void
add_marks (const Edges *edges, gint number, GArray *marks)
{
  const DappleDrawing *drawing = edges->drawing;
  const guint8        *contrasts = edges->contrasts[number];
  gssize               axis = edges->axes[number];

  for (gsize place = drawing->first; place < drawing->end; place++)
    {
      gboolean falls;
      Mark     mark;

      if (contrasts[place] < LEAST_CONTRAST ||
          get_strength (edges, number, place) < edges->weakest)
        continue;

      falls = drawing->smooth.lightness[place] >
              drawing->smooth.lightness[place + axis];

      if (find_mark (drawing, place + falls * axis, place + ! falls * axis,
                     &mark) &&
          is_worth_a_line (edges, mark.edge))
        g_array_append_val (marks, mark);
    }
}

/* Whether the line would be joined without this pixel, which has a neighbour
 * on it at @upright and one to a side.
 */
static gboolean
is_doubled_corner (const guint16 *inks, gsize place, gssize upright)
{
  const guint16 *ink = inks + place;

  for (gssize side = -1; side <= 1; side += 2)
    if (ink[upright] == *ink && ink[side] == *ink && ink[-upright] != *ink &&
        ink[-side] != *ink && ink[-upright - side] != *ink &&
        ink[upright + side] != *ink)
      return TRUE;

  return FALSE;
}

static gboolean
is_lone (const DappleDrawing *drawing, const guint16 *inks, gsize place)
{
  for (gint i = 0; i < 8; i++)
    {
      gsize other = place + drawing->around[i];

      if (inks[other] || (1 && is_open (drawing->spots[other]) &&
                          ! is_mixed (drawing, other) &&
                          drawing->entries[other] + 1 == inks[place]))
        return FALSE;
    }

  return TRUE;
}

/* Each round reads only the one before. */
static void
tidy (const DappleDrawing *drawing, GArray *marks, guint16 *inks)
{
  g_autoptr (GArray) gone = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (gint round = 0; round < 3; round++)
    {
      for (guint i = 0; i < marks->len; i++)
        {
          guint32 place = g_array_index (marks, Mark, i).place;

          if (inks[place] &&
              (round < 2 ?
                   is_doubled_corner (inks, place, drawing->around[2 + round]) :
                   is_lone (drawing, inks, place)))
            g_array_append_val (gone, place);
        }

      for (guint i = 0; i < gone->len; i++)
        inks[g_array_index (gone, guint32, i)] = 0;
    }
}

void
dapple_drawing_draw_lines (DappleDrawing *drawing)
{
  gsize               size = drawing->size;
  g_autofree guint8  *bytes = g_new0 (guint8, 3 * size);
  g_autofree guint16 *inks = g_new0 (guint16, size); /* one more than entries */
  g_autoptr (GArray)  marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  Edges               edges = { drawing,
                                { 1, drawing->width },
                                { bytes, bytes + size },
                                10 * exp2f (1 - 2 * (gfloat) drawing->settings->lines),
                                bytes + 2 * size };

  for (gint number = 0; number < 2; number++)
    drawing->kernels->contrast (
        dapple_planes_from (drawing->smooth, drawing->first),
        edges.axes[number], drawing->end - drawing->first,
        edges.contrasts[number] + drawing->first);

  for (gint number = 0; number < 2; number++)
    add_marks (&edges, number, marks);

  for (guint i = 0; i < marks->len; i++)
    inks[g_array_index (marks, Mark, i).place] =
        g_array_index (marks, Mark, i).entry + 1;

  tidy (drawing, marks, inks);

  for (guint i = 0; i < marks->len; i++)
    {
      Mark  mark = g_array_index (marks, Mark, i);
      gsize place = mark.place;

      if (! inks[place])
        continue;

      /* A line does not show in a pattern without some light beside it. */
      if (1 && is_mixed (drawing, mark.across) && ! inks[mark.across] &&
          dapple_drawing_get_paint (drawing, drawing->spots[mark.across])
              ->needs_room)
        {
          drawing->entries[mark.across] =
              dapple_drawing_get_paint (drawing, drawing->spots[mark.across])
                  ->light;
          drawing->spots[mark.across].kind = DAPPLE_SPOT_INKED;
          drawing->spots[mark.across].flags &= ~DAPPLE_SPOT_MIXED;
        }

      drawing->entries[place] = inks[place] - 1;
      drawing->spots[place].kind = DAPPLE_SPOT_INKED;
      drawing->spots[place].flags &= ~DAPPLE_SPOT_MIXED;
    }
}
