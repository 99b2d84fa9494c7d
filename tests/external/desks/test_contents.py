"""What a package holds, and what it needs of the machine."""
import json
import re
import subprocess

from conftest import BINARY, ROOT, UNPACKED, only_on


def test_the_notices_name_every_library():
    rows = [line.split() for line in (ROOT / "packaging/libraries.txt").read_text().splitlines() if line[0] != "#"]
    notices = dict(re.findall(r"^=+\n(.*)\n=+\n((?:(?!={100}).*\n)*)", (UNPACKED / "NOTICES.txt").read_text(), re.M))
    linked = [library for library, _, _, *files in rows if files]
    page = json.loads((ROOT / "lib/editor/web/package-lock.json").read_text())["packages"]
    linked += [f"{folder.removeprefix('node_modules/')}, in the editor's page" for folder in page
               if folder and "esbuild" not in folder]
    assert len(linked) > 15 and [library for library in linked if len(notices.get(library, "")) < 200] == []


@only_on("npm")
def test_npm_runs_and_fetches_nothing_to_install_it():
    manifest = json.loads((UNPACKED / "package.json").read_text())
    assert manifest["license"] == "UNLICENSED"
    assert not [key for key in manifest if key in ("scripts", "os", "cpu", "gypfile") or "ependencies" in key]
    assert {path.suffix for path in (UNPACKED / "bin").iterdir()} == {".js", ".wasm"}
    said = subprocess.run(["npx", "--no-install", "fxgate", "--version"], cwd=UNPACKED.parents[1], text=True,
                          capture_output=True).stdout
    assert said == f"fxgate {manifest['version']}\n"


@only_on("npm")
def test_the_tarball_is_at_most_8_mb():
    version = json.loads((UNPACKED / "package.json").read_text())["version"]
    assert (ROOT / f"build/packages/fxgate-{version}.tgz").stat().st_size <= 8_000_000


@only_on("windows")
def test_the_exe_needs_only_windows():
    table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", UNPACKED / "fxgate.exe"], text=True)
    assert set(re.findall(r"DLL Name: (\S+)", table.lower().replace("dll name", "DLL Name"))) <= {
        "kernel32.dll", "msvcrt.dll", "advapi32.dll", "ws2_32.dll"}
    assert "KERNEL32" in table


@only_on("static")
def test_the_binary_needs_no_loader():
    headers = subprocess.check_output(["readelf", "--program-headers", "--dynamic", BINARY], text=True)
    assert "LOAD" in headers and "INTERP" not in headers and "NEEDED" not in headers
