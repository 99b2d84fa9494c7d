#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "kinds/shader/diagnostics.h"
#include "kinds/shader/glsl/includes.h"
#include "kinds/shader/glsl/outline.h"
#include "kinds/shader/read/material.h"

/// The editor's half of compiling a pass: all that happens before a variant is chosen. What it gives is
/// checked once, and then preprocessed and compiled for each variant.
namespace fx::shader {

/// A macro that a material or the engine sets. Nothing declares one: any name that an `#if` tests and the
/// code does not define is a switch.
struct Switch {
  std::string name;
  /// Some or all of the values that it can take. The first is what a new material has.
  std::vector<std::string> values{"0", "1"};
  /// What the editor compiles it with.
  std::string editorValue = "1";
  /// Whether a pragma gave its values.
  bool described = false;
  /// Whether the user's file names it, and not only a chunk.
  bool own = false;
};

/// A value for each switch.
using Variant = std::map<std::string, std::string, std::less<>>;

/// The one variant that the editor compiles: what is on or off is on, and the rest has its first value.
Variant editorVariant(const std::vector<Switch>& switches);

/// What a new material has.
Variant defaultVariant(const std::vector<Switch>& switches);

enum class StageKind : std::uint8_t { Vertex, Fragment, Compute };
inline constexpr Names<StageKind, 3> kStageKeys{{"vert", "frag", "compute"}};

/// One stage as the editor assembles it: includes and its own macros expanded, a `main` added, and the
/// functions that nothing calls removed. The GLSL preprocessor has not run.
struct ShaderStage {
  StageKind kind = StageKind::Vertex;
  /// Its name in the pass.
  Span where;
  Tokens tokens;
  Outline outline;
};

/// The stages of a pass, vertex first, and the switches that they share.
struct PassCode {
  std::vector<ShaderStage> stages;
  std::vector<Switch> switches;
};

/// `variant` with the pass's `embeddedMacros`.
Variant withEmbeddedMacros(Variant variant, const Pass& pass);

/// What a sprite has in a pass with `material`, or with a new one if that is null. Without USE_TEXTURE the
/// usual sprite effect never reads its picture, so it is on, unless a material of Creator 3 has it off: a
/// sprite of Creator 2 puts it on itself.
Variant spriteVariant(const Pass& pass, const PassCode& code, const Material* material, Dialect dialect);

/// Assembles the passes of one file. It must outlive what it returns.
class Assembler {
 public:
  Assembler(const ShaderFile& file, DiagnosticLog& log) : file_(file), log_(log), includer_(file, log) {}

  /// Empty, with a finding, if a chunk or an entry function is missing. Throws `OverLimit`.
  std::optional<PassCode> assemble(const Pass& pass);

  Dialect dialect() const { return file_.dialect; }
  std::vector<std::string> projectChunkPaths() const { return includer_.projectChunkPaths(); }
  bool usesStandIns() const { return includer_.engine().standsIn(); }

  /// Shared with the preprocessor, so that the text of all tokens lives as long as the assembler, and one
  /// budget covers the file.
  TextPool pool;
  WorkBudget budget;

 private:
  std::optional<ShaderStage> assembleStage(StageKind kind, const Value& name);
  Tokens expandEditorMacros(const Tokens& tokens);
  void reportWithdrawnNames(const Tokens& tokens);

  const ShaderFile& file_;
  DiagnosticLog& log_;
  Includer includer_;
};

}  // namespace fx::shader
