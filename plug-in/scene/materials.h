/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The styles that IDs in a material map are given, and their spelling as text:
 *
 *   1: palette=gameboy pattern=blue-noise strength=0.5
 *   #ff0000: dark=200010 bright=ff8040; 2: pattern=none
 */

#pragma once

#include "formats/look.h"

#define DAPPLE_MAX_MATERIALS 256

/* An ID is a number up to DAPPLE_ID_MAX, or DAPPLE_ID_COLOR plus 0xRRGGBB. */
typedef guint32 DappleId;

#define DAPPLE_ID_MAX   65535u
#define DAPPLE_ID_COLOR 0x1000000u
#define DAPPLE_ID_NONE  G_MAXUINT32

typedef struct
{
  DappleId    id;
  DappleLook *values;
} DappleMaterial;

/* Returns "3" or "#ff0000". Free it with g_free(). */
gchar *dapple_id_to_text (DappleId id);

/* Turns the main @settings into those of a material with these @values. */
void dapple_material_apply (const DappleLook *values, DappleSettings *settings);

/* An array of DappleMaterial, or NULL. It looks no name up. */
GArray *dapple_materials_parse (const gchar *text, GError **error);

/* A line for each material that gives a setting. Free it with g_free(). */
gchar *dapple_materials_to_text (const GArray *materials);

/* The values of a new material, and of one that is there or else NULL. */
DappleLook *dapple_materials_add (GArray *materials, DappleId id);
DappleLook *dapple_materials_find (const GArray *materials, DappleId id);
