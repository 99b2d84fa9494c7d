#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/finding.h"

/// What version control or a crash leaves in place of a file.
namespace fx::project {

struct MergeConflict {
  /// Of the first marker.
  Span span;
  /// The text with each conflict decided for its first side.
  std::string ours;
};

std::optional<MergeConflict> findMergeConflict(std::string_view text);

/// A finding if nothing of the content can be seen: a Git LFS pointer, an empty or zeroed file, or UTF-32.
std::optional<Finding> findLostContent(const SourceText& source);

}  // namespace fx::project
