#pragma once

#include <string>
#include <string_view>

/// The output of `validate --diff`.
namespace fx::gate {

/// A unified diff from `before` to `after`, as `patch -p1` and `git apply` read it; empty if they are equal.
/// A line that a terminal or a CI runner would obey is escaped, and such a patch is only a preview.
std::string unifiedDiff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace fx::gate
