/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Controls for each ID of the material map, which edit `materials`. */

#pragma once

#include "ui/widgets/widgets.h"

typedef struct _DappleMaterialList DappleMaterialList;

/* It lasts as long as the @page. */
DappleMaterialList *dapple_material_list_add (GtkWidget           *page,
                                              GimpProcedureConfig *config);

/* Lists the IDs in @map, which may be NULL. */
void dapple_material_list_set_map (DappleMaterialList *list, GeglBuffer *map);
