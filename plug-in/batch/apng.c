/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Each frame is a control chunk, fcTL, and then image data like a still's. So
 * it is wrapped up as a PNG file of its own, for libpng to decode.
 */

#include "batch/apng.h"

#include <zlib.h>

#include "batch/player.h"
#include "formats/png-decode.h"

#define SIGNATURE_SIZE 8
#define HEADER_START   16
#define HEADER_SIZE    13
#define INDEXED        3 /* the header's colour type */
#define CONTROL_SIZE   26
#define SEQUENCE_SIZE  4 /* fcTL and fdAT start with a serial number */

typedef struct
{
  const guint8 *type;
  const guint8 *data;
  guint32       size;
} Chunk;

static gboolean
is_a (const Chunk *chunk, const gchar *type)
{
  return memcmp (chunk->type, type, 4) == 0;
}

static gboolean
take_chunk (DappleBytes *bytes, Chunk *chunk)
{
  const guint8 *start = dapple_bytes_take (bytes, 8, NULL);

  if (! start)
    return FALSE;

  chunk->size = dapple_get_be32 (start);
  chunk->type = start + 4;
  chunk->data = dapple_bytes_take (bytes, (guint64) chunk->size + 4, NULL);

  return chunk->data && ! is_a (chunk, "IEND");
}

static gboolean
find_chunk (DappleBytes *bytes, const gchar *type, Chunk *chunk)
{
  while (take_chunk (bytes, chunk))
    if (is_a (chunk, type))
      return TRUE;

  return FALSE;
}

static void
append_be32 (GByteArray *file, guint32 number)
{
  number = GUINT32_TO_BE (number);
  g_byte_array_append (file, (const guint8 *) &number, sizeof number);
}

static void
append_chunk (GByteArray   *file,
              const gchar  *type,
              const guint8 *data,
              guint         size)
{
  append_be32 (file, size);
  g_byte_array_append (file, (const guint8 *) type, 4);
  g_byte_array_append (file, data, size);
  append_be32 (file, crc32 (0, file->data + file->len - size - 4, size + 4));
}

/* The image data in the @rest, after a @control chunk that gives the size. */
static GByteArray *
wrap_frame (DappleBytes rest, const Chunk *control)
{
  GByteArray *file = g_byte_array_new ();
  DappleBytes bytes = { rest.file, SIGNATURE_SIZE, rest.end };
  guint8      header[HEADER_SIZE];
  Chunk       chunk;

  memcpy (header, rest.file + HEADER_START, HEADER_SIZE);
  memcpy (header, control->data + SEQUENCE_SIZE, 8);
  g_byte_array_append (file, bytes.file, SIGNATURE_SIZE);
  append_chunk (file, "IHDR", header, HEADER_SIZE);

  while (take_chunk (&bytes, &chunk) && ! is_a (&chunk, "IDAT"))
    if (is_a (&chunk, "PLTE") || is_a (&chunk, "tRNS"))
      append_chunk (file, (const gchar *) chunk.type, chunk.data, chunk.size);

  while (take_chunk (&rest, &chunk) && ! is_a (&chunk, "fcTL"))
    if (is_a (&chunk, "IDAT"))
      append_chunk (file, "IDAT", chunk.data, chunk.size);
    else if (is_a (&chunk, "fdAT") && chunk.size > SEQUENCE_SIZE)
      append_chunk (file, "IDAT", chunk.data + SEQUENCE_SIZE,
                    chunk.size - SEQUENCE_SIZE);

  append_chunk (file, "IEND", header, 0);

  return file;
}

/* After its number, fcTL has the width, height, left and top. */
static gboolean
fits (const Chunk *control, const guint8 *header, gsize axis)
{
  const guint8 *length = control->data + SEQUENCE_SIZE + 4 * axis;

  return (guint64) dapple_get_be32 (length) + dapple_get_be32 (length + 8) <=
         dapple_get_be32 (header + 4 * axis);
}

/* A fraction of a second, in hundredths if its denominator is 0. */
static gint
get_delay (const Chunk *control)
{
  guint32 fraction = dapple_get_be32 (control->data + 20);

  return (gint) ((fraction >> 16) * 1000 /
                 (fraction & 0xffff ? fraction & 0xffff : 100));
}

gboolean
dapple_apng_take_frame (DappleBytes     *file,
                        DappleOwnedView *screen,
                        DappleOwnedView *frame,
                        gint            *delay,
                        GError         **error)
{
  const guint8            *header = file->file + HEADER_START;
  g_autoptr (GByteArray)   wrapped = NULL;
  g_auto (DappleOwnedView) patch = { 0 };
  Chunk                    control;

  file->offset = MAX (file->offset, SIGNATURE_SIZE);
  if (! find_chunk (file, "fcTL", &control) || control.size != CONTROL_SIZE ||
      ! fits (&control, header, 0) || ! fits (&control, header, 1) ||
      control.data[24] > DAPPLE_DISPOSAL_RESTORE)
    return dapple_png_fail (error, "fcTL");

  wrapped = wrap_frame (*file, &control);
  if (! dapple_png_decode (wrapped->data, wrapped->len, NULL, &patch, NULL,
                           error))
    return FALSE;

  patch.rect.x = (gint) dapple_get_be32 (control.data + 12);
  patch.rect.y = (gint) dapple_get_be32 (control.data + 16);
  *delay = get_delay (&control);

  return dapple_screen_show (screen, &patch, control.data[25], control.data[24],
                             frame, error);
}

/* As many as acTL promises or the file has, whichever is more. */
gint
dapple_apng_count_frames (const guint8 *data, gsize size)
{
  DappleBytes bytes = { data, SIGNATURE_SIZE, size };
  Chunk       chunk;
  guint32     promised = 0;
  guint32     found = 0;

  while (take_chunk (&bytes, &chunk))
    if (is_a (&chunk, "acTL") && chunk.size >= 4)
      promised = dapple_get_be32 (chunk.data);
    else if (is_a (&chunk, "fcTL"))
      found++;

  return promised > 0 && found > 0 ?
             (gint) MIN (MAX (promised, found), G_MAXINT) :
             0;
}

/* It is decoded with a palette in which each entry's red is its number. */
guint8 *
dapple_png_decode_indices (const guint8  *data,
                           gsize          size,
                           DapplePalette *colormap)
{
  DappleBytes              bytes = { data, SIGNATURE_SIZE, size };
  g_autoptr (GByteArray)   file = NULL;
  g_auto (DappleOwnedView) pixels = { 0 };
  DappleColor              numbers[256] = { 0 };
  Chunk                    header, table;
  guint8                  *indices;

  if (! take_chunk (&bytes, &header) || header.data[9] != INDEXED ||
      ! find_chunk (&bytes, "PLTE", &table) || table.size > sizeof numbers)
    return NULL;

  for (gint i = 0; i < 256; i++)
    numbers[i].r = (guint8) i;

  file = g_byte_array_append (g_byte_array_new (), data, table.type - 4 - data);
  append_chunk (file, "PLTE", (const guint8 *) numbers, table.size);
  g_byte_array_append (file, table.data + table.size + 4,
                       data + size - table.data - table.size - 4);
  if (! dapple_png_decode (file->data, file->len, NULL, &pixels, NULL, NULL))
    return NULL;

  colormap->n_colors = (gint) table.size / 3;
  memcpy (colormap->colors, table.data, table.size);
  indices = g_malloc (dapple_rect_get_area (pixels.rect));
  for (gsize i = 0; i < dapple_rect_get_area (pixels.rect); i++)
    indices[i] = ((const guint8 *) pixels.data)[4 * i];

  return indices;
}
