#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>
#include <vector>

#include "base/rules/shader.h"
#include "kinds/shader/check/checks.h"
#include "kinds/shader/glsl/preprocess.h"

// What compiles, and still fails between the engine and a device.
namespace fx::shader {
namespace {

/// The `#if` arms around each token that depend on a switch, each by the index of its directive. The editor
/// decides other conditions before it looks at declarations.
class SwitchedArms {
 public:
  SwitchedArms(TokenView tokens, const std::vector<Switch>& switches) : tokens_(tokens) {
    for (const Switch& each : switches) names_.insert(each.name);
  }

  /// In rising order.
  std::vector<std::size_t> around(std::size_t index) {
    for (; next_ < index; ++next_) {
      if (tokens_[next_].kind == Token::Kind::Hash) follow(directiveAt(tokens_, next_));
    }
    std::vector<std::size_t> arms;
    for (const auto& [start, switched] : open_) {
      if (switched) arms.push_back(start);
    }
    return arms;
  }

 private:
  void follow(TokenView directive) {
    const std::string_view word = tokenAt(directive, 0).text;
    const bool tests =
        std::ranges::any_of(directive, [&](const Token& t) { return names_.contains(t.text); });
    if (word.starts_with("if")) open_.emplace_back(next_, tests);
    if (open_.empty()) return;
    if (word == "elif" || word == "else") open_.back() = {next_, tests || open_.back().second};
    if (word == "endif") open_.pop_back();
  }

  TokenView tokens_;
  std::unordered_set<std::string_view> names_;
  std::vector<std::pair<std::size_t, bool>> open_;
  std::size_t next_ = 0;
};

struct DeviceLimit {
  StageKind stage;
  std::string_view storage;
  bool textures;
  /// In vectors of four numbers, or in textures.
  std::size_t most;
  /// Whether small variables share a vector.
  bool packs;
  std::string_view what;
  std::string_view promiser;
  std::string_view help;
};

/// WebGL 1 promises no texture to a vertex stage, and only 16 vectors of uniforms to a fragment stage, which
/// the engine's own shaders pass. So those rows are WebGL 2's.
constexpr auto kDeviceLimits = std::to_array<DeviceLimit>({
    {StageKind::Vertex, "in", false, 8, false, "attributes", "WebGL 1", "pack several into one vec4"},
    {StageKind::Fragment, "in", false, 8, true, "vectors of varyings", "WebGL 1",
     "pack them, or work some out in the fragment stage"},
    {StageKind::Fragment, "uniform", true, 8, false, "textures", "WebGL 1", "pack some into one image"},
    {StageKind::Vertex, "uniform", true, 16, false, "textures in its vertex stage", "WebGL 2",
     "pack some into one image"},
    {StageKind::Vertex, "uniform", false, 128, true, "vectors of uniforms in its vertex stage", "WebGL 1",
     "shorten the arrays"},
    {StageKind::Fragment, "uniform", false, 224, true, "vectors of uniforms in its fragment stage", "WebGL 2",
     "shorten the arrays"},
});

/// The least number of rows that variables take in a grid of four columns. GLSL ES splits none across rows.
class PackedRows {
 public:
  void add(std::size_t width, std::size_t rows) {
    byWidth_[std::clamp<std::size_t>(width, 1, 4) - 1] += rows;
  }

  std::uint64_t count() const {
    const auto [ones, twos, threes, fours] = byWidth_;
    return fours + std::max(threes + (twos + 1) / 2, (ones + 2 * twos + 3 * threes + 3) / 4);
  }

 private:
  std::array<std::uint64_t, 4> byWidth_{};
};

std::size_t lengthOf(const Variable& variable) {
  if (!variable.length) return 1;
  const Result<std::int64_t> length = evaluateCondition(*variable.length, false);
  return length ? static_cast<std::size_t>(std::clamp<std::int64_t>(*length, 1, 1'000'000)) : 1;
}

/// Only what the code reads counts, as for a driver.
void checkLimit(const DeviceLimit& limit, const TranslationUnit& unit, const std::string& prefix,
                DiagnosticLog& log) {
  const std::unordered_set<std::string_view> read = wordsInFunctions(unit);
  PackedRows rows;
  const Token* first = nullptr;
  for (const Declaration& declaration : unit.outline.declarations) {
    const bool isIn = declaration.storage == (unit.kind == StageKind::Vertex ? "attribute" : "varying");
    if ((isIn ? "in" : declaration.storage) != limit.storage) continue;
    for (const Variable& variable : declaration.variables) {
      // The engine fits its own arrays to the device.
      if (isOpaqueType(variable.type) != limit.textures || !read.contains(variable.name.text) ||
          (variable.length && isEngineName(variable.name.text)))
        continue;
      const std::size_t numbers = componentsOf(variable.type);
      const std::size_t columns = !variable.type.starts_with("mat") ? 1
                                  : numbers > 9                     ? 4
                                  : numbers > 4                     ? 3
                                                                    : 2;
      rows.add(limit.packs ? numbers / columns : 4, columns * lengthOf(variable));
      if (first == nullptr && rows.count() > limit.most) first = &variable.name;
    }
  }
  if (first == nullptr) return;
  log.add(rules::kShaderDeviceLimit,
          {first->origin, std::string(limit.what),
           fmt::format("{}the pass uses {} {}, and {} promises {}, so some devices draw nothing", prefix,
                       rows.count(), limit.what, limit.promiser, limit.most),
           std::string(limit.help)});
}

}  // namespace

void checkAttributes(const PassCode& code, DiagnosticLog& log) {
  const ShaderStage& stage = code.stages[0];
  if (stage.kind != StageKind::Vertex) return;
  SwitchedArms arms(stage.tokens, code.switches);
  std::map<std::string_view, std::vector<std::size_t>> firstArms;
  for (const Declaration& declaration : stage.outline.declarations) {
    if (!isOneOf(declaration.storage, {"in", "attribute"})) continue;
    const std::vector<std::size_t> here = arms.around(declaration.extent.begin);
    for (const Variable& attribute : declaration.variables) {
      const Token& name = attribute.name;
      const std::vector<std::size_t>& first = firstArms.try_emplace(name.text, here).first->second;
      if (std::ranges::includes(here, first) || (name.origin.chunk != nullptr && name.origin.chunk->ofEngine))
        continue;
      log.add(rules::kShaderAttribute,
              {name.origin, std::string(name.text),
               fmt::format("the editor keeps only the first #if under which {} is declared, so here it gets "
                           "no data",
                           name.text),
               "declare it once, outside the #if"});
    }
  }
}

void checkDeviceLimits(const PassCode& code, const Variant& variant, const std::string& description,
                       Assembler& assembler, DiagnosticLog& log) {
  for (const ShaderStage& stage : code.stages) {
    const Result<TranslationUnit, Diagnostic> unit = preprocess(stage, variant, Glsl::Es100, assembler);
    for (const DeviceLimit& limit : kDeviceLimits) {
      if (unit && limit.stage == stage.kind)
        checkLimit(limit, *unit, description.empty() ? "" : description + ": ", log);
    }
  }
}

}  // namespace fx::shader
