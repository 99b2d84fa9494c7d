#include "gate/patch.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

#include "base/utf8.h"

namespace fx::gate {
namespace {

constexpr std::size_t kContextLines = 3;

using Lines = std::vector<std::string_view>;

/// Each with its line feed.
Lines linesOf(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    lines.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return lines;
}

/// `removed` lines at `from` in the old text become `added` lines at `to` in the new one.
struct Change {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t removed = 0;
  std::size_t added = 0;
};

/// The smallest change that leads to an equal line again. Fixes are small and local, so this is as short as
/// a search of the whole file, and stays linear.
Change changeAt(const Lines& before, const Lines& after, std::size_t from, std::size_t to) {
  constexpr std::size_t kWidestSearch = 400;
  for (std::size_t total = 1; total <= kWidestSearch; ++total) {
    for (std::size_t removed = 0; removed <= total; ++removed) {
      const std::size_t i = from + removed;
      const std::size_t j = to + total - removed;
      if (i >= before.size() || j >= after.size() || before[i] != after[j]) continue;
      // One equal line may be chance, such as a plist's many zeros.
      const bool confirmed = i + 1 == before.size() || j + 1 == after.size() || before[i + 1] == after[j + 1];
      if (confirmed || total == 2 * removed) return {from, to, removed, total - removed};
    }
  }
  return {from, to, before.size() - from, after.size() - to};
}

std::vector<Change> changesBetween(const Lines& before, const Lines& after) {
  std::vector<Change> changes;
  for (std::size_t from = 0, to = 0; from < before.size() || to < after.size();) {
    const bool equal = from < before.size() && to < after.size() && before[from] == after[to];
    if (!equal) changes.push_back(changeAt(before, after, from, to));
    from += equal ? 1 : changes.back().removed;
    to += equal ? 1 : changes.back().added;
  }
  return changes;
}

/// Tabs and bytes of other code pages stay, or the patch would not apply.
std::string patchText(std::string_view raw) {
  std::string text;
  for (std::size_t offset = 0; offset < raw.size();) {
    const std::size_t start = offset;
    const char32_t c = nextCodePoint(raw, offset);
    const bool escaped = c != '\t' && needsEscape(c, text);
    text +=
        escaped ? fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c)) : raw.substr(start, offset - start);
  }
  if (startsLikeCommand(text)) text.replace(text.find(':'), 1, "\\u003a");
  return text;
}

void appendPatchLine(std::string& patch, char sign, std::string_view line) {
  const std::size_t ending = line.ends_with("\r\n") ? 2 : line.ends_with('\n') ? 1 : 0;
  patch += sign + patchText(line.substr(0, line.size() - ending));
  patch += ending > 0 ? line.substr(line.size() - ending) : "\n\\ No newline at end of file\n";
}

void appendHunk(std::string& patch, const Lines& before, const Lines& after,
                std::span<const Change> changes) {
  const Change& first = changes.front();
  const Change& last = changes.back();
  const std::size_t lead = std::min(kContextLines, first.from);
  const std::size_t trail = std::min(kContextLines, before.size() - last.from - last.removed);
  const std::size_t end = last.from + last.removed + trail;
  patch += fmt::format("@@ -{},{} +{},{} @@\n", first.from - lead + 1, end - (first.from - lead),
                       first.to - lead + 1, last.to + last.added + trail - (first.to - lead));
  std::size_t line = first.from - lead;
  for (const Change& change : changes) {
    while (line < change.from) appendPatchLine(patch, ' ', before[line++]);
    while (line < change.from + change.removed) appendPatchLine(patch, '-', before[line++]);
    for (std::size_t i = 0; i < change.added; ++i) appendPatchLine(patch, '+', after[change.to + i]);
  }
  while (line < end) appendPatchLine(patch, ' ', before[line++]);
}

}  // namespace

std::string unifiedDiff(std::string_view path, std::string_view before, std::string_view after) {
  const Lines oldLines = linesOf(before);
  const Lines newLines = linesOf(after);
  const std::vector<Change> changes = changesBetween(oldLines, newLines);
  if (changes.empty()) return {};
  // The tab ends a name that holds spaces.
  std::string patch = fmt::format("--- a/{0}\t\n+++ b/{0}\t\n", patchText(path));
  for (std::size_t first = 0, next = 1; first < changes.size(); ++next) {
    const Change& last = changes[next - 1];
    if (next < changes.size() && changes[next].from <= last.from + last.removed + 2 * kContextLines) continue;
    appendHunk(patch, oldLines, newLines, std::span(changes).subspan(first, next - first));
    first = next;
  }
  return patch;
}

}  // namespace fx::gate
