// Which of a file's keys count: those that come twice, that no engine knows, or that the target ignores.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/legacy_file.h"

namespace fx::legacy {
namespace {

/// A pex colour has four.
constexpr std::ptrdiff_t kMostKeysOfElement = 4;

/// Engines drop these from a dictionary, so an earlier value of the key stays.
bool isDropped(const Value& value) {
  return value.kind == Value::Kind::Null || value.kind == Value::Kind::Data ||
         value.kind == Value::Kind::Date;
}

/// Finds the earlier member of an unknown key. A file may have half a million, and a table in one small block
/// stays in the cache where the nodes of a map do not.
class UnknownKeyIndex {
 public:
  UnknownKeyIndex(std::vector<const Value*>& members, std::size_t most)
      : members_(members), table_(std::bit_ceil(2 * most + 1)) {}

  /// For a new key, a null that it appends to the members. The caller must fill it in.
  const Value*& slotOf(std::string_view key) {
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(key));
    for (std::size_t at = hash;; ++at) {
      Entry& entry = table_[at & (table_.size() - 1)];
      if (entry.number == 0) {
        entry = {hash, static_cast<std::uint32_t>(members_.size() + 1)};
        return members_.emplace_back();
      }
      if (entry.hash == hash && members_[entry.number - 1]->key == key) return members_[entry.number - 1];
    }
  }

 private:
  struct Entry {
    std::uint32_t hash = 0;
    /// From 1.
    std::uint32_t number = 0;
  };

  std::vector<const Value*>& members_;
  std::vector<Entry> table_;
};

/// From one member's name to the next member's name lies exactly one member, in XML as in JSON.
std::optional<Fix> removalOf(const Value& member, const Value& root, const SourceText& source) {
  const Value* end = root.children.data() + root.children.size();
  const Value* next =
      std::find_if(&member, end, [&](const Value& v) { return v.keySpan.offset != member.keySpan.offset; });
  if (source.encoding == Encoding::Binary || next == end || next - &member > kMostKeysOfElement)
    return std::nullopt;
  // An unknown attribute of a pex element has its own name as its place, which is no place to cut at.
  const auto isAttribute = [&](const Value& value) {
    return root.key == kPexRoot &&
           !std::string_view(source.text).substr(0, value.keySpan.offset).ends_with('<');
  };
  if (isAttribute(member) || isAttribute(*next)) return std::nullopt;
  // A pex element holds several keys, and may go only if each of them comes again.
  const Value* from = &member - std::min(&member - root.children.data(), kMostKeysOfElement);
  for (const Value& other : std::span(from, next)) {
    if (other.keySpan.offset >= member.keySpan.offset && root.find(other.key) < next) return std::nullopt;
  }
  const Span span{member.keySpan.offset, next->keySpan.offset - member.keySpan.offset};
  if (source.at(span).find("<!--") != std::string_view::npos) return std::nullopt;
  return Fix{span, "", true};
}

void reportDuplicate(const Value& earlier, const Value& later, const Value& root, const LegacyFile& file) {
  const bool same = earlier.text == later.text && earlier.children == later.children;
  Finding& finding = file.reporter.add(
      rules::kKeyDuplicate, earlier.keySpan, earlier.key,
      fmt::format("{} is set again further down, {}", inQuotes(earlier.key),
                  same ? "to the same value" : fmt::format("to {}, which wins", inQuotes(later.text))),
      "remove this one");
  finding.fix = removalOf(earlier, root, file.reporter.source());
}

/// In a pex, an unknown attribute of a known element has the key "element.attribute".
std::vector<std::string_view> spellingsFor(std::string_view name, Format format) {
  const std::size_t dot = format == Format::Pex ? name.find('.') : std::string_view::npos;
  std::vector<std::string_view> names;
  for (const KeyInfo& info : allKeys()) {
    if (dot == std::string_view::npos) {
      names.push_back(format == Format::Pex ? info.element() : info.name);
    } else if (lowerCase(info.element()) == lowerCase(name.substr(0, dot))) {
      names.push_back(info.pexAttribute);
    }
  }
  return names;
}

/// A key's name without the differences between the words of editors, engine code and plists.
std::string gistOf(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kShortWords{
      {{"_", ""},
       {"particle", ""},
       {"acceleration", "accel"},
       {"variance", "var"},
       {"finish", "end"},
       {"colour", "color"},
       {"source", "src"},
       {"destination", "dst"},
       {"dest", "dst"}}};
  std::string gist = lowerCase(name);
  for (const auto& [word, shortWord] : kShortWords) {
    for (std::size_t at = gist.find(word); at != std::string::npos; at = gist.find(word, at)) {
      gist.replace(at, word.size(), shortWord);
    }
  }
  return gist;
}

/// The key that the file lacks, and that `typed` names in other words.
std::optional<std::string_view> rewordedKey(std::string_view typed, const LegacyFile& file) {
  constexpr std::size_t kLongestName = 64;
  if (typed.size() > kLongestName) return std::nullopt;
  const std::string gist = gistOf(typed);
  for (const KeyInfo& info : allKeys()) {
    const std::string_view name = file.format == Format::Pex ? info.element() : info.name;
    if (file.members[info.key] == nullptr && gistOf(name) == gist) return name;
  }
  return std::nullopt;
}

/// Corrects the spelling. The fix keeps the look if the key then changes nothing: its value is 0, which
/// absent keys read as anyway, or it belongs to the other mode.
std::optional<Fix> renaming(const Value& member, std::string_view typed, std::string_view meant,
                            const LegacyFile& file, const KeyValues& values) {
  const SourceText& source = file.reporter.source();
  const std::size_t at = source.at(member.keySpan).find(typed);
  if (source.encoding == Encoding::Binary || at == std::string_view::npos) return std::nullopt;
  const std::optional<Key> key = findKey(meant);
  if (key && file.members[*key] != nullptr) return std::nullopt;
  if (file.format == Format::Pex) {
    // An element with a closing tag would need two edits.
    const std::size_t tagEnd = source.text.find('>', member.keySpan.offset);
    if (tagEnd == std::string::npos || source.text[tagEnd - 1] != '/') return std::nullopt;
  }
  const bool asAbsent =
      key && infoOf(*key).type == KeyType::Float && parseDouble(trimmed(member.text)) == 0.0;
  const bool modeUnused =
      key && infoOf(*key).use == (values.isRadiusMode() ? KeyUse::GravityMode : KeyUse::RadiusMode);
  return Fix{
      {member.keySpan.offset + static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(typed.size())},
      std::string(meant),
      asAbsent || modeUnused};
}

/// Editors round the rate that they store, and a smaller difference cannot be seen.
constexpr double kRateSlack = 0.05;

/// Cocos2d-x loads no pex and no JSON, so its reasons are not theirs.
std::string_view readerOf(const LegacyFile& file) {
  const std::string_view home = homeEngineOf(file.format);
  return home.empty() ? kTargetNames.of(file.target) : home;
}

void checkEmissionRate(const LegacyFile& file, const KeyValues& values) {
  const double asked = values.number(Key::EmissionRate);
  const double life = values.number(Key::Life);
  const double count = values.integer(Key::MaxParticles);
  // With no life, either rate fills the pool at once if it does so within a frame.
  const bool same = life == 0 ? asked >= 60 * count : std::abs(asked * life - count) <= kRateSlack * count;
  if (asked <= 0 || count == 0 || same) return;
  const double advised = std::round(asked * life);
  const bool givesTheRate = advised >= 1 && advised <= limits::kParticles &&
                            std::abs(asked * life - advised) <= kRateSlack * advised;
  file.report(
      rules::kKeyIgnored, Key::EmissionRate,
      fmt::format("emissionRate asks for {:g} a second, but {} never reads it and emits {}", asked,
                  readerOf(file), life == 0 ? "all its particles at once" : aboutNumber(count / life)),
      !givesTheRate
          ? "remove the key, or set the rate from code"
          : fmt::format("the rate is maxParticles / particleLifespan, so set maxParticles to {:.0f}",
                        advised));
}

void checkOnCocos2dx(const LegacyFile& file, const KeyValues& values) {
  checkEmissionRate(file, values);
  if (values.integer(Key::PositionType) != 0) {
    file.report(rules::kKeyIgnored, Key::PositionType,
                fmt::format("{} never reads positionType, so particles stay behind when the emitter moves",
                            readerOf(file)),
                homeEngineOf(file.format).empty() ? "call setPositionType from code" : "remove the key");
  }
}

void checkBlendOnCreator(const LegacyFile& file, const KeyValues& values) {
  for (const Key key : {Key::BlendSource, Key::BlendDestination}) {
    const Value* value = file.members[key];
    if (value == nullptr) continue;
    const std::string_view target = kTargetNames.of(file.target);
    const std::int32_t factor = values.integer(key);
    if (value->isNumber() && !values[key]) {
      file.report(rules::kKeyIgnored, key,
                  fmt::format("{} takes {} 0 for absent, and blends as usual", target, infoOf(key).name),
                  "write it as the text \"0\", which every engine reads as zero");
    }
    // The importer translates GL's constants if they are numbers, but for the last.
    const bool isLast = factor == gl::kSrcAlphaSaturate;
    if (!file.engine().hasOwnBlendNumbers || !homeEngineOf(file.format).empty() || factor <= gl::kOne ||
        !gl::isBlendFactor(factor) || !(isLast || value->isString()))
      continue;
    file.report(rules::kBlendInvalid, key,
                fmt::format("{} is {}, which {}'s importer does not translate, so the particles draw wrongly",
                            infoOf(key).name, isLast ? std::to_string(factor) : "a text", target),
                isLast ? "write 10, which is Creator's own number for it"
                       : fmt::format("write <integer>{}</integer>", factor))
        .severity = Severity::Warning;
  }
}

}  // namespace

Finding& LegacyFile::report(const Rule& rule, Key key, std::string message, std::string help) const {
  const Value* value = members[key];
  return reporter.add(rule, value != nullptr ? value->span : Span{}, infoOf(key).name, std::move(message),
                      std::move(help));
}

const Value* memberThatCounts(const Value& root, std::string_view name) {
  const Value* counting = nullptr;
  for (const Value& member : root.children) {
    if (member.key == name && (counting == nullptr || !isDropped(member))) counting = &member;
  }
  return counting;
}

void sortMembers(const Value& root, LegacyFile& file) {
  Members& members = file.members;
  UnknownKeyIndex unknown(members.unknown, root.children.size());
  std::size_t duplicates = 0;
  std::uint32_t lastReported = 0;
  for (const Value& member : root.children) {
    const std::optional<Key> key = findKey(member.key);
    const Value** slot = key ? &members.known[static_cast<std::size_t>(*key)] : &unknown.slotOf(member.key);
    const Value* earlier = *slot;
    if (earlier != nullptr && isDropped(member)) continue;
    *slot = &member;
    // A pex element that comes twice repeats all of its keys, and is reported once.
    if (earlier == nullptr || (file.format == Format::Pex && earlier->keySpan.offset == lastReported))
      continue;
    lastReported = earlier->keySpan.offset;
    if (++duplicates <= Reporter::kMostPerRule) reportDuplicate(*earlier, member, root, file);
  }
}

bool reportUnknownKeys(const LegacyFile& file, const KeyValues& values) {
  bool misspelt = false;
  // Looking for a spelling is slow, and the reporter takes only so many findings of each of the two rules.
  const std::size_t count = std::min(file.members.unknown.size(), 2 * Reporter::kMostPerRule);
  for (const Value* member : std::span(file.members.unknown).first(count)) {
    std::string_view typed = member->key;
    if (file.format == Format::Pex) typed.remove_prefix(typed.find('.') + 1);
    auto meant = rewordedKey(member->key, file);
    if (!meant) meant = suggestSpelling(trimmed(typed), spellingsFor(member->key, file.format));
    if (!meant) {
      file.reporter.add(rules::kKeyUnknown, member->keySpan, member->key,
                        fmt::format("no engine reads the key {}", inQuotes(member->key)));
      continue;
    }
    file.reporter
        .add(rules::kKeyMisspelt, member->keySpan, member->key,
             fmt::format("the engine ignores {}, because it looks for {}", inQuotes(typed), *meant),
             fmt::format("write {}", *meant))
        .fix = renaming(*member, typed, *meant, file, values);
    misspelt = true;
  }
  return misspelt;
}

void reportIgnoredKeys(const LegacyFile& file, const KeyValues& values) {
  const auto ignore = [&](Key key, std::string_view outcome, std::string help) {
    file.report(
        rules::kKeyIgnored, key,
        fmt::format("{} never reads {}, so {}", kTargetNames.of(file.target), infoOf(key).name, outcome),
        std::move(help));
  };
  if (!file.engine().readsFlipAndConfigName && values[Key::Flip] && values.integer(Key::Flip) != 1)
    ignore(Key::Flip, "particles move as they would with 1", "turn the angle and gravity instead");
  if (!file.engine().readsEndRadiusVariance && values.number(Key::EndRadiusVariance) != 0 &&
      isInUse(Key::EndRadius, values, file.target) && values.number(Key::EndRadius) != kSameAsStart)
    ignore(Key::EndRadiusVariance, "all particles end on one circle", "call setEndRadiusVar from code");
  if (file.isCreator()) {
    checkBlendOnCreator(file, values);
  } else {
    checkOnCocos2dx(file, values);
  }
  if (values.integer(Key::BlendAdditive) != 0 && values.integer(Key::BlendDestination) != gl::kOne) {
    file.report(rules::kKeyIgnored, Key::BlendAdditive,
                "no engine reads blendAdditive, and the blend factors do not add light",
                "set blendFuncSource to 770 and blendFuncDestination to 1");
  }
}

}  // namespace fx::legacy
