/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A batch goes over its files twice. First it measures each, to find the sets.
 * Then it takes set after set, decides once for it, and writes its files.
 */

#include "batch/batch.h"

#include <glib/gi18n-lib.h>

#include "batch/item.h"
#include "batch/workers.h"
#include "core/error.h"
#include "formats/path.h"

/* The share of the time that goes into finding the sets. */
#define MEASURING_SHARE 0.2

/* Of a machine's set, those whose tiles are settled at a time. */
#define MAX_RUN_FILES 64
#define MAX_RUN_AREA  (1 << 20)

/* An item, and what is done in its name. */
typedef struct
{
  DappleBatch *batch;
  DappleItem  *item;
  DappleSet   *run;       /* for a machine: those that are written with it */
  gchar       *bank_stem; /* if they share their tiles */
} Task;

struct _DappleBatch
{
  DappleItemContext context; /* first, so that an item leads to its batch */
  DappleRecipes    *recipes;
  GArray           *inputs;
  DappleItem       *items;
  Task             *tasks; /* one for each item */
  DappleWorkers    *workers;

  const DappleProgress *progress;
  gint                  n_measured, n_finished; /* atomic */
};

/* More outputs than this that fail for one cause are only counted. */
#define MAX_REPEATS 3

/* A full disk fails every input, and is worth one line. @counts says how often
 * each G_FILE_ERROR is left to report.
 */
static void
append_failure (GString *lines, const DappleItem *item, gint *counts)
{
  gint code = item->error->code;
  gint count = item->error->domain == G_FILE_ERROR ? counts[code] : 1;

  if (count > 0)
    g_string_append_printf (lines, "\n%s: %s", item->member.input->path,
                            item->error->message);

  if (count > MAX_REPEATS)
    {
      g_string_append_c (lines, '\n');
      g_string_append_printf (
          lines,
          g_dngettext (GETTEXT_PACKAGE, "%d more input failed in the same way.",
                       "%d more inputs failed in the same way.", count - 1),
          count - 1);
      counts[code] = 0;
    }
}

static gboolean
check_items (const DappleItem *items, guint count, GError **error)
{
  gint                counts[G_FILE_ERROR_FAILED + 1] = { 0 };
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree gchar   *heading = NULL;
  g_autofree gchar   *shown = NULL;
  guint               n_failed = 0;

  for (guint i = 0; i < count; i++)
    if (items[i].error && items[i].error->domain == G_FILE_ERROR)
      counts[items[i].error->code]++;

  for (guint i = 0; i < count; i++)
    if (items[i].error)
      {
        append_failure (lines, &items[i], counts);
        n_failed++;
      }

  heading = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%u of %u input failed:", "%u of %u inputs failed:", count),
      n_failed, count);
  shown = g_utf8_make_valid (lines->str, -1);

  return n_failed == 0 ||
         dapple_fail (error, DAPPLE_ERROR_INVALID, "%s%s", heading, shown);
}

/* If the first pictures' names differ, so do those of all the others. */
static gboolean
check_names (const DappleBatch *batch, GError **error)
{
  const DappleOutputs   *outputs = &batch->context.outputs;
  g_autoptr (GHashTable) owners =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) clashes = g_string_new (NULL);
  g_autofree gchar   *shown = NULL;

  for (guint i = 0; i < batch->inputs->len; i++)
    {
      const DappleItem  *item = &batch->items[i];
      g_autoptr (GArray) files = dapple_item_list_files (item);
      g_autofree gchar  *stem = dapple_item_get_stem (item, 1);

      for (guint n = 0, is_listed = FALSE; n < files->len; n++)
        {
          g_autofree gchar *path = dapple_outputs_get_path (
              outputs, stem, g_array_index (files, DappleOutputFile, n).suffix);
          gchar       *key = dapple_name_fold (path);
          const gchar *owner = g_hash_table_lookup (owners, key);

          if (owner && ! is_listed)
            g_string_append_printf (clashes, "\n%s, %s → %s", owner,
                                    item->member.input->path, path);
          is_listed |= owner != NULL;
          g_hash_table_insert (owners, key, item->member.input->path);

          if (! dapple_outputs_check_not_protected (outputs, path, error))
            return FALSE;
        }
    }

  shown = g_utf8_make_valid (clashes->str, -1);

  return clashes->len == 0 ||
         dapple_fail (error, DAPPLE_ERROR_REFUSED, "%s%s",
                      _("Nothing was written, because these inputs would have "
                        "the same output. Rename one of each pair, or leave "
                        "it out."),
                      shown);
}

static gboolean
add_item (DappleBatch              *batch,
          guint                     number,
          const DappleBatchOptions *options,
          const DappleRules        *rules,
          GError                  **error)
{
  const DappleInput     *input = &g_array_index (batch->inputs, DappleInput,
                                                 number);
  g_autoptr (DappleLook) values = dapple_rules_apply (rules, input->name);
  DappleItem            *item = &batch->items[number];

  *item = (DappleItem) { .member.input = input, .context = &batch->context };
  batch->tasks[number] = (Task) { .batch = batch, .item = item };

  dapple_outputs_protect (&batch->context.outputs, input->path);
  if (input->guide)
    dapple_outputs_protect (&batch->context.outputs, input->guide);

  if (input->is_copied)
    return TRUE;

  item->exporter = dapple_recipes_get (batch->recipes, values, error);
  if (! item->exporter)
    return FALSE;

  dapple_member_take_rules (&item->member, values, options->sets.together,
                            dapple_exporter_has_machine (item->exporter));

  if (options->recipe.transparent_index >= 0 &&
      dapple_exporter_has_machine (item->exporter))
    dapple_warnings_add (batch->context.warnings,
                         _("“transparent-index” is ignored with a machine, "
                           "whose first slot is the transparent one."),
                         NULL);

  return TRUE;
}

DappleBatch *
dapple_batch_new (const DappleBatchOptions *options, GError **error)
{
  g_autoptr (DappleBatch) batch = g_new0 (DappleBatch, 1);
  g_autoptr (DappleRules) rules = dapple_rules_parse (options->sets.rules,
                                                      error);
  DappleItemContext      *context = &batch->context;
  const GPtrArray        *files;

  if (! rules ||
      ! (batch->recipes = dapple_recipes_new (&options->recipe, error)))
    return NULL;

  if (! *options->input || ! *options->output_folder)
    return dapple_fail_null (
        error, DAPPLE_ERROR_INVALID,
        _("A batch needs both “input” and “output-folder”."));

  context->reader = (DappleFileReader) {
    dapple_format_get_layers (options->recipe.format, options->layers),
    options->open, g_main_context_new ()
  };
  context->numbers_files = options->layers == DAPPLE_LAYERS_EACH &&
                           options->recipe.format != DAPPLE_FILE_GIF;
  context->warnings = dapple_warnings_new ();
  dapple_outputs_init (&context->outputs, options->output_folder,
                       options->overwrite);

  batch->workers = dapple_workers_new (options->n_threads);
  batch->inputs = dapple_inputs_find (options->input, options->recursive,
                                      context->outputs.folder, rules,
                                      context->warnings, NULL, error);
  if (! batch->inputs)
    return NULL;

  batch->items = g_new0 (DappleItem, batch->inputs->len);
  batch->tasks = g_new0 (Task, batch->inputs->len);
  for (guint i = 0; i < batch->inputs->len; i++)
    if (! add_item (batch, i, options, rules, error))
      return NULL;

  files = dapple_recipes_get_files (batch->recipes);
  for (guint i = 0; i < files->len; i++)
    dapple_outputs_protect (&context->outputs, files->pdata[i]);

  return check_names (batch, error) ? g_steal_pointer (&batch) : NULL;
}

void
dapple_batch_free (DappleBatch *batch)
{
  for (guint i = 0; batch->items && i < batch->inputs->len; i++)
    {
      dapple_item_clear (&batch->items[i]);
      g_clear_pointer (&batch->tasks[i].run, g_ptr_array_unref);
      g_free (batch->tasks[i].bank_stem);
    }

  dapple_outputs_clear (&batch->context.outputs);
  g_clear_pointer (&batch->context.reader.context, g_main_context_unref);
  g_clear_pointer (&batch->context.warnings, dapple_warnings_free);
  g_clear_pointer (&batch->workers, dapple_workers_free);
  g_clear_pointer (&batch->recipes, dapple_recipes_free);
  g_clear_pointer (&batch->inputs, g_array_unref);
  g_free (batch->items);
  g_free (batch->tasks);
  g_free (batch);
}

void
dapple_batch_get_report (const DappleBatch *batch, DappleBatchReport *report)
{
  *report = (DappleBatchReport) {
    .n_files = batch->context.outputs.n_files,
    .n_unchanged = batch->context.outputs.n_unchanged,
    .warnings = dapple_warnings_to_text (batch->context.warnings),
  };

  for (guint i = 0; i < batch->inputs->len; i++)
    report->met_old_output |= ! batch->context.outputs.overwrite &&
                              g_error_matches (batch->items[i].error,
                                               G_FILE_ERROR,
                                               G_FILE_ERROR_EXIST);
}

static Task *
get_task (const DappleItem *item)
{
  const DappleBatch *batch = (const DappleBatch *) item->context;

  return &batch->tasks[item - batch->items];
}

static void
measure_item (gpointer data)
{
  Task *task = data;

  dapple_item_measure (task->item);
  g_atomic_int_inc (&task->batch->n_measured);
}

static void
write_item (gpointer data)
{
  Task *task = data;

  if (task->run)
    dapple_items_write_together (task->run, task->bank_stem);
  else if (! task->item->error)
    dapple_item_write (task->item);

  g_atomic_int_add (&task->batch->n_finished,
                    task->run ? (gint) task->run->len : 1);
}

static gint
compare_addresses (gconstpointer a, gconstpointer b)
{
  return (a > b) - (a < b);
}

/* Frames that follow one another by name are in one run. */
static void
add_runs (DappleWorkers *workers, DappleSet *set)
{
  g_ptr_array_sort_values (set, compare_addresses);

  for (guint i = 0; i < set->len;)
    {
      Task *task = get_task (set->pdata[i]);
      gsize area = 0;

      task->run = g_ptr_array_new ();
      for (; i < set->len && task->run->len < MAX_RUN_FILES &&
             area < MAX_RUN_AREA;
           i++)
        {
          g_ptr_array_add (task->run, set->pdata[i]);
          area += ((const DappleMember *) set->pdata[i])->likeness->area;
        }

      dapple_set_sort (task->run);
      dapple_workers_add (workers, write_item, task);
    }
}

static void
start_set (gpointer data)
{
  DappleSet   *set = data;
  DappleItem  *first = set->pdata[0];
  DappleBatch *batch = get_task (first)->batch;

  if (set->len == 1 || get_task (first)->bank_stem)
    {
      write_item (get_task (first));
      return;
    }

  dapple_items_decide (set);

  if (dapple_exporter_has_machine (first->exporter))
    add_runs (batch->workers, set);
  else
    for (guint i = 0; i < set->len; i++)
      dapple_workers_add (batch->workers, write_item, get_task (set->pdata[i]));
}

/* A bank is called _tiles, or _2-tiles where that is among the @taken stems. */
static void
plan_bank (DappleSet *set, GHashTable *taken)
{
  const DappleItem *first = set->pdata[0];
  Task             *task = get_task (first);
  g_autofree gchar *folder = g_path_get_dirname (first->member.together ==
                                                         DAPPLE_TOGETHER_ALL ?
                                                     "" :
                                                     first->member.input->stem);
  g_autofree gchar *name = g_strdup ("_");

  if (! first->exporter || first->error ||
      ! dapple_exporter_has_machine (first->exporter) ||
      (first->member.together != DAPPLE_TOGETHER_FOLDER &&
       first->member.together != DAPPLE_TOGETHER_ALL))
    return;

  task->run = g_ptr_array_ref (set);

  for (gint number = 2;; number++)
    {
      g_autofree gchar *stem = g_build_filename (
          g_str_equal (folder, ".") ? "" : folder, name, NULL);
      g_autofree gchar *screens = g_strconcat (stem, "tiles", NULL);
      g_autofree gchar *sprites = g_strconcat (stem, "sprite-tiles", NULL);

      if (! g_hash_table_contains (taken, sprites) &&
          g_hash_table_add (taken, g_steal_pointer (&screens)))
        {
          task->bank_stem = g_steal_pointer (&stem);
          return;
        }

      g_free (name);
      name = g_strdup_printf ("_%d-", number);
    }
}

static gboolean
report_progress (gpointer data)
{
  DappleBatch *batch = data;
  gint         n_finished = g_atomic_int_get (&batch->n_finished);
  gint n_measured = MAX (g_atomic_int_get (&batch->n_measured), n_finished);

  return dapple_progress_report (
      batch->progress,
      (n_measured * MEASURING_SHARE + n_finished * (1 - MEASURING_SHARE)) /
          batch->inputs->len);
}

static gboolean
run_tasks (DappleBatch *batch)
{
  return dapple_workers_run (batch->workers, batch->context.reader.context,
                             report_progress, batch);
}

gboolean
dapple_batch_run (DappleBatch          *batch,
                  const DappleProgress *progress,
                  GError              **error)
{
  g_autoptr (GPtrArray)  members = g_ptr_array_new ();
  g_autoptr (GPtrArray)  sets = NULL;
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                        g_free, NULL);

  batch->progress = progress;

  for (guint i = 0; i < batch->inputs->len; i++)
    {
      DappleItem *item = &batch->items[i];

      g_ptr_array_add (members, item);
      g_hash_table_add (stems, dapple_name_fold (item->member.input->stem));
      if (item->exporter && batch->inputs->len > 1 &&
          item->member.together != DAPPLE_TOGETHER_NONE &&
          dapple_job_joins_layers (dapple_exporter_get_job (item->exporter)))
        dapple_workers_add (batch->workers, measure_item, &batch->tasks[i]);
    }

  if (run_tasks (batch))
    {
      sets = dapple_sets_find (members);
      for (guint i = 0; i < sets->len; i++)
        {
          plan_bank (sets->pdata[i], stems);
          dapple_workers_add (batch->workers, start_set, sets->pdata[i]);
        }
      run_tasks (batch);
    }

  return check_items (batch->items, batch->inputs->len, error);
}
