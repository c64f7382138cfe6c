/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/pages/size-page.h"

#include <glib/gi18n-lib.h>

#include "core/job.h"
#include "core/reduce/enlarged.h"
#include "image/arguments.h"
#include "ui/widgets/widgets.h"

/* A larger picture is not searched for enlarged pixels. */
#define MAX_SEARCHED ((gint64) 4096 * 4096)

typedef struct
{
  DappleDialog *dialog;
  GtkWidget    *summary;
  GtkWidget    *unused_hint;
  GtkWidget    *enlarged_hint;
  GtkWidget    *uneven_hint;
  GeglBuffer   *searched; /* the pixels that @enlargement is of */
  gint          enlargement;
} Page;

static DappleSize
get_size (const DappleModel *model)
{
  DappleSize size;

  dapple_arguments_init_from_config (dapple_size_table, &size, model->config);

  return size;
}

static void
find_enlargement (Page *page)
{
  DappleModel             *model = page->dialog->model;
  g_auto (DappleOwnedView) view = { 0 };
  DappleSource             source;

  if (! g_set_object (&page->searched, model->picture->source.pixels))
    return;

  source = dapple_picture_place_on_canvas (model->picture);
  page->enlargement =
      (gint64) source.bounds.width * source.bounds.height <= MAX_SEARCHED &&
              dapple_view_init_from_source (&view, &source, NULL) ?
          dapple_find_enlargement (&view, dapple_model_get_canvas (model)) :
          1;
}

/* The width at which the pixels come back one for one. */
static gint
get_real_width (const Page *page)
{
  const DappleSettings *settings = &page->dialog->model->settings;
  gint width = dapple_model_get_canvas (page->dialog->model).width;
  gint cell = settings->cell_width > 0 ? MIN (settings->cell_width, width) :
                                         width;

  return (width + cell - 1) / cell *
         (cell / page->enlargement + 2 * dapple_get_outline_room (settings));
}

/* As when the size is left over from a larger picture. */
static gboolean
is_unevenly_enlarged (const DappleLayoutAxis *axis)
{
  return axis->new_length > axis->old_length &&
         axis->new_length % axis->old_length != 0;
}

static void
show_model (GtkWidget *summary)
{
  Page             *page = g_object_get_data (G_OBJECT (summary), "page");
  DappleModel      *model = page->dialog->model;
  DappleSize        size = get_size (model);
  gboolean          is_set = dapple_size_is_set (&size);
  g_autofree gchar *offer = NULL;
  g_autofree gchar *sizes = NULL;
  gboolean          is_uneven = FALSE;
  DappleLayout      layout;

  if (model->picture && ! is_set)
    {
      find_enlargement (page);
      if (page->enlargement > 1 &&
          get_real_width (page) <= DAPPLE_MAX_RESULT_SIDE)
        offer = g_strdup_printf (
            _("This looks like pixel art that was enlarged %d ×."),
            page->enlargement);
    }
  else if (model->picture)
    {
      DappleRect canvas = dapple_model_get_canvas (model);

      if (dapple_layout_init (&layout, &size, &model->settings, canvas.width,
                              canvas.height, NULL))
        {
          sizes = g_strdup_printf ("%d × %d → %d × %d", canvas.width,
                                   canvas.height, layout.across.length,
                                   layout.down.length);
          is_uneven = dapple_model_has_outcome (model) &&
                      (is_unevenly_enlarged (&layout.across) ||
                       is_unevenly_enlarged (&layout.down));
        }
    }

  dapple_label_set_text (
      summary,
      sizes ? sizes : _("With both at 0, the picture keeps its size."));
  dapple_note_set (page->enlarged_hint, GTK_MESSAGE_INFO, offer);
  dapple_note_set (
      page->uneven_hint, GTK_MESSAGE_INFO,
      is_uneven ? _("This size enlarges the picture, with uneven pixels.") :
                  NULL);
  dapple_note_set (page->unused_hint, GTK_MESSAGE_INFO,
                   is_set && ! dapple_model_has_outcome (model) ?
                       _("Only a new image can have another size.") :
                       NULL);
  dapple_widget_set_shown (
      GTK_WIDGET (dapple_panel_get_row (page->dialog->panel, "fit")),
      size.width > 0 && size.height > 0);
  dapple_widget_set_shown (
      GTK_WIDGET (dapple_panel_get_row (page->dialog->panel, "reducer")),
      is_set);
}

static void
choose_new_image (DappleModel *model)
{
  DappleSize size = get_size (model);

  if (dapple_size_is_set (&size) && ! dapple_model_has_outcome (model))
    g_object_set (model->config, "output", "new-image", NULL);
}

static void
take_real_size (Page *page)
{
  g_object_set (page->dialog->model->config, "width", get_real_width (page),
                "height", 0, "reducer", "pixel-art", NULL);
}

static void
keep_size (DappleModel *model)
{
  g_object_set (model->config, "width", 0, "height", 0, NULL);
}

static void
page_free (gpointer data)
{
  g_clear_object (&((Page *) data)->searched);
  g_free (data);
}

void
dapple_size_page_add (DappleDialog *dialog)
{
  GtkWidget *box = dapple_panel_get_page (dialog->panel, DAPPLE_PAGE_SIZE);
  Page      *page = g_new0 (Page, 1);

  for (const DappleArgument *row = dapple_size_table; row->name; row++)
    dapple_panel_add_row (dialog->panel, box, row->name, NULL);

  page->dialog = dialog;
  page->summary = dapple_dim_label_new ("");
  page->enlarged_hint = dapple_dialog_add_hint (
      dialog, _("Use Its Real Size"), G_CALLBACK (take_real_size), page);
  page->uneven_hint = dapple_dialog_add_hint (
      dialog, _("Keep Its Size"), G_CALLBACK (keep_size), dialog->model);
  page->unused_hint = dapple_dialog_add_hint (dialog, _("Make a New Image"),
                                              G_CALLBACK (choose_new_image),
                                              dialog->model);
  gtk_box_pack_start (GTK_BOX (box), page->summary, FALSE, FALSE, 0);
  gtk_widget_show (page->summary);
  g_object_set_data_full (G_OBJECT (page->summary), "page", page, page_free);

  g_signal_connect_object (dialog->model->config, "notify::width",
                           G_CALLBACK (choose_new_image), dialog->model,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog->model->config, "notify::height",
                           G_CALLBACK (choose_new_image), dialog->model,
                           G_CONNECT_SWAPPED);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), page->summary);
}
