/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Writing a result into the image as one undo step. */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

typedef enum
{
  DAPPLE_OUTPUT_PIXELS,
  DAPPLE_OUTPUT_NEW_LAYER,
  DAPPLE_OUTPUT_EFFECT,
  DAPPLE_OUTPUT_INDEXED,
  DAPPLE_OUTPUT_NEW_IMAGE,
} DappleOutput;

/* What to write: @render is called with @renderer, and writes only colours of
 * @palette. A layer grows for an outline only if @render is dapple_render().
 */
typedef struct
{
  DappleRenderFunc      render;
  gconstpointer         renderer;
  const DapplePalette  *palette;
  const DappleSettings *settings;
  GimpDrawable         *guide; /* or NULL */
} DappleWriter;

/* Whether dapple_apply() would take these @drawables. It changes nothing. */
gboolean dapple_apply_check (const DappleWriter *writer,
                             GimpImage          *image,
                             GimpDrawable      **drawables,
                             DappleOutput        output,
                             GError            **error);

/* For `pixels` and `new-layer`. It checks first, so a refusal changes nothing.
 */
gboolean dapple_apply (const DappleWriter *writer,
                       GimpImage          *image,
                       GimpDrawable      **drawables,
                       DappleOutput        output,
                       GError            **error);
