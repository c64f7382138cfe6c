/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/patch.h"

DapplePatch
dapple_patch_new (DappleRect rect, DappleRect wanted)
{
  gsize area = dapple_rect_get_area (rect);

  return (DapplePatch) { rect,
                         wanted,
                         g_new (DapplePixel, area),
                         g_new (guint16, area),
                         g_new (guint16, area),
                         NULL };
}

void
dapple_patch_clear (DapplePatch *patch)
{
  g_free (patch->pixels);
  g_free (patch->thresholds);
  g_free (patch->indices);
  g_free (patch->guide);
  *patch = (DapplePatch) { 0 };
}
