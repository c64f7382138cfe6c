/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/open.h"

#include <glib/gi18n-lib.h>

#include "batch/player.h"
#include "core/error.h"
#include "core/guide.h"
#include "image/drawable.h"
#include "procedures/batch/load.h"

/* In milliseconds, from a name such as “Frame 2 (80ms)”, which GIMP's loaders
 * give and its exporters read. 0 if it has none.
 */
static gint
get_delay (gpointer layer)
{
  g_autofree gchar *name = gimp_item_get_name (layer);
  g_auto (GStrv)    parts = g_regex_split_simple (
      "\\(\\s*([0-9]{1,7})\\s*ms\\s*\\)", name, G_REGEX_CASELESS, 0);

  return g_strv_length (parts) > 1 ?
             (gint) g_ascii_strtoll (parts[1], NULL, 10) :
             0;
}

/* Merging applies masks, opacity and effects, and flattens groups. */
static GimpLayer *
take_visible (const DappleLoaded *loaded,
              GimpMergeType       extent,
              gint                delay,
              DappleReading      *reading,
              GError            **error)
{
  GimpImage *image = loaded->image;
  GimpLayer *merged = gimp_image_merge_visible_layers (image, extent);
  g_auto (DappleOwnedView) view = { 0 };

  reading->pictures->set.width = gimp_image_get_width (image);
  reading->pictures->set.height = gimp_image_get_height (image);
  reading->pictures->resolution = loaded->resolution;

  if (! merged)
    g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_REFUSED,
                 _("No layer is visible. Show one, or set “layers” to "
                   "“each”."));
  else if (dapple_view_init_from_drawable (&view, GIMP_DRAWABLE (merged),
                                           error) &&
           dapple_reading_add (reading, &view, delay, error))
    return merged;

  return NULL;
}

/* A layer with "(combine)" in its name adds to the frame before it. */
static gboolean
take_each_layer (const DappleLoaded *loaded,
                 DappleReading      *reading,
                 GError            **error)
{
  g_autofree GimpItem **layers =
      (GimpItem **) gimp_image_get_layers (loaded->image);
  gsize      count = gimp_core_object_array_get_length ((GObject **) layers);
  GimpLayer *frame = NULL;

  for (gsize i = 0; i < count; i++)
    {
      gimp_item_set_lock_visibility (layers[i], FALSE);
      gimp_item_set_visible (layers[i], FALSE);
    }

  for (gsize i = count; i-- > 0;)
    {
      g_autofree gchar *name = gimp_item_get_name (layers[i]);

      if (frame && ! strstr (name, "(combine)"))
        gimp_image_remove_layer (loaded->image, frame);

      gimp_item_set_visible (layers[i], TRUE);
      frame = take_visible (loaded, GIMP_EXPAND_AS_NECESSARY,
                            get_delay (layers[i]), reading, error);
      if (! frame)
        return FALSE;
    }

  return TRUE;
}

static gint64
get_area (GimpDrawable *layer)
{
  return (gint64) gimp_drawable_get_width (layer) *
         gimp_drawable_get_height (layer);
}

/* Of several whole pictures, leaves the first, or the largest size. */
static void
keep_one_picture (const DappleLoaded *loaded, DappleReading *reading)
{
  g_autoptr (GPtrArray) layers = dapple_image_list_as_loaded (loaded->image);
  gpointer              kept = layers->pdata[0];

  if (layers->len == 1)
    return;

  for (guint i = 1; i < layers->len && loaded->stack == DAPPLE_STACK_SIZES; i++)
    if (get_area (layers->pdata[i]) > get_area (kept))
      kept = layers->pdata[i];

  for (guint i = 0; i < layers->len; i++)
    if (layers->pdata[i] != kept)
      gimp_image_remove_layer (loaded->image, layers->pdata[i]);

  gimp_item_set_visible (kept, TRUE);
  gimp_image_resize_to_layers (loaded->image);
  dapple_reading_warn_of_one_frame (reading);
}

static gboolean
play_gif (const DappleLoaded *loaded, DappleReading *reading, GError **error)
{
  g_autoptr (GPtrArray)    layers = dapple_image_list_as_loaded (loaded->image);
  g_auto (DappleOwnedView) screen = { 0 };
  gint                     count = dapple_reading_count_frames (
      reading, (gint) MIN (layers->len, loaded->disposals->len));

  screen.rect.width = reading->pictures->set.width =
      gimp_image_get_width (loaded->image);
  screen.rect.height = reading->pictures->set.height =
      gimp_image_get_height (loaded->image);

  for (gint i = 0; i < count; i++)
    {
      g_auto (DappleOwnedView) patch = { 0 };
      g_auto (DappleOwnedView) frame = { 0 };

      if (! dapple_view_init_from_drawable (&patch, layers->pdata[i], error) ||
          ! dapple_screen_show (
              &screen, &patch, TRUE,
              g_array_index (loaded->disposals, DappleDisposal, i), &frame,
              error) ||
          ! dapple_reading_add (reading, &frame, get_delay (layers->pdata[i]),
                                error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
shows_on_canvas (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GeglRectangle          canvas = { 0, 0, gimp_image_get_width (image),
                                    gimp_image_get_height (image) };

  for (gsize i = 0; layers[i]; i++)
    {
      GeglRectangle place =
          dapple_drawable_get_place (GIMP_DRAWABLE (layers[i]));

      if (gimp_item_get_visible (GIMP_ITEM (layers[i])) &&
          gegl_rectangle_intersect (NULL, &place, &canvas))
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_animation (const DappleLoaded *loaded)
{
  g_autoptr (GPtrArray) layers = dapple_image_list_as_loaded (loaded->image);
  gboolean              is_timed = loaded->stack == DAPPLE_STACK_PAGES;

  for (guint i = 0; i < layers->len && ! is_timed; i++)
    is_timed = get_delay (layers->pdata[i]) > 0;

  return is_timed;
}

/* The guide is no part of the picture, whether it shows or not. */
static gboolean
take_guide (GimpImage *image, DappleReading *reading, GError **error)
{
  GimpLayer *guide = gimp_image_get_layer_by_name (image, DAPPLE_GUIDE_NAME);
  g_autoptr (GPtrArray) layers = dapple_image_list_as_loaded (image);

  if (! guide || (layers->len == 1 && layers->pdata[0] == guide))
    return TRUE;

  if (! reading->pictures->guide.data &&
      ! dapple_view_init_from_drawable (&reading->pictures->guide,
                                        GIMP_DRAWABLE (guide), error))
    return FALSE;

  gimp_image_remove_layer (image, guide);

  return TRUE;
}

static gboolean
take_pictures (const DappleLoaded *loaded,
               DappleReading      *reading,
               GError            **error)
{
  if (loaded->disposals && loaded->disposals->len > 0)
    return play_gif (loaded, reading, error);

  if (reading->layers == DAPPLE_LAYERS_EACH ||
      (reading->layers == DAPPLE_LAYERS_FRAMES && is_animation (loaded)))
    return take_each_layer (loaded, reading, error);

  if (loaded->stack != DAPPLE_STACK_LAYERS)
    keep_one_picture (loaded, reading);

  /* GIMP cannot clip layers to nothing. */
  return take_visible (loaded,
                       shows_on_canvas (loaded->image) ?
                           GIMP_CLIP_TO_IMAGE :
                           GIMP_EXPAND_AS_NECESSARY,
                       0, reading, error) != NULL;
}

gboolean
dapple_open_with_gimp (const gchar   *path,
                       DappleReading *reading,
                       GError       **error)
{
  g_auto (DappleLoaded) loaded = { 0 };

  if (! dapple_load (path, &loaded, error) ||
      ! take_guide (loaded.image, reading, error) ||
      ! take_pictures (&loaded, reading, error))
    return FALSE;

  if (loaded.is_cut_short)
    reading->pictures->warning = _(
        "These are damaged or cut short, and were read only "
        "in part. Export them again:");

  return TRUE;
}
