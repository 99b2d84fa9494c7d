#include "usage/lookup.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text.h"
#include "formats/any_format.h"
#include "os/paths.h"
#include "project/built_in_assets.h"
#include "project/spelling.h"
#include "usage/names.h"

namespace fx::usage {
namespace {

constexpr std::string_view kCreatorResources = "/assets/resources/";
constexpr std::string_view kStudio = "cocosstudio";

/// Whether the name may lead out of the project, as to the writable path or a server.
bool isElsewhere(std::string_view name) {
  return name.starts_with(kAnyText) || name.starts_with('/') || name.find(':') != std::string_view::npos;
}

}  // namespace

Lookup::Lookup(os::Files& files, const project::AssetIndex& ids, const project::Game& game,
               const Inventory& inventory)
    : files_(files), ids_(ids), game_(game), inventory_(inventory), absences_(files) {
  for (const std::string& folder : game.resourceFolders) resourceFolders_.push_back(game.withinOf(folder));
  const auto hasFolder = [&](std::string_view part) {
    return std::ranges::any_of(inventory.folders,
                               [&](const std::string& each) { return each.find(part) != each.npos; });
  };
  // Xcode may put the files of every folder side by side. Only a build for Android shows that it does not.
  searchesEverywhere_ = inventory.hasHiddenParts || (hasFolder(".xcodeproj") && !hasFolder("android"));
  lacksResources_ = game.engine != project::Engine::Solar2D &&
                    std::ranges::count(game.resourceFolders, game.root) == std::ssize(game.resourceFolders);
  searchesEverywhere_ |= lacksResources_;
  downloads_ = lacksResources_ || !inventory.packs.empty();
}

void Lookup::addSearchPath(const std::string& name) {
  constexpr std::size_t kMostSearchPaths = 100;
  const std::string path = '/' + name.substr(0, name.find_last_not_of('/') + 1);
  downloads_ |= paths::isAbsolute(name);
  searchesStudio_ |= lowerCase(name).find(kStudio) != std::string::npos;
  if (isComputed(name) || paths::isAbsolute(name) || searchPaths_.size() == kMostSearchPaths) {
    searchEverywhere();
  } else if (path != "/" && std::ranges::count(searchPaths_, path) == 0) {
    searchPaths_.push_back(path);
  }
}

bool Lookup::isStudioSource(std::string_view path) const {
  const auto holdsIt = [&](const std::string& folder) {
    return !folder.empty() && path.starts_with(folder + '/');
  };
  return game_.engine != project::Engine::Creator && !searchesStudio_ && !lacksResources_ &&
         std::ranges::none_of(resourceFolders_, holdsIt) &&
         (lowerCase(path) + '/').find(fmt::format("/{}/", kStudio)) != std::string::npos;
}

/// The engine joins its root, a search path and a folder for a resolution. All three are in `searchPaths_`.
bool Lookup::isSearched(std::string_view folder, int depth) const {
  // A script's paths start at the root, whichever folder the engine starts at.
  if (std::ranges::count(resourceFolders_, folder) > 0 || (depth > 0 && folder.empty())) return true;
  return depth < 3 && std::ranges::any_of(searchPaths_, [&](const std::string& path) {
           return folder.ends_with(path) &&
                  isSearched(folder.substr(0, folder.size() - path.size()), depth + 1);
         });
}

bool Lookup::isReached(const std::string& name, Mention::Base base, const std::string& path) const {
  if (base == Mention::Base::CreatorResources) return fits(std::string(kCreatorResources) + name, path);
  if (base != Mention::Base::SearchPaths || searchesEverywhere_ || isComputed(name))
    return fitsEnd(name, path);
  return path.ends_with('/' + name) &&
         isSearched(std::string_view(path).substr(0, path.size() - name.size() - 1), 0);
}

/// Whether a file that the project lacks may be there when the game runs.
bool Lookup::mayAppear(const Mention& load) {
  const std::string& name = load.name;
  if (hasAliases_) return true;
  const std::size_t slash = name.rfind('/');
  const std::string folder = name.substr(0, slash == std::string::npos ? 0 : slash);
  const auto isItsFolder = [&](const std::string& each) {
    return fitsEnd(lowerCase(folder), lowerCase(each)) &&
           (load.base == Mention::Base::StudioSources || !isStudioSource(each));
  };
  const bool isBundle = load.base == Mention::Base::CreatorBundle;
  if (folder.empty() ? isBundle || lacksResources_
                     : (isBundle || downloads_) && std::ranges::none_of(inventory_.folders, isItsFolder))
    return true;
  const auto holdsIt = [&](const std::string& link) {
    if (isComputed(name)) return true;
    // The link may be any of the name's folders, or lie above them.
    std::string_view rest = name;
    while (!project::existsAsSpelt(files_, game_.absoluteOf(link), fmt::format("./{}", rest))) {
      if (rest.find('/') == std::string_view::npos) return false;
      rest.remove_prefix(rest.find('/') + 1);
    }
    return true;
  };
  // Archives list their names in plain text.
  const auto packsIt = [&](const std::string& pack) {
    const auto bytes = files_.peek(game_.absoluteOf(pack));
    return !bytes || !bytes->starts_with("PK") || bytes->size() == limits::kFileBytes ||
           bytes->find(paths::fileName(name.substr(name.find_last_of(kWildcards) + 1))) != std::string::npos;
  };
  if (std::ranges::any_of(inventory_.links, holdsIt) || std::ranges::any_of(inventory_.packs, packsIt))
    return true;
  const std::string place = load.base == Mention::Base::CreatorResources ? "resources/" + name : name;
  const auto isUnseen = [&](const std::string& searched) {
    return std::ranges::any_of(game_.resourceFolders, [&](const std::string& base) {
      return !absences_.doubtAbout(paths::join(paths::join(base, "." + searched), shownName(place))).empty();
    });
  };
  return isUnseen("") || std::ranges::any_of(searchPaths_, isUnseen);
}

/// Empty for an effect, and for what may be one, such as an encrypted file or a Git LFS pointer. Unless the
/// load `isSure`, only an effect that the engine cannot read is of another kind.
std::string Lookup::otherKindOf(const std::string& path, bool isSure) const {
  const bool needsPlist = game_.engine == project::Engine::Cocos2dx || game_.engine == project::Engine::Axmol;
  if (!isSure && !needsPlist) return {};
  const std::string extension = paths::extension(path);
  if (extension == ".png" || extension == ".jpg" || extension == ".webp")
    return isSure ? "an image, and no particle effect" : "";
  auto bytes = files_.peek(game_.absoluteOf(path), kMostParsedBytes);
  if (!bytes) return {};
  ParsedFile file{decodeSource(path, *std::move(bytes))};
  formats::parse(file);
  if (!file.document.complete) return {};
  if (formats::isEffect(file)) {
    // The engine for browsers takes JSON too.
    const bool isJson =
        file.syntax == Syntax::Json && !project::existsAsSpelt(files_, game_.root, "index.html");
    if (!needsPlist || (!isJson && file.syntax != Syntax::Pex)) return {};
    return fmt::format("{}, but the engine reads only plists", isJson ? "JSON" : "a .pex");
  }
  if (!isSure) return {};
  return fmt::format("{}, and no particle effect", file.document.root.find("frames") != nullptr
                                                       ? "a sprite sheet"
                                                       : "another kind of file");
}

Outcome Lookup::resolveId(const std::string& id) const {
  if (project::builtInAsset(id)) return {};
  const std::string path = ids_.find({.game = std::make_shared<project::Game>(game_)}, id);
  if (!path.empty() && project::existsAsSpelt(files_, path)) return {};
  if (!path.empty()) return {{}, fmt::format("was {}, and is gone", files_.shown(path)), "restore the file"};
  // It may lie where this checkout cannot see.
  if (!inventory_.links.empty() || files_.exists(game_.absoluteOf("/.gitmodules"))) return {};
  return {{}, "is the id of no file", "assign the effect again in Creator, and commit its .meta file"};
}

Outcome Lookup::resolve(const Mention& load) {
  if (load.base == Mention::Base::CreatorId) return resolveId(load.name);
  const bool seesStudio =
      load.base == Mention::Base::StudioSources || lowerCase(load.name).find(kStudio) != std::string::npos;
  std::vector<std::size_t> shipped;
  std::vector<std::size_t> sources;
  for (const std::size_t i : inventory_.find(load.name))
    (seesStudio || !isStudioSource(inventory_.paths[i]) ? shipped : sources).push_back(i);
  Outcome outcome = resolveAmong(load, shipped);
  if (!outcome.fault.empty() && shipped.empty() && !sources.empty())
    outcome.help = fmt::format("publish {} from Cocos Studio",
                               files_.shown(game_.absoluteOf(inventory_.paths[sources[0]])));
  outcome.files.insert(outcome.files.end(), sources.begin(), sources.end());
  return outcome;
}

Outcome Lookup::resolveAmong(const Mention& load, const std::vector<std::size_t>& similar) {
  const auto pathOf = [&](std::size_t i) { return files_.shown(game_.absoluteOf(inventory_.paths[i])); };
  Outcome outcome;
  for (const std::size_t i : similar) {
    if (isReached(load.name, load.base, inventory_.paths[i])) outcome.files.push_back(i);
  }
  if (!outcome.files.empty()) {
    const bool isSure = load.role == Mention::Role::Load && !isComputed(load.name);
    const auto kindOf = [&](std::size_t i) { return otherKindOf(inventory_.paths[i], isSure); };
    // Parsing each plist that a wrapper is given would cost more than it finds.
    if (load.role == Mention::Role::GuardedLoad || (!isSure && load.name.ends_with(".plist")) ||
        std::ranges::any_of(outcome.files, [&](std::size_t i) { return kindOf(i).empty(); }))
      return outcome;
    outcome.fault = "is " + kindOf(outcome.files[0]);
    outcome.help = outcome.fault.ends_with("plists")
                       ? "load the plist that fxgate export-plist makes of it"
                       : "name the effect's own file; an export may have written over it";
    return outcome;
  }
  outcome.files = similar;
  if (load.role == Mention::Role::GuardedLoad || isElsewhere(load.name)) return outcome;
  const auto isSpeltAlike = [&](std::size_t i) { return fitsEnd(load.name, inventory_.paths[i]); };
  if (const auto moved = std::ranges::find_if(similar, isSpeltAlike); moved != similar.end()) {
    if (load.role == Mention::Role::LikelyLoad || mayAppear(load)) return outcome;
    outcome.fault = fmt::format("is not where the engine looks: it lies at {}", pathOf(*moved));
    outcome.help = load.base == Mention::Base::CreatorResources
                       ? "move it into assets/resources, or name its folders"
                       : "name its folders, or add a search path";
  } else if (!similar.empty()) {
    outcome.fault =
        fmt::format("differs in upper and lower case from {}, so {}", pathOf(similar.front()),
                    game_.engine == project::Engine::Creator ? "it is not found" : "phones do not find it");
    outcome.help = "spell the name as the file is spelt, or rename the file";
  } else if (!mayAppear(load)) {
    outcome.fault = isComputed(load.name) ? "fits no file" : "does not exist";
    const std::string_view fileName = paths::fileName(load.name);
    const std::vector<std::size_t> namesakes = isComputed(fileName) ? similar : inventory_.find(fileName);
    outcome.help = namesakes.empty() ? "restore the file, or correct the name"
                                     : fmt::format("did you mean {}?", pathOf(namesakes.front()));
  }
  return outcome;
}

}  // namespace fx::usage
