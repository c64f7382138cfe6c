/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The marks on the preview's tiles, and ways to spare some without typing. */

#include <glib/gi18n-lib.h>

#include "ui/machine/parts.h"

/* In screen pixels. Closer lines would hide the picture. */
#define MIN_GAP 12

#define CORNER 2.5

typedef struct
{
  DappleModel *model;
  GtkWidget   *page, *grid, *changes;
  GdkPoint     clicked; /* the last tile, which a Shift-click extends from */
} Marks;

const DappleTiled *
dapple_model_get_tiled (const DappleModel *model)
{
  const DappleTiled *tiled = dapple_painter_get_tiled (model->painter);

  return tiled && tiled->machine.kind == model->options.machine.machine ?
             tiled :
             NULL;
}

/* One for each place of @tiled. */
static guint8 *
get_flags (const DappleModel *model, const DappleTiled *tiled)
{
  g_autoptr (GArray) rects = dapple_spare_parse (model->options.machine.spare,
                                                 NULL);
  guint8            *flags = g_malloc0 (tiled->n_places);

  if (rects)
    dapple_spare_mark (rects, tiled->columns, tiled->rows, flags);

  return flags;
}

static void
set_flags (DappleModel *model, const DappleTiled *tiled, const guint8 *flags)
{
  g_autofree gchar *text = dapple_spare_to_text (flags, tiled->columns,
                                                 tiled->rows);

  g_object_set (model->config, "spare", text, NULL);
}

/* Grey shows on dark and on light. */
static void
draw_lines (cairo_t           *cr,
            const DappleTiled *tiled,
            gint               across,
            gint               down,
            gdouble            opacity)
{
  gint    width = tiled->columns * DAPPLE_TILE;
  gint    height = tiled->rows * DAPPLE_TILE;
  gdouble pixel = cairo_get_line_width (cr);

  if (MIN (across, down) < MIN_GAP * pixel)
    return;

  for (gint x = across; x < width; x += across)
    cairo_rectangle (cr, x, 0, pixel, height);
  for (gint y = down; y < height; y += down)
    cairo_rectangle (cr, 0, y, width, pixel);

  cairo_set_source_rgba (cr, 0.5, 0.6, 0.7, opacity);
  cairo_fill (cr);
}

/* A red corner in each tile that the limit changed. */
static void
draw_changed_tiles (cairo_t *cr, const DappleTiled *tiled)
{
  for (gint y = 0; y < tiled->rows; y++)
    for (gint x = 0; x < tiled->columns; x++)
      if (tiled->changed[y * tiled->columns + x])
        {
          cairo_move_to (cr, x * DAPPLE_TILE, y * DAPPLE_TILE);
          cairo_rel_line_to (cr, CORNER, 0);
          cairo_rel_line_to (cr, -CORNER, CORNER);
          cairo_close_path (cr);
        }

  cairo_set_source_rgb (cr, 1, 0, 0.4);
  cairo_fill (cr);
}

static gboolean
is_spared (const DappleTiled *tiled, const guint8 *spared, gint x, gint y)
{
  return x >= 0 && x < tiled->columns && y >= 0 && y < tiled->rows &&
         spared[y * tiled->columns + x];
}

/* A green line round the places that are set in @spared. */
static void
draw_spared_tiles (cairo_t *cr, const DappleTiled *tiled, const guint8 *spared)
{
  gdouble pixel = cairo_get_line_width (cr);

  for (gint y = 0; y <= tiled->rows; y++)
    for (gint x = 0; x <= tiled->columns; x++)
      {
        gboolean here = is_spared (tiled, spared, x, y);
        gdouble  left = x * DAPPLE_TILE - pixel, top = y * DAPPLE_TILE - pixel;

        if (here != is_spared (tiled, spared, x - 1, y))
          cairo_rectangle (cr, left, top, 2 * pixel, DAPPLE_TILE + 2 * pixel);
        if (here != is_spared (tiled, spared, x, y - 1))
          cairo_rectangle (cr, left, top, DAPPLE_TILE + 2 * pixel, 2 * pixel);
      }

  cairo_set_source_rgb (cr, 0, 1, 0.3);
  cairo_fill (cr);
}

/* The other pages are for judging the picture itself. */
static void
draw_marks (const Marks *marks, cairo_t *cr)
{
  const DappleTiled *tiled = dapple_model_get_tiled (marks->model);
  g_autofree guint8 *spared = tiled ? get_flags (marks->model, tiled) : NULL;

  if (! tiled || ! gtk_widget_get_mapped (marks->page))
    return;

  cairo_save (cr);

  /* The tiles, and more strongly the areas that share a sub-palette. */
  if (dapple_toggle_is_on (marks->grid))
    {
      draw_lines (cr, tiled, DAPPLE_TILE, DAPPLE_TILE, 0.3);
      draw_lines (cr, tiled, tiled->machine.area_width,
                  tiled->machine.area_height, 0.4);
    }

  if (dapple_toggle_is_on (marks->changes))
    draw_changed_tiles (cr, tiled);
  if (tiled->machine.max_tiles > 0)
    draw_spared_tiles (cr, tiled, spared);
  cairo_restore (cr);
}

static void
toggle_tile (Marks *marks, gint x, gint y, guint modifiers)
{
  const DappleTiled *tiled = dapple_model_get_tiled (marks->model);
  GdkPoint           to = { x / DAPPLE_TILE, y / DAPPLE_TILE };
  GdkPoint from = modifiers & GDK_SHIFT_MASK && marks->clicked.x >= 0 ?
                      marks->clicked :
                      to;
  g_autofree guint8 *flags = NULL;
  guint8             is_wanted;

  if (! tiled || tiled->machine.max_tiles == 0 ||
      ! gtk_widget_get_mapped (marks->page))
    return;

  flags = get_flags (marks->model, tiled);
  is_wanted = ! flags[to.y * tiled->columns + to.x];
  for (y = 0; y < tiled->rows; y++)
    for (x = 0; x < tiled->columns; x++)
      if ((x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0)
        flags[y * tiled->columns + x] = is_wanted;

  set_flags (marks->model, tiled, flags);
  marks->clicked = to;
}

static void
show_model (GtkWidget *changes, const DappleModel *model)
{
  const DappleTiled *tiled = dapple_model_get_tiled (model);

  gtk_widget_set_sensitive (changes, tiled && tiled->machine.max_tiles > 0);
}

static void
redraw_on (gpointer widget, const gchar *signal, DapplePreview *preview)
{
  g_signal_connect_object (widget, signal, G_CALLBACK (gtk_widget_queue_draw),
                           preview, G_CONNECT_SWAPPED);
}

GtkWidget *
dapple_tile_marks_new (DappleDialog *dialog, GtkWidget *page)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                  _("Tile grid"), "active", TRUE, NULL);
  GtkWidget *changes = g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                     _("Changed tiles"), "active", TRUE, NULL);
  GtkWidget *line = dapple_hbox_new (2 * DAPPLE_SPACING, grid, changes, NULL);
  Marks     *marks = dapple_widget_new_state (line, sizeof *marks, NULL);

  *marks = (Marks) { dialog->model, page, grid, changes, .clicked.x = -1 };
  redraw_on (grid, "toggled", dialog->preview);
  redraw_on (changes, "toggled", dialog->preview);
  redraw_on (page, "map", dialog->preview);
  redraw_on (page, "unmap", dialog->preview);
  g_signal_connect_swapped (dialog->preview, "overlay", G_CALLBACK (draw_marks),
                            marks);
  g_signal_connect_swapped (dialog->preview, "picked", G_CALLBACK (toggle_tile),
                            marks);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), changes);

  return line;
}

void
dapple_spare_selection (DappleDialog *dialog)
{
  DappleModel           *model = dialog->model;
  const DappleTiled     *tiled = dapple_model_get_tiled (model);
  g_autofree guint8     *flags = get_flags (model, tiled);
  g_autoptr (GeglBuffer) mask = gimp_drawable_get_buffer (
      GIMP_DRAWABLE (gimp_image_get_selection (model->image)));
  const DappleSize *size = &dapple_job_get_options (model->job)->size;
  DappleRect        canvas = dapple_model_get_canvas (model);
  const Babl       *format = babl_format ("Y u8");
  DappleLayout      layout;
  gboolean          is_scaled = dapple_size_is_set (size) &&
                       dapple_layout_init (&layout, size, &model->settings,
                                           canvas.width, canvas.height, NULL);

  if (gimp_selection_is_empty (model->image))
    {
      dapple_panel_tell (
          dialog->panel, "spare", GTK_MESSAGE_INFO,
          _("Nothing is selected. Select an area in the image, or click tiles in the preview."));
      return;
    }

  for (gint y = 0; y < tiled->rows * DAPPLE_TILE; y++)
    for (gint x = 0; x < tiled->columns * DAPPLE_TILE; x++)
      {
        DappleRect from = is_scaled ? dapple_layout_get_source (&layout, x, y) :
                                      (DappleRect) { x, y, 1, 1 };
        guint8     coverage;

        gegl_buffer_get (mask,
                         GEGL_RECTANGLE (from.x + from.width / 2,
                                         from.y + from.height / 2, 1, 1),
                         1, format, &coverage, GEGL_AUTO_ROWSTRIDE,
                         GEGL_ABYSS_NONE);
        if (coverage >= 128 && from.width > 0 && from.height > 0)
          flags[y / DAPPLE_TILE * tiled->columns + x / DAPPLE_TILE] = TRUE;
      }

  set_flags (model, tiled, flags);
}
