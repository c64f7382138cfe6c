/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/effect.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/effect/module.h"
#include "image/effect/stack.h"
#include "image/effect/stored.h"
#include "image/guide.h"
#include "image/room.h"
#include "image/selection.h"
#include "operation/names.h"

#define NOTE "dapple-effect"

static gboolean
check_drawable (GimpDrawable         *drawable,
                const DappleSettings *settings,
                GError              **error)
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

  return dapple_drawable_check_unlocked (drawable, settings, error);
}

gboolean
dapple_effect_check (const DappleSettings *settings,
                     GimpImage            *image,
                     GimpDrawable        **drawables,
                     GError              **error)
{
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
    if (! check_drawable (drawables[i], settings, error) ||
        (i == 0 && ! dapple_module_check (drawables[i], error)))
      return FALSE;

  return TRUE;
}

/* Undo needs a parasite that is undoable, but GIMP 3.0 reports a fault of its
 * own whenever it puts such a one back. So a plain twin takes its place.
 */
static void
leave_note (GimpDrawable *drawable, GimpDrawableFilter *filter)
{
  GimpImage    *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GimpParasite *note = gimp_config_serialize_to_parasite (
      GIMP_CONFIG (gimp_drawable_filter_get_config (filter)), NOTE,
      GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, NULL);

  gimp_item_attach_parasite (GIMP_ITEM (drawable), note);
  note->flags = GIMP_PARASITE_PERSISTENT;
  gimp_image_undo_freeze (image);
  gimp_item_attach_parasite (GIMP_ITEM (drawable), note);
  gimp_image_undo_thaw (image);
  gimp_parasite_free (note);
}

/* Updating the old effect would leave nothing to undo, so a new one takes its
 * place.
 */
static gboolean
put_on_top (const DappleJob    *job,
            const DappleSource *source,
            GimpDrawable       *drawable)
{
  GimpDrawableFilter *old = dapple_stack_get_ours (drawable);
  g_autofree gchar   *name = old ? gimp_drawable_filter_get_name (old) : NULL;
  GimpDrawableFilter *filter =
      gimp_drawable_filter_new (drawable, DAPPLE_OPERATION_NAME, name);

  if (! filter)
    return FALSE;

  dapple_filter_store (filter, source, dapple_job_get_settings (job),
                       dapple_job_get_resources (job));
  leave_note (drawable, filter);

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
dapple_effect_apply (const DappleJob         *job,
                     const DappleLayerReader *reader,
                     GimpDrawable            *drawable)
{
  g_auto (DappleSource) source = { 0 };

  dapple_layer_reader_read (reader, drawable, &source, NULL);
  dapple_drawable_link_guide (drawable, reader->guide);

  /* Text, vector and link layers would stop being what they are. */
  if (G_OBJECT_TYPE (drawable) == GIMP_TYPE_LAYER)
    dapple_source_make_room (&source, drawable, reader->settings);

  return dapple_drawable_make_room (drawable, &source.bounds,
                                    reader->settings) &&
         put_on_top (job, &source, drawable);
}

gboolean
dapple_effect_is_lost (GimpDrawable *drawable)
{
  g_auto (GStrv) names = gimp_item_get_parasite_list (GIMP_ITEM (drawable));
  g_autofree GimpDrawableFilter **filters = dapple_stack_list (drawable);

  for (gsize i = 0; filters[i]; i++)
    if (dapple_filter_is_ours (filters[i]))
      return FALSE;

  return names && g_strv_contains ((const gchar *const *) names, NOTE);
}

gboolean
dapple_effect_restore (GimpDrawable *drawable, GError **error)
{
  GimpImage           *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GimpParasite        *note;
  gboolean             is_read;
  DappleSelectionAside aside;
  GimpDrawableFilter  *filter;

  if (! dapple_module_check (drawable, error))
    return FALSE;

  filter = gimp_drawable_filter_new (drawable, DAPPLE_OPERATION_NAME, NULL);
  if (! filter)
    return dapple_fail_as_gimp_did (error);

  note = gimp_item_get_parasite (GIMP_ITEM (drawable), NOTE);
  is_read = gimp_config_deserialize_parasite (
      GIMP_CONFIG (gimp_drawable_filter_get_config (filter)), note, NULL,
      error);
  gimp_parasite_free (note);
  if (! is_read)
    {
      gimp_drawable_filter_delete (filter);
      return FALSE;
    }

  gimp_image_undo_group_start (image);
  aside = dapple_selection_put_aside (image);
  gimp_drawable_append_filter (drawable, filter);
  dapple_selection_bring_back (&aside);
  gimp_image_undo_group_end (image);

  return dapple_stack_get_ours (drawable) || dapple_fail_as_gimp_did (error);
}
