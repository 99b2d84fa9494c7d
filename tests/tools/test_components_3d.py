"""The 3D particle components of Cocos Creator. docs/reference/components.md states the rules."""
import csv
import difflib
import json
import math
import shutil
from itertools import groupby

import pytest
from PIL import Image

from component_support import (Game, Own, asset, colour, constant, dump, instance, node, prefab, scene, spatial,
                               uuid_of, vec3)
from conftest import FIXTURES, conforming, files_under

PARTICLE_EFFECT = "d1346436-ac96-4271-b863-1f4fdead95b0"
TRAIL_EFFECT = "17debcc3-0a6b-4b8a-b00b-dc58b885581e"
STANDARD_EFFECT = "c8f66d17-351a-48da-a12c-0212d28575c4"
TRAPS = {"burst-stalls", "range-not-random", "gradient-open-end", "limit-compounds"}
WHITE = (255, 255, 255)


@pytest.fixture
def game(project):
    return Game(project).with_white_texture()


def between(low, high):
    return Own({"__type__": "cc.CurveRange", "mode": 3, "constantMin": low, "constantMax": high, "multiplier": 1})


def curve(*keys, multiplier=1, **ends):
    """Straight between keys of a time and a value."""
    spline = Own({"__type__": "cc.RealCurve", "_times": [time for time, _ in keys], **ends,
                  "_values": [{"__type__": "cc.RealKeyframeValue", "value": value} for _, value in keys]})
    return Own({"__type__": "cc.CurveRange", "mode": 1, "spline": spline, "multiplier": multiplier})


def one_colour(*levels):
    return Own({"__type__": "cc.GradientRange", "_mode": 0, "color": colour(*levels)})


def gradient(colours=(), alphas=()):
    return Own({"__type__": "cc.GradientRange", "_mode": 1, "gradient": Own({
        "__type__": "cc.Gradient", "mode": 0,
        "colorKeys": [Own({"__type__": "cc.ColorKey", "time": time, "color": colour(*rgb, 255)})
                      for time, rgb in colours],
        "alphaKeys": [Own({"__type__": "cc.AlphaKey", "time": time, "alpha": alpha}) for time, alpha in alphas]})})


def module(name, on=True, **fields):
    return {f"_{name}Module": Own({"__type__": f"cc.{name[0].upper()}{name[1:]}Module", "_enable": on, **fields})}


def burst(count, time=0, repeats=1, interval=1):
    return Own({"__type__": "cc.Burst", "_time": time, "_repeatCount": repeats, "repeatInterval": interval,
                "count": count if isinstance(count, Own) else constant(count)})


def one(game, name="a.prefab", **fields):
    return game.add(name, prefab(node("Root", spatial(**fields))))


def with_material(game, technique=0, effect=PARTICLE_EFFECT, states={}, **values):
    game.material("m.mtl", effect, technique, {"mainTexture": asset("white.png", "@6c48a"), **values}, states)
    return {"_materials": [asset("m.mtl")]}


def found(game, rules, *words):
    report = conforming(game.json("validate", "--show", "note", *words, status=None), "report-1")
    return [each for each in report["findings"] if each["rule"] in rules]


def births(game, frames):
    """The frames in which particles are born, each with how many."""
    first = {}
    for row in dump(game, "a.prefab", frames):
        first.setdefault(row["id"], int(row["frame"]))
    return {frame: len(list(born)) for frame, born in groupby(sorted(first.values()))}


def middle_pixel(game):
    """Its colour, and that of the background."""
    game.run("render", "assets/a.prefab", "--out", "a.png", "--frame", 5, "--size", 32, "--zoom", 32, "--center", "0,0",
             "--view", "front", "--ground", "none")
    picture = Image.open(game.root / "a.png").convert("RGB")
    return picture.getpixel((16, 16)), picture.getpixel((0, 0))


# What a component plays


@pytest.mark.parametrize("name", sorted(path.stem for path in (FIXTURES / "creator/recordings").glob("3d-*.csv")))
def test_a_component_follows_the_frames_of_creator_3_8_5(project, name):
    def near(mine, recorded):
        return all(float(mine.get(column, mine["size"] if column == "size_y" else 0)) ==
                   pytest.approx(float(value), rel=2e-4, abs=0.02 if column == "rotation" else 0.005)
                   for column, value in recorded.items())

    shutil.copytree(FIXTURES / "creator", project.root, dirs_exist_ok=True)
    ours = dump(project, f"{name}.prefab", 90)
    with open(project.root / f"recordings/{name}.csv") as rows:
        theirs = list(csv.DictReader(rows))
    assert [row["frame"] for row in ours] == [row["frame"] for row in theirs] != []
    for recorded in theirs:
        assert any(near(mine, recorded) for mine in ours if mine["frame"] == recorded["frame"]), recorded


def test_absent_fields_have_the_defaults_of_the_class(game):
    game.add("a.prefab", prefab(node("Root", {"__type__": "cc.ParticleSystem", "_capacity": 100})))
    # A rate of 10 first bears in frame 7, along -z at 5 m/s.
    row, = dump(game, "a.prefab", 7)
    assert (row["frame"], float(row["size"])) == ("7", 1) and float(row["z"]) == pytest.approx(-5 / 60)


def test_only_the_former_names_and_enabled_modules_count(game):
    one(game)
    one(game, "b.prefab", startSizeX=constant(9), startRotationZ=constant(1),
        **module("forceOvertime", False, enable=True, x=constant(5)))
    hashes = game.hashes()
    assert hashes["a.prefab#Root"] == hashes["b.prefab#Root"]


@pytest.mark.parametrize("mode", range(4), ids=["linear", "clamp", "loop", "ping-pong"])
def test_a_curve_goes_on_past_its_last_key(game, mode):
    size = curve((0, 1), (0.25, 2), postExtrapolation=mode)
    one(game, size=1, **module("sizeOvertime", size=size))
    for row in dump(game, "a.prefab", 55)[16:]:
        laps, share = divmod(int(row["frame"]) / 60 / 0.25, 1)
        wanted = [1 + laps + share, 2, 1 + share, 2 - share if laps % 2 else 1 + share][mode]
        assert share == 0 or float(row["size"]) == pytest.approx(wanted, abs=1e-3)


def test_a_trail_is_drawn_and_alters_no_particle(game):
    trail = module("trail", lifeTime=constant(0.5), widthRatio=constant(1))
    one(game, speed=4)
    one(game, "b.prefab", speed=4, **trail)
    hashes = game.hashes()
    assert hashes["a.prefab#Root"] == hashes["b.prefab#Root"]
    plain, trailed = game.project.csv("stats", "assets")
    assert (plain["draw_calls"], trailed["draw_calls"]) == ("1", "2")
    assert (trailed["peak_count"], trailed["capacity"]) == ("1", "1")


def test_a_trail_that_outlasts_its_particle_shows_only_the_start_of_its_width(game):
    # Its points are up to a second old, so the width runs from 0 to 0.1, over a length of 4.
    one(game, size=0, **module("velocityOvertime", x=constant(4), speedModifier=constant(1)),
        **module("trail", lifeTime=constant(10), widthRatio=curve((0, 0), (1, 1)), widthFromParticle=False))
    assert float(game.project.csv("stats", "assets")[0]["covered_area"]) == pytest.approx(0.2 * 72 ** 2, rel=0.06)


def test_the_class_is_told_by_its_fields_without_a_version(game):
    (game.root / "package.json").unlink()
    one(game, speed=6)
    assert float(dump(game, "a.prefab", 10)[-1]["z"]) == pytest.approx(-1)


# Materials


@pytest.mark.parametrize("technique, values, kept, added", [
    (0, {}, 1, (80, 40, 20)), (1, {}, 0.6, (80, 40, 20)),
    # The shader doubles its tint, and red is cut off at 1 before it is blended.
    (0, {"tintColor": colour(255, 128, 0, 128)}, 1, (102, 40, 0))])
def test_the_material_gives_the_blend_and_the_tint(game, technique, values, kept, added):
    one(game, startColor=one_colour(200, 100, 50, 102), **with_material(game, technique, **values))
    pixel, background = middle_pixel(game)
    assert pixel == pytest.approx([kept * under + over for under, over in zip(background, added)], abs=2)


def test_the_material_gives_the_texture_before_the_renderer(game):
    game.texture("red.png", Image.new("RGBA", (4, 4), "red"))
    one(game, **with_material(game, 1, mainTexture=asset("red.png", "@6c48a")))
    assert middle_pixel(game)[0] == (255, 0, 0)


@pytest.mark.parametrize("gone", ["m.mtl", "white.png"])
def test_a_missing_asset_is_an_error_at_its_field(game, gone):
    one(game, **with_material(game))
    game.remove(gone)
    finding, = found(game, {"component-asset-missing"})
    assert (finding["severity"], finding["key"], finding["part"]) == ("error", "_materials[0]", "Root")
    assert uuid_of("m.mtl") in game.line(finding)


def test_a_missing_mesh_is_an_error(game):
    one(game, renderer={"_renderMode": 4, "_mesh": asset("gone.fbx", "@1a2b3")})
    assert [each["key"] for each in found(game, {"component-asset-missing"})] == ["renderer._mesh"]


def test_the_material_of_trails_counts_only_while_they_are_on(game):
    materials = {"_materials": [None, asset("gone.mtl")]}
    one(game, **materials, **module("trail", False))
    one(game, "b.prefab", **materials, **module("trail", widthRatio=constant(1)), speed=1)
    assert [(each["path"], each["key"]) for each in found(game, {"component-asset-missing"})] == [
        ("assets/b.prefab", "_materials[1]")]


@pytest.mark.parametrize("fields, key, words", [
    ({"renderer": {"_renderMode": 4}}, "renderer._renderMode", "meshes"),
    ({"renderer": {"_useGPU": True}}, "renderer._useGPU", "GPU"),
    ({"startRotation3D": True, "startRotationX": constant(1)}, "startRotationX", "about x or y"),
    (module("shape", shapeType=3, emitFrom=0), "_shapeModule.emitFrom", "cannot emit"),
    (module("shape", radiusThickness=3, radius=0), "_shapeModule.radiusThickness", "is 3, which fxgate plays as 1"),
    ({"_materials": [asset("trail.mtl")]}, "_materials[0]", "the shader of its material"),
    ({"_materials": [asset("smooth.mtl")]}, "_materials[0]", "second product with alpha"),
    ({"_materials": [asset("own.mtl")]}, "_materials[0]", "the shader of its material")])
def test_a_stand_in_is_simulated_drawn_and_said_to_be_one(game, fields, key, words):
    for name, effect, technique in (("own", STANDARD_EFFECT, 0), ("trail", TRAIL_EFFECT, 0),
                                    ("smooth", PARTICLE_EFFECT, 3)):
        game.material(f"{name}.mtl", effect, technique, {"mainTexture": asset("white.png", "@6c48a")})
    one(game, **fields)
    finding, = found(game, {"component-stand-in"})
    assert (finding["severity"], finding["key"]) == ("note", key) and words in finding["message"]
    assert middle_pixel(game)[0] == WHITE


# Traps


def test_a_burst_whose_repeat_is_past_the_duration_never_fires_again(game):
    one(game, _capacity=50, loop=True, bursts=[burst(2, 0.1, repeats=3, interval=0.5)])
    finding, = found(game, TRAPS)
    assert (finding["rule"], finding["severity"], finding["key"]) == (
        "burst-stalls", "warning", "bursts[0]._repeatCount")
    assert "at 1.1 s" in finding["message"] and "to 2" in finding["help"] and "_repeatCount" in game.line(finding)
    assert len(births(game, 180)) == 2
    game.run("set", "assets/a.prefab", "bursts[0].repeatCount=2")
    assert found(game, TRAPS) == [] and len(births(game, 180)) == 6


@pytest.mark.parametrize("interval", [0, 0.01])
def test_a_burst_that_repeats_within_a_frame_misses_its_turn(game, interval):
    one(game, _capacity=50, bursts=[burst(1, repeats=10, interval=interval)])
    assert [each["key"] for each in found(game, TRAPS)] == ["bursts[0].repeatInterval"]
    assert sum(births(game, 50).values()) <= 3


def test_without_a_loop_no_burst_stalls(game):
    one(game, _capacity=50, bursts=[burst(2, 0.1, repeats=3, interval=0.5)])
    assert found(game, TRAPS) == []


@pytest.mark.parametrize("key, fields", [
    ("rateOverTime", lambda value: {"rateOverTime": value}), ("startDelay", lambda value: {"startDelay": value}),
    ("bursts[0].count", lambda value: {"bursts": [burst(value)]})])
def test_a_range_of_rates_delays_or_counts_is_always_its_second_value(game, key, fields):
    one(game, _capacity=50, duration=3, **fields(between(0, 2)))
    one(game, "b.prefab", _capacity=50, duration=3, **fields(constant(2)))
    one(game, "c.prefab", _capacity=50, duration=3, **fields(between(2, 2)))
    finding, = found(game, TRAPS)
    assert (finding["rule"], finding["path"], finding["key"]) == ("range-not-random", "assets/a.prefab", key)
    assert "always takes 2" in finding["message"]
    assert len({line[:16] for line in game.run("replay-hash", "--frames", 200).stdout.splitlines()}) == 1


@pytest.mark.parametrize("technique, keys, severity, words", [
    (1, {"colours": [(0, WHITE), (0.5, WHITE)]}, "warning", "fade to black"),
    (1, {"colours": [(0.5, WHITE), (1, WHITE)]}, "warning", "fade in from black"),
    # Black adds nothing, and a fade of alpha is mostly welcome.
    (0, {"colours": [(0, WHITE), (0.5, WHITE)]}, "note", "fade to black"),
    (1, {"alphas": [(0, 255), (0.5, 255)]}, "note", "fade to clear"),
    (1, {"colours": [(0, WHITE), (1, WHITE)]}, None, ""),
    (1, {"colours": [(0.5, WHITE)]}, None, ""),
    (1, {"colours": [(0, WHITE), (0.5, WHITE)], "alphas": [(0, 255), (0.5, 0), (1, 0)]}, None, "")])
def test_a_gradient_fades_outside_its_keys(game, technique, keys, severity, words):
    one(game, **with_material(game, technique), **module("colorOverLifetime", color=gradient(**keys)))
    assert [(each["rule"], each["severity"], words in each["message"], game.line(each).rstrip(","))
            for each in found(game, TRAPS)] == [("gradient-open-end", severity, True, '"time": 0.5')] * bool(severity)


def test_a_speed_limit_compounds_the_velocity_module(game):
    velocity = module("velocityOvertime", x=constant(1), speedModifier=constant(1))
    one(game, **velocity, **module("limitVelocityOvertime", limit=constant(1000)))
    finding, = found(game, TRAPS)
    assert (finding["rule"], finding["key"]) == ("limit-compounds", "_limitVelocityOvertimeModule._enable")
    # 1 m/s is added in each of 30 frames.
    assert float(dump(game, "a.prefab", 30)[-1]["x"]) == pytest.approx(sum(range(31)) / 60, rel=1e-5)
    game.run("set", "assets/a.prefab", "limitVelocityOvertimeModule.enable=false")
    assert found(game, TRAPS) == [] and float(dump(game, "a.prefab", 30)[-1]["x"]) == pytest.approx(0.5, rel=1e-5)


# Faults


@pytest.mark.parametrize("fields, rule, key", [
    ({"duration": "long"}, "type-invalid", "duration"), ({"bursts": 3}, "type-invalid", "bursts"),
    ({"startSpeed": 5}, "type-invalid", "startSpeed"), ({"_capacity": 10 ** 9}, "limit-exceeded", "_capacity"),
    ({"_prewarm": True, "duration": 10 ** 9}, "limit-exceeded", "duration"),
    ({"startSpeed": constant(1e300)}, "out-of-range", "startSpeed.constant"),
    (module("shape", shapeType=9), "out-of-range", "_shapeModule.shapeType"),
    ({"startSpeed": curve((1, 0), (0, 1))}, "curve-unsorted", "startSpeed.spline._times[1]"),
    ({"startSpeed": curve((0, 0), (1e-9, 1), postExtrapolation=2)}, "limit-exceeded", "startSpeed.spline")])
def test_a_bad_field_is_named_and_spares_the_other_components(game, fields, rule, key):
    game.add("a.scene", scene(node("Bad", spatial("a", **fields)), node("Good", spatial("b"))))
    finding, = game.findings("validate", status=1)
    assert (finding["rule"], finding["part"], finding["key"]) == (rule, "Bad", key) and finding["line"] > 1
    assert game.run("replay-hash", status=1).stdout.endswith("a.scene#Good\n")


def test_the_other_rules_speak_in_the_components_fields(game):
    one(game, _capacity=10, loop=True, rateOverTime=constant(30))
    finding, = found(game, {"pool-too-small"})
    assert finding["key"] == "_capacity" and "_capacity" in game.line(finding)
    assert "maxParticles" not in finding["message"] + finding["help"]


# Edits


def changed_lines(before, after):
    return [line[2:].strip() for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] == "+"]


@pytest.mark.parametrize("assignment, lines, same", [
    ("capacity=7", ['"_capacity": 7,'], {"_capacity": 7}),
    ("startSpeed=2.5", ['"constant": 2.5,'], {"speed": 2.5}),
    ("shapeModule.position.y=3", ['"y": 3,'], module("shape", _position=vec3(0, 3, 0))),
    ("shapeModule.position=0,3,0", ['"y": 3,'], module("shape", _position=vec3(0, 3, 0))),
    ("startRotation.degrees=90", [f'"constant": {math.pi / 2},'], {"startRotation": constant(math.pi / 2)}),
    ("startColor=#ff8800", ['"g": 136,', '"b": 0,'], {"startColor": one_colour(255, 136, 0, 255)}),
    ("startSize=1,2", None, {"startSize": between(1, 2)})])
def test_set_changes_only_its_values(game, assignment, lines, same):
    fields = {"count": 20, "speed": 1, "startRotation": constant(0), "startColor": one_colour(*WHITE, 255),
              **module("shape", _position=vec3(0, 0, 0))}
    path = one(game, **fields)
    one(game, "b.prefab", **{**fields, **same})
    before, tried = path.read_text(), game.hashes("assets/a.prefab", "--set", assignment)
    game.run("set", "assets/a.prefab", assignment)
    assert lines is None or changed_lines(before, path.read_text()) == lines
    hashes = game.hashes()
    assert hashes["a.prefab#Root"] == hashes["b.prefab#Root"] == tried["a.prefab#Root"]


@pytest.mark.parametrize("assignment, words", [
    ("startSpeeed=1", "startSpeed"), ("bursts[3].time=1", "1 entry"), ("startSpeed=fast", "number"),
    ("renderer=1", "name one value"), ("capacity=1e9", "limit"), ("capacity=4.5", "whole number"),
    ("capacity.degrees=40", "radians"), ("startSpeed.constantMax=9", "only constant"),
    ("shapeModule.angle=30", ".degrees")])
def test_set_refuses_what_creator_could_not_load(game, assignment, words):
    one(game, **module("shape", _angle=0.5))
    before = files_under(game.root)
    done = game.run("set", "assets/a.prefab", assignment, status=None)
    assert done.returncode in (1, 2) and words in done.stderr and files_under(game.root) == before


def test_set_refuses_an_object_that_components_share(game):
    objects = prefab(node("Root", node("A", spatial("a")), node("B", spatial("b"))))
    first, second = (each for each in objects if each["__type__"] == "cc.ParticleSystem")
    second["startSpeed"] = first["startSpeed"]
    first["startSizeX"] = first["startSize"]
    path = game.add("a.prefab", objects)
    assert "would all change" in game.run("set", "assets/a.prefab#Root/A", "startSpeed=3", status=1).stderr
    assert json.loads(path.read_text()) == objects
    game.run("set", "assets/a.prefab#Root/A", "startSize=3")


def test_a_copy_that_the_editor_left_in_a_scene_is_no_effect(game):
    one(game)
    objects = scene(instance("a.prefab", "Root", "Torch", (["spatial"], "_capacity", 3)))
    holder = next(place for place, each in enumerate(objects) if each["__type__"] == "cc.Node")
    game.add("a.scene", [*objects, {"__type__": "cc.ParticleSystem", "_capacity": 9, "node": {"__id__": holder}}])
    assert list(game.hashes("assets/a.scene")) == ["a.scene#Torch"]


@pytest.mark.parametrize("path, value, same", [
    ("startSizeX.constant", 3, {"size": 3}), ("startSize.constant", 3, {}),
    ("shapeModule.angle", 45, module("shape", _angle=math.pi / 4))])
def test_an_override_goes_to_the_live_object(game, path, value, same):
    fields = {"speed": 1, **module("shape", _angle=0.5)}
    one(game, **fields)
    one(game, "same.prefab", **{**fields, **same})
    game.add("a.scene", scene(instance("a.prefab", "Root", "Copy", (["spatial"], path, value))))
    hashes = game.hashes()
    assert hashes["a.scene#Copy"] == hashes["same.prefab#Root"]


def test_an_instance_overrides_a_field_within_a_range(game):
    one(game, speed=1)
    one(game, "same.prefab", speed=3)
    game.add("a.scene", scene(instance("a.prefab", "Root", "Plain"),
                              instance("a.prefab", "Root", "Fast", (["spatial"], "startSpeed.constant", 3))))
    hashes = game.hashes()
    assert hashes["a.scene#Fast"] == hashes["same.prefab#Root"] and "a.scene#Plain" not in hashes
    before = (game.root / "assets/a.prefab").read_bytes()
    game.run("set", "assets/a.scene#Fast", "startSize=2")
    assert float(dump(game, "a.scene#Fast", 1)[0]["size"]) == 2
    assert (game.root / "assets/a.prefab").read_bytes() == before


def test_a_budget_is_fitted_in_the_prefab(game):
    game.project.write("fxgate.toml", "[[budget]]\nparticles = 50\n")
    one(game, _capacity=200, loop=True, bursts=[], rateOverTime=constant(100))
    assert found(game, {"budget-particles"}) != []
    game.run("validate", "--fix-rule", "budget-particles", status=None)
    assert found(game, {"budget-particles"}) == []
    assert 45 <= int(game.project.csv("stats", "assets")[0]["peak_count"]) <= 50


# The gate


@pytest.mark.parametrize("edit", [
    {"speed": 2}, {"playOnAwake": False}, {"scaleSpace": 0}, {"_renderCulling": True}, {"renderer": {"_renderMode": 2}},
    {"renderer": {"_useGPU": True}}, {"startRotation3D": True, "startRotationY": constant(1)},
    {"rateOverDistance": constant(3)}, {"_simulationSpace": 0},
    module("trail", lifeTime=constant(1), widthRatio=constant(1))], ids=lambda edit: next(iter(edit)))
def test_an_edit_that_the_game_shows_fails_the_baseline(game, edit):
    one(game, speed=1)
    game.run("replay-hash", "--update")
    game.add("a.prefab", prefab(node("Root", spatial(speed=1, **module("noise", False)), at=(3, 4)), shuffle=1))
    game.run("replay-hash", "--check")
    one(game, **{"speed": 1, **edit})
    assert [each["rule"] for each in game.findings("replay-hash", "--check", status=1)] == ["replay-changed"]


@pytest.mark.parametrize("change", [
    lambda game: with_material(game, 1), lambda game: with_material(game, tintColor=colour(9, 9, 9, 128)),
    lambda game: game.texture("white.png", Image.new("RGBA", (4, 4), "red")),
    lambda game: with_material(game, states={"depthStencilState": {"depthTest": False}})],
    ids=["blend", "tint", "texture", "depth"])
def test_the_baseline_follows_the_material(game, change):
    one(game, **with_material(game))
    game.run("replay-hash", "--update")
    change(game)
    assert [each["rule"] for each in game.findings("replay-hash", "--check", status=1)] == ["replay-changed"]


def test_a_custom_material_may_be_saved_otherwise_but_not_edited(game):
    one(game, **with_material(game, effect=STANDARD_EFFECT, roughness=0.5, metallic=1))
    game.run("replay-hash", "--update")
    with_material(game, effect=STANDARD_EFFECT, states={"depthStencilState": {"depthTest": True}}, metallic=1.0,
                  roughness=0.5, mainTexture={**asset("white.png", "@6c48a"), "__expectedType__": "cc.Texture2D"})
    game.run("replay-hash", "--check")
    with_material(game, effect=STANDARD_EFFECT, roughness=0.75, metallic=1)
    assert "changed" in game.run("replay-hash", "--check", status=1).stdout


def test_a_measure_that_is_played_as_another_is_held_too(game):
    one(game, **module("shape", radiusThickness=1))
    game.run("replay-hash", "--update")
    one(game, **module("shape", radiusThickness=3))
    assert "radiusThickness=3" in game.run("replay-hash", "--check", status=1).stdout


def test_a_migrated_component_plays_the_same(game):
    game.material("t.mtl", TRAIL_EFFECT, 0, {"mainTexture": asset("white.png", "@6c48a")})
    one(game, count=30, startSpeed=between(1, 4), gravity=0.5, _materials=[None, asset("t.mtl")], **module("shape"),
        **module("trail", lifeTime=constant(0.2), widthRatio=constant(1)),
        **module("colorOverLifetime", color=gradient([(0, WHITE), (1, (255, 0, 0))])))
    before = files_under(game.root / "assets")
    game.run("migrate", "assets/a.prefab", "--out", "out")
    effect = conforming(json.loads((game.root / "out/a-Root.fx.json").read_text()), "effect-3")
    assert (effect["timing"], [each["id"] for each in effect["emitters"]]) == ("creator-3d", ["main", "trail"])
    assert len(set(game.hashes("assets", "out").values())) == 1
    game.run("migrate", "assets/a.prefab", "--in-place", status=1)
    assert files_under(game.root / "assets") == before


def test_a_plist_is_exported_only_with_its_losses(game):
    one(game, loop=True, _capacity=30, bursts=[], rateOverTime=constant(20), speed=2, **module("shape"))
    losses = game.findings("export-plist", "assets/a.prefab", "--out", "out", status=1)
    assert any("metres" in each["message"] for each in losses) and not (game.root / "out").exists()
    game.run("export-plist", "assets/a.prefab", "--out", "out", "--allow-loss")
    assert game.run("replay-hash", "out").stdout.endswith("a-Root.plist\n")
