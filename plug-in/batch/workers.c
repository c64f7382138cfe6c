/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/workers.h"

/* Progress is reported, and Stop is heard, about this often. */
#define REPORT_MS 50

typedef struct
{
  DappleTaskFunc func;
  gpointer       data;
} Task;

struct _DappleWorkers
{
  gint          n_threads;
  GAsyncQueue  *tasks;
  GMainContext *context; /* while they run */

  /* Atomic. */
  gint n_unfinished, is_stopped;
};

DappleWorkers *
dapple_workers_new (gint n_threads)
{
  DappleWorkers *workers = g_new0 (DappleWorkers, 1);

  workers->n_threads = MAX (n_threads, 1);
  workers->tasks = g_async_queue_new_full (g_free);

  return workers;
}

void
dapple_workers_free (DappleWorkers *workers)
{
  g_async_queue_unref (workers->tasks);
  g_free (workers);
}

void
dapple_workers_add (DappleWorkers *workers, DappleTaskFunc func, gpointer data)
{
  Task *task = g_new (Task, 1);

  *task = (Task) { func, data };
  g_atomic_int_inc (&workers->n_unfinished);
  (workers->context ? g_async_queue_push_front :
                      g_async_queue_push) (workers->tasks, task);
}

/* A task with no function ends the thread. */
static gpointer
work (gpointer data)
{
  DappleWorkers *workers = data;

  for (;;)
    {
      g_autofree Task *task = g_async_queue_pop (workers->tasks);

      if (! task->func)
        return NULL;

      if (! g_atomic_int_get (&workers->is_stopped))
        task->func (task->data);
      if (g_atomic_int_dec_and_test (&workers->n_unfinished))
        g_main_context_wakeup (workers->context);
    }
}

static gboolean
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;

  return G_SOURCE_CONTINUE;
}

gboolean
dapple_workers_run (DappleWorkers *workers,
                    GMainContext  *context,
                    GSourceFunc    report,
                    gpointer       data)
{
  g_autofree GThread **threads = g_new0 (GThread *, workers->n_threads);
  g_autoptr (GSource)  timer = g_timeout_source_new (REPORT_MS);
  gboolean             is_due = TRUE;

  workers->context = context;
  g_source_set_callback (timer, set_flag, &is_due, NULL);
  g_source_attach (timer, context);
  for (gint i = 0; i < workers->n_threads; i++)
    threads[i] = g_thread_new ("batch", work, workers);

  while (g_atomic_int_get (&workers->n_unfinished) > 0)
    {
      if (is_due && ! report (data))
        g_atomic_int_set (&workers->is_stopped, TRUE);

      is_due = FALSE;
      g_main_context_iteration (context, TRUE);
    }

  for (gint i = 0; i < workers->n_threads; i++)
    g_async_queue_push (workers->tasks, g_new0 (Task, 1));
  for (gint i = 0; i < workers->n_threads; i++)
    g_thread_join (threads[i]);

  g_source_destroy (timer);
  workers->context = NULL;

  return ! workers->is_stopped;
}
