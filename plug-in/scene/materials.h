/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The styles that IDs in a material map are given, and their spelling as text:
 *
 *   1: palette=gameboy pattern=blue-noise strength=0.5
 *   #ff0000: dark=200010 bright=ff8040; 2: pattern=none
 */

#pragma once

#include "core/settings.h"

#define DAPPLE_MAX_MATERIALS 256

/* An ID is a number up to DAPPLE_ID_MAX, or DAPPLE_ID_COLOR plus 0xRRGGBB. */
typedef guint32 DappleId;

#define DAPPLE_ID_MAX   65535u
#define DAPPLE_ID_COLOR 0x1000000u
#define DAPPLE_ID_NONE  G_MAXUINT32

typedef struct
{
  DappleId       id;
  DappleSettings settings; /* only those that are given count */
  guint64        given;    /* a bit for each row of the settings table */
} DappleMaterial;

/* Returns "3" or "#ff0000". Free it with g_free(). */
gchar *dapple_id_to_text (DappleId id);

DappleMaterial *dapple_material_new (DappleId id);
void            dapple_material_free (DappleMaterial *material);

gboolean dapple_material_gives (const DappleMaterial *material,
                                const DappleArgument *setting);
void     dapple_material_set_given (DappleMaterial       *material,
                                    const DappleArgument *setting,
                                    gboolean              given);

/* Turns the main @settings into the material's. */
void dapple_material_apply (const DappleMaterial *material,
                            DappleSettings       *settings);

/* An array that owns its DappleMaterials, or NULL. It looks no name up. */
GPtrArray *dapple_materials_parse (const gchar *text, GError **error);

/* A line for each material that gives a setting. Free it with g_free(). */
gchar *dapple_materials_to_text (const GPtrArray *materials);

/* NULL if none of the @materials has that @id. */
DappleMaterial *dapple_materials_find (const GPtrArray *materials, DappleId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleMaterial, dapple_material_free)
