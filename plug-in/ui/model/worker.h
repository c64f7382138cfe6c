/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Work off the UI thread, where the latest request wins. */

#pragma once

#include <gio/gio.h>

/* Fill in the public fields, leave the rest at 0, and do not move it. A request
 * is any struct that holds both the question and room for the answer.
 */
typedef struct
{
  /* It runs while the dialog calls libgimp, so it may neither do that nor read
   * a buffer of GIMP's: give it copies.
   */
  void (*work) (gpointer request, GCancellable *cancellable);

  /* On the UI thread, even if the work was cancelled. It takes the request. */
  void (*done) (gpointer owner, gpointer request);

  GDestroyNotify free_request; /* for those that never come to @done */
  gpointer       owner;

  /* Read only, and NULL if there is none. */
  gpointer running, waiting;

  /*< private >*/
  GTask   *task;
  gboolean has_ended;
} DappleWorker;

/* Takes over the @request, which starts once the running one has given up. With
 * NULL, it only cancels.
 */
void dapple_worker_request (DappleWorker *worker, gpointer request);

/* The running request if its work ends by @deadline, of g_get_monotonic_time().
 */
gpointer dapple_worker_wait (DappleWorker *worker, gint64 deadline);

/* Drops all requests, and waits for the thread. */
void dapple_worker_stop (DappleWorker *worker);
