/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding the files that a file name, a folder or a glob stands for. */

#pragma once

#include <gio/gio.h>

#include "batch/likeness.h"
#include "batch/recipes.h"
#include "batch/warnings.h"
#include "formats/rules.h"

/* All that a batch or its dialog knows of a file. It owns it, but for the
 * recipe. Only one thread at a time works on it.
 */
typedef struct
{
  gchar *path;
  gchar *name;        /* as rules see it */
  gchar *stem;        /* of the output: any mirrored folders, and a name with no
                         extension, unless it is copied */
  gchar       *guide; /* the path of its guide, or NULL */
  DappleAction action;

  /* From dapple_input_take_rules(). */
  DappleLook    *values;
  DappleTogether together;
  gchar         *kin; /* equal for those that may be of one set */

  /* Once it is read. */
  DappleLikeness *likeness; /* with none, it stays alone */
  DapplePictures *kept;     /* NULL, or what need not be read again */
  gint            n_layers;

  /* In a batch. */
  const DappleRecipe *recipe; /* NULL if it is copied */
  DappleJob          *job;    /* as its set has decided, until it is written */
  GError             *error;
} DappleInput;

/* Returns at least one DappleInput, sorted by path. A search through
 * subfolders stays out of @output_folder. What the user may have meant, but is
 * passed over, goes into @warnings, unless that is NULL. The @rules, which may
 * be NULL too, say which files are skipped and which are copied.
 */
GPtrArray *dapple_inputs_find (const gchar       *input,
                               gboolean           recursive,
                               const gchar       *output_folder,
                               const DappleRules *rules,
                               DappleWarnings    *warnings,
                               GCancellable      *cancellable,
                               GError           **error);

/* By their paths. */
gint dapple_inputs_compare (gconstpointer a, gconstpointer b);

void dapple_input_free (DappleInput *input);
