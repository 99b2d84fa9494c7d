#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "gate/asset.h"
#include "gate/comparison.h"

/// What `diff-frames --to-target` says besides the verdict. No two engines play a file to the same bits, so
/// the verdict is nearly always `changed`; this says whether that matters, why, and what to do.
namespace fx::gate {

enum class Readiness : std::uint8_t { Fine, NeedsRetuning, WillNotLoad };
inline constexpr Names<Readiness, 3> kReadinessNames{{"fine", "needs retuning", "will not load"}};

/// One reason why an asset does not play on the other engine as it does today.
struct Obstacle {
  /// A rule, or a row of `differenceCalled`. Obstacles of one name have the same `cause` and `remedy`.
  std::string name;
  std::string cause;
  std::string remedy;
  /// What it does to this asset.
  std::string detail;
  /// Whether it keeps the asset from loading or showing.
  bool blocks = false;
  /// The edits that remove it. A kind proposes them, and `judgePort` keeps those that keep the look on
  /// today's engine and do remove it on the other.
  std::vector<Fix> fixes;
};

struct Porting {
  std::vector<Obstacle> obstacles;
  /// What could not be judged, as a sentence.
  std::string caveat;

  Readiness readiness() const;
  bool isFixable() const;
};

/// A way in which engines, or other settings, play one file differently.
struct EngineDifference {
  /// Mostly the parameter that it ends up in.
  std::string_view name;
  std::string_view meaning;
  std::string_view remedy;
  /// What else the fix of `--fix` does, that the user must know.
  std::string_view sideEffect;
};

/// With no meaning if there is no such row.
EngineDifference differenceCalled(std::string_view name);

Obstacle obstacleCalled(std::string_view name, std::string detail);

/// `before` and `after` are one asset, in the workspaces of the two engines.
Porting judgePort(const Asset& before, const Asset& after, const Comparison& comparison);

/// Makes the fixes of `porting` in the asset's file.
Status applyFixes(const Asset& asset, const Porting& porting);

}  // namespace fx::gate
