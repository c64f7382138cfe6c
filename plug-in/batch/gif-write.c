/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/gif-write.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define MAX_CODES  4096
#define BLOCK_SIZE 255
#define HASH_BITS  14

#define PUT(file, ...)                                                         \
  g_byte_array_append (file, (const guint8[]) { __VA_ARGS__ },                 \
                       sizeof (const guint8[]){ __VA_ARGS__ })
#define LE16(number) (guint8) (number), (guint8) ((number) >> 8)

/* LZW: a code stands for a shorter one's run and one more index. */
typedef struct
{
  GByteArray *bytes;
  guint32     bits;
  gint        n_bits;
  gint        depth; /* of an index */
  gint        n_codes;

  /* A hash table: the run's code, the index and the new code, in one word. */
  guint32 runs[1 << HASH_BITS];
} Coder;

static void
put_code (Coder *coder, guint32 code)
{
  coder->bits |= code << coder->n_bits;
  coder->n_bits += (gint) g_bit_storage (coder->n_codes - 1);

  for (; coder->n_bits >= 8; coder->n_bits -= 8, coder->bits >>= 8)
    PUT (coder->bytes, (guint8) coder->bits);
}

/* The two codes after the indices mean this, and the end. */
static void
start_again (Coder *coder)
{
  put_code (coder, 1 << coder->depth);
  coder->n_codes = (1 << coder->depth) + 2;
  memset (coder->runs, 0, sizeof coder->runs);
}

/* Returns the code of the run that is open after the @index. */
static guint32
extend_run (Coder *coder, guint32 run, guint8 index)
{
  guint32 key = run << 8 | index;
  guint32 slot = key * 2654435761u >> (32 - HASH_BITS);

  for (; coder->runs[slot]; slot = (slot + 1) % G_N_ELEMENTS (coder->runs))
    if (coder->runs[slot] / MAX_CODES == key)
      return coder->runs[slot] % MAX_CODES;

  put_code (coder, run);
  if (coder->n_codes < MAX_CODES)
    coder->runs[slot] = key * MAX_CODES + coder->n_codes++;
  else
    start_again (coder);

  return index;
}

static GByteArray *
compress (const DapplePngPicture *frame, gint depth)
{
  g_autofree Coder  *coder = g_new0 (Coder, 1);
  g_autofree guint8 *row = g_malloc (frame->width);
  guint32            run = 0;

  coder->bytes = g_byte_array_new ();
  coder->depth = depth;
  coder->n_codes = (1 << depth) + 2;
  start_again (coder);

  for (gint y = 0; y < frame->height; y++)
    {
      frame->get_row (y, row, frame->data);
      for (gint x = 0; x < frame->width; x++)
        run = x == 0 && y == 0 ? row[0] : extend_run (coder, run, row[x]);
    }

  /* A reader adds a code after the last run too. */
  put_code (coder, run);
  coder->n_codes = MIN (coder->n_codes + 1, MAX_CODES);
  put_code (coder, (1 << depth) + 1);

  return coder->n_bits > 0 ? PUT (coder->bytes, (guint8) coder->bits) :
                             coder->bytes;
}

static void
put_header (GByteArray             *file,
            const DapplePngPicture *frame,
            gint                    depth,
            gboolean                loops)
{
  static const guint8 forever[] = "!\xff\x0bNETSCAPE2.0\x03\x01\0\0";

  PUT (file, 'G', 'I', 'F', '8', '9', 'a', LE16 (frame->width),
       LE16 (frame->height), 0xf0 | (depth - 1),
       MAX (frame->transparent_index, 0), 0);

  for (gint i = 0; i < 1 << depth; i++)
    {
      DappleColor color = i < frame->palette->n_colors ?
                              frame->palette->colors[i] :
                              (DappleColor) { 0 };

      PUT (file, color.r, color.g, color.b);
    }

  if (loops)
    g_byte_array_append (file, forever, sizeof forever);
}

gboolean
dapple_gif_append (GByteArray             *file,
                   const DapplePngPicture *frame,
                   gint                    delay,
                   GError                **error)
{
  gint depth = (gint) g_bit_storage (frame->palette->n_colors - 1);
  gint hundredths = CLAMP (delay / 10 + (delay % 10 >= 5), 0, G_MAXUINT16);
  g_autoptr (GByteArray) codes = NULL;

  if (MAX (frame->width, frame->height) > G_MAXUINT16)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("A GIF is at most %d pixels on a side. Make the "
                          "picture smaller, or choose another “format”."),
                        G_MAXUINT16);

  if (file->len == 0)
    put_header (file, frame, depth, delay >= 0);
  else
    g_byte_array_set_size (file, file->len - 1);

  /* Each frame is erased before the next, or a figure would leave a trail. */
  PUT (file, '!', 0xf9, 4, 2 << 2 | (frame->transparent_index >= 0),
       LE16 (hundredths), MAX (frame->transparent_index, 0), 0);
  PUT (file, ',', LE16 (0), LE16 (0), LE16 (frame->width), LE16 (frame->height),
       0, MAX (depth, 2));

  codes = compress (frame, MAX (depth, 2));
  for (guint start = 0; start < codes->len; start += BLOCK_SIZE)
    {
      guint8 size = MIN (codes->len - start, BLOCK_SIZE);

      g_byte_array_append (PUT (file, size), codes->data + start, size);
    }

  PUT (file, 0, ';');

  return TRUE;
}
