/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* An animation stores only what changes. This puts its frames together as a
 * browser does.
 */

#pragma once

#include "core/picture.h"

/* What becomes of a patch's area once it has been shown. */
typedef enum
{
  DAPPLE_DISPOSAL_KEEP,
  DAPPLE_DISPOSAL_ERASE,
  DAPPLE_DISPOSAL_RESTORE,
} DappleDisposal;

/* Makes the next @frame, and leaves on the @screen what stays of it. That
 * starts with only its rectangle. A @patch is RGBA8 or floats, the same in all
 * frames, and replaces what is there unless it @blends.
 */
gboolean dapple_screen_show (DappleOwnedView  *screen,
                             const DappleView *patch,
                             gboolean          blends,
                             DappleDisposal    disposal,
                             DappleOwnedView  *frame,
                             GError          **error);
