#pragma once

#include <functional>
#include <string>

#include "gate/diff.h"

/// A diff for someone who reviews a pull request, and has read neither the files nor the manual.
namespace fx::report {

/// So many of the first results of a comment should have one.
inline constexpr std::size_t kMostAnimations = 20;

/// The indices of the results that a comment lists, in its order.
std::vector<std::size_t> listedInComment(const gate::Diff& diff);

struct CommentOptions {
  gate::Allowed allowed;
  /// The address of each result's animation, or none at all. Empty where there is none.
  std::vector<std::string> animations;
  /// A path as the repository has it.
  std::function<std::string(const std::string&)> inRepository;
  std::size_t mostBytes = SIZE_MAX;
  unsigned jobs = 1;
};

/// Markdown. The results that differ must have kept their assets, since their costs are measured here.
std::string diffAsComment(const gate::Diff& diff, const CommentOptions& options);

}  // namespace fx::report
