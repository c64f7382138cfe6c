/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/spectrum.h"

/* For a pair with no black: white and a hue, or two hues. */
#define WHITE_HANDICAP 3.0f
#define HUES_HANDICAP  6.0f

/* A colour is wholly blue once red and green are this share below blue. */
#define BLUE_LEAD 0.22f

/* How light a pure blue seems, where white is 1. That is well above its
 * luminance.
 */
#define BLUE_LIGHT 0.27f

gfloat
dapple_spectrum_get_handicap (const DappleSubPalette *pair)
{
  if (dapple_color_pack (pair->colors[1]) == 0)
    return 1;

  return dapple_color_is_grey (pair->colors[0]) ? WHITE_HANDICAP :
                                                  HUES_HANDICAP;
}

/* By CIELAB, an evening sky is nearer to black with white dots than to the
 * Spectrum's blue. So its red and green light moves into blue, as far as that
 * has room.
 */
static DappleColor
purify_blue (DappleColor color)
{
  gint         lead = color.b - MAX (color.r, color.g);
  DappleVector light = dapple_color_to_linear (color);
  gfloat       others = 0.2126f * light[0] + 0.7152f * light[1];
  gfloat       share;

  if (lead <= 0 || others == 0)
    return color;

  share = MIN ((gfloat) lead / (BLUE_LEAD * (gfloat) color.b), 1);
  share = MIN (share * share, (1 - light[2]) * BLUE_LIGHT / others);

  return dapple_linear_to_color (
      (DappleVector) { light[0] * (1 - share), light[1] * (1 - share),
                       MIN (light[2] + share * others / BLUE_LIGHT, 1), 0 });
}

void
dapple_spectrum_prepare (DappleConversion *conversion)
{
  for (gint place = 0; place < conversion->tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
      conversion->source[place].pixels[i].color =
          purify_blue (conversion->source[place].pixels[i].color);

  /* The pair gives a tile its colour, which leaves the dots to draw with. */
  conversion->settings.mapping = DAPPLE_MAPPING_RAMP;
  conversion->settings.tone = DAPPLE_TONE_LINEAR;
  conversion->settings.spacing = DAPPLE_SPACING_PALETTE;
  conversion->settings.order = DAPPLE_ORDER_BRIGHTNESS;
  conversion->settings.reverse = FALSE;
}
