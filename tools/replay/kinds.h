#pragma once

#include <string_view>
#include <vector>

#include "command.h"
#include "gate/conditions.h"

namespace fx::tools {

/// `options`, followed by those that scenes and shaders add to `command`.
std::vector<Option> withKindOptions(std::string_view command, std::vector<Option> options);

gate::Kinds kindsFrom(const Arguments& arguments);

}  // namespace fx::tools
