/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the plug-in's procedures have in common. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"
#include "lookup/look-config.h"

/* Each procedure's file defines one of these. */
typedef GimpProcedure *DappleCreateFunc (GimpPlugIn  *plug_in,
                                         const gchar *name);

DappleCreateFunc dapple_create_batch;
DappleCreateFunc dapple_create_compare;
DappleCreateFunc dapple_create_dither;
DappleCreateFunc dapple_create_dither_layer;
DappleCreateFunc dapple_create_fade;
DappleCreateFunc dapple_create_new_image;
DappleCreateFunc dapple_create_palette_colors;
DappleCreateFunc dapple_create_palette_extract;
DappleCreateFunc dapple_create_palette_import;
DappleCreateFunc dapple_create_ramps;
DappleCreateFunc dapple_create_scene;
DappleCreateFunc dapple_create_shader;
DappleCreateFunc dapple_create_update_guide;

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

GimpProcedure *dapple_procedure_new (GimpPlugIn    *plug_in,
                                     const gchar   *name,
                                     DappleRunFunc *run);

/* The same for images of any type, with a menu entry unless @menu_label is
 * NULL, and sensitive as the GimpProcedureSensitivityMask says.
 */
GimpProcedure *dapple_image_procedure_new (GimpPlugIn    *plug_in,
                                           const gchar   *name,
                                           DappleRunFunc *run,
                                           const gchar   *menu_label,
                                           gint           sensitivity);

/* Puts it in the menu that all of Dapple's entries share. */
void dapple_procedure_add_to_menu (GimpProcedure *procedure,
                                   const gchar   *label,
                                   gint           sensitivity);

/* Sets the texts, which are translated already, and the attribution. */
void dapple_procedure_describe (GimpProcedure *procedure,
                                const gchar   *blurb,
                                const gchar   *help);

/* Shows the @lines, if there are any. A dialog has shown them as hints. */
void dapple_warn_script (GimpRunMode run_mode, const gchar *lines);

/* The same for what a @job that is decided ignores, any @guide included. */
void dapple_warn_script_of_job (GimpRunMode      run_mode,
                                const DappleJob *job,
                                GimpDrawable    *guide);
