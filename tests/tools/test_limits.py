"""Each limit refuses before the memory or the time is taken, in every command."""
import json
import os
import plistlib
import struct
import zlib

import pytest
from conftest import CASES, embedded, files_under, plain_plist
from limit_support import MOST_PARTICLES, SANITIZED, capped, curve, effect, emitter, packed_zeros, png
from shader_support import edited, in_fragment

PLAIN = plistlib.loads((CASES / "plain.plist").read_bytes())
PLAYING = [
    ["replay-hash"], ["replay-hash", "--update"], ["stats", "--html", "out/a.html"], ["stats", "--per-frame"],
    ["render", "--out", "out/a.gif"], ["diff-frames", "--to-seed", 5, "--html", "out/a.html"]]
CONVERTING = [["migrate", "--out", "out"], ["export-plist", "--out", "out", "--allow-loss"]]


def binary_plist(junk):
    return plistlib.dumps({**PLAIN, "pad": "x" * 270_000, "zz": junk}, fmt=plistlib.FMT_BINARY)


def nested(depth, width=1):
    value = []
    for _ in range(depth):
        value = [value] * width
    return value


def holding_itself():
    loop = []
    loop.append(loop)
    return binary_plist(loop)


PAST_A_LIMIT = {
    "size.plist": (lambda: plain_plist() + b" " * 2**25, "33554432"),
    "nesting.plist": (lambda: plain_plist().replace(
        b"</dict>", b"<key>a</key>" + b"<array>" * 10**5 + b"</array>" * 10**5 + b"</dict>"), "64 levels"),
    "nesting.fx.json": (lambda: '{"version": 2, "emitters": ' + "[" * 10**6, "64 levels"),
    "binary-nesting.plist": (lambda: binary_plist(nested(65)), "64 levels"),
    "doubling.plist": (lambda: binary_plist(nested(50, 2)), "shared objects"),
    "sharing.plist": (lambda: binary_plist([[0] * 2000] * 2000), "shared objects"),
    "tags.plist": (lambda: plain_plist().replace(b"</dict>", b"x<key/>" * 550_000 + b"</dict>"), "1100000"),
    "values.fx.json": (lambda: effect(emitter(), extras={"a": [0] * 2**19}), "524288"),
    "emitters.fx.json": (lambda: effect(*(emitter(id=str(i)) for i in range(257))), "256"),
    "keys.fx.json": (lambda: effect(emitter(size=curve(1025))), "1024"),
    "particles.plist": (lambda: plain_plist(maxParticles=2 * 10**9), "4194304"),
    "particles.fx.json": (lambda: effect(emitter(maxParticles=MOST_PARTICLES), emitter(id="b")), "4194304"),
    "prewarm.fx.json": (lambda: effect(emitter(prewarm=61)), "60"),
    "rate.fx.json": (lambda: effect(emitter(rate=1e30)), "1000000000"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_every_command_names_the_limit(project, name):
    content, limit = PAST_A_LIMIT[name]
    project.write(name, content())
    for words in [["validate"]] + PLAYING + CONVERTING:
        said = capped(project, *words, name)
        assert any("limit-exceeded" in line and limit in line for line in said.splitlines()), (words, said[:500])
    assert set(files_under(project.root)) == {name, "out/a.html"}


def test_a_binary_plist_that_holds_itself_is_damaged(project):
    project.write("a.plist", holding_itself())
    assert "an object contains itself" in capped(project, "validate", "a.plist")


def huge_tiff():
    tags = [(256, 8192), (257, 8192), (258, 16), (262, 2), (273, 8), (277, 4), (279, 1)]
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags)
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


@pytest.mark.parametrize("image, rule", [
    (png(60_000, 60_000, packed_zeros(4)), "limit-exceeded"),
    (png(8192, 8192, packed_zeros(513), depth=16), "limit-exceeded"),
    (png(16, 16, packed_zeros(2048)), "texture-corrupt"),
    (huge_tiff(), "limit-exceeded"),
], ids=["side", "depth", "surplus", "tiff"])
def test_an_image_bomb_is_not_unpacked(project, image, rule):
    project.write("bomb.png", image)
    project.write("a.fx.json", effect(emitter(texture={"file": "bomb.png"})))
    assert f"error[{rule}]" in capped(project, "validate", "a.fx.json")
    assert f"warning[{rule}]" in capped(project, "render", "a.fx.json", "--out", "a.png", status=0)


def test_an_embedded_bomb_is_not_unpacked(project):
    project.write("a.plist", plain_plist(textureFileName="", textureImageData=embedded(packed_zeros(2048), bytes)))
    assert "inflates to more than the limit of 268435456" in capped(project, "validate", "a.plist")


@pytest.mark.skipif(SANITIZED, reason="takes the memory of the largest texture")
def test_emitters_share_the_largest_texture_under_two_names(project):
    for name in ("0.png", "1.png"):
        project.write(name, png(8191, 8192, packed_zeros(256)))
    project.write("a.fx.json", effect(*(emitter(id=str(i), texture={"file": f"{i % 2}.png"}) for i in range(256))))
    assert "wholly transparent" in capped(project, "validate", "a.fx.json")


@pytest.mark.skipif(SANITIZED, reason="takes the memory of the largest texture")
def test_frames_with_equal_pixels_count_one_by_one(project):
    frames = {f"f{i}": {"frame": f"{{{{{i},0}},{{1,1}}}}", "sourceSize": "{8000,8000}", "offset": "{0,0}"}
              for i in range(8)}
    project.write("s.png", png(16, 16, zlib.compress(bytes(16 * 65))))
    project.write("s.plist", plistlib.dumps({"frames": frames, "metadata": {"format": 2, "textureFileName": "s.png"}}))
    project.write("a.fx.json", effect(*(emitter(id=key, texture=key) for key in frames)))
    assert "textures take more than the limit" in capped(project, "validate", "a.fx.json")


@pytest.mark.skipif(SANITIZED, reason="takes the memory of the largest texture")
def test_a_scenes_textures_have_one_limit(project):
    for name, side in {"a": 8192, "b": 4096}.items():
        project.write(f"{name}.png", png(side - 1, side, packed_zeros(4 * side**2 // 2**20)))
        project.write(f"{name}.fx.json", effect(emitter(texture={"file": f"{name}.png"})))
    timeline = [{"id": name, "effect": f"{name}.fx.json"} for name in "ab"]
    project.write("a.scene.json", {"version": 1, "duration": 1, "timeline": timeline})
    for words in (["stats"], ["replay-hash", "--update"], ["render", "--out", "out.png"]):
        assert "the textures of its effects take more" in capped(project, *words, "a.scene.json")


def test_a_bomb_of_a_sprite_sheet_spoils_nothing(project):
    project.write("sheet.plist", plistlib.dumps({"frames": {"a": {"aliases": nested(50, 2)}}}, fmt=plistlib.FMT_BINARY))
    project.write("a.fx.json", effect(emitter(texture="absent")))
    assert "atlas-key-unresolved" in capped(project, "validate", "a.fx.json", status=0)


LEGAL_BUT_COSTLY = {
    "particles": emitter(maxParticles=MOST_PARTICLES),
    "prewarm": emitter(maxParticles=MOST_PARTICLES, prewarm=60),
    "curves": emitter(maxParticles=100_000, size=curve(64), speedCurve=curve(64)),
    "sorting": emitter(maxParticles=200_000, drawOrder="birth"),
    "forces": emitter(maxParticles=400_000, attractors=[{"position": [0, 9, 0], "strength": 4}] * 16),
}


@pytest.mark.parametrize("name", LEGAL_BUT_COSTLY)
def test_a_default_run_refuses_what_would_take_minutes(project, name):
    project.write("a.fx.json", effect(LEGAL_BUT_COSTLY[name]))
    for words in PLAYING + CONVERTING:
        said = capped(project, *words, "a.fx.json")
        assert "particle steps" in said and "--frames" in said, (words, said)
    assert set(files_under(project.root)) == {"a.fx.json", "out/a.html"}


def test_a_budget_does_not_pass_on_a_replay_that_was_refused(project):
    project.write("a.fx.json", effect(LEGAL_BUT_COSTLY["prewarm"]))
    assert "error[limit-exceeded]: its prewarming" in capped(project, "validate", "a.fx.json", "--profile", "mobile")


def test_a_chosen_length_lifts_the_limit(project):
    project.write("a.fx.json", effect(LEGAL_BUT_COSTLY["curves"]))
    assert capped(project, "replay-hash", "a.fx.json", "--frames", 2, status=0).endswith("  a.fx.json\n")


def test_a_baseline_cannot_lift_the_limit(project):
    project.write("a.fx.json", effect(emitter(life=0.5)))
    project.run("replay-hash", "--update", "a.fx.json", "--frames", 100_000)
    project.run("replay-hash", "--check", "a.fx.json")
    project.write("a.fx.json", effect(emitter(maxParticles=100_000, life=1e6)))
    for action in ("--check", "--update"):
        assert "a replay of 100000 frames takes more" in capped(project, "replay-hash", action, "a.fx.json")


def test_frames_past_the_limit(project):
    project.plist("a.plist")
    assert "from 1 to 1000000" in capped(project, "replay-hash", "a.plist", "--frames", 10**6 + 1, status=2)
    project.write("far.csv", "frame,x\n1000000,1\n")
    assert "limit of 100000 rows" in capped(project, "stats", "far.csv", "--per-frame")


def test_giant_quads_are_not_drawn(project):
    project.write("a.fx.json", effect(emitter(maxParticles=20_000, size=1e5, life=1)))
    assert "limit of 2000000000 pixels" in capped(project, "render", "a.fx.json", "--out", "a.png")


def test_a_scene_counts_the_weight_of_its_particles(project):
    project.write("a.fx.json", effect({**LEGAL_BUT_COSTLY["curves"], "prewarm": 60}))
    project.write("a.scene.json", {"version": 1, "duration": 1, "timeline": [{"id": "a", "effect": "a.fx.json"}]})
    assert "steps of presentation" in capped(project, "replay-hash", "a.scene.json")


def test_a_timeline_that_is_too_much_work_is_refused_unplayed(project):
    project.write("a.fx.json", effect(emitter(maxParticles=100_000, life=1000)))
    project.write("a.scene.json", {"version": 1, "duration": 600, "timeline": [{"id": "a", "effect": "a.fx.json"}]})
    for words in (["validate"], ["stats"], ["replay-hash", "--update"], ["render", "--out", "a.png"]):
        assert "its timeline takes more than the limit" in capped(project, *words, "a.scene.json")
    capped(project, "replay-hash", "a.scene.json", "--frames", 5, status=0)


def test_a_scene_cannot_multiply_a_file_by_its_spellings(project):
    project.write("a.fx.json", json.dumps(effect(emitter())) + " " * 2**23)
    timeline = [{"id": f"e{i}", "effect": "./" * i + "a.fx.json"} for i in range(256)]
    project.write("a.scene.json", {"version": 1, "duration": 1, "timeline": timeline})
    assert "effect files pass the limit of 32 MiB" in capped(project, "replay-hash", "a.scene.json")


def test_findings_far_along_one_line_keep_their_columns(project):
    text = json.dumps({"extras": {"pad": "é" * 2**21}, **effect(*(emitter(id=str(i), lief=1) for i in range(100)))},
                      ensure_ascii=False)
    project.write("a.fx.json", text)
    findings = json.loads(capped(project, "validate", "a.fx.json", "--format", "json", status=0))["findings"]
    assert [text[f["column"] - 1:][:6] for f in findings if f["rule"] == "key-misspelt"] == ['"lief"'] * 100


@pytest.mark.parametrize("name, content, limit", [
    ("fxgate.toml", "#" * (2**20 + 1), "1048576"),
    ("fxgate.toml", "a" + ".a" * 10**5 + " = 1", "1000 dots"),
    ("fxgate.toml", "a = " + "[" * 10**5, "depth"),
    ("fxgate-accepted.json", "[" * 10**5, "64 levels"),
], ids=["size", "dots", "nesting", "accepted"])
def test_the_projects_own_files_have_limits(project, name, content, limit):
    project.write(name, content)
    assert limit in capped(project, "validate", ".", status=2)


def test_long_names_and_cycles_in_a_shader(project):
    name = "a" * 300_000
    project.write("a.effect", edited("builtin/uniforms/cc-global", name + "b") + f"CCProgram {name}c %{{ }}%\n")
    assert "did you mean" in capped(project, "validate", "a.effect").lower()
    project.write("one.chunk", "#include <two>\n")
    project.write("two.chunk", "#include <one>\nconst float kTwo = 2.0;\n")
    project.write("a.effect", in_fragment("color.r = kTwo;", "#include <one>"))
    capped(project, "validate", "a.effect", status=0)


def test_link_loops_and_named_pipes_are_findings(project):
    project.plist("fx/a.plist", textureFileName="loop.png")
    project.plist("fx/b.plist", textureFileName="pipe.png")
    for name, target in {"loop.plist": "loop.plist", "loop.png": "loop.png", "up": "..", "here": "."}.items():
        (project.root / "fx" / name).symlink_to(target)
    for name in ("pipe.plist", "pipe.csv", "pipe.png"):
        os.mkfifo(project.root / "fx" / name)
    for words in [["validate"], ["render", "--out", "a.png"]] + PLAYING[:4] + PLAYING[5:] + CONVERTING:
        said = capped(project, *words, "--verbose", "fx")
        assert said.count("not a regular file") == 2 and "the link leads nowhere" in said, (words, said)


@pytest.mark.parametrize("name, words, status", [
    ("fxgate.toml", ["validate"], 2), ("fxgate-accepted.json", ["validate", "--accept"], 2),
    ("baselines/a.plist.baseline", ["replay-hash", "--update"], 1)])
def test_a_named_pipe_in_place_of_a_projects_file(project, name, words, status):
    project.plist("a.plist")
    (project.root / "baselines").mkdir()
    os.mkfifo(project.root / name)
    assert "not a regular file" in capped(project, *words, "a.plist", status=status)
