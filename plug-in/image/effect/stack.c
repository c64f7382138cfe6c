/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/stack.h"

#include "operation/names.h"

GimpDrawableFilter **
dapple_stack_list (GimpDrawable *drawable)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));

  /* GIMP keeps a floating selection among the effects, and fails to list it. */
  if (gimp_image_floating_sel_attached_to (image) == drawable)
    return g_new0 (GimpDrawableFilter *, 1);

  return gimp_drawable_get_filters (drawable);
}

gboolean
dapple_filter_is_ours (GimpDrawableFilter *filter)
{
  g_autofree gchar *operation =
      filter ? gimp_drawable_filter_get_operation_name (filter) : NULL;

  return g_strcmp0 (operation, DAPPLE_OPERATION_NAME) == 0;
}

GimpDrawableFilter *
dapple_stack_get_ours (GimpDrawable *drawable)
{
  g_autofree GimpDrawableFilter **filters = dapple_stack_list (drawable);

  return dapple_filter_is_ours (filters[0]) ? filters[0] : NULL;
}

GimpDrawableFilter *
dapple_filter_try_new (GimpDrawable *drawable)
{
  GimpPlugIn         *plug_in = gimp_get_plug_in ();
  GimpPDBErrorHandler handler = gimp_plug_in_get_pdb_error_handler (plug_in);
  GimpDrawableFilter *filter;

  gimp_plug_in_set_pdb_error_handler (plug_in, GIMP_PDB_ERROR_HANDLER_PLUGIN);
  filter = gimp_drawable_filter_new (drawable, DAPPLE_OPERATION_NAME, NULL);
  gimp_plug_in_set_pdb_error_handler (plug_in, handler);

  return filter;
}
