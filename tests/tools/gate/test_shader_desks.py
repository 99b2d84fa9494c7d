"""A team in which some builds draw shaders and others do not.

Stored baselines stand in for a build that draws wherever they can, so that the packages run these tests too.
"""
import json
import re
import shutil

import pytest
from PIL import Image

from conftest import FIXTURES, ROOT, conforming, encoded, files_under
from limit_support import commit
from shader_support import EXAMPLES, NO_EGL, SPRITE, edited, in_fragment

SHORT = ("--frames", 2)
STAGE = "// fxgate: --sprite s.png --set mask=m.png --set tint=1,1,0,1 --bounds 8\n"
STAGED = STAGE + in_fragment("color *= texture(mask, v_uv);", "uniform sampler2D mask;")
FOGGY = in_fragment("", "#include <legacy/fog-fs>")
WITH_EGL = pytest.param({}, marks=pytest.mark.draws, id="egl")
DESKS = [pytest.param(NO_EGL, id="none"), WITH_EGL]
# No library; one that is no EGL; and on Linux, EGL without a driver.
LACKS = [NO_EGL, {"FXGATE_EGL": "libm.so.6"}, {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}]


def image(project, name, color):
    project.write(name, encoded(Image.new("RGB", (32, 32), color)))


def replace_in(project, name, old, new):
    project.write(name, edited(old, new, text=(project.root / name).read_text()))


def report(project, *words, status=0, env=NO_EGL):
    return json.loads(project.run(*words, "--format", "json", status=status, env=env).stdout)


def check(project, *words, status=0, env=NO_EGL):
    return conforming(report(project, "replay-hash", "--check", *words, status=status, env=env), "report-1")["findings"]


def update(project, *words, env=NO_EGL):
    return project.run("replay-hash", "--update", "--show=note", *words, env=env).stdout


def stored(project):
    [path] = project.root.rglob("*.effect.baseline")
    return path


def picture_lines(text):
    return re.findall(r"^(?:pictures|png) .*\n", text, re.M)


@pytest.fixture
def staged(project):
    project.write("a.effect", STAGED)
    image(project, "s.png", (255, 255, 255))
    image(project, "m.png", (200, 200, 200))
    return project


@pytest.fixture
def shake(project):
    """An example, with the baseline that a build with EGL recorded."""
    project.write("a.effect", (EXAMPLES / "hit-shake.effect").read_bytes())
    project.write("baselines/a.effect.baseline",
                  (ROOT / "baselines/examples/shaders/hit-shake.effect.baseline").read_bytes())
    return project


@pytest.fixture
def creator(project):
    """A project of Creator with an effect, a shader, and a shader that needs the editor's chunks."""
    project.write("package.json", {"creator": {"version": "3.8.5"}})
    project.plist("assets/hit.plist")
    project.write("assets/plain.effect", SPRITE)
    project.write("assets/foggy.effect", FOGGY)
    return project


# An edit, and the words that name it.
EDITS = {
    "code": (lambda p: replace_in(p, "a.effect", "color * tint", "tint * color"), "edited frag() in fs"),
    "state": (lambda p: replace_in(p, "a.effect", "Test: false", "Test: true"), "depthTest false -> true"),
    "flag": (lambda p: replace_in(p, "a.effect", "1,1,0,1", "1,0,0,1"), "edited the setup"),
    "wide bounds": (lambda p: replace_in(p, "a.effect", "--bounds 8", "--bounds 80"), "edited the setup"),
    "sprite": (lambda p: image(p, "s.png", (255, 254, 255)), "s.png of --sprite has other pixels"),
    "texture": (lambda p: image(p, "m.png", (200, 0, 200)), "m.png of --set mask has other pixels"),
}


@pytest.mark.parametrize("checker", DESKS)
@pytest.mark.parametrize("recorder", DESKS)
def test_every_desk_gives_one_verdict(staged, recorder, checker):
    update(staged, *SHORT, env=recorder)
    before = files_under(staged.root)
    assert check(staged, env=checker) == []
    assert "1 identical; 0 baselines changed" in update(staged, env=checker)
    assert files_under(staged.root) == before
    for edit, words in EDITS.values():
        edit(staged)
        [finding] = check(staged, status=1, env=checker)
        assert finding["rule"] == "replay-changed" and words in finding["message"]
        for name, content in before.items():
            staged.write(name, content)


@pytest.mark.draws
def test_only_the_pictures_differ_and_an_upgrade_adds_them(staged):
    assert "no pictures" in update(staged, *SHORT)
    bare = stored(staged).read_text()
    assert "1 baseline holds less" in staged.run("replay-hash", "--check").stderr
    update(staged, "--upgrade", env={})
    drawn = stored(staged).read_text()
    assert len(picture_lines(drawn)) == 2
    assert drawn == bare.removesuffix("end\n") + "".join(picture_lines(drawn)) + "end\n"
    update(staged, "--upgrade")
    assert stored(staged).read_text() == drawn
    for env in NO_EGL, {}:
        assert staged.run("replay-hash", "--check", env=env).stderr.count("--upgrade") == 0


@pytest.mark.draws
def test_a_build_that_draws_finds_what_a_baseline_without_pictures_let_in(project):
    project.write("a.effect", "// fxgate: --bounds 4 --set shift=9\n" + SPRITE)
    update(project, *SHORT)
    assert [finding["rule"] for finding in check(project, status=1, env={})] == ["shader-out-of-bounds"]


@pytest.mark.parametrize("lack", LACKS)
def test_an_edit_takes_the_pictures_along_and_says_so(shake, lack):
    assert check(shake, env=lack) == []
    replace_in(shake, "a.effect", "amplitude=0.3s", "amplitude=0.5s")
    [finding] = check(shake, status=1, env=lack)
    assert "the file was edited; --decay amplitude 0.3s -> 0.5s" in finding["details"] and finding["line"] == 3
    printed = shake.run("replay-hash", "--update", env=lack).stdout
    assert "no pictures" in printed and "--update --upgrade" in printed
    assert picture_lines(stored(shake).read_text()) == [] and check(shake, env=lack) == []


def test_a_flag_of_the_run_counts(shake):
    [finding] = check(shake, "--set", "reach=3", status=1)
    assert "the settings differ; --set reach unset -> 3" in finding["details"]
    assert [finding["rule"] for finding in check(shake, "--decay", "amplitude=0.3s")] == ["baseline-outdated"]


@pytest.mark.parametrize("checker", DESKS)
@pytest.mark.parametrize("old, new", [
    ("--bounds 16 --decay amplitude=0.3s", "--decay amplitude=0.3s --bounds 20"), (r"\bfs\b", "paint")])
def test_an_edit_that_does_not_count_keeps_the_pictures(shake, old, new, checker):
    before = stored(shake).read_text()
    shake.write("a.effect", re.sub(old, new, (shake.root / "a.effect").read_text()))
    assert [finding["rule"] for finding in check(shake)] == ["baseline-outdated"]
    assert "no pictures" not in update(shake)
    after = stored(shake).read_text()
    assert after != before and picture_lines(after) == picture_lines(before) != []
    assert check(shake, env=checker) == []


@pytest.mark.parametrize("checker", DESKS)
def test_pictures_follow_a_renamed_material_but_not_an_edited_one(project, checker):
    shutil.copytree(FIXTURES / "frozen/0.2/games/project", project.root, dirs_exist_ok=True)
    shader, assets = "creator/assets/tint.effect", project.root / "creator/assets"
    before = stored(project).read_text()
    (assets / "tint.mtl").rename(assets / "red.mtl")
    update(project, shader)
    assert stored(project).read_text() == before.replace("tint.mtl", "red.mtl")
    assert check(project, shader, env=checker) == []
    material = json.loads((assets / "red.mtl").read_text())
    material["_props"][0]["tint"]["g"] = 255
    project.write(assets / "red.mtl", material)
    [finding] = check(project, shader, status=1, env=checker)
    assert "red.mtl:props[0].tint 1,0,0,1 -> 1,1,0,1" in finding["message"]
    update(project, shader)
    assert "pictured" not in stored(project).read_text() and picture_lines(stored(project).read_text()) == []


def test_an_image_counts_by_its_pixels(staged):
    update(staged, *SHORT)
    (staged.root / "s.png").unlink()
    staged.write("t.png", encoded(Image.new("RGBA", (32, 32), "white")))
    replace_in(staged, "a.effect", "s.png", "t.png")
    assert [finding["rule"] for finding in check(staged)] == ["baseline-outdated"]


def test_an_image_that_an_earlier_baseline_does_not_hold_is_told(staged):
    update(staged, *SHORT)
    whole = stored(staged).read_text()
    earlier = re.sub(r"^image s.png .*\n", "", whole, flags=re.M)
    staged.write(stored(staged), earlier)
    [note] = check(staged)
    assert note["rule"] == "baseline-partial" and "s.png was not compared" in note["message"]
    update(staged)
    assert stored(staged).read_text() == earlier
    update(staged, "--upgrade")
    assert stored(staged).read_text() == whole


@pytest.mark.parametrize("checker", DESKS)
def test_format_1_is_held_by_its_text(project, checker):
    shutil.copytree(FIXTURES / "frozen/0.1/project", project.root, dirs_exist_ok=True)
    shader = "shaders/slide.effect"
    text, before = (project.root / shader).read_text(), stored(project).read_text()
    assert [finding["rule"] for finding in check(project, shader)] == ["baseline-partial"]
    update(project, shader)
    assert stored(project).read_text() == before
    assert "the settings differ" in check(project, shader, "--set", "shift=1", status=1)[0]["message"]
    replace_in(project, shader, "128.0", "100.0")
    assert "the file was edited" in check(project, shader, status=1)[0]["message"]
    project.write(shader, text)
    update(project, shader, "--upgrade")
    after = stored(project).read_text()
    assert after.startswith("fxgate-baseline 2 shader\n") and picture_lines(after)[0] == picture_lines(before)[0]
    assert check(project, shader, env=checker) == []


def test_the_printed_hash_says_what_it_is_and_follows_every_edit(staged):
    def printed(*words):
        return staged.run("replay-hash", *SHORT, *words, env=NO_EGL)
    first, before = printed(), files_under(staged.root)
    assert re.fullmatch(r"[0-9a-f]{16}  a\.effect#programs\n", first.stdout) and "not of pixels" in first.stderr
    replace_in(staged, "a.effect", "CCEffect", "// A remark\nCCEffect")
    assert printed().stdout == first.stdout
    hashes = {first.stdout, printed("--set", "shift=1").stdout, printed("--fps", 30).stdout}
    for edit, _ in EDITS.values():
        edit(staged)
        hashes.add(printed().stdout)
        for name, content in before.items():
            staged.write(name, content)
    assert len(hashes) == 3 + len(EDITS)


@pytest.mark.parametrize("name", EDITS)
def test_diff_frames_names_an_edit_without_pictures(staged, name):
    edit, words = EDITS[name]
    commit(staged)
    for file in "a.effect", "s.png", "m.png":
        staged.write(f".old/{file}", (staged.root / file).read_bytes())
    for status, verdict in enumerate(["identical", "changed"]):
        for sides in (".old/a.effect", "a.effect"), ("--base", "HEAD", "a.effect"):
            printed = staged.run("diff-frames", *sides, status=status, env=NO_EGL).stdout
            document = report(staged, "diff-frames", *sides, "--tolerance", "color=1", status=status)
            [result] = conforming(document, "diff-frames-1")["results"]
            assert result["verdict"] == verdict and "no pictures were compared" in result["notes"][0]
            assert (words in printed) == (verdict == "changed")
        if status == 0:
            edit(staged)


@pytest.mark.parametrize("lack", LACKS)
def test_a_page_shows_only_the_pictures_that_there_are(shake, lack):
    shake.write("b.effect", SPRITE)
    for before, pictures in ("a.effect", 0), ("baselines/a.effect.baseline", 12):
        shake.run("diff-frames", before, "b.effect", "--html", "page.html", status=1, env=lack)
        page = (shake.root / "page.html").read_text(encoding="utf-8")
        assert "edited frag() in fs" in page and len(re.findall(r'"frame": ?\d+, ?"blob"', page)) == pictures


@pytest.mark.parametrize("lack", LACKS)
@pytest.mark.parametrize("paths", [["a.effect"], ["a.effect", "fx"], ["shaders"]])
def test_render_says_why_it_cannot_draw_and_what_can(project, paths, lack):
    project.plist("fx/hit.plist")
    for name in "a.effect", "shaders/b.effect", "shaders/c.effect":
        project.write(name, SPRITE)
    said = project.run("render", *paths, "--out", "out.png", *SHORT, status=2, env=lack).stderr
    assert "shaders cannot be drawn here" in said and "EGL" in said.splitlines()[0]
    assert said.count("the npm, Windows and static packages draw no shaders") == 1 and "apt-get install libegl1" in said
    assert not (project.root / "out.png").exists()


def test_a_broken_shader_still_fails_a_sheet(creator):
    creator.write("assets/plain.effect", edited("* tint", "* hue"))
    assert "error[shader-compile]" in creator.run("render", "--out", "out.png", *SHORT, status=1, env=NO_EGL).stderr


def test_a_whole_project_without_egl(creator):
    def run(*words):
        return creator.run(*words, env=NO_EGL)
    assert "1 effect, 2 shaders checked for creator-3 (Cocos Creator 3.8.5): 0 errors" in run("validate").stdout
    assert "3 added; 3 baselines changed" in update(creator, *SHORT)
    assert check(creator) == []
    commit(creator)
    assert "3 identical" in run("diff-frames", "--base", "HEAD", *SHORT).stdout
    hashes = run("replay-hash", *SHORT)
    assert [line.split()[1] for line in hashes.stdout.splitlines()] == [
        "assets/foggy.effect#programs", "assets/hit.plist", "assets/plain.effect#programs"]
    assert hashes.stderr.count("not of pixels") == 1
    assert [result["path"] for result in report(creator, "stats", *SHORT)["results"]] == ["assets/hit.plist"]
    sheet = run("render", "--out", "out.png", "--verbose", *SHORT)
    assert sheet.stdout == "wrote out.png: 1 picture\n" and sheet.stderr.count("it is not drawn") == 2


@pytest.mark.draws
def test_a_sheet_leaves_out_a_shader_that_needs_the_editor_unless_it_is_named(creator):
    done = creator.run("render", "--out", "out.png", *SHORT)
    assert done.stdout == "wrote out.png: 2 pictures\n"
    assert re.search(r"foggy.effect:.* note.* not drawn, because it needs the engine's chunk legacy/fog-fs",
                     done.stderr)
    named = creator.run("render", "assets/foggy.effect", "--out", "out.png", *SHORT, status=1)
    assert "error[shader-not-compiled]" in named.stderr
