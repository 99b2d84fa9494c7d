"""Shaders as their materials use them, for the Creator of their project."""
import json
import shutil

import pytest
from PIL import Image

from conftest import encoded
from limit_support import commit
from shader_support import OLD_SPRITE, SPRITE, edited, findings_of, in_fragment

SHADER, NOISE, OTHER = (f"0000000{n}-1111-4222-8333-444444444444" for n in (1, 2, 3))
BUILT_IN_SPRITE = "60f7195c-ec2a-45eb-ba94-8955f60e81d0"
SHORT = ("--frames", 2)
RED = {"__type__": "cc.Color", "r": 255, "g": 0, "b": 0, "a": 255}
GREY = {"__type__": "cc.Color", "r": 128, "g": 128, "b": 128, "a": 255}

PASS = SPRITE[SPRITE.index("  - passes:"):SPRITE.index("}%")]
# It draws its tint, times `noise`. USE_GREEN paints over that, and the second technique is blue.
FLAT = edited(
    PASS, PASS + PASS.replace("[1, 1, 1, 1]", "[0, 0, 1, 1]"),
    "shift: { value: 0 }", "shift: { value: 0 }\n        noise: { value: white }",
    "texture(cc_spriteTexture, v_uv);", "texture(noise, v_uv);\n#if USE_GREEN\nreturn vec4(0, 1, 0, 1);\n#endif",
    "  uniform Paint", "  uniform sampler2D noise;\n  uniform Paint")
OLD_FLAT = edited("gl_FragColor = color * tint;",
                  "gl_FragColor = tint;\n#if USE_GREEN\ngl_FragColor = vec4(0, 1, 0, 1);\n#endif", text=OLD_SPRITE)
NEEDS_TEXTURE = edited("  #include <builtin/internal/sprite-texture>",
                       "#if USE_TEXTURE\n#include <builtin/internal/sprite-texture>\n#endif")


def game(project, shader=FLAT, version="3.8.5"):
    if version.startswith("2"):
        project.write("project.json", {"engine": "cocos-creator-js", "version": version})
    else:
        project.write("package.json", {"creator": {"version": version}})
    project.write("assets/a.effect", shader)
    project.write("assets/a.effect.meta", {"uuid": SHADER})
    texture(project, (0, 255, 255))


def texture(project, color, **options):
    part = {"uuid": NOISE + "@6c48a", **options}
    project.write("assets/noise.png", encoded(Image.new("RGB", (4, 4), color)))
    project.write("assets/noise.png.meta", {"uuid": NOISE, "subMetas": {"6c48a": part}})


def material(project, name="assets/m.mtl", effect=SHADER, props=None, defines=None, states=None, **keys):
    layout = keys or {"_techIdx": 0}
    if "_techniqueData" not in keys:
        layout = {"_defines": [defines or {}], "_states": [states or {}], "_props": [props or {}], **layout}
    return project.write(name, {"__type__": "cc.Material", "_effectAsset": {"__uuid__": effect}, **layout})


def found(project, *words, env=None):
    done = project.run("validate", *words, "--format", "json", status=None, env=env)
    return json.loads(done.stdout)["findings"]


def rules(project, *words, env=None):
    return [f"{f['severity']} {f['rule']}" for f in found(project, *words, env=env)]


def middle(project, name, *options):
    project.run("render", name, "--out", "out.png", "--size", 64, *SHORT, *options)
    return Image.open(project.root / "out.png").convert("RGB").getpixel((32, 32))


# What a material sets, the colour that follows from FLAT's code, and the name of that edit.
SETTINGS = {
    "value": ({"props": {"tint": RED}}, (255, 0, 0), "m.mtl:props[0].tint unset -> 1,0,0,1"),
    "switch": ({"defines": {"USE_GREEN": True}}, (0, 255, 0), "m.mtl:defines[0].USE_GREEN unset -> 1"),
    "technique": ({"_techIdx": "1"}, (0, 0, 255), "m.mtl:technique 0 -> 1"),
    "texture": ({"props": {"noise": {"__uuid__": NOISE + "@6c48a"}}}, (0, 255, 255), "m.mtl:props[0].noise unset ->"),
    "state": ({"states": {"blendState": {"targets": [{"blendSrc": 0, "blendDst": 0}]}}}, (0, 0, 0),
              "m.mtl:states[0].blendState.targets[0].blendDst unset -> 0"),
}


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.draws
def test_what_a_material_sets_is_drawn_hashed_gated_and_diffed(project, name):
    setting, color, words = SETTINGS[name]
    game(project)
    material(project)
    before = project.run("replay-hash", "assets", *SHORT).stdout
    project.run("replay-hash", "assets", "--update", *SHORT)
    commit(project)
    material(project, **setting)
    assert middle(project, "assets/a.effect") == color
    assert project.run("replay-hash", "assets", *SHORT).stdout != before
    assert words in project.run("replay-hash", "assets/a.effect", "--check", status=1).stdout
    for path in ("assets", "assets/m.mtl"):
        assert words in project.run("diff-frames", "--base", "HEAD", path, *SHORT, status=1).stdout


@pytest.mark.parametrize("layout", [lambda p, d: {"_techniqueData": {"0": {"props": p, "defines": d}}},
                                    lambda p, d: {"_props": p, "_defines": d}])
@pytest.mark.draws
def test_both_layouts_of_creator_2(project, layout):
    game(project, OLD_FLAT, "2.4.13")
    material(project, **layout({"tint": RED}, {}))
    assert middle(project, "assets/m.mtl") == (255, 0, 0)
    material(project, **layout({"tint": RED}, {"USE_GREEN": True}))
    assert middle(project, "assets/m.mtl") == (0, 255, 0)


@pytest.mark.draws
def test_a_linear_colour_is_squared_and_a_flag_wins(project):
    game(project, edited("tint: { value: [1, 1, 1, 1]", "tint: { linear: true, value: [1, 1, 1, 1]", text=FLAT))
    material(project, props={"tint": GREY})
    assert middle(project, "assets/m.mtl") == (64, 64, 64)
    assert middle(project, "assets/m.mtl", "--set", "tint=1,1,0,1") == (255, 255, 0)


def test_every_material_counts_but_not_its_name_or_spelling(project):
    game(project)
    material(project, props={"shift": 1})
    second = material(project, "assets/z/n.mtl", props={"noise": {"__uuid__": NOISE + "@6c48a"}})
    project.run("replay-hash", "assets", "--update", *SHORT)
    material(project, props={"shift": 1.0}, defines={"USE_GREEN": False}, states={"blendState": {"targets": [{}]}})
    assert project.json("replay-hash", "assets", "--check")["findings"] == []
    texture(project, (0, 255, 254))
    assert "z/n.mtl:props[0].noise" in project.run("replay-hash", "assets", "--check", status=1).stdout
    texture(project, (0, 255, 255), wrapModeS="repeat")
    assert ",repeat" in project.run("replay-hash", "assets", "--check", status=1).stdout
    texture(project, (0, 255, 255))
    second.rename(project.root / "assets/first.mtl")
    assert [f["rule"] for f in project.json("replay-hash", "assets", "--check")["findings"]] == ["baseline-outdated"]
    material(project, "assets/new.mtl", props={"tint": RED})
    assert "new.mtl is new" in project.run("replay-hash", "assets", "--check", status=1).stdout


@pytest.mark.draws
def test_a_material_may_start_unseen_but_not_leave_the_bounds(project):
    game(project, "// fxgate: --bounds 4\n" + FLAT)
    material(project, props={"tint": {**RED, "a": 0}})
    project.run("replay-hash", "assets", "--update", *SHORT)
    assert middle(project, "assets/a.effect") == (255, 255, 255)
    material(project, "assets/n.mtl", props={"shift": 20})
    [finding] = project.json("replay-hash", "assets", "--check", status=1)["findings"]
    assert finding["rule"] == "shader-out-of-bounds" and "with n.mtl" in finding["message"]


def test_a_baseline_from_before_materials_holds_until_the_next_update(project):
    project.write("assets/a.effect", FLAT)
    project.run("replay-hash", "assets", "--update", *SHORT)
    stored = project.root / "baselines/assets/a.effect.baseline"
    assert stored.read_text().startswith("fxgate-baseline 2 shader\n")
    game(project)
    material(project, props={"tint": RED})
    [note] = project.json("replay-hash", "assets", "assets/m.mtl", "--check")["findings"]
    assert note["severity"] == "note" and "does not hold its materials" in note["message"]
    project.run("replay-hash", "assets", "--update")
    assert stored.read_text().startswith("fxgate-baseline 3 shader\n")
    material(project)
    project.run("replay-hash", "assets", "--check", status=1)


@pytest.mark.draws
def test_copies_keep_to_their_own_materials(project):
    for folder, tint in ("one", RED), ("two", GREY):
        project.write(f"{folder}/a.effect", FLAT)
        project.write(f"{folder}/a.effect.meta", {"uuid": SHADER, "imported": True})
        material(project, f"{folder}/m.mtl", props={"tint": tint})
    assert middle(project, "two/a.effect") == (128, 128, 128)
    project.write("loose.effect", FLAT)
    project.run("diff-frames", "loose.effect", "one/a.effect", *SHORT)
    assert "props[0].tint 1,0,0,1 ->" in project.run("diff-frames", "one", "two", *SHORT, status=1).stdout


FAULTS = {
    "sound": ({"props": {"tint": RED, "shift": 2}, "defines": {"USE_GREEN": True}}, []),
    "built in": ({"effect": BUILT_IN_SPRITE}, []),
    "unknown effect": ({"effect": OTHER}, ["error material-effect"]),
    "no effect": ({"_effectAsset": None}, ["error material-effect"]),
    "an image for an effect": ({"effect": NOISE}, ["error material-effect"]),
    "technique": ({"_techIdx": 2}, ["error material-effect"]),
    "texture": ({"props": {"noise": {"__uuid__": OTHER + "@6c48a"}}}, ["warning texture-missing"]),
    "renamed": ({"props": {"tints": RED}}, ["warning material-value"]),
    "left over": ({"props": {"roughness": 1}}, ["note material-value"]),
    "renamed switch": ({"defines": {"USE_GREAN": True}}, ["warning material-value"]),
    "number for a colour": ({"props": {"tint": 1}}, ["warning material-value"]),
    "colour for a texture": ({"props": {"noise": RED}}, ["warning material-value"]),
    "other type": ({"__type__": "cc.Prefab"}, ["error type-invalid"]),
    "list of numbers": ({"_props": [1]}, ["error type-invalid"]),
    "endless passes": ({"_techniqueData": {"4000000000": {"props": {}}}}, ["error limit-exceeded"]),
    "huge": ({"_name": "x" * 2**20}, ["error limit-exceeded"]),
}


@pytest.mark.parametrize("name", FAULTS)
def test_faults_of_a_material(project, name):
    setting, expected = FAULTS[name]
    game(project)
    material(project, **setting)
    assert rules(project) == expected
    assert project.json("validate", status=None)["summary"]["materials"] == 1


def test_a_deleted_effect_and_a_broken_material_fail_and_a_models_file_is_skipped(project):
    game(project)
    project.write("assets/model.mtl", "# Blender\nnewmtl wood\nKd 1 1 1\n")
    path = material(project)
    project.run("replay-hash", "assets", "--update", *SHORT)
    whole = path.read_text()
    for broken in whole[:-20], "", f"<<<<<<< HEAD\n{whole}\n=======\n{whole}\n>>>>>>> other\n":
        path.write_text(broken)
        assert [(f["path"], f["severity"]) for f in found(project)] == [("assets/m.mtl", "error")]
        project.run("replay-hash", "assets", "--check", status=1)
    path.write_text(whole)
    (project.root / "assets/a.effect").unlink()
    [finding] = found(project)
    assert "assets/a.effect is gone" in finding["message"] and finding["line"] == 4


def test_variants_are_those_of_the_materials(project):
    game(project, NEEDS_TEXTURE)
    assert rules(project) == ["warning shader-variant"]
    material(project, defines={"USE_TEXTURE": True})
    assert rules(project) == []
    material(project, "assets/plain.mtl")
    [finding] = found(project, "assets/plain.mtl")
    assert finding["rule"] == "shader-variant" and "with the switches of plain.mtl" in finding["message"]


def test_a_later_glsl_fails_only_where_a_material_meets_it(project):
    game(project, in_fragment("\n#if USE_OLD\ncolor = texture2D(cc_spriteTexture, v_uv);\n#endif"))
    material(project)
    assert rules(project) == []
    material(project, defines={"USE_OLD": True})
    assert rules(project) == ["error shader-compile"]


def test_creator_2_takes_a_shader_that_fails_under_a_switch(project):
    under_switch = edited("    v_uv = a_uv0;", "#if CC_USE_MODEL\nv_uv = cc_matWorld[0].xy;\n#endif\nv_uv = a_uv0;",
                          text=OLD_SPRITE)
    game(project, under_switch, "2.4.6")
    assert rules(project) == ["warning shader-variant"]
    material(project, _techniqueData={})
    assert rules(project) == []
    game(project, under_switch.replace("#if CC", "#if !CC"), "2.4.6")
    assert rules(project) == ["warning shader-variant"]
    game(project, edited("color * tint", "colour * tint", text=OLD_SPRITE), "2.4.6")
    assert rules(project) == ["error shader-compile"]


def test_the_version_comes_from_the_flag_the_setting_or_the_project(project):
    game(project, edited("uniform sampler2D noise", "layout(binding = 0) uniform sampler2D noise", text=FLAT), "3.6.1")
    assert rules(project) == []
    project.write("fxgate.toml", 'creator = "3.8"\n')
    assert rules(project) == ["error shader-layout"]
    assert rules(project, "--creator", "3.7.3") == []
    assert "--creator takes" in project.run("validate", "--creator", "4.x", status=2).stderr
    project.write("fxgate.toml", "creator = 3.8\n")
    assert "in quotes" in project.run("validate", status=2).stderr


def test_an_old_shader_fails_in_creator_3_and_still_migrates(project):
    game(project, OLD_SPRITE)
    assert any(rule.startswith("error") for rule in rules(project))
    project.run("replay-hash", "assets", "--update", "--creator", "2.4", *SHORT)
    project.run("replay-hash", "assets", "--check")
    project.run("migrate", "assets/a.effect", "--in-place")
    assert rules(project) == []


def test_before_3_5_the_editor_expands_define(project):
    game(project, in_fragment("FADE(color)", "\n#define FADE(c) \\\n#if USE_FADE \\\nc *= 0.5; \\\n#endif\n"), "3.4.2")
    assert rules(project) == []
    assert "error shader-compile" in rules(project, "--creator", "3.5")


FOGGY = in_fragment("color.rgb = fog;", "#include <legacy/fog-fs>\n#include <legacy/input>")
WINDOWS, MAC = "resources/resources/3d/engine", "CocosCreator.app/Contents/Resources/resources/3d/engine"


def install(project, folder, fog="const vec3 fog = vec3(1, 0, 0);"):
    chunks = {"builtin/uniforms/cc-global": "#pragma define-meta CC_ANY\nuniform CCGlobal { mat4 cc_matViewProj; };",
              "builtin/internal/sprite-texture": "uniform sampler2D cc_spriteTexture;",
              "legacy/fog-fs": fog, "legacy/input": ""}
    for name, text in chunks.items():
        project.write(f"{folder}/editor/assets/chunks/{name}.chunk", text + "\n")


def machine(project):
    return {"HOME": str(project.root / ".home"), "USERPROFILE": "", "ProgramData": str(project.root / ".data")}


def custom(project):
    return {"engine": {"385": {"javascript": {"builtin": False, "custom": str(project.root / ".own")}}}}


PLACES = {
    "windows": lambda p: install(p, f".data/cocos/editors/Creator/3.8.5/{WINDOWS}"),
    "macos": lambda p: install(p, f".home/Applications/Cocos/Creator/3.8.5/{MAC}"),
    "dashboard's list": lambda p: (install(p, f".tools/{WINDOWS}"), p.write(".home/.Cocos/profiles/editor.json", {
        "editor": {"Creator3D": [{"version": "3.8.5", "file": str(p.root / ".tools/CocosCreator.exe")}]}})),
    "project's engine": lambda p: (install(p, ".own"), p.write("profiles/v2/packages/engine.json", custom(p)),
                                   install(p, f".data/cocos/editors/Creator/3.8.5/{WINDOWS}", fog="")),
    "user's engine": lambda p: (install(p, ".own"),
                                p.write(".home/.CocosCreator/profiles/v2/packages/engine.json", custom(p))),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.posix
def test_the_projects_editor_is_found_and_named(project, place):
    game(project, FOGGY)
    install(project, f".data/cocos/editors/Creator/3.8.6/{WINDOWS}")
    assert rules(project, env=machine(project)) == ["note shader-not-compiled"]
    PLACES[place](project)
    assert rules(project, env=machine(project)) == []
    assert project.run("validate", env=machine(project)).stderr.count("chunks of Cocos Creator 3.8.5 in") == 1


def test_creator_2s_custom_engine(project):
    game(project, edited("  uniform sampler2D texture;", "#include <cc-lights>\nuniform sampler2D texture;",
                         text=OLD_SPRITE), "2.4.6")
    assert rules(project, env=machine(project)) == ["note shader-not-compiled"]
    project.write(".own/cocos2d/renderer/build/chunks/cc-lights.inc", "")
    project.write(".own/cocos2d/renderer/build/chunks/cc-global.inc", "uniform CCGlobal { mat4 cc_matViewProj; };")
    project.write("local/settings.json", {"use-global-engine-setting": False, "use-default-js-engine": False,
                                          "js-engine-path": str(project.root / ".own")})
    assert rules(project, env=machine(project)) == []


@pytest.mark.parametrize("script, expected", [
    ('material.setProperty("tint", red);', []), ("const name = 'tint';", []),
    ('// material.setProperty("tint", red);', ["warning shader-uniform-unset"]),
    ('material.setProperty("tint2", tint);', ["warning shader-uniform-unset"])])
def test_a_uniform_that_a_script_sets_needs_no_property(project, script, expected):
    game(project, edited("tint: { value: [1, 1, 1, 1] }", ""))
    project.write("assets/scripts/Paint.ts", script)
    assert rules(project) == rules(project, "assets/a.effect") == expected


def test_a_chunk_that_no_creator_has_stays_an_error(project):
    game(project, in_fragment("", "#include <my-noise>"))
    assert rules(project, env=machine(project)) == ["error shader-not-compiled"]


@pytest.mark.draws
def test_a_found_editor_draws_but_has_no_say_in_a_baseline(project):
    game(project, FOGGY)
    project.write("assets/b.effect", SPRITE)
    desk = machine(project)
    PLACES["windows"](project)
    project.run("render", "assets/a.effect", "--out", "out.png", *SHORT, env=desk)
    assert Image.open(project.root / "out.png").convert("RGB").getpixel((256, 256)) == (255, 0, 0)
    assert "no pictures" in project.run("replay-hash", "assets", "--update", "--show=note", *SHORT, env=desk).stdout
    shutil.rmtree(project.root / ".data")
    project.run("replay-hash", "assets", "--update", "--baselines", "ci", *SHORT, env=desk)
    for name in "a", "b":
        assert len({(project.root / folder / f"assets/{name}.effect.baseline").read_text()
                    for folder in ("baselines", "ci")}) == 1
    commit(project)
    project.run("diff-frames", "--base", "HEAD", "assets", *SHORT, env=desk)
    project.write("assets/a.effect", FOGGY.replace("= fog", "*= fog"))
    project.run("replay-hash", "assets", "--check", status=1, env=desk)
    project.run("diff-frames", "--base", "HEAD", "assets", *SHORT, status=1, env=desk)


@pytest.mark.parametrize("arms, warns", [
    ("#if USE_A\nX\n#else\nX\n#endif", True),
    ("#if USE_A\nX\n#elif USE_B\nX\n#else\nX\n#endif", True),
    ("#if USE_A\nX\n#endif\n#if !USE_A\nX\n#endif", True),
    ("#if __VERSION__ < 300\nX\n#else\nX\n#endif", False),
])
def test_an_attribute_under_several_conditions(project, arms, warns):
    text = edited("  in vec2 a_texCoord;", arms.replace("X", "in vec2 a_texCoord;"))
    assert {f["rule"] for f in findings_of(project, text)} == ({"shader-attribute"} if warns else set())


def with_many(count, vertex="", assignment="", fragment="", term=""):
    def each(pattern):
        return "".join(pattern.replace("#", str(i)) for i in range(count))
    return edited("  vec4 vert() {", each(vertex) + "\n  vec4 vert() {",
                  "    return cc_mat", each(assignment) + "return cc_mat",
                  text=in_fragment(each(term), each(fragment)))


# The most that fit beside SPRITE's own: WebGL 1 promises 8 attributes, vectors of varyings and textures.
MANY = {
    "attributes": (6, {"vertex": "in float a_#;", "assignment": "pos.x += a_#;"}),
    "vec4": (7, {"vertex": "out vec4 v_#;", "assignment": "v_# = pos;", "fragment": "in vec4 v_#;",
                 "term": "color += v_#;"}),
    "vec2": (15, {"vertex": "out vec2 v_#;", "assignment": "v_# = pos.xy;", "fragment": "in vec2 v_#;",
                  "term": "color.xy += v_#;"}),
    "textures": (7, {"fragment": "uniform sampler2D t_#;", "term": "color += texture(t_#, v_uv);"}),
    "uniforms": (3, {"vertex": "uniform B# { vec4 u_#[40]; };", "assignment": "pos += u_#[39];"}),
}


@pytest.mark.parametrize("name", MANY)
def test_what_webgl_promises(project, name):
    most, parts = MANY[name]
    for count in most, most + 1:
        told = [f for f in findings_of(project, with_many(count, **parts)) if f["rule"] != "shader-uniform-unset"]
        assert [f["rule"] for f in told] == ["shader-device-limit"] * (count > most)
