#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fx::replay {

/// Guesses where a new input was before it was moved.
class FormerNames {
 public:
  /// `vanished` are the inputs that have a baseline and are gone.
  explicit FormerNames(std::span<const std::string> vanished);

  /// Among those with the file name of `path`, the one whose path ends most like it.
  std::optional<std::string> of(const std::string& path) const;

 private:
  /// Each spelt backwards, and sorted, so that paths with a common ending are neighbours.
  std::vector<std::string> backwards_;
};

}  // namespace fx::replay
