/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the parts of a dialog share, and the parts that dialog.c puts together.
 */

#pragma once

#include "ui/model/config.h"
#include "ui/panel/panel.h"
#include "ui/preview/preview.h"

G_DECLARE_FINAL_TYPE (DappleDialog, dapple_dialog, DAPPLE, DIALOG, GimpDialog)

struct _DappleDialog
{
  GimpDialog parent_instance;

  DappleModel   *model;
  DapplePanel   *panel;
  DapplePreview *preview;
  GtkWidget     *palette_column; /* a box, with the looks and the gallery */
  GtkWidget     *hints;          /* a box of notes: see dapple_hints_add() */

  /*< private >*/
  const gchar *manual_page;
  GtkWidget   *body;
  gboolean     was_left;
  gulong       focus_handler;
};

GtkWidget *dapple_looks_button_new (DappleDialog *dialog);
GtkWidget *dapple_history_new (DappleDialog *dialog);
GtkWidget *dapple_gallery_new (DappleDialog *dialog);
GtkWidget *dapple_preview_pane_new (DappleDialog *dialog);

/* The buttons beside the panel's rows. */
void dapple_palette_tools_add (DappleDialog *dialog);
void dapple_pattern_tools_add (DappleDialog *dialog);
void dapple_row_tools_add (DappleDialog *dialog);

/* For a config that has the size and the machine. */
void dapple_size_page_add (DappleDialog *dialog);
void dapple_machine_page_add (DappleDialog *dialog);

/* A procedure may add this itself, in place of the plain row for `ramps`. */
void dapple_ramps_page_add (DappleDialog *dialog);

/* Puts the dialog's values on the clipboard as a Script-Fu call. */
void dapple_script_copy (DappleDialog *dialog);

/* Export Shader, in the menu of looks. */
void dapple_shader_dialog_run (DappleDialog *dialog);

/* Leaves the dialog's settings for the other dialogs to start from. */
void dapple_looks_save_last (DappleDialog *dialog);
