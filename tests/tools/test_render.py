"""The render command. Pillow reads what it writes."""
import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

DARK = (16, 18, 24)
FIXED = ("--size", "64x32", "--zoom", 1, "--center", "0,0")


def write_effect(project, name="a.fx.json", **changes):
    """By default one red square of 8 that moves right by a unit a frame, for 30 frames."""
    emitter = {"id": "a", "maxParticles": 9, "burst": 1, "life": 0.51, "size": 8, "angle": 0, "speed": 60,
               "color": [1, 0, 0, 1], "texture": {"file": "white.png"}, **changes}
    path = project.write(name, {"version": 2, "seed": 1, "emitters": [emitter]})
    Image.new("RGBA", (2, 2), "white").save(path.parent / "white.png")


def rendered(project, *words, out="out.png", status=0):
    project.run("render", *words, "--out", out, status=status)
    return Image.open(project.root / out)


def drawn_box(picture):
    return ImageChops.difference(picture.convert("RGB"), Image.new("RGB", picture.size, DARK)).getbbox()


def test_a_frame_shows_the_particle_where_it_is(project):
    write_effect(project)
    picture = rendered(project, "a.fx.json", "--frame", 10, *FIXED)
    assert picture.size == (64, 32) and drawn_box(picture) == (38, 12, 46, 20)
    assert picture.getpixel((40, 16)) == (255, 0, 0, 255)


def test_the_default_picture_frames_the_effect_at_its_fullest(project):
    write_effect(project, delay=1, speed=0, position=[500, -300, 0])
    left, top, right, bottom = drawn_box(rendered(project, "a.fx.json"))
    assert 0 < left == top < 30 and 482 < right == bottom < 512


def test_backgrounds(project):
    write_effect(project)
    light, checked = (rendered(project, "a.fx.json", "--background", kind, *FIXED).copy()
                      for kind in ("light", "checked"))
    assert min(light.getpixel((0, 0))) > 200
    assert checked.getpixel((0, 0)) == checked.getpixel((32, 0)) != checked.getpixel((16, 0))


def test_a_sheet_holds_evenly_spaced_frames(project):
    write_effect(project)
    sheet = rendered(project, "a.fx.json", "--tiles", 3, *FIXED)
    boxes = [drawn_box(sheet.crop((4 + 68 * i, 4, 68 + 68 * i, 36))) for i in range(3)]
    assert [box[0] - 28 for box in boxes] == [6, 16, 26]


@pytest.mark.parametrize("out, words", [("out.gif", ()), ("out.apng", ()), ("out.png", ("--animate",))])
def test_an_animation_plays_in_real_time(project, out, words):
    write_effect(project)
    animation = rendered(project, "a.fx.json", *words, *FIXED, out=out)
    pictures = [(drawn_box(picture)[0] - 28, picture.info["duration"]) for picture in ImageSequence.Iterator(animation)]
    assert [frame for frame, _ in pictures] == list(range(1, 30, 2))
    assert sum(duration for _, duration in pictures) == pytest.approx(500) and animation.info["loop"] == 0


def test_a_gif_is_close_to_the_true_colours(project):
    write_effect(project, maxParticles=300, burst=300, size=[20, 60], shape="circle", shapeParams=[100],
                 color=[[0, 1], [0, 1], [0, 1], 1], texture="no such key")
    exact, gif = (rendered(project, "a.fx.json", "--frames", 1, out=out).convert("RGB") for out in ("a.apng", "a.gif"))
    assert len(exact.getcolors(1 << 20)) > 10000
    assert max(ImageStat.Stat(ImageChops.difference(exact, gif)).mean) < 5


def test_a_heat_map_counts_clear_quads_too(project):
    colors = []
    for burst in (1, 4):
        write_effect(project, burst=burst, speed=0, color=[1, 1, 1, 0])
        colors.append(rendered(project, "a.fx.json", "--overdraw", "--size", 200).getpixel((100, 100))[:3])
    assert colors == [(36, 48, 120), (26, 160, 180)]


def test_jobs_do_not_change_the_file(project):
    project.plist("a.plist")
    for jobs in (1, 3):
        project.run("render", "a.plist", "--out", f"{jobs}.png", "--jobs", jobs)
    assert (project.root / "1.png").read_bytes() == (project.root / "3.png").read_bytes()


def test_a_folder_gives_a_tile_for_each_effect_and_goes_on_past_a_bad_one(project):
    project.write("fx/a.fx.json", '{"version": 2, "emitters": [')
    write_effect(project, "fx/b.fx.json")
    project.write("fx/other.json", {})
    done = project.run("render", "fx", "--out", "out.png", "--frame", 10, *FIXED, status=1)
    assert "a.fx.json" in done.stderr and "syntax" in done.stderr
    sheet = Image.open(project.root / "out.png")
    assert sheet.width == 140 and drawn_box(sheet.crop((72, 4, 136, 36))) == (38, 12, 46, 20)


def test_a_missing_texture_is_a_warning_and_a_dot(project):
    project.plist("a.plist", textureFileName="absent.png")
    assert "warning[texture-missing]" in project.run("render", "a.plist", "--out", "out.png").stderr
    assert drawn_box(Image.open(project.root / "out.png"))


@pytest.mark.parametrize("name", ["dot.png", "absent.png"])
def test_it_never_writes_where_the_effect_looks_for_its_texture(project, name):
    project.plist("a.plist", textureFileName=name)
    before = {path: path.read_bytes() for path in project.root.iterdir()}
    assert "looks for its texture" in project.run("render", "a.plist", "--out", name, status=2).stderr
    assert {path: path.read_bytes() for path in project.root.iterdir()} == before


def test_a_default_picture_that_would_take_minutes_is_refused(project):
    write_effect(project, maxParticles=100000, burst=100000, speed=0)
    assert "limit-exceeded" in project.run("render", "a.fx.json", "--out", "out.png", "--frames", 2, status=1).stderr
    assert not (project.root / "out.png").exists()


@pytest.mark.parametrize("words", [
    ("a.fx.json",), ("a.fx.json", "--out", "a.jpg"), ("a.fx.json", "--out", "a.gif", "--frame", 3),
    (".", "--out", "a.gif"), ("a.fx.json", "--out", "a.png", "--size", "10x"),
    ("a.fx.json", "--out", "a.png", "--center", "1"), ("a.fx.json", "--out", "a.png", "--frame", 9, "--frames", 8),
    ("a.fx.json", "--out", "a.png", "--sheet", "--size", 4096), ("white.png", "--out", "a.png"),
], ids=str)
def test_usage_errors(project, words):
    write_effect(project)
    assert project.run("render", *words, status=2).stderr
    assert sorted(path.name for path in project.root.iterdir()) == ["a.fx.json", "white.png"]


def test_a_frame_dump_without_sizes_is_drawn_as_dots(project):
    project.write("dump.csv", "frame,x,y\n1,0,0\n2,20,8\n")
    left, top, right, bottom = drawn_box(rendered(project, "dump.csv", "--frame", 2, *FIXED))
    assert ((left + right) / 2, (top + bottom) / 2) == (52, 8)
