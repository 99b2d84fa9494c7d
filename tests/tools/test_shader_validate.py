"""What validate says of shader files, and where it points."""
import pytest

from shader_support import EXAMPLES, OLD_SPRITE, SPRITE, edited, findings_of, in_fragment, marked

PAINT = "uniform Paint { vec4 tint; };"
TINT = "tint: { value: [1, 1, 1, 1] }"
HELPERS = """\
  mat2 turnBy(float a) { return mat2(cos(a), sin(a), -sin(a), cos(a)); }
  vec2 turned(in vec2 p, float a) { return turnBy(a) * p; }
  vec2 turnedAbout(vec2 p, vec2 centre, float a) { return turned(p - centre, a) + centre; }
"""


def turning(code, *changes):
    """With `code` in place of the vertex's move. It may use c, s, the matrix m, a centre and the helpers."""
    given = "float c = cos(shift), s = sin(shift); mat2 m = mat2(c, s, -s, c); vec2 centre = vec2(shift * 9.0);"
    local = "  #include <builtin/uniforms/cc-local>\n"
    return edited("pos.x += shift;", f"{given}\n{code}\n", "  vec4 vert", f"{local}{HELPERS}  vec4 vert", *changes)


def faulty_turn(code, place, *changes):
    return turning(code, *changes), "warning shader-sprite-space", place, "about the world's origin"


# The text, then its one finding: severity and rule, the words that it points at, and words of its message or help.
FAULTS = {
    "2.1 syntax": ("%{\n techniques: [] %}\n%% vs {\n}", "error shader-obsolete", "%{", "2.1"),
    "no header": ("CCProgram a %{ }%", "error shader-syntax", "CCProgram", "EFX1000"),
    "open block": (SPRITE[:-3], "error shader-syntax", "CCProgram fs", "never closed"),
    "key twice": (edited("depthTest: false", "depthTest: false\n        depthTest: true"),
                  "error shader-syntax", "depthTest: true", "EFX1001"),
    "no space": (edited("{ value: 0 }", "{ value:0 }"), "error shader-syntax", "value:0", "EFX1004"),
    "bare value": (edited(TINT, TINT + "\n        other: 1"), "error shader-syntax", "1", "EFX1003"),
    "no frag": (edited("frag: fs", "farg: fs"), "error shader-syntax", "farg", "did you mean frag?"),
    "targets as map": (edited("- blend: true", "  blend: true"), "error shader-syntax", "targets", "EFX1002"),
    "short blend key": (edited("blendDst:", "dst:"), "error shader-state-invalid", "dst:", "did you mean blendDst?"),
    "camel value": (edited(": src_alpha", ": srcAlpha"), "error shader-state-invalid", "srcAlpha", "mean src_alpha?"),
    "misspelt state": (edited("depthStencilState", "depthStencilStat"), "warning key-misspelt", "depthStencilStat",
                       "did you mean depthStencilState?"),
    "misplaced state": (edited("      blendState:", "      cullMode: none\n      blendState:"),
                        "warning shader-key-ignored", "cullMode", "into rasterizerState"),
    "priority": (edited("      blendState:", "      priority: max + 1\n      blendState:"),
                 "warning shader-state-invalid", "max + 1", "EFX3000"),
    "no uniform": (edited(TINT, TINT + "\n        glow: { value: 1 }"), "error shader-property", "glow", "EFX3302"),
    "short value": (edited("[1, 1, 1, 1]", "[1, 1, 1]"), "error shader-property", "[1, 1, 1]", "takes 4"),
    "scattered target": (edited(TINT, TINT + "\n        glow: { value: [1, 1], target: tint.xz }"),
                         "error shader-property", "tint.xz", "EFX3304"),
    "no property": (edited(TINT, ""), "warning shader-uniform-unset", "tint;", "zero"),
    "unused": (edited("color * tint", "color"), "note shader-uniform-unused", "tint;", "nothing reads"),
    "loose uniform": (edited(PAINT, "uniform vec4 tint;"), "error shader-layout", "tint;", "EFX2201"),
    "gap": (edited("float shift;", "float shift; vec2 b;", "+= shift", "+= shift + b.x",
                   TINT, TINT + "\n        b: {}"), "error shader-layout", "b;", "gap of 4 bytes"),
    "vec3": (edited("vec4 tint", "vec3 tint", "1, 1, 1, 1", "1, 1, 1", "* tint", "* tint.x"),
             "error shader-layout", "tint;", "EFX2204"),
    "block end": (edited(PAINT, PAINT[:-1]), "error shader-layout", "Paint", "EFX2209"),
    "block twice": (edited("Motion", "Paint"), "error shader-layout", "Paint { vec4", "EFX2207"),
    "binding": (edited(PAINT, "layout(binding = 2) " + PAINT), "error shader-layout", "Paint", "EFX2601"),
    "no program": (edited("vert: vs:", "vert: VS:"), "error shader-entry", "VS:vert", "did you mean vs?"),
    "no function": (edited("fs:frag", "fs:flag"), "error shader-entry", "fs:flag", "EFX2403"),
    "open function": (edited("tint;\n  }", "tint;\n"), "error shader-entry", "frag()", "never closed"),
    "own chunk missing": (in_fragment("", '#include "./waves"'), "error shader-include", "#include", "EFX2001"),
    "engine chunk": (in_fragment("", "#include <legacy/fog-fs>"), "error shader-not-compiled", "#include", "--engine"),
    "old sampler": (edited("#include <builtin/internal/sprite-texture>", "uniform sampler2D texture;",
                           "cc_spriteTexture", "texture"), "error shader-old-name", "texture;", "EFX2402"),
    "old attribute": (edited("a_texCoord", "a_uv0"), "error shader-old-name", "a_uv0;", "a_texCoord"),
    "time": (in_fragment("color.r = cc_time.x;"), "error shader-compile", "cc_time", "cc-global"),
    "unwritten": (edited("v_uv = a_texCoord;", ""), "error shader-varying", "v_uv;", "never writes"),
    "undeclared varying": (in_fragment("color.r = v_u;", "in float v_u;"), "error shader-varying", "v_u;", "no output"),
    "varying type": (edited("out vec2", "out vec4", "= a_texCoord", "= a_texCoord.xyxy"),
                     "error shader-varying", "v_uv;", "a vec4 in the vertex stage"),
    "gl_FragColor": (edited("fs:frag", "fs", "vec4 frag()", "void main()", "return color", "gl_FragColor = color"),
                     "error shader-compile", "gl_FragColor", "ES 3.00"),
    "texture2D": (edited("= texture(", "= texture2D("), "error shader-compile", "texture2D", "write texture"),
    "only Vulkan": (in_fragment("float subpassInput = 1.0;"), "error shader-compile", "subpassInput", "Vulkan"),
    "whole number": (in_fragment("color.r = color.g * 2;"), "error shader-compile", "* 2", "1.0 for 1"),
    "while": (in_fragment("while (color.r > 1.0) color.r -= 1.0;"), "error shader-compile", "while", "WebGL 1"),
    "in a macro": (in_fragment("DIM(color);", "#pragma define DIM(c) c *= dimness"),
                   "error shader-compile", "DIM(color)", "dimness"),
    "precision differs": (edited(PAINT, PAINT + " uniform Motion { float shift; };", "* tint", "* tint * shift",
                                 "highp float;\n  #include <builtin/i", "mediump float;\n  #include <builtin/i"),
                          "error shader-compile", "shift;", "EFX2407"),
    "other arm": (in_fragment("\n#if GLOW\ncolor *= 2.0;\n#else\ncolour *= 0.5;\n#endif"),
                  "warning shader-variant", "colour", "with GLOW off"),
    "other option": (in_fragment("color.a = color.PART;", "#pragma define-meta PART options([r, xg])"),
                     "warning shader-variant", "PART;", "with PART = xg"),
    "ifdef": (in_fragment("\n#if GLOW\n#endif\n#ifdef GLOW\n#endif"), "warning shader-macro", "GLOW", "always defined"),
    "no precision": (edited("precision highp float;\n  #include <builtin/u", "#include <builtin/u"),
                     "warning shader-precision", "vs:vert", "EFX2401"),
    "unit sprite": (edited("+= shift", "+= shift * (pos.y + 0.5)"), "warning shader-sprite-space", "0.5", "pixels"),
    "unit distance": (edited("+= shift", "+= sin(cc_time.x) * shift", "value: 0 ", "value: 0.02 "),
                      "warning shader-sprite-space", "pos.x", "0.02 pixels"),
    "wave": (edited("+= shift", "+= sin(pos.y + cc_time.x) * shift"), "warning shader-needs-grid", "sin", "four"),
    "half first": (edited("+= shift", "+= shift * (.5 + pos.y)"), "warning shader-sprite-space", ".5", "pixels"),
    "half vector": (edited("+= shift", "+= shift * (pos.xy + vec2(0.5)).y"),
                    "warning shader-sprite-space", "0.5", "pixels"),
    "unit range": (edited("+= shift", "+= shift * smoothstep(-0.5, 0.5, pos.y)"),
                   "warning shader-sprite-space", "0.5", "pixels"),
    "unit width": (edited("pos.x +=", "if (abs(pos.x) < 0.5) pos.x +="),
                   "warning shader-sprite-space", "0.5", "pixels"),
    "unit distance in parts": (edited("pos.x += shift", "vec2 d; d.x = shift; d.y = 0.0; d *= 2.0; pos.xy += d",
                                      "value: 0 ", "value: 0.02 "),
                               "warning shader-sprite-space", "pos.xy", "0.04 pixels"),
    "unit distance rebuilt": (edited("pos.x += shift", "pos = vec4(pos.x - shift, pos.yzw)",
                                     "value: 0 ", "value: 0.02 "),
                              "warning shader-sprite-space", "pos = vec4(pos", "0.02 pixels"),
    "turn by a matrix": faulty_turn("pos.xy = m * pos.xy;", "m * pos"),
    "turn in place": faulty_turn("pos.xy *= mat2(c, -s, s, c);", "mat2(c, -s"),
    "turn written out": faulty_turn("pos.xy = vec2(pos.x * c - pos.y * s, pos.x * s + pos.y * c);", "pos.x * c"),
    "turn of copies": faulty_turn("float x = pos.x, y = pos.y; pos.x = c * x - s * y; pos.y = s * x + c * y;", "x + c"),
    "turn by a helper": faulty_turn("pos.xy = turned(a_position.xy, shift);", "turned(a_"),
    "turn by a helper's matrix": faulty_turn("pos = vec4(turnBy(shift) * pos.xy, pos.z, 1.0);", "turnBy(shift"),
    "turn of a shaken sprite": faulty_turn("pos.xy += vec2(s, c) * 9.0; pos.xy = m * pos.xy * 1.1 + 9.0;", "m * pos"),
    "turn before a switch": faulty_turn("pos.xy *= m;\n#if USE_LOCAL\npos = cc_matWorld * pos;\n#endif", "m;"),
    "turn after the world's matrix": faulty_turn("pos = cc_matWorld * pos; pos.xy *= m;", "m;"),
    "wave in the result": (edited("pos.x += shift;", "", "* pos;", "* (pos + shift * sin(pos.y));"),
                           "warning shader-needs-grid", "sin", "four"),
    "wave on the screen": (edited("pos.x += shift;", "pos = cc_matViewProj * pos; pos.x += shift * cos(a_position.y);",
                                  "return cc_matViewProj *", "return"), "warning shader-needs-grid", "cos", "four"),
    "varying only read": (edited("v_uv = a_texCoord;", "pos.y += length(v_uv) + v_uv[0];"),
                          "error shader-varying", "v_uv;", "never writes"),
    "varying hidden": (edited("v_uv = a_texCoord;", "vec2 v_uv; v_uv = a_texCoord;"),
                       "error shader-varying", "v_uv;", "never writes"),
    "old attribute in a branch": (edited("a_texCoord", "a_uv0",
                                         "return cc_", "if (true) { v_uv = vec2(0); } return cc_"),
                                  "error shader-old-name", "a_uv0;", "a_texCoord"),
    "old attribute scaled": (edited("a_texCoord", "a_uv0", "= a_uv0;", "= a_uv0; v_uv = v_uv * 2.0;"),
                             "error shader-old-name", "a_uv0;", "a_texCoord"),
    "other engine's key": (edited("blendDst:", "destFactor:"), "error shader-state-invalid", "dest", "mean blendDst?"),
    "factor beside targets": (edited("  blendDst:", "dst:"), "warning shader-key-ignored", "dst", "write blendDst in"),
    "a dash for each key": (edited("  blendSrc:", "- blendSrc:"), "warning shader-state-invalid", "blend:", "one and"),
    "default for value": (edited("value: 0", "default: 6"), "warning key-misspelt", "default", "did you mean value?"),
    "gl_FragData": (edited("fs:frag", "fs", "vec4 frag()", "void main()", "return color", "gl_FragData[0] = color"),
                    "error shader-compile", "gl_FragData", "return the colour"),
    "void entry": (edited("vec4 frag()", "void frag()", "return color", "gl_FragColor = color"),
                   "error shader-compile", "fs:frag", "must return a value"),
    "setup": ("// fxgate: --grid 0\n" + SPRITE, "error shader-syntax", " fxgate", "1 to 128"),
    "code as condition": (in_fragment("", "#pragma extension([GL_OES_standard_derivatives, process.exit(3)])"),
                          "error shader-compile", "extension", "cannot be worked out"),
}

SOUND = {
    "plain": SPRITE,
    "windows": "\ufeff" + SPRITE.replace("\n", "\r\n"),
    "tabs": SPRITE.replace("  ", "\t"),
    "other closer": SPRITE.replace("}%", "%}"),
    "comments": "/* CCEffect %{ */ // 注释\n" + in_fragment("// }% 注释").replace("- passes:", "- passes: # }%"),
    "tight brackets": edited("value: [", "value:["),
    "anchors": edited("  techniques:", "  properties: &all\n    shift: &one { value: 0 }\n  techniques:",
                      "shift: { value: 0 }", "<<: *all"),
    "target": edited(TINT, "rgb: { value: [1, 1, 1], target: tint.rgb }"),
    "dead code": in_fragment("", "float unused() { return nonsense; }"),
    "prefix step": in_fragment("for (int i = 0; i < 2; ++i) color.r *= 0.5;"),
    "macro with directives": in_fragment("DIM(color);", "#pragma define DIM(c) \\\n#if DARK \\\n"
                                         "float c##_k = 0.5; c *= c##_k; \\\n#endif \\\n#pragma"),
    "extension": in_fragment("color.r = fwidth(v_uv.x);",
                             "#pragma extension([GL_OES_standard_derivatives, __VERSION__ < 300])"),
    "by version": in_fragment("\n#if __VERSION__ >= 300\ncolor.r = round(color.r);\n#endif"),
    "overwritten a_uv0": edited("  out vec2", "  in vec2 a_uv0; out vec2", "v_uv = a_", "v_uv = a_uv0; v_uv = a_"),
    "a_uv0 in a dropped colour": edited("a_texCoord", "a_uv0", "return color * tint;", "color *= 2.0; return tint;"),
    "wave in a varying": edited("= a_texCoord;", "= a_texCoord + sin(a_texCoord.y);"),
    "rounding": edited("pos.x += shift", "pos.xy = floor(pos.xy + vec2(0.5)) + shift"),
    "small on one branch": edited("pos.x += shift", "float d = 9.0; if (shift > 1.0) d = 0.1; pos.x += d"),
    "written by a call": edited("v_uv = a_texCoord;", "{ vec2 v_uv; } fill(1, v_uv);",
                                "  vec4 vert", "  void fill(int n, out vec2 v) { v = a_texCoord; }\n  vec4 vert"),
    "turn about a centre": turning("pos.xy = m * (pos.xy - centre) + centre;"),
    "turn in steps": turning("pos.xy -= centre; pos.xy *= m; pos.xy += centre;"),
    "turn after a call": turning("centred(pos); pos.xy *= m;", "  vec4 vert",
                                 "  void centred(inout vec4 p) { p -= 9.0; }\n  vec4 vert"),
    "turn of an arm": turning("vec2 p = pos.xy - centre; "
                              "pos.xy = centre + vec2(p.x * c - p.y * s, p.x * s + p.y * c);"),
    "turn by a helper with a centre": turning("pos.xy = turnedAbout(pos.xy, centre, shift);"),
    "turn that is set right": turning("pos.xy = m * pos.xy; pos.xy += centre - m * centre;"),
    "turn with a move in its matrix": turning("pos.xy = (mat3(c, s, 0, -s, c, 0, centre, 1) * vec3(pos.xy, 1)).xy;"),
    "turn of the picture": turning("", "= a_texCoord;", "= m * (a_texCoord - 0.5) + turned(a_texCoord, shift);"),
    "turn of a pattern": turning("", "= a_texCoord;", "= a_texCoord + m * pos.xy;"),
    "turn of local vertices": turning("pos.xy *= m; pos = cc_matWorld * pos;"),
    "turn under the switch": turning("#if USE_LOCAL\npos.xy *= m; pos = cc_matWorld * pos;\n#endif"),
    "turn of the screen": turning("pos = cc_matViewProj * pos; pos.xy *= m;", "return cc_matViewProj *", "return"),
    "slanted wave": "// fxgate: --grid 8\n" + turning("pos.y += 9.0 * sin(pos.x * c + pos.y * s);"),
    "wave on a grid": "// fxgate: --grid 8\n" + FAULTS["wave"][0],
    "compute": "CCEffect %{ techniques: [{passes: [{compute: cs}]}] }%\nCCProgram cs %{\n"
               "layout(local_size_x = 8) in; layout(std430) buffer Sums { uint sums[]; };\n"
               "void main() { sums[gl_GlobalInvocationID.x] = 1u; } }%",
}


def by_name(project, texts):
    """Validates all texts in one run, and gives the findings of each."""
    for name, text in texts.items():
        project.write(f"{name}.effect", text)
    findings = project.json("validate", ".", status=None)["findings"]
    return {name: [f for f in findings if f["path"].removeprefix("./") == f"{name}.effect"] for name in texts}


def test_each_fault_has_its_one_finding(project):
    found = by_name(project, {name: case[0] for name, case in FAULTS.items()})
    wrong = {}
    for name, (text, kind, place, words) in FAULTS.items():
        seen = [(f"{f['severity']} {f['rule']}", marked(text, f), f"{f['message']} {f.get('help')}")
                for f in found[name]]
        if len(seen) != 1 or seen[0][0] != kind or not seen[0][1].startswith(place) or words not in seen[0][2]:
            wrong[name] = seen
    assert not wrong, "\n".join(f"{name}: {seen}" for name, seen in wrong.items())


def test_sound_files_have_no_finding(project):
    assert by_name(project, SOUND) == {name: [] for name in SOUND}


def test_the_examples_have_no_finding(project):
    report = project.json("validate", EXAMPLES)
    assert (report["summary"]["shaders"], report["findings"]) == (10, [])


def test_properties_outside_the_pass(project):
    text = edited("      properties:", "    properties:")
    assert [(f["rule"], f["key"]) for f in findings_of(project, text)] == [
        ("shader-key-ignored", "properties"), ("shader-uniform-unset", "shift"), ("shader-uniform-unset", "tint")]


def test_names_that_differ_in_case(project):
    assert findings_of(project, edited("tint: {", "Tint: {"))[0]["help"] == "did you mean tint?"


def test_a_switch_that_the_editor_overlooks(project):
    rules = {f["rule"]: f["message"] for f in findings_of(project, in_fragment("\n#if RED||BLUE\n#endif"))}
    assert "does not see the switch BLUE" in rules["shader-macro"]


@pytest.mark.parametrize("meta, rules", [
    (None, {"shader-dialect"}),
    ({"compiledShaders": []}, set()),
    ({"imported": True}, {"shader-layout", "shader-state-invalid"}),
])
def test_the_meta_file_decides_the_dialect(project, meta, rules):
    if meta:
        project.write("a.effect.meta", meta)
    assert {f["rule"] for f in findings_of(project, OLD_SPRITE)} == rules


def test_waivers_and_accepted_findings_apply(project):
    project.write("a.effect", FAULTS["camel value"][0])
    project.run("validate", ".", status=1)
    project.run("validate", ".", "--accept")
    project.write("a.effect", "// moved down\n" + FAULTS["camel value"][0])
    project.run("validate", ".")
    project.write("fxgate.toml", '[severity]\nshader-state-invalid = "warning"\n')
    assert project.json("validate", ".", "--ignore-accepted")["summary"]["warnings"] == 1
