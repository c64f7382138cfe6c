# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Patterns that stick to the world or to a sphere. Run with -s to see the figures."""

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from gimp_kit import BW, dithered, new_layer, noise, read, Gimp
from scene_kit import (blender_camera, blender_color, blender_numbers, blender_pass, differs,
                       float_layer, floor, grey, rays, rotation, shade, shaded, wall)

TONES = [15, 60, 105, 150, 195, 240]


def world(pixels, **arguments):
    return shaded(pixels, projection="triplanar", **arguments)


@pytest.mark.parametrize("settings", [
    {}, {"palette": "pico-8", "pattern": "blue-noise", "alpha": "dither"},
    {"pixel_size": 3, "offset_x": 5, "offset_y": -7, "pattern": "white-noise"},
    {"pixel_size": 4, "cell_width": 70, "cell_height": 50, "anchor": "content"}])
def test_screen_is_the_main_filter(settings):
    pixels = noise(300, 140, opaque=False)
    pixels[:5] = 0
    assert not differs(shaded(pixels, **settings),
                       dithered(pixels, **{"palette": BW} | settings)).any()


@pytest.mark.parametrize("axes, up_axis", [
    ([0, 1, 2], "z"), ([1, 0, 2], "z"), ([0, 2, 1], "z"), ([0, 2, 1], "y")])
def test_a_cell_for_each_pixel_is_the_plain_pattern(axes, up_axis):
    """Each plane, far from the origin and on its negative side."""
    pixels = noise(40, 30)
    position = wall(40, 30, 0.25, left=-64000)[..., axes]
    assert not differs(world(pixels, position=position, world_scale=0.25, up_axis=up_axis),
                       dithered(pixels, palette=BW)).any()


def test_the_normal_pass_chooses_the_plane():
    up = np.broadcast_to([0.1, 0.2, -0.9], (30, 40, 3))
    result = world(grey(128, 40, 30), position=wall(40, 30, 1), normal=up, world_scale=1)
    assert not differs(result, result[:1]).any()


@pytest.mark.parametrize("frame, settings", [
    (1, {}), (1, {"pattern": "blue-noise"}), (1, {"world_scale": 0.05}), (3, {}), (5, {}), (6, {}),
    (7, {})])
def test_depth_and_camera_give_the_position(frame, settings):
    pixels = grey(100, 160, 90)
    from_depth = world(pixels, depth=blender_pass("depth", frame), **blender_camera(frame),
                       **settings)
    from_position = world(pixels, position=blender_pass("position", frame), **settings)
    same = 1 - differs(from_depth, from_position).mean()
    print(f"frame {frame} {settings}: {same:.3%} the same")
    assert same >= 0.99
    assert differs(from_position, shaded(pixels, **settings)).mean() > 0.2


def test_normals_are_derived():
    pixels, position = blender_color(1), blender_numbers("position", 1)
    given = world(pixels, position=position, normal=blender_pass("normal", 1), world_scale=0.05)
    assert differs(given, world(pixels, position=position, world_scale=0.05)).mean() < 0.02


def inverse_matrix(near, far, near_z, far_z):
    """For the floor's camera, with clip space running from `near_z` to `far_z`."""
    slope = (near_z * near - far_z * far) / (far - near)
    projection = np.array([[3 ** 0.5, 0, 0, 0], [0, 3 ** 0.5 * 2, 0, 0],
                           [0, 0, slope, (near_z + slope) * near], [0, 0, -1, 0]])
    pose = np.eye(4)
    pose[:3, :3], pose[2, 3] = rotation(-15, 20), 1.7
    return pose @ np.linalg.inv(projection), projection[2]


@pytest.mark.parametrize("kind, near_z, far_z, by_columns", [
    ("planar", -1, 1, True), ("planar", 1, 0, False), ("radial", 0, 1, False),
    ("buffer", 0, 1, False), ("buffer", 1, 0, True), ("buffer-gl", -1, 1, False)])
def test_other_conventions(kind, near_z, far_z, by_columns):
    depth, position, _ = floor(120, 60)
    matrix, z_row = inverse_matrix(1, 1e5, near_z, far_z)
    clip_z = z_row[3] / depth - z_row[2]
    values = {"planar": depth, "radial": np.linalg.norm(position - [0, 0, 1.7], axis=2),
              "buffer": clip_z, "buffer-gl": (clip_z + 1) / 2}[kind]
    text = f"Matrix({(matrix.T if by_columns else matrix).tolist()})"
    result = world(grey(100, 120, 60), depth=values, depth_kind=kind, camera_matrix=text)
    assert differs(result, world(grey(100, 120, 60), position=position)).mean() < 0.01


@pytest.mark.parametrize("pattern, world_scale, source", [
    ("bayer", 0, "position"), ("blue-noise", 0, "position"), ("bayer", 0, "depth"),
    ("blue-noise", 0, "depth"), ("bayer", 0.05, "depth")])
def test_sliding_along_blenders_wall(pattern, world_scale, source):
    """The camera has moved by 7 of the wall's pixels, which have sky above and floor below."""
    def frame(number, projection):
        return shaded(grey(100, 160, 90), projection=projection, pattern=pattern,
                      world_scale=world_scale, **{source: blender_numbers(source, number)},
                      **blender_camera(number))

    is_wall = ((blender_numbers("material", 3)[:, 7:, 0] == 2)
               & (blender_numbers("material", 4)[:, :-7, 0] == 2))
    changed = {projection: differs(frame(3, projection)[:, 7:],
                                   frame(4, projection)[:, :-7])[is_wall].mean()
               for projection in ["screen", "triplanar"]}
    print(f"{pattern}, scale {world_scale}, {is_wall.sum()} pixels: {changed}")
    assert changed["triplanar"] <= 0.001 and changed["screen"] > 0.2


@pytest.mark.parametrize("pixel_size", [1, 3])
def test_the_frames_edge_and_the_tiles_leave_no_trace(pixel_size):
    shift = 37 * pixel_size
    first, second = (world(grey(90, 600, 150), position=wall(600, 150, 0.0123, left),
                           pixel_size=pixel_size) for left in [0, shift])
    assert differs(first[:, shift:], second[:, :-shift]).mean() < 0.0001


def test_a_selection_gets_the_same_pixels():
    position, pixels = float_layer(floor(300, 200)[1]), noise(300, 200)
    layer = new_layer(pixels)
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 101, 77, 170, 60)
    shade(layer, projection="triplanar", position=position, pixel_size=2)
    expected = pixels.copy()
    expected[77:137, 101:271] = world(pixels, position=position, pixel_size=2)[77:137, 101:271]
    assert not differs(read(layer), expected).any()


def test_each_cell_of_a_sheet_is_a_frame():
    depth, _, camera = floor(70, 50)
    single = world(grey(90, 70, 50), depth=depth, **camera)
    sheet = world(grey(90, 280, 150), depth=np.tile(depth, (3, 4)), cell_width=70, cell_height=50,
                  **camera)
    assert not differs(sheet, np.tile(single, (3, 4, 1))).any()


@pytest.mark.parametrize("pattern", ["bayer", "blue-noise"])
def test_turning(pattern):
    """Each pixel is followed to the nearest one in a later frame, which may be half a pixel off."""
    width, height, tilt = 320, 180, -5

    def frame(projection, turn):
        return shaded(grey(100, width, height), projection=projection, pattern=pattern,
                      camera_rotation_x=90 + tilt, camera_rotation_z=20 + turn, camera_fov=60)

    def changed(projection):
        first, everywhere, on_target = frame(projection, 0), [], []
        for turn in 0.3, 1, 2.5, 6:
            seen = rays(width, height, tilt, 20) @ rotation(tilt, 20 + turn)
            places = seen[..., :2] * [1, -1] / -seen[..., 2:] * width / 2 * 3 ** 0.5
            places += [width / 2, height / 2]
            inside = ((places >= 0) & (places < [width, height])).all(axis=2)
            x, y = places[inside].astype(int).T
            everywhere.append(differs(first[inside], frame(projection, turn)[y, x]))
            on_target.append(everywhere[-1][(abs(places[inside] % 1 - 0.5) < 0.1).all(axis=1)])
        return np.array([np.concatenate(pixels).mean() for pixels in (everywhere, on_target)])

    screen, sphere = changed("screen"), changed("sphere")
    print(f"{pattern}: screen {screen}, sphere {sphere} (all; within 0.1 of a pixel's centre)")
    assert (sphere < screen * [0.6, 0.25]).all()


def test_turning_blenders_camera():
    """With cells of several pixels, a point of the scene stays in its cell."""
    points = [blender_numbers("position", frame).reshape(-1, 3) for frame in (1, 2)]
    distance, nearest = KDTree(points[1]).query(points[0])
    found = (distance < 0.05) & points[0].any(axis=1)
    changed = {}
    for projection in "screen", "sphere":
        first, second = (shaded(grey(128, 160, 90), projection=projection, world_scale=0.03,
                                **blender_camera(frame)).reshape(-1, 4) for frame in (1, 2))
        changed[projection] = differs(first, second[nearest])[found].mean()
    print(changed)
    assert found.sum() > 500 and changed["sphere"] < 0.15 < 0.3 < changed["screen"]


@pytest.mark.parametrize("tilt", [0, 40, 90, -90])
def test_the_sphere_keeps_tones_in_every_direction(tilt):
    result = shaded(grey(90, 160, 90), projection="sphere", camera_rotation_x=90 + tilt,
                    camera_rotation_z=175)
    assert blurred_error(result, 90, np.ones((90, 160), bool)) < 2.5


def blurred_error(result, level, counted):
    error = gaussian_filter(result[..., 0] / 255, 2) - level / 255
    return 100 * np.sqrt(np.mean(error[counted] ** 2))


@pytest.mark.parametrize("pattern", ["bayer", "blue-noise"])
def test_no_moire_on_a_floor(pattern):
    depth, position, _ = floor()
    position = float_layer(np.vstack([position] * len(TONES)))
    sheet = np.vstack([grey(level, 480, 270) for level in TONES])
    counted = np.roll(np.isfinite(depth), 8, axis=0) & np.isfinite(depth)
    counted[:8] = False

    def error(scale):
        result = world(sheet, position=position, pattern=pattern, world_scale=scale,
                       cell_height=270)
        return np.mean([blurred_error(frame, level, counted)
                        for frame, level in zip(np.vsplit(result, len(TONES)), TONES)])

    fixed = {scale: error(scale) for scale in [0.011, 0.016, 0.022]}
    automatic = error(0)
    print(f"{pattern}: automatic {automatic:.2f}, fixed {fixed}")
    assert min(fixed, key=fixed.get) == 0.016
    assert automatic <= min(fixed.values()) / 2


@pytest.mark.parametrize("pattern, slack", [
    ("bayer", 3), ("blue-noise", 3), ("white-noise", 3), ("halftone", 5)])
def test_even_faint_tones_are_kept(pattern, slack):
    levels = np.array([0, 3, 6, 10, 16, 32, 96, 223, 249, 255])
    position = np.vstack([floor(240, 135)[1]] * len(levels))
    result = world(np.vstack([grey(level, 240, 135) for level in levels]), position=position,
                   pattern=pattern, cell_height=135)
    means = result[..., 0].reshape(-1, 135, 240)[:, 30:].mean(axis=(1, 2))
    print(pattern, means.round(1))
    assert (means[0], means[-1]) == (0, 255) and abs(means - levels).max() < slack


def test_dots_stay_small_near_the_horizon():
    depth, position, _ = floor()
    horizon = np.isfinite(depth[:, 0]).argmax()
    dots = world(grey(128, 480, 270), position=position, pattern="blue-noise")[horizon:][:20]
    assert 1 / differs(dots[:, 1:], dots[:, :-1]).mean() < 2.5


@pytest.fixture(scope="module")
def on_screen():
    layer = new_layer(grey(100, 60, 40))
    shade(layer)
    yield read(layer)
    layer.get_image().delete()


@pytest.mark.parametrize("name, hole", [
    ("depth", np.nan), ("depth", np.inf), ("depth", 1e10), ("depth", 65504), ("depth", 0),
    ("position", np.nan), ("position", -np.inf), ("position", 0), ("normal", 0)])
def test_the_background_gets_the_screen_pattern(name, hole, on_screen):
    position = wall(60, 40, 0.3, left=1)
    passes = {"position": position, "depth": np.full((40, 60), 5.0),
              "normal": np.tile([0.0, -1, 0], (40, 60, 1))}
    passes[name][10:30, 20:45] = hole
    given = {name: passes[name]} | ({"position": position} if name == "normal" else {})
    changed = differs(world(grey(100, 60, 40), **given), on_screen)
    assert not changed[10:30, 20:45].any() and changed.mean() > 0.1
