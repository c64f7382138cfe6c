/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A dialog's values as a Script-Fu call. */

#include "formats/look.h"
#include "image/call.h"
#include "ui/parts.h"

#include <glib/gi18n-lib.h>

/* Script-Fu 3.0 reads no literal of 1,024 bytes, and a character has up to 4.
 */
#define MAX_LITERAL_LENGTH 240

static void
append_literal (GString *script, const gchar *text, const gchar *end)
{
  g_autoptr (GString) escaped = g_string_new_len (text, end - text);

  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, "\"", "\\\"", 0);
  g_string_replace (escaped, "\n", "\\n", 0);
  g_string_replace (escaped, "\r", "\\r", 0);
  g_string_append_printf (script, "\"%s\"", escaped->str);
}

static void
append_string (GString *script, const gchar *text)
{
  glong length = g_utf8_strlen (text, -1);

  if (length <= MAX_LITERAL_LENGTH)
    {
      append_literal (script, text, text + strlen (text));
      return;
    }

  g_string_append (script, "(string-append");
  for (; length > 0; length -= MAX_LITERAL_LENGTH)
    {
      const gchar *end =
          g_utf8_offset_to_pointer (text, MIN (length, MAX_LITERAL_LENGTH));

      g_string_append_c (script, ' ');
      append_literal (script, text, end);
      text = end;
    }
  g_string_append_c (script, ')');
}

static void
append_value (GString *script, const GValue *value)
{
  g_autofree gchar *number = NULL;

  if (G_VALUE_HOLDS_STRING (value))
    append_string (
        script, g_value_get_string (value) ? g_value_get_string (value) : "");
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_string_append (script, g_value_get_boolean (value) ? "TRUE" : "FALSE");
  else if (G_VALUE_HOLDS_INT (value))
    g_string_append_printf (script, "%d", g_value_get_int (value));
  else if (G_VALUE_HOLDS_DOUBLE (value))
    g_string_append (
        script, number = dapple_number_to_text (g_value_get_double (value)));
  else
    g_string_append_printf (script, "%d",
                            gimp_item_get_id (g_value_get_object (value)));
}

/* The dialog's new image is a procedure of its own in a script. */
static GimpProcedure *
find_procedure (GimpProcedureConfig *config)
{
  return dapple_config_has_output (config, "new-image") ?
             gimp_pdb_lookup_procedure (gimp_get_pdb (),
                                        "plug-in-dapple-new-image") :
             gimp_procedure_config_get_procedure (config);
}

/* It names the palette and whatever differs from its default. The @image and
 * its @drawables, unless NULL, go in by number, so the call runs as it is in
 * this GIMP's console.
 */
static gchar *
write_call (GimpProcedureConfig *config,
            GimpImage           *image,
            GimpDrawable       **drawables)
{
  GimpProcedure *procedure = find_procedure (config);
  gint           n_arguments;
  GParamSpec   **arguments = gimp_procedure_get_arguments (procedure,
                                                           &n_arguments);
  GString       *script = g_string_new (NULL);

  g_string_printf (script, "(%s", gimp_procedure_get_name (procedure));

  if (image)
    {
      g_string_append_printf (script, " #:image %d #:drawables (vector",
                              gimp_image_get_id (image));
      for (gsize i = 0; drawables[i]; i++)
        g_string_append_printf (script, " %d",
                                gimp_item_get_id (GIMP_ITEM (drawables[i])));
      g_string_append_c (script, ')');
    }

  for (gint i = 0; i < n_arguments; i++)
    {
      const gchar    *name = arguments[i]->name;
      g_auto (GValue) value = G_VALUE_INIT;

      if (g_strv_contains (
              (const gchar *[]) { "run-mode", "image", "drawables", NULL },
              name))
        continue;

      g_object_get_property (G_OBJECT (config), name, &value);
      if (dapple_config_is_default (G_OBJECT (config),
                                    g_object_class_find_property (
                                        G_OBJECT_GET_CLASS (config), name)) &&
          ! g_str_equal (name, "palette"))
        continue;

      /* A scene's material may choose `custom` for itself. */
      if (g_str_equal (name, "custom-pattern") &&
          gimp_procedure_config_get_choice_id (config, "pattern") !=
              DAPPLE_PATTERN_CUSTOM &&
          ! dapple_config_find_argument (config, "materials"))
        continue;

      g_string_append_printf (script, " #:%s ", name);
      append_value (script, &value);
    }

  return g_string_free (g_string_append_c (script, ')'), FALSE);
}

void
dapple_script_copy (DappleDialog *dialog)
{
  DappleModel      *model = dialog->model;
  GtkClipboard     *clipboard = gtk_clipboard_get (GDK_SELECTION_CLIPBOARD);
  g_autofree gchar *script = NULL;

  dapple_model_update (model);
  script = write_call (model->config, model->image, model->drawables);
  gtk_clipboard_set_text (clipboard, script, -1);

  /* So that it outlives the plug-in, where there is a clipboard manager. */
  gtk_clipboard_store (clipboard);
  if (! model->error)
    dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_INFO,
                       _("The call is on the clipboard."));
}
