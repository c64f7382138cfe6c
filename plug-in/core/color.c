/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/color.h"

#include "srgb.inc"

/* cbrtf() differs between C libraries. This starts from a third of the exponent
 * and takes two steps of Halley's method, which reach a float's precision.
 */
static inline DappleVector
cube_root (DappleVector value)
{
  DappleVector bits = __builtin_convertvector ((DappleLanes) value,
                                               DappleVector);
  DappleVector root = (DappleVector) __builtin_convertvector (
      bits * (1.0f / 3) + 709921077.0f, DappleLanes);

  for (gint i = 0; i < 2; i++)
    {
      DappleVector cube = root * root * root;

      root *= (cube + value + value) / (cube + cube + value);
    }

  return root;
}

static inline DappleVector
opponents (DappleVector f)
{
  return (DappleVector) { 116, 500, 200, 0 } *
         ((DappleVector) { f[1], f[0], f[1], 0 } -
          (DappleVector) { 0, f[1], f[2], 0 });
}

DappleVector
dapple_linear_to_lab (DappleVector linear, DappleVector slopes[3])
{
  /* XYZ of each primary, with white at 1, 1, 1. */
  static const DappleVector primaries[3] = {
    { 0.4339499f, 0.2126729f, 0.0177566f, 0 },
    { 0.3762098f, 0.7151521f, 0.1094680f, 0 },
    { 0.1898403f, 0.0721750f, 0.8727754f, 0 },
  };
  const DappleVector knee = (DappleVector) { 216, 216, 216, 216 } / 24389;
  DappleVector       xyz = primaries[0] * linear[0] + primaries[1] * linear[1] +
                     primaries[2] * linear[2];
  DappleLanes  curved = xyz > knee;
  DappleVector clamped = dapple_vector_choose (curved, xyz, knee);
  DappleVector root = cube_root (clamped);

  if (slopes)
    {
      /* Below the knee the curve goes on along its tangent. */
      DappleVector slope = root / (3 * clamped);

      for (gint i = 0; i < 3; i++)
        slopes[i] = opponents (slope * primaries[i]);
    }

  return opponents (dapple_vector_choose (curved, root,
                                          xyz * (841.0f / 108) + 4.0f / 29)) -
         (DappleVector) { 16, 0, 0, 0 };
}

DappleVector
dapple_linear_to_oklab (DappleVector linear)
{
  /* The last term keeps the cube root off zero. */
  DappleVector cones = cube_root (
      (DappleVector) { 0.4122215f, 0.2119035f, 0.0883025f, 0 } * linear[0] +
      (DappleVector) { 0.5363325f, 0.6806995f, 0.2817188f, 0 } * linear[1] +
      (DappleVector) { 0.0514460f, 0.1073970f, 0.6299787f, 0 } * linear[2] +
      1e-9f);

  return (DappleVector) { 21.04543f, 197.79985f, 2.59040f, 0 } * cones[0] +
         (DappleVector) { 79.36178f, -242.85922f, 78.27718f, 0 } * cones[1] +
         (DappleVector) { -0.40720f, 45.05937f, -80.86758f, 0 } * cones[2];
}
