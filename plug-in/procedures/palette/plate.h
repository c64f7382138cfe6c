/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One palette's place on a contact sheet: the picture, a name and swatches. */

#pragma once

#include "core/picture.h"

/* The grey round the picture. */
#define DAPPLE_PLATE_GROUND 0x50

typedef struct
{
  gint       width;
  gint       height;
  gint       zoom;
  DappleRect picture; /* as enlarged */
} DapplePlateLayout;

/* Enlarges a picture as often as it fits a square of @size. */
DapplePlateLayout dapple_plate_lay_out (gint width, gint height, gint size);

/* A new RGBA8 view. The picture is this @part of the @view. */
DappleView dapple_plate_draw (const DapplePlateLayout *layout,
                              const DappleView        *view,
                              DappleRect               part,
                              const gchar             *name,
                              const DapplePalette     *palette);
