/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Drawing the parts of a ramp. */

#include "ui/ramps/parts.h"

/* Of a mixed step's dots. */
#define DOT 3

void
dapple_sprite_material_draw_step (const DappleSpriteMaterial *material,
                                  gint                        step,
                                  cairo_t                    *cr,
                                  GdkRectangle                place)
{
  static const guint8 bayer[2][2] = { { 0, 2 }, { 3, 1 } };

  dapple_set_source_color (cr, material->ramp[step]);
  gdk_cairo_rectangle (cr, &place);
  cairo_fill (cr);

  for (gint y = 0; y < place.height; y += DOT)
    for (gint x = 0; x < place.width; x += DOT)
      if (bayer[y / DOT % 2][x / DOT % 2] < material->mixes[step].quarters)
        cairo_rectangle (cr, place.x + x, place.y + y,
                         MIN (DOT, place.width - x),
                         MIN (DOT, place.height - y));

  dapple_set_source_color (cr, material->mixes[step].color);
  cairo_fill (cr);
}

/* White in black, to show on any colour. */
void
dapple_draw_swatch_frame (cairo_t *cr, GdkRectangle place, gboolean has_focus)
{
  gint n_lines = has_focus ? 3 : 2;

  cairo_set_line_width (cr, 1);

  for (gint i = 0; i < n_lines; i++)
    {
      gdouble ink = i + 1 < n_lines;

      cairo_set_source_rgb (cr, ink, ink, ink);
      cairo_rectangle (cr, place.x + i + 0.5, place.y + i + 0.5,
                       place.width - 2 * i - 1, place.height - 2 * i - 1);
      cairo_stroke (cr);
    }
}
