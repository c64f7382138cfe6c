/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How each input is dithered: by the batch's settings, and its rules over them.
 */

#pragma once

#include "batch/pictures.h"
#include "formats/look.h"

/* Of an indexed file. */
#define DAPPLE_MAX_ENTRIES 256

typedef enum
{
  DAPPLE_FILE_INDEXED_PNG,
  DAPPLE_FILE_PNG,
  DAPPLE_FILE_GIF,
} DappleOutputFormat;

/* It never changes, so any thread may read it. */
typedef struct
{
  DappleJob         *job; /* undecided, and without the transparent entry */
  DapplePalette      palette;
  DappleOutputFormat format;
  DappleMachineKind  machine;
  gint               transparent_index;

  /* The colour that a palette swap sends to the transparent entry. */
  gboolean    has_key;
  DappleColor key;
} DappleRecipe;

/* Fill in the public fields, which it borrows, and declare it with g_auto(). */
typedef struct
{
  const DappleSettings   *settings;
  const DappleJobOptions *options;
  const DappleFinders    *finders;
  DappleOutputFormat      format;
  gint                    transparent_index;

  /*< private >*/
  DappleResources resources; /* the last ones */
  GHashTable     *by_text;
} DappleRecipes;

/* For the @values that an input's rules give, or NULL. Equal ones share a
 * recipe, which the @recipes own. An error gives the line of the rule.
 */
const DappleRecipe *dapple_recipes_get (DappleRecipes    *recipes,
                                        const DappleLook *values,
                                        GError          **error);
void                dapple_recipes_clear (DappleRecipes *recipes);

/* Makes the key transparent. It comes before a survey or a run. */
void dapple_recipe_erase_key (const DappleRecipe *recipe,
                              DapplePictures     *pictures);

/* Lays the @values of rules over @settings and @options. */
void dapple_rules_fill (const DappleLook *values,
                        DappleSettings   *settings,
                        DappleJobOptions *options);

/* How files are read for this @format, if the argument says @layers. */
DappleLayers dapple_format_get_layers (DappleOutputFormat format,
                                       DappleLayers       layers);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleRecipes, dapple_recipes_clear)
