#pragma once

#include <string_view>

/// The page in web/, as the build has bundled it. bundle.js writes the definitions.
namespace fx::editor {

extern const std::string_view kPageHtml;
extern const std::string_view kPageScript;
extern const std::string_view kPageStyle;

}  // namespace fx::editor
