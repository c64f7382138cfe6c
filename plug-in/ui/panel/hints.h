/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the dialog says under the preview, and the buttons that mend it. */

#pragma once

#include "ui/parts.h"

typedef struct
{
  /* Either an untranslated text and when it holds, */
  const gchar *text;
  gboolean (*applies) (const DappleModel *model);

  /* or a new text, which is NULL when there is nothing to say. */
  gchar *(*describe) (const DappleModel *model);

  /* A button's label. It gives the argument @name that @value, or it mends. */
  const gchar *remedy;
  const gchar *name, *value;
  void (*mend) (DappleDialog *dialog);
} DappleHint;

/* Those that every dialog gives. */
extern const DappleHint dapple_common_hints[];

/* Adds a table that ends with { 0 }. They are asked while the model has a job.
 */
void dapple_hints_add (DappleDialog *dialog, const DappleHint *hints);
