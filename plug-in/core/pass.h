/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering a column of a layer from the top down, with its cells, blocks,
 * alpha and selection. Every front end comes through here.
 */

#pragma once

#include "core/sheet.h"

typedef struct _DapplePass DapplePass;

/* The sheet must outlive the pass. Several passes may share it. */
DapplePass *dapple_pass_new (const DappleSheet *sheet, gint x, gint width);
void        dapple_pass_free (DapplePass *pass);

/* Where a pass is between two runs, for a new one with the same sheet and
 * columns to go on from.
 */
GByteArray *dapple_pass_save (const DapplePass *pass);
void        dapple_pass_restore (DapplePass *pass, const guint8 *saved);

/* Fills the result, which spans the pass's columns and lies right below the
 * last one. Together the results must make up a dapple_sheet_grow_for_error().
 */
void dapple_pass_run (DapplePass *pass, const DappleViews *views);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePass, dapple_pass_free)
