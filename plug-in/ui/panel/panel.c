/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/panel.h"

#include <glib/gi18n-lib.h>

#include "core/applies.h"
#include "core/error.h"
#include "image/call.h"
#include "ui/model/config.h"
#include "ui/model/model.h"
#include "ui/panel/pages.h"
#include "ui/panel/pattern-combo.h"
#include "ui/panel/strip.h"
#include "ui/widgets/widgets.h"

#define WIDTH    430
#define HEAD_GAP 24

struct _DapplePanel
{
  GtkBox parent_instance;

  DappleModel  *model;
  GHashTable   *rows; /* by their arguments' names */
  GtkSizeGroup *labels, *page_labels;
  GtkNotebook  *notebook;
  GtkWidget    *pages[DAPPLE_N_PAGES];
  GtkWidget    *head;
  GtkWidget    *strip;
  GtkWidget    *foot;
  GtkWidget    *foot_note;

  gchar         *message;
  GtkMessageType message_type;
  DappleRow     *message_row;
  GtkWidget     *note; /* where the message is now */
  gboolean is_told;    /* it is a tool's, and stays until a setting changes */
};

G_DEFINE_FINAL_TYPE (DapplePanel, dapple_panel, GTK_TYPE_BOX)

static const struct
{
  const gchar *title;
  const gchar *help;
  const gchar *settings;
} pages[] = {
  [DAPPLE_PAGE_SIZE] = { N_("Size"), N_("Reduce the picture to a sprite"),
                         "" },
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

static void
dapple_panel_destroy (GtkWidget *widget)
{
  DapplePanel *panel = DAPPLE_PANEL (widget);

  /* Taking the notebook apart turns its pages. */
  if (panel->notebook)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&panel->notebook),
                                          panel);

  GTK_WIDGET_CLASS (dapple_panel_parent_class)->destroy (widget);
}

static void
dapple_panel_finalize (GObject *object)
{
  DapplePanel *panel = DAPPLE_PANEL (object);

  g_hash_table_unref (panel->rows);
  g_object_unref (panel->labels);
  g_object_unref (panel->page_labels);
  g_free (panel->message);

  G_OBJECT_CLASS (dapple_panel_parent_class)->finalize (object);
}

static void
dapple_panel_class_init (DapplePanelClass *klass)
{
  GTK_WIDGET_CLASS (klass)->destroy = dapple_panel_destroy;
  G_OBJECT_CLASS (klass)->finalize = dapple_panel_finalize;
}

static void
dapple_panel_init (DapplePanel *panel)
{
  panel->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  panel->labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  panel->page_labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  panel->notebook = dapple_pages_new ();
  panel->head = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing",
                              HEAD_GAP, NULL);
  panel->foot = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  panel->foot_note = dapple_note_new ();

  g_object_set (panel, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                DAPPLE_SPACING, "width-request", WIDTH, NULL);
  gtk_box_pack_end (GTK_BOX (panel), panel->foot_note, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (panel), panel->foot, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (panel), GTK_WIDGET (panel->notebook), TRUE, TRUE,
                    0);
  dapple_widget_set_shown (panel->head, FALSE);
}

GtkWidget *
dapple_panel_get_page (DapplePanel *panel, DapplePage page)
{
  if (! panel->pages[page])
    panel->pages[page] = dapple_pages_add (
        panel->notebook, page, _(pages[page].title), _(pages[page].help));

  return panel->pages[page];
}

GtkWidget *
dapple_panel_add_page (DapplePanel *panel, const gchar *title)
{
  return dapple_pages_add (panel->notebook, -1, title, NULL);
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

GtkWidget *
dapple_panel_get_head (DapplePanel *panel)
{
  return panel->head;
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
  DappleRow *frames = dapple_panel_get_row (panel, "cells-as-frames");

  if (settings.mapping == DAPPLE_MAPPING_AUTO)
    settings.mapping = decided->mapping;

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    {
      DappleRow *row = dapple_panel_get_row (panel, setting->name);
      gboolean   applies = dapple_argument_applies (
          setting, &settings,
          model->job ? dapple_job_get_options (model->job) : NULL);

      if (model->error && g_strcmp0 (dapple_error_get_argument (model->error),
                                     setting->name) == 0)
        applies = TRUE;

      if (setting->when != DAPPLE_WHEN_ALWAYS &&
          (is_on_page (panel, row) || setting->kind == DAPPLE_KIND_TEXT))
        dapple_widget_set_shown (GTK_WIDGET (row), applies);
      else
        dapple_row_set_applies (row, applies);
    }

  if (frames)
    dapple_widget_set_shown (GTK_WIDGET (frames), settings.cell_width > 0 ||
                                                      settings.cell_height > 0);

  /* A gradient is no material. */
  dapple_widget_set_shown (panel->strip,
                           settings.mapping != DAPPLE_MAPPING_SPRITE);
}

/* The swatches set this. Its row is for seeing all of it, and for errors. */
static void
show_skipped (DapplePanel *panel)
{
  DappleRow *row = dapple_panel_get_row (panel, "skip-colors");

  dapple_widget_set_shown (GTK_WIDGET (row),
                           *panel->model->settings.skip_colors ||
                               gtk_widget_is_focus (row->control));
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
  show_skipped (panel);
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

  gtk_container_add (GTK_CONTAINER (panel), line);
  add_settings (panel, line, settings);
}

static void
add_combo (DapplePanel *panel, const gchar *name, GtkWidget *combo)
{
  dapple_panel_add_labelled_row (panel, GTK_WIDGET (panel), name, combo);
  g_object_bind_property (panel->model->config, name, combo, "active-id",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

DapplePanel *
dapple_panel_new (DappleModel *model)
{
  DapplePanel *panel = g_object_new (dapple_panel_get_type (), NULL);

  panel->model = model;
  panel->strip = dapple_strip_new (model);

  add_settings (panel, GTK_WIDGET (panel), "palette");
  add_combo (panel, "mapping", create_mapping_combo (model));
  add_combo (panel, "pattern", dapple_pattern_combo_new (model, FALSE));
  add_settings (panel, GTK_WIDGET (panel), "custom-pattern");
  add_side_by_side (panel, "bayer-size spread");
  add_side_by_side (panel, "threshold strength");
  gtk_container_add (GTK_CONTAINER (panel), panel->strip);

  for (DapplePage page = 0; page < DAPPLE_N_PAGES; page++)
    if (*pages[page].settings)
      add_settings (panel, dapple_panel_get_page (panel, page),
                    pages[page].settings);

  dapple_model_watch (model, G_CALLBACK (show_model), panel);

  /* Again once the pages have hidden or shown rows of their own. */
  g_signal_connect_object (model, "changed", G_CALLBACK (refresh_pages), panel,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (model->config, "notify", G_CALLBACK (forget_told),
                           panel, G_CONNECT_SWAPPED);
  g_signal_connect_object (panel->notebook, "switch-page",
                           G_CALLBACK (place_message), panel,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  return panel;
}
