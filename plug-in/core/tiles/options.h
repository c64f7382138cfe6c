/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The arguments that name a machine. */

#pragma once

#include "core/settings.h"
#include "core/tiles/machine.h"

typedef enum
{
  DAPPLE_PURPOSE_AUTO,
  DAPPLE_PURPOSE_SCREEN,
  DAPPLE_PURPOSE_SPRITE,
} DapplePurpose;

/* It owns its strings, like any table's struct. */
typedef struct
{
  DappleMachineKind machine;
  DapplePurpose     purpose;
  gint              max_tiles;
  gchar            *sub_palettes;
  gchar            *spare;

  /* The row of `custom`. */
  gint     area_width, area_height;
  gint     n_palettes, n_slots;
  gboolean shares_color;
  gint     depth;
  gboolean flips;
} DappleMachineOptions;

extern const DappleArgument dapple_machine_table[];

/* The row that @options describe. They name a machine, and not `none`. */
DappleMachine
dapple_machine_options_get_row (const DappleMachineOptions *options);

/* Whether a row of the table makes a difference. */
gboolean dapple_machine_options_apply (const DappleMachineOptions *options,
                                       const DappleArgument       *row);

/* A `background` that is also skipped is a key colour: it shows where a sprite
 * is transparent, and takes no slot of its own.
 */
gboolean dapple_settings_get_key_background (const DappleSettings *settings,
                                             DappleColor          *key);

/* The parts of `sub-palettes` or `spare`, between semicolons or on lines. */
GStrv dapple_split_list (const gchar *text);

/* Between the text of `spare`, its DappleRects, and a flag for each tile. */
GArray *dapple_spare_parse (const gchar *text, GError **error);
void    dapple_spare_mark (const GArray *rects,
                           gint          columns,
                           gint          rows,
                           guint8       *spared);
gchar  *dapple_spare_to_text (const guint8 *spared, gint columns, gint rows);

static inline void
dapple_machine_options_clear (DappleMachineOptions *options)
{
  dapple_arguments_clear (dapple_machine_table, options);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleMachineOptions,
                                  dapple_machine_options_clear)
