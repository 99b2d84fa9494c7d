#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

/// Git as a program and not as a library, so that the user's own filters, such as Git LFS, apply.
namespace fx::os {

/// Runs git in a folder of the disk with an index of its own, so that the repository's index is never
/// touched.
class Git {
 public:
  /// `scratch` is a folder for that index and for git's streams.
  Git(std::string folder, std::string scratch) : folder_(std::move(folder)), scratch_(std::move(scratch)) {}

  /// Returns what it printed. A failure's message is git's own first line.
  Result<std::string> run(std::initializer_list<std::string> arguments, std::string_view input = {}) const;

 private:
  std::string folder_;
  std::string scratch_;
};

}  // namespace fx::os
