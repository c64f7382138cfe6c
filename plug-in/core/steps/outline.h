/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A line one pixel wide round the visible pixels, joined at corners only. */

#pragma once

#include "core/mapper.h"
#include "core/usable.h"

#define DAPPLE_OUTLINE_MARGIN 1

typedef struct
{
  DappleOutlineKind    kind;
  const DapplePalette *palette;
  gint                 index;                     /* or -1 for a shade */
  guint16              shades[DAPPLE_MAX_COLORS]; /* of each usable colour */
} DappleOutline;

/* Fails if `outline-color` makes no sense. @usable must outlive the outline. */
gboolean dapple_outline_init (DappleOutline        *outline,
                              const DappleSettings *settings,
                              const DappleUsable   *usable,
                              GError              **error);

/* Whether a line of that @kind runs through @x, @y, counted from the patch's
 * corner.
 */
gboolean dapple_outline_crosses (DappleOutlineKind  kind,
                                 const DapplePatch *patch,
                                 gint               x,
                                 gint               y);

/* Sets the line's indices and pixels. Beyond the patch, all is transparent. */
void dapple_outline_draw (const DappleOutline *outline,
                          DappleMapper        *mapper,
                          DapplePatch         *patch);
