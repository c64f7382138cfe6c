/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a job learns from pictures before it decides how to dither them.
 *
 * One layer, a sheet and the frames in a folder differ only in how many layers
 * were added. A survey looks at them when it is first asked, no more closely
 * than the question needs, and remembers. It does not depend on the palette, so
 * one serves many jobs, from any thread.
 */

#pragma once

#include "core/prepare.h"
#include "core/sprite/sampler.h"
#include "core/traits.h"

typedef struct _DappleSurvey DappleSurvey;

/* Adds every layer of the @pictures, the same ones each time that it is called.
 */
typedef void (*DappleShowFunc) (DappleSurvey *survey, gpointer pictures);

/* Whole rows of a layer. The last two may be empty. */
typedef struct
{
  DappleOwnedView pixels, selection, guide;
} DappleStrip;

typedef DappleStrip (*DappleStripFunc) (gconstpointer layer, DappleRect rows);

DappleSurvey *dapple_survey_new (DappleShowFunc show,
                                 gpointer       pictures,
                                 GDestroyNotify free_pictures);

/* The @guides may be NULL, or empty. The views must outlive the survey. */
DappleSurvey *dapple_survey_new_for_views (const DappleView *layers,
                                           const DappleView *guides,
                                           gint              n_layers);
DappleSurvey *dapple_survey_ref (DappleSurvey *survey);
void          dapple_survey_unref (DappleSurvey *survey);

/* For a DappleShowFunc: a layer that is read a strip at a time. */
void dapple_survey_add (DappleSurvey   *survey,
                        DappleRect      bounds,
                        DappleStripFunc read,
                        gconstpointer   layer);

/* For a DappleShowFunc: all the layers of a picture. */
void dapple_survey_add_prepared (DappleSurvey         *survey,
                                 const DapplePrepared *picture);

/* Copies of the pictures that were added in that way, for a machine: those with
 * the first one's purpose, and no more than it takes at a time.
 */
GPtrArray *dapple_survey_copy_pictures (DappleSurvey *survey);

void dapple_survey_get_traits (DappleSurvey         *survey,
                               const DappleSettings *settings,
                               DappleTraits         *traits);

/* If the pictures are flat art whose colours are a few levels off @colors, this
 * spells those as the art does. Returns whether any has changed.
 */
gboolean dapple_survey_respell (DappleSurvey *survey, DapplePalette *colors);

/* A new reference to the samples that `sprite` works from. */
DappleSampler *dapple_survey_get_sampler (DappleSurvey         *survey,
                                          const DappleSettings *settings);

/* The text of the @plan's `ramps`, with all that it leaves open filled in. */
gchar *dapple_survey_find_ramps (DappleSurvey *survey, const DapplePlan *plan);

/* The @plan with that text, or itself if it is not for `sprite`. */
DapplePlan *dapple_survey_analyse (DappleSurvey *survey, DapplePlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleSurvey, dapple_survey_unref)
