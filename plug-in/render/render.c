/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/render.h"

#include "render/buffer.h"

typedef struct
{
  const DappleSource *source;
  const DappleSheet  *sheet;
  GeglBuffer         *result;
  GeglRectangle       area;
  const Babl         *result_babl;
  DappleFormat        result_format;
} Job;

/* Runs @pass over @rect through copies, and keeps what lies in the job's area.
 */
static void
run_on_copy (const Job *job, DapplePass *pass, DappleRect rect)
{
  g_auto (DappleOwnedView) source = dapple_view_new_from_buffer (
      job->source->pixels, dapple_sheet_grow_for_blocks (job->sheet, rect));
  g_auto (DappleOwnedView) selection =
      dapple_view_new_from_selection (job->source->selection, rect);
  g_auto (DappleOwnedView) guide =
      dapple_view_new_from_guide (job->source->guide, source.rect);
  g_auto (DappleOwnedView) result = dapple_view_new (rect, job->result_format);
  GeglRectangle            wanted = dapple_rect_to_gegl (rect);

  dapple_pass_run (pass, &(DappleViews) { .source = source,
                                          .result = result,
                                          .selection = selection,
                                          .guide = guide });

  if (gegl_rectangle_intersect (&wanted, &wanted, &job->area))
    gegl_buffer_set (job->result, &wanted, 0, job->result_babl,
                     dapple_view_at (&result, wanted.x, wanted.y),
                     rect.width *
                         (gint) dapple_format_get_size (result.format));
}

static void
render_blocks (const GeglRectangle *chunk, gpointer data)
{
  const Job             *job = data;
  g_autoptr (DapplePass) pass = dapple_pass_new (job->sheet, chunk->x,
                                                 chunk->width);

  run_on_copy (job, pass, dapple_rect_from_gegl (chunk));
}

/* Pixels that need no neighbours are dithered right in their tiles. */
static void
render_tiles (const GeglRectangle *chunk, gpointer data)
{
  const Job  *job = data;
  const Babl *working =
      job->result_format == DAPPLE_FORMAT_RGBA16 ?
          job->result_babl :
          dapple_working_format (gegl_buffer_get_format (job->source->pixels));
  GeglBufferIterator *tiles =
      gegl_buffer_iterator_new (job->result, chunk, 0, job->result_babl,
                                GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 2);

  gegl_buffer_iterator_add (tiles, job->source->pixels, chunk, 0, working,
                            GEGL_ACCESS_READ, GEGL_ABYSS_NONE);

  while (gegl_buffer_iterator_next (tiles))
    {
      DappleRect rect = dapple_rect_from_gegl (&tiles->items[0].roi);
      g_auto (DappleOwnedView) selection =
          dapple_view_new_from_selection (job->source->selection, rect);
      DappleViews views = {
        .source = { tiles->items[1].data, rect,
                    dapple_format_from_babl (working) },
        .result = { tiles->items[0].data, rect, job->result_format },
        .selection = selection,
      };

      dapple_sheet_dither (job->sheet, &views);
    }
}

static gboolean
render_strips (const Job *job, const DappleProgress *progress)
{
  DappleRect whole = dapple_sheet_grow_for_error (
      job->sheet, dapple_rect_from_gegl (&job->area));
  g_autoptr (DapplePass) pass = dapple_pass_new (job->sheet, whole.x,
                                                 whole.width);

  for (gint done = 0; done < whole.height;)
    {
      gint height = DAPPLE_TILE_SIZE -
                    dapple_wrap (whole.y + done, DAPPLE_TILE_SIZE);
      DappleRect strip = { whole.x, whole.y + done, whole.width,
                           MIN (height, whole.height - done) };

      run_on_copy (job, pass, strip);
      done += strip.height;

      if (! dapple_progress_report (progress, (gdouble) done / whole.height))
        return FALSE;
    }

  return TRUE;
}

static gboolean
render_as (const DapplePlan     *plan,
           const DappleSource   *source,
           GeglBuffer           *result,
           const Babl           *babl,
           DappleFormat          format,
           const GeglRectangle  *area,
           const DappleProgress *progress)
{
  g_autoptr (DappleSheet) sheet = NULL;
  DappleReach             reach = dapple_plan_get_reach (plan);
  Job                     job = { .source = source,
                                  .result = result,
                                  .result_babl = babl,
                                  .result_format = format };

  if (! gegl_rectangle_intersect (&job.area, area, &source->bounds))
    return TRUE;

  sheet = dapple_sheet_new_for_source (plan, source,
                                       dapple_rect_from_gegl (&job.area));
  job.sheet = sheet;

  if (reach.rows_above)
    return render_strips (&job, progress);

  return dapple_for_each_chunk (&job.area, reach.pixels,
                                reach.pixels > 0 ? render_blocks : render_tiles,
                                &job, progress);
}

gboolean
dapple_render (gconstpointer         plan,
               const DappleSource   *source,
               GeglBuffer           *result,
               const GeglRectangle  *area,
               const DappleProgress *progress)
{
  DappleReach reach = dapple_plan_get_reach (plan);
  const Babl *storage = gegl_buffer_get_format (source->pixels);
  const Babl *working = reach.pixels > 0 || reach.rows_above ?
                            dapple_working_format (storage) :
                            dapple_tile_format (storage);

  return render_as (plan, source, result, working,
                    dapple_format_from_babl (working), area, progress);
}

gboolean
dapple_render_indices (gconstpointer         plan,
                       const DappleSource   *source,
                       GeglBuffer           *result,
                       const GeglRectangle  *area,
                       const DappleProgress *progress)
{
  const Babl *own = gegl_buffer_get_format (result);

  g_return_val_if_fail (source->selection == NULL, FALSE);

  return render_as (plan, source, result, own,
                    babl_format_get_bytes_per_pixel (own) == 1 ?
                        DAPPLE_FORMAT_INDEX :
                        DAPPLE_FORMAT_INDEX_ALPHA,
                    area, progress);
}

DappleSheet *
dapple_sheet_new_for_source (const DapplePlan   *plan,
                             const DappleSource *source,
                             DappleRect          area)
{
  DappleSheet *sheet =
      dapple_sheet_new (plan, dapple_rect_from_gegl (&source->bounds),
                        source->corner_x, source->corner_y);

  if (dapple_plan_get_settings (plan)->anchor == DAPPLE_ANCHOR_CONTENT)
    {
      const Babl *working =
          dapple_working_format (gegl_buffer_get_format (source->pixels));
      GeglRectangle cells =
          dapple_rect_to_gegl (dapple_sheet_grow_to_cells (sheet, area));
      GeglBufferIterator *tiles =
          gegl_buffer_iterator_new (source->pixels, &cells, 0, working,
                                    GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);

      while (gegl_buffer_iterator_next (tiles))
        dapple_sheet_find_content (
            sheet, &(DappleView) { tiles->items[0].data,
                                   dapple_rect_from_gegl (&tiles->items[0].roi),
                                   dapple_format_from_babl (working) });
    }

  return sheet;
}

DappleSource
dapple_source_copy (const DappleSource *source)
{
  g_object_ref (source->pixels);
  if (source->selection)
    g_object_ref (source->selection);
  if (source->guide)
    g_object_ref (source->guide);

  return *source;
}

void
dapple_source_clear (DappleSource *source)
{
  g_clear_object (&source->pixels);
  g_clear_object (&source->selection);
  g_clear_object (&source->guide);
}

static DappleStrip
read_strip (gconstpointer layer, DappleRect rows)
{
  const DappleSource *source = layer;

  return (DappleStrip) {
    dapple_view_new_from_buffer (source->pixels, rows),
    dapple_view_new_from_selection (source->selection, rows),
    dapple_view_new_from_guide (source->guide, rows),
  };
}

void
dapple_survey_add_source (DappleSurvey *survey, const DappleSource *source)
{
  dapple_survey_add (survey, dapple_rect_from_gegl (&source->bounds),
                     read_strip, source);
}

static void
show_sources (DappleSurvey *survey, gpointer data)
{
  const GArray *sources = data;

  for (guint i = 0; i < sources->len; i++)
    dapple_survey_add_source (survey,
                              &g_array_index (sources, DappleSource, i));
}

DappleSurvey *
dapple_survey_new_for_sources (const DappleSource *sources, gint n_sources)
{
  GArray *copies = g_array_new (FALSE, FALSE, sizeof (DappleSource));

  g_array_set_clear_func (copies, (GDestroyNotify) dapple_source_clear);
  for (gint i = 0; i < n_sources; i++)
    {
      DappleSource copy = dapple_source_copy (&sources[i]);

      g_array_append_val (copies, copy);
    }

  return dapple_survey_new (show_sources, copies,
                            (GDestroyNotify) g_array_unref);
}

