/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The column of controls: the main settings, then pages for the rest. */

#pragma once

#include "ui/model/model.h"
#include "ui/widgets/row.h"

/* In the order of the job, which is that of their tabs. */
typedef enum
{
  DAPPLE_PAGE_SIZE,
  DAPPLE_PAGE_TONES,
  DAPPLE_PAGE_COLORS,
  DAPPLE_PAGE_MATERIALS,
  DAPPLE_PAGE_EDGES,
  DAPPLE_PAGE_GRID,
  DAPPLE_PAGE_MACHINE,
  DAPPLE_N_PAGES,
} DapplePage;

typedef struct
{
  GtkWidget *box;
  GtkWidget *head; /* for the dialog to put above all else */

  /* A page is a vertical box that scrolls, about 330 by 330 pixels. It has a
   * tab while anything in it is shown, and the tab is marked while one of its
   * rows is off its default.
   */
  GtkWidget *pages[DAPPLE_N_PAGES];

  /*< private >*/
  DappleModel  *model;
  GHashTable   *rows; /* by their arguments' names */
  GtkSizeGroup *labels, *page_labels;
  GtkNotebook  *notebook;
  GtkWidget    *strip;
  GtkWidget    *foot;
  GtkWidget    *foot_note;

  gchar         *message;
  GtkMessageType message_type;
  DappleRow     *message_row;
  GtkWidget     *note; /* where the message is now */
  gboolean is_told;    /* it is a tool's, and stays until a setting changes */
} DapplePanel;

DapplePanel *dapple_panel_new (DappleModel *model);

/* A procedure's own page, before those. */
GtkWidget *dapple_panel_add_page (DapplePanel *panel, const gchar *title);

void dapple_panel_turn_to (DapplePanel *panel, GtkWidget *page);

/* Adds the argument @name to @page, or with NULL below the pages, where it is
 * always in view. With no @control it gets the usual one for its type. A row
 * that the argument already had goes.
 */
DappleRow *dapple_panel_add_row (DapplePanel *panel,
                                 GtkWidget   *page,
                                 const gchar *name,
                                 GtkWidget   *control);

/* The same with the argument's label before the @control. */
DappleRow *dapple_panel_add_labelled_row (DapplePanel *panel,
                                          GtkWidget   *page,
                                          const gchar *name,
                                          GtkWidget   *control);

/* A usual row in the head, where those that start the job stand side by side.
 */
DappleRow *dapple_panel_add_first_row (DapplePanel *panel, const gchar *name);

/* NULL if the argument has no row. Hiding "palette" hides the gallery too. */
DappleRow *dapple_panel_get_row (DapplePanel *panel, const gchar *name);

/* Shows a message under the row of the argument @name, or with NULL at the
 * foot, until the next change.
 */
void dapple_panel_tell (DapplePanel   *panel,
                        const gchar   *name,
                        GtkMessageType type,
                        const gchar   *text);
