/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a batch does with its inputs, on any thread. */

#pragma once

#include "batch/file-reader.h"
#include "batch/output.h"
#include "batch/sets.h"

/* What all steps have in common. */
typedef struct
{
  DappleFileReader reader;
  DappleOutputs    outputs;
  gboolean         numbers_files; /* there are files for each layer */
  gint             kept_kib;      /* atomic */
} DappleBatch;

/* What the outputs of a @picture, from 1, are called before their suffix. */
gchar *dapple_batch_get_stem (const DappleBatch *batch,
                              const DappleInput *input,
                              gint               picture);

/* Gives the @input a likeness, or an error. */
void dapple_batch_measure (DappleBatch *batch, DappleInput *input);

/* Gives all of a @set their job. */
void dapple_batch_decide (DappleBatch *batch, const DappleSet *set);

/* Writes its files, or sets its error. With no job, it decides for itself. */
void dapple_batch_write (DappleBatch *batch, DappleInput *input);

/* The same for some @inputs of a machine, whose tiles are settled together.
 * With a @bank_stem they share those too, in files whose names start so.
 */
void dapple_batch_write_together (DappleBatch     *batch,
                                  const DappleSet *inputs,
                                  const gchar     *bank_stem);
