/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "ui/strip.h"

#define WIDTH           370
#define MIN_PAGE_HEIGHT 60

struct _DapplePanel
{
  GtkBox parent_instance;

  GimpProcedureDialog *dialog;
  DappleModel         *model;
  GHashTable          *rows; /* by their arguments' names */
  GtkSizeGroup        *labels;
  GtkWidget           *notebook;
  GtkWidget           *foot;
  GtkWidget           *foot_note;
  gint                 n_added_pages;

  gchar         *message;
  GtkMessageType message_type;
  DappleRow     *message_row;
  GtkWidget     *note; /* where the message is now */
  gboolean is_told;    /* it is a tool's, and stays until a setting changes */
};

G_DEFINE_FINAL_TYPE (DapplePanel, dapple_panel, GTK_TYPE_BOX)

static const struct
{
  DappleGroup  group;
  const gchar *title;
  const gchar *help;
} pages[] = {
  { DAPPLE_GROUP_TONES, N_("Tones"),
    N_("Adjust the picture before it is dithered") },
  { DAPPLE_GROUP_COLORS, N_("Colours"),
    N_("How the palette’s colours are chosen") },
  { DAPPLE_GROUP_PATTERN, N_("Pattern"),
    N_("The size and place of the dots") },
  { DAPPLE_GROUP_SPRITES, N_("Sprites"),
    N_("Sprite sheets and transparency") },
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
  panel->notebook = g_object_new (GTK_TYPE_NOTEBOOK, "scrollable", TRUE,
                                  "margin-top", DAPPLE_SPACING, "margin-bottom",
                                  DAPPLE_SPACING, NULL);
  panel->foot = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  panel->foot_note = dapple_note_new ();

  g_object_set (panel, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                DAPPLE_SPACING, "width-request", WIDTH, NULL);
  gtk_box_pack_end (GTK_BOX (panel), panel->foot_note, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (panel), panel->foot, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (panel), panel->notebook, TRUE, TRUE, 0);
}

/* Pages scroll, so that a message or a small screen hides no main control. */
static GtkWidget *
insert_page (DapplePanel *panel,
             const gchar *title,
             const gchar *help,
             gint         position)
{
  GtkWidget *page = g_object_new (GTK_TYPE_BOX, "orientation",
                                  GTK_ORIENTATION_VERTICAL, "spacing",
                                  DAPPLE_SPACING, "border-width", 6, NULL);
  GtkWidget *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
      "overlay-scrolling", FALSE, "min-content-height", MIN_PAGE_HEIGHT,
      "propagate-natural-height", TRUE, "child", page, NULL);
  GtkWidget *label = gtk_label_new (title);

  gtk_container_set_focus_vadjustment (
      GTK_CONTAINER (page),
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  gtk_widget_set_tooltip_text (label, help);
  gtk_widget_show_all (scroller);
  gtk_notebook_insert_page (GTK_NOTEBOOK (panel->notebook), scroller, label,
                            position);
  gtk_notebook_set_current_page (GTK_NOTEBOOK (panel->notebook), 0);

  return page;
}

GtkWidget *
dapple_panel_add_page (DapplePanel *panel, const gchar *title)
{
  return insert_page (panel, title, NULL, panel->n_added_pages++);
}

DappleRow *
dapple_panel_add_row (DapplePanel *panel,
                      GtkWidget   *page,
                      const gchar *name,
                      GtkWidget   *control)
{
  DappleRow *row = dapple_row_new (panel->dialog, name, control, panel->labels);

  gtk_container_add (GTK_CONTAINER (page ? page : panel->foot),
                     GTK_WIDGET (row));
  g_hash_table_insert (panel->rows, g_strdup (name), row);

  return row;
}

DappleRow *
dapple_panel_get_row (DapplePanel *panel, const gchar *name)
{
  return name ? g_hash_table_lookup (panel->rows, name) : NULL;
}

/* The number of the page that @row is on, or -1. */
static gint
find_page (DapplePanel *panel, DappleRow *row)
{
  GtkWidget *scroller = row ? gtk_widget_get_ancestor (
                                  GTK_WIDGET (row), GTK_TYPE_SCROLLED_WINDOW) :
                              NULL;

  return scroller ?
             gtk_notebook_page_num (GTK_NOTEBOOK (panel->notebook), scroller) :
             -1;
}

/* Under its row if that is in view, or else at the foot. */
static void
place_message (DapplePanel *panel)
{
  DappleRow *row = panel->message_row;
  gint       page = find_page (panel, row);
  gboolean   is_in_view =
      row && gtk_widget_get_visible (GTK_WIDGET (row)) &&
      (page < 0 ||
       page == gtk_notebook_get_current_page (GTK_NOTEBOOK (panel->notebook)));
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

  panel->message_row = row;
  panel->message_type = type;
  g_set_str (&panel->message, text);

  if (has_moved && find_page (panel, row) >= 0)
    gtk_notebook_set_current_page (GTK_NOTEBOOK (panel->notebook),
                                   find_page (panel, row));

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

/* A setting of the other mapping or of another pattern's own is hidden. The
 * rest stay where they are, so that nothing jumps under the pointer.
 */
static void
show_what_applies (DapplePanel *panel, DappleMapping mapping)
{
  DappleSettings settings = panel->model->settings;

  /* An output that cannot keep soft alpha cuts it. */
  if (panel->model->plan && settings.alpha == DAPPLE_ALPHA_KEEP)
    settings.alpha = dapple_plan_get_settings (panel->model->plan)->alpha;

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    {
      DappleRow *row = dapple_panel_get_row (panel, setting->name);
      gboolean   applies = dapple_setting_applies (setting, &settings, mapping);

      if (setting->when == DAPPLE_WHEN_RAMP ||
          setting->when == DAPPLE_WHEN_COLOR ||
          setting->when == DAPPLE_WHEN_CUSTOM)
        dapple_widget_set_shown (GTK_WIDGET (row), applies);
      else
        dapple_row_set_applies (row, applies);
    }
}

static void
show_automatic_mapping (DapplePanel *panel)
{
  GtkComboBox *combo =
      GTK_COMBO_BOX (dapple_panel_get_row (panel, "mapping")->control);
  GtkTreeModel *choices = gtk_combo_box_get_model (combo);
  const gchar  *label =
      dapple_mapping_resolve (DAPPLE_MAPPING_AUTO,
                               &panel->model->resources.palette) ==
              DAPPLE_MAPPING_RAMP ?
           _("Automatic: ramp") :
           _("Automatic: colour");
  g_autofree gchar *old = NULL;
  GtkTreeIter       iter;
  gint              column;

  g_object_get (combo, "label-column", &column, NULL);
  gtk_tree_model_iter_nth_child (choices, &iter, NULL, DAPPLE_MAPPING_AUTO);
  gtk_tree_model_get (choices, &iter, column, &old, -1);
  if (! g_str_equal (old, label))
    gtk_list_store_set (GTK_LIST_STORE (choices), &iter, column, label, -1);
}

static void
show_model (DapplePanel *panel)
{
  const DappleModel *model = panel->model;
  DappleMapping      mapping = dapple_mapping_resolve (model->settings.mapping,
                                                       &model->resources.palette);

  show_automatic_mapping (panel);
  show_what_applies (panel, mapping);

  if (panel->is_told && ! model->error)
    return;

  if (model->error)
    set_message (panel, dapple_error_get_argument (model->error),
                 GTK_MESSAGE_ERROR, model->error->message);
  else if (mapping == DAPPLE_MAPPING_COLOR && model->picture &&
           model->picture->is_grey)
    set_message (panel, "mapping", GTK_MESSAGE_INFO,
                 _("This layer is all grey. Try Ramp, which uses the whole "
                   "palette."));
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
add_group (DapplePanel *panel, GtkWidget *page, DappleGroup group)
{
  g_autoptr (GList) rows = NULL;

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->group == group)
      rows = g_list_append (rows, (gpointer) row);

  rows = g_list_sort (rows, compare_places);
  for (GList *row = rows; row; row = row->next)
    dapple_panel_add_row (panel, page,
                          ((const DappleArgument *) row->data)->name, NULL);
}

DapplePanel *
dapple_panel_new (GimpProcedureDialog *dialog, DappleModel *model)
{
  DapplePanel *panel = g_object_new (dapple_panel_get_type (), NULL);

  panel->dialog = dialog;
  panel->model = model;

  add_group (panel, GTK_WIDGET (panel), DAPPLE_GROUP_MAIN);
  gtk_container_add (GTK_CONTAINER (panel), dapple_strip_new (model));

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    add_group (panel,
               insert_page (panel, _(pages[i].title), _(pages[i].help), -1),
               pages[i].group);

  dapple_model_watch (model, G_CALLBACK (show_model), panel);
  g_signal_connect_object (model->config, "notify", G_CALLBACK (forget_told),
                           panel, G_CONNECT_SWAPPED);
  g_signal_connect_object (panel->notebook, "switch-page",
                           G_CALLBACK (place_message), panel,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  return panel;
}
