#!/usr/bin/env python3
"""Compares `fxgate validate` on a whole game with `grep -r` over it, by the clock and with warm caches.

usage: project_vs_grep.py FXGATE [--files COUNT] [--most RATIO] [--keep FOLDER]

It makes a Cocos2d-x and a Creator project. What fxgate takes for their effects alone is left out of the ratio.
"""
import argparse
import json
import plistlib
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "fixtures/cases"
ROUNDS = 5
EFFECTS = 200
FILES_IN_FOLDER = 40
WORDS = "hero enemy panel button level reward shop quest battle icon label score timer".split()


class Maker:
    """Writes files whose sizes spread as in shipped games: a median of 4 KiB, with a long tail."""

    def __init__(self, root):
        self.root = root
        self.draw = random.Random(1)
        self.count = 0

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.count += 1

    def size(self):
        return min(400_000, int(self.draw.lognormvariate(8.3, 1.1)))

    def name(self):
        return "_".join(self.draw.sample(WORDS, 2))

    def lines(self, line):
        return "".join(line.format(a=self.name(), n=i) for i in range(1 + self.size() // len(line)))

    def image(self):
        return b"\x89PNG\r\n\x1a\n" + self.draw.randbytes(self.size())

    def table(self):
        rows = [{"id": i, "name": self.name(), "scale": 1.25, "icon": "ui/a.png"} for i in range(1 + self.size() // 90)]
        return json.dumps({"rows": rows}, indent=1)

    def sheet(self):
        frames = {f"{self.name()}{i}.png": {"frame": "{{0,0},{8,8}}", "rotated": False}
                  for i in range(1 + self.size() // 160)}
        return plistlib.dumps({"frames": frames, "metadata": {"format": 2}})

    def uuid(self):
        return str(uuid.UUID(int=self.draw.getrandbits(128)))

    def prefab(self, effect=None):
        nodes = [{"__type__": "cc.Node", "_name": self.name(), "_lpos": {"x": 1.5, "y": 2.5},
                  "_spriteFrame": {"__uuid__": self.uuid()}} for _ in range(1 + self.size() // 200)]
        script = {"__type__": "Script", "fx": {"__uuid__": effect}}
        return json.dumps([{"__type__": "cc.Prefab"}, *nodes, script], indent=2)

    def fill(self, count, kinds, after=lambda name: None):
        """`kinds` has a share, a folder, an ending and a maker for each."""
        made = [0] * len(kinds)
        while self.count < count:
            [i] = self.draw.choices(range(len(kinds)), [kind[0] for kind in kinds])
            _, folder, ending, make = kinds[i]
            name = f"{folder}/{made[i] // FILES_IN_FOLDER}/{self.name()}{made[i]}{ending}"
            made[i] += 1
            self.write(name, make())
            after(name)

    def effects(self, folder):
        self.write(f"{folder}/dot.png", (CASES / "dot.png").read_bytes())
        names = [f"{self.name()}_{i}" for i in range(EFFECTS)]
        for name in names:
            self.write(f"{folder}/{name}.plist", (CASES / "plain.plist").read_bytes())
        return names


def make_cocos2dx(root, count):
    maker = Maker(root)
    maker.write(".cocos-project.json", '{"engine_version": "cocos2d-x-3.17.2"}')
    for name in maker.effects("res/fx")[1:]:
        maker.write(f"src/fx/{name}.lua", f'local fx = cc.ParticleSystemQuad:create("fx/{name}.plist")\n')

    def lua():
        sheet = f'display.loadSpriteFrames("ui/{maker.name()}.plist")\n' if maker.draw.random() < 0.1 else ""
        return sheet + maker.lines('  self.{a} = cc.Sprite:create("ui/{a}.png") -- the part {n} of this view\n')

    maker.fill(count, [
        (62, "res/images", ".png", maker.image), (20, "src/app", ".lua", lua),
        (10, "Classes", ".cpp", lambda: maker.lines('  auto {a}{n} = Sprite::create("ui/{a}.png");  // A part.\n')),
        (5, "res/data", ".json", maker.table), (3, "res/sheets", ".plist", maker.sheet)])
    return "res/fx"


def make_creator(root, count):
    maker = Maker(root)
    maker.write("package.json", '{"creator": {"version": "3.8.5"}}')

    def meta(name):
        own = maker.uuid()
        maker.write(name + ".meta", json.dumps({"ver": "1.0.0", "uuid": own, "subMetas": {}}, indent=2))
        return own

    for i, name in enumerate(maker.effects("assets/resources/fx")):
        own = meta(f"assets/resources/fx/{name}.plist")
        if i > 0:
            maker.write(f"assets/fx/{i}.prefab", maker.prefab(own))
    maker.fill(count, [
        (62, "assets/images", ".png", maker.image), (12, "assets/prefabs", ".prefab", maker.prefab),
        (18, "assets/scripts", ".ts", lambda: maker.lines('  this.{a} = this.node.getChildByName("{a}{n}");\n')),
        (5, "assets/data", ".json", maker.table), (3, "assets/sheets", ".plist", maker.sheet)], meta)
    return "assets/resources/fx"


def timed(command, folder):
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True)
    return time.perf_counter() - start, done


def ratio_in(root, effects, fxgate):
    validate = [fxgate, "validate", "--format", "json"]
    commands = validate, [*validate, *sorted((root / effects).glob("*.plist"))], ["grep", "-r", "ParticleSystem", "."]
    report = json.loads(timed(validate, root)[1].stdout)
    unused = sum(finding["rule"] == "effect-unused" for finding in report["findings"])
    if (report["summary"]["effects"], unused) != (EFFECTS, 1):
        sys.exit(f"{root.name}: fxgate found {report['summary']['effects']} effects, and {unused} unused")
    rounds = [[timed(command, root)[0] for command in commands] for _ in range(ROUNDS)]
    whole, alone, grep = (statistics.median(times) for times in zip(*rounds))
    print(f"{root.name}: validate {whole * 1000:.0f} ms, its effects alone {alone * 1000:.0f} ms, "
          f"grep -r {grep * 1000:.0f} ms, ratio {(whole - alone) / grep:.2f}")
    return (whole - alone) / grep


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fxgate", type=Path)
    parser.add_argument("--files", type=int, default=50_000, help="in each project")
    parser.add_argument("--most", type=float, default=3, help="exit 1 above this ratio")
    parser.add_argument("--keep", type=Path, help="make the projects in this folder, and leave them there")
    arguments = parser.parse_args()
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, make in ("cocos2d-x", make_cocos2dx), ("creator", make_creator):
            root = (arguments.keep or Path(scratch)).resolve() / name
            ratios.append(ratio_in(root, make(root, arguments.files), arguments.fxgate.resolve()))
    return int(max(ratios) > arguments.most)


if __name__ == "__main__":
    sys.exit(main())
