/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* A look: values for some of the arguments that decide a result, and its file.
 *
 *   [Dapple Look]
 *   version = 1
 *   palette = 0f0f1b 565a75 c6b7be fafbf6
 *   pixel-size = 2
 */

#pragma once

#include "core/settings.h"

#define DAPPLE_LOOK_SUFFIX ".dapple"

/* A look may hold any row of these. The first is the settings, and NULL ends
 * them.
 */
extern const DappleArgument *const dapple_look_tables[];

typedef struct
{
  const DappleArgument *argument;
  gdouble               number; /* as dapple_argument_get_number() gives it */
  gchar                *text;   /* or this, for a text */
  gint                  line;   /* of its file, or 0 */
} DappleLookValue;

/* Of DappleLookValue, with at most one for each argument. */
typedef GArray DappleLook;

DappleLook *dapple_look_new (void);

/* NULL if the look says nothing of that argument. */
DappleLookValue *dapple_look_find (const DappleLook *look, const gchar *name);

/* Whether the @value is its argument's default. */
gboolean dapple_look_value_is_default (const DappleLookValue *value);

/* Changes those @settings that the look holds. */
void dapple_look_fill_settings (const DappleLook *look,
                                DappleSettings   *settings);

/* An error gives the line. */
DappleLook *dapple_look_parse (const guint8 *data, gsize size, GError **error);

/* In the order of the tables, so that equal looks have equal texts. */
gchar *dapple_look_to_text (const DappleLook *look);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleLook, g_array_unref)
