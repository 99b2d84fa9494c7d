"""Small shaders for the tests, each made by editing a sound one."""
from conftest import ROOT

EXAMPLES = ROOT / "examples/shaders"
# Makes any build behave as the packages do.
NO_EGL = {"FXGATE_EGL": "none"}

SPRITE = """\
CCEffect %{
  techniques:
  - passes:
    - vert: vs:vert
      frag: fs:frag
      depthStencilState:
        depthTest: false
      blendState:
        targets:
        - blend: true
          blendSrc: src_alpha
          blendDst: one_minus_src_alpha
      properties:
        shift: { value: 0 }
        tint: { value: [1, 1, 1, 1] }
}%
CCProgram vs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  out vec2 v_uv;
  uniform Motion { float shift; };
  vec4 vert() {
    vec4 pos = vec4(a_position, 1.0);
    pos.x += shift;
    v_uv = a_texCoord;
    return cc_matViewProj * pos;
  }
}%
CCProgram fs %{
  precision highp float;
  #include <builtin/internal/sprite-texture>
  in vec2 v_uv;
  uniform Paint { vec4 tint; };
  vec4 frag() {
    vec4 color = texture(cc_spriteTexture, v_uv);
    return color * tint;
  }
}%
"""

OLD_SPRITE = """\
// A tinted sprite.
CCEffect %{
  techniques:
  - passes:
    - vert: vs
      frag: fs
      blendState:
        targets:
        - blend: true  # keep this remark
      properties:
        texture: { value: white }
        tint: { value: [1, 0.5, 0.25, 1] }
}%
CCProgram vs %{
  precision highp float;
  #include <cc-global>
  attribute vec3 a_position;
  attribute vec2 a_uv0;
  varying vec2 v_uv;
  void main() {
    v_uv = a_uv0;
    gl_Position = cc_matViewProj * vec4(a_position, 1.0);
  }
}%
CCProgram fs %{
  precision highp float;
  varying vec2 v_uv;
  uniform sampler2D texture;
  uniform Paint {
    vec4 tint;
  }
  void main() {
    vec4 color = texture2D(texture, v_uv);  // the texel
    gl_FragColor = color * tint;
  }
}%
"""


def edited(*changes, text=SPRITE):
    """`text` with each pair of old and new words replaced; the old ones must be there."""
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text, old
        text = text.replace(old, new)
    return text


def in_fragment(code, declarations=""):
    return edited("    return color * tint;", f"    {code}\n    return color * tint;",
                  "  vec4 frag() {", f"  {declarations}\n  vec4 frag() {{")


def findings_of(project, text, *options, name="a.effect"):
    project.write(name, text)
    return project.json("validate", name, *options, status=None)["findings"]


def marked(text, finding):
    """The rest of the line from where a finding points."""
    return text.splitlines()[finding["line"] - 1][finding["column"] - 1:]
