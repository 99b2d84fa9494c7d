#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/finding.h"

/// What version control or a crash leaves in place of a file. A parser would blame the syntax, or take the
/// file for one that is none of our business, so every reader asks here for the real cause.
namespace fx {

/// Whether `text` starts as the stub that a checkout without Git LFS has for a large file.
bool isLfsPointer(std::string_view text);

/// The first and the last line of a conflict start with these.
inline constexpr std::string_view kConflictStart = "<<<<<<<";
inline constexpr std::string_view kConflictEnd = ">>>>>>>";

inline constexpr const char* kConflictMessage = "the file holds an unresolved merge conflict";
inline constexpr const char* kConflictHelp = "finish the merge";

struct MergeConflict {
  /// Of the first marker.
  Span span;
  /// The text with each conflict decided for its first side, from which the kind of file can still be told.
  std::string ours;
};

/// Only a marker as Git writes it counts: at the start of a line, and followed by a space.
std::optional<MergeConflict> findMergeConflict(std::string_view text);

/// A finding if nothing of the content can be seen: a Git LFS pointer, an empty or zeroed file, or UTF-32.
std::optional<Finding> findLostContent(const SourceText& source);

}  // namespace fx
