"""migrate and export-plist drop or garble nothing without a finding, and tell what validate will refuse."""
import json
import plistlib

import pytest
from PIL import Image

from conftest import DESK, embedded, encoded, plain_plist
from shader_support import OLD_SPRITE, SPRITE, edited

EMITTER = {"id": "main", "maxParticles": 20, "rate": 20, "size": 9, "angle": 90, "texture": {"file": "dot.png"}}
OLD_META = {"uuid": "1", "compiledShaders": []}


def warnings(project, *words, status=0):
    return [(f["rule"], f["message"]) for f in project.json(*words, status=status)["findings"]
            if f["severity"] == "warning"]


def migrated(project, content, name="a.plist"):
    """The warnings, and the result."""
    project.plist("a.plist").unlink()
    project.write(name, content)
    found = warnings(project, "migrate", name, "--out", "out")
    return found, json.loads((project.root / "out/a.fx.json").read_text())


def declared(code_page, **changes):
    return plain_plist(**changes).decode().replace("UTF-8", code_page)


def write_effect(project, top=None, **changes):
    project.plist("a.plist").unlink()
    project.write("a.fx.json", {"version": 2, "emitters": [{**EMITTER, **changes}], **(top or {})})


@pytest.mark.parametrize("code_page, text", [("ISO-8859-1", "José"), ("windows-1251", "Огонь"), ("GBK", "火焰"),
                                             ("Shift_JIS", "炎の表"), ("Big5", "火許"), ("EUC-KR", "불꽃")])
def test_text_in_a_declared_code_page_is_kept_there_and_back(project, code_page, text):
    source = declared(code_page, configName=text, **{text: [text + "@"]}).replace("<dict>", f"<dict><!--{text}-->")
    found, effect = migrated(project, source.replace("@", "&#8364;").encode(code_page))
    assert found == [] and effect["extras"] == {"comments": [text]}
    assert warnings(project, "export-plist", "out/a.fx.json", "--out", "back") == []
    back = (project.root / "back/a.plist").read_bytes()
    assert (plistlib.loads(back)["configName"], plistlib.loads(back)[text]) == (text, [text + "€"])
    assert f"<!--{text}-->" in back.decode()
    project.run("export-plist", "a.plist", "--out", "direct")
    assert (project.root / "direct/a.plist").read_bytes() == back


def pex(extra, head=""):
    return (f'{head}<particleEmitterConfig><texture name="dot.png"/><maxParticles value="9"/>'
            '<particleLifeSpan value="1"/><startParticleSize value="9"/><startColor red="1" alpha="1"/>'
            f'<blendFuncSource value="770"/><blendFuncDestination value="1"/>{extra}</particleEmitterConfig>')


def test_a_pex_in_a_code_page(project):
    source = pex('<author value="José"/>', '<?xml version="1.0" encoding="windows-1252"?>')
    found, effect = migrated(project, source.encode("cp1252"), "a.pex")
    assert found == [] and effect["emitters"][0]["extras"]["plist"]["author"] == "José"


def in_dict(markup):
    return plain_plist().decode().replace("<dict>", "<dict>" + markup)


LOSSES = {
    "undeclared code page": (declared("UTF-8", author="José").encode("latin-1"), '"author" has characters'),
    "unknown code page": (declared("x-none", author="José").encode("latin-1"), '"author" has characters'),
    "bytes outside the code page": (declared("US-ASCII", author="José").encode("latin-1"), '"author" has characters'),
    "UTF-8 under another name": (declared("ISO-8859-1", author="José").encode(), "may be UTF-8"),
    "comment": (in_dict("<!-- 火 -->").encode("gbk"), "this comment has characters"),
    "duplicate": (in_dict("<key>speed</key><real>7</real>"), "is set again"),
    "text after the end": (plain_plist() + b"by Ann", "after the end"),
    "text between keys": (in_dict("by Ann"), '"by Ann" is no key'),
    "white space": (in_dict("<key>own</key><string> </string><key>none</key><dict> </dict>"), "white space alone"),
    "instruction": (in_dict("<?editor zoom?>"), '"editor" is no key'),
    "unknown tag": (in_dict("<key>own</key><vector>1</vector>"), '"own" holds a kind of value'),
    "no number": (in_dict("<key>own</key><array><real>nan</real></array>"), '"own" holds "nan"'),
    "hidden image": (None, "textureImageData is left out"),
    "nested element": (pex('<Curve><Point t="1"/></Curve>'), '"Point" is no key'),
    "text beside attributes": (pex('<Note by="Ann">hot</Note>'), '"hot" is no key'),
    "serial number": (pex('<Serial value="007"/>'), '"Serial" holds "007"'),
}


@pytest.mark.parametrize("name", LOSSES)
def test_what_migrate_cannot_keep_is_told(project, name):
    content, words = LOSSES[name]
    if content is None:
        project.write("packed.pkm", b"PKM 10" + bytes([0, 0, 0, 4, 0, 4, 0, 4, 0, 4]) + bytes(8))
        content = plain_plist(textureFileName="packed.pkm",
                              textureImageData=embedded(encoded(Image.new("RGBA", (2, 2), "red"))))
    [(_, message)], _ = migrated(project, content, "a.pex" if "particleEmitterConfig" in str(content) else "a.plist")
    assert words in message


def test_names_that_a_file_cannot_have_are_told(project):
    project.write("a.fx.json", {"version": 2, "emitters": [EMITTER, {**EMITTER, "id": "煙", "texture": "火"}]})
    project.write("火.png", (project.plist("a.plist").parent / "dot.png").read_bytes())
    printed = project.run("export-plist", "a.fx.json", "--out", "out", "--allow-loss", "--frames=4", "--verbose").stdout
    assert 'the texture "火" gets a file name' in printed and '"煙" is left out' in printed
    assert "conversion-loss" not in project.run("migrate", "a.fx.json", "--out", "again").stdout


def test_the_schema_stays_and_follows_the_version_and_the_folder(project):
    write_effect(project, {"$schema": "schemas/effect-2.schema.json", "notes": "x"})
    project.write("schemas/effect-2.schema.json", {})
    project.run("migrate", "a.fx.json", "--out", "out")
    project.run("migrate", "a.fx.json", "--in-place")
    for name, way in [("a.fx.json", ""), ("out/a.fx.json", "../")]:
        first = next(iter(json.loads((project.root / name).read_text()).items()))
        assert first == ("$schema", way + "schemas/effect-2.schema.json")
    curve = {"keys": [{"t": 0, "v": 1}]}
    path = project.write("old.json", {"$schema": "https://a.invalid/effect-1.schema.json", "version": 1, "emitters": [
        {"id": "a", "maxParticles": 5, "rate": 5, "duration": -1, "life": [1, 1], "shape": "point", "speed": [0, 1],
         "size": curve, "color": {"keys": [{"t": 0, "v": [1, 1, 1, 1]}]}}]})
    project.run("migrate", path, "--in-place")
    assert json.loads(path.read_text())["$schema"] == "https://a.invalid/effect-2.schema.json"


def test_keys_that_a_rewrite_of_json_leaves_out_are_told(project):
    write_effect(project, {"notes": "x"}, size={"keys": [{"t": 0, "v": 9, "handles": [0, 0, 1, 1]}]})
    path = project.root / "a.fx.json"
    path.write_text(path.read_text().replace('"rate"', '"rate": 5, "rate"'))
    assert {rule for rule, _ in warnings(project, "migrate", path, "--in-place")} == {"key-duplicate", "key-unused"}


@pytest.mark.parametrize("top, changes, words", [
    ({"owner": "Ann"}, {}, 'no place for "owner"'),
    ({}, {"extras": {"tag": 1}}, 'no place for "tag"'),
    ({"extras": {"comments": ["a -- b"]}}, {}, 'no place for "comments"'),
    ({}, {"extras": {"plist": {"own": [None]}}}, "own: a plist cannot hold"),
    ({}, {"extras": {"plist": {"own": "\x01"}}}, "own: a plist cannot hold"),
    ({}, {"id": "sparks"}, '"sparks" is left out'),
    ({}, {"extras": {"plist": {"speed": 5}}}, 'speed: written as "0"'),
])
def test_what_an_export_leaves_out_is_told(project, top, changes, words):
    write_effect(project, top, **changes)
    [finding] = [f for f in project.json("export-plist", "a.fx.json", "--out", "out")["findings"]
                 if f["rule"] == "conversion-loss"]
    assert words in finding["message"]


@pytest.mark.parametrize("target", ["cocos2d-x-3", "cocos2d-x-4", "axmol", "creator-3"])
@pytest.mark.parametrize("blend", ["alpha", "additive", "premultiplied"])
def test_an_emitter_without_a_texture_is_exported_with_a_dot(project, target, blend):
    write_effect(project, texture="", blend=blend)
    printed = project.run("export-plist", "a.fx.json", "--out", "out", "--target", target, "--show=note").stdout
    assert "a soft white dot" in printed
    [picture] = (project.root / "out").glob("*.png")
    with Image.open(picture) as dot:
        light = [max(r, g, b) * a // 255 for r, g, b, a in map(dot.convert("RGBA").getpixel, [(0, 0), (32, 32)])]
    assert light[0] == 0 and light[1] > 240
    project.run("validate", "out", "--target", target)


@pytest.mark.parametrize("changes, rule", [({"top": {"timing": "cocos2d-x"}, "texture": ""}, "texture-missing"),
                                           ({"rate": 0}, "never-visible")])
@pytest.mark.parametrize("options", [(), ("--dry-run",)])
def test_an_export_that_validate_will_refuse_says_so(project, changes, rule, options):
    write_effect(project, **changes)
    told = dict(warnings(project, "export-plist", "a.fx.json", "--out", "out", *options))
    assert told["result-invalid"].startswith(f"its result a.plist will fail validate with {rule}")
    if not options:
        assert rule in project.run("validate", "out", status=1).stdout
    project.write("fxgate.toml", f'[severity]\n{rule} = "off"\n')
    assert "result-invalid" not in dict(warnings(project, "export-plist", "a.fx.json", "--out", "out", *options))


def test_a_migration_that_validate_will_refuse_says_so(project):
    [(rule, message)], _ = migrated(project, plain_plist(maxParticles=0))
    assert rule == "result-invalid" and "never-visible" in message


@pytest.mark.parametrize("variance", [0.1, 0.3, 0.5, 0.7, 0.9])
def test_a_colour_halfway_between_two_bytes_exports_for_creator(project, variance):
    project.plist("a.plist", startColorVarianceRed=variance)
    project.run("migrate", "a.plist", "--out", "m")
    project.run("export-plist", "m", "--target", "creator-3", "--out", "o", "--allow-loss")
    assert plistlib.loads((project.root / "o/a.plist").read_bytes())["startColorVarianceRed"] == variance


def old(*changes):
    return edited(*changes, text=OLD_SPRITE)


def migrated_shader(project, text):
    project.write("a.effect", text)
    found = project.json("migrate", "a.effect", "--out", "out")["findings"]
    assert any("no pictures" in finding["message"] for finding in found) == (DESK != "source")
    project.run("validate", "out")
    return [f["message"] for f in found if f["severity"] == "warning"], (project.root / "out/a.effect").read_text()


NORMALS = ("  attribute vec2 a_uv0;", "  attribute vec2 a_uv0;\n  attribute vec3 a_normal;")
WORLD = ("<cc-global>", "<cc-global>\n  #include <cc-local>", "cc_matViewProj *", "cc_matViewProj * cc_matWorld *")
DEPTH = ("      blendState:", "      depthStencilState: { depthTest: true }\n      blendState:")
TEXTURE = "texture: { value: white }"


@pytest.mark.parametrize("changes, words", [
    (NORMALS, "texture: { target: meshTexture, value: white }"),
    (WORLD + DEPTH, "texture: { target: meshTexture, value: white }"),
    (NORMALS + (TEXTURE, "skin: { value: grey, target: texture }"), "skin: { value: grey, target: meshTexture }"),
    (NORMALS + (TEXTURE, "texture: {}"), "texture: { target: meshTexture }"),
    (("sampler2D texture;", "sampler2D texture, mask;"), "texture: { target: texture0, value: white }"),
])
def test_a_texture_that_no_sprite_sets_keeps_its_property(project, changes, words):
    told, result = migrated_shader(project, old(*changes))
    assert told == [] and words in result and "cc_spriteTexture" not in result


@pytest.mark.parametrize("changes, words", [
    (WORLD, "though it always uses cc_matWorld"),
    (DEPTH, "though it uses depth"),
    ((TEXTURE, "texture: { value: white, sampler: { magFilter: point } }"), "taken out with its settings"),
    ((TEXTURE, "skin: { value: white, target: texture }"), "taken out with its settings"),
    (("      frag: fs", "      frag: fs\n      stage: shadowcast"), "stages of Creator 2"),
    (("- blend: true", "- blendColor: 255\n          blend: true"), "does not read blendColor"),
    (("vec4 color = texture2D(texture, v_uv);", "vec4 color = vec4(1.0); CCTexture(texture, v_uv, /* out */ color);",
      "  uniform Paint", "  #include <texture>\n  uniform Paint"), "this comment is left out"),
])
def test_what_a_shader_loses_is_told(project, changes, words):
    [message], _ = migrated_shader(project, old(*changes))
    assert words in message


def test_comments_inside_a_removed_property_stay(project):
    told, result = migrated_shader(project, old(TEXTURE, "texture:  # the sprite\n          value: white // at first"))
    assert told == [] and "# the sprite" in result and "# at first" in result


def test_a_shader_that_is_migrated_in_place_passes_beside_its_old_meta_file(project):
    path = project.write("a.effect", old("  uniform Paint", "  #define HALF 0.5\n  uniform Paint"))
    meta = project.write("a.effect.meta", OLD_META)
    assert ".meta file, by which" in project.run("migrate", path, "--out", "out", "--show=note").stdout
    assert ".meta file stays" in project.run("migrate", path, "--in-place", "--show=note").stdout
    once = path.read_text()
    [(rule, message)] = warnings(project, "validate", path)
    assert rule == "shader-dialect" and ".meta" in message
    project.run("migrate", path, "--in-place")
    assert path.read_text() == once and json.loads(meta.read_text()) == OLD_META


@pytest.mark.parametrize("text", [OLD_SPRITE, SPRITE], ids=["old", "current"])
def test_a_chunk_that_stays_behind_is_told(project, text):
    project.write("fx/own.chunk", "const float own = 1.0;\n")
    project.write("fx/a.effect", edited("  uniform Paint", '  #include "./own"\n  uniform Paint', text=text))
    [(rule, message)] = warnings(project, "migrate", "fx", "--out", "out")
    assert rule == "result-invalid" and "shader-include" in message
