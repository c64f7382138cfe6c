/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/machine/spare.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/size.h"

guint8 *
dapple_spare_get_flags (const DappleModel *model, const DappleTiled *tiled)
{
  g_autoptr (GArray) rects = dapple_spare_parse (model->options.machine.spare,
                                                 NULL);
  guint8            *flags = g_malloc0 (tiled->n_places);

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

gboolean
dapple_spare_selection (DappleModel       *model,
                        const DappleTiled *tiled,
                        GError           **error)
{
  g_autofree guint8     *flags = dapple_spare_get_flags (model, tiled);
  g_autoptr (GeglBuffer) mask = gimp_drawable_get_buffer (
      GIMP_DRAWABLE (gimp_image_get_selection (model->image)));
  const DappleSize *size = &dapple_job_get_options (model->job)->size;
  DappleRect        canvas = dapple_model_get_canvas (model);
  const Babl       *format = babl_format ("Y u8");
  DappleLayout      layout;
  gboolean          is_scaled = dapple_size_is_set (size) &&
                       dapple_layout_init (&layout, size, &model->settings,
                                           canvas.width, canvas.height, NULL);

  if (gimp_selection_is_empty (model->image))
    return dapple_fail (
        error, DAPPLE_ERROR_REFUSED,
        _("Nothing is selected. Select an area in the image, or click tiles in the preview."));

  for (gint y = 0; y < tiled->rows * DAPPLE_TILE; y++)
    for (gint x = 0; x < tiled->columns * DAPPLE_TILE; x++)
      {
        DappleRect from = is_scaled ? dapple_layout_get_source (&layout, x, y) :
                                      (DappleRect) { x, y, 1, 1 };
        guint8     coverage;

        gegl_buffer_get (mask,
                         GEGL_RECTANGLE (from.x + from.width / 2,
                                         from.y + from.height / 2, 1, 1),
                         1, format, &coverage, GEGL_AUTO_ROWSTRIDE,
                         GEGL_ABYSS_NONE);
        if (coverage >= 128 && from.width > 0 && from.height > 0)
          flags[y / DAPPLE_TILE * tiled->columns + x / DAPPLE_TILE] = TRUE;
      }

  set_flags (model, tiled, flags);

  return TRUE;
}
