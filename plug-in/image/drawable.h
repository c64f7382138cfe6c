/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading a drawable, and finding out whether it can take a result. */

#pragma once

#include <libgimp/gimp.h>

#include "core/picture.h"
#include "render/render.h"

/* Where it lies on the canvas. */
GeglRectangle dapple_drawable_get_place (GimpDrawable *drawable);

/* Where the canvas lies, in its coordinates. */
GeglRectangle dapple_drawable_get_canvas (GimpDrawable *drawable);

/* NULL if it has none, or if that is switched off. */
GimpDrawable *dapple_drawable_get_applied_mask (GimpDrawable *drawable);

/* Returns @buffer, which is the drawable's own or its shadow. GIMP calls the
 * numbers of a mask or channel linear light; this makes them plain greys.
 */
GeglBuffer *dapple_drawable_take_buffer (GimpDrawable *drawable,
                                         GeglBuffer   *buffer);

/* The drawable's own pixels, and the image's selection unless it is empty.
 * Declare @source with g_auto().
 */
void dapple_source_init_from_drawable (DappleSource *source,
                                       GimpDrawable *drawable,
                                       DappleAnchor  anchor);

/* Its own pixels, in their place on the canvas. */
gboolean dapple_view_init_from_drawable (DappleOwnedView *view,
                                         GimpDrawable    *drawable,
                                         GError         **error);

/* Writes an RGBA8 view with its corner at @x, @y of a new layer. */
void dapple_layer_set_pixels (GimpLayer        *layer,
                              const DappleView *view,
                              gint              x,
                              gint              y);

/* Puts an RGBA8 view on top as a layer, at the corner of the canvas. */
GimpLayer *dapple_image_add_view (GimpImage        *image,
                                  const DappleView *view,
                                  const gchar      *name);

/* That of a new layer with alpha. */
GimpImageType dapple_image_get_layer_type (GimpImage *image);

/* Every layer and group, from the bottom up as an animation's frames go. */
GPtrArray *dapple_image_list_layers (GimpImage *image);

/* The layer of a @copy of its image that is where @layer is. */
GimpLayer *dapple_layer_find_counterpart (GimpImage *copy, GimpItem *layer);

/* Those of one image in that order, for g_free(). Masks and channels have no
 * place in it, and go on top.
 */
GimpDrawable **dapple_drawables_sort (GimpDrawable **drawables);

/* Whether red, green or blue is switched off in the Channels dialog. */
gboolean dapple_image_has_inactive_channel (GimpImage *image);

/* A text that is saved with the image, and that Undo takes back; or NULL. */
gchar *dapple_item_get_note (GimpItem *item, const gchar *name);
void
dapple_item_set_note (GimpItem *item, const gchar *name, const gchar *text);

/* A layer that Dapple has dithered remembers its palette, as a hex list, so
 * that the dialog need not reduce, outline or recolour it a second time.
 */
void dapple_result_mark (GimpDrawable *drawable, const DapplePalette *palette);
gchar *dapple_result_get_palette (GimpDrawable *drawable);

/* The list may be NULL. */
gboolean dapple_drawable_is_among (GimpDrawable  *drawable,
                                   GimpDrawable **drawables);

gboolean dapple_check_any_drawables (GimpDrawable **drawables, GError **error);
gboolean dapple_drawable_check_in_image (GimpDrawable *drawable,
                                         GimpImage    *image,
                                         GError      **error);

/* Whether the drawable or a group round it has its pixels locked, or its alpha
 * if the @settings would change that.
 */
gboolean dapple_drawable_check_unlocked (GimpDrawable         *drawable,
                                         const DappleSettings *settings,
                                         GError              **error);

/* Fails if the image's precision has no room for one of the colours. */
gboolean dapple_image_check_precision (GimpImage           *image,
                                       const DapplePalette *palette,
                                       GError             **error);

/* The format in which its colormap has a palette's numbers. */
const Babl *dapple_image_get_colormap_format (GimpImage *image);
void dapple_image_get_colormap (GimpImage *image, DapplePalette *colormap);

/* Whether a greyscale or indexed image would change one of the colours. */
gboolean dapple_image_needs_rgb (GimpImage           *image,
                                 const DapplePalette *palette);

/* Fails for GIMP's own reason, after one of its procedures has failed. */
gboolean dapple_fail_as_gimp_did (GError **error);
