#!/usr/bin/env python3
"""Compares the CPU time of `fxgate validate` on a library with the time that plistlib needs to parse it.

usage: validate_vs_plistlib.py FXGATE [FOLDER] [--most RATIO] [-- VALIDATE_OPTION...]

Only the folder's particle plists count, on both sides. fxgate's time includes its start and every thread;
Python's start does not count. Without a folder, a library is generated in which each effect embeds a texture.
"""
import argparse
import base64
import gzip
import io
import json
import plistlib
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

CASES = Path(__file__).resolve().parents[1] / "fixtures/cases"
ROUNDS = 7


def embedded_texture(draw):
    side = draw.choice([32, 32, 64, 64, 128])
    image = Image.new("RGBA", (side, side), tuple(draw.randrange(128, 256) for _ in range(3)))
    image.putalpha(Image.radial_gradient("L").resize((side, side)).point(lambda v: max(0, 255 - 3 * v // 2)))
    data = io.BytesIO()
    image.save(data, "TIFF" if draw.random() < 0.4 else "PNG")
    return base64.b64encode(gzip.compress(data.getvalue())).decode()


def generate_library(folder, count=500):
    """Like shipped files: a median of 125 particles that live for 0.7 s, and a texture to every four effects."""
    draw = random.Random(1)
    plain = plistlib.loads((CASES / "plain.plist").read_bytes())
    textures = [embedded_texture(draw) for _ in range(count // 4)]
    for i in range(count):
        life = min(30.0, draw.lognormvariate(-0.36, 1.36))
        settings = {"maxParticles": 1 + int(draw.lognormvariate(4.83, 1.19)), "particleLifespan": life,
                    "particleLifespanVariance": life * draw.random(), "duration": draw.choice([-1.0, -1.0, 0.1, 1.0]),
                    "textureFileName": f"{i}.png", "textureImageData": draw.choice(textures)}
        (folder / f"{i}.plist").write_bytes(plistlib.dumps({**plain, **settings}))


def is_particle_plist(path):
    try:
        return "maxParticles" in plistlib.loads(path.read_bytes())
    except Exception:  # plistlib passes on whatever its parsers raise
        return False


def validate_seconds(command, count):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode > 1 or json.loads(done.stdout)["summary"]["effects"] != count:
        sys.exit(f"fxgate did not check all {count} effects: {done.stderr.decode()}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def parse_seconds(files):
    start = time.process_time()
    for path in files:
        plistlib.loads(path.read_bytes())
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fxgate")
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--most", type=float, default=5, help="exit 1 above this ratio")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_args(sys.argv[1:split])
    with tempfile.TemporaryDirectory() as scratch:
        if not arguments.folder:
            generate_library(Path(scratch))
        files = sorted(filter(is_particle_plist, (arguments.folder or Path(scratch)).rglob("*.plist")))
        command = [arguments.fxgate, "validate", "--format", "json", *sys.argv[split + 1:], *files]
        rounds = [(validate_seconds(command, len(files)), parse_seconds(files)) for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(times) for times in zip(*rounds))
    print(f"{len(files)} plists: validate {ours * 1000:.1f} ms, plistlib {theirs * 1000:.1f} ms, "
          f"ratio {ours / theirs:.2f}")
    return int(ours / theirs > arguments.most)


if __name__ == "__main__":
    sys.exit(main())
