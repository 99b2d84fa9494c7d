#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/names.h"
#include "kinds/shader/glsl/includes.h"
#include "kinds/shader/glsl/outline.h"
#include "kinds/shader/glsl/switches.h"
#include "kinds/shader/limits.h"

namespace fx::shader {

enum class StageKind : std::uint8_t { Vertex, Fragment, Compute };
inline constexpr Names<StageKind, 3> kStageKeys{{"vert", "frag", "compute"}};

/// One stage as the editor assembles it: includes and its own macros expanded, a `main` added, and the
/// functions that nothing calls removed. The GLSL preprocessor has not run.
struct Stage {
  StageKind kind = StageKind::Vertex;
  /// Its name in the pass.
  Span where;
  Tokens tokens;
  Outline outline;
};

/// The stages of a pass, vertex first, and the switches that they share.
struct PassCode {
  std::vector<Stage> stages;
  std::vector<Switch> switches;
};

/// `variant` with the pass's `embeddedMacros`.
Variant withEmbeddedMacros(Variant variant, const Pass& pass);

/// Assembles the passes of one file. It must outlive what it returns.
class Assembler {
 public:
  Assembler(const ShaderFile& file, Log& log) : file_(file), log_(log), includer_(file, log) {}

  /// Empty, with a finding, if a chunk or an entry function is missing. Throws `OverLimit`.
  std::optional<PassCode> assemble(const Pass& pass);

  Dialect dialect() const { return file_.dialect; }
  bool usesStandIns() const { return includer_.engine().standsIn(); }

  TextPool pool;
  WorkBudget budget;

 private:
  std::optional<Stage> assembleStage(StageKind kind, const Value& name);
  Tokens expandEditorMacros(const Tokens& tokens);
  void reportWithdrawnNames(const Tokens& tokens);

  const ShaderFile& file_;
  Log& log_;
  Includer includer_;
};

}  // namespace fx::shader
