/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lospec's "colors" are hex strings, and Pixelorama's are objects. Procreate
 * has "swatches". A bare array of strings is read as a hex list.
 */

#include <math.h>

#include <json-glib/json-glib.h>

#include "formats/color-models.h"
#include "formats/format.h"

/* json-glib builds a node for every value, and some versions recurse without a
 * bound. No palette within the limit comes near these.
 */
#define MAX_VALUES   (64 * DAPPLE_MAX_COLORS)
#define MAX_BRACKETS (3 * DAPPLE_MAX_COLORS)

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

/* These take any node or NULL, and give NULL or NaN for what is not there. */
static JsonNode *
get_member (JsonNode *node, const gchar *name)
{
  return node && JSON_NODE_HOLDS_OBJECT (node) ?
             json_object_get_member (json_node_get_object (node), name) :
             NULL;
}

static JsonNode *
get_element (JsonNode *node, guint index)
{
  JsonArray *array = node && JSON_NODE_HOLDS_ARRAY (node) ?
                         json_node_get_array (node) :
                         NULL;

  return array && index < json_array_get_length (array) ?
             json_array_get_element (array, index) :
             NULL;
}

static const gchar *
get_string (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_string (node) :
                                                NULL;
}

static gdouble
get_number (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_VALUE (node) && ! get_string (node) ?
             json_node_get_double (node) :
             NAN;
}

/* Godot writes "(0.1, 0.2, 0.3, 1)", and once wrote it without the brackets. */
static gboolean
parse_fractions (const gchar *text, gdouble rgb[3])
{
  text += *text == '(';

  for (gint i = 0; i < 3; i++)
    {
      gchar *end;

      rgb[i] = g_ascii_strtod (text, &end);
      if (end == text || *end != ',')
        return FALSE;
      text = end + 1;
    }

  return TRUE;
}

static gboolean
read_color (JsonNode *node, DapplePalette *palette, GError **error)
{
  static const gchar *const names[] = { "hex", "color", "data" };
  g_autofree gchar         *word = NULL;
  JsonNode                 *value = NULL;
  DappleColor               color;
  gdouble                   rgb[3];
  gboolean                  has_alpha_first;

  for (gsize i = 0; i < G_N_ELEMENTS (names) && ! value; i++)
    value = get_member (node, names[i]);

  if (! get_string (value ? value : node))
    {
      word = json_to_string (node, FALSE);
      return dapple_fail_as_not_hex (error, word);
    }

  word = g_strstrip (g_utf8_make_valid (get_string (value ? value : node), -1));

  /* Pixelorama's first format had AARRGGBB. */
  has_alpha_first = get_member (node, "data") &&
                    strlen (word + (*word == '#')) == 8;
  if (dapple_color_parse_hex (word + (has_alpha_first ? strlen (word) - 6 : 0),
                              &color))
    return dapple_palette_append (palette, color, error);

  return parse_fractions (word, rgb) ?
             dapple_palette_append_rgb (palette, rgb, error) :
             dapple_fail_as_not_hex (error, word);
}

static gboolean
fail_in_entry (GError **error, guint index)
{
  /* Translators: a place in a list of colours. The cause follows. */
  g_prefix_error (error, _("In entry %d: "), (gint) index + 1);

  return FALSE;
}

static gboolean
read_colors (JsonNode *colors, DapplePalette *palette, GError **error)
{
  gdouble   places[DAPPLE_MAX_COLORS];
  JsonNode *node;

  for (guint i = 0; (node = get_element (colors, i)); i++)
    {
      if (! read_color (node, palette, error))
        return fail_in_entry (error, i);
      places[i] = get_number (get_member (node, "index"));
    }

  dapple_palette_sort_by_place (palette, places);

  return TRUE;
}

/* The values of an object such as {"night": "#102030"} as an array, or NULL. */
static JsonNode *
list_named_colors (JsonNode *root)
{
  g_autoptr (JsonArray) colors = json_array_new ();
  g_autoptr (GList)     names =
      root && JSON_NODE_HOLDS_OBJECT (root) ?
              json_object_get_members (json_node_get_object (root)) :
              NULL;

  for (GList *name = names; name; name = name->next)
    {
      const gchar *value = get_string (get_member (root, name->data));

      if (! value || *value != '#')
        return NULL;
      json_array_add_string_element (colors, value);
    }

  return names ? json_node_init_array (json_node_alloc (), colors) : NULL;
}

/* A swatch names one of the palette's profiles by its hash. */
static GBytes *
find_profile (JsonNode *root, JsonNode *swatch)
{
  const gchar *hash = get_string (get_member (swatch, "colorProfile"));
  JsonNode    *profiles = get_member (root, "colorProfiles");
  JsonNode    *node;

  for (guint i = 0; hash && (node = get_element (profiles, i)); i++)
    if (g_strcmp0 (hash, get_string (get_member (node, "hash"))) == 0 &&
        get_string (get_member (node, "iccData")))
      {
        gsize   size;
        guchar *data =
            g_base64_decode (get_string (get_member (node, "iccData")), &size);

        return g_bytes_new_take (data, size);
      }

  return NULL;
}

static gboolean
read_swatches (JsonNode *root, DapplePalette *palette, GError **error)
{
  JsonNode *node;

  /* An empty place in the grid is a null. */
  for (guint i = 0; (node = get_element (get_member (root, "swatches"), i));
       i++)
    if (! JSON_NODE_HOLDS_NULL (node))
      {
        g_autoptr (GBytes) profile = find_profile (root, node);
        gdouble            rgb[3];

        dapple_hsb_to_rgb (get_number (get_member (node, "hue")),
                           get_number (get_member (node, "saturation")),
                           get_number (get_member (node, "brightness")), rgb);
        if (! dapple_palette_append_in_profile (palette, rgb, profile, error))
          return fail_in_entry (error, i);
      }

  return TRUE;
}

static void
note_line (JsonParser *parser, gpointer cause G_GNUC_UNUSED, DappleLines *lines)
{
  lines->number = (gint) json_parser_get_current_line (parser);
}

gboolean
dapple_read_json (DappleLines *lines, DapplePalette *palette, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (JsonNode)   named = NULL;
  JsonNode              *root;
  JsonNode              *first;

  if (! check_size (lines->text, error))
    return FALSE;

  g_signal_connect (parser, "error", G_CALLBACK (note_line), lines);
  if (! json_parser_load_from_data (parser, lines->text, -1, NULL))
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                   _("This is not valid JSON. Check its quotes, commas and "
                     "brackets."));
      return dapple_fail_at_line (error, lines->number);
    }

  root = json_parser_get_root (parser);
  first = get_element (root, 0) ? get_element (root, 0) : root;

  if (get_member (first, "swatches"))
    return read_swatches (first, palette, error);

  if (get_element (get_member (first, "colors"), 0))
    return read_colors (get_member (first, "colors"), palette, error);

  if (first != root)
    return read_colors (root, palette, error);

  named = list_named_colors (root);
  if (named)
    return read_colors (named, palette, error);

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("The file has no colours. In JSON they belong in an "
                        "array called “colors”."));
}
