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

void
dapple_member_take_rules (DappleMember     *member,
                          const DappleLook *values,
                          DappleTogether    together,
                          gboolean          has_machine)
{
  const DappleLookValue *own = dapple_look_find (values, "together");
  g_autoptr (DappleLook) shared = g_array_new (FALSE, FALSE,
                                               sizeof (DappleLookValue));
  g_autofree gchar      *text = NULL;

  has_machine |= dapple_look_find (values, "machine") != NULL;

  for (guint i = 0; i < values->len; i++)
    {
      const DappleLookValue *value = &g_array_index (values, DappleLookValue,
                                                     i);

      if (value != own && (has_machine || ! is_local (value->argument->name)))
        g_array_append_vals (shared, value, 1);
    }

  text = dapple_look_to_text (shared);
  member->kin = g_intern_string (text);
  member->together = own ? (DappleTogether) own->number : together;
}

static gint
get_folder_length (const DappleMember *member)
{
  const gchar *slash = strrchr (member->input->name, '/');

  return slash ? (gint) (slash + 1 - member->input->name) : 0;
}

/* Those with the same key may be of one set. */
static gchar *
make_key (const DappleMember *member)
{
  gint length = member->together == DAPPLE_TOGETHER_ALL ?
                    0 :
                    get_folder_length (member);

  return member->likeness && member->together != DAPPLE_TOGETHER_NONE ?
             g_strdup_printf ("%d %p %.*s", member->together,
                              (gconstpointer) member->kin, length,
                              member->input->name) :
             g_strdup_printf ("%p", (gconstpointer) member);
}

/* Notes, for each of some @candidates, the first of its set. */
static void
find_firsts (gpointer key G_GNUC_UNUSED, gpointer value, gpointer firsts)
{
  const GPtrArray         *candidates = value;
  DappleMember           **members = (DappleMember **) candidates->pdata;
  g_autofree DappleLinked *files = g_new0 (DappleLinked, candidates->len);

  for (guint i = 0; i < candidates->len; i++)
    files[i] = (DappleLinked) { members[i]->input->name +
                                    get_folder_length (members[i]),
                                members[i]->likeness, 0 };

  if (candidates->len > 1 && members[0]->together == DAPPLE_TOGETHER_AUTO)
    dapple_link (files, candidates->len);

  for (guint i = 0; i < candidates->len; i++)
    g_hash_table_insert (firsts, members[i], members[files[i].root]);
}

static gint
compare_digests (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const DappleMember *) a)->likeness->digest;
  guint64 second = ((const DappleMember *) b)->likeness->digest;

  return (first > second) - (first < second);
}

void
dapple_set_sort (DappleSet *set)
{
  g_ptr_array_sort_values (set, compare_digests);
}

GPtrArray *
dapple_sets_find (const GPtrArray *members)
{
  GPtrArray *sets =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) groups = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) sets_by_first = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < members->len; i++)
    {
      g_autofree gchar *key = make_key (members->pdata[i]);

      if (! g_hash_table_contains (groups, key))
        g_hash_table_insert (groups, g_strdup (key), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (groups, key), members->pdata[i]);
    }

  g_hash_table_foreach (groups, find_firsts, firsts);

  for (guint i = 0; i < members->len; i++)
    {
      gpointer first = g_hash_table_lookup (firsts, members->pdata[i]);

      if (first == members->pdata[i])
        {
          g_ptr_array_add (sets, g_ptr_array_new ());
          g_hash_table_insert (sets_by_first, first,
                               sets->pdata[sets->len - 1]);
        }

      g_ptr_array_add (g_hash_table_lookup (sets_by_first, first),
                       members->pdata[i]);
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
      const DappleMember *member = rest->pdata[i];
      gfloat lack = dapple_histogram_measure_lack (&member->likeness->histogram,
                                                   seen, 1) +
                    (member->input->guide ? 1.0f : 0.0f);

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
      DappleMember *member = g_ptr_array_steal_index (rest,
                                                      find_newest (rest, seen));

      dapple_color_grid_add (seen, &member->likeness->histogram, 1);
      area += member->likeness->area;
      g_ptr_array_add (picked, member);
    }

  dapple_set_sort (picked);

  return picked;
}

/* A glob for the name of a @member, but of no @others in its folder. Where it
 * can, it also matches frames that are added later.
 */
static gchar *
make_name_glob (const DappleMember *member, const GPtrArray *others)
{
  const gchar      *path = member->input->name;
  gint              folder = get_folder_length (member);
  const gchar      *name = path + folder, *rest = "*";
  gsize             length = folder == 0;
  gboolean          is_number_shared = FALSE;
  g_autofree gchar *prefix = NULL;
  g_autofree gchar *escaped = NULL;

  for (guint i = 0; i < others->len; i++)
    {
      const gchar *other =
          ((const DappleMember *) others->pdata[i])->input->name;
      gsize same = 0;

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
escape_folder (const DappleMember *member, gint start)
{
  g_autofree gchar *folder = g_strndup (member->input->name + start,
                                        get_folder_length (member) - start);

  return dapple_glob_escape (folder);
}

gchar *
dapple_set_make_glob (const DappleSet *set, const GPtrArray *members)
{
  const DappleMember    *first = set->pdata[0];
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
  for (guint i = 0; i < members->len; i++)
    if (! g_hash_table_contains (own, members->pdata[i]))
      g_ptr_array_add (others, members->pdata[i]);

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
