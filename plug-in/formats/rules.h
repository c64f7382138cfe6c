/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The second part of a look: other values for some of a batch's files.
 *
 *   [*_normal.png]
 *   action = copy
 *
 * A heading is a glob as in .editorconfig. One with no / matches a name at any
 * depth, and one with a / starts at the input folder.
 */

#pragma once

#include "formats/look.h"

typedef enum
{
  DAPPLE_ACTION_DITHER,
  DAPPLE_ACTION_COPY,
  DAPPLE_ACTION_SKIP,
} DappleAction;

typedef struct
{
  gchar      *glob;
  gint        line;
  DappleLook *values;

  /*< private >*/
  GRegex *regex;
} DappleRule;

/* Of DappleRule. */
typedef GArray DappleRules;

/* Reads the text of the argument `rules`. An error gives the line. */
DappleRules *dapple_rules_parse (const gchar *text, GError **error);

/* A @name is a file's path below the input folder, in UTF-8 and with / only. */
gboolean dapple_rule_matches (const DappleRule *rule, const gchar *name);

/* The values of all that match, of which later ones beat earlier ones. */
DappleLook  *dapple_rules_apply (const DappleRules *rules, const gchar *name);
DappleAction dapple_rules_get_action (const DappleRules *rules,
                                      const gchar       *name);

/* A glob for just this @name. */
gchar *dapple_glob_escape (const gchar *name);

/* The @text of some rules with a @value on its line, and all else as it was. A
 * value with no line goes into a last rule for @glob.
 */
gchar *dapple_rules_text_set (const gchar           *text,
                              const gchar           *glob,
                              const DappleLookValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleRules, g_array_unref)
