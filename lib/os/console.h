#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

/// The standard streams and the environment.
namespace fx::os {

/// Results go to `Out`; progress and logs to `Log`.
enum class Stream : std::uint8_t { Out, Log };

/// Writes `text` as it is. Pass anything from a user's file through `printable` first.
void print(Stream stream, std::string_view text);

/// Fails with the cause if any result could not be written.
Status flushResults();

bool isTerminal(Stream stream);

/// True on a terminal, unless NO_COLOR is set or TERM is dumb.
bool wantsColor(Stream stream);

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

}  // namespace fx::os
