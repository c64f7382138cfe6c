/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "shader/export.h"

#include <glib/gi18n-lib.h>

#include "batch/output.h"
#include "batch/png-write.h"
#include "core/error.h"
#include "formats/path.h"
#include "lookup/lookup.h"
#include "shader/plan-values.h"

#define MAX_ROWS        256
#define MAX_FILES       4
#define MAX_NAME_LENGTH 200

/* Nothing else of a title goes into a comment, so that none can end it. */
#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " -_.,'"

static const DappleChoice engine_choices[] = {
  { "godot", N_("Godot 4") },
  { "love", N_("LÖVE 11") },
  { "glsl", N_("GLSL ES 3.00") },
  { NULL, NULL },
};

const DappleArgument dapple_shader_table[] = {
  {
      .name = "engine",
      .label = N_("_Engine"),
      .help = N_("What the shader is for"),
      DAPPLE_CHOICE (DappleShaderOptions,
                     engine,
                     engine_choices,
                     DAPPLE_ENGINE_GODOT),
      .revision = DAPPLE_REVISION_0_3,
  },
  {
      .name = "output-folder",
      .label = N_("Output fol_der"),
      .help = N_("Where the results go. It is made if it is missing"),
      DAPPLE_TEXT (DappleShaderOptions, output_folder, ""),
      .revision = DAPPLE_REVISION_0_3,
  },
  {
      .name = "name",
      .label = N_("_Name"),
      .help = N_("What the names of the files start with"),
      DAPPLE_TEXT (DappleShaderOptions, name, "dapple"),
      .revision = DAPPLE_REVISION_0_3,
  },
  {
      .name = "palettes",
      .label = N_("_Palettes to swap to"),
      .help = N_(
          "Palettes with semicolons between them, for the shader’s “row” from 1 on. One that is several times as long as “palette” gives several rows."),
      DAPPLE_TEXT (DappleShaderOptions, palettes, ""),
      .revision = DAPPLE_REVISION_0_3,
  },
  {
      .name = "overwrite",
      .label = N_("O_verwrite outputs"),
      .help = N_("Replace files that exist"),
      DAPPLE_BOOLEAN (DappleShaderOptions, overwrite, FALSE),
      .revision = DAPPLE_REVISION_0_3,
  },
  { 0 },
};

typedef struct
{
  /* How the body passes a picture to the engine's own dapple_read(). */
  const gchar *parameters, *arguments;

  struct
  {
    const gchar *suffix;
    const gchar *template; /* NULL for the tables */
  } files[MAX_FILES + 1];
} Engine;

static const Engine engines[] = {
  [DAPPLE_ENGINE_GODOT] = { "sampler2D picture, vec4 tint, bool is_screen",
                            "picture, tint, is_screen",
                            { { "-tables.png.import", "godot.import" },
                              { "-tables.png", NULL },
                              { ".gdshader", "godot.gdshader" },
                              { ".tres", "godot.tres" } } },
  [DAPPLE_ENGINE_LOVE] = { "Image picture, vec4 tint",
                           "picture, tint",
                           { { "-tables.png", NULL },
                             { ".lua", "love.lua" } } },
  [DAPPLE_ENGINE_GLSL] = { "highp sampler2D picture, bool is_flipped",
                           "picture, is_flipped",
                           { { "-tables.png", NULL },
                             { ".glsl", "glsl.glsl" },
                             { ".html", "glsl.html" } } },
};

void
dapple_shader_options_clear (DappleShaderOptions *options)
{
  dapple_arguments_clear (dapple_shader_table, options);
}

static gboolean
check_names (const DappleShaderOptions *options, GError **error)
{
  if (dapple_text_is_blank (options->output_folder))
    return dapple_fail_at (
        error, "output-folder", DAPPLE_ERROR_INVALID,
        _("Set “output-folder” to where the shader should go."));

  if (strlen (options->name) > MAX_NAME_LENGTH ||
      g_regex_match_simple ("^([.\\s]|$)|[\\\\/:*?\"<>|\\p{Cc}]", options->name,
                            0, 0))
    return dapple_fail_at (
        error, "name", DAPPLE_ERROR_INVALID,
        _("“name” must suit a file: up to %d letters, with no dot or space at its start, and none of %s"),
        MAX_NAME_LENGTH, "\\ / : * ? \" < > |");

  if (options->engine == DAPPLE_ENGINE_LOVE && strchr (options->name, '.'))
    return dapple_fail_at (
        error, "name", DAPPLE_ERROR_INVALID,
        _("LÖVE would take a dot in “name” for a folder. Leave it out."));

  return TRUE;
}

static void
add_title (GString *titles, guint row, const gchar *text)
{
  g_autofree gchar *name = dapple_lookup_palette_name (text);
  g_autofree gchar *ascii = g_str_to_ascii (name ? name : text, "C");

  g_string_append_printf (titles, "%s//           %u  %.60s", row ? "\n" : "",
                          row, g_strcanon (ascii, PLAIN, ' '));
}

static gboolean
add_rows (GArray      *rows,
          GString     *titles,
          const gchar *text,
          gint         length,
          GError     **error)
{
  DapplePalette strip;

  if (! dapple_lookup_palette (text, &strip, error))
    return dapple_blame (error, "palettes");

  if (strip.n_colors % length != 0)
    return dapple_fail_at (
        error, "palettes", DAPPLE_ERROR_INVALID,
        _("A swap needs palettes of equal length, but “%s” has a length of %d and “palette” of %d. Add or remove colours."),
        text, strip.n_colors, length);

  if (rows->len + strip.n_colors / length > MAX_ROWS)
    return dapple_fail_at (
        error, "palettes", DAPPLE_ERROR_LIMIT,
        _("“palettes” has more than %d rows, which is the limit."), MAX_ROWS);

  for (gint start = 0; start < strip.n_colors; start += length)
    {
      DapplePalette row = { .n_colors = length };

      memcpy (row.colors, strip.colors + start, length * sizeof (DappleColor));
      add_title (titles, g_array_append_val (rows, row)->len, text);
    }

  return TRUE;
}

static GArray *
find_rows (const DapplePlan *plan,
           const gchar      *list,
           DappleValues     *values,
           GError          **error)
{
  g_auto (GStrv)      texts = g_strsplit_set (list, ";\n", -1);
  g_autoptr (GArray)  rows = g_array_new (FALSE, FALSE, sizeof (DapplePalette));
  g_autoptr (GString) titles = g_string_new (NULL);

  add_title (titles, 0, dapple_plan_get_settings (plan)->palette);
  for (gchar **text = texts; *text; text++)
    if (*g_strstrip (*text) &&
        ! add_rows (rows, titles, *text,
                    dapple_plan_get_palette (plan)->n_colors, error))
      return NULL;

  dapple_values_set (values, "ROWS", "%s", titles->str);
  dapple_values_set (values, "LAST_ROW", "%u", rows->len);

  return g_steal_pointer (&rows);
}

static gchar *
get_path (const DappleShaderOptions *options, gint file)
{
  g_autofree gchar *folder = dapple_path_from_text (options->output_folder);
  g_autofree gchar *name = g_strconcat (
      options->name, engines[options->engine].files[file].suffix, NULL);

  return g_build_filename (folder, name, NULL);
}

static gchar *
list_files (const DappleShaderOptions *options, gboolean only_existing)
{
  const Engine *engine = &engines[options->engine];
  GString      *names = g_string_new (NULL);

  for (gint i = 0; engine->files[i].suffix; i++)
    {
      g_autofree gchar *path = get_path (options, i);

      if (! only_existing ||
          g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        g_string_append_printf (names, "%s%s%s", names->len ? ", " : "",
                                options->name, engine->files[i].suffix);
    }

  return g_string_free (names, FALSE);
}

gchar *
dapple_shader_list_existing (const DappleShaderOptions *options)
{
  return list_files (options, TRUE);
}

static gboolean
check_room (const DappleShaderOptions *options, GError **error)
{
  g_autofree gchar *existing = list_files (options, TRUE);

  return options->overwrite || ! *existing ||
         dapple_fail_at (
             error, "overwrite", DAPPLE_ERROR_REFUSED,
             _("These files exist already: %s. Choose another “name”, or set “overwrite”."),
             existing);
}

/* Opaque, because engines and browsers change the colours under soft alpha. */
static void
get_texels (gint y, guint8 *row, gconstpointer texels)
{
  for (gint x = 0; x < DAPPLE_TABLES_WIDTH; x++)
    ((DappleWord *) row)[x] = GUINT32_TO_BE (
        ((const guint32 *) texels)[y * DAPPLE_TABLES_WIDTH + x] << 8 | 255);
}

static GByteArray *
make_file (const gchar *template,
           DappleValues *values,
           const GArray *texels,
           GError      **error)
{
  gchar *text;

  if (! template)
    return dapple_png_encode (
        &(DapplePngPicture) { .width = DAPPLE_TABLES_WIDTH,
                              .height = (gint) texels->len /
                                        DAPPLE_TABLES_WIDTH,
                              .transparent_index = -1,
                              .get_row = get_texels,
                              .data = texels->data },
        error);

  text = dapple_template_fill (template, values);

  return g_byte_array_append (
      g_byte_array_new_take ((guint8 *) text, strlen (text)),
      (const guint8 *) "\n", 1);
}

static void
add_parts (DappleValues              *values,
           const DappleSettings      *settings,
           const DappleShaderOptions *options)
{
  dapple_values_set (values, "NAME", "%s", options->name);
  dapple_values_set (values, "VERSION", DAPPLE_VERSION);
  dapple_values_set (
      values, "MAPPING", "%s",
      dapple_setting_find ("mapping")->choices[settings->mapping].name);
  dapple_values_set (
      values, "PATTERN", "%s",
      dapple_setting_find ("pattern")->choices[settings->pattern].name);
  dapple_values_set (values, "PARAMETERS", "%s",
                     engines[options->engine].parameters);
  dapple_values_set (values, "ARGUMENTS", "%s",
                     engines[options->engine].arguments);
  g_hash_table_insert (values, "ABOUT",
                       dapple_template_fill ("about.txt", values));
  g_hash_table_insert (values, "BODY",
                       dapple_template_fill ("body.glsl", values));
}

gchar *
dapple_shader_export (const DappleSettings      *settings,
                      const DappleResources     *resources,
                      const DappleShaderOptions *options,
                      GError                   **error)
{
  const Engine               *engine = &engines[options->engine];
  g_autoptr (DappleValues)    values = dapple_values_new ();
  g_autoptr (DapplePlan)      plan = NULL;
  g_autoptr (GArray)          rows = NULL;
  g_auto (DappleShaderTables) tables = { 0 };

  if (! check_names (options, error) ||
      ! (plan = dapple_plan_new (settings, resources, error)) ||
      ! (rows = find_rows (plan, options->palettes, values, error)) ||
      ! check_room (options, error))
    return NULL;

  dapple_shader_tables_init (&tables, plan, rows);
  dapple_values_add_plan (values, plan, &tables,
                          resources->source_palette.n_colors > 0);
  add_parts (values, dapple_plan_get_settings (plan), options);

  for (gint i = 0; engine->files[i].suffix; i++)
    {
      g_autofree gchar      *path = get_path (options, i);
      g_autoptr (GByteArray) bytes = make_file (engine->files[i].template,
                                                values, tables.texels, error);

      if (! bytes || ! dapple_output_write (path, bytes, error))
        return NULL;
    }

  return list_files (options, FALSE);
}
