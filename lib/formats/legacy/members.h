#pragma once

#include <array>
#include <vector>

#include "base/finding.h"
#include "effect/effect_file.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/parameters.h"

namespace fx::legacy {

/// A document's top-level members, sorted out. Of two with one name, the later is kept.
struct Members {
  std::array<const Value*, kKeyCount> known{};
  std::vector<const Value*> unknown;

  const Value* operator[](Key key) const { return known[static_cast<std::size_t>(key)]; }
};

/// One file being read, for the steps that report on it.
struct Reading {
  Reporter& reporter;
  Format format;
  Target target;
  Members members;

  bool isCreator() const { return target == Target::Creator3; }

  /// Adds a finding at the value of `key`, or at the top of the file if it is absent.
  Finding& report(const Rule& rule, Key key, std::string message, std::string help = {}) const;
};

/// Fills `reading.members`, and reports duplicate keys.
void sortMembers(const Value& root, Reading& reading);

/// Reports the value of a key if the target reads it, as the number `read`, otherwise than it was meant.
void reportMisreadValue(const Value& value, Key key, double read, const Reading& reading);

/// Reports misspelt and unknown keys.
void reportUnknownKeys(const Reading& reading, const Parameters& parameters);

/// Reports keys that the target ignores, where that changes the look.
void reportIgnoredKeys(const Reading& reading, const Parameters& parameters);

}  // namespace fx::legacy
