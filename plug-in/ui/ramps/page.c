/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The Ramps page, on which the artist edits what `sprite` has found. */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "ui/ramps/parts.h"

typedef struct
{
  GtkWidget         *box;
  DappleRampsEditor *editor;
  DapplePanel       *panel;
  GtkWidget         *list, *text_scroller, *note;
  GtkTextBuffer     *text;
  GtkWidget         *in_hand; /* all that needs a material */
  GtkWidget         *add, *remove, *next, *split, *join, *find, *as_text;
  gboolean           is_showing; /* so changes are not the artist's */
  gboolean           is_typing;  /* so the text must not be replaced */
  gboolean           was_sprite;
} Page;

static gchar *
get_text (Page *page)
{
  gchar *text;

  g_object_get (page->text, "text", &text, NULL);

  return text;
}

/* What was typed stays as it is. Otherwise it lists what was found as well. */
static void
show_text (Page *page)
{
  const DappleRampsEditor *editor = page->editor;
  GtkWidget        *view = gtk_bin_get_child (GTK_BIN (page->text_scroller));
  const gchar      *given = editor->model->settings.ramps;
  g_autofree gchar *old = get_text (page);
  g_autofree gchar *text = editor->ramps.count > 0 ?
                               dapple_ramps_to_text (&editor->ramps) :
                               g_strdup (given);

  if (! g_str_equal (old, text) &&
      ! (gtk_widget_is_focus (view) && g_str_equal (old, given)))
    gtk_text_buffer_set_text (page->text, text, -1);
}

static const gchar *
get_advice (const DappleRampsEditor *editor)
{
  const DapplePicture *picture = editor->model->picture;

  if (editor->is_joining)
    return _("Click the material to join, here or in the preview.");
  if (editor->notice)
    return editor->notice;

  return picture && picture->source.selection ?
             _("These ramps are for the selection alone.") :
             NULL;
}

/* The page that has a mistake stays in view. The output is on none, and an
 * effect's objection to a selection is met here, by making a guide of that.
 */
static gboolean
may_turn (const DappleModel *model)
{
  return ! model->error ||
         g_strcmp0 (dapple_error_get_argument (model->error), "output") == 0;
}

static void
turn_here (Page *page)
{
  dapple_panel_turn_to (page->panel, page->box);
}

static void
show_editor (Page *page)
{
  DappleRampsEditor          *editor = page->editor;
  const DappleModel          *model = editor->model;
  const DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (editor);
  gboolean is_sprite = model->job &&
                       dapple_job_get_settings (model->job)->mapping ==
                           DAPPLE_MAPPING_SPRITE;

  if (page->is_showing)
    return;

  page->is_showing = TRUE;

  if (model->error &&
      g_strcmp0 (dapple_error_get_argument (model->error), "ramps") == 0)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (page->as_text), TRUE);
  gtk_widget_set_visible (page->text_scroller,
                          dapple_toggle_is_on (page->as_text));
  gtk_widget_set_visible (page->list, ! dapple_toggle_is_on (page->as_text));
  if (dapple_toggle_is_on (page->as_text) && ! page->is_typing)
    show_text (page);

  gtk_widget_set_visible (page->in_hand, material != NULL);
  gtk_widget_set_sensitive (page->next, material != NULL);
  gtk_widget_set_sensitive (page->split, material && ! material->has_guide);
  gtk_widget_set_sensitive (page->find, *model->settings.ramps != '\0');
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (page->join),
                                editor->is_joining);
  gtk_widget_set_sensitive (page->join, material && editor->ramps.count > 1 &&
                                            ! material->has_guide);
  gtk_widget_set_sensitive (page->add,
                            material && material->n_steps < DAPPLE_MAX_STEPS);
  gtk_widget_set_sensitive (page->remove, material && material->n_steps > 1);

  dapple_note_set (page->note, GTK_MESSAGE_INFO, get_advice (editor));
  page->is_showing = FALSE;

  /* A whole job is undecided for as long as it is worked out. */
  if (! model->job ||
      dapple_job_get_settings (model->job)->mapping == DAPPLE_MAPPING_AUTO)
    return;

  /* A batch stays with its files, and a machine with its page. */
  if (is_sprite && ! page->was_sprite && model->image && may_turn (model) &&
      ! dapple_job_get_setup (model->job))
    turn_here (page);
  page->was_sprite = is_sprite;
}

static void
take_text (Page *page)
{
  g_autofree gchar *text = page->is_showing ? NULL : get_text (page);

  if (! text)
    return;

  page->is_typing = TRUE;
  dapple_model_set_ramps (page->editor->model, text);
  page->is_typing = FALSE;
}

static void
take_joining (Page *page)
{
  if (page->is_showing)
    return;

  page->editor->is_joining = dapple_toggle_is_on (page->join);
  dapple_ramps_editor_announce (page->editor);
}

/* A long translation must not widen the dialog. */
static GtkWidget *
add_command (GtkWidget   *line,
             GType        type,
             const gchar *label,
             const gchar *help,
             GCallback    func,
             gpointer     data)
{
  GtkWidget *button = g_object_new (type, "label", label, "tooltip-text", help,
                                    NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_bin_get_child (GTK_BIN (button))),
                           PANGO_ELLIPSIZE_END);
  gtk_box_pack_start (GTK_BOX (line), button, TRUE, TRUE, 0);
  g_signal_connect_swapped (button, "clicked", func, data);

  return button;
}

static void
add_commands (Page *page)
{
  DappleRampsEditor *editor = page->editor;
  GtkWidget         *line = g_object_new (GTK_TYPE_BOX, "spacing", 2, "parent",
                                          page->box, NULL);

  page->next = add_command (line, GTK_TYPE_BUTTON, _("Next Ramp"),
                            _("Try the next-best ramp for this material"),
                            G_CALLBACK (dapple_ramps_editor_try_next), editor);
  page->split = add_command (line, GTK_TYPE_BUTTON, _("Split"),
                             _("Make two materials of this one"),
                             G_CALLBACK (dapple_ramps_editor_split), editor);
  page->join = add_command (
      line, GTK_TYPE_TOGGLE_BUTTON, _("Join"),
      _("Make one material of this and the next one that you click"),
      G_CALLBACK (take_joining), page);
  page->find = dapple_box_add_tool (
      line, GIMP_ICON_VIEW_REFRESH, _("Find all materials and ramps again"),
      G_CALLBACK (dapple_ramps_editor_find_again), editor);
  page->as_text = dapple_button_set_icon (
      gtk_toggle_button_new (), GIMP_ICON_EDIT, _("Show the ramps as text"));
  g_signal_connect_swapped (page->as_text, "toggled", G_CALLBACK (show_editor),
                            page);
  gtk_container_add (GTK_CONTAINER (line), page->as_text);
}

static void
add_ramp_in_hand (Page *page)
{
  DappleRampsEditor *editor = page->editor;
  GtkWidget         *line = dapple_hbox_new (
      2, dapple_stretch (dapple_ramp_bands_new (editor)), NULL);

  page->add = dapple_box_add_tool (line, GIMP_ICON_LIST_ADD, _("Add a step"),
                                   G_CALLBACK (dapple_ramps_editor_add_step),
                                   editor);
  page->remove = dapple_box_add_tool (
      line, GIMP_ICON_LIST_REMOVE, _("Remove the step"),
      G_CALLBACK (dapple_ramps_editor_remove_step), editor);

  dapple_box_add_tool (line, GIMP_ICON_PATTERN,
                       _("Mix the step with the next, or make it solid"),
                       G_CALLBACK (dapple_ramps_editor_mix_step), editor);

  page->in_hand = dapple_vbox_new (DAPPLE_SPACING, line,
                                   dapple_ramp_colors_new (editor),
                                   dapple_material_dots_new (editor), NULL);

  gtk_container_add (GTK_CONTAINER (page->box), page->in_hand);
  dapple_widget_set_shown (page->in_hand, TRUE);
}

static void
add_materials (Page *page)
{
  GtkWidget *view = g_object_new (
      GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
      "pixels-below-lines", DAPPLE_SPACING, "tooltip-text",
      _(dapple_setting_find ("ramps")->help), NULL);

  page->text = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  dapple_widget_set_name (view, _("Ramps as text"));
  g_signal_connect_swapped (page->text, "changed", G_CALLBACK (take_text),
                            page);

  page->list = dapple_ramp_list_new (page->editor);
  page->text_scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW,
                                      "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                      "vexpand", TRUE, "child", view, NULL);
  page->note = dapple_note_new ();

  gtk_container_add (GTK_CONTAINER (page->box), page->list);
  gtk_container_add (GTK_CONTAINER (page->box), page->text_scroller);
  gtk_container_add (GTK_CONTAINER (page->box), page->note);
  dapple_widget_set_shown (page->list, TRUE);
  dapple_widget_set_shown (page->text_scroller, FALSE);
}

/* The editor falls silent before the widgets that watch it are taken apart. */
static void
clear (Page *page)
{
  page->is_showing = TRUE;
  g_object_run_dispose (G_OBJECT (page->editor));
}

void
dapple_ramps_page_add (DappleDialog *dialog)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  Page *page = dapple_widget_new_state (box, sizeof *page, G_CALLBACK (clear));
  GtkWidget *place = dialog->panel->pages[DAPPLE_PAGE_MATERIALS];
  DappleRow *row;

  page->panel = dialog->panel;
  page->box = box;
  page->editor = dapple_ramps_editor_new (dialog->model);
  g_object_set_data_full (G_OBJECT (dialog), "ramps-editor", page->editor,
                          g_object_unref);
  add_materials (page);
  add_commands (page);
  add_ramp_in_hand (page);
  dapple_spotlight_add (page->editor, dialog->preview);

  if (dialog->model->image &&
      g_object_class_find_property (G_OBJECT_GET_CLASS (dialog->model->config),
                                    "guide"))
    dapple_guide_row_add (page->editor, dialog->panel, place);

  row = dapple_panel_add_row (dialog->panel, place, "ramps", box);
  gtk_container_child_set (GTK_CONTAINER (row), row->line, "fill", TRUE, NULL);

  dapple_ramps_editor_watch (page->editor, G_CALLBACK (show_editor), page);
  g_signal_connect_swapped (page->editor, "chosen", G_CALLBACK (turn_here),
                            page);
}
