/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/chunks.h"

#include "core/pattern/pattern.h"

#define CHUNK_WIDTH  (2 * DAPPLE_TILE_SIZE)
#define CHUNK_HEIGHT DAPPLE_TILE_SIZE

/* So that at most about half of what is read is margin. */
#define MARGINS_PER_CHUNK 6

/* The smallest chunks for each thread between two reports of progress. */
#define CHUNKS_PER_ROUND 64

typedef struct
{
  GeglRectangle   area;
  gint            width, height; /* of a chunk */
  gint            first_column, first_row, n_columns;
  DappleChunkFunc func;
  gpointer        data;
  gint            next, end;
} Queue;

gboolean
dapple_progress_report (const DappleProgress *progress, gdouble fraction)
{
  return ! progress || progress->report (fraction, progress->data);
}

static void
work (gint thread G_GNUC_UNUSED, gint n_threads G_GNUC_UNUSED, gpointer data)
{
  Queue *queue = data;
  gint   number;

  while ((number = g_atomic_int_add (&queue->next, 1)) < queue->end)
    {
      GeglRectangle chunk = {
        (queue->first_column + number % queue->n_columns) * queue->width,
        (queue->first_row + number / queue->n_columns) * queue->height,
        queue->width,
        queue->height,
      };

      gegl_rectangle_intersect (&chunk, &chunk, &queue->area);
      queue->func (&chunk, queue->data);
    }
}

gboolean
dapple_for_each_chunk (const GeglRectangle  *area,
                       DappleChunkFunc       func,
                       gpointer              data,
                       const DappleProgress *progress)
{
  return dapple_for_each_chunk_with_margin (area, 0, func, data, progress);
}

gboolean
dapple_for_each_chunk_with_margin (const GeglRectangle  *area,
                                   gint                  margin,
                                   DappleChunkFunc       func,
                                   gpointer              data,
                                   const DappleProgress *progress)
{
  gint side = MARGINS_PER_CHUNK * margin / DAPPLE_TILE_SIZE * DAPPLE_TILE_SIZE;
  gint width = MAX (side, CHUNK_WIDTH);
  gint height = MAX (side, CHUNK_HEIGHT);
  gint per_round =
      MAX (CHUNKS_PER_ROUND * CHUNK_WIDTH * CHUNK_HEIGHT / width / height, 1);
  Queue queue = {
    .area = *area,
    .width = width,
    .height = height,
    .first_column = dapple_floor_divide (area->x, width),
    .first_row = dapple_floor_divide (area->y, height),
    .func = func,
    .data = data,
  };
  gint n_chunks, n_threads;

  if (gegl_rectangle_is_empty (area))
    return TRUE;

  g_object_get (gegl_config (), "threads", &n_threads, NULL);
  queue.n_columns = dapple_floor_divide (area->x + area->width - 1, width) -
                    queue.first_column + 1;
  n_chunks = queue.n_columns *
             (dapple_floor_divide (area->y + area->height - 1, height) -
              queue.first_row + 1);

  while (queue.end < n_chunks)
    {
      queue.next = queue.end;
      queue.end = progress ? MIN (queue.end + per_round * n_threads, n_chunks) :
                             n_chunks;
      gegl_parallel_distribute (queue.end - queue.next, work, &queue);

      if (! dapple_progress_report (progress, (gdouble) queue.end / n_chunks))
        return FALSE;
    }

  return TRUE;
}
