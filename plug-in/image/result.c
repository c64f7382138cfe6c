/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/result.h"

#include "image/drawable.h"

#define NOTE "dapple-result"

void
dapple_result_mark (GimpDrawable *drawable, const DapplePalette *palette)
{
  g_autofree gchar *colors = dapple_palette_to_hex (palette);

  dapple_item_set_note (GIMP_ITEM (drawable), NOTE, colors);
}

gchar *
dapple_result_get_palette (GimpDrawable *drawable)
{
  return dapple_item_get_note (GIMP_ITEM (drawable), NOTE);
}
