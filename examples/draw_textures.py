#!/usr/bin/python3
"""Draws the textures of examples/effects. Needs Pillow (Debian: python3-pil).

A texture is a function from a point, with x and y in -1..1 and y up, to brightness and alpha. Particles supply the hue.
"""
import base64
import gzip
import io
import math
import plistlib
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image

EFFECTS = Path(__file__).resolve().parent / "effects"
Texel = tuple[float, float]
Painter = Callable[[float, float], Texel]
LATTICE = 32
NOISE = [random.Random(index).random() for index in range(LATTICE * LATTICE)]


def clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


def ramp(zero: float, one: float, value: float) -> float:
    """Rises smoothly from 0 to 1 as `value` goes from `zero` to `one`."""
    t = clamp((value - zero) / (one - zero))
    return t * t * (3 - 2 * t)


def bell(distance: float, width: float) -> float:
    return math.exp(-((distance / width) ** 2))


def noise(x: float, y: float) -> float:
    left, bottom = math.floor(x), math.floor(y)
    across, up = ramp(0, 1, x - left), ramp(0, 1, y - bottom)

    def row(index: int) -> float:
        start = index % LATTICE * LATTICE
        return NOISE[start + left % LATTICE] * (1 - across) + NOISE[start + (left + 1) % LATTICE] * across

    return row(bottom) * (1 - up) + row(bottom + 1) * up


def clouds(x: float, y: float) -> float:
    """Four octaves of noise, in 0..1."""
    return sum(noise(x * 2.0**octave + 7 * octave, y * 2.0**octave) / 2.0**octave for octave in range(4)) / 1.875


def glow(x: float, y: float) -> Texel:
    radius = math.hypot(x, y)
    return 1, bell(radius, 0.48) * ramp(1, 0.6, radius)


def spark(x: float, y: float) -> Texel:
    radius = math.hypot(x, y)
    return 1, (bell(radius, 0.22) + 0.3 * bell(radius, 0.55)) * ramp(1, 0.6, radius)


def streak(x: float, y: float) -> Texel:
    """Its head points along +x, as `alignToLaunch` expects."""
    body = ramp(-1, 0.6, x) * ramp(1, 0.75, x)
    return 1, body * (bell(y, 0.03 + 0.03 * body) + 0.2 * bell(y, 0.14))


def star(x: float, y: float) -> Texel:
    radius = math.hypot(x, y)
    rays = (bell(x, 0.05) + bell(y, 0.05)) * clamp(1 - radius) ** 1.3
    return 1, (rays + bell(radius, 0.16) + 0.25 * bell(radius, 0.42)) * ramp(1, 0.8, radius)


def ring(x: float, y: float) -> Texel:
    radius = math.hypot(x, y)
    wake = 0.35 * ramp(0.45, 0.9, radius) ** 2 * ramp(0.93, 0.88, radius)
    return 1, (bell(radius - 0.9, 0.03) + wake) * (0.45 + 0.9 * clouds(3 * x, 3 * y))


def flame(x: float, y: float) -> Texel:
    bent = x + 0.5 * (clouds(1.5 * x + 3, 1.5 * y) - 0.5) * (y + 1.2)
    radius = math.hypot(bent / (0.6 - 0.3 * y), y)
    return 1, ramp(1, 0.3, radius) * (0.25 + 1.2 * clouds(3.5 * x, 1.6 * y + 9)) * ramp(1, 0.85, abs(x))


def puff(x: float, y: float) -> Texel:
    billow = clouds(2.2 * x + 11, 2.2 * y + 5)
    relief = billow - clouds(2.2 * x + 10.85, 2.2 * y + 5.2)
    radius = math.hypot(x, y)
    return 0.8 + 0.9 * relief, ramp(0.95, 0.2, radius + 0.9 * (0.5 - billow)) * ramp(1, 0.7, radius)


def flake(x: float, y: float) -> Texel:
    radius = math.hypot(x, y)
    turn = abs((math.atan2(y, x) + math.pi / 6) % (math.pi / 3) - math.pi / 6)
    along, aside = radius * math.cos(turn), radius * math.sin(turn)
    twigs = (bell(along - root - 0.7 * aside, 0.05) * ramp(length, length - 0.06, aside)
             for root, length in ((0.3, 0.22), (0.58, 0.2)))
    return 1, (max(bell(aside, 0.05), *twigs) + 0.3 * bell(radius, 0.5)) * ramp(0.98, 0.85, radius)


def bubble(x: float, y: float) -> Texel:
    radius = math.hypot(x, y)
    film = 0.2 + 0.7 * ramp(0.55, 0.92, radius) ** 2
    shine = bell(math.hypot(x + 0.36, y - 0.42), 0.17) + 0.4 * bell(math.hypot(x - 0.4, y + 0.45), 0.2)
    return 1, (film + shine) * ramp(0.97, 0.9, radius)


def petal(x: float, y: float) -> Texel:
    outline = math.hypot(x / (0.52 + 0.22 * y), y / 0.92)
    notch = ramp(0, 0.08, 0.7 + 1.4 * abs(x) - y)
    return 0.9 + 0.12 * y - 0.08 * bell(x, 0.07), ramp(1, 0.9, outline) * notch


def tail(x: float, y: float) -> Texel:
    """Its head is on the left, where stretched particles and trails have theirs."""
    body = ramp(-1, -0.8, x) * ramp(1, -0.7, x)
    return 1, body * (bell(y, 0.2 + 0.15 * body) + 0.3 * bell(y, 0.6)) * ramp(1, 0.7, abs(y))


def blade(x: float, y: float) -> Texel:
    """A sharp edge along the bottom, which is the outside of a clockwise swing, and streaks within it."""
    y = -y
    streaks = noise(0.7 * x + 3, 9 * y + 20) * ramp(-1, 0.9, y) ** 1.5
    return 1, (bell(y - 0.8, 0.09) + 0.85 * streaks) * ramp(0.97, 0.85, y) * ramp(-1, -0.93, x)


def billow(age: float) -> Painter:
    """A cloud that rolls outward and tears apart."""
    def paint(x: float, y: float) -> Texel:
        radius = math.hypot(x, y)
        zoom = 2.4 - 1.0 * age + 0.5 * age * radius
        lumps, lit = (clouds(zoom * x + 11 - shift, zoom * y + 5 + shift - 1.2 * age) for shift in (0, 0.14))
        density = ramp(0.95, 0.35, radius + 0.8 * (0.5 - lumps)) * ramp(1, 0.8, radius)
        return 0.74 + 1.7 * (lumps - lit), density * ramp(0.95 * age**1.5 - 0.25, 0.95 * age**1.5 + 0.15, lumps)
    return paint


def chip(turn: float) -> Painter:
    """A piece of rock as it tumbles."""
    def paint(x: float, y: float) -> Texel:
        y /= 0.7 + 0.3 * math.cos(2 * math.pi * turn)
        sides = [(x * math.cos(a) + y * math.sin(a)) / reach for a, reach in
                 ((0.2, 0.75), (1.3, 0.6), (2.6, 0.8), (3.7, 0.55), (5.1, 0.7))]
        facet = sides.index(max(sides))
        return 0.65 + 0.35 * math.cos(1.3 * facet + 2 * math.pi * turn), ramp(1, 0.9, max(sides))
    return paint


def ripple(age: float) -> Painter:
    """Two rings that spread on water."""
    def paint(x: float, y: float) -> Texel:
        radius, reach = math.hypot(x, y), 0.15 + 0.72 * math.sqrt(age)
        return 1, (bell(radius - reach, 0.07) + 0.5 * bell(radius - reach + 0.35, 0.06)) * (1 - age)
    return paint


def draw(painter: Painter, side: int) -> Image.Image:
    pixels = bytearray()
    for row in range(side):
        for column in range(side):
            brightness, alpha = painter((2 * column + 1) / side - 1, 1 - (2 * row + 1) / side)
            pixels += bytes([round(255 * clamp(brightness))] * 3 + [round(255 * clamp(alpha))])
    return Image.frombytes("RGBA", (side, side), bytes(pixels))


def flipbook(painter_at: Callable[[float], Painter], columns: int, rows: int, side: int) -> Image.Image:
    sheet = Image.new("RGBA", (side * columns, side * rows))
    for cell in range(columns * rows):
        sheet.paste(draw(painter_at(cell / (columns * rows)), side), (cell % columns * side, cell // columns * side))
    return sheet


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", optimize=True)
    return file.getvalue()


def write_sheet(path: Path, painters: list[Painter], side: int) -> None:
    """Writes one row of frames, and its index in TexturePacker's format 2."""
    sheet = Image.new("RGBA", (side * len(painters), side))
    frames = {}
    for index, painter in enumerate(painters):
        sheet.paste(draw(painter, side), (index * side, 0))
        size = f"{{{side},{side}}}"
        frames[f"{painter.__name__}.png"] = {
            "frame": f"{{{{{index * side},0}},{size}}}", "offset": "{0,0}", "rotated": False,
            "sourceColorRect": f"{{{{0,0}},{size}}}", "sourceSize": size}
    path.write_bytes(png(sheet))
    metadata = {"format": 2, "size": f"{{{sheet.width},{side}}}", "textureFileName": path.name}
    path.with_suffix(".plist").write_bytes(plistlib.dumps({"frames": frames, "metadata": metadata}))


def embed(path: Path, image: Image.Image) -> None:
    settings = plistlib.loads(path.read_bytes())
    settings["textureImageData"] = base64.b64encode(gzip.compress(png(image), mtime=0)).decode()
    path.write_bytes(plistlib.dumps(settings))


def main() -> None:
    files: list[tuple[str, Painter, int]] = [
        ("textures", glow, 64), ("textures", spark, 32), ("textures", streak, 64), ("textures", star, 64),
        ("textures", ring, 128), ("textures", flame, 64), ("textures", puff, 64), ("textures", flake, 64),
        ("textures", tail, 64), ("textures", blade, 128),
        ("legacy", puff, 64), ("legacy", spark, 32), ("legacy", bubble, 64)]
    for folder, painter, side in files:
        (EFFECTS / folder / f"{painter.__name__}.png").write_bytes(png(draw(painter, side)))
    for painter_at, columns, rows, side in ((billow, 8, 4, 64), (chip, 4, 2, 16), (ripple, 4, 2, 32)):
        (EFFECTS / f"textures/{painter_at.__name__}.png").write_bytes(png(flipbook(painter_at, columns, rows, side)))
    write_sheet(EFFECTS / "version-1/sheet.png", [glow, star], 64)
    embed(EFFECTS / "legacy/petals.plist", draw(petal, 32))


if __name__ == "__main__":
    main()
