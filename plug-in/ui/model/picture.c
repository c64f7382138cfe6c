/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/picture.h"

#include "image/room.h"
#include "render/buffer.h"

#define WHITE_LUMA (1000 * DAPPLE_FULL)

typedef struct
{
  gint32   darkest, lightest;
  gboolean has_color, has_soft_alpha;
} Survey;

static void
survey_view (Survey *survey, const DappleView *view)
{
  g_autofree DapplePixel *row = g_new (DapplePixel, view->rect.width);
  Survey                  found = *survey;

  for (gint y = view->rect.y; y < view->rect.y + view->rect.height; y++)
    {
      dapple_view_read (view, view->rect.x, y, view->rect.width, row);

      for (gint x = 0; x < view->rect.width; x++)
        if (row[x].a > 0)
          {
            gint32 luma = dapple_pixel_get_luma (row[x]);

            found.darkest = MIN (found.darkest, luma);
            found.lightest = MAX (found.lightest, luma);
            found.has_color |= row[x].r != row[x].g || row[x].g != row[x].b;
            found.has_soft_alpha |= row[x].a < DAPPLE_FULL;
          }
    }

  *survey = found;
}

static void
survey_pixels (DapplePicture *picture)
{
  GeglBuffer *pixels = picture->source.pixels;
  const Babl *working = dapple_working_format (gegl_buffer_get_format (pixels));
  GeglBufferIterator *tiles =
      gegl_buffer_iterator_new (pixels, &picture->source.bounds, 0, working,
                                GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);
  Survey survey = { .darkest = WHITE_LUMA };

  while (gegl_buffer_iterator_next (tiles))
    survey_view (&survey,
                 &(DappleView) { tiles->items[0].data,
                                 dapple_rect_from_gegl (&tiles->items[0].roi),
                                 dapple_format_from_babl (working) });

  picture->darkest = (gdouble) survey.darkest / WHITE_LUMA;
  picture->lightest = (gdouble) survey.lightest / WHITE_LUMA;
  picture->is_grey = ! survey.has_color && survey.darkest <= survey.lightest;
  picture->has_soft_alpha = survey.has_soft_alpha;
}

static gboolean
is_blended (GimpItem *item)
{
  for (; GIMP_IS_LAYER (item); item = gimp_item_get_parent (item))
    {
      GimpLayerMode mode = gimp_layer_get_mode (GIMP_LAYER (item));

      if (mode != GIMP_LAYER_MODE_DISSOLVE &&
          gimp_layer_get_opacity (GIMP_LAYER (item)) < 100)
        return TRUE;

      if (mode != GIMP_LAYER_MODE_NORMAL &&
          mode != GIMP_LAYER_MODE_NORMAL_LEGACY &&
          mode != GIMP_LAYER_MODE_DISSOLVE &&
          mode != GIMP_LAYER_MODE_PASS_THROUGH)
        return TRUE;
    }

  return FALSE;
}

DapplePicture *
dapple_picture_new (GimpDrawable *drawable, const DappleLayerReader *reader)
{
  DapplePicture        *picture = g_new0 (DapplePicture, 1);
  g_auto (DappleSource) remote = { 0 };

  dapple_layer_reader_read (reader, drawable, &remote, &picture->error);

  picture->drawable = drawable;
  picture->name = gimp_item_get_name (GIMP_ITEM (drawable));
  picture->is_blended = is_blended (GIMP_ITEM (drawable));
  picture->place = dapple_drawable_get_place (drawable);
  picture->source = remote;
  picture->source.pixels = gegl_buffer_dup (remote.pixels);
  picture->source.selection = remote.selection ?
                                  gegl_buffer_dup (remote.selection) :
                                  NULL;
  picture->source.guide = g_steal_pointer (&remote.guide);

  survey_pixels (picture);

  return picture;
}

DapplePicture *
dapple_picture_new_from_buffer (const gchar *name, GeglBuffer *pixels)
{
  DapplePicture *picture = g_new0 (DapplePicture, 1);

  picture->name = g_strdup (name);
  picture->source.pixels = g_object_ref (pixels);
  picture->place = picture->source.bounds = *gegl_buffer_get_extent (pixels);
  survey_pixels (picture);

  return picture;
}

void
dapple_picture_free (DapplePicture *picture)
{
  dapple_source_clear (&picture->source);
  g_clear_error (&picture->error);
  g_free (picture->name);
  g_free (picture);
}

DappleSource
dapple_picture_place_on_canvas (const DapplePicture *picture)
{
  DappleSource source = picture->source;

  source.corner_x = -picture->place.x;
  source.corner_y = -picture->place.y;

  return source;
}

DappleSource
dapple_picture_make_room (const DapplePicture  *picture,
                          const DappleSettings *settings)
{
  DappleSource source = dapple_source_copy (&picture->source);
  GeglBuffer **buffers[] = { &source.pixels, &source.selection, &source.guide };

  if (picture->drawable)
    dapple_source_make_room (&source, picture->drawable, settings);

  for (gsize i = 0; i < G_N_ELEMENTS (buffers); i++)
    if (*buffers[i] && (source.bounds.x || source.bounds.y))
      {
        g_autoptr (GeglBuffer) old = *buffers[i];

        *buffers[i] = dapple_buffer_new_moved (old, -source.bounds.x,
                                               -source.bounds.y);
      }

  source.corner_x -= source.bounds.x;
  source.corner_y -= source.bounds.y;
  source.bounds.x = source.bounds.y = 0;

  return source;
}
