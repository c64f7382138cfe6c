/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A batch's input as its dialog knows it: the files, their sets, and the frames
 * that the preview steps through.
 */

#pragma once

#include <libgimp/gimp.h>

#include "batch/sets.h"

typedef struct
{
  DappleInput *file;
  gint         layer;
  guint        set;
} DappleFolderFrame;

typedef struct
{
  gchar       *input, *output_folder;
  gboolean     recursive;
  DappleLayers layers;
  GAsyncQueue *requests; /* if it is measured. Otherwise each file is a set. */

  /* Once it is searched. It has one of the two, unless no input is given. */
  GPtrArray *inputs;
  GError    *error;

  /* Once it is arranged. */
  GPtrArray *members; /* the files that are dithered */
  GPtrArray *sets;
  GArray    *frames; /* set by set, and in each by name */
  GArray    *starts; /* each set's first frame, and then the end */

} DappleFolder;

DappleFolder *dapple_folder_new (GimpProcedureConfig *config,
                                 GAsyncQueue         *requests);
void          dapple_folder_free (DappleFolder *folder);

/* For a DappleWorker, while any requests are served. A path that is half typed
 * may stand for a whole disk.
 */
void dapple_folder_search (gpointer folder, GCancellable *cancellable);

void dapple_folder_arrange (DappleFolder      *folder,
                            const DappleRules *rules,
                            DappleTogether     together,
                            gboolean           has_machine);

/* These two call GIMP. */
DapplePictures *dapple_folder_read (const DappleFolder *folder,
                                    const DappleInput  *file,
                                    GError            **error);

/* As the batch will make it. It keeps nothing of the folder or the @recipes. */
DappleSurvey *dapple_folder_survey (const DappleFolder *folder,
                                    guint               set,
                                    DappleRecipes      *recipes);
