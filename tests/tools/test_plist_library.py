"""Builds games against fxgate::plist, as it is installed."""
import os
import re
import shutil

import pytest
from conftest import CASES, ROOT, plain_plist
from test_embedding import build, prefix, run  # noqa: F401

pytestmark = pytest.mark.source
SOURCES = ROOT / "tests/external/node"


@pytest.fixture(scope="module")
def hashes(prefix, tmp_path_factory):  # noqa: F811
    program = tmp_path_factory.mktemp("hashes") / "hashes"
    folder = str(next(prefix.rglob("fxgate-plist.pc")).parent)
    flags = run("pkg-config", "--cflags", "--libs", "fxgate-plist", PKG_CONFIG_PATH=folder).stdout.split()
    run(os.environ.get("CC", "cc"), "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror",
        *os.environ.get("CFLAGS", "").split(), SOURCES / "hashes.c", "-o", program, *flags)
    return program


@pytest.mark.parametrize("target", ["cocos2d-x-2", "cocos2d-x-3", "axmol", "creator-2", "creator-3"])
def test_a_c_program_gets_the_tools_hashes(project, hashes, target):
    shutil.copytree(ROOT / "examples/effects/legacy", project.root, dirs_exist_ok=True)
    for name in ["binary.plist", "plain.json", "plain.pex", "own-rate.plist", "loose-values.plist", "v1.fx.json"]:
        shutil.copy(CASES / name, project.root)
    names = sorted(file.name for file in project.root.iterdir() if file.suffix in (".plist", ".pex", ".json"))
    played = run(hashes, target, *names, cwd=project.root).stdout.split()
    checked = project.run("replay-hash", "--target", target, *names).stdout.split()
    assert len(played) == 2 * 10 and played == checked


def test_errors_are_those_of_the_command_line(project, hashes):
    shutil.copy(CASES / "cut-short.plist", project.root)
    message = run(hashes, "axmol", "cut-short.plist", cwd=project.root).stderr
    assert "error[" in message and message in project.run("validate", ".", status=1).stdout


def test_the_runtime_needs_nothing_of_it_and_it_needs_no_codec(prefix):  # noqa: F811
    def wanted(archive):
        return run("nm", "--demangle", "--undefined-only", next(prefix.rglob(archive))).stdout

    assert not re.search(r"pugi::|inflate|legacy::", wanted("libfxgate.a"))
    assert "inflateEnd" in wanted("libfxgate-plist.a")
    assert not re.search(r"iconv|libdeflate|png_|TIFF|creator::", wanted("libfxgate-plist.a"))


def test_a_game_in_cxx11_finds_the_component(project, prefix):  # noqa: F811
    project.write("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.22)
        project(game CXX)
        set(CMAKE_CXX_STANDARD 11)
        find_package(fxgate REQUIRED COMPONENTS plist)
        add_executable(game "{SOURCES}/game.cpp")
        target_link_libraries(game fxgate::plist)""")
    one_a_frame = plain_plist(maxParticles=120, particleLifespan=2.0, particleLifespanVariance=0.0, duration=-1.0)
    assert run(build(project.root, prefix, "game") / "game", project.write("a.plist", one_a_frame)).stdout == "60\n"
