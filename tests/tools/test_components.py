"""The 2D particle components of Cocos Creator's prefabs and scenes. docs/reference/components.md states the rules."""
import csv
import json
import math
import re
import shutil

import pytest
from PIL import Image, ImageChops

from component_support import (Game, Own, asset, colour, dump, instance, node, particles, prefab, scene, target,
                               uuid_of, vec)
from conftest import FIXTURES, Project, conforming, files_under, git


@pytest.fixture
def game(project):
    return Game(project)


def rules(findings):
    return [(each["path"].removeprefix("assets/"), each.get("part"), each["rule"]) for each in findings]


def level(game, shuffle=None, **fields):
    return game.add("level.scene", scene(node("Canvas", node("Fire", particles("a", **fields)),
                                              node("Smoke", particles("b", speed=20))), shuffle=shuffle))


# What a component plays


def test_absent_fields_have_the_defaults_of_the_class(game):
    game.add("a.prefab", prefab(node("Root", {"__type__": "cc.ParticleSystem2D", "_custom": True,
                                              "_spriteFrame": asset("dot.png", "@f9941")})))
    game.plist("same.plist", **{key: 0 for key in (
        "particleLifespanVariance gravityx gravityy radialAcceleration radialAccelVariance tangentialAccelVariance "
        "sourcePositionVariancex sourcePositionVariancey startParticleSizeVariance finishParticleSize rotationStart "
        "finishParticleSizeVariance rotationEnd rotationStartVariance rotationEndVariance finishColorAlpha").split()},
        **{f"{end}ColorVariance{channel}": 0 for end in ("start", "finish")
           for channel in ("Red", "Green", "Blue", "Alpha")},
        **{f"{end}Color{channel}": 1 for end in ("start", "finish") for channel in ("Red", "Green", "Blue")},
        startColorAlpha=1, maxParticles=150, emissionRate=10, duration=-1, particleLifespan=1, startParticleSize=50,
        angle=90, angleVariance=20, speed=180, speedVariance=50, tangentialAcceleration=80, emitterType=0)
    hashes = game.hashes()
    assert hashes["a.prefab#Root"] == hashes["same.plist"]


def test_only_a_custom_component_plays_its_own_numbers(game):
    game.plist("fire.plist")
    game.one("own.prefab")
    game.one("over.prefab", _file=asset("fire.plist"))
    game.one("stale.prefab", _file=asset("fire.plist"), _custom=False, sourcePos=vec(50, 0))
    hashes = game.hashes()
    assert hashes["stale.prefab#Root"] == hashes["fire.plist"]
    assert hashes["over.prefab#Root"] == hashes["own.prefab#Root"] != hashes["fire.plist"]


@pytest.mark.parametrize("spelling", [r'\1"\2"', r"\1\2.0"])
def test_whole_numbers_may_be_spelt_otherwise(game, spelling):
    text = game.one(_startColor=colour(10, 20, 30, 200)).read_text()
    game.add("b.prefab", re.sub(r'(": )(\d+)(?=,?$)', spelling, text, flags=re.MULTILINE))
    hashes = game.hashes()
    assert hashes["a.prefab#Root"] == hashes["b.prefab#Root"]


def test_a_rate_of_zero_emits_nothing(game):
    game.one(emissionRate=0)
    finding, = game.findings("validate", status=0)
    assert (finding["rule"], finding["key"], finding["severity"]) == ("never-visible", "emissionRate", "warning")
    assert "script" in finding["message"] and "burst" not in finding["help"]


def test_source_pos_moves_the_births_and_not_the_centre_of_the_forces(game):
    game.one(sourcePos=vec(30, -40), radialAccel=200, tangentialAccel=-70, speed=50, angle=0, emissionRate=100)
    x, y, vx, vy, dt = 30, -40, 50, 0, 1 / 60
    rows = [row for row in dump(game, "a.prefab", 30) if row["id"] == "0"]
    for row in rows:
        length = math.hypot(x, y)
        vx, vy = vx + (200 * x + 70 * y) / length * dt, vy + (200 * y - 70 * x) / length * dt
        x, y = x + vx * dt, y + vy * dt
        assert (float(row["x"]), float(row["y"])) == pytest.approx((x, y), abs=1e-3)
    assert len(rows) == 30
    assert game.migrated("a.prefab")["shape"] == "patch"


def test_creator_2_has_other_names_and_gl_factors(game):
    (game.root / "package.json").unlink()
    game.project.write("project.json", {"engine": "cocos-creator-js", "packages": "packages", "version": "2.4.13"})
    fields = particles(__type__="cc.ParticleSystem", totalParticles=7, _dstBlendFactor=1, _srcBlendFactor=770,
                       _materials=[{"__uuid__": "eca5d2f2-8ef6-41c2-bbe6-f9c79d09c432"}])
    del fields["_totalParticles"], fields["_customMaterial"]
    game.add("a.fire", scene(node("Fire", fields)))
    emitter = game.migrated("a.fire#Fire")
    assert (emitter["maxParticles"], emitter["blend"]) == (7, "additive")
    assert game.findings("validate", status=0) == []


SHADER = """CCEffect %{
  techniques:
  - passes:
    - {vert: vs:vert, frag: fs:frag}
  - passes:
    - vert: vs:vert
      frag: fs:frag
      blendState: {targets: [{blend: true, blendSrc: one, blendDst: one_minus_src_alpha}]}
}%
CCProgram vs %{ vec4 vert() { return vec4(0.0); } }%
CCProgram fs %{ vec4 frag() { return vec4(1.0); } }%
"""


@pytest.mark.parametrize("material, factors", [
    ({}, (770, 771)), ({"blendDst": 1}, (770, 1)), ({"blendSrc": 7, "blendDst": 0}, (774, 0)),
    ({"effect": uuid_of("own.effect"), "technique": 1}, (1, 771)),
    ({"effect": uuid_of("own.effect"), "technique": 1, "blendDst": 1}, (1, 1)),
    ({"effect": uuid_of("own.effect")}, (1, 0))])
def test_a_custom_material_sets_the_blend(game, material, factors):
    game.add("own.effect", SHADER)
    game.material("m.mtl", **material)
    game.one(_customMaterial=asset("m.mtl"), _srcBlendFactor=9, _dstBlendFactor=9)
    game.run("export-plist", "assets/a.prefab", "--out", "out")
    text = (game.root / "out/a-Root.plist").read_text()
    assert tuple(map(int, re.findall(r"blendFunc\w+</key>\s*<\w+>(\d+)", text))) == factors


# Findings


def test_a_finding_has_the_line_and_the_words_of_its_component(game):
    path = level(game, duration=-2, _totalParticles=0)
    before = path.read_bytes()
    report = conforming(game.json("validate", "--fix", "--fix-rule", "duration-odd", status=1), "report-1")
    found = {each["rule"]: each for each in report["findings"]}
    assert game.line(found["duration-odd"]) == '"duration": -2,' and "fix" not in found["duration-odd"]
    pool = found["never-visible"]
    assert (pool["path"], pool["part"], pool["key"]) == ("assets/level.scene", "Canvas/Fire", "_totalParticles")
    assert "_totalParticles" in pool["help"] and "maxParticles" not in json.dumps(report)
    assert path.read_bytes() == before
    assert "in #Canvas/Fire, " in game.run("validate", status=1).stdout


def test_fingerprints_and_accepted_findings_go_by_the_part(game):
    def write(*names, shuffle=None):
        game.add("a.scene", scene(*(node(name, particles(life=0)) for name in names), shuffle=shuffle))

    write("B")
    first, = game.findings("validate", status=1)
    game.run("validate", "--accept")
    write("A", "B", shuffle=1)
    assert rules(game.findings("validate", status=1)) == [("a.scene", "A", "never-visible")]
    assert game.findings("validate", "--ignore-accepted", status=1)[1]["fingerprint"] == first["fingerprint"]
    assert "0 pruned" in game.run("validate", "assets/a.scene#A", "--prune", status=1).stderr


@pytest.mark.parametrize("field, more", [("_spriteFrame", {}), ("_file", {"_custom": False}), ("_file", {}),
                                         ("_customMaterial", {})])
def test_a_missing_asset_is_an_error_at_its_uuid(game, field, more):
    game.one(**{field: asset("gone"), **more})
    finding, = game.findings("validate", status=1)
    assert (finding["rule"], finding["key"]) == ("component-asset-missing", field)
    assert uuid_of("gone") in game.line(finding)


def test_built_in_assets_are_not_missing(game):
    game.one(_file={"__uuid__": "86f25d5c-9de5-454f-a5f9-ee16603e6701"}, _custom=False, _spriteFrame=None,
             _customMaterial={"__uuid__": "fda095cb-831d-4601-ad94-846013963de8"})
    report = game.json("validate", "--fail-on", "warning")
    assert report["summary"]["effects"] == 1


@pytest.mark.parametrize("custom", [True, False])
def test_a_component_that_waits_for_a_script_is_only_a_warning(game, custom):
    game.one(_spriteFrame=None, _custom=custom)
    assert rules(game.findings("validate", status=0)) == [("a.prefab", "Root", "component-blank")]


@pytest.mark.parametrize("changes, rule", [({"startParticleSize": 0, "finishParticleSize": 0}, "never-visible"),
                                           ({"emitterType": 7}, "out-of-range"),
                                           ({"textureFileName": "gone.png"}, "texture-missing"), (None, "syntax")])
def test_the_faults_of_a_plist_are_told_once(game, changes, rule):
    path = game.plist("fire.plist", **changes or {})
    if changes is None:
        path.write_bytes(path.read_bytes()[:-200])
    game.one(_file=asset("fire.plist"), _custom=False)
    for operand in ("assets", "assets/a.prefab"):
        assert rules(game.findings("validate", operand, status=1)) == [("fire.plist", None, rule)]


def test_the_errors_of_an_excluded_plist_are_told_on_the_component(game):
    game.plist("vendor/fire.plist", textureFileName="gone.png", duration=-2, emissionRate=1000)
    game.one(_file=asset("vendor/fire.plist"), _custom=False)
    game.project.write("fxgate.toml", 'exclude = ["assets/vendor"]\n')
    assert rules(game.findings("validate", status=1)) == [("a.prefab", "Root", "texture-missing")]


def test_the_material_of_a_named_prefab_is_checked(game):
    game.add("own.effect", SHADER)
    game.material("m.mtl", effect=uuid_of("own.effect"))
    game.one(_customMaterial=asset("m.mtl"))
    (game.root / "assets/own.effect").unlink()
    assert ("m.mtl", None, "material-effect") in rules(game.findings("validate", "assets/a.prefab", status=1))


@pytest.mark.parametrize("fields, ending", [
    ({"_spriteFrame": asset("fire.plist")}, "names assets/fire.plist, which is another kind of asset"),
    ({"_spriteFrame": asset("dot.png", "@12345")}, f'dot.png has no part with the uuid "{uuid_of("dot.png")}@12345"'),
    ({"_srcBlendFactor": 12}, "that Creator's particles can use, so the particles draw wrongly")])
def test_a_fault_has_its_true_cause(game, fields, ending):
    game.plist("fire.plist")
    game.one(**fields)
    finding, = game.findings("validate", status=1)
    assert finding["message"].endswith(ending)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_right_far_down_a_scene(game, end):
    label = {"__type__": "cc.Label", "pad": [0] * 3000}
    text = json.dumps(scene(*(node(f"N{i}", label, particles(life=0)) for i in range(20))), indent=1)
    game.add("a.scene", text.replace("\n", end).encode())
    assert sorted(each["line"] for each in game.findings("validate", status=1)) == [
        number for number, line in enumerate(text.splitlines(), 1) if line.strip() == '"life": 0,']


def test_a_component_keeps_its_own_fault_that_its_plist_has_too(game):
    game.plist("fire.plist", duration=-2, emissionRate=1000)
    game.one(_file=asset("fire.plist"), _spriteFrame=None, duration=-2, emissionRate=1000)
    assert rules(game.findings("validate")) == [("a.prefab", "Root", "duration-odd"),
                                                ("fire.plist", None, "duration-odd")]


def broken(change):
    objects = prefab(node("Root", node("Child", particles())))
    change({each.get("_name", each["__type__"]): each for each in objects})
    return objects


SOUND = json.dumps(broken(len), indent=1)


@pytest.mark.parametrize("content, rule, words", [
    (SOUND[:200], "syntax", "ends before"), ("", "syntax", "empty"), ("[1, " + SOUND[1:], "syntax", "list of objects"),
    (SOUND.replace(' {\n  "__type__": "cc.Node"', '<<<<<<< HEAD\n=======\n>>>>>>> b\n {"__type__": "cc.Node"', 1),
     "syntax", "merge conflict"),
    ("[" * 100_000, "limit-exceeded", "nesting"),
    (broken(lambda named: named["Root"].update(_parent=named["Root"]["_children"][0])),
     "prefab-invalid", "above itself"),
    (broken(lambda named: named["Child"].update(_children=[{"__id__": 1}])), "prefab-invalid", "below itself"),
    (broken(lambda named: named["Child"].update(_parent={"__id__": 99})), "prefab-invalid", '"99"'),
    (broken(lambda named: named["Child"].update(_parent={"__id__": 0})), "prefab-invalid", "as if it were a node"),
    (broken(lambda named: named["cc.ParticleSystem2D"].update(node=None)), "prefab-invalid", "no node"),
    (prefab(node("Root", particles(), instance("bad.prefab", "Root", "Again"))), "prefab-invalid", "holds itself"),
    ([{"__type__": "cc.Node", "_parent": {"__id__": i + 1}} for i in range(300)] +
     [{"__type__": "cc.Node"}, {"__type__": "cc.ParticleSystem2D", "node": {"__id__": 0}}], "limit-exceeded", "deeper"),
    ([{"__type__": "cc.Node"}] + [{"__type__": "cc.ParticleSystem2D", "node": {"__id__": 0}}] * 4097,
     "limit-exceeded", "4096")], ids=range(13))
def test_a_broken_prefab_gets_a_finding_and_the_run_goes_on(game, content, rule, words):
    game.add("bad.prefab", content)
    game.one("good.prefab", life=0)
    findings = game.findings("validate", status=1)
    assert rules(findings) == [("bad.prefab", None, rule), ("good.prefab", "Root", "never-visible")]
    assert words in findings[0]["message"]


def test_a_scene_may_be_larger_than_other_files(game):
    objects = scene(node("Fire", particles()))
    game.add("large.scene", objects + [{"__type__": "cc.Label", "_string": "x" * (1 << 20)}] * 33)
    with open(game.add("huge.scene", objects), "ab") as huge:
        huge.truncate((128 << 20) + 1)
    report = game.json("validate", status=1)
    assert rules(report["findings"]) == [("huge.scene", None, "limit-exceeded")] and report["summary"]["effects"] == 2


def test_the_prefabs_of_other_engines_are_skipped(project):
    project.plist("fx/a.plist")
    project.write("fx/unity.prefab", "%YAML 1.1\n--- !u!198 &1\nParticleSystem:\n")
    assert "1 effect checked, 1 other file skipped: 0 errors" in project.run("validate", "fx").stdout


# Instances


def torch(game, **fields):
    game.add("torch.prefab", prefab(node("Torch", node("Flame", particles("flame", **fields)))))


def test_an_instance_is_an_asset_if_it_overrides_a_particle_field(game):
    torch(game, gravity=vec(1, 2))
    game.one("same.prefab", _totalParticles=9, gravity=vec(1, -50), _startColor=colour(1, 2, 3, 255))
    game.add("level.scene", scene(
        instance("torch.prefab", "Torch", "Plain", (["Torch"], "_lpos", vec(5, 5)), (["other"], "speed", 1)),
        instance("torch.prefab", "Torch", "Removed", (["flame"], "speed", 1), removedComponents=[target("flame")]),
        instance("torch.prefab", "Torch", "Small", (["flame"], "totalParticles", 9), (["flame"], "gravity.y", -50),
                 (["flame"], "_startColor", colour(1, 2, 3, 255)), (["Flame"], "_name", "Ember"))))
    hashes = game.hashes()
    assert list(hashes) == ["level.scene#Small/Ember", "same.prefab#Root", "torch.prefab#Torch/Flame"]
    assert hashes["level.scene#Small/Ember"] == hashes["same.prefab#Root"]


def test_the_outer_override_wins_and_has_the_finding(game):
    torch(game, emissionRate=1000)
    game.add("hall.prefab", prefab(node("Hall", instance("torch.prefab", "Torch", "Left", (["flame"], "speed", 7),
                                                         (["flame"], "duration", 3), id="left"))))
    game.add("level.scene", scene(instance("hall.prefab", "Hall", "Entry", (["left", "flame"], "duration", -2))))
    emitter = game.migrated("level.scene#Entry/Left/Flame")
    assert (emitter["speed"], emitter["duration"]) == (7, -2)
    finding, = game.findings("validate")
    assert (finding["path"], game.line(finding)) == ("assets/level.scene", '"value": -2')


def test_what_is_added_to_an_instance_hangs_on_its_node_there(game):
    game.add("post.prefab", prefab(node("Post", node("Top"))))
    game.add("level.scene", scene(instance(
        "post.prefab", "Post", "Gate",
        mountedChildren=[Own({"__type__": "cc.MountedChildrenInfo", "targetInfo": target("Top"),
                              "nodes": [node("Glow", particles())]})],
        mountedComponents=[Own({"__type__": "cc.MountedComponentsInfo", "targetInfo": target("Post"),
                                "components": [Own(particles("added"))]})])))
    assert list(game.hashes()) == ["level.scene#Gate", "level.scene#Gate/Top/Glow"]


def test_an_instance_of_a_broken_prefab_is_not_taken_for_gone(game):
    torch(game)
    game.add("level.scene", scene(instance("torch.prefab", "Torch", "Left", (["flame"], "speed", 7))))
    game.run("replay-hash", "--update")
    game.add("torch.prefab", "[{")
    findings = game.findings("replay-hash", "--update", "--prune", status=1)
    assert sorted(rules(findings)) == [("level.scene", None, "prefab-invalid"), ("torch.prefab", None, "syntax")]
    assert len(files_under(game.root / "baselines")) == 2


@pytest.mark.parametrize("field, found", [("totalParticles", 1), ("speedVar", 1), ("speed", 0), ("playOnLoad", 0)])
def test_an_override_of_particles_in_a_prefab_that_is_gone(game, field, found):
    game.one()
    game.add("level.scene", scene(instance("torch.prefab", "Torch", "Left", (["flame"], field, 7))))
    assert rules(game.findings("validate", status=found)) == [("level.scene", None, "component-asset-missing")] * found


# Addresses and baselines


def test_namesakes_keep_their_addresses(game):
    def addresses(*speeds, shuffle=None):
        game.add("a.scene", scene(node("Spark"), *(node("Spark", particles(speed=speed), id=f"id{speed}")
                                                   for speed in speeds), shuffle=shuffle))
        return game.hashes()

    first = addresses(10, 20)
    assert len(set(first.values())) == 2 and all(re.fullmatch(r"a.scene#Spark~[0-9a-f]{6}", name) for name in first)
    assert first.items() < addresses(30, 20, 10, shuffle=3).items()
    assert len(game.hashes("assets/a.scene#Spark")) == 3


def test_namesakes_without_ids_go_by_their_order_in_the_tree(game):
    def addresses(shuffle):
        game.add("a.scene", scene(*(node("Spark", particles(speed=speed), id="") for speed in (1, 2, 3)),
                                  shuffle=shuffle))
        return game.hashes()

    assert list(addresses(None)) == [f"a.scene#Spark~{number}" for number in (1, 2, 3)]
    assert addresses(None) == addresses(1) == addresses(2)


def test_odd_names_give_safe_files(game):
    names = ["a/b", "a#b", "火花", "烟雾", "火" * 300, "火" * 301, 'x:*?"<>|\\', "..", ".git", "", "CON", "end.",
             "case", "CASE", "line\nbreak", "_parent_", "x.baseline", "100%"]
    deep = node("Last", particles())
    for _ in range(40):
        deep = node("A rather long name", deep)
    game.add("a.prefab", prefab(node("Root", deep, *(node(name, particles()) for name in names))))
    game.run("replay-hash", "--update", "--frames", 5)
    game.run("migrate", "--out", "out", "--frames", 5)
    for folder, ending in (("baselines", ".baseline"), ("out", ".fx.json")):
        written = [name for name in files_under(game.root / folder) if name.endswith(ending)]
        assert len({name.lower() for name in written}) == len(names) + 1
        for name in written:
            assert len(name.encode()) < 240 and not re.search(r'[:*?"<>|\\\n]|/\.|[. ]/|/CON\.', name)
    assert "19 identical" in game.run("replay-hash", "--check").stdout
    assert list(game.hashes("assets/a.prefab#Root/a#b", "assets/a.prefab#Root/a%2Fb")) == ["a.prefab#Root/a%23b",
                                                                                           "a.prefab#Root/a%2Fb"]


def test_a_wrong_address_is_an_error_of_usage(game):
    level(game)
    for words in (["validate"], ["diff-frames", "assets/level.scene"]):
        assert "it has Canvas/Fire and Canvas/Smoke" in game.run(*words, "assets/level.scene#Fire", status=2).stderr


def test_a_gate_stays_green_until_the_first_update(game):
    game.plist("fire.plist")
    game.run("replay-hash", "--update")
    level(game)
    game.add("bad.prefab", "[")
    note, = game.json("replay-hash", "--check")["findings"]
    assert (note["rule"], note["severity"]) == ("components-ungated", "note") and "3 components" in note["message"]
    game.remove("bad.prefab")
    game.run("replay-hash", "--update")
    assert game.json("replay-hash", "--check")["findings"] == []
    game.one()
    assert rules(game.findings("replay-hash", "--check", "assets/a.prefab", status=1)) == [
        ("a.prefab", "Root", "baseline-missing")]


@pytest.mark.parametrize("in_git", [True, False])
def test_baselines_that_are_not_found_pass_nothing(game, in_git):
    level(game)
    game.run("replay-hash", "--update")
    if in_git:
        git(game, "init", "-q")
    assert "2 added" in game.run("replay-hash", "--check", "--baselines", "typo", status=1).stdout
    below = Project(game.root / "assets").run("replay-hash", "--check", ".", status=1)
    assert "2 added" in below.stdout and "there are baselines in" in below.stderr


@pytest.mark.parametrize("in_game", [True, False])
@pytest.mark.parametrize("damage", [lambda text: text[1:], lambda text: "{}", lambda text: "[]"])
def test_a_scene_that_is_no_list_of_objects_keeps_its_baselines(game, damage, in_game):
    path = level(game)
    if not in_game:
        (game.root / "package.json").unlink()
    game.run("replay-hash", "--update", "assets")
    path.write_text(damage(path.read_text()))
    game.run("replay-hash", "--update", "--prune", "assets", status=1)
    assert len(files_under(game.root / "baselines")) == 2
    if in_game:
        shutil.rmtree(game.root / "baselines")
    assert rules(game.findings("validate", "assets", status=1)) == [("level.scene", None, "syntax")]


@pytest.mark.parametrize("field, value", [("_enabled", False), ("playOnLoad", False), ("autoRemoveOnFinish", True)])
def test_the_switches_of_a_component_are_gated(game, field, value):
    def write(value):
        game.one(**{field: value})
        game.add("level.scene", scene(instance("torch.prefab", "Torch", "Left", (["flame"], field, value))))

    torch(game)
    write(not value)
    game.run("replay-hash", "--update")
    assert not any(b"engine " in text for text in files_under(game.root / "baselines").values())
    write(value)
    own, overridden = game.findings("replay-hash", "--check", status=1)
    assert field.lstrip("_") in own["message"] and field in game.line(own) and overridden["part"] == "Left/Flame"
    game.run("replay-hash", "--update")
    assert game.findings("replay-hash", "--check", status=0) == []
    for command in ("migrate", "export-plist"):
        game.run(command, "assets/a.prefab", "--out", command)


def test_losing_the_sprite_frame_is_obvious(game):
    game.one()
    game.run("replay-hash", "--update")
    game.one(_spriteFrame=None)
    assert "obvious" in game.findings("replay-hash", "--check", status=1)[0]["details"]


def test_renamed_nodes_are_linked_to_their_former_addresses(game):
    def write(parent, *speeds):
        game.add("a.scene", scene(node(parent, node("Fire", particles(speed=speeds[0])), *(
            node("Smoke", particles(speed=speed), id=f"smoke{i}") for i, speed in enumerate(speeds[1:])), id="top")))

    def told():
        added = [each for each in game.findings("replay-hash", "--check", status=1) if "part" in each]
        return sorted(re.findall(r"exactly as assets/a.scene#(\S+) did", str(added)))

    write("Canvas", 10, 20)
    game.run("replay-hash", "--update")
    git(game, "init", "-q")
    git(game, "add", ".")
    git(game, "commit", "-qm", "one")
    write("Canvas", 10, 20, 30)
    assert told() == ["Canvas/Smoke"]
    assert sorted(verdicts(game, "--base", "HEAD", "assets").values()) == ["added", "identical", "identical"]
    write("Stage", 10, 20)
    assert told() == ["Canvas/Fire", "Canvas/Smoke"]
    write("Stage", 300, 20)
    assert verdicts(game, "--base", "HEAD", "assets") == {"a.scene#Stage/Fire": "changed",
                                                          "a.scene#Stage/Smoke": "identical"}
    assert "its address was Canvas/Fire" in game.run("diff-frames", "--base", "HEAD", "assets", status=1).stdout


def test_saving_again_or_editing_something_else_changes_no_baseline(game):
    level(game)
    game.run("replay-hash", "--update")
    stored = files_under(game.root / "baselines")
    assert sorted(stored) == [f"assets/level.scene#Canvas/{name}.baseline" for name in ("Fire", "Smoke")]
    game.add("level.scene", scene(node("Canvas", node("Fire"), node("Smoke", particles("b", speed=20, startRadius=5)),
                                       node("Fire", particles("a"), degrees=30), at=(9, 9), scale=2), shuffle=5))
    assert game.json("replay-hash", "--check")["findings"] == []
    game.run("replay-hash", "--update")
    assert files_under(game.root / "baselines") == stored


def test_an_edit_of_the_component_its_plist_or_its_material_fails_the_check(game):
    game.plist("fire.plist")
    game.material("m.mtl")
    level(game)
    game.one("backed.prefab", _file=asset("fire.plist"), _custom=False)
    game.one("blended.prefab", _customMaterial=asset("m.mtl"))
    game.run("replay-hash", "--update")
    game.plist("fire.plist", speed=500)
    game.material("m.mtl", blendDst=1)
    level(game, speed=300)
    found = {each["path"].removeprefix("assets/"): each for each in game.findings("replay-hash", "--check", status=1)}
    assert sorted(found) == ["backed.prefab", "blended.prefab", "fire.plist", "level.scene"]
    assert game.line(found["level.scene"]) == '"speed": 300,'
    assert uuid_of("fire.plist") in game.line(found["backed.prefab"])


@pytest.mark.parametrize("operand", ["assets", "assets/level.scene"])
@pytest.mark.parametrize("left", [[], [node("Fire", particles("a", _customMaterial=asset("gone")))]])
def test_a_removed_component_is_an_orphan_until_it_is_pruned(game, operand, left):
    level(game)
    game.run("replay-hash", "--update")
    game.add("level.scene", scene(node("Canvas", *left)))
    findings = game.findings("replay-hash", "--check", operand, status=1)
    assert [each["rule"] for each in findings] == ["baseline-orphaned"] * (2 - len(left))
    game.run("replay-hash", "--prune", operand)
    assert len(files_under(game.root / "baselines")) == len(left)


def test_naming_one_part_leaves_the_baselines_of_the_others(game):
    level(game)
    game.run("replay-hash", "--update")
    assert "1 identical" in game.run("replay-hash", "--update", "--prune", "assets/level.scene#Canvas/Fire").stdout
    assert len(files_under(game.root / "baselines")) == 2


# The other commands


def verdicts(game, *words, status=1):
    results = conforming(game.json("diff-frames", *words, status=status), "diff-frames-1")["results"]
    return {each["path"].removeprefix("assets/"): each["verdict"] for each in results}


def test_diffs_pair_the_parts(game):
    game.material("m.mtl")
    level(game, _customMaterial=asset("m.mtl"))
    game.run("replay-hash", "--update")
    git(game, "init", "-q")
    git(game, "add", ".")
    git(game, "commit", "-qm", "one")
    game.material("m.mtl", blendDst=1)
    fire, smoke = "level.scene#Canvas/Fire", "level.scene#Canvas/Smoke"
    assert verdicts(game, "--base", "HEAD", "assets", "--html", "diff.html") == {fire: "changed", smoke: "identical"}
    assert verdicts(game, "baselines/assets", "assets") == {fire: "changed", smoke: "identical"}
    assert verdicts(game, "--base", "HEAD", f"assets/{smoke}", status=0) == {smoke: "identical"}
    assert verdicts(game, f"assets/{fire}", f"assets/{smoke}") == {smoke: "changed"}
    assert verdicts(game, f"baselines/assets/{smoke}.baseline", f"assets/{smoke}", status=0) == {smoke: "identical"}
    shutil.copy(game.root / "assets/level.scene", game.root / "copy.scene")
    assert set(verdicts(game, "copy.scene", "assets/level.scene", "--as", "assets/level.scene", status=0).values()) == {
        "identical"}


def test_set_takes_fields_and_the_keys_of_a_plist(game):
    game.one()
    game.one("b.prefab", _totalParticles=5, _startColor=colour(51, 255, 255, 255), life=0.5)
    changed = game.hashes("assets/a.prefab", "--set", "totalParticles=5", "--set", "_startColor.r=51",
                          "--set", "particleLifespan=0.5")
    assert changed["a.prefab#Root"] == game.hashes()["b.prefab#Root"]


def test_several_parts_give_a_sheet_and_named_rows_but_no_dump(game):
    level(game)
    assert "2 pictures" in game.run("render", "assets/level.scene", "--out", "sheet.png").stdout
    assert "frames 1 to" in game.run("render", "assets/level.scene#Canvas/Fire", "--out", "a.gif", "--size", 32).stdout
    assert "FILE#Root/Child" in game.run("replay-hash", "assets/level.scene", "--dump", "a.csv", status=2).stderr
    assert dump(game, "level.scene#Canvas/Smoke", 5)
    rows = game.project.csv("stats", "assets/level.scene", "--per-frame", "--frames", 1)
    assert [row["path"] for row in rows] == [f"assets/level.scene#Canvas/{name}" for name in ("Fire", "Smoke")]
    game.run("stats", "--html", "gallery.html")
    assert "level.scene#Canvas" in (game.root / "gallery.html").read_text()


@pytest.mark.parametrize("position_type, same", [
    (0, dict(angle=180, gravity=vec(0, -60), sourcePos=vec(10, 40))),
    (1, dict(angle=180, gravity=vec(120, 0), sourcePos=vec(10, 40), speed=200, startSize=40, endSize=40)),
    (2, dict(angle=180, gravity=vec(120, 0), sourcePos=vec(10, 40), speed=200, startSize=40, endSize=40))])
def test_pictures_place_a_component_as_its_nodes_do(game, position_type, same):
    """The parent doubles all and stands at (10, 20). It turns by 90 degrees, and the child lies 10 to its right."""
    fields = particles(_positionType=position_type, gravity=vec(0, -60))
    game.add("a.prefab", prefab(node("Root", node("Child", fields, at=(10, 0)), at=(10, 20), degrees=90, scale=2)))
    game.one("b.prefab", **same)
    game.one("alone.prefab", gravity=vec(0, -60))
    pictures = []
    for name in "ab":
        game.run("render", f"assets/{name}.prefab", "--out", f"{name}.png", "--frame", 40, "--size", 256, "--zoom", 1,
                 "--center", "0,0")
        pictures.append(Image.open(game.root / f"{name}.png").convert("L"))
    assert pictures[0].getextrema()[1] > 150 and ImageChops.difference(*pictures).getextrema()[1] <= 4
    hashes = game.hashes()
    assert hashes["a.prefab#Root/Child"] == hashes["alone.prefab#Root"]


def test_fill_follows_the_scale_unless_the_particles_are_free(game):
    game.add("a.scene", scene(*(node(name, particles(_positionType=kind), scale=3)
                                for name, kind in (("Free", 0), ("Grouped", 2)))))
    free, grouped = game.project.csv("stats")
    assert float(grouped["covered_area"]) == pytest.approx(9 * float(free["covered_area"]), rel=0.01)
    game.project.write("fxgate.toml", '[[budget]]\nscreens = 0.02\n')
    assert rules(game.findings("validate", status=1)) == [("a.scene", "Grouped", "budget-area")]


def test_conversions_name_their_results_after_the_parts(game):
    game.plist("fx/level.plist")
    shutil.copy(game.root / "assets/dot.png", game.root / "assets/fx/dot.png")
    level(game, _custom=False, _file=asset("fx/level.plist"))
    hashes = game.hashes("assets/level.scene")
    for command, ending in (("migrate", "fx.json"), ("export-plist", "plist")):
        conforming(game.json(command, "assets", "--out", command), "conversion-report")
        game.run(command, "assets", "--out", command, "--check")
        assert (game.root / f"{command}/fx/level.{ending}").exists()
        for name in ("Fire", "Smoke"):
            result = f"{command}/level-Canvas-{name}.{ending}"
            assert game.hashes(result)[result] == hashes[f"level.scene#Canvas/{name}"]
            assert game.findings("validate", result) == []


@pytest.mark.parametrize("command", ["migrate", "export-plist"])
def test_a_check_of_conversions_stays_green_until_a_component_has_a_result(game, command):
    game.plist("fire.plist")
    game.run(command, "assets", "--out", "out")
    level(game)
    game.add("bad.prefab", "[")
    report = conforming(game.json(command, "assets", "--out", "out", "--check"), "conversion-report")
    assert [each["severity"] for each in report["findings"] if each["rule"] == "components-ungated"] == ["note"]
    game.remove("bad.prefab")
    game.run(command, "assets/level.scene", "--out", "typo", "--check", status=1)
    game.run(command, "assets", "--out", "out")
    game.one()
    assert game.json(command, "assets", "--out", "out", "--check", status=1)["summary"]["outdated"] == 1


@pytest.mark.parametrize("words", [["diff-frames", "assets", "--to-target"], ["replay-hash", "--target"],
                                   ["replay-hash", "--update", "--target"]])
def test_a_replay_on_an_engine_without_components_is_refused(game, words):
    game.one()
    result = game.run(*words, "axmol", status=1)
    assert "axmol has no particle components" in result.stdout + result.stderr
    assert not (game.root / "baselines").exists()


def test_a_component_is_read_as_creator_does_whatever_the_projects_target(game):
    game.one()
    hashes = game.hashes()
    game.project.write("fxgate.toml", 'target = "axmol"\n')
    assert game.hashes() == hashes
    for words in (["validate"], ["validate", "--target", "axmol"], ["replay-hash", "--update"],
                  ["replay-hash", "--check"], ["diff-frames", "assets", "assets"]):
        game.run(*words)
    game.run("export-plist", "assets", "--out", "out", "--target", "axmol")
    assert game.findings("validate", "out", "--target", "axmol") == []


def test_migrating_in_place_never_replaces_a_scene(game):
    level(game)
    game.add("a.fx.json", {"version": 2, "emitters": []})
    before = files_under(game.root / "assets")
    game.run("migrate", "assets", "--in-place")
    game.run("migrate", "assets", "--check")
    assert "cannot be migrated in place" in game.run("migrate", "assets/level.scene", "--in-place", "--force",
                                                     status=1).stdout
    assert files_under(game.root / "assets") == before


@pytest.mark.parametrize("name", sorted(path.stem for path in (FIXTURES / "creator/recordings").glob("2d-*.csv")))
def test_a_component_follows_the_frames_of_creator_3_8_5(project, name):
    shutil.copytree(FIXTURES / "creator", project.root, dirs_exist_ok=True)
    ours = dump(project, f"{name}.prefab", 90)
    with open(project.root / f"recordings/{name}.csv") as rows:
        theirs = list(csv.DictReader(rows))
    assert [row["frame"] for row in ours] == [row["frame"] for row in theirs] != []
    for mine, recorded in zip(ours, theirs):
        for column in recorded.keys() - {"frame", "emitter", "id"}:
            slack = 0.001 if column in "rgba" else 0.05
            assert float(mine[column]) == pytest.approx(float(recorded[column]), abs=slack)
