#pragma once

#include <cstdint>
#include <set>

#include "kinds/shader/glsl/lower.h"

namespace fx::shader {

/// Compiles the passes of one file. The editor's variant is compiled in every GLSL version of the dialect,
/// and its faults are errors. If it is sound, each switch that the file names is changed in turn, and then
/// all are put off; those faults are warnings.
class VariantChecker {
 public:
  VariantChecker(Assembler& assembler, Log& log) : assembler_(assembler), log_(log) {}

  /// Throws `OverLimit`.
  void checkPass(const Pass& pass, const PassCode& code);

 private:
  struct RuledFault {
    const Rule* rule;
    Fault fault;
  };

  std::vector<Fault> compileOnce(std::span<const GlslText> texts);
  std::vector<RuledFault> faultsOf(const PassCode& code, const Variant& variant, Glsl glsl);
  bool checkEditorVariant(const PassCode& code, const Variant& variant);
  bool checkOtherVariant(const PassCode& code, const Variant& variant, const std::string& description);
  std::vector<Glsl> versionsFor(const PassCode& code) const;

  Assembler& assembler_;
  Log& log_;
  /// The fingerprints of the texts that compiled.
  std::set<std::uint64_t> sound_;
  /// The programs and fixed switches of the passes so far.
  std::set<std::string> checked_;
};

}  // namespace fx::shader
