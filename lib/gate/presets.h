#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gate/asset.h"

/// New effects, for `fxgate new` and the editor: from a preset, or as a copy. Nothing here replaces a file.
namespace fx::gate {

/// One emitter that a plist can hold, so that it looks alike in either format.
struct Preset {
  std::string_view name;
  std::string_view summary;
  /// Effect JSON, whose texture is a stock file by its bare name.
  std::string_view json;
};

/// The first is the plainest.
std::span<const Preset> presets();

struct StockTexture {
  /// "glow.png".
  std::string_view name;
  std::string_view png;
};

std::span<const StockTexture> stockTextures();

/// Puts an image into `folder` (absolute) under `name`, or reuses an equal file, or takes a numbered name.
/// Returns the file's name. Refuses bytes that are no image, and a name that is not a portable one of an
/// image.
Result<std::string> placeTexture(os::Files& files, const std::string& folder, std::string_view name,
                                 std::string_view bytes);

struct Created {
  /// Absolute. The first is the path that was asked for.
  std::vector<std::string> written;
  /// Warnings, such as what a plist has lost.
  Findings findings;
};

// The ending of `path` chooses the format, .plist or .json, and the game that it lies in the target.

Result<Created> createFromPreset(const Workspace& workspace, const std::string& path,
                                 std::string_view preset);

/// In the format of the original, which may then be any, a copy keeps its bytes, unless a texture needs
/// another name from the new folder. Into another it goes as by `migrate` or `export-plist --allow-loss`.
/// Each emitter after the first gets a plist of its own.
Result<Created> createAsCopy(const Workspace& workspace, const std::string& path, const Asset& original);

}  // namespace fx::gate
