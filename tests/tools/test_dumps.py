"""Frame dumps as inputs, and the statistical verdict on clouds whose distributions are known."""
import math
import random

import pytest
from replay_helpers import COLUMNS, check, cloud, dump_rows, one_diff, torch, write_rows

HEADER = ",".join(COLUMNS)


def hash_of(project, *words):
    return project.run("replay-hash", *words).stdout[:16]


@pytest.fixture
def rows(project):
    torch(project, "a.fx.json", flame={"id": '=fire, "big"\n火'})
    return dump_rows(project, "a.fx.json", "--frames", 20)


def test_the_example_of_the_hash_definition(project):
    project.write("a.csv", f"{HEADER}\n1,main,0,1.5,-2.25,0,32,90,1,0.5,0.25,1\n")
    assert hash_of(project, "a.csv") == "102b0f432306bba5"
    assert hash_of(project, "a.csv", "--frames", 2) == "bd5d7231bc3082fb"


def test_a_dump_hashes_like_its_effect_however_it_was_saved(project, rows):
    commas = [{key: value if key == "emitter" else value.replace(".", ",").replace("-", "\u2212", value[0] == "-")
               for key, value in row.items()} for row in rows]
    forms = [
        write_rows(project, "plain.csv", rows),
        write_rows(project, "reordered.csv", [{**row, "age": "n/a"} for row in rows], ["age", *reversed(COLUMNS)]),
        write_rows(project, "flat.csv", rows, [column for column in COLUMNS if column != "z"]),
        write_rows(project, "shuffled.csv", random.Random(1).sample(rows, len(rows))),
        write_rows(project, "german.csv", commas, encoding="utf-8-sig", delimiter=";"),
        write_rows(project, "unicode.tsv", rows, encoding="utf-16", delimiter="\t", quoting=1),
    ]
    body = (project.root / "plain.csv").read_bytes().replace(b"frame,emitter", b"Frame, Emitter ", 1)
    project.write("titled.csv", b'Run 7 of the 5" phone,,\r\n\r\n' + body + b",,,,\r\n\r\n")
    wanted = hash_of(project, "a.fx.json", "--frames", 20)
    forms.append("titled.csv")
    assert {name: hash_of(project, name) for name in forms} == dict.fromkeys(forms, wanted)


def test_a_dump_longer_than_one_read_is_streamed_whole(project):
    project.plist("a.plist")
    rows = dump_rows(project, "a.plist")
    write_rows(project, "a.csv", rows, encoding="utf-16")
    assert len(rows) > 5000 and hash_of(project, "a.csv") == hash_of(project, "a.plist")


@pytest.mark.parametrize("row, words", [
    ("1,main,0,nan,0,0,1,0,1,1,1,1", 'x is "nan"'),
    ("1,main,0,1,5,0,0,1,0,1,1,1,1", "this row has 13 cells, and the header 12"),
    ("1,main,0,1", "this row has 4 cells"),
    ("0,main,0,1,0,0,1,0,1,1,1,1", "frames are counted from 1"),
    ('1,main,"1,000",1,0,0,1,0,1,1,1,1', 'id is "1,000"'),
    ('1,main,0,"1,234",0,0,1,0,1,1,1,1', "the other decimal mark"),
    ("1000001,main,0,1,0,0,1,0,1,1,1,1", "limit-exceeded"),
])
def test_a_bad_row_is_named_with_its_line(project, row, words):
    project.write("a.csv", f"{HEADER}\r\n\r\n1,main,1,0.5,0,0,1,0,1,1,1,1\r\n{row}\r\n")
    message = project.run("replay-hash", "a.csv", status=1).stderr
    assert message.startswith("a.csv:4:") and words in message


@pytest.mark.parametrize("missing", [{"rotation", "r", "g", "b", "a"}, {"id"}, {"emitter"}])
def test_missing_columns_are_left_out_of_a_comparison(project, rows, missing):
    columns = [column for column in COLUMNS if column not in missing]
    result = one_diff(project, "a.fx.json", write_rows(project, "a.csv", rows, columns), status=0)
    assert result["verdict"] == "identical" and result["notes"][0].startswith("the dump has no column")
    rows[-1]["y"] = float(rows[-1]["y"]) + 1
    result = one_diff(project, "a.fx.json", write_rows(project, "a.csv", rows, columns))
    assert (result["verdict"], result["first_frame"], result["moved"]) == ("changed", 20, ["position"])


def test_the_first_and_the_largest_difference_and_tolerances(project, rows):
    early, late = (next(row for row in rows if (row["frame"], row["emitter"], row["id"]) == (frame, "embers", "3"))
                   for frame in ("5", "9"))
    early["size"] = float(early["size"]) + 0.01
    late["y"] = float(late["y"]) - 0.25
    write_rows(project, "a.csv", rows)
    result = one_diff(project, "a.fx.json", "a.csv")
    assert [result["first"][key] for key in ("frame", "emitter", "particle", "channel")] == [5, "embers", 3, "size"]
    largest = result["largest"]["position"]
    assert largest["frame"] == 9 and largest["before"] - largest["after"] == pytest.approx(0.25, abs=1e-4)
    assert [moment["frame"] for moment in result["around"]] == [4, 5, 6, 7]
    assert one_diff(project, "a.fx.json", "a.csv", "--tolerance", 0.3, status=0)["verdict"] == "close"
    assert one_diff(project, "a.fx.json", "a.csv", "--tolerance", "position=0.3")["verdict"] == "changed"
    project.write("fxgate.toml", "[tolerance]\nshape = 0.02\n")
    assert one_diff(project, "a.fx.json", "a.csv", "--tolerance", "position=0.3", status=0)["verdict"] == "close"
    write_rows(project, "a.csv", rows[:-1])
    assert one_diff(project, "a.fx.json", "a.csv", "--tolerance", 1000)["verdict"] == "changed"


def test_a_dump_without_particles_does_not_pass_for_a_short_one(project):
    project.plist("a.plist", maxParticles=10)
    project.write("a.csv", HEADER + "\n")
    assert one_diff(project, "a.plist", "a.csv")["moved"] == ["count"]


def test_a_dump_has_a_baseline_like_any_input(project, rows):
    write_rows(project, "a.csv", rows)
    project.run("replay-hash", "--update", ".")
    assert check(project, ".", status=0) == []
    assert one_diff(project, "baselines/a.fx.json.baseline", "a.csv", status=0)["verdict"] == "identical"
    write_rows(project, "a.csv", [row for row in rows if row["frame"] != "20"])
    assert "changed from frame 20 in count: the file was edited" in check(project, ".")[0][2]


def test_an_engines_runs_are_held_against_the_effect(project):
    project.plist("a.plist")
    rows = [{**row, "seed": seed} for seed in range(900, 912)
            for row in dump_rows(project, "a.plist", "--frames", 40, "--seed", seed)]
    write_rows(project, "runs.csv", rows)
    write_rows(project, "by-frame.csv", sorted(rows, key=lambda row: int(row["frame"])))
    write_rows(project, "one.csv", [row for row in rows if row["seed"] == 900], COLUMNS)
    write_rows(project, "wide.csv", [{**row, "x": float(row["x"]) * 1.5} for row in rows])
    project.run("replay-hash", "--update", "a.plist")
    for side in ("a.plist", "baselines/a.plist.baseline"):
        found = [one_diff(project, side, name)["verdict"]
                 for name in ("runs.csv", "by-frame.csv", "one.csv", "wide.csv")]
        assert found == ["reshuffled", "reshuffled", "changed", "changed"]
    assert hash_of(project, "runs.csv", "--seed", 905) == hash_of(project, "a.plist", "--frames", 40, "--seed", 905)
    project.run("replay-hash", "--update", "runs.csv", "--seed", 905)
    assert check(project, "runs.csv", status=0) == []


def disc(draw, radius=None, size=None):
    angle, share = draw.uniform(0, math.tau), draw.random()
    radius = 100 * math.sqrt(share) if radius is None else radius
    return {"x": radius * math.cos(angle), "y": radius * math.sin(angle),
            "size": 10 + 20 * (size(share, angle) if size else draw.random())}


@pytest.mark.parametrize("particle, words", [
    (lambda draw: {**disc(draw), "size": draw.uniform(12, 28)}, "spread of size"),
    (lambda draw: disc(draw, size=lambda share, angle: angle / math.tau), "correlation of y and size"),
    (lambda draw: disc(draw, size=lambda share, angle: share), "correlation of size and distance"),
    (lambda draw: disc(draw, radius=100 / math.sqrt(2)), "spread of distance"),
])
def test_what_means_alone_miss(project, particle, words):
    write_rows(project, "a.csv", cloud(range(32), disc))
    result = one_diff(project, "a.csv", write_rows(project, "b.csv", cloud(range(100, 132), particle)))
    assert result["verdict"] == "changed" and result["look"]["largest"].startswith(words)


@pytest.mark.parametrize("runs", [3, 32])
def test_other_draws_of_one_distribution_are_reshuffled(project, runs):
    write_rows(project, "a.csv", cloud(range(runs), disc))
    write_rows(project, "b.csv", cloud(range(100, 100 + runs), disc))
    assert one_diff(project, "a.csv", "b.csv")["verdict"] == "reshuffled"
    larger = cloud(range(100, 100 + runs), lambda draw: {**disc(draw), "size": draw.uniform(15, 35)})
    assert one_diff(project, "a.csv", write_rows(project, "b.csv", larger))["verdict"] == "changed"


def test_a_slight_edit_under_the_same_draws_is_never_reshuffled(project):
    rows = cloud(range(16), disc)
    write_rows(project, "a.csv", rows)
    result = one_diff(project, "a.csv", write_rows(project, "b.csv", [{**row, "x": row["x"] + 0.05} for row in rows]))
    assert result["verdict"] == "changed" and "the random streams are the same" in result["notes"]


def test_too_few_particles_never_pass_for_reshuffled(project):
    for name, x in (("a.csv", 0), ("b.csv", 500)):
        write_rows(project, name, cloud(range(x, x + 3), lambda draw, x=x: {"x": x + draw.random()}, count=1))
    result = one_diff(project, "a.csv", "b.csv")
    assert result["verdict"] == "changed" and any("too few particles" in note for note in result["notes"])
