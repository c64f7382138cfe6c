/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "ui/ramps/parts.h"

#define PADDING     3
#define RAMP_HEIGHT 9
#define CARD_WIDTH  (DAPPLE_ICON_SIZE + 2 * PADDING)
#define CARD_HEIGHT (CARD_WIDTH + RAMP_HEIGHT)

typedef struct
{
  GtkAdjustment     *scroll;
  DappleRampsEditor *editor;
  GtkFlowBox        *rows;
  gint               n_rows;
  gboolean           is_showing; /* so a selection is not the artist's */
} List;

/* A face is the drawing area in a row. */
static gint
get_number (GtkWidget *face)
{
  return gtk_flow_box_child_get_index (
      GTK_FLOW_BOX_CHILD (gtk_widget_get_parent (face)));
}

static gboolean
draw_face (GtkWidget *face, cairo_t *cr, List *list)
{
  const DappleRampsEditor    *editor = list->editor;
  gint                        number = get_number (face);
  const DappleSpriteMaterial *material = &editor->ramps.materials[number];

  if (editor->map && editor->map->icons[number])
    dapple_draw_magnified (cr, editor->map->icons[number], PADDING, PADDING, 1);

  for (gint step = 0; step < material->n_steps; step++)
    {
      gint left = step * DAPPLE_ICON_SIZE / material->n_steps;
      gint right = (step + 1) * DAPPLE_ICON_SIZE / material->n_steps;

      dapple_sprite_material_draw_step (
          material, step, cr,
          (GdkRectangle) { PADDING + left, PADDING + DAPPLE_ICON_SIZE,
                           right - left, RAMP_HEIGHT });
    }

  /* The corner has the colour that marks it on the guide. */
  if (material->has_guide)
    {
      dapple_set_source_color (cr, material->guide);
      cairo_move_to (cr, PADDING, PADDING);
      cairo_rel_line_to (cr, RAMP_HEIGHT, 0);
      cairo_rel_line_to (cr, -RAMP_HEIGHT, RAMP_HEIGHT);
      cairo_fill (cr);
    }

  if (number == editor->material || number == editor->pointed)
    dapple_draw_swatch_frame (cr,
                              (GdkRectangle) { 0, 0, CARD_WIDTH, CARD_HEIGHT },
                              number == editor->material);

  return GDK_EVENT_STOP;
}

static gboolean
cross_face (GtkWidget *face, GdkEventCrossing *event, List *list)
{
  list->editor->lit = event->type == GDK_ENTER_NOTIFY ? get_number (face) : -1;
  dapple_ramps_editor_announce (list->editor);

  return GDK_EVENT_PROPAGATE;
}

static gboolean
press_face (GtkWidget *face, GdkEventButton *event, List *list)
{
  gint number = get_number (face);

  if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_STOP;

  list->is_showing = TRUE;
  gtk_widget_grab_focus (gtk_widget_get_parent (face));
  list->is_showing = FALSE;

  list->editor->is_joining |= (event->state & GDK_SHIFT_MASK) &&
                              number != list->editor->material;
  dapple_ramps_editor_choose (list->editor, number);

  return GDK_EVENT_STOP;
}

/* The arrow keys must be able to pass over materials on the way to one to join.
 */
static void
take_selection (List *list)
{
  g_autoptr (GList) selected = gtk_flow_box_get_selected_children (list->rows);

  if (selected && ! list->is_showing && ! list->editor->is_joining)
    dapple_ramps_editor_choose (list->editor,
                                gtk_flow_box_child_get_index (selected->data));
}

static void
take_activation (List *list, GtkFlowBoxChild *row)
{
  dapple_ramps_editor_choose (list->editor, gtk_flow_box_child_get_index (row));
}

static void
add_row (List *list)
{
  GtkWidget *face = g_object_new (
      GTK_TYPE_DRAWING_AREA, "width-request", CARD_WIDTH, "height-request",
      CARD_HEIGHT, "halign", GTK_ALIGN_CENTER, "visible", TRUE, NULL);
  g_autofree gchar *name = g_strdup_printf (_("Material %d"), ++list->n_rows);

  atk_object_set_role (gtk_widget_get_accessible (face), ATK_ROLE_ICON);
  gtk_widget_add_events (face, GDK_BUTTON_PRESS_MASK | GDK_ENTER_NOTIFY_MASK |
                                   GDK_LEAVE_NOTIFY_MASK);
  g_signal_connect (face, "draw", G_CALLBACK (draw_face), list);
  g_signal_connect (face, "enter-notify-event", G_CALLBACK (cross_face), list);
  g_signal_connect (face, "leave-notify-event", G_CALLBACK (cross_face), list);
  g_signal_connect (face, "button-press-event", G_CALLBACK (press_face), list);

  gtk_container_add (GTK_CONTAINER (list->rows), face);
  dapple_widget_set_name (gtk_widget_get_parent (face), name);
}

static void
describe_row (GtkFlowBoxChild *row, const DappleSpriteMaterial *material)
{
  AtkObject        *accessible = gtk_widget_get_accessible (GTK_WIDGET (row));
  DapplePalette     ramp = { .n_colors = material->n_steps };
  g_autofree gchar *text = NULL;

  memcpy (ramp.colors, material->ramp, sizeof material->ramp);
  text = dapple_palette_to_hex (&ramp);
  if (g_strcmp0 (text, atk_object_get_description (accessible)) != 0)
    atk_object_set_description (accessible, text);
}

static void
scroll_to_chosen (List *list)
{
  GtkFlowBoxChild *row =
      gtk_flow_box_get_child_at_index (list->rows, list->editor->material);
  GtkAllocation place;

  if (! row)
    return;

  gtk_widget_get_allocation (GTK_WIDGET (row), &place);
  gtk_adjustment_clamp_page (list->scroll, place.y, place.y + place.height);
}

static void
show_editor (List *list)
{
  DappleRampsEditor *editor = list->editor;

  list->is_showing = TRUE;

  while (list->n_rows < editor->ramps.count)
    add_row (list);
  while (list->n_rows > editor->ramps.count)
    gtk_widget_destroy (GTK_WIDGET (
        gtk_flow_box_get_child_at_index (list->rows, --list->n_rows)));
  if (editor->lit >= list->n_rows)
    editor->lit = -1;

  for (gint i = 0; i < list->n_rows; i++)
    describe_row (gtk_flow_box_get_child_at_index (list->rows, i),
                  &editor->ramps.materials[i]);

  if (list->n_rows > 0 && ! editor->is_joining)
    gtk_flow_box_select_child (list->rows, gtk_flow_box_get_child_at_index (
                                               list->rows, editor->material));

  list->is_showing = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (list->rows));
}

static void
clear (List *list)
{
  list->is_showing = TRUE;
}

GtkWidget *
dapple_ramp_list_new (DappleRampsEditor *editor)
{
  GtkFlowBox *rows = g_object_new (
      GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "max-children-per-line",
      DAPPLE_MAX_SPRITE_MATERIALS, "valign", GTK_ALIGN_START, NULL);
  GtkWidget *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
      "overlay-scrolling", FALSE, "min-content-height", CARD_HEIGHT, "vexpand",
      TRUE, "child", rows, NULL);
  List *list = dapple_widget_new_state (GTK_WIDGET (rows), sizeof *list,
                                        G_CALLBACK (clear));

  list->editor = editor;
  list->rows = rows;
  list->scroll =
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  gtk_flow_box_set_vadjustment (rows, list->scroll);
  dapple_widget_set_name (GTK_WIDGET (rows), _("Materials"));

  dapple_ramps_editor_watch (editor, G_CALLBACK (show_editor), list);
  g_signal_connect_swapped (editor, "chosen", G_CALLBACK (scroll_to_chosen),
                            list);
  g_signal_connect_swapped (rows, "selected-children-changed",
                            G_CALLBACK (take_selection), list);
  g_signal_connect_swapped (rows, "child-activated",
                            G_CALLBACK (take_activation), list);

  return scroller;
}
