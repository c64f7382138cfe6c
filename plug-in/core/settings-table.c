/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/settings.h"

#include <glib/gi18n-lib.h>

#include "core/block.h"

/* GIMP's largest image. */
#define MAX_SIZE 524288

#define TEXT(...)    DAPPLE_TEXT (DappleSettings, __VA_ARGS__)
#define NUMBER(...)  DAPPLE_NUMBER (DappleSettings, __VA_ARGS__)
#define BOOLEAN(...) DAPPLE_BOOLEAN (DappleSettings, __VA_ARGS__)
#define CHOICE(...)  DAPPLE_CHOICE (DappleSettings, __VA_ARGS__)

static const DappleChoice mappings[] = {
  { "auto", N_("Automatic") },
  { "ramp", N_("Ramp (by tone)") },
  { "color", N_("Colour (mixed)") },
  { "sprite", N_("Sprite (a ramp for each material)") },
  { NULL, NULL },
};

static const DappleChoice patterns[] = {
  { "bayer", N_("Bayer") },
  { "blue-noise", N_("Blue noise") },
  { "white-noise", N_("White noise") },
  { "none", N_("None") },
  { "floyd-steinberg", N_("Floyd-Steinberg") },
  { "atkinson", N_("Atkinson") },
  { "lines-horizontal", N_("Horizontal lines") },
  { "lines-vertical", N_("Vertical lines") },
  { "lines-diagonal", N_("Diagonal lines") },
  { "halftone", N_("Halftone") },
  { "custom", N_("Custom") },
  { "checker", N_("Checker") },
  { "weave", N_("Weave") },
  { "bricks", N_("Bricks") },
  { "jarvis", "Jarvis" },
  { "stucki", "Stucki" },
  { "sierra", "Sierra" },
  { NULL, NULL },
};

static const DappleChoice bayer_sizes[] = {
  { "2x2", "2 × 2" },     { "4x4", "4 × 4" },     { "8x8", "8 × 8" },
  { "16x16", "16 × 16" }, { "32x32", "32 × 32" }, { "64x64", "64 × 64" },
  { NULL, NULL },
};

static const DappleChoice tones[] = {
  { "luma", N_("Luma") },
  { "linear", N_("Linear light") },
  { "red", N_("Red channel") },
  { NULL, NULL },
};

static const DappleChoice spacings[] = {
  { "even", N_("Even") },
  { "bands", N_("Equal bands") },
  { "palette", N_("The colours’ own tones") },
  { NULL, NULL },
};

static const DappleChoice orders[] = {
  { "brightness", N_("Dark to light") },
  { "file", N_("As listed") },
  { NULL, NULL },
};

static const DappleChoice anchors[] = {
  { "layer", N_("Layer") },
  { "canvas", N_("Canvas") },
  { "content", N_("Visible content") },
  { NULL, NULL },
};

static const DappleChoice alphas[] = {
  { "keep", N_("Keep") },
  { "threshold", N_("Cut") },
  { "dither", N_("Dither") },
  { NULL, NULL },
};

static const DappleChoice outlines[] = {
  { "none", N_("None") },
  { "outside", N_("Outside") },
  { "inside", N_("Inside") },
  { NULL, NULL },
};

const DappleArgument dapple_settings_table[] = {
  {
      .name = "palette",
      .label = N_("_Palette"),
      .help = N_("Hex colours, a bundled palette’s id, a GIMP palette’s name, "
                 "or a palette file’s path"),
      TEXT (palette, "hollow"),
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "mapping",
      .label = N_("_Mapping"),
      .help = N_("Ramp places each pixel’s tone on the palette. Colour mixes "
                 "palette colours to match it. Sprite gives each material a "
                 "short ramp, as pixel artists do. Automatic picks one for "
                 "the pictures, the palette and the other settings."),
      CHOICE (mapping, mappings, DAPPLE_MAPPING_AUTO),
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "pattern",
      .label = N_("_Noise type"),
      .help = N_("The pattern that the dots follow"),
      CHOICE (pattern, patterns, DAPPLE_PATTERN_BAYER),
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_SHAPES_PATTERN |
               DAPPLE_STEERS_ANALYSIS,
  },
  {
      .name = "bayer-size",
      .label = N_("Bayer si_ze"),
      .help = N_("A larger matrix gives more shades between two colours"),
      CHOICE (bayer_size, bayer_sizes, DAPPLE_BAYER_8X8),
      .when = DAPPLE_WHEN_BAYER,
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_SHAPES_PATTERN,
  },
  {
      .name = "custom-pattern",
      .label = N_("Custom pattern"),
      .help = N_("A GIMP pattern’s name, an image’s path, or rows of numbers "
                 "such as “0 2; 3 1”. Only the order of the values matters."),
      .typed_help = N_("Rows of numbers such as “0 2; 3 1”. Only the order of "
                       "the values matters."),
      TEXT (custom_pattern, ""),
      .when = DAPPLE_WHEN_CUSTOM,
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_SHAPES_PATTERN,
  },
  {
      .name = "strength",
      .label = N_("Stren_gth"),
      .help = N_("How far the pattern moves the cut, or how much error is "
                 "diffused. 0 gives flat bands."),
      NUMBER (strength, DOUBLE, 0, 1, 1),
      .when = DAPPLE_WHEN_DITHERED,
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_STEERS_ANALYSIS,
  },
  {
      .name = "threshold",
      .label = N_("_Threshold"),
      .help = N_("Where the cut between two neighbouring colours lies. Higher "
                 "is darker."),
      NUMBER (threshold, DOUBLE, 0, 1, 0.5),
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "bias",
      .label = N_("_Bias"),
      .help = N_("Added to the pattern, as shaders do. It can put dots on "
                 "black or white."),
      NUMBER (bias, DOUBLE, -0.5, 0.5, 0),
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "grain",
      .label = N_("Gra_in"),
      .help = N_("0 gives calm areas of close colours. 1 gives the truest "
                 "colour from a distance."),
      NUMBER (grain, DOUBLE, 0, 1, 0.5),
      .when = DAPPLE_WHEN_COLOR,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "tone",
      .label = N_("Ton_e from"),
      .help = N_("How a pixel’s tone is measured"),
      CHOICE (tone, tones, DAPPLE_TONE_LUMA),
      .when = DAPPLE_WHEN_RAMP,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "spacing",
      .label = N_("Spac_ing"),
      .help = N_("Where the colours sit between black and white"),
      CHOICE (spacing, spacings, DAPPLE_SPACING_EVEN),
      .when = DAPPLE_WHEN_RAMP,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "order",
      .label = N_("Or_der"),
      .help = N_("Sort the colours by tone, or keep the palette’s order and "
                 "repeats"),
      CHOICE (order, orders, DAPPLE_ORDER_BRIGHTNESS),
      .when = DAPPLE_WHEN_RAMP,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "reverse",
      .label = N_("Re_verse"),
      .help = N_("Give dark pixels the light colours, and light pixels the "
                 "dark ones"),
      BOOLEAN (reverse, FALSE),
      .when = DAPPLE_WHEN_RAMP,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "keep-palette-colors",
      .label = N_("Keep p_alette colours"),
      .help = N_("Leave pixels that are already a palette colour, greys "
                 "apart. Ignored with reverse, the listed order or any tone "
                 "adjustment."),
      BOOLEAN (keep_palette_colors, TRUE),
      .when = DAPPLE_WHEN_RAMP,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "black-point",
      .label = N_("_Black point"),
      .help = N_("Values at or below this become black, which keeps a dark "
                 "outline solid"),
      NUMBER (black_point, DOUBLE, 0, 1, 0),
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_ADJUSTS_TONE,
  },
  {
      .name = "white-point",
      .label = N_("_White point"),
      .help = N_("Values at or above this become white"),
      NUMBER (white_point, DOUBLE, 0, 1, 1),
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_ADJUSTS_TONE,
  },
  {
      .name = "brightness",
      .label = N_("Brightn_ess"),
      .help = N_("Applied before dithering. -1 is all black and 1 is all "
                 "white."),
      NUMBER (brightness, DOUBLE, -1, 1, 0),
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_ADJUSTS_TONE,
  },
  {
      .name = "contrast",
      .label = N_("Contrast"),
      .help = N_("Applied before dithering. -1 is flat grey."),
      NUMBER (contrast, DOUBLE, -1, 1, 0),
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_ADJUSTS_TONE,
  },
  {
      .name = "saturation",
      .label = N_("Saturat_ion"),
      .help = N_("Applied before dithering. -1 removes all colour."),
      NUMBER (saturation, DOUBLE, -1, 1, 0),
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_ADJUSTS_TONE,
  },
  {
      .name = "pixel-size",
      .label = N_("Pix_el size"),
      .help = N_("Chunky pixels: each block of this size is averaged and "
                 "takes one colour"),
      NUMBER (pixel_size, INT, 1, DAPPLE_MAX_PIXEL_SIZE, 1),
  },
  {
      .name = "anchor",
      .label = N_("_Anchor"),
      .help = N_("Whose top left corner the pattern and the blocks start "
                 "from"),
      CHOICE (anchor, anchors, DAPPLE_ANCHOR_LAYER),
  },
  {
      .name = "offset-x",
      .label = N_("Offset _X"),
      .help = N_("Added to a pixel’s column before the pattern is looked up"),
      NUMBER (offset_x, INT, -MAX_SIZE, MAX_SIZE, 0),
  },
  {
      .name = "offset-y",
      .label = N_("Offset _Y"),
      .help = N_("Added to a pixel’s row before the pattern is looked up"),
      NUMBER (offset_y, INT, -MAX_SIZE, MAX_SIZE, 0),
  },
  {
      .name = "cell-width",
      .label = N_("Cell _width"),
      .help = N_("The width of a sprite sheet’s frames, in each of which the "
                 "dithering restarts. 0 is off."),
      NUMBER (cell_width, INT, 0, MAX_SIZE, 0),
  },
  {
      .name = "cell-height",
      .label = N_("Cell h_eight"),
      .help = N_("The height of a sprite sheet’s frames, in each of which the "
                 "dithering restarts. 0 is off."),
      NUMBER (cell_height, INT, 0, MAX_SIZE, 0),
  },
  {
      .name = "source-palette",
      .label = N_("S_wap from"),
      .help = N_("A palette swap: each colour of this palette becomes the one "
                 "at the same place in the main palette. Other pixels are "
                 "dithered."),
      .typed_help = N_("Hex colours for a palette swap: each becomes the "
                       "colour at the same place in the palette"),
      TEXT (source_palette, ""),
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "seed",
      .label = N_("See_d"),
      .help = N_("Chooses another arrangement of the noise"),
      NUMBER (seed, INT, 0, G_MAXINT32, 0),
      .when = DAPPLE_WHEN_NOISE,
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_SHAPES_PATTERN,
  },
  {
      .name = "alpha",
      .label = N_("_Alpha"),
      .help = N_("Keep soft alpha, cut it at a threshold, or dither it"),
      CHOICE (alpha, alphas, DAPPLE_ALPHA_KEEP),
  },
  {
      .name = "alpha-threshold",
      .label = N_("Alpha threshol_d"),
      .help = N_("Alpha at or above this becomes opaque"),
      NUMBER (alpha_threshold, DOUBLE, 0, 1, 0.5),
      .when = DAPPLE_WHEN_ALPHA_CUT,
  },
  {
      .name = "skip-colors",
      .label = N_("S_kip colours"),
      .help = N_("Hex colours of the palette that are never chosen. They "
                 "keep their indices."),
      TEXT (skip_colors, ""),
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "sharpen",
      .label = N_("S_harpen"),
      .help = N_("Applied before dithering, and after any change of size"),
      NUMBER (sharpen, DOUBLE, 0, 1, 0),
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_ADDS_STEP,
  },
  {
      .name = "gamma",
      .label = N_("Gamma"),
      .help = N_("Applied before dithering. Higher gives lighter midtones."),
      NUMBER (gamma, DOUBLE, 0.2, 5, 1),
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_ADJUSTS_TONE,
  },
  {
      .name = "hue",
      .label = N_("Hue"),
      .help = N_("Turns all colours by this many degrees before dithering"),
      NUMBER (hue, DOUBLE, -180, 180, 0),
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_ADJUSTS_TONE,
  },
  {
      .name = "outline",
      .label = N_("Outl_ine"),
      .help = N_("A line one pixel wide round the visible pixels"),
      CHOICE (outline, outlines, DAPPLE_OUTLINE_NONE),
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_ADDS_STEP,
  },
  {
      .name = "outline-color",
      .label = N_("Outline colour"),
      .help = N_("“dark” or “light” for an end of the palette, “shade” for a "
                 "darker step of the neighbouring colour, or a palette "
                 "colour’s hex digits"),
      TEXT (outline_color, "dark"),
      .revision = DAPPLE_REVISION_0_2,
      .when = DAPPLE_WHEN_OUTLINED,
  },
  {
      .name = "background",
      .label = N_("_Background"),
      .help = N_("A hex colour on which the picture is laid, so that the "
                 "result is opaque. Empty is none."),
      TEXT (background, ""),
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_ADDS_STEP,
  },
  {
      .name = "ramps",
      .label = N_("Ramps"),
      .help = N_(
          "For sprite mapping, a line for each material: its colours in "
          "the picture, a colon, and its ramp from dark to light, such "
          "as “e8553c: 7e2553 ff004d”. The rest are found."),
      .typed_help = N_("A line for each material: its colours in the picture, "
                       "a colon, and its ramp from dark to light. If this is "
                       "empty, they are found anew after every stroke."),
      TEXT (ramps, ""),
      .flags = DAPPLE_STEERS_ANALYSIS,
      .revision = DAPPLE_REVISION_0_2,
      .when = DAPPLE_WHEN_SPRITE,
  },
  {
      .name = "lines",
      .label = N_("Lines"),
      .help = N_(
          "How readily a material gets a line where an edge would be lost. 0 is never."),
      NUMBER (lines, DOUBLE, 0, 1, 0.5),
      .flags = DAPPLE_STEERS_ANALYSIS,
      .revision = DAPPLE_REVISION_0_3,
      .when = DAPPLE_WHEN_SPRITE,
  },
  {
      .name = "spread",
      .label = N_("Spread"),
      .help = N_("0 puts dots on the seams alone, and 1 over all the shading"),
      NUMBER (spread, DOUBLE, 0, 1, 0),
      .revision = DAPPLE_REVISION_0_3,
      .when = DAPPLE_WHEN_SPRITE,
      .flags = DAPPLE_PER_MATERIAL | DAPPLE_STEERS_ANALYSIS,
  },
  {
      .name = "ramp-shift",
      .label = N_("Steps lighter"),
      .help = N_(
          "Moves every ramp by this many steps: down for night, up for a flash"),
      NUMBER (ramp_shift, INT, -4, 4, 0),
      .revision = DAPPLE_REVISION_0_3,
      .when = DAPPLE_WHEN_SPRITE,
      .flags = DAPPLE_PER_MATERIAL,
  },
  {
      .name = "cell-margin",
      .label = N_("Cell margin"),
      .help = N_("The pixels round a sheet’s cells"),
      NUMBER (cell_margin, INT, 0, MAX_SIZE, 0),
      .revision = DAPPLE_REVISION_0_3,
      .when = DAPPLE_WHEN_CELLS,
  },
  {
      .name = "cell-spacing",
      .label = N_("Cell spacing"),
      .help = N_("The pixels between a sheet’s cells"),
      NUMBER (cell_spacing, INT, 0, MAX_SIZE, 0),
      .revision = DAPPLE_REVISION_0_3,
      .when = DAPPLE_WHEN_CELLS,
  },
  {
      .name = "key-color",
      .label = N_("Key colour"),
      .help = N_(
          "A hex colour that stands for transparency in the picture, with the colours near it and their fringe. Empty is none."),
      TEXT (key_color, ""),
      .revision = DAPPLE_REVISION_0_3,
  },
  {
      .name = "pairs",
      .label = N_("Gradients in two colours"),
      .help = N_(
          "Mix only two neighbouring colours at a time, so that a gradient has its checker halfway between them"),
      BOOLEAN (pairs, FALSE),
      .revision = DAPPLE_REVISION_0_3,
      .when = DAPPLE_WHEN_COLOR,
  },
  { 0 },
};
