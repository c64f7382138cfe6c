/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/panel.h"

#include <glib/gi18n-lib.h>

#include "core/applies.h"
#include "core/error.h"
#include "image/call.h"
#include "ui/model/config.h"
#include "ui/panel/pages.h"
#include "ui/panel/pattern-combo.h"
#include "ui/panel/strip.h"

#define WIDTH    430
#define HEAD_GAP 24

static const struct
{
  const gchar *title;
  const gchar *help;
  const gchar *settings;
} pages[] = {
  [DAPPLE_PAGE_SIZE] = { N_("Size"), N_("Reduce the picture to a sprite"),
                         "width height fit reducer" },
  [DAPPLE_PAGE_TONES] = { N_("Tones"),
                          N_("Make the picture lighter, darker or sharper"),
                          "black-point white-point brightness contrast gamma saturation hue sharpen ramp-shift" },
  [DAPPLE_PAGE_COLORS] = { N_("Colours"),
                           N_("How the palette’s colours are chosen"),
                           "grain pairs tone spacing order reverse keep-palette-colors bias source-palette skip-colors" },
  [DAPPLE_PAGE_MATERIALS] = { N_("Materials"),
                              N_("The parts of a sprite, with their colours and dots"),
                              "ramps" },
  [DAPPLE_PAGE_EDGES] = { N_("Edges"),
                          N_("Lines, the outline and transparency"),
                          "lines outline outline-color alpha alpha-threshold key-color background" },
  [DAPPLE_PAGE_GRID] = { N_("Grid"),
                         N_("A sheet’s cells, chunky pixels, and where the dots lie"),
                         "cell-width cell-height cell-margin cell-spacing cells-as-frames pixel-size anchor offset-x offset-y seed" },
  [DAPPLE_PAGE_MACHINE] = { N_("Machine"),
                            N_("Obey the limits of an old console or computer"),
                            "" },
};

/* The choice of mapping, which says what Automatic comes to. */

static void
show_mapping (GtkComboBox *combo, const DappleModel *model)
{
  GtkTreeModel *choices = gtk_combo_box_get_model (combo);
  DappleMapping mapping = model->job && model->settings.mapping ==
                                            DAPPLE_MAPPING_AUTO ?
                              dapple_job_get_settings (model->job)->mapping :
                              DAPPLE_MAPPING_AUTO;
  const gchar  *label =
      mapping == DAPPLE_MAPPING_SPRITE ? _("Automatic: sprite") :
       mapping == DAPPLE_MAPPING_RAMP   ? _("Automatic: ramp") :
       mapping == DAPPLE_MAPPING_COLOR  ? _("Automatic: colour") :
                                          _("Automatic");
  g_autofree gchar *old = NULL;
  GtkTreeIter       iter;

  gtk_tree_model_get_iter_first (choices, &iter);
  gtk_tree_model_get (choices, &iter, 0, &old, -1);
  if (! g_str_equal (old, label))
    gtk_list_store_set (GTK_LIST_STORE (choices), &iter, 0, label, -1);
}

static GtkWidget *
create_mapping_combo (DappleModel *model)
{
  GtkWidget *combo = dapple_combo_tame (gtk_combo_box_text_new ());

  for (const DappleChoice *choice = dapple_setting_find ("mapping")->choices;
       choice->name; choice++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo), choice->name,
                               _(choice->label));

  dapple_model_watch (model, G_CALLBACK (show_mapping), combo);

  return combo;
}

GtkWidget *
dapple_panel_add_page (DapplePanel *panel, const gchar *title)
{
  return dapple_pages_add (
      panel->notebook,
      gtk_notebook_get_n_pages (panel->notebook) - DAPPLE_N_PAGES, title, NULL);
}

void
dapple_panel_turn_to (DapplePanel *panel, GtkWidget *page)
{
  gtk_notebook_set_current_page (panel->notebook,
                                 dapple_pages_find (panel->notebook, page));
}

static gboolean
is_on_page (DapplePanel *panel, gpointer widget)
{
  return dapple_pages_find (panel->notebook, widget) >= 0;
}

static GtkSizeGroup *
get_labels (DapplePanel *panel, GtkWidget *page)
{
  if (page == panel->head || page == panel->pages[DAPPLE_PAGE_MATERIALS])
    return NULL;

  return is_on_page (panel, page) ? panel->page_labels : panel->labels;
}

DappleRow *
dapple_panel_add_row (DapplePanel *panel,
                      GtkWidget   *page,
                      const gchar *name,
                      GtkWidget   *control)
{
  DappleRow *old = dapple_panel_get_row (panel, name);
  DappleRow *row = dapple_row_new (G_OBJECT (panel->model->config), name,
                                   control, get_labels (panel, page));

  if (old)
    dapple_widget_set_shown (GTK_WIDGET (old), FALSE);
  if (is_on_page (panel, page) && ! control)
    dapple_widget_ignore_wheel (row->control);

  gtk_container_add (GTK_CONTAINER (page ? page : panel->foot),
                     GTK_WIDGET (row));
  g_hash_table_insert (panel->rows, g_strdup (name), row);

  return row;
}

DappleRow *
dapple_panel_add_labelled_row (DapplePanel *panel,
                               GtkWidget   *page,
                               const gchar *name,
                               GtkWidget   *control)
{
  DappleRow *row = dapple_panel_add_row (panel, page, name, control);

  dapple_row_add_label (row, get_labels (panel, page));
  if (is_on_page (panel, page))
    dapple_widget_ignore_wheel (control);

  return row;
}

DappleRow *
dapple_panel_add_first_row (DapplePanel *panel, const gchar *name)
{
  gtk_widget_show (panel->head);

  return dapple_panel_add_row (panel, panel->head, name, NULL);
}

DappleRow *
dapple_panel_get_row (DapplePanel *panel, const gchar *name)
{
  return name ? g_hash_table_lookup (panel->rows, name) : NULL;
}

/* Under its row if that is in view, or else at the foot. */
static void
place_message (DapplePanel *panel)
{
  DappleRow *row = panel->message_row;
  gint       page = dapple_pages_find (panel->notebook, row);
  gboolean   is_in_view =
      row && gtk_widget_get_visible (GTK_WIDGET (row)) &&
      (page < 0 || page == gtk_notebook_get_current_page (panel->notebook));
  GtkWidget *note = is_in_view ? row->note : panel->foot_note;

  if (panel->note && panel->note != note)
    dapple_note_set (panel->note, panel->message_type, NULL);

  dapple_note_set (note, panel->message_type, panel->message);
  panel->note = note;
}

static void
set_message (DapplePanel   *panel,
             const gchar   *name,
             GtkMessageType type,
             const gchar   *text)
{
  DappleRow *row = dapple_panel_get_row (panel, name);
  gboolean   has_moved = row != panel->message_row;

  g_clear_pointer (&panel->message, g_free);
  panel->message_row = row;
  panel->message_type = type;
  if (text)
    panel->message = dapple_config_reword (G_OBJECT (panel->model->config),
                                           panel->model->drawables, text);

  if (has_moved && is_on_page (panel, row))
    gtk_notebook_set_current_page (panel->notebook,
                                   dapple_pages_find (panel->notebook, row));

  place_message (panel);
}

void
dapple_panel_tell (DapplePanel   *panel,
                   const gchar   *name,
                   GtkMessageType type,
                   const gchar   *text)
{
  set_message (panel, name, type, text);
  panel->is_told = TRUE;
}

static void
forget_told (DapplePanel *panel)
{
  panel->is_told = FALSE;
}

static void
show_row (DapplePanel *panel, const gchar *name, gboolean shown)
{
  if (dapple_panel_get_row (panel, name))
    dapple_widget_set_shown (GTK_WIDGET (dapple_panel_get_row (panel, name)),
                             shown);
}

static gboolean
is_faulty (const DappleModel *model, const DappleArgument *row)
{
  return model->error &&
         g_strcmp0 (dapple_error_get_argument (model->error), row->name) == 0;
}

/* What needs another setting is hidden. The rest, and those that are always in
 * view, are only dimmed, so that nothing jumps under the pointer.
 */
static void
show_what_applies (DapplePanel *panel)
{
  const DappleModel    *model = panel->model;
  const DappleSettings *decided = model->job ?
                                      dapple_job_get_settings (model->job) :
                                      &model->settings;
  DappleSettings        settings = model->error ? model->settings : *decided;

  if (settings.mapping == DAPPLE_MAPPING_AUTO)
    settings.mapping = decided->mapping;

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    {
      DappleRow *row = dapple_panel_get_row (panel, setting->name);
      gboolean   applies = is_faulty (model, setting) ||
                         dapple_argument_applies (
                             setting, &settings,
                             model->job ? dapple_job_get_options (model->job) :
                                          NULL);

      if (setting->when != DAPPLE_WHEN_ALWAYS &&
          (is_on_page (panel, row) || setting->kind == DAPPLE_KIND_TEXT))
        dapple_widget_set_shown (GTK_WIDGET (row), applies);
      else
        dapple_row_set_applies (row, applies);
    }

  /* A faulty text stays in view, or it could not be mended. */
  for (const DappleArgument *row = dapple_machine_table; row->name; row++)
    show_row (panel, row->name,
              dapple_machine_options_apply (&model->options.machine, row) ||
                  is_faulty (model, row));

  show_row (
      panel, "fit",
      dapple_argument_applies (dapple_arguments_find (dapple_size_table, "fit"),
                               &settings, &model->options));
  show_row (panel, "cells-as-frames",
            settings.cell_width > 0 || settings.cell_height > 0);

  /* The swatches set this. Its row is for seeing all of it, and for errors. */
  show_row (panel, "skip-colors",
            *model->settings.skip_colors ||
                gtk_widget_is_focus (
                    dapple_panel_get_row (panel, "skip-colors")->control));

  /* A gradient is no material. */
  dapple_widget_set_shown (panel->strip,
                           settings.mapping != DAPPLE_MAPPING_SPRITE);
}

static void
refresh_pages (DapplePanel *panel)
{
  dapple_pages_refresh (panel->notebook, G_OBJECT (panel->model->config));
}

static void
show_model (DapplePanel *panel)
{
  const DappleModel *model = panel->model;

  show_what_applies (panel);
  refresh_pages (panel);

  if (panel->is_told && ! model->error)
    return;

  if (model->error)
    set_message (panel, dapple_error_get_argument (model->error),
                 GTK_MESSAGE_ERROR, model->error->message);
  else
    set_message (panel, NULL, GTK_MESSAGE_INFO, NULL);
}

static void
add_settings (DapplePanel *panel, GtkWidget *box, const gchar *settings)
{
  g_auto (GStrv) names = g_strsplit (settings, " ", -1);

  for (gsize i = 0; names[i]; i++)
    if (dapple_config_find_argument (panel->model->config, names[i]))
      dapple_panel_add_row (panel, box, names[i], NULL);
}

static void
add_side_by_side (DapplePanel *panel, const gchar *settings)
{
  GtkWidget *line = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing",
                                  DAPPLE_SPACING, NULL);

  gtk_container_add (GTK_CONTAINER (panel->box), line);
  add_settings (panel, line, settings);
}

static void
add_combo (DapplePanel *panel, const gchar *name, GtkWidget *combo)
{
  dapple_panel_add_labelled_row (panel, panel->box, name, combo);
  g_object_bind_property (panel->model->config, name, combo, "active-id",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

/* Taking the notebook apart turns its pages. */
static void
clear (DapplePanel *panel)
{
  g_signal_handlers_disconnect_by_data (panel->notebook, panel);
  g_signal_handlers_disconnect_by_data (panel->model->config, panel);
  g_hash_table_unref (panel->rows);
  g_object_unref (panel->labels);
  g_object_unref (panel->page_labels);
  g_free (panel->message);
}

DapplePanel *
dapple_panel_new (DappleModel *model)
{
  GtkWidget   *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  DapplePanel *panel = dapple_widget_new_state (box, sizeof *panel,
                                                G_CALLBACK (clear));

  panel->box = box;
  panel->model = model;
  panel->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  panel->labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  panel->page_labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  panel->notebook = dapple_pages_new ();
  panel->head = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing",
                              HEAD_GAP, NULL);
  panel->foot = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  panel->foot_note = dapple_note_new ();
  panel->strip = dapple_strip_new (model);

  g_object_set (box, "width-request", WIDTH, "hexpand", FALSE, NULL);
  gtk_box_pack_end (GTK_BOX (box), panel->foot_note, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (box), panel->foot, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (box), GTK_WIDGET (panel->notebook), TRUE, TRUE, 0);
  dapple_widget_set_shown (panel->head, FALSE);

  add_settings (panel, panel->box, "palette");
  add_combo (panel, "mapping", create_mapping_combo (model));
  add_combo (panel, "pattern", dapple_pattern_combo_new (model, FALSE));
  add_settings (panel, panel->box, "custom-pattern");
  add_side_by_side (panel, "bayer-size spread");
  add_side_by_side (panel, "threshold strength");
  gtk_container_add (GTK_CONTAINER (panel->box), panel->strip);

  for (DapplePage page = 0; page < DAPPLE_N_PAGES; page++)
    {
      panel->pages[page] = dapple_pages_add (
          panel->notebook, page, _(pages[page].title), _(pages[page].help));
      add_settings (panel, panel->pages[page], pages[page].settings);
    }

  dapple_model_watch (model, G_CALLBACK (show_model), panel);

  /* Again once the pages have hidden or shown rows of their own. */
  g_signal_connect_data (model, "changed", G_CALLBACK (refresh_pages), panel,
                         NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (model->config, "notify", G_CALLBACK (forget_told),
                            panel);
  g_signal_connect_data (panel->notebook, "switch-page",
                         G_CALLBACK (place_message), panel, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  return panel;
}
