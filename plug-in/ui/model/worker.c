/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/model/worker.h"

static void
join (DappleWorker *worker)
{
  g_thread_join (g_steal_pointer (&worker->thread));
  g_clear_object (&worker->cancellable);
}

static gboolean
report (gpointer data)
{
  DappleWorker *worker = data;

  join (worker);
  worker->report = 0;
  worker->done (worker->data);

  return G_SOURCE_REMOVE;
}

static gpointer
run (gpointer data)
{
  DappleWorker *worker = data;

  worker->work (worker->data, worker->cancellable);

  g_mutex_lock (&worker->mutex);
  worker->report = g_idle_add_full (G_PRIORITY_DEFAULT, report, worker, NULL);
  g_cond_signal (&worker->cond);
  g_mutex_unlock (&worker->mutex);

  return NULL;
}

void
dapple_worker_start (DappleWorker    *worker,
                     DappleWorkerFunc work,
                     GSourceOnceFunc  done,
                     gpointer         data)
{
  g_return_if_fail (! dapple_worker_is_busy (worker));

  worker->work = work;
  worker->done = done;
  worker->data = data;
  worker->cancellable = g_cancellable_new ();
  worker->thread = g_thread_new ("dapple-worker", run, worker);
}

gboolean
dapple_worker_is_busy (const DappleWorker *worker)
{
  return worker->thread != NULL;
}

void
dapple_worker_cancel (DappleWorker *worker)
{
  g_cancellable_cancel (worker->cancellable);
}

gboolean
dapple_worker_wait (DappleWorker *worker, gint64 deadline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->mutex);

  while (worker->thread && ! worker->report)
    if (! g_cond_wait_until (&worker->cond, &worker->mutex, deadline))
      return FALSE;

  return TRUE;
}

void
dapple_worker_stop (DappleWorker *worker)
{
  if (! dapple_worker_is_busy (worker))
    return;

  dapple_worker_cancel (worker);
  join (worker);
  g_clear_handle_id (&worker->report, g_source_remove);
}
