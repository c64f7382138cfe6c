/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dapple's GEGL module: whether GIMP has it, and putting it in place. The
 * plug-in's folder may carry a copy, since a Flatpak extension or an unpacked
 * archive can bring nothing but that folder.
 */

#pragma once

#include <libgimp/gimp.h>

/* Keeps GEGL from loading any module into the plug-in's own process, which uses
 * only its buffers. They would take a third of a short call. Call it first.
 */
void dapple_module_leave_all_to_gimp (void);

/* Whether GIMP has loaded a module that knows every setting. If not, and
 * dapple_module_install() would help, the error is DAPPLE_ERROR_NO_MODULE.
 */
gboolean dapple_module_check (GimpDrawable *drawable, GError **error);

/* Copies the carried module to where GIMP will find it at its next start. */
gboolean dapple_module_install (GError **error);
