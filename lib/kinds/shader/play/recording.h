#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kinds/shader/play/baseline.h"
#include "kinds/shader/play/subject.h"

/// Plays a shader with all its materials, for a baseline or a hash. Where it cannot be drawn for want of a
/// driver or of the editor's chunks, the recording has all but the pictures.
namespace fx::shader {

struct ShaderRecording {
  ShaderBaseline baseline;
  /// Of every pixel of every frame.
  std::uint64_t hash = 0;
  /// Why the baseline has no pictures: this machine has no driver, or the shader needs the editor's chunks.
  std::optional<Finding> lack;
};

/// `flags` are the run's. What was not asked for is as in `stored`. Gives no identity.
OrFindings<ShaderRecording> play(const Subject& subject, const std::vector<SetupFlag>& flags,
                                 const ShaderBaseline& stored);

/// Gives `baseline`, whose flags are set, the shader's identity and the digests of its setup's images.
/// Returns the errors that stand in the way.
Findings identify(const Subject& subject, ShaderBaseline& baseline);

/// Of all that an identified baseline is judged by where there are no pictures, but for the engine's chunks.
std::uint64_t hashWithoutPictures(const ShaderBaseline& baseline);

/// The material that its baseline would show. Null for a new one.
const Material* picturedMaterial(const Subject& subject, const std::vector<SetupFlag>& flags);

/// A `ShaderRecording::lack` as words that follow "because".
std::string whyNoPictures(const Finding& lack);

}  // namespace fx::shader
