/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How each input is dithered: by the batch's settings, and its rules over them.
 */

#pragma once

#include "batch/export.h"

typedef struct _DappleRecipes DappleRecipes;

/* All of it must outlive the recipes. */
typedef struct
{
  const DappleSettings   *settings;
  const DappleJobOptions *options;
  const DappleFinders    *finders;
  DappleOutputFormat      format;
  gint                    transparent_index;
} DappleBaseRecipe;

/* Fails if the @base is wrong in itself. */
DappleRecipes *dapple_recipes_new (const DappleBaseRecipe *base,
                                   GError                **error);
void           dapple_recipes_free (DappleRecipes *recipes);

/* For the @values that an input's rules give. Equal ones share an exporter,
 * which the recipes own. An error gives the line of the rule.
 */
const DappleExporter *dapple_recipes_get (DappleRecipes    *recipes,
                                          const DappleLook *values,
                                          GError          **error);

/* Lays the @values of rules over @settings and @options. */
void dapple_rules_fill (const DappleLook *values,
                        DappleSettings   *settings,
                        DappleJobOptions *options);

/* The files of the palettes and patterns that were named so far. */
const GPtrArray *dapple_recipes_get_files (const DappleRecipes *recipes);
