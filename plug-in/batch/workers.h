/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Threads that work through a queue of tasks, while the caller's own thread
 * reports the progress and does what only it may do.
 */

#pragma once

#include <glib.h>

typedef struct _DappleWorkers DappleWorkers;

typedef void (*DappleTaskFunc) (gpointer data);

DappleWorkers *dapple_workers_new (gint n_threads);
void           dapple_workers_free (DappleWorkers *workers);

/* What a task adds goes first, so that little is ever half done. */
void
dapple_workers_add (DappleWorkers *workers, DappleTaskFunc func, gpointer data);

/* Runs the tasks, and the @context meanwhile. @report is called several times a
 * second. Once it returns FALSE, tasks that have not begun are dropped, and so
 * this returns FALSE too.
 */
gboolean dapple_workers_run (DappleWorkers *workers,
                             GMainContext  *context,
                             GSourceFunc    report,
                             gpointer       data);
