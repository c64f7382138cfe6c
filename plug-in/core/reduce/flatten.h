/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Giving pixel art its flat colours back, after blur and noise. */

#pragma once

#include "core/vector.h"

/* @pixels are @n_layers pictures, as dapple_view_get_ycc() gives them. Colours
 * that differ by no more than the noise become one. If nearly all are then that
 * near to @known colours, they become those.
 */
void dapple_flatten (DappleVector       *pixels,
                     gint                width,
                     gint                height,
                     gint                n_layers,
                     const DappleVector *known,
                     gint                n_known);
