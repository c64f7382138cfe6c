/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/guide.h"

#include <glib/gi18n-lib.h>

#include "core/guide.h"
#include "image/call.h"
#include "image/drawable.h"
#include "render/buffer.h"

/* Notes on a layer, with the tattoo of its guide, and on that guide. */
#define LINK "dapple-guide-tattoo"
#define MARK "dapple-guide"

/* The drawing shows through. */
#define OPACITY 50

const DappleArgument dapple_guide_arguments[] = {
  {
      .name = "guide",
      .label = N_("Guide"),
      .help = N_(
          "A layer on which each colour marks a material. A palette colour asks for a ramp through that colour, and clear pixels are left to Dapple."),
      .kind = DAPPLE_KIND_DRAWABLE,
      .revision = DAPPLE_REVISION_0_3,
  },
  { 0 },
};

GimpDrawable *
dapple_config_get_guide (GimpProcedureConfig *config)
{
  g_autoptr (GimpDrawable) guide = NULL;

  if (dapple_config_find_argument (config, "guide"))
    g_object_get (config, "guide", &guide, NULL);

  return guide;
}

gboolean
dapple_source_set_guide (DappleSource         *source,
                         GimpDrawable         *drawable,
                         GimpDrawable         *guide,
                         const DappleSettings *settings,
                         GError              **error)
{
  g_auto (DappleOwnedView) painted = { 0 };
  g_auto (DappleOwnedView) parts = { 0 };
  gint                     x, y;

  if (! guide)
    return TRUE;
  if (! dapple_view_init_from_drawable (&painted, guide, error))
    return FALSE;

  gimp_drawable_get_offsets (drawable, &x, &y);
  painted.rect.x -= x;
  painted.rect.y -= y;

  if (! dapple_guide_init (&parts, &painted,
                           gimp_item_get_image (GIMP_ITEM (guide)) ==
                               gimp_item_get_image (GIMP_ITEM (drawable)),
                           dapple_rect_from_gegl (&source->bounds), settings,
                           error))
    return FALSE;

  g_clear_object (&source->guide);
  source->guide = dapple_buffer_new_from_guide (&parts);

  return TRUE;
}

gboolean
dapple_item_is_guide (GimpItem *item)
{
  g_autofree gchar *name = gimp_item_get_name (item);
  g_autofree gchar *mark = dapple_item_get_note (item, MARK);

  return mark || g_str_has_prefix (name, DAPPLE_GUIDE_NAME);
}

void
dapple_drawable_link_guide (GimpDrawable *drawable, GimpDrawable *guide)
{
  g_autofree gchar *tattoo = NULL;

  if (! GIMP_IS_LAYER (guide) || guide == drawable ||
      gimp_item_get_image (GIMP_ITEM (guide)) !=
          gimp_item_get_image (GIMP_ITEM (drawable)))
    return;

  tattoo = g_strdup_printf ("%u", gimp_item_get_tattoo (GIMP_ITEM (guide)));
  dapple_item_set_note (GIMP_ITEM (drawable), LINK, tattoo);
  dapple_item_set_note (GIMP_ITEM (guide), MARK, "");
}

static GimpItem *
get_layer_above (GimpItem *layer)
{
  GimpImage            *image = gimp_item_get_image (layer);
  GimpItem             *parent = gimp_item_get_parent (layer);
  gint                  place = gimp_image_get_item_position (image, layer);
  g_autofree GimpItem **siblings =
      parent ? gimp_item_get_children (parent) :
               (GimpItem **) gimp_image_get_layers (image);

  return place > 0 ? siblings[place - 1] : NULL;
}

GimpDrawable *
dapple_drawable_find_guide (GimpDrawable *drawable)
{
  GimpItem         *item = GIMP_ITEM (drawable);
  g_autofree gchar *tattoo = dapple_item_get_note (item, LINK);
  GimpItem         *guide = NULL;

  if (tattoo)
    guide = GIMP_ITEM (gimp_image_get_layer_by_tattoo (
        gimp_item_get_image (item),
        (guint) g_ascii_strtoull (tattoo, NULL, 10)));
  if (! guide && GIMP_IS_LAYER (item))
    guide = get_layer_above (item);

  return guide && dapple_item_is_guide (guide) ? GIMP_DRAWABLE (guide) : NULL;
}

GimpDrawable *
dapple_guide_find_drawing (GimpDrawable *guide)
{
  g_autoptr (GPtrArray) layers = NULL;

  if (! dapple_item_is_guide (GIMP_ITEM (guide)))
    return NULL;

  layers = dapple_image_list_layers (gimp_item_get_image (GIMP_ITEM (guide)));
  for (guint i = layers->len; i-- > 0;)
    if (dapple_drawable_find_guide (layers->pdata[i]) == guide)
      return layers->pdata[i];

  return NULL;
}

GimpLayer *
dapple_guide_layer_new (GimpDrawable *drawable, const DappleView *parts)
{
  GimpItem     *item = GIMP_ITEM (drawable);
  GimpImage    *image = gimp_item_get_image (item);
  GeglRectangle place = dapple_drawable_get_place (drawable);
  gboolean      is_layer = GIMP_IS_LAYER (item);
  GList        *chosen = gimp_image_list_selected_layers (image);
  GimpLayer    *guide;

  gimp_image_undo_group_start (image);
  if (gimp_image_get_base_type (image) != GIMP_RGB)
    gimp_image_convert_rgb (image);

  guide = gimp_layer_new (image, DAPPLE_GUIDE_NAME, place.width, place.height,
                          GIMP_RGBA_IMAGE, OPACITY, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_offsets (guide, place.x, place.y);
  if (parts)
    dapple_layer_set_pixels (guide, parts, parts->rect.x, parts->rect.y);

  if (gimp_image_insert_layer (
          image, guide,
          is_layer ? GIMP_LAYER (gimp_item_get_parent (item)) : NULL,
          is_layer ? gimp_image_get_item_position (image, item) : 0))
    dapple_drawable_link_guide (drawable, GIMP_DRAWABLE (guide));
  else
    guide = NULL;

  gimp_image_take_selected_layers (image, g_list_reverse (chosen));
  gimp_image_undo_group_end (image);

  return guide;
}

GimpLayer *
dapple_guide_layer_new_from_selection (GimpDrawable *drawable,
                                       DappleColor   color)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GimpLayer *guide = GIMP_LAYER (dapple_drawable_find_guide (drawable));
  GeglColor *paint = gegl_color_new (NULL);

  gegl_color_set_pixel (paint, babl_format ("R'G'B' u8"), &color);
  gimp_image_undo_group_start (image);
  if (! guide)
    guide = dapple_guide_layer_new (drawable, NULL);

  if (guide)
    {
      gimp_context_push ();
      gimp_context_set_defaults ();
      gimp_context_set_foreground (paint);
      gimp_selection_sharpen (image);
      gimp_drawable_edit_fill (GIMP_DRAWABLE (guide), GIMP_FILL_FOREGROUND);
      gimp_context_pop ();
      gimp_selection_none (image);
    }

  gimp_image_undo_group_end (image);
  g_object_unref (paint);

  return guide;
}
