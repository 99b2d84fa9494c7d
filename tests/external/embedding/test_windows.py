"""Runs the SDL2 viewer and the manual's first program under Xvfb, and looks at the screen."""
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy
import pytest
from PIL import ImageGrab

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("FXGATE", ROOT / "build/fxgate")).resolve().parent
RED, GREEN, BLUE = range(3)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    subprocess.run(["cmake", "--install", BUILD, "--component", "runtime", "--prefix", folder], check=True)
    return folder


@contextmanager
def running(*command):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
    assert process.returncode == 0


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def shows(channel):
    """Whether many pixels of the screen are clearly of this colour."""
    pixels = numpy.asarray(ImageGrab.grab().convert("RGB"), dtype=int)
    return (pixels[..., channel] - numpy.delete(pixels, channel, axis=2).max(axis=2) > 50).sum() > 500


def test_the_manuals_program_draws_a_blue_fountain(prefix, tmp_path):
    manual = (ROOT / "docs/reference/runtime.md").read_text()
    (tmp_path / "fountain.c").write_text(manual.split("```c\n")[1].split("```")[0])
    command = next(line for line in manual.splitlines() if line.startswith("cc "))
    subprocess.run(command.replace("~/fxgate", str(prefix)), shell=True, cwd=tmp_path, check=True)
    assert not shows(BLUE)
    with running(tmp_path / "fountain"):
        wait_until(lambda: shows(BLUE))


def test_the_viewer_follows_its_file_and_survives_a_bad_one(prefix, tmp_path):
    source = shutil.copytree(ROOT / "examples/embedding", tmp_path / "embedding")
    subprocess.run(["cmake", "-G", "Ninja", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", source], check=True)
    subprocess.run(["cmake", "--build", tmp_path, "--target", "viewer"], check=True)
    shutil.copy(ROOT / "examples/effects/textures/glow.png", tmp_path)

    def save(text):
        (tmp_path / "new").write_text(text)
        (tmp_path / "new").replace(tmp_path / "a.fx.json")

    def effect(color):
        emitter = {"id": "a", "maxParticles": 60, "rate": 50, "speed": 100, "size": 90, "color": color,
                   "texture": {"file": "glow.png"}}
        return json.dumps({"version": 2, "emitters": [emitter]})

    save(effect([1, 0, 0, 1]))
    with running(tmp_path / "viewer", tmp_path / "a.fx.json") as viewer:
        wait_until(lambda: shows(RED))
        save(effect([0, 1, 0, 1]))
        wait_until(lambda: shows(GREEN) and not shows(RED))
        save("{")
        assert any("error[syntax]" in line for line in viewer.stderr)
        assert shows(GREEN)
