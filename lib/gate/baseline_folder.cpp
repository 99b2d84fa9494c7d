#include "gate/baseline_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/text.h"
#include "os/atomic_file.h"
#include "os/files.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

constexpr std::string_view kParentFolder = "_parent_";
constexpr std::string_view kLinkLeaves = "a link leads out of the baselines folder";

}  // namespace

BaselineFolder::BaselineFolder(const project::Settings& settings)
    : settings_(settings), folder_(os::realPath(settings.baselines)), shownFolder_(settings.baselines) {
  if (paths::isInside(shownFolder_, settings.root))
    shownFolder_ = paths::relativeTo(shownFolder_, os::workingFolder());
}

std::string BaselineFolder::mirrorOf(std::string_view inProject) const {
  // A path stays absolute only if it is on another drive than the project.
  std::string mirror(paths::isAbsolute(inProject) ? kParentFolder : ".");
  for (std::string_view part : split(inProject, '/')) {
    if (part.size() == 2 && part[1] == ':' && mirror == kParentFolder) part.remove_suffix(1);
    mirror += '/';
    mirror += part == ".." ? kParentFolder : part;
  }
  return mirror;
}

std::string BaselineFolder::pathOf(std::string_view inProject) const {
  return paths::join(folder_, mirrorOf(inProject)).append(kBaselineExtension);
}

std::string BaselineFolder::shownPath(std::string_view inProject) const {
  return paths::join(shownFolder_, mirrorOf(inProject)).append(kBaselineExtension);
}

bool BaselineFolder::contains(const std::string& path) const {
  return paths::isInside(os::realPath(path), folder_);
}

bool BaselineFolder::has(std::string_view inProject) const {
  return os::fileType(pathOf(inProject)) != os::FileType::Missing;
}

OrFinding<std::optional<SourceText>> BaselineFolder::read(std::string_view inProject) const {
  if (!has(inProject)) return std::optional<SourceText>();
  const std::string path = pathOf(inProject);
  if (!contains(path))
    return fileFinding(rules::kFileUnreadable, shownPath(inProject), std::string(kLinkLeaves));
  auto bytes = os::readFile(path);
  if (bytes) return std::optional(decodeSource(shownPath(inProject), *std::move(bytes)));
  return fileFinding(bytes.error().tooLarge ? rules::kLimitExceeded : rules::kFileUnreadable,
                     shownPath(inProject), bytes.error().message);
}

Status BaselineFolder::write(std::string_view inProject, std::string_view text) const {
  const std::string path = pathOf(inProject);
  if (!contains(path)) return Error{fmt::format("{}: {}", shownPath(inProject), kLinkLeaves)};
  return os::writeFile(path, text);
}

Status BaselineFolder::remove(std::string_view inProject) const {
  std::string path = pathOf(inProject);
  if (!contains(paths::parent(path))) return Error{fmt::format("{}: {}", shownPath(inProject), kLinkLeaves)};
  Status status = os::removeFile(path);
  for (path = paths::parent(path); status && path != folder_; path = paths::parent(path)) {
    const auto entries = os::listFolder(path);
    if (!entries || !entries->empty() || !os::removeFile(path)) break;
  }
  return status;
}

void BaselineFolder::listBaselines(const std::string& inProject, std::vector<std::string>& inputs) const {
  const std::string mirror = paths::join(folder_, mirrorOf(inProject));
  if (!contains(mirror)) return;
  const auto entries = os::listFolder(mirror);
  if (!entries) return;
  for (const os::FolderEntry& entry : *entries) {
    const std::string_view name = entry.name;
    if (name.starts_with('.') || name == kParentFolder) continue;
    if (entry.type == os::FileType::Folder) {
      if (!entry.isLink) listBaselines(paths::join(inProject, name), inputs);
    } else if (name.ends_with(kBaselineExtension)) {
      inputs.push_back(paths::join(inProject, name.substr(0, name.size() - kBaselineExtension.size())));
    }
  }
}

std::vector<std::string> BaselineFolder::vanished(const project::Discovery& found) const {
  std::vector<std::string> inputs;
  for (const std::string& folder : found.walkedFolders) listBaselines(folder, inputs);
  std::sort(inputs.begin(), inputs.end());
  inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
  std::erase_if(inputs, [&](const std::string& input) {
    const auto hides = [&](const project::InputFile& file) {
      return !file.obstacle.empty() && paths::isInside(input, file.inProject);
    };
    const os::FileType type = os::fileType(paths::join(settings_.root, input));
    return (type != os::FileType::Missing && type != os::FileType::Folder) ||
           !project::isSelected(input, settings_) ||
           std::any_of(found.files.begin(), found.files.end(), hides);
  });
  return inputs;
}

}  // namespace fx::gate
