/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From what a job gives to the bytes of its files. */

#pragma once

#include "batch/recipes.h"
#include "batch/writers.h"

/* What each picture will give, as dapple_output_files_new() lists it. */
GArray *dapple_recipe_list_files (const DappleRecipe *recipe);

/* The DappleOutputFiles of one @layer. */
GArray *dapple_recipe_encode (const DappleRecipe  *recipe,
                              const DappleOutcome *outcome,
                              gint                 layer,
                              DappleResolution     resolution,
                              GError             **error);

/* In place of that: adds all the layers to a @gif, timed as the @pictures are.
 */
gboolean dapple_recipe_append_frames (const DappleRecipe   *recipe,
                                      const DappleOutcome  *outcome,
                                      const DapplePictures *pictures,
                                      GByteArray           *gif,
                                      GError              **error);
