/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/sets.h"

#include "batch/links.h"

/* What a survey is shown of a set, unless that is too few files. */
#define MAX_SURVEYED_FILES 256
#define MAX_SURVEYED_AREA  (12 << 20)
#define MIN_SURVEYED_FILES 4

/* Files can differ in these, and still share their mapping and ramps. */
static gboolean
is_local (const gchar *name)
{
  static const gchar *const names[] = {
    "outline",
    "outline-color",
    "anchor",
    "offset-x",
    "offset-y",
    "cell-width",
    "cell-height",
    "cell-margin",
    "cell-spacing",
    "alpha",
    "alpha-threshold",
    "background",
    "key-color",
    "strength",
    "sharpen",
    "bayer-size",
    "seed",
    "ramp-shift",
    NULL,
  };

  return g_strv_contains (names, name) ||
         dapple_arguments_find (dapple_size_table, name);
}

static gint
get_folder_length (const DappleInput *input)
{
  const gchar *slash = strrchr (input->name, '/');

  return slash ? (gint) (slash + 1 - input->name) : 0;
}

void
dapple_input_take_rules (DappleInput       *input,
                         const DappleRules *rules,
                         DappleTogether     together,
                         gboolean           has_machine)
{
  g_autoptr (DappleLook) shared = dapple_rules_apply (rules, input->name);
  const DappleLookValue *own = dapple_look_find (shared, "together");
  g_autofree gchar      *text = NULL;

  g_clear_pointer (&input->values, g_array_unref);
  input->values = dapple_rules_apply (rules, input->name);
  input->action = dapple_rules_get_action (rules, input->name);
  input->together = own ? (DappleTogether) own->number : together;

  dapple_look_remove (shared, "together");
  has_machine |= dapple_look_find (shared, "machine") != NULL;
  for (guint i = shared->len; i-- > 0 && ! has_machine;)
    if (is_local (g_array_index (shared, DappleLookValue, i).argument->name))
      g_array_remove_index (shared, i);

  text = dapple_look_to_text (shared);
  g_free (input->kin);
  input->kin = g_strdup_printf (
      "%d %.*s%s", input->together,
      input->together == DAPPLE_TOGETHER_ALL ? 0 : get_folder_length (input),
      input->name, text);
}

/* Notes, for each of some @candidates, the first of its set. */
static void
find_firsts (gpointer key G_GNUC_UNUSED, gpointer value, gpointer firsts)
{
  const GPtrArray         *candidates = value;
  DappleInput            **inputs = (DappleInput **) candidates->pdata;
  g_autofree DappleLinked *files = g_new0 (DappleLinked, candidates->len);

  for (guint i = 0; i < candidates->len; i++)
    files[i] = (DappleLinked) { inputs[i]->name + get_folder_length (inputs[i]),
                                inputs[i]->likeness, 0 };

  if (candidates->len > 1 && inputs[0]->together == DAPPLE_TOGETHER_AUTO)
    dapple_link (files, candidates->len);

  for (guint i = 0; i < candidates->len; i++)
    g_hash_table_insert (firsts, inputs[i], inputs[files[i].root]);
}

static gint
compare_digests (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const DappleInput *) a)->likeness->digest;
  guint64 second = ((const DappleInput *) b)->likeness->digest;

  return (first > second) - (first < second);
}

void
dapple_set_sort (DappleSet *set)
{
  g_ptr_array_sort_values (set, compare_digests);
}

GPtrArray *
dapple_sets_find (const GPtrArray *inputs)
{
  GPtrArray *sets =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) groups = g_hash_table_new_full (
      g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) sets_by_first = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inputs->len; i++)
    {
      DappleInput *input = inputs->pdata[i];

      g_hash_table_insert (firsts, input, input);
      if (! input->likeness || input->together == DAPPLE_TOGETHER_NONE)
        continue;

      if (! g_hash_table_contains (groups, input->kin))
        g_hash_table_insert (groups, input->kin, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (groups, input->kin), input);
    }

  g_hash_table_foreach (groups, find_firsts, firsts);

  for (guint i = 0; i < inputs->len; i++)
    {
      gpointer first = g_hash_table_lookup (firsts, inputs->pdata[i]);

      if (first == inputs->pdata[i])
        {
          g_ptr_array_add (sets, g_ptr_array_new ());
          g_hash_table_insert (sets_by_first, first,
                               sets->pdata[sets->len - 1]);
        }

      g_ptr_array_add (g_hash_table_lookup (sets_by_first, first),
                       inputs->pdata[i]);
    }

  for (guint i = 0; i < sets->len; i++)
    dapple_set_sort (sets->pdata[i]);

  return sets;
}

/* One with a guide, or else the one with most colours that were not @seen. */
static guint
find_newest (const DappleSet *rest, const DappleColorGrid *seen)
{
  gfloat most = -1;
  guint  newest = 0;

  for (guint i = 0; i < rest->len; i++)
    {
      const DappleInput *input = rest->pdata[i];
      gfloat lack = dapple_histogram_measure_lack (&input->likeness->histogram,
                                                   seen, 1) +
                    (input->guide ? 1.0f : 0.0f);

      if (lack > most)
        {
          most = lack;
          newest = i;
        }
    }

  return newest;
}

DappleSet *
dapple_set_pick_surveyed (const DappleSet *set)
{
  g_autoptr (GPtrArray) rest = g_ptr_array_new_from_array (set->pdata, set->len,
                                                           NULL, NULL, NULL);
  g_autofree DappleColorGrid *seen = NULL;
  DappleSet                  *picked;
  gsize                       area = 0;

  if (set->len <= MIN_SURVEYED_FILES)
    return g_steal_pointer (&rest);

  seen = g_new0 (DappleColorGrid, 1);
  picked = g_ptr_array_new ();

  while (rest->len > 0 && picked->len < MAX_SURVEYED_FILES &&
         (area < MAX_SURVEYED_AREA || picked->len < MIN_SURVEYED_FILES))
    {
      DappleInput *input = g_ptr_array_steal_index (rest,
                                                    find_newest (rest, seen));

      dapple_color_grid_add (seen, &input->likeness->histogram, 1);
      area += input->likeness->area;
      g_ptr_array_add (picked, input);
    }

  dapple_set_sort (picked);

  return picked;
}

/* A glob for the name of an @input, but of no @others in its folder. Where it
 * can, it also matches frames that are added later.
 */
static gchar *
make_name_glob (const DappleInput *input, const GPtrArray *others)
{
  const gchar      *path = input->name;
  gint              folder = get_folder_length (input);
  const gchar      *name = path + folder, *rest = "*";
  gsize             length = folder == 0;
  gboolean          is_number_shared = FALSE;
  g_autofree gchar *prefix = NULL;
  g_autofree gchar *escaped = NULL;

  for (guint i = 0; i < others->len; i++)
    {
      const gchar *other = ((const DappleInput *) others->pdata[i])->name;
      gsize        same = 0;

      if (get_folder_length (others->pdata[i]) != folder ||
          strncmp (path, other, folder) != 0)
        continue;

      for (other += folder; name[same] && name[same] == other[same];)
        same++;

      if (same + 1 >= length)
        is_number_shared = (is_number_shared && same + 1 == length) ||
                           g_ascii_isdigit (other[same]);
      length = MAX (length, same + 1);
    }

  length = MIN (length, strlen (name));
  if (length > 0 && g_ascii_isdigit (name[length - 1]))
    {
      length = is_number_shared ? strlen (name) : length - 1;
      rest = "[0-9]*";
    }
  else
    {
      while (length > 0 &&
             (g_ascii_isalpha (name[length]) || (guchar) name[length] > 127))
        length++;
    }

  prefix = g_strndup (name, length);
  escaped = dapple_glob_escape (prefix);

  return g_strconcat (escaped, name[length] ? rest : "", NULL);
}

static gchar *
escape_folder (const DappleInput *input, gint start)
{
  g_autofree gchar *folder = g_strndup (input->name + start,
                                        get_folder_length (input) - start);

  return dapple_glob_escape (folder);
}

gchar *
dapple_set_make_glob (const DappleSet *set, const GPtrArray *inputs)
{
  const DappleInput     *first = set->pdata[0];
  gint                   common = get_folder_length (first);
  g_autoptr (GHashTable) own = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) globs = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                        g_free, NULL);
  g_autoptr (GPtrArray)  others = g_ptr_array_new ();
  g_autoptr (GPtrArray)  sorted = NULL;
  g_autofree gchar      *list = NULL;
  g_autofree gchar      *top = NULL;

  for (guint i = 0; i < set->len; i++)
    g_hash_table_add (own, set->pdata[i]);
  for (guint i = 0; i < inputs->len; i++)
    if (! g_hash_table_contains (own, inputs->pdata[i]))
      g_ptr_array_add (others, inputs->pdata[i]);

  if (first->together == DAPPLE_TOGETHER_ALL)
    common = 0;

  for (guint i = 0; i < set->len; i++)
    {
      g_autofree gchar *folder = escape_folder (set->pdata[i], common);
      g_autofree gchar *name = make_name_glob (set->pdata[i], others);

      g_hash_table_add (globs, g_strconcat (folder, name, NULL));
    }

  sorted = g_hash_table_get_keys_as_ptr_array (globs);
  g_ptr_array_sort_values (sorted, (GCompareFunc) strcmp);
  g_ptr_array_add (sorted, NULL);
  list = g_strjoinv (",", (gchar **) sorted->pdata);
  top = common > 0 ? escape_folder (first, 0) : g_strdup ("/");

  return g_strdup_printf (sorted->len > 2 ? "%s{%s}" : "%s%s", top, list);
}
