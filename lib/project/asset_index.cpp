#include "project/asset_index.h"

#include <fmt/core.h>

#include <algorithm>

#include "os/parallel.h"
#include "os/paths.h"

namespace fx::project {

std::string unpackedUuid(std::string_view id) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::size_t kPacked = 22;
  const std::string_view head = id.substr(0, id.find('@'));
  if (head.size() != kPacked || head.find_first_not_of(kDigits) != std::string_view::npos)
    return std::string(id);
  std::string hex(head.substr(0, 2));
  for (std::size_t i = 2; i < kPacked; i += 2)
    hex += fmt::format("{:03x}", kDigits.find(head[i]) << 6 | kDigits.find(head[i + 1]));
  for (const std::size_t dash : {8, 13, 18, 23}) hex.insert(dash, 1, '-');
  return hex.append(id.substr(kPacked));
}

// A project has tens of thousands of these files, and parsing them would take most of a run.
std::vector<std::string> uuidsIn(std::string_view meta) {
  constexpr std::string_view kKey = "\"uuid\"";
  std::vector<std::string> ids;
  for (std::size_t at = meta.find(kKey); at != std::string_view::npos; at = meta.find(kKey, at + 1)) {
    const std::size_t open = meta.find_first_not_of(": \t\r\n", at + kKey.size());
    if (open == std::string_view::npos || meta[open] != '"') continue;
    const std::size_t close = meta.find('"', open + 1);
    if (close != std::string_view::npos && close > open + 1)
      ids.emplace_back(meta.substr(open + 1, close - open - 1));
  }
  return ids;
}

std::string AssetIndex::find(const InputFile& from, std::string_view id) const {
  const std::string wanted = unpackedUuid(id);
  for (const std::string& folder : foldersOf(from)) {
    const std::shared_ptr<const PathsById> known = byFolder_.get(folder, [&] { return read(folder); });
    if (const auto found = known->find(wanted); found != known->end()) return found->second;
  }
  return {};
}

std::vector<std::string> AssetIndex::foldersOf(const InputFile& from) const {
  std::vector<std::string> folders;
  if (from.game && from.game->engine == Engine::Creator) {
    for (const std::string_view name : {"assets", "extensions", "packages"})
      folders.push_back(paths::join(from.game->root, name));
  } else {
    // Copies of one project share their ids, so the search goes no higher than a folder called "assets".
    const std::string named = from.namedFolder();
    const bool rootHolds = paths::isInside(named, settings_.root);
    std::string folder = paths::parent(from.absolute);
    while (folder.size() > (rootHolds ? settings_.root : named).size() && paths::fileName(folder) != "assets")
      folder = paths::parent(folder);
    folders = {paths::parent(from.absolute), folder};
  }
  folders.insert(folders.end(), settings_.textureFolders.begin(), settings_.textureFolders.end());
  return folders;
}

AssetIndex::PathsById AssetIndex::read(const std::string& folder) const {
  constexpr std::string_view kEnding = ".meta";
  const auto staysInside = [&](const std::string& link) {
    const std::string target = files_.realPath(link);
    return paths::isInside(target, files_.realPath(folder)) ||
           paths::isInside(target, files_.realPath(settings_.root));
  };
  std::vector<std::string> metas;
  for (std::vector<std::string> pending{folder}; !pending.empty();) {
    const std::string current = std::move(pending.back());
    pending.pop_back();
    const auto entries = files_.list(current);
    if (!entries) continue;
    for (const os::FolderEntry& entry : *entries) {
      if (entry.name.starts_with('.') || entry.name == "node_modules") continue;
      if (entry.isLink &&
          (entry.type != os::FileType::File || !staysInside(paths::join(current, entry.name))))
        continue;
      if (entry.type == os::FileType::Folder) pending.push_back(paths::join(current, entry.name));
      if (entry.type == os::FileType::File && entry.name.ends_with(kEnding))
        metas.push_back(paths::join(current, entry.name));
    }
  }
  std::ranges::sort(metas);
  PathsById byId;
  os::mapInOrder(
      metas.size(), settings_.jobs,
      [&](std::size_t i) {
        const auto text = files_.peek(metas[i]);
        return text ? uuidsIn(*text) : std::vector<std::string>();
      },
      [&](std::size_t i, std::vector<std::string> ids) {
        for (std::string& id : ids)
          byId.emplace(std::move(id), metas[i].substr(0, metas[i].size() - kEnding.size()));
      });
  return byId;
}

}  // namespace fx::project
