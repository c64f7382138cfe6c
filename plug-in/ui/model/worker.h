/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* Work off the UI thread, one job at a time. */

#pragma once

#include <gio/gio.h>

/* It runs while the dialog calls libgimp, so it may neither do that nor read a
 * buffer of GIMP's: give it copies.
 */
typedef void (*DappleWorkerFunc) (gpointer data, GCancellable *cancellable);

/* Start it as { 0 }, and do not move it. */
typedef struct
{
  /*< private >*/
  DappleWorkerFunc work;
  GSourceOnceFunc  done;
  gpointer         data;
  GThread         *thread;
  GCancellable    *cancellable;
  GMutex           mutex;
  GCond            cond;
  guint            report; /* the call of @done, once the work has ended */
} DappleWorker;

/* Calls @work on a thread, and then @done on this one, even if it was
 * cancelled. The worker must not be busy, and no longer is when @done runs.
 */
void dapple_worker_start (DappleWorker    *worker,
                          DappleWorkerFunc work,
                          GSourceOnceFunc  done,
                          gpointer         data);

gboolean dapple_worker_is_busy (const DappleWorker *worker);
void     dapple_worker_cancel (DappleWorker *worker);

/* Whether the work has ended by @deadline, of g_get_monotonic_time(). */
gboolean dapple_worker_wait (DappleWorker *worker, gint64 deadline);

/* Cancels the work and waits for its thread. @done is not called. */
void dapple_worker_stop (DappleWorker *worker);
