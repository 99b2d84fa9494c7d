"""Compares `fxgate render` with Mesa, which draws quads that are built here from fxgate's frame dump."""
import csv
import itertools
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from mesa import Mesa

SIDE, ZOOM, FRAME = 160, 1.25, 30
FACTORS = (0, 1, *range(768, 777))
# In steps of 1/255. A pixel's centre on a quad's edge may fall either way, so a few pixels are let off.
MOST_MEAN, MOST_ERROR, LET_OFF = 0.1, 4, 0.001

EMITTER = {
    "id": "main", "maxParticles": 40, "rate": 60, "life": 0.4, "shape": "sphere", "shapeParams": [45], "speed": 30,
    "size": [20, 50], "rotation": [-180, 180], "color": [[0.2, 1], [0.2, 1], [0.2, 1], [0.2, 1]],
    "texture": {"file": "texture.png"}, "blend": [770, 771], "premultiplyTexture": False,
}


def uneven_texture():
    """Unlike itself under every flip and turn, and not clear at its edges."""
    y, x = np.mgrid[0:24, 0:32]
    return np.dstack([255 - 6 * x, 40 + 9 * y, 128 + 100 * np.sin(x / 3), 30 + 5 * x + 3 * y]).astype(np.uint8)


def axes_of(view):
    if view == "top":
        return np.array([1, 0, 0]), np.array([0, 0, -1])
    yaw, pitch = (math.radians(30), math.radians(20)) if view == "angled" else (0, 0)
    return (np.array([math.cos(yaw), 0, -math.sin(yaw)]),
            np.array([-math.sin(pitch) * math.sin(yaw), math.cos(pitch), -math.sin(pitch) * math.cos(yaw)]))


def place_of(row):
    return np.array([float(row[axis]) for axis in "xyz"])


def color_of(row, emitter):
    """A tint is a shader's uniform, so only the particle's own colour goes through bytes."""
    color = np.array([row[channel] for channel in "rgba"], np.float32)
    if emitter["premultiplyTexture"] and emitter["blend"] == [1, 771]:
        color[:3] *= color[3]
    return np.floor(color * np.float32(255)) / 255 * emitter.get("tint", 1)


def unit(vector):
    return vector / np.linalg.norm(vector)


def corner_of(rows, index, emitter, view, s, t):
    """A corner's place, its share of the texture's width, and the row that colours it. s and t are 0 or 1."""
    row, facing, (right, up) = rows[index], emitter.get("facing", "camera"), axes_of(view)
    toward_camera = np.cross(right, up)
    if facing == "trail":
        index = max(index - s, 0)
        way = place_of(rows[min(index + 1, len(rows) - 1)]) - place_of(rows[max(index - 1, 0)])
        side = unit(np.cross(way, toward_camera)) * float(rows[index]["size"])
        return place_of(rows[index]) + side * (t - 0.5), 1 - index / (len(rows) - 1), rows[index]
    size, turn = float(row["size"]), math.radians(float(row["rotation"]))
    _, _, width, height = emitter.get("subTexture", (0, 0, 1, 1))
    tall = emitter.get("height", size * (24 * height) / (32 * width) if emitter.get("keepAspect") else size)
    # Particles fly straight out of the sphere.
    way = unit(place_of(row))
    if facing == "stretched":
        length = emitter["stretch"] * emitter["speed"] + tall
        return place_of(row) - way * length * s + unit(np.cross(way, toward_camera)) * size * (t - 0.5), s, row
    if facing == "velocity":
        turn -= math.atan2(way @ up, way @ right)
    right, up = {"upright": (right, np.array([0, 1, 0])), "flat": axes_of("top")}.get(facing, (right, up))
    dx, dy = (s - 0.5) * size, (t - 0.5) * tall
    return (place_of(row) + right * (dx * math.cos(turn) + dy * math.sin(turn))
            + up * (dy * math.cos(turn) - dx * math.sin(turn))), s, row


def triangles_of(rows, index, emitter, view, ground):
    left, top, width, height = emitter.get("subTexture", (0, 0, 1, 1))
    width, height = width / emitter.get("tileColumns", 1), height / emitter.get("tileRows", 1)
    tile_row, tile_column = divmod(emitter.get("cell", 0), emitter.get("tileColumns", 1))
    right, up = axes_of(view)
    for s, t in ((0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)):
        point, along, row = corner_of(rows, index, emitter, view, s, t)
        fade_depth = float(row["size"]) / 4 if emitter.get("softParticle") else 1e-4
        yield (point @ right * ZOOM * 2 / SIDE, point @ up * ZOOM * 2 / SIDE,
               left + (tile_column + along) * width, top + (tile_row + 1 - t) * height,
               *color_of(row, emitter), 1 if ground is None else (point[1] - ground) / fade_depth)


class Bench:
    def __init__(self, fxgate, folder):
        self.fxgate, self.folder, self.mesa, self.texture = fxgate, folder, Mesa(), uneven_texture()
        Image.fromarray(self.texture).save(folder / "texture.png")

    def run(self, *words):
        subprocess.run([self.fxgate, *map(str, words), "--frames", str(FRAME)], cwd=self.folder, check=True,
                       stdout=subprocess.DEVNULL)

    def picture(self, effect, view, ground):
        (self.folder / "effect.fx.json").write_text(json.dumps(effect))
        self.run("render", "effect.fx.json", "--out", "ours.png", "--frame", FRAME, "--size", SIDE, "--zoom", ZOOM,
                 "--center", "0,0", "--view", view, "--background", "checked",
                 "--ground", "none" if ground is None else ground)
        return np.array(Image.open(self.folder / "ours.png"))

    def batch(self, emitter, rows, view, ground):
        rows = [row for row in rows if row["emitter"] == emitter["id"]]
        if emitter.get("drawOrder") == "birth":
            rows.sort(key=lambda row: int(row["id"]))
        texture = self.texture.astype(int)
        if emitter["premultiplyTexture"]:
            texture[..., :3] = texture[..., :3] * (texture[..., 3:] + 1) >> 8
        return texture, emitter["blend"], [v for i in range(len(rows))
                                           for v in triangles_of(rows, i, emitter, view, ground)]

    def errors(self, changes, view="front", ground=None, space="srgb"):
        """Each pixel's largest difference."""
        emitters = [{key: value for key, value in {**EMITTER, **change}.items() if value is not None}
                    for change in changes]
        effect = {"version": 3, "seed": 7, "colorSpace": space, "emitters": emitters}
        background = self.picture({**effect, "emitters": [{**EMITTER, "rate": 0}]}, view, ground)
        ours = self.picture(effect, view, ground)
        self.run("replay-hash", "effect.fx.json", "--dump", "dump.csv")
        with open(self.folder / "dump.csv", newline="") as dump:
            rows = [row for row in csv.DictReader(dump) if int(row["frame"]) == FRAME]
        assert len(rows) >= 20
        theirs = self.mesa.draw(background, [self.batch(e, rows, view, ground) for e in emitters], space == "linear")
        return np.abs(ours[..., :3].astype(int) - theirs[..., :3]).max(axis=2)


def cases():
    # The first emitter leaves an uneven alpha behind, for the factors that read it.
    for pair in itertools.product(FACTORS, FACTORS):
        yield f"blend {pair}", [{"id": "under"}, {"blend": list(pair)}], {}
    for blend in ([1, 771], [770, 771], [770, 1]):
        yield f"premultiplied {blend}", [{"blend": blend, "premultiplyTexture": True}], {}
        yield f"linear {blend}", [{"blend": blend}], {"space": "linear"}
    yield "birth order", [{"drawOrder": "birth"}], {}
    yield "part of the texture", [{"subTexture": [0.25, 0.5, 0.5, 0.25], "keepAspect": True}], {}
    for view, soft in itertools.product(("front", "angled"), (False, True)):
        yield f"{view}, ground, soft {soft}", [{"softParticle": soft}], {"view": view, "ground": -10}
    yield "a tile", [{"subTexture": [0.25, 0, 0.75, 1], "tileColumns": 3, "tileRows": 2, "cell": 4}], {}
    yield "a bright tint", [{"tint": [2, 1, 3, 2]}], {}
    # A ribbon along a circle so tight that its pieces twist.
    head = {"id": "head", "rate": 0, "burst": 1, "life": 1, "motion": "polar", "radius": {"start": 50, "end": 0},
            "angularSpeed": 800, "shape": None, "shapeParams": None, "speed": None}
    trail = {"parent": "head", "bornOn": "path", "facing": "trail", "drawOrder": "birth", "shape": None,
             "shapeParams": None, "speed": None, "rotation": None, "size": [30, 70]}
    for view in ("front", "angled"):
        for facing in ("camera", "velocity", "upright", "flat"):
            yield f"{view}, {facing}", [{"facing": facing, "height": 18}], {"view": view}
        yield f"{view}, stretched", [{"facing": "stretched", "stretch": 0.5, "height": 9}], {"view": view}
        yield f"{view}, trail", [head, trail], {"view": view}
    yield "a trail on the ground", [head, trail], {"ground": -10}


def main():
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        results = {name: bench.errors(changes, **options) for name, changes, options in cases()}
    figures = {name: (errors.mean(), (errors > MOST_ERROR).mean()) for name, errors in results.items()}
    failed = {name: pair for name, pair in figures.items() if pair[0] > MOST_MEAN or pair[1] > LET_OFF}
    for name, (mean, share) in failed.items():
        print(f"{name}: mean error {mean:.3f}, {share:.3%} of the pixels off by more than {MOST_ERROR}")
    means, shares = zip(*figures.values())
    print(f"{len(figures) - len(failed)} of {len(figures)} pictures agree with {bench.mesa.name}: at worst a mean "
          f"error of {max(means):.3f}, and {max(shares):.3%} of the pixels off by more than {MOST_ERROR}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
