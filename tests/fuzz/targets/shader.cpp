#include "fuzz/targets.h"
#include "kinds/shader/check.h"
#include "kinds/shader/diagnostics.h"
#include "kinds/shader/identity.h"
#include "kinds/shader/migrate/rewrite.h"

namespace fx::fuzz {
namespace {

/// What `migrate` does before it draws. Empty if there is nothing to rewrite.
std::optional<SourceText> forCreator3(const SourceText& source,
                                      const shader::ShaderEnvironment& environment) {
  shader::DiagnosticLog log(source);
  try {
    const std::optional<shader::ShaderFile> file = shader::readShaderFile(source, environment, log);
    if (!file || file->dialect != shader::Dialect::Creator2) return std::nullopt;
    SourceText result{source.path, shader::rewritten(*file, log)};
    requireSound(log.take(), source);
    return result;
  } catch (const shader::OverLimit&) {
    return std::nullopt;
  }
}

bool runShader(std::string_view bytes) {
  if (bytes.starts_with('{')) return shader::dialectOfMeta(bytes).has_value();
  const SourceText source = decodeSource("a.effect", std::string(bytes));

  static const std::string kPath = scratchFile("a.effect", "");
  const Findings findings = shader::check(source, {.files = &files(), .path = kPath});
  requireSound(findings, source);
  if (const auto identity = shader::identityOf(source, {.files = &files(), .path = kPath}); !identity)
    requireSound(identity.error(), source);
  if (const std::optional<SourceText> result = forCreator3(source, {.files = &files(), .path = kPath}))
    requireSound(
        shader::check(*result, {.files = &files(), .path = kPath, .dialect = shader::Dialect::Creator3}),
        *result);
  return !hasErrors(findings);
}

}  // namespace

Fuzzer shaderFuzzer() {
  return {"shader", [] { return filesIn({"examples/shaders"}, {".effect"}); }, runShader};
}

}  // namespace fx::fuzz
