# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Running exported shaders in the real engines, which draw in software.

A project is a folder with picture.png, a numbered folder for each look, and shots.txt.
Each engine leaves a PNG file there for each shot.
"""

import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image

HOSTS = Path(__file__).parent / "hosts"
PATIENCE = 900


def run(project, *command, **variables):
    home = {f"XDG_{kind}_HOME": str(project / ".home") for kind in ("DATA", "CONFIG", "CACHE")}
    # Optimising a shader for the CPU takes far longer than drawing with it.
    variables["GALLIVM_PERF"] = "nopt"
    ended = subprocess.run(command, cwd=project, env=os.environ | home | variables, text=True,
                           timeout=PATIENCE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert ended.returncode == 0 and "SHADER ERROR" not in ended.stdout, ended.stdout[-4000:]
    return ended.stdout


def love(project, **variables):
    run(project, "xvfb-run", "-a", "love", ".", **variables)


def godot(method, banner, project, **variables):
    run(project, "godot", "--headless", "--path", ".", "--import")
    said = run(project, "xvfb-run", "-a", "godot", "--path", ".", "--audio-driver", "Dummy",
               "--rendering-method", method, "-s", "main.gd", **variables)
    assert banner in said, "Godot fell back to another renderer"


def browser(project):
    size, ended = Image.open(project / "picture.png").size, threading.Event()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if body:
                result = Image.frombytes("RGBA", size, body, "raw", "RGBA", 0, -1)
                result.save(project / f"{Path(self.path).name}.png")
            self.send_response(204)
            self.end_headers()
            if not body:
                ended.set()

        def log_message(self, *words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=project)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with subprocess.Popen(["chromium", "--headless", "--no-sandbox", "--no-proxy-server",
                               "--disable-background-networking", "--enable-unsafe-swiftshader",
                               "--use-angle=swiftshader", f"--user-data-dir={project / '.home'}",
                               f"http://127.0.0.1:{server.server_port}/"],
                              stderr=subprocess.DEVNULL) as chromium:
            ended.wait(PATIENCE)
            chromium.terminate()
        server.shutdown()


# The `engine` to export for, and what runs it. "Linear" ones light their scenes in linear light.
ENGINES = {
    "love": ("love", love),
    "love-linear": ("love", partial(love, LINEAR="1")),
    "compatibility": ("godot", partial(godot, "gl_compatibility", "Compatibility")),
    "forward": ("godot", partial(godot, "forward_plus", "Forward+")),
    "forward-linear": ("godot", partial(godot, "forward_plus", "Forward+", LINEAR="1")),
    "browser": ("glsl", browser),
}


def draw(name, project, shots):
    """Each shot is a look's number, its own name, fade, row, and the scroll's x and y."""
    engine, start = ENGINES[name]
    shutil.copytree(HOSTS / engine, project, dirs_exist_ok=True)
    (project / "shots.txt").write_text("".join(" ".join(map(str, shot)) + "\n" for shot in shots))
    start(project)
