/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the plug-in's procedures have in common. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"
#include "lookup/look-config.h"

/* What a procedure is asked to do, and where its answer goes. */
typedef struct
{
  GimpRunMode          run_mode;
  GimpImage           *image;     /* NULL unless it is a procedure for images */
  GimpDrawable       **drawables; /* likewise */
  GimpProcedureConfig *config;    /* from dapple_config_new_for_call() */
  GValue              *result;    /* NULL if it returns nothing */
} DappleCall;

/* FALSE with no error means that the user has cancelled. */
typedef gboolean DappleRunFunc (const DappleCall *call, GError **error);

#define DAPPLE_FOR_LAYERS                                                      \
  (GIMP_PROCEDURE_SENSITIVE_DRAWABLE | GIMP_PROCEDURE_SENSITIVE_DRAWABLES)
#define DAPPLE_FOR_NO_IMAGE GIMP_PROCEDURE_SENSITIVE_ALWAYS

typedef enum
{
  DAPPLE_RETURNS_NOTHING,
  DAPPLE_RETURNS_IMAGE,
  DAPPLE_RETURNS_LAYER,
  DAPPLE_RETURNS_PALETTE,
  DAPPLE_RETURNS_STRING,
  DAPPLE_RETURNS_INT,
} DappleResultKind;

/* Its texts are untranslated. */
typedef struct
{
  const gchar   *name;
  DappleRunFunc *run;

  /* What its first arguments are: a run mode, an image and drawables; with
   * DAPPLE_FOR_NO_IMAGE a run mode; and with 0 none of those.
   */
  gint sensitivity;

  const gchar *menu_label; /* or NULL */
  const gchar *blurb, *help;

  /* For dapple_procedure_add_arguments(), and any that come after them. */
  const DappleArgument *tables[10]; /* the last stays NULL */
  void (*add_arguments) (GimpProcedure *procedure);

  struct
  {
    DappleResultKind kind;
    const gchar     *name, *label, *help;
  } result;
} DappleProcedure;

extern const DappleProcedure dapple_batch_procedure, dapple_compare_procedure,
    dapple_dither_procedure, dapple_dither_layer_procedure,
    dapple_fade_procedure, dapple_new_image_procedure,
    dapple_palette_colors_procedure, dapple_palette_extract_procedure,
    dapple_palette_import_procedure, dapple_ramps_procedure,
    dapple_scene_procedure, dapple_shader_procedure,
    dapple_update_guide_procedure;

GimpProcedure *dapple_procedure_new (GimpPlugIn            *plug_in,
                                     const DappleProcedure *definition);

/* Shows the @lines, if there are any. A dialog has shown them as hints. */
void dapple_warn_script (GimpRunMode run_mode, const gchar *lines);

/* The same for what a @job that is decided ignores, any @guide included. */
void dapple_warn_script_of_job (GimpRunMode      run_mode,
                                const DappleJob *job,
                                GimpDrawable    *guide);
