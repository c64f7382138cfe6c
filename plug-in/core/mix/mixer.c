/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/mixer.h"

#include <math.h>

#include "core/simd/kernels.h"

/* Pixels that are worked on at a time, on the stack. */
#define BATCH 256

typedef struct
{
  DappleMapper         mapper;
  const DappleKernels *kernels;
  const DapplePattern *pattern;
  DappleMixTables      tables;
} Mixer;

/* The ramp rule bends a weight f into g. This bends a threshold the other way.
 */
static const guint16 *
move_thresholds (const Mixer   *mixer,
                 const guint16 *thresholds,
                 gint           count,
                 guint16       *moved)
{
  gfloat cut = mixer->tables.cut;

  if (cut == 0.5f)
    return thresholds;

  for (gint i = 0; i < count; i++)
    {
      gfloat lower = (gfloat) MIN (thresholds[i], DAPPLE_THRESHOLD_ONE / 2);
      gint   threshold =
          (gint) (2 *
                  (lower * cut + ((gfloat) thresholds[i] - lower) * (1 - cut)));

      moved[i] = (guint16) CLAMP (threshold, 1, DAPPLE_THRESHOLD_ONE - 1);
    }

  return moved;
}

static void
mixer_map (DappleMapper      *mapper,
           const DapplePixel *pixels,
           const guint16     *thresholds,
           gint               count,
           guint16           *indices)
{
  const Mixer *mixer = (Mixer *) mapper;
  guint16      moved[BATCH];

  for (gint done = 0; done < count; done += BATCH)
    {
      gint length = MIN (BATCH, count - done);

      mixer->kernels->mix (
          mixer->tables.lattice, pixels + done,
          move_thresholds (mixer, thresholds + done, length, moved), length,
          indices + done);
    }
}

static void
mixer_map_rgba8 (DappleMapper *mapper,
                 gint          x,
                 gint          y,
                 const guint8 *source,
                 gint          count,
                 guint8       *dest)
{
  const Mixer *mixer = (Mixer *) mapper;
  guint16      thresholds[BATCH];

  for (gint done = 0; done < count; done += BATCH)
    {
      gint length = MIN (BATCH, count - done);

      dapple_pattern_get_row (mixer->pattern, x + done, y, length, thresholds);
      mixer->kernels->mix_rgba8 (
          &mixer->tables,
          move_thresholds (mixer, thresholds, length, thresholds),
          source + 4 * (gsize) done, length, dest + 4 * (gsize) done);
    }
}

/* Errors add up in linear light. The colours of a mix differ mostly in
 * lightness, so errors of hue are stretched, or they would linger for many
 * pixels.
 */
static DappleVector
get_point (DappleColor color)
{
  DappleVector linear = dapple_color_to_linear (color);

  return (DappleVector) { dapple_vector_dot (linear, DAPPLE_LUMINANCE),
                          linear[0] - linear[1],
                          linear[2] - (linear[0] + linear[1]) / 2, 0 };
}

/* The goal is the pixel's mix and not the pixel, and only the mix's colours are
 * on offer. So a colour outside the gamut leaves no error to smear, and `grain`
 * works as it does for ordered patterns.
 */
static void
mixer_diffuse (DappleMapper *mapper, const DappleBand *band)
{
  const Mixer *mixer = (Mixer *) mapper;

  /* Rows that all run one way can be worked on side by side. */
  band->diffuser->serpentine = FALSE;
  mixer->kernels->diffuse (&mixer->tables, band);
}

static void
mixer_free (DappleMapper *mapper)
{
  dapple_lattice_free (((Mixer *) mapper)->tables.lattice);
  g_free (mapper);
}

DappleMapper *
dapple_mixer_new (const DappleMapperInput *input)
{
  const DappleSettings *settings = input->settings;
  const DapplePalette  *palette = input->palette;
  Mixer                *mixer = g_new0 (Mixer, 1);

  mixer->mapper = (DappleMapper) { .map = mixer_map,
                                   .diffuse = mixer_diffuse,
                                   .map_rgba8 = mixer_map_rgba8,
                                   .free = mixer_free };
  mixer->kernels = dapple_kernels_choose ();
  mixer->pattern = input->pattern;
  mixer->tables.exact = input->exact;
  mixer->tables.n_exact_tables =
      dapple_exact_pack (input->exact, palette, mixer->tables.exact_tables,
                         G_N_ELEMENTS (mixer->tables.exact_tables));
  mixer->tables.n_colors = palette->n_colors;
  mixer->tables.lattice = dapple_lattice_new (palette, settings);
  mixer->tables.cut = (gfloat) dapple_mapper_get_cut (settings);

  for (gint i = 0; i < palette->n_colors; i++)
    {
      mixer->tables.points[i] = get_point (palette->colors[i]);
      mixer->tables.words[i] = dapple_color_to_word (palette->colors[i]);
    }

  return &mixer->mapper;
}

DappleLattice *
dapple_mixer_get_lattice (const DappleMapper *mapper)
{
  return mapper->map == mixer_map ? ((const Mixer *) mapper)->tables.lattice :
                                    NULL;
}

guint16
dapple_mixer_move_threshold (const DappleMapper *mapper, guint16 threshold)
{
  return *move_thresholds ((const Mixer *) mapper, &threshold, 1, &threshold);
}
