/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The dialog's page for old machines. */

#include <glib/gi18n-lib.h>

#include "core/applies.h"
#include "ui/machine/parts.h"
#include "ui/panel/hints.h"

typedef struct
{
  GtkWidget *screen_button, *save_button, *selection_button;
  GtkWidget *count, *changes;
  GtkWidget *sub_palettes, *marks;
} Page;

/* Its kind is `none` if there is no machine. */
static DappleMachine
get_machine (const DappleModel *model)
{
  return model->options.machine.machine == DAPPLE_MACHINE_NONE ?
             (DappleMachine) { 0 } :
             dapple_machine_options_get_row (&model->options.machine);
}

static void
take_screen_size (DappleModel *model)
{
  DappleMachine machine = get_machine (model);

  g_object_set (model->config, "width", machine.screen_width, "height",
                machine.screen_height, "fit", "crop", NULL);
}

static gboolean
is_unused (const DappleModel *model)
{
  return get_machine (model).kind != DAPPLE_MACHINE_NONE &&
         ! model->intent.has_outcome;
}

/* The job itself warns of any palette but the default. */
static gboolean
chooses_colors (const DappleModel *model)
{
  const DappleArgument *palette = dapple_setting_find ("palette");

  return dapple_argument_is_default (palette, &model->settings) &&
         ! dapple_argument_applies (palette, &model->settings,
                                    dapple_job_get_options (model->job));
}

static const DappleHint hints[] = {
  { N_("Only a new image can obey a machine."), is_unused,
    .remedy = N_("Make a New Image"), .name = "output", .value = "new-image" },
  { .text = N_(
        "This machine chooses its own colours, and does not use the palette."),
    .applies = chooses_colors },
  { 0 },
};

static void
show_counts (const Page *page, const DappleTiled *tiled)
{
  gint              limit = tiled->machine.max_tiles;
  gint              n_changed = 0;
  g_autofree gchar *count = NULL;
  g_autofree gchar *kind = NULL;
  g_autofree gchar *changes = NULL;

  for (gint place = 0; place < tiled->n_places; place++)
    n_changed += tiled->changed[place];

  count = limit > 0 ?
              g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d of %d tile",
                                            "%d of %d tiles", limit),
                               tiled->n_tiles, limit) :
              g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d tile",
                                            "%d tiles", tiled->n_tiles),
                               tiled->n_tiles);

  /* Translators: the different tiles that the picture would have with no limit,
   * and how many of its tiles were changed.
   */
  changes = g_strdup_printf (_("Without the limit: %d. Changed: %d."),
                             tiled->n_tiles_wanted, n_changed);

  /* Translators: what the picture was taken for, and a number of tiles. */
  kind = g_strdup_printf (
      tiled->is_transparent ? _("Sprite, %s") : _("Screen, %s"), count);
  dapple_label_set_text (page->count, kind);
  dapple_label_set_text (page->changes, n_changed > 0 ? changes : "");
}

static void
show_screen_button (const Page          *page,
                    const DappleMachine *machine,
                    const DappleTiled   *tiled)
{
  g_autofree gchar *label = g_strdup_printf (_("Fit to the screen, %d × %d"),
                                             machine->screen_width,
                                             machine->screen_height);

  dapple_label_set_text (page->screen_button, label);
  dapple_widget_set_shown (
      page->screen_button,
      machine->screen_width > 0 &&
          (! tiled || (! tiled->is_transparent &&
                       (tiled->columns * DAPPLE_TILE != machine->screen_width ||
                        tiled->rows * DAPPLE_TILE != machine->screen_height))));
}

static void
show_model (const Page *page, const DappleModel *model)
{
  DappleMachine      machine = get_machine (model);
  const DappleTiled *tiled = dapple_model_get_tiled (model);
  gboolean           is_current = tiled && ! model->error &&
                        ! dapple_model_is_busy (model);

  show_screen_button (page, &machine, model->error ? NULL : tiled);
  if (tiled)
    show_counts (page, tiled);
  dapple_sub_palettes_show (page->sub_palettes, tiled);

  dapple_widget_set_shown (gtk_widget_get_parent (page->count), tiled != NULL);
  dapple_widget_set_shown (page->marks, tiled != NULL);
  gtk_widget_set_sensitive (page->count, is_current);
  dapple_widget_set_shown (page->selection_button, model->image != NULL);
  gtk_widget_set_sensitive (page->selection_button, tiled != NULL);
  dapple_widget_set_shown (page->save_button, tiled && model->image);
  gtk_widget_set_sensitive (page->save_button, is_current);
}

static void
clear_entry (GtkEntry *entry)
{
  gtk_entry_set_text (entry, "");
}

static DappleRow *
add_text_row (DapplePanel *panel,
              const gchar *name,
              const gchar *placeholder,
              const gchar *clearing)
{
  DappleRow *row = dapple_panel_add_row (
      panel, panel->pages[DAPPLE_PAGE_MACHINE], name, NULL);

  gtk_entry_set_placeholder_text (GTK_ENTRY (row->control), placeholder);
  dapple_box_add_tool (row->line, GIMP_ICON_EDIT_CLEAR, clearing,
                       G_CALLBACK (clear_entry), row->control);

  return row;
}

void
dapple_machine_page_add (DappleDialog *dialog)
{
  DapplePanel *panel = dialog->panel;
  GtkWidget   *box = panel->pages[DAPPLE_PAGE_MACHINE];
  Page        *page = dapple_widget_new_state (box, sizeof *page, NULL);
  DappleRow   *spare;

  page->screen_button = dapple_button_new (
      "", NULL, G_CALLBACK (take_screen_size), dialog->model);
  page->count = gtk_label_new ("");
  page->changes = dapple_dim_label_new ("");
  gtk_label_set_ellipsize (GTK_LABEL (page->changes), PANGO_ELLIPSIZE_END);
  page->sub_palettes = dapple_sub_palettes_new (dialog->model);
  page->marks = dapple_tile_marks_new (dialog, box);
  page->save_button = dapple_button_new (
      _("Save the Files..."),
      _("Save what the preview shows, for the machine’s tools to import"),
      G_CALLBACK (dapple_machine_save_files), dialog);

  dapple_panel_add_row (panel, box, "machine", NULL);
  dapple_panel_add_row (panel, box, "purpose", NULL);
  gtk_container_add (GTK_CONTAINER (box), page->screen_button);
  for (const DappleArgument *row = dapple_machine_table; row->name; row++)
    if (g_str_has_prefix (row->name, "custom-"))
      dapple_panel_add_row (panel, box, row->name, NULL);

  dapple_panel_add_row (panel, box, "max-tiles", NULL);
  gtk_container_add (
      GTK_CONTAINER (box),
      dapple_hbox_new (2 * DAPPLE_SPACING, page->count, page->changes, NULL));
  spare = add_text_row (panel, "spare", _("Click tiles"), _("Spare nothing"));
  page->selection_button = dapple_box_add_tool (
      spare->line, GIMP_ICON_SELECTION, _("Spare the selection"),
      G_CALLBACK (dapple_spare_selection), dialog);

  gtk_container_add (GTK_CONTAINER (box), page->sub_palettes);
  add_text_row (panel, "sub-palettes", _("Click one above"), _("Unlock all"));
  gtk_container_add (GTK_CONTAINER (box), page->marks);
  gtk_container_add (GTK_CONTAINER (box), page->save_button);

  dapple_hints_add (dialog, hints);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), page);
}
