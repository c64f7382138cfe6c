/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/palette.h"
#include "scene/materials.h"

#define BYTE_ORDER_MARK 0xfeff
#define ENDS            ";\r\n"

/* A material while it is read. */
typedef struct
{
  DappleLook *values;
  DappleId    pair[2]; /* `dark` and `bright` */
} Entry;

static gboolean
at_end (const gchar *next)
{
  return *next == '\0' || strchr (ENDS, *next);
}

static gboolean
at_blank (const gchar *next)
{
  gunichar c = g_utf8_get_char (next);

  return ! at_end (next) && (g_unichar_isspace (c) || c == BYTE_ORDER_MARK);
}

static gboolean
at_gap (const gchar *next)
{
  return *next == ',' || at_blank (next);
}

/* With no blank after it, # starts a colour, or is part of a name. */
static gboolean
at_comment (const gchar *next)
{
  return *next == '#' && (at_blank (next + 1) || at_end (next + 1));
}

static const gchar *
skip (const gchar *next, gboolean (*wanted) (const gchar *))
{
  while (wanted (next))
    next = g_utf8_next_char (next);

  return next;
}

static gboolean
in_word (const gchar *next)
{
  return ! at_end (next) && ! at_gap (next) && *next != ':' && *next != '=';
}

static gboolean
in_name (const gchar *next)
{
  return g_ascii_isalnum (*next) || *next == '-' || *next == '_';
}

/* If "name =" comes next, returns what follows it. */
static const gchar *
skip_name (const gchar *next)
{
  const gchar *sign = skip (skip (next, in_name), at_blank);

  return in_name (next) && *sign == '=' ? sign + 1 : NULL;
}

/* Nothing is escaped, so that Windows paths can be pasted. A quotation mark
 * inside the value is written twice.
 */
static gchar *
read_quoted (const gchar **next, const gchar *closer, GError **error)
{
  g_autoptr (GString) value = g_string_new (NULL);
  const gchar        *start = g_utf8_next_char (*next);
  const gchar        *end;

  while ((end = strstr (start, closer)))
    {
      g_string_append_len (value, start, end - start);
      *next = end + strlen (closer);

      if (strncmp (*next, closer, strlen (closer)) != 0)
        return g_string_free (g_steal_pointer (&value), FALSE);

      g_string_append (value, closer);
      start = *next + strlen (closer);
    }

  return dapple_fail_null (
      error, DAPPLE_ERROR_INVALID,
      _("A quotation is never closed. Add %s at its end."), closer);
}

/* Without quotation marks, a value runs up to the next setting. */
static gchar *
read_value (const gchar **next, GError **error)
{
  static const gchar *const quotes[][2] = {
    { "\"", "\"" }, { "'", "'" }, { "“", "”" }, { "„", "“" }, { "‘", "’" }
  };
  const gchar *start = *next = skip (*next, at_blank);
  const gchar *end = start;

  for (gsize i = 0; i < G_N_ELEMENTS (quotes); i++)
    if (strncmp (start, quotes[i][0], strlen (quotes[i][0])) == 0)
      return read_quoted (next, quotes[i][1], error);

  while (! at_end (*next) && ! at_comment (*next) && ! skip_name (*next))
    {
      while (! at_end (*next) && ! at_gap (*next))
        *next = g_utf8_next_char (*next);

      end = *next;
      *next = skip (*next, at_gap);
    }

  return g_strndup (start, end - start);
}

static gboolean
fail_as_repeated (const gchar *name, GError **error)
{
  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("“%s” is given twice. Remove one of them."), name);
}

static gboolean
give (DappleLook *values, const gchar *name, const gchar *value, GError **error)
{
  const DappleArgument *setting = dapple_setting_find (name);
  g_autofree gchar     *shown = dapple_excerpt (name);
  g_autofree gchar     *noise = NULL;
  gdouble               number = 0;

  if (! setting)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("There is no setting “%s”. Write one such as "
                          "palette, dark, bright, pattern, strength or "
                          "threshold."),
                        shown);

  if (! (setting->flags & DAPPLE_PER_MATERIAL))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“%s” is the same for every material. Put it with "
                          "the main settings."),
                        name);

  if (dapple_look_find (values, name))
    return fail_as_repeated (name, error);

  /* A pattern may go without the word, as in "pattern=blue". */
  noise = g_strconcat (value, "-noise", NULL);
  if (setting->kind != DAPPLE_KIND_TEXT &&
      ! dapple_argument_parse_number (setting, noise, &number, NULL) &&
      ! dapple_argument_parse_number (setting, value, &number, error))
    return FALSE;

  dapple_look_set (values, setting,
                   setting->kind == DAPPLE_KIND_TEXT ? value : NULL, number);

  return TRUE;
}

static gboolean
read_setting (Entry *entry, const gchar **next, GError **error)
{
  const gchar      *after_name = skip_name (*next);
  g_autofree gchar *name =
      after_name ?
          dapple_name_to_canonical (*next, skip (*next, in_name) - *next) :
          g_strdup ("palette");
  g_autofree gchar *value = NULL;
  g_autofree gchar *shown = NULL;
  gboolean          is_bright = g_str_equal (name, "bright");
  DappleColor       color;

  if (after_name)
    *next = after_name;
  if (! (value = read_value (next, error)))
    return FALSE;

  shown = dapple_excerpt (value);

  /* Only the palette may go without its name, and only at the start. */
  if (! after_name && (entry->values->len > 0 || strstr (value, ": ")))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“%s” is not a setting. Write a name, = and a "
                          "value, such as pattern=bayer."),
                        shown);

  if (! is_bright && ! g_str_equal (name, "dark"))
    return give (entry->values, name, value, error);

  if (entry->pair[is_bright] != DAPPLE_ID_NONE)
    return fail_as_repeated (name, error);
  if (! dapple_color_parse_hex (value, &color))
    return dapple_fail_as_not_hex (error, value);

  entry->pair[is_bright] = dapple_color_pack (color);

  return TRUE;
}

/* A pair is a ramp of two colours, which stay in the order that is given. */
static gboolean
finish_pair (Entry *entry, GError **error)
{

  g_autofree gchar *palette = NULL;

  if (entry->pair[0] == DAPPLE_ID_NONE && entry->pair[1] == DAPPLE_ID_NONE)
    return TRUE;

  if (entry->pair[0] == DAPPLE_ID_NONE || entry->pair[1] == DAPPLE_ID_NONE ||
      dapple_look_find (entry->values, "palette"))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("Give either a palette, or both “dark” and "
                          "“bright”."));

  palette = g_strdup_printf ("%06x %06x", entry->pair[0], entry->pair[1]);

  /* These two give way to the material's own choice. */
  give (entry->values, "mapping", "ramp", NULL);
  give (entry->values, "order", "file", NULL);

  return give (entry->values, "palette", palette, error);
}

static gboolean
read_id (const gchar **next, DappleId *id, GError **error)
{
  const gchar      *end = skip (*next, in_word);
  g_autofree gchar *word = g_strndup (*next, end - *next);
  g_autofree gchar *rest = g_strndup (*next, strcspn (*next, ENDS));
  g_autofree gchar *shown = dapple_excerpt (rest);
  DappleColor       color;
  guint64           number;

  if (dapple_color_parse_hex (word, &color))
    *id = DAPPLE_ID_COLOR | dapple_color_pack (color);
  else if (g_ascii_string_to_unsigned (word, 10, 0, DAPPLE_ID_MAX, &number,
                                       NULL))
    *id = (DappleId) number;
  else
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“%s” does not start with an ID. Write a number up "
                          "to %u or a colour, such as “1: pattern=bayer” or "
                          "“#ff0000: palette=gameboy”."),
                        shown, DAPPLE_ID_MAX);

  *next = skip (end, at_blank);
  if (**next == ':' || **next == '=')
    (*next)++;

  return TRUE;
}

static gboolean
read_material (GArray *materials, const gchar **next, GError **error)
{
  Entry    entry = { NULL, { DAPPLE_ID_NONE, DAPPLE_ID_NONE } };
  DappleId id;

  if (! read_id (next, &id, error))
    return FALSE;

  if (dapple_materials_find (materials, id))
    {
      g_autofree gchar *name = dapple_id_to_text (id);

      return fail_as_repeated (name, error);
    }

  if (materials->len == DAPPLE_MAX_MATERIALS)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("There are more than %d materials, which is the "
                          "limit. Leave out those that can take the main "
                          "settings."),
                        DAPPLE_MAX_MATERIALS);

  entry.values = dapple_materials_add (materials, id);

  while (! at_end (*next = skip (*next, at_gap)) && ! at_comment (*next))
    if (! read_setting (&entry, next, error))
      return FALSE;

  return finish_pair (&entry, error);
}

static void
material_clear (gpointer material)
{
  g_array_unref (((DappleMaterial *) material)->values);
}

GArray *
dapple_materials_parse (const gchar *text, GError **error)
{
  g_autoptr (GArray) materials = g_array_new (FALSE, FALSE,
                                              sizeof (DappleMaterial));
  g_autofree gchar  *valid = g_utf8_make_valid (text ? text : "", -1);
  const gchar       *next = valid;

  g_array_set_clear_func (materials, material_clear);

  while (*(next = skip (next, at_blank)))
    {
      const gchar *start = next;

      if (at_end (next))
        next++;
      else if (at_comment (next))
        next += strcspn (next, "\r\n");
      else if (! read_material (materials, &next, error))
        {
          g_prefix_error (error, _("Line %d of “materials”: "),
                          dapple_text_get_line (valid, start));
          return NULL;
        }
    }

  return g_steal_pointer (&materials);
}
