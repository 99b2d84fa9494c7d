"""A kind of fault is found in every key of every format, and not only in the one where it was reported."""
import copy
import json
import plistlib
import re
from collections import defaultdict

import pytest
from conftest import CASES
from lint_helpers import PLAIN, SOFT_DOT, V1, findings

SETTINGS = plistlib.loads(PLAIN.encode())
PEX = (CASES / "plain.pex").read_text()
RADIUS_KEYS = [key for key in SETTINGS if re.match("m..Radius|rotatePer", key)]
# The editor's canvas position is in no game's use.
NUMBER_KEYS = [key for key in SETTINGS if key not in ("textureFileName", "sourcePositionx", "sourcePositiony")]
WRITERS = {"plist": plistlib.dumps, "bin.plist": lambda d: plistlib.dumps(d, fmt=plistlib.FMT_BINARY),
           "json": lambda d: json.dumps({**d, "yCoordFlipped": 1})}


def unreported(project, files, *rules):
    """The names of the files that get none of the rules."""
    assert files
    project.write("dot.png", SOFT_DOT)
    for name, content in files.items():
        project.write(name, content)
    found = defaultdict(set)
    for finding in findings(project):
        found[finding["path"]].add(finding["rule"])
    return [name for name in files if not found[name] & set(rules)]


def using(key):
    return {**SETTINGS, "emitterType": int(key in RADIUS_KEYS)}


@pytest.mark.parametrize("text", ["1,5", "NaN", "1e999", "7px"])
def test_a_bad_number_in_a_plist_key(project, text):
    files = {f"{key}.{ending}": write({**using(key), key: text})
             for key in NUMBER_KEYS for ending, write in WRITERS.items()}
    assert unreported(project, files, "number-invalid") == []


def test_a_misspelt_plist_key(project):
    def misspelt(key):
        return {name.upper() if name == key else name: value for name, value in using(key).items()}
    files = {f"{key}.{ending}": write(misspelt(key)) for key in SETTINGS for ending, write in WRITERS.items()}
    assert unreported(project, files, "key-misspelt") == []


def test_a_duplicate_plist_key(project):
    files = {f"{key}.plist": PLAIN.replace("<dict>", f"<dict><key>{key}</key><real>3</real>") for key in SETTINGS}
    assert unreported(project, files, "key-duplicate") == []


def test_a_bad_number_in_a_pex_attribute(project):
    files = {}
    for match in re.finditer(r'(?<=[a-z]=")-?[\d.]+(?=")', PEX[PEX.index("<particle"):]):
        text = match.string[:match.start()] + "1,5" + match.string[match.end():]
        element = re.findall(r"<(\w+)", match.string[:match.start()])[-1]
        if element in RADIUS_KEYS:
            text = re.sub(r'<emitterType value="\w*"', '<emitterType value="1"', text)
        if element != "sourcePosition":
            files[f"{element}-{match.start()}.pex"] = text
    assert unreported(project, files, "number-invalid") == []


def edits_of(node, edit, path=()):
    """Copies of V1, each with `edit(parent, key)` applied at one place."""
    for key, child in (node.items() if isinstance(node, dict) else enumerate(node)):
        parent = edited = copy.deepcopy(V1)
        for step in path:
            parent = parent[step]
        if edit(parent, key):
            yield "-".join(map(str, (*path, key))) + ".fx.json", edited
        if isinstance(child, (dict, list)):
            yield from edits_of(child, edit, (*path, key))


def test_a_bad_number_in_a_json_effect(project):
    def spoil(parent, key):
        was_number = isinstance(parent[key], (int, float))
        parent[key] = "1,5"
        return was_number
    assert unreported(project, dict(edits_of(V1, spoil)), "number-invalid", "version-unsupported") == []


def test_a_misspelt_key_in_a_json_effect(project):
    def shout(parent, key):
        if isinstance(key, str):
            parent[key.upper()] = parent.pop(key)
        return isinstance(key, str)
    assert unreported(project, dict(edits_of(V1, shout)), "key-misspelt", "key-missing") == []
