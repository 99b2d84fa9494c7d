"""Measures what recording, comparing and making a page cost, and the memory that a plist of 16 MB takes.

Times are processor time with --jobs 1, the least of some interleaved rounds. Exits with 1 if a goal is missed.
"""
import argparse
import json
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from scaling import ROOT, cost, cost_in

PLIST_BYTES = 16_000_000
START_SIZE = re.compile(rb'(startParticleSize(?:</key>\s*<\w+>|\s+value="|"\s*:\s*))(-?[\d.]+)')


def edited_game(source, folder):
    """Copies a game to a and b, and makes each effect of b start with larger particles. Returns how many."""
    edited = 0
    for side in "ab":
        shutil.copytree(source, folder / side)
    for path in (folder / "b").rglob("*"):
        if path.suffix in (".plist", ".pex", ".json") and path.is_file():
            text, count = START_SIZE.subn(lambda m: m[1] + b"%d" % (float(m[2]) * 1.25 + 2), path.read_bytes())
            path.write_bytes(text)
            edited += count > 0
    return edited


def longer(life):
    if isinstance(life, dict):
        return {key: longer(value) for key, value in life.items()}
    return [longer(value) for value in life] if isinstance(life, list) else life * 1.25


def copied_examples(binary, folder, count):
    """Copies of the examples, each with a seed of its own. Those in b have other seeds than those in a, as in
    page_speed.mjs. Those in c have the same seeds, and an edit."""
    shutil.copytree(ROOT / "examples/effects", folder / "source")
    subprocess.run([binary, "migrate", "source", "--out", "migrated"], cwd=folder, capture_output=True)
    effects = sorted((folder / "migrated").rglob("*.fx.json"))
    for side, first_seed in ("a", 0), ("b", 1_000_000), ("c", 0):
        shutil.copytree(folder / "migrated", folder / side, ignore=shutil.ignore_patterns("*.fx.json"))
        for i in range(count):
            path = effects[i % len(effects)]
            copy = folder / side / path.relative_to(folder / "migrated").with_suffix("").with_suffix(f".{i}.fx.json")
            effect = {**json.loads(path.read_text()), "seed": first_seed + 1000 * i}
            for emitter in effect["emitters"] if side == "c" else []:
                emitter["life"] = longer(emitter.get("life", 1))
            copy.write_text(json.dumps(effect))


def least_seconds(folder, runs, rounds):
    times = []
    for _ in range(rounds):
        shutil.rmtree(folder / "baselines", ignore_errors=True)
        times.append([cost_in(folder, binary, command)[0] for binary, command in runs])
    return [min(column) for column in zip(*times)]


def xml_plist(item, start="", end="", is_effect=True, most=PLIST_BYTES):
    """`item` is repeated within `start` and `end`, with its number in place of any {}."""
    # A file without a word of particles is not even parsed.
    other = "<plist><dict><key>about</key><string>maxParticles</string></dict></plist>"
    text = (ROOT / "tests/fixtures/cases/plain.plist").read_text() if is_effect else other
    count = min((PLIST_BYTES - len(text)) // len(item.format("0" * 6)), most)
    items = "".join(item.format(f"{i:06x}") for i in range(count)) if "{}" in item else item * count
    return text.replace("</dict>", start + items + end + "</dict>").ljust(PLIST_BYTES)


def binary_plist(objects):
    """The first object is the root, and references take one byte."""
    body, table = b"bplist00", b""
    for each in objects:
        table += struct.pack(">I", len(body))
        body += each
    return body + table + struct.pack(">6xBBQQQ", 4, 1, len(objects), 0, len(body))


def binary_array(count, item, is_effect=True):
    """One object `count` times in an array, in a file that is filled up with data."""
    keys = [b"maxParticles", b"particleLifespan", b"startParticleSize", b"emitterType"] if is_effect else []
    keys += [b"list"]
    root = bytes([0xD0 + len(keys), *range(5, 5 + len(keys)), *[1] * (len(keys) - 1), 2])
    filling = max(PLIST_BYTES - count - len(item), 0)
    return binary_plist([root, b"\x10\x01", b"\xaf\x12" + struct.pack(">I", count) + b"\x03" * count, item,
                         b"\x4f\x12" + struct.pack(">I", filling) + bytes(filling),
                         *(b"\x5f\x10" + bytes([len(key)]) + key for key in keys)])


def binary_text(length):
    return b"\x5f\x12" + struct.pack(">I", length) + b"x" * length


PLISTS = {
    "XML, keys with numbers": lambda: xml_plist("<key>{}</key><real>1</real>"),
    "XML, keys with longer texts": lambda: xml_plist("<key>abcdefghij{}</key><string>abcdefghijklmnop</string>"),
    "XML, one key again and again": lambda: xml_plist("<key>a</key><true/>"),
    "XML, as many keys as may be": lambda: xml_plist("<key>{}</key><true/>", most=520_000),
    "XML, as many texts as may be": lambda: xml_plist(
        "<date>abcdefghijklmnop</date>x", "<key>list</key><array>", "</array>", most=520_000),
    "XML, a CDATA section": lambda: xml_plist(
        "<key>{}</key><real>1</real>", "<key>angle</key><real><![CDATA[1]]></real>"),
    "XML, keys without values": lambda: xml_plist("<key/>"),
    "XML, an array of empty tags": lambda: xml_plist("<a/>", "<key>list</key><array>", "</array>"),
    "XML, the same in no effect": lambda: xml_plist("<a/>", "<key>list</key><array>", "</array>", False),
    "XML, numbers in no effect": lambda: xml_plist("<real>1</real>", "<key>list</key><array>", "</array>", False),
    "XML, text between tags": lambda: xml_plist("x<a/>", is_effect=False),
    "XML, attributes": lambda: xml_plist(' a=""', "<key", "/>"),
    "XML, tags that are never closed": lambda: xml_plist("<key>", is_effect=False),
    "binary, 16 million values": lambda: binary_array(PLIST_BYTES, b"\x09"),
    "binary, 4 million values in no effect": lambda: binary_array(4_000_000, b"\x09", False),
    "binary, a million texts in no effect": lambda: binary_array(1_000_000, binary_text(24), False),
    "binary, half a million texts": lambda: binary_array(520_000, binary_text(24)),
    "binary, half a million long texts": lambda: binary_array(520_000, binary_text(120)),
    "binary, one text four times": lambda: binary_array(4, binary_text(PLIST_BYTES)),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, nargs="?", help="a folder of real particle files")
    parser.add_argument("--fxgate", type=Path, default=ROOT / "build/fxgate")
    parser.add_argument("--older", type=Path, help="an earlier fxgate, to compare the page with")
    parser.add_argument("--effects", type=int, default=800, help="on the page")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-plists", action="store_true")
    arguments = parser.parse_args()
    binary = arguments.fxgate.resolve()
    missed = []

    def report(what, value, goal):
        missed.append(value > goal)
        print(f"| {what} | {value:.3g} | {goal} |", flush=True)

    print("| Measure | Value | At most |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        if arguments.game:
            folder = Path(name, "game")
            edited = edited_game(arguments.game, folder)
            runs = [(binary, command) for command in ("replay-hash a", "replay-hash --update a", "diff-frames a b")]
            replay, update, diff = least_seconds(folder, runs, arguments.rounds)
            report(f"`replay-hash --update` : `replay-hash`, which takes {replay:.3f} s", update / replay, 12)
            report(f"`diff-frames` with {edited} effects edited : `replay-hash`", diff / replay, 30)
        if arguments.older:
            folder = Path(name, "page")
            copied_examples(binary, folder, arguments.effects)
            for side, how in ("b", "reseeded"), ("c", "edited"):
                command = f"diff-frames a {side} --html page.html"
                runs = [(binary, command), (arguments.older.resolve(), command)]
                now, earlier = least_seconds(folder, runs, arguments.rounds)
                report(f"`diff-frames --html` on {arguments.effects} {how} effects : the older one's {earlier:.1f} s",
                       now / earlier, 0.2)
    for what, content in {} if arguments.no_plists else PLISTS.items():
        files = {"a.plist": content()}
        peak = max(cost(binary, files, f"{command} . --allow-empty")[1] for command in ("validate", "replay-hash"))
        report(f"Peak MB of `validate` and `replay-hash`: {what}", peak * 2**20 / 1e6, 200)
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())
