#include "usage/inventory.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "base/text.h"
#include "os/paths.h"
#include "project/glob.h"
#include "project/spelling.h"
#include "usage/names.h"

namespace fx::usage {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

class GameWalk {
 public:
  GameWalk(const os::Files& files, const project::Settings& settings, const project::Games& games,
           const project::Game& game, Inventory& found)
      : files_(files),
        settings_(settings),
        games_(games),
        game_(game),
        found_(found),
        rootInProject_(paths::relativeTo(game.root, settings.root)) {}

  void run() {
    walk("", false, false);
    for (const Inventory::Source& source :
         compiled_.empty() ? std::span<Inventory::Source>() : found_.sources) {
      if (isCode(source.notation)) compiled_.erase(std::string(paths::stem(found_.paths[source.index])));
    }
    found_.hasHiddenParts |= !compiled_.empty();
  }

 private:
  bool isExcluded(const std::string& path) const {
    return !settings_.exclude.empty() &&
           project::matchesAnyGlob(settings_.exclude, paths::join(rootInProject_, path.substr(1)));
  }

  void walk(const std::string& folder, bool excluded, bool foreign) {
    const auto entries = files_.list(game_.absoluteOf(folder));
    found_.hasHiddenParts |= !entries && !excluded;
    if (!entries) return found_.links.push_back(folder);
    for (const os::FolderEntry& entry : *entries) {
      if (entry.name.starts_with('.')) continue;
      std::string path = folder + '/' + entry.name;
      if (entry.type == os::FileType::File) {
        addFile(std::move(path), excluded, foreign, entry.isLink);
      } else if (entry.type == os::FileType::Folder) {
        const std::string absolute = game_.absoluteOf(path);
        if (games_.roleOf(absolute) != project::FolderRole::Source ||
            games_.around(absolute)->root != game_.root)
          continue;
        found_.folders.push_back(path);
        if (entry.isLink) {
          found_.hasHiddenParts |= leadsOut(path) && !excluded && !isExcluded(path);
          found_.links.push_back(std::move(path));
        } else {
          walk(path, excluded || isExcluded(path),
               foreign || (game_.engine != project::Engine::Creator && isForeign(path)));
        }
      }
    }
  }

  /// Engines copy their scripts and their samples into a project, without the headers that show an engine. A
  /// name that a game may use too counts only where they put it.
  bool isForeign(const std::string& folder) const {
    const std::string_view name = paths::fileName(folder);
    if (isOneOf(name, {"framework", "quick"}) &&
        project::existsAsSpelt(files_, game_.absoluteOf(folder), "functions.lua"))
      return true;
    return name.starts_with("cocos2d") ||
           isOneOf(name, {"cocos", "axmol", "ide-support", "cpp-tests", "lua-tests", "js-tests", "TestCpp",
                          "TestLua", "ParticleTest"}) ||
           isOneOf(folder, {"/libs", "/samples", "/quick", "/framework", "/src/framework", "/src/quick",
                            "/scripts/framework"});
  }

  bool leadsOut(const std::string& path) const {
    return !paths::isInside(files_.realPath(game_.absoluteOf(path)), game_.root);
  }

  void addFile(std::string path, bool excluded, bool foreign, bool isLink) {
    // Nearly half of a Creator project.
    if (path.ends_with(".meta")) return;
    const std::string extension = paths::extension(path);
    if (isOneOf(extension, {".zip", ".obb", ".pak", ".pck", ".7z"})) found_.packs.push_back(path);
    if (isOneOf(extension, {".luac", ".jsc"}) && !foreign && !excluded) compiled_.emplace(paths::stem(path));
    const Notation notation = excluded ? Notation::None : notationOf(path, game_.engine);
    if (notation != Notation::None && !isExcluded(path)) {
      if (!isLink) found_.sources.push_back({found_.paths.size(), notation, foreign});
      found_.hasHiddenParts |= isLink && leadsOut(path);
    }
    found_.paths.push_back(std::move(path));
  }

  const os::Files& files_;
  const project::Settings& settings_;
  const project::Games& games_;
  const project::Game& game_;
  Inventory& found_;
  std::string rootInProject_;
  /// The names of compiled scripts, without folder and ending.
  std::unordered_set<std::string> compiled_;
};

}  // namespace

Notation notationOf(std::string_view path, project::Engine engine) {
  const std::string ending = paths::extension(path);
  const bool isCreator = engine == project::Engine::Creator;
  if (isOneOf(ending, {".cpp", ".h", ".hpp", ".cc", ".cxx", ".hh", ".inl", ".mm", ".m"}))
    return Notation::Cpp;
  if (ending == ".lua") return Notation::Lua;
  if (isOneOf(ending, {".js", ".ts", ".mjs", ".cjs"}))
    return path.ends_with(".d.ts") ? Notation::None : Notation::Script;
  if (isOneOf(ending, {".json", ".exportjson", ".csb", ".csd"}))
    return isCreator ? Notation::Data : Notation::Layout;
  if (isCreator && isOneOf(ending, {".prefab", ".scene", ".fire", ".anim"})) return Notation::Creator;
  if (isOneOf(ending, {".xml", ".plist", ".csv", ".tsv", ".txt", ".tmx", ".ini", ".cfg", ".yaml", ".yml",
                       ".dat", ".bytes", ".db", ".sqlite"}))
    return Notation::Data;
  return Notation::None;
}

Inventory::Inventory(const os::Files& files, const project::Settings& settings, const project::Games& games,
                     const project::Game& game) {
  GameWalk(files, settings, games, game, *this).run();
  lowerPaths_.reserve(paths.size());
  byName_.reserve(paths.size());
  for (const std::string& path : paths)
    byName_.emplace(paths::fileName(lowerPaths_.emplace_back(lowerCase(path))), byName_.size());
}

std::vector<std::size_t> Inventory::find(std::string_view name) const {
  const std::string lower = lowerCase(name);
  const std::size_t wildcard = lower.find_last_of(kWildcards);
  const std::string_view tail = std::string_view(lower).substr(wildcard + 1);
  std::vector<std::size_t> found;
  if (wildcard == std::string::npos || tail.find('/') != std::string_view::npos) {
    const auto [first, last] = byName_.equal_range(paths::fileName(tail));
    for (auto entry = first; entry != last; ++entry) found.push_back(entry->second);
    std::ranges::sort(found);
  } else {
    for (std::size_t i = 0; i < lowerPaths_.size(); ++i) {
      if (lowerPaths_[i].ends_with(tail)) found.push_back(i);
    }
  }
  std::erase_if(found, [&](std::size_t i) { return !fitsEnd(lower, lowerPaths_[i]); });
  return found;
}

}  // namespace fx::usage
