"""A full disk, a read-only folder, a closed pipe and Ctrl-C each end a run cleanly, with nothing lost."""
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import BINARY, files_under, is_writing
from limit_support import commit, effect, emitter
from scene_support import burning, write_scene
from shader_support import in_fragment

pytestmark = pytest.mark.posix
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, and files without a name")

EARLIER_DUMP = "frame,emitter,id,x,y,z,size,rotation,r,g,b,a\n"
# Each replaces a file in out/. A failure that concerns one input is a finding; any other ends the run.
WRITERS = {
    "fix": (["validate", "out/twice.plist", "--fix", "--fail-on", "warning"], 1),
    "accept": (["validate", "out/twice.plist", "--accept", "--accepted", "out/accepted.json"], 2),
    "report": (["validate", "a.fx.json", "--report", "sarif=out/old.json"], 2),
    "update": (["replay-hash", "a.fx.json", "--update", "--baselines", "out"], 2),
    "dump": (["replay-hash", "a.fx.json", "--dump", "out/old.csv"], 2),
    "state": (["replay-hash", "level.scene.json", "--save-state", "out/old.json"], 2),
    "gallery": (["stats", "a.fx.json", "--html", "out/old.html"], 2),
    "page": (["diff-frames", "a.fx.json", "a.fx.json", "--html", "out/old.html"], 2),
    "plot": (["diff-frames", "a.fx.json", "a.fx.json", "--plot", "out/old.png"], 2),
    "render": (["render", "a.fx.json", "--out", "out/old.png"], 2),
    "migrate": (["migrate", "a.fx.json", "--out", "out", "--force"], 1),
    "in-place": (["migrate", "out/a.fx.json", "--in-place", "--rng", "xorshift32"], 1),
    "export": (["export-plist", "a.fx.json", "--out", "out", "--force", "--allow-loss"], 1),
}


@pytest.fixture
def stocked(project):
    project.write("a.fx.json", effect(emitter(life=0.2)))
    project.write("out/a.fx.json", effect(emitter(life=0.3)))
    write_scene(project, burning(0.2))
    twice = project.plist("out/twice.plist")
    twice.write_text(twice.read_text().replace("<dict>", "<dict><key>speed</key><real>5</real>"))
    project.write("out/accepted.json", {"version": 1, "findings": []})
    project.plist("out/a.plist")
    project.write("out/a.fx.json.baseline", "earlier")
    project.write("out/old.csv", EARLIER_DUMP)
    for name in ("old.json", "old.html", "old.png"):
        project.write(f"out/{name}", "")
    return project


def start(project, *words, prefix=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([*prefix, BINARY, *map(str, words)], cwd=project.root, text=True, **options)


def ending(process):
    """The exit status, and all that was printed."""
    try:
        out, log = process.communicate(timeout=300)
    finally:
        process.kill()
    return process.returncode, (out or "") + log


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))


def wait_for(condition, process):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)
    return value


def children_of(process):
    def parent(status):
        try:
            return int(status.read_text().rpartition(")")[2].split()[1])
        except OSError:
            return None
    return [path.parent for path in Path("/proc").glob("[0-9]*/stat") if parent(path) == process.pid]


def as_from_a_terminal():
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    os.setsid()


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_keeps_what_was_there(stocked, name):
    words, expected = WRITERS[name]
    before = files_under(stocked.root)
    status, said = ending(start(stocked, *words, preexec_fn=fill_the_disk))
    assert status == expected and "cannot write" in said and "too large" in said
    assert files_under(stocked.root) == before


@pytest.mark.parametrize("name", WRITERS)
def test_a_read_only_folder_keeps_what_was_there(stocked, name):
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if prefix and (not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode != 0):
        pytest.skip("root writes everywhere")
    words, expected = WRITERS[name]
    before = files_under(stocked.root)
    (stocked.root / "out").chmod(0o555)
    status, said = ending(start(stocked, *words, prefix=prefix))
    (stocked.root / "out").chmod(0o755)
    assert status == expected and "cannot write" in said and "Permission denied" in said
    assert files_under(stocked.root) == before


def test_a_dump_stops_when_the_disk_is_full(project):
    project.write("a.fx.json", effect(emitter(maxParticles=50_000, life=1e6)))
    words = ["replay-hash", "a.fx.json", "--frames", 10**6, "--dump", "a.csv"]
    assert ending(start(project, *words, preexec_fn=fill_the_disk))[0] == 2


def test_results_that_cannot_be_written_are_no_pass(project):
    with open(project.root / "results.txt", "w") as results:
        status, said = ending(start(project, "explain", stdout=results, preexec_fn=fill_the_disk))
    assert status == 2 and "standard output: File too large" in said


def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    return open(writing, "w")


def test_a_closed_pipe_ends_the_run_quietly_after_its_files_are_written(project):
    for number in range(60):
        project.write(f"fx/{number}.fx.json", effect(emitter(life=0.1, lief=1)))
    (project.root / "tmp").mkdir()
    commit(project)
    environment = {**os.environ, "TMPDIR": str(project.root / "tmp")}
    for words in (["validate", "--report", "json=out/report.json"], ["replay-hash"], ["stats", "--per-frame"],
                  ["stats", "--html", "out/stats.html"],
                  ["diff-frames", "--base", "HEAD", "--format", "json", "--html", "out/diff.html"]):
        with closed_pipe() as pipe:
            assert ending(start(project, *words, "fx", stdout=pipe, env=environment)) == (-signal.SIGPIPE, "")
    assert sorted(files_under(project.root / "out")) == ["diff.html", "report.json", "stats.html"]
    assert not os.listdir(project.root / "tmp")


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP,
                                    pytest.param(signal.SIGKILL, marks=pytest.mark.native)])
def test_a_signal_in_mid_write_keeps_the_earlier_file(project, number):
    project.write("a.fx.json", effect(emitter(maxParticles=100, life=1e6)))
    project.write("a.csv", EARLIER_DUMP)
    before = files_under(project.root)
    process = start(project, "replay-hash", "a.fx.json", "--frames", 10**6, "--dump", "a.csv",
                    preexec_fn=as_from_a_terminal)
    wait_for(lambda: is_writing(process, project.root), process)
    process.send_signal(number)
    status, said = ending(process)
    assert status == -number and ("interrupted" in said) == (number != signal.SIGKILL)
    assert files_under(project.root) == before


@linux_only
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_takes_git_and_the_checkout_along(project, send):
    project.plist("a.plist")
    project.write("bin/git", "#!/bin/sh\nexec sleep 600\n").chmod(0o755)
    (project.root / "tmp").mkdir()
    environment = {**os.environ, "TMPDIR": str(project.root / "tmp"),
                   "PATH": f"{project.root / 'bin'}:{os.environ['PATH']}"}
    process = start(project, "diff-frames", "--base", "HEAD", "a.plist", env=environment, preexec_fn=as_from_a_terminal)
    (child,) = wait_for(lambda: children_of(process), process)
    assert os.listdir(project.root / "tmp")
    send(process.pid, signal.SIGINT)
    assert ending(process)[0] == -signal.SIGINT
    assert not os.listdir(project.root / "tmp") and not child.exists()


@linux_only
@pytest.mark.draws
def test_ctrl_c_takes_the_graphics_driver_along(project):
    project.write("a.effect", in_fragment("for (int i = 0; i < 60000; ++i) color.r += sin(color.r);"))
    process = start(project, "replay-hash", "--update", "a.effect", preexec_fn=as_from_a_terminal)
    children = wait_for(lambda: children_of(process), process)
    process.send_signal(signal.SIGINT)
    assert ending(process)[0] == -signal.SIGINT
    assert not any(child.exists() for child in children) and list(files_under(project.root)) == ["a.effect"]
