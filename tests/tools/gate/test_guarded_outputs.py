"""An output replaces an earlier one or an empty file, and never an input or anything else of the user's."""
import os
import struct
import subprocess

import pytest
from conftest import BINARY, CASES, DESK, encoded, files_under
from limit_support import effect, emitter
from PIL import Image
from scene_support import burning, write_scene

STYLES = ["text", "json", "sarif", "junit", "github", "gitlab", "markdown"]
SMALL = ["--size", 32, "--frames", 10]
# The words of each, with {} for the path, and the ending that the path needs.
OUTPUTS = {
    "report": (["validate", "a.plist", "--report", "json={}"], ".json"),
    "check-report": (["replay-hash", "a.plist", "--check", "--allow", "added", "--report", "text={}"], ".txt"),
    "dump": (["replay-hash", "a.plist", "--frames", 5, "--dump", "{}"], ".csv"),
    "state": (["replay-hash", "level.scene.json", "--save-state", "{}"], ".json"),
    "gallery": (["stats", "a.plist", "--frames", 5, "--html", "{}"], ".html"),
    "page": (["diff-frames", "a.plist", "a.plist", "--frames", 5, "--html", "{}"], ".html"),
    "plot": (["diff-frames", "a.plist", "a.plist", "--frames", 5, "--plot", "{}"], ".png"),
    "still": (["render", "a.plist", *SMALL, "--out", "{}"], ".png"),
    "gif": (["render", "a.plist", *SMALL, "--out", "{}"], ".gif"),
    "apng": (["render", "a.plist", *SMALL, "--out", "{}"], ".apng"),
}
each_output = pytest.mark.parametrize("name", OUTPUTS)


@pytest.fixture
def stocked(project):
    project.plist("a.plist")
    write_scene(project, burning(0.2))
    return project


def run(project, name, stem, status=0):
    words, ending = OUTPUTS[name]
    return project.run(*(str(word).replace("{}", stem + ending) for word in words), status=status)


def refusal(project, *words):
    before = files_under(project.root)
    done = project.run(*words, status=2)
    assert files_under(project.root) == before
    return done.stderr


def refused(project, name, stem):
    before = files_under(project.root)
    done = run(project, name, stem, status=2)
    assert files_under(project.root) == before and not done.stdout and stem in done.stderr
    return done.stderr


@each_output
def test_an_empty_file_and_an_earlier_output_are_replaced_with_their_permissions(stocked, name):
    path = stocked.write("out" + OUTPUTS[name][1], "")
    path.chmod(0o640)
    run(stocked, name, "out")
    first = path.read_bytes()
    stocked.plist("a.plist", maxParticles=7)
    inode = path.stat().st_ino
    run(stocked, name, "out")
    assert first and path.stat().st_ino != inode and (DESK == "windows" or path.stat().st_mode & 0o777 == 0o640)


@each_output
def test_a_file_of_another_kind_stays(stocked, name):
    opaque = Image.new("RGBA", (8, 8), (16, 18, 24, 255))
    for content in ["my notes\n", effect(emitter()), (CASES / "dot.png").read_bytes(), encoded(opaque),
                    encoded(opaque, "GIF"), "<!DOCTYPE html><title>fxgate</title>", "frame,id,x,y\n1,0,0,0\n"]:
        stocked.write("mine" + OUTPUTS[name][1], content)
        assert "which is not" in refused(stocked, name, "mine")


@each_output
def test_read_only_files_and_links_are_respected(stocked, name):
    ending = OUTPUTS[name][1]
    real, link = stocked.write("real" + ending, ""), stocked.root / f"link{ending}"
    link.symlink_to(real.name)
    run(stocked, name, "link")
    assert link.is_symlink() and real.read_bytes()
    real.chmod(0o444)
    assert "read-only" in refused(stocked, name, "real") and "read-only" in refused(stocked, name, "link")
    real.chmod(0o644)
    os.link(real, stocked.root / "twin")
    assert "hard link" in refused(stocked, name, "real")
    real.unlink()
    assert "leads to no file" in refused(stocked, name, "link") and link.is_symlink()


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("texture, status", [("dot.png", 0), ("absent.png", 1)])
def test_a_report_replaces_an_earlier_one_in_the_folder_that_is_checked(project, style, texture, status):
    project.plist("a.plist", textureFileName=texture)
    path = project.write("report.json", "")
    for _ in range(2):
        printed = project.run("validate", ".", "--format", style, "--report", f"{style}=report.json", status=status)
    assert path.read_text() == printed.stdout != ""


@pytest.mark.parametrize("content", [
    "to do\n1 effect checked: 0 errors, 0 warnings\n", "1 effect checked: 0 errors, 0 warnings\nand my remarks\n",
    '[{"description": "x", "check_name": "no-unused-vars"}]', '{"version": 1, "findings": []}',
    '{"$schema": "sarif", "runs": [{"tool": {"driver": {"name": "other"}}}]}', "## fxgate notes\n",
    '<?xml version="1.0" encoding="UTF-8"?><testsuites name="unit"/>'])
def test_what_only_resembles_a_report_stays(stocked, content):
    stocked.write("mine", content)
    assert "is not a report" in refusal(stocked, "validate", "a.plist", "--report", "text=mine")


@pytest.mark.parametrize("spelling", ["{}", "./sub/../{}", "link", "here/{}"])
def test_an_input_of_the_outputs_own_kind_stays_by_any_spelling(stocked, spelling):
    stocked.run("replay-hash", "a.plist", "--frames", 5, "--dump", "a.csv")
    stocked.run("render", "a.plist", *SMALL, "--out", "a.png")
    stocked.plist("b.plist", textureFileName="a.png")
    (stocked.root / "sub").mkdir()
    (stocked.root / "here").symlink_to(".")
    for ending in (".csv", ".png"):
        (stocked.root / f"link{ending}").symlink_to(f"a{ending}")
    dump, picture = (spelling.format("a") + ending for ending in (".csv", ".png"))
    assert "is an input" in refusal(stocked, "replay-hash", "a.csv", "--dump", dump)
    assert "is where an effect looks" in refusal(stocked, "render", "b.plist", *SMALL, "--out", picture)


@pytest.mark.parametrize("name", ["fxgate.toml", "fxgate-accepted.json", "empty.fx.json"])
def test_an_empty_input_stays_and_no_other_report_is_written(stocked, name):
    stocked.write(name, "")
    said = refusal(stocked, "validate", ".", "--report", "junit=new.xml", "--report", f"json={name}")
    assert f"{name}, which is an input" in said


def test_empty_settings_are_not_taken_for_accepted_findings(stocked):
    stocked.write("fxgate.toml", "")
    assert "accepted findings" in refusal(stocked, "validate", ".", "--accept", "--accepted", "fxgate.toml")


def test_two_outputs_do_not_share_a_path(stocked):
    (stocked.root / "here").symlink_to(".")
    assert "twice" in refusal(stocked, "validate", "a.plist", "--report", "json=x", "--report", "sarif=here/x")
    assert "both name" in refusal(stocked, "replay-hash", "level.scene.json", "--dump", "x", "--save-state", "./x")
    assert "both name" in refusal(stocked, "diff-frames", "a.plist", "a.plist", "--html", "x", "--plot", "x")
    assert "is an input" in refusal(stocked, "validate", "a.plist", "--accept", "--accepted", "x", "--report", "json=x")


@pytest.mark.parametrize("path", ["/dev/stdout", pytest.param("/dev/fd/1", marks=pytest.mark.posix)])
def test_standard_output_may_be_a_log_that_the_shell_appends_to(stocked, path):
    log = stocked.write("log", "earlier\n")
    with log.open("a") as stream:
        subprocess.run([BINARY, "validate", "a.plist", "--report", f"junit={path}", "--report", "json=/dev/null"],
                       cwd=stocked.root, stdout=stream, check=True)
    assert log.read_text().startswith("earlier\n") and "<testsuites" in log.read_text()


def unsigned(png):
    """As release 0.1 wrote it."""
    length = struct.unpack(">I", png[33:37])[0]
    assert png[37:41 + length] == b"tEXtSoftware\0fxgate"
    return png[:33] + png[45 + length:]


@pytest.mark.parametrize("words", [[], ["--background", "light"], ["--background", "checked"], ["--sheet"],
                                   ["--overdraw"], ["--animate"]], ids=" ".join)
def test_a_picture_of_the_first_release_is_replaced(stocked, words):
    command = ["render", "a.plist", "--size", 64, "--frames", 10, *words, "--out", "a.png"]
    stocked.run(*command)
    signed = (stocked.root / "a.png").read_bytes()
    path = stocked.write("a.png", unsigned(signed))
    stocked.run(*command)
    assert path.read_bytes() == signed


def test_a_texture_that_a_conversion_wrote_is_no_picture(project):
    project.write("glow.png", encoded(Image.radial_gradient("L").convert("RGBA")))
    project.write("a.fx.json", effect(emitter(texture={"file": "glow.png"}, life=0.1)))
    project.run("export-plist", "a.fx.json", "--out", "out", "--allow-loss", "--frames", 5)
    texture, = (project.root / "out").glob("*.png")
    assert "is not a picture" in refusal(project, "render", "a.fx.json", *SMALL, "--out", texture)
