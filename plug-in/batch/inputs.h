/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding the files that a file name, a folder or a glob stands for. */

#pragma once

#include <gio/gio.h>

#include "batch/warnings.h"
#include "formats/rules.h"

typedef struct
{
  gchar *path;
  gchar *name;    /* as rules see it */
  gchar *stem;    /* of the output: any mirrored folders, and a name with no
                     extension, unless it is copied */
  gchar   *guide; /* the path of its guide, or NULL */
  gboolean is_copied;
} DappleInput;

/* Returns at least one DappleInput, sorted by path. A search through
 * subfolders stays out of @output_folder. What the user may have meant, but is
 * passed over, goes into @warnings, unless that is NULL. The @rules, which may
 * be NULL too, say which files are skipped and which are copied.
 */
GArray *dapple_inputs_find (const gchar       *input,
                            gboolean           recursive,
                            const gchar       *output_folder,
                            const DappleRules *rules,
                            DappleWarnings    *warnings,
                            GCancellable      *cancellable,
                            GError           **error);
