/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings, which every way of dithering takes.
 *
 * Scripts depend on the table's order, and XCF files store the enums as
 * numbers: append, and never reorder. The operation numbers mappings itself.
 */

#pragma once

#include "core/argument.h"
#include "core/palette.h"

typedef enum
{
  DAPPLE_MAPPING_AUTO,
  DAPPLE_MAPPING_RAMP,
  DAPPLE_MAPPING_COLOR,
  DAPPLE_MAPPING_SPRITE,
} DappleMapping;

typedef enum
{
  DAPPLE_PATTERN_BAYER,
  DAPPLE_PATTERN_BLUE_NOISE,
  DAPPLE_PATTERN_WHITE_NOISE,
  DAPPLE_PATTERN_NONE,
  DAPPLE_PATTERN_FLOYD_STEINBERG,
  DAPPLE_PATTERN_ATKINSON,
  DAPPLE_PATTERN_LINES_HORIZONTAL,
  DAPPLE_PATTERN_LINES_VERTICAL,
  DAPPLE_PATTERN_LINES_DIAGONAL,
  DAPPLE_PATTERN_HALFTONE,
  DAPPLE_PATTERN_CUSTOM,
  DAPPLE_PATTERN_CHECKER,
  DAPPLE_PATTERN_WEAVE,
  DAPPLE_PATTERN_BRICKS,
  DAPPLE_PATTERN_JARVIS,
  DAPPLE_PATTERN_STUCKI,
  DAPPLE_PATTERN_SIERRA,
  DAPPLE_N_PATTERNS,
} DapplePatternKind;

typedef enum
{
  DAPPLE_BAYER_2X2,
  DAPPLE_BAYER_4X4,
  DAPPLE_BAYER_8X8,
  DAPPLE_BAYER_16X16,
  DAPPLE_BAYER_32X32,
  DAPPLE_BAYER_64X64,
} DappleBayerSize;

typedef enum
{
  DAPPLE_TONE_LUMA,
  DAPPLE_TONE_LINEAR,
  DAPPLE_TONE_RED,
} DappleTone;

typedef enum
{
  DAPPLE_SPACING_EVEN,
  DAPPLE_SPACING_BANDS,
  DAPPLE_SPACING_PALETTE,
} DappleSpacing;

typedef enum
{
  DAPPLE_ORDER_BRIGHTNESS,
  DAPPLE_ORDER_FILE,
} DappleOrder;

typedef enum
{
  DAPPLE_ANCHOR_LAYER,
  DAPPLE_ANCHOR_CANVAS,
  DAPPLE_ANCHOR_CONTENT,
} DappleAnchor;

typedef enum
{
  DAPPLE_ALPHA_KEEP,
  DAPPLE_ALPHA_THRESHOLD,
  DAPPLE_ALPHA_DITHER,
} DappleAlpha;

typedef enum
{
  DAPPLE_OUTLINE_NONE,
  DAPPLE_OUTLINE_OUTSIDE,
  DAPPLE_OUTLINE_INSIDE,
} DappleOutlineKind;

/* It owns its strings, which are never NULL. Declare one with g_auto(). */
typedef struct
{
  gchar            *palette;
  DappleMapping     mapping;
  DapplePatternKind pattern;
  DappleBayerSize   bayer_size;
  gchar            *custom_pattern;
  gdouble           strength;
  gdouble           threshold;
  gdouble           bias;
  gdouble           grain;
  DappleTone        tone;
  DappleSpacing     spacing;
  DappleOrder       order;
  gboolean          reverse;
  gboolean          keep_palette_colors;
  gdouble           black_point;
  gdouble           white_point;
  gdouble           brightness;
  gdouble           contrast;
  gdouble           saturation;
  gint              pixel_size;
  DappleAnchor      anchor;
  gint              offset_x;
  gint              offset_y;
  gint              cell_width;
  gint              cell_height;
  gchar            *source_palette;
  gint              seed;
  DappleAlpha       alpha;
  gdouble           alpha_threshold;
  gchar            *skip_colors;
  gdouble           sharpen;
  gdouble           gamma;
  gdouble           hue;
  DappleOutlineKind outline;
  gchar            *outline_color;
  gchar            *background;
  gchar            *ramps;
  gdouble           lines;
  gdouble           spread;
  gint              ramp_shift;
  gint              cell_margin;
  gint              cell_spacing;
  gchar            *key_color;
  gboolean          pairs;
} DappleSettings;

extern const DappleArgument dapple_settings_table[];

/* What @mapping comes to by the @palette alone, which is never `auto`. */
DappleMapping dapple_mapping_resolve (DappleMapping        mapping,
                                      const DapplePalette *palette);

/* What a stored `auto-legacy` or `color-legacy` opens as. For any other @name
 * it is `auto`, and so it is for `auto-legacy` with no @palette.
 */
DappleMapping dapple_mapping_migrate (const gchar         *name,
                                      const DapplePalette *palette);

static inline gboolean
dapple_text_is_blank (const gchar *text)
{
  return text[strspn (text, " \t\r\n")] == '\0';
}

/* Sets every default. */
void dapple_settings_init (DappleSettings *settings);
void dapple_settings_init_copy (DappleSettings       *settings,
                                const DappleSettings *other);
void dapple_settings_clear (DappleSettings *settings);

/* Fails on a number out of range, NaN included, and on crossed levels. */
gboolean dapple_settings_check (const DappleSettings *settings, GError **error);

/* Of the settings with one of the @flags: whether any is off its default, and
 * putting them all back.
 */
gboolean dapple_settings_use (const DappleSettings *settings,
                              DappleArgumentFlags   flags);
void     dapple_settings_reset (DappleSettings     *settings,
                                DappleArgumentFlags flags);

gboolean dapple_settings_have_background (const DappleSettings *settings);

/* FALSE if there is no `key-color`, or it is no colour. */
gboolean dapple_settings_get_key (const DappleSettings *settings,
                                  DappleColor          *key);

/* Whether a result's alpha can differ from its source's. */
gboolean dapple_settings_change_alpha (const DappleSettings *settings);

/* What `alpha` comes to for a result that holds no soft alpha, such as indices.
 */
DappleAlpha dapple_settings_get_hard_alpha (const DappleSettings *settings);

/* NULL if there is no such setting. */
const DappleArgument *dapple_setting_find (const gchar *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleSettings, dapple_settings_clear)
