#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"

/// Running another program. Its streams are files and not pipes, so that neither side can block the other.
namespace fx::os {

struct Invocation {
  /// The program, which is looked up on the PATH, and its arguments. No shell sees them.
  std::vector<std::string> words;
  /// Changes to the environment; an empty value removes a variable.
  std::map<std::string, std::string> environment;
  /// The files that stand for the three standard streams. The last two are created.
  std::string input;
  std::string output;
  std::string errors;
};

/// Runs a program to its end, and returns its exit status.
Result<int> runProgram(const Invocation& invocation);

/// Starts a program that has no streams and outlives this process, whatever ends it.
Status startProgram(const std::vector<std::string>& words);

/// The path of NAME.exe in the first absolute folder of the PATH that has it.
std::optional<std::string> findOnWindowsPath(const std::string& name);

}  // namespace fx::os
