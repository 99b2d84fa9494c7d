#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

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
void checkDeclarations(const PassCode& code, const ShaderFile& file, DiagnosticLog& log);

/// Creator 3 fills an attribute only under the switches around its first declaration.
void checkAttributes(const PassCode& code, DiagnosticLog& log);

/// Holds one variant against what WebGL promises of every device. Throws `OverLimit`.
void checkDeviceLimits(const PassCode& code, const Variant& variant, const std::string& description,
                       Assembler& assembler, DiagnosticLog& log);

/// The globals that the functions name. A local of the same name hides one from there on.
std::unordered_set<std::string_view> wordsInFunctions(const TranslationUnit& unit);

/// Where the stage turns the position about the origin, on its way to the projection.
std::optional<Token> turnAboutOrigin(const ShaderStage& vertex);

/// Looks in the vertex stage of a sprite effect for the belief that vertices lie around the origin, and for a
/// wave that needs more than four of them. It follows assignments in the order of the text, which suits the
/// straight code of such shaders.
void checkSpriteSpace(const Pass& pass, const PassCode& code, bool gridIsStated, DiagnosticLog& log);

/// Compiles the passes of one file. The editor compiles one variant, as ES 1.00 only, so a file that it
/// accepts can still fail on a device or in a material. Here that variant is compiled in every GLSL version
/// of the dialect, and what fails is an error, unless neither the editor nor a material would meet it. Then
/// the variants of the materials are compiled. Without materials, each switch that the file names is changed
/// in turn, and then all are put off; combinations are too many. What fails in those is a warning, since the
/// game's code may set other switches.
class VariantChecker {
 public:
  VariantChecker(Assembler& assembler, std::span<const Material> materials, DiagnosticLog& log)
      : assembler_(assembler), materials_(materials), log_(log) {}

  /// Throws `OverLimit`.
  void checkPass(const Pass& pass, const PassCode& code);

 private:
  struct RuleDiagnostic {
    const Rule* rule;
    Diagnostic diagnostic;
  };

  /// Each with the words that lead a finding about it.
  using Variants = std::map<Variant, std::string>;

  Variants variantsInUse(const Pass& pass, const PassCode& code) const;
  Variant variantToCompile(const Pass& pass, const PassCode& code, const Variants& used);
  void checkEachSwitch(const Pass& pass, const PassCode& code, const Variant& base);
  std::vector<Diagnostic> compileOnce(std::span<const GlslText> texts);
  std::vector<RuleDiagnostic> diagnose(const PassCode& code, const Variant& variant, Glsl glsl);
  bool checkEditorVariant(const PassCode& code, const Variant& variant, const Variants& used);
  bool checkOtherVariant(const PassCode& code, const Variant& variant, const std::string& description);
  std::vector<Glsl> versionsFor(const PassCode& code) const;

  Assembler& assembler_;
  std::span<const Material> materials_;
  DiagnosticLog& log_;
  /// The fingerprints of the texts that compiled.
  std::set<std::uint64_t> compiled_;
  /// The programs and fixed switches of the passes so far.
  std::set<std::string> checked_;
};

}  // namespace fx::shader
