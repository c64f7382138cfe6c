/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What every way of choosing colours can do. Mappers never learn where a
 * threshold came from, so each of them works with each pattern.
 */

#pragma once

#include "core/exact.h"
#include "core/pattern/diffusion.h"
#include "core/pattern/pattern.h"
#include "core/view.h"

/* Part of one cell with a margin round it, for the steps that read a pixel's
 * neighbours. With `pixel-size`, each of its pixels is a block.
 *
 * The arrays have a value for each pixel, row after row. Nothing lies beyond
 * the rectangle: either the cell ends there, or it is too far off to matter.
 */
typedef struct
{
  DappleRect   rect;   /* in the pattern's coordinates */
  DappleRect   wanted; /* the part that is not margin */
  DapplePixel *pixels;
  guint16     *thresholds;
  guint16     *indices; /* DAPPLE_UNDECIDED until a step chooses */

  /* NULL with no guide. Otherwise the RGBA8 word that it paints there, or 0. */
  guint32 *guide;
} DapplePatch;

typedef struct _DappleMapper DappleMapper;

/* What a mapper is made from. All of it outlives the mapper. The palette has
 * only the usable colours, and the plan turns indices into it into the user's.
 */
typedef struct
{
  const DappleSettings    *settings;
  const DapplePalette     *palette;
  const DapplePattern     *pattern;
  const DappleExactColors *exact;
} DappleMapperInput;

/* The first member of each mapper. All but free() are safe from any thread. */
struct _DappleMapper
{
  void (*map) (DappleMapper      *mapper,
               const DapplePixel *pixels,
               const guint16     *thresholds,
               gint               count,
               guint16           *indices);

  /* NULL for a mapper that never dithers. */
  void (*diffuse) (DappleMapper *mapper, const DappleBand *band);

  /* Optional: map() with the pattern from place @x, @y and with the exact
   * colours, from RGBA8 to RGBA8, keeping alpha.
   */
  void (*map_rgba8) (DappleMapper *mapper,
                     gint          x,
                     gint          y,
                     const guint8 *source,
                     gint          count,
                     guint8       *dest);

  void (*free) (DappleMapper *mapper);

  /* Optional, for a mapper that reads neighbours up to @margin pixels away. It
   * fills each DAPPLE_UNDECIDED index in the patch's `wanted`, those of
   * transparent pixels too. The pixels have their tones adjusted. Indices that
   * are decided already may be past the palette's end: they are skipped
   * colours.
   *
   * Its plan never diffuses error, and asks map() only what colour an outline
   * should be a shade of.
   */
  void (*map_patch) (DappleMapper *mapper, DapplePatch *patch);
  gint margin;
};

/* `ramp` mapping, which ramp/rule.h defines. */
DappleMapper *dapple_ramp_new (const DappleMapperInput *input);

/* `color` mapping with no dither: the nearest colour in CIELAB. */
DappleMapper *dapple_nearest_new (const DappleMapperInput *input);

/* `color` mapping with `pairs`. It does not diffuse error. */
DappleMapper *dapple_pairs_new (const DappleMapperInput *input);

/* For `color` mapping, when all the colours lie on one line in linear light,
 * and otherwise NULL. A pixel's tone is then its place along that line, which
 * is exact where the mixer's table would waver.
 */
DappleMapper *dapple_ramp_new_along_line (const DappleMapperInput *input);

/* Any other `color` mapping. The settings' strength is above 0. */
DappleMapper *dapple_mixer_new (const DappleMapperInput *input);

/* Where the cut between two colours lies, kept off the colours themselves. */
static inline gdouble
dapple_mapper_get_cut (const DappleSettings *settings)
{
  return CLAMP (settings->threshold, 0.001, 0.999);
}
