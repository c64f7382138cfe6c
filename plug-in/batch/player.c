/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/player.h"

#include <string.h>

/* Players blend the encoded values. */
static void
blend_floats (gfloat *below, const gfloat *above)
{
  gfloat rest = below[3] * (1 - above[3]);

  if (above[3] == 0)
    return;

  below[3] = above[3] + rest;
  for (gint c = 0; c < 3; c++)
    below[c] = (above[c] * above[3] + below[c] * rest) / below[3];
}

static void
blend_bytes (guint8 *below, const guint8 *above)
{
  gint own = above[3] * 255;
  gint rest = below[3] * (255 - above[3]);

  if (own == 0)
    return;

  below[3] = (own + rest + 127) / 255;
  for (gint c = 0; c < 3; c++)
    below[c] = (above[c] * own + below[c] * rest + (own + rest) / 2) /
               (own + rest);
}

static void
draw (const DappleView *screen,
      const DappleView *patch,
      gboolean          blends,
      gboolean          erases)
{
  const DappleRect *rect = &patch->rect;
  gsize             size = dapple_format_get_size (screen->format);
  gint              right = MIN (rect->x + rect->width, screen->rect.width);
  gint              bottom = MIN (rect->y + rect->height, screen->rect.height);

  for (gint y = MAX (rect->y, 0); y < bottom; y++)
    for (gint x = MAX (rect->x, 0); x < right; x++)
      {
        gpointer      below = dapple_view_at (screen, x, y);
        gconstpointer above = dapple_view_at (patch, x, y);

        if (erases)
          memset (below, 0, size);
        else if (! blends)
          memcpy (below, above, size);
        else if (screen->format == DAPPLE_FORMAT_RGBA8)
          blend_bytes (below, above);
        else
          blend_floats (below, above);
      }
}

gboolean
dapple_screen_show (DappleOwnedView  *screen,
                    const DappleView *patch,
                    gboolean          blends,
                    DappleDisposal    disposal,
                    DappleOwnedView  *frame,
                    GError          **error)
{
  if (! dapple_view_try_new (frame, screen->rect, patch->format, error))
    return FALSE;

  if (! screen->data)
    {
      if (! dapple_view_try_new (screen, frame->rect, frame->format, error))
        return FALSE;
      memset (screen->data, 0,
              dapple_rect_get_area (frame->rect) *
                  dapple_format_get_size (frame->format));
    }

  dapple_view_paste (frame, screen);
  draw (frame, patch, blends, FALSE);

  if (disposal != DAPPLE_DISPOSAL_RESTORE)
    draw (screen, patch, blends, disposal == DAPPLE_DISPOSAL_ERASE);

  return TRUE;
}
