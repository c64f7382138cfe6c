/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/machine/page.h"

#include <cairo.h>
#include <glib/gi18n-lib.h>

#include "core/applies.h"
#include "core/error.h"
#include "core/tiles/tiled.h"
#include "ui/machine/save.h"
#include "ui/machine/spare.h"
#include "ui/machine/sub-palettes.h"
#include "ui/panel/hints.h"

typedef struct
{
  DappleDialog *dialog;
  GtkWidget    *box;
  GtkWidget    *screen_button, *save_button, *selection_button;
  GtkWidget    *count, *changes;
  GtkWidget    *sub_palettes;
  GtkWidget    *grid_toggle, *changes_toggle;
  GdkPoint      clicked; /* the last tile, which a Shift-click extends from */
} Page;

/* In screen pixels. Closer lines would hide the picture. */
#define MIN_GAP 12

#define CORNER 2.5

/* What the machine page draws on the preview, in the result's pixels. */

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

/* The tiles, and more strongly the areas that share a sub-palette. */
static void
draw_tile_grid (cairo_t *cr, const DappleTiled *tiled)
{
  draw_lines (cr, tiled, DAPPLE_TILE, DAPPLE_TILE, 0.3);
  draw_lines (cr, tiled, tiled->machine.area_width, tiled->machine.area_height,
              0.4);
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

/* Its kind is `none` if there is no machine. */
static DappleMachine
get_machine (const DappleModel *model)
{
  return model->options.machine.machine == DAPPLE_MACHINE_NONE ?
             (DappleMachine) { 0 } :
             dapple_machine_options_get_row (&model->options.machine);
}

/* What the preview shows, unless that is for another machine or for none. */
static const DappleTiled *
get_tiled (const Page *page)
{
  const DappleModel *model = page->dialog->model;
  const DappleTiled *tiled = dapple_painter_get_tiled (model->painter);

  return tiled && tiled->machine.kind == get_machine (model).kind ? tiled :
                                                                    NULL;
}

static void
draw_marks (Page *page, cairo_t *cr)
{
  const DappleTiled *tiled = get_tiled (page);
  g_autofree guint8 *spared = NULL;

  /* The other pages are for judging the picture itself. */
  if (! tiled || ! gtk_widget_get_mapped (page->box))
    return;

  cairo_save (cr);
  if (dapple_toggle_is_on (page->grid_toggle))
    draw_tile_grid (cr, tiled);
  if (dapple_toggle_is_on (page->changes_toggle))
    draw_changed_tiles (cr, tiled);

  spared = dapple_spare_get_flags (page->dialog->model, tiled);
  if (tiled->machine.max_tiles > 0)
    draw_spared_tiles (cr, tiled, spared);
  cairo_restore (cr);
}

static void
toggle_tile (Page *page, gint x, gint y, guint modifiers)
{
  const DappleTiled *tiled = get_tiled (page);
  GdkPoint           tile = { x / DAPPLE_TILE, y / DAPPLE_TILE };
  g_autofree guint8 *spared = NULL;

  if (! tiled || tiled->machine.max_tiles == 0 ||
      ! gtk_widget_get_mapped (page->box))
    return;

  spared = dapple_spare_get_flags (page->dialog->model, tiled);
  dapple_spare_set_block (
      page->dialog->model, tiled,
      modifiers & GDK_SHIFT_MASK && page->clicked.x >= 0 ? page->clicked : tile,
      tile, ! spared[tile.y * tiled->columns + tile.x]);
  page->clicked = tile;
}

static void
spare_selection (Page *page)
{
  g_autoptr (GError) error = NULL;

  if (! dapple_spare_selection (page->dialog->model, get_tiled (page), &error))
    dapple_panel_tell (page->dialog->panel, "spare", GTK_MESSAGE_INFO,
                       error->message);
}

static void
save_files (Page *page)
{
  dapple_machine_save_files (page->dialog, get_tiled (page));
}

static void
take_screen_size (Page *page)
{
  DappleMachine machine = get_machine (page->dialog->model);

  g_object_set (page->dialog->model->config, "width", machine.screen_width,
                "height", machine.screen_height, "fit", "crop", NULL);
}

static gboolean
is_unused (const DappleModel *model)
{
  return get_machine (model).kind != DAPPLE_MACHINE_NONE &&
         ! model->intent.has_outcome;
}

static gboolean
chooses_colors (const DappleModel *model)
{
  return ! dapple_argument_applies (dapple_setting_find ("palette"),
                                    &model->settings,
                                    dapple_job_get_options (model->job));
}

static const DappleHint hints[] = {
  { N_("Only a new image can obey a machine."), is_unused,
    .remedy = N_("Make a New Image"), .name = "output", .value = "new-image" },
  { .text = N_(
        "This machine chooses its own colours, and does not use the palette."),
    .applies = chooses_colors },
  { 0 },
};

static void
show_counts (const Page *page, const DappleTiled *tiled)
{
  gint              limit = tiled->machine.max_tiles;
  gint              n_changed = 0;
  g_autofree gchar *count = NULL;
  g_autofree gchar *kind = NULL;
  g_autofree gchar *changes = NULL;

  for (gint place = 0; place < tiled->n_places; place++)
    n_changed += tiled->changed[place];

  count = limit > 0 ?
              g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d of %d tile",
                                            "%d of %d tiles", limit),
                               tiled->n_tiles, limit) :
              g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d tile",
                                            "%d tiles", tiled->n_tiles),
                               tiled->n_tiles);

  /* Translators: the different tiles that the picture would have with no limit,
   * and how many of its tiles were changed.
   */
  changes = g_strdup_printf (_("Without the limit: %d. Changed: %d."),
                             tiled->n_tiles_wanted, n_changed);

  /* Translators: what the picture was taken for, and a number of tiles. */
  kind = g_strdup_printf (
      tiled->is_transparent ? _("Sprite, %s") : _("Screen, %s"), count);
  dapple_label_set_text (page->count, kind);
  dapple_label_set_text (page->changes, n_changed > 0 ? changes : "");
}

static void
show_screen_button (const Page          *page,
                    const DappleMachine *machine,
                    const DappleTiled   *tiled)
{
  g_autofree gchar *label = g_strdup_printf (_("Fit to the screen, %d × %d"),
                                             machine->screen_width,
                                             machine->screen_height);

  if (g_strcmp0 (label,
                 gtk_button_get_label (GTK_BUTTON (page->screen_button))))
    gtk_button_set_label (GTK_BUTTON (page->screen_button), label);
  dapple_widget_set_shown (
      page->screen_button,
      machine->screen_width > 0 &&
          (! tiled || page->dialog->model->error ||
           (! tiled->is_transparent &&
            (tiled->columns * DAPPLE_TILE != machine->screen_width ||
             tiled->rows * DAPPLE_TILE != machine->screen_height))));
}

/* A faulty text stays in view, or it could not be mended. */
static void
show_rows (const Page *page)
{
  const DappleModel *model = page->dialog->model;
  const gchar       *faulty = model->error ?
                                  dapple_error_get_argument (model->error) :
                                  NULL;

  for (const DappleArgument *row = dapple_machine_table; row->name; row++)
    dapple_widget_set_shown (
        GTK_WIDGET (dapple_panel_get_row (page->dialog->panel, row->name)),
        dapple_machine_options_apply (&model->options.machine, row) ||
            g_strcmp0 (faulty, row->name) == 0);
}

static void
show_model (const Page *page, const DappleModel *model)
{
  DappleMachine      machine = get_machine (model);
  const DappleTiled *tiled = get_tiled (page);
  gboolean           is_current = tiled && ! model->error &&
                        ! dapple_model_is_busy (model);

  show_rows (page);
  show_screen_button (page, &machine, tiled);
  if (tiled)
    show_counts (page, tiled);

  dapple_sub_palettes_show (page->sub_palettes, tiled);
  dapple_widget_set_shown (gtk_widget_get_parent (page->count), tiled != NULL);
  dapple_widget_set_shown (gtk_widget_get_parent (page->grid_toggle),
                           tiled != NULL);
  gtk_widget_set_sensitive (page->count, is_current);
  gtk_widget_set_sensitive (page->changes_toggle, machine.max_tiles > 0);
  dapple_widget_set_shown (page->selection_button, model->image != NULL);
  gtk_widget_set_sensitive (page->selection_button, tiled != NULL);
  dapple_widget_set_shown (page->save_button, tiled && model->image);
  gtk_widget_set_sensitive (page->save_button, is_current);
}

static GtkWidget *
add_button (Page *page, const gchar *label, GCallback func)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_container_add (GTK_CONTAINER (page->box), button);
  g_signal_connect_swapped (button, "clicked", func, page);

  return button;
}

static void
add_line (Page *page, GtkWidget *first, GtkWidget *second)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL,
                                 2 * DAPPLE_SPACING);

  gtk_container_add (GTK_CONTAINER (line), first);
  gtk_container_add (GTK_CONTAINER (line), second);
  gtk_container_add (GTK_CONTAINER (page->box), line);
  gtk_widget_show_all (line);
}

static GtkWidget *
create_toggle (const Page *page, const gchar *label)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", label,
                                    "active", TRUE, NULL);

  g_signal_connect_object (toggle, "toggled",
                           G_CALLBACK (gtk_widget_queue_draw),
                           page->dialog->preview, G_CONNECT_SWAPPED);

  return toggle;
}

static void
clear_entry (GtkEntry *entry)
{
  gtk_entry_set_text (entry, "");
}

static DappleRow *
add_text_row (Page        *page,
              const gchar *name,
              const gchar *placeholder,
              const gchar *clearing)
{
  DappleRow *row = dapple_panel_add_row (page->dialog->panel, page->box, name,
                                         NULL);

  gtk_entry_set_placeholder_text (GTK_ENTRY (row->control), placeholder);
  dapple_box_add_tool (row->line, GIMP_ICON_EDIT_CLEAR, clearing,
                       G_CALLBACK (clear_entry), row->control);

  return row;
}

static void
fill_page (Page *page)
{
  DapplePanel *panel = page->dialog->panel;
  DappleRow   *spare;

  dapple_panel_add_row (panel, page->box, "machine", NULL);
  dapple_panel_add_row (panel, page->box, "purpose", NULL);
  page->screen_button = add_button (page, "", G_CALLBACK (take_screen_size));

  for (const DappleArgument *row = dapple_machine_table; row->name; row++)
    if (g_str_has_prefix (row->name, "custom-"))
      dapple_panel_add_row (panel, page->box, row->name, NULL);

  dapple_panel_add_row (panel, page->box, "max-tiles", NULL);
  page->count = gtk_label_new ("");
  page->changes = dapple_dim_label_new ("");
  gtk_label_set_ellipsize (GTK_LABEL (page->changes), PANGO_ELLIPSIZE_END);
  add_line (page, page->count, page->changes);

  spare = add_text_row (page, "spare", _("Click tiles"), _("Spare nothing"));
  page->selection_button = dapple_box_add_tool (
      spare->line, GIMP_ICON_SELECTION, _("Spare the selection"),
      G_CALLBACK (spare_selection), page);

  page->sub_palettes = dapple_sub_palettes_new (page->dialog->model);
  gtk_container_add (GTK_CONTAINER (page->box), page->sub_palettes);
  add_text_row (page, "sub-palettes", _("Click one above"), _("Unlock all"));

  page->grid_toggle = create_toggle (page, _("Tile grid"));
  page->changes_toggle = create_toggle (page, _("Changed tiles"));
  add_line (page, page->grid_toggle, page->changes_toggle);

  page->save_button = add_button (page, _("Save the Files..."),
                                  G_CALLBACK (save_files));
  gtk_widget_set_tooltip_text (
      page->save_button,
      _("Save what the preview shows, for the machine’s tools to import"));
}

void
dapple_machine_page_add (DappleDialog *dialog)
{
  Page *page = g_new0 (Page, 1);

  page->dialog = dialog;
  page->clicked.x = -1;
  page->box = dapple_panel_get_page (dialog->panel, DAPPLE_PAGE_MACHINE);
  dapple_hints_add (dialog->hints, hints);
  fill_page (page);
  g_object_set_data_full (G_OBJECT (page->count), "page", page, g_free);

  g_signal_connect_swapped (dialog->preview, "overlay", G_CALLBACK (draw_marks),
                            page);
  g_signal_connect_swapped (dialog->preview, "picked", G_CALLBACK (toggle_tile),
                            page);
  g_signal_connect_object (page->box, "map", G_CALLBACK (gtk_widget_queue_draw),
                           dialog->preview, G_CONNECT_SWAPPED);
  g_signal_connect_object (page->box, "unmap",
                           G_CALLBACK (gtk_widget_queue_draw), dialog->preview,
                           G_CONNECT_SWAPPED);

  dapple_model_watch (dialog->model, G_CALLBACK (show_model), page);
}
