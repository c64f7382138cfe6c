/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/merged.h"

static gboolean
is_among (GimpItem *item, GimpDrawable **drawables)
{
  for (; *drawables; drawables++)
    if (GIMP_ITEM (*drawables) == item)
      return TRUE;

  return FALSE;
}

/* @copies are the same layers in a duplicate. With no @drawables, all but the
 * @guide stay as they are. Returns whether any is shown.
 */
static gboolean
show_only (GimpDrawable **drawables,
           GimpItem      *guide,
           GimpItem     **items,
           GimpItem     **copies)
{
  gboolean shows_any = FALSE;

  for (gint i = 0; items[i] && copies[i]; i++)
    {
      gboolean is_shown = items[i] != guide &&
                          (drawables ? is_among (items[i], drawables) :
                                       gimp_item_get_visible (items[i]));

      if (gimp_item_is_group (items[i]))
        {
          g_autofree GimpItem **children = gimp_item_get_children (items[i]);
          g_autofree GimpItem **copied = gimp_item_get_children (copies[i]);

          if (show_only (is_shown ? NULL : drawables, guide, children,
                         copied) &&
              drawables)
            is_shown = items[i] != guide;
        }

      gimp_item_set_lock_visibility (copies[i], FALSE);
      gimp_item_set_visible (copies[i], is_shown);
      shows_any |= is_shown;
    }

  return shows_any;
}

static GimpImage *
duplicate_showing (GimpImage *image, GimpDrawable **drawables, GimpItem *guide)
{
  GimpImage             *duplicate = gimp_image_duplicate (image);
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autofree GimpLayer **copies = gimp_image_get_layers (duplicate);

  gimp_image_undo_disable (duplicate);
  show_only (drawables, guide, (GimpItem **) layers, (GimpItem **) copies);

  return duplicate;
}

/* The holder is no duplicate, which GIMP 3.0 gets wrong while a selection
 * floats.
 */
GimpDrawable *
dapple_merge_shown (GimpImage     *image,
                    GimpDrawable **drawables,
                    GimpDrawable **guide)
{
  GimpItem  *own_guide = GIMP_IS_LAYER (*guide) &&
                                gimp_item_get_image (GIMP_ITEM (*guide)) ==
                                    image ?
                             GIMP_ITEM (*guide) :
                             NULL;
  GimpImage *shown = drawables || own_guide ?
                         duplicate_showing (image, drawables, own_guide) :
                         image;
  GimpImage *holder = gimp_image_new_with_precision (
      gimp_image_get_width (image), gimp_image_get_height (image), GIMP_RGB,
      gimp_image_get_precision (image));
  GimpLayer *merged = gimp_layer_new_from_visible (shown, holder, NULL);

  gimp_image_insert_layer (holder, merged, NULL, 0);

  if (own_guide)
    {
      *guide = GIMP_DRAWABLE (gimp_layer_new_from_drawable (*guide, holder));
      gimp_image_insert_layer (holder, GIMP_LAYER (*guide), NULL, 0);
    }
  if (shown != image)
    gimp_image_delete (shown);

  return GIMP_DRAWABLE (merged);
}
