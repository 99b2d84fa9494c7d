#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Text in a code page, decoded alike whether iconv is glibc's or musl's. docs/internals/determinism.md has
/// the exceptions.
namespace fx::legacy {

/// As UTF-8. Empty if the build lacks the code page, or a byte has no meaning in it.
std::optional<std::string> fromCodePage(std::string_view bytes, const std::string& name);

}  // namespace fx::legacy
