"""Scenes that a game has recorded, and what `stats` makes of frame times."""
import json

import pytest
from conftest import conforming
from scene_support import SCENE, hashes, table

# Exactly 30 particles of size 10 from its first frame on, and one of 3.
BIG = {"version": 2, "emitters": [{"id": "a", "maxParticles": 30, "burst": 30, "rate": 0, "life": 9, "size": 10}]}
SMALL = {"version": 2, "emitters": [{**BIG["emitters"][0], "burst": 3}]}
CALLS = ["0 spawn 1 0 0 1 0 big.fx.json", "30 spawn 2 50 0 2 0 my small.fx.json", "30 tint 2 1 0 0 0.5",
         "60 spawn 3 0 50 1 0 big.fx.json", "90 remove 1", "100 move 1 5 5"]
# Frames 1 to 30 show 30 particles of 1 instance, and so on.
LOADS = [load for load in [(30, 1), (33, 2), (63, 3), (33, 2)] for _ in range(30)]


def write_recording(project, calls=CALLS, version=2, **played):
    project.write("big.fx.json", BIG)
    project.write("my small.fx.json", SMALL)
    times = [round(3 + 0.1 * particles + 0.5 * instances, 3) for particles, instances in LOADS]
    scene = {"version": version, "duration": 2,
             "played": {"device": {"name": "mobile", "particles": 100}, "frameMs": times, "calls": calls, **played}}
    project.write(SCENE, scene)
    return scene


def column(rows, name):
    return [float(row[name]) for row in rows]


def test_it_plays_on_its_own_device_with_its_own_times(project):
    times = conforming(write_recording(project), "scene-2")["played"]["frameMs"]
    rows = table(project, "--per-frame")
    assert column(rows, "particles_granted") == [particles for particles, _ in LOADS]
    assert column(rows, "frame_ms") == pytest.approx(times)
    # The times are those of the profile that has its name and its limits, and of no other.
    assert column(table(project, "--per-frame", "--profile", "mobile"), "frame_ms")[0] == pytest.approx(20.55)
    project.write("fxgate.toml", '[profiles.mobile]\nbase = "desktop"\nparticles = 100\n')
    assert column(table(project, "--per-frame", "--profile", "mobile"), "frame_ms") == pytest.approx(times)
    assert column(table(project, "--per-frame", "--profile", "desktop"), "frame_ms")[0] == pytest.approx(6.15)
    write_recording(project, device={"particles": 40})
    assert max(column(table(project, "--per-frame"), "particles_granted")) == 40


def test_stats_fit_the_costs_and_share_them_out(project):
    write_recording(project)
    fit = {row["setting"]: row["fitted"] for row in table(project, "--fit")}
    assert [float(fit[key]) for key in ("base-ms", "particle-ms", "effect-ms")] == pytest.approx([3, 0.1, 0.5], 1e-4)
    assert fit["light-ms"] == "" and float(fit["median miss"]) < 1e-4
    big, small = table(project, "--by-effect")
    assert (big["effect"], big["instances"], big["peak_particles"]) == ("big.fx.json", "2", "60")
    # 150 frames of an instance that takes 3.5 ms, and 90 of one that takes 0.8.
    assert column([big, small], "mean_ms") == pytest.approx([150 * 3.5 / 120, 90 * 0.8 / 120], 1e-4)
    assert float(big["share"]) == pytest.approx(525 / 597, 1e-4)
    for option in ("--fit", "--by-effect"):
        conforming(json.loads(project.run("stats", SCENE, option, "--format", "json").stdout), "stats-1")
    refused = project.run("stats", SCENE, "--fit", "--profile", "desktop", status=1).stderr
    assert 'no recorded frame times for the profile "desktop"' in refused


def test_a_dump_has_the_scale_the_tint_and_the_tiers_size(project):
    write_recording(project)
    project.write("fxgate.toml", "[profiles.low]\nparticle-size = 0.5\n")
    for words, size in (((), 20), (("--profile", "low"), 10)):
        project.run("replay-hash", SCENE, "--dump", "frames.csv", *words)
        rows = [line.split(",") for line in (project.root / "frames.csv").read_text().splitlines()]
        tinted = next(dict(zip(rows[0], row)) for row in rows if row[1] == "2:spawned/a")
        assert [float(tinted[key]) for key in ("frame", "size", "r", "g", "a")] == [31, size, 1, 0, 0.5]


def test_a_baseline_holds_it_and_names_an_edited_call(project):
    write_recording(project)
    project.run("replay-hash", "--update", SCENE)
    assert "1 identical" in project.run("replay-hash", "--check", SCENE).stdout
    before = hashes(project)
    write_recording(project, [call.replace("1 0 0 0.5", "0 1 0 0.5") for call in CALLS])
    assert hashes(project)["logic"] == before["logic"]
    printed = project.run("replay-hash", "--check", SCENE, status=1).stdout
    assert "played.calls[2]" in printed and "frame 31" in printed
    write_recording(project)
    project.write("big.fx.json", SMALL)
    assert "big.fx.json" in project.run("replay-hash", "--check", SCENE, status=1).stdout


@pytest.mark.parametrize("call, message", [
    ("spawn", "a call starts with a tick, and then spawn, move"),
    ("100 jump 1", "a call starts with a tick"),
    ("100 move 1 5", 'must have the form "tick move instance x y"'),
    ("100 stop 1 now", 'must have the form "tick stop instance"'),
    ("100 spawn 4 0 0 1 0", "tick spawn instance x y scale priority effect"),
    ("100 move 1 5,5 nan", "must have the form"),
    ("100 tint 1 1 1 1 2", "opacity is 2, but must be from 0 to 1"),
    ("100 spawn 4 0 0 1 0.5 big.fx.json", "priority is 0.5, but must be a whole number"),
    ("100 spawn 3 0 0 1 0 big.fx.json", "spawns have rising numbers"),
    ("100 aim 4 90", "instance 4 has not been spawned yet"),
    ("99 stop 1", "lies before the one above it"),
    ("100 ignite 0 0", "the scene has no cell [0, 0]"),
    ("100 spawn 4 0 0 1 0 gone.fx.json", '"gone.fx.json" does not exist')])
def test_a_bad_call_is_named_at_its_place(project, call, message):
    write_recording(project, [*CALLS, call])
    report = json.loads(project.run("validate", SCENE, "--format", "json", status=1).stdout)
    assert [(finding["key"], message in finding["message"]) for finding in report["findings"]
            if finding["severity"] == "error"] == [("/played/calls/6", True)]


def test_version_1_knows_no_recording(project):
    project.write(SCENE, {**write_recording(project, version=1), "timeline": [{"effect": "my small.fx.json"}]})
    assert max(column(table(project, "--per-frame"), "particles_granted")) == 3
