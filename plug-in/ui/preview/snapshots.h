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

/* Do not move it. */
typedef struct
{
  GSourceOnceFunc ready;
  gpointer        data;
  DappleSnapshot *latest;

  DappleWorker worker;
} DappleSnapshots;

void dapple_snapshots_init (DappleSnapshots *snapshots,
                            GSourceOnceFunc  ready,
                            gpointer         data);

/* Works towards a snapshot like @wanted, unless the latest already covers
 * @visible. Work for the same painter is left to finish: ask again
 * when `ready` is called.
 */
void dapple_snapshots_request (DappleSnapshots      *snapshots,
                               const DappleSnapshot *wanted,
                               const GeglRectangle  *visible);

/* The newest snapshot, or NULL. It waits for the running one until @deadline,
 * by g_get_monotonic_time().
 */
DappleSnapshot *dapple_snapshots_peek (DappleSnapshots *snapshots,
                                       gint64           deadline);

/* Waits for the thread, so that none runs when the dialog has gone. */
void dapple_snapshots_clear (DappleSnapshots *snapshots);
