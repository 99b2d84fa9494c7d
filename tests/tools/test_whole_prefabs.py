"""Where nodes put a component's particles, and a prefab's components together. See docs/reference/components.md."""
import math

import pytest
from PIL import Image

from component_support import (Game, Own, asset, constant, instance, node, particles, prefab, scene, spatial, target,
                               vec3)
from conftest import conforming

FRAME = 30
SECONDS = FRAME / 60
ZOOM = 16
SIDE = 384
WORLD, LOCAL, CUSTOM = 0, 1, 2
INTERFACE = 1 << 25


@pytest.fixture
def game(project):
    return Game(project).with_white_texture()


class Pose:
    """A node's transform. Its arithmetic is Rodrigues' formula, which fxgate does not use."""

    def __init__(self, at=(0, 0, 0), axis=(0, 0, 1), degrees=0, scale=(1, 1, 1)):
        self.at, self.angle, self.scale = at, math.radians(degrees), scale
        self.axis = [each / math.hypot(*axis) for each in axis]

    def node(self, name, *members, **fields):
        x, y, z = (each * math.sin(self.angle / 2) for each in self.axis)
        return node(name, *members, _lpos=vec3(*self.at), _lscale=vec3(*self.scale),
                    _lrot={"x": x, "y": y, "z": z, "w": math.cos(self.angle / 2)}, **fields)

    def turn(self, v, sense=1):
        k, sine, cosine = self.axis, sense * math.sin(self.angle), math.cos(self.angle)
        cross = [k[(i + 1) % 3] * v[(i + 2) % 3] - k[(i + 2) % 3] * v[(i + 1) % 3] for i in range(3)]
        along = sum(a * b for a, b in zip(k, v))
        return [v[i] * cosine + cross[i] * sine + k[i] * along * (1 - cosine) for i in range(3)]

    def place(self, v):
        return plus(self.at, self.turn([a * b for a, b in zip(self.scale, v)]))


def plus(*vectors):
    return [sum(each) for each in zip(*vectors)]


def picture(game, name, *words, zoom=ZOOM):
    game.run("render", f"assets/{name}", "--out", "out.png", "--frame", FRAME, "--size", SIDE, "--zoom", zoom,
             "--center", "0,0", "--ground", "none", *words)
    return Image.open(game.root / "out.png").convert("RGB")


def lit_box(game, name, view="front", zoom=ZOOM):
    """Left, bottom, right and top of what shows, in units."""
    lit = picture(game, name, "--view", view, zoom=zoom).convert("L").point(lambda level: 255 * (level > 100))
    left, top, right, bottom = lit.getbbox()
    return [each / zoom for each in (left - SIDE / 2, SIDE / 2 - bottom, right - SIDE / 2, SIDE / 2 - top)]


def near(values, zoom=ZOOM):
    return pytest.approx(values, abs=1.1 / zoom)


def place_of_particle(game, name):
    front, top = lit_box(game, name), lit_box(game, name, "top")
    return [(front[0] + front[2]) / 2, (front[1] + front[3]) / 2, -(top[1] + top[3]) / 2]


def budget_findings(game, *words, status=1):
    report = conforming(game.json("validate", *words, status=status), "report-1")
    return [each for each in report["findings"] if each["rule"].startswith(("budget-", "limit-"))]


def whole_row(game, name, *words):
    row, = game.project.csv("stats", f"assets/{name}", "--prefabs", "whole", *words)
    return row


# Placing


OUTER = Pose((1, -2, 0.5), (1, 2, 3), 50, (2, 2, 2))
INNER = Pose((0.5, 1, -1), (-2, 1, 0.5), 110, (0.5, 1.25, 0.75))
BIRTH = [0.5, -0.25, 1]
# Each step adds to the velocity before it moves.
FALL = [0, -9.8 * SECONDS * (SECONDS + 1 / 60) / 2, 0]
FLIGHT = [0, 0, -4 * SECONDS]


def shape(**fields):
    return Own({"__type__": "cc.ShapeModule", "_enable": True, "shapeType": 0, "emitFrom": 3,
                "_position": vec3(0, 0, 0), "_scale": vec3(0, 0, 0), **fields})


@pytest.mark.parametrize("space, expected", [
    (LOCAL, OUTER.place(INNER.place(plus(BIRTH, FLIGHT, INNER.turn(OUTER.turn(FALL, -1), -1))))),
    (CUSTOM, OUTER.place(INNER.place(plus(BIRTH, FLIGHT, FALL)))),
    (WORLD, plus(OUTER.place(INNER.place(BIRTH)), OUTER.turn(INNER.turn(FLIGHT)), FALL))])
def test_a_particle_is_where_its_space_puts_it_and_its_hash_stays(game, space, expected):
    def component():
        return spatial(speed=4, gravity=1, _simulationSpace=space, _shapeModule=shape(_position=vec3(*BIRTH)))

    game.add("a.prefab", prefab(OUTER.node("Root", INNER.node("Child", component()))))
    game.add("alone.prefab", prefab(node("Root", component())))
    assert place_of_particle(game, "a.prefab") == near(expected)
    assert place_of_particle(game, "a.prefab#Root/Child") == near(expected)
    hashes = game.hashes()
    assert hashes["a.prefab#Root/Child"] == hashes["alone.prefab#Root"]


@pytest.mark.parametrize("pose", [OUTER, Pose(degrees=90), Pose(axis=(1, 0, 0), degrees=180)])
@pytest.mark.parametrize("angles", [(20, 70, -40), (30, 0, 0)])
def test_in_the_world_the_turn_of_the_shape_comes_before_that_of_the_node(game, pose, angles):
    flight = FLIGHT
    for axis in (0, 2, 1):
        flight = Pose(axis=[i == axis for i in range(3)], degrees=angles[axis]).turn(flight)
    component = spatial(speed=4, _simulationSpace=WORLD, _shapeModule=shape(_rotation=vec3(*angles)))
    game.add("a.prefab", prefab(pose.node("Root", component)))
    assert place_of_particle(game, "a.prefab") == near(plus(pose.at, pose.turn(flight)))


def test_in_the_world_a_shape_takes_the_scale_of_its_node(game):
    """The box lies along its own x, which the shape turns to y and the node stretches and turns to -x."""
    box = shape(_scale=vec3(2, 0, 0), _rotation=vec3(0, 0, 90))
    component = spatial(count=400, size=0.25, scaleSpace=LOCAL, _simulationSpace=WORLD, _shapeModule=box)
    game.add("a.prefab", prefab(Pose(degrees=90, scale=(1, 5, 1)).node("Root", node("Child", component))))
    assert lit_box(game, "a.prefab") == pytest.approx([-5.125, -0.125, 5.125, 0.125], abs=0.15)


@pytest.mark.parametrize("scale_space, width, height", [(LOCAL, 2, 0.5), (WORLD, 6, 1.5)])
def test_scale_space_chooses_the_scale_of_the_quads(game, scale_space, width, height):
    child = Pose(scale=(2, 0.5, 1)).node("Child", spatial(size=1, scaleSpace=scale_space))
    game.add("a.prefab", prefab(Pose(degrees=30, scale=(3, 3, 3)).node("Root", child)))
    assert lit_box(game, "a.prefab") == near([-width / 2, -height / 2, width / 2, height / 2])


def test_a_stretched_quad_lies_along_its_turned_way(game):
    """It flies along -x at twice its speed of 4, and reaches back 0.25 seconds and its own height."""
    component = spatial(size=1, speed=4, renderer={"_renderMode": 1, "_velocityScale": 0.25, "_lengthScale": 1})
    pose = Pose(axis=(0, 1, 0), degrees=90, scale=(2, 2, 2))
    game.add("a.prefab", prefab(pose.node("Root", node("Child", component))))
    assert lit_box(game, "a.prefab") == near([-4, -0.5, -4 + 2 + 1, 0.5])


def test_a_trail_follows_the_nodes_and_keeps_its_width(game):
    for name, at, scale, speed in (("a", (0, 3, 0), 3, 4), ("b", (0, 0, 0), 1, 12)):
        trail = Own({"__type__": "cc.TrailModule", "_enable": True, "lifeTime": constant(1),
                     "widthFromParticle": False, "widthRatio": constant(2), "_minParticleDistance": 0.01})
        pose = Pose(at, (0, 1, 0), 90, [scale] * 3)
        game.add(f"{name}.prefab", prefab(pose.node("Root", spatial(size=0, speed=speed, _trailModule=trail))))
    placed, plain = (whole_row(game, name, "--frames", FRAME) for name in ("a.prefab", "b.prefab"))
    assert float(placed["covered_area"]) == pytest.approx(float(plain["covered_area"]), rel=0.01)
    assert float(placed["covered_area"]) > 8 * 72 ** 2
    assert float(placed["min_y"]) == pytest.approx(float(plain["min_y"]) + 3, abs=0.02)


@pytest.mark.parametrize("fields, words, side", [({}, (), 72), ({}, ("--profile", "desktop"), 108),
                                                 ({"_layer": INTERFACE}, (), 1)])
def test_a_screen_is_ten_metres_high_but_in_the_interface(game, fields, words, side):
    game.add("a.prefab", prefab(node("Root", spatial(count=3, size=1), scale=2, **fields)))
    row, = game.project.csv("stats", *words)
    assert float(row["covered_area"]) == pytest.approx(3 * (2 * side) ** 2, rel=0.001)
    assert float(row["max_x"]) == 0.5


# Pictures


def dot(name, x, **fields):
    return node(name, spatial(name, size=1), at=(x, 0), **fields)


def test_a_prefab_is_drawn_whole_and_its_parts_on_request(game):
    game.add("a.prefab", prefab(node("Root", dot("A", -4), dot("B", 6))))
    assert lit_box(game, "a.prefab") == near([-4.5, -0.5, 6.5, 0.5])
    assert "frames 1 to" in game.run("render", "assets/a.prefab", "--out", "a.gif", "--size", 32).stdout
    assert "2 pictures" in game.run("render", "assets/a.prefab", "--prefabs", "parts", "--out", "a.png").stdout
    assert "2 pictures" in game.run("render", "assets", "--out", "a.png").stdout
    assert "1 picture" in game.run("render", "assets", "--prefabs", "whole", "--out", "a.png").stdout


def test_2d_components_and_scenes_are_joined_when_asked_or_animated(game):
    game.add("a.prefab", prefab(node("Root", node("A", particles("a"), at=(-100, 0)),
                                     node("B", particles("b"), at=(60, 0)))))
    game.add("a.scene", scene(dot("A", -4), dot("B", 6)))
    for name in ("a.prefab", "a.scene"):
        assert "2 pictures" in game.run("render", f"assets/{name}", "--out", "a.png").stdout
        assert "frames 1 to" in game.run("render", f"assets/{name}", "--out", "a.gif", "--size", 32).stdout
    shown = picture(game, "a.prefab", "--prefabs", "whole", zoom=1).convert("L")
    assert [shown.getpixel((SIDE // 2 + x, SIDE // 2 - 20)) > 100 for x in (-100, -20, 60)] == [True, False, True]


def test_a_later_node_is_drawn_over_an_earlier_one(game):
    def blob(name, red, green):
        tint = {"__type__": "cc.Color", "r": red, "g": green, "b": 0, "a": 255}
        return node(name, particles(name, speed=0, _startColor=tint, _endColor=tint))

    for first, second, colour in ((blob("Z", 255, 0), blob("A", 0, 255), 1), (blob("A", 0, 255), blob("Z", 255, 0), 0)):
        game.add("a.prefab", prefab(node("Root", first, second), shuffle=3))
        pixel = picture(game, "a.prefab", "--prefabs", "whole", zoom=1).getpixel((SIDE // 2, SIDE // 2))
        assert pixel[colour] > 200 and pixel[1 - colour] < 50


def test_what_is_switched_off_or_waits_is_left_out(game):
    game.add("a.prefab", prefab(node(
        "Root", dot("On", 1), node("Group", dot("Below", 8), _active=False), node("Off", spatial("b", _enabled=False)),
        node("Waits", spatial("c", playOnAwake=False), at=(-8, 0)), _active=False)))
    assert lit_box(game, "a.prefab") == near([0.5, -0.5, 1.5, 0.5])
    assert "left out 3 components" in game.run("render", "assets/a.prefab", "--out", "a.png").stderr
    game.add("b.prefab", prefab(node("Root", *(node(name, spatial(name, playOnAwake=False)) for name in "AB"))))
    assert whole_row(game, "b.prefab")["peak_count"] == "2"


def test_a_picture_says_what_it_has_stand_ins_for(game):
    game.add("a.prefab", prefab(node("Root", dot("Plain", 1), node("Mesh", spatial(renderer={"_renderMode": 4})))))
    for name in ("a.prefab", "a.prefab#Root/Mesh"):
        said = game.run("render", f"assets/{name}", "--out", "a.png").stderr
        assert said.count("note[component-stand-in]") == 1 and "Root/Mesh" in said


def test_instances_are_drawn_where_they_stand(game):
    game.add("dot.prefab", prefab(node("Dot", dot("Inner", 1))))
    game.add("pair.prefab", prefab(node(
        "Pair", instance("dot.prefab", "Dot", "Left", (["Dot"], "_lpos", vec3(-3, 0, 0))),
        instance("dot.prefab", "Dot", "Right", (["Dot"], "_lpos", vec3(2, 1, 0))))))
    assert lit_box(game, "pair.prefab") == near([-2.5, -0.5, 3.5, 1.5])
    game.add("top.prefab", prefab(node("Top", instance(
        "pair.prefab", "Pair", "Both", (["Pair"], "_lscale", vec3(2, 2, 2)),
        (["Left", "Dot"], "_lpos", vec3(-4, -2, 0))))))
    assert lit_box(game, "top.prefab") == near([-6.5, -4.5, 6.5, 2.5])
    game.add("less.prefab", prefab(node(
        "Less", instance("pair.prefab", "Pair", "Off", (["Left", "Dot"], "_active", False)),
        instance("pair.prefab", "Pair", "Removed", removedComponents=[target("Right", "Inner")]))))
    assert whole_row(game, "less.prefab")["peak_count"] == "2"


def test_like_components_do_not_move_alike(game):
    """Ten particles of each lie somewhere on one line. With one seed, each would have a twin on top of it."""
    def sparks(name):
        return node(name, spatial(name, count=10, size=0.01, _shapeModule=shape(_scale=vec3(10, 0, 0))))

    game.add("a.prefab", prefab(node("Root", sparks("A"), sparks("B"))))
    assert float(whole_row(game, "a.prefab")["overdraw"]) < 1.2


def test_the_gallery_and_set_take_a_whole(game):
    game.add("a.prefab", prefab(node("Root", node("A", particles("a")), node("B", particles("b")))))
    assert "no particle" not in game.run("render", "assets/a.prefab", "--out", "a.gif", "--size", 32).stdout
    said = game.run("render", "assets/a.prefab", "--out", "a.gif", "--size", 32, "--set", "emissionRate=0").stdout
    assert "no particle" in said
    assert whole_row(game, "a.prefab", "--html", "a.html")["capacity"] == "80"
    page = (game.root / "a.html").read_text()
    assert "assets/a.prefab" in page and "a.prefab#" not in page and '"clip"' in page


# Budgets


def crowd(*counts, **fields):
    return [node(f"N{i}", spatial(f"c{i}", count=count, size=1), **fields) for i, count in enumerate(counts)]


def test_stats_adds_up_the_components_and_counts_a_texture_once(game):
    game.add("a.prefab", prefab(node("Root", *crowd(10, 20), dot("Far", 100))))
    row = whole_row(game, "a.prefab")
    assert (row["path"], row["peak_count"], row["capacity"]) == ("assets/a.prefab", "31", "31")
    assert (row["draw_calls"], row["texture_bytes"], float(row["min_x"])) == ("3", "64", -0.5)
    assert float(row["covered_area"]) == pytest.approx(30 * 72 ** 2, rel=0.001)
    parts = game.project.csv("stats")
    assert int(row["suggested_capacity"]) == sum(int(each["suggested_capacity"]) for each in parts)


@pytest.mark.parametrize("limit, fits, rule, words", [
    ("particles = 99", "particles = 100", "budget-particles",
     "100 particles alive on frame 1, over the budget of 99; "
     "the heaviest are Root/N2 (40), Root/N0 (30) and Root/N3 (20)"),
    ("screens = 0.5", "screens = 0.57", "budget-area", "screens of 1280 x 720 (taken for 10 m high)"),
    ("draw-calls = 3", "draw-calls = 4", "budget-draw-calls", "4 draw calls")])
def test_a_prefab_is_held_to_the_budget_and_a_scene_is_not(game, limit, fits, rule, words):
    game.add("a.prefab", prefab(node("Root", *crowd(30, 10, 40, 20))))
    game.add("a.scene", scene(*crowd(30, 10, 40, 20)))
    game.project.write("fxgate.toml", f"[[budget]]\n{limit}\n")
    finding, = budget_findings(game)
    assert (finding["path"], finding.get("part"), finding["rule"]) == ("assets/a.prefab", None, rule)
    assert words in finding["message"]
    assert budget_findings(game, "assets/a.prefab#Root/N2", status=0) == []
    game.run("validate", "--accept")
    assert budget_findings(game, status=0) == []
    game.project.write("fxgate.toml", f"[[budget]]\n{fits}\n")
    assert "accepted-stale" in game.run("validate", "--show=note").stdout
    assert budget_findings(game, "--ignore-accepted", status=0) == []


def test_different_textures_add_up(game):
    game.texture("big.png", Image.new("RGBA", (5, 4), "red"))
    other = node("Big", spatial(renderer={"_mainTexture": asset("big.png", "@6c48a")}))
    game.add("a.prefab", prefab(node("Root", other, *crowd(1, 1))))
    game.project.write("fxgate.toml", "[[budget]]\ntexture-bytes = 100\n")
    finding, = budget_findings(game)
    assert "144 bytes" in finding["message"] and "Root/Big (80 bytes)" in finding["message"]


def test_components_that_take_turns_do_not_add_up(game):
    late = node("Late", spatial("late", count=60, startDelay=constant(1.5)))
    game.add("a.prefab", prefab(node("Root", *crowd(60), late)))
    game.project.write("fxgate.toml", "[[budget]]\nparticles = 100\n")
    assert budget_findings(game, status=0) == []
    assert whole_row(game, "a.prefab")["peak_count"] == "60"


def test_a_component_over_the_budget_is_told_once(game):
    game.project.write("fxgate.toml", "[[budget]]\nparticles = 100\n")
    game.add("a.prefab", prefab(node("Root", *crowd(150, 60))))
    game.add("user.prefab", prefab(node("User", instance("a.prefab", "Root", "Copy"))))
    for words in ((), ("assets/user.prefab",)):
        finding, = budget_findings(game, *words)
        assert (finding["path"], finding["part"]) == ("assets/a.prefab", "Root/N0")
    game.add("a.prefab", prefab(node("Root", *crowd(150, 60, 60))))
    whole, part = budget_findings(game, "assets/a.prefab")
    assert "even without the one" in whole["message"] and "120 particles" in whole["message"]
    assert part["part"] == "Root/N0"


def test_the_scale_of_an_instance_counts(game):
    game.project.write("fxgate.toml", "[[budget]]\nscreens = 0.5\n")
    game.add("a.prefab", prefab(node("Root", spatial(count=10, size=1))))
    copy = instance("a.prefab", "Root", "Copy", (["Root"], "_lscale", vec3(4, 4, 4)))
    game.add("big.prefab", prefab(node("Big", copy)))
    finding, = budget_findings(game)
    assert finding["path"] == "assets/big.prefab" and "cover 0.9 screens" in finding["message"]


def test_a_fix_of_a_part_is_counted_in_the_whole(game):
    game.project.write("fxgate.toml", "[[budget]]\nparticles = 100\n")
    game.add("a.prefab", prefab(node("Root", node("A", particles("a", _totalParticles=300, emissionRate=300)),
                                     node("B", particles("b")))))
    fixed = budget_findings(game, "--fix-rule", "budget-particles")
    assert len(fixed) == 1 and fixed == budget_findings(game)


def test_too_many_components_are_not_played_together(game):
    game.project.write("fxgate.toml", "[[budget]]\nparticles = 100\n")
    game.add("p0.prefab", prefab(node("P", particles())))
    for level in range(1, 8):
        copies = [instance(f"p{level - 1}.prefab", "P", f"I{i}") for i in range(20)]
        game.add(f"p{level}.prefab", prefab(node("P", *copies)))
    for name, words in (("p2", "number 400, and the limit is 256"), ("p7", "limit of 4096")):
        finding, = budget_findings(game, f"assets/{name}.prefab", status=0)
        assert (finding["rule"], finding["severity"]) == ("limit-exceeded", "warning")
        said = game.run("render", f"assets/{name}.prefab", "--out", "a.png", status=1).stderr
        assert "limit" in said and words in finding["message"] + finding.get("help", "")


def test_too_much_work_together_is_refused(game):
    heavy = [node(f"N{i}", particles(f"c{i}", _totalParticles=100_000, emissionRate=100_000, life=15))
             for i in range(40)]
    game.add("a.prefab", prefab(node("Root", *heavy)))
    said = game.run("render", "assets/a.prefab", "--prefabs", "whole", "--out", "a.png", status=1).stderr
    assert "together its components take more than the limit" in said
