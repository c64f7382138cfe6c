/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/draw.h"

#include "core/sprite/shade.h"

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

void
dapple_sprite_material_draw_shading (const DappleSpriteMaterial *material,
                                     cairo_t                    *cr,
                                     GdkRectangle                place,
                                     gfloat                      low,
                                     gfloat                      high)
{
  cairo_pattern_t *shading =
      cairo_pattern_create_linear (place.x, 0, place.x + place.width, 0);

  for (gint i = 0; i < material->n_colors; i++)
    {
      DappleColor color = material->colors[i];

      cairo_pattern_add_color_stop_rgb (
          shading, (dapple_color_to_shade (color)[0] - low) / (high - low),
          color.r / 255.0, color.g / 255.0, color.b / 255.0);
    }

  cairo_set_source (cr, shading);
  gdk_cairo_rectangle (cr, &place);
  cairo_fill (cr);
  cairo_pattern_destroy (shading);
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
