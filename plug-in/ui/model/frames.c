/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The layers that OK would take, and their pictures. */

#include "image/guide.h"
#include "render/render.h"
#include "ui/model/model.h"
#include "ui/model/steps.h"

/* Takes over @drawables. The one that was shown stays, if it is among them. */
static void
take_drawables (DappleModel *model, GimpDrawable **drawables)
{
  GimpDrawable *shown = model->shown < model->n_drawables &&
                                model->n_frames == model->n_drawables ?
                            model->drawables[model->shown] :
                            NULL;

  g_free (model->drawables);
  model->drawables = drawables;
  if (shown)
    model->shown = 0;

  for (model->n_drawables = 0; drawables[model->n_drawables];
       model->n_drawables++)
    if (drawables[model->n_drawables] == shown)
      model->shown = model->n_drawables;
}

/* A new image has them from the bottom up, and its colours depend on that. */
static GimpDrawable **
list_given (const DappleModel *model)
{
  GimpDrawable **given = model->given;

  if (! given || ! given[0])
    return g_new0 (GimpDrawable *, 1);

  return model->intent.has_outcome ?
             dapple_drawables_sort (given) :
             g_memdup2 (
                 given,
                 (gimp_core_object_array_get_length ((GObject **) given) + 1) *
                     sizeof (gpointer));
}

void
dapple_model_find_frames (DappleModel *model)
{
  const DappleHooks *hooks = model->hooks;
  GimpDrawable     **chosen = NULL;

  model->intent = hooks->intent;
  if (hooks->choose_layers)
    chosen = hooks->choose_layers (model, &model->intent, model->data);
  take_drawables (model, chosen ? chosen : list_given (model));

  model->n_frames = hooks->count_frames ?
                        hooks->count_frames (model, model->data) :
                        model->n_drawables;
  model->shown = MAX (MIN (model->shown, model->n_frames - 1), 0);
}

static void
survey_pictures (DappleModel *model, DapplePicture **pictures, guint count)
{
  g_clear_pointer (&model->sources, g_array_unref);
  model->sources = g_array_new (FALSE, FALSE, sizeof (DappleSource));
  g_array_set_clear_func (model->sources, (GDestroyNotify) dapple_source_clear);

  for (guint i = 0; i < count; i++)
    {
      DappleSource placed = dapple_picture_place_on_canvas (pictures[i]);
      DappleSource copy = dapple_source_copy (&placed);

      g_array_append_val (model->sources, copy);
    }

  g_clear_pointer (&model->source_survey, dapple_survey_unref);
  model->source_survey = dapple_survey_new_for_sources (
      (DappleSource *) (gpointer) model->sources->data, (gint) count);
}

/* All that pictures depend on. A guide may be of one cell. */
static gchar *
get_recipe (const DappleModel *model, const DappleLayerReader *reader)
{
  const DappleSettings *settings = reader->settings;
  GString              *text = g_string_new (NULL);

  g_string_printf (text, "%d %d %d;", reader->reading, settings->anchor,
                   model->intent.converts_to_srgb);
  if (reader->guide)
    g_string_append_printf (text, "%p %d %d %d %d;", (gpointer) reader->guide,
                            settings->cell_width, settings->cell_height,
                            settings->cell_margin, settings->cell_spacing);
  for (gint i = 0; i < model->n_drawables; i++)
    g_string_append_printf (text, " %p", (gpointer) model->drawables[i]);

  return g_string_free (text, FALSE);
}

void
dapple_model_read_layers (DappleModel *model)
{
  DappleLayerReader reader = { model->intent.reading,
                               dapple_config_get_guide (model->config),
                               &model->settings };
  g_autofree gchar *recipe = NULL;

  if (reader.guide && ! gimp_item_is_valid (GIMP_ITEM (reader.guide)))
    g_object_set (model->config, "guide", reader.guide = NULL, NULL);

  recipe = get_recipe (model, &reader);
  if (! g_set_str (&model->recipe, recipe))
    return;

  model->picture = NULL;
  g_clear_pointer (&model->pictures, g_ptr_array_unref);
  model->pictures = dapple_pictures_new (model->drawables, &reader,
                                         model->intent.converts_to_srgb);
  survey_pictures (model, (DapplePicture **) model->pictures->pdata,
                   model->pictures->len);
}

gboolean
dapple_model_find_picture (DappleModel *model)
{
  const DapplePicture *old = model->picture;

  if (model->n_drawables > 0)
    model->picture =
        model->pictures->pdata[MIN (model->shown, model->n_drawables - 1)];
  else if (model->hooks->get_picture)
    model->picture = model->hooks->get_picture (model, model->data);

  if (model->n_drawables == 0 && model->picture != old)
    survey_pictures (model, &model->picture, model->picture != NULL);

  return model->picture != old;
}

DappleRect
dapple_model_get_canvas (const DappleModel *model)
{
  if (model->image)
    return (DappleRect) { 0, 0, gimp_image_get_width (model->image),
                          gimp_image_get_height (model->image) };

  return (DappleRect) { 0, 0, model->picture->source.bounds.width,
                        model->picture->source.bounds.height };
}
