/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading a drawable, and finding out whether it can take a result. */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* Where it lies on the canvas. */
GeglRectangle dapple_drawable_get_place (GimpDrawable *drawable);

/* The anchor's corner, in the drawable's coordinates. */
void dapple_drawable_get_corner (GimpDrawable *drawable,
                                 DappleAnchor  anchor,
                                 gint         *x,
                                 gint         *y);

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

/* That, or another way to read a drawable. */
typedef void (*DappleReadFunc) (DappleSource *source,
                                GimpDrawable *drawable,
                                DappleAnchor  anchor);

gboolean dapple_drawable_check_in_image (GimpDrawable *drawable,
                                         GimpImage    *image,
                                         GError      **error);

/* Whether the drawable or a group round it has its pixels locked, or its alpha
 * if @alpha would change that.
 */
gboolean dapple_drawable_check_unlocked (GimpDrawable *drawable,
                                         DappleAlpha   alpha,
                                         GError      **error);

/* Fails if the image's precision has no room for one of the colours. */
gboolean dapple_image_check_precision (GimpImage           *image,
                                       const DapplePalette *palette,
                                       GError             **error);

/* Whether a greyscale or indexed image would change one of the colours. */
gboolean dapple_image_needs_rgb (GimpImage           *image,
                                 const DapplePalette *palette);

/* Gives an 8-bit image the space that a palette's numbers have in @from. In a
 * linear or perceptual image they have the curve of sRGB, whatever the
 * profile's is.
 */
void dapple_copy_color_space (GimpImage *from, GimpImage *to);

/* Fails for GIMP's own reason, after one of its procedures has failed. */
gboolean dapple_fail_as_gimp_did (GError **error);
