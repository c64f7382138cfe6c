/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/set-ramps.h"

#include "core/palette.h"
#include "image/call.h"

/* On a @line of `rules`, or with 0 in a new rule. */
static void
write_ramps (DappleModel *model,
             const gchar *glob,
             gint         line,
             const gchar *text)
{
  g_autofree gchar *old = dapple_config_get_text (model->config, "rules");
  g_autofree gchar *rules = dapple_rules_text_set (
      old, glob,
      &(DappleLookValue) { dapple_setting_find ("ramps"),
                           .text = (gchar *) text, .line = line });

  g_object_set (model->config, "rules", rules, NULL);
}

static guint
count_matches (const DappleRule *rule, const GPtrArray *members)
{
  guint count = 0;

  for (guint i = 0; i < members->len; i++)
    count += dapple_rule_matches (
        rule, ((const DappleInput *) members->pdata[i])->name);

  return count;
}

void
dapple_set_ramps_keep (DappleModel        *model,
                       const DappleRules  *rules,
                       const DappleFolder *folder,
                       guint               set,
                       const gchar        *text)
{
  const DappleSet       *files = folder->sets->pdata[set];
  const DappleInput     *first = files->pdata[0];
  const DappleLookValue *ramps = dapple_look_find (first->values, "ramps");
  g_autofree gchar      *glob = dapple_set_make_glob (files, folder->members);
  const DappleRule      *rule = NULL;

  for (guint i = 0; ramps && i < rules->len; i++)
    if (g_array_index (rules, DappleRule, i).line < ramps->line)
      rule = &g_array_index (rules, DappleRule, i);

  /* A rule that other files follow too is left to them. */
  if (rule && count_matches (rule, files) == files->len &&
      count_matches (rule, folder->members) == files->len)
    write_ramps (model, rule->glob, ramps->line, text);
  else
    write_ramps (model, glob, 0, text);
}

static gboolean
has_own_palette (const DappleLook *values)
{
  return dapple_look_find (values, "palette") ||
         dapple_look_find (values, "skip-colors") ||
         dapple_look_find (values, "machine");
}

static gboolean
is_for_own_palette (const DappleRule *rule, const DappleFolder *folder)
{
  for (guint i = 0; i < folder->members->len; i++)
    {
      const DappleInput *file = folder->members->pdata[i];

      if (has_own_palette (file->values) &&
          dapple_rule_matches (rule, file->name))
        return TRUE;
    }

  return has_own_palette (rule->values);
}

gboolean
dapple_set_ramps_follow (DappleModel        *model,
                         const DappleRules  *rules,
                         const DappleFolder *folder,
                         GHashTable         *memories)
{
  gboolean     has_changed = FALSE;
  DappleUsable usable;

  if (! dapple_usable_init (&usable, &model->resources.palette,
                            model->settings.skip_colors, NULL))
    return FALSE;

  for (guint i = 0; i < rules->len; i++)
    {
      const DappleRule      *rule = &g_array_index (rules, DappleRule, i);
      const DappleLookValue *ramps = dapple_look_find (rule->values, "ramps");
      g_autofree gchar      *text = NULL;

      if (! ramps || is_for_own_palette (rule, folder))
        continue;

      if (! g_hash_table_contains (memories, rule->glob))
        g_hash_table_insert (memories, g_strdup (rule->glob),
                             g_new0 (DappleRampsMemory, 1));

      text = dapple_ramps_memory_follow (
          g_hash_table_lookup (memories, rule->glob), ramps->text,
          &usable.palette);
      if (g_str_equal (text, ramps->text))
        continue;

      model->is_amending = has_changed = TRUE;
      write_ramps (model, rule->glob, ramps->line, text);
      model->is_amending = FALSE;
    }

  return has_changed;
}

static void
memory_free (gpointer memory)
{
  dapple_ramps_memory_clear (memory);
  g_free (memory);
}

GHashTable *
dapple_set_ramps_memories_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, memory_free);
}
