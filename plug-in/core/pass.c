/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pass.h"

#include <math.h>

#include "core/block.h"

/* The part of the pass that lies in one column of cells. */
typedef struct
{
  gint            x, width;
  DappleCell      cell;
  gint            next_row; /* where the blocks that were last dithered end */
  DappleDiffuser *diffuser;
} Span;

/* The arrays hold a value for each pixel of a band of rows. While a span is
 * dithered, its part of a row starts with one for each block instead.
 */
struct _DapplePass
{
  const DappleSheet    *sheet;
  const DapplePlan     *plan;
  const DappleSettings *settings;
  gint                  cells_end;
  gint                  band_rows;
  gint                  stride;
  gint                  x, width;
  GArray               *spans;
  DapplePixel          *pixels;
  guint16              *thresholds;
  guint16              *indices;
  guint8               *alphas;
};

static void
span_clear (gpointer data)
{
  g_clear_pointer (&((Span *) data)->diffuser, g_free);
}

DapplePass *
dapple_pass_new (const DappleSheet *sheet, gint x, gint width)
{
  DapplePass *pass = g_new0 (DapplePass, 1);
  gsize       size;

  pass->sheet = sheet;
  pass->plan = dapple_sheet_get_plan (sheet);
  pass->settings = dapple_plan_get_settings (pass->plan);
  pass->x = x;
  pass->width = width;
  pass->spans = g_array_new (FALSE, FALSE, sizeof (Span));
  pass->band_rows = dapple_plan_get_diffusion (pass->plan) &&
                            pass->settings->pixel_size == 1 ?
                        DAPPLE_BAND_ROWS :
                        1;

  /* Rows a power of two apart would crowd into one set of the CPU's cache. */
  pass->stride = width | 32;
  size = (gsize) pass->stride * pass->band_rows;
  pass->pixels = g_new0 (DapplePixel, size);
  pass->thresholds = g_new0 (guint16, size);
  pass->indices = g_new (guint16, size);
  pass->alphas = g_new (guint8, size);
  g_array_set_clear_func (pass->spans, span_clear);

  return pass;
}

DapplePass *
dapple_pass_copy (const DapplePass *pass)
{
  DapplePass *copy = dapple_pass_new (pass->sheet, pass->x, pass->width);

  copy->cells_end = pass->cells_end;
  memcpy (copy->thresholds, pass->thresholds, pass->width * sizeof (guint16));
  memcpy (copy->indices, pass->indices, pass->width * sizeof (guint16));
  memcpy (copy->alphas, pass->alphas, pass->width);

  for (guint i = 0; i < pass->spans->len; i++)
    {
      Span span = g_array_index (pass->spans, Span, i);

      if (span.diffuser)
        span.diffuser = dapple_diffuser_copy (span.diffuser);
      g_array_append_val (copy->spans, span);
    }

  return copy;
}

void
dapple_pass_free (DapplePass *pass)
{
  g_array_unref (pass->spans);
  g_free (pass->pixels);
  g_free (pass->thresholds);
  g_free (pass->indices);
  g_free (pass->alphas);
  g_free (pass);
}

/* Starts afresh when row @y is the first in its cells. Returns where they end.
 */
static gint
enter_cells (DapplePass *pass, gint y)
{
  gint right = pass->x + pass->width;

  if (pass->spans->len > 0 && y < pass->cells_end)
    return pass->cells_end;

  g_array_set_size (pass->spans, 0);

  for (gint x = pass->x; x < right;)
    {
      Span span = { .x = x,
                    .cell = dapple_sheet_get_cell (pass->sheet, x, y),
                    .next_row = y };

      span.width = MIN (span.cell.rect.x + span.cell.rect.width, right) - x;
      pass->cells_end = span.cell.rect.y + span.cell.rect.height;
      g_array_append_val (pass->spans, span);
      x += span.width;
    }

  return pass->cells_end;
}

static DappleRect
get_block (const DappleCell *cell, gint size, gint column, gint row)
{
  gint x = cell->origin_x + column * size;
  gint y = cell->origin_y + row * size;
  gint left = MAX (x, cell->rect.x);
  gint top = MAX (y, cell->rect.y);

  return (DappleRect) { left, top,
                        MIN (x + size, cell->rect.x + cell->rect.width) - left,
                        MIN (y + size, cell->rect.y + cell->rect.height) -
                            top };
}

static DappleAlpha
get_alpha_mode (const DapplePass *pass, const DappleViews *views)
{
  if (pass->settings->alpha == DAPPLE_ALPHA_KEEP &&
      views->result.format != views->source.format)
    return DAPPLE_ALPHA_THRESHOLD;

  return pass->settings->alpha;
}

/* Whether a share of DAPPLE_FULL wins against a threshold. */
static inline gboolean
covers (guint share, guint16 threshold)
{
  return share >= threshold;
}

static void
cut_alpha (const DapplePass *pass, DappleAlpha mode, gint start, gint count)
{
  guint16 cut = (guint16) lrint (pass->settings->alpha_threshold * DAPPLE_FULL);

  for (gint i = start; i < start + count; i++)
    {
      gboolean opaque = covers (pass->pixels[i].a, mode == DAPPLE_ALPHA_DITHER ?
                                                       pass->thresholds[i] :
                                                       cut);

      pass->pixels[i].a = opaque ? DAPPLE_FULL : 0;
      pass->alphas[i] = opaque ? 255 : 0;
    }
}

static void
spread_blocks (DapplePass *pass, const Span *span, gboolean with_alpha)
{
  gint size = pass->settings->pixel_size;
  gint start = span->x - pass->x;
  gint lead = dapple_wrap (span->x - span->cell.origin_x, size);

  for (gint i = span->width - 1; i > 0; i--)
    {
      gint block = start + (lead + i) / size;

      pass->indices[start + i] = pass->indices[block];
      pass->thresholds[start + i] = pass->thresholds[block];
      if (with_alpha)
        pass->alphas[start + i] = pass->alphas[block];
    }
}

/* Reads the @blocks of one row, by number, into the arrays from @start on. */
static void
read_blocks (DapplePass        *pass,
             const Span        *span,
             const DappleViews *views,
             DappleRect         blocks,
             gint               start)
{
  DappleAlpha alpha_mode = get_alpha_mode (pass, views);
  gint        size = pass->settings->pixel_size;

  if (size == 1)
    dapple_view_read (&views->source, span->x, span->cell.origin_y + blocks.y,
                      blocks.width, pass->pixels + start);
  else
    for (gint i = 0; i < blocks.width; i++)
      pass->pixels[start + i] = dapple_block_average (
          &views->source,
          get_block (&span->cell, size, blocks.x + i, blocks.y));

  if (! views->thresholds.data)
    dapple_pattern_get_row (dapple_plan_get_pattern (pass->plan), blocks.x,
                            blocks.y, blocks.width, pass->thresholds + start);
  else
    for (gint i = 0; i < blocks.width; i++)
      {
        DappleRect block = get_block (&span->cell, size, blocks.x + i,
                                      blocks.y);

        pass->thresholds[start + i] =
            *(guint16 *) dapple_view_at (&views->thresholds, block.x, block.y);
      }

  if (alpha_mode != DAPPLE_ALPHA_KEEP)
    cut_alpha (pass, alpha_mode, start, blocks.width);
}

/* Dithers @n_rows rows of blocks, from the one that row @y crosses. */
static void
dither_span (DapplePass        *pass,
             Span              *span,
             const DappleViews *views,
             gint               y,
             gint               n_rows)
{
  const DappleDiffusionKernel *kernel = dapple_plan_get_diffusion (pass->plan);
  const DappleCell            *cell = &span->cell;
  gint                         size = pass->settings->pixel_size;
  gint row = dapple_floor_divide (y - cell->origin_y, size);
  gint column = dapple_floor_divide (span->x - cell->origin_x, size);
  gint count = dapple_floor_divide (span->x + span->width - 1 - cell->origin_x,
                                    size) -
               column + 1;
  gint start = span->x - pass->x;

  for (gint i = 0; i < n_rows; i++)
    read_blocks (pass, span, views, (DappleRect) { column, row + i, count, 1 },
                 start + i * pass->stride);

  if (kernel && ! span->diffuser)
    span->diffuser =
        dapple_diffuser_new (kernel, (gfloat) pass->settings->strength, count);

  if (kernel)
    dapple_plan_diffuse (pass->plan,
                         &(DappleBand) { span->diffuser, row, n_rows,
                                         pass->stride, pass->pixels + start,
                                         pass->thresholds + start,
                                         pass->indices + start });
  else
    dapple_plan_map (pass->plan, pass->pixels + start, pass->thresholds + start,
                     count, pass->indices + start);

  if (size > 1)
    spread_blocks (pass, span,
                   get_alpha_mode (pass, views) != DAPPLE_ALPHA_KEEP);

  span->next_row = cell->origin_y + (row + n_rows) * size;
}

/* Writes runs of selected pixels, and copies the rest. */
static void
write_row (const DapplePass  *pass,
           const DappleViews *views,
           gint               y,
           gint               offset)
{
  const guint16 *thresholds = pass->thresholds + offset;
  const guint8  *coverage = views->selection.data ?
                                dapple_view_at (&views->selection, pass->x, y) :
                                NULL;
  gboolean keeps_alpha = get_alpha_mode (pass, views) == DAPPLE_ALPHA_KEEP;

  for (gint start = 0, end; start < pass->width; start = end)
    {
      gboolean selected = ! coverage || covers (coverage[start] * DAPPLE_LEVEL,
                                                thresholds[start]);
      gint     x = pass->x + start;

      end = coverage ? start + 1 : pass->width;
      while (end < pass->width &&
             covers (coverage[end] * DAPPLE_LEVEL, thresholds[end]) == selected)
        end++;

      if (selected)
        dapple_view_write (&views->result, x, y, end - start,
                           dapple_plan_get_palette (pass->plan),
                           pass->indices + offset + start,
                           keeps_alpha ? NULL : pass->alphas + offset + start,
                           &views->source);
      else
        memmove (dapple_view_at (&views->result, x, y),
                 dapple_view_at (&views->source, x, y),
                 (end - start) * dapple_format_get_size (views->source.format));
    }
}

static gboolean
try_short_cut (const DapplePass *pass, const DappleViews *views, gint y)
{
  if (views->result.format != DAPPLE_FORMAT_RGBA8 || views->selection.data ||
      views->thresholds.data || pass->settings->pixel_size > 1 ||
      pass->settings->alpha != DAPPLE_ALPHA_KEEP)
    return FALSE;

  for (guint i = 0; i < pass->spans->len; i++)
    {
      const Span *span = &g_array_index (pass->spans, Span, i);

      if (! dapple_plan_try_rgba8 (pass->plan, span->x - span->cell.origin_x,
                                   y - span->cell.origin_y,
                                   dapple_view_at (&views->source, span->x, y),
                                   span->width,
                                   dapple_view_at (&views->result, span->x, y)))
        return FALSE;
    }

  return TRUE;
}

void
dapple_pass_run (DapplePass *pass, const DappleViews *views)
{
  const DappleRect *rect = &views->result.rect;

  g_return_if_fail (rect->x == pass->x && rect->width == pass->width);

  for (gint y = rect->y, n_rows; y < rect->y + rect->height; y += n_rows)
    {
      gint end = enter_cells (pass, y);

      end = MIN (end, rect->y + rect->height);
      n_rows = MIN (end - y, pass->band_rows);

      if (try_short_cut (pass, views, y))
        continue;

      for (guint i = 0; i < pass->spans->len; i++)
        {
          Span *span = &g_array_index (pass->spans, Span, i);

          if (y >= span->next_row)
            dither_span (pass, span, views, y, n_rows);
        }

      for (gint i = 0; i < n_rows; i++)
        write_row (pass, views, y + i, i * pass->stride);
    }
}
