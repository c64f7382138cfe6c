/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pass.h"

#include "core/key.h"
#include "core/read.h"

/* A patch has up to this many blocks each way, and its margin. A wide margin
 * needs a large patch, or most of the work would be done twice.
 */
#define PATCH_SIZE(margin) CLAMP (8 * (margin), 640, 1280)

/* The part of the pass that lies in one column of cells. */
typedef struct
{
  gint            x, width;
  DappleCell      cell;
  gint            next_row; /* where the blocks that were last dithered end */
  DappleDiffuser *diffuser;
  DapplePatch     patch; /* only during a run */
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
  const DappleView     *unkeyed; /* the source as it was given, during a run */
};

static void
span_clear (gpointer data)
{
  Span *span = data;

  g_clear_pointer (&span->diffuser, g_free);
  dapple_patch_clear (&span->patch);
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
  pass->band_rows = dapple_plan_get_reach (pass->plan).rows_above &&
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

static void
put (GByteArray *saved, gconstpointer data, gsize size)
{
  g_byte_array_append (saved, data, (guint) size);
}

static void
take (const guint8 **saved, gpointer data, gsize size)
{
  memcpy (data, *saved, size);
  *saved += size;
}

GByteArray *
dapple_pass_save (const DapplePass *pass)
{
  GByteArray *saved = g_byte_array_new ();

  put (saved, &pass->cells_end, sizeof pass->cells_end);
  put (saved, pass->thresholds, pass->width * sizeof (guint16));
  put (saved, pass->indices, pass->width * sizeof (guint16));
  put (saved, pass->alphas, pass->width);

  for (guint i = 0; i < pass->spans->len; i++)
    {
      const Span *span = &g_array_index (pass->spans, Span, i);
      gsize size = span->diffuser ? dapple_diffuser_get_size (span->diffuser) :
                                    0;

      put (saved, span, sizeof (Span));
      put (saved, &size, sizeof size);
      put (saved, span->diffuser, size);
    }

  return saved;
}

void
dapple_pass_restore (DapplePass *pass, const guint8 *saved)
{
  Span span;

  take (&saved, &pass->cells_end, sizeof pass->cells_end);
  take (&saved, pass->thresholds, pass->width * sizeof (guint16));
  take (&saved, pass->indices, pass->width * sizeof (guint16));
  take (&saved, pass->alphas, pass->width);

  for (gint done = 0; done < pass->width; done += span.width)
    {
      gsize size;

      take (&saved, &span, sizeof span);
      take (&saved, &size, sizeof size);
      span.diffuser = g_memdup2 (saved, size);
      saved += size;
      g_array_append_val (pass->spans, span);
    }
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

/* Whether the result has the source's own alpha, pixel for pixel. */
static gboolean
copies_alpha (const DapplePass *pass, const DappleViews *views)
{
  return dapple_get_alpha_mode (pass->plan, views) == DAPPLE_ALPHA_KEEP &&
         ! dapple_settings_change_alpha (pass->settings);
}

/* Whether a share of DAPPLE_FULL wins against a threshold. */
static inline gboolean
covers (guint share, guint16 threshold)
{
  return share >= threshold;
}

/* Gives each of @width pixels the value of its block. The first block lacks
 * @lead pixels. */
#define SPREAD(values, width, lead, size)                                      \
  for (gint i = (width) - 1, block = ((lead) + i) / (size); i > 0; block--)    \
    for (gint first = MAX (block * (size) - (lead), 0); i >= first; i--)       \
      (values)[i] = (values)[block];

static void
spread_blocks (DapplePass *pass, const Span *span, const DappleViews *views)
{
  gint size = pass->settings->pixel_size;
  gint start = span->x - pass->x;
  gint lead = dapple_wrap (span->x - span->cell.origin_x, size);

  SPREAD (pass->indices + start, span->width, lead, size)
  if (views->selection.data)
    SPREAD (pass->thresholds + start, span->width, lead, size)
  if (! copies_alpha (pass, views))
    SPREAD (pass->alphas + start, span->width, lead, size)
}

/* Replaces the span's patch with one that starts at this row of @blocks. */
static void
next_patch (Span *span, const DappleReader *reader, DappleRect blocks)
{
  DappleRect rest = dapple_cell_get_blocks (
      reader->cell,
      dapple_rect_intersect (span->cell.rect, reader->views->result.rect));
  gint size = PATCH_SIZE (dapple_plan_get_reach (reader->plan).blocks);

  blocks.height = MIN (rest.y + rest.height - blocks.y,
                       MAX (size * size / blocks.width, DAPPLE_BAND_ROWS));

  dapple_patch_clear (&span->patch);
  span->patch = dapple_reader_read_patch (reader, blocks);
  dapple_plan_run_steps (reader->plan, &span->patch);
}

/* Copies one row of @blocks from a patch into the arrays from @start on. */
static void
take_from_patch (DapplePass         *pass,
                 Span               *span,
                 const DappleReader *reader,
                 DappleRect          blocks,
                 gint                start)
{
  const DapplePatch *patch = &span->patch;
  gsize              count = blocks.width;
  gsize              place;

  if (! patch->pixels || blocks.y >= patch->wanted.y + patch->wanted.height)
    next_patch (span, reader, blocks);

  place = dapple_rect_get_place (patch->rect, blocks.x, blocks.y);
  memcpy (pass->pixels + start, patch->pixels + place,
          count * sizeof (DapplePixel));
  memcpy (pass->thresholds + start, patch->thresholds + place,
          count * sizeof (guint16));
  memcpy (pass->indices + start, patch->indices + place,
          count * sizeof (guint16));
}

static void
narrow_alphas (const DapplePixel *restrict pixels,
               gint count,
               guint8 *restrict alphas)
{
  for (gint i = 0; i < count; i++)
    alphas[i] = (guint8) ((pixels[i].a + DAPPLE_LEVEL - 1u) / DAPPLE_LEVEL);
}

/* Dithers @n_rows rows of blocks, from the one that row @y crosses. */
static void
dither_span (DapplePass        *pass,
             Span              *span,
             const DappleViews *views,
             gint               y,
             gint               n_rows)
{
  gboolean     diffuses = dapple_plan_get_reach (pass->plan).rows_above;
  DappleReader reader = { pass->plan, &span->cell, views };
  DappleRect   blocks = dapple_cell_get_blocks (
      &span->cell, (DappleRect) { span->x, y, span->width, 1 });
  gboolean has_steps = dapple_plan_has_steps (pass->plan);
  gboolean with_alpha = ! copies_alpha (pass, views);
  gint     size = pass->settings->pixel_size;
  gint     start = span->x - pass->x;

  for (gint i = 0; i < n_rows; i++)
    {
      DappleRect row = { blocks.x, blocks.y + i, blocks.width, 1 };
      gint       first = start + i * pass->stride;

      if (has_steps)
        take_from_patch (pass, span, &reader, row, first);
      else
        dapple_reader_read_row (&reader, row, pass->pixels + first,
                                pass->thresholds + first);

      if (with_alpha)
        narrow_alphas (pass->pixels + first, row.width, pass->alphas + first);
    }

  if (diffuses && ! span->diffuser)
    span->diffuser = dapple_diffuser_new (pass->settings, blocks.width);

  if (diffuses)
    dapple_plan_diffuse (pass->plan,
                         &(DappleBand) { span->diffuser, blocks.y, n_rows,
                                         pass->stride, pass->pixels + start,
                                         pass->thresholds + start,
                                         pass->indices + start });
  else if (! has_steps)
    dapple_plan_map (pass->plan, pass->pixels + start, pass->thresholds + start,
                     blocks.width, pass->indices + start);

  if (size > 1)
    spread_blocks (pass, span, views);

  span->next_row = span->cell.origin_y + (blocks.y + n_rows) * size;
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
  gboolean       keeps_alpha = copies_alpha (pass, views);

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
        dapple_view_write (
            &views->result, x, y, end - start,
            dapple_plan_get_table (pass->plan), pass->indices + offset + start,
            keeps_alpha ? NULL : pass->alphas + offset + start, &views->source);
      else
        memmove (dapple_view_at (&views->result, x, y),
                 dapple_view_at (pass->unkeyed, x, y),
                 (end - start) * dapple_format_get_size (views->source.format));
    }
}

static gboolean
try_short_cut (const DapplePass *pass, const DappleViews *views, gint y)
{
  if (views->result.format != DAPPLE_FORMAT_RGBA8 || views->selection.data ||
      views->thresholds.data || pass->settings->pixel_size > 1)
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

      dapple_reader_harden_rgba8 (
          &(DappleReader) { pass->plan, &span->cell, views }, span->x, y,
          span->width, pass->thresholds);
    }

  return TRUE;
}

static void
run_rows (DapplePass *pass, const DappleViews *views)
{
  const DappleRect *rect = &views->result.rect;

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

  for (guint i = 0; i < pass->spans->len; i++)
    dapple_patch_clear (&g_array_index (pass->spans, Span, i).patch);
}

void
dapple_pass_run (DapplePass *pass, const DappleViews *given)
{
  const DappleRect *rect = &given->result.rect;
  DappleReach       reach = dapple_plan_get_reach (pass->plan);
  gint        width = PATCH_SIZE (reach.blocks) * pass->settings->pixel_size;
  DappleViews views = *given;
  g_auto (DappleOwnedView) keyed = { 0 };
  DappleColor              key;

  g_return_if_fail (rect->x == pass->x && rect->width == pass->width);

  if (dapple_settings_get_key (pass->settings, &key))
    {
      views.source = keyed = dapple_view_copy (
          &given->source, dapple_sheet_grow_for_blocks (pass->sheet, *rect));
      dapple_key_apply (key, &keyed);
    }

  if (reach.blocks == 0 || reach.rows_above)
    {
      pass->unkeyed = &given->source;
      run_rows (pass, &views);
      return;
    }

  /* A patch as wide as a huge picture would be nearly all margin. */
  for (gint done = 0; done < rect->width; done += width)
    {
      g_autoptr (DapplePass) column = dapple_pass_new (
          pass->sheet, rect->x + done, MIN (width, rect->width - done));

      column->unkeyed = &given->source;
      run_rows (column, &views);
    }
}
