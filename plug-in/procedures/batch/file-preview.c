/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/file-preview.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/call.h"
#include "lookup/lookup.h"
#include "procedures/batch/finder.h"
#include "procedures/batch/set-ramps.h"
#include "procedures/batch/sets-page.h"
#include "ui/model/config.h"

typedef struct
{
  DappleModel    *model;
  DappleSetsPage *page;
  GtkWidget      *note;
  DappleFinder   *finder;
  DappleFolder   *folder; /* or NULL */
  GError         *search_error;

  /* The last rules that could be read, and what is wrong with them now. */
  DappleRules *rules;
  GError      *rules_error, *recipe_error;
  GHashTable  *ramps_memories;
  gchar       *typed_ramps; /* with the line breaks that a rule lacks */

  /* What has to be made anew, since the config or the folder has changed. */
  gboolean needs_arranging, needs_survey;

  DappleFolderFrame frame; /* in the preview, with a NULL file if none is */
  DapplePictures   *pictures;
  DapplePicture    *picture;
  GError           *file_error;
  guint             surveyed_set;
} Files;

static void
take_folder (gpointer data, DappleFolder *folder)
{
  Files *files = data;

  g_clear_pointer (&files->folder, dapple_folder_free);
  g_clear_error (&files->search_error);
  files->search_error = g_steal_pointer (&folder->error);
  if (folder->inputs)
    files->folder = folder;
  else
    dapple_folder_free (folder);

  files->frame.file = NULL;
  files->needs_arranging = files->needs_survey = TRUE;
  dapple_model_update (files->model);
}

static void
take_change (Files *files, const GParamSpec *changed)
{
  static const gchar *const names[] = { "rules", "together", "machine", NULL };

  files->needs_arranging |= g_strv_contains (names, changed->name);
  files->needs_survey = TRUE;
}

static gint
get_choice (const Files *files, const gchar *name)
{
  return gimp_procedure_config_get_choice_id (files->model->config, name);
}

static void
arrange (Files *files)
{
  DappleFolder     *folder = files->folder;
  g_autofree gchar *text = dapple_config_get_text (files->model->config,
                                                   "rules");
  DappleRules      *rules;

  files->needs_arranging = FALSE;
  g_clear_error (&files->rules_error);
  rules = dapple_rules_parse (text, &files->rules_error);
  if (rules)
    {
      g_array_unref (files->rules);
      files->rules = rules;
    }

  if (folder)
    dapple_folder_arrange (folder, files->rules, get_choice (files, "together"),
                           get_choice (files, "machine") !=
                               DAPPLE_MACHINE_NONE);
  dapple_sets_page_list (files->page, folder);

  /* The preview stays with its file. */
  for (guint i = 0; folder && i < folder->frames->len; i++)
    {
      const DappleFolderFrame *frame = &g_array_index (folder->frames,
                                                       DappleFolderFrame, i);

      if (frame->file == files->frame.file &&
          frame->layer == files->frame.layer)
        files->model->shown = (gint) i;
    }
}

static gint
count_frames (DappleModel *model G_GNUC_UNUSED, gpointer data)
{
  Files *files = data;

  if (files->needs_arranging)
    arrange (files);

  return files->folder ? (gint) files->folder->frames->len : 0;
}

/* A file that cannot be read is one clear pixel, so that it can be stepped
 * past.
 */
static DapplePicture *
make_picture (Files *files)
{
  const DappleFolderFrame *frame = &files->frame;
  const DapplePictures    *pictures = files->pictures;
  guint32                  clear = 0;
  DappleView layer = { &clear, { 0, 0, 1, 1 }, DAPPLE_FORMAT_RGBA8 };
  g_autoptr (GeglBuffer)   pixels = NULL;
  g_auto (DappleGuidedSet) set = { 0 };
  g_autofree gchar        *name = g_strdup (frame->file->name);
  DapplePicture           *picture;

  if (pictures && frame->layer < pictures->set.n_layers)
    {
      g_auto (DappleSettings) settings = { 0 };
      gint delay = g_array_index (pictures->delays, gint, frame->layer);

      dapple_settings_init_copy (&settings, &files->model->settings);
      dapple_look_fill (frame->file->values, dapple_settings_table, &settings);
      g_clear_error (&files->file_error);
      dapple_guided_set_init (&set, pictures, &settings, &files->file_error);
      layer = pictures->set.layers[frame->layer];

      /* The player reads the time from the name. */
      if (delay > 0)
        {
          g_free (name);
          name = g_strdup_printf ("%s (%dms)", frame->file->name, delay);
        }
    }

  pixels = dapple_buffer_from_view (&layer);
  picture = dapple_picture_new_from_buffer (name, pixels);
  picture->place.x = layer.rect.x;
  picture->place.y = layer.rect.y;
  if (set.guides && set.guides[frame->layer].data)
    picture->source.guide = dapple_buffer_from_view (&set.guides[frame->layer]);

  return picture;
}

static DapplePicture *
get_picture (DappleModel *model, gpointer data)
{
  Files            *files = data;
  DappleFolderFrame old = files->frame;
  const guint      *start;

  files->frame.file = NULL;
  if (model->shown >= count_frames (model, files))
    return NULL;

  files->frame = g_array_index (files->folder->frames, DappleFolderFrame,
                                model->shown);
  start = &g_array_index (files->folder->starts, guint, files->frame.set);
  model->loop_start = (gint) start[0];
  model->loop_length = (gint) (start[1] - start[0]);
  dapple_sets_page_select (files->page, files->frame.set);

  if (files->frame.file != old.file)
    {
      g_clear_error (&files->file_error);
      g_clear_pointer (&files->pictures, dapple_pictures_unref);
      files->pictures = dapple_folder_read (files->folder, files->frame.file,
                                            &files->file_error);
    }

  /* A guide depends on the cells. */
  if (files->frame.file != old.file || files->frame.layer != old.layer ||
      (files->pictures && files->pictures->guide.data))
    {
      /* At another address, by which the model tells that it is new. */
      DapplePicture *picture = make_picture (files);

      g_clear_pointer (&files->picture, dapple_picture_free);
      files->picture = picture;
    }

  return files->picture;
}

/* Makes the survey of the set in view, and checks the rules of every file. */
static void
survey (Files                  *files,
        const DappleSettings   *settings,
        const DappleJobOptions *options)
{
  g_auto (DappleRecipes) recipes = { settings, options, &dapple_lookup_finders,
                                     .format = get_choice (files, "format") };

  g_object_get (files->model->config, "transparent-index",
                &recipes.transparent_index, NULL);
  g_clear_pointer (&files->model->shared_survey, dapple_survey_unref);
  g_clear_error (&files->recipe_error);
  files->needs_survey = FALSE;
  files->surveyed_set = files->frame.set;

  if (! dapple_recipes_get (&recipes, NULL, &files->recipe_error))
    return;

  if (files->frame.file)
    files->model->shared_survey =
        dapple_folder_survey (files->folder, files->frame.set, &recipes);

  for (guint i = 0; files->folder && i < files->folder->members->len; i++)
    {
      const DappleInput *file = files->folder->members->pdata[i];

      if (file->values->len > 0 &&
          ! dapple_recipes_get (&recipes, file->values, &files->recipe_error))
        {
          dapple_error_set_argument (&files->recipe_error, "rules");
          break;
        }
    }
}

/* The Ramps page goes by the model's own settings. */
static void
apply_rules (Files *files, DappleSettings *settings, DappleJobOptions *options)
{
  const DappleLook      *values = files->frame.file->values;
  const DappleLookValue *ramps = dapple_look_find (values, "ramps");

  dapple_rules_fill (values, settings, options);
  dapple_lookup_resources (settings, &files->model->resources, NULL);

  if (ramps && files->typed_ramps)
    {
      g_autofree gchar *kept = dapple_look_value_to_line (ramps);
      g_autofree gchar *typed = dapple_look_value_to_line (
          &(DappleLookValue) { ramps->argument, .text = files->typed_ramps });

      if (g_str_equal (kept, typed))
        g_set_str (&settings->ramps, files->typed_ramps);
    }

  g_set_str (&files->model->settings.ramps, settings->ramps);
}

/* No pixel takes the transparent entry's colour, unless the palette has it
 * twice.
 */
static void
skip_transparent_entry (const DappleModel *model, DappleSettings *settings)
{
  const DapplePalette *palette = &model->resources.palette;
  g_autofree gchar    *skipped = NULL;
  gint                 index;

  g_object_get (model->config, "transparent-index", &index, NULL);
  if (index < 0 || index >= palette->n_colors || palette->n_colors == 1)
    return;

  for (gint i = 0; i < palette->n_colors; i++)
    if (i != index &&
        dapple_color_equal (palette->colors[i], palette->colors[index]))
      return;

  skipped = g_strdup_printf ("%s %06x", settings->skip_colors,
                             dapple_color_pack (palette->colors[index]));
  g_set_str (&settings->skip_colors, skipped);
}

static void
adjust (DappleModel      *model,
        DappleSettings   *settings,
        DappleJobOptions *options,
        gpointer          data)
{
  Files *files = data;

  if (files->folder && ! files->rules_error &&
      dapple_set_ramps_follow (model, files->rules, files->folder,
                               files->ramps_memories))
    arrange (files);

  if (files->needs_survey || files->surveyed_set != files->frame.set)
    survey (files, settings, options);

  if (files->frame.file)
    apply_rules (files, settings, options);

  options->has_hard_alpha = get_choice (files, "format") != DAPPLE_FILE_PNG;
  if (options->machine.machine == DAPPLE_MACHINE_NONE)
    skip_transparent_entry (model, settings);
}

static gboolean
check (DappleModel *model G_GNUC_UNUSED, gpointer data, GError **error)
{
  const Files  *files = data;
  const GError *found = files->rules_error ? files->rules_error :
                                             files->recipe_error;

  if (found)
    g_propagate_error (error, g_error_copy (found));

  return ! found;
}

static DapplePainter *
make_painter (DappleModel        *model,
              const DappleSource *source,
              gpointer            data,
              GError **error      G_GNUC_UNUSED)
{
  const Files          *files = data;
  const DappleLayerSet *set = files->pictures ? &files->pictures->set : NULL;
  DappleSource placed = dapple_picture_place_on_canvas (files->picture);
  g_autoptr (DappleRun) run = NULL;

  if (! set)
    return dapple_painter_new (&(DapplePainter) { .source = *source });

  run = dapple_run_new (
      model->job, (DappleRect) { 0, 0, set->width, set->height }, &placed, 1);

  return dapple_painter_new_for_run (run, 0, source);
}

static gboolean
take_ramps (DappleModel *model, const gchar *text, gpointer data)
{
  Files *files = data;

  if (! files->frame.file)
    return FALSE;

  g_set_str (&files->typed_ramps, text);
  if (model->shown < count_frames (model, files) && ! files->rules_error)
    dapple_set_ramps_keep (
        model, files->rules, files->folder,
        g_array_index (files->folder->frames, DappleFolderFrame, model->shown)
            .set,
        text);

  return TRUE;
}

static const DappleHooks hooks = {
  .intent.has_outcome = TRUE,
  .count_frames = count_frames,
  .get_picture = get_picture,
  .adjust = adjust,
  .check = check,
  .make_painter = make_painter,
  .take_ramps = take_ramps,
};

/* Names the settings that have no effect on the file in view. */
static gchar *
describe_rules (const DappleLook *values)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < values->len; i++)
    {
      const DappleArgument *row =
          g_array_index (values, DappleLookValue, i).argument;

      if (row->label && ! g_str_equal (row->name, "ramps"))
        g_string_append_printf (names, "%s“%s”", names->len ? ", " : "",
                                row->name);
    }

  return names->len ?
             g_strdup_printf (_("For this file, the rules on the page "
                                "Sets give %s."),
                              names->str) :
             NULL;
}

/* None of this holds OK up: the batch looks again, and goes on past a bad file.
 */
static void
show_model (Files *files)
{
  const GError     *error = files->frame.file ? files->file_error :
                                                files->search_error;
  g_autofree gchar *text = NULL;
  g_autofree gchar *reworded = NULL;

  if (error)
    text = g_strdup (error->message);
  else if (! files->folder)
    text = g_strdup (_("Give the input to see its pictures here."));
  else if (! files->folder->requests)
    text = g_strdup (_("Finding the files that belong together…"));
  else if (files->frame.file)
    text = describe_rules (files->frame.file->values);

  if (text)
    reworded = dapple_config_reword (G_OBJECT (files->model->config),
                                     files->model->drawables, text);
  dapple_note_set (files->note, error ? GTK_MESSAGE_ERROR : GTK_MESSAGE_INFO,
                   reworded);
}

static void
stop_finder (Files *files)
{
  g_clear_pointer (&files->finder, dapple_finder_free);
}

static void
files_free (gpointer data)
{
  Files *files = data;

  g_signal_handlers_disconnect_by_data (files->model->config, files);
  g_clear_pointer (&files->model->shared_survey, dapple_survey_unref);
  g_clear_pointer (&files->folder, dapple_folder_free);
  g_clear_pointer (&files->pictures, dapple_pictures_unref);
  g_clear_pointer (&files->picture, dapple_picture_free);
  g_clear_error (&files->search_error);
  g_clear_error (&files->rules_error);
  g_clear_error (&files->recipe_error);
  g_clear_error (&files->file_error);
  g_hash_table_unref (files->ramps_memories);
  g_array_unref (files->rules);
  g_object_unref (files->model);
  g_free (files->typed_ramps);
  g_free (files);
}

void
dapple_file_preview_add (DappleDialog *dialog)
{
  Files               *files = g_new0 (Files, 1);
  GimpProcedureConfig *config = dialog->model->config;

  files->model = g_object_ref (dialog->model);
  files->note = dapple_note_new ();
  gtk_container_add (GTK_CONTAINER (dialog->hints), files->note);
  files->page = dapple_sets_page_add (dialog);
  files->rules = dapple_rules_parse ("", NULL);
  files->ramps_memories = dapple_set_ramps_memories_new ();
  files->needs_arranging = files->needs_survey = TRUE;
  files->finder = dapple_finder_new (config, GTK_WIDGET (dialog), take_folder,
                                     files);

  g_object_set_data_full (G_OBJECT (dialog), "files", files, files_free);
  dapple_model_set_hooks (dialog->model, &hooks, files);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), files);
  g_signal_connect_swapped (config, "notify", G_CALLBACK (take_change), files);
  g_signal_connect_swapped (dialog, "destroy", G_CALLBACK (stop_finder), files);
}
