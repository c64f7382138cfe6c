/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/drawable.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "render/buffer.h"

#define RESULT_NOTE "dapple-result"

GeglBuffer *
dapple_drawable_take_buffer (GimpDrawable *drawable, GeglBuffer *buffer)
{
  if (! GIMP_IS_LAYER (drawable))
    {
      g_autofree gchar *encoded = g_strconcat (
          "Y' ",
          babl_get_name (
              babl_format_get_type (gegl_buffer_get_format (buffer), 0)),
          NULL);

      gegl_buffer_set_format (buffer, babl_format (encoded));
    }

  return buffer;
}

GeglRectangle
dapple_drawable_get_place (GimpDrawable *drawable)
{
  GeglRectangle place = { .width = gimp_drawable_get_width (drawable),
                          .height = gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &place.x, &place.y);

  return place;
}

GeglRectangle
dapple_drawable_get_canvas (GimpDrawable *drawable)
{
  GimpImage    *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GeglRectangle place = dapple_drawable_get_place (drawable);

  return (GeglRectangle) { -place.x, -place.y, gimp_image_get_width (image),
                           gimp_image_get_height (image) };
}

GimpDrawable *
dapple_drawable_get_applied_mask (GimpDrawable *drawable)
{
  GimpLayerMask *mask = GIMP_IS_LAYER (drawable) ?
                            gimp_layer_get_mask (GIMP_LAYER (drawable)) :
                            NULL;

  return mask && gimp_layer_get_apply_mask (GIMP_LAYER (drawable)) ?
             GIMP_DRAWABLE (mask) :
             NULL;
}

void
dapple_source_init_from_drawable (DappleSource *source,
                                  GimpDrawable *drawable,
                                  DappleAnchor  anchor)
{
  GimpImage  *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GeglBuffer *pixels = dapple_drawable_take_buffer (
      drawable, gimp_drawable_get_buffer (drawable));
  gint x, y;

  gimp_drawable_get_offsets (drawable, &x, &y);
  *source =
      (DappleSource) { .pixels = pixels,
                       .bounds = *gegl_buffer_get_extent (pixels),
                       .corner_x = anchor == DAPPLE_ANCHOR_CANVAS ? -x : 0,
                       .corner_y = anchor == DAPPLE_ANCHOR_CANVAS ? -y : 0 };

  if (! gimp_selection_is_empty (image))
    {
      g_autoptr (GeglBuffer) mask = gimp_drawable_get_buffer (
          GIMP_DRAWABLE (gimp_image_get_selection (image)));

      source->selection = dapple_buffer_new_moved (mask, -x, -y);
    }
}

gboolean
dapple_view_init_from_drawable (DappleOwnedView *view,
                                GimpDrawable    *drawable,
                                GError         **error)
{
  g_autoptr (GeglBuffer) pixels = dapple_drawable_take_buffer (
      drawable, gimp_drawable_get_buffer (drawable));
  GeglRectangle place = dapple_drawable_get_place (drawable);

  return dapple_view_init_from_buffer (
      view, pixels, gegl_buffer_get_extent (pixels), place.x, place.y, error);
}

void
dapple_layer_set_pixels (GimpLayer        *layer,
                         const DappleView *view,
                         gint              x,
                         gint              y)
{
  g_autoptr (GeglBuffer) pixels =
      gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));

  gegl_buffer_set (pixels,
                   GEGL_RECTANGLE (x, y, view->rect.width, view->rect.height),
                   0, dapple_encoded_format (gegl_buffer_get_format (pixels)),
                   view->data, GEGL_AUTO_ROWSTRIDE);
}

GimpLayer *
dapple_image_add_view (GimpImage        *image,
                       const DappleView *view,
                       const gchar      *name)
{
  GimpLayer *layer = gimp_layer_new (image, name, view->rect.width,
                                     view->rect.height, GIMP_RGBA_IMAGE, 100,
                                     GIMP_LAYER_MODE_NORMAL);

  gimp_image_insert_layer (image, layer, NULL, 0);
  dapple_layer_set_pixels (layer, view, 0, 0);

  return layer;
}

GimpImageType
dapple_image_get_layer_type (GimpImage *image)
{
  static const GimpImageType types[] = { [GIMP_RGB] = GIMP_RGBA_IMAGE,
                                         [GIMP_GRAY] = GIMP_GRAYA_IMAGE,
                                         [GIMP_INDEXED] = GIMP_INDEXEDA_IMAGE };

  return types[gimp_image_get_base_type (image)];
}

/* It frees the @items. */
static void
add_from_bottom (GPtrArray *found, GimpItem **items)
{
  for (gsize i = gimp_core_object_array_get_length ((GObject **) items);
       i-- > 0;)
    {
      if (gimp_item_is_group (items[i]))
        add_from_bottom (found, gimp_item_get_children (items[i]));
      g_ptr_array_add (found, items[i]);
    }

  g_free (items);
}

GPtrArray *
dapple_image_list_layers (GimpImage *image)
{
  GPtrArray *found = g_ptr_array_new ();

  add_from_bottom (found, (GimpItem **) gimp_image_get_layers (image));

  return found;
}

GimpLayer *
dapple_layer_find_counterpart (GimpImage *copy, GimpItem *layer)
{
  GimpItem              *parent = gimp_item_get_parent (layer);
  g_autofree GimpLayer **siblings =
      parent ? (GimpLayer **) gimp_item_get_children (
                   GIMP_ITEM (dapple_layer_find_counterpart (copy, parent))) :
               gimp_image_get_layers (copy);

  return siblings[gimp_image_get_item_position (gimp_item_get_image (layer),
                                                layer)];
}

GimpDrawable **
dapple_drawables_sort (GimpDrawable **drawables)
{
  GPtrArray *rest = g_ptr_array_new_from_null_terminated_array (
      (gpointer *) drawables, NULL, NULL, NULL);
  GPtrArray *sorted =
      dapple_image_list_layers (gimp_item_get_image (GIMP_ITEM (drawables[0])));

  for (guint i = sorted->len; i-- > 0;)
    if (! g_ptr_array_remove (rest, sorted->pdata[i]))
      g_ptr_array_remove_index (sorted, i);

  g_ptr_array_extend_and_steal (sorted, rest);
  g_ptr_array_add (sorted, NULL);

  return (GimpDrawable **) g_ptr_array_free (sorted, FALSE);
}

gboolean
dapple_image_has_inactive_channel (GimpImage *image)
{
  if (gimp_image_get_base_type (image) != GIMP_RGB)
    return FALSE;

  for (GimpChannelType channel = GIMP_CHANNEL_RED; channel <= GIMP_CHANNEL_BLUE;
       channel++)
    if (! gimp_image_get_component_active (image, channel))
      return TRUE;

  return FALSE;
}

/* The image holds it, as GIMP cannot redo an item's own parasite cleanly. */
static gchar *
name_note (GimpItem *item, const gchar *name)
{
  return g_strdup_printf ("%s-%u", name, gimp_item_get_tattoo (item));
}

gchar *
dapple_item_get_note (GimpItem *item, const gchar *name)
{
  g_autofree gchar *key = name_note (item, name);
  GimpParasite *parasite = gimp_image_get_parasite (gimp_item_get_image (item),
                                                    key);
  gchar *text = parasite ? g_strndup (parasite->data, parasite->size) : NULL;

  g_clear_pointer (&parasite, gimp_parasite_free);

  return text;
}

void
dapple_item_set_note (GimpItem *item, const gchar *name, const gchar *text)
{
  g_autofree gchar *key = name_note (item, name);
  GimpParasite     *parasite =
      gimp_parasite_new (key, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE,
                         (guint32) strlen (text) + 1, text);

  gimp_image_attach_parasite (gimp_item_get_image (item), parasite);
  gimp_parasite_free (parasite);
}

void
dapple_result_mark (GimpDrawable *drawable, const DapplePalette *palette)
{
  g_autofree gchar *colors = dapple_palette_to_hex (palette);

  dapple_item_set_note (GIMP_ITEM (drawable), RESULT_NOTE, colors);
}

gchar *
dapple_result_get_palette (GimpDrawable *drawable)
{
  return dapple_item_get_note (GIMP_ITEM (drawable), RESULT_NOTE);
}

gboolean
dapple_drawable_is_among (GimpDrawable *drawable, GimpDrawable **drawables)
{
  while (drawables && *drawables && *drawables != drawable)
    drawables++;

  return drawables && *drawables;
}

gboolean
dapple_check_any_drawables (GimpDrawable **drawables, GError **error)
{
  return (drawables && drawables[0]) ||
         dapple_fail (
             error, DAPPLE_ERROR_REFUSED,
             _("There is nothing to dither. Select at least one layer."));
}

gboolean
dapple_drawable_check_in_image (GimpDrawable *drawable,
                                GimpImage    *image,
                                GError      **error)
{
  GimpItem         *item = GIMP_ITEM (drawable);
  g_autofree gchar *name = gimp_item_get_name (item);

  if (gimp_item_get_image (item) != image ||
      (GIMP_IS_LAYER (drawable) &&
       gimp_image_get_layer_by_tattoo (image, gimp_item_get_tattoo (item)) !=
           GIMP_LAYER (drawable)))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("“%s” is not in this image. Insert it first, or "
                          "pass the image that holds it."),
                        name);

  return TRUE;
}

gboolean
dapple_drawable_check_unlocked (GimpDrawable         *drawable,
                                const DappleSettings *settings,
                                GError              **error)
{
  for (GimpItem *item = GIMP_ITEM (drawable); item;
       item = gimp_item_get_parent (item))
    {
      g_autofree gchar *name = gimp_item_get_name (item);

      if (gimp_item_get_lock_content (item))
        return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                            _("The pixels of “%s” are locked. Unlock them in "
                              "the Layers dialog."),
                            name);

      if (dapple_settings_change_alpha (settings) && GIMP_IS_LAYER (item) &&
          gimp_layer_get_lock_alpha (GIMP_LAYER (item)))
        return dapple_fail (
            error, DAPPLE_ERROR_REFUSED,
            _("The alpha channel of “%s” is locked, and these settings would change it. Unlock it in the Layers dialog."),
            name);
    }

  return TRUE;
}

static gboolean
survives_linear_8_bit (guint8 level)
{
  gfloat stored = roundf (dapple_srgb_levels[level] * 255) / 255;

  return (dapple_srgb_encode (stored) + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL ==
         level;
}

gboolean
dapple_image_check_precision (GimpImage           *image,
                              const DapplePalette *palette,
                              GError             **error)
{
  if (gimp_image_get_precision (image) != GIMP_PRECISION_U8_LINEAR)
    return TRUE;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleColor color = palette->colors[i];

      if (! survives_linear_8_bit (color.r) ||
          ! survives_linear_8_bit (color.g) ||
          ! survives_linear_8_bit (color.b))
        return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                            _("An 8-bit linear image cannot hold the colour "
                              "%06x. Under Image > Encoding, choose "
                              "Non-Linear or a higher precision."),
                            dapple_color_pack (color));
    }

  return TRUE;
}

const Babl *
dapple_image_get_colormap_format (GimpImage *image)
{
  g_autoptr (GimpColorProfile) profile =
      gimp_image_get_effective_color_profile (image);
  const Babl *own = babl_format_with_space (
      "R'G'B' u8",
      gimp_color_profile_get_space (
          profile, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, NULL));

  return dapple_format_is_foreign (own) ? babl_format ("R'G'B' u8") : own;
}

void
dapple_image_get_colormap (GimpImage *image, DapplePalette *colormap)
{
  g_autofree guint8 *bytes = gimp_palette_get_colormap (
      gimp_image_get_palette (image), dapple_image_get_colormap_format (image),
      &colormap->n_colors, NULL);

  if (bytes)
    memcpy (colormap->colors, bytes, colormap->n_colors * sizeof (DappleColor));
}

gboolean
dapple_image_needs_rgb (GimpImage *image, const DapplePalette *palette)
{
  GimpImageBaseType type = gimp_image_get_base_type (image);
  DapplePalette     colormap = { 0 };

  if (type == GIMP_INDEXED)
    dapple_image_get_colormap (image, &colormap);

  for (gint i = 0; i < palette->n_colors; i++)
    if ((type == GIMP_GRAY && ! dapple_color_is_grey (palette->colors[i])) ||
        (type == GIMP_INDEXED &&
         dapple_palette_find (&colormap, palette->colors[i]) < 0))
      return TRUE;

  return FALSE;
}

gboolean
dapple_fail_as_gimp_did (GError **error)
{
  return dapple_fail (error, DAPPLE_ERROR_REFUSED, "%s",
                      gimp_pdb_get_last_error (gimp_get_pdb ()));
}
