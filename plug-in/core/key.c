/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/key.h"

#include <math.h>

/* How many levels off a pixel may be. Figures have colours near any grey, and
 * a vivid key is chosen because they have none near it.
 */
#define GREY_TOLERANCE  12
#define VIVID_TOLERANCE 56

/* A pixel with less of the key than this is the figure's own shading. */
#define MIN_SHARE 0.08f

typedef struct
{
  DappleVector key;
  gint         reach;
  DappleRect   rect;
  DapplePixel *pixels;
  guint8      *is_backdrop;
} Keying;

static gint
get_vividness (DappleColor key)
{
  return MAX (MAX (key.r, key.g), key.b) - MIN (MIN (key.r, key.g), key.b);
}

gboolean
dapple_key_matches (DappleColor key, DapplePixel pixel)
{
  gint tolerance = GREY_TOLERANCE + (VIVID_TOLERANCE - GREY_TOLERANCE) *
                                        get_vividness (key) / 255;

  return pixel.a > 0 &&
         dapple_vector_distance2 (dapple_pixel_to_vector (pixel),
                                  dapple_color_to_vector (key)) <=
             (gfloat) (tolerance * tolerance);
}

static DappleRect
get_window (const Keying *keying, gint x, gint y, gint reach)
{
  return dapple_rect_intersect (
      keying->rect, dapple_rect_grow ((DappleRect) { x, y, 1, 1 }, reach));
}

static gboolean
is_near_backdrop (const Keying *keying, gint x, gint y)
{
  DappleRect window = get_window (keying, x, y, keying->reach);

  for (gint v = window.y; v < window.y + window.height; v++)
    if (memchr (keying->is_backdrop +
                    dapple_rect_get_place (keying->rect, window.x, v),
                TRUE, window.width))
      return TRUE;

  return FALSE;
}

/* Finds the neighbour whose blend with the key this pixel is, and returns the
 * key's share. JPEG and linear light bend a blend, hence the slack.
 */
static gfloat
unmix (const Keying *keying, gint x, gint y, gsize *pure)
{
  DappleRect   window = get_window (keying, x, y, DAPPLE_KEY_MARGIN);
  DappleVector own = dapple_pixel_to_vector (
      keying->pixels[dapple_rect_get_place (keying->rect, x, y)]);
  gfloat most = 0;

  for (gint v = window.y; v < window.y + window.height; v++)
    for (gint u = window.x; u < window.x + window.width; u++)
      {
        gsize        place = dapple_rect_get_place (keying->rect, u, v);
        DappleVector other = dapple_pixel_to_vector (keying->pixels[place]);
        DappleVector span = keying->key - other;
        gfloat       length2 = dapple_vector_dot (span, span);
        gfloat       share, slack;

        if (keying->pixels[place].a == 0 || keying->is_backdrop[place])
          continue;

        share = dapple_vector_dot (own - other, span) / length2;
        slack = 6 + 0.3f * share * sqrtf (length2);
        if (share > most &&
            dapple_vector_distance2 (own, other + span * share) < slack * slack)
          {
            most = share;
            *pure = place;
          }
      }

  return most;
}

/* Alpha is the last quarter of a pixel in each RGBA format. */
static void
clear_pixel (const DappleView *view, gsize place)
{
  gsize size = dapple_format_get_size (view->format);

  memset ((guint8 *) view->data + place * size + size / 4 * 3, 0, size / 4);
}

void
dapple_key_apply (DappleColor key, const DappleView *view)
{
  DappleRect               rect = view->rect;
  gsize                    area = dapple_rect_get_area (rect);
  gsize                    size = dapple_format_get_size (view->format);
  g_auto (DappleOwnedView) old = dapple_view_copy (view, rect);
  g_autofree DapplePixel  *pixels = g_new0 (DapplePixel, area);
  g_autofree guint8       *is_backdrop = g_new0 (guint8, area);
  Keying                   keying = { dapple_color_to_vector (key),
                    get_vividness (key) > 128 ? DAPPLE_KEY_MARGIN : 1, rect,
                                      pixels, is_backdrop };

  for (gint y = 0; y < rect.height; y++)
    dapple_view_read (view, rect.x, rect.y + y, rect.width,
                      pixels + (gsize) y * rect.width);

  for (gsize place = 0; place < area; place++)
    is_backdrop[place] = (guint8) dapple_key_matches (key, pixels[place]);

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      {
        gsize  place = dapple_rect_get_place (rect, x, y);
        gsize  pure = place;
        gfloat share = is_backdrop[place];

        if (! is_backdrop[place] && pixels[place].a > 0 &&
            is_near_backdrop (&keying, x, y))
          share = unmix (&keying, x, y, &pure);

        if (share > 0.5f)
          clear_pixel (view, place);
        else if (share > MIN_SHARE)
          memcpy ((guint8 *) view->data + place * size,
                  (guint8 *) old.data + pure * size, size / 4 * 3);
      }
}
