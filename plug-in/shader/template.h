/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Filling in the files of templates/.
 *
 * @NAME@ stands for a value. The lines from "@if NAME" to "@else" or "@end"
 * stay only if there is such a value, so a shader has just what its look needs.
 */

#pragma once

#include <glib.h>

/* From the names, which are static, to their texts. */
typedef GHashTable DappleValues;

DappleValues *dapple_values_new (void);
void          dapple_values_set (DappleValues *values,
                                 const gchar  *name,
                                 const gchar  *format,
                                 ...) G_GNUC_PRINTF (3, 4);

/* With no line end after it. What a value holds is never filled in itself. */
gchar *dapple_template_fill (const gchar *name, DappleValues *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleValues, g_hash_table_unref)
