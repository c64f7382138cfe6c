/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The popovers that save, rename and delete the user's looks. */

#pragma once

#include "lookup/look.h"
#include "ui/widgets/widgets.h"

/* Gets the look's new name, or NULL if it was deleted. */
typedef void (*DappleLookNamedFunc) (GtkWidget *button, const gchar *name);

/* Each opens below @button, and calls @done if the user goes through with it.
 */
void dapple_look_ask_to_save (GtkWidget          *button,
                              DappleLook         *look,
                              const gchar        *name,
                              DappleLookNamedFunc done);
void dapple_look_ask_to_rename (GtkWidget          *button,
                                const gchar        *name,
                                DappleLookNamedFunc done);
void dapple_look_ask_to_delete (GtkWidget          *button,
                                const gchar        *name,
                                DappleLookNamedFunc done);
