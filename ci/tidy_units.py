"""Prints the translation units of a build folder, one a line, for clang-tidy.

usage: tidy_units.py BUILD [FOLDER...]

With folders, only the units that hold a source file from one of them.
"""
import json
import re
import sys
from pathlib import Path


def sources_of(unit: Path) -> list[Path]:
    if unit.parent.name != "Unity":
        return [unit]
    return [Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())]


def main(build: Path, folders: list[Path]) -> None:
    units = {Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())}
    # The largest go first, so that the cores finish together.
    for unit in sorted(units, key=lambda u: (-len(sources_of(u)), u)):
        ours = [source for source in sources_of(unit) if not source.is_relative_to(build)]
        if any(source.is_relative_to(folder) for source in ours for folder in folders):
            print(unit)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), [Path(folder).resolve() for folder in sys.argv[2:] or ["."]])
