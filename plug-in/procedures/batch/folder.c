/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/folder.h"

#include "batch/file-reader.h"
#include "procedures/batch/open.h"

/* Of the pictures that were measured, since GIMP is slow to open them again. */
#define MAX_KEPT_SIZE (64 << 20)

typedef struct
{
  DappleJob      *job;
  DapplePictures *pictures;
} Shown;

DappleFolder *
dapple_folder_new (GimpProcedureConfig *config, GAsyncQueue *requests)
{
  DappleFolder *folder = g_new0 (DappleFolder, 1);

  g_object_get (config, "input", &folder->input, "output-folder",
                &folder->output_folder, "recursive", &folder->recursive, NULL);
  folder->layers = dapple_format_get_layers (
      gimp_procedure_config_get_choice_id (config, "format"),
      gimp_procedure_config_get_choice_id (config, "layers"));
  folder->requests = requests;
  folder->members = g_ptr_array_new ();
  folder->frames = g_array_new (FALSE, FALSE, sizeof (DappleFolderFrame));
  folder->starts = g_array_new (FALSE, FALSE, sizeof (guint));

  return folder;
}

void
dapple_folder_free (DappleFolder *folder)
{
  g_clear_pointer (&folder->sets, g_ptr_array_unref);
  g_ptr_array_unref (folder->members);
  g_array_unref (folder->frames);
  g_array_unref (folder->starts);
  g_clear_pointer (&folder->inputs, g_ptr_array_unref);
  g_clear_error (&folder->error);
  g_free (folder->input);
  g_free (folder->output_folder);
  g_free (folder);
}

void
dapple_folder_search (gpointer data, GCancellable *cancellable)
{
  DappleFolder    *folder = data;
  DappleFileReader reader = { folder->layers, dapple_open_with_gimp,
                              folder->requests };
  gsize            size = 0;

  if (folder->input && *folder->input)
    folder->inputs =
        dapple_inputs_find (folder->input, folder->recursive,
                            folder->output_folder ? folder->output_folder : "",
                            NULL, NULL, cancellable, &folder->error);

  for (guint i = 0;
       folder->requests && folder->inputs && i < folder->inputs->len; i++)
    {
      DappleInput               *file = folder->inputs->pdata[i];
      g_autoptr (DapplePictures) pictures = NULL;

      if (g_cancellable_is_cancelled (cancellable))
        return;

      pictures = dapple_pictures_read_first (&reader, file->path, file->guide,
                                             NULL);
      if (! pictures)
        continue;

      file->likeness = dapple_likeness_new (&pictures->set);
      file->n_layers = pictures->set.n_layers;
      size += pictures->size;
      if (size <= MAX_KEPT_SIZE)
        file->kept = g_steal_pointer (&pictures);
    }
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  g_autofree gchar *first =
      g_utf8_collate_key_for_filename (((const DappleInput *) a)->name, -1);
  g_autofree gchar *second =
      g_utf8_collate_key_for_filename (((const DappleInput *) b)->name, -1);

  return strcmp (first, second);
}

static void
add_frames (DappleFolder *folder, guint set)
{
  g_autoptr (GPtrArray) files = g_ptr_array_copy (folder->sets->pdata[set],
                                                  NULL, NULL);

  g_ptr_array_sort_values (files, compare_names);

  for (guint i = 0; i < files->len; i++)
    for (DappleFolderFrame frame = { files->pdata[i], 0, set };
         frame.layer < frame.file->n_layers; frame.layer++)
      g_array_append_val (folder->frames, frame);

  g_array_append_val (folder->starts, folder->frames->len);
}

void
dapple_folder_arrange (DappleFolder      *folder,
                       const DappleRules *rules,
                       DappleTogether     together,
                       gboolean           has_machine)
{
  g_ptr_array_set_size (folder->members, 0);

  for (guint i = 0; i < folder->inputs->len; i++)
    {
      DappleInput *file = folder->inputs->pdata[i];

      dapple_input_take_rules (file, rules, together, has_machine);
      if (file->action == DAPPLE_ACTION_DITHER)
        g_ptr_array_add (folder->members, file);
    }

  g_clear_pointer (&folder->sets, g_ptr_array_unref);
  folder->sets = dapple_sets_find (folder->members);

  g_array_set_size (folder->frames, 0);
  g_array_set_size (folder->starts, 0);
  g_array_append_val (folder->starts, folder->frames->len);
  for (guint i = 0; i < folder->sets->len; i++)
    add_frames (folder, i);
}

DapplePictures *
dapple_folder_read (const DappleFolder *folder,
                    const DappleInput  *file,
                    GError            **error)
{
  return file->kept ? dapple_pictures_ref (file->kept) :
                      dapple_pictures_read_first (
                          &(DappleFileReader) { folder->layers,
                                                dapple_open_with_gimp, NULL },
                          file->path, file->guide, error);
}

static void
shown_clear (gpointer data)
{
  Shown *shown = data;

  dapple_job_unref (shown->job);
  dapple_pictures_unref (shown->pictures);
}

static void
show_all (DappleSurvey *survey, gpointer data)
{
  const GArray *all = data;

  for (guint i = 0; i < all->len; i++)
    dapple_pictures_show (g_array_index (all, Shown, i).pictures,
                          g_array_index (all, Shown, i).job, survey);
}

DappleSurvey *
dapple_folder_survey (const DappleFolder *folder,
                      guint               set,
                      DappleRecipes      *recipes)
{
  g_autoptr (GPtrArray) files =
      dapple_set_pick_surveyed (folder->sets->pdata[set]);
  GArray *all = g_array_new (FALSE, FALSE, sizeof (Shown));

  g_array_set_clear_func (all, shown_clear);

  for (guint i = 0; i < files->len; i++)
    {
      DappleInput        *file = files->pdata[i];
      const DappleRecipe *recipe = dapple_recipes_get (recipes, file->values,
                                                       NULL);
      DapplePictures     *pictures = recipe ?
                                         dapple_folder_read (folder, file, NULL) :
                                         NULL;

      if (pictures)
        g_array_append_vals (
            all, &(Shown) { dapple_job_ref (recipe->job), pictures }, 1);
    }

  return dapple_survey_new (show_all, all, (GDestroyNotify) g_array_unref);
}
