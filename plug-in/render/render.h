/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Surveying and dithering GEGL buffers, a piece at a time. */

#pragma once

#include "core/survey.h"
#include "render/chunks.h"

/* A layer to dither. Everything is in the coordinates of its pixels. */
typedef struct
{
  GeglBuffer   *pixels;
  GeglBuffer   *selection; /* or NULL */
  GeglRectangle bounds;
  gint          corner_x; /* of the anchor */
  gint          corner_y;
  GeglBuffer   *guide; /* or NULL: see core/guide.h */
} DappleSource;

/* Anything that can be previewed and applied as dapple_render() can. */
typedef gboolean (*DappleRenderFunc) (gconstpointer         renderer,
                                      const DappleSource   *source,
                                      GeglBuffer           *result,
                                      const GeglRectangle  *area,
                                      const DappleProgress *progress);

/* Writes @area of the dithered layer to the same place in @result, a buffer
 * other than the source's. The pixels do not depend on the area. Returns FALSE
 * if it was stopped. @plan is a DapplePlan.
 */
gboolean dapple_render (gconstpointer         plan,
                        const DappleSource   *source,
                        GeglBuffer           *result,
                        const GeglRectangle  *area,
                        const DappleProgress *progress);

/* The same for a @result whose pixels are a palette index and perhaps alpha, a
 * byte each. The source has no selection.
 */
gboolean dapple_render_indices (gconstpointer         plan,
                                const DappleSource   *source,
                                GeglBuffer           *result,
                                const GeglRectangle  *area,
                                const DappleProgress *progress);

/* A sheet on which @area of @source is ready to be dithered. */
DappleSheet *dapple_sheet_new_for_source (const DapplePlan   *plan,
                                          const DappleSource *source,
                                          DappleRect          area);

/* It reads a strip at a time, and keeps references to the buffers. Only
 * selected pixels are sampled. */
DappleSurvey *dapple_survey_new_for_sources (const DappleSource *sources,
                                             gint                n_sources);

/* For a DappleShowFunc. */
void dapple_survey_add_source (DappleSurvey       *survey,
                               const DappleSource *source);

/* A source that owns its buffers, and the end of one. */
DappleSource dapple_source_copy (const DappleSource *source);
void         dapple_source_clear (DappleSource *source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleSource, dapple_source_clear)
