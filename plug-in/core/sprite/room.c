/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A stark pattern goes only where it has room to be read. Elsewhere the
 * source's details are drawn solid, in the pattern's two colours, and the
 * specks among them go.
 */

#include "core/sprite/drawing.h"

/* How many pixels of a 7x7 square must lie well inside a pattern: a checker,
 * and one whose dots are further apart.
 */
#define EVEN_ROOM   9
#define SPARSE_ROOM 20

/* A piece of fewer pixels is a speck. A pixel counts once more if it differs
 * from its neighbour by this much in the source, and four times more at twice
 * that.
 */
#define SPECK      9
#define STANDS_OUT 11.0f

typedef enum
{
  SOLID,
  EVEN,
  SPARSE,
} MixKind;

/* Sets each of @marks that has @least or more in the square round it. */
static inline void
count_round (const DappleDrawing *drawing,
             guint8 *restrict marks,
             guint8 *restrict rows,
             gssize radius,
             guint8 least)
{
  gssize width = drawing->width, first = (gssize) drawing->first,
         end = (gssize) drawing->end;

  for (gssize place = first; place < end; place++)
    {
      guint8 sum = 0;

      for (gssize x = -radius; x <= radius; x++)
        sum += marks[place + x];
      rows[place] = sum;
    }

  for (gssize place = first; place < end; place++)
    {
      guint8 sum = 0;

      for (gssize y = -radius; y <= radius; y++)
        sum += rows[place + y * width];
      marks[place] = sum >= least;
    }
}

/* A detail that is darker than what is round it is drawn dark. Where there is
 * little contrast, the mix and the pixel's own lightness decide.
 */
static guint16
choose_solid (const DappleDrawing *drawing, gsize place)
{
  const DapplePaint *paint = dapple_drawing_get_paint (drawing,
                                                       drawing->spots[place]);
  const gfloat      *lightness = drawing->smooth.lightness + place;
  gfloat             low = *lightness, high = *lightness, sum = 0, count = 0;
  gfloat             leaning, middle;

  for (gssize y = -2; y <= 2; y++)
    for (gssize x = -2; x <= 2; x++)
      {
        gfloat other = lightness[y * drawing->width + x];

        if (dapple_spots_is_open (drawing->spots + place,
                                  y * drawing->width + x) ||
            (x == 0 && y == 0))
          {
            low = MIN (low, other);
            high = MAX (high, other);
            sum += other;
            count++;
          }
      }

  leaning = (96 * (paint->share - 0.5f) + 0.21f * (sum / count - 52)) *
            MAX (1 - (high - low) / 47, 0);
  middle = (low + 0.56f * (high - low) + sum / count) / 2;

  return *lightness + leaning > middle ? paint->light : paint->dark;
}

static inline void
keep_within (guint8 *restrict marks, const guint8 *restrict bounds, gsize size)
{
  for (gsize place = 0; place < size; place++)
    marks[place] &= bounds[place];
}

/* A morphological opening that also drops small pieces, of the spots whose
 * @mixed is this @kind or more.
 */
static void
clear_cramped (DappleDrawing *drawing,
               guint8 *restrict mixed,
               MixKind kind,
               guint8  room)
{
  gsize   size = drawing->size;
  guint8 *inside = dapple_drawing_take (drawing, 1);
  guint8 *roomy = dapple_drawing_take (drawing, 1);
  guint8 *rows = dapple_drawing_take_zeros (drawing, 1);

  for (gsize place = 0; place < size; place++)
    inside[place] = mixed[place] >= kind;
  count_round (drawing, inside, rows, 1, 9);

  memcpy (roomy, inside, size);
  count_round (drawing, roomy, rows, 3, room);
  keep_within (roomy, inside, size);

  /* What is left gets back its corners, and then its border. */
  count_round (drawing, roomy, rows, 2, 1);
  keep_within (roomy, inside, size);
  count_round (drawing, roomy, rows, 1, 1);
  count_round (drawing, roomy, rows, 1, 2);

  for (gsize place = 0; place < size; place++)
    if (mixed[place] >= kind && ! roomy[place] &&
        dapple_drawing_get_paint (drawing, drawing->spots[place])->needs_room)
      {
        drawing->entries[place] = choose_solid (drawing, place);
        drawing->spots[place].flags &= ~DAPPLE_SPOT_MIXED;
        mixed[place] = SOLID;
      }
}

void
dapple_drawing_clear_cramped (DappleDrawing *drawing)
{
  guint8 *mixed = dapple_drawing_take_zeros (drawing, sizeof (guint8));

  for (gsize place = drawing->first; place < drawing->end; place++)
    if (drawing->spots[place].flags & DAPPLE_SPOT_MIXED)
      mixed[place] =
          dapple_drawing_get_paint (drawing, drawing->spots[place])->share ==
                  0.5f ?
              EVEN :
              SPARSE;

  clear_cramped (drawing, mixed, SPARSE, SPARSE_ROOM);
  clear_cramped (drawing, mixed, EVEN, EVEN_ROOM);
}

typedef struct
{
  const DappleDrawing *drawing;
  guint16              entry;
} Piece;

static inline gboolean
is_solid (DappleSpot spot)
{
  return spot.kind != DAPPLE_SPOT_CLEAR && ! (spot.flags & DAPPLE_SPOT_MIXED);
}

static gint
weigh_piece (gconstpointer data, gsize place)
{
  const Piece         *piece = data;
  const DappleDrawing *drawing = piece->drawing;
  const gfloat        *lightness = drawing->shades.lightness + place;
  gfloat               most = 0;

  if (drawing->entries[place] != piece->entry ||
      ! is_solid (drawing->spots[place]))
    return 0;

  for (gint i = 0; i < 4; i++)
    if (lightness[drawing->around[i]] > 0 &&
        drawing->entries[place + drawing->around[i]] != piece->entry)
      most = MAX (most, fabsf (lightness[drawing->around[i]] - *lightness) /
                            STANDS_OUT);

  return 1 + (gint) (most * most);
}

/* That of a solid neighbour which is stark against the spot, or else its own.
 */
static guint16
find_stark_neighbor (const DappleDrawing *drawing, gsize place)
{
  for (gint i = 0; i < 8; i++)
    {
      gsize   other = place + drawing->around[i];
      guint16 entry = drawing->entries[other];

      if (entry != drawing->entries[place] &&
          is_solid (drawing->spots[other]) &&
          dapple_drawing_get_starkness (drawing, place, entry) > DAPPLE_STARK)
        return entry;
    }

  return drawing->entries[place];
}

void
dapple_drawing_clear_specks (DappleDrawing *drawing)
{
  guint16 *entries = dapple_drawing_take (drawing, sizeof (guint16));

  memcpy (entries, drawing->entries, drawing->size * sizeof (guint16));

  for (gsize place = drawing->first; place < drawing->end; place++)
    {
      DappleSpot         spot = drawing->spots[place];
      const DappleSteps *steps = &drawing->steps[spot.material];
      Piece              piece = { drawing, entries[place] };

      if (! is_solid (spot) || spot.kind == DAPPLE_SPOT_DRAWN ||
          steps->n_lines == 0)
        continue;

      entries[place] = find_stark_neighbor (drawing, place);
      if (entries[place] != piece.entry &&
          dapple_drawing_weighs (drawing, place, 8, weigh_piece, &piece, SPECK))
        entries[place] = piece.entry;
    }

  memcpy (drawing->entries, entries, drawing->size * sizeof (guint16));
}
