#include "gate/asset.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_damage.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/any_format.h"
#include "formats/creator/particles_2d.h"
#include "gate/baseline_folder.h"
#include "gate/baseline_text.h"
#include "gate/kind.h"
#include "os/paths.h"
#include "project/spelling.h"

namespace fx::gate {
namespace {

/// Enough of a file that is not loaded whole to tell what it is.
constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

constexpr std::size_t kFewBytes = 512;

constexpr const char* kOutOfMemory = "fxgate ran out of memory while it worked on this file";

bool hasExtension(const std::string& path, std::initializer_list<std::string_view> extensions) {
  return std::count(extensions.begin(), extensions.end(), paths::extension(path)) > 0;
}

bool isDocument(const ParsedFile& parsed) {
  return parsed.syntax != Syntax::Text && parsed.syntax != Syntax::Table;
}

Result<std::string> headOf(os::Files& files, const std::string& path) {
  const auto reader = files.open(path);
  if (!reader) return reader.error();
  std::string head(kHeadBytes, '\0');
  const auto count = (*reader)->read(head);
  if (!count) return count.error();
  head.resize(*count);
  return head;
}

Findings cannotRead(const project::InputFile& file, const std::string& cause) {
  return {fileFinding(rules::kFileUnreadable, file.path, "cannot be read: " + cause)};
}

bool isNamedAsTable(const std::string& path) {
  return hasExtension(path, {".csv", ".tsv"});
}

/// A file that does not parse must not be skipped, or blamed on its syntax, when version control or a crash
/// is the cause.
bool noteLostContent(ParsedFile& parsed) {
  const std::optional<Finding> lost = findLostContent(parsed.source);
  if (lost) parsed.findings = {*lost};
  return parsed.contentLost = lost.has_value();
}

/// Whether a document breaks off before it could show what it is.
bool endsAtItsStart(const ParsedFile& parsed) {
  const std::string_view text = trimmed(parsed.source.text);
  return !parsed.document.complete && text.size() < kFewBytes &&
         (text.starts_with('{') || text.starts_with('<') || text.starts_with("bplist"));
}

WordSearch signsOf(const Kinds& kinds) {
  std::vector<std::string> signs;
  for (const auto& kind : kinds) std::ranges::move(kind->signs(), std::back_inserter(signs));
  return WordSearch(std::move(signs));
}

}  // namespace

void Asset::claim(Findings& findings) const {
  for (Finding& finding : findings) {
    if (part.empty() || !finding.part.empty() || (finding.path != file.path && finding.path != name()))
      continue;
    finding.path = file.path;
    finding.part = part;
    if (parsed->component) creator::inOwnWords(*parsed, finding);
  }
}

Finding outOfMemory(const std::string& path) {
  return fileFinding(rules::kLimitExceeded, path, kOutOfMemory,
                     "make the effect or its textures smaller, or give fxgate more memory");
}

bool isOutOfMemory(const Finding& finding) {
  return finding.message == kOutOfMemory;
}

Workspace::Workspace(os::Files& files, project::Settings settings, Kinds kinds, Log logger)
    : files_(files),
      settings_(std::move(settings)),
      byTarget_(kTargetNames.all.size(), settings_),
      games_(files),
      assetIndex_(files, settings_),
      kinds_(std::move(kinds)),
      signs_(signsOf(kinds_)),
      log_(logger),
      textures_(files, settings_, games_, assetIndex_) {
  for (const auto& kind : kinds_) {
    if (kind->signs().empty()) std::ranges::copy(kind->traits.extensions, std::back_inserter(alwaysParsed_));
  }
  for (std::size_t i = 0; i < byTarget_.size(); ++i)
    byTarget_[i].replay.usualTarget = settings_.replay.usualTarget.value_or(static_cast<Target>(i));
}

Result<project::Discovery> Workspace::discover(std::span<const std::string> paths,
                                               const project::Settings& settings) const {
  std::vector<std::string_view> extensions{kBaselineExtension};
  for (const auto& kind : kinds_) {
    for (const auto& list : {kind->traits.extensions, kind->traits.containers})
      extensions.insert(extensions.end(), list.begin(), list.end());
  }
  return project::discover(files_, settings, games_, paths, extensions);
}

bool Workspace::hasInputExtension(std::string_view path) const {
  const std::string extension = paths::extension(path);
  return unpackerOf(path) != nullptr || std::ranges::any_of(kinds_, [&](const auto& kind) {
           return std::ranges::count(kind->traits.extensions, extension) > 0;
         });
}

const Kind* Workspace::unpackerOf(std::string_view path) const {
  const std::string extension = paths::extension(path);
  const auto kind = std::ranges::find_if(
      kinds_, [&](const auto& each) { return std::ranges::count(each->traits.containers, extension) > 0; });
  return kind != kinds_.end() ? kind->get() : nullptr;
}

Status Workspace::requireParts(const project::Discovery& found) const {
  constexpr std::size_t kMostNamed = 10;
  for (const project::InputFile& file : found.files) {
    for (const std::string& part : file.parts) {
      project::InputFile asked = file;
      asked.parts = {part};
      if (unpackerOf(file.path) != nullptr && !load(asked).empty()) continue;
      asked.parts.clear();
      const std::vector<Asset> assets = load(asked);
      std::vector<std::string_view> names;
      for (const Asset& asset : assets) {
        if (!asset.part.empty())
          names.emplace_back(names.size() < kMostNamed ? asset.part : std::string_view("more"));
        if (names.size() > kMostNamed) break;
      }
      return Error{fmt::format("{} has no particle component {}{}", file.path, inQuotes(part, 200),
                               names.empty() ? "" : "; it has " + listed(names, "and"))};
    }
  }
  return kOk;
}

Loaded Workspace::examine(const project::InputFile& file, bool expected) const {
  Reading reading = read(file, expected);
  if (!reading.assets.empty() || !reading.parsed) return {std::move(reading.assets)};
  if (!expected && !BaselineFolder(*this).holdsOurs(file.inProject)) {
    files_.dismiss(file.absolute);
    return {.doubtful = reading.parsed->contentLost || endsAtItsStart(*reading.parsed)};
  }
  Findings damage = damageOf(file, reading.parsed);
  if (damage.empty()) return {.doubtful = true};
  return {refuse(file, std::move(damage))};
}

/// Why a file that was ours is not recognised. None if it seems to have become something else on purpose.
Findings Workspace::damageOf(const project::InputFile& file,
                             const std::shared_ptr<ParsedFile>& parsed) const {
  const auto because = [&](std::string message) {
    return Findings{
        fileFinding(rules::kSyntax, file.path, std::move(message), "restore it from version control")};
  };
  if (isNamedAsTable(file.path) && !parsed->contentLost) {
    const bool hasRows = trimmed(parsed->source.text).find_first_of("\r\n") != std::string_view::npos;
    return hasRows ? Findings() : because("the file is cut short within its header");
  }
  if (!parsed->document.complete && hasErrors(parsed->findings)) return errorsOf(parsed->findings);
  if (parsed->document.root.children.empty()) return because("the file has lost all its settings");
  // Kinds ask for less in a file that was cut short.
  parsed->document.complete = false;
  if (recognise(file, parsed).empty()) return {};
  return because("the file has lost a key that shows what it is, such as its version");
}

std::vector<Asset> Workspace::starved(const project::InputFile& file) const {
  return refuse(file, {outOfMemory(file.path)});
}

std::vector<Asset> Workspace::load(const project::InputFile& file, std::string bytes) const {
  return readBytes(file, std::move(bytes)).assets;
}

/// A game's own data can be a hundred times the size of its effects, and parsing it would take most of a run.
/// What is damaged at either end, or is in UTF-16, is left to the parser.
bool Workspace::isForeign(const project::InputFile& file, std::string_view bytes) const {
  const std::string_view text = trimmed(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  if (file.namedDirectly || text.size() < kFewBytes ||
      std::ranges::count(alwaysParsed_, paths::extension(file.path)) > 0)
    return false;
  const std::string ends{text.front(), text.back()};
  return (ends == "{}" || ends == "[]" || ends == "<>") &&
         !signs_.occursIn(lowerCase(paths::fileName(file.path))) && !signs_.occursIn(text) &&
         !BaselineFolder(*this).holdsOurs(file.inProject);
}

Workspace::Reading Workspace::read(const project::InputFile& file, bool expected) const {
  if (!file.obstacle.empty()) return {refuse(file, cannotRead(file, file.obstacle))};
  // Only a workbook that was named gets here. The reader of tables says how to save it.
  if (hasExtension(file.path, {".xlsx", ".xls", ".ods", ".numbers"})) {
    return {recognise(file, std::make_shared<ParsedFile>(ParsedFile{{file.path}, Syntax::Table}))};
  }
  if (isNamedAsTable(file.path)) return readHead(file, "");
  const Kind* unpacker = unpackerOf(file.path);
  auto bytes =
      files_.read(file.absolute, unpacker != nullptr ? creator::kMostGraphBytes : limits::kFileBytes);
  if (bytes && unpacker == nullptr && !expected && isForeign(file, *bytes)) {
    files_.dismiss(file.absolute);
    return {};
  }
  if (bytes) return readBytes(file, *std::move(bytes));
  if (bytes.error().tooLarge && unpacker != nullptr) {
    const Result<std::string> head = headOf(files_, file.absolute);
    if (head && !file.namedDirectly &&
        !unpacker->unpack(*this, file, std::make_shared<SourceText>(SourceText{file.path, *head})))
      return {};
    return {refuse(file, {fileFinding(rules::kLimitExceeded, file.path, bytes.error().message)})};
  }
  if (bytes.error().tooLarge) return readHead(file, bytes.error().message);
  return {refuse(file, cannotRead(file, bytes.error().message))};
}

Workspace::Reading Workspace::readBytes(const project::InputFile& file, std::string bytes) const {
  const Kind* unpacker = unpackerOf(file.path);
  return unpacker != nullptr ? unpack(*unpacker, file, std::move(bytes))
                             : readDocument(file, std::move(bytes));
}

Workspace::Reading Workspace::unpack(const Kind& kind, const project::InputFile& file,
                                     std::string bytes) const {
  const auto source = std::make_shared<SourceText>(decodeSource(file.path, std::move(bytes)));
  std::optional<Unpacked> unpacked = kind.unpack(*this, file, source);
  // A file that is named counts by its content, whatever its ending.
  if (!unpacked)
    return file.namedDirectly ? readDocument(file, encodeLike(*source, source->text)) : Reading();
  if (!unpacked->faults.empty()) return {refuse(file, std::move(unpacked->faults))};
  Reading reading;
  for (Unpacked::Part& part : unpacked->parts) {
    if (file.parts.empty() ||
        std::ranges::count(file.parts, part.name) + std::ranges::count(file.parts, part.alias) > 0)
      reading.assets.push_back({this, file, std::move(part.name), &kind, std::move(part.parsed)});
  }
  if (!file.asWhole || !file.parts.empty() || reading.assets.empty()) return reading;
  const auto parsed = std::make_shared<ParsedFile>(
      ParsedFile{.source = {file.path}, .syntax = Syntax::Component, .whole = source});
  const auto whole =
      std::make_shared<Whole>(Whole{std::move(reading.assets), unpacked->idle, unpacked->prefersWhole});
  return {{{.workspace = this, .file = file, .kind = &kind, .parsed = parsed, .whole = whole}}};
}

Workspace::Reading Workspace::readDocument(const project::InputFile& file, std::string bytes) const {
  const auto parsed = std::make_shared<ParsedFile>(parse(file, std::move(bytes)));
  if (isPlainText(file.path) && noteLostContent(*parsed)) return {refuse(file, parsed->findings)};
  // Other tools have files called *.baseline too.
  if (!file.namedDirectly && paths::extension(file.path) == kBaselineExtension &&
      !hasBaselineMark(parsed->source) && !hasInputExtension(paths::stem(file.path)))
    return {};
  if (parsed->document.complete || !isDocument(*parsed) || noteLostContent(*parsed))
    return {recognise(file, parsed), parsed};
  if (std::optional<MergeConflict> conflict = findMergeConflict(parsed->source.text)) {
    parsed->findings.clear();
    Reporter(parsed->source, parsed->findings)
        .add(rules::kSyntax, conflict->span, "", kConflictMessage, kConflictHelp);
    // The markers may come before anything that tells what the file is, so its first side tells.
    const auto ours = std::make_shared<ParsedFile>(parse(file, std::move(conflict->ours)));
    std::vector<Asset> assets = recognise(file, ours);
    for (Asset& asset : assets) asset.parsed = parsed;
    if (isDocument(*ours) && !assets.empty()) return {assets};
  }
  return {recognise(file, parsed), parsed};
}

/// For a file that is not read whole: a table, or one that is `tooLarge` for the reason given. Tables have no
/// limit, and a game's own large data file is none of our business.
Workspace::Reading Workspace::readHead(const project::InputFile& file, const std::string& tooLarge) const {
  auto head = headOf(files_, file.absolute);
  if (!head) return {refuse(file, cannotRead(file, head.error().message))};
  const auto parsed = std::make_shared<ParsedFile>(parse(file, *std::move(head)));
  std::vector<Asset> assets = recognise(file, parsed);
  if (parsed->syntax == Syntax::Table) return {assets};
  if (tooLarge.empty()) {
    noteLostContent(*parsed);
    return {.parsed = parsed};
  }
  parsed->findings = {fileFinding(rules::kLimitExceeded, file.path, tooLarge)};
  // A binary plist keeps its index at the end, so its head shows nothing.
  const bool showsNothing = parsed->document.root.children.empty() && hasExtension(file.path, {".plist"});
  if (assets.empty() && !file.namedDirectly && !showsNothing) return {.parsed = parsed};
  return {refuse(file, parsed->findings)};
}

bool Workspace::isPlainText(const std::string& path) const {
  return std::any_of(kinds_.begin(), kinds_.end(), [&](const auto& kind) {
    const KindTraits& traits = kind->traits;
    return traits.plainText &&
           std::count(traits.extensions.begin(), traits.extensions.end(), paths::extension(path)) > 0;
  });
}

ParsedFile Workspace::parse(const project::InputFile& file, std::string bytes) const {
  ParsedFile parsed{decodeSource(file.path, std::move(bytes))};
  if (!isPlainText(file.path) && !isBaseline(parsed.source)) formats::parse(parsed);
  return parsed;
}

std::vector<Asset> Workspace::recognise(const project::InputFile& file,
                                        std::shared_ptr<const ParsedFile> parsed) const {
  std::vector<Asset> assets;
  for (auto kind = kinds_.begin(); kind != kinds_.end() && assets.empty(); ++kind) {
    for (std::string& part : (*kind)->recognise(*parsed))
      assets.push_back({this, file, std::move(part), kind->get(), parsed});
  }
  if (!assets.empty() || parsed->syntax != Syntax::Text) return assets;
  // Text that no kind takes is a baseline. One that is too damaged to name its kind gets the first, which
  // says so.
  const std::string_view noun = baselineKind(parsed->source);
  const auto named =
      std::find_if(kinds_.begin(), kinds_.end(), [&](const auto& kind) { return kind->traits.noun == noun; });
  return {{this, file, "", (named != kinds_.end() ? *named : kinds_.front()).get(), std::move(parsed), true}};
}

std::vector<Asset> Workspace::refuse(const project::InputFile& file, Findings findings) const {
  return recognise(
      file, std::make_shared<ParsedFile>(ParsedFile{
                .source = {file.path}, .syntax = Syntax::Unreadable, .findings = std::move(findings)}));
}

std::string Workspace::fileOf(const std::string& id) const {
  if (id.find('#') == std::string::npos) return id;
  for (std::size_t end = id.size(); end != 0 && end != std::string::npos; end = id.rfind('#', end - 1)) {
    if (project::typeAsSpelt(files_, settings_.root, id.substr(0, end)) == os::FileType::File)
      return id.substr(0, end);
  }
  return id;
}

}  // namespace fx::gate
