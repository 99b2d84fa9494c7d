#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/any_format.h"
#include "formats/legacy/effect_reader.h"
#include "support/files.h"

namespace fx::legacy {

/// Parses a legacy file of any format, and reads its effect if it is a complete one.
inline EffectFile readBytes(std::string bytes, const ReadOptions& options = {}) {
  const auto parsed = std::make_shared<ParsedFile>(ParsedFile{decodeSource("a", std::move(bytes))});
  formats::parse(*parsed);
  return isEffect(parsed->document) ? formats::readEffect(parsed, options) : EffectFile(parsed);
}

inline std::string caseBytes(const std::string& name) {
  return test::sourceBytes("tests/fixtures/cases/" + name);
}

/// `text` with the first `from` replaced. Throws if there is none.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// plain.plist, or another plist, in which `key` has the value `element`.
inline std::string with(const std::string& key, std::string_view element,
                        std::string text = caseBytes("plain.plist")) {
  const std::string tag = "<key>" + key + "</key>";
  if (const std::size_t at = text.find(tag); at != std::string::npos) {
    text.erase(at, text.find('\n', text.find('<', at + tag.size())) - at);
  }
  return text.insert(text.rfind("</dict>"), tag + std::string(element) + "\n");
}

inline Emitter emitterOf(const std::string& bytes, const ReadOptions& options = {}) {
  return readBytes(bytes, options).effect.value().emitters.at(0);
}

using RuleNames = std::vector<std::string_view>;

inline RuleNames rulesOf(const std::string& bytes, const ReadOptions& options = {}) {
  RuleNames names;
  for (const Finding& finding : readBytes(bytes, options).findings) names.push_back(finding.rule->name);
  return names;
}

}  // namespace fx::legacy
