"""Commits under the real pre-commit, husky and lefthook."""
import plistlib
import re
import shutil
from pathlib import Path

import pytest
from conftest import FIXTURES, ROOT, STARTER, TEMPLATES, Project, read_yaml, shell

HOOKS = {hook["id"]: hook for hook in read_yaml(ROOT / ".pre-commit-hooks.yaml")}
HUSKY = Path(__file__).parent / "husky/node_modules/husky/bin.js"
# The template, where it goes, and what installs the hook.
MANAGERS = {"pre-commit": ("pre-commit-config.yaml", ".pre-commit-config.yaml", "pre-commit install"),
            "husky": ("husky-pre-commit", ".husky/pre-commit", f'node "{HUSKY}"'),
            "lefthook": ("lefthook.yml", "lefthook.yml", "lefthook install")}


def install(manager, project, env):
    template, place, command = MANAGERS[manager]
    project.write(place, (TEMPLATES / template).read_bytes())
    shell(f"git init -q && {command}", project.root, env)


@pytest.mark.parametrize("manager", MANAGERS)
def test_a_recipe_stops_a_commit(project, request, manager):
    game = Project(project.root / "我的 game")
    game.write(".gitignore", "node_modules\n")
    if manager != "pre-commit":
        game.write("node_modules/.bin/fxgate", STARTER).chmod(0o755)
    env = request.getfixturevalue("shell_env" if manager == "pre-commit" else "bare_env")
    install(manager, game, env)

    def commit(status):
        # lefthook gives its jobs a terminal, so they print in colour.
        return re.sub(r"\x1b\[[\d;]*m", "", shell("git add -A && git commit -m Next", game.root, env, status))

    game.write("Info.plist", plistlib.dumps({"CFBundleName": "game"}))
    commit(0)
    game.plist("-big 火.plist", yCoordFlipped=0)
    assert re.search(r"-big 火.plist:\d+:\d+: error\[flip-invalid]", commit(1))
    game.plist("-big 火.plist")
    game.run("replay-hash", "--update")
    commit(0)
    # A commit that only deletes, and leaves no effect.
    (game.root / "-big 火.plist").unlink()
    assert "baseline-orphaned" in commit(1)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """Games that pass, in which effects depend on each sort of file."""
    made = Project(tmp_path_factory.mktemp("games"))
    frozen = FIXTURES / "frozen/0.2/games/project"
    shutil.copytree(frozen, made.root, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("baselines", "migrated", "solar"))
    shutil.copytree(ROOT / "examples/effects/version-1", made.root / "sheets")
    made.write("fxgate.toml", '[replay]\nframes = 4\n')
    made.write("creator/assets/dim.chunk", "float dim() { return 0.5; }\n")
    shader = made.root / "creator/assets/tint.effect"
    shader.write_text(shader.read_text().replace("  vec4 frag() {", '  #include "./dim"\n  vec4 frag() {')
                      .replace("color * tint", "color * tint * dim()"))
    made.run("validate")
    assert " added" in made.run("replay-hash", "--update").stdout
    return made.root


@pytest.mark.parametrize("change, finding", [
    ("cp sheets/sheet.png cocos/Resources/dot.png", r"hit.plist\S* error\[replay-changed]"),
    ("rm cocos/Resources/dot.png", r"hit.plist\S* error\[texture-missing]"),
    ("sed -i 's/64,64}}/32,32}}/' sheets/sheet.plist", r"treasure.fx.json\S* error\[replay-changed]"),
    ("sed -i s/d714/0000/ creator/assets/dot.png.meta", r"spark.prefab\S* error\["),
    ("sed -i s/0.5/half/ creator/assets/dim.chunk", r"tint.effect\S* error\[shader-compile]"),
    ("rm cocos/Resources/hit.plist", r"battle.lua\S* error\[effect-missing]"),
    ("sed -i s/4/5/ fxgate.toml", r"hit.plist\S* error\[replay-changed]"),
    ("rm fxgate-accepted.json", r"battle.lua\S* error\[effect-missing]"),
    ("echo >baselines/cocos/Resources/hit.plist.baseline", r"error\[baseline-damaged]")])
def test_a_commit_is_stopped_for_what_depends_on_its_one_file(project, shell_env, games, change, finding):
    shutil.copytree(games, project.root, dirs_exist_ok=True)
    shutil.copy(TEMPLATES / "pre-commit-config.yaml", project.root / ".pre-commit-config.yaml")
    said = shell(f"git init -q && git add -A && git commit -qm Sound && {change} && git add -A && pre-commit run",
                 project.root, shell_env, status=1)
    assert re.search(finding, said), said


def test_the_template_has_the_project_hooks_of_the_repository():
    hooks = read_yaml(TEMPLATES / "pre-commit-config.yaml")["repos"][0]["hooks"]
    assert [{**hook, "description": HOOKS[hook["id"]]["description"]} for hook in hooks] == [
        hook for name, hook in HOOKS.items() if name.endswith("-project")]


@pytest.fixture
def use_hooks(project, shell_env, tmp_path_factory):
    source = tmp_path_factory.mktemp("fxgate")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", source)
    commit = shell("git init -q && git add . && git commit -qm Hooks && git rev-parse HEAD", source, shell_env).strip()
    shell("git init -q", project.root, shell_env)
    return lambda *hooks: project.write(".pre-commit-config.yaml",
                                        {"repos": [{"repo": str(source), "rev": commit, "hooks": hooks}]})


def test_the_hooks_for_staged_files(project, shell_env, use_hooks):
    use_hooks({"id": "fxgate-validate"}, {"id": "fxgate-replay-hash"})
    project.plist("-big 火.plist")
    project.plist("Resources/b.plist")
    project.write(".cocos-project.json", {})
    project.write("Resources/levels.csv", "id,name\n1,Cellar\n")
    project.write("Classes/Level.cpp", 'auto fire = ParticleSystemQuad::create("b.plist");\n')
    project.run("replay-hash", "--update")
    assert shell("git add . && pre-commit run && git commit -qm Two", project.root, shell_env).count("Passed") == 2

    project.plist("-big 火.plist", speed=99.0)
    project.write("Classes/Level.cpp", 'auto fire = ParticleSystemQuad::create("c.plist");\n')
    project.plist("Resources/draft.plist", yCoordFlipped=0)
    said = shell("git add -u && pre-commit run", project.root, shell_env, status=1)
    assert re.findall(r"^(.*?):.* error\[(.*?)]", said, re.M) == [("Classes/Level.cpp", "effect-missing"),
                                                                  ("-big 火.plist", "replay-changed")]


def test_the_project_hooks_for_a_game_in_a_folder(project, shell_env, use_hooks):
    arguments = ["--config", "game/fxgate.toml", "game"]
    use_hooks(*({"id": name, "args": arguments} for name in HOOKS if name.endswith("-project")))
    project.plist("elsewhere.plist", yCoordFlipped=0)
    game = Project(project.root / "game")
    game.plist("a.plist")
    game.write("fxgate.toml", "")
    assert "1 added" in game.run("replay-hash", "--update").stdout
    assert shell("git add . && pre-commit run", project.root, shell_env).count("Passed") == 2


def endings_in(text):
    return set(re.findall(r'"\.(\w+)"', text))


def endings_of(hook):
    return set(re.findall(r"\w+", HOOKS[hook]["files"].split("\\.", 1)[1]))


def test_the_staged_hooks_take_the_endings_that_the_code_does():
    sources = "".join(path.read_text() for path in (ROOT / "lib/kinds").glob("*/kind*.cpp"))
    tables = dict(re.findall(r"\bk(\w+)Extensions\{(.*?)}", sources, re.S))
    assert set(tables) >= {"Particle", "Creator", "Scene", "Shader", "Material"}
    # A material has no baseline of its own.
    assert endings_of("fxgate-replay-hash") == endings_in("".join(tables.values())) - endings_in(tables["Material"])

    # Data can name an effect, but only the other notations can load one that is missing.
    notations = re.search(r"^Notation notationOf.*?^}", (ROOT / "lib/usage/inventory.cpp").read_text(), re.M | re.S)[0]
    loading = [statement for statement in notations.split(";") if not statement.endswith("return Notation::Data")]
    assert endings_of("fxgate-validate") == endings_in("".join([*tables.values(), *loading]))
    for name in ("fxgate-validate", "fxgate-replay-hash"):
        assert all(re.search(HOOKS[name]["files"], f"a.{ending.upper()}") for ending in endings_of(name))
