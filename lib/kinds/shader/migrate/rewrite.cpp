#include "kinds/shader/migrate/rewrite.h"

#include <algorithm>

#include "base/rules/convert.h"
#include "base/text_splicer.h"

namespace fx::shader {
namespace {

/// No edit needs to look further back along a line than this. It keeps a file of one long line from taking
/// quadratic time.
constexpr std::uint32_t kLongestLine = 1024;

}  // namespace

std::string PendingEdits::withOwnLineEnds(std::string_view addition) const {
  std::string result;
  for (const char c : addition) {
    if (c == '\n' && crlf_) result += '\r';
    result += c;
  }
  return result;
}

void PendingEdits::replace(Span span, std::string_view with) {
  Entry& edit = edits_[span.offset];
  if (edit.length >= span.length) return;
  edit.length = span.length;
  edit.with = withOwnLineEnds(with);
}

void PendingEdits::insert(std::uint32_t offset, std::string_view addition) {
  std::string& before = edits_[offset].before;
  const std::string own = withOwnLineEnds(addition);
  if (before.find(own) == std::string::npos) before += own;
}

std::string PendingEdits::applied(Span span) const {
  TextSplicer splicer(text_.substr(span.offset, span.length));
  for (auto at = edits_.lower_bound(span.offset); at != edits_.end() && at->first < span.end(); ++at) {
    const auto& [offset, edit] = *at;
    splicer.replace({offset - span.offset, edit.length}, edit.before + edit.with);
  }
  return std::move(splicer).finish();
}

void PendingEdits::overwrite(Span span, std::string with) {
  edits_[span.offset] = {"", span.length, std::move(with)};
}

std::vector<Span> PendingEdits::lostComments(Span yaml) const {
  std::vector<Span> lost;
  for (const auto& [offset, edit] : edits_) {
    const std::string_view old = text_.substr(offset, edit.length);
    const bool inYaml = offset >= yaml.offset && offset < yaml.end();
    const std::size_t start = std::min(old.find("//"), old.find(inYaml ? "#" : "/*"));
    if (start == std::string_view::npos) continue;
    const std::string_view comment = old.substr(start, old.find_first_of("\r\n", start) - start);
    if (comment.size() > 2 && edit.with.find(comment) == std::string::npos)
      lost.push_back(
          {offset + static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(comment.size())});
  }
  return lost;
}

std::uint32_t PendingEdits::lineStart(std::uint32_t offset) const {
  const std::uint32_t from = offset - std::min(offset, kLongestLine);
  const std::size_t last = text_.substr(from, offset - from).find_last_of("\r\n");
  return last == std::string_view::npos ? from : from + static_cast<std::uint32_t>(last) + 1;
}

std::uint32_t PendingEdits::lineEnd(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::min(text_.find_first_of("\r\n", offset), text_.size()));
}

std::string PendingEdits::indentTo(std::uint32_t offset) const {
  std::string indent(text_.substr(lineStart(offset), offset - lineStart(offset)));
  std::replace_if(
      indent.begin(), indent.end(), [](char c) { return c != '\t'; }, ' ');
  return indent;
}

std::string rewritten(const ShaderFile& file, DiagnosticLog& log) {
  const std::string& text = file.source->text;
  PendingEdits edits(text);
  const Renames renames = rewritePrograms(file, edits, log);
  const WidenedUniforms widened = rewriteBlocks(file, edits, log);
  rewriteYaml(file, renames, widened, edits, log);
  for (const Span comment : edits.lostComments(file.blocks.yaml))
    log.add(rules::kConversionLoss,
            {{comment}, "comment", "this comment is left out, with the words around it"});
  return edits.applied({0, static_cast<std::uint32_t>(text.size())});
}

}  // namespace fx::shader
