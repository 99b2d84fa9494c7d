#pragma once

#include <string>
#include <vector>

#include "effect/json/effect_reader.h"
#include "effect/json/parser.h"

namespace fx::test {

inline EffectFile parsed(std::string bytes) {
  const auto file = std::make_shared<ParsedFile>(ParsedFile{decodeSource("a.fx.json", std::move(bytes))});
  Reporter reporter(file->source, file->findings);
  file->document = json::parse(reporter);
  return EffectFile(file);
}

inline EffectFile effectFrom(std::string bytes) {
  EffectFile file = parsed(std::move(bytes));
  if (file.parsed().document.complete) json::readEffect(file);
  return file;
}

/// A version 2 file whose one emitter has these members after its id and capacity.
inline std::string withEmitter(const std::string& members) {
  return R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 9, )" + members + "}]}";
}

/// "rule key" for each finding, joined by commas.
inline std::string summary(const EffectFile& file) {
  std::string text;
  for (const Finding& finding : file.findings) {
    text += (text.empty() ? "" : ", ") + std::string(finding.rule->name) + " " + finding.key;
  }
  return text;
}

inline std::string repeated(const std::string& item, std::size_t count, const std::string& separator = ",") {
  std::string text = item;
  for (std::size_t i = 1; i < count; ++i) text.append(separator).append(item);
  return text;
}

}  // namespace fx::test
