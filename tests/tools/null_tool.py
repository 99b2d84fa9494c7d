"""Runs tests against an fxgate that prints nothing and exits 0, and fails if one that started it passes.

usage: null_tool.py FOLDER_OR_FILE...
"""
import os
import shlex
import sys
import tempfile
from pathlib import Path

import pytest


class Watcher:
    """A pytest plugin. The stand-in leaves a file behind, so that a start by a shell or by git counts too."""

    def __init__(self, folder):
        self.trace = folder / "started"
        self.started, self.passed = set(), []
        for name in ("fxgate", "fxgate_planted"):
            (folder / name).write_text(f"#!/bin/sh\n: >{shlex.quote(str(self.trace))}\n")
            (folder / name).chmod(0o755)

    def pytest_runtest_logstart(self):
        self.trace.unlink(missing_ok=True)

    def pytest_runtest_logreport(self, report):
        if self.trace.exists():
            self.started.add(report.nodeid)
            if report.when == "call" and report.passed:
                self.passed.append(report.nodeid)


def main():
    with tempfile.TemporaryDirectory() as folder:
        watcher = Watcher(Path(folder))
        os.environ["FXGATE"] = f"{folder}/fxgate"
        # Nearly every test fails, as it should, so nothing is spent on saying why.
        quiet = ["-qq", "--tb=no", "--no-summary", "--assert=plain", "-p", "no:cacheprovider"]
        status = pytest.main([*quiet, "--basetemp", f"{folder}/scratch", *sys.argv[1:]], plugins=[watcher])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED) or not watcher.started:
        sys.exit("null tool: the tests did not run, or none of them started the tool")
    for name in watcher.passed:
        print(f"passes with a program that does nothing: {name}")
    print(f"null tool: {len(watcher.passed)} of the {len(watcher.started)} tests that started it passed")
    return 1 if watcher.passed else 0


if __name__ == "__main__":
    sys.exit(main())
