/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/batch.h"

#include <glib/gi18n-lib.h>

#include "batch/atomic-file.h"
#include "batch/inputs.h"
#include "batch/png-read.h"
#include "core/error.h"
#include "formats/file.h"

/* Progress is reported, and Stop is heard, about this often. */
#define REPORT_INTERVAL (G_USEC_PER_SEC / 20)

/* Names that differ in case are one file on these systems. */
#if defined(G_OS_WIN32) || defined(__APPLE__)
#define fold_name(name) g_utf8_casefold (name, -1)
#else
#define fold_name(name) g_strdup (name)
#endif

struct _DappleBatchItem
{
  DappleBatch       *batch;
  const DappleInput *input;
  GError            *error;
  gint               n_pictures;
  gboolean           is_png;
};

struct _DappleBatch
{
  const DappleExporter *exporter;
  gchar                *output_folder;
  DappleLayers          layers;
  gboolean              overwrite;
  gint                  n_threads;
  GArray               *inputs;
  GHashTable           *input_ids;
  DappleBatchItem      *items;

  /* Items that wait to be opened, and the batch itself when a worker ends. */
  GAsyncQueue *messages;

  /* Atomic. */
  gint next, n_finished, n_written, is_stopped;
};

/* Pictures count from 1. */
static gchar *
get_output_path (const DappleBatch *batch,
                 const DappleInput *input,
                 gint               picture)
{
  g_autofree gchar *name = batch->layers == DAPPLE_LAYERS_EACH ?
                               g_strdup_printf ("%s-%03d.png", input->stem,
                                                picture) :
                               g_strconcat (input->stem, ".png", NULL);

  return g_build_filename (batch->output_folder, name, NULL);
}

static gboolean
check_not_input (const DappleBatch *batch, const gchar *path, GError **error)
{
  g_autofree gchar *id = dapple_file_get_id (path);
  g_autofree gchar *shown = g_filename_display_name (path);

  if (id && g_hash_table_contains (batch->input_ids, id))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("“%s” is an input, and inputs are never written "
                          "over. Choose another output folder."),
                        shown);

  return TRUE;
}

/* Stems that differ never give one name, however many layers there are. */
static gboolean
check_names (const DappleBatch *batch, GError **error)
{
  g_autoptr (GHashTable) owners =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) clashes = g_string_new (NULL);
  g_autofree gchar   *shown = NULL;

  for (guint i = 0; i < batch->inputs->len; i++)
    {
      const DappleInput *input = batch->items[i].input;
      g_autofree gchar  *path = get_output_path (batch, input, 1);
      gchar             *key = fold_name (input->stem);
      const gchar       *owner = g_hash_table_lookup (owners, key);

      if (owner)
        g_string_append_printf (clashes, "\n%s, %s → %s", owner, input->path,
                                path);
      g_hash_table_insert (owners, key, input->path);

      if (! check_not_input (batch, path, error))
        return FALSE;
    }

  shown = g_utf8_make_valid (clashes->str, -1);

  return clashes->len == 0 ||
         dapple_fail (error, DAPPLE_ERROR_REFUSED, "%s%s",
                      _("Nothing was written, because these inputs would have "
                        "the same output. Rename one of each pair, or leave "
                        "it out."),
                      shown);
}

static void
protect (DappleBatch *batch, const gchar *path)
{
  gchar *id = dapple_file_get_id (path);

  if (id)
    g_hash_table_add (batch->input_ids, id);
}

DappleBatch *
dapple_batch_new (const DappleBatchOptions *options,
                  const DappleExporter     *exporter,
                  GError                  **error)
{
  g_autoptr (DappleBatch) batch = g_new0 (DappleBatch, 1);

  if (! options->input || ! *options->input || ! options->output_folder ||
      ! *options->output_folder)
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                   _("A batch needs both “input” and “output-folder”."));
      return NULL;
    }

  batch->exporter = exporter;
  batch->output_folder = dapple_path_from_text (options->output_folder);
  batch->layers = options->layers;
  batch->overwrite = options->overwrite;
  batch->n_threads = MAX (options->n_threads, 1);
  batch->inputs = dapple_inputs_find (options->input, options->recursive,
                                      batch->output_folder, error);
  if (! batch->inputs)
    return NULL;

  batch->input_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                            NULL);
  batch->items = g_new0 (DappleBatchItem, batch->inputs->len);

  for (guint i = 0; i < batch->inputs->len; i++)
    {
      const DappleInput *input = &g_array_index (batch->inputs, DappleInput, i);

      batch->items[i] = (DappleBatchItem) { .batch = batch, .input = input };
      protect (batch, input->path);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (options->resources); i++)
    if (options->resources[i])
      {
        g_autofree gchar *path = dapple_file_find (options->resources[i]);

        if (path)
          protect (batch, path);
      }

  return check_names (batch, error) ? g_steal_pointer (&batch) : NULL;
}

void
dapple_batch_free (DappleBatch *batch)
{
  for (guint i = 0; batch->items && i < batch->inputs->len; i++)
    g_clear_error (&batch->items[i].error);

  g_clear_pointer (&batch->inputs, g_array_unref);
  g_clear_pointer (&batch->input_ids, g_hash_table_unref);
  g_free (batch->items);
  g_free (batch->output_folder);
  g_free (batch);
}

gint
dapple_batch_count_written (const DappleBatch *batch)
{
  return g_atomic_int_get (&batch->n_written);
}

static gboolean
check_output (const DappleBatch *batch, const gchar *path, GError **error)
{
  g_autofree gchar *shown = g_filename_display_name (path);

  if (! g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return TRUE;

  return check_not_input (batch, path, error) &&
         (batch->overwrite || dapple_fail (error, DAPPLE_ERROR_REFUSED,
                                           _("“%s” already exists. Set "
                                             "“overwrite” to replace it."),
                                           shown));
}

gboolean
dapple_batch_item_write (DappleBatchItem  *item,
                         const DappleView *layer,
                         gint              canvas_width,
                         gint              canvas_height,
                         GError          **error)
{
  DappleBatch           *batch = item->batch;
  g_autofree gchar      *path = get_output_path (batch, item->input,
                                                 ++item->n_pictures);
  g_autoptr (GByteArray) bytes = dapple_export (
      batch->exporter, layer, canvas_width, canvas_height, error);

  if (! bytes || ! check_output (batch, path, error) ||
      ! dapple_file_write_atomically (path, bytes, error))
    return FALSE;

  g_atomic_int_inc (&batch->n_written);

  return TRUE;
}

static void
clear_temporaries (const DappleBatch *batch)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                       g_free, NULL);

  for (guint i = 0; i < batch->inputs->len; i++)
    {
      g_autofree gchar *path = get_output_path (batch, batch->items[i].input,
                                                1);
      gchar            *folder = g_path_get_dirname (path);

      if (g_hash_table_add (seen, folder))
        dapple_folder_clear_temporaries (folder);
    }
}

/* Returns FALSE if the item must be opened in another way. */
static gboolean
try_with_libpng (DappleBatchItem *item)
{
  g_auto (DappleOwnedView) pixels = { 0 };
  DapplePngKind            kind;

  if (! dapple_png_read (item->input->path, &kind, &pixels, &item->error))
    return TRUE;

  item->is_png = kind != DAPPLE_PNG_FOREIGN;
  if (kind == DAPPLE_PNG_PLAIN)
    dapple_batch_item_write (item, &pixels, pixels.rect.width,
                             pixels.rect.height, &item->error);

  return kind == DAPPLE_PNG_PLAIN;
}

static gpointer
work (gpointer data)
{
  DappleBatch *batch = data;
  guint        number;

  while (! g_atomic_int_get (&batch->is_stopped) &&
         (number = g_atomic_int_add (&batch->next, 1)) < batch->inputs->len)
    if (try_with_libpng (&batch->items[number]))
      g_atomic_int_inc (&batch->n_finished);
    else
      g_async_queue_push (batch->messages, &batch->items[number]);

  g_async_queue_push (batch->messages, batch);

  return NULL;
}

/* Opens what the workers hand back, until the last of them has ended. */
static void
serve (DappleBatch          *batch,
       gint                  n_workers,
       DappleOpenFunc        open,
       gpointer              data,
       const DappleProgress *progress)
{
  while (n_workers > 0)
    {
      gpointer message = g_async_queue_timeout_pop (batch->messages,
                                                    REPORT_INTERVAL);

      if (message == batch)
        {
          n_workers--;
        }
      else if (g_atomic_int_get (&batch->is_stopped))
        {
          continue;
        }
      else if (message)
        {
          DappleBatchItem *item = message;

          open (item, item->input->path, item->is_png, data, &item->error);
          g_atomic_int_inc (&batch->n_finished);
        }

      if (! dapple_progress_report (
              progress, (gdouble) g_atomic_int_get (&batch->n_finished) /
                            batch->inputs->len))
        g_atomic_int_set (&batch->is_stopped, TRUE);
    }
}

static gboolean
check_items (const DappleBatch *batch, GError **error)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree gchar   *heading = NULL;
  g_autofree gchar   *shown = NULL;
  guint               n_failed = 0;

  for (guint i = 0; i < batch->inputs->len; i++)
    if (batch->items[i].error)
      {
        g_string_append_printf (lines, "\n%s: %s", batch->items[i].input->path,
                                batch->items[i].error->message);
        n_failed++;
      }

  heading = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u of %u input failed:",
                   "%u of %u inputs failed:", batch->inputs->len),
      n_failed, batch->inputs->len);
  shown = g_utf8_make_valid (lines->str, -1);

  return n_failed == 0 ||
         dapple_fail (error, DAPPLE_ERROR_INVALID, "%s%s", heading, shown);
}

gboolean
dapple_batch_run (DappleBatch          *batch,
                  DappleOpenFunc        open,
                  gpointer              data,
                  const DappleProgress *progress,
                  GError              **error)
{
  gint n_workers = MIN (batch->n_threads, (gint) batch->inputs->len);
  g_autofree GThread **workers = g_new (GThread *, n_workers);

  clear_temporaries (batch);
  batch->messages = g_async_queue_new ();

  for (gint i = 0; i < n_workers; i++)
    workers[i] = g_thread_new ("batch", work, batch);
  serve (batch, n_workers, open, data, progress);
  for (gint i = 0; i < n_workers; i++)
    g_thread_join (workers[i]);

  g_clear_pointer (&batch->messages, g_async_queue_unref);

  return check_items (batch, error);
}
