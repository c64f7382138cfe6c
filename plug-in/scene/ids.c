/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/ids.h"

#include <math.h>

#include "core/view.h"

/* How far from a whole number an ID may have strayed. */
#define SLACK 0.01f

static DappleId
get_number (const gfloat *rgba, gfloat unit)
{
  gfloat number = rintf (rgba[0] * unit);

  for (gint i = 0; i < 3; i++)
    if (! (fabsf (rgba[i] * unit - number) < SLACK))
      return DAPPLE_ID_NONE;

  return number >= 0 && number <= DAPPLE_ID_MAX ? (DappleId) number :
                                                  DAPPLE_ID_NONE;
}

/* The colour that GIMP's picker shows, whatever the precision. */
static DappleId
get_color (const gfloat *rgba, gboolean is_linear)
{
  guint32 rgb = 0;

  for (gint i = 0; i < 3; i++)
    {
      gfloat encoded = is_linear ?
                           (gfloat) dapple_srgb_encode (rgba[i]) / DAPPLE_FULL :
                           rgba[i];

      if (! (rgba[i] > -SLACK && rgba[i] < 1 + SLACK))
        return DAPPLE_ID_NONE;

      rgb = rgb << 8 | (guint32) lrintf (CLAMP (encoded, 0, 1) * 255);
    }

  return DAPPLE_ID_COLOR | rgb;
}

DappleIds
dapple_ids_from_pixel (const gfloat *rgba, DappleIdCoding coding)
{
  if (! (rgba[3] >= 0.5f))
    return (DappleIds) { DAPPLE_ID_NONE, DAPPLE_ID_NONE };

  return (DappleIds) { get_number (rgba, coding.unit),
                       get_color (rgba, coding.is_linear) };
}
