/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/color-set.h"

gboolean
dapple_color_set_add (DappleColorSet *set, const guint8 *pixels, gsize count)
{
  if (! set->seen)
    set->seen = g_malloc0 ((1 << 24) / 8);

  for (; count > 0; count--, pixels += 4)
    {
      DappleColor color = { pixels[0], pixels[1], pixels[2] };
      guint32     rgb = dapple_color_pack (color);

      if (pixels[3] == 0 || set->seen[rgb / 8] & 1 << rgb % 8)
        continue;

      if (! dapple_palette_append (&set->palette, color, NULL))
        return FALSE;

      set->seen[rgb / 8] |= 1 << rgb % 8;
    }

  return TRUE;
}

void
dapple_color_set_clear (DappleColorSet *set)
{
  g_clear_pointer (&set->seen, g_free);
}
