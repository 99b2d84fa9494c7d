#include "textures/folders.h"

#include <algorithm>

#include "base/text.h"
#include "os/paths.h"
#include "textures/look_alike.h"

namespace fx::textures {

TextureFolders::TextureFolders(const project::Settings& settings) : areas_(settings.textureFolders) {
  areas_.push_back(settings.root);
  for (const std::string& area : areas_) realAreas_.push_back(os::realPath(area));
}

Located TextureFolders::locate(const std::string& folder, std::string_view name, const std::string& named) {
  const std::string wanted = paths::join(folder, name);
  const std::string area = areaOf(wanted, named);
  if (area.empty()) return {Located::Match::Outside};
  {
    const std::scoped_lock lock(askedMutex_);
    asked_.insert(wanted);
  }
  // Only the parts that the name spells are looked up.
  Located at{Located::Match::Exact, paths::isInside(folder, area) ? folder : area};
  while (!paths::isInside(wanted, at.path)) at.path = paths::parent(at.path);
  const std::string way = paths::relativeTo(wanted, at.path);

  os::FileType type = os::FileType::Folder;
  for (const std::string_view part : split(way, '/')) {
    if (type != os::FileType::Folder) return {};
    const std::shared_ptr<const Listing> files = listing(at.path);
    const os::FolderEntry* entry = files->find(part);
    if (entry == nullptr) return {Located::Match::None, paths::join(at.path, part)};
    if (entry->name != part) at.match = Located::Match::OtherCase;
    at.path = paths::join(at.path, entry->name);
    if (entry->isLink && !mayFollow(at.path, named)) return {Located::Match::Outside};
    type = entry->type;
  }
  return type == os::FileType::File ? at : Located{};
}

std::string TextureFolders::helpForMissing(const Located& missed) {
  if (missed.match != Located::Match::None || missed.path.empty()) return {};
  return lookAlikeHelp(paths::fileName(missed.path), listing(paths::parent(missed.path))->entries);
}

std::vector<std::string> TextureFolders::filesIn(const std::string& folder, std::string_view ending,
                                                 bool deep) {
  std::vector<std::string> files;
  for (std::vector<std::string> pending{folder}; !pending.empty();) {
    const std::string current = std::move(pending.back());
    pending.pop_back();
    const std::shared_ptr<const Listing> listed = listing(current);
    for (const os::FolderEntry& entry : listed->entries) {
      if (entry.name.starts_with('.') || entry.name == "node_modules") continue;
      if (entry.type == os::FileType::Folder && deep && !entry.isLink) {
        pending.push_back(paths::join(current, entry.name));
      } else if (entry.type == os::FileType::File && lowerCase(entry.name).ends_with(ending)) {
        std::string path = paths::join(current, entry.name);
        if (!entry.isLink || mayFollow(path, folder)) files.push_back(std::move(path));
      }
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

bool TextureFolders::wasAskedFor(const std::string& path) {
  const std::string name = lowerCase(paths::fileName(path));
  const std::string folder = os::realPath(paths::parent(path));
  const std::string real = os::realPath(path);
  const std::scoped_lock lock(askedMutex_);
  return std::any_of(asked_.begin(), asked_.end(), [&](const std::string& asked) {
    return os::realPath(asked) == real ||
           (lowerCase(paths::fileName(asked)) == name && os::realPath(paths::parent(asked)) == folder);
  });
}

std::string TextureFolders::areaOf(const std::string& path, const std::string& named) const {
  std::string outermost = paths::isInside(path, named) ? named : "";
  for (const std::string& area : areas_) {
    if (paths::isInside(path, area) && (outermost.empty() || area.size() < outermost.size()))
      outermost = area;
  }
  return outermost;
}

const os::FolderEntry* TextureFolders::Listing::find(std::string_view name) const {
  const auto exact = std::partition_point(entries.begin(), entries.end(),
                                          [&](const os::FolderEntry& entry) { return entry.name < name; });
  if (exact != entries.end() && exact->name == name) return &*exact;
  const auto other = folded.find(lowerCase(name));
  return other == folded.end() ? nullptr : &entries[other->second];
}

std::shared_ptr<const TextureFolders::Listing> TextureFolders::listing(const std::string& folder) {
  return listings_.get(folder, [&] {
    Listing made;
    if (auto entries = os::listFolder(folder)) made.entries = *std::move(entries);
    for (std::size_t i = 0; i < made.entries.size(); ++i)
      made.folded.emplace(lowerCase(made.entries[i].name), i);
    return made;
  });
}

bool TextureFolders::mayFollow(const std::string& link, const std::string& named) const {
  const std::string target = os::realPath(link);
  const auto holdsTarget = [&](const std::string& area) { return paths::isInside(target, area); };
  return std::any_of(realAreas_.begin(), realAreas_.end(), holdsTarget) || holdsTarget(os::realPath(named));
}

}  // namespace fx::textures
