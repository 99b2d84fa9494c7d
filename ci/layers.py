"""Fails if a file includes one from a later layer, or if anything but their one list includes a kind.

The linker cannot tell, since every layer's headers are on one include path. It also keeps the algorithms of
std::ranges out of what a game links, since the libc++ of Debian's Emscripten and of older NDKs lacks them.
"""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IN_GAMES = ("base/", "effect/", "sim/", "scene/", "runtime/", "plist/", "image/zlib_stream.h")


def readers() -> str:
    """The pattern of the files in lib/formats that fxgate::plist holds."""
    return str(re.findall(r'set\(readers "(.*)"\)', (ROOT / "lib/formats/CMakeLists.txt").read_text())[0])


def layers() -> list[str]:
    lists = re.findall(r"(?:set\(|APPEND )FXGATE_LAYERS ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())
    return " ".join(lists).split()


def rank(path: str, order: list[str]) -> int:
    """-1 for what is in no layer, such as the installed headers."""
    return next((i for i, layer in enumerate(order) if path.startswith(layer + "/")), -1)


def main() -> int:
    order = layers()
    faults = []
    for file in sorted(ROOT.glob("lib/**/*")):
        if file.suffix not in (".h", ".cpp"):
            continue
        own = file.relative_to(ROOT / "lib").as_posix()
        text = file.read_text()
        if (own.startswith(IN_GAMES) or re.search(readers(), "/" + own)) and "std::ranges::" in text:
            faults.append(f"lib/{own} is built into games, and may not use std::ranges")
        for included in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
            names_a_kind = included.startswith("kinds/") and not own.startswith("kinds/")
            if names_a_kind or rank(included, order) > rank(own, order):
                faults.append(f"lib/{own} may not include {included}")
    for file in sorted(ROOT.glob("tools/**/*.*")):
        if file != ROOT / "tools/kinds.cpp" and '#include "kinds/' in file.read_text():
            faults.append(f"{file.relative_to(ROOT)} may not name a kind; only tools/kinds.cpp does")
    print("\n".join(faults) or "layers: clean")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
