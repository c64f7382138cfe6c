/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-fade */

#include "core/fade.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/drawable.h"
#include "image/frames.h"
#include "image/indexed.h"
#include "lookup/lookup.h"
#include "procedures/batch/open.h"
#include "procedures/fade-dialog.h"
#include "procedures/procedure.h"
#include "ui/model/automatic.h"

/* GIMP's animation exporters read this from a layer's name. */
#define FRAME_TAGS "(100ms) (replace)"

/* In the order of DappleFadeGoal. */
static const DappleChoice goals[] = {
  { "dark", N_("The darkest colour") },
  { "light", N_("The lightest colour") },
  { "transparent", N_("Transparent") },
  { NULL, NULL },
};

typedef struct
{
  gint           n_frames;
  DappleFadeGoal goal;
} Options;

static const DappleArgument arguments[] = {
  {
      .name = "frames",
      .label = N_("Fram_es"),
      .help = N_("How many frames, with the first and the "
                 "last"),
      DAPPLE_NUMBER (Options, n_frames, INT, 2, DAPPLE_MAX_FRAMES, 8),
  },
  {
      .name = "to",
      .label = N_("Fa_de to"),
      .help = N_("What is left in the last frame"),
      DAPPLE_CHOICE (Options, goal, goals, 0),
  },
  { 0 },
};

/* The pixels that the filter would dither, after it has made the image RGB. */
static gboolean
read_drawable (GimpDrawable        *drawable,
               const DapplePalette *palette,
               DappleOwnedView     *view,
               GError             **error)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GimpLayer *layer;
  gboolean   done;

  if (! GIMP_IS_LAYER (drawable) || ! gimp_drawable_is_gray (drawable) ||
      ! dapple_image_needs_rgb (image, palette))
    return dapple_view_init_from_drawable (view, drawable, error);

  image = gimp_image_duplicate (image);
  gimp_image_convert_rgb (image);
  layer = gimp_image_get_layer_by_tattoo (
      image, gimp_item_get_tattoo (GIMP_ITEM (drawable)));
  done = dapple_view_init_from_drawable (
      view, layer ? GIMP_DRAWABLE (layer) : drawable, error);
  gimp_image_delete (image);

  return done;
}

static GimpImage *
make_fade (GimpDrawable       **drawables,
           GimpProcedureConfig *config,
           GError             **error)
{
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };
  g_auto (DappleOwnedView) layer = { 0 };
  g_autoptr (DappleFade)   fade = NULL;
  GimpImage               *image;
  Options                  options;

  dapple_arguments_init_from_config (arguments, &options, config);
  dapple_settings_init_from_config (&settings, config);
  if (! dapple_lookup_resources (&settings, &resources, error) ||
      ! read_drawable (drawables[0], &resources.palette, &layer, error) ||
      ! (fade = dapple_fade_new (&settings, &resources, &layer, options.goal,
                                 error)))
    return NULL;

  image = gimp_image_new (layer.rect.width, layer.rect.height, GIMP_RGB);
  gimp_image_undo_disable (image);

  gimp_progress_init (_("Dithering"));
  for (gint i = 0; i < options.n_frames; i++)
    {
      gdouble progress = (gdouble) i / (options.n_frames - 1);

      dapple_image_add_frame (image, dapple_fade_advance (fade, progress),
                              FRAME_TAGS);
      gimp_progress_update (progress);
    }
  gimp_progress_end ();
  gimp_image_undo_enable (image);

  return image;
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GimpValueArray *values;
  GimpImage      *frames;
  GError         *error = NULL;

  if (! drawables || ! drawables[0] || drawables[1])
    return dapple_procedure_finish (
        procedure, g_error_new (DAPPLE_ERROR, DAPPLE_ERROR_REFUSED,
                                _("A fade is made from one layer. Select one, "
                                  "or put several in a group.")));

  if (run_mode == GIMP_RUN_INTERACTIVE &&
      ! dapple_fade_ask (config, image, drawables))
    return dapple_procedure_cancel (procedure);

  frames = make_fade (drawables, config, &error);
  values = dapple_procedure_finish (procedure, error);

  if (frames)
    GIMP_VALUES_SET_IMAGE (values, 1, frames);
  if (frames && run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (frames);

  return values;
}

GimpProcedure *
dapple_create_fade (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure =
      dapple_image_procedure_new (plug_in, name, run, _("Dither a _Fade..."),
                                  GIMP_PROCEDURE_SENSITIVE_DRAWABLE);

  dapple_procedure_describe (
      procedure, _("Make the frames of a fade that stays on a palette"),
      _("Makes a new image with a layer for each frame. The bottom one is the "
        "plain dithered layer, and the top one is fully faded."));

  dapple_procedure_add_arguments (procedure, dapple_settings_table, arguments,
                                  dapple_look_arguments,
                                  dapple_automatic_arguments, NULL);

  gimp_procedure_add_image_return_value (procedure, "image", _("Image"),
                                         _("The new image"), FALSE,
                                         G_PARAM_READWRITE);

  return procedure;
}
