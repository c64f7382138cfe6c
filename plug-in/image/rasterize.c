/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/rasterize.h"

#include <gmodule.h>

/* By name, because one binary serves GIMP 3.0 too. */
static gboolean
call_libgimp (const gchar *name, GimpDrawable *drawable)
{
  GModule *program = g_module_open (NULL, 0);
  gboolean (*function) (GimpDrawable *drawable);
  gboolean result = g_module_symbol (program, name, (gpointer *) &function) &&
                    function (drawable);

  g_module_close (program);

  return result;
}

gboolean
dapple_drawable_needs_rasterizing (GimpDrawable *drawable)
{
  return (g_str_equal (G_OBJECT_TYPE_NAME (drawable), "GimpVectorLayer") ||
          g_str_equal (G_OBJECT_TYPE_NAME (drawable), "GimpLinkLayer")) &&
         ! call_libgimp ("gimp_rasterizable_is_rasterized", drawable);
}

gboolean
dapple_drawable_rasterize (GimpDrawable *drawable)
{
  return ! dapple_drawable_needs_rasterizing (drawable) ||
         call_libgimp ("gimp_rasterizable_rasterize", drawable);
}

/* Undo leaves a link layer in the new mode, so a copy goes through that. */
gboolean
dapple_layer_rasterize_for_conversion (GimpLayer **layer)
{
  GimpItem         *original = GIMP_ITEM (*layer);
  GimpImage        *image = gimp_item_get_image (original);
  g_autofree gchar *name = NULL;

  if (! g_str_equal (G_OBJECT_TYPE_NAME (original), "GimpLinkLayer"))
    return TRUE;

  name = gimp_item_get_name (original);
  *layer = gimp_layer_copy (GIMP_LAYER (original));

  return *layer &&
         gimp_image_insert_layer (
             image, *layer, GIMP_LAYER (gimp_item_get_parent (original)),
             gimp_image_get_item_position (image, original)) &&
         gimp_image_remove_layer (image, GIMP_LAYER (original)) &&
         gimp_item_set_name (GIMP_ITEM (*layer), name) &&
         dapple_drawable_rasterize (GIMP_DRAWABLE (*layer));
}
