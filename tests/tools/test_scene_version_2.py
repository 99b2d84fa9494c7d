"""The keys that version 2 adds to the fire, through the commands."""
import json

import pytest
from conftest import FIXTURES, conforming, validator
from PIL import Image
from scene_support import SCENE, burning, hashes, table, write_scene

WEATHER = json.loads((FIXTURES / "scenes/weather.scene.json").read_text())
NEW_KEYS = {"rain", "wind", "scorch", "stopsFire", "healing", "maxHealth", "mainPath"}


def without_new_keys(value):
    if isinstance(value, dict):
        return {key: without_new_keys(member) for key, member in value.items() if key not in NEW_KEYS}
    return [without_new_keys(entry) for entry in value] if isinstance(value, list) else value


def saved(project, *words):
    hashes(project, "--logic-only", "--save-state", "state.json", *words)
    return json.loads((project.root / "state.json").read_text())


def test_version_1_ignores_the_keys_and_says_so(project):
    validator("scene-2").validate(WEATHER)
    states = []
    for scene in (without_new_keys(WEATHER), {**without_new_keys(WEATHER), "version": 1}, WEATHER,
                  {**WEATHER, "version": 1}):
        write_scene(project, scene)
        states.append(saved(project))
    assert states[0] == states[1] == states[3] and states[2]["hash"] != states[0]["hash"]
    notes = [each for each in project.json("validate", SCENE)["findings"] if each["rule"] == "key-unknown"]
    assert {each["message"].split('"')[1] for each in notes} == NEW_KEYS
    assert {each["help"] for each in notes} == {'it takes effect under "version": 2'}


def test_each_key_can_be_set_and_enters_the_fingerprint(project):
    write_scene(project, WEATHER)
    edits = ["rules.rain=0.3", "rules.wind=0.6,-0.3", "rules.wind=0.7,0", "rules.scorch.radius=1",
             "rules.scorch.spreadFactor=2", "materials.door.stopsFire=false", "actors[0].healing=4",
             "actors[0].maxHealth=601", "materials.trap.releases.healing=2",
             *(f"generate.mainPath.{edit}" for edit in (
                 "from=2,2", "from=1,1", "to=9,6", "to=10,7", "material=hay", "traps.material=door", "traps.count=1"))]
    prints = {saved(project, "--frames", 1, "--set", f"fire.{edit}")["scene"] for edit in edits}
    assert len(prints | {saved(project, "--frames", 1)["scene"]}) == len(edits) + 1


def test_scorch_and_healing_outlast_a_save(project):
    write_scene(project, WEATHER)
    whole = saved(project)
    events = table(project, "--events")
    state = saved(project, "--frames", 100)
    conforming(state, "scene-state-1")
    before = [row for row in events if int(row["tick"]) < 100]
    marked = [(int(row["column"]), int(row["row"])) for row in before if row["event"] == "scorched"]
    stored = [(run["cell"][0] + i, run["cell"][1]) for run in state["scorch"] for i in range(run["length"])]
    assert marked and sorted(stored) == sorted(marked)
    own = [row["event"] for row in before if row["subject"] == "salamander#0"]
    # Only barrels hurt it.
    assert "healed" in own and state["actors"][0]["health"] == 200 + 3 * own.count("healed") - 40 * own.count("damage")
    assert table(project, "--events", "--load-state", "state.json") == events[len(before):]
    assert saved(project, "--load-state", "state.json") == whole


@pytest.mark.parametrize("runs, words", [
    ([{"cell": [10, 0], "length": 3}], "length"),
    ([{"cell": [0, 1], "length": 3}, {"cell": [2, 1], "length": 1}], "before the one above it ends"),
    ([{"cell": [0, 9], "length": 1}], "cell[1]")])
def test_scorch_that_does_not_fit_the_grid_is_refused(project, runs, words):
    write_scene(project, WEATHER)
    project.write("bad.json", {**saved(project, "--frames", 1), "scorch": runs})
    result = project.run("replay-hash", SCENE, "--load-state", "bad.json", status=None)
    assert result.returncode != 0 and "bad.json:" in result.stderr and words in result.stderr


@pytest.mark.parametrize("fire, rule, words", [
    ({"rules": {"rain": 1.5}}, "out-of-range", "rain"),
    ({"rules": {"wind": [0, -2]}}, "out-of-range", "wind[1]"),
    ({"rules": {"scorch": {"radius": 17}}}, "out-of-range", "radius"),
    ({"actors": [{"cell": [1, 1], "healing": 1, "maxHealth": 99}]}, "out-of-range", "maxHealth"),
    ({"actors": [{"cell": [1, 1], "maxHealth": 200}]}, "key-unused", "does not heal"),
    ({"generate": {"theme": "damp-cave", "mainPath": {"to": [5, 0]}}}, "out-of-range", "to[0]"),
    ({"generate": {"theme": "damp-cave", "mainPath": {"traps": {"material": "oil", "count": 4}}}},
     "out-of-range", "room for 3"),
    ({"generate": {"theme": "damp-cave", "mainPath": {"traps": {"material": "trap", "count": 1}}}},
     "scene-name-unknown", "trap")])
def test_a_faulty_key_is_named(project, fire, rule, words):
    write_scene(project, burning(size=[5, 5], **fire), version=2)
    found = project.json("validate", SCENE, status=None)["findings"]
    assert [words in each["message"] and each["line"] > 0 for each in found if each["rule"] == rule] == [True]


def test_scorch_stays_in_the_picture(project):
    def floor_brightness(**rules):
        write_scene(project, burning(8, map=["h...."], rules=rules), version=2)
        project.run("render", SCENE, "--frame", 480, "--size", "200x40", "--out", "last.png")
        picture = Image.open(project.root / "last.png").convert("L")
        return [picture.getpixel((x, 20)) for x in (60, 100, 140, 180)]

    plain, marked = floor_brightness(), floor_brightness(scorch={"radius": 2})
    assert max(marked[:2]) < min(plain) / 2 and marked[2:] == plain[2:]
