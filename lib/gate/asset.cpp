#include "gate/asset.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_damage.h"
#include "base/rules/reading.h"
#include "formats/any_format.h"
#include "gate/baseline_text.h"
#include "gate/kind.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

/// Enough of a file that is not loaded whole to tell what it is.
constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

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

}  // namespace

Result<project::Discovery> Workspace::discover(std::span<const std::string> paths,
                                               const project::Settings& settings) const {
  std::vector<std::string_view> extensions{kBaselineExtension};
  for (const auto& kind : kinds_)
    extensions.insert(extensions.end(), kind->traits.extensions.begin(), kind->traits.extensions.end());
  return project::discover(files_, settings, paths, extensions);
}

std::vector<Asset> Workspace::load(const project::InputFile& file) const {
  if (!file.obstacle.empty()) return refuse(file, rules::kFileUnreadable, "cannot be read: " + file.obstacle);
  // Only a workbook that was named gets here. The reader of tables says how to save it.
  if (hasExtension(file.path, {".xlsx", ".xls", ".ods", ".numbers"})) {
    return recognise(file, std::make_shared<ParsedFile>(ParsedFile{{file.path}, Syntax::Table}));
  }
  if (hasExtension(file.path, {".csv", ".tsv"})) return loadHead(file, "");
  auto bytes = files_.read(file.absolute);
  if (bytes) return load(file, *std::move(bytes));
  if (bytes.error().tooLarge) return loadHead(file, bytes.error().message);
  return refuse(file, rules::kFileUnreadable, "cannot be read: " + bytes.error().message);
}

std::vector<Asset> Workspace::load(const project::InputFile& file, std::string bytes) const {
  const auto parsed = std::make_shared<ParsedFile>(parse(file, std::move(bytes)));
  if (parsed->document.complete || !isDocument(*parsed)) return recognise(file, parsed);
  // A file that does not parse must not be skipped, or blamed on its syntax, when version control or a crash
  // is the cause.
  if (const std::optional<Finding> lost = findLostContent(parsed->source)) {
    parsed->contentLost = true;
    parsed->findings = {*lost};
  } else if (std::optional<MergeConflict> conflict = findMergeConflict(parsed->source.text)) {
    parsed->findings.clear();
    Reporter(parsed->source, parsed->findings)
        .add(rules::kSyntax, conflict->span, "", kConflictMessage, kConflictHelp);
    // The markers may come before anything that tells what the file is, so its first side tells.
    const auto ours = std::make_shared<ParsedFile>(parse(file, std::move(conflict->ours)));
    std::vector<Asset> assets = recognise(file, ours);
    for (Asset& asset : assets) asset.parsed = parsed;
    if (isDocument(*ours) && !assets.empty()) return assets;
  }
  return recognise(file, parsed);
}

/// For a file that is not read whole: a table, or one that is `tooLarge` for the reason given. Tables have no
/// limit, and a game's own large data file is none of our business.
std::vector<Asset> Workspace::loadHead(const project::InputFile& file, const std::string& tooLarge) const {
  auto head = headOf(files_, file.absolute);
  if (!head) return refuse(file, rules::kFileUnreadable, "cannot be read: " + head.error().message);
  const auto parsed = std::make_shared<ParsedFile>(parse(file, *std::move(head)));
  std::vector<Asset> assets = recognise(file, parsed);
  if (parsed->syntax == Syntax::Table) return assets;
  // A binary plist keeps its index at the end, so its head shows nothing.
  const bool showsNothing = parsed->document.root.children.empty() && hasExtension(file.path, {".plist"});
  if (tooLarge.empty() || (assets.empty() && !file.namedDirectly && !showsNothing)) return {};
  return refuse(file, rules::kLimitExceeded, tooLarge);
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

std::vector<Asset> Workspace::refuse(const project::InputFile& file, const Rule& rule,
                                     std::string message) const {
  return recognise(file, std::make_shared<ParsedFile>(
                             ParsedFile{.source = {file.path},
                                        .syntax = Syntax::Unreadable,
                                        .findings = {fileFinding(rule, file.path, std::move(message))}}));
}

std::string Workspace::fileOf(const std::string& id) const {
  if (id.find('#') == std::string::npos) return id;
  for (std::size_t end = id.size(); end != 0 && end != std::string::npos; end = id.rfind('#', end - 1)) {
    if (files_.type(paths::join(settings_.root, id.substr(0, end))) == os::FileType::File)
      return id.substr(0, end);
  }
  return id;
}

}  // namespace fx::gate
