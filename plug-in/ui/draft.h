/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How a procedure tells its dialog what OK would do. */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* As dapple_source_init_from_drawable(). */
typedef void (*DappleReadFunc) (DappleSource *source,
                                GimpDrawable *drawable,
                                DappleAnchor  anchor);

typedef struct
{
  /* These are valid, and last only for the call. */
  GimpProcedureConfig   *config;
  GimpImage             *image;
  const DappleSettings  *settings;
  const DappleResources *resources;

  /* Only numbers have changed since the last call, which succeeded. Checks that
   * do not depend on them can be skipped, and @drawables are that call's.
   */
  gboolean is_tweak;

  /* The rest may be replaced. Free the old plan or array if you do. */
  DapplePlan    *plan;
  GimpDrawable **drawables;
  DappleReadFunc read;

  /* If set, this is previewed instead of the plan. It runs on another thread
   * while the dialog calls libgimp, so it may read no buffer of GIMP's: give it
   * copies, from gegl_buffer_dup().
   */
  DappleRenderFunc render;
  gpointer         renderer;
  GDestroyNotify   free_renderer;
} DappleDraft;

/* Called on the main thread after every change, so it should be quick. While it
 * fails, OK is insensitive.
 */
typedef gboolean (*DapplePrepareFunc) (DappleDraft *draft,
                                       gpointer     data,
                                       GError     **error);
