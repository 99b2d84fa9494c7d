#include "base/file_damage.h"

#include <algorithm>

#include "base/rules/reading.h"
#include "base/text.h"

namespace fx {

bool isLfsPointer(std::string_view text) {
  return text.starts_with("version https://git-lfs");
}

std::optional<MergeConflict> findMergeConflict(std::string_view text) {
  if (text.find(kConflictStart) == std::string_view::npos) return std::nullopt;
  std::optional<Span> first;
  std::string ours;
  bool inside = false;
  bool theirs = false;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size() - 1) + 1;
    const std::string_view line = text.substr(start, end - start);
    if (line.starts_with(kConflictStart) && line.substr(kConflictStart.size()).starts_with(' ')) {
      if (!first) first = Span{static_cast<std::uint32_t>(start), kConflictStart.size()};
      inside = true;
    } else if (inside && (line.starts_with("=======") || line.starts_with("|||||||"))) {
      theirs = true;
    } else if (inside && line.starts_with(kConflictEnd)) {
      inside = theirs = false;
    } else if (!theirs) {
      ours += line;
    }
    start = end;
  }
  if (!first) return std::nullopt;
  return MergeConflict{*first, std::move(ours)};
}

std::optional<Finding> findLostContent(const SourceText& source) {
  const std::string_view text = trimmed(source.text);
  if (isLfsPointer(text)) {
    return fileFinding(rules::kFileUnreadable, source.path,
                       "this is a Git LFS pointer, and not the file itself",
                       "run git lfs pull; in GitHub Actions, check out with lfs: true");
  }
  if (text.find_first_not_of('\0') == std::string_view::npos) {
    return fileFinding(rules::kSyntax, source.path,
                       text.empty() ? "the file is empty" : "the file holds nothing but zero bytes",
                       "restore it from version control");
  }
  // Taken for UTF-16 or for bytes, the characters of UTF-32 have zeros between them.
  std::string head(text.substr(0, 32));
  if (std::erase(head, '\0') >= 16 && head.find("<?xml") != std::string::npos)
    return fileFinding(rules::kSyntax, source.path, "the file is in UTF-32, which no engine reads",
                       "save it as UTF-8");
  return std::nullopt;
}

}  // namespace fx
