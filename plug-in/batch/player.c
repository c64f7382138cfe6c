/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/player.h"

#include <glib/gi18n-lib.h>

const gchar *
dapple_get_first_frame_warning (void)
{
  return _("Only one frame or page of these was taken. Set “layers” to “each” "
           "for all of them:");
}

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
draw (const DappleView *screen, const DappleFramePart *patch, gboolean erases)
{
  const DappleRect *rect = &patch->pixels.rect;
  gsize             size = dapple_format_get_size (screen->format);
  gint              right = MIN (rect->x + rect->width, screen->rect.width);
  gint              bottom = MIN (rect->y + rect->height, screen->rect.height);

  for (gint y = MAX (rect->y, 0); y < bottom; y++)
    for (gint x = MAX (rect->x, 0); x < right; x++)
      {
        gpointer      below = dapple_view_at (screen, x, y);
        gconstpointer above = dapple_view_at (&patch->pixels, x, y);

        if (erases)
          memset (below, 0, size);
        else if (! patch->blends)
          memcpy (below, above, size);
        else if (screen->format == DAPPLE_FORMAT_RGBA8)
          blend_bytes (below, above);
        else
          blend_floats (below, above);
      }
}

/* Hands on the frame, and leaves on the @screen what stays of it. */
static gboolean
show (DappleOwnedView       *screen,
      const DappleFramePart *patch,
      DappleReading         *reading,
      GError               **error)
{
  g_auto (DappleOwnedView) frame = { 0 };

  if (! dapple_view_try_new (&frame, screen->rect, patch->pixels.format, error))
    return FALSE;

  if (! screen->data)
    {
      if (! dapple_view_try_new (screen, frame.rect, frame.format, error))
        return FALSE;
      memset (screen->data, 0,
              dapple_rect_get_area (frame.rect) *
                  dapple_format_get_size (frame.format));
    }

  dapple_view_paste (&frame, screen);
  draw (&frame, patch, FALSE);

  if (patch->disposal != DAPPLE_DISPOSAL_RESTORE)
    draw (screen, patch, patch->disposal == DAPPLE_DISPOSAL_ERASE);

  return reading->take (&(DappleFrame) { .layer = frame,
                                         .width = frame.rect.width,
                                         .height = frame.rect.height,
                                         .delay = patch->delay },
                        reading->data, error);
}

gboolean
dapple_animation_play (const DappleAnimation *animation,
                       DappleReading         *reading,
                       GError               **error)
{
  g_auto (DappleOwnedView) screen = { .rect = { 0, 0, animation->width,
                                                animation->height } };
  gint                     count = animation->n_frames;
  gboolean                 done = TRUE;

  if (reading->layers == DAPPLE_LAYERS_FLATTEN && count > 1)
    {
      reading->warning = dapple_get_first_frame_warning ();
      count = 1;
    }

  for (gint i = 0; i < count && done; i++)
    {
      DappleFramePart patch = { 0 };

      done = animation->get_patch (i, &patch, animation->data, error) &&
             show (&screen, &patch, reading, error);
      dapple_view_clear (&patch.pixels);
    }

  return done;
}
