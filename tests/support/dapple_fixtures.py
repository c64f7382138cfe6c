# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Fixtures for every test that runs inside GIMP."""

import subprocess

import pytest

from gimp_kit import CHECKOUT, Gimp, started_by, wait_for


@pytest.fixture(autouse=True)
def delete_new_images():
    before = {image.get_id() for image in Gimp.get_images()}
    yield
    for image in Gimp.get_images():
        if image.get_id() not in before:
            image.delete()


@pytest.fixture
def shared():
    """Material that belongs to other projects, and lies beside the checkout."""
    folder = CHECKOUT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("there is no ../shared")
    return folder


@pytest.fixture
def display():
    """Shows an image, and gives its window the keyboard."""
    from dialog_driver import xdotool

    opened = []

    def find_windows(title):
        return subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title],
                              capture_output=True, text=True).stdout.split()

    def show(image):
        opened.append((image, Gimp.Display.new(image)))
        for welcome in find_windows("^Welcome"):
            xdotool("windowunmap", "--sync", welcome)
        window = wait_for(lambda: find_windows("Untitled"), "the image's window")[0]
        xdotool("windowactivate", "--sync", window)

    yield show
    for image, opened_display in opened:
        image.clean_all()
        opened_display.delete()


@pytest.fixture
def capped():
    """Ends the plug-in if it takes more than 20 s of CPU time or 1.5 GiB of memory."""
    with started_by("prlimit", "--cpu=20", f"--data={3 << 29}"):
        yield
