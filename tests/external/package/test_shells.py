"""Presses Tab in real shells, which load the completions from the installation at FXGATE_PREFIX."""
import os
import pty
import subprocess
import threading
from pathlib import Path

import pytest

PREFIX = Path(os.environ["FXGATE_PREFIX"])
SHELLS = {
    "bash": (["bash", "--norc"], ". /usr/share/bash-completion/bash_completion"),
    "zsh": (["zsh", "-f"], f"bindkey -e; fpath=({PREFIX}/share/zsh/* $fpath); autoload compinit; compinit -u -D"),
    "fish": (["fish"], "set fish_autosuggestion_enabled 0"),
}
# What is typed, and the last word after Tab.
CASES = {
    "val": "validate",
    "--v": "--version",
    "help rep": "replay-hash",
    "validate --fail": "--fail-on",
    "validate hit": "hit spark.plist",
    "validate render hit": "hit spark.plist",
    "validate --fix hit": "hit spark.plist",
    "validate --config hit": "hit spark.plist",
    "validate --textures a": "art",
    "validate --jobs hit": "hit",
    "validate --fix-rule never-v": "never-visible",
    "render --background d": "dark",
    "render --background=d": "--background=dark",
    "render --fail": "--fail",
    "explain flip-": "flip-invalid",
    "explain hit": "hit",
    "completion z": "zsh",
}


def drain(terminal):
    try:
        while os.read(terminal, 65536):
            pass
    except OSError:
        pass


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(shell, tmp_path):
    command, setup = SHELLS[shell]
    home, project = tmp_path / "home", tmp_path / "project"
    # With this folder there, fish does not start to read all the system's man pages.
    (home / ".local/share/fish/generated_completions").mkdir(parents=True)
    (project / "art").mkdir(parents=True)
    for name in ("hit spark.plist", "a.png", "dot.png"):
        (project / name).touch()
    (home / "last").write_text('for word; do :; done; echo "$word" >>~/words\n')
    env = {"HOME": home, "TERM": "xterm", "PATH": f"{PREFIX}/bin:/usr/bin:/bin", "XDG_DATA_DIRS": f"{PREFIX}/share"}

    ours, theirs = pty.openpty()
    with subprocess.Popen(["setsid", "--ctty", *command], stdin=theirs, stdout=theirs, stderr=theirs, cwd=project,
                          env=env) as process:
        os.close(theirs)
        threading.Thread(target=drain, args=[ours], daemon=True).start()
        # Ctrl-A goes to the start of the line, to turn it into one that notes its last word.
        lines = [setup, *(f"fxgate {typed}\t\x01sh ~/last " for typed in CASES), "exit", ""]
        os.write(ours, "\n".join(lines).encode())
        try:
            process.wait(timeout=120)
        finally:
            process.kill()
    words = [word.rstrip("/=") for word in (home / "words").read_text().splitlines()]
    assert dict(zip(CASES, words)) == CASES
