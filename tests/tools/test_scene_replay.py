"""Scenes in replay-hash, diff-frames, stats and render."""
import json

import pytest
from conftest import ROOT, conforming
from PIL import Image
from scene_support import EVERYTHING, SCENE, burning, hashes, table, write_scene

BASELINE = f"baselines/{SCENE}.baseline"


def difference(project, *words, status=1):
    (result,) = project.json("diff-frames", *words, status=status)["results"]
    return result


def with_fire(**changes):
    return {**EVERYTHING, "fire": {**EVERYTHING["fire"], **changes}}


def test_logic_and_presentation_are_hashed_apart(project):
    write_scene(project)
    runs = [hashes(project, *words) for words in ((), ("--profile", "mobile"), ("--fps", 30))]
    assert len({run["presentation"] for run in runs}) == 3
    assert all(hashes(project, "--logic-only") == {"logic": run["logic"]} for run in runs)


def test_a_saved_run_goes_on_like_an_unbroken_one(project):
    write_scene(project)
    hashes(project, "--frames", 100, "--seed", 9, "--save-state", "state.json")
    state = json.loads((project.root / "state.json").read_text())
    conforming(state, "scene-state-1")
    assert hashes(project, "--load-state", "state.json", "--fps", 30)["logic"] == hashes(project, "--seed", 9)["logic"]
    later = [row for row in table(project, "--events", "--seed", 9) if int(row["tick"]) >= 100]
    assert later and table(project, "--events", "--load-state", "state.json") == later


def test_a_restored_run_dumps_its_frames_under_their_own_numbers(project):
    write_scene(project, burning())
    hashes(project, "--frames", 30, "--save-state", "state.json")
    hashes(project, "--frames", 33, "--load-state", "state.json", "--dump", "later.csv")
    hashes(project, "--frames", 33, "--dump", "whole.csv")
    later, whole = ((project.root / name).read_text().splitlines()[1:] for name in ("later.csv", "whole.csv"))
    assert later and sorted(later) == sorted(row for row in whole if int(row.split(",")[0]) > 30)


def test_a_state_past_the_end_of_the_run_is_refused(project):
    write_scene(project, burning())
    saved = hashes(project, "--frames", 30, "--save-state", "state.json")
    again = hashes(project, "--frames", 30, "--load-state", "state.json", "--save-state", "state.json")
    assert again["logic"] == saved["logic"]
    done = project.run("replay-hash", SCENE, "--frames", 29, "--load-state", "state.json", status=1)
    assert "saved after 30 ticks, but the run ends after 29" in done.stderr


@pytest.mark.parametrize("words, refusal", [
    (("replay-hash", "spark.fx.json", "--save-state", "new.json"), '"spark.fx.json" is not one'),
    (("stats", "spark.fx.json", "--load-state", "state.json"), '"spark.fx.json" is not one'),
    (("replay-hash", SCENE, "--save-state", "spark.fx.json"), "would overwrite"),
    (("replay-hash", SCENE, "--load-state", "state.json", "--seed", 3), "its own seed"),
    (("stats", SCENE, "--load-state", "state.json", "--seeds", 3), "its own seed"),
    (("replay-hash", SCENE, "--logic-only", "--dump", "new.csv"), "plays no particles"),
])
def test_an_option_that_would_be_ignored_or_lose_a_file_is_refused(project, words, refusal):
    write_scene(project, burning(0.1))
    hashes(project, "--frames", 1, "--save-state", "state.json")
    files = {path: path.read_bytes() for path in project.root.glob("*.*")}
    assert refusal in project.run(*words, status=2).stderr
    assert files == {path: path.read_bytes() for path in project.root.glob("*.*")}


def test_a_state_that_does_not_belong_is_refused(project):
    write_scene(project)
    hashes(project, "--frames", 100, "--save-state", "state.json")
    state = json.loads((project.root / "state.json").read_text())
    for change in ({"version": 2}, {"scene": "0" * 16}, {"actors": []}, {"actors": state["actors"] * 2}, {"tick": 0},
                   {"objects": state["objects"] * 2}, {"objects": [{"cell": [99, 0], "condition": "ash"}]}):
        project.write("bad.json", {**state, **change})
        done = project.run("replay-hash", SCENE, "--load-state", "bad.json", status=1)
        assert "bad.json:" in done.stdout + done.stderr and "#logic" not in done.stdout
    for words in ((".", "--save-state", "s.json"), (SCENE, "--save-state", SCENE),
                  (SCENE, "--check", "--load-state", "state.json")):
        project.run("replay-hash", *words, status=2)


def test_a_baseline_alone_names_the_first_event_that_differs(project):
    write_scene(project, burning(ignite=[{"cell": [0, 0], "time": 0.5}]))
    project.run("replay-hash", SCENE, "--update")
    project.run("replay-hash", SCENE, "--check")
    write_scene(project, burning(ignite=[{"cell": [1, 0], "time": 0.5}]))
    assert '"ignited crate(0,0)" at tick 30 -> "ignited crate(1,0)" at tick 30' in project.run(
        "replay-hash", SCENE, "--check", "--verbose", status=1).stdout
    result = difference(project, BASELINE, SCENE)
    assert (result["verdict"], result["cause"], result["first_frame"]) == ("changed", "file", 31)


def test_a_baseline_tells_a_changed_simulator_from_an_edit(project):
    write_scene(project, burning())
    project.run("replay-hash", SCENE, "--update")
    text = (project.root / BASELINE).read_text()
    project.write(BASELINE, text.replace(hashes(project)["logic"], "0" * 16))
    assert difference(project, BASELINE, SCENE)["cause"] == "simulator"


def test_a_baseline_keeps_its_settings_and_ignores_spelling(project):
    write_scene(project)
    project.run("replay-hash", SCENE, "--update", "--profile", "mobile", "--fps", 30, "--seed", 4)
    before = (project.root / BASELINE).read_bytes()
    project.write(SCENE, json.dumps(EVERYTHING, sort_keys=True).replace('"duration": 6', '"duration": 6.0e0'))
    for words in (("--check",), ("--update",), ("--update", "--logic-only")):
        project.run("replay-hash", SCENE, *words)
    assert (project.root / BASELINE).read_bytes() == before
    project.run("replay-hash", SCENE, "--check", "--profile", "desktop", status=1)
    project.run("replay-hash", SCENE, "--check", "--profile", "desktop", "--fps", 60, "--logic-only")


@pytest.mark.parametrize("emitter, moved", [({"rate": 50}, ["presentation"]), ({"blend": "alpha"}, ["look"])])
def test_an_edited_effect_leaves_the_logic_alone(project, emitter, moved):
    write_scene(project, burning())
    project.run("replay-hash", SCENE, "--update")
    effect = json.loads((project.root / "spark.fx.json").read_text())
    effect["emitters"][0].update(emitter)
    project.write("spark.fx.json", effect)
    result = difference(project, BASELINE, SCENE)
    assert (result["moved"], result["cause"]) == (moved, "file")
    assert "the logic is the same" in result["notes"] and 'the parameters of "spark.fx.json" differ' in result["notes"]


def test_two_scenes_are_compared(project):
    write_scene(project)
    write_scene(project, with_fire(rules={"spreadChance": 0.5}), name="faster.scene.json")
    write_scene(project, name="nearer.scene.json", camera={"size": [200, 200]})
    assert difference(project, SCENE, "faster.scene.json")["moved"] == ["logic", "presentation"]
    assert difference(project, SCENE, "nearer.scene.json")["moved"] == ["presentation"]
    assert difference(project, SCENE, "nearer.scene.json", "--logic-only", status=0)["verdict"] == "identical"


def test_stats_gives_the_event_log_and_what_is_asked_for_and_granted(project):
    write_scene(project, burning(map=["B#"]))
    assert [list(row.values()) for row in table(project, "--events")] == [
        ["1", "0", "ignited", "oil-barrel(0,0)", "0", "0", "", ""],
        ["37", "36", "exploded", "oil-barrel(0,0)", "0", "0", "", ""],
        ["37", "36", "damage", "stone(1,0)", "1", "0", "oil-barrel(0,0)", "40"],
        ["37", "36", "burnt-out", "oil-barrel(0,0)", "0", "0", "", ""]]
    write_scene(project)
    rows = table(project, "--per-frame", "--profile", "mobile")
    assert len(rows) == 360 and max(row["stage"] for row in rows) > "0"
    for what, limit in (("particles", 400), ("lights", 2), ("voices", 8)):
        granted, asked = (max(int(row[f"{what}_{side}"]) for row in rows) for side in ("granted", "asked"))
        assert granted <= limit < asked


def test_stats_suggests_no_capacity_for_a_scene(project):
    write_scene(project, burning(0.5))
    (row,) = project.json("stats", SCENE)["results"]
    assert row["peak_count"] > 0 and row["capacity"] is None and row["suggested_capacity"] is None


def test_a_dump_holds_the_granted_particles(project):
    write_scene(project, duration=1.5)
    project.run("replay-hash", SCENE, "--dump", "dump.csv")
    granted = sum(int(row["particles_granted"]) for row in table(project, "--per-frame"))
    assert len((project.root / "dump.csv").read_text().splitlines()) == 1 + granted
    project.run("replay-hash", "dump.csv")


def test_render_shows_the_fire_crossing_the_grid(project):
    write_scene(project, burning(10, map=["." * 20] * 2 + ["h" * 20] + ["." * 20] * 2, ignite=[{"cell": [0, 2]}]))

    def middle_of_flames(frame):
        project.run("render", SCENE, "--frame", frame, "--size", "400x100", "--out", "fire.png")
        pixels = Image.open(project.root / "fire.png").convert("RGB").getdata()
        columns = [i % 400 for i, (red, _, blue) in enumerate(pixels) if red > 235 and blue < 150]
        return sum(columns) / len(columns)

    assert middle_of_flames(20) + 30 < middle_of_flames(150) < middle_of_flames(280) - 30


def test_a_page_charts_what_is_asked_for_and_granted(project):
    write_scene(project, burning(0.5))
    project.run("stats", SCENE, "--html", "page.html")
    page = (project.root / "page.html").read_text()
    assert all(title in page for title in ("Particles asked for", "Particles granted", "Detail stage"))


def test_a_generated_level_takes_its_own_mix_of_derived_materials(project):
    write_scene(project, burning(1, map=[], size=[5, 3], materials={"keg": {"like": "oil-barrel", "threshold": 0.1}},
                                 generate={"theme": "damp-cave", "density": 1, "mix": {"keg": 1}, "wall": "stone"}))
    blasts = [(row["tick"], row["subject"]) for row in table(project, "--events") if row["event"] == "exploded"]
    assert blasts == [("6", "keg(1,1)"), ("12", "keg(2,1)"), ("12", "keg(3,1)")]


def test_the_examples_hold_to_their_baselines(project):
    project.root = ROOT
    assert "7 identical" in project.run("replay-hash", "examples/scenes", "--check").stdout


@pytest.mark.parametrize("versions", ["versions 99 1", "versions 1 99"])
def test_a_later_releases_baseline_is_refused_and_kept(project, versions):
    write_scene(project, burning())
    project.run("replay-hash", "--update", SCENE)
    later = (project.root / BASELINE).read_text().replace("versions 1 2", versions + "\nweather rain")
    project.write(BASELINE, later)
    (finding,) = project.json("replay-hash", "--check", SCENE, status=1)["findings"]
    assert finding["rule"] == "version-unsupported"
    project.run("replay-hash", "--update", SCENE, status=1)
    assert (project.root / BASELINE).read_text() == later
