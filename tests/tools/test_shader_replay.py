"""Shaders on a sprite: render, diff-frames and baselines."""
import math

import pytest
from PIL import Image, ImageChops

from shader_support import EXAMPLES, SPRITE, edited, in_fragment

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def draw(project, text, *options, frame=1):
    """One frame at 256 x 256, where a sprite of 160 pixels has its own size."""
    project.write("a.effect", text)
    project.run("render", "a.effect", "--out", "out.png", "--size", "256x256",
                "--frames", frame, "--frame", frame, *options)
    return Image.open(project.root / "out.png").convert("RGB")


def drawn_box(picture):
    return ImageChops.difference(picture, Image.new("RGB", picture.size, picture.getpixel((0, 0)))).getbbox()


@pytest.fixture
def quarters(project):
    sprite = Image.new("RGB", (2, 2))
    sprite.putdata([RED, GREEN, BLUE, WHITE])
    sprite.resize((160, 160), Image.NEAREST).save(project.root / "quarters.png")
    return "--sprite", "quarters.png"


@pytest.mark.draws
def test_a_plain_shader_draws_the_sprite_upright_and_exactly(project, quarters):
    picture = draw(project, SPRITE, *quarters)
    assert drawn_box(picture) == (48, 48, 208, 208)
    assert picture.crop((48, 48, 208, 208)).tobytes() == Image.open(project.root / "quarters.png").tobytes()


@pytest.mark.parametrize("options, frame, shift", [
    ((), 1, 32),
    (("--decay", "shift=0.5"), 3, 8),
    (("--decay", "shift=0.2s"), 7, 8),
    (("--decay", "shift=0.2s"), 13, 0),
])
@pytest.mark.draws
def test_properties_are_set_and_decay(project, quarters, options, frame, shift):
    assert drawn_box(draw(project, SPRITE, *quarters, "--set", "shift=32", *options, frame=frame))[0] == 48 + shift


@pytest.mark.draws
def test_time_goes_by_the_frame_rate(project, quarters):
    text = edited("+= shift", "+= shift + 100.0 * cc_time.x")
    assert drawn_box(draw(project, text, *quarters, "--fps", 10, frame=3))[0] == 48 + 30


@pytest.mark.draws
def test_only_a_grid_bends(project, quarters):
    text = edited("+= shift", f"+= shift + 20.0 * sin(a_texCoord.y * {math.pi})")
    assert drawn_box(draw(project, text, *quarters))[2] == 208
    assert drawn_box(draw(project, text, *quarters, "--grid", 8))[2] == 228


@pytest.mark.draws
def test_switches_and_textures(project, quarters):
    text = in_fragment("\n#if MASKED\ncolor = texture(mask, vec2(0.75, 0.25));\n#endif", "uniform sampler2D mask;")
    assert draw(project, text, *quarters).getpixel((60, 60)) == RED
    assert draw(project, text, "--define", "MASKED", "--set", "mask=quarters.png").getpixel((60, 60)) == GREEN


@pytest.mark.draws
def test_a_misspelt_blend_draws_a_solid_box(project):
    assert drawn_box(draw(project, SPRITE)) == (54, 54, 202, 202)
    assert drawn_box(draw(project, edited("blendSrc", "src", "blendDst", "dst"))) == (48, 48, 208, 208)


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.glob("*.effect")))
@pytest.mark.draws
def test_an_example_changes_the_sprite_but_not_at_amplitude_0(project, example):
    project.write("plain.effect", SPRITE)
    text = (EXAMPLES / example).read_text()
    project.write(example, text.replace("amplitude: { value: ", "amplitude: { value: 0, old: "))
    still = project.json("diff-frames", "plain.effect", example, "--frames", 20, status=1)["results"][0]
    assert still["first_frame"] is None and "picture" not in still["moved"]
    project.write(example, text)
    moving = project.json("diff-frames", "plain.effect", example, "--frames", 3, status=1)["results"][0]
    assert (moving["verdict"], moving["first_frame"]) == ("changed", 1)


@pytest.mark.parametrize("levels, since, verdict, first", [
    (0, 0, "identical", None),
    (2, 0, "close", None),
    (8, 4.5, "changed", 5),
])
@pytest.mark.draws
def test_pictures_are_compared_with_a_tolerance(project, levels, since, verdict, first):
    """The programs and states are the same; only the values that a game would set differ."""
    text = in_fragment("color.r -= dim.x / 255.0 * step(dim.y, cc_time.z);",
                       "#include <cc-global>\nuniform Dim { vec2 dim; };")
    project.write("a.effect", text)
    project.write("b.effect", f"// fxgate: --set dim={levels},{since}\n" + text)
    [result] = project.json("diff-frames", "a.effect", "b.effect", "--frames", 8,
                            status=int(verdict == "changed"))["results"]
    assert (result["verdict"], result.get("first_frame")) == (verdict, first)


@pytest.mark.draws
def test_a_baseline_keeps_its_flags_and_notices_a_pixel(project, quarters):
    project.write("fx/a.effect", SPRITE)
    project.run("replay-hash", "fx", "--update", "--frames", 5, "--set", "tint=1,0,1,1", *quarters)
    assert "flag --sprite ../quarters.png" in (project.root / "baselines/fx/a.effect.baseline").read_text()
    project.write("fx/a.effect", "// A remark\n" + SPRITE)
    project.run("replay-hash", "fx", "--check")
    project.write("fx/a.effect", edited("value: 0 ", "value: 1 "))
    project.run("replay-hash", "fx", "--check", status=1)
    [result] = project.json("diff-frames", "baselines/fx/a.effect.baseline", "fx/a.effect", status=1)["results"]
    assert (result["verdict"], result["cause"], result["first_frame"]) == ("changed", "file", 1)


@pytest.mark.draws
def test_a_damaged_baseline(project):
    project.write("a.effect", SPRITE)
    project.run("replay-hash", "a.effect", "--update", "--frames", 1)
    baseline = project.root / "baselines/a.effect.baseline"
    baseline.write_text(baseline.read_text().replace("png iVBOR", "png AAAAA"))
    assert "baseline-damaged" in project.run("replay-hash", "a.effect", "--check", status=1).stdout


def failure(project, text, *options, env=None):
    project.write("a.effect", text)
    done = project.run("replay-hash", "a.effect", "--frames", 2, *options, status=1, env=env)
    return done.stdout + done.stderr


@pytest.mark.draws
def test_the_clear_margin_of_the_test_tile_hides_no_shake(project):
    assert "draws 5 pixels beyond" in failure(project, SPRITE, "--set", "shift=5", "--bounds", 4)
    project.run("replay-hash", "a.effect", "--frames", 2, "--set", "shift=4", "--bounds", 4)


@pytest.mark.draws
def test_the_gate_names_a_shake_that_leaves_its_bounds(project):
    text = edited("value: 0 ", "value: 5 ")
    project.write("a.effect", text)
    project.run("replay-hash", "a.effect", "--frames", 2, "--update")
    told = failure(project, "// fxgate: --bounds 4\n" + text, "--check")
    assert "shader-out-of-bounds" in told and "--update" not in told


@pytest.mark.draws
def test_bounds(project, quarters):
    assert "draws 11 pixels beyond" in failure(project, SPRITE, *quarters, "--set", "shift=11", "--bounds", 10)
    project.run("replay-hash", "a.effect", "--frames", 2, *quarters, "--set", "shift=-10", "--bounds", 10)
    assert "shader-out-of-bounds" in failure(project, "// fxgate: --bounds 10 --set shift=900\n" + SPRITE)
    assert "shader-out-of-bounds" in project.run("render", "a.effect", "--out", "a.png", "--frames", 2, status=1).stderr


@pytest.mark.parametrize("text, options, words", [
    (edited("1, 1, 1, 1", "1, 1, 1, 0"), (), "shader-draws-nothing"),
    (edited("cc_matViewProj * pos", "pos"), (), "shader-draws-nothing"),
    (edited("* tint", "* hue"), (), "a.effect:38:20: error[shader-compile]"),
    (SPRITE, ("--set", "shfit=1"), "did you mean shift?"),
    (SPRITE, ("--set", "tint=1"), "takes 4 numbers"),
    (SPRITE, ("--technique", 1), "error[shader-not-run]: the file has no technique 1"),
    ("// fxgate: --sprite ../elsewhere.png\n" + SPRITE, (), "outside the project"),
])
@pytest.mark.draws
def test_what_cannot_be_drawn_says_why(project, text, options, words):
    assert words in failure(project, text, *options)


def test_a_shader_has_no_particles_to_dump(project):
    assert "error[replay-unsupported]" in failure(project, SPRITE, "--dump", "a.csv")
    assert not (project.root / "a.csv").exists()


def test_a_bad_flag_stops_the_run(project):
    project.write("a.effect", SPRITE)
    assert "0.85" in project.run("replay-hash", "a.effect", "--decay", "shift=2", status=2).stderr


@pytest.mark.draws
def test_an_endless_loop_is_stopped(project):
    body = "color = sin(color * 1.5 + texture(cc_spriteTexture, color.xy));" * 8
    assert "takes too long" in failure(project, in_fragment(f"while (color.a < 9.0) {{ {body} }}"))
