/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/scene/maps.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define PARASITE "dapple-scene-passes"

GimpDrawable *
dapple_config_get_map (GimpProcedureConfig *config, DappleMap map)
{
  g_autoptr (GObject) pass = NULL;

  g_object_get (config, dapple_map_get_name (map), &pass, NULL);

  return pass && gimp_item_is_valid (GIMP_ITEM (pass)) ? GIMP_DRAWABLE (pass) :
                                                         NULL;
}

gboolean
dapple_config_check_map (GimpProcedureConfig *config,
                         DappleMap            map,
                         GimpDrawable       **drawables,
                         GError             **error)
{
  GimpDrawable *pass = dapple_config_get_map (config, map);

  if (pass && (map == DAPPLE_MAP_POSITION || map == DAPPLE_MAP_NORMAL) &&
      gimp_drawable_is_gray (pass))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("The “%s” pass is greyscale, but needs three "
                          "numbers for each pixel. Save it with channels R, G "
                          "and B: of X, Y and Z, GIMP reads only Y."),
                        dapple_map_get_name (map));

  for (gsize i = 0; pass && drawables && drawables[i]; i++)
    {
      g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (drawables[i]));
      gint              width = gimp_drawable_get_width (drawables[i]);
      gint              height = gimp_drawable_get_height (drawables[i]);
      gint              pass_width = gimp_drawable_get_width (pass);
      gint              pass_height = gimp_drawable_get_height (pass);

      if (pass_width != width || pass_height != height)
        return dapple_fail (error, DAPPLE_ERROR_INVALID,
                            _("The “%s” pass is %dx%d, but “%s” is %dx%d. "
                              "Render or paint them at the same size."),
                            dapple_map_get_name (map), pass_width, pass_height,
                            name, width, height);
    }

  return TRUE;
}

void
dapple_config_remember_maps (GimpProcedureConfig *config, GimpImage *image)
{
  g_autoptr (GKeyFile) memory = g_key_file_new ();
  g_autofree gchar    *text = NULL;
  GimpParasite        *parasite;

  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    {
      GimpItem         *pass = GIMP_ITEM (dapple_config_get_map (config, map));
      g_autofree gchar *name = pass ? gimp_item_get_name (pass) : NULL;
      const gchar      *group = dapple_map_get_name (map);

      if (! pass)
        continue;

      g_key_file_set_integer (memory, group, "id", gimp_item_get_id (pass));
      g_key_file_set_string (memory, group, "name", name);
      g_key_file_set_boolean (memory, group, "beside",
                              gimp_item_get_image (pass) == image);
    }

  /* IDs mean nothing once GIMP has quit, so the parasite is not persistent. */
  text = g_key_file_to_data (memory, NULL, NULL);
  parasite = gimp_parasite_new (PARASITE, 0, strlen (text) + 1, text);
  gimp_attach_parasite (parasite);
  gimp_parasite_free (parasite);
}

/* A layer that was deleted lives on for Undo, but has no place in its image. */
static gboolean
is_in_image (GimpItem *item)
{
  GimpImage *image = gimp_item_get_image (item);
  guint      tattoo = gimp_item_get_tattoo (item);

  return gimp_image_get_layer_by_tattoo (image, tattoo) ||
         gimp_image_get_channel_by_tattoo (image, tattoo);
}

static gpointer
find_map (GKeyFile *memory, const gchar *group, GimpImage *image)
{
  gint     id = g_key_file_get_integer (memory, group, "id", NULL);
  gboolean is_beside = g_key_file_get_boolean (memory, group, "beside", NULL);
  g_autofree gchar *name = g_key_file_get_string (memory, group, "name", NULL);
  GimpItem *pass = gimp_item_id_is_valid (id) ? gimp_item_get_by_id (id) : NULL;
  GimpLayer *layer;

  if (pass && is_in_image (pass) &&
      (! is_beside || gimp_item_get_image (pass) == image))
    return pass;
  if (! is_beside || ! name)
    return NULL;

  layer = gimp_image_get_layer_by_name (image, name);

  return layer ? (gpointer) layer :
                 gimp_image_get_channel_by_name (image, name);
}

gboolean
dapple_config_recall_maps (GimpProcedureConfig *config,
                           GimpImage           *image,
                           GError             **error)
{
  g_autoptr (GKeyFile) memory = g_key_file_new ();
  GimpParasite        *parasite = gimp_get_parasite (PARASITE);
  const gchar         *lost = NULL;

  if (parasite)
    {
      guint32      size;
      const gchar *text = gimp_parasite_get_data (parasite, &size);

      g_key_file_load_from_data (memory, text, size ? size - 1 : 0,
                                 G_KEY_FILE_NONE, NULL);
      gimp_parasite_free (parasite);
    }

  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    {
      const gchar *name = dapple_map_get_name (map);

      if (dapple_config_get_map (config, map) ||
          ! g_key_file_has_group (memory, name))
        continue;

      g_object_set (config, name, find_map (memory, name, image), NULL);
      if (! dapple_config_get_map (config, map))
        lost = name;
    }

  if (lost)
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                        _("The “%s” pass of last time is gone. Open the "
                          "dialog and choose it again."),
                        lost);

  return TRUE;
}
