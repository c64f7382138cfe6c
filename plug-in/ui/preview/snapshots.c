/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/preview/snapshots.h"

static void
snapshot_free (DappleSnapshot *snapshot)
{
  dapple_painter_unref (snapshot->painter);
  g_clear_pointer (&snapshot->before, cairo_surface_destroy);
  g_clear_pointer (&snapshot->after, cairo_surface_destroy);
  g_free (snapshot);
}

static void
paint_snapshot (gpointer data, GCancellable *cancellable)
{
  DappleSnapshot *snapshot = ((DappleSnapshots *) data)->running;

  snapshot->after = dapple_painter_paint (snapshot->painter, &snapshot->area,
                                          snapshot->shrink, snapshot->space,
                                          cancellable);
  if (snapshot->after && ! snapshot->before)
    snapshot->before = dapple_surface_from_buffer (
        snapshot->painter->source.pixels, &snapshot->area, snapshot->shrink,
        snapshot->space);
}

static void
take_snapshot (gpointer data)
{
  DappleSnapshots *snapshots = data;
  DappleSnapshot  *snapshot = g_steal_pointer (&snapshots->running);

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
dapple_snapshots_request (DappleSnapshots      *snapshots,
                          const DappleSnapshot *wanted,
                          const GeglRectangle  *visible)
{
  const DappleSnapshot *latest = snapshots->latest;
  gboolean is_same_size = latest && latest->shrink == wanted->shrink;

  if (snapshots->running)
    {
      if (snapshots->running->painter != wanted->painter)
        dapple_worker_cancel (&snapshots->worker);
      return;
    }

  if (is_same_size && latest->painter == wanted->painter &&
      gegl_rectangle_contains (&latest->area, visible))
    return;

  snapshots->running = g_memdup2 (wanted, sizeof *wanted);
  dapple_painter_ref (wanted->painter);

  if (is_same_size &&
      latest->painter->source.pixels == wanted->painter->source.pixels &&
      gegl_rectangle_equal (&latest->area, &wanted->area))
    snapshots->running->before = cairo_surface_reference (latest->before);

  dapple_worker_start (&snapshots->worker, paint_snapshot, take_snapshot,
                       snapshots);
}

void
dapple_snapshots_request_whole (DappleSnapshots *snapshots,
                                DapplePainter   *painter)
{
  DappleSnapshot wanted = { .painter = painter,
                            .area = painter->source.bounds,
                            .shrink = 1 };

  dapple_snapshots_request (snapshots, &wanted, &wanted.area);
}

DappleSnapshot *
dapple_snapshots_peek (DappleSnapshots *snapshots, gint64 deadline)
{
  if (snapshots->running && dapple_worker_wait (&snapshots->worker, deadline) &&
      snapshots->running->after)
    return snapshots->running;

  return snapshots->latest;
}

void
dapple_snapshots_clear (DappleSnapshots *snapshots)
{
  dapple_worker_stop (&snapshots->worker);
  g_clear_pointer (&snapshots->running, snapshot_free);
  g_clear_pointer (&snapshots->latest, snapshot_free);
}
