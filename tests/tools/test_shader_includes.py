"""Where chunks come from, and the limits on what a shader file can cost."""
import pytest

from shader_support import SPRITE, edited, findings_of, in_fragment, marked

DIM = "float dim() { return 0.5; }\n"


def using(name):
    return in_fragment("color *= dim();", f"#include <{name}>")


@pytest.fixture
def engine(project):
    chunks = {
        "builtin/uniforms/cc-global": "#pragma define-meta FAST\nuniform CCCamera { highp mat4 cc_matViewProj; };",
        "builtin/internal/sprite-texture": "uniform sampler2D cc_spriteTexture;",
        "legacy/dim": DIM,
        "legacy/broken": "\n\nfloat dim() { return half_of_it; }",
        "deprecated": "#pragma deprecate-chunk old-dim use legacy/dim",
    }
    for name, text in chunks.items():
        project.write(f"engine/editor/assets/chunks/{name}.chunk", text)
    return "--engine", "engine"


@pytest.mark.parametrize("name", ["legacy/dim", "dim", "legacy/dim.chunk"])
def test_engine_chunks_by_path_and_by_name(project, engine, name):
    assert findings_of(project, using(name), *engine) == []
    assert [f["rule"] for f in findings_of(project, using(name))] == ["shader-not-compiled"]


def test_the_engine_may_be_a_setting(project, engine):
    project.write("fxgate.toml", 'engine = "engine"\n')
    assert findings_of(project, using("legacy/dim")) == []


@pytest.mark.parametrize("name, words", [
    ("legacy/dimm", "EFX2001"), ("old-dim", "EFX2003"), ("legacy/broken", "in the chunk legacy/broken at line 3")])
def test_faults_of_a_chunk_point_at_the_include(project, engine, name, words):
    [finding] = findings_of(project, using(name), *engine)
    assert words in finding["message"] and marked(using(name), finding) == f"#include <{name}>"


@pytest.mark.parametrize("path, name", [
    ("assets/fx/dim", "./dim"), ("assets/dim", "../dim"), ("assets/chunks/dim", "dim")])
def test_project_chunks(project, path, name):
    project.write(f"{path}.chunk", DIM)
    assert findings_of(project, using(name), name="assets/fx/a.effect") == []


def test_a_projects_copy_of_an_engine_chunk_wins_over_our_declarations(project):
    project.write("assets/chunks/common/common-define.chunk", DIM)
    assert findings_of(project, using("common/common-define"), name="assets/a.effect") == []


def test_an_include_inside_a_macro(project):
    project.write("dim.chunk", "#pragma define HALF 0.5\n#if SOFT\n#endif\nfloat dim() { return HALF; }")
    text = in_fragment("color *= dim();", "#pragma define HELPERS() \\\n#include <dim> \\\nconst int k = 1;\nHELPERS()")
    assert findings_of(project, text) == []


def test_a_cycle_is_included_once(project):
    project.write("dim.chunk", "#include <./other>\n" + DIM)
    project.write("other.chunk", "#include <dim>\n#include <./other>\n#include <fs>")
    assert findings_of(project, using("dim")) == []


@pytest.mark.parametrize("way", ["../dim", "./link", "absolute"])
def test_nothing_outside_the_project_is_read(project, way):
    outside = project.write("dim.chunk", DIM)
    project.root = project.root / "game"
    project.root.mkdir()
    (project.root / "link.chunk").symlink_to(outside)
    [finding] = findings_of(project, using(outside if way == "absolute" else way))
    assert finding["rule"] == "shader-include" and "outside the project" in finding["message"]


def doubling(first, step, count=40):
    return "\n".join([first] + [step.format(n=n, m=n - 1) for n in range(1, count)])


BOMBS = {
    "define": in_fragment("color.r = M39;", doubling("#define M0 1.0", "#define M{n} M{m} + M{m}")),
    "pragma": in_fragment("color.r = M39;", doubling("#pragma define M0 1.0", "#pragma define M{n} M{m} + M{m}")),
    "arguments": in_fragment("color.r = " + "D(" * 40 + "1.0" + ")" * 40 + ";", "#define D(x) x + x"),
    "paste": in_fragment("color.r = " + "E(" * 40 + "a" + ")" * 40 + ";", "#define D(x) x##x\n#define E(x) D(x)"),
    "structs": in_fragment("S39 s;", doubling("struct S0 { float a; };", "struct S{n} {{ S{m} a, b; }};")),
    "sum": in_fragment("color.r = " + "color.g + " * 50_000 + "1.0;"),
    "aliases": edited("  techniques:", doubling("  a0: &a0 [1]", "  a{n}: &a{n} [*a{m}, *a{m}]") + "\n  techniques:"),
    "nesting": edited("[1, 1, 1, 1]", "[" * 300 + "]" * 300),
    "includes": using("p99") + doubling("CCProgram p0 %{ }%", "CCProgram p{n} %{{\n#include <p{m}>\n}}%", 100),
    "passes": edited("  - passes:\n", "  - passes:\n" + "    - { vert: vs, frag: fs }\n" * 100),
    "size": SPRITE + " " * 2**20,
}


@pytest.mark.parametrize("name", BOMBS)
def test_bombs_meet_a_limit(project, name):
    assert "limit-exceeded" in [f["rule"] for f in findings_of(project, BOMBS[name])]
