#include "gate/diff.h"

#include <algorithm>
#include <map>

#include "gate/wording.h"

namespace fx::gate {
namespace {

std::vector<Asset> loadSide(const Workspace& workspace, const std::optional<project::InputFile>& file,
                            const std::optional<project::InputFile>& home) {
  std::vector<Asset> assets = file ? loadOverridden(workspace, *file) : std::vector<Asset>();
  for (Asset& asset : assets) {
    // A table is still to be read, from where it really lies, and has no textures.
    if (!home || asset.parsed->syntax == Syntax::Table) continue;
    asset.file.absolute = home->absolute;
    asset.file.inProject = home->inProject;
  }
  return assets;
}

Comparison compareSides(const std::optional<Asset>& before, const std::optional<Asset>& after,
                        const CompareOptions& options) {
  if (!after) return {.verdict = Verdict::Removed};
  if (!before)
    return {.verdict = Verdict::Added,
            .findings = after->isBaseline ? Findings() : after->kind->loadErrors(*after)};
  if (before->kind != after->kind)
    return {.verdict = Verdict::Changed, .notes = {"the files are of different kinds"}};
  return after->kind->compare(*before, *after, options);
}

/// Assets pair up by the names of their parts. Two files with one asset each are compared whatever those are
/// called.
std::vector<DiffResult> diffPair(const Workspace& before, const Workspace& after, const FilePair& files,
                                 const DiffOptions& options) {
  const std::array sides{loadSide(before, files.before, files.home),
                         loadSide(after, files.after, files.home)};
  const bool oneEach = sides[0].size() == 1 && sides[1].size() == 1;
  std::map<std::string, std::array<std::optional<Asset>, 2>> byPart;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    for (const Asset& asset : sides[side]) byPart[oneEach ? sides[1][0].part : asset.part][side] = asset;
  }
  std::vector<DiffResult> results;
  for (auto& [part, assets] : byPart) {
    DiffResult& result =
        results.emplace_back(DiffResult{files, part, compareSides(assets[0], assets[1], options.compare)});
    if (options.keepsAssets) result.assets = std::move(assets);
    if (files.before && files.after && (sides[0].empty() || sides[1].empty())) {
      result.comparison.notes.emplace_back(sides[1].empty()
                                               ? "the second file is no effect, baseline or frame dump"
                                               : "the first file is no effect, baseline or frame dump");
    }
  }
  return results;
}

}  // namespace

Diff diffPairs(const Workspace& before, const Workspace& after, std::span<const FilePair> pairs,
               const DiffOptions& options) {
  Diff diff;
  os::mapInOrder(
      pairs.size(), after.settings().jobs,
      [&](std::size_t i) { return diffPair(before, after, pairs[i], options); },
      [&](std::size_t i, std::vector<DiffResult> results) {
        tell(options.progress, i + 1, pairs.size());
        diff.skipped += results.empty() ? 1 : 0;
        for (DiffResult& result : results) {
          if (options.keepsAssets && !options.keepsAssets(result.comparison)) result.assets = {};
          diff.results.push_back(std::move(result));
        }
      });
  std::stable_sort(diff.results.begin(), diff.results.end(), [](const DiffResult& a, const DiffResult& b) {
    return isWorse(a.comparison, b.comparison);
  });
  return diff;
}

}  // namespace fx::gate
