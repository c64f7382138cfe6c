/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/purpose.h"

/* Half of this many pixels are no screen, where a machine names none. */
#define USUAL_SCREEN (256 * 224)

/* A chest that fills its frame has only its corners clear. */
#define MIN_CLEAR_PIXELS 4
#define MIN_SMALL_SHARE  0.01
#define MIN_LARGE_SHARE  0.05

/* A photograph with a clear border fills its box. */
#define FULL_BOX 0.98

static gboolean
is_clear (DapplePixel pixel, const DappleColor *key)
{
  DapplePixel keyed = dapple_color_to_pixel (key ? *key : (DappleColor) { 0 });

  return key ? memcmp (&pixel, &keyed, sizeof pixel) == 0 :
               pixel.a <= DAPPLE_FULL / 2;
}

gboolean
dapple_layer_is_figure (const DappleView    *layer,
                        DappleRect           canvas,
                        const DappleMachine *machine,
                        const DappleColor   *key)
{
  DappleRect rect = dapple_rect_intersect (layer->rect, canvas), box = { 0 };
  g_autofree DapplePixel *row = g_new (DapplePixel, MAX (rect.width, 1));
  gdouble                 area = (gdouble) dapple_rect_get_area (canvas);
  gdouble                 n_shown = 0, n_rim = 0, n_clear, boxed;
  gint screen = machine->screen_width * machine->screen_height;

  for (gint y = rect.y; rect.width > 0 && y < rect.y + rect.height; y++)
    {
      dapple_view_read (layer, rect.x, y, rect.width, row);

      for (gint x = rect.x; x < rect.x + rect.width; x++)
        if (! is_clear (row[x - rect.x], key))
          {
            DappleRect pixel = { x, y, 1, 1 };

            box = n_shown++ > 0 ? dapple_rect_union (box, pixel) : pixel;
            n_rim += x == 0 || y == 0 || x == canvas.width - 1 ||
                     y == canvas.height - 1;
          }
    }

  n_clear = (key ? (gdouble) dapple_rect_get_area (rect) : area) - n_shown;
  boxed = (gdouble) dapple_rect_get_area (box);

  if (machine->colors == DAPPLE_COLORS_SPECTRUM || n_clear < MIN_CLEAR_PIXELS)
    return FALSE;
  if (2 * area < (screen > 0 ? screen : USUAL_SCREEN))
    return n_clear >= MIN_SMALL_SHARE * area;

  return n_clear >= MIN_LARGE_SHARE * area &&
         n_rim < 2 * (canvas.width + canvas.height - 2) &&
         (key || 2 * boxed < area || n_shown < FULL_BOX * boxed);
}
