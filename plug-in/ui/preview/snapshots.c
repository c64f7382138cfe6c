/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/preview/snapshots.h"

static void
snapshot_free (gpointer data)
{
  DappleSnapshot *snapshot = data;

  dapple_painter_unref (snapshot->painter);
  g_clear_pointer (&snapshot->before, cairo_surface_destroy);
  g_clear_pointer (&snapshot->after, cairo_surface_destroy);
  g_free (snapshot);
}

static void
paint_snapshot (gpointer data, GCancellable *cancellable)
{
  DappleSnapshot *snapshot = data;

  snapshot->after = dapple_painter_paint (snapshot->painter, &snapshot->area,
                                          snapshot->shrink, snapshot->space,
                                          cancellable);
  if (snapshot->after && ! snapshot->before)
    snapshot->before = dapple_surface_from_buffer (
        snapshot->painter->source.pixels, &snapshot->area, snapshot->shrink,
        snapshot->space);
}

static void
take_snapshot (gpointer owner, gpointer data)
{
  DappleSnapshots *snapshots = owner;
  DappleSnapshot  *snapshot = data;

  if (snapshot->after)
    {
      g_clear_pointer (&snapshots->latest, snapshot_free);
      snapshots->latest = snapshot;
    }
  else
    {
      snapshot_free (snapshot);
    }

  snapshots->ready (snapshots->data);
}

void
dapple_snapshots_init (DappleSnapshots *snapshots,
                       GSourceOnceFunc  ready,
                       gpointer         data)
{
  *snapshots = (DappleSnapshots) { .ready = ready, .data = data };
  snapshots->worker = (DappleWorker) { .work = paint_snapshot,
                                       .done = take_snapshot,
                                       .free_request = snapshot_free,
                                       .owner = snapshots };
}

void
dapple_snapshots_request (DappleSnapshots      *snapshots,
                          const DappleSnapshot *wanted,
                          const GeglRectangle  *visible)
{
  DappleWorker         *worker = &snapshots->worker;
  const DappleSnapshot *latest = snapshots->latest;
  const DappleSnapshot *coming = worker->waiting ? worker->waiting :
                                                   worker->running;
  gboolean        is_same_size = latest && latest->shrink == wanted->shrink;
  DappleSnapshot *snapshot;

  if (coming ? coming->painter == wanted->painter :
               is_same_size && latest->painter == wanted->painter &&
                   gegl_rectangle_contains (&latest->area, visible))
    return;

  snapshot = g_memdup2 (wanted, sizeof *wanted);
  dapple_painter_ref (wanted->painter);

  if (is_same_size &&
      latest->painter->source.pixels == wanted->painter->source.pixels &&
      gegl_rectangle_equal (&latest->area, &wanted->area))
    snapshot->before = cairo_surface_reference (latest->before);

  dapple_worker_request (worker, snapshot);
}

DappleSnapshot *
dapple_snapshots_peek (DappleSnapshots *snapshots, gint64 deadline)
{
  DappleSnapshot *ended = dapple_worker_wait (&snapshots->worker, deadline);

  return ended && ended->after ? ended : snapshots->latest;
}

void
dapple_snapshots_clear (DappleSnapshots *snapshots)
{
  dapple_worker_stop (&snapshots->worker);
  g_clear_pointer (&snapshots->latest, snapshot_free);
}
