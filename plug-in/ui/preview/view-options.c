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

static const struct
{
  const gchar *key;
  gint        *value;
  gint         low, high;
} stored[] = {
  { "background", (gint *) &options.backdrop, 0, DAPPLE_BACKDROP_CHECKS },
  { "cell-lines", &options.has_cell_lines, FALSE, TRUE },
  { "frame-rate", &options.frame_rate, 1, MAX_FRAME_RATE },
};

static gchar *
get_path (void)
{
  return g_build_filename (gimp_directory (), "dapple", "preview.ini", NULL);
}

static void
load (void)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree gchar    *path = get_path ();
  GeglColor           *color = gimp_context_get_background ();

  g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (stored); i++)
    if (g_key_file_has_key (file, GROUP, stored[i].key, NULL))
      *stored[i].value =
          CLAMP (g_key_file_get_integer (file, GROUP, stored[i].key, NULL),
                 stored[i].low, stored[i].high);

  gegl_color_get_pixel (color, babl_format ("R'G'B'A double"), &context_color);
  g_object_unref (color);
}

static void
save (GtkWidget *control)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree gchar    *path = get_path ();

  for (gsize i = 0; i < G_N_ELEMENTS (stored); i++)
    g_key_file_set_integer (file, GROUP, stored[i].key, *stored[i].value);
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
  if (dapple_toggle_is_on (radio))
    options.backdrop = GPOINTER_TO_INT (backdrop);
  save (radio);
}

static void
show_options (gpointer data G_GNUC_UNUSED, GtkWidget *button)
{
  GtkWidget     *radios = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget     *radio = NULL;
  GtkWidget     *lines = g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                       _("Lines between cells"), "active",
                                       options.has_cell_lines, NULL);
  GtkAdjustment *number = gtk_adjustment_new (options.frame_rate, 1,
                                              MAX_FRAME_RATE, 1, 5, 0);
  GtkWidget     *rate = gimp_spin_scale_new (number, _("Frames a second"), 0);
  GtkWidget     *box = dapple_vbox_new (2 * DAPPLE_SPACING,
                                        g_object_new (GIMP_TYPE_FRAME, "label",
                                                      _("Behind the picture"),
                                                      "child", radios, NULL),
                                        lines, rate, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (backdrops); i++)
    {
      radio = gtk_radio_button_new_with_label_from_widget (
          GTK_RADIO_BUTTON (radio), _(backdrops[i]));
      g_object_set (radio, "active", i == options.backdrop, "parent", radios,
                    NULL);
      g_signal_connect (radio, "toggled", G_CALLBACK (take_backdrop),
                        GINT_TO_POINTER (i));
    }

  g_signal_connect (lines, "toggled", G_CALLBACK (gimp_toggle_button_update),
                    &options.has_cell_lines);
  g_signal_connect (lines, "toggled", G_CALLBACK (save), NULL);
  g_signal_connect (number, "value-changed",
                    G_CALLBACK (gimp_int_adjustment_update),
                    &options.frame_rate);
  g_signal_connect_swapped (number, "value-changed", G_CALLBACK (save), rate);

  dapple_widget_set_name (rate, _("Frames a second"));
  gtk_widget_set_size_request (rate, 260, -1);
  gtk_widget_show_all (box);
  dapple_popover_show (button, NULL, box);
}

void
dapple_view_options_add_button (GtkWidget *box)
{
  load ();
  dapple_box_add_tool (box, GIMP_ICON_VISIBLE, _("Preview options"),
                       G_CALLBACK (show_options), NULL);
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
