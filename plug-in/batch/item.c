/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/item.h"

#include <glib/gi18n-lib.h>

#include "batch/file-types.h"
#include "core/error.h"
#include "core/job.h"

/* A file is read to find its set, for the survey and to be written. This much
 * is kept in between, of the files whose turn is next.
 */
#define MAX_KEPT_KIB (40 << 10)

/* Of the pictures that a machine takes at a time. */
#define MAX_HELD_MIB 1024

typedef struct
{
  DappleItem         *item;
  DapplePicturesFunc *take;
  gpointer            data;
} Visit;

static gint
get_kib (const DapplePictures *pictures)
{
  return (gint) (pictures->size >> 10) + 1;
}

static void
release (DappleItem *item)
{
  if (item->kept)
    g_atomic_int_add (&item->context->kept_kib, -get_kib (item->kept));

  g_clear_pointer (&item->kept, dapple_pictures_unref);
  g_clear_pointer (&item->job, dapple_job_unref);
  g_clear_pointer (&item->gif, g_byte_array_unref);
}

void
dapple_item_clear (DappleItem *item)
{
  release (item);
  g_clear_pointer (&item->member.likeness, g_free);
  g_clear_error (&item->error);
}

gchar *
dapple_item_get_stem (const DappleItem *item, gint picture)
{
  const gchar *stem = item->member.input->stem;

  return item->exporter && item->context->numbers_files ?
             g_strdup_printf ("%s-%03d", stem, picture) :
             g_strdup (stem);
}

GArray *
dapple_item_list_files (const DappleItem *item)
{
  return item->exporter ? dapple_exporter_list_files (item->exporter) :
                          dapple_output_files_new_single ("", NULL);
}

static gboolean
keep_and_take (DapplePictures *pictures, gpointer data, GError **error)
{
  Visit *visit = data;
  gint  *kept_kib = &visit->item->context->kept_kib;
  gint   kib = get_kib (pictures);

  if (g_atomic_int_add (kept_kib, kib) + kib <= MAX_KEPT_KIB &&
      pictures->is_whole)
    visit->item->kept = dapple_pictures_ref (pictures);
  else
    g_atomic_int_add (kept_kib, -kib);

  return visit->take (pictures, visit->data, error);
}

static gboolean
visit (DappleItem         *item,
       DapplePicturesFunc *take,
       gpointer            data,
       GError            **error)
{
  if (item->kept)
    return take (item->kept, data, error);

  return dapple_pictures_read (&item->context->reader, item->member.input,
                               dapple_exporter_has_machine (item->exporter),
                               keep_and_take, &(Visit) { item, take, data },
                               error);
}

static gboolean
measure_first (DapplePictures *pictures,
               gpointer        data,
               GError **error  G_GNUC_UNUSED)
{
  DappleItem *item = data;

  item->member.likeness = dapple_likeness_new (&pictures->set);

  return FALSE;
}

void
dapple_item_measure (DappleItem *item)
{
  visit (item, measure_first, item, &item->error);
}

typedef struct
{
  const DappleExporter *exporter;
  DappleSurvey         *survey;
} Showing;

static gboolean
show_pictures (DapplePictures *pictures,
               gpointer        data,
               GError **error  G_GNUC_UNUSED)
{
  const Showing *showing = data;

  dapple_exporter_show (showing->exporter, pictures, showing->survey);

  return TRUE;
}

static void
show_items (DappleSurvey *survey, gpointer data)
{
  const DappleSet *set = data;

  for (guint i = 0; i < set->len; i++)
    {
      DappleItem *item = set->pdata[i];

      visit (item, show_pictures, &(Showing) { item->exporter, survey }, NULL);
    }
}

void
dapple_items_decide (const DappleSet *set)
{
  const DappleItem        *first = set->pdata[0];
  g_autoptr (DappleSurvey) survey =
      dapple_survey_new (show_items, dapple_set_pick_surveyed (set),
                         (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (DappleJob) job =
      dapple_job_decide (dapple_exporter_get_job (first->exporter), survey);

  for (guint i = 0; i < set->len; i++)
    {
      DappleItem *item = set->pdata[i];

      item->job =
          item->exporter == first->exporter ?
              dapple_job_ref (job) :
              dapple_job_adopt (dapple_exporter_get_job (item->exporter), job);
    }
}

static gboolean
write_files (DappleItem *item, GArray *made, GError **error)
{
  g_autoptr (GArray) files = made;
  g_autofree gchar  *stem = dapple_item_get_stem (item, ++item->n_pictures);

  return files && dapple_outputs_write (&item->context->outputs, stem, files,
                                        item->context->warnings, error);
}

static gboolean
write_outcome (DappleItem           *item,
               const DapplePictures *pictures,
               const DappleOutcome  *outcome,
               GError              **error)
{
  DappleWarnings   *warnings = item->context->warnings;
  const gchar      *path = item->member.input->path;
  g_autofree gchar *ignored = dapple_job_get_warnings (outcome->job);

  dapple_warnings_add_lines (warnings, ignored, NULL);
  dapple_warnings_add_lines (warnings, outcome->prepared.warnings->str, path);
  dapple_warnings_add_lines (warnings, pictures->warning, path);

  if (dapple_exporter_get_format (item->exporter) == DAPPLE_FILE_GIF)
    {
      item->gif = item->gif ? item->gif : g_byte_array_new ();

      return dapple_exporter_append_frames (item->exporter, outcome, pictures,
                                            item->gif, error);
    }

  for (gint i = 0; i < pictures->set.n_layers; i++)
    if (! write_files (item,
                       dapple_exporter_encode (item->exporter, outcome, i,
                                               pictures->resolution, error),
                       error))
      return FALSE;

  return TRUE;
}

/* A game that loads every numbered file would play these too. */
static void
warn_of_old_frames (const DappleItem *item)
{
  const DappleOutputs *outputs = &item->context->outputs;

  for (gint picture = item->n_pictures + 1;; picture++)
    {
      g_autofree gchar *stem = dapple_item_get_stem (item, picture);
      g_autofree gchar *path = dapple_outputs_get_path (outputs, stem, ".png");

      if (! g_file_test (path, G_FILE_TEST_EXISTS))
        return;

      if (dapple_outputs_check_not_protected (outputs, path, NULL))
        dapple_warnings_add (
            item->context->warnings,
            _("These are left from a longer animation. Delete "
              "them if they are not wanted:"),
            path);
    }
}

static void
finish (DappleItem *item)
{
  if (! item->error && item->gif)
    write_files (
        item,
        dapple_output_files_new_single (".gif", g_steal_pointer (&item->gif)),
        &item->error);
  else if (! item->error && item->context->numbers_files)
    warn_of_old_frames (item);

  release (item);
}

static gboolean
dither_and_write (DapplePictures *pictures, gpointer data, GError **error)
{
  DappleItem               *item = data;
  g_autoptr (DappleOutcome) outcome = NULL;

  /* The first part of a long animation cannot decide for the rest. */
  if (! item->job && ! pictures->is_whole)
    {
      g_autoptr (GPtrArray) alone = g_ptr_array_new_from_array (&data, 1, NULL,
                                                                NULL, NULL);

      dapple_items_decide (alone);
    }

  outcome = dapple_exporter_dither (item->exporter, item->job, pictures, error);

  return outcome && write_outcome (item, pictures, outcome, error);
}

static gboolean
copy (DappleItem *item, GError **error)
{
  const gchar   *path = item->member.input->path;
  gchar         *data;
  gsize          size;
  DappleFileHead head;

  if (! dapple_file_read_head (path, &head, error) ||
      ! g_file_get_contents (path, &data, &size, error))
    return FALSE;

  if (size <= G_MAXUINT)
    return write_files (item,
                        dapple_output_files_new_single (
                            "", g_byte_array_new_take ((guint8 *) data, size)),
                        error);

  g_free (data);

  return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                      _("A file of 4 GiB or more is not copied. Skip it."));
}

void
dapple_item_write (DappleItem *item)
{
  if (! item->exporter)
    {
      copy (item, &item->error);
      return;
    }

  visit (item, dither_and_write, item, &item->error);
  finish (item);
}

static gboolean
hold (DapplePictures *pictures, gpointer held, GError **error)
{
  gsize size = pictures->size;

  for (guint i = 0; i < ((GPtrArray *) held)->len; i++)
    size +=
        ((DapplePictures *) g_ptr_array_index ((GPtrArray *) held, i))->size;

  if (size > (gsize) MAX_HELD_MIB << 20)
    return dapple_fail (
        error, DAPPLE_ERROR_LIMIT,
        _("The pictures that share their tiles pass the limit of %d MiB. Put fewer in a folder."),
        MAX_HELD_MIB);

  g_ptr_array_add (held, dapple_pictures_ref (pictures));

  return TRUE;
}

/* Screens have one bank and sprites another. The first item to use one writes
 * it. */
static void
write_bank (DappleItem          *item,
            const DappleOutcome *outcome,
            const gchar         *stem,
            gboolean             is_written[2])
{
  const DappleTiled *bank =
      ((const DappleTiled *) outcome->tiled->pdata[0])->bank;
  g_autoptr (GArray) files = NULL;
  g_autofree gchar  *name = NULL;

  if (! stem || ! bank || item->gif ||
      is_written[bank->is_transparent != FALSE])
    return;

  is_written[bank->is_transparent != FALSE] = TRUE;
  name = g_strconcat (stem, bank->is_transparent ? "sprite-tiles" : "tiles",
                      NULL);
  files = dapple_tiled_encode (bank, (DappleResolution) { 0 }, &item->error);
  if (files)
    dapple_outputs_write (&item->context->outputs, name, files,
                          item->context->warnings, &item->error);
}

void
dapple_items_write_together (const DappleSet *items, const gchar *bank_stem)
{
  const DappleItem     *first = items->pdata[0];
  DappleJob            *job = first->job ? first->job :
                                           dapple_exporter_get_job (first->exporter);
  g_autoptr (GPtrArray) held =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_pictures_unref);
  g_autoptr (GPtrArray) guides =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree DappleItem    **read = g_new (DappleItem *, items->len);
  g_autofree DappleLayerSet *pictures = g_new (DappleLayerSet, items->len);
  g_autofree DappleOutcome **outcomes = g_new0 (DappleOutcome *, items->len);
  g_autofree GError        **errors = g_new0 (GError *, items->len);
  gboolean                   is_written[2] = { FALSE, FALSE };

  for (guint i = 0, n = 0; i < items->len; i++)
    {
      DappleItem *item = read[n] = items->pdata[i];
      GArray     *own;

      if (item->error || ! visit (item, hold, held, &item->error))
        continue;

      own = dapple_pictures_make_guides (
          held->pdata[n], dapple_job_get_settings (job), &item->error);
      if (! own)
        {
          g_ptr_array_remove_index (held, n);
          continue;
        }

      g_ptr_array_add (guides, own);
      pictures[n] = ((DapplePictures *) held->pdata[n])->set;
      pictures[n++].guides = (const DappleView *) (gpointer) own->data;
    }

  if (held->len > 0)
    dapple_job_run_together (job, pictures, (gint) held->len, bank_stem != NULL,
                             NULL, outcomes, errors);

  for (guint i = 0; i < held->len; i++)
    {
      g_autoptr (DappleOutcome) outcome = outcomes[i];

      read[i]->error = errors[i];
      if (outcome &&
          write_outcome (read[i], held->pdata[i], outcome, &read[i]->error))
        write_bank (read[i], outcome, bank_stem, is_written);
    }

  for (guint i = 0; i < items->len; i++)
    finish (items->pdata[i]);
}
