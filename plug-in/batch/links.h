/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The links by which `together` `auto` finds the sets within a folder. */

#pragma once

#include "batch/likeness.h"

typedef struct
{
  const gchar          *name; /* of its file, in UTF-8 */
  const DappleLikeness *likeness;
  guint                 root; /* the first of those that it is linked with */
} DappleLinked;

/* Sets every root. */
void dapple_link (DappleLinked *files, guint count);
