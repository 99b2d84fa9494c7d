#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "kinds/shader/play/renderer.h"

/// A shader's baseline holds small pictures instead of hashes, because another driver must be able to check
/// it within a tolerance.
namespace fx::shader {

/// What a shader drew, and how it was asked to.
struct ShaderBaseline {
  std::uint32_t frames = kDefaultShaderFrames;
  std::uint32_t fps = 60;
  /// Those of the command line. The file's own are part of the file.
  std::vector<SetupFlag> flags;
  /// A fingerprint of the file's text, to tell an edit from another cause.
  std::uint64_t source = 0;
  /// By frame.
  std::map<std::uint32_t, image::Image> thumbnails;
};

inline constexpr std::uint32_t kThumbnailSide = 64;

/// Up to twelve of the frames, closer together at the start, where a decay does its work.
std::vector<std::uint32_t> referenceFrames(std::uint32_t frames);

std::string writeBaseline(const ShaderBaseline& baseline);

Result<ShaderBaseline, Finding> readBaseline(const SourceText& text);

}  // namespace fx::shader
