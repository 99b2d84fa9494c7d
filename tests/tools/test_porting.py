"""diff-frames --to-target: which effects need work on another engine, why, and the fixes."""
import plistlib
import shutil

import pytest
from conftest import CASES, embedded, files_under
from lint_helpers import SOFT_DOT, picture
from PIL import Image, ImageChops, ImageFilter, ImageStat
from replay_helpers import diff, one_diff

# An opaque square texture, and colours that stay as they are: nothing is left for the engines to differ in.
OPAQUE = picture(lambda glow: (glow, glow, glow, 255))
NEUTRAL = {"textureFileName": "glow.png", "finishColorRed": 1.0, "finishColorGreen": 0.5, "finishColorBlue": 0.25,
           "finishColorAlpha": 1.0}


def neutral(project, name="a.plist", texture=OPAQUE, **changes):
    project.write("glow.png", texture)
    return project.plist(name, **{**NEUTRAL, **changes})


def port(project, *words, target="creator-3"):
    return one_diff(project, "a.plist", "--to-target", target, *words, status=None)["porting"]


def names(porting):
    return [obstacle["name"] for obstacle in porting["obstacles"]]


def drawn(project, target):
    project.run("render", "a.plist", "--target", target, "--out", "out.png", "--frame", 50, "--size", 128,
                "--zoom", 0.5, "--center", "0,0")
    with Image.open(project.root / "out.png") as image:
        return image.convert("RGB")


def apart(one, other):
    """As a share of what the particles do to the picture. It is blurred, since the engines may be a frame apart."""
    blank = Image.new("RGB", one.size, one.getpixel((0, 0)))
    one, other = (image.filter(ImageFilter.GaussianBlur(2)) for image in (one, other))
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).sum) / \
        sum(ImageStat.Stat(ImageChops.difference(one, blank)).sum)


def test_a_difference_that_nobody_sees_is_fine_and_keeps_its_verdict(project):
    neutral(project)
    result = one_diff(project, "a.plist", "--to-target", "creator-3", status=1)
    assert result["verdict"] == "changed"
    assert result["porting"] == {"readiness": "fine", "obstacles": [], "fixed": []}


@pytest.mark.parametrize("cause, changes, detail", [
    ("rate", {"emissionRate": 15.0}, "75% fewer particles"),
    ("flip", {"yCoordFlipped": -1, "gravityx": 30.0, "speedVariance": 0.0}, "particles go up"),
    ("premultiplyTexture", {"texture": SOFT_DOT}, "bright"),
    ("keepAspect", {"texture": "oblong"}, "other proportions"),
    ("texture", {"textureImageData": embedded(picture(lambda glow: (0, 0, glow, 255)))}, "the embedded image wins"),
    ("color", {"startColorVarianceGreen": -0.5, "finishColorVarianceGreen": -0.5}, "colours vary less"),
    ("angularSpeed", {"emitterType": 1, "configName": "x", "maxRadius": 50.0, "minRadius": 50.0, "rotatePerSecond": 0.9,
                      "angleVariance": 0.0, "particleLifespan": 20.0}, "particles move"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_cause_is_named_and_fixed_without_changing_todays_look(project, cause, changes, detail):
    if changes.get("texture") == "oblong":
        project.write("glow.png", OPAQUE)
        Image.open(project.root / "glow.png").resize((32, 12)).save(project.root / "oblong.png")
        changes = {"textureFileName": "oblong.png"}
    neutral(project, **changes)
    today, files = drawn(project, "cocos2d-x-3"), files_under(project.root)
    porting = port(project)
    assert (porting["readiness"], names(porting)) == ("needs retuning", [cause])
    assert detail in porting["obstacles"][0]["detail"] and porting["obstacles"][0]["fixable"]
    assert files_under(project.root) == files

    assert port(project, "--fix") == {"readiness": "fine", "obstacles": [], "fixed": [cause]}
    fixed = files_under(project.root)
    assert [name for name in fixed if fixed[name] != files[name]] == ["a.plist"]
    plistlib.loads(fixed["a.plist"])
    assert apart(today, drawn(project, "cocos2d-x-3")) < 0.04
    assert apart(today, drawn(project, "creator-3")) < 0.15
    assert port(project, "--fix")["fixed"] == []


def test_a_fix_changes_only_its_own_bytes(project):
    path = neutral(project, emissionRate=15.0)
    text = path.read_text().replace("<dict>", "<dict><!-- 雪 -->").replace("\n", "\r\n")
    path.write_bytes(text.encode())
    port(project, "--fix")
    assert path.read_bytes().decode() == text.replace("<real>15.0</real>", "<real>0</real>")


def test_an_absent_key_is_added_in_the_files_own_layout(project):
    text = neutral(project).read_text()
    porting = port(project, "--fix", target="creator-2")
    assert porting["fixed"] == ["positionType"] and porting["readiness"] == "fine"
    assert (project.root / "a.plist").read_text() == \
        text.replace("<dict>\n", "<dict>\n\t<key>positionType</key>\n\t<integer>0</integer>\n")


@pytest.mark.parametrize("cause, changes, advice", [
    # 255 levels in 600 frames round to no step at all.
    ("color-steps", {"particleLifespan": 10.0, "finishColorAlpha": 0.0}, "shorten particleLifespan"),
    ("premultiplied-blend", {"texture": SOFT_DOT, "blendFuncSource": 1, "blendFuncDestination": 771}, "write 770"),
])
def test_what_no_file_can_mend_for_both_engines_is_left_with_advice(project, cause, changes, advice):
    before = neutral(project, **changes).read_bytes()
    (obstacle,) = port(project, "--fix")["obstacles"]
    assert obstacle["name"] == cause and not obstacle["fixable"] and advice in obstacle["fix"]
    assert (project.root / "a.plist").read_bytes() == before


def test_the_conversion_that_is_advised_keeps_the_look(project):
    neutral(project, texture=SOFT_DOT, blendFuncDestination=771)
    today = drawn(project, "cocos2d-x-3")
    assert "run migrate" in port(project)["obstacles"][0]["fix"]
    project.run("migrate", "a.plist", "--out", "json")
    project.run("export-plist", "json", "--target", "creator-3", "--out", "new", "--embed")
    shutil.copy(project.root / "new/a.plist", project.root)
    assert apart(today, drawn(project, "creator-3")) < 0.15


def test_an_embedded_tiff_will_not_load_on_axmol_until_it_is_fixed(project):
    shutil.copy(CASES / "embedded-tiff.plist", project.root / "a.plist")
    (project.root / "a.plist").chmod(0o644)
    original = project.write("original.plist", (project.root / "a.plist").read_bytes())
    porting = port(project, target="axmol")
    assert (porting["readiness"], names(porting)) == ("will not load", ["texture-unsupported"])
    project.run("diff-frames", "a.plist", "--to-target", "axmol", "--fix")
    project.run("validate", "a.plist", "--target", "axmol")
    assert one_diff(project, original, "a.plist", status=0)["verdict"] == "identical"


def test_a_read_only_file_is_not_fixed(project):
    path = neutral(project, emissionRate=15.0)
    neutral(project, "b.plist")
    before = path.read_bytes()
    path.chmod(0o444)
    text = project.run("diff-frames", ".", "--to-target", "creator-3", "--fix", status=1).stdout
    assert "a.plist: error[fix-failed]" in text and path.read_bytes() == before


def test_the_report_sorts_a_library(project):
    neutral(project, "fine.plist")
    neutral(project, "slow.plist", emissionRate=15.0)
    binary = neutral(project, "binary.plist")
    binary.write_bytes(plistlib.dumps(plistlib.loads(binary.read_bytes()), fmt=plistlib.FMT_BINARY))
    shutil.copy(CASES / "plain.pex", project.root)
    words = [".", "--to-target", "creator-3"]
    results = diff(project, *words, status=1)["results"]
    assert sorted((result["path"], result["porting"]["readiness"]) for result in results) == [
        ("binary.plist", "will not load"), ("fine.plist", "fine"), ("plain.pex", "will not load"),
        ("slow.plist", "needs retuning")]
    text = project.run("diff-frames", *words, status=1).stdout
    assert [line for line in text.splitlines() if line[:1].isalnum()] == [
        "will not load (2 files)", "needs retuning (1 file)", "2 will not load, 1 needs retuning, 1 fine; 4 changed"]
    assert "fine (1 file)\n    fine.plist\n" in project.run("diff-frames", *words, "--verbose", status=1).stdout
    comment = project.run("diff-frames", *words, "--format", "markdown", status=1).stdout
    assert comment.startswith("## fxgate: 2 will not load, 1 needs retuning, 1 fine\n")
    assert "### Needs retuning: rate\n" in comment and "- `slow.plist`: there are 75% fewer particles" in comment
