"""Paths, names and open files as Windows has them. Wine's drive Z: is the root folder."""
import contextlib
import json
import os
import subprocess
from pathlib import Path

import pytest
from conftest import BINARY, only_on, run, tools

pytestmark = only_on("windows")


def typed(path):
    return "Z:" + str(path).replace("/", "\\")


@contextlib.contextmanager
def held(project, name, sharing):
    with subprocess.Popen(["wine", "hold.exe", name, str(sharing)], cwd=project.root, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        yield


def test_every_way_to_type_a_path_gives_one_report(project):
    project.plist("特效 fx/Hit.plist", textureFileName="gone.png")
    folder = typed(project.root / "特效 fx")
    wanted = project.json("validate", "特效 fx/Hit.plist", status=1)
    assert [finding["path"] for finding in wanted["findings"]] == ["特效 fx/Hit.plist"]
    for path in ("特效 fx\\Hit.plist", "特效 fx\\", '特效 fx"', folder, "z" + folder[1:], folder[2:], "\\\\?\\" + folder,
                 folder.replace("\\tmp\\", "\\TMP\\"), folder.upper(), "Z:特效 fx",
                 "特效 fx\\*.PLIST", "特效 fx\\H?t.*"):
        assert project.json("validate", path, status=1) == wanted, path


def test_no_drive_or_backslash_reaches_a_file(project):
    project.plist("fx/a.plist")
    project.write("art/dot.png", (project.root / "fx/dot.png").read_bytes())
    project.write("fx/b.effect", (tools.ROOT / "examples/shaders/hit-shake.effect").read_bytes())

    def recorded(spell):
        project.run("replay-hash", "--update", spell("fx"), "--baselines", spell("out/base"), "--sprite",
                    spell("art/dot.png"), "--textures", spell("art"))
        project.run("validate", spell("fx"), "--report", "sarif=" + spell("out/a.sarif"))
        files = tools.files_under(project.root / "out")
        subprocess.run(["rm", "-r", project.root / "out"], check=True)
        return files

    plain = recorded(str)
    assert len(plain) == 3 and not any(b"\r" in content for content in plain.values())
    assert recorded(lambda path: typed(project.root / path)) == plain


def test_a_project_on_another_drive(project):
    """Wine's C: is a folder of its own."""
    game = tools.Project(Path(os.environ["WINEPREFIX"], "drive_c/My Game"))
    game.plist("fx/a.plist")
    game.write("fxgate.toml", "")
    project.run("replay-hash", "--update", "--config", "C:\\My Game\\fxgate.toml", "C:\\My Game\\fx")
    assert list(tools.files_under(game.root / "baselines")) == ["fx/a.plist.baseline"]
    assert game.run("replay-hash", "--check").stdout.endswith("1 identical\n")


def test_letter_case_counts_as_on_a_phone(project):
    project.plist("fx/hit.plist", textureFileName="Dot.png")
    assert [finding["rule"] for finding in project.json("validate", status=1)["findings"]] == ["texture-case"]
    project.plist("fx/hit.plist")
    project.run("replay-hash", "--update", "FX\\HIT.plist")
    assert list(tools.files_under(project.root / "baselines")) == ["fx/hit.plist.baseline"]


@pytest.mark.parametrize("name", ["a?.png", "aux.png", "out.\\a.png", "a:b.png", "x|y\\a.png"])
def test_a_forbidden_name_is_refused(project, name):
    project.plist("a.plist")
    before = tools.files_under(project.root)
    assert "Windows forbids the name" in project.run("render", "a.plist", "--out", name, status=2).stderr
    assert tools.files_under(project.root) == before


def test_a_linked_folder_is_neither_walked_for_ever_nor_emptied(project, tmp_path_factory):
    """Wine shows a link to a folder as a junction."""
    outside = tools.Project(tmp_path_factory.mktemp("outside"))
    outside.plist("a.plist")
    project.plist("fx/a.plist")
    for name, target in {"here": ".", "up": "..", "out": outside.root}.items():
        (project.root / "fx" / name).symlink_to(target)
    for words in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "first"]):
        tools.git(project, *words)
    (finding,) = project.json("validate", "fx", status=1)["findings"]
    assert finding["path"] == "fx/out" and "leads out of the project" in finding["message"]
    (project.root / "fx/out").unlink()
    assert "1 identical" in project.run("diff-frames", "--base", "HEAD", "fx", status=None).stdout
    assert sorted(tools.files_under(outside.root)) == ["a.plist", "dot.png"]


def test_an_installed_editor_is_found(project):
    chunks = "drive_c/ProgramData/cocos/editors/Creator/3.8.1/resources/resources/3d/engine/editor/assets/chunks"
    tools.Project(Path(os.environ["WINEPREFIX"])).write(f"{chunks}/own.chunk", "")
    project.write("package.json", {"creator": {"version": "3.8.1"}})
    project.write("assets/a.effect", (tools.ROOT / "examples/shaders/hit-shake.effect").read_bytes())
    assert "chunks of Cocos Creator 3.8.1 in C:/ProgramData" in project.run("validate", status=None).stderr


def test_devices(project):
    project.plist("a.plist")
    project.run("validate", "--report", "json=NUL")
    log = project.run("validate", "--report", "json=/dev/stderr").stderr
    assert json.loads(log[log.index("{"):])["summary"]["effects"] == 1
    assert sorted(tools.files_under(project.root)) == ["a.plist", "dot.png"]


def test_long_paths_work_and_long_names_are_refused(project):
    deep = "/".join(["a long name of a folder" * 3] * 6)
    project.plist(f"{deep}/a.plist")
    project.run("replay-hash", "--update")
    assert (project.root / f"baselines/{deep}/a.plist.baseline").exists()
    project.run("replay-hash", "--check", typed(project.root / deep))
    assert "File name too long" in project.run("render", "--out", "a" * 300 + ".png", status=2).stderr


def test_a_file_that_another_program_holds(project):
    project.plist("a.plist")
    project.run("replay-hash", "--update")
    with held(project, "a.plist", 0):
        assert "another program has it open" in project.run("validate", status=1).stdout
    project.plist("a.plist", speed=500.0)
    before = tools.files_under(project.root)
    with held(project, "baselines\\a.plist.baseline", 1):
        status, out, log = run(BINARY, project.root, "replay-hash", "--update")
    assert status == 2 and b"cannot write baselines/a.plist.baseline: another program has it open" in out + log
    assert tools.files_under(project.root) == before
