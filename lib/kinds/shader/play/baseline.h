#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kinds/shader/identity.h"
#include "kinds/shader/play/renderer.h"

/// A shader's baseline holds its identity, which decides, and small pictures, which show. They are pictures
/// and no hashes, because another driver must be able to check them within a tolerance.
namespace fx::shader {

/// What a shader was, what it drew, and how it was asked to.
struct ShaderBaseline {
  std::uint32_t frames = kDefaultShaderFrames;
  std::uint32_t fps = 60;
  /// Those of the command line. The file's own are part of the file.
  std::vector<SetupFlag> flags;
  /// A digest of the pixels of each image that the flags or the file's comment name, by its path. Earlier
  /// releases wrote none, and pass over their lines.
  std::map<std::string, std::uint64_t> images;
  /// The Creator that the user chose, if any.
  project::EngineVersion creator;
  /// Format 1 has none. Before format 3 it has no materials, and the project had no say in the dialect.
  std::optional<ShaderIdentity> identity;
  /// What format 1 has in its place: a fingerprint of the file's text.
  std::uint64_t source = 0;
  /// The name of the material that the pictures show. Empty for a new material.
  std::string pictured;
  /// By frame. None if it was recorded where no shader can be drawn.
  std::map<std::uint32_t, image::Image> thumbnails;
};

inline constexpr std::uint32_t kThumbnailSide = 64;

/// Up to twelve of the frames, closer together at the start, where a decay does its work.
std::vector<std::uint32_t> referenceFrames(std::uint32_t frames);

/// In format 3 if the identity has materials, else in format 2; so without `source`.
std::string writeBaseline(const ShaderBaseline& baseline);

Result<ShaderBaseline, Finding> readBaseline(const SourceText& text);

}  // namespace fx::shader
