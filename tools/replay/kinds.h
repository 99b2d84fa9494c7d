#pragma once

#include <string_view>
#include <vector>

#include "command.h"
#include "replay/conditions.h"

namespace fx::tools {

/// `options`, followed by those that scenes and shaders add to `command`.
std::vector<Option> withKindOptions(std::string_view command, std::vector<Option> options);

replay::Kinds kindsFrom(const Arguments& arguments);

}  // namespace fx::tools
