#pragma once

#include <cstdint>
#include <set>

#include "kinds/shader/glsl/assembler.h"
#include "kinds/shader/glsl/compiler.h"
#include "kinds/shader/glsl/uniforms.h"
#include "kinds/shader/read/shader_file.h"

/// The checks that `check` runs. Each adds to the log. Where the editor's compiler makes the same complaint,
/// the diagnostic carries its EFX code.
namespace fx::shader {

/// Checks the keys and values of the YAML part. The editor passes an unknown key or value in silence and uses
/// the default, so these mistakes otherwise show only in the game.
void checkYamlKeys(const ShaderFile& file, DiagnosticLog& log);

/// Checks what the editor demands of a pass's declarations, in every arm of every `#if`: the layout of
/// blocks, bindings, and the default precision.
void checkDeclarations(const PassCode& code, Dialect dialect, DiagnosticLog& log);

/// Looks in the vertex stage of a sprite effect for the belief that vertices run from -0.5 to 0.5, and for a
/// wave that needs more than four of them. It follows assignments in the order of the text, which suits the
/// straight code of such shaders.
void checkSpriteSpace(const Pass& pass, const PassCode& code, bool gridIsStated, DiagnosticLog& log);

/// Compiles the passes of one file. The editor compiles one variant, as ES 1.00 only, so a file that it
/// accepts can still fail on a device or in a material. Here that variant is compiled in every GLSL version
/// of the dialect, and what fails is an error. If it compiles, each switch that the file names is changed in
/// turn, and then all are put off. What fails then is a warning, since no material may use that variant.
/// Combinations are not tried: there are too many.
class VariantChecker {
 public:
  VariantChecker(Assembler& assembler, DiagnosticLog& log) : assembler_(assembler), log_(log) {}

  /// Throws `OverLimit`.
  void checkPass(const Pass& pass, const PassCode& code);

 private:
  struct RuleDiagnostic {
    const Rule* rule;
    Diagnostic diagnostic;
  };

  std::vector<Diagnostic> compileOnce(std::span<const GlslText> texts);
  std::vector<RuleDiagnostic> diagnose(const PassCode& code, const Variant& variant, Glsl glsl);
  bool checkEditorVariant(const PassCode& code, const Variant& variant);
  bool checkOtherVariant(const PassCode& code, const Variant& variant, const std::string& description);
  std::vector<Glsl> versionsFor(const PassCode& code) const;

  Assembler& assembler_;
  DiagnosticLog& log_;
  /// The fingerprints of the texts that compiled.
  std::set<std::uint64_t> compiled_;
  /// The programs and fixed switches of the passes so far.
  std::set<std::string> checked_;
};

}  // namespace fx::shader
