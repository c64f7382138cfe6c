/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Writing a look as a shader, with all that an engine needs beside it. */

#pragma once

#include "core/plan.h"

typedef enum
{
  DAPPLE_ENGINE_GODOT,
  DAPPLE_ENGINE_LOVE,
  DAPPLE_ENGINE_GLSL,
} DappleEngine;

typedef struct
{
  DappleEngine engine;
  gchar       *output_folder;
  gchar       *name;
  gchar       *palettes;
  gboolean     overwrite;
} DappleShaderOptions;

extern const DappleArgument dapple_shader_table[];

/* The @settings have passed shader/refusals.h. Nothing is written unless all
 * else is right too. Returns the names of the files, as a list to show.
 */
gchar *dapple_shader_export (const DappleSettings      *settings,
                             const DappleResources     *resources,
                             const DappleShaderOptions *options,
                             GError                   **error);

/* The same list, but of those that are in the way. It may be empty. */
gchar *dapple_shader_list_existing (const DappleShaderOptions *options);

void dapple_shader_options_clear (DappleShaderOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleShaderOptions,
                                  dapple_shader_options_clear)
