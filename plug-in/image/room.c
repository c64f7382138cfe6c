/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/room.h"

#include <glib/gi18n-lib.h>

#include "render/buffer.h"

/* The canvas and the source's bounds together, in the drawable's coordinates.
 */
static GeglRectangle
get_limit (const DappleSource *source, GimpDrawable *drawable)
{
  GeglRectangle limit = dapple_drawable_get_canvas (drawable);

  gegl_rectangle_bounding_box (&limit, &limit, &source->bounds);

  return limit;
}

static GeglRectangle
get_wanted (const DappleSource *source, const DappleSettings *settings)
{
  /* The rest of a block that the edge cuts, and one more. */
  gint          reach = 2 * settings->pixel_size - 1;
  GeglRectangle all = source->bounds;
  GeglRectangle wanted = all;
  GeglRectangle sides[] = {
    { all.x - reach, all.y, 2 * reach, all.height },
    { all.x + all.width - reach, all.y, 2 * reach, all.height },
    { all.x, all.y - reach, all.width, 2 * reach },
    { all.x, all.y + all.height - reach, all.width, 2 * reach },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    if (settings->outline == DAPPLE_OUTLINE_OUTSIDE &&
        ! dapple_buffer_is_clear (source->pixels, &sides[i]))
      gegl_rectangle_bounding_box (&wanted, &wanted, &sides[i]);

  return wanted;
}

void
dapple_source_make_room (DappleSource         *source,
                         GimpDrawable         *drawable,
                         const DappleSettings *settings)
{
  GeglRectangle wanted = get_wanted (source, settings);
  GeglRectangle limit;

  if (gegl_rectangle_equal (&wanted, &source->bounds) ||
      ! GIMP_IS_LAYER (drawable) || gimp_item_is_group (GIMP_ITEM (drawable)) ||
      gimp_item_get_lock_position (GIMP_ITEM (drawable)))
    return;

  limit = get_limit (source, drawable);
  gegl_rectangle_intersect (&source->bounds, &wanted, &limit);
}

gchar *
dapple_source_describe_open_outline (const DappleSource   *source,
                                     GimpDrawable         *drawable,
                                     const DappleSettings *settings)
{
  GeglRectangle wanted = get_wanted (source, settings);
  GeglRectangle limit = get_limit (source, drawable);

  if (gegl_rectangle_contains (&limit, &wanted))
    return NULL;

  gegl_rectangle_bounding_box (&limit, &limit, &wanted);

  return g_strdup_printf (
      _("The outline is open where the figure touches the edge. A canvas of %d × %d would close it."),
      limit.width, limit.height);
}

gboolean
dapple_drawable_make_room (GimpDrawable         *drawable,
                           const GeglRectangle  *bounds,
                           const DappleSettings *settings)
{
  DappleColor key;
  gboolean    grows = bounds->width != gimp_drawable_get_width (drawable) ||
                   bounds->height != gimp_drawable_get_height (drawable);
  gboolean is_keyed = dapple_settings_get_key (settings, &key) &&
                      ! dapple_settings_have_background (settings);

  if (! GIMP_IS_LAYER (drawable))
    return TRUE;

  if ((grows || is_keyed) && ! gimp_drawable_has_alpha (drawable) &&
      ! gimp_layer_add_alpha (GIMP_LAYER (drawable)))
    return FALSE;

  return ! grows || gimp_layer_resize (GIMP_LAYER (drawable), bounds->width,
                                       bounds->height, -bounds->x, -bounds->y);
}

gboolean
dapple_drawable_unmask_outline (GimpDrawable         *drawable,
                                const DappleSettings *settings)
{
  return settings->outline == DAPPLE_OUTLINE_NONE ||
         ! dapple_drawable_get_applied_mask (drawable) ||
         gimp_layer_remove_mask (GIMP_LAYER (drawable), GIMP_MASK_APPLY);
}
