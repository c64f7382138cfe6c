/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The control for one argument, with room for tools and a note. */

#pragma once

#include "ui/widgets/widgets.h"

G_DECLARE_FINAL_TYPE (DappleRow, dapple_row, DAPPLE, ROW, GtkBox)

struct _DappleRow
{
  GtkBox parent_instance;

  GParamSpec *pspec;
  GtkWidget  *line; /* the label, the control and any tools */
  GtkWidget  *control;
  GtkWidget  *note;
};

/* A row round @control, or round the usual control for the argument @name if
 * that is NULL. A label beside the control joins @labels, if there are any.
 */
DappleRow *dapple_row_new (GObject      *config,
                           const gchar  *name,
                           GtkWidget    *control,
                           GtkSizeGroup *labels);

/* For a row with a control of its own: gives that its label, name and help. */
void dapple_row_add_label (DappleRow *row, GtkSizeGroup *labels);

void dapple_row_set_applies (DappleRow *row, gboolean applies);
