/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* A look: values for some of the arguments that decide a result, and its file.
 *
 *   [Dapple Look]
 *   version = 1
 *   palette = 0f0f1b 565a75 c6b7be fafbf6
 *   pixel-size = 2
 */

#pragma once

#include "core/settings.h"
#include "formats/lines.h"

#define DAPPLE_LOOK_SUFFIX ".dapple"
#define DAPPLE_LOOK_HEADER "[Dapple Look]"

typedef enum
{
  DAPPLE_TOGETHER_AUTO,
  DAPPLE_TOGETHER_FOLDER,
  DAPPLE_TOGETHER_ALL,
  DAPPLE_TOGETHER_NONE,
} DappleTogether;

/* What a look says of a batch's files. */
typedef struct
{
  DappleTogether together;
  gchar         *rules; /* the rest of its file, which formats/rules.h reads */
} DappleSetOptions;

extern const DappleArgument dapple_sets_table[];

/* A look may hold any row of these. The first is the settings, and NULL ends
 * them.
 */
extern const DappleArgument *const dapple_look_tables[];

typedef struct
{
  const DappleArgument *argument;
  gdouble               number; /* as dapple_argument_get_number() gives it */
  gchar                *text;   /* or this, for a text */
  gint                  line;   /* of its file, or 0 */
  const gchar *retired;         /* the mapping that it named, if that is gone */
} DappleLookValue;

/* Of DappleLookValue, with at most one for each argument. */
typedef GArray DappleLook;

DappleLook *dapple_look_new (void);

/* NULL if the look says nothing of that argument. */
DappleLookValue *dapple_look_find (const DappleLook *look, const gchar *name);

/* Gives the argument of @row a @text or a @number, in place of any other. */
void dapple_look_set (DappleLook           *look,
                      const DappleArgument *row,
                      const gchar          *text,
                      gdouble               number);
void dapple_look_remove (DappleLook *look, const gchar *name);

/* Whether the @value is its argument's default. */
gboolean dapple_look_value_is_default (const DappleLookValue *value);

/* Changes those @values of a @table that the look holds. */
void dapple_look_fill (const DappleLook     *look,
                       const DappleArgument *table,
                       gpointer              values);

/* An error gives the line. */
DappleLook *dapple_look_parse (const guint8 *data, gsize size, GError **error);

/* In the order of the tables, so that equal looks have equal texts. */
gchar *dapple_look_to_text (const DappleLook *look);

/* Single lines, which rules have too. Beside the rows of the tables, a line may
 * set the @extra one.
 */
const gchar *dapple_look_next_line (DappleLines *lines);
gboolean     dapple_look_add_line (DappleLook           *look,
                                   const gchar          *line,
                                   gint                  number,
                                   const DappleArgument *extra,
                                   GError              **error);
gchar       *dapple_look_value_to_line (const DappleLookValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleLook, g_array_unref)
