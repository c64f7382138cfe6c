/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings that follow the picture and the palette by themselves: the
 * mapping, until the artist chooses one, and the ramps.
 *
 * A picked mapping is written to the config, so that OK, Repeat, a look and a
 * copied call all get what was shown. `mapping-picked` says who chose it.
 */

#pragma once

#include "ui/model/model.h"

/* For dapple_procedure_add_arguments(). Without them, a dialog picks nothing.
 */
extern const DappleArgument dapple_automatic_arguments[];

/* Sets the mapping as the artist's own choice. `auto` hands it back. */
void dapple_config_choose_mapping (GimpProcedureConfig *config,
                                   DappleMapping        mapping);

gboolean dapple_model_can_pick (const DappleModel *model);

/* Whether the artist has chosen no mapping. */
gboolean dapple_model_is_automatic (const DappleModel *model);

/* A plan for the same pictures in another palette, or NULL. It has the mapping
 * and the ramps that choosing this palette would give.
 */
DapplePlan *dapple_model_try_palette (DappleModel           *model,
                                      const DappleSettings  *settings,
                                      const DappleResources *resources);

/* Part of the model's update, once the resources are known. */
void dapple_model_amend_automatic (DappleModel *model);
