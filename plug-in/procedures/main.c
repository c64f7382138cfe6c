/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The plug-in, and the list of its procedures. */

#include "image/effect/module.h"
#include "procedures/procedure.h"

G_DECLARE_FINAL_TYPE (DapplePlugIn, dapple_plug_in, DAPPLE, PLUG_IN, GimpPlugIn)

struct _DapplePlugIn
{
  GimpPlugIn parent_instance;
};

G_DEFINE_FINAL_TYPE (DapplePlugIn, dapple_plug_in, GIMP_TYPE_PLUG_IN)

static const DappleProcedure *const procedures[] = {
  &dapple_dither_procedure,         &dapple_compare_procedure,
  &dapple_palette_colors_procedure, &dapple_palette_extract_procedure,
  &dapple_palette_import_procedure, &dapple_batch_procedure,
  &dapple_fade_procedure,           &dapple_scene_procedure,
  &dapple_ramps_procedure,          &dapple_new_image_procedure,
  &dapple_shader_procedure,         &dapple_dither_layer_procedure,
  &dapple_update_guide_procedure,
};

static GList *
query_procedures (GimpPlugIn *plug_in G_GNUC_UNUSED)
{
  GList *names = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (procedures); i++)
    names = g_list_append (names, g_strdup (procedures[i]->name));

  return names;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const gchar *name)
{
  gegl_init (NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (procedures); i++)
    if (g_str_equal (procedures[i]->name, name))
      return dapple_procedure_new (plug_in, procedures[i]);

  return NULL;
}

static void
ignore (const gchar *domain  G_GNUC_UNUSED,
        GLogLevelFlags level G_GNUC_UNUSED,
        const gchar *message G_GNUC_UNUSED,
        gpointer data        G_GNUC_UNUSED)
{
}

/* GIMP closes the pipe once it has the results. All that libgimp does from here
 * on is to write a goodbye to it, and to warn that it is broken.
 */
static void
quit (GimpPlugIn *plug_in G_GNUC_UNUSED)
{
  g_log_set_handler ("LibGimp", G_LOG_LEVEL_WARNING, ignore, NULL);
}

static void
dapple_plug_in_class_init (DapplePlugInClass *klass)
{
  GIMP_PLUG_IN_CLASS (klass)->quit = quit;
  GIMP_PLUG_IN_CLASS (klass)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (klass)->create_procedure = create_procedure;
}

static void
dapple_plug_in_init (DapplePlugIn *plug_in G_GNUC_UNUSED)
{
}

/* Runs before libgimp starts babl or any thread. */
static GType
prepare_plug_in (void)
{
  /* At its first 8-bit conversion, babl would fill 340 MB to time its lookup
   * tables, which no short run earns back.
   */
  g_setenv ("BABL_LUT", "0", FALSE);
  dapple_module_leave_all_to_gimp ();

  return dapple_plug_in_get_type ();
}

/* On Windows this defines a WinMain() that ignores its parameters. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
GIMP_MAIN (prepare_plug_in ())
