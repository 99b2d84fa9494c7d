#include "usage/effect_names.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "os/paths.h"
#include "project/asset_index.h"
#include "project/spelling.h"

namespace fx::usage {
namespace {

/// The reverse of `project::unpackedUuid`. Empty for what is no uuid.
std::string packedUuid(std::string id) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::erase(id, '-');
  if (id.size() != 32) return {};
  std::string packed = id.substr(0, 2);
  for (std::size_t i = 2; i < id.size(); i += 3) {
    unsigned bits = 0;
    std::from_chars(&id[i], &id[i] + 3, bits, 16);
    packed += {kDigits[bits >> 6], kDigits[bits & 63]};
  }
  return packed;
}

/// Empty if there is none.
std::string metaOf(const os::Files& files, const project::Game& game, const std::string& path) {
  const std::string meta = game.absoluteOf(path + ".meta");
  auto bytes = files.peek(meta);
  return bytes && project::existsAsSpelt(files, meta) ? *std::move(bytes) : std::string();
}

bool isBundle(const os::Files& files, const project::Game& game, const std::string& folder) {
  if (folder == "/assets/resources") return true;
  const std::string meta = metaOf(files, game, folder);
  const std::size_t key = meta.find("\"isBundle\"");
  return key != std::string::npos &&
         trimmed(std::string_view(meta).substr(meta.find(':', key) + 1)).starts_with("true");
}

}  // namespace

EffectNames::EffectNames(const os::Files& files, const project::Game& game, const Inventory& inventory,
                         std::span<const std::string> effects)
    : inventory_(inventory), words_{game.engine == project::Engine::Solar2D ? ".json" : ".plist"} {
  for (std::size_t i = 0; i < effects.size(); ++i) {
    const std::string path = game.withinOf(effects[i]);
    words_.push_back(path.substr(path.size() - paths::extension(path).size()));
    paths_.push_back({i, lowerCase(path)});
    // The game loads what export-plist makes of it.
    if (paths_.back().path.ends_with(".fx.json"))
      paths_.push_back({i, lowerCase(paths::join(paths::parent(path), paths::stem(path)) + ".plist")});
    if (game.engine == project::Engine::Creator) addCreatorNames(files, game, path, i);
  }
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    byPath_.emplace(paths_[i].path, paths_[i].effect);
    byFileName_.emplace(paths::fileName(paths_[i].path), i);
  }
}

void EffectNames::addCreatorNames(const os::Files& files, const project::Game& game, const std::string& path,
                                  std::size_t effect) {
  const std::vector<std::string> ids = project::uuidsIn(metaOf(files, game, path));
  if (!ids.empty()) {
    for (const std::string& id : {ids.front(), packedUuid(ids.front())}) {
      words_.push_back(id);
      byId_.emplace(lowerCase(id), effect);
    }
  }
  std::string bundle = paths::parent(path);
  while (bundle.size() > 1 && !isBundle(files, game, bundle)) bundle = paths::parent(bundle);
  if (bundle.size() <= 1) return;
  const std::string name =
      path.substr(bundle.size() + 1, path.size() - bundle.size() - 1 - paths::extension(path).size());
  inBundles_.push_back({effect, lowerCase(name)});
  byId_.emplace(lowerCase(name), effect);
  // A computed name keeps its first folder, or the file's name up to a number.
  const std::string_view last = paths::fileName(name);
  words_.emplace_back(last.substr(0, last.find_last_not_of("0123456789") + 1));
  words_.push_back(name.substr(0, name.find('/') == std::string::npos ? name.size() : name.find('/') + 1));
}

std::vector<std::size_t> EffectNames::meantBy(const std::string& name) const {
  const std::string lower = lowerCase(name);
  std::vector<std::size_t> effects;
  if (isComputed(lower)) {
    // Without an ending it would fit any path, if it ends in a wildcard.
    const bool hasEnding = lower.find('.') != std::string::npos;
    for (const Spelling& each : paths_) {
      if (hasEnding && fitsEnd(lower, each.path)) effects.push_back(each.effect);
    }
    for (const Spelling& each : inBundles_) {
      if (fits(lower, each.path)) effects.push_back(each.effect);
    }
    return effects;
  }
  for (auto [id, end] = byId_.equal_range(lower); id != end; ++id) effects.push_back(id->second);
  for (auto [entry, end] = byFileName_.equal_range(std::string(paths::fileName(lower))); entry != end;
       ++entry) {
    // A name that is no file's may have a folder that the game replaces.
    const Spelling& each = paths_[entry->second];
    if (fitsEnd(lower, each.path) || inventory_.find(name).empty()) effects.push_back(each.effect);
  }
  return effects;
}

std::vector<std::string> EffectNames::fileNamesIn(std::string_view bytes) const {
  const std::string lower = lowerCase(bytes);
  std::vector<std::string> names;
  for (const Spelling& each : paths_) {
    const std::string_view name = paths::fileName(each.path);
    if (lower.find(name) != std::string::npos) names.emplace_back(name);
  }
  return names;
}

std::vector<std::size_t> EffectNames::among(std::span<const std::size_t> files) const {
  std::vector<std::size_t> effects;
  for (const std::size_t file : files) {
    for (auto [entry, end] = byPath_.equal_range(lowerCase(inventory_.paths[file])); entry != end; ++entry)
      effects.push_back(entry->second);
  }
  return effects;
}

}  // namespace fx::usage
