#pragma once

#include <functional>
#include <string>

#include "gate/diff.h"

/// A diff for someone who reviews a pull request, and has read neither the files nor the manual.
namespace fx::report {

struct CommentOptions {
  gate::Allowed allowed;
  /// The address of the animation of each of the first results. Empty where there is none.
  std::vector<std::string> animations;
  /// A path as the repository has it.
  std::function<std::string(const std::string&)> inRepository;
  std::size_t mostBytes = SIZE_MAX;
  unsigned jobs = 1;
};

/// Markdown. The results that differ must have kept their assets, since their costs are measured here.
std::string diffAsComment(const gate::Diff& diff, const CommentOptions& options);

}  // namespace fx::report
