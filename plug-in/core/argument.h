/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Tables of arguments: a row says what one is called, what it may hold, and
 * where its value lies in a struct.
 *
 * Procedure arguments, operation properties, the dialogs and the reference page
 * are all made from such rows.
 */

#pragma once

#include <glib.h>

/* The release that added an argument. Procedures take their arguments revision
 * by revision, so a new row never moves a released one.
 */
typedef enum
{
  DAPPLE_REVISION_0_1,
  DAPPLE_REVISION_0_2,
  DAPPLE_REVISION_0_3,
  DAPPLE_N_REVISIONS,
} DappleRevision;

typedef enum
{
  DAPPLE_KIND_TEXT,
  DAPPLE_KIND_CHOICE,
  DAPPLE_KIND_BOOLEAN,
  DAPPLE_KIND_INT,
  DAPPLE_KIND_DOUBLE,
  DAPPLE_KIND_DRAWABLE, /* optional, never saved, and in no struct */
} DappleKind;

typedef enum
{
  DAPPLE_PER_MATERIAL = 1 << 0,   /* a scene's material can have its own */
  DAPPLE_SHAPES_PATTERN = 1 << 1, /* it changes the tile of thresholds */
  DAPPLE_ADJUSTS_TONE = 1 << 2,   /* it changes pixels before they are mapped */
  DAPPLE_DIALOG_ONLY = 1 << 3,    /* saved with the rest, but not for scripts */
  DAPPLE_ADDS_STEP = 1 << 4,      /* off its default, core/steps.c has work */
  DAPPLE_STEERS_ANALYSIS = 1 << 5, /* `sprite` may find other ramps */
} DappleArgumentFlags;

/* When a setting makes a difference. */
typedef enum
{
  DAPPLE_WHEN_ALWAYS,
  DAPPLE_WHEN_RAMP,
  DAPPLE_WHEN_COLOR,
  DAPPLE_WHEN_DITHERED,
  DAPPLE_WHEN_BAYER,
  DAPPLE_WHEN_NOISE,
  DAPPLE_WHEN_CUSTOM,
  DAPPLE_WHEN_ALPHA_CUT,
  DAPPLE_WHEN_OUTLINED,
  DAPPLE_WHEN_SPRITE,
  DAPPLE_WHEN_CELLS,
} DappleCondition;

/* Lists of these end with a NULL name. A choice's number is its place. */
typedef struct
{
  const gchar *name;
  const gchar *label;
} DappleChoice;

/* A table of these ends with a NULL name. Labels and help are untranslated, and
 * labels carry a mnemonic.
 */
typedef struct
{
  const gchar   *name;
  const gchar   *label;
  const gchar   *help;
  const gchar   *typed_help; /* for the effect, which takes no names or paths */
  DappleRevision revision;
  DappleArgumentFlags flags;
  gsize               offset;
  DappleKind          kind;
  DappleCondition     when;
  gdouble             minimum;
  gdouble             maximum;
  gdouble             initial;
  const gchar        *initial_text;
  const DappleChoice *choices;
} DappleArgument;

/* For a row whose value is @field of a struct of @type. */
#define DAPPLE_FIELD(type, field, which)                                       \
  .offset = offsetof (type, field), .kind = DAPPLE_KIND_##which
#define DAPPLE_TEXT(type, field, text)                                         \
  DAPPLE_FIELD (type, field, TEXT), .initial_text = (text)
#define DAPPLE_NUMBER(type, field, which, low, high, number)                   \
  DAPPLE_FIELD (type, field, which), .minimum = (low), .maximum = (high),      \
      .initial = (number)
#define DAPPLE_BOOLEAN(type, field, truth)                                     \
  DAPPLE_NUMBER (type, field, BOOLEAN, FALSE, TRUE, truth)
#define DAPPLE_CHOICE(type, field, list, choice)                               \
  DAPPLE_NUMBER (type, field, CHOICE, 0, G_N_ELEMENTS (list) - 2, choice),     \
      .choices = (list)

/* @values is the table's struct. It owns its strings, which are never NULL. */
void dapple_arguments_init (const DappleArgument *table, gpointer values);
void dapple_arguments_clear (const DappleArgument *table, gpointer values);

/* Gives a struct that was copied by assignment strings of its own. */
void dapple_arguments_unshare (const DappleArgument *table, gpointer values);

/* Fails on a number out of range, NaN included. */
gboolean dapple_arguments_check (const DappleArgument *table,
                                 gconstpointer         values,
                                 GError              **error);

/* Whether @a and @b agree in every row that has one of the @flags. */
gboolean dapple_arguments_agree (const DappleArgument *table,
                                 DappleArgumentFlags   flags,
                                 gconstpointer         a,
                                 gconstpointer         b);

/* NULL if there is no such row. */
const DappleArgument *dapple_arguments_find (const DappleArgument *table,
                                             const gchar          *name);

/* Choices and booleans are numbers too. */
gdouble dapple_argument_get_number (const DappleArgument *argument,
                                    gconstpointer         values);
void    dapple_argument_set_number (const DappleArgument *argument,
                                    gpointer              values,
                                    gdouble               number);

const gchar *dapple_argument_get_text (const DappleArgument *argument,
                                       gconstpointer         values);
void         dapple_argument_set_text (const DappleArgument *argument,
                                       gpointer              values,
                                       const gchar          *text);

gboolean dapple_argument_is_default (const DappleArgument *argument,
                                     gconstpointer         values);
void dapple_argument_reset (const DappleArgument *argument, gpointer values);

/* The number, choice or boolean that a person wrote as @text, in UTF-8. Letter
 * case does not matter, nor does a decimal comma. The error lists what is
 * valid.
 */
gboolean dapple_argument_parse_number (const DappleArgument *argument,
                                       const gchar          *text,
                                       gdouble              *number,
                                       GError              **error);

/* The fewest decimals that give the same float, as which settings are used. */
gchar *dapple_number_to_text (gdouble number);

/* What dapple_argument_parse_number() reads as the @number. */
gchar *dapple_argument_print_number (const DappleArgument *argument,
                                     gdouble               number);

/* "Blue_Noise" and "blue noise" are both "blue-noise". */
gchar *dapple_name_to_canonical (const gchar *name, gssize length);

/* The number of the choice called @name, or -1. */
gint dapple_choice_find (const DappleChoice *choices, const gchar *name);
