/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The palettes that can be offered by name. */

#pragma once

#include "core/palette.h"

typedef enum
{
  DAPPLE_PALETTE_BUNDLED,
  DAPPLE_PALETTE_USER, /* a file in the user's palette folder */
  DAPPLE_PALETTE_GIMP,
} DapplePaletteKind;

typedef struct
{
  DapplePaletteKind kind;
  gchar            *name;   /* to show */
  gchar            *credit; /* or NULL */
  gchar            *value;  /* to put in the `palette` setting */
} DappleCatalogEntry;

/* An array of DappleCatalogEntry: the bundled palettes, then the files in
 * @user_folder by name, unless it is NULL. No file is opened, so one may yet
 * turn out to be unreadable.
 */
GPtrArray *dapple_catalog_new (const gchar *user_folder);

void dapple_catalog_add (GPtrArray        *catalog,
                         DapplePaletteKind kind,
                         const gchar      *name,
                         const gchar      *credit,
                         const gchar      *value);

/* The path of the first file that a catalog of @folder would call @name, or
 * NULL. It is much faster than making one.
 */
gchar *dapple_catalog_find_file (const gchar *folder, const gchar *name);

/* A file's name without its folder and extension. */
gchar *dapple_catalog_name_file (const gchar *path);

/* The paths of the files whose names start with @prefix, in a person's order.
 */
GPtrArray *dapple_catalog_list_files (const gchar *folder, const gchar *prefix);
