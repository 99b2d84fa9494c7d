"""Runs the built fxgate in a scratch project. FXGATE names the binary, and FXGATE_DESK its package."""
import base64
import csv
import gzip
import io
import json
import os
import plistlib
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"
CASES = FIXTURES / "cases"
BINARY = Path(os.path.abspath(os.environ.get("FXGATE", ROOT / "build/fxgate")))
DESK = os.environ.get("FXGATE_DESK", "source")
# The marks of tests that not every package can pass: what they need, and who has it.
NEEDS = {
    "source": ("other files of a build from source", {"source"}),
    "draws": ("a build that draws shaders", {"source"}),
    "native": ("a process of its own, without Node or Wine around it", {"source", "static"}),
    "posix": ("the links, names, permissions or signals of POSIX", {"source", "static", "npm"}),
}


def pytest_configure(config):
    for mark, (need, _) in NEEDS.items():
        config.addinivalue_line("markers", f"{mark}: needs {need}")


def pytest_runtest_setup(item):
    for mark, (need, desks) in NEEDS.items():
        if DESK not in desks and item.get_closest_marker(mark):
            pytest.skip(f"needs {need}")


def validator(name):
    """For one of schemas/, which must itself be sound."""
    schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_text())
    kind = jsonschema.validators.validator_for(schema)
    kind.check_schema(schema)
    return kind(schema)


def conforming(document, schema):
    validator(schema).validate(document)
    return document


def plain_plist(**changes):
    """The bytes of plain.plist with changed keys; None removes one."""
    settings = {**plistlib.loads((CASES / "plain.plist").read_bytes()), **changes}
    return plistlib.dumps({key: value for key, value in settings.items() if value is not None})


def encoded(image, kind="PNG"):
    data = io.BytesIO()
    image.save(data, kind)
    return data.getvalue()


def embedded(data, pack=gzip.compress):
    """As a plist holds a texture."""
    return base64.b64encode(pack(data)).decode()


def files_under(folder):
    """The content of each file, hidden ones included, by its relative path."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and ".git" not in path.parts}


def is_writing(process, folder):
    """Whether the process has begun a file there, which may have no name yet."""
    try:
        return any(folder in path.readlink().parents and path.is_file() and path.stat().st_size > 0
                   and (path.stat().st_nlink == 0 or path.readlink().suffix == ".tmp")
                   for path in Path(f"/proc/{process.pid}/fd").iterdir())
    except OSError:
        return False


def git(project, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    clean = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return subprocess.run(["git", *identity, *words], cwd=project.root, env=clean, check=True, capture_output=True,
                          text=True).stdout


class Project:
    def __init__(self, root):
        self.root = root

    def run(self, *words, status=0, env=None):
        """Runs fxgate in the project's folder, and checks its exit status unless that is None."""
        done = subprocess.run([BINARY, *map(str, words)], cwd=self.root, capture_output=True, text=True,
                              timeout=300, env={**os.environ, **(env or {})})
        assert status is None or done.returncode == status, f"exit {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def json(self, *words, status=0):
        return json.loads(self.run(*words, "--format", "json", status=status).stdout)

    def csv(self, *words, status=0):
        return list(csv.DictReader(io.StringIO(self.run(*words, "--format", "csv", status=status).stdout)))

    def write(self, name, content):
        """Writes bytes, text, or anything else as JSON."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def plist(self, name, **changes):
        """Writes plain.plist with changed keys, and its texture beside it."""
        path = self.write(name, plain_plist(**changes))
        shutil.copyfile(CASES / "dot.png", path.parent / "dot.png")
        return path


@pytest.fixture(autouse=True)
def stop_at_what_wine_hides(monkeypatch):
    """Wine shows a program neither a link to a file nor a named pipe, so a test ends where it makes one."""
    def stop(path, *_):
        # pytest marks the latest of its own folders with a link, and can do without.
        if not str(path).endswith("current"):
            pytest.skip(f"needs {NEEDS['posix'][0]}")

    if DESK == "windows":
        for owner, name in ((Path, "symlink_to"), (os, "symlink"), (os, "mkfifo")):
            monkeypatch.setattr(owner, name, stop)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
