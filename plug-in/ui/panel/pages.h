/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The panel's notebook. Its tabs stand in a column, so any number of them fit
 * in any language.
 */

#pragma once

#include "ui/widgets/widgets.h"

GtkNotebook *dapple_pages_new (void);

/* Returns the new page's box. The first page is open. */
GtkWidget *dapple_pages_add (GtkNotebook *pages,
                             gint         place,
                             const gchar *title,
                             const gchar *help);

/* The number of the page that @widget is or is on, or -1. */
gint dapple_pages_find (GtkNotebook *pages, gpointer widget);

/* Hides the pages that show nothing, and marks those with a row whose value in
 * @config is not the default.
 */
void dapple_pages_refresh (GtkNotebook *pages, GObject *config);
