#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "project/absence.h"
#include "project/asset_index.h"
#include "usage/inventory.h"
#include "usage/mention.h"

/// Which files a load finds, and whether it is sure to fail.
namespace fx::usage {

struct Outcome {
  /// In `Inventory::paths`: what it loads or, if it fails, was meant to.
  std::vector<std::size_t> files;
  /// Why it fails, as the rest of a sentence about its name. Empty in any doubt.
  std::string fault;
  std::string help;
};

/// The arguments must outlive it. For one thread.
class Lookup {
 public:
  Lookup(os::Files& files, const project::AssetIndex& ids, const project::Game& game,
         const Inventory& inventory);

  void addSearchPath(const std::string& name);

  /// Some search paths cannot be known, so any folder may be one.
  void searchEverywhere() { searchesEverywhere_ = true; }

  /// The game may get whole folders of files at run time.
  void expectDownloads() { downloads_ = true; }

  /// The game has a table that gives files other names.
  void expectAliases() { hasAliases_ = true; }

  /// Whether a path of the inventory lies in the folder that Cocos Studio publishes from, which is not
  /// shipped.
  bool isStudioSource(std::string_view path) const;

  Outcome resolve(const Mention& load);

 private:
  Outcome resolveAmong(const Mention& load, const std::vector<std::size_t>& similar);
  bool isReached(const std::string& name, Mention::Base base, const std::string& path) const;
  bool isSearched(std::string_view folder, int depth) const;
  Outcome resolveId(const std::string& id) const;
  bool mayAppear(const Mention& load);
  std::string otherKindOf(const std::string& path, bool isSure) const;

  os::Files& files_;
  const project::AssetIndex& ids_;
  const project::Game& game_;
  const Inventory& inventory_;
  project::Absences absences_;
  /// As `Inventory::folders` are written; the root is "".
  std::vector<std::string> resourceFolders_;
  /// Each with a slash in front. The engine's own start-up code adds the first, and a project may lack that.
  std::vector<std::string> searchPaths_{"/res"};
  bool searchesEverywhere_ = false;
  bool downloads_ = false;
  bool hasAliases_ = false;
  bool searchesStudio_ = false;
  /// Many repositories leave the art out.
  bool lacksResources_ = false;
};

}  // namespace fx::usage
