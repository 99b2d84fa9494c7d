#pragma once

#include <string>
#include <vector>

#include "os/files.h"
#include "project/game.h"
#include "project/settings.h"

/// What a game's code may do to the lookup of textures. It is read only to clear a texture that would
/// otherwise be missing, so it errs towards too many folders.
namespace fx::textures {

struct GameCode {
  /// The game's resource folders, then each folder that is named in a file that sets search paths. Absolute.
  std::vector<std::string> searchPaths;
  /// Folders such as "hd", which the engine tries between a name's own folders and its last part. Absolute.
  std::vector<std::string> resolutionFolders;
  /// Whether it has a hand in `textureFileName`, as Solar2D games do to keep images in a folder.
  bool setsTextureNames = false;
};

GameCode readGameCode(const os::Files& files, const project::Settings& settings, const project::Games& games,
                      const project::Game& game);

}  // namespace fx::textures
