"""Holds the effect schemas and the reader to one verdict on structure, over every small edit of full files.

Version 2's schema and its reader come from one table, so a mistake there would show in neither. The schema is
therefore also held to the one that was written by hand for version 0.1, which is kept as a fixture and never changes.
"""
import copy
import json

import jsonschema
import pytest
from conftest import CASES, FIXTURES, ROOT, validator

STRUCTURE_RULES = {"type-invalid", "type-loose", "number-invalid", "out-of-range", "limit-exceeded", "key-missing",
                   "key-unknown", "key-misspelt", "curve-empty", "shape-params", "version-unsupported"}
REMOVED = object()
GENERATED = json.loads((ROOT / "schemas/effect-2.schema.json").read_text())
HANDWRITTEN = json.loads((FIXTURES / "schemas/effect-2-handwritten.schema.json").read_text())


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
    schemas = [schema, jsonschema.Draft7Validator(HANDWRITTEN)] if version == 2 else [schema]
    return [label for number, (label, effect) in enumerate(effects)
            if any(each.is_valid(effect) == (number in refused) for each in schemas)]


@pytest.mark.parametrize("path", [CASES / "v1.fx.json", FIXTURES / "effects/every-field.fx.json",
                                  FIXTURES / "effects/every-field-3.fx.json"], ids=["1", "2", "3"])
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


def spelt_out(node, schema):
    """Without references and prose."""
    if isinstance(node, list):
        return [spelt_out(item, schema) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return spelt_out(schema["definitions"][node["$ref"].split("/")[-1]], schema)
    plain = {key: spelt_out(value, schema) for key, value in node.items()
             if key not in ("description", "$comment", "definitions")}
    if len(plain.get("allOf", ())) == 1:
        plain.update(plain.pop("allOf")[0])
    return plain


def differences(old, new, path=""):
    """The new schema may have more properties, defaults, timings and shapes, and nothing else."""
    if path.endswith(("/timing/enum", "/shape/enum", "/emitters/items/allOf")):
        new = new[:len(old)]
    if isinstance(old, dict) and isinstance(new, dict):
        if not path.endswith("/properties"):
            yield from (f"{path}/{key} is new" for key in new.keys() - old.keys() - {"default"})
        for key in old:
            yield from differences(old[key], new.get(key, REMOVED), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{path}/{index}")
    elif old != new:
        yield f"{path}: {old} became {new}"


def test_the_generated_schema_keeps_every_key_type_range_and_default():
    old, new = spelt_out(HANDWRITTEN, HANDWRITTEN), spelt_out(GENERATED, GENERATED)
    assert old["properties"]["emitters"]["items"]["properties"]["drag"] == {"type": "number", "minimum": 0}
    assert list(differences(old, new)) == []


def test_every_optional_key_has_a_default_that_means_leaving_it_out(project):
    def defaults_of(node):
        return {key: member["default"] for key, member in node["properties"].items() if "default" in member}

    def without_default(node):
        return node["properties"].keys() - defaults_of(node).keys() - set(node.get("required", ()))

    emitter = GENERATED["definitions"]["emitter"]
    entries = {key: emitter["properties"][key]["items"] for key in ("bursts", "attractors", "planes")}
    # No value of `angle` or `speedCurve` means the same as none.
    lacking = set().union(*map(without_default, [GENERATED, emitter, *entries.values()]))
    assert lacking == {"$schema", "angle", "speedCurve"}

    lists = {"bursts": [{"count": 1}], "attractors": [{"strength": 1}], "planes": [{}]}
    full_lists = {key: [{**defaults_of(entries[key]), **lists[key][0]}] for key in lists}
    polar = ("radius", "angularSpeed")
    cartesian = {key: value for key, value in defaults_of(emitter).items() if key not in polar}
    bare = [{}, lists, {"motion": "polar"}]
    full = [cartesian, full_lists, {"motion": "polar", **{key: defaults_of(emitter)[key] for key in polar}}]
    for name, top, emitters in (("bare", {}, bare), ("full", defaults_of(GENERATED), full)):
        named = [{"id": str(i), "maxParticles": 9, **e} for i, e in enumerate(emitters)]
        effect = {"version": 2, **top, "emitters": named}
        validator("effect-2").validate(effect)
        project.write(f"{name}/a.fx.json", effect)
        project.run("migrate", f"{name}/a.fx.json", "--out", f"{name}-out")
    written = [(project.root / f"{name}-out/a.fx.json").read_text() for name in ("bare", "full")]
    assert written[0] == written[1]


@pytest.mark.parametrize("version", [2, 3])
def test_the_example_in_the_manual_is_valid(version):
    example = (ROOT / "docs/reference/effect-format.md").read_text().split("```json\n")[version - 1].split("```")[0]
    validator(f"effect-{version}").validate(json.loads(example))
