#pragma once

#include <map>
#include <vector>

#include "gate/driver.h"

/// The driver of `validate`.
namespace fx::gate {

/// Which fixes the user asked for.
struct FixChoice {
  /// All that keep the look.
  bool keepingLook = false;
  /// All of these rules, even if they change the look.
  std::vector<const Rule*> rules;
  /// Whether fixes go into `Validated::patch` and leave the files alone.
  bool preview = false;

  bool any() const { return keepingLook || !rules.empty(); }
};

/// What became of one asset, or of one file of the game that loads effects.
struct Validated {
  project::InputFile file;
  /// Its `Asset::id`.
  std::string id;
  /// Null for a file that loads effects, and for a `Whole`, whose parts are what is counted.
  const Kind* kind = nullptr;
  /// Its findings have the project's severities, lack the waived ones, and stand by their place. After fixes,
  /// they are what is left.
  LintResult lint;
  /// For each finding's key that counts its way through a list, the same with names:
  /// "/emitters/id=smoke/life" for "/emitters/1/life".
  std::map<std::string, std::string> namedKeys;
  std::size_t waived = 0;
  /// Fixes edit a whole file, so the first asset of a file has these two for all.
  std::size_t fixed = 0;
  std::string patch;
  /// See `gate::isEffectFile`.
  bool isEffectFile = false;
};

struct Validation {
  /// In the order of the files. After them come the inputs that those use and the selection lacks, which are
  /// never fixed, and then the code and the layouts that load effects.
  std::vector<Validated> assets;
  std::size_t skipped = 0;
  /// The files that load effects and belong to other shards.
  std::size_t loadersElsewhere = 0;
};

/// The findings of the assets of one file, without those that only a whole game shows.
std::vector<Validated> lintAll(const std::vector<Asset>& assets);

Validation validate(const Workspace& workspace, const Selection& selection, const FixChoice& fixes);

}  // namespace fx::gate
