"""Where textures are found, and what validate says of them."""
import gzip
import io
import plistlib
import struct
import zlib

import pytest
from PIL import Image

from conftest import CASES, FIXTURES, embedded, encoded

DOT = (CASES / "dot.png").read_bytes()
UUID = "11111111-2222-4333-8444-555555555555"


def square(color, kind="PNG"):
    return encoded(Image.new("RGB", (4, 4), color), kind)


def texture_findings(project, *words):
    findings = project.json("validate", *words, status=None)["findings"]
    return [f for f in findings if f["rule"].startswith(("texture-", "atlas-", "asset-", "limit-"))]


def verdict(project, *words):
    return sorted(f"{f['severity']} {f['rule']}" for f in texture_findings(project, *words))


def effect(*textures):
    emitters = [{"id": f"e{i}", "maxParticles": 10, "rate": 5, "size": 8, "texture": t} for i, t in enumerate(textures)]
    return {"version": 2, "seed": 1, "emitters": emitters}


def sheet(image="sheet.png", **frames):
    return plistlib.dumps({"frames": {f"{name}.png": {"frame": rect} for name, rect in frames.items()},
                           "metadata": {"format": 2, "textureFileName": image}})


RED, TIFF, JPEG = square("red"), encoded(Image.open(io.BytesIO(DOT)), "TIFF"), square("red", "JPEG")


@pytest.mark.parametrize("name, data, target, expected", [
    ("dot.png", "", "cocos2d-x-3", []),
    ("art/dot.png", None, "cocos2d-x-3", []),
    ("art/dot.png", None, "creator-3", []),
    ("absent.png", embedded(DOT), "cocos2d-x-3", []),
    ("absent.png", embedded(DOT, zlib.compress), "axmol", []),
    ("absent.png", "\n\t".join(embedded(DOT)), "cocos2d-x-3", []),
    ("absent.png", None, "cocos2d-x-3", ["error texture-missing"]),
    ("", " ", "cocos2d-x-3", ["error texture-missing"]),
    (None, None, "cocos2d-x-3", ["error texture-missing"]),
    ("Dot.PNG", None, "cocos2d-x-3", ["error texture-case"]),
    ("Dot.png", embedded(DOT), "cocos2d-x-3", []),
    ("Dot.png", embedded(RED), "cocos2d-x-3", ["warning texture-case"]),
    ("dot.png", embedded(RED), "cocos2d-x-3", ["warning texture-two-sources"]),
    ("dot.png", embedded(DOT)[:60], "cocos2d-x-3", ["warning texture-two-sources"]),
    ("dot.png", embedded(TIFF), "cocos2d-x-4", []),
    ("absent.png", embedded(TIFF), "creator-3", []),
    ("absent.png", embedded(TIFF), "axmol", ["error texture-unsupported"]),
    ("absent.png", embedded(JPEG), "cocos2d-x-4", []),
    ("absent.png", embedded(JPEG), "creator-3", ["error texture-unsupported"]),
    ("absent.png", embedded(DOT, bytes), "cocos2d-x-3", ["error texture-unsupported"]),
    ("absent.png", gzip.compress(DOT), "cocos2d-x-3", ["error texture-unsupported"]),
    ("absent.png", embedded(DOT)[:60], "cocos2d-x-3", ["error texture-corrupt"]),
    ("absent.png", embedded(DOT[:60]), "cocos2d-x-3", ["error texture-corrupt"]),
    ("absent.png", embedded(b"no image"), "cocos2d-x-3", ["error texture-corrupt"]),
    ("/Users/someone/dot.png", None, "cocos2d-x-3", ["warning texture-path"]),
    ("art\\dot.png", embedded(DOT), "cocos2d-x-3", ["warning texture-path"]),
    ("C:\\art\\dot.png", None, "cocos2d-x-3", ["error texture-missing", "warning texture-path"]),
], ids=lambda value: str(value)[:24])
def test_a_plist_by_name_data_and_target(project, name, data, target, expected):
    project.plist("a.plist", textureFileName=name, textureImageData=data)
    assert verdict(project, "a.plist", "--target", target) == expected


@pytest.mark.parametrize("content, target, expected", [
    (TIFF, "cocos2d-x-3", []),
    (TIFF, "cocos2d-x-4", ["error texture-unsupported"]),
    ((FIXTURES / "images/cgbi.png").read_bytes(), "cocos2d-x-3", ["warning texture-cgbi"]),
    ((FIXTURES / "images/lossless.webp").read_bytes(), "cocos2d-x-3", []),
    (b"PVR\3" + bytes(60), "cocos2d-x-3", ["note texture-unchecked"]),
    (square("red", "GIF"), "cocos2d-x-3", ["error texture-unsupported"]),
    (DOT[:-20], "cocos2d-x-3", ["error texture-corrupt"]),
    (b"", "cocos2d-x-3", ["error texture-corrupt"]),
    (encoded(Image.new("L", (8193, 1))), "cocos2d-x-3", ["error limit-exceeded"]),
], ids=lambda value: str(value)[:16])
def test_a_texture_file_by_content(project, content, target, expected):
    project.plist("a.plist", textureFileName="t.png")
    project.write("t.png", content)
    assert verdict(project, "a.plist", "--target", target) == expected


def test_an_embedded_bomb_is_refused(project):
    deflate = zlib.compressobj(9, wbits=-15)
    megabyte = deflate.compress(bytes(1 << 20)) + deflate.flush(zlib.Z_FULL_FLUSH)
    bomb = b"\x78\xda" + megabyte * 300 + b"\3\0" + struct.pack(">I", 1)
    project.plist("a.plist", textureFileName="absent.png", textureImageData=embedded(bomb, bytes))
    assert verdict(project, "a.plist") == ["error limit-exceeded"]


def test_a_plist_drops_the_folders_of_its_name_unless_they_are_on_the_search_path(project):
    project.plist("fx/a.plist", textureFileName="art/t.png")
    project.write("fx/art/t.png", DOT)
    [finding] = texture_findings(project, "fx")
    assert finding["rule"] == "texture-missing" and "drops the name's folders" in finding["message"]
    assert verdict(project, "fx", "--textures", "fx") == verdict(project, "fx", "--textures", "fx/art") == []


def test_fix_corrects_the_case_and_nothing_else(project):
    plist = project.plist("a.plist", textureFileName="DOT.png")
    json = project.write("b.fx.json", effect({"file": "Art\\T.png"}))
    project.write("art/t.png", DOT)
    before = plist.read_text(), json.read_text()
    project.run("validate", ".", "--fix", status=None)
    assert plist.read_text() == before[0].replace("DOT.png", "dot.png")
    assert json.read_text() == before[1].replace("Art\\\\T.png", "art/t.png")


def test_two_images_under_one_name_are_found_for_any_jobs(project):
    for name, image in {"a": DOT, "b": RED, "c": TIFF, "elsewhere/d": square("blue")}.items():
        project.plist(f"{name}.plist", textureFileName="same.png", textureImageData=embedded(image))
    for target in "cocos2d-x-3", "axmol", "creator-2":
        assert "note texture-name-clash" not in verdict(project, ".", "--target", target)
    project.write("fxgate.toml", 'target = "cocos2d-x-2"')
    findings = texture_findings(project, ".", "--jobs", 1)
    assert [(f["path"], f["rule"], f["message"].split()[0]) for f in findings] == [
        ("a.plist", "texture-name-clash", '"b.plist"'), ("b.plist", "texture-name-clash", '"a.plist"'),
        ("c.plist", "texture-name-clash", '"b.plist"')]
    assert texture_findings(project, ".", "--jobs", 4) == findings
    assert verdict(project, "a.plist", "c.plist") == []


@pytest.mark.parametrize("texture, expected", [
    ({"file": "../art/t.png"}, []),
    ({"file": "t.png"}, []),
    ({"file": "../Art/t.png"}, ["error texture-case"]),
    ({"file": "..\\art\\t.png"}, ["warning texture-path"]),
    ({"file": "absent.png"}, ["error texture-missing"]),
    ({"file": "../art"}, ["error texture-missing"]),
    ("t", []),
    ("T", ["error texture-case"]),
    ("inside", []),
    ("inside.png", []),
    ("outside", ["error texture-corrupt"]),
    ("lost", ["error texture-missing"]),
    ("twice", ["note texture-name-clash"]),
    ("unknown", ["warning atlas-key-unresolved"]),
], ids=str)
def test_a_json_effect_by_file_or_key(project, texture, expected):
    project.write("fx/a.fx.json", effect(texture))
    project.write("art/t.png", DOT)
    project.write("art/deep/sheet.png", DOT)
    project.write("art/deep/a.plist", sheet(inside="{{8,8},{8,8}}", outside="{{9,8},{8,8}}", twice="{{0,0},{8,8}}"))
    project.write("art/deep/b.plist", sheet(twice="{{4,4},{8,8}}"))
    project.write("art/deep/c.plist", sheet("gone.png", lost="{{0,0},{1,1}}"))
    project.write("art/broken.plist", "<plist><dict><key>frames</key>")
    assert verdict(project, "fx", "--textures", "art") == expected


def test_nothing_outside_the_project_is_read(project):
    project.write("private/t.png", DOT)
    private = project.root / "private"
    project.root /= "game"
    project.write("a.fx.json", effect({"file": "../private/t.png"}, {"file": "link.png"}, {"file": "links/t.png"},
                                      {"file": str(private / "t.png")}))
    (project.root / "link.png").symlink_to(private / "t.png")
    (project.root / "links").symlink_to(private)
    missing = [f for f in texture_findings(project, "a.fx.json") if f["rule"] == "texture-missing"]
    assert len(missing) == 4 and all("leads out of the project" in f["message"] for f in missing)
    assert verdict(project, "a.fx.json", "--textures", private) == ["warning texture-path"]


def test_asset_ids_resolve_on_creator_alone(project):
    project.plist("assets/fx/a.plist", textureFileName=None, spriteFrameUuid=UUID)
    project.plist("assets/fx/b.plist", spriteFrameUuid=UUID)
    assert verdict(project, "assets/fx/a.plist", "--target", "creator-3") == [
        "error texture-missing", "warning asset-id-unresolved"]
    assert verdict(project, "assets/fx/b.plist", "--target", "creator-3") == ["warning asset-id-unresolved"]
    assert verdict(project, "assets/fx/b.plist") == []
    project.write("assets/art/t.png", DOT)
    project.write("assets/art/t.png.meta", {"uuid": "other", "subMetas": {"t": {"uuid": UUID}}})
    assert verdict(project, "assets/fx", "--target", "creator-3") == []
    assert verdict(project, "assets/fx/a.plist") == ["error texture-missing"]
    project.write("assets/art/t.png.meta", '{"subMetas": {"t": {"uuid": "%s", "width": 4' % UUID)
    assert verdict(project, "assets/fx/b.plist", "--target", "creator-3") == ["warning asset-id-unresolved"]
