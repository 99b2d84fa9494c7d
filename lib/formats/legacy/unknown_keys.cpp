#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/members.h"

namespace fx::legacy {
namespace {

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
std::optional<std::string_view> rewordedKey(std::string_view typed, const Reading& reading) {
  constexpr std::size_t kLongestName = 64;
  if (typed.size() > kLongestName) return std::nullopt;
  const std::string gist = gistOf(typed);
  for (const KeyInfo& info : allKeys()) {
    const std::string_view name = reading.format == Format::Pex ? info.element() : info.name;
    if (reading.members[info.key] == nullptr && gistOf(name) == gist) return name;
  }
  return std::nullopt;
}

std::optional<Fix> renaming(const Value& member, std::string_view typed, std::string_view meant,
                            const Reading& reading, const Parameters& parameters) {
  const SourceText& source = reading.reporter.source();
  const std::size_t at = source.at(member.keySpan).find(typed);
  if (source.encoding == Encoding::Binary || at == std::string_view::npos) return std::nullopt;
  const std::optional<Key> key = findKey(meant);
  if (key && reading.members[*key] != nullptr) return std::nullopt;
  if (reading.format == Format::Pex) {
    // An element with a closing tag would need two edits.
    const std::size_t tagEnd = source.text.find('>', member.keySpan.offset);
    if (tagEnd == std::string::npos || source.text[tagEnd - 1] != '/') return std::nullopt;
  }
  const bool asAbsent =
      key && infoOf(*key).type == KeyType::Float && parseDouble(trimmed(member.text)) == 0.0;
  const bool modeUnused =
      key && infoOf(*key).use == (parameters.isRadiusMode() ? KeyUse::GravityMode : KeyUse::RadiusMode);
  return Fix{
      {member.keySpan.offset + static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(typed.size())},
      std::string(meant),
      asAbsent || modeUnused};
}

}  // namespace

void reportUnknownKeys(const Reading& reading, const Parameters& parameters) {
  const std::size_t count = std::min(reading.members.unknown.size(), 2 * Reporter::kMostPerRule);
  for (const Value* member : std::span(reading.members.unknown).first(count)) {
    std::string_view typed = member->key;
    if (reading.format == Format::Pex) typed.remove_prefix(typed.find('.') + 1);
    auto meant = rewordedKey(member->key, reading);
    if (!meant) meant = suggestSpelling(trimmed(typed), spellingsFor(member->key, reading.format));
    if (!meant) {
      reading.reporter.add(rules::kKeyUnknown, member->keySpan, member->key,
                           fmt::format("no engine reads the key {}", inQuotes(member->key)));
      continue;
    }
    reading.reporter
        .add(rules::kKeyMisspelt, member->keySpan, member->key,
             fmt::format("the engine ignores {}, because it looks for {}", inQuotes(typed), *meant),
             fmt::format("write {}", *meant))
        .fix = renaming(*member, typed, *meant, reading, parameters);
  }
}

}  // namespace fx::legacy
