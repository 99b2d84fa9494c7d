"""--set in a run that has both shaders and effects."""
import pytest
from shader_support import SPRITE


@pytest.fixture
def mixed(project):
    project.plist("fx/a.plist")
    project.write("fx/b.effect", SPRITE)
    project.write("fx/c.effect", SPRITE.replace("shift", "slide"))
    return project


def hashes(project, *words):
    lines = project.run("replay-hash", "fx", "--frames", 20, *words).stdout.splitlines()
    return dict(reversed(line.split("  ")) for line in lines)


@pytest.mark.parametrize("assignment, changed", [
    ("startParticleSize=3", ["fx/a.plist"]), ("shift=9", ["fx/b.effect"]), ("textureFileName=other.png", [])])
def test_a_name_goes_to_the_inputs_that_have_it(mixed, assignment, changed):
    plain, overridden = hashes(mixed), hashes(mixed, "--set", assignment)
    assert len(overridden) == 3 and [path.partition("#")[0] for path in plain
                                     if plain[path] != overridden[path]] == changed


def test_only_the_shader_that_has_the_name_records_it(mixed):
    mixed.run("replay-hash", "fx", "--frames", 2, "--update", "--set", "shift=9")
    flagged = [path.name for path in (mixed.root / "baselines/fx").iterdir() if "shift=9" in path.read_text()]
    assert flagged == ["b.effect.baseline"]
    mixed.run("replay-hash", "fx", "--check")


def test_a_name_that_nothing_has_fails_the_run(mixed):
    assert "did you mean shift?" in mixed.run("replay-hash", "fx", "--frames", 2, "--set", "shfit=9", status=1).stderr
