"""Times replay-hash over a library of 10,000 plists beside Python's plistlib merely parsing them.

The library is made of copies of the particle plists under FOLDER, each with another angle.
"""
import argparse
import plistlib
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def particle_plists(folder):
    for path in sorted(folder.rglob("*.plist")):
        try:
            settings = plistlib.loads(path.read_bytes())
        except Exception:  # plistlib has no one error type for a file that it refuses
            continue
        if isinstance(settings, dict) and "maxParticles" in settings:
            yield settings


def make_library(sources, count, library):
    files = []
    for index in range(count):
        path = library / f"{index // 100}/{index}.plist"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(plistlib.dumps({**sources[index % len(sources)], "angle": index / 10}))
        files.append(path)
    return files


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "tests/fixtures/engine/random")
    parser.add_argument("--fxgate", type=Path, default=ROOT / "build/fxgate")
    parser.add_argument("--files", type=int, default=10000)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as library:
        files = make_library(list(particle_plists(arguments.folder)), arguments.files, Path(library))
        outputs = set()

        def parse():
            for path in files:
                plistlib.loads(path.read_bytes())

        def hash_all(jobs):
            command = [arguments.fxgate.resolve(), "replay-hash", ".", "--jobs", str(jobs)]
            outputs.add(subprocess.run(command, cwd=library, check=True, capture_output=True).stdout)

        rounds = [(seconds(parse), seconds(lambda: hash_all(1)), seconds(lambda: hash_all(2)))
                  for _ in range(arguments.rounds)]
    assert len(outputs) == 1 and outputs.pop().count(b"\n") == len(files), "the runs disagree"
    for name, times in zip(("plistlib", "--jobs 1", "--jobs 2"), zip(*rounds)):
        print(f"{name:10} {statistics.median(times):6.2f} s")
    print(f"--jobs 1 : plistlib  {statistics.median(one / python for python, one, _ in rounds):5.2f}   goal <= 2")
    print(f"--jobs 1 : --jobs 2  {statistics.median(one / two for _, one, two in rounds):5.2f}   goal >= 1.8")


if __name__ == "__main__":
    main()
