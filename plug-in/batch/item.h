/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One input on its way out. Only one thread at a time works on an item. */

#pragma once

#include "batch/export.h"
#include "batch/output.h"
#include "batch/sets.h"

/* What the items of a batch have in common. */
typedef struct
{
  DappleFileReader reader;
  DappleOutputs    outputs;
  DappleWarnings  *warnings;
  gboolean         numbers_files; /* there are files for each layer */
  gint             kept_kib;      /* atomic */
} DappleItemContext;

typedef struct
{
  DappleMember          member; /* first, so that a set's members are items */
  DappleItemContext    *context;
  const DappleExporter *exporter; /* NULL if it is copied */
  DappleJob            *job; /* as its set has decided, until it is written */
  GError               *error;

  /*< private >*/
  DapplePictures *kept;
  GByteArray     *gif;
  gint            n_pictures;
} DappleItem;

void dapple_item_clear (DappleItem *item);

/* What its outputs are called before their suffix. Pictures count from 1. */
gchar *dapple_item_get_stem (const DappleItem *item, gint picture);

/* Its DappleOutputFiles, with no bytes. */
GArray *dapple_item_list_files (const DappleItem *item);

/* Gives it a likeness, or an error. */
void dapple_item_measure (DappleItem *item);

/* Gives all the items of a @set their job. */
void dapple_items_decide (const DappleSet *set);

/* Writes its files, or sets its error. With no job, it decides for itself. */
void dapple_item_write (DappleItem *item);

/* The same for some @items of a machine, whose tiles are settled together. With
 * a @bank_stem they share those too, in files whose names start so.
 */
void dapple_items_write_together (const DappleSet *items,
                                  const gchar     *bank_stem);
