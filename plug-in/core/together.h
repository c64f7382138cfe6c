/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Several pictures for one machine: the screens of a game, or the frames of an
 * animation.
 */

#pragma once

#include "core/job.h"

/* Like dapple_job_run() for each of the @pictures, which may be of any sizes.
 * But they share their sub-palettes, and their equal tiles stay equal. Sprites
 * are kept apart from screens.
 *
 * If they @share_tiles, the tile limit is for all together, and each
 * DappleTiled has the bank. Otherwise finished art that would be recoloured
 * goes by itself.
 *
 * Each picture gets one of the @outcomes or one of the @errors, which start as
 * NULL, or neither once @stop is set.
 */
void dapple_job_run_together (DappleJob            *job,
                              const DappleLayerSet *pictures,
                              gint                  n_pictures,
                              gboolean              share_tiles,
                              const DappleStop     *stop,
                              DappleOutcome       **outcomes,
                              GError              **errors);
