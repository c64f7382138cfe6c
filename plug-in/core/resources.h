/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the text settings name: the palettes and the custom pattern. */

#pragma once

#include "core/palette.h"
#include "core/pattern/matrix.h"

/* Declare one with g_auto(), and start it as { 0 }. */
typedef struct
{
  DapplePalette palette;
  DapplePalette source_palette; /* empty when there is no swap */
  DappleMatrix *custom_pattern; /* needed only by the `custom` pattern */

  /*< private >*/
  gchar *palette_text, *source_text, *pattern_text;
} DappleResources;

/* How a front end turns a text into what it names. */
typedef struct
{
  gboolean (*palette) (const gchar   *text,
                       DapplePalette *palette,
                       GError       **error);
  DappleMatrix *(*pattern) (const gchar *text, GError **error);
} DappleFinders;

/* Takes only hex lists and rows of numbers, and so reads no file. */
extern const DappleFinders dapple_typed_finders;

/* Finds only the texts that have changed since the last call, because that can
 * be too slow for a moving slider. What is not found keeps its last value.
 */
gboolean dapple_resources_update (DappleResources      *resources,
                                  const DappleSettings *settings,
                                  const DappleFinders  *finders,
                                  GError              **error);

/* Makes the next update find everything again. */
void dapple_resources_outdate (DappleResources *resources);

void dapple_resources_clear (DappleResources *resources);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleResources, dapple_resources_clear)
