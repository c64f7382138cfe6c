/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A batch's input as its dialog knows it: the files, their sets, and the frames
 * that the preview steps through.
 */

#pragma once

#include "batch/sets.h"

typedef struct
{
  DappleInput *file;
  gint         layer;
  guint        set;
} DappleFolderFrame;

typedef struct
{
  GPtrArray   *inputs;
  DappleLayers layers;
  gboolean     is_measured;

  /* Once it is arranged. */
  GPtrArray *members; /* the files that are dithered */
  GPtrArray *sets;
  GArray    *frames; /* set by set, and in each by name */
  GArray    *starts; /* each set's first frame, and then the end */

} DappleFolder;

/* It takes over the @inputs. */
DappleFolder *dapple_folder_new (GPtrArray *inputs, DappleLayers layers);
void          dapple_folder_free (DappleFolder *folder);

/* Reads every file, on any thread, while the @requests are served. Until then
 * each is a set of its own.
 */
void dapple_folder_measure (DappleFolder *folder,
                            GAsyncQueue  *requests,
                            GCancellable *cancellable);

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
