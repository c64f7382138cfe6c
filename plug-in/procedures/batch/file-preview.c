/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/file-preview.h"

#include <glib/gi18n-lib.h>

#include "batch/export.h"
#include "batch/inputs.h"
#include "procedures/batch/open.h"
#include "ui/model/config.h"

/* The search waits for a pause in the typing. */
#define REST_MS 300

/* It runs on a thread, because a path that is half typed may stand for a whole
 * disk.
 */
typedef struct
{
  gchar   *input, *output_folder;
  gboolean recursive;
  GArray  *found;
  GError  *error;
} Search;

typedef struct
{
  DappleModel *model;

  guint        rest;
  DappleWorker worker;
  Search      *latest;

  /* The file that was read last. */
  gchar         *path;
  DappleLayers   layers;
  DapplePicture *picture;
  DappleRect     layer;
  GError        *error;
} Files;

static void
search_free (gpointer data)
{
  Search *search = data;

  g_free (search->input);
  g_free (search->output_folder);
  g_clear_pointer (&search->found, g_array_unref);
  g_clear_error (&search->error);
  g_free (search);
}

static void
search (gpointer data, GCancellable *cancellable)
{
  Search *search = data;

  if (search->input && *search->input)
    search->found =
        dapple_inputs_find (search->input, search->recursive,
                            search->output_folder ? search->output_folder : "",
                            NULL, NULL, cancellable, &search->error);
}

static void
take_search (gpointer data, gpointer search)
{
  Files *files = data;

  /* It was cancelled for the next. */
  if (files->worker.running)
    {
      search_free (search);
      return;
    }

  search_free (files->latest);
  files->latest = search;
  g_clear_pointer (&files->path, g_free);
  dapple_model_queue_update (files->model);
}

static void
start_search (gpointer data)
{
  Files  *files = data;
  Search *search = g_new0 (Search, 1);

  files->rest = 0;
  g_object_get (files->model->config, "input", &search->input, "output-folder",
                &search->output_folder, "recursive", &search->recursive, NULL);
  dapple_worker_request (&files->worker, search);
}

static void
stop_search (Files *files)
{
  g_clear_handle_id (&files->rest, g_source_remove);
  dapple_worker_stop (&files->worker);
}

static void
queue_search (Files *files)
{
  g_clear_handle_id (&files->rest, g_source_remove);
  files->rest = g_timeout_add_once (REST_MS, start_search, files);
}

static GeglBuffer *
lay_on_canvas (const DappleFrame *canvas)
{
  const DappleRect      *place = &canvas->layer.rect;
  g_autoptr (GeglBuffer) layer = dapple_buffer_from_view (&canvas->layer, NULL);
  GeglBuffer            *whole =
      gegl_buffer_new (GEGL_RECTANGLE (0, 0, canvas->width, canvas->height),
                       gegl_buffer_get_format (layer));

  gegl_buffer_copy (
      layer, NULL, GEGL_ABYSS_NONE, whole,
      GEGL_RECTANGLE (place->x, place->y, place->width, place->height));

  return whole;
}

/* A file that cannot be read is one clear pixel, so that it can be stepped
 * past. */
static void
read_file (Files *files)
{
  g_autoptr (DapplePicture) old = files->picture;
  g_autoptr (GeglBuffer)    pixels = NULL;
  g_autofree gchar         *name = g_filename_display_basename (files->path);
  DappleFrame               canvas;

  g_clear_error (&files->error);
  if (dapple_read_first_picture (files->path, files->layers, &canvas,
                                 &files->error))
    pixels = lay_on_canvas (&canvas);
  else
    pixels = gegl_buffer_new (GEGL_RECTANGLE (0, 0, 1, 1),
                              babl_format ("R'G'B'A u8"));

  files->layer = canvas.layer.rect;
  files->picture = dapple_picture_new_from_buffer (name, pixels);
  dapple_view_clear (&canvas.layer);
}

static gint
count_frames (DappleModel *model G_GNUC_UNUSED, gpointer data)
{
  const Files *files = data;

  return files->latest->found ? (gint) files->latest->found->len : 0;
}

static DapplePicture *
get_picture (DappleModel *model, gpointer data)
{
  Files       *files = data;
  DappleLayers layers = gimp_procedure_config_get_choice_id (model->config,
                                                             "layers");
  gboolean     is_on_canvas = model->settings.anchor == DAPPLE_ANCHOR_CANVAS;

  if (model->shown >= count_frames (model, files))
    return NULL;

  if (g_set_str (&files->path,
                 g_array_index (files->latest->found, DappleInput, model->shown)
                     .path) ||
      layers != files->layers)
    {
      files->layers = layers;
      read_file (files);
    }

  files->picture->source.corner_x = is_on_canvas ? 0 : files->layer.x;
  files->picture->source.corner_y = is_on_canvas ? 0 : files->layer.y;

  return files->picture;
}

/* An indexed file holds no soft alpha, and no pixel takes the colour of the
 * transparent entry, unless the palette has it twice.
 */
static void
adjust (DappleModel      *model,
        DappleSettings   *settings,
        DappleJobOptions *options,
        gpointer data     G_GNUC_UNUSED)
{
  const DapplePalette *palette = &model->resources.palette;
  g_autofree gchar    *skipped = NULL;
  gint                 index;

  options->has_hard_alpha = gimp_procedure_config_get_choice_id (model->config,
                                                                 "format") ==
                            DAPPLE_FILE_INDEXED_PNG;

  g_object_get (model->config, "transparent-index", &index, NULL);
  if (index < 0 || index >= palette->n_colors || palette->n_colors == 1 ||
      gimp_procedure_config_get_choice_id (model->config, "machine") !=
          DAPPLE_MACHINE_NONE)
    return;

  for (gint i = 0; i < palette->n_colors; i++)
    if (i != index && dapple_color_pack (palette->colors[i]) ==
                          dapple_color_pack (palette->colors[index]))
      return;

  skipped = g_strdup_printf ("%s %06x", settings->skip_colors,
                             dapple_color_pack (palette->colors[index]));
  g_set_str (&settings->skip_colors, skipped);
}

static const DappleHooks hooks = {
  .count_frames = count_frames,
  .get_picture = get_picture,
  .adjust = adjust,
};

/* None of this holds OK up: the batch looks again, and goes on past a bad file.
 */
static void
show_model (GtkWidget *note)
{
  const Files      *files = g_object_get_data (G_OBJECT (note), "files");
  const GError     *error = files->latest->found ? files->error :
                                                   files->latest->error;
  g_autofree gchar *text = NULL;

  if (error)
    text = dapple_config_reword (G_OBJECT (files->model->config),
                                 files->model->drawables, error->message);
  else if (! files->latest->found)
    text = g_strdup (_("Give the input to see its pictures here."));

  dapple_note_set (note, error ? GTK_MESSAGE_ERROR : GTK_MESSAGE_INFO, text);
}

static void
files_free (gpointer data)
{
  Files *files = data;

  g_signal_handlers_disconnect_by_data (files->model->config, files);
  stop_search (files);
  search_free (files->latest);
  g_clear_pointer (&files->picture, dapple_picture_free);
  g_clear_error (&files->error);
  g_object_unref (files->model);
  g_free (files->path);
  g_free (files);
}

void
dapple_file_preview_add (DappleDialog *dialog)
{
  Files     *files = g_new0 (Files, 1);
  GtkWidget *note = dapple_dialog_add_hint (dialog, NULL, NULL, NULL);

  files->model = g_object_ref (dialog->model);
  files->latest = g_new0 (Search, 1);
  files->worker = (DappleWorker) { search, take_search, search_free,
                                   .owner = files };

  g_object_set_data (G_OBJECT (note), "files", files);
  g_object_set_data_full (G_OBJECT (dialog), "files", files, files_free);

  dapple_model_add_hooks (dialog->model, &hooks, files);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), note);
  g_signal_connect_swapped (dialog->model->config, "notify::input",
                            G_CALLBACK (queue_search), files);
  g_signal_connect_swapped (dialog->model->config, "notify::recursive",
                            G_CALLBACK (queue_search), files);
  g_signal_connect_swapped (dialog, "destroy", G_CALLBACK (stop_search), files);
  start_search (files);
}
