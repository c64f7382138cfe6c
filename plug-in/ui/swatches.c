/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/swatches.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "ui/color-popover.h"

/* Fixed, so that nothing moves while the user steps through palettes. */
#define HEIGHT 32

struct _DappleSwatches
{
  GtkDrawingArea parent_instance;

  DappleModel         *model;
  const DapplePalette *palette;
  gint                 cursor; /* -1 until the user picks a colour */
};

G_DEFINE_FINAL_TYPE (DappleSwatches, dapple_swatches, GTK_TYPE_DRAWING_AREA)

static gint
get_current (DappleSwatches *swatches)
{
  gint last = swatches->palette->n_colors - 1;

  return swatches->cursor < 0 ? last : MIN (swatches->cursor, last);
}

/* As many rows as make the swatches about square. */
static GdkRectangle
get_place (DappleSwatches *swatches, gint number)
{
  gint width = gtk_widget_get_allocated_width (GTK_WIDGET (swatches));
  gint count = MAX (swatches->palette->n_colors, 1);
  gint rows = MAX ((gint) lround (sqrt ((gdouble) count * HEIGHT / width)), 1);
  gint columns = (count + rows - 1) / rows;
  gint column = number % columns;
  gint row = number / columns;
  gint x = column * width / columns;
  gint y = row * HEIGHT / rows;

  return (GdkRectangle) { x, y, (column + 1) * width / columns - x,
                          (row + 1) * HEIGHT / rows - y };
}

static gint
find_swatch (DappleSwatches *swatches, gint x, gint y)
{
  for (gint i = 0; i < swatches->palette->n_colors; i++)
    {
      GdkRectangle place = get_place (swatches, i);

      if (gdk_rectangle_intersect (&place, &(GdkRectangle) { x, y, 1, 1 },
                                   NULL))
        return i;
    }

  return -1;
}

static gchar *
describe (DappleSwatches *swatches, gint number)
{
  /* Translators: a colour's place in the palette, and its hex code. */
  return g_strdup_printf (
      _("Colour %d of %d: %06x"), number + 1, swatches->palette->n_colors,
      dapple_color_pack (swatches->palette->colors[number]));
}

static void
refresh (DappleSwatches *swatches)
{
  g_autofree gchar *text = get_current (swatches) < 0 ?
                               g_strdup ("") :
                               describe (swatches, get_current (swatches));

  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (swatches)),
                              text);
  gtk_widget_queue_draw (GTK_WIDGET (swatches));
}

static void
move_cursor (DappleSwatches *swatches, gint number)
{
  swatches->cursor = CLAMP (number, 0, swatches->palette->n_colors - 1);
  refresh (swatches);
}

static void
set_current_color (DappleColor color, gpointer data)
{
  DappleSwatches *swatches = data;
  DapplePalette   palette = *swatches->palette;

  palette.colors[get_current (swatches)] = color;
  dapple_model_set_palette (swatches->model, &palette);
}

static void
edit (DappleSwatches *swatches, gint number)
{
  GdkRectangle place = get_place (swatches, number);

  move_cursor (swatches, number);
  dapple_color_popover_show (GTK_WIDGET (swatches), &place,
                             swatches->palette->colors[number],
                             set_current_color, swatches);
}

void
dapple_swatches_add (DappleSwatches *swatches)
{
  DapplePalette palette = *swatches->palette;
  gint          number = get_current (swatches) + 1;
  GeglColor    *foreground;

  if (palette.n_colors == DAPPLE_MAX_COLORS)
    return;

  memmove (&palette.colors[number + 1], &palette.colors[number],
           (palette.n_colors++ - number) * sizeof (DappleColor));
  foreground = gimp_context_get_foreground ();
  palette.colors[number] = dapple_color_from_gegl (
      foreground, dapple_model_get_space (swatches->model));
  g_object_unref (foreground);

  dapple_model_set_palette (swatches->model, &palette);
  edit (swatches, number);
}

void
dapple_swatches_remove (DappleSwatches *swatches)
{
  DapplePalette palette = *swatches->palette;
  gint          number = get_current (swatches);

  if (palette.n_colors <= 1)
    return;

  memmove (&palette.colors[number], &palette.colors[number + 1],
           (--palette.n_colors - number) * sizeof (DappleColor));
  dapple_model_set_palette (swatches->model, &palette);
}

static gboolean
dapple_swatches_draw (GtkWidget *widget, cairo_t *cr)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  gboolean has_cursor = swatches->cursor >= 0 || gtk_widget_has_focus (widget);

  for (gint i = 0; i < swatches->palette->n_colors; i++)
    {
      GdkRectangle place = get_place (swatches, i);
      DappleColor  color = swatches->palette->colors[i];

      dapple_set_source_color (cr, color);
      gdk_cairo_rectangle (cr, &place);
      cairo_fill (cr);

      if (has_cursor && i == get_current (swatches))
        {
          gdouble ink = dapple_color_get_luma (color) < 500 * DAPPLE_FULL;

          cairo_set_source_rgb (cr, ink, ink, ink);
          cairo_set_line_width (cr, gtk_widget_has_focus (widget) ? 2 : 1);
          cairo_rectangle (cr, place.x + 1.5, place.y + 1.5, place.width - 3,
                           place.height - 3);
          cairo_stroke (cr);
        }
    }

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_button_press (GtkWidget *widget, GdkEventButton *event)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  gint number = find_swatch (swatches, (gint) event->x, (gint) event->y);

  if (number < 0 || event->type != GDK_BUTTON_PRESS)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (widget);
  if (event->button == GDK_BUTTON_PRIMARY)
    edit (swatches, number);
  else
    move_cursor (swatches, number);

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_key_press (GtkWidget *widget, GdkEventKey *event)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  gint            current = get_current (swatches);
  guint           key = event->keyval;

  if (current < 0)
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_cursor (swatches, current + (key == GDK_KEY_Left ? -1 : 1));
  else if (key == GDK_KEY_Return || key == GDK_KEY_space)
    edit (swatches, current);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    dapple_swatches_remove (swatches);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_query_tooltip (GtkWidget  *widget,
                               gint        x,
                               gint        y,
                               gboolean    by_keyboard,
                               GtkTooltip *tooltip)
{
  DappleSwatches   *swatches = DAPPLE_SWATCHES (widget);
  gint              number = by_keyboard ? get_current (swatches) :
                                           find_swatch (swatches, x, y);
  g_autofree gchar *text = number < 0 ? NULL : describe (swatches, number);

  gtk_tooltip_set_text (tooltip, text);

  return text && ! GTK_IS_POPOVER (gtk_grab_get_current ());
}

static void
dapple_swatches_class_init (DappleSwatchesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->draw = dapple_swatches_draw;
  widget_class->button_press_event = dapple_swatches_button_press;
  widget_class->key_press_event = dapple_swatches_key_press;
  widget_class->query_tooltip = dapple_swatches_query_tooltip;
}

static void
dapple_swatches_init (DappleSwatches *swatches)
{
  swatches->cursor = -1;

  g_object_set (swatches, "can-focus", TRUE, "has-tooltip", TRUE,
                "height-request", HEIGHT, NULL);
  gtk_widget_add_events (GTK_WIDGET (swatches), GDK_BUTTON_PRESS_MASK);
  dapple_widget_set_name (GTK_WIDGET (swatches), _("Swatches"));
}

DappleSwatches *
dapple_swatches_new (DappleModel *model)
{
  DappleSwatches *swatches = g_object_new (dapple_swatches_get_type (), NULL);

  swatches->model = model;
  swatches->palette = &model->resources.palette;
  dapple_model_watch (model, G_CALLBACK (refresh), swatches);

  return swatches;
}
