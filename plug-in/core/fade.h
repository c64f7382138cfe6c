/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The frames of a fade that never leaves the palette. */

#pragma once

#include "core/fade-colors.h"

#define DAPPLE_MAX_FRAMES 256

typedef struct _DappleFade DappleFade;

/* From the one layer of the @first frame, which must outlive the fade. */
DappleFade *dapple_fade_new (const DappleOutcome *first,
                             DappleFadeGoal       goal,
                             GError             **error);
void        dapple_fade_free (DappleFade *fade);

/* Returns the next frame as RGBA8, valid until the next call. @progress only
 * ever rises, from 0 for the plain result to 1 for the fully faded one.
 */
const DappleView *dapple_fade_advance (DappleFade *fade, gdouble progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleFade, dapple_fade_free)
