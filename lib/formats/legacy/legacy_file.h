#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/finding.h"
#include "effect/effect_file.h"
#include "formats/legacy/key_values.h"
#include "formats/legacy/keys.h"

/// The steps of `readEffect`, which only this folder calls. A `LegacyFile` points into the document and at
/// the reporter, and both must outlive it.
namespace fx::legacy {

/// A document's top-level members, sorted out. Of two with one name, the later is kept.
struct Members {
  std::array<const Value*, kKeyCount> known{};
  std::vector<const Value*> unknown;

  const Value* operator[](Key key) const { return known[static_cast<std::size_t>(key)]; }
};

/// One file being read, for the steps that report on it.
struct LegacyFile {
  Reporter& reporter;
  Format format;
  Target target;
  std::uint32_t simulation;
  Members members;

  const EngineTraits& engine() const { return traitsOf(target); }
  bool isCreator() const { return engine().creatorRules; }

  /// Adds a finding at the value of `key`, or at the top of the file if it is absent.
  Finding& report(const Rule& rule, Key key, std::string message, std::string help = {}) const;
};

/// The one that `sortMembers` would keep; null if there is none.
const Value* memberThatCounts(const Value& root, std::string_view name);

/// Fills `file.members`, and reports duplicate keys.
void sortMembers(const Value& root, LegacyFile& file);

/// Converts each known member as the target does, and reports those in use that it reads otherwise than they
/// were meant. Empty if a key in use is infinite or NaN; in a key that is not, such a value becomes 0.
std::optional<KeyValues> readKeyValues(const LegacyFile& file);

/// Whether the rate is a text that Creator takes for a rate, and then finds to be 0.
bool hasZeroRateAsText(const LegacyFile& file);

/// C's `atof` in the "C" locale.
double readLikeAtof(std::string_view text);

/// Empties the CDATA sections of an XML plist's top-level values, as Cocos2d-x does, and reports them.
void dropCdata(EffectFile& file, Reporter& reporter);

/// Reports misspelt and unknown keys. True if one is misspelt.
bool reportUnknownKeys(const LegacyFile& file, const KeyValues& values);

/// Reports keys that the target ignores, where that changes the look.
void reportIgnoredKeys(const LegacyFile& file, const KeyValues& values);

/// Reports what Creator's plist parser throws on, wherever it stands. False if there is any.
bool checkCreatorParses(const Value& root, const LegacyFile& file);

/// The engine that a pex or Designer JSON file is made for. Empty for another format.
std::string_view homeEngineOf(Format format);

/// Reports what that engine cannot play as it is written, whatever the target makes of it.
void checkInHomeEngine(const LegacyFile& file, const KeyValues& values);

}  // namespace fx::legacy
