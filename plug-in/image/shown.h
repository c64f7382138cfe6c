/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading a drawable with its effects or its mask. That never touches the
 * image.
 */

#pragma once

#include "image/drawable.h"

typedef enum
{
  /* Its own pixels, and the selection. */
  DAPPLE_READ_PLAINLY = 0,

  /* Through its mask. */
  DAPPLE_READ_MASK = 1 << 0,

  /* What a Dapple effect on top of it gets or would get: the pixels of a layer
   * or group after its other effects. There is no selection.
   */
  DAPPLE_READ_EFFECTS = 1 << 1,

  /* With that: after a Dapple effect on top too. */
  DAPPLE_READ_OUR_EFFECT = 1 << 2,

  /* What it shows, but for a Dapple effect whose place the job takes; and all
   * that it shows. Where an effect spreads past the layer, so do the bounds.
   */
  DAPPLE_READ_INSTEAD = DAPPLE_READ_MASK | DAPPLE_READ_EFFECTS,
  DAPPLE_READ_SHOWN = DAPPLE_READ_INSTEAD | DAPPLE_READ_OUR_EFFECT,
} DappleReadFlags;

void dapple_source_init (DappleSource   *source,
                         GimpDrawable   *drawable,
                         DappleAnchor    anchor,
                         DappleReadFlags reading);
