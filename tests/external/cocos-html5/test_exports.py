"""cocos2d-html5 loads what export-plist writes, and plays it as fxgate plays the source."""
import csv
import importlib.util
import json
import shutil
import statistics
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
spec = importlib.util.spec_from_file_location("tools", HERE.parents[1] / "tools/conftest.py")
tools = importlib.util.module_from_spec(spec)
spec.loader.exec_module(tools)
project = tools.project

CHANNELS = ["x", "y", "size", "rotation", "r", "g", "b", "a"]
# The engine cuts colour settings to 8 bits.
COLOR_SLACK = 0.005
# No birth falls on the edge of a frame, where the engines' emission tests differ.
STEADY = {"id": "e", "maxParticles": 23, "rate": "auto", "life": 1.013, "angle": 63, "texture": {"file": "dot.png"},
          "size": {"start": 30, "end": 4}, "color": {"start": [1, 0.6, 0.2, 1], "end": [0.2, 0.4, 1, 0]}}


def play_export(project, source, frames, runs):
    project.run("export-plist", source, "--out", "out")
    (plist,) = (project.root / "out").glob("*.plist")
    done = subprocess.run(["node", HERE / "play.mjs", str(frames), str(runs), plist], capture_output=True, text=True,
                          timeout=50)
    assert done.returncode == 0, done.stderr[-2000:]
    (played,) = json.loads(done.stdout)
    assert (plist.parent / played["texture"]).is_file()
    return played


def own_effect(project, emitter, **top):
    shutil.copy(tools.CASES / "dot.png", project.root)
    return project.write("a.fx.json", {"version": 2, **top, "emitters": [{**STEADY, **emitter}]})


@pytest.mark.parametrize("emitter", [
    {"speed": 90, "gravity": [12, -150, 0], "rotation": {"start": -20, "end": 200}},
    {"speed": 70, "radialAcceleration": -40, "tangentialAcceleration": 110, "size": 12},
    {"speed": 45, "gravity": [1e-7, 30, 0], "alignToLaunch": True, "duration": 0.41},
    {"motion": "polar", "radius": {"start": 80.5, "end": 10}, "angularSpeed": -130.5},
    {"motion": "polar", "radius": 40, "angularSpeed": 90}])
def test_particle_for_particle(project, emitter):
    # Up to the first death: from there on Cocos2d-x has a defect in removal that this engine lacks.
    frames = 60
    source = own_effect(project, {**emitter, "blend": "additive"}, timing="cocos2d-x")
    played = play_export(project, source, frames, 1)
    assert played["blend"] == [770, 1]
    project.run("replay-hash", source, "--frames", frames, "--dump", "frames.csv")
    rows = list(csv.DictReader((project.root / "frames.csv").read_text().splitlines()))
    theirs = [(frame, particle) for frame, live in enumerate(played["runs"][0], 1) for particle in live]
    assert len(rows) == len(theirs) > 300
    for row, (frame, particle) in zip(rows, theirs):
        ours = [float(row[channel]) for channel in CHANNELS]
        assert int(row["frame"]) == frame
        assert particle[:4] == pytest.approx(ours[:4], abs=0.002)
        assert particle[4:] == pytest.approx(ours[4:], abs=COLOR_SLACK)


def expect_same_statistics(project, source, frames):
    runs = 24
    played = play_export(project, source, frames, runs)
    table = project.run("stats", source, "--frames", frames, "--seeds", 64, "--per-frame", "--format", "csv").stdout
    ours = list(csv.DictReader(table.splitlines()))
    for frame in (frames // 2, frames):
        row, particles = ours[frame - 1], [p for run in played["runs"] for p in run[frame - 1]]
        assert len(particles) / runs == pytest.approx(float(row["count"]), rel=0.07)
        for channel, values in zip(CHANNELS, zip(*particles)):
            mean, spread = float(row[channel + "_mean"]), float(row[channel + "_sd"])
            slack = 0.15 * spread + COLOR_SLACK
            assert statistics.fmean(values) == pytest.approx(mean, abs=slack), (frame, channel)
            assert statistics.pstdev(values) == pytest.approx(spread, abs=slack), (frame, channel)


@pytest.mark.parametrize("emission, frames", [({"rate": 150}, 100), ({"rate": 0, "burst": 80}, 36)])
def test_an_effect_of_our_own_statistically(project, emission, frames):
    source = own_effect(project, {**emission, "maxParticles": 500, "life": [0.7, 1.3], "angle": [60, 120],
                                  "speed": [50, 140], "shape": "rectangle", "shapeParams": [40, 6],
                                  "size": {"start": [10, 30], "end": [0, 8]}}, seed=9)
    expect_same_statistics(project, source, frames)


@pytest.mark.parametrize("name", ["plain.pex", "binary.plist", "placeholder-unused.plist", "embedded-tiff.plist"])
def test_a_migrated_legacy_file_statistically(project, name):
    project.run("migrate", tools.CASES / name, "--out", "json")
    expect_same_statistics(project, next((project.root / "json").glob("*.fx.json")), 100)
