/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "formats/rules.h"

#include "fuzz.h"

/* A glob for a name matches it, whatever is in that. */
static gboolean
try_rules (const gchar *text, GError **error)
{
  g_autoptr (DappleRules) rules = dapple_rules_parse (text, error);

  for (guint i = 0; rules && i < MIN (rules->len, 8); i++)
    {
      g_autofree gchar *name = g_utf8_normalize (
          g_array_index (rules, DappleRule, i).glob, -1, G_NORMALIZE_NFC);
      g_autofree gchar       *glob = dapple_glob_escape (name);
      g_autofree gchar       *heading = g_strdup_printf ("[/%s]", glob);
      g_autoptr (DappleRules) own = dapple_rules_parse (heading, NULL);

      dapple_rules_get_action (rules, name);
      g_assert_true (
          strlen (name) > 1000 ||
          dapple_rule_matches (&g_array_index (own, DappleRule, 0), name));
    }

  return rules != NULL;
}

static gchar *
rewrite (const guint8 *data, gsize size, GError **error)
{
  g_autoptr (DappleLook) look = dapple_look_parse (data, size, error);
  const DappleLookValue *rules = look ? dapple_look_find (look, "rules") : NULL;

  return look && (! rules || try_rules (rules->text, error)) ?
             dapple_look_to_text (look) :
             NULL;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *written = rewrite (data, size, &error);
  g_autofree gchar  *again = written ? rewrite ((const guint8 *) written,
                                                strlen (written), NULL) :
                                       NULL;

  assert_outcome (written != NULL, error);
  g_assert_cmpstr (again, ==, written);

  return 0;
}
