#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/result.h"
#include "kinds/shader/glsl/assembler.h"
#include "kinds/shader/glsl/token.h"

/// GLSL's own preprocessor, for one variant and one version.
namespace fx::shader {

enum class Glsl : std::uint8_t { Es100, Es300, Es310, Vulkan };
inline constexpr Names<Glsl, 4> kGlslNames{{"GLSL ES 1.00 (WebGL 1)", "GLSL ES 3.00 (WebGL 2, OpenGL ES 3)",
                                            "GLSL ES 3.10", "GLSL 4.60 (Vulkan, Metal)"}};

int versionNumber(Glsl glsl);

/// A stage for one variant and one GLSL version, free of directives and macros.
struct TranslationUnit {
  StageKind kind = StageKind::Vertex;
  Glsl glsl = Glsl::Es100;
  Span where;
  Tokens tokens;
  Outline outline;
  /// The extensions that it asks for.
  std::vector<std::string_view> extensions;
};

/// Runs the GLSL preprocessor, or gives its first complaint. We run our own so that the checks see the code
/// of each variant, and so that expansion has a limit. Throws `OverLimit`.
Result<TranslationUnit, Diagnostic> preprocess(const ShaderStage& stage, const Variant& variant, Glsl glsl,
                                               Assembler& assembler);

/// The value of an integer expression with the operators of `#if`. Macros must be expanded already. A name
/// that is left counts as 0 if `namesAreZero`; else it is an error where its value matters, as in GLSL ES.
Result<std::int64_t> evaluateCondition(TokenView tokens, bool namesAreZero);

}  // namespace fx::shader
