"""An accepted finding goes with its emitter, scene entry or pass, wherever that stands in its list."""
import itertools
import json

from conftest import conforming
from limit_support import effect, emitter
from shader_support import edited

ACCEPTED = "fxgate-accepted.json"
LOST = emitter(id="a/b", life=0.1, texture={"file": "absent.png"})
MISSPELT = emitter(id="0", life=0.1, lief=1)
SOUND = emitter(id="sound", life=0.1)


def reported(project, name, content, *words, status=0):
    project.write(name, content)
    report = project.json("validate", name, "--fail-on", "warning", *words, status=status)
    return [(f["rule"], f["key"]) for f in report["findings"]
            if f["severity"] != "note" or f["rule"] == "accepted-stale"]


def accept(project, name, content):
    assert reported(project, name, content, "--accept") == []
    return [entry["key"] for entry in
            conforming(json.loads((project.root / ACCEPTED).read_text()), "accepted-1")["findings"]]


def test_emitters_may_be_reordered_and_inserted(project):
    assert accept(project, "a.fx.json", effect(LOST, MISSPELT)) == ["/emitters/id=0/lief", "/emitters/id=a~1b/texture"]
    for order in itertools.permutations([LOST, MISSPELT, SOUND]):
        assert reported(project, "a.fx.json", effect(*order)) == []


def test_another_emitter_in_the_same_place_is_not_accepted(project):
    accept(project, "a.fx.json", effect(LOST))
    assert reported(project, "a.fx.json", effect({**LOST, "id": "new"}, LOST), status=1) == [
        ("texture-missing", "/emitters/0/texture")]


def test_entries_of_the_first_release_follow_a_reordering_and_accept_no_more(project):
    stored = project.write(ACCEPTED, {"version": 1, "findings": [
        {"path": "a.fx.json", "rule": "texture-missing", "key": "/emitters/0/texture"},
        {"path": "a.fx.json", "rule": "key-misspelt", "key": "/emitters/1/lief"}]})
    before = stored.read_bytes()
    for order in itertools.permutations([LOST, MISSPELT, SOUND]):
        assert reported(project, "a.fx.json", effect(*order), "--accept", "--prune") == []
    assert stored.read_bytes() == before
    assert reported(project, "a.fx.json", effect({**MISSPELT, "id": "new"}, MISSPELT, LOST), status=1) == [
        ("key-misspelt", "/emitters/0/lief")]


def test_scene_entries_may_be_reordered(project):
    project.write("a.fx.json", effect(SOUND))
    entries = [{"id": "first", "effect": "a.fx.json", "strat": 0}, {"effect": "a.fx.json", "stpo": 1}]
    scene = {"version": 1, "duration": 0.2, "timeline": entries}
    assert accept(project, "a.scene.json", scene) == ["/timeline/effect=a.fx.json/stpo", "/timeline/id=first/strat"]
    assert reported(project, "a.scene.json", {**scene, "timeline": entries[::-1]}) == []


def test_a_pass_may_be_inserted(project):
    faulty = edited("depthTest: false", "depthTset: false")
    assert accept(project, "a.effect", faulty)
    start = faulty.index("    - vert:")
    first = faulty[start:faulty.index("}%")].replace("depthTset", "depthTest")
    assert reported(project, "a.effect", faulty[:start] + first + faulty[start:]) == []
