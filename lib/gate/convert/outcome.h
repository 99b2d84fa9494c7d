#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/names.h"

namespace fx::convert {

enum class State : std::uint8_t {
  Converted,
  Unchanged,
  /// A dry run would have converted it.
  Planned,
  /// A check found that it needs converting.
  Outdated,
  Failed,
};
inline constexpr Names<State, 5> kStateNames{{"converted", "unchanged", "planned", "outdated", "failed"}};

enum class Action : std::uint8_t { Create, Replace, Keep };
inline constexpr Names<Action, 3> kActionNames{{"create", "replace", "keep"}};

struct Output {
  /// Under the output folder as the user named it.
  std::string path;
  Action action = Action::Create;
};

/// What became of one input.
struct Converted {
  std::string path;
  State state = State::Failed;
  std::vector<Output> outputs;
  /// The replay hash that source and result share, if they do.
  std::optional<std::uint64_t> hash;
  /// Otherwise how far apart they look, where that was measured.
  std::optional<double> deviation;
  Findings findings;
};

struct Summary {
  /// In the order of the inputs.
  std::vector<Converted> outcomes;
  /// Files that are not ours, or that an earlier run wrote.
  std::size_t skipped = 0;

  std::size_t count(State state) const;
  std::size_t count(Severity severity) const;
  bool passed() const { return count(State::Failed) + count(State::Outdated) == 0; }
};

/// "145 files: 140 converted, 3 unchanged, 2 failed; 9 warnings; 14 other files skipped".
std::string summaryLine(const Summary& summary);

/// As schemas/conversion-report.schema.json describes it.
std::string jsonReport(const Summary& summary, std::string_view command);

}  // namespace fx::convert
