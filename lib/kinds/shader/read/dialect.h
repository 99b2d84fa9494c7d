#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "kinds/shader/read/blocks.h"

namespace fx::shader {

/// Creator 2.2 to 2.4, or 3.x.
enum class Dialect : std::uint8_t { Creator2, Creator3 };

/// What the text of a `.meta` file says, if anything.
std::optional<Dialect> dialectOfMeta(std::string_view meta);

/// The first name that only 2.x uses, unless the file also shows a sign of 3.x: then such a name is a
/// mistake.
const Token* signOfCreator2(std::string_view text, const Blocks& blocks);

}  // namespace fx::shader
