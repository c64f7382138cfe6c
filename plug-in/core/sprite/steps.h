/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A material's ramp, made ready for drawing. */

#pragma once

#include "core/pattern/pattern.h"
#include "core/sprite/ramps.h"

/* A smaller change of shade does not read as a line. */
#define DAPPLE_VISIBLE 7

/* Between two colours that are further apart, a few dots are dirt. */
#define DAPPLE_STARK 40

/* What a step is drawn with. A solid one has the same entry twice. */
typedef struct
{
  guint16      dark, light;
  gfloat       share;      /* of the light one */
  gboolean     needs_room; /* its two are stark */
  DappleVector shade;      /* from afar */
} DapplePaint;

typedef struct
{
  gint         n_steps;
  DappleVector shades[DAPPLE_MAX_STEPS]; /* before `ramp-shift` */
  DapplePaint  paints[DAPPLE_MAX_STEPS]; /* after it */

  /* Where each step begins, and then where the last one ends. */
  gfloat cuts[DAPPLE_MAX_STEPS + 1];

  /* The step at each whole lightness. */
  guint8 firsts[101];

  /* At each cut, in lightness: half its seam, and how far `spread` takes dots
   * down and up from it.
   */
  gfloat seams[DAPPLE_MAX_STEPS + 1];
  gfloat below[DAPPLE_MAX_STEPS + 1];
  gfloat above[DAPPLE_MAX_STEPS + 1];

  gint    n_lines;
  guint16 lines[DAPPLE_MAX_STEPS];

  const DapplePattern *pattern;
  DapplePattern        own_pattern;

  gboolean has_seams, has_spread, has_mixes;
  gboolean is_kept, has_guide;
} DappleSteps;

/* The @palette holds all that the @material names. @pattern is the settings'.
 */
void dapple_steps_init (DappleSteps                *steps,
                        const DappleSpriteMaterial *material,
                        const DapplePalette        *palette,
                        const DappleSettings       *settings,
                        const DapplePattern        *pattern);
void dapple_steps_clear (DappleSteps *steps);

static inline guint8
dapple_steps_find (const DappleSteps *steps, gfloat lightness)
{
  guint8 step = steps->firsts[MIN ((gint) lightness, 100)];

  while (steps->cuts[step + 1] <= lightness)
    step++;

  return step;
}
