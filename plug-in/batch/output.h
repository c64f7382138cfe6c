/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Outputs, which appear under their name whole or not at all, and never in the
 * place of an input. What the disk refuses is a G_FILE_ERROR.
 */

#pragma once

#include "batch/warnings.h"
#include "batch/writers.h"

/* An array of one DappleOutputFile, which takes over the @bytes. */
GArray *dapple_output_files_new_single (const gchar *suffix, GByteArray *bytes);

/* Once all is protected, it is safe from any thread. */
typedef struct
{
  gchar          *folder;
  gboolean        overwrite;
  DappleWarnings *warnings; /* of the whole batch */
  GHashTable     *kept_ids; /* the ids of files */

  /* Atomic. The first includes the second. */
  gint n_files, n_unchanged;
} DappleOutputs;

void dapple_outputs_init (DappleOutputs *outputs,
                          const gchar   *folder,
                          gboolean       overwrite);
void dapple_outputs_clear (DappleOutputs *outputs);

/* The file at @path, under any name, is never written over. It may be NULL. */
void     dapple_outputs_protect (DappleOutputs *outputs, const gchar *path);
gboolean dapple_outputs_check_not_protected (const DappleOutputs *outputs,
                                             const gchar         *path,
                                             GError             **error);

gchar *dapple_outputs_get_path (const DappleOutputs *outputs,
                                const gchar         *stem,
                                const gchar         *suffix);

/* Writes the DappleOutputFiles of one picture, or none if one is in the way. */
gboolean dapple_outputs_write (DappleOutputs *outputs,
                               const gchar   *stem,
                               const GArray  *files,
                               GError       **error);

/* Replaces whatever is at @path, and makes missing folders. */
gboolean dapple_output_write (const gchar      *path,
                              const GByteArray *bytes,
                              GError          **error);
