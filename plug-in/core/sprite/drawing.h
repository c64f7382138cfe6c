/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A patch while `sprite` draws it: flat bands, then lines, then dots. */

#pragma once

#include "core/mapper.h"
#include "core/sprite/matcher.h"
#include "core/sprite/planes.h"
#include "core/sprite/steps.h"

/* How far each stage reads. */
#define DAPPLE_BANDS_MARGIN  6
#define DAPPLE_LINES_MARGIN  50
#define DAPPLE_ROOM_MARGIN   19
#define DAPPLE_SPECKS_MARGIN 10
#define DAPPLE_SEAMS_MARGIN  (DAPPLE_MAX_SEAM_DEPTH + DAPPLE_LARGEST_SEAM + 4)

/* The furthest that a seam's dots go from the edge between two bands. */
#define DAPPLE_MAX_SEAM_DEPTH 16

/* A seam or a figure that is no wider and no taller carries its own pattern. */
#define DAPPLE_LARGEST_SEAM   96
#define DAPPLE_LARGEST_FIGURE 128

/* Clear spots round the patch, so that no stage has to mind its ends. */
#define DAPPLE_DRAWING_BORDER 4

/* A place is an index into each of its arrays. */
typedef struct
{
  const DappleSpriteKernels *kernels;
  const DappleMatcher       *matcher;
  const DappleSteps         *steps;          /* for each material */
  const DappleVector        *palette_shades; /* for each entry */
  const DappleSettings      *settings;
  const DapplePatch         *patch;
  gboolean                   seams_follow_figure;
  gboolean                   is_one_bit;

  gint   width;      /* with the border */
  gsize  first, end; /* every visible spot lies between these places */
  gsize  size;
  gssize around[8]; /* the four sides, in opposite pairs; then the corners */

  DapplePlanes shades;
  DapplePlanes
      smooth; /* with noise taken out; after the bands, only the lightness */
  DappleSpot *spots;
  guint16    *entries; /* the palette entry that each spot shows so far */
  guint8     *marks;   /* all zeros, but while a stage runs */

  /*< private >*/
  guint8 *memory, *spare;
} DappleDrawing;

/* Spots that touch and have one label, whose dots move as one. */
typedef struct
{
  guint32   *places;
  gsize      count;
  DappleRect bounds;

  /* Whether it carries its own pattern, and where that starts. */
  gboolean is_small;
  gint     x, y;
} DappleRegion;

/* All its spots are clear. Declare it with g_auto(). */
void dapple_drawing_init (DappleDrawing *drawing, const DapplePatch *patch);
void dapple_drawing_clear (DappleDrawing *drawing);

/* An array with an element for each place, which lasts until the next stage
 * begins.
 */
void     dapple_drawing_begin_stage (DappleDrawing *drawing);
gpointer dapple_drawing_take (DappleDrawing *drawing, gsize element_size);
gpointer dapple_drawing_take_zeros (DappleDrawing *drawing, gsize element_size);

/* Fills a row of `shades`, which each row needs first. */
void dapple_drawing_read_shades (DappleDrawing *drawing, gint y);

/* Lists the region that holds @first, and sets its @labels to 0. Its pattern
 * starts at its first pixel.
 */
void dapple_drawing_take_region (const DappleDrawing *drawing,
                                 guint16             *labels,
                                 gsize                first,
                                 gint                 largest,
                                 DappleRegion        *region);

/* The same for a figure: visible spots that touch. Its pattern starts at the
 * bottom left of its silhouette. So that moves with the figure, and no change
 * of colour, such as a brush stroke or the noise of a render, turns a checker
 * over.
 */
void dapple_drawing_label_figures (const DappleDrawing *drawing,
                                   guint16             *labels);
void dapple_drawing_take_figure (const DappleDrawing *drawing,
                                 guint16             *labels,
                                 gsize                first,
                                 DappleRegion        *figure);

/* The threshold of a spot of the @region, in its material's pattern. */
guint16 dapple_drawing_get_threshold (const DappleDrawing *drawing,
                                      const DappleRegion  *region,
                                      gsize                place);

/* The next colour from the spot's own among its material's lines, down or up as
 * @sign says, or DAPPLE_UNDECIDED.
 */
guint16 dapple_drawing_find_line (const DappleDrawing *drawing,
                                  gsize                place,
                                  gfloat               sign);

/* The stages, in their order. */

/* Gives each visible spot its material and its step. */
void dapple_drawing_draw_bands (DappleDrawing *drawing);

/* Makes mixed spots solid where a pattern has no room to be read. */
void dapple_drawing_clear_cramped (DappleDrawing *drawing);

/* Draws the edges of the source that the bands have lost. */
void dapple_drawing_draw_lines (DappleDrawing *drawing);

/* Gives small, faint pieces the colour round them, if that is stark. */
void dapple_drawing_clear_specks (DappleDrawing *drawing);

/* Moves some spots to the next step up or down. */
void dapple_drawing_draw_seams (DappleDrawing *drawing);

/* Puts the dots of mixed steps, and of materials with a spread. */
void dapple_drawing_draw_fills (DappleDrawing *drawing);

/* @x and @y count from the patch's corner. */
static inline gsize
dapple_drawing_get_place (const DappleDrawing *drawing, gint x, gint y)
{
  return (gsize) (y + DAPPLE_DRAWING_BORDER + 1) * drawing->width + x;
}

static inline const DapplePaint *
dapple_drawing_get_paint (const DappleDrawing *drawing, DappleSpot spot)
{
  return &drawing->steps[spot.material].paints[spot.step];
}

static inline gboolean
dapple_drawing_is_mixed (const DappleDrawing *drawing, gsize place)
{
  return drawing->spots[place].flags & DAPPLE_SPOT_MIXED;
}

/* The shade that a spot has from afar. */
static inline DappleVector
dapple_drawing_get_look (const DappleDrawing *drawing, gsize place)
{
  DappleSpot spot = drawing->spots[place];

  return spot.flags & DAPPLE_SPOT_MIXED ?
             dapple_drawing_get_paint (drawing, spot)->shade :
             drawing->palette_shades[drawing->entries[place]];
}

/* How much a line in @entry would stand out at @place. */
static inline gfloat
dapple_drawing_get_starkness (const DappleDrawing *drawing,
                              gsize                place,
                              guint16              entry)
{
  return sqrtf (
      dapple_vector_distance2 (dapple_drawing_get_look (drawing, place),
                               drawing->palette_shades[entry]));
}

/* Whether the spots that are joined to @first through 4 or 8 neighbours, and
 * that all have some weight, weigh @enough together. It stops as soon as they
 * do, which must be within 32 spots, so it reads no further than that.
 */
static inline gboolean
dapple_drawing_weighs (const DappleDrawing *drawing,
                       gsize                first,
                       gint                 n_neighbors,
                       gint (*weigh) (gconstpointer data, gsize place),
                       gconstpointer data,
                       gint          enough)
{
  gsize   places[32] = { first };
  guint8 *is_listed = drawing->marks;
  gint    total = weigh (data, first), count = total > 0;

  is_listed[first] = count;

  for (gint next = 0; next < count && total < enough; next++)
    for (gint i = 0; i < n_neighbors && total < enough; i++)
      {
        gsize other = places[next] + drawing->around[i];
        gint  weight = is_listed[other] ? 0 : weigh (data, other);

        total += weight;
        if (weight > 0)
          is_listed[places[count++] = other] = TRUE;
      }

  while (count > 0)
    is_listed[places[--count]] = FALSE;

  return total >= enough;
}

/* The first place from @place on whose byte is TRUE, or the drawing's `end`. */
static inline gsize
dapple_drawing_find_mark (const DappleDrawing *drawing,
                          const guint8        *marks,
                          gsize                place)
{
  const guint8 *mark = memchr (marks + place, TRUE, drawing->end - place);

  return mark ? (gsize) (mark - marks) : drawing->end;
}

#define DAPPLE_FOR_EACH_MARK(place, drawing, marks)                            \
  for (gsize place =                                                           \
           dapple_drawing_find_mark (drawing, marks, (drawing)->first);        \
       (place) < (drawing)->end;                                               \
       (place) = dapple_drawing_find_mark (drawing, marks, (place) + 1))

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleDrawing, dapple_drawing_clear)
