/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/batch.h"

#include <glib/gi18n-lib.h>

#include "batch/file-types.h"
#include "batch/inputs.h"
#include "batch/output.h"
#include "batch/png-read.h"
#include "core/error.h"
#include "formats/path.h"

/* Progress is reported, and Stop is heard, about this often. */
#define REPORT_INTERVAL (G_USEC_PER_SEC / 20)

/* More outputs than this that fail for one cause are only counted. */
#define MAX_REPEATS 3

/* Of the layers of one input, where they are dithered together. */
#define MAX_HELD_MEGAPIXELS 256

/* One input on its way out. */
typedef struct
{
  DappleBatch       *batch;
  const DappleInput *input;
  GError            *error;
  gint               n_pictures;

  /* While it is read: the last canvas, and layers that wait for the others. */
  DappleFrame canvas;
  GArray     *held;
  gsize       held_area;
} Item;

struct _DappleBatch
{
  const DappleExporter *exporter;
  gchar                *output_folder;
  DappleLayers          layers;
  gboolean              overwrite;
  gint                  n_threads;
  GArray               *inputs;
  GHashTable           *input_ids;
  Item                 *items;
  DappleWarnings       *warnings;

  /* Items that wait to be opened, and the batch itself when a worker ends. */
  GAsyncQueue *messages;

  /* Atomic. */
  gint next, n_finished, n_written, is_stopped;
};

/* Pictures count from 1. */
static gchar *
get_output_path (const DappleBatch *batch,
                 const DappleInput *input,
                 gint               picture,
                 const gchar       *suffix)
{
  g_autofree gchar *name = batch->layers == DAPPLE_LAYERS_EACH ?
                               g_strdup_printf ("%s-%03d%s", input->stem,
                                                picture, suffix) :
                               g_strconcat (input->stem, suffix, NULL);

  return dapple_path_join (batch->output_folder, name);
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

/* If the first pictures' names differ, so do those of all the others. */
static gboolean
check_names (const DappleBatch *batch, GError **error)
{
  g_autoptr (GHashTable) owners =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray)  files = dapple_exporter_list_files (batch->exporter);
  g_autoptr (GString) clashes = g_string_new (NULL);
  g_autofree gchar   *shown = NULL;

  for (guint i = 0; i < batch->inputs->len; i++)
    for (guint n = 0, is_listed = FALSE; n < files->len; n++)
      {
        const DappleInput *input = batch->items[i].input;
        g_autofree gchar  *path = get_output_path (
            batch, input, 1, g_array_index (files, DappleOutputFile, n).suffix);
        gchar       *key = dapple_name_fold (path);
        const gchar *owner = g_hash_table_lookup (owners, key);

        if (owner && ! is_listed)
          g_string_append_printf (clashes, "\n%s, %s → %s", owner, input->path,
                                  path);
        is_listed |= owner != NULL;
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
  batch->warnings = dapple_warnings_new ();
  batch->inputs = dapple_inputs_find (options->input, options->recursive,
                                      batch->output_folder, batch->warnings,
                                      NULL, error);
  if (! batch->inputs)
    return NULL;

  batch->input_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                            NULL);
  batch->items = g_new0 (Item, batch->inputs->len);

  for (guint i = 0; i < batch->inputs->len; i++)
    {
      const DappleInput *input = &g_array_index (batch->inputs, DappleInput, i);

      batch->items[i] = (Item) { .batch = batch, .input = input };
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
  g_clear_pointer (&batch->warnings, dapple_warnings_free);
  g_free (batch->items);
  g_free (batch->output_folder);
  g_free (batch);
}

gint
dapple_batch_count_written (const DappleBatch *batch)
{
  return g_atomic_int_get (&batch->n_written);
}

gboolean
dapple_batch_met_old_output (const DappleBatch *batch)
{
  for (guint i = 0; i < batch->inputs->len && ! batch->overwrite; i++)
    if (g_error_matches (batch->items[i].error, G_FILE_ERROR,
                         G_FILE_ERROR_EXIST))
      return TRUE;

  return FALSE;
}

gchar *
dapple_batch_get_warnings (const DappleBatch *batch)
{
  return dapple_warnings_to_text (batch->warnings);
}

static gboolean
check_output (const DappleBatch *batch, const gchar *path, GError **error)
{
  g_autofree gchar *shown = g_filename_display_name (path);

  if (! g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return TRUE;

  if (! check_not_input (batch, path, error))
    return FALSE;

  if (! batch->overwrite)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                 _("“%s” already exists. Set “overwrite” to replace it."),
                 shown);

  return batch->overwrite;
}

/* Writes the files of an item's next picture, or none if one is in the way. */
static gboolean
write_layer (Item                *item,
             const DappleOutcome *outcome,
             gint                 layer,
             GError             **error)
{
  DappleBatch          *batch = item->batch;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray)    files = dapple_exporter_encode (
      batch->exporter, outcome, layer, item->canvas.resolution, error);

  item->n_pictures++;

  if (! files)
    return FALSE;

  for (guint i = 0; i < files->len; i++)
    {
      g_ptr_array_add (
          paths,
          get_output_path (batch, item->input, item->n_pictures,
                           g_array_index (files, DappleOutputFile, i).suffix));
      if (! check_output (batch, paths->pdata[i], error))
        return FALSE;
    }

  /* The PNG is last, so whatever watches for it finds the others. */
  for (guint i = paths->len; i-- > 0;)
    {
      const GByteArray *bytes =
          g_array_index (files, DappleOutputFile, i).bytes;

      if (! bytes)
        dapple_warnings_add (
            batch->warnings,
            _("These were not written, because a nametable names only 256 tiles. Lower “max-tiles” if they are wanted:"),
            paths->pdata[i]);
      else if (dapple_output_write (paths->pdata[i], bytes, error))
        g_atomic_int_inc (&batch->n_written);
      else
        return FALSE;
    }

  return TRUE;
}

static gboolean
write_layers (Item             *item,
              const DappleView *layers,
              gint              n_layers,
              GError          **error)
{
  g_autoptr (DappleOutcome) outcome = dapple_exporter_dither (
      item->batch->exporter,
      &(DappleLayerSet) { item->canvas.width, item->canvas.height, layers,
                          n_layers, NULL },
      error);

  if (outcome)
    {
      g_autofree gchar *ignored = dapple_job_get_warnings (outcome->job);

      dapple_warnings_add_lines (item->batch->warnings, ignored, NULL);
      dapple_warnings_add_lines (item->batch->warnings,
                                 outcome->prepared.warnings->str,
                                 item->input->path);
    }

  for (gint i = 0; outcome && i < n_layers; i++)
    if (! write_layer (item, outcome, i, error))
      return FALSE;

  return outcome != NULL;
}

static gboolean
hold_layer (Item *item, const DappleView *layer, GError **error)
{
  DappleView copy;

  item->held_area += dapple_rect_get_area (layer->rect);
  if (item->held_area > (gsize) MAX_HELD_MEGAPIXELS * 1000000)
    return dapple_fail (
        error, DAPPLE_ERROR_LIMIT,
        _("The layers share their colours, and together pass the limit of %d megapixels. Split the file, or make it smaller."),
        MAX_HELD_MEGAPIXELS);

  if (! dapple_view_try_new (&copy, layer->rect, layer->format, error))
    return FALSE;

  dapple_view_paste (&copy, layer);
  g_array_append_val (item->held, copy);

  return TRUE;
}

static gboolean
take_picture (const DappleFrame *canvas, gpointer data, GError **error)
{
  Item *item = data;

  item->canvas = *canvas;

  if (item->batch->layers == DAPPLE_LAYERS_EACH &&
      dapple_exporter_joins_layers (item->batch->exporter))
    return hold_layer (item, &canvas->layer, error);

  return write_layers (item, &canvas->layer, 1, error);
}

/* A game that loads every numbered file would play these too. */
static void
warn_of_old_frames (const Item *item)
{
  for (gint picture = item->n_pictures + 1;; picture++)
    {
      g_autofree gchar *path = get_output_path (item->batch, item->input,
                                                picture, ".png");

      if (! g_file_test (path, G_FILE_TEST_EXISTS))
        return;

      if (check_not_input (item->batch, path, NULL))
        dapple_warnings_add (
            item->batch->warnings,
            _("These are left from a longer animation. Delete "
              "them if they are not wanted:"),
            path);
    }
}

static void
process (Item *item, DappleOpenFunc *read)
{
  DappleReading reading = { item->batch->layers, take_picture, item, NULL };
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (DappleView));

  g_array_set_clear_func (held, (GDestroyNotify) dapple_view_clear);
  item->held = held;

  if (! read (item->input->path, &reading, &item->error) ||
      (held->len > 0 && ! write_layers (item, (DappleView *) held->data,
                                        (gint) held->len, &item->error)))
    return;

  if (reading.warning)
    dapple_warnings_add (item->batch->warnings, reading.warning,
                         item->input->path);

  if (reading.layers == DAPPLE_LAYERS_EACH)
    warn_of_old_frames (item);
}

/* Returns FALSE if the item must be opened in another way. */
static gboolean
try_as_png (Item *item)
{
  DappleFileHead head;

  if (! dapple_file_read_head (item->input->path, &head, &item->error))
    return TRUE;

  if (! dapple_png_has_signature (head.data, head.size))
    return FALSE;

  process (item, dapple_png_read);

  return TRUE;
}

static gpointer
work (gpointer data)
{
  DappleBatch *batch = data;
  guint        number;

  while (! g_atomic_int_get (&batch->is_stopped) &&
         (number = g_atomic_int_add (&batch->next, 1)) < batch->inputs->len)
    if (try_as_png (&batch->items[number]))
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
       DappleOpenFunc       *open,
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
          process (message, open);
          g_atomic_int_inc (&batch->n_finished);
        }

      if (! dapple_progress_report (
              progress, (gdouble) g_atomic_int_get (&batch->n_finished) /
                            batch->inputs->len))
        g_atomic_int_set (&batch->is_stopped, TRUE);
    }
}

/* A full disk fails every input, and is worth one line. @counts says how often
 * each G_FILE_ERROR is left to report.
 */
static void
append_failure (GString *lines, const Item *item, GHashTable *counts)
{
  gpointer code = GINT_TO_POINTER (item->error->code);
  gint     count = item->error->domain == G_FILE_ERROR ?
                       GPOINTER_TO_INT (g_hash_table_lookup (counts, code)) :
                       1;

  if (count > 0)
    g_string_append_printf (lines, "\n%s: %s", item->input->path,
                            item->error->message);

  if (count > MAX_REPEATS)
    {
      g_string_append_c (lines, '\n');
      g_string_append_printf (
          lines,
          g_dngettext (GETTEXT_PACKAGE, "%d more input failed in the same way.",
                       "%d more inputs failed in the same way.", count - 1),
          count - 1);
      g_hash_table_remove (counts, code);
    }
}

static gboolean
check_items (const DappleBatch *batch, GError **error)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autoptr (GString)    lines = g_string_new (NULL);
  g_autofree gchar      *heading = NULL;
  g_autofree gchar      *shown = NULL;
  guint                  n_failed = 0;

  for (guint i = 0; i < batch->inputs->len; i++)
    if (batch->items[i].error && batch->items[i].error->domain == G_FILE_ERROR)
      {
        gpointer code = GINT_TO_POINTER (batch->items[i].error->code);
        gint     count = GPOINTER_TO_INT (g_hash_table_lookup (counts, code));

        g_hash_table_insert (counts, code, GINT_TO_POINTER (count + 1));
      }

  for (guint i = 0; i < batch->inputs->len; i++)
    if (batch->items[i].error)
      {
        append_failure (lines, &batch->items[i], counts);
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
                  DappleOpenFunc       *open,
                  const DappleProgress *progress,
                  GError              **error)
{
  gint n_workers = MIN (batch->n_threads, (gint) batch->inputs->len);
  g_autofree GThread **workers = g_new (GThread *, n_workers);

  batch->messages = g_async_queue_new ();

  for (gint i = 0; i < n_workers; i++)
    workers[i] = g_thread_new ("batch", work, batch);
  serve (batch, n_workers, open, progress);
  for (gint i = 0; i < n_workers; i++)
    g_thread_join (workers[i]);

  g_clear_pointer (&batch->messages, g_async_queue_unref);

  return check_items (batch, error);
}
