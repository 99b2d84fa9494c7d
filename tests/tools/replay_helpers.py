"""What the tests of replay-hash, diff-frames and stats share."""
import csv
import json
import random
import shutil

from conftest import FIXTURES, conforming

COLUMNS = "frame,emitter,id,x,y,z,size,rotation,r,g,b,a".split(",")
GATED = FIXTURES / "gated"


def copy_gated(project):
    """Three effects in fx/, with the baselines that the first release recorded for them."""
    shutil.copytree(GATED, project.root, dirs_exist_ok=True)


def torch(project, name="fx/torch.fx.json", flame=None, **changes):
    effect = {**json.loads((GATED / "fx/torch.fx.json").read_text()), **changes}
    effect["emitters"][0].update(flame or {})
    path = project.write(name, effect)
    shutil.copyfile(GATED / "fx/dot.png", path.parent / "dot.png")
    return path


def diff(project, *words, status):
    return conforming(project.json("diff-frames", *words, status=status), "diff-frames-1")


def one_diff(project, *words, status=1):
    (result,) = diff(project, *words, status=status)["results"]
    return result


def verdicts(project, *words, status=1):
    return [(result["path"], result["verdict"]) for result in diff(project, *words, status=status)["results"]]


def told(finding):
    return "\n".join(finding[key] for key in ("message", "details") if key in finding)


def check(project, *words, status=1):
    """The findings of replay-hash --check, as (path, rule, message and details)."""
    findings = project.json("replay-hash", "--check", *words, status=status)["findings"]
    return [(finding["path"], finding["rule"], told(finding)) for finding in findings]


def dump_rows(project, effect, *words):
    project.run("replay-hash", effect, "--dump", "rows.tmp", *words)
    with open(project.root / "rows.tmp", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_rows(project, name, rows, columns=None, encoding="utf-8", **dialect):
    with open(project.root / name, "w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, columns or list(rows[0]), extrasaction="ignore", **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return name


def cloud(seeds, particle, count=100):
    """Dump rows of one frame for each seed. `particle(generator)` gives the values that are not the defaults."""
    rows = []
    for seed in seeds:
        generator = random.Random(seed)
        for number in range(count):
            defaults = dict(zip(COLUMNS, [1, "main", number, 0, 0, 0, 8, 0, 1, 1, 1, 1]))
            rows.append({"seed": seed, **defaults, **particle(generator)})
    return rows
