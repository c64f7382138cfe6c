/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/profile.h"

#include <math.h>

#include <lcms2.h>

/* Variants of sRGB move a colour by up to this many levels. */
#define MAX_SRGB_DRIFT 3

/* PNG's gamma for sRGB is 0.45455, and some write 0.45 or 0.4545. */
#define SRGB_GAMMA       0.45455
#define MAX_GAMMA_DRIFT  0.01
#define MAX_CHROMA_DRIFT 0.005

/* A grey profile reads the red of each pixel. */
#define AS_GREY(type)                                                          \
  (FLOAT_SH (T_FLOAT (type)) | COLORSPACE_SH (PT_GRAY) | EXTRA_SH (3) |        \
   CHANNELS_SH (1) | BYTES_SH (T_BYTES (type)))

static const gdouble srgb_xy[] = { 0.3127, 0.329, 0.64, 0.33,
                                   0.3,    0.6,   0.15, 0.06 };

typedef void Profile;
typedef void Transform;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Profile, cmsCloseProfile)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Transform, cmsDeleteTransform)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cmsToneCurve, cmsFreeToneCurve)

/* For pixels that stay where they are, and so keep their alpha. */
static Transform *
create_transform (GBytes *icc, cmsUInt32Number type, gboolean *is_grey)
{
  g_autoptr (Profile) from = cmsOpenProfileFromMem (
      g_bytes_get_data (icc, NULL), (cmsUInt32Number) g_bytes_get_size (icc));
  g_autoptr (Profile) to = cmsCreate_sRGBProfile ();

  if (! from)
    return NULL;

  /* The shortcut for grey is a coarse table. */
  *is_grey = cmsGetColorSpace (from) == cmsSigGrayData;

  return cmsCreateTransform (from, *is_grey ? AS_GREY (type) : type, to, type,
                             INTENT_RELATIVE_COLORIMETRIC,
                             cmsFLAGS_BLACKPOINTCOMPENSATION |
                                 (*is_grey ? cmsFLAGS_NOOPTIMIZE : 0));
}

gboolean
dapple_profile_is_srgb (GBytes *icc)
{
  static const guint8   levels[] = { 0, 16, 64, 128, 192, 255 };
  const gsize           n = G_N_ELEMENTS (levels);
  gboolean              is_grey;
  g_autoptr (Transform) transform = create_transform (icc, TYPE_RGBA_8,
                                                      &is_grey);

  for (gsize i = 0; transform && i < n * n * n; i++)
    {
      guint8 before[4] = { levels[i % n], levels[i / n % n],
                           levels[i / n / n] };
      guint8 after[4];

      cmsDoTransform (transform, before, after, 1);
      for (gint c = 0; c < 3; c++)
        if (ABS (after[c] - before[is_grey ? 0 : c]) > MAX_SRGB_DRIFT)
          return FALSE;
    }

  return transform != NULL;
}

static GBytes *
save (Profile *profile)
{
  cmsUInt32Number size = 0;
  gpointer        data;

  if (! profile || ! cmsSaveProfileToMem (profile, NULL, &size))
    return NULL;

  data = g_malloc (size);
  cmsSaveProfileToMem (profile, data, &size);

  return g_bytes_new_take (data, size);
}

GBytes *
dapple_profile_describe (gdouble gamma, const gdouble xy[8])
{
  static const gdouble srgb_curve[] = { 2.4, 1 / 1.055, 0.055 / 1.055,
                                        1 / 12.92, 0.04045 };
  gboolean             has_own_curve = gamma > 0 &&
                           fabs (gamma - SRGB_GAMMA) > MAX_GAMMA_DRIFT;
  gboolean                 has_own_colors = FALSE;
  g_autoptr (cmsToneCurve) curve = NULL;
  g_autoptr (Profile)      profile = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (srgb_xy) && xy[1] > 0; i++)
    has_own_colors |= fabs (xy[i] - srgb_xy[i]) > MAX_CHROMA_DRIFT;

  if (! has_own_curve && ! has_own_colors)
    return NULL;

  if (! has_own_colors)
    xy = srgb_xy;

  curve = has_own_curve ? cmsBuildGamma (NULL, 1 / gamma) :
                          cmsBuildParametricToneCurve (NULL, 4, srgb_curve);
  profile = cmsCreateRGBProfile (&(cmsCIExyY) { xy[0], xy[1], 1 },
                                 &(cmsCIExyYTRIPLE) { { xy[2], xy[3], 1 },
                                                      { xy[4], xy[5], 1 },
                                                      { xy[6], xy[7], 1 } },
                                 (cmsToneCurve *[]) { curve, curve, curve });

  return save (profile);
}

gboolean
dapple_profile_from_code_points (const guint8 codes[4], GBytes **icc)
{
  /* By their numbers in ITU-T H.273. */
  static const gdouble primaries[][8] = {
    [1] = { 0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06 },
    [5] = { 0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06 },
    [6] = { 0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07 },
    [9] = { 0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046 },
    [11] = { 0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06 },
    [12] = { 0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06 },
  };

  /* Television's curves are taken for sRGB's, as a computer's screen does. */
  static const gdouble gammas[] = {
    [1] = SRGB_GAMMA, [4] = SRGB_GAMMA,  [5] = 1 / 2.8,     [6] = SRGB_GAMMA,
    [8] = 1,          [13] = SRGB_GAMMA, [14] = SRGB_GAMMA, [15] = SRGB_GAMMA,
  };

  if (codes[0] >= G_N_ELEMENTS (primaries) || primaries[codes[0]][0] == 0 ||
      codes[1] >= G_N_ELEMENTS (gammas) || gammas[codes[1]] == 0 ||
      codes[2] != 0 || codes[3] != 1)
    return FALSE;

  *icc = dapple_profile_describe (gammas[codes[1]], primaries[codes[0]]);

  return TRUE;
}

gboolean
dapple_profile_convert_to_srgb (GBytes *icc, const DappleView *pixels)
{
  const DappleRect     *rect = &pixels->rect;
  gboolean              is_grey;
  g_autoptr (Transform) transform = create_transform (
      icc, pixels->format == DAPPLE_FORMAT_RGBA8 ? TYPE_RGBA_8 : TYPE_RGBA_FLT,
      &is_grey);

  for (gint y = rect->y; transform && y < rect->y + rect->height; y++)
    {
      gpointer row = dapple_view_at (pixels, rect->x, y);

      cmsDoTransform (transform, row, row, rect->width);
    }

  return transform != NULL;
}
