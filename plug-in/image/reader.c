/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/reader.h"

#include "image/effect/stack.h"
#include "image/guide.h"
#include "render/buffer.h"
#include "render/survey.h"

typedef struct
{
  const DappleLayerReader *reader;
  GimpDrawable           **drawables;
} Layers;

gboolean
dapple_layer_reader_read (const DappleLayerReader *reader,
                          GimpDrawable            *drawable,
                          DappleSource            *source,
                          GError                 **error)
{
  reader->read (source, drawable, reader->settings->anchor);

  return dapple_source_set_guide (source, drawable, reader->guide,
                                  reader->settings, error);
}

gboolean
dapple_layer_reader_check (const DappleLayerReader *reader,
                           GimpDrawable           **drawables,
                           GError                 **error)
{
  if (! dapple_check_any_drawables (drawables, error))
    return FALSE;

  for (gsize i = 0; reader->guide && drawables[i]; i++)
    {
      g_auto (DappleSource) source = { 0 };

      if (! dapple_layer_reader_read (reader, drawables[i], &source, error))
        return FALSE;
    }

  return TRUE;
}

static void
show_layers (DappleSurvey *survey, gpointer data)
{
  const Layers *layers = data;

  for (gsize i = 0; layers->drawables[i]; i++)
    {
      g_auto (DappleSource) source = { 0 };

      dapple_layer_reader_read (layers->reader, layers->drawables[i], &source,
                                NULL);
      dapple_survey_add_source (survey, &source);
    }
}

DappleJob *
dapple_layer_reader_decide (const DappleLayerReader *reader,
                            GimpDrawable           **drawables,
                            DappleJob               *job)
{
  Layers                   layers = { reader, drawables };
  g_autoptr (DappleSurvey) survey = dapple_survey_new (show_layers, &layers,
                                                       NULL);

  return dapple_job_decide (job, survey);
}

/* Masks and channels have no place in the stack, and go on top. */
static GPtrArray *
sort_drawables (GimpImage *image, GimpDrawable **drawables)
{
  g_autoptr (GPtrArray) stack = dapple_image_list_layers (image);
  GPtrArray            *given = g_ptr_array_new ();
  GPtrArray            *found = g_ptr_array_new ();

  for (; *drawables; drawables++)
    g_ptr_array_add (given, *drawables);

  for (guint i = 0; i < stack->len; i++)
    if (g_ptr_array_remove (given, stack->pdata[i]))
      g_ptr_array_add (found, stack->pdata[i]);
  g_ptr_array_extend_and_steal (found, given);

  return found;
}

static gboolean
read_views (const DappleLayerReader *reader,
            GimpDrawable            *drawable,
            DappleView              *layer,
            DappleView              *guide,
            GError                 **error)
{
  g_auto (DappleSource) source = { 0 };
  gint                  x, y;

  gimp_drawable_get_offsets (drawable, &x, &y);

  return dapple_layer_reader_read (reader, drawable, &source, error) &&
         dapple_view_init_from_buffer (layer, source.pixels, &source.bounds, x,
                                       y, error) &&
         (! source.guide ||
          dapple_view_init_from_buffer (guide, source.guide, &source.bounds, x,
                                        y, error));
}

/* A machine keeps the indices of a picture that is one plain indexed layer. */
static void
read_indices (DappleLayerSet *set, GimpImage *image, GimpDrawable *layer)
{
  GeglRectangle                   place = dapple_drawable_get_place (layer);
  gsize                           count = (gsize) set->width * set->height;
  g_autoptr (GeglBuffer)          pixels = NULL;
  g_autofree GimpDrawableFilter **effects = dapple_stack_list (layer);
  DapplePalette                  *colormap;
  guint8                         *indices;

  if (! gimp_drawable_is_indexed (layer) || effects[0] ||
      dapple_drawable_get_applied_mask (layer) ||
      ! gegl_rectangle_equal_coords (&place, 0, 0, set->width, set->height))
    return;

  set->colormap = colormap = g_new0 (DapplePalette, 1);
  set->indices = indices = g_malloc_n (count, 2);
  dapple_image_get_colormap (image, colormap);
  pixels = gimp_drawable_get_buffer (layer);
  gegl_buffer_get (pixels, NULL, 1, NULL, indices, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  if (gimp_drawable_has_alpha (layer))
    for (gsize i = 0; i < count; i++)
      indices[i] = indices[2 * i];
}

gboolean
dapple_layer_reader_read_whole (const DappleLayerReader *reader,
                                GimpImage               *image,
                                GimpDrawable           **drawables,
                                DappleOwnedLayers       *layers,
                                GError                 **error)
{
  DappleView *views;
  gint        count;

  if (! dapple_check_any_drawables (drawables, error))
    return FALSE;

  layers->drawables = sort_drawables (image, drawables);
  count = (gint) layers->drawables->len;
  views = g_new0 (DappleView, 2 * (gsize) count);
  layers->set = (DappleLayerSet) { .width = gimp_image_get_width (image),
                                   .height = gimp_image_get_height (image),
                                   .layers = views,
                                   .n_layers = count,
                                   .guides = views + count };

  for (gint i = 0; i < count; i++)
    if (! read_views (reader, layers->drawables->pdata[i], &views[i],
                      &views[count + i], error))
      return FALSE;

  if (count == 1)
    read_indices (&layers->set, image, drawables[0]);

  return TRUE;
}

void
dapple_owned_layers_clear (DappleOwnedLayers *layers)
{
  DappleView *views = (DappleView *) layers->set.layers;

  for (gint i = 0; i < 2 * layers->set.n_layers; i++)
    dapple_view_clear (&views[i]);

  g_free (views);
  g_free ((gpointer) layers->set.colormap);
  g_free ((gpointer) layers->set.indices);
  g_clear_pointer (&layers->drawables, g_ptr_array_unref);
  layers->set = (DappleLayerSet) { 0 };
}
