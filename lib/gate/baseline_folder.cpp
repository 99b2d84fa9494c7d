#include "gate/baseline_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "gate/baseline_text.h"
#include "os/paths.h"
#include "project/config.h"
#include "project/spelling.h"

namespace fx::gate {
namespace {

constexpr std::string_view kParentFolder = "_parent_";
constexpr std::string_view kLinkLeaves = "a link leads out of the baselines folder";
/// In bytes, on Linux.
constexpr std::size_t kLongestFileName = 255;

}  // namespace

std::string baselineNameOf(std::string_view id) {
  const std::string_view name = paths::fileName(id);
  if (name.size() + kBaselineExtension.size() <= kLongestFileName)
    return std::string(id).append(kBaselineExtension);
  const std::string ending = fmt::format("~{}{}", hex64(fingerprint(name)), kBaselineExtension);
  std::size_t kept = kLongestFileName - ending.size();
  // Not within a character.
  while (kept > 0 && (static_cast<unsigned char>(name[kept]) & 0xC0U) == 0x80U) --kept;
  return std::string(id.substr(0, id.size() - name.size() + kept)) + ending;
}

BaselineFolder::BaselineFolder(const Workspace& workspace)
    : files_(workspace.files()),
      settings_(workspace.settings()),
      folder_(files_.realPath(settings_.baselines)),
      shownFolder_(settings_.baselines) {
  if (paths::isInside(shownFolder_, settings_.root)) shownFolder_ = files_.shown(shownFolder_);
}

std::string BaselineFolder::mirrorOf(std::string_view id) const {
  // A path stays absolute only if it is on another drive than the project.
  std::string mirror(paths::isAbsolute(id) ? kParentFolder : ".");
  for (const std::string_view part : split(id, '/')) {
    if (part.size() == 2 && part[1] == ':' && mirror == kParentFolder) continue;
    mirror += '/';
    mirror += part == ".." ? kParentFolder : part;
  }
  return mirror;
}

std::string BaselineFolder::placeIn(const std::string& folder, std::string_view id) const {
  const std::string mirror = mirrorOf(id);
  const std::string whole = mirror + std::string(kBaselineExtension);
  const std::string cut = baselineNameOf(mirror);
  // Other systems count characters and not bytes, so one may have been recorded under the whole name.
  return paths::join(folder, cut == whole || files_.exists(paths::join(folder_, whole)) ? whole : cut);
}

std::string BaselineFolder::pathOf(std::string_view id) const {
  return placeIn(folder_, id);
}

std::string BaselineFolder::shownPath(std::string_view id) const {
  return placeIn(shownFolder_, id);
}

bool BaselineFolder::contains(const std::string& path) const {
  return paths::isInside(files_.realPath(path), folder_);
}

bool BaselineFolder::holdsOurs(std::string_view id) const {
  const OrFinding<std::optional<SourceText>> baseline = read(id);
  return baseline && *baseline && hasBaselineMark(**baseline);
}

bool BaselineFolder::holdsPartsOf(std::string_view id) const {
  const auto entries = files_.list(paths::parent(pathOf(id)));
  const std::string start = std::string(paths::fileName(id)) + '#';
  return entries && std::ranges::any_of(*entries, [&](const os::FolderEntry& entry) {
           return entry.name.starts_with(start);
         });
}

OrFinding<std::optional<SourceText>> BaselineFolder::read(std::string_view id) const {
  const std::string path = pathOf(id);
  if (!project::existsAsSpelt(files_, folder_, path)) return std::optional<SourceText>();
  if (!contains(path)) return fileFinding(rules::kFileUnreadable, shownPath(id), std::string(kLinkLeaves));
  auto bytes = files_.read(path);
  if (bytes) return std::optional(decodeSource(shownPath(id), *std::move(bytes)));
  return fileFinding(bytes.error().tooLarge ? rules::kLimitExceeded : rules::kFileUnreadable, shownPath(id),
                     bytes.error().message);
}

Status BaselineFolder::write(std::string_view id, std::string_view text) const {
  const std::string path = pathOf(id);
  if (!contains(path)) return Error{fmt::format("{}: {}", shownPath(id), kLinkLeaves)};
  return files_.change(path, text);
}

std::string BaselineFolder::obstacleTo(std::string_view id) const {
  const std::string path = pathOf(id);
  if (contains(path) && !files_.realPath(path).ends_with(kBaselineExtension))
    return "is a link to a file that is no baseline";
  if (project::isMisspelt(files_, folder_, path)) {
    return fmt::format(
        "would become {} on this disk, which ignores case; add --prune, or delete what is spelt so",
        files_.shown(files_.realPath(path)));
  }
  return files_.obstacleToChange(path);
}

Status BaselineFolder::remove(std::string_view id) const {
  std::string path = pathOf(id);
  if (!contains(paths::parent(path))) return Error{fmt::format("{}: {}", shownPath(id), kLinkLeaves)};
  Status status = files_.remove(path);
  for (path = paths::parent(path); status && path != folder_; path = paths::parent(path)) {
    const auto entries = files_.list(path);
    if (!entries || !entries->empty() || !files_.remove(path)) break;
  }
  return status;
}

/// A name that was cut leads back only to a file that exists. Otherwise it stands for itself.
std::string BaselineFolder::idOf(const std::string& folder, std::string_view name) const {
  constexpr std::size_t kLongestCharacter = 4;
  if (name.size() + kLongestCharacter > kLongestFileName) {
    const auto entries = files_.list(paths::join(settings_.root, folder));
    for (const os::FolderEntry& entry : entries ? *entries : std::vector<os::FolderEntry>()) {
      if (baselineNameOf(entry.name) == name) return paths::join(folder, entry.name);
    }
  }
  return paths::join(folder, name.substr(0, name.size() - kBaselineExtension.size()));
}

void BaselineFolder::listBaselines(const std::string& folder, std::vector<std::string>& ids,
                                   Findings& faults) const {
  const std::string mirror = paths::join(folder_, mirrorOf(folder));
  if (files_.type(mirror) != os::FileType::Folder || !contains(mirror)) return;
  const auto entries = files_.list(mirror);
  if (!entries) {
    return faults.push_back(fileFinding(rules::kFileUnreadable, paths::join(shownFolder_, mirrorOf(folder)),
                                        "cannot be read: " + entries.error().message));
  }
  for (const os::FolderEntry& entry : *entries) {
    if (entry.name == ".git" || entry.name == kParentFolder || entry.name == kBaselineExtension) continue;
    if (entry.type == os::FileType::Folder) {
      if (!entry.isLink) listBaselines(paths::join(folder, entry.name), ids, faults);
    } else if (entry.name.ends_with(kBaselineExtension)) {
      ids.push_back(idOf(folder, entry.name));
    }
  }
}

bool BaselineFolder::belongsElsewhere(std::string_view id) const {
  const std::string input = paths::join(folder_, mirrorOf(id));
  for (std::string set = paths::parent(input);; set = paths::parent(set)) {
    const std::string other = paths::join(paths::parent(set), paths::relativeTo(input, set));
    if (project::defaultSettings(paths::parent(set)).baselines == set &&
        other != paths::join(settings_.root, id) && files_.exists(other))
      return true;
    if (set == folder_) return false;
  }
}

std::string BaselineFolder::namesakeOf(std::string_view id) const {
  if (paths::isInside(folder_, settings_.root)) return {};
  for (std::string root = folder_; paths::parent(root) != root;) {
    root = paths::parent(root);
    if (project::typeAsSpelt(files_, root, id) == os::FileType::File)
      return files_.shown(paths::join(root, id));
  }
  return {};
}

}  // namespace fx::gate
