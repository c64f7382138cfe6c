/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/effect.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/apply.h"
#include "image/drawable.h"
#include "image/effect/module.h"
#include "image/effect/stack.h"
#include "image/effect/stored.h"
#include "operation/names.h"

static gboolean
check_drawable (GimpDrawable *drawable, DappleAlpha alpha, GError **error)
{
  g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (drawable));
  g_autofree GimpDrawableFilter **filters = dapple_stack_list (drawable);

  if (! GIMP_IS_LAYER (drawable))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("“%s” is a mask or a channel, which cannot have "
                          "effects. Select a layer, or set “output” to "
                          "“pixels”."),
                        name);

  for (gsize i = 0; filters[i]; i++)
    if (i > 0 && dapple_filter_is_ours (filters[i]))
      return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                          _("“%s” has a Dapple effect beneath other effects. "
                            "Edit it, raise it to the top or delete it, under "
                            "fx in the Layers dialog."),
                          name);

  return dapple_drawable_check_unlocked (drawable, alpha, error);
}

gboolean
dapple_effect_check (const DappleSettings  *settings,
                     const DappleResources *resources,
                     GimpImage             *image,
                     GimpDrawable         **drawables,
                     GError               **error)
{
  g_autoptr (DapplePlan) plan = dapple_plan_new (settings, resources, error);
  DappleWriter           writer;

  if (! plan)
    return FALSE;

  if (settings->anchor == DAPPLE_ANCHOR_CONTENT)
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("A layer effect cannot follow the visible content. "
                          "Set “anchor” to “layer” or “canvas”, or choose "
                          "another output."));

  if (gimp_image_get_floating_sel (image))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("No effect can be added while a selection floats. "
                          "Anchor it, or turn it into a layer."));

  /* GIMP would start the pattern at the selection's corner, and move it on
   * export. */
  if (! gimp_selection_is_empty (image))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("A layer effect covers the whole layer, but there "
                          "is a selection. Choose Select > None, or set "
                          "“output” to “pixels”."));

  for (gsize i = 0; drawables && drawables[i]; i++)
    if (! check_drawable (drawables[i], settings->alpha, error) ||
        (i == 0 && ! dapple_module_check (drawables[i], error)))
      return FALSE;

  writer = dapple_writer_for_plan (plan);

  return dapple_apply_check (&writer, image, drawables, DAPPLE_OUTPUT_EFFECT,
                             error);
}

/* Updating the old effect would leave nothing to undo, so a new one takes its
 * place.
 */
static gboolean
put_on_top (const DappleSettings  *settings,
            const DappleResources *resources,
            GimpDrawable          *drawable)
{
  GimpDrawableFilter *old = dapple_stack_get_ours (drawable);
  g_autofree gchar   *name = old ? gimp_drawable_filter_get_name (old) : NULL;
  GimpDrawableFilter *filter =
      gimp_drawable_filter_new (drawable, DAPPLE_OPERATION_NAME, name);

  if (! filter)
    return FALSE;

  dapple_filter_store (filter, drawable, settings, resources);

  if (old)
    {
      gimp_drawable_filter_set_opacity (filter,
                                        gimp_drawable_filter_get_opacity (old));
      gimp_drawable_filter_set_blend_mode (
          filter, gimp_drawable_filter_get_blend_mode (old));
      gimp_drawable_filter_set_visible (filter,
                                        gimp_drawable_filter_get_visible (old));
      if (! gimp_drawable_filter_delete (old))
        return FALSE;
    }

  gimp_drawable_append_filter (drawable, filter);

  return dapple_stack_get_ours (drawable) == filter;
}

gboolean
dapple_effect_apply (const DappleSettings  *settings,
                     const DappleResources *resources,
                     GimpImage             *image,
                     GimpDrawable         **drawables,
                     GError               **error)
{
  gboolean done;

  if (! dapple_effect_check (settings, resources, image, drawables, error))
    return FALSE;

  gimp_image_undo_group_start (image);

  done = ! dapple_image_needs_rgb (image, &resources->palette) ||
         gimp_image_convert_rgb (image);
  for (gsize i = 0; done && drawables[i]; i++)
    done = put_on_top (settings, resources, drawables[i]);
  done = done || dapple_fail_as_gimp_did (error);

  gimp_image_undo_group_end (image);

  return done;
}
