"""`set` and `--set` with the keys and spellings of effect version 3."""
import json

import pytest
from lint_helpers import emitter, v1, v2

CURVE = {"keys": [{"t": 0, "v": 4}, {"t": 1, "v": 8}]}


def after_set(project, effect, *assignments):
    path = project.write("a.fx.json", effect)
    project.run("set", "a.fx.json", *assignments)
    return json.loads(path.read_text())


def v3(*others, **changes):
    return {**v2(*others, **changes), "version": 3}


@pytest.mark.parametrize("assignment, changes", [
    ("spin=90", {"spin": 90}),
    ("main.color=#ff8800", {"color": "#ff8800"}),
    ("gravity=0,-90", {"gravity": [0, -90]}),
    ("shape=hemisphere", {"shape": "hemisphere"}),
    ("shapeParams=20,5,40", {"shapeParams": [20, 5, 40]}),
    ("size.mode=ping-pong", {"size": {**CURVE, "mode": "ping-pong"}}),
    ("size.readAt=random", {"size": {**CURVE, "readAt": "random"}}),
    ("main.size.otherKeys[1].v=30", {"size": {**CURVE, "otherKeys": [{"t": 0, "v": 4}, {"t": 1, "v": 30}]}}),
    ("planes[0].kills=true", {"planes": [{"position": [0, -5, 0], "kills": True}]}),
    ('planes=[{"kills": true}]', {"planes": [{"kills": True}]})])
def test_a_key_or_spelling_of_version_3_raises_the_version(project, assignment, changes):
    own = {"size": CURVE, "shape": "cone", "shapeParams": [20], "gravity": [0, -400, 0],
           "planes": [{"position": [0, -5, 0]}]}
    before = {"$schema": "../schemas/effect-2.schema.json", **v2(**own)}
    project.write("a.fx.json", before)
    plain, tried = (project.run("replay-hash", "a.fx.json", *words).stdout for words in ([], ["--set", assignment]))
    wanted = {"$schema": "../schemas/effect-3.schema.json", **v3(**{**own, **changes})}
    assert after_set(project, before, assignment) == wanted
    assert project.run("replay-hash", "a.fx.json").stdout == tried
    assert tried != plain or "mode" in assignment


def test_only_the_version_and_the_value_change(project):
    text = '{"version":2,\n"emitters":[{"id":"a","maxParticles":5,"rate":2.0e1}]}'
    path = project.write("a.fx.json", text)
    project.run("set", "a.fx.json", "timeScale=2")
    assert path.read_text() == text.replace(":2,", ":3,").replace("]}", '],\n"timeScale":2}')


def test_other_edits_leave_the_version_alone(project):
    assert after_set(project, v2(loop=True, parent="main"), "speed=5", "id=b") == v2(
        loop=True, parent="main", speed=5, id="b")
    box = v2(shape="box", shapeParams=[1, 2, 3])
    assert after_set(project, box, "shape=cone", "shapeParams=20,5") == v2(shape="cone", shapeParams=[20, 5])


@pytest.mark.parametrize("stray, name", [
    ({"loop": True}, "main.loop"),
    ({"size": {**CURVE, "readAt": "random"}}, "main.size.readAt"),
    ({"bursts": [{"count": 1, "countCurve": CURVE}]}, "main.bursts[0].countCurve"),
    ({"shape": "cone", "shapeParams": [20, 5, 40]}, "main.shapeParams"),
    ({**{f"note{i}": 0 for i in range(2000)}, "tint": "red"}, "main.tint")])
@pytest.mark.parametrize("assignment", ["spin=90", "color=#ff8800"])
def test_a_key_that_version_2_ignores_is_not_woken(project, stray, name, assignment):
    path = project.write("a.fx.json", v2(**stray))
    before = path.read_text()
    for words in (["set", "a.fx.json"], ["replay-hash", "a.fx.json", "--set"]):
        assert f'would also obey "{name}"' in project.run(*words, assignment, status=2).stderr
    assert path.read_text() == before


def test_naming_such_a_key_wakes_it_alone(project):
    assert after_set(project, v2(duration=1, loop=True), "loop=true") == v3(duration=1, loop=True)
    project.write("a.fx.json", v2(emitter(id="b"), loop=True))
    assert '"main.loop"' in project.run("set", "a.fx.json", "b.loop=true", status=2).stderr


def test_version_1_takes_nothing_new(project):
    path = project.write("a.fx.json", v1())
    before = path.read_text()
    assert 'no input has "spin"' in project.run("set", "a.fx.json", "spin=90", status=2).stderr
    assert "3 numbers" in project.run("set", "a.fx.json", "gravity=0,-90", status=2).stderr
    assert path.read_text() == before


@pytest.mark.parametrize("before, assignment, after", [
    ({"color": "#ff0000"}, "color.end=#0000ff00", {"color": {"start": "#ff0000", "end": "#0000ff00"}}),
    ({"color": "#ff3300"}, "color[3]=0.5", {"color": [1, 0.2, 0, 0.5]}),
    ({"gravity": [0, -9]}, "gravity[1]=-5", {"gravity": [0, -5]}),
    ({"gravity": [0, -9]}, "gravity[2]=4", {"gravity": [0, -9, 4]}),
    ({"planes": [{"normal": [0, 1]}]}, "planes[0].normal.2=1", {"planes": [{"normal": [0, 1, 1]}]}),
    ({"shape": "cone", "shapeParams": [9, 2]}, "shapeParams[2]=7", {"shape": "cone", "shapeParams": [9, 2, 7]}),
    ({}, "shapeScale[0]=2", {"shapeScale": [2, 1, 1]})])
def test_a_path_reaches_into_the_short_spellings(project, before, assignment, after):
    assert after_set(project, v3(**before), assignment) == v3(**after)


def test_children_follow_their_parent_to_a_new_id(project):
    def family(name):
        return v3(emitter(id="b", parent=name), emitter(id="c", parent="b"), id=name)
    assert after_set(project, family("main"), "main.id=rocket") == family("rocket")
