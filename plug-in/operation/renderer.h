/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A plan, set up for one input: what the operation renders with until a
 * property or the input's shape changes. One thread uses it at a time.
 */

#pragma once

#include "render/render.h"

typedef struct _DappleRenderer DappleRenderer;

/* Of the @layer, only the bounds and the corner are read. @guide is its
 * text, and @format the working format. Fails if error cannot be diffused over
 * such bounds.
 */
DappleRenderer *dapple_renderer_new (DapplePlan         *plan,
                                     const DappleSource *layer,
                                     const gchar        *guide,
                                     const Babl         *format,
                                     GError            **error);
void            dapple_renderer_free (DappleRenderer *renderer);

/* Says that the result is out of date from row @y down. */
void dapple_renderer_forget (DappleRenderer *renderer, gint y);

/* Returns what of @input dapple_renderer_render() will read for @area. */
GeglRectangle dapple_renderer_prepare (DappleRenderer      *renderer,
                                       GeglNode            *input,
                                       const GeglRectangle *area);

void dapple_renderer_render (DappleRenderer      *renderer,
                             GeglBuffer          *input,
                             GeglBuffer          *output,
                             const GeglRectangle *area);

/* What of the result a @change to the pixels of @layer can reach. */
GeglRectangle dapple_get_reach (const DapplePlan    *plan,
                                const DappleSource  *layer,
                                const GeglRectangle *change);
