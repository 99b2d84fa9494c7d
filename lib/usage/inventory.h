#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "os/files.h"
#include "project/game.h"
#include "project/settings.h"

/// The files of one game, as far as their names tell: which to read, and which a name could mean.
namespace fx::usage {

/// How a file is read.
enum class Notation : std::uint8_t {
  None,  ///< It names no effect, as an image.
  Data,
  Layout,   ///< Data that may be a layout of Cocos Studio.
  Creator,  ///< Data that names assets by uuid.
  Cpp,
  Lua,
  Script,
};

constexpr bool isCode(Notation notation) {
  return notation >= Notation::Cpp;
}

Notation notationOf(std::string_view path, project::Engine engine);

struct Inventory {
  struct Source {
    /// In `paths`.
    std::size_t index = 0;
    Notation notation = Notation::None;
    /// It is the engine's framework or a sample, which loads what the game need not have.
    bool isForeign = false;
  };

  Inventory(const os::Files& files, const project::Settings& settings, const project::Games& games,
            const project::Game& game);

  /// The positions of the paths whose last parts `name` could be, in any letter case.
  std::vector<std::size_t> find(std::string_view name) const;

  /// From the game's root, with a slash in front. Excluded files are among them, since they exist.
  std::vector<std::string> paths;
  /// Likewise.
  std::vector<std::string> folders;
  /// Zip files and the like, which the game may unpack.
  std::vector<std::string> packs;
  /// Links to folders, which were not entered.
  std::vector<std::string> links;
  std::vector<Source> sources;
  /// Some of it cannot be read, as a script that is there only in compiled form.
  bool hasHiddenParts = false;

 private:
  std::vector<std::string> lowerPaths_;
  std::unordered_multimap<std::string_view, std::size_t> byName_;
};

}  // namespace fx::usage
