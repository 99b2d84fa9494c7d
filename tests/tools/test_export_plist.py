"""export-plist, as a user runs it."""
import base64
import datetime
import gzip
import io
import plistlib
import re

import pytest
from PIL import Image, ImageChops

from conftest import CASES

FADE = {"keys": [{"t": 0, "v": [1, 0.6, 0.2, 1]}, {"t": 1, "v": [0.2, 0.2, 1, 0]}]}
FLAT = {"id": "e", "maxParticles": 900, "rate": 200, "life": [0.4, 0.6], "angle": [70, 110], "speed": [60, 120],
        "size": {"start": [10, 20], "end": 4}, "color": FADE, "texture": {"file": "t.png"}}


def soft_texture(width=16, height=16):
    image = Image.new("RGBA", (width, height))
    image.putdata([(250, 200 * x // width, 200, 255 * y // height) for y in range(height) for x in range(width)])
    return image


def own(project, *emitters, texture=None, **top):
    (texture or soft_texture()).save(project.root / "t.png")
    return project.write("a.fx.json", {"version": 2, "seed": 5, **top, "emitters": [{**FLAT, **e} for e in emitters]})


def export(project, source, *words, status=0):
    return project.json("export-plist", source, "--out", "out", *words, status=status)


def exported(project, name="a"):
    return plistlib.loads((project.root / f"out/{name}.plist").read_bytes())


def texture_beside(project):
    return Image.open(project.root / "out" / exported(project)["textureFileName"])


def test_a_plist_goes_back_with_every_key(project):
    extra = {"studio": {"at": datetime.datetime(2020, 1, 2), "blob": b"\0\1", "n": [1, 2.5, True]},
             "a<b": "火 & \"x\"", "speedVariance": -20.0, "maxRadius": 7.25, "gravityx": 1e-7, "emissionRate": 10.0}
    before = plistlib.loads(project.plist("a.plist", **extra).read_bytes())
    hash_before = project.json("migrate", "a.plist", "--out", "json")["results"][0]["hash"]
    assert export(project, "json")["results"][0]["hash"] == hash_before
    after = exported(project)
    assert {key: after[key] for key in before} == {**before, "textureFileName": after["textureFileName"]}
    assert texture_beside(project).tobytes() == Image.open(CASES / "dot.png").convert("RGBA").tobytes()
    assert not re.search(r"<real>[^<]*[eE]", (project.root / "out/a.plist").read_text())


def test_every_key_is_present_and_template_text_becomes_zero(project):
    text = project.plist("a.plist", rotationEnd=None).read_text()
    project.write("a.plist", re.sub(r"(<key>maxRadius</key>\s*<real>)[^<]*", r"\1__radius__", text))
    export(project, "a.plist")
    after = exported(project)
    assert set(after) >= set(plistlib.loads((CASES / "plain.plist").read_bytes())) | {"yCoordFlipped"}
    assert after["maxRadius"] == 0


def test_an_embedded_tiff_becomes_a_png_that_version_4_loads(project):
    export(project, CASES / "embedded-tiff.plist", "--target", "cocos2d-x-4", "--embed")
    assert [path.name for path in (project.root / "out").iterdir()] == ["embedded-tiff.plist"]
    source = plistlib.loads((CASES / "embedded-tiff.plist").read_bytes())
    before, after = (Image.open(io.BytesIO(gzip.decompress(base64.b64decode(keys["textureImageData"]))))
                     for keys in (source, exported(project, "embedded-tiff")))
    assert after.format == "PNG" and after.tobytes() == before.tobytes()
    project.run("validate", "out", "--target", "cocos2d-x-4")


def test_an_atlas_key_resolves_through_a_rotated_frame(project):
    upright = Image.new("RGBA", (4, 8))
    upright.putdata([(60 * x, 30 * y, 0, 255) for y in range(8) for x in range(4)])
    sheet = Image.new("RGBA", (16, 16))
    sheet.paste(upright.transpose(Image.ROTATE_270), (2, 3))
    project.write("art/sheet.plist", plistlib.dumps({
        "frames": {"leaf.png": {"frame": "{{2,3},{4,8}}", "rotated": True, "offset": "{0,0}", "sourceSize": "{4,8}"}},
        "metadata": {"format": 2, "textureFileName": "sheet.png"}}))
    sheet.save(project.root / "art/sheet.png")
    export(project, own(project, {"texture": "leaf", "subTexture": [0, 0.5, 1, 0.5]}), "--textures", "art")
    assert texture_beside(project).tobytes() == upright.crop((0, 4, 4, 8)).tobytes()


@pytest.mark.parametrize("target", ["cocos2d-x-3", "creator-3"])
@pytest.mark.parametrize("change", [
    {}, {"rate": 0, "burst": 40}, {"shape": "box", "shapeParams": [30, 5, 0]}, {"flip": -1, "gravity": [9, -90, 0]},
    {"size": {"keys": [{"t": 0, "v": 20}, {"t": 1, "v": 0}], "scale": [0.5, 1]}}])
def test_what_a_plist_can_hold_needs_no_flag(project, change, target):
    report = export(project, own(project, {"color": [1, 0.6, 0.2, 1], **change}), "--target", target)
    assert report["results"][0]["deviation"] < 0.25
    project.run("validate", "out", "--target", target)


def test_the_pool_gives_the_rate(project):
    export(project, own(project, {"rate": 400}))
    assert exported(project)["maxParticles"] == 200 and exported(project)["particleLifespan"] == 0.5


@pytest.mark.parametrize("target", ["cocos2d-x-3", "creator-3"])
@pytest.mark.parametrize("look", [
    {"blend": "alpha"}, {"blend": "additive"}, {"blend": "premultiplied"}, {"blend": ["one", "one"]},
    {"blend": "additive", "premultiplyTexture": True}, {"blend": "alpha", "keepAspect": True}])
def test_the_target_draws_what_the_effect_does(project, look, target):
    still = {"rate": 0, "burst": 1, "life": 1, "angle": 0, "speed": 0, "size": 64, "color": [1, 0.8, 0.6, 0.6]}
    export(project, own(project, {**still, **look}, texture=soft_texture(64, 32)), "--target", target)
    for source, picture in (("a.fx.json", "before.png"), ("out/a.plist", "after.png")):
        project.run("render", source, "--out", picture, "--frame", 5, "--target", target)
    before, after = (Image.open(project.root / name).convert("RGB") for name in ("before.png", "after.png"))
    difference = ImageChops.difference(before, after).convert("L")
    assert len(set(before.getdata())) > 50
    # Filtering differs along the quad's edge.
    assert sum(value > 6 for value in difference.getdata()) < 0.03 * before.width * before.height


@pytest.mark.parametrize("field, value", [
    ("size", {"keys": [{"t": 0, "v": 1}, {"t": 0.5, "v": 9}, {"t": 1, "v": 0}]}), ("rotation", [0, 360]),
    ("gravity", [0, 0, 5]), ("drag", 1), ("wind", [9, 0, 0]), ("delay", 1), ("prewarm", 1), ("burst", 50),
    ("bursts", [{"time": 1, "count": 5}]), ("planes", [{}]), ("attractors", [{"strength": 9}]), ("rate", 9000),
    ("position", [5, 0, 0]), ("softParticle", True), ("drawOrder", "birth")])
def test_what_a_plist_cannot_hold_is_refused_by_name(project, field, value):
    report = export(project, own(project, {field: value}), status=1)
    assert [(f["rule"], f["key"]) for f in report["findings"]] == [("export-loss", f"/emitters/0/{field}")]
    assert not (project.root / "out").exists()


def test_every_loss_is_named_at_once(project):
    report = export(project, CASES / "v1.fx.json", status=1)
    assert [f["key"].split("/")[-1] for f in report["findings"]] == ["burst", "shape", "size"]


def test_allow_loss_writes_a_plist_for_each_emitter(project):
    source = own(project, {"id": "../smoke"}, {"id": "sparks", "drag": 3}, colorSpace="linear")
    assert [f["key"] for f in export(project, source, status=1)["findings"]] == [
        "/emitters", "/colorSpace", "/emitters/1/drag"]
    report = export(project, source, "--allow-loss")
    assert sorted(p.name for p in (project.root / "out").glob("*.plist")) == ["a-_smoke.plist", "a-sparks.plist"]
    assert report["results"][0]["deviation"] > 0.25
    assert exported(project, "a-sparks")["startColorGreen"] == pytest.approx(0.797738, abs=1e-5)


def test_another_target_gets_the_look_and_not_the_ignored_key(project):
    project.run("migrate", CASES / "own-rate.plist", "--out", "for-creator", "--target", "creator-3")
    export(project, "for-creator")
    assert exported(project, "own-rate")["maxParticles"] in (10, 11)
    project.run("migrate", CASES / "own-rate.plist", "--out", "for-cocos")
    export(project, "for-cocos", "--target", "creator-3", "--force")
    assert exported(project, "own-rate")["emissionRate"] == 0


def test_a_second_run_changes_nothing(project):
    own(project, {})
    project.run("export-plist", ".", "--out", ".")
    assert project.run("export-plist", ".", "--out", ".").stdout.splitlines()[-1].startswith("1 file: 1 unchanged")


def test_a_missing_texture_is_a_warning(project):
    report = export(project, own(project, {"texture": "absent"}))
    assert report["summary"]["warnings"] == 1 and exported(project)["textureFileName"] == "absent.png"


def test_a_huge_comparison_needs_a_chosen_length(project):
    source = own(project, *({"id": name, "maxParticles": 100_000, "rate": 5000, "life": 20} for name in "ab"))
    assert export(project, source, "--allow-loss", status=1)["findings"][-1]["rule"] == "limit-exceeded"
    export(project, source, "--allow-loss", "--frames", 30)


def test_a_large_pool_that_stays_empty_needs_no_flag(project):
    export(project, own(project, {"maxParticles": 2_000_000, "rate": 400}))
    assert exported(project)["maxParticles"] == 200


def test_many_emitters_share_the_seeds_of_one_comparison(project):
    source = own(project, *({"id": f"e{i}", "rate": 10, "life": 20} for i in range(128)))
    report = export(project, source, "--allow-loss", "--frames", 60)
    seeds = [int(n) for f in report["findings"] for n in re.findall(r"over (\d+) seeds", f["message"])]
    assert len(list((project.root / "out").glob("*.plist"))) == 128 and 4 <= max(seeds) < 512
