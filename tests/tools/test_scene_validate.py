"""validate on scenes: their files, and the gate on a profile."""
import json
import re

import pytest
from conftest import ROOT, validator
from scene_support import EVERYTHING, SCENE, burning, table, write_scene
from test_effect_schemas import STRUCTURE_RULES, edited_copies

CELLAR = {"version": 1, "duration": 3,
          "fire": {"size": [12, 10], "generate": {"theme": "dry-cellar"}, "effects": {"burning": "spark.fx.json"}}}


def findings(project, *words, status=0):
    return {finding["rule"]: finding for finding in project.json("validate", SCENE, *words, status=status)["findings"]}


def test_the_gate_says_what_is_asked_for_and_what_is_lost(project):
    write_scene(project, burning(map=["ccccc"] * 4))
    rows = table(project, "--per-frame", "--profile", "mobile")
    peak = max(rows, key=lambda row: int(row["particles_asked"]))
    sprites = [int(row["sprites"]) for row in rows if row["sprites"] != "0"]
    assert findings(project, "--profile", "mobile", status=1)["scene-over-budget"]["message"] == (
        f"asks for {peak['particles_asked']} particles at frame {peak['frame']}; mobile allows 400; "
        f"{max(sprites)} fires fall back to sprites for {len(sprites) / 60:.1f} s")
    assert "scene-over-budget" not in findings(project, "--profile", "desktop")


def test_without_a_profile_a_loss_is_only_noted(project):
    write_scene(project, burning(map=["cccccccc"] * 6))
    report = project.json("validate", SCENE)
    assert any(re.search(r"asks for 1,\d\d\d particles.*desktop allows 800", f["message"]) for f in report["findings"])


def test_the_settings_in_the_help_accept_the_degradation_and_less_does_not(project):
    write_scene(project, burning(map=["cccccccc"] * 6))
    found = findings(project, "--profile", "mobile", status=1)
    helps = found["scene-over-budget"]["help"] + found["scene-too-slow"]["help"]
    needed = {name: float(value) for name, value in re.findall(r"([a-z-]+) = ([\d.]+)", helps)}
    assert set(needed) == {"particle-seconds", "sprite-seconds", "slow-seconds", "detail-stage"}
    for lowered in (None, *needed):
        values = {name: value - (name == lowered) * min(1, value) for name, value in needed.items()}
        settings = "".join(f"{name} = {value:g}\n" for name, value in values.items())
        project.write("fxgate.toml", "[profiles.mobile.accept]\n" + settings)
        assert "scene-degraded" in findings(project, "--profile", "mobile", status=1 if lowered else 0)


def test_a_sweep_names_the_worst_seed(project):
    write_scene(project, CELLAR, seed=10)
    peaks = {seed: max(int(row["particles_asked"]) for row in table(project, "--per-frame", "--seed", seed))
             for seed in range(10, 16)}
    worst = max(peaks, key=peaks.get)
    expected = f"seed {worst}, the worst of 6, asks for {peaks[worst]:,} particles"
    assert expected in project.run("validate", SCENE, "--seeds", 6, "--profile", "mobile", status=1).stdout
    assert expected in project.run("validate", SCENE, "--seeds", 6, "--show=note").stdout


def test_the_help_of_a_sweep_accepts_every_seed(project):
    write_scene(project, CELLAR, duration=8)
    sweep = ("--seeds", 6, "--profile", "mobile")
    helps = "".join(finding.get("help", "") for finding in findings(project, *sweep, status=1).values())
    project.write("fxgate.toml", "\n".join(["[profiles.mobile.accept]", *re.findall(r"[a-z-]+ = [\d.]+", helps)]))
    project.run("validate", SCENE, *sweep)


def test_a_sweep_notes_the_seed_that_lacks_the_most_lights(project):
    write_scene(project, CELLAR, seed=10)
    project.write("fxgate.toml", "[profiles.desktop]\nvoices = 64\n")
    peaks = {seed: max(int(row["lights_asked"]) for row in table(project, "--per-frame", "--seed", seed))
             for seed in range(10, 14)}
    worst = max(peaks, key=peaks.get)
    assert worst != 10
    text = project.run("validate", SCENE, "--seeds", 4, "--show=note").stdout
    assert f"with seed {worst}, {peaks[worst]} fires share 4" in text


def test_recorded_frame_times_drive_the_governor(project):
    write_scene(project, burning(), frameTimes={"mobile": "phone.csv"})
    rows = "".join(f"{n};{'50,5' if n <= 25 else 9}\r\n" for n in range(1, 99))
    project.write("phone.csv", "frame;frame_ms\r\n" + rows)
    assert "takes 50.5 ms at frame 1; mobile allows 33.3 ms; it runs slow for 0.4 s; from frame 21 the governor is " \
           "at stage 2" in findings(project, "--profile", "mobile", status=1)["scene-too-slow"]["message"]
    project.write("calm.txt", "16.7\n" * 120)
    assert "scene-too-slow" not in findings(project, "--profile", "mobile", "--frame-times", "calm.txt")
    project.write("unclear.txt", "16.7\n16,7\n")
    fault = findings(project, "--frame-times", "unclear.txt", status=1)["number-invalid"]
    assert (fault["path"], fault["line"]) == ("unclear.txt", 2)
    project.run("validate", SCENE, "--frame-times", "absent.txt", status=2)


def test_the_effects_that_a_scene_names_are_checked_once(project):
    write_scene(project, burning())
    effect = json.loads((project.root / "spark.fx.json").read_text())
    effect["emitters"][0]["texture"] = {"file": "absent.png"}
    project.write("spark.fx.json", effect)
    for path in (SCENE, "."):
        found = project.json("validate", path, status=1)["findings"]
        assert [f["path"] for f in found if f["rule"] == "texture-missing"] == ["spark.fx.json"]


@pytest.mark.parametrize("fire, rule, key, words", [
    ({"map": ["cx"]}, "scene-name-unknown", "/fire/map/0", '"x", in column 1'),
    ({"objects": [{"material": "crat", "cell": [0, 0]}]}, "scene-name-unknown", "/fire/objects/0/material", '"crate"?'),
    ({"ignite": [{"cell": [2, 0]}]}, "out-of-range", "/fire/ignite/0/cell/0", "from 0 to 1"),
    ({"size": [1, 1]}, "out-of-range", "/fire/map/0", "1 by 1"),
    ({"actors": [{"cell": [0, 0]}, {"cell": [0, 0]}]}, "out-of-range", "/fire/actors/1/cell", "another actor"),
    ({"effects": {"burning": "absent.fx.json"}}, "scene-file-unusable", "/fire/effects/burning", "does not exist"),
    ({"effects": {"burning": "Spark.fx.json"}}, "scene-file-unusable", "/fire/effects/burning", "differs in case"),
    ({"effects": {"burning": "../spark.fx.json"}}, "scene-file-unusable", "/fire/effects/burning", "outside"),
    ({"effects": {"burning": SCENE}}, "scene-file-unusable", "/fire/effects/burning", "not a particle effect"),
    ({"map": [".c"]}, "scene-never-plays", "/fire/ignite", "nothing in the grid"),
    ({"materials": {"crate": {"blastRadius": 3}}}, "key-unused", "/fire/materials/crate/blastRadius", "explosive"),
])
def test_a_fault_is_named_with_its_place(project, fire, rule, key, words):
    write_scene(project, burning(**fire))
    finding = findings(project, status=None)[rule]
    assert finding["key"] == key and words in finding["message"] + finding.get("help", "")


def test_a_broken_scene_is_an_error_and_the_run_goes_on(project):
    write_scene(project, burning())
    project.write("cut.scene.json", '{"version": 1, "fire": {')
    project.write("later.scene.json", {"version": 3, "timeline": []})
    found = project.json("validate", ".", status=1)["findings"]
    assert {(f["path"], f["rule"]) for f in found if f["severity"] == "error"} == {
        ("cut.scene.json", "syntax"), ("later.scene.json", "version-unsupported")}


def test_a_small_file_cannot_ask_for_endless_work(project):
    write_scene(project, burning(600, map=[], size=[300, 300], materials={"oil-barrel": {"blastRadius": 16}},
                                 objects=[{"material": "oil-barrel", "cell": [0, 0], "size": [300, 300]}]))
    assert "steps of fire logic" in findings(project, status=1)["limit-exceeded"]["message"]


def test_schema_and_reader_agree_on_structure(project):
    scene = {**EVERYTHING, "duration": 0.02, "emitters": None}
    edits = [(label, {k: v for k, v in edited.items() if k != "emitters"}) for label, edited in edited_copies(scene)]
    write_scene(project, edits[0][1])
    for number, (_, edited) in enumerate(edits):
        project.write(f"{number}.scene.json", edited)
    faults = {}
    for finding in project.json("validate", ".", "--frames", 1, status=1)["findings"]:
        if finding["rule"] in STRUCTURE_RULES:
            faults.setdefault(finding["path"], set()).add(finding["rule"])
    schema = validator("scene-1")
    for number, (label, edited) in enumerate(edits):
        rules = faults.get(f"{number}.scene.json", set())
        # Only the reader holds cells to the grid and triggers to their entry.
        assert rules <= {"out-of-range"} if schema.is_valid(edited) else rules, label


def test_the_examples_and_the_manual_hold_to_the_schema_and_fit_a_desktop(project):
    manual = (ROOT / "docs/reference/scenes.md").read_text().split("```json\n")[1].split("```")[0]
    for text in [manual, *(path.read_text() for path in (ROOT / "examples/scenes").glob("*.scene.json"))]:
        scene = json.loads(text)
        validator(f"scene-{scene['version']}").validate(scene)
    project.root = ROOT
    report = project.json("validate", "examples/scenes", "--profile", "desktop", "--fail-on", "warning")
    assert report["summary"]["scenes"] == 4
