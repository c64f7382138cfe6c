/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/sprite/shade.h"
#include "ui/ramps/edits.h"
#include "ui/ramps/parts.h"

#define HEIGHT         30
#define SHADING_HEIGHT 7
#define GRIP           6

typedef struct
{
  GtkWidget         *widget;
  DappleRampsEditor *editor;
  gint               dragged;   /* the step whose start is being moved, or 0 */
  gfloat             low, high; /* at its ends; they stay during a drag */
  gfloat             edges[DAPPLE_MAX_STEPS + 1];
} Bands;

static gint
count_steps (Bands *bands)
{
  const DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (bands->editor);

  return material ? material->n_steps : 0;
}

/* Where @step begins. */
static gint
get_edge (Bands *bands, gint step)
{
  gint width = gtk_widget_get_allocated_width (bands->widget);

  if (step == 0 || step == count_steps (bands))
    return step == 0 ? 0 : width;

  return (gint) lroundf ((bands->edges[step] - bands->low) /
                         (bands->high - bands->low) * (gfloat) width);
}

static GdkRectangle
get_band (Bands *bands, gint step)
{
  return (GdkRectangle) { get_edge (bands, step), 0,
                          get_edge (bands, step + 1) - get_edge (bands, step),
                          HEIGHT - SHADING_HEIGHT - 1 };
}

/* The step that begins nearest to @x, or 0 if none is in reach. */
static gint
find_grip (Bands *bands, gdouble x)
{
  gdouble least = GRIP;
  gint    found = 0;

  for (gint step = 1; step < count_steps (bands); step++)
    if (fabs (x - get_edge (bands, step)) <= least)
      {
        least = fabs (x - get_edge (bands, step));
        found = step;
      }

  return found;
}

static void
show_editor (Bands *bands)
{
  const DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (bands->editor);
  g_autofree gchar *text = NULL;

  /* Undo can take the step from under the pointer. */
  if (bands->dragged >= count_steps (bands))
    bands->dragged = 0;

  gtk_widget_queue_draw (bands->widget);
  if (! material)
    return;

  dapple_sprite_material_get_bands (material, bands->edges);
  if (! bands->dragged)
    {
      bands->low = bands->edges[0];
      bands->high = bands->edges[material->n_steps];
    }

  /* Translators: a colour's place in a ramp, and its hex code. */
  text = bands->editor->step < 0 ?
             g_strdup (_("The whole ramp")) :
             g_strdup_printf (
                 _("Step %d of %d: %06x"), bands->editor->step + 1,
                 material->n_steps,
                 dapple_color_pack (material->ramp[bands->editor->step]));
  atk_object_set_description (gtk_widget_get_accessible (bands->widget), text);
}

static void
draw_grip (cairo_t *cr, gint x)
{
  cairo_move_to (cr, x, HEIGHT - SHADING_HEIGHT - 4);
  cairo_line_to (cr, x + GRIP - 0.5, HEIGHT - 0.5);
  cairo_line_to (cr, x - GRIP + 0.5, HEIGHT - 0.5);
  cairo_close_path (cr);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

/* The material's own colours, each at its lightness. */
static void
draw_shading (const Bands                *bands,
              const DappleSpriteMaterial *material,
              cairo_t                    *cr,
              gint                        width)
{
  cairo_pattern_t *shading = cairo_pattern_create_linear (0, 0, width, 0);

  for (gint i = 0; i < material->n_colors; i++)
    {
      DappleColor color = material->colors[i];

      cairo_pattern_add_color_stop_rgb (
          shading,
          (dapple_color_to_shade (color)[0] - bands->low) /
              (bands->high - bands->low),
          color.r / 255.0, color.g / 255.0, color.b / 255.0);
    }

  cairo_set_source (cr, shading);
  cairo_rectangle (cr, 0, HEIGHT - SHADING_HEIGHT, width, SHADING_HEIGHT);
  cairo_fill (cr);
  cairo_pattern_destroy (shading);
}

static gboolean
draw (GtkWidget *widget, cairo_t *cr, Bands *bands)
{
  const DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (bands->editor);
  GdkRectangle frame = get_band (bands, MAX (bands->editor->step, 0));

  if (! material)
    return GDK_EVENT_STOP;

  for (gint step = 0; step < material->n_steps; step++)
    dapple_sprite_material_draw_step (material, step, cr,
                                      get_band (bands, step));

  if (bands->editor->step < 0)
    frame.width = gtk_widget_get_allocated_width (widget);
  dapple_draw_swatch_frame (cr, frame, gtk_widget_has_visible_focus (widget));
  draw_shading (bands, material, cr, gtk_widget_get_allocated_width (widget));

  for (gint step = 1; step < material->n_steps; step++)
    draw_grip (cr, get_edge (bands, step));

  return GDK_EVENT_STOP;
}

static void
take_step (Bands *bands, gint step)
{
  bands->editor->step = CLAMP (step, -1, count_steps (bands) - 1);
  dapple_ramps_editor_announce (bands->editor);
}

static void
move_step (Bands *bands, gint step, gfloat lightness)
{
  dapple_sprite_material_move_step (
      dapple_ramps_editor_get_material (bands->editor), step, lightness);
  dapple_ramps_editor_commit (bands->editor);
}

static gboolean
press (GtkWidget *widget, GdkEventButton *event, Bands *bands)
{
  gint step = 0;

  if (event->type != GDK_BUTTON_PRESS || count_steps (bands) == 0)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (widget);
  bands->dragged = event->button == GDK_BUTTON_PRIMARY ?
                       find_grip (bands, event->x) :
                       0;

  while (step + 1 < count_steps (bands) &&
         get_edge (bands, step + 1) <= event->x)
    step++;
  take_step (bands,
             step == bands->editor->step && ! bands->dragged ? -1 : step);

  return GDK_EVENT_STOP;
}

static gboolean
move (GtkWidget *widget, GdkEventMotion *event, Bands *bands)
{
  gfloat share = (gfloat) (event->x / gtk_widget_get_allocated_width (widget));
  g_autoptr (GdkCursor) cursor = NULL;

  if (bands->dragged || find_grip (bands, event->x))
    cursor = gdk_cursor_new_from_name (gtk_widget_get_display (widget),
                                       "col-resize");
  gdk_window_set_cursor (event->window, cursor);

  if (bands->dragged)
    move_step (bands, bands->dragged,
               bands->low + CLAMP (share, 0, 1) * (bands->high - bands->low));

  return GDK_EVENT_STOP;
}

static gboolean
release (Bands *bands)
{
  bands->dragged = 0;
  show_editor (bands);

  return GDK_EVENT_STOP;
}

static gboolean
take_key (Bands *bands, GdkEventKey *event)
{
  guint key = event->keyval;
  gint  right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  gint  moved = MAX (bands->editor->step, 1);

  if (count_steps (bands) == 0)
    return GDK_EVENT_PROPAGATE;

  if (right && event->state & GDK_SHIFT_MASK && count_steps (bands) > 1)
    move_step (bands, moved, bands->edges[moved] + (gfloat) right);
  else if (right)
    take_step (bands, bands->editor->step + right);
  else if (key == GDK_KEY_Insert)
    dapple_ramps_editor_add_step (bands->editor);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    dapple_ramps_editor_remove_step (bands->editor);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

GtkWidget *
dapple_ramp_bands_new (DappleRampsEditor *editor)
{
  GtkWidget *widget = g_object_new (
      GTK_TYPE_DRAWING_AREA, "can-focus", TRUE, "height-request", HEIGHT,
      "tooltip-text",
      _("The ramp, above the shading that it stands for. Click a step to take it in hand, and again for the whole ramp. Drag the edge between two steps to move it."),
      "events",
      GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK,
      NULL);
  Bands *bands = dapple_widget_new_state (widget, sizeof *bands, NULL);

  bands->widget = widget;
  bands->editor = editor;
  dapple_widget_set_name (widget, _("Steps"));

  dapple_ramps_editor_watch (editor, G_CALLBACK (show_editor), bands);
  g_signal_connect (widget, "draw", G_CALLBACK (draw), bands);
  g_signal_connect (widget, "button-press-event", G_CALLBACK (press), bands);
  g_signal_connect (widget, "motion-notify-event", G_CALLBACK (move), bands);
  g_signal_connect_swapped (widget, "button-release-event",
                            G_CALLBACK (release), bands);
  g_signal_connect_swapped (widget, "key-press-event", G_CALLBACK (take_key),
                            bands);

  return widget;
}
