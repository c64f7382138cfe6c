/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Writing GIF files, a frame at a time. */

#pragma once

#include "batch/png-write.h"

/* Appends a whole frame to the @file, which starts empty and is complete after
 * each call. All frames have the first one's size and palette. One that is
 * shown for a @delay of 0 milliseconds or more is of an animation, which loops.
 */
gboolean dapple_gif_append (GByteArray             *file,
                            const DapplePngPicture *frame,
                            gint                    delay,
                            GError                **error);
