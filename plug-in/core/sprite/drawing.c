/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#define _DEFAULT_SOURCE /* NOLINT: for madvise() */

#include "core/sprite/drawing.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

/* For each place: a spot, an entry, a mark and four planes, and the most that a
 * stage takes. The smoothed tints are the bands' share of that.
 */
#define KEPT_BYTES  (4 + 2 + 1 + 4 * 4)
#define STAGE_BYTES 18

#define HUGE_PAGE ((gsize) 2 << 20)

/* Faulting in small pages would take a sixth of a large picture's time. */
static gpointer
new_memory (gsize size)
{
  gpointer memory = g_aligned_alloc (1, size,
                                     size < HUGE_PAGE ? 64 : HUGE_PAGE);

#ifdef __linux__
  if (size >= HUGE_PAGE)
    madvise (memory, size, MADV_HUGEPAGE);
#endif

  return memory;
}

gpointer
dapple_drawing_take (DappleDrawing *drawing, gsize element_size)
{
  drawing->spare += drawing->size * element_size;

  return drawing->spare - drawing->size * element_size;
}

gpointer
dapple_drawing_take_zeros (DappleDrawing *drawing, gsize element_size)
{
  return memset (dapple_drawing_take (drawing, element_size), 0,
                 drawing->size * element_size);
}

void
dapple_drawing_begin_stage (DappleDrawing *drawing)
{
  drawing->spare = drawing->memory + drawing->size * KEPT_BYTES;
}

static void
clear_planes (DapplePlanes planes, gsize from, gsize to)
{
  for (gsize place = from; place < to; place++)
    dapple_planes_set (planes, place, (DappleVector) { DAPPLE_NO_LIGHTNESS });
}

/* Only the border is filled. */
static DapplePlanes
new_planes (DappleDrawing *drawing)
{
  gsize        size = drawing->size;
  gfloat      *block = dapple_drawing_take (drawing, 3 * sizeof (gfloat));
  DapplePlanes planes = { block, block + size, block + 2 * size };

  clear_planes (planes, 0, drawing->first);
  for (gsize row = drawing->end; row > drawing->first; row -= drawing->width)
    clear_planes (planes, row - DAPPLE_DRAWING_BORDER, row);
  clear_planes (planes, drawing->end, size);

  return planes;
}

/* The border on the right of one row is that on the left of the next. */
void
dapple_drawing_init (DappleDrawing *drawing, const DapplePatch *patch)
{
  gint   width = patch->rect.width + DAPPLE_DRAWING_BORDER;
  gssize around[] = { -1,         1,         -width,     width,
                      -width - 1, width + 1, -width + 1, width - 1 };

  drawing->patch = patch;
  drawing->width = width;
  drawing->first = dapple_drawing_get_place (drawing, 0, 0);
  drawing->end = dapple_drawing_get_place (drawing, 0, patch->rect.height);
  /* Each array then starts on a line of the cache, and not all in one set. */
  drawing->size = (drawing->end + drawing->first + 63) / 64 * 64 | 64;
  memcpy (drawing->around, around, sizeof around);

  drawing->spare = drawing->memory =
      new_memory (drawing->size * (KEPT_BYTES + STAGE_BYTES));
  drawing->spots = dapple_drawing_take_zeros (drawing, sizeof (DappleSpot));
  drawing->entries = dapple_drawing_take (drawing, sizeof (guint16));
  drawing->marks = dapple_drawing_take_zeros (drawing, 1);
  drawing->shades = new_planes (drawing);
  drawing->smooth = new_planes (drawing);
  memset (drawing->entries, 0xff, drawing->size * sizeof (guint16));
}

void
dapple_drawing_clear (DappleDrawing *drawing)
{
  g_aligned_free (drawing->memory);
}

void
dapple_drawing_take_region (const DappleDrawing *drawing,
                            guint16             *labels,
                            gsize                first,
                            gint                 largest,
                            DappleRegion        *region)
{
  guint16  label = labels[first];
  guint32 *places = region->places;
  guint32  width = drawing->width, left = G_MAXUINT32, right = 0, last = 0;
  gsize    count = 1;

  places[0] = (guint32) first;
  labels[first] = 0;

  for (gsize next = 0; next < count; next++)
    {
      guint32 place = places[next];

      left = MIN (left, place % width);
      right = MAX (right, place % width);
      first = MIN (first, place);
      last = MAX (last, place);

      for (gint i = 0; i < 4; i++)
        if (labels[place + drawing->around[i]] == label)
          {
            labels[place + drawing->around[i]] = 0;
            places[count++] = (guint32) (place + drawing->around[i]);
          }
    }

  region->count = count;
  region->x = (gint) (first % width);
  region->y = (gint) (first / width);
  region->bounds = (DappleRect) { (gint) left, region->y,
                                  (gint) (right - left + 1),
                                  (gint) (last / width) - region->y + 1 };
  region->is_small = MAX (region->bounds.width, region->bounds.height) <=
                     largest;
}

void
dapple_drawing_label_figures (const DappleDrawing *drawing, guint16 *labels)
{
  for (gsize place = 0; place < drawing->size; place++)
    labels[place] = drawing->spots[place].kind != DAPPLE_SPOT_CLEAR;
}

void
dapple_drawing_take_figure (const DappleDrawing *drawing,
                            guint16             *labels,
                            gsize                first,
                            DappleRegion        *figure)
{
  dapple_drawing_take_region (drawing, labels, first, DAPPLE_LARGEST_FIGURE,
                              figure);
  figure->x = figure->bounds.x;
  figure->y = figure->bounds.y + figure->bounds.height;
}

guint16
dapple_drawing_get_threshold (const DappleDrawing *drawing,
                              const DappleRegion  *region,
                              gsize                place)
{
  const DappleSettings *settings = drawing->settings;
  const DapplePatch    *patch = drawing->patch;
  const DappleSteps    *steps = &drawing->steps[drawing->spots[place].material];
  guint32               width = drawing->width;
  gint                  x = (gint) ((guint32) place % width);
  gint                  y = (gint) ((guint32) place / width);

  if (region->is_small && settings->anchor == DAPPLE_ANCHOR_LAYER)
    return dapple_pattern_get (steps->pattern,
                               x - region->x + settings->offset_x,
                               y - region->y + settings->offset_y);

  y -= DAPPLE_DRAWING_BORDER + 1;

  return steps->own_pattern.matrix || steps->own_pattern.noise_key ?
             dapple_pattern_get (steps->pattern, patch->rect.x + x,
                                 patch->rect.y + y) :
             patch->thresholds[(gsize) y * patch->rect.width + x];
}

guint16
dapple_drawing_find_line (const DappleDrawing *drawing,
                          gsize                place,
                          gfloat               sign)
{
  const DappleSteps *steps = &drawing->steps[drawing->spots[place].material];
  gfloat  own = dapple_drawing_get_look (drawing, place)[0], least = G_MAXFLOAT;
  guint16 entry = DAPPLE_UNDECIDED;

  for (gint i = 0; i < steps->n_lines; i++)
    {
      gfloat rise = sign * (drawing->palette_shades[steps->lines[i]][0] - own);

      if (rise > DAPPLE_VISIBLE && rise < least)
        {
          least = rise;
          entry = steps->lines[i];
        }
    }

  return entry;
}

void
dapple_drawing_read_shades (DappleDrawing *drawing, gint y)
{
  gint width = drawing->patch->rect.width, left = 0, right = width;
  const DapplePixel *pixels = drawing->patch->pixels + (gsize) y * width;
  DapplePlanes       row = dapple_planes_from (
      drawing->shades, dapple_drawing_get_place (drawing, 0, y));

  while (left < right && pixels[left].a == 0)
    left++;
  while (left < right && pixels[right - 1].a == 0)
    right--;

  clear_planes (row, 0, left);
  drawing->kernels->to_shades (pixels + left, right - left,
                               dapple_planes_from (row, left));
  clear_planes (row, right, width);
}
