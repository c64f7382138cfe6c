/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A window that shows how far a batch is, can stop it, and tells the outcome.
 */

#pragma once

#include "ui/dialog.h"

typedef struct _DappleProgressDialog DappleProgressDialog;

DappleProgressDialog *dapple_progress_dialog_new (DappleDialog *parent);

/* The report of a DappleProgress. It returns FALSE once Stop is pressed. */
gboolean dapple_progress_dialog_report (gdouble fraction, gpointer dialog);

/* Shows the outcome until the user closes the window, and frees it. Returns
 * whether the batch ran to its end with no @error.
 */
gboolean dapple_progress_dialog_finish (DappleProgressDialog *dialog,
                                        gint                  n_written,
                                        const gchar          *warnings,
                                        const GError         *error);
