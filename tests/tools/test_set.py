"""fxgate set: only the edited values change, in every format. Python's own parsers read the results."""
import json
import plistlib
import re
import shutil
import subprocess
import xml.etree.ElementTree as xml

import pytest
from component_support import Game, asset, colour, instance, node, particles, prefab, scene, vec
from conftest import CASES, ROOT, files_under, git, plain_plist

PLIST = """<?xml version="1.0" encoding="UTF-8"?>
<!-- tuned by Zoë -->
<plist version="1.0"><dict>
    <key>maxParticles</key>     <integer>40</integer>
    <key>studioNote</key> <dict><key>speed</key><real>1</real></dict>
    <key>particleLifespan</key>
    <real> 1.500000 </real> <!-- was 2 -->

    <key>speed</key>
    <string>80</string>
    <key>duration</key>
    <integer>-1</integer>
    <key>startParticleSize</key>
    <real>20</real> <!-- last -->
</dict></plist>
"""
EFFECT = """{
\t"version": 2,
\t"emitters": [
\t\t{
\t\t\t"id": "sparks", "maxParticles": 50,
\t\t\t"rate": 2.0e1,
\t\t\t"size": {"start": [10.0, 16], "end": 2.50},
\t\t\t"note": "\\u00e9"
\t\t},
\t\t{"id": "glow", "maxParticles": 5, "rate": 4}
\t]
}"""
PEX = (CASES / "plain.pex").read_text()


def edited(project, name, content, *assignments):
    path = project.write(name, content)
    assert "changed" in project.run("set", name, *assignments).stderr
    return path.read_bytes() if isinstance(content, bytes) else path.read_bytes().decode()


@pytest.mark.parametrize("assignment, old, new", [
    ("maxParticles=80", ">40<", ">80<"),
    ("particleLifespan=2", " 1.500000 ", " 2 "),
    ("speed=12.5", "<string>80<", "<string>12.5<"),
    ("speed=0.123456789", "<string>80</string>", "<real>0.123456789</real>"),  # Cocos2d-x would cut the text.
    ("duration=0.5", "<integer>-1</integer>", "<real>0.5</real>"),
    ("startParticleSize=1e-7", ">20<", ">0.0000001<"),
    ("angle=45", "last -->\n", "last -->\n    <key>angle</key>\n    <real>45</real>\n"),
    ("rotationIsDir=true", "last -->\n", "last -->\n    <key>rotationIsDir</key>\n    <true/>\n"),
    ("textureFileName=a&b=<c>.png", "last -->\n",
     "last -->\n    <key>textureFileName</key>\n    <string>a&amp;b=&lt;c&gt;.png</string>\n"),
    ("particleLifespan=1.5", "", ""),
])
@pytest.mark.parametrize("encoding, newline", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_plist_changes_in_one_place(project, assignment, old, new, encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)
    assert edited(project, "a.plist", saved(PLIST), assignment) == saved(PLIST.replace(old, new))


@pytest.mark.parametrize("was, now", [
    ("<real>1,5</real>", "<real>7</real>"), ("<real/>", "<real>7</real>"), ("<true/>", "<real>7</real>"),
    ("<array><array/><string>&lt;/array></string></array>", "<real>7</real>"), ("<real>nan</real>", "<real>7</real>"),
    ("<real>1<!-- </real> --></real>", "<real>7</real><!-- </real> -->"),
    ("<real><![CDATA[7]]></real>", "<real>7</real>"),
    ("<real>1</real><key>speed</key><real>2</real>", "<real>1</real><key>speed</key><real>7</real>"),
    ("<real>1</real><key>speed</key><data/>", "<real>7</real><key>speed</key><data/>"),  # Engines drop data.
])
def test_a_wrong_value_is_mended_and_of_two_the_one_that_counts(project, was, now):
    assert edited(project, "a.plist", PLIST.replace("<string>80</string>", was), "speed=7") == \
        PLIST.replace("<string>80</string>", now)


def test_a_sorted_plist_stays_sorted(project):
    for key in ("angle", "speed", "yCoordFlipped"):
        without = plain_plist(**{key: None})
        assert edited(project, "a.plist", without, f"{key}=-1").replace(b"integer", b"real") == \
            plain_plist(**{key: -1}).replace(b"integer", b"real")


def test_creator_gets_a_blend_factor_of_zero_as_text(project):
    result = edited(project, "a.plist", plain_plist(), "blendFuncSource=0", "--target", "creator-3")
    assert plistlib.loads(result)["blendFuncSource"] == "0"


def test_a_binary_plist_keeps_all_else_and_does_not_grow(project):
    settings = {**plistlib.loads(plain_plist()), "speed": 5.0, "angle": 5.0, "maxParticles": 40,
                "own": {"list": list(range(300)), "data": b"\0\1", "text": "é" * 20}}
    path = project.write("a.plist", plistlib.dumps(settings, fmt=plistlib.FMT_BINARY, sort_keys=False))
    changes = {"speed": 6.25, "maxParticles": 70000, "duration": -2.5, "yCoordFlipped": -1, "configName": "火" * 16}
    project.run("set", "a.plist", *(f"{key}={value}" for key, value in changes.items()), "rotationIsDir=true")
    assert list(plistlib.loads(path.read_bytes()).items()) == \
        list({**settings, **changes, "rotationIsDir": True}.items())
    size = path.stat().st_size
    project.run("set", "a.plist", "speed=6.5")
    assert path.stat().st_size == size
    assert project.run("set", "a.plist", "speed=1", "--diff").stdout == "Binary files a/a.plist and b/a.plist differ\n"


def test_a_pex_goes_by_its_own_names_too(project):
    pex = '<particleEmitterConfig>\n <texture name=\'a.png\'/>\n <gravity x="1" />\n <maxParticles value="9" />\n' \
          ' <particleLifeSpan value="1.0" />\n</particleEmitterConfig>'
    result = edited(project, "a.pex", pex, "gravity.y=-9", "particleLifespan=2", "startColorGreen=0.5",
                    "textureFileName=it's.png")
    assert result == pex.replace('x="1"', 'x="1" y="-9"').replace("a.png", "it&#39;s.png").replace(
        '"1.0" />', '"2" />\n <startColor red="0" green="0.5" blue="0" alpha="0" />')
    assert xml.fromstring(result).find("texture").get("name") == "it's.png"


@pytest.mark.parametrize("layout", [{"separators": (",", ":")}, {"indent": 4},
                                    {"indent": "\t", "separators": (",", " : ")}])
def test_designer_json_keeps_its_layout(project, layout):
    settings = {**plistlib.loads(plain_plist(speedVariance=None)), "angle": "90"}
    assert edited(project, "a.json", json.dumps(settings, **layout), "speed=3", "angle=45", "speedVariance=2") == \
        json.dumps({**settings, "speed": 3, "angle": "45", "speedVariance": 2}, **layout)


@pytest.mark.parametrize("assignment, old, new", [
    ("sparks.size.end=3", "2.50", "3"),
    ('sparks.size={"end":2.5,"start":[10,20]}', "16]", "20]"),
    ("sparks.rate=20", "", ""),
    ("emitters[1].id=halo", '"glow"', '"halo"'),
    ("glow.gravity=0,-9,0", "4}", '4, "gravity": [0, -9, 0]}'),
    ("sparks.blend=additive", 'e9"\n', 'e9",\n\t\t\t"blend": "additive"\n'),
    ("seed=7", "\t]\n", '\t],\n\t"seed": 7\n'),
    ("rate=4", "2.0e1", "4"),
])
def test_effect_json_changes_in_one_place(project, assignment, old, new):
    assert edited(project, "a.fx.json", EFFECT, assignment) == EFFECT.replace(old, new)


@pytest.mark.parametrize("name, content, assignments", [
    ("a.plist", PLIST, ["speed=33.3", "gravityy=-40", "startColorRed=0.3"]),
    ("a.pex", PEX, ["gravity.x=12", "maxParticles=7"]),
    ("a.fx.json", EFFECT, ["speed=50", "sparks.speed.spread=20", "glow.size.start=9"]),
    ("a.fx.json", (ROOT / "examples/effects/sparks.fx.json").read_text(), ["life=0.3,0.5"]),
], ids=["plist", "pex", "json", "example"])
def test_the_result_plays_as_with_the_option(project, name, content, assignments):
    project.write(name, content)
    before = project.run("replay-hash", name).stdout
    tried = project.run("replay-hash", name, *(f"--set={each}" for each in assignments)).stdout
    project.run("set", name, *assignments)
    assert project.run("replay-hash", name).stdout == tried != before


def test_a_folder_and_the_patch_of_it(project):
    project.write("fx/a=b.plist", PLIST)
    project.write("fx/same.plist", PLIST.replace(">80<", ">5<"))
    project.write("fx/b.fx.json", EFFECT)
    project.write("fx/level.json", {})
    git(project, "init", "-q")
    before = files_under(project.root)
    patch = project.run("set", "fx", "speed=5", "sparks.rate=9", "--diff").stdout
    assert files_under(project.root) == before
    done = project.run("set", "speed=5", "sparks.rate=9", "fx/a=b.plist", "fx")
    assert done.stdout == "fx/a=b.plist\nfx/b.fx.json\n"
    assert '2 inputs have no "sparks.rate"' in done.stderr and "2 files changed, 1 as asked already" in done.stderr
    subprocess.run(["git", "apply", "--reverse"], input=patch, text=True, cwd=project.root, check=True)
    assert files_under(project.root) == before


@pytest.mark.parametrize("words, says", [
    (["maxParticle=5"], 'no input has "maxParticle"; did you mean "maxParticles"?'),
    (["speed=1", "sparks.sise=5"], 'did you mean "size"?'),
    (["particleLifespan=1,5", "speed=2"], 'a.plist: particleLifespan takes a number, not "1,5"'),
    (["maxParticles=0"], "does not fit b.fx.json"),  # The plist before it would take this one.
    (["sparks.id=glow"], 'has the id "glow" too'),
    (["=5"], "has no key"),
    ([], "say what to set"),
    (["speed=1", "gone.plist"], "gone.plist"),
])
def test_a_wrong_name_or_value_changes_nothing(project, words, says):
    project.write("a.plist", PLIST)
    project.write("b.fx.json", EFFECT)
    before = files_under(project.root)
    assert says in project.run("set", "a.plist", "b.fx.json", *words, status=2).stderr
    assert files_under(project.root) == before


def test_a_file_with_two_faults_is_mended_one_at_a_time(project):
    broken = EFFECT.replace("2.0e1", "-1").replace('"rate": 4', '"rate": "fast"')
    assert edited(project, "a.fx.json", broken, "sparks.rate=3") == broken.replace("-1", "3")


def test_a_file_that_cannot_be_changed_does_not_stop_the_others(project):
    locked = project.write("a.plist", PLIST)
    locked.chmod(0o444)
    cut = project.write("b.plist", PLIST[:-30])
    project.write("c.plist", PLIST)
    done = project.run("set", ".", "speed=5", status=1)
    assert done.stdout == "c.plist\n" and locked.read_text() == PLIST and cut.read_text() == PLIST[:-30]
    assert "a.plist: it is read-only" in done.stderr and "b.plist: it must be mended first, at line" in done.stderr


@pytest.fixture
def game(project):
    return Game(project)


def test_a_component_changes_in_its_own_units(game):
    def saved(**fields):
        root = node("Root", node("A", particles("a", **fields)), node("B", particles("b")))
        return json.dumps(prefab(root), indent=2)
    path = game.add("a.prefab", saved(positionType=0, _startColor=colour(1, 2, 3, 4)))
    game.run("set", "assets/a.prefab#Root/A", "totalParticles=60", "startColor.r=200", "startColorGreen=0.2",
             "positionType=1", "blendFuncDestination=1", "gravity.y=-90", "duration=-1", "rotationIsDir=true")
    objects = json.loads(path.read_text())
    assert path.read_text() == json.dumps(objects, indent=2)
    assert objects == json.loads(saved(_totalParticles=60, positionType=1, _positionType=1, _dstBlendFactor=1,
                                       _startColor=colour(200, 51, 3, 4), gravity=vec(0, -90), rotationIsDir=True))


def test_creator_2_has_other_names_and_blend_numbers(game):
    fields = {"__type__": "cc.ParticleSystem", "_custom": True, "life": 1, "_srcBlendFactor": 770}
    path = game.add("a.prefab", prefab(node("Root", fields)))
    game.run("set", path, "maxParticles=9", "srcBlendFactor=772")
    assert json.loads(path.read_text()) == prefab(node("Root", {**fields, "totalParticles": 9, "_srcBlendFactor": 772}))


def test_an_instance_gets_overrides_and_its_prefab_stays(game):
    inner = game.one("torch.prefab", gravity=vec(3, 4))
    level = scene(instance("torch.prefab", "Root", "Torch", (["sparks"], "speed", 10)))
    path = game.add("level.scene", json.dumps(level, indent=2))
    prefab_bytes = inner.read_bytes()
    values = ["speed=20", "gravity.y=-9", "totalParticles=7"]
    tried = game.hashes(path, *(f"--set={each}" for each in values))
    game.run("set", path, *values)
    assert game.hashes(path) == tried and inner.read_bytes() == prefab_bytes
    objects = json.loads(path.read_text())
    assert path.read_text() == json.dumps(objects, indent=2)
    links, = (each["propertyOverrides"] for each in objects if "propertyOverrides" in each)
    overrides = [objects[link["__id__"]] for link in links][1:]
    assert [(each["propertyPath"], each["value"]) for each in overrides] == \
        [(["speed"], 20), (["_totalParticles"], 7), (["gravity"], vec(3, -9))]
    assert all(objects[each["targetInfo"]["__id__"]]["localID"] == ["sparks"] for each in overrides)
    text = path.read_text()
    game.run("set", path, "gravity.y=-8")
    assert path.read_text() == text.replace('"y": -9', '"y": -8')


def test_what_a_component_does_not_own_is_left_to_its_file(game):
    plist = game.plist("fire.plist")
    game.material("add.mtl", blendSrc=2, blendDst=1)
    paths = [game.one("a.prefab", _custom=False, _file=asset("fire.plist")),
             game.one("b.prefab", _customMaterial=asset("add.mtl"))]
    before = [path.read_bytes() for path in paths]
    assert "its plist fire.plist; edit that file" in game.run("set", paths[0], "speed=5", status=1).stderr
    assert "its material add.mtl" in game.run("set", paths[1], "dstBlendFactor=4", status=1).stderr
    assert [path.read_bytes() for path in paths] == before
    assert "passed over assets/a.prefab#Root" in game.run("set", "assets", "speed=5").stderr
    assert plistlib.loads(plist.read_bytes())["speed"] == 5 and paths[0].read_bytes() == before[0]


def test_a_scene_takes_its_own_names_and_leaves_those_of_its_effects(project):
    shutil.copytree(ROOT / "examples/scenes", project.root, dirs_exist_ok=True)
    path = project.root / "barrels.scene.json"
    before = files_under(project.root)
    assert "cannot change barrels.scene.json: " in project.run("set", path.name, "maxParticles=9", status=1).stderr
    assert files_under(project.root) == before
    text = path.read_text()
    project.run("set", path.name, "duration=3")
    assert path.read_text() == text.replace(f'"duration": {json.loads(text)["duration"]}', '"duration": 3', 1)


@pytest.mark.parametrize("name, content, assignment, says", [
    ("a.plist", PLIST, "maxParticles=1.5", "takes a whole number"),
    ("a.plist", PLIST, "textureFileName=a\x01.png", "without control characters"),
    ("a.fx.json", EFFECT.replace('"version": 2', '"version": 99'), "rate=3", "99"),
], ids=["fraction", "control", "future"])
def test_what_no_file_should_keep_is_refused(project, name, content, assignment, says):
    path = project.write(name, content)
    done = project.run("set", name, assignment, status=None)
    assert done.returncode != 0 and says in done.stderr and path.read_bytes() == content.encode()


def test_an_empty_element_of_a_pex_gets_all_its_attributes(project):
    pex = re.sub("<gravity [^>]*>", "<gravity/>", PEX)
    assert edited(project, "a.pex", pex, "gravity.y=3") == pex.replace("<gravity/>", '<gravity x="0" y="3"/>')


def test_a_prefab_may_be_larger_than_other_files(game):
    path = game.one(speed=70)
    text = path.read_text().replace("[", "[" + " " * (33 << 20), 1)
    path.write_text(text)
    game.run("set", path, "speed=3")
    assert path.read_text() == text.replace('"speed": 70', '"speed": 3')


def test_fitting_the_area_shrinks_a_negative_variance_and_keeps_same_as_start(project):
    path = project.plist("a.plist", startParticleSize=900.0, startParticleSizeVariance=-450.0, finishParticleSize=-1.0)
    project.run("validate", "--profile", "mobile", "--fix-rule", "budget-area")
    fitted = plistlib.loads(path.read_bytes())
    assert fitted["startParticleSize"] < 900 and fitted["finishParticleSize"] == -1
    assert fitted["startParticleSizeVariance"] / fitted["startParticleSize"] == pytest.approx(-0.5, abs=0.05)


def test_a_value_that_outgrows_its_line_is_laid_out_like_the_file(project):
    keys = [{"t": t / 8, "v": t} for t in range(9)]
    result = edited(project, "a.fx.json", EFFECT, "sparks.size=" + json.dumps({"keys": keys}))
    assert json.loads(result)["emitters"][0]["size"] == {"keys": keys}
    assert '\n\t\t\t\t\t{"t": 0.125, "v": 1},\n' in result
