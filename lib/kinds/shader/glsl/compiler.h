#pragma once

#include <span>
#include <string>
#include <vector>

#include "kinds/shader/glsl/preprocess.h"

/// From a preprocessed stage to a compiler's verdict: `lower` writes the text for one GLSL version, and
/// `compile` gives it to glslang and turns its log into diagnostics.
namespace fx::shader {

/// Finished GLSL. After the heading each token has a line to itself, so that a compiler's line number tells
/// the very token.
struct GlslText {
  StageKind kind = StageKind::Vertex;
  Glsl glsl = Glsl::Es100;
  Span where;
  std::string text;
  std::size_t headingLines = 0;
  Tokens tokens;
};

/// What the text has before a few names that the compiler would otherwise refuse wrongly.
inline constexpr std::string_view kGuardPrefix = "fxgate_";

/// The built-in functions that ES 3.00 added, as far as authors are likely to use their names.
bool isEs3Function(std::string_view word);

/// Writes a unit in its GLSL version, as the editor would. For ES 1.00, blocks become loose uniforms, and
/// `in`, `out` and `texture` their older forms. `looseUniforms` dissolves the blocks in ES 3.00 too.
GlslText lower(const TranslationUnit& unit, bool looseUniforms = false);

/// Compiles and links the stages of one pass with glslang, and gives the first fault of each stage. ES 1.00
/// is held to the limits of WebGL 1. Threads may call it at once. Throws `OverLimit`.
std::vector<Diagnostic> compile(std::span<const GlslText> stages);

}  // namespace fx::shader
