/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/new-image.h"

#include "image/drawable.h"
#include "image/result.h"

static void
copy_blending (GimpLayer *from, GimpLayer *to)
{
  gimp_item_set_visible (GIMP_ITEM (to),
                         gimp_item_get_visible (GIMP_ITEM (from)));
  gimp_layer_set_opacity (to, gimp_layer_get_opacity (from));

  /* Only a group can be that. */
  if (gimp_layer_get_mode (from) == GIMP_LAYER_MODE_PASS_THROUGH)
    return;

  gimp_layer_set_mode (to, gimp_layer_get_mode (from));
  gimp_layer_set_blend_space (to, gimp_layer_get_blend_space (from));
  gimp_layer_set_composite_space (to, gimp_layer_get_composite_space (from));
  gimp_layer_set_composite_mode (to, gimp_layer_get_composite_mode (from));
}

GimpImage *
dapple_image_new_from_outcome (const DappleOutcome *outcome,
                               const GPtrArray     *originals)
{
  GimpImage *image = gimp_image_new (outcome->prepared.width,
                                     outcome->prepared.height, GIMP_RGB);

  gimp_image_undo_disable (image);

  for (gint i = 0; i < outcome->prepared.n_layers; i++)
    {
      g_auto (DappleOwnedView) view = dapple_outcome_to_rgba8 (outcome, i);

      /* The name holds a frame's timing. */
      g_autofree gchar *name = gimp_item_get_name (originals->pdata[i]);
      GimpLayer        *layer = dapple_image_add_view (image, &view, name);

      gimp_layer_set_offsets (layer, view.rect.x, view.rect.y);
      dapple_result_mark (GIMP_DRAWABLE (layer), &outcome->palette);
      if (GIMP_IS_LAYER (originals->pdata[i]))
        copy_blending (originals->pdata[i], layer);
    }

  gimp_image_undo_enable (image);

  return image;
}
