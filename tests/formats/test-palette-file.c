/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

#include "formats/file.h"
#include "formats/palette-file.h"

/* Every file in samples/ holds these. */
#define SAMPLE "ff004d 1d2b53 ff004d fff1e8"

#define CASE(data, expected) { data, sizeof (data) - 1, expected }
#define ACO(swatch)          "\0\1\0\1" swatch
#define ASE(length, color)                                                     \
  "ASEF\0\1\0\0\0\0\0\1\0\1\0\0\0" length "\0\1\0\0" color "\0\2"
#define HALF "\x3f\0\0\0"
#define ZERO "\0\0\0\0"

/* What is expected is the colours, or a pattern for the message. */
static const struct
{
  const gchar *data;
  gsize        size;
  const gchar *expected;
} cases[] = {
  CASE ("GIMP Palette\nName: Caf\xe9\n1 2 3 Cr\xe8me", "010203"),
  CASE ("GIMP Palette\n1,2,3\n004 5 6#x\n7 8 9 50 shades",
        "010203 040506 070809"),
  CASE ("GIMP Palette\r\n\r\n0 0 256", "On line 3: “0 0 256”*"),
  CASE ("GIMP Palette\n1 2 3\n1 2", "On line 3: *"),
  CASE ("GIMP Palette\n-1 2 3", "On line 2: *"),
  CASE ("GIMP Palette\n1 2 3.5", "On line 2: *"),
  CASE ("GIMP Palette\n1 2 18446744073709551619", "On line 2: *"),
  CASE ("GIMP Palette\n1 2 3\n\0\n4 5 6", "On line 3: *"),
  CASE ("GIMP Palette\nName: Void\n", "*no colours*"),
  CASE ("JASC-PAL\n0100\n1\n1 2 3 255", "010203"),
  CASE ("JASC-PAL\n0100\n3\n1 2 3\n4 5 6",
        "On line 3: *as 3, but the file has 2*"),
  CASE ("JASC-PAL\n0100\n1\n1 2 3\n4 5 6",
        "On line 3: *as 1, but the file has 2*"),
  CASE ("JASC-PAL\n0100\n1 2 3", "On line 3: After*"),
  CASE ("#Palette Name: Sea\n#1 by Ana\n#f04\n#102030#405060",
        "ff0044 102030 405060"),
  CASE ("[\"#102030\", '405060']", "102030 405060"),
  CASE ("{ 0x102030,\xc2\xa0"
        "0X405060, }",
        "102030 405060"),
  CASE ("102030;405060; # caf\xe9\n;708090", "102030 405060"),
  CASE ("102030\n#40506", "On line 2: “#40506”*"),
  CASE ("102030\n#4o5o6o", "On line 2: “#4o5o6o”*"),
  CASE ("102030\n#gggggg", "On line 2: “#gggggg”*"),
  CASE ("102030; 40506g", "On line 1: “40506g”*"),
  CASE ("102030\0\n405060\n", "On line 1: *"),
  CASE ("#102030//midnight\n#f00//strong\n#000#111#222#333#444#555",
        "102030 ff0000 000000 * 555555"),
  CASE ("102030\n#405060-moonlight", "On line 2: *"),
  CASE ("102030\n#456=moonlight", "102030 445566"),
  CASE ("102030 white\nRed100: 405060\nffffff", "102030 405060 ffffff"),
  CASE ("Sea\n#102030 Facade\nBlue 500 = #405060 // was #000000",
        "102030 405060"),
  CASE ("Reds: #100 #200000 #300\nsky rgb(1, 2, 3)",
        "110000 200000 330000 010203"),
  CASE ("night 102030\nday 40506\n", "On line 2: “40506”*"),
  CASE ("night #10203\nday #405060\n", "On line 1: “#10203”*"),
  CASE ("night 102030\nday\n", "On line 2: “day”*"),
  CASE ("100001,night,102030", "On line 1: *“100001” or “102030”*"),
  CASE ("id,name,hex\n100001,\"a, b\",102030\n,,\n2,c,#456", "102030 445566"),
  CASE ("name;hex\nnight;8751", "On line 2: *"),
  CASE ("#,B,G,R,A\n0,3,2,1,255\n1,6,5,4,255", "010203 040506"),
  CASE ("Grey 50,128,128,128\nRed\t255\t0\t0", "808080 ff0000"),
  CASE ("night 1,2,3\n4 5 6 Grey 50", "010203 040506"),
  CASE ("255 128 100", "ff8064"),
  CASE ("255 128 100\n1 2 256", "On line 2: *"),
  CASE ("1,2,3,4", "On line 1: *"),
  CASE ("Red,NaN,0,77\nBlue,0,0,255", "On line 1: *"),
  CASE ("0.5,0.2,0.1\n1,1,1", "On line 1: *"),
  CASE ("a:hover #add { color: #102030; /* #fff */ background: url(x#abc) }\n"
        "#bad{border:1px solid Navy;content:'red';fill:#4568}",
        "102030 000080 445566"),
  CASE ("$a: #102030 !default; // #fff\n$map: (red: #40506080, b: $a);\n"
        "$c: rgba($a, .5);",
        "102030 405060"),
  CASE ("@a: rgb(100% 0% 0% / 50%);\n@b: hsl(210deg, 50%, 40%);",
        "ff0000 336699"),
  CASE ("--a: #102030;\n--b: #40506;", "On line 2: “#40506”*"),
  CASE ("--a: #102030;\r--b: hwb(20 10% 20%);", "On line 2: “hwb*"),
  CASE ("--a: oklch(62.8% 0.2577 29.23);\n--b: oklab(0.452 -0.0325 -0.3115);",
        "ff0000 0000ff"),
  CASE ("--a: oklch(100% 0 none);", "ffffff"),
  CASE (
      "$a: mix(white, lighten($b, 5%), red) navy;\n$c: map-get($all, tan);\n"
      "$d: linear-gradient(red, blue);\n$font: Arial Black, serif;\n$font-color: lime;",
      "000080 ff0000 0000ff 00ff00"),
  CASE ("Sea\nffffff 102030 AABBCC", "ffffff 102030 aabbcc"),
  CASE ("Sea 4,Ana,102030,ffffff,ffffff,405060", "102030 ffffff ffffff 405060"),
  CASE ("night,100001,102030", "On line 1: *“100001” or “102030”*"),
  CASE ("base09: \"102030\"\nbase0A: \"405060\"", "102030 405060"),
  CASE ("| Name | Hex |\n|---|:-:|\n| Night | `#102030` |", "102030"),
  CASE ("[dark]\na = '#102030'\n[light]\nb = '#405060'", "102030 405060"),
  CASE ("name,h,s,l\nnight,210,50,13", "On line 2: *not red, green*"),
  CASE ("Hue;Saturation;Value\n210;50;13", "On line 2: *not red, green*"),
  CASE ("name,L*,a*,b*\nnight,50,20,13", "On line 2: *not red, green*"),
  CASE ("B G R\n48 32 16", "On line 2: *not red, green*"),
  CASE ("night HSV: 210, 50, 13", "On line 1: *not red, green*"),
  CASE ("Chocolate Lab, 80, 48, 32", "503020"),
  CASE ("night RGB 16 32 48 HSV 210 67 19", "102030"),
  CASE ("h,s,l,r,g,b\n210,50,13,16,32,48", "102030"),
  CASE ("RGB 31, 31, 31\nRGB 21, 21, 21\nRGB 0, 0, 0",
        "*0 to 255, or from 0 to 31*"),
  CASE ("0 0 42\n0 42 0\n63 63 63", "*0 to 255, or from 0 to 63*"),
  CASE ("r,g,b\n1,0,0\n0,1,0\n1,1,1", "*0 to 255, or from 0 to 1,*"),
  CASE ("0 0 42\n0 42 0\n63 63 64", "00002a 002a00 3f3f40"),
  CASE ("{\"night\": \"#102030\", \"day\": \"#456\"}", "102030 445566"),
  CASE ("{\"colors\": [{\"data\": \"#FF102030\"}]}", "102030"),
  CASE ("\xff\x7f\xb5\x56\x4a\x29", "*triples, or RGB555*"),

  /* The Atari ST's, the Game Gear's and the NES's. */
  CASE ("\0\0\7\x77\7\0\0\x70\0\7\4\x44\2\x22\5\x31", "*not a palette*"),
  CASE ("\0\0\xff\x0f\0\x0f\xf0\0\x0f\0\x88\x08\x44\4\x23\1",
        "*not a palette*"),
  CASE ("\x0f\0\x10\x30\x0f\1\x21\x31\x0f\6\x16\x26\x0f\x09\x19\x29",
        "*not a palette*"),
  CASE ("Night R: 16, G:032, B=48", "102030"),
  CASE ("B: 16, G: 32, R: 48", "On line 1: *"),
  CASE (
      "This file ends with the three bytes 16, 255, 255, of which the first is the count of colours.",
      "*no colours*"),
  CASE ("<?xml version='1.0'?>\n<a b='#102030'/>", "*“XML*"),
  CASE ("\0\xffKA\x0b\0", "*.afpalette*"),
  CASE ("102030bb\n405060bb\n708090bb", "102030 405060 708090"),
  CASE ("80102030\n80405060\n80708090", "102030 405060 708090"),
  CASE ("10203040\n50607080", "On line 1: Eight*"),
  CASE ("{\"colors\": [{\"color\": \"(1, 0, 0.2, 1)\", \"index\": 5},"
        "{\"color\": \"0,1,0,1\", \"index\": 2}]}",
        "00ff00 ff0033"),
  CASE ("{\"colors\": [{\"data\": \"ff102030\"}]}", "102030"),
  CASE ("[{\"name\": \"night\", \"hex\": \"#102030\"}]", "102030"),
  CASE ("{\"colors\": [{\"color\": \"(2, 0, 0, 1)\"}]}", "In entry 1: *range*"),
  CASE ("{\"swatches\": [null, {\"hue\": 0.5}]}", "In entry 2: *range*"),
  CASE ("FF102030\n80405060\nFF0000FF", "102030 405060 0000ff"),
  CASE ("; Paint.NET\n801020FF", "1020ff"),
  CASE ("102030ff\nff0000ff\n00000000", "102030 ff0000 000000"),
  CASE ("0xff102030", "102030"),
  CASE ("#ffffffff\n#ff0000ff", "On line 2: Eight*"),
  CASE ("", "*no colours*"),
  CASE ("; Nothing\n", "*no colours*"),
  CASE ("{\"colors\": [\"#102030\", \"oops\"]}", "In entry 2: “oops”*"),
  CASE ("{\"colors\": [102030]}", "In entry 1: *"),
  CASE ("{\"colors\": [null]}", "In entry 1: *"),
  CASE ("{\"colors\": [[1, 2, 3]]}", "In entry 1: *"),
  CASE ("{\"colors\":\n[\"102030\" \"405060\"]}", "On line 2: *JSON*"),
  CASE ("{\"error\": \"not found\"}", "*no colours*"),
  CASE (ACO ("\0\1\x55\x55\xff\xff\x80\x80\0\0"), "008000"),
  CASE (ACO ("\0\1\xe3\x8e\x80\0\xff\xff\0\0"), "ff7fd4"),
  CASE (ACO ("\0\7\x15\x35\x1f\x91\x1b\x4d\0\0"), "ff0000"),
  CASE (ACO ("\0\x08\x07\xd0\0\0\0\0\0\0"), "cccccc"),
  CASE (ACO ("\0\2" ZERO ZERO), "At offset 4: *CMYK*"),
  CASE (ACO ("\0\0\0\0\0"), "At offset 4: *cut short*"),
  CASE (ASE ("\x0e", "Gray" HALF), "808080"),
  CASE (ASE ("\x16", "LAB " HALF ZERO ZERO), "777777"),
  CASE (ASE ("\x1a", "CMYK" HALF ZERO ZERO ZERO), "At offset 22: *CMYK*"),
  CASE (ASE ("\x16", "RGB \x7f\xc0\0\0" ZERO ZERO), "At offset 22: *range*"),
  CASE ("\0\0\0"
        "333fff\xff\xff\xff",
        "000000 333333 666666 ffffff"),
  CASE ("\0\0\1\0\1\0", "000001 000100"),
  CASE ("\xff\xd8\xff\xe0\xc0\xa0", "ffd8ff e0c0a0"),
  CASE ("\x40\x60\x80\xa0\xc0\xe0", "406080 a0c0e0"),
  CASE ("\0\1\2\3", "*not a palette*"),
  CASE ("GIF87a\0\0\1\0\0\0\0;", "*no pixels*"),
  CASE ("PK\3\4\0\0", "*zip archive*"),
  CASE ("8BCB\0\1\0\0\0", "*.acb*Palettes dialog*"),
  CASE ("\0\0\x1f\0\xe0\3\xff\x7f", "000000 ff0000 00ff00 ffffff"),
  CASE (
      "\0\0\x1f\0\xe0\3\xff\x7f\0\0\x1f\0\xe0\3\xff\x7f\0\0\x1f\0\xe0\3\xff\x7f",
      "*triples, or RGB555*"),
  CASE ("\0\0\0\x3f\0\0\0\x2a\0\x3f\x3f\x3f", "*triples, or VGA*"),
  CASE ("\1\x32\1\x22\0\x8d\0\xcc\3\xe8\2\x09\1\xab\0\xbc\3\x30",
        "*not a palette*"),
  CASE (
      "\1\2\3\xff\4\5\6\xff\7\x08\x09\xff\x81\x82\x83\xff\1\2\3\xff\4\5\6\xff",
      "*not a palette*"),
  CASE ("\x0e\0\0\0\x23\xb1\0\0\1\2\3", "At offset 11: *cut short*"),
  CASE ("\xff\xfe\xfd\x80\x90\xa0", "fffefd 8090a0"),
  CASE ("\xfe\xff\xff\0\0\0", "feffff 000000"),
  CASE ("\xfe\xff\0a\0b\0c\0d\0e\0f", "abcdef"),
  CASE ("\xff\xfe"
        "a\0b\0c\0d\0e\0f\0\r\0\n\0",
        "abcdef"),
};

/* The colours, or the message. */
static gchar *
read_data (gconstpointer data, gsize size)
{
  g_autoptr (GError) error = NULL;
  DapplePalette      palette;

  if (! dapple_palette_read_data (&palette, data, size, &error))
    return g_strdup (error->message);

  return dapple_palette_to_hex (&palette);
}

static void
assert_reads (gconstpointer data, gsize size, const gchar *expected)
{
  g_autofree gchar *found = read_data (data, size);

  if (! g_pattern_match_simple (expected, found))
    {
      g_test_message ("expected “%.200s”, found “%.200s”", expected, found);
      g_test_fail ();
    }
}

static GString *
load_sample (const gchar *name)
{
  g_autoptr (GBytes) bytes = dapple_file_read (
      g_test_get_filename (G_TEST_DIST, "samples", name, NULL), NULL);

  return g_string_new_len (g_bytes_get_data (bytes, NULL),
                           (gssize) g_bytes_get_size (bytes));
}

static void
test_cases (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_reads (cases[i].data, cases[i].size, cases[i].expected);
}

static void
test_samples (void)
{
  g_autoptr (GDir) folder =
      g_dir_open (g_test_get_filename (G_TEST_DIST, "samples", NULL), 0, NULL);
  const gchar *name;

  while ((name = g_dir_read_name (folder)))
    {
      g_autoptr (GString) sample = load_sample (name);

      assert_reads (sample->str, sample->len, SAMPLE);
    }
}

/* A download that broke off must never give a shorter palette, or another one.
 */
static void
test_cut_short (void)
{
  static const gchar *const names[] = { "adobe.ase",      "aseprite.ase",
                                        "jasc.pal",       "lospec.json",
                                        "riff.pal",       "version-1.aco",
                                        "version-2.aco",  "animator.col",
                                        "pixelorama.json" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GString) sample = load_sample (names[i]);

      for (gsize size = 12; size < sample->len - 5; size++)
        assert_reads (sample->str, size, "*:*");
    }
}

static void
test_ways_of_saving (void)
{
  static const gchar *const names[] = { "gimp.gpl",      "rgba.gpl",
                                        "jasc.pal",      "lospec.hex",
                                        "paint-net.txt", "typed.txt" };
  static const gchar *const ends[] = { "\r\n",    "\r",      " \t\n",
                                       "\n\n",    "\n  ",    "\n# A cömment\n",
                                       "\n; x\n", "\n// x\n" };
  static const gchar *const gaps[] = { " ", "\t", "  \t", "\xc2\xa0" };
  g_autoptr (GRand)         random = g_rand_new_with_seed (1);

  for (gsize turn = 0; turn < 1200; turn++)
    {
      g_autoptr (GString) sample =
          load_sample (names[turn % G_N_ELEMENTS (names)]);
      g_autoptr (GString) saved =
          g_string_new (g_rand_boolean (random) ? "\xef\xbb\xbf" : "");

      g_string_append (saved, g_rand_boolean (random) ? "\n" : "");
      g_string_truncate (sample, sample->len - g_rand_boolean (random));

      for (const gchar *c = sample->str; *c; c++)
        if (*c == '\n')
          g_string_append (saved,
                           ends[g_rand_int (random) % G_N_ELEMENTS (ends)]);
        else if (*c == ' ' && c > sample->str + strlen ("GIMP"))
          g_string_append (saved,
                           gaps[g_rand_int (random) % G_N_ELEMENTS (gaps)]);
        else
          g_string_append_c (saved, g_rand_boolean (random) ?
                                        g_ascii_toupper (*c) :
                                        g_ascii_tolower (*c));

      assert_reads (saved->str, saved->len, SAMPLE);
    }
}

static void
test_tables_of_256 (void)
{
  guint8 table[771] = { 63, 32, 1, [768] = 16, 0xff, 0xff };

  assert_reads (table, 768, "ff8204 000000 *");
  assert_reads (table, 771, "*triples, or an Adobe Color Table*");
  table[767] = 64;
  assert_reads (table, 768, "3f2001 000000 * 000040");
}

static void
test_paint_net_padding (void)
{
  for (gint count = 94; count <= 96; count++)
    {
      g_autoptr (GString) file = g_string_new ("FFFFFFFF\n");

      for (gint i = 1; i < 96; i++)
        g_string_append (file, i < count ? "FF102030\n" : "FFFFFFFF\n");

      assert_reads (file->str, file->len,
                    count == 95 ? "ffffff * 102030 ffffff" : "ffffff * 102030");
    }
}

/* A few bright colours are enough to tell triples from anything else. */
static void
test_random_triples (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gint count = 16; count <= 256; count++)
    {
      DapplePalette     palette = { .n_colors = count };
      g_autofree gchar *expected = NULL;

      for (gint i = 0; i < count; i++)
        palette.colors[i] = dapple_color_unpack (g_rand_int (random));

      expected = dapple_palette_to_hex (&palette);
      assert_reads (palette.colors, count * sizeof (DappleColor), expected);
    }
}

static void
test_limit_on_entries (void)
{
  static const gchar *const layouts[][3] = {
    { "GIMP Palette\n", "1 2 3\n", "" },
    { "", "010203\n", "" },
    { "", "\1\2\3", "" },
    { "", "$a: #010203;\n", "" },
    { "name,r,g,b\n", "a,1,2,3\n", "" },
    { "{\"colors\":[", "{\"hex\":\"010203\"},", "]}" },
    { "{\"colors\":[", "\"010203\",", "]}" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    for (gint count = DAPPLE_MAX_COLORS; count <= DAPPLE_MAX_COLORS + 1;
         count++)
      {
        g_autoptr (GString) file = g_string_new (layouts[i][0]);

        for (gint entry = 0; entry < count; entry++)
          g_string_append (file, layouts[i][1]);
        g_string_append (file, layouts[i][2]);
        g_string_replace (file, ",]", "]", 1);

        assert_reads (file->str, file->len,
                      count == DAPPLE_MAX_COLORS ? "010203 * 010203" :
                                                   "*more than 1024*");
      }
}

static void
test_limit_on_size (void)
{
  gsize              limit = (gsize) DAPPLE_MAX_FILE_MIB << 20;
  g_autofree gchar  *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree gchar  *path = g_build_filename (folder, "long.hex", NULL);
  g_autofree gchar  *blanks = g_strnfill (limit - 6, '\n');
  g_autofree gchar  *text = g_strconcat (blanks, "010203\n", NULL);
  g_autoptr (GError) error = NULL;
  DapplePalette      palette;

  g_file_set_contents_full (path, text, (gssize) limit,
                            G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  g_assert_true (dapple_palette_read_file (&palette, path, NULL));

  g_file_set_contents_full (path, text, (gssize) limit + 1,
                            G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  g_assert_false (dapple_palette_read_file (&palette, path, &error));
  g_assert_true (g_pattern_match_simple ("*long.hex*16 MiB*", error->message));

  g_remove (path);
  g_rmdir (folder);
}

/* Each digit of @cells is a grey, and anything else is transparent. */
static void
assert_image_reads (const gchar *cells,
                    gint         n_columns,
                    gint         cell_width,
                    gint         cell_height,
                    const gchar *expected)
{
  gint                  n_cells = (gint) strlen (cells);
  g_autoptr (GdkPixbuf) image =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, n_columns * cell_width,
                      n_cells / n_columns * cell_height);
  g_autofree gchar *png = NULL;
  gsize             size;

  for (gint i = 0; i < n_cells; i++)
    {
      g_autoptr (GdkPixbuf) cell = gdk_pixbuf_new_subpixbuf (
          image, i % n_columns * cell_width, i / n_columns * cell_height,
          cell_width, cell_height);

      gdk_pixbuf_fill (cell, g_ascii_isdigit (cells[i]) ?
                                 (cells[i] - '0') * 0x11111100u + 0xff :
                                 (guint32) i << 8);
    }

  g_assert_true (
      gdk_pixbuf_save_to_buffer (image, &png, &size, "png", NULL, NULL));
  assert_reads (png, size, expected);
}

static void
test_images (void)
{
  for (gint scale = 1; scale <= 32; scale *= 2)
    {
      assert_image_reads ("3142", 4, scale, scale,
                          "333333 111111 444444 222222");
      assert_image_reads ("11211", 1, scale, scale,
                          "111111 111111 222222 111111 111111");
      assert_image_reads ("3133..", 3, scale, scale + 1, "333333 111111");
      assert_image_reads ("31432.", 3, scale, scale + 1,
                          "333333 111111 444444 333333 222222");
    }

  /* Swatches of uneven width, swatches with lines between them, and a drawing.
   */
  assert_image_reads ("1112223333", 10, 1, 8, "111111 222222 333333");
  assert_image_reads ("111.222.333", 11, 1, 3, "111111 222222 333333");
  assert_image_reads (".22.2112.22.", 4, 3, 3, "222222 111111");
  assert_image_reads ("..", 2, 1, 1, "*no colours*");
}

static void
test_limit_on_image_colors (void)
{
  for (gint count = DAPPLE_MAX_COLORS; count <= DAPPLE_MAX_COLORS + 1; count++)
    {
      g_autoptr (GdkPixbuf) image = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8,
                                                    40, 40);
      guint8               *pixel = gdk_pixbuf_get_pixels (image);
      g_autofree gchar     *png = NULL;
      gsize                 size;

      for (gint i = 0; i < 40 * 40; i++, pixel += 4)
        memcpy (pixel, &(guint32) { GUINT32_TO_BE (i % count << 8 | 0xff) }, 4);

      g_assert_true (
          gdk_pixbuf_save_to_buffer (image, &png, &size, "png", NULL, NULL));
      assert_reads (png, size,
                    count == DAPPLE_MAX_COLORS ? "000000 000001 * 0003ff" :
                                                 "*more than 1024*");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palette-file/cases", test_cases);
  g_test_add_func ("/palette-file/samples", test_samples);
  g_test_add_func ("/palette-file/cut-short", test_cut_short);
  g_test_add_func ("/palette-file/ways-of-saving", test_ways_of_saving);
  g_test_add_func ("/palette-file/tables-of-256", test_tables_of_256);
  g_test_add_func ("/palette-file/paint-net-padding", test_paint_net_padding);
  g_test_add_func ("/palette-file/random-triples", test_random_triples);
  g_test_add_func ("/palette-file/images", test_images);
  g_test_add_func ("/palette-file/limit/entries", test_limit_on_entries);
  g_test_add_func ("/palette-file/limit/size", test_limit_on_size);
  g_test_add_func ("/palette-file/limit/image-colors",
                   test_limit_on_image_colors);

  return g_test_run ();
}
