/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* An animation stores only what changes. This puts its frames together as a
 * browser does.
 */

#pragma once

#include "batch/reading.h"

/* What becomes of a patch's area once it has been shown. */
typedef enum
{
  DAPPLE_DISPOSAL_KEEP,
  DAPPLE_DISPOSAL_ERASE,
  DAPPLE_DISPOSAL_RESTORE,
} DappleDisposal;

typedef struct
{
  DappleOwnedView pixels; /* RGBA8 or floats, the same in all frames */
  gboolean        blends; /* or else it replaces what is there */
  DappleDisposal  disposal;
  gint            delay; /* in milliseconds */
} DappleFramePart;

typedef struct
{
  gint width, height;
  gint n_frames;

  /* Called with the numbers from 0, in order. */
  gboolean (*get_patch) (gint             number,
                         DappleFramePart *patch,
                         gpointer         data,
                         GError         **error);
  gpointer data;
} DappleAnimation;

/* Hands on every frame, or for `flatten` the first and a warning. */
gboolean dapple_animation_play (const DappleAnimation *animation,
                                DappleReading         *reading,
                                GError               **error);

/* The warning for a file of which `flatten` takes one frame or page. */
const gchar *dapple_get_first_frame_warning (void);
