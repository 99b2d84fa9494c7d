#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

namespace fx::gate {

/// Guesses where a new input was before it was moved or converted.
class FormerNames {
 public:
  /// `vanished` are the inputs that have a baseline and are gone.
  explicit FormerNames(std::span<const std::string> vanished);

  /// Among those with the file name of `path` but for the extension, the one whose path ends most like it.
  std::optional<std::string> of(const std::string& path) const;

 private:
  /// By the path without its extension, spelt backwards, so that those with a common ending are neighbours.
  std::map<std::string, std::string> byEnding_;
};

}  // namespace fx::gate
