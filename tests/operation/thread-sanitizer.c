/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* GLib's locks and GEGL's threads use futexes, which the thread sanitizer
 * cannot see. The linker sends our calls through here, to tell it what they
 * order.
 */

#include <gegl.h>
#include <sanitizer/tsan_interface.h>

#pragma GCC visibility push(default)

typedef struct
{
  GeglParallelDistributeFunc func;
  gpointer                   data;
} Task;

void __real_g_mutex_lock (GMutex *mutex);
void __real_g_mutex_unlock (GMutex *mutex);
void __real_gegl_parallel_distribute (gint                       max_n,
                                      GeglParallelDistributeFunc func,
                                      gpointer                   data);

void
__wrap_g_mutex_lock (GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

/* Two addresses, so that the workers are not ordered among themselves. */
static gchar started, finished;

static void
run_task (gint thread, gint n_threads, gpointer data)
{
  const Task *task = data;

  __tsan_acquire (&started);
  task->func (thread, n_threads, task->data);
  __tsan_release (&finished);
}

void
__wrap_gegl_parallel_distribute (gint                       max_n,
                                 GeglParallelDistributeFunc func,
                                 gpointer                   data)
{
  Task task = { func, data };

  __tsan_release (&started);
  __real_gegl_parallel_distribute (max_n, run_task, &task);
  __tsan_acquire (&finished);
}

/* What these libraries do inside is not instrumented. */
const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libbabl-0.1.so\n"
         "called_from_lib:libgegl-0.4.so\n"
         "called_from_lib:libglib-2.0.so\n"
         "called_from_lib:libgobject-2.0.so\n"
         "mutex:libgdk_pixbuf-2.0.so\n";
}
