/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/chunks.h"

#include "core/rect.h"

#define CHUNK_WIDTH  (2 * DAPPLE_TILE_SIZE)
#define CHUNK_HEIGHT DAPPLE_TILE_SIZE

/* So that at most about half of what is read is margin. */
#define MARGINS_PER_CHUNK 7

/* The smallest chunks for each thread between two reports of progress. */
#define CHUNKS_PER_ROUND 64

typedef struct
{
  GeglRectangle   area;
  gint            width, height; /* of a chunk */
  gint            left, top, n_columns;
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
        queue->left + number % queue->n_columns * queue->width,
        queue->top + number / queue->n_columns * queue->height,
        queue->width,
        queue->height,
      };

      gegl_rectangle_intersect (&chunk, &chunk, &queue->area);
      queue->func (&chunk, queue->data);
    }
}

/* Chunks are about equal, since a sliver would need as much margin as any. */
static gint
choose_side (gint start, gint length, gint margin, gint least)
{
  gint most = MARGINS_PER_CHUNK * margin, count;

  if (most <= least)
    return least;

  length += dapple_wrap (start, DAPPLE_TILE_SIZE);
  count = length / most + 1;

  return (length / count / DAPPLE_TILE_SIZE + 1) * DAPPLE_TILE_SIZE;
}

gboolean
dapple_for_each_chunk (const GeglRectangle  *area,
                       gint                  margin,
                       DappleChunkFunc       func,
                       gpointer              data,
                       const DappleProgress *progress)
{
  gint width = choose_side (area->x, area->width, margin, CHUNK_WIDTH);
  gint height = choose_side (area->y, area->height, margin, CHUNK_HEIGHT);
  gint per_round =
      MAX (CHUNKS_PER_ROUND * CHUNK_WIDTH * CHUNK_HEIGHT / width / height, 1);
  Queue queue = {
    .area = *area,
    .width = width,
    .height = height,
    .left = area->x - dapple_wrap (area->x, DAPPLE_TILE_SIZE),
    .top = area->y - dapple_wrap (area->y, DAPPLE_TILE_SIZE),
    .func = func,
    .data = data,
  };
  gint n_chunks, n_threads;

  if (gegl_rectangle_is_empty (area))
    return TRUE;

  g_object_get (gegl_config (), "threads", &n_threads, NULL);
  queue.n_columns = (area->x + area->width - 1 - queue.left) / width + 1;
  n_chunks = queue.n_columns *
             ((area->y + area->height - 1 - queue.top) / height + 1);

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
