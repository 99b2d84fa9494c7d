"""stats, against effects whose cost can be worked out by hand and against the engine's recordings."""
import csv
import math
import shutil
import statistics

import pytest
from conftest import CASES, FIXTURES, conforming
from PIL import Image
from replay_helpers import copy_gated, dump_rows

ATTRIBUTES = ["x", "y", "r", "g", "b", "a", "size", "rotation"]


def table(project, *words, status=0):
    return project.csv("stats", *words, status=status)


def still(name, count, **fields):
    return {"id": name, "maxParticles": 50, "burst": count, "size": 10, "texture": {"file": "square.png"}, **fields}


def test_each_measure_of_an_effect_that_stands_still(project):
    Image.new("RGBA", (8, 8), "red").save(project.root / "square.png")
    Image.new("RGBA", (16, 4), "red").save(project.root / "wide.png")
    project.write("a.fx.json", {"version": 2, "emitters": [
        still("a", 10), still("b", 20, position=[100, 0, 7]),
        still("c", 4, position=[0, -50, 0], texture={"file": "wide.png"}, keepAspect=True),
        still("d", 1, blend="additive")]})
    (row,) = conforming(project.json("stats", "a.fx.json"), "stats-1")["results"]
    assert row == {
        "path": "a.fx.json", "peak_count": 35, "capacity": 200, "suggested_capacity": 13 + 26 + 6 + 2,
        "min_x": -5, "max_x": 105, "min_y": -55, "max_y": 5, "min_z": 0, "max_z": 7,
        "covered_area": 3200, "screens": pytest.approx(3200 / 1280 / 720, rel=0.01),
        "overdraw": pytest.approx(3200 / 225, rel=0.02), "draw_calls": 3, "texture_bytes": 512}


def test_a_legacy_files_capacity_is_its_rate_and_stays(project):
    project.plist("a.plist", duration=0.1)
    (row,) = table(project, "a.plist")
    assert int(row["peak_count"]) < 10 and row["suggested_capacity"] == "60"


def test_sorting_formats_and_a_bad_file(project):
    copy_gated(project)
    project.plist("=big.plist", maxParticles=500)
    project.plist("fx/none.plist", maxParticles=0)
    shutil.copy(CASES / "cut-short.plist", project.root / "fx")
    rows = table(project, ".", "--sort", "peak-count", status=1)
    counts = [int(row["peak_count"]) for row in rows]
    assert len(rows) == 5 and counts == sorted(counts, reverse=True)
    assert rows[0]["path"] == "'=big.plist" and rows[-1]["min_x"] == ""
    report = conforming(project.json("stats", ".", status=1), "stats-1")
    assert [finding["rule"] for finding in report["findings"]] == ["syntax"]
    lines = project.run("stats", ".", status=1).stdout.splitlines()
    assert len(lines) == 6 and len({len(line) for line in lines}) == 1
    assert "peak_count" in project.run("stats", ".", "--sort", "cost", status=2).stderr


def test_per_frame_pools_the_particles_of_all_seeds(project):
    project.plist("a.plist", maxParticles=20)
    particles = [row for seed in (4, 5, 6) for row in dump_rows(project, "a.plist", "--frames", 70, "--seed", seed)]
    rows = table(project, "a.plist", "--per-frame", "--frames", 70, "--seed", 4, "--seeds", 3)
    assert list(rows[0])[:18] == ["frame", "count"] + [f"{name}_{end}" for name in ATTRIBUTES for end in ("mean", "sd")]
    assert set(rows[0].values()) == {"1", "0"}
    last = [row for row in particles if row["frame"] == "70"]
    assert float(rows[69]["count"]) == pytest.approx(len(last) / 3)
    for name in ATTRIBUTES:
        values = [float(row[name]) for row in last]
        assert float(rows[69][f"{name}_mean"]) == pytest.approx(statistics.fmean(values), abs=1e-4)
        assert float(rows[69][f"{name}_sd"]) == pytest.approx(statistics.pstdev(values), abs=1e-4)


def test_per_frame_of_a_folder_names_each_input(project):
    copy_gated(project)
    rows = table(project, "fx", "--per-frame", "--frames", 2)
    assert [row["path"] for row in rows[::2]] == ["fx/plain.plist", "fx/torch.fx.json", "fx/v1.fx.json"]
    report = conforming(project.json("stats", "fx", "--per-frame", "--frames", 2), "stats-1")
    assert [len(result["frames"]) for result in report["results"]] == [2, 2, 2]


@pytest.mark.parametrize("name", ["r01.plist", "r02.plist", "r09.plist"])
def test_statistics_agree_with_the_engines(project, name):
    folder = FIXTURES / "engine/random"
    with open(folder / "stats.csv", newline="") as file:
        recorded = [row for row in csv.DictReader(file) if row["file"] == name]
    seeds = int(recorded[0]["seeds"])
    ours = table(project, folder / name, "--per-frame", "--frames", 200, "--seeds", seeds)
    for theirs in recorded:
        mine, count = ours[int(theirs["frame"]) - 1], float(theirs["count"])
        assert float(mine["count"]) == pytest.approx(count, abs=0.1 + 6 * math.sqrt(count / seeds))
        for attribute in ATTRIBUTES if count * seeds >= 2000 else []:
            slack = 0.15 * float(theirs[f"{attribute}_sd"]) + 0.002
            for column in (f"{attribute}_mean", f"{attribute}_sd"):
                assert float(mine[column]) == pytest.approx(float(theirs[column]), abs=slack, rel=0.002)
