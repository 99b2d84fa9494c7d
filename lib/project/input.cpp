#include "project/input.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_damage.h"
#include "base/float_mode.h"
#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "effect/json/effect_reader.h"
#include "effect/json/parser.h"
#include "formats/legacy/effect_reader.h"
#include "formats/legacy/parsers.h"
#include "os/files.h"
#include "os/paths.h"

namespace fx::project {
namespace {

/// Enough of a file that is not loaded whole to tell what it is.
constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

bool nameEndsWith(const InputFile& file, std::string_view ending) {
  return lowerCase(paths::fileName(file.path)).ends_with(ending);
}

bool isWorkbook(const InputFile& file) {
  const std::string extension = paths::extension(file.path);
  return extension == ".xlsx" || extension == ".xls" || extension == ".ods" || extension == ".numbers";
}

/// Such a file is never skipped, even if nothing is left in it.
bool isNamedAsEffect(const InputFile& file) {
  return nameEndsWith(file, ".fx.json") || nameEndsWith(file, ".pex");
}

/// Whether one of the first lines names the columns of a frame dump. Spreadsheets may put titles above it.
bool hasDumpHeader(std::string_view text) {
  std::string head = lowerCase(text.substr(0, 4096));
  std::replace_if(
      head.begin(), head.end(), [](char c) { return c == ';' || c == '\t' || c == '|'; }, ',');
  std::replace(head.begin(), head.end(), '\r', '\n');
  std::erase(head, '"');
  for (const std::string_view line : split(head, '\n')) {
    std::vector<std::string_view> cells = split(line, ',');
    std::transform(cells.begin(), cells.end(), cells.begin(), trimmed);
    const auto has = [&](std::string_view name) { return std::count(cells.begin(), cells.end(), name) > 0; };
    if (has("frame") && (has("emitter") || has("x"))) return true;
  }
  return false;
}

/// Games have their own files with a "timeline" or a "fire", so those must hold what only a scene does.
bool isScene(const Value& root) {
  if (!root.find("version")) return false;
  const auto playsEffect = [](const Value& entry) {
    const Value* effect = entry.find("effect");
    return effect != nullptr && !paths::extension(effect->text).empty();
  };
  const Value* timeline = root.find("timeline");
  if (timeline && std::any_of(timeline->children.begin(), timeline->children.end(), playsEffect)) return true;
  const Value* fire = root.find("fire");
  const Value* effects = fire ? fire->find("effects") : nullptr;
  return effects && effects->find("burning");
}

/// Makes a finding of particle keys in the old `{ key = value; }` form, where JSON was expected.
bool refuseOpenStep(EffectFile& content) {
  const std::string_view text = content.source.text;
  if (content.document.complete || text.find('{') != text.rfind('{')) return false;
  legacy::salvageKeys(content.document, text, " = ");
  if (!legacy::isEffect(content.document)) return false;
  content.findings = {fileFinding(rules::kSyntax, content.source.path,
                                  "this is an old-style (OpenStep) plist, which only macOS and iOS read",
                                  "convert it with plutil -convert xml1")};
  return true;
}

InputKind parseJson(Input& input) {
  EffectFile& content = input.content;
  Reporter reporter(content.source, content.findings);
  content.document = json::parse(reporter);
  if (json::isEffect(content.document)) return InputKind::Effect;
  if (legacy::isEffect(content.document)) {
    content.format = Format::DesignerJson;
    return InputKind::Effect;
  }
  if (isNamedAsEffect(input.file) || refuseOpenStep(content)) return InputKind::Effect;
  return nameEndsWith(input.file, ".scene.json") || isScene(content.document.root) ? InputKind::Scene
                                                                                   : InputKind::Other;
}

/// Parses `input.content.source` as far as is needed to tell what it is.
InputKind classify(Input& input) {
  EffectFile& content = input.content;
  const std::string extension = paths::extension(input.file.path);
  if (extension == ".effect") return InputKind::Shader;
  if (extension == ".baseline" || content.source.text.starts_with("fxgate-baseline "))
    return InputKind::Baseline;
  const std::string_view text = trimmed(content.source.text);
  if (content.source.encoding == Encoding::Binary) {
    content.format = Format::BinaryPlist;
    legacy::parseBinaryPlist(content);
  } else if (text.starts_with('{') || (extension == ".json" && !text.starts_with('<'))) {
    return parseJson(input);
  } else if (!text.starts_with('<') && hasDumpHeader(text)) {
    return InputKind::Dump;
  } else {
    content.format = extension == ".pex" ? Format::Pex : Format::XmlPlist;
    legacy::parseXml(content);
  }
  if (legacy::isEffect(content.document)) return InputKind::Effect;
  return isNamedAsEffect(input.file) && !content.document.complete ? InputKind::Effect : InputKind::Other;
}

/// Keeps a file that does not parse from being skipped, or blamed on its syntax, when the cause is a mishap.
void nameMishap(Input& input) {
  EffectFile& content = input.content;
  const bool namedAsScene = nameEndsWith(input.file, ".scene.json");
  if (const std::optional<Finding> lost = findLostContent(content.source)) {
    if (!namedAsScene && !isNamedAsEffect(input.file) && !nameEndsWith(input.file, ".plist")) return;
    input.kind = namedAsScene ? InputKind::Scene : InputKind::Effect;
    content.findings = {*lost};
  } else if (std::optional<MergeConflict> conflict = findMergeConflict(content.source.text)) {
    Input ours{.file = input.file,
               .content = {.source = decodeSource(input.file.path, std::move(conflict->ours))}};
    const InputKind kind = classify(ours);
    if (kind == InputKind::Effect || kind == InputKind::Scene) input.kind = kind;
    content.findings.clear();
    Reporter(content.source, content.findings)
        .add(rules::kSyntax, conflict->span, "", kConflictMessage, kConflictHelp);
  }
}

Input refused(const InputFile& file, const Rule& rule, std::string message) {
  Input input{.file = file, .kind = InputKind::Effect, .content = {.source = {.path = file.path}}};
  input.content.findings.push_back(fileFinding(rule, file.path, std::move(message)));
  return input;
}

Input unreadable(const InputFile& file, std::string_view cause) {
  return refused(file, rules::kFileUnreadable, fmt::format("cannot be read: {}", cause));
}

/// Classifies a file by its first bytes.
Result<Input> peek(const InputFile& file) {
  auto stream = os::InputStream::open(file.absolute);
  if (!stream) return stream.error();
  std::string head(kHeadBytes, '\0');
  const auto count = stream->read(head);
  if (!count) return count.error();
  head.resize(*count);
  Input input{.file = file, .content = {.source = decodeSource(file.path, std::move(head))}};
  input.kind = classify(input);
  return input;
}

Input loadTable(const InputFile& file) {
  const auto head = peek(file);
  if (!head) return unreadable(file, head.error().message);
  return {.file = file, .kind = head->kind == InputKind::Dump ? InputKind::Dump : InputKind::Other};
}

/// Dumps have no limit, and a game's own large data file is none of our business.
Input loadOversized(const InputFile& file, const std::string& message) {
  const auto head = peek(file);
  if (!head) return unreadable(file, head.error().message);
  const bool foreign = head->kind == InputKind::Other && !file.namedDirectly &&
                       (!head->content.document.root.children.empty() || !nameEndsWith(file, ".plist"));
  if (head->kind == InputKind::Dump || foreign) return {.file = file, .kind = head->kind};
  return refused(file, rules::kLimitExceeded, message);
}

}  // namespace

Input loadInput(const InputFile& file, const Settings& settings) {
  if (!file.obstacle.empty()) return unreadable(file, file.obstacle);
  // Only one that was named gets here. The reader of dumps says how to save it.
  if (isWorkbook(file)) return {.file = file, .kind = InputKind::Dump};
  if (nameEndsWith(file, ".csv") || nameEndsWith(file, ".tsv")) return loadTable(file);
  auto bytes = os::readFile(file.absolute);
  if (bytes) return loadInput(file, *std::move(bytes), settings);
  return bytes.error().tooLarge ? loadOversized(file, bytes.error().message)
                                : unreadable(file, bytes.error().message);
}

Input loadInput(const InputFile& file, std::string bytes, const Settings& settings) {
  const StandardFloatMode floatMode;
  Input input{.file = file, .content = {.source = decodeSource(file.path, std::move(bytes))}};
  input.kind = classify(input);
  const bool parsed =
      input.kind == InputKind::Effect || input.kind == InputKind::Scene || input.kind == InputKind::Other;
  if (parsed && !input.content.document.complete) nameMishap(input);
  if (input.kind == InputKind::Other || input.kind == InputKind::Dump) input.content = {};
  if (input.kind != InputKind::Effect || !input.content.document.complete) return input;
  if (input.content.document.root.countValues() > limits::kEffectValues) {
    return refused(file, rules::kLimitExceeded,
                   fmt::format("the effect holds more than the limit of {} values", limits::kEffectValues));
  }
  if (isLegacy(input.content.format)) {
    legacy::readEffect(input.content, {.target = settings.target, .yAxis = settings.yAxis});
  } else {
    json::readEffect(input.content);
  }
  return input;
}

}  // namespace fx::project
