#include "gate/fixes.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text_splicer.h"
#include "base/utf8.h"
#include "gate/kind.h"
#include "gate/patch.h"

namespace fx::gate {

FixedText withFixes(const SourceText& source, std::vector<const Fix*> fixes) {
  std::stable_sort(fixes.begin(), fixes.end(),
                   [](const Fix* a, const Fix* b) { return a->span.offset < b->span.offset; });
  FixedText edit;
  TextSplicer splicer(source.text);
  for (const Fix* fix : fixes) {
    if (source.at(fix->span) == fix->replacement || !splicer.replace(fix->span, fix->replacement)) continue;
    ++edit.count;
    edit.keepsLook &= fix->keepsLook;
  }
  edit.text = std::move(splicer).finish();
  return edit;
}

Result<std::string> fixedBytes(const Asset& asset, const Finding& finding) {
  if (!finding.fix) return asset.kind->edit(asset, finding.remedy);
  return encodeLike(asset.source(), withFixes(asset.source(), {&*finding.fix}).text);
}

std::string patchOf(const os::Files& files, const project::InputFile& file, const SourceText& original,
                    std::string_view text) {
  const std::string path = files.shown(file.absolute);
  if (original.encoding == Encoding::Binary)
    return fmt::format("Binary files a/{0} and b/{0} differ\n", printable(path));
  const std::string marks = original.encoding == Encoding::Utf8 ? original.byteOrderMarks : "";
  return unifiedDiff(path, marks + original.text, marks + std::string(text));
}

Status rewrite(os::Files& files, const project::InputFile& file, const SourceText& original,
               std::string_view text) {
  if (const std::string obstacle = files.obstacleToChange(file.absolute); !obstacle.empty())
    return Error{"the file is not fixed, because it " + obstacle};
  const std::string expected = encodeLike(original, original.text);
  const auto bytes = files.peek(file.absolute, expected.size() + 1);
  if (!bytes || *bytes != expected) {
    return Error{"the file has changed meanwhile, or holds broken UTF-16 that an edit would lose"};
  }
  return files.change(file.absolute, encodeLike(original, text));
}

}  // namespace fx::gate
