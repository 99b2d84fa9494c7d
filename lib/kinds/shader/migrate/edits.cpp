#include "kinds/shader/migrate/edits.h"

#include <algorithm>

namespace fx::shader {
namespace {

/// No edit needs to look further along a line than this.
constexpr std::uint32_t kLongestLine = 1024;

}  // namespace

std::string Edits::withOwnLineEnds(std::string_view addition) const {
  std::string result;
  for (const char c : addition) {
    if (c == '\n' && crlf_) result += '\r';
    result += c;
  }
  return result;
}

void Edits::replace(Span span, std::string_view with) {
  Edit& edit = edits_[span.offset];
  if (edit.length >= span.length) return;
  edit.length = span.length;
  edit.with = withOwnLineEnds(with);
}

void Edits::insert(std::uint32_t offset, std::string_view addition) {
  std::string& before = edits_[offset].before;
  const std::string own = withOwnLineEnds(addition);
  if (before.find(own) == std::string::npos) before += own;
}

std::string Edits::applied(Span span) const {
  std::string result;
  std::uint32_t at = span.offset;
  for (auto edit = edits_.lower_bound(at); edit != edits_.end() && edit->first < span.end(); ++edit) {
    if (edit->first < at) continue;
    result += text_.substr(at, edit->first - at);
    result += edit->second.before + edit->second.with;
    at = edit->first + edit->second.length;
  }
  if (at < span.end()) result += text_.substr(at, span.end() - at);
  return result;
}

void Edits::overwrite(Span span, std::string with) {
  edits_[span.offset] = {"", span.length, std::move(with)};
}

std::uint32_t Edits::lineStart(std::uint32_t offset) const {
  const std::uint32_t from = offset - std::min(offset, kLongestLine);
  const std::size_t last = text_.substr(from, offset - from).find_last_of("\r\n");
  return last == std::string_view::npos ? from : from + static_cast<std::uint32_t>(last) + 1;
}

std::uint32_t Edits::lineEnd(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::min(text_.find_first_of("\r\n", offset), text_.size()));
}

std::string Edits::indentTo(std::uint32_t offset) const {
  std::string indent(text_.substr(lineStart(offset), offset - lineStart(offset)));
  std::replace_if(
      indent.begin(), indent.end(), [](char c) { return c != '\t'; }, ' ');
  return indent;
}

}  // namespace fx::shader
