/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a batch knows about the types of picture file. */

#pragma once

#include <glib.h>

/* What the layers are that GIMP makes of a file. */
typedef enum
{
  DAPPLE_STACK_LAYERS, /* parts of one picture */
  DAPPLE_STACK_PAGES,  /* whole pictures: pages, or the frames of a film */
  DAPPLE_STACK_SIZES,  /* one picture in several sizes */
} DappleStack;

/* Whether a folder's files of this type are taken. */
typedef enum
{
  DAPPLE_TAKEN_ALWAYS,
  DAPPLE_TAKEN_IF_ALONE, /* unless another input has the same stem */
  DAPPLE_TAKEN_NEVER,
} DappleTaken;

typedef struct
{
  const gchar *extensions;
  DappleTaken  taken;
  DappleStack  stack;

  /* gimp-file-load empties a loader's choices in GIMP 3.0, and so fails. A
   * loader that has any is named here, and is called directly.
   */
  const gchar *loader;

  const gchar
      *program; /* whose own kind of file it is, if GIMP cannot open it */
} DappleFileType;

/* In lower case and with no dot before it, such as "png" or "xcf.gz". */
gchar *dapple_name_get_extension (const gchar *name);

/* NULL if the extension is not a picture's. */
const DappleFileType *dapple_file_type_from_name (const gchar *name);


