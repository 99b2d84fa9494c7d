"""Recognising a game's project, what a run with no path takes, and fxgate init."""
import plistlib
import shutil
import tomllib

import pytest
from conftest import CASES, Project, conforming, files_under, git, plain_plist


def creator3(version):
    return {"package.json": {"name": "game", "creator": {"version": version}}}


def creator2(version=None):
    return {"project.json": {"engine": "cocos-creator-js", **({"version": version} if version else {})}}


def header(digits):
    return f"// 0x00 HI ME LO\r\n#define COCOS2D_VERSION 0x{digits}\r\n"


def make(project, files, under=""):
    for name, content in files.items():
        project.write(under + name, content)


def checked(project, *words):
    """The files that replay-hash plays."""
    return [line.split(None, 1)[1] for line in project.run("replay-hash", "--frames", 2, *words).stdout.splitlines()]


@pytest.mark.parametrize("files, folder, engine, target", [
    (creator3("3.8.4"), "assets", "Cocos Creator 3.8.4", "creator-3"),
    (creator3("3.8.3"), "assets", "Cocos Creator 3.8.3", "creator-3-old"),
    (creator3("3.10.0"), "assets", "Cocos Creator 3.10.0", "creator-3"),
    ({"package.json": {"uuid": "1", "version": "3.1.0"}}, "assets", "Cocos Creator 3.1.0", "creator-3-old"),
    ({"package.json": '\ufeff{"creator": {"version": "3.8.5"},\n<<<<<<< HEAD'}, "assets", "Cocos Creator 3.8.5",
     "creator-3"),
    (creator2("2.4.13"), "assets", "Cocos Creator 2.4.13", "creator-2"),
    ({**creator2("2.4.3"), "package.json": {"version": "3.0.0"}}, "assets", "Cocos Creator 2.4.3", "creator-2-old"),
    (creator2(), "assets", "Cocos Creator 2", "creator-2-old"),
    ({".cocos-project.json": {"engine_version": "cocos2d-x-4.0"}}, "Resources", "Cocos2d-x 4.0", "cocos2d-x-4"),
    ({".cocos-project.json": {"engine_version": "cocos2d-x-3.2"}, "cocos2d/cocos/cocos2d.h": header("00040000")},
     "Resources", "Cocos2d-x 4.0.0", "cocos2d-x-4"),
    ({"frameworks/cocos2d-x/cocos/cocos2d.h": header("00031702"), "src/main.lua": ""}, "res", "Cocos2d-x 3.17.2",
     "cocos2d-x-3"),
    ({"src/main.lua": "cc.Director"}, "res", "Cocos2d-x", "cocos2d-x-3"),
    ({"Classes/AppDelegate.cpp": "USING_NS_CC;", "libs/cocos2dx/include/cocos2d.h": header("00020100")}, "Resources",
     "Cocos2d-x 2.1.0", "cocos2d-x-2"),
    ({"Classes/AppDelegate.cpp": "cocos2d::CCDirector::sharedDirector();"}, "Resources", "Cocos2d-x 2", "cocos2d-x-2"),
    ({".axproj": "engine_version=2.3.1\nproject_type=cpp\n"}, "Content", "Axmol 2.3.1", "axmol"),
    ({"Source/AppDelegate.cpp": ""}, "Content", "Axmol", "axmol"),
    ({"cocos2d/cocos/cocos2d.h": header("00040000")}, "Resources", "Cocos2d-x 4.0.0", "cocos2d-x-4"),
    ({"Classes/app/AppDelegate.cpp": ""}, "Resources", "Cocos2d-x", "cocos2d-x-3"),
    ({"project.json": {"project_type": "javascript"}}, "res", "Cocos2d-x", "cocos2d-x-3"),
    ({"main.lua": "acc.x = glove.x"}, ".", "Solar2D", "cocos2d-x-3")])
def test_the_engine_is_recognised(project, files, folder, engine, target):
    make(project, files)
    project.plist(f"{folder}/a.plist")
    report = conforming(project.json("validate"), "report-1")
    assert report["target"] == target and report["summary"]["effects"] == 1
    assert report["projects"] == [{"path": ".", "engine": engine, "target": target}]
    assert f"1 effect checked for {target} ({engine}): " in project.run("validate").stdout
    assert project.run("validate", "--verbose").stderr.startswith(f"recognised {engine}: target {target}\n")


@pytest.mark.parametrize("files", [
    {}, {"main.lua": "function love.draw() end"}, {"package.json": {"version": "3.8.5"}, "assets/x": ""},
    {"package.json": "[", "project.json": b"\0\xff", "assets/x": ""}])
def test_elsewhere_it_takes_the_working_folder(project, files):
    make(project, files)
    project.plist("build/a.plist")
    report = project.json("validate")
    assert (report["target"], report["projects"], report["summary"]["effects"]) == ("cocos2d-x-3", [], 1)


def test_a_game_above_the_repository_is_not_its_game(project):
    project.write("main.lua", "")
    project.plist("inner/a.plist")
    inner = Project(project.root / "inner")
    assert inner.json("validate")["projects"] == [{"path": "..", "engine": "Solar2D", "target": "cocos2d-x-3"}]
    git(inner, "init")
    assert inner.json("validate")["projects"] == []


def test_each_file_plays_on_its_own_games_engine(project):
    make(project, creator3("3.8.5"), "new/")
    make(project, {".cocos-project.json": {}}, "old/")
    for name in ("new/assets/a.plist", "old/Resources/a.plist"):
        project.plist(name, yCoordFlipped=-1)
    project.plist("loose/a.plist", yCoordFlipped=-1)
    done = project.run("replay-hash", "new", "old", "--verbose")
    hashes = [project.run("replay-hash", "loose", "--target", target).stdout[:16]
              for target in ("creator-3", "cocos2d-x-3")]
    assert [line[:16] for line in done.stdout.splitlines()] == hashes and hashes[0] != hashes[1]
    assert "recognised 2 projects of Cocos Creator and Cocos2d-x: target cocos2d-x-3 and creator-3\n" in done.stderr


def test_creators_caches_are_skipped(project):
    make(project, creator3("3.8.5"))
    for folder in ("assets/build", "library", "temp", "build/web", "native", "art", "extensions/x", "."):
        project.plist(f"{folder}/a.plist")
    assert checked(project) == ["assets/build/a.plist"]
    assert checked(project, ".") == ["a.plist", "art/a.plist", "assets/build/a.plist", "extensions/x/a.plist"]
    assert checked(project, "library") == ["library/a.plist"]
    project.write("fxgate.toml", 'include = ["art", "build/web"]')
    assert checked(project) == ["art/a.plist", "build/web/a.plist"]


def test_build_output_and_the_engines_samples_are_skipped(project):
    make(project, {".cocos-project.json": {}, "cocos2d/cocos/cocos2d.h": "", "out/CMakeCache.txt": "",
                   "tools/fxgate/include/fxgate/fxgate.h": ""})
    for folder in ("Resources/bin", "bin", "out", "cocos2d/tests/Resources", "proj.android/app/assets",
                   "proj.win32/Debug.win32", "proj.win32/x64/Debug", "android/app/build/intermediates/assets",
                   "tools/fxgate/tests"):
        project.plist(f"{folder}/a.plist")
    assert checked(project) == ["Resources/bin/a.plist"]


def test_a_game_inside_the_tree_of_cocos2dx_2(project):
    make(project, {"cocos2dx/include/cocos2d.h": header("00020206"),
                   "projects/Game/Classes/AppDelegate.cpp": "USING_NS_CC;"})
    project.plist("projects/Game/Resources/a.plist")
    project.plist("samples/Cpp/Resources/a.plist")
    assert checked(project) == ["projects/Game/Resources/a.plist"]
    assert project.json("validate")["target"] == "cocos2d-x-2"


def test_a_walk_finds_each_sort_of_effect_among_large_data(project):
    padding = {"notes": "x" * 2000}
    project.write("data.json", padding)
    project.write("designer.json", {**padding, "startColorRed": 1, "emitterType": 0, "yCoordFlipped": 1})
    project.write("own.json", {**padding, "version": 2, "emitters": []})
    project.write("wide.json", (project.root / "own.json").read_text().encode("utf-16-le"))
    project.write("named.FX.json", padding)
    project.write("level.json", {**padding, "version": 1, "timeline": [{"effect": "own.json"}]})
    summary = project.json("validate", status=1)["summary"]
    assert (summary["effects"], summary["scenes"], summary["skipped"]) == (4, 1, 1)


def test_flags_settings_and_baselines_win(project):
    project.plist("assets/a.plist", yCoordFlipped=-1)
    project.plist("library/a.plist")
    project.run("replay-hash", "--update", ".")
    before = files_under(project.root / "baselines")
    make(project, creator3("3.8.5"))
    assert [(f["rule"], f["severity"]) for f in project.json("replay-hash", "--check")["findings"]] == [
        ("baseline-unchecked", "note")]
    project.run("replay-hash", "--update", "--prune")
    assert files_under(project.root / "baselines") == before
    project.run("replay-hash", "--check", "--target", "creator-3", status=1)
    assert project.json("validate", "--target", "axmol")["target"] == "axmol"
    for target in ("cocos2d-x-3", "cocos2d-x-4"):
        project.write("fxgate.toml", f'target = "{target}"')
        assert project.json("validate")["projects"][0]["target"] == target


def test_an_image_accepted_as_missing_stays_accepted_once_the_game_shows_its_case(project):
    project.write("fx/a.json", plistlib.loads(plain_plist(textureFileName="Dot.png")))
    shutil.copy(CASES / "dot.png", project.root)
    project.run("validate", "--accept")
    project.write("main.lua", "")
    assert project.json("validate")["summary"]["accepted"] == 1
    findings = project.json("validate", "--ignore-accepted", status=1)["findings"]
    assert [each["rule"] for each in findings if each["severity"] == "error"] == ["texture-case"]


def test_solar2ds_absolute_position_is_part_of_an_effect(project):
    settings = plistlib.loads(plain_plist())
    shutil.copy(CASES / "dot.png", project.root)
    project.write("a.json", {**settings, "absolutePosition": True})
    project.run("replay-hash", "--update", "a.json")
    project.run("replay-hash", "--update", "a.json", "--simulation", 1, "--baselines", "old")
    assert "absolutePosition" not in (project.root / "old/a.json.baseline").read_text()
    for words in ((), ("--simulation", "latest")):
        project.run("replay-hash", "--check", "a.json", "--baselines", "old", *words)
    project.write("a.json", {**settings, "absolutePosition": False})
    assert "absolutePosition true -> false" in project.run("replay-hash", "--check", "a.json", status=1).stdout


def test_both_sides_of_a_comparison_play_on_todays_engine(project):
    project.plist("game/assets/a.plist", yCoordFlipped=-1)
    shutil.copytree(project.root / "game/assets", project.root / "copy")
    game = Project(project.root / "game")
    git(game, "init")
    git(game, "add", ".")
    git(game, "commit", "-m", "one")
    make(game, creator3("3.8.5"))
    for words in (("../copy", "assets"), ("assets/a.plist", "../copy/a.plist"), ("--base", "HEAD")):
        assert [result["verdict"] for result in game.json("diff-frames", *words)["results"]] == ["identical"]
    game.plist("assets/a.plist", yCoordFlipped=1)
    game.run("diff-frames", "--base", "HEAD")
    game.run("diff-frames", "--base", "HEAD", "--target", "axmol", status=1)
    assert "needs PATH" in game.run("diff-frames", status=2).stderr


def test_init_writes_what_it_found(project):
    git(project, "init")
    make(project, creator2("2.4.13"), "my game/")
    project.plist("my game/assets/a.plist")
    game = Project(project.root / "my game")
    assert "wrote ../.github/workflows/effects.yml" in game.run("init").stdout
    settings = conforming(tomllib.loads((game.root / "fxgate.toml").read_text()), "settings-1")
    assert settings == {"version": 1, "target": "creator-2"}
    assert 'GAME: "my game"' in (project.root / ".github/workflows/effects.yml").read_text()
    game.run("validate", "--accept")
    game.run("replay-hash", "--update")
    game.run("replay-hash", "--check")


def test_init_advises_accepting_findings_until_that_is_done(project):
    project.plist("a.plist", textureFileName="gone.png", textureImageData="")
    assert "validate --accept" in project.run("init").stdout
    project.run("validate", "--accept")
    said = project.run("init").stdout
    assert "kept  fxgate.toml" in said and "--accept" not in said


def test_init_says_where_the_pipeline_looks_for_fxgate(project):
    said = project.run("init").stdout
    pipeline = (project.root / ".github/workflows/effects.yml").read_text()
    assert "package as tools/fxgate.tar.gz" in said and "FXGATE_PACKAGE: tools/fxgate.tar.gz" in pipeline
    project.write("tools/fxgate.tar.gz", "")
    assert "needs fxgate" not in project.run("init").stdout


@pytest.mark.parametrize("service, path", [("github", ".github/workflows/effects.yml"), ("gitlab", ".gitlab-ci.yml")])
def test_init_gates_on_baselines_only_where_there_are_some(project, service, path):
    project.plist("a.plist")
    project.run("init", "--ci", service)
    assert "diff-frames --base" in (project.root / path).read_text()
    (project.root / path).unlink()
    project.run("replay-hash", "--update")
    project.run("init", "--ci", service)
    assert "replay-hash --check" in (project.root / path).read_text()


def test_init_replaces_nothing(project):
    make(project, {".gitlab-ci.yml": "test: {}\n", "fxgate.toml": "# mine\n"})
    before = files_under(project.root)
    said = project.run("init").stdout
    assert "kept  fxgate.toml" in said and "include: .gitlab/fxgate.yml" in said
    after = files_under(project.root)
    assert "fxgate validate" in after.pop(".gitlab/fxgate.yml").decode() and after == before


def test_init_names_no_target_for_games_that_differ(project):
    make(project, {**creator2("2.4.13"), "assets/x": ""}, "a/")
    make(project, {**creator3("3.8.5"), "assets/x": ""}, "b/")
    project.run("init", "--ci", "none")
    assert tomllib.loads((project.root / "fxgate.toml").read_text()) == {"version": 1}
    assert not (project.root / ".github").exists()


def test_init_puts_no_expression_into_a_pipeline(project):
    git(project, "init")
    project.plist("${{ secrets.KEY }}/a.plist")
    game = Project(project.root / "${{ secrets.KEY }}")
    assert "cannot name the folder" in game.run("init", status=2).stderr
    assert not (project.root / ".github").exists() and not (game.root / "fxgate.toml").exists()
