/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/machine/spare.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/size.h"
#include "image/arguments.h"

guint8 *
dapple_spare_get_flags (const DappleModel *model, const DappleTiled *tiled)
{
  g_auto (DappleMachineOptions) options = { 0 };
  g_autoptr (GArray)            rects = NULL;
  guint8                       *flags = g_malloc0 (tiled->n_places);

  dapple_arguments_init_from_config (dapple_machine_table, &options,
                                     model->config);
  rects = dapple_spare_parse (options.spare, NULL);
  if (rects)
    dapple_spare_mark (rects, tiled->columns, tiled->rows, flags);

  return flags;
}

static void
set_flags (DappleModel *model, const DappleTiled *tiled, const guint8 *flags)
{
  g_autofree gchar *text = dapple_spare_to_text (flags, tiled->columns,
                                                 tiled->rows);

  g_object_set (model->config, "spare", text, NULL);
}

void
dapple_spare_set_block (DappleModel       *model,
                        const DappleTiled *tiled,
                        GdkPoint           from,
                        GdkPoint           to,
                        gboolean           is_spared)
{
  g_autofree guint8 *flags = dapple_spare_get_flags (model, tiled);

  for (gint place = 0; place < tiled->n_places; place++)
    {
      gint x = place % tiled->columns, y = place / tiled->columns;

      if ((x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0)
        flags[place] = (guint8) is_spared;
    }

  set_flags (model, tiled, flags);
}

/* As a picture that is as opaque as it is selected, at the result's size. */
static gboolean
read_selection (const DappleModel *model,
                DappleOwnedView   *result,
                GError           **error)
{
  g_autoptr (GeglBuffer) mask = gimp_drawable_get_buffer (
      GIMP_DRAWABLE (gimp_image_get_selection (model->image)));
  DappleRect               canvas = dapple_model_get_canvas (model);
  g_auto (DappleOwnedView) whole = { 0 };
  DappleSize               size;
  DappleLayout             layout;
  guint8                  *bytes;

  if (! dapple_view_try_new (&whole, canvas, DAPPLE_FORMAT_RGBA8, error))
    return FALSE;

  bytes = whole.data;
  gegl_buffer_get (mask, NULL, 1, babl_format ("Y u8"), bytes,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  for (gsize i = dapple_rect_get_area (canvas); i-- > 0;)
    memset (bytes + 4 * i, bytes[i], 4);

  dapple_arguments_init_from_config (dapple_size_table, &size, model->config);
  if (! dapple_size_is_set (&size))
    {
      *result = whole;
      whole.data = NULL;
      return TRUE;
    }

  if (! dapple_layout_init (&layout, &size, &model->settings, canvas.width,
                            canvas.height, error))
    return FALSE;

  *result = dapple_view_new (
      (DappleRect) { 0, 0, layout.across.length, layout.down.length },
      DAPPLE_FORMAT_RGBA8);
  dapple_layout_reduce (
      &layout, &(DappleReduction) { DAPPLE_REDUCER_AVERAGE, 0.5, TRUE }, &whole,
      result);

  return TRUE;
}

gboolean
dapple_spare_selection (DappleModel       *model,
                        const DappleTiled *tiled,
                        GError           **error)
{
  g_autofree guint8       *flags = dapple_spare_get_flags (model, tiled);
  g_auto (DappleOwnedView) selected = { 0 };

  if (gimp_selection_is_empty (model->image))
    return dapple_fail (
        error, DAPPLE_ERROR_REFUSED,
        _("Nothing is selected. Select an area in the image, or click tiles in the preview."));

  if (! read_selection (model, &selected, error))
    return FALSE;

  for (gint y = 0; y < MIN (selected.rect.height, tiled->rows * DAPPLE_TILE);
       y++)
    for (gint x = 0;
         x < MIN (selected.rect.width, tiled->columns * DAPPLE_TILE); x++)
      if (((const guint8 *) dapple_view_at (&selected, x, y))[3] >= 128)
        flags[y / DAPPLE_TILE * tiled->columns + x / DAPPLE_TILE] = TRUE;

  set_flags (model, tiled, flags);

  return TRUE;
}
