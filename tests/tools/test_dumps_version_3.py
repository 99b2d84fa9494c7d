"""Heights, cells and Creator's trails in dumps and statistics."""
import pytest
from replay_helpers import COLUMNS, check, cloud, dump_rows, one_diff, write_rows

FULL = [*COLUMNS, "size_y", "cell"]
SMOKE = {"id": "smoke", "maxParticles": 9, "burst": 3, "life": 1, "speed": [5, 9], "size": 4,
         "height": {"start": 2, "end": 14}, "tileColumns": 4, "tileRows": 2}
DUST = {"id": "dust", "maxParticles": 9, "burst": 2, "life": 1, "size": 5}


def effect(project, name="a.fx.json", *emitters, **top):
    project.write(name, {"version": 3, **top, "emitters": list(emitters or (SMOKE, DUST))})
    return name


def hash_of(project, name):
    return project.run("replay-hash", name, "--frames", 50).stdout[:16]


@pytest.fixture
def rows(project):
    return dump_rows(project, effect(project), "--frames", 50)


def test_only_an_effect_that_uses_them_gets_the_columns(project, rows):
    assert list(rows[0]) == FULL
    # After 20 of 60 steps: a third of the way from 2 to 14, and of 8 tiles.
    late = {row["emitter"]: row for row in rows if row["frame"] == "20"}
    assert (float(late["smoke"]["size_y"]), late["smoke"]["cell"]) == (pytest.approx(6), "2")
    assert (late["dust"]["size_y"], late["dust"]["cell"]) == ("5", "0")
    looping = effect(project, "b.fx.json", {**DUST, "loop": True, "duration": 1})
    assert list(dump_rows(project, looping)[0]) == COLUMNS


def test_a_dump_replays_to_its_effects_hash_and_keeps_its_columns(project, rows):
    write_rows(project, "a.csv", rows, FULL[::-1])
    assert hash_of(project, "a.csv") == hash_of(project, "a.fx.json")
    assert hash_of(project, write_rows(project, "b.csv", rows, COLUMNS)) != hash_of(project, "a.fx.json")
    assert dump_rows(project, "a.csv") == rows


@pytest.mark.parametrize("lacking", [["size_y"], ["cell"], ["size_y", "cell"]])
def test_a_column_that_a_dump_lacks_is_left_out_and_named(project, rows, lacking):
    write_rows(project, "a.csv", rows, [column for column in FULL if column not in lacking])
    result = one_diff(project, "a.fx.json", "a.csv", "--frames", 50, status=0)
    assert result["verdict"] == "identical"
    assert result["notes"] == ["the dump has no column " + " or ".join(lacking)]


@pytest.mark.parametrize("column, verdict", [("size_y", "close"), ("cell", "changed")])
def test_a_height_or_a_cell_that_differs_is_named(project, rows, column, verdict):
    row = next(row for row in rows if (row["frame"], row["emitter"], row["id"]) == ("7", "smoke", "1"))
    row[column] = float(row[column]) + 1
    write_rows(project, "a.csv", rows)
    result = one_diff(project, "a.fx.json", "a.csv")
    assert result["moved"] == ["shape"]
    assert [result["first"][key] for key in ("frame", "emitter", "particle", "channel")] == [7, "smoke", 1, column]
    assert one_diff(project, "a.fx.json", "a.csv", "--tolerance", 2, status=None)["verdict"] == verdict


def test_the_baseline_of_a_dump_holds_its_cells(project, rows):
    write_rows(project, "a.csv", rows)
    project.run("replay-hash", "--update", "a.csv")
    assert "\nhas size_y\nhas cell\n" in (project.root / "baselines/a.csv.baseline").read_text()
    assert check(project, "a.csv", status=0) == []
    rows[0]["cell"] = 5
    write_rows(project, "a.csv", rows)
    assert [rule for _, rule, _ in check(project, "a.csv")] == ["replay-changed"]


@pytest.mark.parametrize("tiles, height, verdict", [(8, 9, "reshuffled"), (4, 9, "changed"), (8, 12, "changed")])
def test_statistics_see_heights_and_cells(project, tiles, height, verdict):
    def particle(tiles, height):
        return lambda draw: {"x": draw.gauss(0, 9), "size_y": draw.uniform(5, height), "cell": draw.randrange(tiles)}

    write_rows(project, "a.csv", cloud(range(32), particle(8, 9)))
    write_rows(project, "b.csv", cloud(range(32, 64), particle(tiles, height)))
    assert one_diff(project, "a.csv", "b.csv")["verdict"] == verdict


def test_creators_trails_are_in_no_dump_and_no_statistics(project):
    trail = {"id": "trail", "maxParticles": 200, "parent": "dust", "bornOn": "path", "rate": 60, "facing": "trail",
             "height": 3}
    dust = {**DUST, "speed": 3}
    plain = effect(project, "plain.fx.json", dust, timing="creator-3d")
    trailed = effect(project, "trailed.fx.json", dust, trail, timing="creator-3d")
    rows = dump_rows(project, trailed, "--frames", 50)
    assert len(rows) == 100 and rows == dump_rows(project, plain, "--frames", 50)
    figures = [project.csv("stats", name, "--per-frame", "--frames", 50) for name in (plain, trailed)]
    assert figures[0] == figures[1] and figures[0][9]["count"] == "2"
