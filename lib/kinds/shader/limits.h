#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include "base/source.h"

namespace fx::shader {

inline constexpr std::size_t kMostSourceBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMostYamlValues = 100'000;
inline constexpr std::size_t kMostPasses = 64;
/// Of one stage, with its includes and macros expanded.
inline constexpr std::size_t kMostTokens = 500'000;
inline constexpr std::size_t kMostDeclarations = 2048;
inline constexpr std::size_t kMostStatementTokens = 8192;
inline constexpr std::size_t kMostStructMembers = 4096;
/// The tokens that one file may put through the preprocessor and the compiler, over all passes and variants.
inline constexpr std::size_t kMostWork = 50'000'000;

/// Leaves the depths of an expansion. Each entry point of the layer turns it into a `limit-exceeded` finding.
class OverLimit : public std::runtime_error {
 public:
  OverLimit(Span where, const std::string& message) : std::runtime_error(message), span(where) {}

  Span span;
};

/// Counts the work done for one file.
class WorkBudget {
 public:
  void spend(std::size_t tokens) {
    spent_ += tokens;
    if (spent_ > kMostWork) throw OverLimit({}, "the passes and their variants are too much code to compile");
  }

 private:
  std::size_t spent_ = 0;
};

}  // namespace fx::shader
