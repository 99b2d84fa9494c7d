"""A package on a terminal, and at Ctrl-C."""
import os
import pty
import re
import signal
import subprocess
import time

from conftest import BINARY, DESK, tools


def on_a_terminal(project, *words):
    """All that is shown."""
    ours, theirs = pty.openpty()
    environment = {**{name: value for name, value in os.environ.items() if name != "NO_COLOR"}, "TERM": "xterm"}
    process = subprocess.Popen([BINARY, *words], cwd=project.root, stdin=theirs, stdout=theirs, stderr=theirs,
                               env=environment, start_new_session=True)
    os.close(theirs)
    shown = b""
    try:
        while piece := os.read(ours, 65536):
            shown += piece
    except OSError:
        os.close(ours)
    process.wait()
    return shown.decode()


def test_a_terminal_gets_colour_and_chinese(project):
    project.plist("火焰.plist", textureFileName="gone.png")
    shown = on_a_terminal(project, "validate")
    assert "火焰.plist" in shown and re.search(r"\[[\d;]*31m", shown)
    assert "\x1b" not in project.run("validate", status=1).stdout


def test_ctrl_c_leaves_no_part_of_a_file(project):
    emitter = {"id": "a", "maxParticles": 100, "burst": 100, "life": 1e6}
    project.write("a.fx.json", {"version": 2, "emitters": [emitter]})
    project.write("a.csv", "frame,emitter,id,x,y,z,size,rotation,r,g,b,a\n")
    before = tools.files_under(project.root)
    process = subprocess.Popen([BINARY, "replay-hash", "a.fx.json", "--frames", "1000000", "--dump", "a.csv"],
                               cwd=project.root, stderr=subprocess.PIPE, text=True,
                               preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while not tools.is_writing(process, project.root):
        assert process.poll() is None
        time.sleep(0.01)
    # Wine makes a Ctrl-C of it.
    process.send_signal(signal.SIGINT)
    assert "interrupted" in process.communicate(timeout=60)[1]
    assert process.returncode == (130 if DESK == "windows" else -signal.SIGINT)
    assert tools.files_under(project.root) == before
