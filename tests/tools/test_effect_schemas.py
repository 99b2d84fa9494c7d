"""Holds the effect schemas and the reader to one verdict on structure, over every small edit of full files."""
import copy
import json

import pytest
from conftest import CASES, FIXTURES, ROOT, validator

STRUCTURE_RULES = {"type-invalid", "type-loose", "number-invalid", "out-of-range", "limit-exceeded", "key-missing",
                   "key-unknown", "key-misspelt", "curve-empty", "shape-params", "version-unsupported"}
REMOVED = object()


def edits_of(value):
    yield from (REMOVED, None, True, "word", {})
    if isinstance(value, dict):
        yield {**value, "stranger": 1}
    elif isinstance(value, list):
        yield from ([], value + value[-1:], 1)
    elif isinstance(value, str):
        yield from ("", 1)
    else:
        yield from (-2, 0, 0.5, 200, 5e9, json.dumps(value), [1, 2])


def places_in(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield path, key, child
        yield from places_in(child, path + (key,))


def edited_copies(effect):
    for path, key, value in places_in(effect):
        for edit in edits_of(value):
            edited = parent = copy.deepcopy(effect)
            for step in path:
                parent = parent[step]
            if edit is REMOVED:
                del parent[key]
            else:
                parent[key] = edit
            if "version" in edited and "emitters" in edited:
                yield f"{path + (key,)} = {'removed' if edit is REMOVED else edit}"[:200], edited


def is_structural(finding):
    """A blend's names are structure. Which numbers are factors depends on the target."""
    bad_name = finding["rule"] == "blend-invalid" and "must be" in finding["message"]
    return bad_name or finding["rule"] in STRUCTURE_RULES


def disagreements(project, effects, version):
    for number, (_, effect) in enumerate(effects):
        project.write(f"{number}.fx.json", effect)
    findings = project.json("validate", ".", status=None)["findings"]
    refused = {int(f["path"].split("/")[-1].split(".")[0]) for f in findings if is_structural(f)}
    assert 0 < len(refused) < len(effects)
    schema = validator(f"effect-{version}")
    return [label for number, (label, effect) in enumerate(effects) if schema.is_valid(effect) == (number in refused)]


@pytest.mark.parametrize("path", [CASES / "v1.fx.json", FIXTURES / "effects/every-field.fx.json"], ids=["1", "2"])
def test_schema_and_reader_agree_on_every_edit(project, path):
    whole = json.loads(path.read_text())
    effects = [("unchanged", whole)]
    for emitter in whole["emitters"]:
        effects += edited_copies({**whole, "emitters": [emitter]})
    assert disagreements(project, effects, whole["version"]) == []


def test_schema_and_reader_agree_on_shapes_and_empty_pools(project):
    emitters = [{"shape": shape, "shapeParams": [1] * count} for count in range(5)
                for shape in ("point", "sphere", "box", "cone", "circle", "ring", "sector", "rectangle")]
    effects = [{"version": 2, "emitters": [{"id": "a", "maxParticles": 1, **emitter}]} for emitter in emitters]
    effects += [{"version": 2, "timing": timing, "emitters": [{"id": "a", "maxParticles": 0}]}
                for timing in ("fixed", "cocos2d-x", "creator-3")]
    assert disagreements(project, [(json.dumps(effect), effect) for effect in effects], 2) == []


def test_the_example_in_the_manual_is_valid():
    example = (ROOT / "docs/effect-format.md").read_text().split("```json\n")[1].split("```")[0]
    validator("effect-2").validate(json.loads(example))
