#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/shader/read/shader_file.h"

/// The rewrites that take a file from Creator 2 to Creator 3.8. They are edits to its text, so that the
/// author gets a small diff. Nothing here checks the result; `migrate` does.
namespace fx::shader {

/// The file's text for Creator 3.8. The log gets what the user must know of it. Throws `OverLimit`.
std::string rewritten(const ShaderFile& file, DiagnosticLog& log);

/// The edits of one migration. The steps all give spans of the original text, in any order, and nothing moves
/// until `applied`. Passes can share YAML through an anchor, so the same edit may be given many times. The
/// text must outlive them.
class PendingEdits {
 public:
  explicit PendingEdits(std::string_view text) : text_(text) {}

  /// A line feed in `with` becomes the text's own line end. Of two edits that overlap, the one that starts
  /// first is made; of two that start together the longer, or else the first given.
  void replace(Span span, std::string_view with);

  /// Before any replacement that starts there. Giving the same again adds nothing.
  void insert(std::uint32_t offset, std::string_view addition);

  /// `span` as it reads with the edits inside it.
  std::string applied(Span span) const;

  /// Replaces `span` together with the edits inside it. `with` is taken as it is, since it comes from
  /// `applied`.
  void overwrite(Span span, std::string with);

  /// Where the replacements take a comment away with them. In `yaml`, `#` starts one too.
  std::vector<Span> lostComments(Span yaml) const;

  std::string_view text() const { return text_; }
  std::uint32_t lineStart(std::uint32_t offset) const;
  /// Before the line end.
  std::uint32_t lineEnd(std::uint32_t offset) const;
  /// The blanks that bring a new line to the column of `offset`.
  std::string indentTo(std::uint32_t offset) const;

 private:
  struct Entry {
    std::string before;
    std::uint32_t length = 0;
    std::string with;
  };

  std::string withOwnLineEnds(std::string_view addition) const;

  std::string_view text_;
  bool crlf_ = text_.find("\r\n") != std::string_view::npos;
  std::map<std::uint32_t, Entry> edits_;
};

inline constexpr std::string_view kSpriteSampler = "cc_spriteTexture";

/// The new spelling of each word that changed.
using Renames = std::map<std::string_view, std::string>;

/// The names of the `vec3` uniforms that became `vec4`.
using WidenedUniforms = std::set<std::string_view>;

/// The first step: includes, macros, names, inputs and outputs.
Renames rewritePrograms(const ShaderFile& file, PendingEdits& edits, DiagnosticLog& log);

/// The second: gives uniform blocks their semicolon, a legal name and a layout without gaps.
WidenedUniforms rewriteBlocks(const ShaderFile& file, PendingEdits& edits, DiagnosticLog& log);

/// The third: writes out the defaults that differ, renames keys and values, and takes out the properties that
/// have no uniform.
void rewriteYaml(const ShaderFile& file, const Renames& renames, const WidenedUniforms& widened,
                 PendingEdits& edits, DiagnosticLog& log);

/// From the start of `first` to the end of `last`.
inline Span spanOver(const Token& first, const Token& last) {
  return {first.origin.span.offset, last.origin.span.end() - first.origin.span.offset};
}

}  // namespace fx::shader
