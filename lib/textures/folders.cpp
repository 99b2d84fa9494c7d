#include "textures/folders.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "os/paths.h"

namespace fx::textures {
namespace {

/// Accents, the voicing marks of kana, and the vowels and finals of Hangul.
bool joinsPreviousLetter(char32_t c) {
  return (c >= 0x300 && c < 0x370) || c == 0x3099 || c == 0x309A || (c >= 0x1161 && c < 0x11C3);
}

/// Whether the two differ only in that `apart` has a letter with marks where `whole` has one character.
bool spellsApart(std::string_view apart, std::string_view whole) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < apart.size() && j < whole.size()) {
    const char32_t letter = nextCodePoint(apart, i);
    const char32_t other = nextCodePoint(whole, j);
    if (letter == other) continue;
    const std::size_t afterLetter = i;
    for (std::size_t next = i; next < apart.size() && joinsPreviousLetter(nextCodePoint(apart, next));)
      i = next;
    if (i == afterLetter || other < 0x80) return false;
  }
  return i == apart.size() && j == whole.size();
}

/// Help for a `name` that a folder lacks although its owner sees it there: the disk spells it with other
/// bytes. Empty if none of the folder's `entries` suggests that.
std::string lookAlikeHelp(std::string_view name, std::span<const os::FolderEntry> entries) {
  if (isAscii(name)) return {};
  for (const os::FolderEntry& entry : entries) {
    if (!spellsApart(entry.name, name) && !spellsApart(name, entry.name)) continue;
    return fmt::format(
        "{} on the disk has another Unicode form (composed or decomposed), which only Apple's systems take "
        "for the same name; rename the file",
        inQuotes(entry.name));
  }
  const std::string extension = paths::extension(name);
  for (const os::FolderEntry& entry : entries) {
    if (findInvalidUtf8(entry.name) == std::string_view::npos || paths::extension(entry.name) != extension)
      continue;
    return fmt::format(
        "the name {} on the disk is not UTF-8, as after unpacking an archive from Windows; if that is the "
        "file, rename it",
        inQuotes(entry.name));
  }
  return {};
}

}  // namespace

SearchFolders::SearchFolders(const os::Files& files, const project::Settings& settings)
    : files_(files), areas_(settings.textureFolders) {
  areas_.push_back(settings.root);
  for (const std::string& area : areas_) realAreas_.push_back(files_.realPath(area));
}

Located SearchFolders::locate(const std::string& folder, std::string_view name, const std::string& named) {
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

std::string SearchFolders::helpForMissing(const Located& missed) {
  if (missed.match != Located::Match::None || missed.path.empty()) return {};
  return lookAlikeHelp(paths::fileName(missed.path), listing(paths::parent(missed.path))->entries);
}

std::vector<std::string> SearchFolders::filesIn(const std::string& folder, std::string_view ending,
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

bool SearchFolders::wasAskedFor(const std::string& path) {
  const std::string name = lowerCase(paths::fileName(path));
  const std::string folder = files_.realPath(paths::parent(path));
  const std::string real = files_.realPath(path);
  const std::scoped_lock lock(askedMutex_);
  return std::any_of(asked_.begin(), asked_.end(), [&](const std::string& asked) {
    return files_.realPath(asked) == real ||
           (lowerCase(paths::fileName(asked)) == name && files_.realPath(paths::parent(asked)) == folder);
  });
}

std::string SearchFolders::areaOf(const std::string& path, const std::string& named) const {
  std::string outermost = paths::isInside(path, named) ? named : "";
  for (const std::string& area : areas_) {
    if (paths::isInside(path, area) && (outermost.empty() || area.size() < outermost.size()))
      outermost = area;
  }
  return outermost;
}

const os::FolderEntry* SearchFolders::Listing::find(std::string_view name) const {
  const auto exact = std::partition_point(entries.begin(), entries.end(),
                                          [&](const os::FolderEntry& entry) { return entry.name < name; });
  if (exact != entries.end() && exact->name == name) return &*exact;
  const auto other = folded.find(lowerCase(name));
  return other == folded.end() ? nullptr : &entries[other->second];
}

std::shared_ptr<const SearchFolders::Listing> SearchFolders::listing(const std::string& folder) {
  return listings_.get(folder, [&] {
    Listing made;
    if (auto entries = files_.list(folder)) made.entries = *std::move(entries);
    for (std::size_t i = 0; i < made.entries.size(); ++i)
      made.folded.emplace(lowerCase(made.entries[i].name), i);
    return made;
  });
}

bool SearchFolders::mayFollow(const std::string& link, const std::string& named) const {
  const std::string target = files_.realPath(link);
  const auto holdsTarget = [&](const std::string& area) { return paths::isInside(target, area); };
  return std::any_of(realAreas_.begin(), realAreas_.end(), holdsTarget) ||
         holdsTarget(files_.realPath(named));
}

}  // namespace fx::textures
