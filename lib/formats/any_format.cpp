#include "formats/any_format.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/csv.h"
#include "base/float_mode.h"
#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "effect/json/effect_reader.h"
#include "effect/json/parser.h"
#include "formats/creator/particle_component.h"
#include "formats/legacy/effect_reader.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/parsers.h"

namespace fx::formats {
namespace {

/// Such a file is never skipped, even if nothing is left in it.
bool isNamedAsEffect(const ParsedFile& file) {
  return isNamed(file, ".fx.json") || isNamed(file, ".pex");
}

/// Whether one of the first lines names the columns of a frame dump. Spreadsheets may put titles above it.
bool hasDumpHeader(std::string_view text) {
  std::string head = lowerCase(text.substr(0, 4096));
  // Which separator the table has is for its reader to find out.
  std::replace_if(head.begin(), head.end(), isCsvSeparator, ',');
  std::replace(head.begin(), head.end(), '\r', '\n');
  std::erase(head, '"');
  std::string storage;
  std::vector<std::string_view> cells;
  for (const std::string_view line : split(head, '\n')) {
    splitCells(line, ',', storage, cells);
    const auto has = [&](std::string_view name) { return std::count(cells.begin(), cells.end(), name) > 0; };
    if (has("frame") && (has("emitter") || has("x"))) return true;
  }
  return false;
}

/// Particle keys in the old `{ key = value; }` form look like broken JSON, and deserve a finding that says
/// what they are.
void explainOpenStep(ParsedFile& file) {
  const std::string_view text = file.source.text;
  if (file.document.complete || text.find('{') != text.rfind('{') || isEffect(file)) return;
  legacy::salvageKeys(file.document, text, " = ");
  if (!legacy::isEffect(file.document)) return;
  file.findings = {fileFinding(rules::kSyntax, file.source.path,
                               "this is an old-style (OpenStep) plist, which only Apple's own parser reads",
                               "convert it with plutil -convert xml1")};
}

}  // namespace

Format formatOf(const ParsedFile& file) {
  if (file.syntax == Syntax::XmlPlist) return Format::XmlPlist;
  if (file.syntax == Syntax::BinaryPlist) return Format::BinaryPlist;
  if (file.syntax == Syntax::Pex) return Format::Pex;
  if (file.syntax == Syntax::Component)
    return file.component->isSpatial() ? Format::Component3d : Format::Component;
  return !json::isEffect(file.document) && legacy::isEffect(file.document) ? Format::DesignerJson
                                                                           : Format::Json;
}

bool isNamed(const ParsedFile& file, std::string_view ending) {
  return lowerCase(file.source.path).ends_with(ending);
}

void parse(ParsedFile& file) {
  const StandardFloatMode floatMode;
  const std::string_view text = trimmed(file.source.text);
  if (file.source.encoding == Encoding::Binary) {
    file.syntax = Syntax::BinaryPlist;
    legacy::parseBinaryPlist(file);
  } else if (text.starts_with('{') || (isNamed(file, ".json") && !text.starts_with('<'))) {
    file.syntax = Syntax::Json;
    Reporter reporter(file.source, file.findings);
    file.document = json::parse(reporter);
    explainOpenStep(file);
  } else if (!text.starts_with('<') && hasDumpHeader(text)) {
    file = {.source = {.path = file.source.path}, .syntax = Syntax::Table};
  } else {
    legacy::parseXml(file);
  }
}

bool isEffect(const ParsedFile& file) {
  if (file.syntax == Syntax::Text || file.syntax == Syntax::Table) return false;
  if (file.syntax == Syntax::Unreadable || legacy::isEffect(file.document)) return true;
  if (file.contentLost && isNamed(file, ".plist")) return true;
  if (file.syntax == Syntax::Json) return json::isEffect(file.document) || isNamedAsEffect(file);
  return isNamedAsEffect(file) && !file.document.complete;
}

std::vector<std::string> signsOfEffects() {
  std::vector<std::string> signs{".fx.json", ".pex", "emitters", std::string(legacy::kPexRoot)};
  for (const legacy::KeyInfo& key : legacy::allKeys()) {
    if (key.telling) signs.emplace_back(key.name);
  }
  return signs;
}

bool isWithinLimit(EffectFile& file) {
  if (file.root().countValues() <= limits::kEffectValues) return true;
  file.findings = {legacy::tooManyValues(file.parsed().source.path)};
  return false;
}

void readDocument(EffectFile& file, const ReadOptions& options, legacy::UnreadKeys unread) {
  if (!isWithinLimit(file)) return;
  if (isLegacy(file.format)) {
    legacy::readEffect(file, options, unread);
  } else {
    json::readEffect(file);
  }
}

}  // namespace fx::formats
