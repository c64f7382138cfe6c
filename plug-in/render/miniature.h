/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Small copies of a picture, for the gallery and the contact sheet. */

#pragma once

#include <gegl.h>

/* The area @from as a new image of that size would have it, in 8 bits and the
 * @buffer's own space.
 */
GeglBuffer *dapple_miniature_new (GeglBuffer          *buffer,
                                  const GeglRectangle *from,
                                  gint                 width,
                                  gint                 height);
