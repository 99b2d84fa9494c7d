#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "gate/kind.h"
#include "kinds/particles/kind.h"
#include "kinds/shader/read/setup.h"

/// Shaders and materials as the commands see them.
namespace fx::shader {

/// Which `.mtl` files are assets. A shader is drawn with its materials whatever this says, and its baseline
/// holds them, so they have none of their own.
enum class MaterialFiles : std::uint8_t {
  None,
  /// Those that the user names, if their effect is not built in. Each stands for its shader, drawn with it.
  Named,
  All,
};

/// The kinds of shaders and of materials. `flags` are those of the command line, with the paths of their
/// pictures absolute.
gate::Kinds makeKinds(const std::vector<SetupFlag>& flags, MaterialFiles materials = MaterialFiles::None);

/// A `particles::ShaderBlendReader`.
std::optional<particles::ShaderBlend> blendOf(const SourceText& shader, std::size_t technique);

}  // namespace fx::shader
