"""--plot and --html from the command line. ci/checks/pages.sh tests the pages in a browser."""
import json
import re

import pytest
from conftest import CASES
from PIL import Image

BEFORE, AFTER = (92, 184, 255), (255, 162, 74)
PANEL, GAP, HEADING = 400, 12, 56


def effect(x=0, color=(1, 0, 0, 1), **changes):
    emitter = {"id": "e", "maxParticles": 20, "burst": 20, "life": 1, "position": [x, 0, 0], "shape": "circle",
               "shapeParams": [20], "size": 4, "color": color, **changes}
    return {"version": 2, "emitters": [emitter]}


def columns_with(plot, panel, color):
    """The columns of a panel of the first row that hold about this colour, between its caption and its scale."""
    left = GAP + panel * (PANEL + GAP)
    part = plot.crop((left, HEADING + 40, left + PANEL, HEADING + PANEL - 40)).convert("RGB")
    return [i % PANEL for i, pixel in enumerate(part.getdata()) if all(abs(a - b) < 40 for a, b in zip(pixel, color))]


def index_of(page):
    return json.loads(re.search(r'id="index">(.*?)</script>', page.read_text(encoding="utf-8")).group(1))


@pytest.mark.parametrize("before", ["a.fx.json", "baselines/a.fx.json.baseline", "a.csv"])
def test_a_plot_shows_both_sides_in_one_view(project, before):
    project.write("a.fx.json", effect(-100))
    project.write("b.fx.json", effect(100, color=(0, 1, 0, 1)))
    project.run("replay-hash", "a.fx.json", "--update")
    project.run("replay-hash", "a.fx.json", "--dump", "a.csv")
    project.run("diff-frames", before, "b.fx.json", "--plot", "plot.png", status=1)
    plot = Image.open(project.root / "plot.png")
    assert max(columns_with(plot, 0, (255, 60, 60))) < PANEL / 3
    assert min(columns_with(plot, 1, (60, 255, 60))) > PANEL * 2 / 3
    assert max(columns_with(plot, 2, BEFORE)) < PANEL / 3
    assert min(columns_with(plot, 2, AFTER)) > PANEL * 2 / 3


def test_pictures_change_neither_the_report_nor_with_jobs(project):
    for i in range(10):
        project.write(f"a/{i}.fx.json", effect())
        project.write(f"b/{i}.fx.json", effect(i))
    plain = project.run("diff-frames", "a", "b", status=1).stdout
    for jobs in (1, 2):
        done = project.run("diff-frames", "a", "b", "--jobs", jobs, "--html", f"{jobs}.html", "--plot", f"{jobs}.png",
                           status=1)
        assert done.stdout == plain
    for extension in ("html", "png"):
        assert (project.root / f"1.{extension}").read_bytes() == (project.root / f"2.{extension}").read_bytes()
    assert Image.open(project.root / "1.png").height // (HEADING + PANEL + GAP) == 8


def test_a_side_that_cannot_be_played_says_why(project):
    project.write("a.fx.json", effect())
    project.write("b.fx.json", effect(life="long"))
    project.run("diff-frames", "a.fx.json", "b.fx.json", "--html", "page.html", "--plot", "plot.png", status=1)
    entry, = index_of(project.root / "page.html")["entries"]
    assert "life" in entry["notes"][0]
    assert [side["note"] for side in entry["replay"]["sides"]] == ["", "no picture"]


@pytest.mark.parametrize("changes", [{"size": 0}, {"size": 1e30}, {"speed": 1e30}, {"speed": 3e38, "life": 9},
                                     {"size": 1e-30, "shapeParams": [1e-30]}, {"burst": 0}])
def test_extreme_effects_get_their_pictures(project, changes):
    project.write("a.fx.json", effect(**changes))
    project.run("diff-frames", "a.fx.json", "--to-seed", 1, "--html", "page.html", "--plot", "plot.png", status=None)
    assert [entry["path"] for entry in index_of(project.root / "page.html")["entries"]] == ["a.fx.json"]
    assert Image.open(project.root / "plot.png").width == 3 * PANEL + 4 * GAP


def test_a_huge_effect_is_thinned_to_its_room(project):
    project.write("a.fx.json", effect(maxParticles=400_000, burst=400_000, life=0.1, speed=[0, 100]))
    project.run("stats", "a.fx.json", "--frames", 10, "--html", "page.html")
    assert (project.root / "page.html").stat().st_size < 1_600_000
    assert "% of the particles" in index_of(project.root / "page.html")["entries"][0]["replay"]["sides"][0]["note"]


def test_no_input_or_texture_is_replaced(project):
    first = project.plist("a.plist")
    project.plist("b.plist", speed=10)
    text = first.read_bytes()
    assert ".html file" in project.run("stats", "--html", "a.plist", "b.plist", status=2).stderr
    assert "texture" in project.run("diff-frames", "a.plist", "b.plist", "--plot", "dot.png", status=2).stderr
    assert first.read_bytes() == text
    assert (project.root / "dot.png").read_bytes() == (CASES / "dot.png").read_bytes()


def test_a_page_that_cannot_be_written_ends_the_run(project):
    project.plist("a.plist")
    assert "a.plist/page.html" in project.run("stats", "a.plist", "--html", "a.plist/page.html", status=2).stderr
