/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/camera.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define RADIANS (G_PI / 180)

/* Blender's background is at 1e10, or at the largest half float. */
#define FAR      1e9
#define HALF_MAX 65504

/* What can lie between the numbers of a matrix that some program printed. */
#define SEPARATORS " \t\r\n,;()[]{}<>"

/* Smaller than this beside its neighbours, a number is a rounding error. */
#define NEGLIGIBLE 1e-5

static void
turn (gdouble *a, gdouble *b, gdouble degrees)
{
  gdouble old_a = *a;

  *a = old_a * cos (degrees * RADIANS) - *b * sin (degrees * RADIANS);
  *b = old_a * sin (degrees * RADIANS) + *b * cos (degrees * RADIANS);
}

static DappleXyz
rotate (DappleXyz v, DappleXyz degrees)
{
  turn (&v.y, &v.z, degrees.x);
  turn (&v.z, &v.x, degrees.y);
  turn (&v.x, &v.y, degrees.z);

  return v;
}

static void
init_from_pose (DappleCamera *camera, const DappleSceneOptions *options)
{
  DappleSpread *spread;
  gdouble       half;

  camera->is_parallel = options->camera_ortho_scale > 0;
  camera->forward = rotate ((DappleXyz) { 0, 0, -1 }, options->camera_rotation);
  camera->origins.centre = options->camera_location;
  camera->directions.centre = camera->forward;

  spread = camera->is_parallel ? &camera->origins : &camera->directions;
  half = camera->is_parallel ? options->camera_ortho_scale / 2 :
                               tan (options->camera_fov / 2 * RADIANS);
  spread->right = rotate ((DappleXyz) { half, 0, 0 }, options->camera_rotation);
  spread->up = rotate ((DappleXyz) { 0, half, 0 }, options->camera_rotation);
}

static gboolean
parse_matrix (const gchar *text, gdouble matrix[4][4], GError **error)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_autofree gchar *plain = g_utf8_normalize (valid, -1, G_NORMALIZE_ALL);
  g_auto (GStrv)    words = g_strsplit_set (plain, SEPARATORS, -1);
  gint              count = 0;

  for (gchar **word = words; *word; word++)
    {
      gchar  *end;
      gdouble number = g_ascii_strtod (*word, &end);

      /* Blender prints "<Matrix 4x4 (...)>" or "Matrix((...))". */
      if (! **word || g_str_equal (*word, "Matrix") ||
          g_str_equal (*word, "4x4"))
        continue;

      if (*end || ! isfinite (number))
        return dapple_fail (error, DAPPLE_ERROR_INVALID,
                            _("“%s” in “camera-matrix” is not a number. Write "
                              "numbers such as -0.25."),
                            *word);

      if (count < 16)
        matrix[count / 4][count % 4] = number;
      count++;
    }

  if (count != 16)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“camera-matrix” needs 16 numbers, but has %d. "
                          "Write four rows of four, with points for "
                          "decimals."),
                        count);

  return TRUE;
}

/* In a camera's matrix, w does not change across the frame. That tells rows
 * from columns, which programs list either way.
 */
static void
put_in_rows (gdouble m[4][4])
{
  gdouble limit = NEGLIGIBLE *
                  (fabs (m[3][3]) + MIN (fabs (m[3][2]), fabs (m[2][3])));
  gdouble as_rows = fabs (m[3][0]) + fabs (m[3][1]);
  gdouble as_columns = fabs (m[0][3]) + fabs (m[1][3]);

  if (as_columns > limit || as_rows <= as_columns)
    return;

  for (gint row = 1; row < 4; row++)
    for (gint column = 0; column < row; column++)
      {
        gdouble number = m[row][column];

        m[row][column] = m[column][row];
        m[column][row] = number;
      }
}

static DappleXyz
get_column (const DappleCamera *camera, gint column)
{
  return (DappleXyz) { camera->matrix[0][column], camera->matrix[1][column],
                       camera->matrix[2][column] };
}

/* Whether the three span a volume, and so the matrix has an inverse. */
static gboolean
is_solid (DappleXyz a, DappleXyz b, DappleXyz c)
{
  return fabs (dapple_xyz_dot (dapple_xyz_cross (a, b), c)) >
         NEGLIGIBLE * dapple_xyz_length (a) * dapple_xyz_length (b) *
             dapple_xyz_length (c);
}

/* The third column is the eye, whichever way clip space counts its depth. */
static gboolean
init_perspective (DappleCamera *camera)
{
  const gdouble *w = camera->matrix[3];
  DappleXyz      eye = dapple_xyz_scale (get_column (camera, 2), 1 / w[2]);
  DappleXyz      right = dapple_xyz_move (get_column (camera, 0), eye, -w[0]);
  DappleXyz      up = dapple_xyz_move (get_column (camera, 1), eye, -w[1]);
  DappleXyz      centre = dapple_xyz_move (get_column (camera, 3), eye, -w[3]);
  DappleXyz      axis = dapple_xyz_normalize (dapple_xyz_cross (up, right));
  gdouble        depth = dapple_xyz_dot (centre, axis);

  camera->forward = dapple_xyz_scale (axis, depth < 0 ? -1 : 1);
  camera->origins.centre = eye;
  camera->directions =
      (DappleSpread) { dapple_xyz_scale (centre, 1 / fabs (depth)),
                       dapple_xyz_scale (right, 1 / fabs (depth)),
                       dapple_xyz_scale (up, 1 / fabs (depth)) };

  return is_solid (right, up, centre);
}

/* There is no eye, so distances count from the near plane. */
static gboolean
init_parallel (DappleCamera *camera)
{
  gdouble   unit = 1 / camera->matrix[3][3];
  DappleXyz inwards = dapple_xyz_scale (get_column (camera, 2), unit);
  DappleXyz middle = dapple_xyz_scale (get_column (camera, 3), unit);

  camera->forward = camera->directions.centre = dapple_xyz_normalize (inwards);
  camera->origins = (DappleSpread) {
    dapple_xyz_move (middle, inwards,
                     camera->depth_kind == DAPPLE_DEPTH_BUFFER ? 0 : -1),
    dapple_xyz_scale (get_column (camera, 0), unit),
    dapple_xyz_scale (get_column (camera, 1), unit)
  };

  return is_solid (camera->origins.right, camera->origins.up, inwards);
}

gboolean
dapple_camera_init (DappleCamera             *camera,
                    const DappleSceneOptions *options,
                    GError                  **error)
{
  const gchar *text = options->camera_matrix;

  *camera = (DappleCamera) { .depth_kind = options->depth_kind,
                             .has_matrix = text &&
                                           text[strspn (text, " \t\r\n")] };

  if (! camera->has_matrix)
    {
      if (options->has_map[DAPPLE_MAP_DEPTH] &&
          options->depth_kind >= DAPPLE_DEPTH_BUFFER)
        return dapple_fail (error, DAPPLE_ERROR_INVALID,
                            _("A depth buffer can only be read with its "
                              "“camera-matrix”. Give that, or change "
                              "“depth-kind”."));

      init_from_pose (camera, options);
      return TRUE;
    }

  if (! parse_matrix (text, camera->matrix, error))
    return FALSE;

  put_in_rows (camera->matrix);
  camera->is_parallel = fabs (camera->matrix[3][2]) <=
                        NEGLIGIBLE * fabs (camera->matrix[3][3]);

  if (! (camera->is_parallel ? init_parallel : init_perspective) (camera))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“camera-matrix” is singular, so no camera has it. "
                          "Give the inverse of the view-projection matrix."));

  return TRUE;
}

/* A matrix knows the frame's shape. A pose has square pixels. */
static void
to_clip_space (const DappleCamera *camera,
               DappleFramePoint    point,
               gdouble            *x,
               gdouble            *y)
{
  gint longer = MAX (point.width, point.height);

  *x = (2 * point.x - point.width) /
       (camera->has_matrix ? point.width : longer);
  *y = (point.height - 2 * point.y) /
       (camera->has_matrix ? point.height : longer);
}

static DappleXyz
spread_at (const DappleSpread *spread, gdouble x, gdouble y)
{
  return dapple_xyz_move (dapple_xyz_move (spread->centre, spread->right, x),
                          spread->up, y);
}

DappleXyz
dapple_camera_get_direction (const DappleCamera *camera, DappleFramePoint point)
{
  gdouble x, y;

  to_clip_space (camera, point, &x, &y);

  return dapple_xyz_normalize (spread_at (&camera->directions, x, y));
}

static DappleXyz
transform (const DappleCamera *camera, gdouble x, gdouble y, gdouble z)
{
  gdouble result[4];

  for (gint i = 0; i < 4; i++)
    result[i] = camera->matrix[i][0] * x + camera->matrix[i][1] * y +
                camera->matrix[i][2] * z + camera->matrix[i][3];

  return dapple_xyz_scale ((DappleXyz) { result[0], result[1], result[2] },
                           1 / result[3]);
}

gboolean
dapple_camera_unproject (const DappleCamera *camera,
                         DappleFramePoint    point,
                         gdouble             value,
                         DappleXyz          *position,
                         gdouble            *distance)
{
  gboolean  is_buffer = camera->depth_kind >= DAPPLE_DEPTH_BUFFER;
  DappleXyz origin, direction;
  gdouble   x, y;

  if (! (value > 0 && value < (is_buffer ? 1 : FAR)) || value == HALF_MAX)
    return FALSE;

  to_clip_space (camera, point, &x, &y);
  origin = spread_at (&camera->origins, x, y);

  if (is_buffer)
    {
      *position = transform (
          camera, x, y,
          camera->depth_kind == DAPPLE_DEPTH_BUFFER ? value : 2 * value - 1);
      *distance = dapple_xyz_dot (dapple_xyz_move (*position, origin, -1),
                                  camera->forward);

      return dapple_xyz_is_finite (*position);
    }

  direction = spread_at (&camera->directions, x, y);
  if (camera->depth_kind == DAPPLE_DEPTH_RADIAL)
    direction = dapple_xyz_normalize (direction);

  *position = dapple_xyz_move (origin, direction, value);
  *distance = value;

  return TRUE;
}
