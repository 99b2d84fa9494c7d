"""Verdicts on families of emitters, loops, moving and drawing, and the words that a reviewer gets."""
import copy
import json
import shutil

import pytest
from conftest import CASES, ROOT
from replay_helpers import check, one_diff

ROCKET = {"id": "rocket", "maxParticles": 4, "burst": 1, "life": 0.5, "angle": [80, 100], "speed": 100, "size": 4}
STARS = {"id": "stars", "maxParticles": 200, "parent": "rocket", "burst": 20, "life": 0.5, "speed": [20, 40],
         "size": 6, "texture": {"file": "dot.png"}}
TRAIL = {"id": "trail", "maxParticles": 200, "parent": "rocket", "bornOn": "path", "rate": 60, "life": 0.25,
         "facing": "trail"}


def compare(project, emitters, edits, *words, top=None, edited_top=None):
    """Compares an effect with itself after `edits`, which are keys by the emitter's id."""
    shutil.copyfile(CASES / "dot.png", project.root / "dot.png")
    edited = [{**emitter, **edits.get(emitter["id"], {})} for emitter in copy.deepcopy(emitters)]
    project.write("a.fx.json", {"version": 3, **(top or {}), "emitters": emitters})
    project.write("b.fx.json", {"version": 3, **(top or {}), **(edited_top or {}), "emitters": edited})
    return one_diff(project, "a.fx.json", "b.fx.json", *words, status=None)


def test_a_late_edit_of_a_child_is_found_at_its_parents_death(project):
    # The rocket starts after 40 s and lives 30 steps. Its stars show in the frame in which it is gone.
    result = compare(project, [{**ROCKET, "delay": 40}, STARS], {"stars": {"size": 7}})
    assert (result["verdict"], result["first_frame"], result["first"]["emitter"]) == ("changed", 2430, "stars")


def test_a_parent_that_never_shows_is_seen_through_its_children(project):
    result = compare(project, [{**ROCKET, "life": 0, "delay": 40}, STARS], {"rocket": {"position": [9, 0]}})
    assert (result["verdict"], result["first"]["emitter"], result["first"]["channel"]) == ("changed", "stars", "x")


def test_an_edit_of_a_child_that_is_never_born_is_none(project):
    emitters = [{**ROCKET, "rate": 2}, {**STARS, "bornOn": "collision"}]
    assert compare(project, emitters, {"stars": {"size": 7}})["verdict"] == "identical"


def test_the_length_of_a_loop_of_bursts_counts(project):
    result = compare(project, [{**ROCKET, "loop": True, "duration": 40}], {"rocket": {"duration": 41}})
    assert (result["verdict"], result["first_frame"]) == ("changed", 2401)


def test_a_pool_that_only_later_loops_fill_counts(project):
    looping = {**ROCKET, "loop": True, "duration": 1, "life": 9, "maxParticles": 5}
    result = compare(project, [looping], {"rocket": {"maxParticles": 6}}, "--frames", 60)
    assert (result["verdict"], result["first_frame"]) == ("changed", 301)


@pytest.mark.parametrize("key, value", [("rateOverDistance", 2), ("inheritVelocity", 0.5), ("space", "world")])
def test_what_only_moving_shows_is_changed_and_says_so(project, key, value):
    # Nor does it hide behind an edit that is within the tolerance.
    for more in ({}, {"size": 4.01}):
        result = compare(project, [ROCKET], {"rocket": {key: value, **more}}, "--tolerance", 1)
        assert result["verdict"] == "changed"
        assert f"{key} shows only when the game moves the effect, which no replay does" in result["notes"]


def test_an_emitter_that_only_moving_feeds_is_held_too(project):
    result = compare(project, [{**ROCKET, "burst": 0, "rateOverDistance": 1}], {"rocket": {"size": 5}})
    assert result["verdict"] == "changed" and "has particles only when the game moves" in result["notes"][0]


@pytest.mark.parametrize("own, edit, top, words", [
    ({"speed": 0, "space": "world", "inheritVelocity": 1}, {"drag": 5}, {}, "moves the effect"),
    ({"duration": 9, "sizeOverLoop": {"keys": [{"t": 0, "v": 1}]}},
     {"sizeOverLoop": {"keys": [{"t": 0, "v": 1}, {"t": 0.2, "v": 9}]}}, {}, "triggers the effect"),
    ({"life": 0.1}, {"size": 50}, {"timeScale": 10}, "higher frame rate")])
def test_what_no_replay_shows_but_a_game_would_is_changed(project, own, edit, top, words):
    result = compare(project, [{**ROCKET, **own}], {"rocket": edit}, top=top)
    assert result["verdict"] == "changed" and any(words in note for note in result["notes"])


def test_a_height_in_place_of_the_textures_proportions_is_obvious(project):
    flat = {**STARS, "keepAspect": True, "subTexture": [0, 0, 1, 0.5]}
    assert compare(project, [ROCKET, flat], {"stars": {"height": 6}})["visibility"] >= 1


def test_a_small_edit_of_a_pace_adds_up_and_is_not_close(project):
    wheel = {**ROCKET, "rate": 5, "shape": "circle", "shapeParams": [9], "arcMode": "loop"}
    assert compare(project, [wheel], {"rocket": {"size": 4.01}}, "--tolerance", 1)["verdict"] == "close"
    assert compare(project, [wheel], {"rocket": {"arcSpeed": 360.01}}, "--tolerance", 1)["verdict"] == "changed"


def test_a_small_edit_of_a_child_is_close(project):
    assert compare(project, [ROCKET, STARS], {"stars": {"size": 6.01}}, "--tolerance", 1)["verdict"] == "close"
    growing = {"stars": {"size": {"start": 6, "end": 9}}}
    assert compare(project, [ROCKET, STARS], growing, "--tolerance", 1, "--frames", 32)["verdict"] == "changed"


@pytest.mark.parametrize("edit", [{"tint": [1, 0.2, 0.2, 1]}, {"facing": "flat"}, {"facing": "stretched"}])
def test_a_key_that_only_draws_is_a_change_of_the_picture(project, edit):
    result = compare(project, [ROCKET, STARS], {"stars": edit}, "--tolerance", 1)
    assert result["verdict"] == "changed" and result.get("first_frame") is None and result["visibility"] > 0.25


def test_creators_trail_is_compared_though_no_hash_sees_it(project):
    top = {"timing": "creator-3d"}
    result = compare(project, [{**ROCKET, "rate": 2}, TRAIL], {"trail": {"life": 0.5}}, top=top)
    assert result["verdict"] == "changed" and result.get("first_frame") is None and "notes" not in result
    assert 'in "trail", ' in result["seen"] and "is over" not in result["seen"]


@pytest.mark.parametrize("edits, top, said, unsaid", [
    ({"stars": {"height": 12}}, {}, "particles are twice as tall", "larger"),
    ({"stars": {"size": 12, "height": 6}}, {}, "particles are twice as wide", "tall"),
    ({"stars": {"tint": [1, 1, 1, 0.5]}}, {}, "half as opaque", "texture"),
    ({"rocket": {"loop": True, "duration": 5}}, {}, "plays on, where it was over", "later"),
    ({}, {"timeScale": 0.5}, "is over after 2 s instead of 0.97 s", "plays on"),
])
def test_the_reviewers_words(project, edits, top, said, unsaid):
    seen = compare(project, [ROCKET, STARS], edits, edited_top=top)["seen"]
    assert said in seen and unsaid not in seen


@pytest.mark.parametrize("name", ["explosion", "rain", "slash"])
def test_another_seed_of_an_example_is_reshuffled(project, name):
    shutil.copytree(ROOT / "examples/effects", project.root / "fx")
    path = f"fx/version-3/{name}.fx.json"
    project.run("replay-hash", "--update", path, "--frames", 90)
    assert check(project, path, status=0) == []
    project.write(path, {**json.loads((project.root / path).read_text()), "seed": 90001})
    assert [rule for _, rule, _ in check(project, path)] == ["replay-reshuffled"]


def test_a_seed_counts_where_only_a_curve_is_random(project):
    size = {"keys": [{"t": 0, "v": 1}], "otherKeys": [{"t": 0, "v": 9}]}
    still = {"id": "a", "maxParticles": 50, "burst": 50, "delay": 40}
    for emitter, verdict in ((still, "identical"), ({**still, "size": size}, "reshuffled")):
        assert compare(project, [emitter], {}, edited_top={"seed": 9000})["verdict"] == verdict
