/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lospec's .json: an object whose "colors" are hex strings. A bare array is
 * read as a hex list.
 */

#include <json-glib/json-glib.h>

#include "formats/format.h"
#include "formats/lines.h"

/* json-glib builds a node for every value, and some versions recurse without a
 * bound. No palette within the limit comes near these.
 */
#define MAX_VALUES   (64 * DAPPLE_MAX_COLORS)
#define MAX_BRACKETS (2 * DAPPLE_MAX_COLORS)

static gboolean
claims_json (const guint8 *data, gsize size)
{
  return dapple_text_opens_with (data, size, "{") && memchr (data, ':', size);
}

static gboolean
check_size (const gchar *text, GError **error)
{
  gint n_values = 0;
  gint n_brackets = 0;

  for (; *text; text++)
    {
      n_values += *text == ',';
      n_brackets += *text == '[' || *text == '{';
    }

  if (n_values > MAX_VALUES || n_brackets > MAX_BRACKETS)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("The palette has more than %d colours, which is the "
                          "limit. Use a smaller one."),
                        DAPPLE_MAX_COLORS);

  return TRUE;
}

static gboolean
read_color (JsonNode *node, DapplePalette *palette, GError **error)
{
  g_autofree gchar *word = json_node_get_value_type (node) == G_TYPE_STRING ?
                               g_utf8_make_valid (json_node_get_string (node),
                                                  -1) :
                               json_to_string (node, FALSE);
  DappleColor       color;

  if (json_node_get_value_type (node) == G_TYPE_STRING &&
      dapple_color_parse_hex (g_strstrip (word), &color))
    return dapple_palette_append (palette, color, error);

  dapple_fail_as_not_hex (error, word);
  /* Translators: a place in a list of colours. The cause follows. */
  g_prefix_error (error, _("In entry %d: "), palette->n_colors + 1);

  return FALSE;
}

static void
note_line (JsonParser *parser, gpointer cause G_GNUC_UNUSED, DappleLines *lines)
{
  lines->number = (gint) json_parser_get_current_line (parser);
}

static gboolean
read_json (const guint8  *data,
           gsize          size,
           DapplePalette *palette,
           GError       **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_auto (DappleLines)   lines = { 0 };
  JsonNode              *root;
  JsonNode              *colors = NULL;

  dapple_lines_init (&lines, data, size);
  if (! check_size (lines.text, error))
    return FALSE;

  g_signal_connect (parser, "error", G_CALLBACK (note_line), &lines);
  if (! json_parser_load_from_data (parser, lines.text, -1, NULL))
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                   _("This is not valid JSON. Check its quotes, commas and "
                     "brackets."));
      return dapple_fail_at_line (error, &lines);
    }

  root = json_parser_get_root (parser);
  if (root && JSON_NODE_HOLDS_OBJECT (root))
    colors = json_object_get_member (json_node_get_object (root), "colors");

  if (! colors || ! JSON_NODE_HOLDS_ARRAY (colors))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("The file has no colours. In JSON they belong in an "
                          "array called “colors”."));

  for (guint i = 0; i < json_array_get_length (json_node_get_array (colors));
       i++)
    if (! read_color (json_array_get_element (json_node_get_array (colors), i),
                      palette, error))
      return FALSE;

  return TRUE;
}

const DapplePaletteFormat dapple_json_format = { claims_json, read_json };
