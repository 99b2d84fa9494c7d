"""The README's ways to install work, and none can fetch a stranger's package that is called fxgate."""
import re
import shutil

import pytest
from conftest import ROOT, TEMPLATES, VERSION, shell

README = (ROOT / "README.md").read_text()


def block_with(text):
    [block] = [block for block in re.findall(r"^```sh\n(.*?)^```", README, re.M | re.S) if text in block]
    return block


@pytest.mark.parametrize("kind", ["npm", "static"])
def test_a_way_to_install(project, bare_env, packages, kind):
    project.plist("assets/a.plist")
    project.write("package.json", {"name": "game"})
    shutil.copy(packages[kind], project.root)
    if kind == "static":
        project.run("replay-hash", "--update")
    said = shell(block_with(packages[kind].name), project.root, bare_env)
    assert "1 effect checked" in said and ("1 added" if kind == "npm" else "1 identical") in said


def test_the_packages_have_todays_version(packages):
    pages = README + "".join(path.read_text() for path in (ROOT / "docs").rglob("*.md"))
    assert set(re.findall(r"fxgate[-_](\d+\.\d+\.\d+)", pages)) == {VERSION}
    assert all(package.name in README for package in packages.values())


def test_npx_is_never_free_to_install():
    files = [ROOT / "README.md", ROOT / "action.yml", *(ROOT / "docs").rglob("*.md"), *TEMPLATES.iterdir()]
    # A warning may quote the bare words, as long as it makes no command of them.
    unsafe = r"\bnpx (?!--no\b)[^\n`]*fxgate[^`]|\bnpm (?:install|i|add) (?:-\S+ )*fxgate\s"
    assert [file.name for file in files if re.search(unsafe, file.read_text())] == []
