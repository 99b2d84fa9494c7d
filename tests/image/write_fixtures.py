"""Writes tests/fixtures/images: one pattern in each container, by Pillow or straight from the specifications."""
import struct
import zlib
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).resolve().parents[1] / "fixtures/images"
WIDTH, HEIGHT = 9, 5


def pattern(x, y):
    """As `patternAt` in decode_test.cpp."""
    return 20 + 25 * x, 250 - 40 * y, 10 * x + 20 * y, 255 - 24 * x - 3 * y


def premultiplied(x, y):
    *color, alpha = pattern(x, y)
    return (*(round(c * alpha / 255) for c in color), alpha)


def rows(pixel):
    return [bytes(c for x in range(WIDTH) for c in pixel(x, y)) for y in range(HEIGHT)]


def png(depth, interlace, data, first=()):
    chunks = [*first, (b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, depth, 6, 0, 0, interlace)),
              (b"gAMA", struct.pack(">I", 100000)), (b"IDAT", data[:9]), (b"IDAT", data[9:]), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks)


def interlaced():
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    return b"".join(b"\0" + bytes(c for x in range(left, WIDTH, across) for c in pattern(x, y))
                    for left, top, across, down in passes for y in range(top, HEIGHT, down))


def cgbi():
    def swapped(x, y):
        red, green, blue, alpha = premultiplied(x, y)
        return blue, green, red, alpha
    raw_deflate = zlib.compress(b"".join(b"\0" + row for row in rows(swapped)))[2:-4]
    return png(8, 0, raw_deflate, first=[(b"CgBI", b"\x50\x00\x20\x02")])


def big_endian_tiff(lines, alpha_kind, orientation=1):
    """As Particle Designer writes it: uncompressed, here in strips of three rows."""
    pixels = b"".join(lines)
    arrays, strip = 8 + len(pixels), 3 * WIDTH * 4
    short = [(256, WIDTH), (257, HEIGHT), (259, 1), (262, 2), (274, orientation), (277, 4), (278, 3),
             (338, alpha_kind)]
    fields = sorted([(tag, 3, 1, value << 16) for tag, value in short]
                    + [(258, 3, 4, arrays), (273, 4, 2, arrays + 8), (279, 4, 2, arrays + 16)])
    return (b"MM\0*" + struct.pack(">I", arrays + 24) + pixels
            + struct.pack(">4H4IH", 8, 8, 8, 8, 8, 8 + strip, strip, len(pixels) - strip, len(fields))
            + b"".join(struct.pack(">HHII", *field) for field in fields) + bytes(4))


def top_down_bmp():
    """With a version 4 header, whose masks put red in the lowest byte."""
    header = struct.pack("<IiiHHI20x4I", 108, WIDTH, -HEIGHT, 1, 32, 3, 0xFF, 0xFF00, 0xFF0000, 0xFF000000)
    header = header.ljust(108, b"\0")
    pixels = b"".join(rows(pattern))
    return b"BM" + struct.pack("<I4xI", 122 + len(pixels), 122) + header + pixels


def main():
    image = Image.frombytes("RGBA", (WIDTH, HEIGHT), b"".join(rows(pattern)))
    image.save(FOLDER / "rgba.png")
    image.save(FOLDER / "lzw.tiff", compression="tiff_lzw")
    image.save(FOLDER / "lossless.webp", lossless=True, exact=True)
    grey = Image.merge("LA", (image.getchannel("R"), image.getchannel("A")))
    grey.save(FOLDER / "grey-alpha.png")
    grey.save(FOLDER / "grey-alpha.tiff")
    opaque = image.convert("RGB")
    opaque.save(FOLDER / "rgb.png")
    opaque.save(FOLDER / "rgb.tiff")
    opaque.save(FOLDER / "rgb.bmp")
    opaque.save(FOLDER / "top-down.tga", orientation=1)
    image.save(FOLDER / "rgba.bmp")
    image.save(FOLDER / "packed.tga", compression="tga_rle")
    grey.save(FOLDER / "grey-packed.tga", compression="tga_rle")
    opaque.save(FOLDER / "subsampled.jpg", quality=95, subsampling=2)
    opaque.save(FOLDER / "progressive.jpg", quality=95, subsampling=2, progressive=True)
    (FOLDER / "subsampled.rgba").write_bytes(Image.open(FOLDER / "subsampled.jpg").convert("RGBA").tobytes())
    indexed = Image.frombytes("P", image.size, bytes(range(WIDTH * HEIGHT)))
    indexed.putpalette(opaque.tobytes())
    indexed.save(FOLDER / "palette.bmp")
    indexed.save(FOLDER / "palette.png", transparency=image.getchannel("A").tobytes())
    deep = b"".join(b"\0" + bytes(b for c in row for b in (c, 0xF0)) for row in rows(pattern))
    (FOLDER / "16-bit.png").write_bytes(png(16, 0, zlib.compress(deep)))
    (FOLDER / "interlaced.png").write_bytes(png(8, 1, zlib.compress(interlaced())))
    (FOLDER / "bit-fields.bmp").write_bytes(top_down_bmp())
    (FOLDER / "cgbi.png").write_bytes(cgbi())
    (FOLDER / "strips.tiff").write_bytes(big_endian_tiff(rows(pattern), 2))
    (FOLDER / "bottom-up.tiff").write_bytes(big_endian_tiff(rows(pattern)[::-1], 2, orientation=4))
    (FOLDER / "premultiplied.tiff").write_bytes(big_endian_tiff(rows(premultiplied), 1))


if __name__ == "__main__":
    main()
