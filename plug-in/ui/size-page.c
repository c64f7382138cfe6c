/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The page for the result's size, and the preview at that size. */

#include <glib/gi18n-lib.h>

#include "core/reduce/grid.h"
#include "render/buffer.h"
#include "ui/panel/hints.h"

/* In a larger picture, nobody looks for enlarged pixels, or an open outline. */
#define MAX_SEARCHED ((gsize) 4096 * 4096)
#define MAX_OUTLINED ((gsize) 512 * 512)

static gboolean
read_picture (const DappleModel *model, gsize limit, DappleOwnedView *view)
{
  const DapplePicture *picture = model->picture;

  return dapple_rect_get_area (dapple_model_get_canvas (model)) <= limit &&
         dapple_view_init_from_buffer (
             view, picture->source.pixels, &picture->source.bounds,
             picture->place.x, picture->place.y, NULL);
}

/* The search takes a moment, so its answer stays with the pixels. */
static gchar *
describe_grid (const DappleModel *model)
{
  g_auto (DappleOwnedView) view = { 0 };
  g_autoptr (DappleGrid)   grid = NULL;
  GObject                 *pixels;
  gchar                   *text;

  if (! model->picture || dapple_size_may_change (&model->options.size))
    return NULL;

  pixels = G_OBJECT (model->picture->source.pixels);
  text = g_object_get_data (pixels, "dapple-grid");
  if (! text)
    {
      if (read_picture (model, MAX_SEARCHED, &view))
        grid = dapple_grid_find (&view, 1, dapple_model_get_canvas (model), 0,
                                 0);

      text =
          grid ?
              g_strdup_printf (
                  _("This looks like pixel art of %d × %d that was enlarged."),
                  grid->width, grid->height) :
              g_strdup ("");
      g_object_set_data_full (pixels, "dapple-grid", text, g_free);
    }

  return *text ? g_strdup (text) : NULL;
}

/* As when the size is left over from a larger picture. */
static gboolean
is_uneven (const DappleLayoutAxis *axis)
{
  return axis->new_length > axis->old_length &&
         axis->new_length % axis->old_length != 0;
}

static gboolean
enlarges_unevenly (const DappleModel *model)
{
  DappleLayout layout;
  DappleRect   canvas;

  if (! model->intent.has_outcome || ! model->picture ||
      ! dapple_size_is_set (&model->options.size))
    return FALSE;

  canvas = dapple_model_get_canvas (model);

  return dapple_layout_init (&layout, &model->options.size, &model->settings,
                             canvas.width, canvas.height, NULL) &&
         (is_uneven (&layout.across) || is_uneven (&layout.down));
}

static void
keep_size (DappleDialog *dialog)
{
  g_object_set (dialog->model->config, "width", 0, "height", 0, NULL);
}

static gboolean
has_size_in_vain (const DappleModel *model)
{
  return dapple_size_may_change (&model->options.size) &&
         ! model->intent.has_outcome;
}

/* The size that would close an open outline, if there is one. */
static gboolean
find_closing_size (const DappleModel *model, gint *width, gint *height)
{
  g_auto (DappleOwnedView) view = { 0 };
  g_auto (DapplePrepared)  prepared = { 0 };
  DappleRect               canvas;

  if (! model->picture || model->settings.outline != DAPPLE_OUTLINE_OUTSIDE ||
      dapple_job_options_are_set (dapple_job_get_options (model->job)) ||
      ! read_picture (model, MAX_OUTLINED, &view))
    return FALSE;

  canvas = dapple_model_get_canvas (model);
  dapple_prepare (&prepared,
                  &(DappleLayerSet) { canvas.width, canvas.height,
                                      .layers = &view, .n_layers = 1 },
                  dapple_job_get_settings (model->job),
                  &model->resources.palette,
                  dapple_job_get_options (model->job), NULL);
  *width = prepared.closing_width;
  *height = prepared.closing_height;

  return *width > 0;
}

static gchar *
describe_open_outline (const DappleModel *model)
{
  gint width, height;

  return find_closing_size (model, &width, &height) ?
             g_strdup_printf (
                 _("The outline is open at the edge. A new image of %d × %d has room for it."),
                 width, height) :
             NULL;
}

static void
close_outline (DappleDialog *dialog)
{
  gint width, height;

  if (find_closing_size (dialog->model, &width, &height))
    g_object_set (dialog->model->config, "width", width, "height", height,
                  NULL);
}

static const DappleHint hints[] = {
  { .describe = describe_grid, N_("Use Its Real Size"), "reducer", "grid" },
  { N_("This size enlarges the picture, with uneven pixels."),
    enlarges_unevenly, .remedy = N_("Keep Its Size"), .mend = keep_size },
  { N_("Only a new image can have another size."), has_size_in_vain,
    .remedy = N_("Make a New Image"), "output", "new-image" },
  { .describe = describe_open_outline,
    N_("Make Room"),
    .mend = close_outline },
  { 0 },
};

static void
show_summary (GtkWidget *label, const DappleModel *model)
{
  const DappleOutcome *outcome = model->painter ? model->painter->outcome :
                                                  NULL;
  g_autofree gchar    *sizes = NULL;

  if (outcome && dapple_size_may_change (&model->options.size) &&
      ! model->error)
    {
      DappleRect canvas = dapple_model_get_canvas (model);

      sizes = g_strdup_printf ("%d × %d → %d × %d", canvas.width, canvas.height,
                               outcome->prepared.width,
                               outcome->prepared.height);
    }

  dapple_label_set_text (
      label, sizes ? sizes : _("With both at 0, the picture keeps its size."));
}

void
dapple_size_page_add (DappleDialog *dialog)
{
  GtkWidget *box = dialog->panel->pages[DAPPLE_PAGE_SIZE];
  GtkWidget *summary = dapple_dim_label_new ("");

  gtk_box_pack_start (GTK_BOX (box), summary, FALSE, FALSE, 0);
  gtk_widget_show (summary);
  dapple_hints_add (dialog, hints);

  dapple_model_watch (dialog->model, G_CALLBACK (show_summary), summary);
}
