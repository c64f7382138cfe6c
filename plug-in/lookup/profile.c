/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/profile.h"

#include "formats/profile.h"

gboolean
dapple_image_has_other_profile (GimpImage *image)
{
  g_autoptr (GimpColorProfile) own = gimp_image_get_color_profile (image);
  g_autoptr (GimpColorProfile) encoded = NULL;
  g_autoptr (GBytes)           icc = NULL;
  const guint8                *data;
  gsize                        size;

  if (! own)
    return FALSE;

  /* A precision's hundreds are its depth, and the rest is its curve. Only a
   * non-linear image is stored with the curve of its profile.
   */
  if (gimp_image_get_precision (image) % 100 !=
      GIMP_PRECISION_U8_NON_LINEAR % 100)
    encoded = gimp_color_profile_new_srgb_trc_from_color_profile (own);

  data = gimp_color_profile_get_icc_profile (encoded ? encoded : own, &size);
  icc = g_bytes_new (data, size);

  return ! dapple_profile_is_srgb (icc);
}

void
dapple_image_convert_to_srgb (GimpImage *image)
{
  g_autoptr (GimpColorProfile) srgb = gimp_color_profile_new_rgb_srgb ();

  /* A variant of sRGB keeps its numbers. Only this call can pass “none”. */
  if (! dapple_image_has_other_profile (image))
    gimp_image_set_color_profile_from_file (image, NULL);

  if (gimp_image_get_base_type (image) != GIMP_RGB)
    gimp_image_convert_rgb (image);

  if (dapple_image_has_other_profile (image))
    gimp_image_convert_color_profile (
        image, srgb, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, TRUE);
}
