"""Installs the runtime, and builds programs against it outside the checkout."""
import json
import os
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, CASES, ROOT, conforming

pytestmark = pytest.mark.source
EXAMPLES = ROOT / "examples/embedding"


def run(*command, status=0, cwd=None, **environment):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, cwd=cwd,
                          env={**os.environ, **environment})
    assert done.returncode == status, done.stdout + done.stderr
    return done


def build(source, prefix, *targets):
    run("cmake", "-G", "Ninja", "-S", source, "-B", source / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", source / "build", "--target", *targets)
    return source / "build"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The package, moved after it was installed."""
    folder = tmp_path_factory.mktemp("package")
    run("cmake", "--install", BINARY.parent, "--component", "runtime", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def programs(prefix, tmp_path_factory):
    source = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("game") / "embedding")
    return build(source, prefix, "play", "turrets", "dump_simulator", "simulators_test")


def test_a_c_program_gets_the_hashes_of_every_example(project, programs):
    effects = shutil.copytree(ROOT / "examples/effects", project.root / "effects")
    project.run("migrate", "effects/legacy", "--out", "migrated")
    files = sorted(effects.rglob("*.fx.json")) + sorted((project.root / "migrated").rglob("*.fx.json"))
    played = [line.split()[0] for line in run(programs / "play", *files).stdout.splitlines()]
    checked = [line.split()[0] for line in project.run("replay-hash", "effects").stdout.splitlines()]
    assert len(checked) >= 12 and sorted(played) == sorted(checked)


def test_a_game_sheds_detail_and_its_recording_replays_to_its_hashes(project, programs):
    shutil.copy(ROOT / "examples/scenes/effects/jet.fx.json", project.root)
    printed = run(programs / "turrets", "jet.fx.json", "game.scene.json", cwd=project.root).stdout
    stages = re.findall(r"frame (\d+): stage (\d), \d+ quads in 1 batches", printed)
    # The game is slow from frame 201 to frame 400, and the governor waits for ten slow frames.
    assert [stage for _, stage in stages] == ["0", "1", "2", "1", "0"]
    assert 209 <= int(stages[1][0]) <= 211 and int(stages[3][0]) >= 460
    replayed = project.run("replay-hash", "game.scene.json").stdout
    assert len(replayed.splitlines()) == 2 and printed.endswith(replayed)
    conforming(json.loads((project.root / "game.scene.json").read_text()), "scene-2")
    # Its clock charges 4 ms a frame and 2 µs a quad, and 7 ms more for a while.
    fit = json.loads(project.run("stats", "game.scene.json", "--fit", "--format", "json").stdout)
    fitted = {row["setting"]: row["fitted"] for row in fit["results"][0]["fit"]}
    assert fitted["particle-ms"] == pytest.approx(0.002, rel=0.01) and fitted["base-ms"] == pytest.approx(4, rel=0.01)


def test_errors_are_those_of_the_command_line(project, programs):
    project.write("bad.fx.json", (CASES / "v1-life-reversed.fx.json").read_bytes())
    message = run(programs / "play", "bad.fx.json", status=1, cwd=project.root).stderr
    assert "error[range-reversed]" in message and message in project.run("validate", ".", status=1).stdout


@pytest.mark.parametrize("name", ["snow", "lightning"])
def test_a_simulators_dump_is_an_input_like_any_other(project, programs, name):
    project.write("frames.csv", run(programs / "dump_simulator", name).stdout)
    baseline = json.loads((EXAMPLES / f"baselines/{name}.json").read_text())
    conforming(baseline, "runtime-baseline-1")

    def fnv(data):
        state = 0xCBF29CE484222325
        for byte in data:
            state = (state ^ byte) * 0x100000001B3 % 2**64
        return state

    frames = [fnv(b"".join(word.to_bytes(4, "little") for word in frame.values())) for frame in baseline["frames"]]
    expected = fnv(b"".join(frame.to_bytes(8, "little") for frame in frames))
    assert project.run("replay-hash", "frames.csv", "--frames", len(frames)).stdout.startswith(f"{expected:016x}")


def test_googletest_baselines_pass_fail_and_update(programs):
    run(programs / "simulators_test")
    path = programs.parent / "baselines/snow.json"
    edited = json.loads(path.read_text())
    edited["frames"][6]["position"] ^= 1
    path.write_text(json.dumps(edited))
    assert "frame 7 differs: position changed" in run(programs / "simulators_test", status=1).stdout
    shutil.rmtree(path.parent)
    run(programs / "simulators_test", FXGATE_UPDATE_BASELINES="1")
    assert path.read_bytes() == (EXAMPLES / "baselines/snow.json").read_bytes()


def test_no_symbol_can_clash_with_a_games_own(prefix):
    symbols = run("nm", "--demangle", "--extern-only", "--defined-only", next(prefix.rglob("libfxgate.a"))).stdout
    assert "fxgate::Owner::load" in symbols
    assert set(re.findall(r"\b(fx|rapidjson|fast_float|utf8)::", symbols)) == set()


def test_a_project_of_c_alone_finds_the_package(project, prefix):
    project.write("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.22)
        project(game C)
        find_package(fxgate 0.1 REQUIRED)
        add_executable(play "{EXAMPLES}/play.c")
        target_link_libraries(play fxgate::runtime)""")
    effect = project.write("a.fx.json", (CASES / "v1.fx.json").read_bytes())
    played = run(build(project.root, prefix, "play") / "play", effect).stdout
    assert played[:16] == project.run("replay-hash", effect).stdout[:16]


def test_a_thousand_rounds_leak_nothing_with_the_flags_of_pkg_config(project, prefix):
    folder = str(next(prefix.rglob("fxgate.pc")).parent)
    flags = run("pkg-config", "--cflags", "--libs", "fxgate", PKG_CONFIG_PATH=folder).stdout.split()
    # A library that was built with a sanitizer needs that one, from its own compiler.
    checks = os.environ["CFLAGS"].split() if "FXGATE_SANITIZER" in os.environ else ["-fsanitize=address"]
    run(os.environ.get("CC", "cc"), "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", *checks,
        ROOT / "tests/external/embedding/rounds.c", "-o", project.root / "rounds", *flags)
    assert run(project.root / "rounds").stdout == "800 reloads; held: 0 effects, 0 pools, 0 bytes\n"
