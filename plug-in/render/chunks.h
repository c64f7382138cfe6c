/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Sharing an area out among GEGL's threads. */

#pragma once

#include <gegl.h>

/* The side of GIMP's tiles. */
#define DAPPLE_TILE_SIZE 128

/* @report is called on the caller's thread while no worker runs, so it may call
 * libgimp. It returns FALSE to stop the work. A NULL progress is allowed.
 */
typedef struct
{
  gboolean (*report) (gdouble fraction, gpointer data);
  gpointer data;
} DappleProgress;

typedef void (*DappleChunkFunc) (const GeglRectangle *chunk, gpointer data);

gboolean dapple_progress_report (const DappleProgress *progress,
                                 gdouble               fraction);

/* Calls @func, from several threads, for chunks that make up @area. No two
 * share one of GIMP's tiles, and they are larger if @func reads a wide @margin
 * round each. Returns FALSE if it was stopped.
 */
gboolean dapple_for_each_chunk (const GeglRectangle  *area,
                                gint                  margin,
                                DappleChunkFunc       func,
                                gpointer              data,
                                const DappleProgress *progress);
