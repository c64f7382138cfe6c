/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A batch goes over its files twice. First it measures each, to find the sets.
 * Then it takes set after set, decides once for it, and writes its files.
 */

#include "batch/batch.h"

#include <glib/gi18n-lib.h>

#include "batch/export.h"
#include "batch/steps.h"
#include "core/error.h"
#include "formats/path.h"

/* Progress is reported, and Stop is heard, at least this often. */
#define REPORT_INTERVAL (G_USEC_PER_SEC / 20)

/* The share of the time that goes into finding the sets. */
#define MEASURING_SHARE 0.2

/* Of a machine's set, those whose tiles are settled at a time. */
#define MAX_RUN_FILES 64
#define MAX_RUN_AREA  (1 << 20)

/* More outputs than this that fail for one cause are only counted. */
#define MAX_REPEATS 3

typedef enum
{
  STEP_MEASURE,
  STEP_DECIDE,
  STEP_WRITE,
  STEP_WRITE_TOGETHER,
} Step;

typedef struct
{
  Step       step;
  DappleSet *inputs;
  gchar     *bank_stem; /* if they share their tiles */
} Task;

typedef struct
{
  DappleBatch  batch;
  GPtrArray   *inputs;
  GThreadPool *pool;

  /* Atomic. */
  gint n_tasks, n_measured, n_finished, is_stopped;
} Schedule;

static void
schedule_clear (Schedule *schedule)
{
  g_clear_pointer (&schedule->inputs, g_ptr_array_unref);
  g_clear_pointer (&schedule->batch.reader.requests, g_async_queue_unref);
  dapple_outputs_clear (&schedule->batch.outputs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Schedule, schedule_clear)

/* A full disk fails every input, and is worth one line. @counts says how often
 * each G_FILE_ERROR is left to report.
 */
static void
append_failure (GString *lines, const DappleInput *input, gint *counts)
{
  gint code = input->error->code;
  gint count = input->error->domain == G_FILE_ERROR ? counts[code] : 1;

  if (count > 0)
    g_string_append_printf (lines, "\n%s: %s", input->path,
                            input->error->message);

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
check_inputs (const GPtrArray *inputs, GError **error)
{
  DappleInput       **all = (DappleInput **) inputs->pdata;
  gint                counts[G_FILE_ERROR_FAILED + 1] = { 0 };
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree gchar   *heading = NULL;
  g_autofree gchar   *shown = NULL;
  guint               n_failed = 0;

  for (guint i = 0; i < inputs->len; i++)
    if (all[i]->error && all[i]->error->domain == G_FILE_ERROR)
      counts[all[i]->error->code]++;

  for (guint i = 0; i < inputs->len; i++)
    if (all[i]->error)
      {
        append_failure (lines, all[i], counts);
        n_failed++;
      }

  heading =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u of %u input failed:",
                                    "%u of %u inputs failed:", inputs->len),
                       n_failed, inputs->len);
  shown = g_utf8_make_valid (lines->str, -1);

  return n_failed == 0 ||
         dapple_fail (error, DAPPLE_ERROR_INVALID, "%s%s", heading, shown);
}

/* If the first pictures' names differ, so do those of all the others. */
static gboolean
check_names (const DappleBatch *batch, const GPtrArray *inputs, GError **error)
{
  const DappleOutputs   *outputs = &batch->outputs;
  g_autoptr (GHashTable) owners =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) clashes = g_string_new (NULL);
  g_autofree gchar   *shown = NULL;

  for (guint i = 0; i < inputs->len; i++)
    {
      const DappleInput *input = inputs->pdata[i];
      g_autoptr (GArray) files = input->recipe ?
                                     dapple_recipe_list_files (input->recipe) :
                                     dapple_output_files_new_single ("", NULL);
      g_autofree gchar  *stem = dapple_batch_get_stem (batch, input, 1);

      for (guint n = 0, is_listed = FALSE; n < files->len; n++)
        {
          g_autofree gchar *path = dapple_outputs_get_path (
              outputs, stem, g_array_index (files, DappleOutputFile, n).suffix);
          gchar       *key = dapple_name_fold (path);
          const gchar *owner = g_hash_table_lookup (owners, key);

          if (owner && ! is_listed)
            g_string_append_printf (clashes, "\n%s, %s → %s", owner,
                                    input->path, path);
          is_listed |= owner != NULL;
          g_hash_table_insert (owners, key, input->path);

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

/* The files of its palettes and its pattern are inputs too. */
static void
protect_resources (DappleOutputs *outputs, const DappleRecipe *recipe)
{
  const DappleSettings *settings = dapple_job_get_settings (recipe->job);
  const gchar          *texts[] = { settings->palette, settings->source_palette,
                                    settings->custom_pattern };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree gchar *path = dapple_file_find (texts[i]);

      dapple_outputs_protect (outputs, path);
    }
}

static gboolean
prepare (Schedule                 *schedule,
         const DappleBatchOptions *options,
         DappleRecipes            *recipes,
         GError                  **error)
{
  DappleOutputs          *outputs = &schedule->batch.outputs;
  g_autoptr (DappleRules) rules = dapple_rules_parse (options->sets.rules,
                                                      error);
  g_autoptr (GHashTable)  seen = g_hash_table_new (NULL, NULL);
  const DappleRecipe *base = rules ? dapple_recipes_get (recipes, NULL, error) :
                                     NULL;

  if (! base)
    return FALSE;

  if (! *options->input || ! *options->output_folder)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("A batch needs both “input” and “output-folder”."));

  dapple_outputs_init (outputs, options->output_folder, options->overwrite);
  protect_resources (outputs, base);
  schedule->inputs = dapple_inputs_find (options->input, options->recursive,
                                         outputs->folder, rules,
                                         outputs->warnings, NULL, error);

  for (guint i = 0; schedule->inputs && i < schedule->inputs->len; i++)
    {
      DappleInput *input = schedule->inputs->pdata[i];

      dapple_input_take_rules (input, rules, options->sets.together,
                               base->machine != DAPPLE_MACHINE_NONE);
      dapple_outputs_protect (outputs, input->path);
      dapple_outputs_protect (outputs, input->guide);
      if (input->action == DAPPLE_ACTION_COPY)
        continue;

      input->recipe = dapple_recipes_get (recipes, input->values, error);
      if (! input->recipe)
        return FALSE;

      if (g_hash_table_add (seen, (gpointer) input->recipe))
        protect_resources (outputs, input->recipe);
      if (input->recipe->transparent_index != recipes->transparent_index)
        dapple_warnings_add (
            outputs->warnings,
            _("“transparent-index” is ignored with a machine, "
              "whose first slot is the transparent one."),
            NULL);
    }

  return schedule->inputs &&
         check_names (&schedule->batch, schedule->inputs, error);
}

/* For a @count of the @inputs. It takes over the @bank_stem. */
static Task *
task_new (Step step, gpointer *inputs, guint count, gchar *bank_stem)
{
  Task task = { step,
                g_ptr_array_new_from_array (inputs, count, NULL, NULL, NULL),
                bank_stem };

  return g_memdup2 (&task, sizeof task);
}

/* What another task adds goes first, so that little is ever half done. */
static void
push (Schedule *schedule, Task *task, gboolean goes_first)
{
  g_atomic_int_inc (&schedule->n_tasks);
  g_thread_pool_push (schedule->pool, task, NULL);
  if (goes_first)
    g_thread_pool_move_to_front (schedule->pool, task);
}

/* Frames that follow one another by name are in one run. */
static void
push_runs (Schedule *schedule, DappleSet *set)
{
  g_ptr_array_sort_values (set, dapple_inputs_compare);

  for (guint start = 0, end = 0; start < set->len; start = end)
    {
      Task *run;

      for (gsize area = 0;
           end < set->len && end - start < MAX_RUN_FILES && area < MAX_RUN_AREA;
           end++)
        area += ((const DappleInput *) set->pdata[end])->likeness->area;

      run = task_new (STEP_WRITE_TOGETHER, set->pdata + start, end - start,
                      NULL);
      dapple_set_sort (run->inputs);
      push (schedule, run, TRUE);
    }
}

static void
take_step (Schedule *schedule, const Task *task)
{
  DappleBatch *batch = &schedule->batch;
  DappleSet   *inputs = task->inputs;
  DappleInput *first = inputs->pdata[0];

  switch (task->step)
    {
    case STEP_MEASURE:
      dapple_batch_measure (batch, first);
      g_atomic_int_inc (&schedule->n_measured);
      break;

    case STEP_DECIDE:
      dapple_batch_decide (batch, inputs);
      if (first->recipe->machine != DAPPLE_MACHINE_NONE)
        push_runs (schedule, inputs);
      else
        for (guint i = 0; i < inputs->len; i++)
          push (schedule, task_new (STEP_WRITE, inputs->pdata + i, 1, NULL),
                TRUE);
      break;

    case STEP_WRITE:
      dapple_batch_write (batch, first);
      g_atomic_int_inc (&schedule->n_finished);
      break;

    case STEP_WRITE_TOGETHER:
      dapple_batch_write_together (batch, inputs, task->bank_stem);
      g_atomic_int_add (&schedule->n_finished, (gint) inputs->len);
      break;
    }
}

static void
work (gpointer item, gpointer data)
{
  g_autofree Task *task = item;
  Schedule        *schedule = data;
  GAsyncQueue     *requests = schedule->batch.reader.requests;

  if (! g_atomic_int_get (&schedule->is_stopped))
    take_step (schedule, task);

  g_ptr_array_unref (task->inputs);
  g_free (task->bank_stem);
  if (g_atomic_int_dec_and_test (&schedule->n_tasks))
    g_async_queue_push (requests, requests);
}

/* Meanwhile this thread reports, and opens what only it may. */
static void
wait_for_tasks (Schedule *schedule, const DappleProgress *progress)
{
  while (g_atomic_int_get (&schedule->n_tasks) > 0)
    {
      gint n_finished = g_atomic_int_get (&schedule->n_finished);
      gint n_measured = MAX (g_atomic_int_get (&schedule->n_measured),
                             n_finished);

      if (! dapple_progress_report (progress,
                                    (n_measured * MEASURING_SHARE +
                                     n_finished * (1 - MEASURING_SHARE)) /
                                        schedule->inputs->len))
        g_atomic_int_set (&schedule->is_stopped, TRUE);

      dapple_requests_serve (schedule->batch.reader.requests, REPORT_INTERVAL);
    }
}

/* A bank is called _tiles, or _2-tiles where that is among the @taken stems.
 * NULL if the set of the @first shares no tiles.
 */
static gchar *
name_bank (const DappleInput *first, GHashTable *taken)
{
  gboolean          is_all = first->together == DAPPLE_TOGETHER_ALL;
  g_autofree gchar *folder = g_path_get_dirname (is_all ? "" : first->stem);

  if (! first->recipe || first->error ||
      first->recipe->machine == DAPPLE_MACHINE_NONE ||
      ! (is_all || first->together == DAPPLE_TOGETHER_FOLDER))
    return NULL;

  for (gint number = 1;; number++)
    {
      g_autofree gchar *name = number > 1 ? g_strdup_printf ("_%d-", number) :
                                            g_strdup ("_");
      g_autofree gchar *stem = g_build_filename (
          g_str_equal (folder, ".") ? "" : folder, name, NULL);
      g_autofree gchar *sprites = g_strconcat (stem, "sprite-tiles", NULL);

      if (! g_hash_table_contains (taken, sprites) &&
          g_hash_table_add (taken, g_strconcat (stem, "tiles", NULL)))
        return g_steal_pointer (&stem);
    }
}

static void
run (Schedule *schedule, const DappleProgress *progress)
{
  GPtrArray             *inputs = schedule->inputs;
  g_autoptr (GPtrArray)  sets = NULL;
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                        g_free, NULL);

  for (guint i = 0; i < inputs->len; i++)
    {
      const DappleInput *input = inputs->pdata[i];

      g_hash_table_add (stems, dapple_name_fold (input->stem));
      if (input->recipe && inputs->len > 1 &&
          input->together != DAPPLE_TOGETHER_NONE &&
          dapple_job_joins_layers (input->recipe->job))
        push (schedule, task_new (STEP_MEASURE, inputs->pdata + i, 1, NULL),
              FALSE);
    }

  wait_for_tasks (schedule, progress);
  if (schedule->is_stopped)
    return;

  sets = dapple_sets_find (inputs);
  for (guint i = 0; i < sets->len; i++)
    {
      DappleSet *set = sets->pdata[i];
      gchar     *bank_stem = name_bank (set->pdata[0], stems);
      Step       step = bank_stem    ? STEP_WRITE_TOGETHER :
                        set->len > 1 ? STEP_DECIDE :
                                       STEP_WRITE;

      push (schedule, task_new (step, set->pdata, set->len, bank_stem), FALSE);
    }

  wait_for_tasks (schedule, progress);
}

gboolean
dapple_batch_run (const DappleBatchOptions *options,
                  const DappleProgress     *progress,
                  DappleBatchReport        *report,
                  GError                  **error)
{
  g_auto (DappleRecipes) recipes = options->recipes;
  g_auto (Schedule)      schedule = { 0 };
  DappleBatch           *batch = &schedule.batch;

  *report = (DappleBatchReport) { 0 };
  batch->reader = (DappleFileReader) { dapple_format_get_layers (
                                           recipes.format, options->layers),
                                       options->open, g_async_queue_new () };
  batch->numbers_files = options->layers == DAPPLE_LAYERS_EACH &&
                         recipes.format != DAPPLE_FILE_GIF;

  if (! prepare (&schedule, options, &recipes, error))
    return FALSE;

  schedule.pool = g_thread_pool_new (work, &schedule,
                                     MAX (options->n_threads, 1), TRUE, NULL);
  run (&schedule, progress);
  g_thread_pool_free (schedule.pool, FALSE, TRUE);

  report->n_files = batch->outputs.n_files;
  report->n_unchanged = batch->outputs.n_unchanged;
  report->warnings = dapple_warnings_to_text (batch->outputs.warnings);
  for (guint i = 0; i < schedule.inputs->len && ! options->overwrite; i++)
    report->met_old_output |=
        g_error_matches (((DappleInput *) schedule.inputs->pdata[i])->error,
                         G_FILE_ERROR, G_FILE_ERROR_EXIST);

  return check_inputs (schedule.inputs, error);
}
