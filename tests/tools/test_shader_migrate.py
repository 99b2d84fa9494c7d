"""migrate takes shaders from Creator 2 to Creator 3."""
import pytest
from conftest import DESK

from shader_support import NO_EGL, OLD_SPRITE, SPRITE, edited

MIGRATED = """\
// A tinted sprite.
CCEffect %{
  techniques:
  - passes:
    - vert: vs
      frag: fs
      depthStencilState:
        depthTest: false
        depthWrite: false
      blendState:
        targets:
        - blend: true  # keep this remark
          blendSrc: src_alpha
          blendDst: one_minus_src_alpha
          blendSrcAlpha: src_alpha
          blendDstAlpha: one_minus_src_alpha
      properties:
        tint: { value: [1, 0.5, 0.25, 1] }
}%
CCProgram vs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  out vec2 v_uv;
  void main() {
    v_uv = a_texCoord;
    gl_Position = cc_matViewProj * vec4(a_position, 1.0);
  }
}%
CCProgram fs %{
  precision highp float;
  layout(location = 0) out vec4 fragColor;
  in vec2 v_uv;
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  uniform Paint {
    vec4 tint;
  };
  void main() {
    vec4 color = texture(cc_spriteTexture, v_uv);  // the texel
    fragColor = color * tint;
  }
}%
"""
TINT = "tint: { value: [1, 0.5, 0.25, 1] }"
PASS = OLD_SPRITE[OLD_SPRITE.index("    - vert"):OLD_SPRITE.index("}%")]


def old(*changes):
    return edited(*changes, text=OLD_SPRITE)


def migrate(project, text, status=0, env=None):
    """What is printed, and the new file or None."""
    project.write("a.effect", text)
    done = project.run("migrate", "a.effect", "--out", "out", "--show=note", status=status, env=env)
    result = project.root / "out/a.effect"
    return done.stdout + done.stderr, result.read_bytes().decode() if result.exists() else None


@pytest.mark.parametrize("ends, mark", [("\n", ""), ("\r\n", "\ufeff")])
def test_comments_layout_and_line_ends_stay(project, ends, mark):
    assert migrate(project, mark + OLD_SPRITE.replace("\n", ends))[1] == mark + MIGRATED.replace("\n", ends)
    assert project.json("validate", "out")["findings"] == []


CONSTRUCTS = {
    "keyword": (old("color", "sample"), "vec4 sample0 ="),
    "built-in function": (old("  uniform Paint", "  float round(float x) { return x; }\n  uniform Paint",
                              "* tint", "* tint * round(0.5)"), "round0(0.5)"),
    "keyword as uniform": (old("tint", "filter"), "filter: { target: filter0, value:"),
    "function's name as uniform": (old("tint", "textureSize"), "vec4 textureSize;"),
    "first of several outputs": (old("gl_FragColor", "gl_FragData[0]"), " fragColor = color"),
    "numbered block": (old("Paint", "1"), "uniform Block_1"),
    "gap": (old("    vec4 tint;", "    float k;  // small\n    vec4 tint;  // large", "* tint", "* (tint + k)"),
            "    vec4 tint;  // large\n    float k;  // small\n"),
    "vec3": (old("vec4 tint", "vec3 tint", ", 1] }", "] }", "* tint", "* vec4(tint, 1.0)"), "vec4(tint.xyz, 1.0)"),
    "define": (old("* tint", "* tint * HALF", "  uniform Paint", "  #define HALF 0.5\n  uniform Paint"),
               "#pragma define HALF 0.5"),
    "CCTexture": (old("vec4 color = texture2D(texture, v_uv);",
                      "vec4 color = vec4(1.0); CCTexture(texture, v_uv, color);",
                      "  uniform Paint", "  #include <texture>\n  uniform Paint"),
                  "color *= CCSampleWithAlphaSeparated(cc_spriteTexture, v_uv);"),
    "spare property": (old(TINT, TINT + "\n        spare:\n          value: 1"),
                       "        # spare:\n          # value: 1\n"),
    "slashes": (old(TINT, TINT + " // the colour"), "} # the colour"),
    "depth test": (old("      blendState:", "      depthStencilState: { depthFunc: lequal }\n      blendState:"),
                   "{ depthTest: false, depthWrite: false, depthFunc: less_equal }"),
    "own blend": (old("- blend: true", "- blendDst: one\n          blend: true"), "- blendDst: one\n"),
    "braces": (old(PASS, "    - { vert: vs, frag: fs, blendState: { targets: [{ blend: true }] },\n"
                         "        properties: { texture: { value: white }, " + TINT + " } }\n"),
               "blendSrc: src_alpha, "),
    "guarded precision": (old("  precision highp float;\n  varying",
                              "  #ifdef GL_ES\n  precision highp float;\n  #endif\n  varying"),
                          "#endif\n  layout(location = 0) out"),
    "alias": (old("    - vert: vs", "    - &first\n      vert: vs",
                  "}%\nCCProgram vs", "    - *first\n}%\nCCProgram vs"),
              "    - *first\n"),
}


@pytest.mark.parametrize("name", CONSTRUCTS)
def test_constructs_are_rewritten_and_proved_by_pictures(project, name):
    text, words = CONSTRUCTS[name]
    printed, result = migrate(project, text)
    assert words in result
    assert ("no pictures" in printed) == (DESK != "source")


def test_a_result_that_does_not_compile_is_not_written(project):
    printed, result = migrate(project, old("color * tint", "colour * tint"), status=1)
    assert result is None and "'colour': undeclared" in printed


@pytest.mark.draws
def test_a_result_that_draws_something_else_is_not_written(project):
    printed, result = migrate(project, old("* tint", "* tint * float(__VERSION__) / 300.0"), status=1)
    assert result is None and "error[shader-migration]" in printed and "draws something else" in printed


def test_without_gl_it_says_that_no_pictures_were_compared(project):
    printed, result = migrate(project, OLD_SPRITE, env=NO_EGL)
    assert result == MIGRATED and "no pictures were compared" in printed


def test_check_tells_old_from_current(project):
    project.write("new/a.effect", SPRITE)
    project.write("new/b.effect", MIGRATED)
    project.write("old/a.effect", OLD_SPRITE)
    project.run("migrate", "new", "--check")
    project.run("migrate", "old", "--check", status=1)
