"""Times an installed package beside the build from source, on copies of FOLDER that hold 5,000 particle plists.

usage: ci/try-package.sh npm python3 tests/benchmarks/package_speed.py [FOLDER]
"""
import argparse
import math
import os
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from library_speed import ROOT, particle_plists, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "tests/fixtures/engine/random")
    parser.add_argument("--files", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    programs = [ROOT / "build/fxgate", os.environ["FXGATE"]]
    with tempfile.TemporaryDirectory() as library:
        for copy in range(math.ceil(arguments.files / len(list(particle_plists(arguments.folder))))):
            shutil.copytree(arguments.folder, Path(library, str(copy)))

        def rounds(commands, count):
            """The times of each command, taken in turns, and all that they have printed."""
            printed = set()

            def run(command):
                printed.add(subprocess.run(command, cwd=library, capture_output=True).stdout)

            return [[seconds(lambda: run(command)) for command in commands] for _ in range(count)], printed

        for words in (["validate"], ["replay-hash"]):
            times, printed = rounds([[program, *words] for program in programs], arguments.rounds)
            assert len(printed) == 1 and printed.pop(), "the two disagree"
            native, package = map(statistics.median, zip(*times))
            ratio = statistics.median(theirs / ours for ours, theirs in times)
            print(f"{words[0]:12} {package:6.2f} s : {native:5.2f} s = {ratio:4.1f}   goal for npm <= 3")

        times, _ = rounds([["node", "-e", "0"], [programs[1], "--version"]], 4 * arguments.rounds)
        extra = statistics.median(ours - node for node, ours in times)
        print(f"start        {extra:6.2f} s over node -e 0   goal <= 0.5")
    for package in sorted((ROOT / "build/packages").glob("fxgate*")):
        print(f"{package.name:45} {package.stat().st_size / 1e6:4.1f} MB", "  goal <= 8" * (package.suffix == ".tgz"))


if __name__ == "__main__":
    main()
