/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Settings and a palette, checked once and made ready.
 *
 * Mapping pixels with a plan cannot fail and is safe from any thread. What
 * comes out are indices into the palette as it was given, so no result can
 * leave it.
 */

#pragma once

#include "core/adjust.h"
#include "core/mapper.h"
#include "core/resources.h"
#include "core/sprite/ramps.h"
#include "core/sprite/sampler.h"

typedef struct _DapplePlan DapplePlan;

/* How far the inputs of one pixel reach. All zeros is the pixel itself. */
typedef struct
{
  gint     blocks;     /* the margin round its block */
  gint     pixels;     /* that and the block, in each direction */
  gboolean rows_above; /* all of them in its cell, as error is diffused */
} DappleReach;

/* Copies what it needs. */
DapplePlan *dapple_plan_new (const DappleSettings  *settings,
                             const DappleResources *resources,
                             GError               **error);
DapplePlan *dapple_plan_ref (DapplePlan *plan);
void        dapple_plan_unref (DapplePlan *plan);

/* For `sprite`: its ramps, and a plan with the @text of others. */
const DappleRamps *dapple_plan_get_ramps (const DapplePlan *plan);
DapplePlan *dapple_plan_with_ramps (const DapplePlan *plan, const gchar *text);

/* With `auto` resolved, and numbers rounded to the
 * floats that XCF stores. */
const DappleSettings *dapple_plan_get_settings (const DapplePlan *plan);
const DapplePalette  *dapple_plan_get_palette (const DapplePlan *plan);
const DapplePattern  *dapple_plan_get_pattern (const DapplePlan *plan);

const DappleColorTable *dapple_plan_get_table (const DapplePlan *plan);

/* The palette without `skip-colors`. */
const DapplePalette *dapple_plan_get_usable (const DapplePlan *plan);

DappleReach dapple_plan_get_reach (const DapplePlan *plan);

/* For those who write a plan out in another form: what it is made of, in the
 * order that a pixel meets them. They belong to the plan.
 */
typedef struct
{
  const DappleExactColors *exact;
  const DappleAdjustment  *adjustment;
  const DappleMapper      *mapper;
} DapplePlanParts;

DapplePlanParts dapple_plan_get_parts (const DapplePlan *plan);

/* The rest is for the pass. */

/* Whether pixels must go through dapple_plan_run_steps(). */
gboolean dapple_plan_has_steps (const DapplePlan *plan);

/* Sharpens, adjusts, outlines and lays on the background a @patch that has its
 * pixels and thresholds. The indices in its `wanted` are then finished, or
 * ready for dapple_plan_diffuse().
 */
void dapple_plan_run_steps (const DapplePlan *plan, DapplePatch *patch);

/* Ordered dithering, with no steps. The thresholds may come from anywhere. */
void dapple_plan_map (const DapplePlan  *plan,
                      const DapplePixel *pixels,
                      const guint16     *thresholds,
                      gint               count,
                      guint16           *indices);

/* Fills the band's indices, and overwrites its pixels. Transparent pixels stop
 * the error.
 */
void dapple_plan_diffuse (const DapplePlan *plan, const DappleBand *band);

/* A short cut from RGBA8 to RGBA8 with alpha kept, from cell @x, @y of the
 * plan's own pattern. Returns FALSE, having done nothing, if the plan has none.
 */
gboolean dapple_plan_try_rgba8 (const DapplePlan *plan,
                                gint              x,
                                gint              y,
                                const guint8     *source,
                                gint              count,
                                guint8           *dest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePlan, dapple_plan_unref)
