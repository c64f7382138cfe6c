/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A window that shows how far a batch is, can stop it, and tells the outcome.
 */

#pragma once

#include "batch/batch.h"
#include "ui/dialog.h"

typedef struct _DappleProgressDialog DappleProgressDialog;

typedef enum
{
  DAPPLE_SEQUEL_NONE,      /* it ran to its end with no error */
  DAPPLE_SEQUEL_DIALOG,    /* back to the settings */
  DAPPLE_SEQUEL_OVERWRITE, /* once more, and replace what is in the way */
} DappleBatchSequel;

DappleProgressDialog *dapple_progress_dialog_new (DappleDialog *parent);

/* The report of a DappleProgress. It returns FALSE once Stop is pressed. */
gboolean dapple_progress_dialog_report (gdouble fraction, gpointer dialog);

/* Shows the report until the user closes the window, and frees the @dialog. */
DappleBatchSequel
dapple_progress_dialog_finish (DappleProgressDialog    *dialog,
                               const DappleBatchReport *report,
                               const GError            *error);
