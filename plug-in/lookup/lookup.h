/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding what the text settings name. These call libgimp, so they belong on
 * the main thread.
 */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"
#include "lookup/catalog.h"

/* Tries a hex list, a bundled id, a GIMP palette's name, a file's path and the
 * name of a file in the user's palette folder, in that order.
 */
gboolean dapple_lookup_palette (const gchar   *text,
                                DapplePalette *palette,
                                GError       **error);

/* What to call the palette that @text names. NULL for a hex list. */
gchar *dapple_lookup_palette_name (const gchar *text);

/* Both at once, which searches the user's folder only once. A hex list leaves
 * @name alone. */
gboolean dapple_lookup_named_palette (const gchar   *text,
                                      DapplePalette *palette,
                                      gchar        **name,
                                      GError       **error);

/* Says so if @text names a picture that may give more colours than its user
 * sees. Otherwise NULL.
 */
gchar *dapple_lookup_palette_warning (const gchar *text);

/* If @text names an indexed picture whose own table is not the colours that it
 * has @used, the text that names that table. Otherwise NULL.
 */
gchar *dapple_lookup_other_table (const gchar *text, const DapplePalette *used);

/* Every bundled, user and GIMP palette, as an array of DappleCatalogEntry. */
GPtrArray *dapple_lookup_catalog (void);

/* The user's palette folder, which is made if it is missing. */
gchar *dapple_lookup_user_folder (void);

/* Tries rows of numbers, a GIMP pattern's name and an image's path, in that
 * order. Free the result with g_free().
 */
DappleMatrix *dapple_lookup_pattern (const gchar *text, GError **error);

/* The two look-ups above, and dapple_resources_update() with them. */
extern const DappleFinders dapple_lookup_finders;
gboolean dapple_lookup_resources (const DappleSettings *settings,
                                  DappleResources      *resources,
                                  GError              **error);

/* Whether both can be had, and have the same colours in the same order. */
gboolean dapple_lookup_same_palette (const gchar *text, const gchar *other);

/* dapple_job_new() for the settings of a procedure's @config. */
DappleJob *dapple_lookup_job (GimpProcedureConfig    *config,
                              const DappleJobOptions *options,
                              GError                **error);

/* dapple_mapping_migrate(), for the texts that were stored beside a @mapping.
 * They may be NULL.
 */
DappleMapping dapple_lookup_successor (const gchar *mapping,
                                       const gchar *palette,
                                       const gchar *skip_colors);
