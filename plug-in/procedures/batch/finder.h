/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Follows what is typed as a batch's input, and finds its files on a thread. */

#pragma once

#include <libgimp/gimpui.h>

#include "procedures/batch/folder.h"

typedef struct _DappleFinder DappleFinder;

/* It takes over a new @folder, which comes twice: at once, and when it has been
 * measured.
 */
typedef void (*DappleFoundFunc) (gpointer data, DappleFolder *folder);

/* It rests while another window has the grab, as a running batch's has. */
DappleFinder *dapple_finder_new (GimpProcedureConfig *config,
                                 GtkWidget           *dialog,
                                 DappleFoundFunc      found,
                                 gpointer             data);
void          dapple_finder_free (DappleFinder *finder);
