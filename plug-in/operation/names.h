/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the operation has beside the settings. XCF files store these names. */

#pragma once

/* The submenu that it shares with the procedures. */
#define DAPPLE_MENU_PATH "<Image>/Filters/Dapple"

#include <glib.h>

#define DAPPLE_OPERATION_NAME "dapple:dither"

/* Number 0 of the `palette` enum, and the property that it reads. */
#define DAPPLE_CUSTOM_PALETTE  "custom"
#define DAPPLE_PROPERTY_COLORS "colors"

/* As dapple_guide_to_text() gives it, or empty. */
#define DAPPLE_PROPERTY_GUIDE "guide"

/* The anchor's corner. */
#define DAPPLE_PROPERTY_ORIGIN_X "origin-x"
#define DAPPLE_PROPERTY_ORIGIN_Y "origin-y"

/* The label of those two. No dialog shows it and no file stores it, but the
 * plug-in can read it, and so learn which module GIMP has loaded.
 */
#define DAPPLE_MODULE_MARK "Dapple " DAPPLE_VERSION

#if defined(G_OS_WIN32)
#define DAPPLE_MODULE_FILE "dapple.dll"
#elif defined(__APPLE__)
#define DAPPLE_MODULE_FILE "dapple.dylib"
#else
#define DAPPLE_MODULE_FILE "dapple.so"
#endif
