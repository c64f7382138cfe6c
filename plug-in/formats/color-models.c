/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/color-models.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "formats/profile.h"

static gboolean
check_range (gdouble value, gdouble low, gdouble high, GError **error)
{
  return (value >= low && value <= high) ||
         dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("A colour’s value is out of range. Save or download "
                        "the file again."));
}

gboolean
dapple_palette_append_rgb (DapplePalette *palette,
                           const gdouble  values[3],
                           GError       **error)
{

  guint32 rgb = 0;

  for (gint i = 0; i < 3; i++)
    {
      gdouble level = round (values[i] * 255);

      if (! check_range (level, 0, 255, error))
        return FALSE;

      rgb = rgb << 8 | (guint32) level;
    }

  return dapple_palette_append (palette, dapple_color_unpack (rgb), error);
}

void
dapple_hsb_to_rgb (gdouble hue,
                   gdouble saturation,
                   gdouble brightness,
                   gdouble rgb[3])
{
  for (gint i = 0; i < 3; i++)
    {
      gdouble sixths_away = fabs (remainder (hue * 6 - 2 * i, 6));

      rgb[i] = brightness * (1 - saturation * CLAMP (sixths_away - 1, 0, 1));
    }
}

gboolean
dapple_palette_append_in_profile (DapplePalette *palette,
                                  const gdouble  rgb[3],
                                  GBytes        *profile,
                                  GError       **error)
{
  gfloat     pixel[4] = { 0 };
  DappleView view = { pixel, { 0, 0, 1, 1 }, DAPPLE_FORMAT_RGBA_FLOAT };

  if (! profile || dapple_profile_is_srgb (profile))
    return dapple_palette_append_rgb (palette, rgb, error);

  for (gint i = 0; i < 3; i++)
    {
      if (! check_range (rgb[i], -G_MAXUINT16, G_MAXUINT16, error))
        return FALSE;
      pixel[i] = (gfloat) rgb[i];
    }

  if (! dapple_profile_convert_to_srgb (profile, &view))
    return dapple_fail_without_profile (error);

  return dapple_palette_append_rgb (palette,
                                    (gdouble[]) { CLAMP (pixel[0], 0, 1),
                                                  CLAMP (pixel[1], 0, 1),
                                                  CLAMP (pixel[2], 0, 1) },
                                    error);
}

static gdouble
expand (gdouble root)
{
  return root > 6.0 / 29 ? root * root * root : (root - 4.0 / 29) * 108 / 841;
}

static gdouble
encode (gdouble linear)
{
  return (gdouble) dapple_srgb_encode ((gfloat) linear) / DAPPLE_FULL;
}

gboolean
dapple_palette_append_lab (DapplePalette *palette,
                           gdouble        lightness,
                           gdouble        a,
                           gdouble        b,
                           GError       **error)
{
  gdouble root = (lightness + 16) / 116;
  gdouble x = 0.96422 * expand (root + a / 500);
  gdouble y = expand (root);
  gdouble z = 0.82521 * expand (root - b / 200);

  /* The matrix is sRGB's, adapted to D50 by Bradford's method. */
  gdouble rgb[] = { encode (3.1338561 * x - 1.6168667 * y - 0.4906146 * z),
                    encode (-0.9787684 * x + 1.9161415 * y + 0.0334540 * z),
                    encode (0.0719453 * x - 0.2289914 * y + 1.4052427 * z) };

  return check_range (lightness, 0, 100.5, error) &&
         check_range (a, -128, 128, error) &&
         check_range (b, -128, 128, error) &&
         dapple_palette_append_rgb (palette, rgb, error);
}

void
dapple_oklab_to_rgb (gdouble lightness, gdouble a, gdouble b, gdouble rgb[3])
{
  gdouble l = pow (lightness + 0.3963378 * a + 0.2158038 * b, 3);
  gdouble m = pow (lightness - 0.1055613 * a - 0.0638542 * b, 3);
  gdouble s = pow (lightness - 0.0894842 * a - 1.2914855 * b, 3);

  rgb[0] = encode (4.0767417 * l - 3.3077116 * m + 0.2309699 * s);
  rgb[1] = encode (-1.2684380 * l + 2.6097574 * m - 0.3413194 * s);
  rgb[2] = encode (-0.0041961 * l - 0.7034186 * m + 1.7076147 * s);
}

gboolean
dapple_fail_as_ink (GError **error)
{
  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("A swatch is given as CMYK or as another ink, which "
                        "has no exact colour on a screen. Convert the "
                        "swatches to RGB."));
}

gboolean
dapple_fail_without_profile (GError **error)
{
  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("A swatch is in a colour space that Dapple cannot "
                        "convert. Convert the swatches to sRGB, or export "
                        "them as a GIMP palette."));
}

void
dapple_palette_sort_by_place (DapplePalette *palette, gdouble *places)
{
  for (gint i = 1; i < palette->n_colors; i++)
    {
      DappleColor color = palette->colors[i];
      gdouble     place = places[i];
      gint        gap = i;

      for (; gap > 0 && places[gap - 1] > place; gap--)
        {
          palette->colors[gap] = palette->colors[gap - 1];
          places[gap] = places[gap - 1];
        }

      palette->colors[gap] = color;
      places[gap] = place;
    }
}
