/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/worker.h"

/* They guard `has_ended`. */
static GMutex mutex;
static GCond  ending;

static void
run (GTask          *task,
     gpointer source G_GNUC_UNUSED,
     gpointer        data,
     GCancellable   *cancellable)
{
  DappleWorker *worker = data;

  worker->work (worker->running, cancellable);

  g_mutex_lock (&mutex);
  worker->has_ended = TRUE;
  g_cond_broadcast (&ending);
  g_mutex_unlock (&mutex);
  g_task_return_boolean (task, TRUE);
}

static void
report (GObject *source G_GNUC_UNUSED,
        GAsyncResult   *task,
        gpointer data   G_GNUC_UNUSED)
{
  DappleWorker *worker = g_task_get_task_data (G_TASK (task));
  gpointer      request;

  if (! worker)
    return;

  request = g_steal_pointer (&worker->running);
  g_clear_object (&worker->task);
  dapple_worker_request (worker, g_steal_pointer (&worker->waiting));
  worker->done (worker->owner, request);
}

void
dapple_worker_request (DappleWorker *worker, gpointer request)
{
  g_clear_pointer (&worker->waiting, worker->free_request);

  if (worker->task)
    {
      worker->waiting = request;
      g_cancellable_cancel (g_task_get_cancellable (worker->task));
    }
  else if (request)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();

      worker->running = request;
      worker->has_ended = FALSE;
      worker->task = g_task_new (NULL, cancellable, report, NULL);
      g_task_set_task_data (worker->task, worker, NULL);
      g_task_run_in_thread (worker->task, run);
    }
}

gpointer
dapple_worker_wait (DappleWorker *worker, gint64 deadline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  while (worker->task && ! worker->has_ended)
    if (! g_cond_wait_until (&ending, &mutex, deadline))
      return NULL;

  return worker->running;
}

void
dapple_worker_stop (DappleWorker *worker)
{
  dapple_worker_request (worker, NULL);
  if (! dapple_worker_wait (worker, G_MAXINT64))
    return;

  g_task_set_task_data (worker->task, NULL, NULL);
  g_clear_object (&worker->task);
  g_clear_pointer (&worker->running, worker->free_request);
}
