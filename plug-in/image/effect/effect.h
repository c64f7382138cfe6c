/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `output` `effect`: the GEGL operation on top of a layer's effects. */

#pragma once

#include <libgimp/gimp.h>

#include "image/reader.h"

/* What an effect asks of these @drawables beyond dapple_apply_check(). */
gboolean dapple_effect_check (const DappleSettings *settings,
                              GimpImage            *image,
                              GimpDrawable        **drawables,
                              GError              **error);

/* Adds the effect of a @job that is decided, or replaces it where it is on top
 * already.
 */
gboolean dapple_effect_apply (const DappleJob         *job,
                              const DappleLayerReader *reader,
                              GimpDrawable            *drawable);

/* GIMP discards the effect where Dapple is missing, but keeps a note of it on
 * the layer. Whether there is a note and no effect; and bringing that back, as
 * one undo step.
 */
gboolean dapple_effect_is_lost (GimpDrawable *drawable);
gboolean dapple_effect_restore (GimpDrawable *drawable, GError **error);
