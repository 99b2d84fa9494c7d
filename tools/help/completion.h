#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "command.h"

namespace fx::tools {

enum class Shell : std::uint8_t { Bash, Zsh, Fish };
inline constexpr Names<Shell, 3> kShellNames{{"bash", "zsh", "fish"}};

/// A script that works both when sourced and from the shell's folder of completions.
std::string completionScript(Shell shell, std::span<const Command> commands);

}  // namespace fx::tools
