"""Measures what ten times the input costs in processor time and memory, for each way in which an input can grow.

Both figures are less those of a run on nothing. Exits with 1 if a ratio passes --most.
"""
import argparse
import json
import os
import plistlib
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLAIN = plistlib.loads((ROOT / "tests/fixtures/cases/plain.plist").read_bytes())


def effect(count=1, **changes):
    emitter = {"maxParticles": 100, "rate": "auto", "life": 1, "speed": [10, 50], "size": 4, **changes}
    return json.dumps({"version": 2, "emitters": [{"id": f"e{i}", **emitter} for i in range(count)]})


def plist(keys, form=plistlib.FMT_XML):
    return {"a.plist": plistlib.dumps({**PLAIN, **{f"key{i}": i for i in range(keys)}}, fmt=form)}


def library(files):
    return {f"{i // 100}/{i}.fx.json": effect(maxParticles=1000) for i in range(files)}


def dump(rows):
    return {"a.csv": "frame,id,x,y\n" + "".join(f"{1 + i // 500},{i % 500},{i % 7},{i % 9}\n" for i in range(rows))}


def sheet(frames):
    entries = {f"f{i}": {"frame": "{{0,0},{2,2}}"} for i in range(frames)}
    return {"sheet.plist": plistlib.dumps({"frames": entries}), "a.fx.json": effect(texture="absent")}


def curves(keys):
    return {"a.fx.json": effect(64, maxParticles=1, size={"keys": [{"t": i / keys, "v": i} for i in range(keys)]})}


def scene(entries):
    timeline = [{"id": f"e{i}", "effect": "a.fx.json"} for i in range(entries)]
    return {"a.fx.json": effect(), "a.scene.json": json.dumps({"version": 1, "duration": 3, "timeline": timeline})}


def accepted(entries):
    findings = [{"path": f"{i}.plist", "rule": "syntax", "key": ""} for i in range(entries)]
    return {"a.fx.json": effect(), "fxgate-accepted.json": json.dumps({"version": 1, "findings": findings})}


def settings(patterns):
    return {"a.fx.json": effect(), "fxgate.toml": "exclude = " + json.dumps([f"p{i}" for i in range(patterns)])}


def particles(count):
    return {"a.fx.json": effect(maxParticles=count)}


def unknown_keys(count):
    return {"a.fx.json": effect(**{f"key{i}": i for i in range(count)})}


# What grows, its smaller amount, the files for an amount, and the command.
CASES = [
    ("keys of an XML plist", 40_000, plist, "validate ."),
    ("keys of a binary plist", 40_000, lambda n: plist(n, plistlib.FMT_BINARY), "validate ."),
    ("unknown keys on one line", 40_000, unknown_keys, "validate ."),
    ("unknown keys on one line", 40_000, unknown_keys, "migrate . --out out"),
    ("keys of curves", 100, curves, "diff-frames . --to-seed 2"),
    ("emitters", 25, lambda n: {"a.fx.json": effect(n, maxParticles=2000)}, "stats ."),
    ("particles", 100_000, particles, "replay-hash ."),
    ("particles", 100_000, particles, "render a.fx.json --out a.png"),
    ("files", 1_000, library, "validate . --profile desktop"),
    ("files", 30, library, "replay-hash --update ."),
    ("files", 100, library, "export-plist . --out out --check"),
    ("rows of a dump", 200_000, dump, "replay-hash ."),
    ("frames of a sprite sheet", 20_000, sheet, "validate a.fx.json"),
    ("entries of a scene", 400, scene, "replay-hash a.scene.json"),
    ("accepted findings", 20_000, accepted, "validate ."),
    ("patterns in fxgate.toml", 1_000, settings, "validate ."),
]


def cost_in(folder, binary, command):
    """Seconds and MiB. GNU time stands between, since a child of Python starts with Python's own peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        words = ["time", "-q", "-f", "%M", "-o", peak.name, binary, *command.split(), "--jobs", "1"]
        process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"fxgate {command} could not run")
        return usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024


def cost(binary, files, command):
    with tempfile.TemporaryDirectory() as name:
        for path, content in files.items():
            Path(name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(name, path).write_bytes(content.encode() if isinstance(content, str) else content)
        return cost_in(name, binary, command)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fxgate", type=Path, default=ROOT / "build/fxgate")
    parser.add_argument("--most", type=float, default=25, help="the largest ratio that passes; 100 is quadratic")
    arguments = parser.parse_args()
    binary = arguments.fxgate.resolve()
    idle = cost(binary, {"a.json": "{}"}, "validate . --allow-empty")
    worst = 0
    print("| What grows | To | Command | Seconds | Time ratio | MiB | Memory ratio |\n|---|--:|---|--:|--:|--:|--:|")
    for what, amount, files, command in CASES:
        small, large = (cost(binary, files(n), command) for n in (amount, 10 * amount))
        time = (large[0] - idle[0]) / max(small[0] - idle[0], 0.001)
        memory = (large[1] - idle[1]) / max(small[1] - idle[1], 1)
        worst = max(worst, time, memory)
        print(f"| {what} | {10 * amount:,} | {command.split()[0]} | {large[0]:.2f} | {time:.1f} | {large[1]:.0f} "
              f"| {memory:.1f} |", flush=True)
    return int(worst > arguments.most)


if __name__ == "__main__":
    sys.exit(main())
