"""Runs fxgate under caps on memory and processor time, and makes small files that ask for much of both."""
import os
import resource
import struct
import subprocess
import zlib

from conftest import BINARY, DESK, git

SANITIZED = bool(os.environ.get("FXGATE_SANITIZER"))
# A guard against hangs, with room for a build that is not optimised.
GUARD_SECONDS = 60
MOST_PARTICLES = 4_194_304


def capped(project, *words, status=1):
    """All that a run prints. A sanitizer, Node and Wine map gigabytes and are slower, so they get no caps."""
    def cap():
        if not SANITIZED and DESK in ("source", "static"):
            resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
            resource.setrlimit(resource.RLIMIT_CPU, (GUARD_SECONDS, GUARD_SECONDS))

    done = subprocess.run([BINARY, *map(str, words), "--jobs", "2"], cwd=project.root, preexec_fn=cap, timeout=900,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    assert done.returncode == status, f"{words}: exit {done.returncode}\n{done.stdout[:2000]}"
    return done.stdout


def emitter(**changes):
    """It fills its pool at once, and its particles outlive any default replay."""
    count = changes.get("maxParticles", 10)
    return {"id": "a", "maxParticles": count, "burst": count, "life": 100, "speed": [10, 50], **changes}


def effect(*emitters, **more):
    return {"version": 2, "emitters": list(emitters), **more}


def curve(keys):
    return {"keys": [{"t": i / keys, "v": 1 + i % 2, "interp": "bezier", "handles": [0.3, 0, 0.7, 1]}
                     for i in range(keys)]}


def packed_zeros(mebibytes):
    """A zlib stream. After a full flush each block stands alone, so one can be repeated."""
    packer = zlib.compressobj(9, wbits=-15)
    block = packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH)
    adler = (mebibytes * 2**20 % 65521) << 16 | 1
    return b"\x78\x9c" + block * mebibytes + packer.flush() + struct.pack(">I", adler)


def png(width, height, pixels, depth=8):
    """RGBA, whatever `pixels` inflate to."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, depth, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def commit(project):
    git(project, "init", "-q")
    git(project, "add", "-A")
    git(project, "commit", "-qm", "state")
