"""No edit of a shader passes unseen: with pictures, in git, across machines, and against baselines of format 1."""
import shutil

import pytest

from conftest import FIXTURES, git
from shader_support import SPRITE, edited, in_fragment

FLASH = in_fragment("\n#if USE_FLASH\ncolor = vec4(0.75);\n#endif", "#include <cc-global>")
SHORT = ("--frames", 2)
UNSEEN = {
    "other variant": ("0.75", "0.25", "edited frag() in fs, under #if USE_FLASH"),
    "input that is white": ("color * tint", "color", "edited frag() in fs"),
    "late moment": ("return color", "if (cc_time.x > 1.5) discard; return color", "edited frag() in fs"),
    "state": ("depthTest: false", "depthTest: false\n        depthWrite: false", "depthWrite true -> false"),
}


def baseline(project):
    return project.root / "baselines/a.effect.baseline"


def engine(project):
    """Chunks for SPRITE that draw darker than the stand-ins."""
    project.write("engine/chunks/builtin/uniforms/cc-global.chunk",
                  "#pragma define-meta CC_ANY\nuniform CCGlobal { mat4 cc_matViewProj; };\n")
    return project.write("engine/chunks/builtin/internal/sprite-texture.chunk",
                         "uniform sampler2D cc_spriteTexture;\n#define texture(a, b) (0.5 * texture(a, b))\n"
                         "#if CC_RARE\nconst float rare = 1.0;\n#endif\n")


@pytest.mark.parametrize("name", UNSEEN)
def test_an_edit_that_the_pictures_do_not_show_fails(project, name):
    old, new, words = UNSEEN[name]
    project.write("a.effect", FLASH)
    project.run("replay-hash", "a.effect", "--update", *SHORT)
    git(project, "init", "-q")
    git(project, "add", "-A")
    git(project, "commit", "-qm", "first")
    shutil.copyfile(baseline(project), project.root / "old.baseline")
    project.write("a.effect", edited(old, new, text=FLASH))
    assert words in project.run("replay-hash", "a.effect", "--check", status=1).stdout
    assert words in project.run("diff-frames", "--base", "HEAD", "a.effect", *SHORT, status=1).stdout
    project.run("replay-hash", "a.effect", "--update")
    assert words in project.run("diff-frames", "old.baseline", baseline(project), status=1).stdout


@pytest.mark.draws
def test_a_comment_changes_nothing_and_a_number_few_lines(project):
    project.write("a.effect", FLASH)
    project.run("replay-hash", "a.effect", "--update", "--frames", 12)
    before = baseline(project).read_text()
    assert "state properties.shift.value 0\n" in before
    project.write("a.effect", "// A remark\n" + FLASH.replace("\n", "\r\n"))
    assert project.json("replay-hash", "a.effect", "--check")["findings"] == []
    project.write("a.effect", edited("value: 0 ", "value: 9 ", text=FLASH))
    project.run("replay-hash", "a.effect", "--update")
    lines = zip(before.splitlines(), baseline(project).read_text().splitlines(), strict=True)
    assert [was.split()[0] for was, now in lines if was != now] == ["state", "png"]


@pytest.mark.draws
def test_a_tolerance_passes_one_edit_that_it_has_measured(project):
    project.write("a.effect", FLASH)
    dimmer = edited("1, 1, 1, 1", "1, 0.96, 1, 1", text=FLASH)
    hidden = ("0.75", "0.25")
    for text, verdict in [(dimmer, "close"), (edited(*hidden, text=dimmer), "changed"),
                          (edited(*hidden, text=FLASH), "changed")]:
        project.write("b.effect", text)
        [result] = project.json("diff-frames", "a.effect", "b.effect", *SHORT, "--tolerance", "color=0.1",
                                status=None)["results"]
        assert result["verdict"] == verdict


@pytest.mark.parametrize("recorded, checked", [((), ("--engine", "engine")), (("--engine", "engine"), ())])
def test_only_one_machine_has_the_engine(project, recorded, checked):
    engine(project)
    project.write("a.effect", SPRITE)
    project.run("replay-hash", "a.effect", "--update", *SHORT, *recorded)
    before = baseline(project).read_text()
    assert project.json("replay-hash", "a.effect", "--check", *checked)["findings"] == []
    project.run("replay-hash", "a.effect", "--update", *checked)
    assert baseline(project).read_text() == before
    project.write("a.effect", edited("color * tint", "color"))
    project.run("replay-hash", "a.effect", "--check", *checked, status=1)
    assert ("no longer holds" in project.run("replay-hash", "a.effect", "--update", *checked).stdout) == bool(recorded)


def test_an_edit_in_a_chunk_of_the_engine_or_the_project(project):
    chunks = [engine(project), project.write("assets/chunks/own.chunk", "#if OWN\nconst float own = 1.0;\n#endif\n")]
    project.write("fxgate.toml", 'engine = "engine"\n')
    project.write("assets/fx/a.effect", in_fragment("", "#include <own>"))
    project.run("replay-hash", "assets/fx", "--update", *SHORT)
    git(project, "init", "-q")
    git(project, "add", "-A")
    git(project, "commit", "-qm", "first")
    for chunk, words in zip(chunks, ["chunk builtin/internal/sprite-texture differs", "in own, under #if OWN"]):
        chunk.write_text(chunk.read_text().replace("= 1.0", "= 2.0"))
        assert words in project.run("replay-hash", "assets/fx", "--check", status=1).stdout
        assert words in project.run("diff-frames", "--base", "HEAD", "assets/fx", *SHORT, status=1).stdout


def test_an_engine_that_git_does_not_hold_serves_both_sides(project):
    project.write("a.effect", SPRITE)
    git(project, "init", "-q")
    git(project, "add", "-A")
    git(project, "commit", "-qm", "first")
    engine(project)
    [result] = project.json("diff-frames", "--base", "HEAD", "a.effect", "--engine", "engine", *SHORT)["results"]
    assert result["verdict"] == "identical"


@pytest.mark.draws
def test_format_1_is_judged_on_its_pictures_and_kept_until_an_edit(project):
    shutil.copytree(FIXTURES / "frozen/0.1/project", project.root, dirs_exist_ok=True)
    shader, stored = project.root / "shaders/slide.effect", project.root / "recorded/shaders/slide.effect.baseline"
    text, before = shader.read_text(), stored.read_text()
    assert project.json("replay-hash", shader, "--check")["findings"] == []
    advice = project.run("replay-hash", shader, "--check").stderr
    assert "1 baseline holds less" in advice and "replay-hash --update --upgrade" in advice
    project.run("replay-hash", shader, "--update")
    assert stored.read_text() == before
    shader.write_text(text.replace("128.0", "100.0"))
    project.run("replay-hash", shader, "--check", status=1)
    shader.write_text(text.replace("depthTest: false", "depthTest: false, depthWrite: false"))
    [note] = project.json("replay-hash", shader, "--check")["findings"]
    assert note["rule"] == "baseline-outdated" and "format 1 holds only pictures" in note["message"]
    assert "states, other #if variants" in note["message"] and "diff-frames --base" in note["message"]
    for content, options in [(shader.read_text(), ()), (text, ("--upgrade",))]:
        shader.write_text(content)
        stored.write_text(before)
        project.run("replay-hash", shader, "--update", *options)
        assert stored.read_text().startswith("fxgate-baseline 2 shader\n")
        assert "flag --set shift=16" in stored.read_text()
