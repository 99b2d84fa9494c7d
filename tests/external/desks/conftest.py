"""Lends these checks the scratch project of the end-to-end tests. ci/try-package.sh runs them."""
import importlib.util
import os
import subprocess
from pathlib import Path

import pytest

spec = importlib.util.spec_from_file_location("tools", Path(__file__).resolve().parents[2] / "tools/conftest.py")
tools = importlib.util.module_from_spec(spec)
spec.loader.exec_module(tools)

ROOT, FIXTURES, BINARY, DESK, project = tools.ROOT, tools.FIXTURES, tools.BINARY, tools.DESK, tools.project
NATIVE = ROOT / "build/fxgate"
UNPACKED = Path(os.environ["FXGATE_UNPACKED"])


def only_on(*desks):
    return pytest.mark.skipif(DESK not in desks, reason=f"is for {' and '.join(desks)}")


def run(program, folder, *words, env=None):
    """The exit status and both streams, byte for byte."""
    done = subprocess.run([program, *map(str, words)], cwd=folder, capture_output=True, timeout=600,
                          env={**os.environ, **(env or {})})
    return done.returncode, done.stdout, done.stderr
