/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/preview/view-options.h"

#include <glib/gi18n-lib.h>

#define GROUP          "Preview"
#define MAX_FRAME_RATE 60

/* No check is the size of a pixel, or it would pass for dither. */
#define PIXELS_PER_CHECK 4.5
#define MIN_CHECK        16

/* In the order of DappleBackdrop. */
static const gchar *const backdrops[] = {
  N_("Grey"),   N_("Black"), N_("White"), N_("GIMP’s background colour"),
  N_("Checks"),
};

static DappleViewOptions options = { DAPPLE_BACKDROP_GREY, TRUE, 10 };
static GdkRGBA           context_color;

static gchar *
get_path (void)
{
  return g_build_filename (gimp_directory (), "dapple", "preview.ini", NULL);
}

static void
read_number (GKeyFile    *file,
             const gchar *key,
             gint         low,
             gint         high,
             gint        *number)
{
  if (g_key_file_has_key (file, GROUP, key, NULL))
    *number = CLAMP (g_key_file_get_integer (file, GROUP, key, NULL), low,
                     high);
}

static void
load (void)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree gchar    *path = get_path ();
  GeglColor           *color = gimp_context_get_background ();

  g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  read_number (file, "background", 0, DAPPLE_BACKDROP_CHECKS,
               (gint *) &options.backdrop);
  read_number (file, "cell-lines", FALSE, TRUE, &options.has_cell_lines);
  read_number (file, "frame-rate", 1, MAX_FRAME_RATE, &options.frame_rate);

  gegl_color_get_pixel (color, babl_format ("R'G'B'A double"), &context_color);
  g_object_unref (color);
}

static void
save (GtkWidget *control)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree gchar    *path = get_path ();

  g_key_file_set_integer (file, GROUP, "background", (gint) options.backdrop);
  g_key_file_set_integer (file, GROUP, "cell-lines", options.has_cell_lines);
  g_key_file_set_integer (file, GROUP, "frame-rate", options.frame_rate);
  g_key_file_save_to_file (file, path, NULL);

  gtk_widget_queue_draw (gtk_widget_get_toplevel (control));
}

const DappleViewOptions *
dapple_view_options_get (void)
{
  return &options;
}

static void
take_backdrop (GtkWidget *radio, gpointer backdrop)
{
  if (! dapple_toggle_is_on (radio))
    return;

  options.backdrop = GPOINTER_TO_INT (backdrop);
  save (radio);
}

static void
take_cell_lines (GtkWidget *check)
{
  options.has_cell_lines = dapple_toggle_is_on (check);
  save (check);
}

static void
take_frame_rate (GtkWidget *scale)
{
  options.frame_rate =
      gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (scale));
  save (scale);
}

static GtkWidget *
create_backdrops (void)
{
  GtkWidget *frame = gimp_frame_new (_("Behind the picture"));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *radio = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (backdrops); i++)
    {
      radio = gtk_radio_button_new_with_label_from_widget (
          GTK_RADIO_BUTTON (radio), _(backdrops[i]));
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (radio),
                                    i == options.backdrop);
      g_signal_connect (radio, "toggled", G_CALLBACK (take_backdrop),
                        GINT_TO_POINTER (i));
      gtk_container_add (GTK_CONTAINER (box), radio);
    }

  gtk_container_add (GTK_CONTAINER (frame), box);

  return frame;
}

static void
show_options (GtkWidget *button)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2 * DAPPLE_SPACING);
  GtkWidget *lines = g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                   _("Lines between cells"), "active",
                                   options.has_cell_lines, NULL);
  GtkWidget *rate = gimp_spin_scale_new (
      gtk_adjustment_new (options.frame_rate, 1, MAX_FRAME_RATE, 1, 5, 0),
      _("Frames a second"), 0);

  dapple_widget_set_name (rate, _("Frames a second"));
  gtk_widget_set_size_request (rate, 260, -1);
  g_signal_connect (lines, "toggled", G_CALLBACK (take_cell_lines), NULL);
  g_signal_connect (rate, "value-changed", G_CALLBACK (take_frame_rate), NULL);
  gtk_container_add (GTK_CONTAINER (box), create_backdrops ());
  gtk_container_add (GTK_CONTAINER (box), lines);
  gtk_container_add (GTK_CONTAINER (box), rate);
  gtk_widget_show_all (box);
  dapple_popover_show (button, NULL, box);
}

GtkWidget *
dapple_view_options_button_new (void)
{
  GtkWidget *button = dapple_button_set_icon (
      gtk_button_new (), GIMP_ICON_VISIBLE, _("Preview options"));

  load ();
  g_signal_connect (button, "clicked", G_CALLBACK (show_options), NULL);

  return button;
}

static void
fill_with_checks (cairo_t *cr, gint size)
{
  GeglColor *light =
      gegl_color_duplicate ((GeglColor *) gimp_check_custom_color1 ());
  GeglColor *dark =
      gegl_color_duplicate ((GeglColor *) gimp_check_custom_color2 ());
  cairo_pattern_t *checks;

  gimp_checks_get_colors (gimp_check_type (), &light, &dark);
  checks = gimp_cairo_checkerboard_create (cr, size, light, dark);
  cairo_pattern_set_filter (checks, CAIRO_FILTER_NEAREST);
  cairo_set_source (cr, checks);
  cairo_fill (cr);
  cairo_pattern_destroy (checks);
  g_object_unref (light);
  g_object_unref (dark);
}

void
dapple_fill_with_backdrop (cairo_t *cr, gdouble zoom)
{
  static const gdouble greys[] = { 0.45, 0, 1 };

  if (options.backdrop == DAPPLE_BACKDROP_CHECKS)
    {
      fill_with_checks (cr, (gint) MAX (MIN_CHECK, PIXELS_PER_CHECK * zoom));
      return;
    }

  if (options.backdrop == DAPPLE_BACKDROP_CONTEXT)
    cairo_set_source_rgb (cr, context_color.red, context_color.green,
                          context_color.blue);
  else
    cairo_set_source_rgb (cr, greys[options.backdrop], greys[options.backdrop],
                          greys[options.backdrop]);
  cairo_fill (cr);
}
