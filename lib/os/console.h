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

/// Writes the results that are still waiting. Fails with the cause if any could not be written.
Status flushResults();

/// Drops all that is printed from now on. It waits for no other thread.
void fallSilent();

bool isTerminal(Stream stream);

/// True on a terminal, unless NO_COLOR is set or TERM is dumb.
bool wantsColor(Stream stream);

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

#ifdef _WIN32
/// An argument of `wmain`.
std::string fromWide(std::wstring_view text);
#endif

}  // namespace fx::os
