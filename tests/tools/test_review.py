"""What diff-frames tells a reviewer: the comment, its animations, and the formats of CI services."""
import json
import re
import shutil
import xml.etree.ElementTree as xml

import pytest
from conftest import FIXTURES
from limit_support import commit
from lint_helpers import curve, emitter, picture, v2
from PIL import Image
from replay_helpers import diff, one_diff, write_rows
from shader_support import SPRITE


def comment(project, *words, status=1):
    return project.run("diff-frames", "--base", "HEAD", "--format", "markdown", *words, status=status).stdout


def edited(project, **changes):
    project.plist("fx/a.plist")
    commit(project)
    project.plist("fx/a.plist", **changes)


def animations_in(project, text):
    return [Image.open(project.root / path) for path in re.findall(r"!\[.*\]\((.*)\)", text)]


def halves(animation):
    """The mean colours of the two sides in its first picture, without the captions."""
    first = animation.convert("RGB")
    boxes = [(left, 0, left + first.width // 2, first.height - 20) for left in (0, first.width // 2)]
    return [first.crop(box).resize((1, 1), Image.BOX).getpixel((0, 0)) for box in boxes]


# plain.plist sends 60 particles a second up at 80 px/s. In a life of 1 s they go from size 32 to 8, and from orange to
# blue as they fade. Its pool sets its rate, and nothing accelerates it.
@pytest.mark.parametrize("edit, written, seen", [
    ({"speed": 160.0}, "`speed` 80 → 160", "particles move twice as fast"),
    ({"speed": 40.0}, "`speed` 80 → 40", "particles move half as fast"),
    ({"maxParticles": 180}, "`maxParticles` 60 → 180", r"there are (2\.9|3|3\.1) times as many particles"),
    ({"particleLifespan": 3.0}, "`particleLifespan` 1 → 3", "particles live 3 times as long"),
    ({"angle": 180.0}, "`angle` 90 → 180", "particles go left instead of up"),
    ({"gravityy": -600.0}, "`gravityy` 0 → -600", "particles go down instead of up"),
    ({"startParticleSize": 64.0, "finishParticleSize": 16.0},
     "`startParticleSize` 32 → 64, `finishParticleSize` 8 → 16", "particles are twice as large"),
    ({"startColorRed": 0.0, "startColorGreen": 1.0}, "`startColorRed` 1 → 0",
     "particles are green instead of (orange|red)"),
    ({"startColorAlpha": 0.25}, "`startColorAlpha` 1 → 0.25", "particles are 75% fainter"),
    ({"startColorAlpha": 0.0}, "`startColorAlpha` 1 → 0", "nothing shows any more"),
    ({"duration": 0.5}, "`duration` -1 → 0.5", r"it is over after 1\.[56] s, where it played on"),
    ({"rotationEnd": 360.0}, "`rotationEnd` 0 → 360", "particles spin"),
    ({"sourcePositionVariancex": 200.0}, "`sourcePositionVariancex` 0 → 200", r"the effect is [\d.]+ times as wide"),
    ({"blendFuncDestination": 771}, "`blend` additive → alpha", r"particles blend in another way and look \d+% darker"),
    ({"textureFileName": "lost.png"}, "→ `lost.png` (not found)", r"its texture is missing(?!.*KiB)"),
    ({"duration": 20.0}, "`duration` -1 → 20", "it is over after 21 s, where it played on"),
    ({"emitterType": 1}, "`emitterType` 0 → 1\\", "particles stand still"),
], ids=str)
def test_an_edit_is_told_as_it_was_typed_and_as_a_player_sees_it(project, edit, written, seen):
    edited(project, **edit)
    title, _, first, second = comment(project).splitlines()[:4]
    assert title == "## fxgate: 1 changed"
    assert "`fx/a.plist`: " in first and written in first
    assert re.search(seen, second, re.I), second


def test_another_direction_of_a_full_circle_is_not_described_by_chance(project):
    project.plist("a.plist", angleVariance=180.0)
    commit(project)
    project.plist("a.plist", angleVariance=180.0, angle=0.0)
    assert "Particles differ too little to see." in comment(project)


ORBIT = {"motion": "polar", "radius": 100, "angularSpeed": 140}


@pytest.mark.parametrize("before, after, seen", [
    (ORBIT, {**ORBIT, "angularSpeed": 280}, "particles move twice as fast"),
    (ORBIT, {**ORBIT, "angularSpeed": -140}, "particles curve clockwise instead of counter-clockwise"),
    ({**ORBIT, "radius": {"start": 150, "end": 0}}, {**ORBIT, "radius": {"start": 0, "end": 150}},
     "particles move outward instead of inward"),
    ({"rotation": {"start": 0, "end": 360}}, {"rotation": {"start": 0, "end": -360}},
     "particles spin counter-clockwise instead of clockwise"),
    ({"duration": 30}, {"duration": 60}, "it is over after 61 s instead of 31 s"),
    ({}, {"delay": 40}, "it starts 40 s later"),
    ({"life": 600}, {"life": 900}, "particles live 50% longer"),
    ({"rate": 0, "bursts": [{"time": 0, "count": 9, "cycles": -1, "interval": 2}]},
     {"rate": 0, "bursts": [{"time": 0, "count": 9, "cycles": -1, "interval": 4}]},
     "bursts come every 4 s instead of every 2 s"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_no_single_frame_shows_is_told_and_not_called_tiny(project, before, after, seen):
    project.write("a.fx.json", v2(**before))
    commit(project)
    project.write("a.fx.json", v2(**after))
    text = comment(project)
    assert f"{seen}." in text.lower() and re.search("(Obvious|Noticeable) change", text), text


def test_another_order_of_emitters_is_no_other_texture(project):
    project.plist("unused.plist")
    plain, dotted = emitter(id="plain"), emitter(id="dotted", texture={"file": "dot.png"})
    project.write("a.fx.json", {"version": 2, "emitters": [plain, dotted]})
    project.write("b.fx.json", {"version": 2, "emitters": [dotted, plain]})
    assert one_diff(project, "a.fx.json", "b.fx.json")["seen"] == "its emitters are drawn in another order"


def test_the_emitter_that_changed_is_named(project):
    project.write("a.fx.json", v2(emitter(id="smoke"), emitter(id="glow")))
    project.write("b.fx.json", v2(emitter(id="smoke", size=24), emitter(id="embers")))
    assert one_diff(project, "a.fx.json", "b.fx.json")["seen"] == \
        '"glow" is gone; "embers" is new; in "smoke", particles are 3 times as large'


def test_a_change_of_one_end_of_life_says_which(project):
    project.write("a.fx.json", v2(size=curve(8, 8, 8)))
    project.write("b.fx.json", v2(size=curve(8, 8, 24)))
    seen = one_diff(project, "a.fx.json", "b.fx.json")["seen"]
    # The last third of a life grows from 13.3 to 24, which is 18.7 on average.
    assert seen.startswith("particles are 2.3 times as large late in life")


def test_costs_stand_against_the_budget(project):
    project.write("fxgate.toml", "[[budget]]\nparticles = 100\n")
    for name, count in (("grown", 50), ("shrunk", 300), ("small", 10)):
        project.write(f"{name}.fx.json", v2(rate=0, burst=count, maxParticles=500))
    commit(project)
    for name, count in (("grown", 150), ("shrunk", 200), ("small", 20)):
        project.write(f"{name}.fx.json", v2(rate=0, burst=count, maxParticles=500))
    text = comment(project)
    assert text.startswith("## fxgate: 3 changed; 1 over budget\n")
    assert "150 particles (was 50; **over the budget of 100**)" in text
    assert "200 particles (was 300; still over the budget of 100)" in text
    assert "20 particles (was 10; budget 100)" in text


def test_an_effect_over_its_budget_is_never_folded_away(project):
    project.write("fxgate.toml", "[[budget]]\nparticles = 100\n")
    commit(project)
    for number in range(45):
        project.write(f"{number}.fx.json", v2(rate=1))
    project.write("last.fx.json", v2(rate=0, burst=500, maxParticles=500))
    text = comment(project)
    assert "1 over budget" in text and text.index("**over the budget of 100**") < text.index("<details>")


def test_a_component_that_is_switched_off_or_edited_elsewhere(project):
    shutil.copytree(FIXTURES / "creator", project.root, dirs_exist_ok=True)
    path = next(project.root.rglob("2d-e10-source-pos.prefab"))
    commit(project)
    text = path.read_text()
    for kind, key, value, status, words in (
            ("cc.ParticleSystem2D", "_enabled", False, 1, r"Obvious change.*\n.*It is switched off"),
            ("cc.Node", "_active", False, 0, r"no change in what is compared\n\nEdited outside .*2d-e10-source-pos")):
        objects = json.loads(text)
        next(each for each in objects if each["__type__"] == kind)[key] = value
        path.write_text(json.dumps(objects))
        assert re.search(words, comment(project, status=status))


def test_each_kind_of_result_has_its_place(project):
    for name in ("broken", "obvious", "slight", "removed", "saved", "same"):
        project.plist(f"{name}.plist")
    project.plist("moved.plist", angle=2.0)
    cut = (project.root / "same.plist").read_bytes()[:1500]
    project.write("repaired.plist", cut)
    project.write("untouched.plist", cut)
    commit(project)
    project.write("broken.plist", cut)
    project.plist("obvious.plist", speed=400.0)
    project.plist("slight.plist", speed=86.0)
    project.plist("saved.plist", maxRadius=5.0)
    project.plist("repaired.plist")
    (project.root / "removed.plist").unlink()
    (project.root / "moved.plist").rename(project.root / "renamed.plist")
    project.plist("new.plist", angle=1.0)
    text = comment(project)
    assert re.findall(r"- \*\*(.*?)\*\* · `(\w+)", text) == [
        ("Broken", "broken"), ("Obvious change", "obvious"), ("Slight change", "slight"), ("Removed", "removed"),
        ("New", "new"), ("Renamed", "renamed"), ("Repaired", "repaired")]
    assert "It cannot be played (line" in text and "with no effect on the look: `saved.plist`." in text
    assert "1 other file plays as before. 1 file was broken before this change, too." in text


def test_approval_passes_changes_but_no_new_breakage(project):
    edited(project, speed=100.0)
    assert comment(project, "--approved", status=0).startswith("## fxgate: 1 changed (accepted)\n")
    project.write("fx/a.plist", (project.root / "fx/a.plist").read_bytes()[:1500])
    assert comment(project, "--approved", "--allow", "broken").startswith("## fxgate: 1 broken\n")


def test_a_file_that_was_broken_before_passes_only_while_it_is_untouched_or_repaired(project):
    cut = project.plist("a.plist").read_bytes()[:1500]
    project.write("a.plist", cut)
    commit(project)
    result = one_diff(project, "--base", "HEAD")
    assert (result["verdict"], result["breakage"]) == ("changed", "broken")
    assert comment(project, "--allow", "broken", status=0).startswith("## fxgate: no effect has changed\n")
    project.write("a.plist", cut.replace(b"25.0", b"26.0"))
    assert "breakage" not in one_diff(project, "--base", "HEAD", "--allow", "broken")
    project.plist("a.plist")
    assert one_diff(project, "--base", "HEAD", "--allow", "broken")["breakage"] == "repaired"
    comment(project, "--approved", status=0)


def test_a_shader_that_its_chunk_has_broken_is_not_untouched(project):
    project.write("a.effect", SPRITE.replace("  in vec3 a_position;", '  #include "./own"\n  in vec3 a_position;')
                  .replace("+= shift", "+= shift * one()"))
    project.write("own.chunk", "float one() { return 1.0; }\n")
    commit(project)
    project.write("own.chunk", "float one() { return oops; }\n")
    assert "breakage" not in one_diff(project, "--base", "HEAD", "--allow", "broken", "--approved")


def test_the_animation_shows_each_side_with_its_own_texture(project):
    project.write("a.fx.json", v2(size=60, texture={"file": "spark.png"}))
    project.write("spark.png", picture(lambda glow: (255, 0, 0, glow)))
    commit(project)
    project.write("spark.png", picture(lambda glow: (0, 0, 255, glow)))
    text = comment(project, "--animations", "gifs")
    assert "`texture` `spark.png` (32x32) → repainted" in text and "blue instead of red" in text
    (animation,) = animations_in(project, text)
    before, after = halves(animation)
    assert before[0] > before[2] + 20 and after[2] > after[0] + 20
    assert animation.n_frames > 10 and animation.width < 400
    hosted = comment(project, "--animations", "gifs", "--animations-url", "https://example.invalid/a (b)/")
    assert hosted == text.replace("(gifs/", "(https://example.invalid/a%20%28b%29/")
    assert comment(project) == re.sub(r"\n\n  !\[.*", "", text)


def test_a_baseline_is_drawn_with_the_texture_that_git_has(project):
    project.write("fx/a.fx.json", v2(size=60, texture={"file": "spark.png"}))
    project.write("fx/spark.png", picture(lambda glow: (255, 0, 0, glow)))
    project.run("replay-hash", "--update", "fx")

    def before():
        words = ["diff-frames", "baselines/fx", "fx", "--format", "markdown", "--animations", "gifs"]
        return halves(animations_in(project, project.run(*words, status=1).stdout)[0])[0]

    red = (project.root / "fx/spark.png").read_bytes()
    blue = picture(lambda glow: (0, 0, 255, glow))
    project.write("fx/spark.png", blue)
    stand_in = before()
    assert max(stand_in) - min(stand_in) < 12 < min(stand_in) - 20
    project.write("fx/spark.png", red)
    commit(project)
    project.write("fx/spark.png", blue)
    uncommitted = before()
    commit(project)
    assert before() == uncommitted and uncommitted[0] > uncommitted[2] + 20


@pytest.mark.draws
def test_a_shader_gets_an_animation_too(project):
    project.write("a.effect", SPRITE)
    commit(project)
    project.write("a.effect", SPRITE.replace("[1, 1, 1, 1]", "[1, 0, 0, 1]"))
    before, after = halves(animations_in(project, comment(project, "--animations", "gifs"))[0])
    assert after[1] < before[1] - 10


def test_a_long_comment_fits_the_services_and_says_what_it_left_out(project):
    project.write("kept.fx.json", v2())
    commit(project)
    for number in range(700):
        project.write(f"{'long name ' * 9}{number}.fx.json", v2(rate=1))
    text = comment(project)
    shown, left = text.count("- **New**"), int(re.search(r"(\d+) more did not fit", text)[1])
    assert len(text.encode()) <= 60_000 and shown + left == 700 and text.count("</details>") == 1


def test_reports_of_every_format_come_from_one_run_and_replace_their_own(project):
    edited(project, speed=160.0)
    project.plist("fx/b.plist")
    styles = ["text", "json", "sarif", "junit", "github", "gitlab", "markdown"]
    words = ["diff-frames", "--base", "HEAD", "--allow", "added"]
    for _ in range(2):
        project.run(*words, *(f"--report={style}=out/{style}.txt" for style in styles), status=1)
    written = {style: (project.root / f"out/{style}.txt").read_text() for style in styles}
    assert written == {style: project.run(*words, "--format", style, status=1).stdout for style in styles}

    line = (project.root / "fx/a.plist").read_text().splitlines().index("\t<key>speed</key>") + 2
    error, notice = written["github"].splitlines()[:2]
    assert error.startswith(f"::error file=fx/a.plist,line={line},")
    assert "speed 80 -> 160; particles move twice" in error
    assert notice.startswith("::notice file=fx/b.plist,")
    cases = {case.get("name"): case.find("failure") for case in xml.fromstring(written["junit"]).iter("testcase")}
    assert cases["fx/b.plist"] is None and "speed 80 -> 160" in cases["fx/a.plist"].text
    assert json.loads(written["json"]) == diff(project, *words[1:], status=1)


def test_a_report_replaces_no_file_of_the_user(project):
    edited(project, speed=160.0)
    notes = project.write("notes.txt", "to do\n3 changed\n")
    assert "notes.txt" in project.run("diff-frames", "--base", "HEAD", "--report", "text=notes.txt", status=2).stderr
    assert notes.read_text() == "to do\n3 changed\n"


def test_a_small_dump_that_has_moved_is_not_called_too_small_to_measure(project):
    for name, shift in (("a.csv", 0), ("b.csv", 23)):
        write_rows(project, name, [{"frame": frame, "id": number, "x": 10 + number + shift, "y": 0, "size": 8}
                                   for frame in range(1, 6) for number in range(3)])
    text = project.run("diff-frames", "a.csv", "b.csv", "--verbose", status=1).stdout
    assert re.search(r"obvious .* mean x at frame \d: 11 -> 34", text) and "too little" not in text
    assert "the effect lies 23 px further right" in text


@pytest.mark.parametrize("words, cause", [
    ("--animations-url https://example.invalid", "--animations"), ("--fix", "--to-target"),
    ("--fix --to-target axmol", "--base"),
])
def test_options_that_lack_their_partner(project, words, cause):
    edited(project)
    assert cause in project.run("diff-frames", "--base", "HEAD", *words.split(), status=2).stderr
