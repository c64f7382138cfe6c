/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What `sprite` learns from pictures: a sample of their pixels, each with some
 * of its neighbours. It does not depend on the palette, so one survey serves
 * many.
 */

#pragma once

#include "core/settings.h"
#include "core/view.h"

/* Of these neighbours, the first two touch the pixel. */
#define DAPPLE_N_NEIGHBORS 6
#define DAPPLE_N_TOUCHING  2

typedef struct
{
  DappleVector shade;
  DappleVector neighbors[DAPPLE_N_NEIGHBORS]; /* all zeros where none shows */
  DappleColor  color;

  /* Its colour may be an accident: a mix on an edge, or like no neighbour. */
  guint8 is_blend;
  guint8 is_stray;

  gfloat  weight;
  guint32 lot; /* the higher it is, the sooner the sample is dropped */
} DappleSample;

typedef struct _DappleSurvey DappleSurvey;

/* It sees the pixels as blocks of `pixel-size`, with their tones adjusted. */
DappleSurvey *dapple_survey_new (const DappleSettings *settings);
DappleSurvey *dapple_survey_ref (DappleSurvey *survey);
void          dapple_survey_unref (DappleSurvey *survey);

/* Whether a survey made with @settings would be the same. */
gboolean dapple_survey_suits (const DappleSurvey   *survey,
                              const DappleSettings *settings);

/* Adds a whole layer. @selection may be NULL, or empty. */
void dapple_survey_add (DappleSurvey     *survey,
                        const DappleView *layer,
                        const DappleView *selection);

/* The same for a layer too large to hold: each @strip is as wide as the layer
 * and lies right below the last, and all but the last are a multiple of
 * the block size high.
 */
void dapple_survey_add_strip (DappleSurvey     *survey,
                              const DappleView *strip,
                              const DappleView *selection);
void dapple_survey_end_layer (DappleSurvey *survey);
gint dapple_survey_get_block_size (const DappleSurvey *survey);

const DappleSample *dapple_survey_get_samples (const DappleSurvey *survey,
                                               gint               *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleSurvey, dapple_survey_unref)
