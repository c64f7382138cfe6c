/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A job on whole pictures. OK and the preview both make a new image this way.
 * It is worked out once, when it is first asked for.
 */

#pragma once

#include "core/job.h"
#include "image/drawable.h"

/* What a machine keeps of a picture that is one plain indexed layer. It is a
 * GLib atomic rc box.
 */
typedef struct
{
  DapplePalette colormap;
  guint8        indices[];
} DappleIndices;

typedef struct
{
  DappleJob     *job;     /* NULL if the pictures are only to be read */
  DappleIndices *indices; /* or NULL. It may be given before the reading. */
  DappleLayerSet picture; /* once it is read */
  DappleOutcome *outcome; /* once it is finished */

  /*< private >*/
  DappleSource *sources;
  DappleView   *layers, *guides;
} DappleRun;

/* NULL if the @layer is not such a one. */
DappleIndices *dapple_indices_new (GimpDrawable *layer);

/* The corner of each of the @sources is that of the @canvas. It adds references
 * to their buffers.
 */
DappleRun *dapple_run_new (DappleJob          *job,
                           DappleRect          canvas,
                           const DappleSource *sources,
                           gint                n_sources);
DappleRun *dapple_run_ref (DappleRun *run);
void       dapple_run_unref (DappleRun *run);

/* From one thread at a time. Finishing reads too. If it is cancelled, there is
 * no error.
 */
gboolean
dapple_run_read (DappleRun *run, GCancellable *cancellable, GError **error);
gboolean
dapple_run_finish (DappleRun *run, GCancellable *cancellable, GError **error);

/* Of the prepared layers of a @run that is finished. */
DappleSurvey *dapple_run_new_survey (DappleRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleRun, dapple_run_unref)
