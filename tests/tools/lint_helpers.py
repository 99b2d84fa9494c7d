"""What the tests of validate share."""
import json

from conftest import CASES, encoded, plain_plist
from PIL import Image

PLAIN = (CASES / "plain.plist").read_text()
V1 = json.loads((CASES / "v1.fx.json").read_text())


def findings(project, *words):
    """The findings of validate on the whole project, whose exit status must agree with them."""
    done = project.run("validate", ".", *words, "--format", "json", status=None)
    assert done.returncode in (0, 1), done.stderr
    found = json.loads(done.stdout)["findings"]
    assert done.returncode == any(finding["severity"] == "error" for finding in found)
    return found


def faults(project, *words):
    """Errors and warnings, as "path rule"."""
    return sorted(f"{f['path']} {f['rule']}" for f in findings(project, *words) if f["severity"] != "note")


def plist(**changes):
    return plain_plist(**changes).decode()


def v1(**changes):
    return {**V1, "emitters": [{**V1["emitters"][0], **changes}]}


def emitter(**changes):
    return {"id": "main", "maxParticles": 100, "rate": 30, "life": 1, "speed": 60, "size": 8, **changes}


def v2(*others, **changes):
    return {"version": 2, "seed": 1, "emitters": [emitter(**changes), *others]}


def curve(*values):
    return {"keys": [{"t": i / max(1, len(values) - 1), "v": value} for i, value in enumerate(values)]}


def picture(pixel, kind="PNG"):
    """A 32 x 32 image; `pixel` maps a glow's strength (0 at the rim to 255 in the middle) to r, g, b, a."""
    image = Image.new("RGBA", (32, 32))
    image.putdata([pixel(max(0, round(255 - 18 * abs(complex(i % 32 - 15.5, i // 32 - 15.5))))) for i in range(1024)])
    return encoded(image, kind)


SOFT_DOT = picture(lambda glow: (255, 255, 255, glow))
