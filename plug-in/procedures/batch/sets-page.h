/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The page that lists a batch's sets, and has its rules. */

#pragma once

#include "procedures/batch/folder.h"
#include "ui/dialog.h"

typedef struct _DappleSetsPage DappleSetsPage;

/* It lasts as long as the @dialog. */
DappleSetsPage *dapple_sets_page_add (DappleDialog *dialog);

/* Lists the sets of a @folder that was arranged, or with NULL none. */
void dapple_sets_page_list (DappleSetsPage *page, const DappleFolder *folder);
void dapple_sets_page_select (DappleSetsPage *page, guint set);
