/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A popover that asks one thing. */

#pragma once

#include "ui/widgets/widgets.h"

typedef struct _DappleForm DappleForm;

/* The form stays open, and shows any error, unless this returns TRUE. */
typedef gboolean (*DappleFormFunc) (DappleForm *form, GError **error);

struct _DappleForm
{
  DappleFormFunc submit;
  gpointer       data;
  GtkWidget     *entry, *button, *note;
  GtkWidget     *box; /* what is added here stands above the note */
};

/* Shows it below @widget. With no @entry, the note takes its place. */
DappleForm *dapple_form_show (GtkWidget     *widget,
                              const gchar   *label,
                              GtkWidget     *entry,
                              const gchar   *verb,
                              DappleFormFunc submit,
                              gpointer       data);

/* Without the spaces round it, for g_free(). */
gchar *dapple_form_get_text (const DappleForm *form);
