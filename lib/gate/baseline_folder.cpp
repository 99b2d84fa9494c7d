#include "gate/baseline_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/text.h"
#include "gate/baseline_text.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

constexpr std::string_view kParentFolder = "_parent_";
constexpr std::string_view kLinkLeaves = "a link leads out of the baselines folder";

}  // namespace

BaselineFolder::BaselineFolder(const Workspace& workspace)
    : workspace_(workspace),
      files_(workspace.files()),
      settings_(workspace.settings()),
      folder_(files_.realPath(settings_.baselines)),
      shownFolder_(settings_.baselines) {
  if (paths::isInside(shownFolder_, settings_.root)) shownFolder_ = files_.shown(shownFolder_);
}

std::string BaselineFolder::mirrorOf(std::string_view id) const {
  // A path stays absolute only if it is on another drive than the project.
  std::string mirror(paths::isAbsolute(id) ? kParentFolder : ".");
  for (std::string_view part : split(id, '/')) {
    if (part.size() == 2 && part[1] == ':' && mirror == kParentFolder) part.remove_suffix(1);
    mirror += '/';
    mirror += part == ".." ? kParentFolder : part;
  }
  return mirror;
}

std::string BaselineFolder::pathOf(std::string_view id) const {
  return paths::join(folder_, mirrorOf(id)).append(kBaselineExtension);
}

std::string BaselineFolder::shownPath(std::string_view id) const {
  return paths::join(shownFolder_, mirrorOf(id)).append(kBaselineExtension);
}

bool BaselineFolder::contains(const std::string& path) const {
  return paths::isInside(files_.realPath(path), folder_);
}

bool BaselineFolder::has(std::string_view id) const {
  return files_.exists(pathOf(id));
}

OrFinding<std::optional<SourceText>> BaselineFolder::read(std::string_view id) const {
  if (!has(id)) return std::optional<SourceText>();
  const std::string path = pathOf(id);
  if (!contains(path)) return fileFinding(rules::kFileUnreadable, shownPath(id), std::string(kLinkLeaves));
  auto bytes = files_.read(path);
  if (bytes) return std::optional(decodeSource(shownPath(id), *std::move(bytes)));
  return fileFinding(bytes.error().tooLarge ? rules::kLimitExceeded : rules::kFileUnreadable, shownPath(id),
                     bytes.error().message);
}

Status BaselineFolder::write(std::string_view id, std::string_view text) const {
  const std::string path = pathOf(id);
  if (!contains(path)) return Error{fmt::format("{}: {}", shownPath(id), kLinkLeaves)};
  return files_.write(path, text);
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

void BaselineFolder::listBaselines(const std::string& id, std::vector<std::string>& inputs) const {
  const std::string mirror = paths::join(folder_, mirrorOf(id));
  if (!contains(mirror)) return;
  const auto entries = files_.list(mirror);
  if (!entries) return;
  for (const os::FolderEntry& entry : *entries) {
    const std::string_view name = entry.name;
    if (name.starts_with('.') || name == kParentFolder) continue;
    if (entry.type == os::FileType::Folder) {
      if (!entry.isLink) listBaselines(paths::join(id, name), inputs);
    } else if (name.ends_with(kBaselineExtension)) {
      inputs.push_back(paths::join(id, name.substr(0, name.size() - kBaselineExtension.size())));
    }
  }
}

std::vector<std::string> BaselineFolder::vanished(const project::Discovery& found) const {
  std::vector<std::string> inputs;
  for (const std::string& folder : found.walkedFolders) listBaselines(folder, inputs);
  std::sort(inputs.begin(), inputs.end());
  inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
  // An input that is excluded, or lies in a folder that cannot be entered, is not known to be gone, and
  // `--prune` must not take its baseline.
  std::erase_if(inputs, [&](const std::string& input) {
    const auto hides = [&](const project::InputFile& file) {
      return !file.obstacle.empty() && paths::isInside(input, file.inProject);
    };
    const os::FileType type = files_.type(paths::join(settings_.root, input));
    return (type != os::FileType::Missing && type != os::FileType::Folder) ||
           !settings_.selects(workspace_.fileOf(input)) ||
           std::any_of(found.files.begin(), found.files.end(), hides);
  });
  return inputs;
}

}  // namespace fx::gate
