"""fxgate new: presets and copies."""
import json
import plistlib
import re
import shutil

import pytest
from component_support import Game, node, particles, prefab
from conftest import CASES, ROOT, files_under
from lint_helpers import v2

PRESETS = ["blank", "fire", "smoke", "sparks", "explosion", "magic", "snow", "rain"]
STOCK = ROOT / "examples/effects/textures"


def faults(project, *words):
    return [(each["path"], each["rule"]) for each in project.json("validate", *words, status=None)["findings"]
            if each["severity"] != "note"]


def test_the_help_names_every_preset(project):
    assert re.split(", | or ", re.search(r"takes (.*), not", project.run(
        "new", "a.json", "--preset", "?", status=2).stderr)[1]) == PRESETS


@pytest.mark.parametrize("ending, target", [(".fx.json", "cocos2d-x-3"), (".plist", "cocos2d-x-3"),
                                            (".plist", "axmol"), (".plist", "creator-3"), (".plist", "creator-2")])
def test_every_preset_is_sound_and_fits_a_phone(project, ending, target):
    for preset in PRESETS:
        done = project.run("new", f"fx/{preset}{ending}", "--preset", preset, "--target", target)
        assert done.stdout.startswith(f"wrote fx/{preset}{ending}\n") and done.stderr == ""
    assert faults(project, "fx", "--target", target, "--profile", "mobile") == []
    rows = project.csv("stats", "fx", "--target", target)
    assert len(rows) == len(PRESETS) and all(int(row["peak_count"]) >= 30 for row in rows)


def test_a_game_chooses_the_target(project):
    Game(project)
    project.run("new", "assets/a.plist", "--preset", "fire")
    project.run("new", "b.plist", "--preset", "fire", "--target", "axmol")
    assert "emissionRate" in plistlib.loads((project.root / "assets/a.plist").read_bytes())
    assert "emissionRate" not in plistlib.loads((project.root / "b.plist").read_bytes())


def test_a_texture_is_shared_and_never_replaced(project):
    mine = project.write("Glow.png", (CASES / "dot.png").read_bytes())
    assert project.run("new", "a.json").stdout == "wrote a.json\nwrote glow-2.png\n"
    assert project.run("new", "b.json").stdout == "wrote b.json\n"
    assert json.loads((project.root / "b.json").read_text())["emitters"][0]["texture"] == {"file": "glow-2.png"}
    assert (project.root / "glow-2.png").read_bytes() == (STOCK / "glow.png").read_bytes()
    assert mine.read_bytes() == (CASES / "dot.png").read_bytes()


@pytest.mark.parametrize("words, says", [
    (["a.plist"], "a.plist exists already"), (["A.PLIST"], "a.plist exists already"),
    (["empty.json"], "exists already"), (["b.png"], "must end in .plist or .json"),
    (["b?.json"], "no name that a file can have"), (["b.json", "--copy", "empty.json"], "is no particle effect"),
    (["b.json", "--copy", "."], "is no particle effect"), (["b.plist", "--copy", "cut.plist"], "cut short"),
    (["b.json", "--copy", "a.plist", "--preset", "fire"], "do not go together"),
    (["a.plist/b.json"], "a.plist"),
])
def test_a_refusal_writes_nothing(project, words, says):
    project.write("cut.plist", project.plist("a.plist").read_bytes()[:-99])
    project.write("empty.json", "")
    before = files_under(project.root)
    assert says in project.run("new", *words, status=2).stderr
    assert files_under(project.root) == before


def test_a_copy_of_a_plist_keeps_its_bytes_and_gets_its_texture(project):
    original = project.plist("old/a.plist")
    original.write_bytes(original.read_bytes().replace(b"\n", b"\r\n") + b"<!-- mine -->")
    assert project.run("new", "old/b.plist", "--copy", original).stdout == "wrote old/b.plist\n"
    project.run("new", "fx/b.plist", "--copy", original)
    assert files_under(project.root / "fx") == {"b.plist": original.read_bytes(),
                                                "dot.png": (CASES / "dot.png").read_bytes()}
    project.write("taken/dot.png", (STOCK / "star.png").read_bytes())
    project.run("new", "taken/b.plist", "--copy", original)
    assert (project.root / "taken/b.plist").read_bytes() == original.read_bytes().replace(b"dot.png", b"dot-2.png")


def test_a_copy_of_json_names_the_same_images_from_its_new_folder(project):
    shutil.copytree(STOCK, project.root / "old/textures")
    text = (ROOT / "examples/effects/fire.fx.json").read_text()
    project.write("old/fire.fx.json", text)
    project.run("new", "fx/a.fx.json", "--copy", "old/fire.fx.json")
    assert files_under(project.root / "fx") == {"a.fx.json": text.replace('"textures/', '"../old/textures/').encode()}


def test_a_copy_takes_the_image_of_an_atlas_key_along(project):
    project.write("old/dot.png", (CASES / "dot.png").read_bytes())
    original = project.write("old/a.fx.json", v2(texture="dot"))
    project.run("new", "fx/b.fx.json", "--copy", original)
    assert files_under(project.root / "fx") == {"b.fx.json": original.read_bytes(),
                                                "dot.png": (CASES / "dot.png").read_bytes()}


def test_a_copy_in_the_other_format_plays_the_same(project):
    project.plist("old/a.plist")
    project.run("new", "fx/b.fx.json", "--copy", "old/a.plist")
    project.run("new", "back/c.plist", "--copy", "fx/b.fx.json")
    assert len({line[:16] for line in project.run("replay-hash", "old", "fx", "back").stdout.splitlines()}) == 1
    assert faults(project, "fx", "back") == []


def test_a_plist_says_what_it_lost_and_each_emitter_gets_one(project):
    shutil.copytree(STOCK, project.root / "textures")
    shutil.copy(ROOT / "examples/effects/fire.fx.json", project.root)
    done = project.run("new", "fx/a.plist", "--copy", "fire.fx.json")
    assert done.stdout.startswith("wrote fx/a.plist\nwrote fx/a-flames.plist\nwrote fx/a-embers.plist\n")
    assert "warning[export-loss]: attractors" in done.stderr


def test_a_copy_of_a_component(project):
    game = Game(project)
    game.add("a.prefab", prefab(node("Root", node("A", particles("a")), node("B", particles("b", speed=7)))))
    assert "such as assets/a.prefab#Root/A" in game.run("new", "b.json", "--copy", "assets/a.prefab", status=2).stderr
    game.run("new", "assets/b.json", "--copy", "assets/a.prefab#Root/B")
    hashes = game.hashes("assets")
    assert hashes["b.json"] == hashes["a.prefab#Root/B"]
