#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "base/source.h"

namespace fx {

/// Copies a text from front to back with some spans replaced. The tool edits a user's file this way instead
/// of writing it anew, so that its comments, layout and line ends stay byte for byte. The text must outlive
/// the splicer.
class TextSplicer {
 public:
  explicit TextSplicer(std::string_view text) : text_(text) {}

  /// Call in the order of the offsets. A span that starts inside the last one replaced is refused, since the
  /// bytes that it meant are gone. An empty span inserts.
  bool replace(Span span, std::string_view with) {
    if (span.offset < copied_) return false;
    result_.append(text_, copied_, span.offset - copied_).append(with);
    copied_ = span.end();
    return true;
  }

  /// The result, with the rest of the text.
  std::string finish() && {
    if (copied_ < text_.size()) result_.append(text_, copied_);
    return std::move(result_);
  }

 private:
  std::string_view text_;
  std::string result_;
  std::size_t copied_ = 0;
};

}  // namespace fx
