"""Textures as each engine takes them. The expected answers come from the engines' loaders and importers."""
import io
import json
import plistlib
import shutil
import struct

import pytest
from PIL import Image, ImageChops

from conftest import CASES, FIXTURES, embedded, encoded
from test_textures import DOT, RED, UUID, texture_findings, verdict

ATOM = "24c419ea-63a8-4ea1-a9d0-7fc469489bbc"
SPLASH = "7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca"
MISSING, UNSUPPORTED = ["error texture-missing"], ["error texture-unsupported"]


def fixture(name):
    return (FIXTURES / "images" / name).read_bytes()


def ramp(mode="RGBA"):
    """Its colours exceed its alpha, and it differs from its own mirror images."""
    pixels = [(255 - 6 * y, 90 + 10 * x, 200, 250 - 9 * x - 6 * y) for y in range(16) for x in range(16)]
    image = Image.new("RGBA", (16, 16))
    image.putdata(pixels)
    return image.convert(mode)


def unmarked_tiff(image):
    """ExtraSamples is 0."""
    return encoded(Image.frombytes("RGBX", image.size, image.tobytes()), "TIFF")


def picture(project, name, *words):
    out = project.root / "shot.png"
    out.unlink(missing_ok=True)
    project.run("render", name, "--frame", 20, "--size", 64, "--zoom", 0.5, "--center", "0,0",
                "--background", "checked", "--out", out, *words)
    return Image.open(io.BytesIO(out.read_bytes())).convert("RGB")


def distance(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def designer(**changes):
    values = {**json.loads((CASES / "plain.json").read_text()), "yCoordFlipped": -1, **changes}
    return {key: value for key, value in values.items() if value is not None}


def creator_project(project, version="3.8.5"):
    project.write("package.json", {"creator": {"version": version}})


@pytest.mark.parametrize("name, data, expected", [
    ("dot.png", embedded(DOT)[:60], ["error texture-corrupt"]),
    ("dot.png", embedded(RED), ["warning texture-two-sources"]),
    ("C:\\nowhere\\Dot.png", embedded(DOT), []),
    ("effects/old/dot.png", None, []),
    ("old\\dot.png", None, ["warning texture-path"]),
    ("art/t.png", None, MISSING),
    ("t.png", None, MISSING),
    *[(None, embedded(fixture(name)), []) for name in ("rgba.png", "palette.png", "grey-alpha.png", "strips.tiff")],
    *[(None, embedded(fixture(name)), UNSUPPORTED) for name in ("interlaced.png", "16-bit.png", "lzw.tiff")],
    (None, embedded(encoded(Image.new("1", (8, 8), 1))), UNSUPPORTED),
    (None, embedded(fixture("grey-alpha.tiff")), ["warning texture-unsupported"]),
    (None, embedded(unmarked_tiff(ramp())), ["warning texture-unsupported"]),
    ("interlaced.png", None, []),
], ids=lambda value: str(value)[:24])
def test_the_importer_of_creator_3_keeps_one_source(project, name, data, expected):
    project.plist("a.plist", textureFileName=name, textureImageData=data)
    project.write("art/t.png", DOT)
    project.write("interlaced.png", fixture("interlaced.png"))
    assert verdict(project, "a.plist", "--target", "creator-3", "--textures", "art") == expected


@pytest.mark.parametrize("target, edit_of_embedded, edit_of_file", [("creator-3", 1, 0), ("cocos2d-x-3", 0, 1)])
def test_only_an_edit_of_the_source_that_is_drawn_counts(project, target, edit_of_embedded, edit_of_file):
    project.plist("a.plist", textureImageData=embedded(DOT))
    project.plist("b.plist", textureImageData=embedded(RED))
    project.plist("other/c.plist", textureImageData=embedded(DOT))
    project.write("other/dot.png", RED)
    project.run("diff-frames", "a.plist", "b.plist", "--target", target, status=edit_of_embedded)
    project.run("diff-frames", "a.plist", "other/c.plist", "--target", target, status=edit_of_file)
    [finding] = texture_findings(project, "b.plist", "--target", target)
    assert finding["message"].startswith(f"{target} draws the {'embedded image' if edit_of_embedded else 'file'}")
    assert "html5" not in finding["message"]


def test_creator_keeps_no_colour_under_the_clear_pixels_of_an_embedded_image(project):
    image = Image.new("RGBA", (16, 16), (255, 255, 255, 0))
    image.paste("white", (4, 4, 12, 12))
    project.write("t.png", encoded(image))
    project.plist("file.plist", textureFileName="t.png", blendFuncSource=1)
    project.plist("embedded.plist", textureFileName=None, textureImageData=embedded(encoded(image)), blendFuncSource=1)
    findings = project.json("validate", ".", "--target", "creator-3")["findings"]
    assert [f["path"] for f in findings if f["rule"] == "blend-solid-box"] == ["file.plist"]


def test_creator_2_is_given_every_chance(project):
    project.plist("a.plist", textureFileName="old/dot.png")
    project.plist("b.plist", textureFileName="art/t.png")
    project.plist("c.plist", textureFileName=None, textureUuid=UUID)
    project.plist("d.plist", textureFileName=None, spriteFrameUuid="472df5d3-35e7-4184-9e6c-7f41bee65ee3")
    project.plist("e.plist", textureFileName="absent.png")
    project.write("art/t.png", DOT)
    project.write("art/t.png.meta", {"uuid": UUID})
    assert [f["path"] for f in texture_findings(project, ".", "--target", "creator-2")] == ["e.plist"]


def test_an_unknown_id_leaves_no_texture_in_a_creator_3_project(project):
    creator_project(project)
    project.plist("assets/a.plist", spriteFrameUuid=UUID)
    assert verdict(project, "assets/a.plist") == ["error texture-missing", "warning asset-id-unresolved"]
    project.write("extensions/pack/t.png", DOT)
    project.write("extensions/pack/t.png.meta", {"uuid": UUID, "subMetas": {"f9941": {"uuid": UUID + "@f9941"}}})
    assert verdict(project) == []


def test_creator_3_draws_the_trimmed_part_of_a_file(project):
    project.plist("a.plist", textureFileName="t.png")
    project.plist("b.plist", textureFileName="part.png")
    project.write("t.png", encoded(ramp()))
    project.write("part.png", encoded(ramp().crop((2, 4, 10, 12))))
    project.run("diff-frames", "a.plist", "b.plist", "--target", "creator-3", status=1)
    trim = {"trimX": 2, "trimY": 4, "width": 8, "height": 8, "rawWidth": 16, "rawHeight": 16}
    project.write("t.png.meta", {"uuid": UUID, "subMetas": {"f9941": {"uuid": UUID + "@f9941", "userData": trim}}})
    project.run("diff-frames", "a.plist", "b.plist", "--target", "creator-3")


def test_a_built_in_image_is_drawn_as_a_stand_in_and_known_by_its_name(project):
    creator_project(project)
    ids = {"atom": ATOM + "@f9941", "bare": ATOM, "splash": SPLASH, "other-dot": "b5b27ab1-e740-4398-b407-848fc2b2c897"}
    for name, uuid in ids.items():
        project.plist(f"assets/{name}.plist", textureFileName=None, spriteFrameUuid=uuid)
    assert project.json("validate")["summary"]["effects"] == 4 and verdict(project) == []
    project.run("diff-frames", "assets/atom.plist", "assets/bare.plist")
    project.run("diff-frames", "assets/atom.plist", "assets/other-dot.plist", status=1)
    assert distance(picture(project, "assets/atom.plist"), picture(project, "assets/splash.plist")) > 20
    assert "stand-in" in project.run("migrate", "assets/atom.plist", "--out", "out").stdout


TGA, BMP = encoded(ramp(), "TGA"), encoded(ramp("RGB"), "BMP")


@pytest.mark.parametrize("name, content, target, expected", [
    ("t.tga", TGA, "cocos2d-x-3", []),
    ("t.tga", TGA, "creator-3", []),
    ("t.tga", TGA, "cocos2d-x-2", UNSUPPORTED),
    ("t.tga", TGA[:100], "axmol", ["error texture-corrupt"]),
    ("t.tga", fixture("grey-packed.tga"), "cocos2d-x-4", UNSUPPORTED),
    ("t.bmp", BMP, "axmol", []),
    ("t.bmp", BMP, "cocos2d-x-4", UNSUPPORTED),
    ("t.bmp", BMP[:100], "creator-2", ["error texture-corrupt"]),
    ("t.bmp", BMP[:30] + b"\1" + BMP[31:], "creator-2", ["note texture-unchecked"]),
    ("t.tiff", fixture("strips.tiff"), "cocos2d-x-2", []),
    ("t.png", fixture("strips.tiff"), "cocos2d-x-2", ["warning texture-unsupported"]),
    (None, fixture("strips.tiff"), "cocos2d-x-2", []),
    (None, fixture("lossless.webp"), "cocos2d-x-2", UNSUPPORTED),
    (None, TGA, "cocos2d-x-3", []),
], ids=lambda value: str(value)[:12])
def test_formats_by_target(project, name, content, target, expected):
    project.plist("a.plist", textureFileName=name, textureImageData=None if name else embedded(content))
    project.write(name or "unused", content)
    assert verdict(project, "a.plist", "--target", target) == expected


STORED = {"grey": (encoded(ramp("LA")), ramp("LA").convert("RGBA")), "tiff": (unmarked_tiff(ramp()), ramp()),
          "tga": (TGA, ramp().transpose(Image.FLIP_TOP_BOTTOM))}


@pytest.mark.parametrize("kind, source, destination", [
    (kind, *blend) for kind in STORED for blend in [(770, 1), (770, 771), (1, 771), (1, 1)]
    if (kind, blend) != ("tiff", (1, 771))])
def test_what_cocos2dx_leaves_straight_is_drawn_and_converted_so(project, kind, source, destination):
    content, pixels = STORED[kind]
    few = {"maxParticles": 6, "startParticleSize": 60.0, "finishParticleSize": 60.0}
    project.plist("a.plist", textureFileName="t." + kind, blendFuncSource=source, blendFuncDestination=destination,
                  **few)
    project.write("t." + kind, content)
    drawn = picture(project, "a.plist")

    # The same particles with an ordinary PNG, which is straight only if the effect says so.
    project.plist("twin.plist", textureFileName="twin.png", blendFuncDestination=destination,
                  blendFuncSource=770 if destination == 771 else source, **few)
    project.write("twin.png", encoded(pixels))
    project.run("migrate", "twin.plist", "--out", "twin")
    twin = json.loads((project.root / "twin/twin.fx.json").read_text())
    twin["emitters"][0]["premultiplyTexture"] = False
    project.write("twin/twin.fx.json", twin)
    assert distance(drawn, picture(project, "twin/twin.fx.json")) == 0
    assert destination == 771 and source == 1 or distance(drawn, picture(project, "twin.plist")) > 10

    project.run("migrate", "a.plist", "--out", "json")
    project.run("diff-frames", "a.plist", "json/a.fx.json")
    assert distance(drawn, picture(project, "json/a.fx.json", "--target", "axmol")) == 0
    for given in ("a.plist", "json/a.fx.json"):
        shutil.rmtree(project.root / "plist", ignore_errors=True)
        project.run("export-plist", given, "--out", "plist")
        assert distance(drawn, picture(project, "plist/a.plist")) <= 4


def test_an_unmarked_tiff_under_the_premultiplied_blend(project):
    project.plist("a.plist", textureFileName="t.tiff", blendFuncSource=1, blendFuncDestination=771)
    project.write("t.tiff", unmarked_tiff(ramp()))
    assert "export-loss" in project.run("export-plist", "a.plist", "--out", "plist", status=1).stdout
    assert "warning[look-changed]" in project.run("migrate", "a.plist", "--out", "json").stdout
    # One that really is premultiplied draws as its straight twin does.
    project.write("t.tiff", unmarked_tiff(Image.frombytes("RGBA", (16, 16), ramp().convert("RGBa").tobytes())))
    project.plist("twin.plist", textureFileName="twin.png", blendFuncSource=1, blendFuncDestination=771)
    project.write("twin.png", encoded(ramp()))
    project.run("export-plist", "a.plist", "--out", "plist")
    for name in ("a.plist", "plist/a.plist"):
        assert distance(picture(project, name), picture(project, "twin.plist")) <= 2


def test_a_grey_effect_still_equals_its_baseline_after_a_round_trip(project):
    project.plist("a.plist", textureFileName=None, textureImageData=embedded(encoded(ramp("LA"))))
    project.run("replay-hash", "a.plist", "--update", "--frames", 20)
    project.run("migrate", "a.plist", "--out", "json")
    project.run("export-plist", "json", "--out", "plist")
    for result in ("json/a.fx.json", "plist/a.plist"):
        assert "identical" in project.run("diff-frames", "baselines/a.plist.baseline", result).stdout


@pytest.mark.parametrize("command, ending", [("migrate", "fx.json"), ("export-plist", "plist")])
def test_a_grey_png_and_its_twin_in_colour_stay_two_pictures(project, command, ending):
    for name, image in ("grey", ramp("LA")), ("colour", ramp("LA").convert("RGBA")):
        project.write(f"in/{name}.png", encoded(image))
        project.plist(f"in/{name}.plist", textureFileName=f"{name}.png")
    project.run(command, "in", "--out", "out")
    assert len(list((project.root / "out").rglob("*.png"))) == 2
    for name in ("grey", "colour"):
        project.run("diff-frames", f"in/{name}.plist", f"out/{name}.{ending}")


def test_cocos2dx_2_premultiplies_a_grey_png(project):
    for name, mode in (("a", "LA"), ("b", "RGBA")):
        project.plist(f"{name}.plist", textureFileName=f"{name}.png")
        project.write(f"{name}.png", encoded(ramp("LA").convert(mode)))
    project.run("diff-frames", "a.plist", "b.plist", "--target", "cocos2d-x-2")
    project.run("diff-frames", "a.plist", "b.plist", "--target", "cocos2d-x-3", status=1)


@pytest.mark.parametrize("content, destination, boxed", [
    (b"PKM 10\0\0" + bytes(16), 771, True),
    (b"PKM 10\0\0" + bytes(16), 1, False),
    (b"PKM 20\0\3" + bytes(16), 771, False),
    (b"PVR\3" + struct.pack("<IQ", 0, 6) + bytes(44), 771, True),
    (b"PVR\3" + struct.pack("<IQ", 0, 3) + bytes(44), 771, False),
    (b"\xabKTX 11\xbb\r\n\x1a\n" + struct.pack("<5I", 0x04030201, 0, 1, 0, 0x8D64) + bytes(40), 771, True),
], ids=lambda value: str(value)[:12])
def test_a_gpu_format_without_alpha_shows_squares(project, content, destination, boxed):
    project.plist("a.plist", textureFileName="t.bin", blendFuncSource=770, blendFuncDestination=destination)
    project.write("t.bin", content)
    rules = {finding["rule"] for finding in project.json("validate", "a.plist")["findings"]}
    assert "texture-unchecked" in rules and ("blend-solid-box" in rules) == boxed


@pytest.mark.parametrize("target, count, overruns", [
    ("cocos2d-x-3", 10922, False), ("axmol", 12000, True), ("creator-3", 12000, False), ("creator-2", 18000, True)])
def test_the_limit_on_quads_is_the_targets(project, target, count, overruns):
    project.plist("a.plist", maxParticles=count)
    findings = project.json("validate", "a.plist", "--target", target, status=None)["findings"]
    assert [target in f["message"] for f in findings if f["rule"] == "too-many-quads"] == [True] * overruns


@pytest.mark.parametrize("plist, name, image, code, expected", [
    ("a.plist", "art/t.png", "art/t.png", "", []),
    ("fx/a.plist", "art/t.png", "art/t.png", "", MISSING),
    ("fx/a.plist", "t.png", "t.png", "", MISSING),
    ("fx/a.plist", "t.png", "t.png", 'files->addSearchPath("fx");', []),
    ("fx/a.plist", "t.png", "t.png", '// files->addSearchPath("fx");', MISSING),
    ("fx/a.plist", "t.png", "hd/fx/t.png", 'paths.push_back("hd");\nfiles->setSearchPaths(paths);', []),
    ("fx/a.plist", "t.png", "hd/t.png", 'files->addSearchPath("hd");', MISSING),
    ("fx/a.plist", "t.png", "fx/hd/t.png", 'files->addSearchResolutionsOrder("hd");', []),
])
def test_cocos2dx_looks_along_the_games_search_paths(project, plist, name, image, code, expected):
    project.write(".cocos-project.json", {"engine_version": "cocos2d-x-3.17.2"})
    project.write("Classes/AppDelegate.cpp", code)
    project.plist(f"Resources/{plist}", textureFileName=name)
    project.write(f"Resources/{image}", DOT)
    assert verdict(project) == expected


@pytest.mark.parametrize("name, image, data, code, expected", [
    ("t.png", "t.png", None, "", []),
    ("art/t.png", "art/t.png", embedded(RED), "", []),
    ("T.png", "t.png", None, "", ["error texture-case"]),
    ("t.png", "fx/t.png", None, "", MISSING),
    ("t.png", "art/t.png", None, 'params.textureFileName = "art/" .. params.textureFileName', []),
    ("t.png", "other.png", embedded(DOT), "", MISSING),
    ("t.png", "other.png", None, 'params.textureFileName = "other.png"', ["warning texture-missing"]),
], ids=lambda value: str(value)[:12])
def test_solar2d_looks_from_the_projects_root(project, name, image, data, code, expected):
    project.write("main.lua", 'load("fx/a.json")\n' + code)
    project.write("fx/a.json", designer(textureFileName=name, textureImageData=data))
    project.write(image, DOT)
    assert verdict(project) == expected
    project.root /= "fx"
    assert verdict(project, "a.json") == expected


def test_a_loose_file_is_also_judged_by_its_home_engine(project):
    project.write("solar.json", designer(textureFileName=None, textureImageData=embedded(DOT)))
    project.write("cocos.json", designer(textureFileName=None, textureImageData=embedded(DOT), yCoordFlipped=1))
    pex = (CASES / "plain.pex").read_text()
    project.write("named.pex", pex)
    project.write("unnamed.pex", "\n".join(line for line in pex.splitlines() if "<texture" not in line))
    assert [(f["path"], f["severity"], "Starling" in f["message"]) for f in texture_findings(project, ".")] == [
        ("named.pex", "warning", True), ("solar.json", "warning", False), ("unnamed.pex", "note", True)]


def test_baselines_of_simulation_1_keep_their_textures(project):
    """Each has a texture that simulation 2 takes differently. Never record them again."""
    shutil.copytree(FIXTURES / "old-textures", project.root, dirs_exist_ok=True)
    assert "9 identical" in project.run("replay-hash", ".", "--check").stdout
    for image, effect in (("creator/assets/dot.png", "both.plist"), ("cocos/t.tga", "tga.plist")):
        project.write(image, RED)
        assert effect in project.run("replay-hash", ".", "--check", status=1).stdout
    path = project.root / "creator/assets/built-in.plist"
    path.write_bytes(plistlib.dumps({**plistlib.loads(path.read_bytes()), "spriteFrameUuid": SPLASH}))
    project.run("replay-hash", "creator/assets/built-in.plist", "--check", status=1)
