/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/steps.h"

#include <glib/gi18n-lib.h>

#include "batch/export.h"
#include "core/error.h"

/* A file is read to find its set, for the survey and to be written. This much
 * is kept in between, of the files whose turn is next.
 */
#define MAX_KEPT_KIB (40 << 10)

/* Of the pictures that a machine takes at a time. */
#define MAX_HELD_MIB 1024

/* One step for one input. */
typedef struct _Visit Visit;
struct _Visit
{
  DappleBatch *batch;
  DappleInput *input;
  gboolean (*take) (Visit *visit, DapplePictures *pictures, GError **error);
  gpointer data;

  /* What has been written so far. */
  GByteArray *gif;
  gint        n_pictures;
};

static gint
get_kib (const DapplePictures *pictures)
{
  return (gint) (pictures->size >> 10) + 1;
}

static gboolean
keep_and_take (DapplePictures *pictures, gpointer data, GError **error)
{
  Visit *visit = data;
  gint  *kept_kib = &visit->batch->kept_kib;
  gint   kib = get_kib (pictures);

  if (g_atomic_int_add (kept_kib, kib) + kib <= MAX_KEPT_KIB &&
      ! pictures->is_part)
    visit->input->kept = dapple_pictures_ref (pictures);
  else
    g_atomic_int_add (kept_kib, -kib);

  return visit->take (visit, pictures, error);
}

static gboolean
read_input (Visit *visit, GError **error)
{
  const DappleInput *input = visit->input;

  if (input->kept)
    return visit->take (visit, input->kept, error);

  return dapple_pictures_read (&visit->batch->reader, input->path, input->guide,
                               input->recipe->machine != DAPPLE_MACHINE_NONE,
                               keep_and_take, visit, error);
}

static gboolean
measure_first (Visit          *visit,
               DapplePictures *pictures,
               GError **error  G_GNUC_UNUSED)
{
  visit->input->likeness = dapple_likeness_new (&pictures->set);

  return FALSE;
}

void
dapple_batch_measure (DappleBatch *batch, DappleInput *input)
{
  read_input (&(Visit) { batch, input, .take = measure_first }, &input->error);
}

static gboolean
show_pictures (Visit          *visit,
               DapplePictures *pictures,
               GError **error  G_GNUC_UNUSED)
{
  dapple_recipe_erase_key (visit->input->recipe, pictures);
  dapple_pictures_show (pictures, visit->input->recipe->job, visit->data);

  return TRUE;
}

typedef struct
{
  DappleBatch *batch;
  DappleSet   *inputs;
} Surveyed;

static void
show_inputs (DappleSurvey *survey, gpointer data)
{
  const Surveyed *surveyed = data;

  for (guint i = 0; i < surveyed->inputs->len; i++)
    read_input (&(Visit) { surveyed->batch, surveyed->inputs->pdata[i],
                           show_pictures, .data = survey },
                NULL);
}

void
dapple_batch_decide (DappleBatch *batch, const DappleSet *set)
{
  const DappleRecipe      *recipe = ((DappleInput *) set->pdata[0])->recipe;
  g_autoptr (GPtrArray)    picked = dapple_set_pick_surveyed (set);
  Surveyed                 surveyed = { batch, picked };
  g_autoptr (DappleSurvey) survey = dapple_survey_new (show_inputs, &surveyed,
                                                       NULL);
  g_autoptr (DappleJob)    job = dapple_job_decide (recipe->job, survey);

  for (guint i = 0; i < set->len; i++)
    {
      DappleInput *input = set->pdata[i];

      input->job = input->recipe == recipe ?
                       dapple_job_ref (job) :
                       dapple_job_adopt (input->recipe->job, job);
    }
}

gchar *
dapple_batch_get_stem (const DappleBatch *batch,
                       const DappleInput *input,
                       gint               picture)
{
  return input->recipe && batch->numbers_files ?
             g_strdup_printf ("%s-%03d", input->stem, picture) :
             g_strdup (input->stem);
}

static gboolean
write_files (Visit *visit, GArray *made, GError **error)
{
  g_autoptr (GArray) files = made;
  g_autofree gchar  *stem = dapple_batch_get_stem (visit->batch, visit->input,
                                                   ++visit->n_pictures);

  return files &&
         dapple_outputs_write (&visit->batch->outputs, stem, files, error);
}

static gboolean
write_outcome (Visit                *visit,
               const DapplePictures *pictures,
               const DappleOutcome  *outcome,
               GError              **error)
{
  DappleWarnings     *warnings = visit->batch->outputs.warnings;
  const DappleRecipe *recipe = visit->input->recipe;
  g_autofree gchar   *ignored = dapple_job_get_warnings (outcome->job);

  dapple_warnings_add (warnings, ignored, NULL);
  dapple_warnings_add (warnings, outcome->prepared.warnings->str,
                       visit->input->path);
  dapple_warnings_add (warnings, pictures->warning, visit->input->path);

  if (recipe->format == DAPPLE_FILE_GIF)
    {
      visit->gif = visit->gif ? visit->gif : g_byte_array_new ();

      return dapple_recipe_append_frames (recipe, outcome, pictures, visit->gif,
                                          error);
    }

  for (gint i = 0; i < pictures->set.n_layers; i++)
    if (! write_files (visit,
                       dapple_recipe_encode (recipe, outcome, i,
                                             pictures->resolution, error),
                       error))
      return FALSE;

  return TRUE;
}

/* A game that loads every numbered file would play these too. */
static void
warn_of_old_frames (const Visit *visit)
{
  const DappleOutputs *outputs = &visit->batch->outputs;

  for (gint picture = visit->n_pictures + 1;; picture++)
    {
      g_autofree gchar *stem = dapple_batch_get_stem (visit->batch,
                                                      visit->input, picture);
      g_autofree gchar *path = dapple_outputs_get_path (outputs, stem, ".png");

      if (! g_file_test (path, G_FILE_TEST_EXISTS))
        return;

      if (dapple_outputs_check_not_protected (outputs, path, NULL))
        dapple_warnings_add (
            outputs->warnings,
            _("These are left from a longer animation. Delete "
              "them if they are not wanted:"),
            path);
    }
}

static void
finish (Visit *visit)
{
  DappleInput *input = visit->input;

  if (! input->error && visit->gif)
    write_files (
        visit,
        dapple_output_files_new_single (".gif", g_steal_pointer (&visit->gif)),
        &input->error);
  else if (! input->error && visit->batch->numbers_files)
    warn_of_old_frames (visit);

  if (input->kept)
    g_atomic_int_add (&visit->batch->kept_kib, -get_kib (input->kept));

  g_clear_pointer (&input->kept, dapple_pictures_unref);
  g_clear_pointer (&input->job, dapple_job_unref);
  g_clear_pointer (&visit->gif, g_byte_array_unref);
}

static DappleJob *
get_job (const DappleInput *input)
{
  return input->job ? input->job : input->recipe->job;
}

static gboolean
dither_and_write (Visit *visit, DapplePictures *pictures, GError **error)
{
  DappleInput              *input = visit->input;
  g_auto (DappleGuidedSet)  set = { 0 };
  g_autoptr (DappleOutcome) outcome = NULL;

  /* The first part of a long animation cannot decide for the rest. */
  if (! input->job && pictures->is_part)
    {
      g_autoptr (GPtrArray) alone = g_ptr_array_new ();

      g_ptr_array_add (alone, input);
      dapple_batch_decide (visit->batch, alone);
    }

  dapple_recipe_erase_key (input->recipe, pictures);

  return dapple_guided_set_init (&set, pictures,
                                 dapple_job_get_settings (input->recipe->job),
                                 error) &&
         (outcome = dapple_job_run (get_job (input), &set, NULL, error)) &&
         write_outcome (visit, pictures, outcome, error);
}

static gboolean
copy (Visit *visit, GError **error)
{
  gchar   *data;
  gsize    size;
  gboolean is_png;

  if (! dapple_file_sniff (visit->input->path, &is_png, error) ||
      ! g_file_get_contents (visit->input->path, &data, &size, error))
    return FALSE;

  if (size <= G_MAXUINT)
    return write_files (visit,
                        dapple_output_files_new_single (
                            "", g_byte_array_new_take ((guint8 *) data, size)),
                        error);

  g_free (data);

  return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                      _("A file of 4 GiB or more is not copied. Skip it."));
}

void
dapple_batch_write (DappleBatch *batch, DappleInput *input)
{
  Visit visit = { batch, input, .take = dither_and_write };

  if (! input->recipe)
    {
      copy (&visit, &input->error);
      return;
    }

  if (! input->error)
    read_input (&visit, &input->error);
  finish (&visit);
}

/* The pictures that a machine takes at a time, and their sets. */
typedef struct
{
  GPtrArray       *pictures;
  DappleGuidedSet *sets;
  gsize            size;
} Held;

static gboolean
hold (Visit *visit, DapplePictures *pictures, GError **error)
{
  Held                    *held = visit->data;
  g_auto (DappleGuidedSet) set = { 0 };

  if (held->size + pictures->size > (gsize) MAX_HELD_MIB << 20)
    return dapple_fail (
        error, DAPPLE_ERROR_LIMIT,
        _("The pictures that share their tiles pass the limit of %d MiB. Put fewer in a folder."),
        MAX_HELD_MIB);

  if (! dapple_guided_set_init (
          &set, pictures, dapple_job_get_settings (get_job (visit->input)),
          error))
    return FALSE;

  held->size += pictures->size;
  held->sets[held->pictures->len] = set;
  g_ptr_array_add (held->pictures, dapple_pictures_ref (pictures));
  set = (DappleGuidedSet) { 0 };

  return TRUE;
}

/* Screens have one bank and sprites another. The first input to use one writes
 * it. */
static void
write_bank (const Visit         *visit,
            const DappleOutcome *outcome,
            const gchar         *stem,
            gboolean             is_written[2])
{
  const DappleTiled *bank =
      ((const DappleTiled *) outcome->tiled->pdata[0])->bank;
  GError           **error = &visit->input->error;
  g_autoptr (GArray) files = NULL;
  g_autofree gchar  *name = NULL;

  if (! stem || ! bank || visit->gif ||
      is_written[bank->is_transparent != FALSE])
    return;

  is_written[bank->is_transparent != FALSE] = TRUE;
  name = g_strconcat (stem, bank->is_transparent ? "sprite-tiles" : "tiles",
                      NULL);
  files = dapple_tiled_encode (bank, (DappleResolution) { 0 }, error);
  if (files)
    dapple_outputs_write (&visit->batch->outputs, name, files, error);
}

void
dapple_batch_write_together (DappleBatch     *batch,
                             const DappleSet *inputs,
                             const gchar     *bank_stem)
{
  g_autoptr (GPtrArray) pictures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_pictures_unref);
  g_autofree DappleGuidedSet *sets = g_new (DappleGuidedSet, inputs->len);
  g_autofree DappleOutcome  **outcomes = g_new0 (DappleOutcome *, inputs->len);
  g_autofree GError         **errors = g_new0 (GError *, inputs->len);
  Held                        held = { pictures, sets, 0 };
  gboolean                    is_written[2] = { FALSE, FALSE };

  for (guint i = 0; i < inputs->len; i++)
    {
      DappleInput *input = inputs->pdata[i];

      if (! input->error)
        read_input (&(Visit) { batch, input, hold, .data = &held },
                    &input->error);
    }

  if (pictures->len > 0)
    dapple_job_run_together (get_job (inputs->pdata[0]), sets,
                             (gint) pictures->len, bank_stem != NULL, NULL,
                             outcomes, errors);

  /* Those that have no error yet are the ones that are held. */
  for (guint i = 0, n = 0; i < inputs->len; i++)
    {
      Visit visit = { batch, .input = inputs->pdata[i] };

      if (! visit.input->error)
        {

          g_autoptr (DappleOutcome) outcome = outcomes[n];

          visit.input->error = errors[n];
          if (outcome && write_outcome (&visit, pictures->pdata[n], outcome,
                                        &visit.input->error))
            write_bank (&visit, outcome, bank_stem, is_written);
          dapple_guided_set_clear (&sets[n++]);
        }

      finish (&visit);
    }
}
