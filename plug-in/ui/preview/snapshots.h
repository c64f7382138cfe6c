/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Rendering the preview's pictures off the UI thread, one at a time. */

#pragma once

#include "ui/model/painter.h"
#include "ui/model/worker.h"

typedef struct
{
  DapplePainter   *painter;
  GeglRectangle    area;
  gint             shrink;
  const Babl      *space;
  cairo_surface_t *before;
  cairo_surface_t *after;
  gboolean         was_drawn;
} DappleSnapshot;

/* Start it as { 0 }, with @ready and @data set, and do not move it. */
typedef struct
{
  void (*ready) (gpointer data);
  gpointer        data;
  DappleSnapshot *latest;
  DappleSnapshot *running;
  DappleWorker    worker;
} DappleSnapshots;

/* Works towards a snapshot like @wanted, unless the latest already covers
 * @visible. Work for an older painter is dropped. Nothing is queued: ask again
 * when `ready` is called.
 */
void dapple_snapshots_request (DappleSnapshots      *snapshots,
                               const DappleSnapshot *wanted,
                               const GeglRectangle  *visible);

/* The same for all of a small source, as it is in sRGB. */
void dapple_snapshots_request_whole (DappleSnapshots *snapshots,
                                     DapplePainter   *painter);

/* The newest snapshot, or NULL. It waits for the running one until @deadline,
 * by g_get_monotonic_time().
 */
DappleSnapshot *dapple_snapshots_peek (DappleSnapshots *snapshots,
                                       gint64           deadline);

/* Waits for the thread, so that none runs when the dialog has gone. */
void dapple_snapshots_clear (DappleSnapshots *snapshots);
