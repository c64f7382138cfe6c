/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering part of a render: a style and a threshold for each block, then a
 * pass for each style.
 */

#pragma once

#include "core/pass.h"
#include "scene/scene.h"

/* Fills the result of the @views, which have no thresholds, and whose source is
 * just what the styles reach. The pixels do not depend on its rectangle, and
 * any thread may call this. The layer has one of the @sheets for each style.
 */
void dapple_shade (const DappleScene  *scene,
                   DappleSheet *const *sheets,
                   const DappleViews  *views);
