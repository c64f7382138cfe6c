/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding Dapple among a drawable's effects. */

#pragma once

#include <libgimp/gimp.h>

/* Top first, and ending with NULL. Free the array with g_free(). */
GimpDrawableFilter **dapple_stack_list (GimpDrawable *drawable);

/* FALSE for NULL. */
gboolean dapple_filter_is_ours (GimpDrawableFilter *filter);

/* The top effect if it is Dapple's, or NULL. */
GimpDrawableFilter *dapple_stack_get_ours (GimpDrawable *drawable);

/* A new one, not yet among the effects. NULL, and no message from GIMP, if that
 * lacks the module.
 */
GimpDrawableFilter *dapple_filter_try_new (GimpDrawable *drawable);
