"""Lends these checks the scratch project of the end-to-end tests."""
import importlib.util
import os
from pathlib import Path

import pytest

spec = importlib.util.spec_from_file_location("tools", Path(__file__).resolve().parents[2] / "tools/conftest.py")
tools = importlib.util.module_from_spec(spec)
spec.loader.exec_module(tools)

ROOT, CASES, project = tools.ROOT, tools.CASES, tools.project


@pytest.fixture
def shell_env(tmp_path_factory):
    """An environment with fxgate on PATH, and without the user's or an outer run's git settings."""
    home = tmp_path_factory.mktemp("home")
    (home / "fxgate").symlink_to(tools.BINARY)
    identity = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
    return {"PATH": f"{home}:{os.environ['PATH']}", "HOME": str(home), "LANG": "C.UTF-8", **identity}
