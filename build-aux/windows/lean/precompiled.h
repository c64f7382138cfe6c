/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What most files of GTK, GEGL and GIMP start with. */
#include "config.h"

#if __has_include(<gio/gio.h>)
#include <gio/gio.h>
#endif
#if __has_include(<gegl.h>)
#include <gegl.h>
#endif
#if __has_include(<gtk/gtk.h>) && ! defined(GDK_COMPILATION)
#include <gtk/gtk.h>
#endif
