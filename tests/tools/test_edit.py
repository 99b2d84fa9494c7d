"""`fxgate edit` as its page calls it: what it plays, which controls it offers, and what it may read and write."""
import base64
import csv
import json
import plistlib
import shutil
import struct
import subprocess
import urllib.parse
import urllib.request

import pytest
from component_support import Game, asset
from conftest import BINARY, CASES, FIXTURES, ROOT, files_under, plain_plist
from lint_helpers import emitter, v1, v2


class Editor:
    def __init__(self, folder, *words):
        self.process = subprocess.Popen([BINARY, "edit", "--no-open", *words], cwd=folder, stdout=subprocess.PIPE,
                                        stderr=subprocess.DEVNULL, text=True)
        self.address = self.process.stdout.readline().strip()
        self.project = self.call("library")

    def fetch(self, name, message=None):
        request = urllib.request.Request(
            f"{self.address}api/{urllib.parse.quote(name, safe='')}",
            None if message is None else json.dumps(message).encode(), {"Origin": self.address.rsplit("/", 2)[0]})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
            body = response.read()
            return json.loads(body) if response.headers["Content-Type"] == "application/json" else body

    def call(self, name, /, **message):
        answer = self.fetch(name, message)
        assert not isinstance(answer, dict) or "error" not in answer, answer
        return answer

    def refusal(self, name, /, **message):
        return self.fetch(name, message)["error"]

    def take(self, id, *assignments, **choices):
        steps = [[{"verb": "set", "name": name, "value": value}] for name, value in assignments]
        return {"id": id, "base": self.call("open", id=id)["version"], "steps": steps, **choices}

    def controls(self, take):
        return {each["key"]: each for each in self.call("inspect", **take)["panel"]["emitters"][0]["controls"]}

    def centres(self, take, frame, **cue):
        """The x and y of each quad's middle, in one list."""
        body = self.call("frame", take=take, frame=frame, right=[1, 0, 0], up=[0, 1, 0], **cue)
        quads = struct.iter_unpack("<" + "5f4x" * 4, body[4 + struct.unpack_from("<I", body)[0]:])
        return [sum(quad[axis::5]) / 4 for quad in quads for axis in (0, 1)]


@pytest.fixture
def edit(project):
    started = []

    def start(*words, folder=project.root):
        started.append(Editor(folder, *words))
        return started[-1]
    yield start
    for editor in started:
        editor.process.terminate()
        editor.process.communicate()


def dumped_centres(project, frame, *words):
    project.run("replay-hash", *words, "--frames", frame, "--dump", "dump.csv")
    with open(project.root / "dump.csv") as dump:
        return [float(row[axis]) for row in csv.DictReader(dump) if row["frame"] == str(frame) for axis in "xy"]


@pytest.mark.parametrize("target", ["cocos2d-x-3", "creator-2"])
def test_a_frame_is_the_one_that_ci_hashes_however_it_is_reached(project, edit, target):
    project.plist("a.plist", tangentialAcceleration=40.0)
    editor = edit()
    take = editor.take("a.plist", ("speed", "33"), target=target, seed=9)
    for frame in (50, 51, 20):
        wanted = dumped_centres(project, frame, "a.plist", "--target", target, "--seed", 9, "--set", "speed=33")
        assert len(wanted) > 10 and editor.centres(take, frame) == pytest.approx(wanted, abs=1e-3)


def test_a_gesture_counts_from_its_frame_on_and_can_be_taken_back(project, edit):
    project.write("a.fx.json", v2(rate=0, burst=1, life=5, speed=0))
    editor = edit()
    take = editor.take("a.fx.json")
    gestures = [{"frame": 5, "kind": "move", "place": [30, 40, 0]}, {"frame": 8, "kind": "poke"}]
    assert editor.centres(take, 7, gestures=gestures) == [0, 0]
    assert editor.centres(take, 9, gestures=gestures) == [0, 0, 30, 40]
    assert editor.centres(take, 10, gestures=gestures[1:]) == [0, 0, 0, 0]
    assert editor.centres({**take, "grouped": True}, 9, gestures=gestures) == [30, 40, 30, 40]


def test_every_key_of_the_schema_has_a_control_with_help(project, edit):
    # Between them, these give every key a say.
    emitters = [
        emitter(id="a", shape="circle", shapeParams=[5], emitFrom="shell", arcMode="loop", duration=1, speedLimit=9,
                noise=[1, 1], tileRows=2, height=3, facing="stretched"),
        emitter(id="b", shape="box", shapeParams=[1, 1, 1], emitFrom="shell"),
        emitter(id="c", motion="polar", parent="a")]
    project.write("a.fx.json", {"version": 3, "emitters": emitters})
    editor = edit()
    panel = editor.call("inspect", **editor.take("a.fx.json"))["panel"]
    controls = {each["key"]: each for one in panel["emitters"] for each in one["controls"]}
    schema = json.loads((ROOT / "schemas/effect-3.schema.json").read_text())
    assert {each["key"] for each in panel["controls"]} == set(schema["properties"]) - {
        "$schema", "version", "emitters", "extras"}
    assert set(controls) == set(schema["definitions"]["emitter"]["properties"]) - {"extras"}
    assert all(each["help"] for each in controls.values())


def leaves(keys, value):
    if isinstance(keys, str):
        return [(keys, value if isinstance(value, str) else json.dumps(value))]
    places = keys if isinstance(keys, dict) else range(len(keys))
    return [leaf for place in places for leaf in leaves(keys[place], value[place])]


def test_setting_each_control_to_its_own_value_changes_no_hash(project, edit):
    shutil.copytree(ROOT / "examples/effects", project.root, dirs_exist_ok=True)
    before = project.run("replay-hash").stdout
    editor = edit()
    assert len(editor.project["assets"]) == len(before.splitlines()) > 10
    for listed in editor.project["assets"]:
        emitters = editor.call("inspect", **editor.take(listed["id"]))["panel"]["emitters"]
        controls = [each for one in emitters for each in one["controls"] if each["value"] is not None]
        take = editor.take(listed["id"], *(
            leaf for each in controls for leaf in
            (leaves(each["keys"], each["value"]) if each["keys"] else [(each["name"], json.dumps(each["value"]))])))
        assert editor.call("save", take=take, seen=take["base"])["saved"]
    assert project.run("replay-hash").stdout == before


def test_a_component_is_saved_into_its_prefab_and_locks_what_is_not_its_own(project, edit):
    game = Game(project)
    path = game.one(speed=70)
    game.plist("p.plist")
    game.one("b.prefab", _custom=False, _file=asset("p.plist"))
    before = path.read_text()
    editor = edit()
    take = editor.take("assets/a.prefab#Root", ("speed", "85"))
    assert editor.controls(take)["speed"]["value"]["base"] == 85
    editor.call("save", take=take, seen=take["base"])
    assert path.read_text() == before.replace('"speed": 70', '"speed": 85') != before
    assert "p.plist" in editor.controls(editor.take("assets/b.prefab#Root"))["speed"]["locked"]


def test_a_value_that_would_not_load_is_refused_and_a_broken_one_can_be_mended(project, edit):
    project.plist("a.plist")
    project.plist("b.plist", particleLifespan=-1.0)
    editor = edit()
    take = editor.take("a.plist", ("particleLifespan", "-1"))
    before = files_under(project.root)
    assert "particleLifespan is -1" in editor.refusal("save", take=take, seen=take["base"])
    assert files_under(project.root) == before
    assert "-2" in editor.refusal("inspect", **editor.take("b.plist", ("particleLifespan", "-2")))
    assert editor.centres(editor.take("b.plist", ("speed", "5"), ("particleLifespan", "1")), 30)


def test_a_save_goes_only_over_the_version_that_was_seen(project, edit):
    project.plist("a.plist")
    editor = edit()
    take = editor.take("a.plist", ("speed", "5"))
    theirs = project.plist("a.plist", angle=12.0).read_bytes()
    assert not editor.call("save", take=take, seen=take["base"])["saved"]
    assert (project.root / "a.plist").read_bytes() == theirs


def test_work_past_the_limit_is_refused(project, edit):
    project.write("a.fx.json", v2(maxParticles=4_000_000, rate=1e8, life=30))
    editor = edit()
    assert "limit" in editor.refusal("frame", take=editor.take("a.fx.json"), frame=1000)


def test_it_reads_and_writes_nothing_outside_the_project(project, edit):
    for folder in ("game", "other"):
        project.plist(f"{folder}/a.plist")
    project.write("game/settings.json", {"key": "value"})
    editor = edit(folder=project.root / "game")
    take = editor.take("a.plist")
    before = files_under(project.root)
    assert editor.fetch("file/dot.png").startswith(b"\x89PNG")
    for name in ("file/../other/dot.png", f"file/{project.root}/other/dot.png", "file/settings.json"):
        assert "has no picture" in editor.fetch(name)["error"]
    for id in ("../other/a.plist", "settings.json"):
        assert "has no effect" in editor.refusal("open", id=id)
    image = base64.b64encode((CASES / "dot.png").read_bytes()).decode()
    for name, message in [
            ("create", {"path": "../other/b.plist", "preset": "fire"}),
            ("create", {"path": ".git/b.plist", "preset": "fire"}),
            ("create", {"path": "b.sh", "preset": "fire"}),
            ("create", {"path": "settings.json", "preset": "fire"}),
            ("export", {"id": "a.plist", "folder": "../other", "write": True, "replace": True}),
            ("animate", {"take": take, "path": "../other/a.gif"}),
            ("animate", {"take": take, "path": "dot.png"}),
            ("place", {"id": "a.plist", "name": "../other/b.png", "data": image}),
            ("place", {"id": "a.plist", "name": "b.js", "data": image}),
            ("place", {"id": "a.plist", "name": "b.png", "data": "dGV4dA=="})]:
        assert editor.refusal(name, **message)
    assert files_under(project.root) == before


def test_no_link_leads_it_out_of_the_project(project, edit):
    for folder in ("game", "other"):
        project.plist(f"{folder}/a.plist")
    game, other = project.root / "game", project.root / "other"
    editor = edit(folder=game)
    take = editor.take("a.plist", ("speed", "5"))
    for name in ("out", ".fxgate"):
        (game / name).symlink_to(other)
    (game / "a.plist.editor.json").symlink_to(other / "a.plist")
    before = files_under(other)
    assert "has no picture" in editor.fetch("file/out/dot.png")["error"]
    assert "outside the project" in editor.refusal("create", path="out/b.plist", preset="fire")
    assert "link" in editor.refusal("draft", **take, seen=take["base"])
    assert "link" in editor.refusal("sidecar", id="a.plist", notes="a note")
    (game / "a.plist").unlink()
    (game / "a.plist").symlink_to(other / "a.plist")
    assert "out of the project" in editor.refusal("save", take=take, seen=take["base"])
    assert files_under(other) == before


def test_a_file_that_is_no_sidecar_stays_and_keeps_nothing_shut(project, edit):
    project.plist("a.plist")
    path = project.write("a.plist.editor.json", "{ mine")
    editor = edit()
    assert "a.plist.editor.json:1:" in editor.call("open", id="a.plist")["faults"][0]
    assert editor.refusal("sidecar", id="a.plist", notes="a note") and path.read_text() == "{ mine"


def test_a_file_elsewhere_opens_with_the_settings_of_its_own_project(project, edit):
    project.plist("game/fx/a.plist")
    project.write("game/fxgate.toml", 'profile = "mobile"\n')
    (project.root / "desk").mkdir()
    listed = edit("../game/fx/a.plist", folder=project.root / "desk").project
    assert (listed["first"], listed["profile"]) == ("fx/a.plist", "mobile")
    assert "does not exist" in project.run("edit", "lost.plist", "--no-open", status=2).stderr
    assert "holds no effect" in project.run("edit", "game/fx/dot.png", "--no-open", status=2).stderr


def test_broken_utf16_is_not_edited(project, edit):
    text = plain_plist().decode().replace("<dict>", "<dict><!-- \ud800 -->")
    project.plist("a.plist").write_bytes(text.encode("utf-16", "surrogatepass"))
    editor = edit()
    assert "broken UTF-16" in editor.refusal("inspect", **editor.take("a.plist", ("speed", "5")))


def test_effects_of_one_stem_have_a_sidecar_each(project, edit):
    names = ["a.fx.json", "a.json"]
    for name in names:
        project.write(name, v2())
    editor = edit()
    for name in names:
        editor.call("sidecar", id=name, notes=name)
    assert [editor.call("open", id=name)["sidecar"]["notes"] for name in names] == names


def test_an_export_keeps_a_copy_of_what_it_replaces(project, edit):
    theirs = project.plist("a.plist").read_bytes()
    project.write("a.fx.json", v2(angle=90, texture={"file": "dot.png"}))
    editor = edit()
    assert editor.call("export", id="a.fx.json", folder=".", write=True)["failed"]
    assert (project.root / "a.plist").read_bytes() == theirs
    assert not editor.call("export", id="a.fx.json", folder=".", write=True, replace=True)["failed"]
    assert list(files_under(project.root / ".fxgate/kept").values()) == [theirs]
    assert (project.root / "a.plist").read_bytes() != theirs


@pytest.mark.parametrize("axis, up", [("up", 1), ("down", -1)])
def test_the_direction_handle_follows_the_axis_of_a_pex(project, edit, axis, up):
    shutil.copy(CASES / "plain.pex", project.root)
    editor = edit("--y-axis", axis)
    panel = editor.call("inspect", **editor.take("plain.pex", ("angle", "0")))["panel"]
    assert panel["emitters"][0]["launchAxes"] == [1, 0, 0, up]


def test_one_page_does_not_lose_the_draft_of_another(project, edit):
    project.plist("a.plist")
    editor = edit()
    first, second = (editor.take("a.plist", ("speed", speed)) for speed in ("151", "152"))
    editor.call("draft", **first, seen=first["base"], writer="one")
    editor.call("draft", id="a.plist", writer="two")
    assert editor.call("open", id="a.plist")["draft"]["steps"] == first["steps"]
    copy = editor.call("draft", **second, seen=first["base"], writer="two")
    assert plistlib.loads((project.root / copy).read_bytes())["speed"] == 151
    stamp = editor.call("open", id="a.plist")["draft"]["stamp"]
    assert editor.call("draft", **first, seen=first["base"], writer="three", stamp=stamp) == ""


def test_a_draft_follows_a_rename_but_not_a_copy(project, edit):
    path = project.plist("a.plist")
    editor = edit()
    take = editor.take("a.plist", ("speed", "151"))
    editor.call("draft", **take, seen=take["base"], writer="one")
    project.plist("b.plist")
    assert edit().call("open", id="b.plist")["draft"] is None
    path.unlink()
    assert edit().call("open", id="b.plist")["draft"]["steps"] == take["steps"]


def test_the_timeline_reaches_the_last_particle(project, edit):
    project.write("a.fx.json", v2(rate=10, delay=5, duration=30, life=2))
    editor = edit()
    counts = editor.call("survey", **editor.take("a.fx.json"))["series"][0]["values"]
    assert len(counts) == 37 * 60 and counts[-1] <= 1 < max(counts)


def v3(*others, **changes):
    return {**v2(*others, **changes), "version": 3}


def saved(project, editor, name, edits):
    take = {**editor.take(name), "steps": [edits]}
    assert editor.call("save", take=take, seen=take["base"])["saved"]
    return json.loads((project.root / name).read_text())


def choosing(control, value):
    """The edits that the page makes of a choice."""
    own = next(choice["edits"] for choice in control["choices"] if choice["value"] == value)
    return [{"verb": "set", "name": control["name"], "value": json.dumps(value)}, *(own or control["choiceEdits"])]


def test_a_control_without_a_say_shows_only_while_the_file_has_its_key(project, edit):
    project.write("a.fx.json", v3(stretch=0.5))
    editor = edit()
    plain = set(editor.controls(editor.take("a.fx.json")))
    assert "stretch" in plain and not plain & {"lengthScale", "loop", "bornOn", "cell", "arc", "noiseOctaves"}
    assert set(editor.controls(editor.take("a.fx.json", ("duration", "2")))) - plain == {"loop", "rateCurve"}


def test_version_1_and_plists_offer_nothing_of_version_3(project, edit):
    project.write("a.fx.json", v1(shape="cone", shapeParams=[20]))
    project.plist("a.plist")
    editor = edit()
    old = json.loads((ROOT / "schemas/effect-2.schema.json").read_text())["definitions"]["emitter"]["properties"]
    for name in ("a.plist", "a.fx.json"):
        [one] = editor.call("inspect", **editor.take(name))["panel"]["emitters"]
        controls = {each["key"]: each for each in one["controls"]}
        assert "speed" in controls and set(controls) <= set(old) and one["newTrail"] is one["newChild"] is None
        assert "mix" not in controls["size"]["forms"] != []
    assert controls["shapeParams"]["parts"] == ["half angle", "base radius"]


def test_keys_that_version_2_ignores_stay_asleep_through_other_edits(project, edit):
    planes = [{"bounce": 0.5}, {"kills": True}]
    project.write("a.fx.json", v2(duration=1, loop=True, planes=planes))
    editor = edit()
    controls = editor.controls(editor.take("a.fx.json"))
    assert controls["loop"]["value"] is False and "kills" not in [each["key"] for each in controls["planes"]["entry"]]
    refusal = editor.refusal("inspect", **editor.take("a.fx.json", ("main.spin", "90")))
    assert '"main.planes[1].kills" and "main.loop"' in refusal
    copy = json.dumps(emitter(id="copy", duration=1, loop=True))
    after = saved(project, editor, "a.fx.json", [{"verb": "set", "name": "main.planes", "value": '[{"kills": true}]'},
                                                 {"verb": "insert", "name": "emitters[1]", "value": copy}])
    assert (after["version"], after["emitters"][0]["planes"], len(after["emitters"])) == (2, planes[1:], 2)


def test_parents_are_those_that_make_no_cycle_and_take_their_family_with_them(project, edit):
    project.write("a.fx.json", v3(emitter(id="grandchild", parent="child"), emitter(id="other"),
                                  emitter(id="child", parent="main")))
    editor = edit()
    emitters = editor.call("inspect", **editor.take("a.fx.json"))["panel"]["emitters"]
    offered = {one["id"]: [choice["value"] for each in one["controls"] if each["key"] == "parent"
                           for choice in each["choices"]] for one in emitters}
    assert (offered["main"], offered["child"]) == (["", "other"], ["", "main", "other"])
    after = saved(project, editor, "a.fx.json", [{"verb": "remove", "name": "emitters.main"}])
    assert [each["id"] for each in after["emitters"]] == ["other"]


@pytest.mark.parametrize("own, key, value", [
    ({}, "parent", "source"),
    ({"facing": "trail", "rate": 0}, "parent", "source"),
    ({"parent": "source", "rate": 0, "burst": 3}, "facing", "trail"),
    ({"parent": "source", "rate": 0, "burst": 3}, "bornOn", "path"),
    ({"parent": "source", "bornOn": "path"}, "bornOn", "birth"),
    ({"parent": "source", "bornOn": "path", "inheritSize": True, "size": 1}, "parent", ""),
    ({"rate": 0, "burst": 1, "speed": 0}, "facing", "trail")])
def test_a_choice_brings_what_makes_it_show_and_leaves_no_idle_key(project, edit, own, key, value):
    file = v3(emitter(id="source", life=0.5), **own)
    if file["emitters"][0]["rate"] == 0:
        del file["emitters"][0]["rate"]
    project.write("a.fx.json", file)
    editor = edit()
    take = editor.take("a.fx.json")
    take["steps"] = [choosing(editor.controls(take)[key], value)]
    body = editor.call("frame", take=take, frame=45, right=[1, 0, 0], up=[0, 1, 0])
    length = struct.unpack_from("<I", body)[0]
    count = json.loads(body[4:4 + length])["batches"][0]["quads"]
    quads = list(struct.iter_unpack("<" + "2f16x" * 4, body[4 + length:]))[:count]
    # Half the cross product of a quad's diagonals.
    assert sum(abs((x3 - x0) * (y2 - y1) - (y3 - y0) * (x2 - x1)) / 2 for x0, y0, x1, y1, x2, y2, x3, y3 in quads) > 300
    assert "key-unused" not in [each["rule"] for each in editor.call("lint", **take)]


def test_each_emitter_follows_a_move_or_stays_as_its_space_says(project, edit):
    still = {"rate": 0, "burst": 1, "life": 5, "speed": 0}
    project.write("a.fx.json", v3(emitter(id="b", space="world", **still), emitter(id="c", **still), space="local",
                                  **still))
    editor = edit()
    take, gestures = editor.take("a.fx.json"), [{"frame": 5, "kind": "move", "place": [30, 40, 0]}]
    assert editor.centres(take, 9, gestures=gestures) == [30, 40, 0, 0, 0, 0]
    assert editor.centres({**take, "grouped": True}, 9, gestures=gestures) == [30, 40, 0, 0, 30, 40]


def test_a_dragged_emitter_bears_along_its_way_but_not_on_the_way_to_its_start(project, edit):
    project.write("a.fx.json", v3(rate=0, rateOverDistance=0.125, life=5, speed=0, prewarm=1))
    editor = edit()
    gestures = [{"frame": 1, "kind": "move", "place": [64, 0, 0]}, {"frame": 5, "kind": "move", "place": [64, 32, 0]}]
    assert editor.centres(editor.take("a.fx.json"), 9, gestures=gestures) == [64, 8, 64, 16, 64, 24, 64, 32]


def test_scrubbing_and_edits_reach_sub_emitters(project, edit):
    project.write("a.fx.json", v3(emitter(id="child", parent="main", rate=0, burst=3), life=0.3, prewarm=0.5))
    editor = edit()
    take = editor.take("a.fx.json", ("main.speed", "200"))
    for frame in (50, 20, 51):
        wanted = dumped_centres(project, frame, "a.fx.json", "--set", "main.speed=200")
        assert len(wanted) > 60 and editor.centres(take, frame) == pytest.approx(wanted, abs=1e-3)


def test_the_timeline_reaches_the_last_child_at_the_pace_of_the_effect(project, edit):
    file = v3(emitter(id="child", parent="main", rate=0, burst=1, life=8), rate=0, burst=1, life=12)
    project.write("a.fx.json", {**file, "timeScale": 0.5})
    editor = edit()
    counts = editor.call("survey", **editor.take("a.fx.json"))["series"][1]["values"]
    assert len(counts) == 40 * 60 and counts[-10] == 1


def test_each_control_of_a_3d_component_edits_its_own_field(project, edit):
    def nudged(value):
        return not value if isinstance(value, bool) else [nudged(each) for each in value] \
            if isinstance(value, list) else value / 2

    shutil.copytree(FIXTURES / "creator", project.root, dirs_exist_ok=True)
    editor = edit()
    tried = set()
    for name in ("e13-gradient-open-ends", "e22-texture-row", "e26-shape-cone-ping-pong", "e28-combined"):
        id = f"assets/3d-{name}.prefab#3d-{name}"
        controls = editor.call("inspect", **editor.take(id))["panel"]["emitters"][0]["controls"]
        for control in controls:
            if control["locked"] or control["keys"] is not None or control["name"] in tried:
                continue
            tried.add(control["name"])
            value = 1 if control["type"] in ("integer", "choice") else nudged(control["value"])
            panel = editor.call("inspect", **editor.take(id, (control["name"], json.dumps(value))))["panel"]
            now, = (each for each in panel["emitters"][0]["controls"] if each["name"] == control["name"])
            assert now["value"] == pytest.approx(value, rel=1e-6, abs=1 / 255 if now["type"] == "color" else 0), control
    assert {"_capacity", "startSpeed", "_shapeModule._angle.degrees", "startColor.color"} <= tried
