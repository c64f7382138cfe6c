/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/machine.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* Half of this many pixels are no screen, where a machine names none. */
#define USUAL_SCREEN (256 * 224)

/* A chest that fills its frame has only its corners clear. */
#define MIN_CLEAR_PIXELS 4
#define MIN_SMALL_SHARE  0.01
#define MIN_LARGE_SHARE  0.05

/* A photograph with a clear border fills its box. */
#define FULL_BOX 0.98

#define GB_STUDIO_SIZES 160, 144, 2040, 2040, 16380
#define ANY_SIZE        0, 0, 0, 0, 0

/* clang-format off */
static const DappleMachine machines[] = {
  /* In the order of the kinds. Area, sub-palettes, slots, shared colour;
   * colours, depth, tiles, flips, screen, least and greatest size;
   * reserved sub-palettes, tiles for art.
   */
  { DAPPLE_MACHINE_GAMEBOY,          8,  8,  1,  4, FALSE,
    DAPPLE_COLORS_SHADES,   0,  256, FALSE, 160, 144, ANY_SIZE, 0, 0 },
  { DAPPLE_MACHINE_GAMEBOY_COLOR,    8,  8,  8,  4, FALSE,
    DAPPLE_COLORS_DEPTH,    5,  512, TRUE,  160, 144, ANY_SIZE, 0, 0 },
  { DAPPLE_MACHINE_GB_STUDIO,        8,  8,  1,  4, FALSE,
    DAPPLE_COLORS_SHADES,   0,  192, FALSE, 160, 144, GB_STUDIO_SIZES, 0, 0 },
  { DAPPLE_MACHINE_GB_STUDIO_COLOR,  8,  8,  7,  4, FALSE,
    DAPPLE_COLORS_SCREEN,   5,  192, FALSE, 160, 144, GB_STUDIO_SIZES, 1, 0 },
  { DAPPLE_MACHINE_NES,             16, 16,  4,  4, TRUE,
    DAPPLE_COLORS_NES,      0,  256, FALSE, 256, 240, ANY_SIZE, 0, 0 },
  { DAPPLE_MACHINE_SNES,             8,  8,  8, 16, TRUE,
    DAPPLE_COLORS_DEPTH,    5, 1024, TRUE,  256, 224, ANY_SIZE, 0, 0 },
  { DAPPLE_MACHINE_MEGA_DRIVE,       8,  8,  4, 16, TRUE,
    DAPPLE_COLORS_DEPTH,    3, 1004, TRUE,  320, 224, ANY_SIZE, 0, 1424 },
  { DAPPLE_MACHINE_ZX_SPECTRUM,      8,  8, 56,  2, FALSE,
    DAPPLE_COLORS_SPECTRUM, 0,    0, FALSE, 256, 192, 256, 192, 256, 192, 0,
    0, 0 },
};
/* clang-format on */

const DappleMachine *
dapple_machine_get (DappleMachineKind kind)
{
  return &machines[kind - DAPPLE_MACHINE_GAMEBOY];
}

gboolean
dapple_machine_check_size (const DappleMachine *machine,
                           gboolean             is_sprite,
                           gint                 width,
                           gint                 height,
                           GError             **error)
{
  gint     max_width = machine->max_width ? machine->max_width :
                                            DAPPLE_MAX_MACHINE_SIDE;
  gint     max_height = machine->max_height ? machine->max_height :
                                              DAPPLE_MAX_MACHINE_SIDE;
  gboolean is_fixed = machine->min_width == max_width;
  gint     scale = is_sprite && ! is_fixed ? 0 : 1;
  gint     min_width = MAX (machine->min_width * scale, DAPPLE_TILE);
  gint     min_height = MAX (machine->min_height * scale, DAPPLE_TILE);
  gint     good_width = width / DAPPLE_TILE * DAPPLE_TILE;
  gint     good_height = height / DAPPLE_TILE * DAPPLE_TILE;

  good_width = CLAMP (good_width, min_width, max_width);
  good_height = CLAMP (good_height, min_height, max_height);

  if (width == good_width && height == good_height)
    return is_sprite || machine->max_places == 0 ||
           width * height <= machine->max_places * DAPPLE_TILE_PIXELS ||
           dapple_fail_at (
               error, "machine", DAPPLE_ERROR_LIMIT,
               _("The picture is %d × %d, but this machine takes %d tiles in all. At this width, make it at most %d high."),
               width, height, machine->max_places,
               machine->max_places / (width / DAPPLE_TILE) * DAPPLE_TILE);

  /* So large a picture is a painting or a photograph, and not a map. */
  if ((width > max_width || height > max_height) && machine->screen_width > 0)
    {
      good_width = machine->screen_width;
      good_height = machine->screen_height;
    }

  if (is_fixed)
    return dapple_fail_at (
        error, "machine", DAPPLE_ERROR_LIMIT,
        _("The picture is %d × %d, but this machine’s screen is %d × %d. Set "
          "“width” and “height” to that, and “fit” to “crop”."),
        width, height, good_width, good_height);

  return dapple_fail_at (
      error, "machine", DAPPLE_ERROR_LIMIT,
      _("The picture is %d × %d, but this machine takes multiples of 8 from "
        "%d × %d to %d × %d. Set “width” and “height”, for example to %d and "
        "%d, and “fit” to “crop”."),
      width, height, min_width, min_height, max_width, max_height, good_width,
      good_height);
}

gboolean
dapple_machine_check_layers (gint     width,
                             gint     height,
                             gint     n_layers,
                             GError **error)
{
  gint max_layers = (gint) DAPPLE_MAX_MACHINE_PIXELS / (width * height);

  return n_layers <= max_layers ||
         dapple_fail_at (
             error, "machine", DAPPLE_ERROR_LIMIT,
             _("There are %d layers, but at this size a machine takes %d at a time. Choose fewer."),
             n_layers, max_layers);
}

static gboolean
is_clear (DapplePixel pixel, const DappleColor *key)
{
  DapplePixel keyed = dapple_color_to_pixel (key ? *key : (DappleColor) { 0 });

  return key ? memcmp (&pixel, &keyed, sizeof pixel) == 0 :
               pixel.a <= DAPPLE_FULL / 2;
}

gboolean
dapple_layer_is_figure (const DappleView    *layer,
                        DappleRect           canvas,
                        const DappleMachine *machine,
                        const DappleColor   *key)
{
  DappleRect rect = dapple_rect_intersect (layer->rect, canvas), box = { 0 };
  g_autofree DapplePixel *row = g_new (DapplePixel, MAX (rect.width, 1));
  gdouble                 area = (gdouble) dapple_rect_get_area (canvas);
  gdouble                 n_shown = 0, n_rim = 0, n_clear, boxed;
  gint screen = machine->screen_width * machine->screen_height;

  for (gint y = rect.y; rect.width > 0 && y < rect.y + rect.height; y++)
    {
      dapple_view_read (layer, rect.x, y, rect.width, row);

      for (gint x = rect.x; x < rect.x + rect.width; x++)
        if (! is_clear (row[x - rect.x], key))
          {
            DappleRect pixel = { x, y, 1, 1 };

            box = n_shown++ > 0 ? dapple_rect_union (box, pixel) : pixel;
            n_rim += x == 0 || y == 0 || x == canvas.width - 1 ||
                     y == canvas.height - 1;
          }
    }

  n_clear = (key ? (gdouble) dapple_rect_get_area (rect) : area) - n_shown;
  boxed = (gdouble) dapple_rect_get_area (box);

  if (machine->colors == DAPPLE_COLORS_SPECTRUM || n_clear < MIN_CLEAR_PIXELS)
    return FALSE;
  if (2 * area < (screen > 0 ? screen : USUAL_SCREEN))
    return n_clear >= MIN_SMALL_SHARE * area;

  return n_clear >= MIN_LARGE_SHARE * area &&
         n_rim < 2 * (canvas.width + canvas.height - 2) &&
         (key || 2 * boxed < area || n_shown < FULL_BOX * boxed);
}

DappleColor
dapple_spectrum_get_color (gint code)
{
  guint8 level = code & 8 ? 0xff : 0xd7;

  return (DappleColor) { code & 2 ? level : 0, code & 4 ? level : 0,
                         code & 1 ? level : 0 };
}
