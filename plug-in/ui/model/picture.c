/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/picture.h"

#include "image/room.h"
#include "lookup/profile.h"
#include "render/buffer.h"

#define WHITE_LUMA (1000 * DAPPLE_FULL)

static void
survey_pixels (DapplePicture *picture)
{
  GeglBuffer *pixels = picture->source.pixels;
  const Babl *working = dapple_working_format (gegl_buffer_get_format (pixels));
  GeglBufferIterator *tiles =
      gegl_buffer_iterator_new (pixels, &picture->source.bounds, 0, working,
                                GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);
  gint32   darkest = WHITE_LUMA, lightest = 0;
  gboolean has_color = FALSE, has_soft_alpha = FALSE;

  while (gegl_buffer_iterator_next (tiles))
    {
      gint                    count = tiles->length;
      g_autofree DapplePixel *row = g_new (DapplePixel, count);

      dapple_view_read (&(DappleView) { tiles->items[0].data,
                                        { 0, 0, count, 1 },
                                        dapple_format_from_babl (working) },
                        0, 0, count, row);
      for (gint x = 0; x < count; x++)
        if (row[x].a > 0)
          {
            gint32 luma = dapple_pixel_get_luma (row[x]);

            darkest = MIN (darkest, luma);
            lightest = MAX (lightest, luma);
            has_color |= row[x].r != row[x].g || row[x].g != row[x].b;
            has_soft_alpha |= row[x].a < DAPPLE_FULL;
          }
    }

  picture->darkest = (gdouble) darkest / WHITE_LUMA;
  picture->lightest = (gdouble) lightest / WHITE_LUMA;
  picture->is_grey = ! has_color && darkest <= lightest;
  picture->has_soft_alpha = has_soft_alpha;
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

static DapplePicture *
read_picture (GimpDrawable            *drawable,
              GimpDrawable            *stand_in,
              const DappleLayerReader *reader)
{
  DapplePicture        *picture = g_new0 (DapplePicture, 1);
  g_auto (DappleSource) remote = { 0 };

  dapple_layer_reader_read (reader, stand_in, &remote, &picture->error);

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

static GimpDrawable *
find_stand_in (GimpImage *copy, GimpImage *image, GimpDrawable *drawable)
{
  GimpItem *item = GIMP_ITEM (drawable);

  return copy && GIMP_IS_LAYER (item) && gimp_item_get_image (item) == image ?
             GIMP_DRAWABLE (dapple_layer_find_counterpart (copy, item)) :
             drawable;
}

/* Only GIMP's own conversion is sure to round as it will, so it converts a
 * copy. */
GPtrArray *
dapple_pictures_new (GimpDrawable           **drawables,
                     const DappleLayerReader *reader,
                     gboolean                 converts)
{
  GPtrArray *pictures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_picture_free);
  GimpImage        *image = drawables[0] ?
                                gimp_item_get_image (GIMP_ITEM (drawables[0])) :
                                NULL;
  GimpImage        *copy = NULL;
  DappleLayerReader of_copy = *reader;

  /* GIMP 3.0 gets a copy wrong while a selection floats. */
  if (image && converts && ! gimp_image_get_floating_sel (image))
    {
      copy = gimp_image_duplicate (image);
      gimp_image_undo_disable (copy);
      dapple_image_convert_to_srgb (copy);
    }

  of_copy.guide = find_stand_in (copy, image, reader->guide);
  for (gsize i = 0; drawables[i]; i++)
    g_ptr_array_add (pictures,
                     read_picture (drawables[i],
                                   find_stand_in (copy, image, drawables[i]),
                                   &of_copy));

  if (pictures->len == 1)
    ((DapplePicture *) pictures->pdata[0])->indices =
        dapple_indices_new (drawables[0]);
  if (copy)
    gimp_image_delete (copy);

  return pictures;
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
  g_clear_pointer (&picture->indices, g_atomic_rc_box_release);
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

GeglBuffer *
dapple_buffer_from_view (const DappleView *view)
{
  const Babl *format =
      babl_format (view->format == DAPPLE_FORMAT_RGBA8      ? "R'G'B'A u8" :
                   view->format == DAPPLE_FORMAT_RGBA_FLOAT ? "R'G'B'A float" :
                                                              "RGBA float");
  GeglBuffer *buffer = gegl_buffer_new (
      GEGL_RECTANGLE (0, 0, view->rect.width, view->rect.height), format);

  gegl_buffer_set (buffer, NULL, 0, format, view->data, GEGL_AUTO_ROWSTRIDE);

  return buffer;
}
