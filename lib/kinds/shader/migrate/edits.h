#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/source.h"

namespace fx::shader {

/// Replacements in a text, which leave all else as it is. The text must outlive them.
class Edits {
 public:
  explicit Edits(std::string_view text) : text_(text) {}

  /// A line feed in `with` becomes the text's own line end. Of two edits that overlap, the one that starts
  /// first is made, and of two of one span the first given.
  void replace(Span span, std::string_view with);

  /// Before any replacement that starts there. Giving the same again adds nothing.
  void insert(std::uint32_t offset, std::string_view addition);

  /// `span` as it reads with the edits inside it.
  std::string applied(Span span) const;

  /// Replaces `span` together with the edits inside it.
  void overwrite(Span span, std::string with);

  std::string_view text() const { return text_; }
  std::uint32_t lineStart(std::uint32_t offset) const;
  /// Before the line end.
  std::uint32_t lineEnd(std::uint32_t offset) const;
  /// The blanks that bring a new line to the column of `offset`.
  std::string indentTo(std::uint32_t offset) const;

 private:
  struct Edit {
    std::string before;
    std::uint32_t length = 0;
    std::string with;
  };

  std::string withOwnLineEnds(std::string_view addition) const;

  std::string_view text_;
  bool crlf_ = text_.find("\r\n") != std::string_view::npos;
  std::map<std::uint32_t, Edit> edits_;
};

}  // namespace fx::shader
