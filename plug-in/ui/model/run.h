/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A job on whole pictures, as a new image and a batch run it. It is worked out
 * once, when it is first asked for.
 */

#pragma once

#include "core/job.h"
#include "render/render.h"

typedef struct _DappleRun DappleRun;

/* The corner of each of the @sources is that of the @canvas. It adds references
 * to their buffers.
 */
DappleRun *dapple_run_new (DappleJob          *job,
                           DappleRect          canvas,
                           const DappleSource *sources,
                           gint                n_sources);
DappleRun *dapple_run_ref (DappleRun *run);
void       dapple_run_unref (DappleRun *run);

/* From one thread at a time. It lasts as long as the @run. If @progress stops
 * it, it is NULL with no error.
 */
const DappleOutcome *dapple_run_finish (DappleRun            *run,
                                        const DappleProgress *progress,
                                        GError              **error);

/* Of the prepared layers of a @run that is finished. */
DappleSurvey *dapple_run_new_survey (DappleRun *run);

/* All of @source, with the anchor's corner at 0, 0. */
gboolean dapple_view_init_from_source (DappleOwnedView    *view,
                                       const DappleSource *source,
                                       GError            **error);

/* A copy from 0, 0 of a @view whose numbers are in @space, or with NULL in
 * sRGB.
 */
GeglBuffer *dapple_buffer_from_view (const DappleView *view, const Babl *space);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleRun, dapple_run_unref)
