"""No edit of a scene, or of an effect that it uses, passes the gate unseen.

The scene here ends before anything in it starts, so no edit shows in a frame. The keys come from the schemas.
"""
import difflib
import json
import shutil

import pytest
from conftest import CASES, FIXTURES, ROOT, encoded, files_under, git
from PIL import Image
from scene_support import EVERYTHING, SCENE, burning, write_scene

BASELINE = f"baselines/{SCENE}.baseline"
LOOK = {"effects": dict.fromkeys(("burning", "exploded", "special", "burntOut"), "a.fx.json"), "priority": 1}
FUEL = {"flammability": 0.5, "burnRate": 2, "burnTime": 2, "spreadRadius": 2, "damage": 2, "health": 2}
ACTOR = {"name": "rat", "fear": 0.5, "speed": 2, **FUEL, **LOOK}
PATH = [{"time": 5, "position": [0, 0]}, {"time": 9, "position": [5, 5]}]
LATE = {
    "version": 1, "seed": 1, "duration": 0.05, "frameTimes": {"mobile": "a.csv"},
    "camera": {"path": PATH, "size": [90, 90], "far": 30},
    "timeline": [
        {"id": "jet", "effect": "a.fx.json", "on": "crack", "start": 5, "stop": 9, "triggers": [7], "path": PATH,
         "priority": 1},
        {"effect": "a.fx.json", "start": 5, "position": [1, 1]}],
    "fire": {
        "size": [6, 6], "cellSize": 20, **LOOK, "map": ["hh"], "ignite": [{"cell": [1, 1], "time": 5}],
        "generate": {"theme": "dry-cellar", "density": 0.5, "mix": {"hay": 1}, "wall": "stone"},
        "objects": [{"material": "hay", "cell": [2, 2], "size": [1, 1]}],
        "actors": [{"cell": [3, 3], **ACTOR}],
        "rules": {"spreadInterval": 1, "spreadChance": 0.5, "distanceFactors": [0.5], "burningInterval": 1,
                  "fearInterval": 1, "fearThreshold": 0.5, "fearRadius": 2},
        "materials": {
            "keg": {"symbol": "k", "color": "#102030", "solid": True, **FUEL, **LOOK, "behavior": "explosive",
                    "threshold": 0.5, "blastRadius": 1, "blastDamage": 1},
            "fuse": {"like": "hay", "behavior": "conductor", "spreadSpeed": 3},
            "bell": {"behavior": "special", "event": "ring"},
            "trap": {"behavior": "special", "event": "crack", "releases": ACTOR,
                     "jet": {"direction": "left", "length": 2, "damage": 2}}}}}
EFFECT = {"version": 2, "seed": 1, "rng": "counter", "timing": "fixed", "colorSpace": "srgb", "emitters": [
    {"id": "one", "maxParticles": 9, "rate": 9, "burst": 1, "duration": 2, "delay": 1, "prewarm": 1, "life": 1,
     "bursts": [{"time": 1, "count": 1, "cycles": 2, "interval": 1}], "position": [1, 1, 1], "motion": "cartesian",
     "shape": "circle", "shapeParams": [2], "angle": 1, "speed": 1,
     "speedCurve": {"keys": [{"t": 0.5, "v": 1, "interp": "bezier", "handles": [0.5] * 4}], "mode": "clamp",
                    "overshoot": False},
     "flip": 1, "gravity": [1, 1, 1], "radialAcceleration": 1, "tangentialAcceleration": 1, "wind": [1, 1, 1],
     "drag": 1, "attractors": [{"position": [1, 1, 1], "strength": 1, "radius": 1}],
     "planes": [{"position": [1, 1, 1], "normal": [1, 1, 1], "bounce": 0.5, "friction": 0.5}],
     "size": 1, "rotation": 1, "alignToLaunch": False, "color": [0.5] * 4, "blend": "alpha",
     "texture": {"file": "art/gone.png"}, "premultiplyTexture": False, "subTexture": [0.5] * 4, "keepAspect": False,
     "softParticle": False, "drawOrder": "pool"},
    {"id": "two", "maxParticles": 9, "rate": 9, "motion": "polar", "radius": 1, "angularSpeed": 1}]}
OTHER_TEXT = {
    "a.fx.json": "b.fx.json", "a.csv": "b.csv", "crack": "ring", "ring": "toll", "jet": "jet2", "rat": "cat",
    "hh": "h.", "k": "h", "#102030": "#102031", "hay": "oil", "stone": "oil", "dry-cellar": "damp-cave",
    "explosive": "ordinary", "conductor": "ordinary", "left": "up", "special": "ordinary",
    "counter": "xorshift32", "fixed": "cocos2d-x", "srgb": "linear", "one": "uno", "two": "dos", "pool": "birth",
    "cartesian": "polar", "polar": "cartesian", "circle": "sphere", "alpha": "additive", "art/gone.png": "gone.png",
    "bezier": "step", "clamp": "loop"}


def leaves(value, path=()):
    if not isinstance(value, (dict, list)):
        return [path]
    members = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for step, member in members for leaf in leaves(member, (*path, step))]


def edited(document, path, value=None):
    """With the value at `path` replaced; by default with another that is as valid."""
    document = json.loads(json.dumps(document))
    parent = document
    for step in path[:-1]:
        parent = parent[step]
    old = parent[path[-1]]
    if value is None:
        value = OTHER_TEXT[old] if isinstance(old, str) else not old if isinstance(old, bool) else \
            old + 1 if isinstance(old, int) else old / 2
    parent[path[-1]] = value
    return document


def unused_keys(name, *documents):
    """The keys of a schema's objects, as "object/key", that none of the documents has."""
    root = json.loads((ROOT / f"schemas/{name}.schema.json").read_text())
    unused = set()

    def visit(schema, values, place):
        if "$ref" in schema:
            schema = root["definitions"][schema["$ref"].split("/")[-1]]
        objects = [value for value in values if isinstance(value, dict)]
        for part in schema.get("allOf", ()):
            visit(part, values, place)
        for key, member in schema.get("properties", {}).items():
            found = [each[key] for each in objects if key in each]
            visit(member, found, key) if found else unused.add(f"{place}/{key}")
        if isinstance(schema.get("additionalProperties"), dict):
            visit(schema["additionalProperties"], [member for each in objects for member in each.values()], place)
        if isinstance(schema.get("items"), dict):
            visit(schema["items"], [entry for value in values if isinstance(value, list) for entry in value], place)

    visit(root, documents, "")
    return unused


def write_late(project, folder, scene=LATE, effect=EFFECT):
    project.write(f"{folder}/{SCENE}", scene)
    project.write(f"{folder}/a.fx.json", effect)
    project.write(f"{folder}/b.fx.json", edited(EFFECT, ("emitters", 0, "speed")))
    project.write(f"{folder}/a.csv", "10\n")
    project.write(f"{folder}/b.csv", "20\n")
    return f"{folder}/{SCENE}"


def messages(project, *words, status=1):
    """Those of the check's errors, by path."""
    findings = project.json("replay-hash", "--check", *words, status=status)["findings"]
    assert {each["rule"] for each in findings if each["severity"] == "error"} <= {"replay-changed"}
    return {each["path"]: each["details"] for each in findings if each["severity"] == "error"}


def name_of(path):
    """As a report calls the key. The numbers of one point or list are one value."""
    while isinstance(path[-1], int) and path[-2] != "map":
        path = path[:-1]
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def test_an_edit_of_any_key_of_a_scene_fails_and_is_named(project):
    still = {**LATE, "camera": {"position": [1, 1]}, "fire": {**LATE["fire"], "generate": {"theme": "dry-cellar"}}}
    assert unused_keys("scene-1", LATE, still) == {"/$schema", "/description"}
    theme, trap = ("fire", "generate", "theme"), ("fire", "materials", "trap")
    # With its own density and mix, a level takes nothing from its theme. The trap's event is waited for.
    edits = [(LATE, path) for path in leaves(LATE)
             if path not in (("version",), theme, (*trap, "behavior"), (*trap, "event"))]
    edits += [(still, theme), (still, ("camera", "position", 0))]
    scenes = [write_late(project, f"s{i}", scene) for i, (scene, _) in enumerate(edits)]
    project.run("replay-hash", "--update", "--frames", 3, *scenes)
    assert messages(project, *scenes, status=0) == {}
    for name, (scene, path) in zip(scenes, edits):
        project.write(name, edited(scene, path))
    found = messages(project, *scenes)
    assert [path for name, (_, path) in zip(scenes, edits) if f"; {name_of(path)} " not in found.get(name, "")] == []


def test_an_edit_of_any_parameter_of_an_effect_fails_and_is_named(project):
    assert unused_keys("effect-2", EFFECT) == {"/$schema", "/extras", "emitters/extras"}
    paths = [path for path in leaves(EFFECT) if path != ("version",)]
    scenes = [write_late(project, f"s{i}") for i in range(len(paths))]
    project.run("replay-hash", "--update", *scenes)
    for i, path in enumerate(paths):
        write_late(project, f"s{i}", effect=edited(EFFECT, path))
    found = messages(project, *scenes)
    keys = [{"id": "emitters"}.get(path[2], path[2]) if len(path) > 2 else path[0] for path in paths]
    assert [path for path, key, name in zip(paths, keys, scenes) if f"; {key}" not in found.get(name, "")] == []


@pytest.mark.parametrize("name, content, words", [
    (SCENE, edited(LATE, ("timeline", 1, "start")), "timeline[1].start 5 -> 6"),
    ("a.fx.json", edited(EFFECT, ("emitters", 0, "delay")), 'delay of "a.fx.json#one" 1 -> 2'),
    ("a.csv", "11\n", "the recorded frame times differ"),
    ("art/gone.png", (CASES / "dot.png").read_bytes(), "has another texture")])
def test_every_comparison_sees_an_edit_that_no_frame_shows(project, name, content, words):
    before, after = write_late(project, "old"), write_late(project, "new")
    project.run("replay-hash", "--update", before)
    git(project, "init", "-q")
    git(project, "add", ".")
    git(project, "commit", "-qm", "first")
    stored = f"baselines/{before}.baseline"
    comparisons = [(before, after), (stored, after), ("--base", "HEAD", after)]
    assert all("1 identical" in project.run("diff-frames", *sides).stdout for sides in comparisons)
    project.write(f"new/{name}", content)
    project.run("replay-hash", "--update", after)
    for sides in (*comparisons, (stored, f"baselines/{after}.baseline")):
        assert words in project.run("diff-frames", *sides, status=1).stdout
    project.run("diff-frames", after, stored, status=1)


def test_the_finding_points_at_the_edited_line(project):
    scene = write_late(project, "s")
    project.run("replay-hash", "--update", scene)
    text = project.write(scene, edited(LATE, ("fire", "rules", "fearRadius"))).read_text()
    (finding,) = project.json("replay-hash", "--check", scene, status=1)["findings"]
    assert "fearRadius" in text.splitlines()[finding["line"] - 1]


def test_another_spelling_changes_nothing(project):
    scene = write_late(project, "s")
    project.run("replay-hash", "--update", scene)
    recorded = files_under(project.root / "baselines")
    noted = {**LATE, "description": "Late.", "$schema": "x", "//": "todo", "camera": {**LATE["camera"], "note": 1}}
    project.write(scene, json.dumps(noted, sort_keys=True).replace('"far": 30', '"far": 1, "far": 3.0e1'))
    project.write("s/a.fx.json", json.dumps({**EFFECT, "extras": {"by": "me"}}, sort_keys=True))
    project.write("s/a.csv", "frame_ms\r\n10.0\r\n")
    assert project.json("replay-hash", "--check", scene)["findings"] == []
    assert "0 baselines changed" in project.run("replay-hash", "--update", scene).stdout
    assert files_under(project.root / "baselines") == recorded


@pytest.mark.parametrize("old, new", [
    ('"start": 5', '"start": 5.001'), ('"position": [1, 1]', '"position": [1, 1], "priority": 0'),
    ('"k"', '"q"'), ('"burning": "a.fx.json"', '"burning": "moved/a.fx.json"')])
def test_an_edit_that_comes_to_the_same_scene_is_only_outdated(project, old, new):
    plain = edited(EFFECT, ("emitters", 0, "texture"), "")
    scene = write_late(project, "s", effect=plain)
    project.write("s/moved/a.fx.json", plain)
    project.run("replay-hash", "--update", scene)
    project.write(scene, json.dumps(LATE).replace(old, new))
    assert [each["rule"] for each in project.json("replay-hash", "--check", scene)["findings"]] == ["baseline-outdated"]


def test_names_of_any_spelling_are_stored(project):
    materials = {"wet. grass [1]": {"symbol": "#", "health": 3}, "z\n\"%": {"like": "wet. grass [1]"}, "a": {}}
    write_scene(project, burning(0.1, materials=materials, map=["c# ", "", " c"], rules={}, objects=[]))
    project.run("replay-hash", "--update", SCENE)
    assert project.json("replay-hash", "--check", SCENE)["findings"] == []


def legacy_scene(project, pixels=((255, 0, 0, 255), (0, 0, 0, 0)), **keys):
    project.plist("a.plist", **keys)
    image = Image.new("RGBA", (2, 1))
    image.putdata(pixels)
    project.write("dot.png", encoded(image))
    project.write(SCENE, {"version": 1, "duration": 0.2, "timeline": [{"effect": "a.plist"}]})


def test_a_texture_counts_as_the_target_draws_it(project):
    legacy_scene(project)
    project.run("replay-hash", "--update", SCENE)
    legacy_scene(project, ((255, 0, 0, 255), (9, 9, 9, 0)))
    assert project.json("replay-hash", "--check", SCENE)["findings"] == []
    legacy_scene(project, ((250, 0, 0, 255), (0, 0, 0, 0)))
    assert "the texture changed" in messages(project, SCENE)[SCENE]


def test_a_baseline_is_checked_under_its_own_target(project):
    legacy_scene(project)
    project.run("replay-hash", "--update", SCENE, "--target", "creator-3")
    assert project.json("replay-hash", "--check", SCENE)["findings"] == []
    legacy_scene(project, positionType=2)
    assert "positionType" in messages(project, SCENE)[SCENE]


def test_recording_without_a_texture_warns(project):
    findings = project.json("replay-hash", "--update", write_late(project, "s"))["findings"]
    assert {(each["rule"], each["severity"]) for each in findings} == {("texture-missing", "warning")}


@pytest.mark.parametrize("path, value", [(("seed",), 6), (("duration",), 5), (("fire", "generate", "density"), 0.6)])
def test_an_edit_of_one_number_is_a_short_diff_that_starts_with_it(project, path, value):
    texts = []
    for scene in (EVERYTHING, edited(EVERYTHING, path, value)):
        write_scene(project, scene)
        project.run("replay-hash", "--update", SCENE)
        texts.append((project.root / BASELINE).read_text().splitlines())
    lines = [line for line in difflib.unified_diff(*texts, n=0) if line[0] in "+-"][2:]
    assert lines[1] == f"+set {'.'.join(path)} {value}" and len(lines) <= 12


@pytest.fixture
def released(project):
    """A scene with the baseline that release 0.1 recorded."""
    frozen = FIXTURES / "frozen/0.1/project"
    for folder in ("scenes", "recorded/scenes"):
        shutil.copytree(frozen / folder, project.root / folder)
    profile = (frozen / "fxgate.toml").read_text().partition("[profiles")[1:]
    project.write("fxgate.toml", 'baselines = "recorded"\n' + "".join(profile))
    return project.root / "recorded/scenes/level.scene.json.baseline"


def test_format_1_is_left_alone_until_it_is_upgraded(project, released):
    scene, first = "scenes/level.scene.json", released.read_text()
    assert "0 baselines changed" in project.run("replay-hash", "--update", scene).stdout
    project.run("replay-hash", "--update", "--upgrade", scene)
    second = released.read_text()
    assert first.startswith("fxgate-baseline 1") and second.startswith("fxgate-baseline 2 scene\nset ")
    hashes = [[line for line in text.splitlines() if line.startswith(("logic", "presentation"))]
              for text in (first, second)]
    assert len(hashes[0]) == 2 and hashes[0] == hashes[1]
    project.write("first.baseline", first)
    project.run("diff-frames", "first.baseline", released)


@pytest.mark.parametrize("name, member, entry", [
    ("level.scene.json", "timeline", {"effect": "spark.fx.json", "start": 500}),
    ("spark.fx.json", "emitters", {"id": "late", "maxParticles": 1, "burst": 1, "delay": 500})])
def test_format_1_fails_on_what_its_fingerprints_show(project, released, name, member, entry):
    document = json.loads((project.root / "scenes" / name).read_text())
    document[member].append(entry)
    project.write(f"scenes/{name}", document)
    assert list(messages(project, "scenes/level.scene.json")) == ["scenes/level.scene.json"]


def test_format_1_without_one_of_its_events_is_damaged(project, released):
    lines = released.read_text().splitlines(keepends=True)
    lines.remove(next(line for line in lines if line.startswith("e ")))
    released.write_text("".join(lines))
    assert "baseline-damaged" in project.run("replay-hash", "--check", "scenes/level.scene.json", status=1).stdout


@pytest.mark.parametrize("start", ["set version", "set fire.map", "logic", "presentation", "hashes", "counts"])
def test_format_2_without_a_line_is_damaged(project, start):
    write_scene(project, burning(0.1))
    project.run("replay-hash", "--update", SCENE)
    lines = (project.root / BASELINE).read_text().splitlines(keepends=True)
    project.write(BASELINE, "".join(line for line in lines if not line.startswith(start)))
    assert "baseline-damaged" in project.run("replay-hash", "--check", SCENE, status=1).stdout
