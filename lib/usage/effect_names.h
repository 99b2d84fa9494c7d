#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "usage/inventory.h"
#include "usage/names.h"

/// The ways in which a game can name its effects: by path, and in Creator by uuid or by the path in a bundle.
namespace fx::usage {

/// Effects go by their position in the list that it was given. Threads may share it.
class EffectNames {
 public:
  /// `effects` are absolute. `inventory` must outlive it.
  EffectNames(const os::Files& files, const project::Game& game, const Inventory& inventory,
              std::span<const std::string> effects);

  /// A text that holds none of these names no effect.
  const std::vector<std::string>& words() const { return words_; }

  /// Those that a string could mean, wherever it goes.
  std::vector<std::size_t> meantBy(const std::string& name) const;

  /// The names of their files that stand anywhere in `bytes`.
  std::vector<std::string> fileNamesIn(std::string_view bytes) const;

  /// Those that are, or are the source of, the files at these positions of the inventory.
  std::vector<std::size_t> among(std::span<const std::size_t> files) const;

 private:
  /// In lower case.
  struct Spelling {
    std::size_t effect = 0;
    std::string path;
  };

  void addCreatorNames(const os::Files& files, const project::Game& game, const std::string& path,
                       std::size_t effect);

  const Inventory& inventory_;
  std::vector<std::string> words_;
  std::vector<Spelling> paths_;
  std::vector<Spelling> inBundles_;
  std::unordered_multimap<std::string, std::size_t> byPath_;
  /// To positions in `paths_`.
  std::unordered_multimap<std::string, std::size_t> byFileName_;
  /// By uuids, and by paths in a bundle.
  std::unordered_multimap<std::string, std::size_t> byId_;
};

}  // namespace fx::usage
