/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How long work hears that it is no longer wanted. */

#pragma once

#include <glib.h>

typedef struct
{
  gboolean (*is_set) (gconstpointer data);
  gconstpointer data;
} DappleStop;

/* NULL is a stop that never comes. */
static inline gboolean
dapple_stop_is_set (const DappleStop *stop)
{
  return stop && stop->is_set (stop->data);
}
