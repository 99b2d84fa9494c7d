#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "os/files.h"

namespace fx::fuzz {

using Inputs = std::vector<std::string>;

/// A fuzz target. docs/internals/testing.md lists them.
struct Fuzzer {
  std::string_view name;
  /// Sound inputs to start from. The files in tests/fuzz/inputs/NAME come on top.
  Inputs (*seeds)();
  /// Takes any bytes, and aborts on a broken promise. Returns whether the reader accepted them.
  bool (*run)(std::string_view bytes);
};

std::span<const Fuzzer> fuzzers();

/// Aborts unless the promise holds. `detail` is printed with it.
void require(bool holds, std::string_view promise, std::string_view detail = {});

/// Each finding has a rule and a message, and its place and its fix lie in `source`.
void requireSound(const Findings& findings, const SourceText& source);

/// The bytes of the files in and below folders of the checkout, by path. No `endings` means all files.
Inputs filesIn(std::initializer_list<std::string_view> folders,
               std::initializer_list<std::string_view> endings = {});

/// What the readers see. It is in memory, so that no path in an input can reach the machine's files.
os::Files& files();

/// Puts a file there, and returns its absolute path.
std::string scratchFile(std::string_view name, std::string_view bytes);

}  // namespace fx::fuzz
