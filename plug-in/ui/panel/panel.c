/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/panel.h"

#include <glib/gi18n-lib.h>

#include "core/applies.h"
#include "core/error.h"
#include "ui/model/config.h"
#include "ui/panel/mapping-combo.h"
#include "ui/panel/pages.h"
#include "ui/panel/strip.h"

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
} pages[] = {
  [DAPPLE_PAGE_SIZE] = { N_("Size"), N_("Reduce the picture to a sprite") },
  [DAPPLE_PAGE_TONES] = { N_("Tones"),
                          N_("Adjust the picture before it is dithered") },
  [DAPPLE_PAGE_COLORS] = { N_("Colours"),
                           N_("How the palette’s colours are chosen") },
  [DAPPLE_PAGE_RAMPS] = { N_("Ramps"), N_("The colours of each material") },
  [DAPPLE_PAGE_PATTERN] = { N_("Pattern"),
                            N_("The size and place of the dots") },
  [DAPPLE_PAGE_SPRITES] = { N_("Sprites"),
                            N_("Sprite sheets and transparency") },
  [DAPPLE_PAGE_MACHINE] = { N_("Machine"),
                            N_("Obey the limits of an old console or computer") },
};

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
dapple_panel_set_page_applies (DapplePanel *panel,
                               GtkWidget   *page,
                               gboolean     applies)
{
  dapple_widget_set_shown (page, applies);
  dapple_pages_refresh (panel->notebook, G_OBJECT (panel->model->config));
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
  if (page == panel->head)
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

/* What does not apply is hidden. The main settings are only dimmed, so that
 * nothing jumps under the pointer.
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
      gboolean   applies = dapple_argument_applies (
          setting, &settings,
          model->job ? dapple_job_get_options (model->job) : NULL);

      if (setting->when == DAPPLE_WHEN_ALWAYS)
        continue;

      if (setting->group != DAPPLE_GROUP_MAIN ||
          setting->kind == DAPPLE_KIND_TEXT)
        dapple_widget_set_shown (GTK_WIDGET (row), applies);
      else
        dapple_row_set_applies (row, applies);
    }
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
show_model (DapplePanel *panel)
{
  const DappleModel *model = panel->model;

  show_what_applies (panel);
  show_skipped (panel);
  dapple_pages_refresh (panel->notebook, G_OBJECT (model->config));

  if (panel->is_told && ! model->error)
    return;

  if (model->error)
    set_message (panel, dapple_error_get_argument (model->error),
                 GTK_MESSAGE_ERROR, model->error->message);
  else
    set_message (panel, NULL, GTK_MESSAGE_INFO, NULL);
}

static gint
compare_places (gconstpointer a, gconstpointer b)
{
  return ((const DappleArgument *) a)->place -
         ((const DappleArgument *) b)->place;
}

static void
add_setting (DapplePanel *panel, GtkWidget *page, const gchar *name)
{
  if (g_str_equal (name, "mapping"))
    dapple_panel_add_labelled_row (panel, page, name,
                                   dapple_mapping_combo_new (panel->model));
  else
    dapple_panel_add_row (panel, page, name, NULL);
}

static void
add_group (DapplePanel *panel, GtkWidget *page, DappleGroup group)
{
  g_autoptr (GList) rows = NULL;

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->group == group)
      rows = g_list_append (rows, (gpointer) row);

  rows = g_list_sort (rows, compare_places);
  for (GList *row = rows; row; row = row->next)
    add_setting (panel, page, ((const DappleArgument *) row->data)->name);
}

DapplePanel *
dapple_panel_new (DappleModel *model)
{
  DapplePanel *panel = g_object_new (dapple_panel_get_type (), NULL);

  panel->model = model;

  add_group (panel, GTK_WIDGET (panel), DAPPLE_GROUP_MAIN);
  gtk_container_add (GTK_CONTAINER (panel), dapple_strip_new (model));

  add_group (panel, dapple_panel_get_page (panel, DAPPLE_PAGE_TONES),
             DAPPLE_GROUP_TONES);
  add_group (panel, dapple_panel_get_page (panel, DAPPLE_PAGE_COLORS),
             DAPPLE_GROUP_COLORS);
  add_group (panel, dapple_panel_get_page (panel, DAPPLE_PAGE_PATTERN),
             DAPPLE_GROUP_PATTERN);
  add_group (panel, dapple_panel_get_page (panel, DAPPLE_PAGE_SPRITES),
             DAPPLE_GROUP_SPRITES);

  dapple_model_watch (model, G_CALLBACK (show_model), panel);
  g_signal_connect_object (model->config, "notify", G_CALLBACK (forget_told),
                           panel, G_CONNECT_SWAPPED);
  g_signal_connect_object (panel->notebook, "switch-page",
                           G_CALLBACK (place_message), panel,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  return panel;
}
