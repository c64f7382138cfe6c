/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/load.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "batch/gif.h"
#include "core/error.h"
#include "formats/bytes.h"
#include "formats/cut-short.h"
#include "formats/tiff.h"
#include "lookup/profile.h"

#define METRES_PER_INCH 0.0254
#define ASEPRITE_MAGIC  "\xe0\xa5"

#define has(offset, magic) dapple_has_magic (data, size, offset, magic)

void
dapple_loaded_clear (DappleLoaded *loaded)
{
  g_clear_pointer (&loaded->image, gimp_image_delete);
  g_clear_pointer (&loaded->disposals, g_array_unref);
}

static gint
compare_ids (gconstpointer a, gconstpointer b)
{
  return gimp_item_get_id ((GimpItem *) a) - gimp_item_get_id ((GimpItem *) b);
}

GPtrArray *
dapple_image_list_as_loaded (GimpImage *image)
{
  GPtrArray *layers = g_ptr_array_new_take_null_terminated (
      (gpointer *) gimp_image_get_layers (image), NULL);

  g_ptr_array_sort_values (layers, compare_ids);

  return layers;
}

static GimpImage *
call_loader (const gchar *path, const DappleFileType *type)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GimpImage        *image = NULL;
  GimpValueArray   *values;
  GimpProcedure    *loader = type && type->loader ?
                                 gimp_pdb_lookup_procedure (gimp_get_pdb (),
                                                            type->loader) :
                                 NULL;

  if (! loader)
    return gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);

  values = gimp_procedure_run (loader, "run-mode", GIMP_RUN_NONINTERACTIVE,
                               "file", file, NULL);
  if (GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS)
    image = GIMP_VALUES_GET_IMAGE (values, 1);
  gimp_value_array_unref (values);

  return image;
}

/* With no window, GIMP loads a layer for each directory, and the pages first.
 */
static void
sort_out_tiff (DappleLoaded *loaded, DappleTiffOutline outline)
{
  g_autoptr (GPtrArray) layers = dapple_image_list_as_loaded (loaded->image);

  loaded->stack = outline.n_pages > 1 && ! outline.has_layers ?
                      DAPPLE_STACK_PAGES :
                      DAPPLE_STACK_LAYERS;
  loaded->is_cut_short = outline.is_cut_short;

  if (outline.n_thumbnails > 0 &&
      (gint) layers->len == outline.n_pages + outline.n_thumbnails)
    {
      for (guint i = outline.n_pages; i < layers->len; i++)
        gimp_image_remove_layer (loaded->image, layers->pdata[i]);
      gimp_image_resize_to_layers (loaded->image);
    }
}

static void
sort_out_gif (DappleLoaded *loaded, const guint8 *data, gsize size)
{
  g_autoptr (GPtrArray) layers = dapple_image_list_as_loaded (loaded->image);
  gboolean              is_whole;

  loaded->disposals = dapple_gif_list_disposals (data, size, &is_whole);
  loaded->is_cut_short = ! is_whole || layers->len < loaded->disposals->len;
}

/* A file with no resolution gets GIMP's default, or from some loaders 72. That
 * is no fact about it, so these are believed only of a file that states them.
 */
static DappleResolution
get_resolution (GimpImage *image, gboolean is_stated)
{
  GimpImage *blank = gimp_image_new (1, 1, GIMP_RGB);
  gdouble    x, y, default_x, default_y;

  gimp_image_get_resolution (image, &x, &y);
  gimp_image_get_resolution (blank, &default_x, &default_y);
  gimp_image_delete (blank);

  if (! is_stated &&
      ((x == default_x && y == default_y) || (x == 72 && y == 72)))
    return (DappleResolution) { 0 };

  return (DappleResolution) { lrint (x / METRES_PER_INCH),
                              lrint (y / METRES_PER_INCH) };
}

static gboolean
states_resolution (const guint8 *data, gsize size)
{
  return has (0, "8BPS") || has (6, "Exif") ||
         (has (6, "JFIF") && ! has (13, "\0")) ||
         (has (0, "BM") && ! has (38, "\0\0\0\0"));
}

gboolean
dapple_load (const gchar *path, DappleLoaded *loaded, GError **error)
{
  const DappleFileType   *type = dapple_file_type_from_name (path);
  g_autofree gchar       *extension = dapple_name_get_extension (path);
  g_autofree GimpLayer  **layers = NULL;
  g_autoptr (GMappedFile) file = NULL;
  const guint8           *data;
  g_autoptr (GFile)       xcf = NULL;
  gsize                   size;

  GimpLayer        *floating;
  DappleTiffOutline tiff;
  gboolean          has_resolution;

  if (! (file = g_mapped_file_new (path, FALSE, error)))
    return FALSE;

  data = (const guint8 *) g_mapped_file_get_contents (file);
  size = g_mapped_file_get_length (file);
  loaded->is_cut_short =
      dapple_picture_is_cut_short (data, size, g_str_equal (extension, "tga"));

  loaded->image = call_loader (path, type);
  if (! loaded->image && has (4, ASEPRITE_MAGIC))
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("It is an Aseprite file, which this GIMP cannot open. In Aseprite, choose File > Export, or run “aseprite -b NAME.aseprite --save-as NAME.png”."));
  if (! loaded->image)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("GIMP cannot open it (%s). It may be damaged, or "
                          "not a picture."),
                        gimp_pdb_get_last_error (gimp_get_pdb ()));

  layers = gimp_image_get_layers (loaded->image);
  if (! layers[0])
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("There is nothing to dither. Select at least one "
                          "layer."));

  gimp_image_undo_disable (loaded->image);
  floating = gimp_image_get_floating_sel (loaded->image);
  if (floating)
    gimp_floating_sel_anchor (floating);

  xcf = gimp_image_get_xcf_file (loaded->image);
  tiff = dapple_tiff_get_outline (path, size);
  has_resolution = xcf || tiff.has_resolution || states_resolution (data, size);
  loaded->stack = type ? type->stack : DAPPLE_STACK_LAYERS;

  if (has (8, "WEBP"))
    loaded->stack = DAPPLE_STACK_PAGES;
  else if (tiff.n_pages > 0)
    sort_out_tiff (loaded, tiff);
  else if (has (0, "GIF8"))
    sort_out_gif (loaded, data, size);

  /* What File > Open does to a file that it imports. */
  if (! xcf)
    gimp_image_policy_rotate (loaded->image, FALSE);

  dapple_image_convert_to_srgb (loaded->image);
  loaded->resolution = get_resolution (loaded->image, has_resolution);

  return TRUE;
}
