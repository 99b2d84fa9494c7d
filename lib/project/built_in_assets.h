#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

/// The assets that come with Cocos Creator 2 and 3. A project uses them by uuid, and has no .meta file for
/// them.
namespace fx::project {

struct BuiltInAsset {
  /// An image stands for its texture and its sprite frame too.
  enum class Kind : std::uint8_t { Image, Particles, Material, Effect, Prefab };

  Kind kind = Kind::Image;
  /// Without folder and ending, as in "atom" or "builtin-sprite". Both Creators may use one name.
  std::string_view name;
};

/// Empty unless the uuid is built in. It may be packed, or end in a suffix such as "@f9941".
std::optional<BuiltInAsset> builtInAsset(std::string_view id);

}  // namespace fx::project
