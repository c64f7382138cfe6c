/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* Looks by name: the user's own, which are files in one folder, and the
 * built-in ones.
 */

#pragma once

#include "formats/look.h"

typedef struct
{
  const gchar *name;     /* in English, for _() */
  const gchar *settings; /* the lines of its file */
} DappleBuiltInLook;

/* A NULL name ends them. */
extern const DappleBuiltInLook dapple_built_in_looks[];

DappleLook *dapple_look_new_built_in (const DappleBuiltInLook *built_in);

/* Tries a saved look's name, a built-in one's and a path, in that order. */
DappleLook *dapple_lookup_look (const gchar *text, GError **error);

/* It also fails if a palette or pattern in the file cannot be had. */
DappleLook *dapple_look_read_file (const gchar *path, GError **error);
gboolean    dapple_look_write_file (const DappleLook *look,
                                    const gchar      *path,
                                    GError          **error);

/* The folder, which is made if it is missing; and its looks, in order. */
gchar *dapple_looks_get_folder (void);
GStrv  dapple_looks_list_names (void);

/* The file that a saved look has or would have. Names that differ only in case
 * are one, as they are on some systems.
 */
gchar *dapple_looks_get_path (const gchar *name);

/* Whether @name can be a saved look's, on any system. */
gboolean dapple_looks_check_name (const gchar *name, GError **error);

/* Where the main dialog leaves its last settings. */
gchar *dapple_looks_get_last_path (void);
