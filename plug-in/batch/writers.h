/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The files that each picture gives, which depend on the machine. */

#pragma once

#include "core/tiles/tiled.h"
#include "formats/png-decode.h"

typedef struct
{
  const gchar *suffix;  /* after the name, such as ".png" */
  GByteArray  *bytes;   /* or NULL, if this picture has no such file */
  const gchar *why_not; /* NULL, or a heading for a list of those missing */
} DappleOutputFile;

/* An array of those with no bytes yet. The PNG is first. */
GArray *dapple_output_files_new (DappleMachineKind machine);

/* The same with their bytes. The PNG has 8-bit indices, which are sub-palette *
 * size + slot.
 */
GArray *dapple_tiled_encode (const DappleTiled *tiled,
                             DappleResolution   resolution,
                             GError           **error);
