#include "formats/legacy/members.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/rules/reading.h"
#include "base/utf8.h"
#include "formats/legacy/pex.h"

namespace fx::legacy {
namespace {

/// A pex colour has four.
constexpr std::ptrdiff_t kMostKeysOfElement = 4;

/// Engines drop these from a dictionary, so an earlier value of the key stays.
bool isDropped(const Value& value) {
  return value.kind == Value::Kind::Null || value.kind == Value::Kind::Data ||
         value.kind == Value::Kind::Date;
}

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

void reportDuplicate(const Value& earlier, const Value& later, const Value& root, const Reading& reading) {
  const bool same = earlier.text == later.text && earlier.children == later.children;
  Finding& finding = reading.reporter.add(
      rules::kKeyDuplicate, earlier.keySpan, earlier.key,
      fmt::format("{} is set again further down, {}", inQuotes(earlier.key),
                  same ? "to the same value" : fmt::format("to {}, which wins", inQuotes(later.text))),
      "remove this one");
  finding.fix = removalOf(earlier, root, reading.reporter.source());
}

}  // namespace

Finding& Reading::report(const Rule& rule, Key key, std::string message, std::string help) const {
  const Value* value = members[key];
  return reporter.add(rule, value != nullptr ? value->span : Span{}, infoOf(key).name, std::move(message),
                      std::move(help));
}

void sortMembers(const Value& root, Reading& reading) {
  Members& members = reading.members;
  std::unordered_map<std::string_view, std::size_t> unknownAt;
  std::size_t duplicates = 0;
  std::uint32_t lastReported = 0;
  for (const Value& member : root.children) {
    const Value** slot = nullptr;
    if (const std::optional<Key> key = findKey(member.key)) {
      slot = &members.known[static_cast<std::size_t>(*key)];
    } else {
      const auto [entry, isNew] = unknownAt.emplace(member.key, members.unknown.size());
      slot = isNew ? &members.unknown.emplace_back() : &members.unknown[entry->second];
    }
    const Value* earlier = *slot;
    if (earlier != nullptr && isDropped(member)) continue;
    *slot = &member;
    if (earlier == nullptr || (reading.format == Format::Pex && earlier->keySpan.offset == lastReported))
      continue;
    lastReported = earlier->keySpan.offset;
    if (++duplicates <= Reporter::kMostPerRule) reportDuplicate(*earlier, member, root, reading);
  }
}

}  // namespace fx::legacy
