/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/snapshots.h"

static void
snapshot_free (DappleSnapshot *snapshot)
{
  dapple_painter_unref (snapshot->painter);
  g_clear_pointer (&snapshot->before, cairo_surface_destroy);
  g_clear_pointer (&snapshot->after, cairo_surface_destroy);
  g_free (snapshot);
}

static void
paint_snapshot (GTask          *task,
                gpointer object G_GNUC_UNUSED,
                gpointer        data,
                GCancellable   *cancellable)
{
  DappleSnapshots *snapshots = data;
  DappleSnapshot  *snapshot = snapshots->running;

  snapshot->after = dapple_painter_paint (snapshot->painter, &snapshot->area,
                                          snapshot->shrink, snapshot->space,
                                          cancellable);
  if (snapshot->after && ! snapshot->before)
    snapshot->before = dapple_surface_from_buffer (
        snapshot->painter->source.pixels, &snapshot->area, snapshot->shrink,
        snapshot->space);

  g_mutex_lock (&snapshots->mutex);
  snapshots->is_finished = TRUE;
  g_cond_signal (&snapshots->cond);
  g_mutex_unlock (&snapshots->mutex);

  g_task_return_boolean (task, TRUE);
}

static void
take_snapshot (GObject *object      G_GNUC_UNUSED,
               GAsyncResult *result G_GNUC_UNUSED,
               gpointer             data)
{
  DappleSnapshots *snapshots = data;
  DappleSnapshot  *snapshot = g_steal_pointer (&snapshots->running);

  g_clear_object (&snapshots->cancellable);

  if (snapshot->after)
    {
      g_clear_pointer (&snapshots->latest, snapshot_free);
      snapshots->latest = snapshot;
    }
  else
    {
      snapshot_free (snapshot);
    }

  if (snapshots->ready)
    snapshots->ready (snapshots->data);
}

void
dapple_snapshots_request (DappleSnapshots      *snapshots,
                          const DappleSnapshot *wanted,
                          const GeglRectangle  *visible)
{
  const DappleSnapshot *latest = snapshots->latest;
  gboolean          is_same_size = latest && latest->shrink == wanted->shrink;
  g_autoptr (GTask) task = NULL;

  if (snapshots->running)
    {
      if (snapshots->running->painter != wanted->painter)
        g_cancellable_cancel (snapshots->cancellable);
      return;
    }

  if (is_same_size && latest->painter == wanted->painter &&
      gegl_rectangle_contains (&latest->area, visible))
    return;

  snapshots->running = g_memdup2 (wanted, sizeof *wanted);
  snapshots->cancellable = g_cancellable_new ();
  snapshots->is_finished = FALSE;
  dapple_painter_ref (wanted->painter);

  if (is_same_size &&
      latest->painter->source.pixels == wanted->painter->source.pixels &&
      gegl_rectangle_equal (&latest->area, &wanted->area))
    snapshots->running->before = cairo_surface_reference (latest->before);

  task = g_task_new (NULL, snapshots->cancellable, take_snapshot, snapshots);
  g_task_set_task_data (task, snapshots, NULL);
  g_task_run_in_thread (task, paint_snapshot);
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
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&snapshots->mutex);

  while (snapshots->running && ! snapshots->is_finished)
    if (! g_cond_wait_until (&snapshots->cond, &snapshots->mutex, deadline))
      return snapshots->latest;

  return snapshots->running && snapshots->running->after ? snapshots->running :
                                                           snapshots->latest;
}

void
dapple_snapshots_clear (DappleSnapshots *snapshots)
{
  snapshots->ready = NULL;
  g_cancellable_cancel (snapshots->cancellable);

  while (snapshots->running)
    g_main_context_iteration (NULL, TRUE);

  g_clear_pointer (&snapshots->latest, snapshot_free);
}
