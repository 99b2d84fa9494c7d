#include "gate/diff.h"

#include <algorithm>
#include <map>

#include "base/rules/lint.h"
#include "formats/creator/particles_2d.h"
#include "gate/review.h"
#include "gate/wording.h"

namespace fx::gate {
namespace {

/// What two files gave.
struct PairResults {
  std::vector<DiffResult> results;
  bool doubtful = false;
  bool partlyCompared = false;
};

/// Both sides are played by one engine, so that a copy which lies outside the game is compared for its edits.
FilePair inOneGame(FilePair files) {
  std::shared_ptr<const project::Game> game;
  for (const auto* file : {&files.before, &files.after, &files.home}) {
    if (*file && (*file)->game) game = (*file)->game;
  }
  for (auto* file : {&files.before, &files.after}) {
    if (!*file || !game) continue;
    project::Game own = (*file)->game && !files.home ? *(*file)->game : *game;
    own.target = game->target;
    (*file)->game = std::make_shared<const project::Game>(std::move(own));
  }
  return files;
}

/// What is ours on one side is expected to be on the other, or an emptied effect would pass for a removed
/// one.
std::array<Loaded, 2> loadSides(const Workspace& before, const Workspace& after, const FilePair& files) {
  const auto load = [&](std::size_t side, bool expected) {
    const Workspace& workspace = side == 0 ? before : after;
    std::optional<project::InputFile> file = side == 0 ? files.before : files.after;
    if (file && files.home) file->home = files.home->absolute;
    if (!file) return Loaded();
    if (files.partBaselines[side].empty()) return loadOverridden(workspace, *file, expected);
    Loaded loaded;
    for (const auto& [part, baseline] : files.partBaselines[side]) {
      if (!file->parts.empty() && std::ranges::count(file->parts, part) == 0) continue;
      for (Asset& asset : workspace.load(baseline)) loaded.assets.emplace_back(std::move(asset)).part = part;
    }
    return loaded;
  };
  std::array sides{load(0, false), Loaded()};
  sides[1] = load(1, !sides[0].assets.empty());
  if (sides[0].assets.empty() && !sides[1].assets.empty()) sides[0] = load(0, true);
  for (Loaded& side : sides) {
    for (Asset& asset : side.assets) {
      // A table is still to be read, from where it really lies, and has no textures.
      if (!files.home || asset.parsed->syntax == Syntax::Table) continue;
      asset.file.absolute = files.home->absolute;
      asset.file.inProject = files.home->inProject;
      asset.file.game = files.home->game;
    }
  }
  return sides;
}

Comparison compareSides(const std::optional<Asset>& before, const std::optional<Asset>& after,
                        const CompareOptions& options) {
  // What cannot be seen has no kind to speak of. It may be a folder, so it is not known to be removed either.
  Findings unseen;
  for (const std::optional<Asset>* side : {&before, &after}) {
    if (*side && (*side)->isUnreadable())
      unseen.insert(unseen.end(), (*side)->parsed->findings.begin(), (*side)->parsed->findings.end());
  }
  if (before && !unseen.empty() && (after || !before->file.obstacle.empty()))
    return unreadable(std::move(unseen));
  if (!after) return {.verdict = Verdict::Removed};
  if (!before)
    return {.verdict = Verdict::Added,
            .findings = after->isBaseline ? Findings() : after->kind->loadErrors(*after)};
  if (before->kind != after->kind)
    return {.verdict = Verdict::Changed, .notes = {"the files are of different kinds"}};
  return after->kind->compare(*before, *after, options);
}

using AssetsByPart = std::map<std::string, std::array<std::optional<Asset>, 2>>;

/// Pairs the components that are left over by the ids of their nodes, under their new names.
void pairRenamed(AssetsByPart& byPart) {
  std::map<std::string, std::array<std::vector<std::string>, 2>> partsById;
  for (const auto& [part, assets] : byPart) {
    if (assets[0] && assets[1]) continue;
    const std::size_t side = assets[0] ? 0 : 1;
    const auto& component = assets[side]->parsed->component;
    if (component && !component->node->identity.empty())
      partsById[component->node->scope + component->node->identity][side].push_back(part);
  }
  for (const auto& [id, parts] : partsById) {
    if (parts[0].size() != 1 || parts[1].size() != 1) continue;
    byPart[parts[1][0]][0] = std::move(byPart[parts[0][0]][0]);
    byPart.erase(parts[0][0]);
  }
}

/// Assets pair up by the names of their parts. Two files with one asset each are compared whatever those are
/// called.
PairResults diffPair(const Workspace& before, const Workspace& after, const FilePair& files,
                     const DiffOptions& options) {
  auto [one, other] = loadSides(before, after, inOneGame(files));
  std::array sides{std::move(one.assets), std::move(other.assets)};
  // A file that cannot be read has not lost its parts.
  for (const std::size_t side : {0, 1}) {
    if (sides[side].size() != 1 || !sides[side][0].isUnreadable() || sides[1 - side].size() < 2) continue;
    sides[1 - side].resize(1);
    sides[1 - side][0].part.clear();
  }
  const bool oneEach = sides[0].size() == 1 && sides[1].size() == 1;
  AssetsByPart byPart;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    for (const Asset& asset : sides[side]) byPart[oneEach ? sides[1][0].part : asset.part][side] = asset;
  }
  pairRenamed(byPart);
  std::vector<DiffResult> results;
  for (auto& [part, assets] : byPart) {
    DiffResult& result =
        results.emplace_back(DiffResult{files, part, compareSides(assets[0], assets[1], options.compare)});
    for (const std::size_t side : {1, 0}) {
      if (assets[side] && !assets[side]->isBaseline) assets[side]->claim(result.comparison.findings);
    }
    if (!oneEach && assets[0] && assets[0]->part != part)
      result.comparison.notes.push_back("its address was " + assets[0]->part);
    result.kind = (assets[1] ? assets[1] : assets[0]).value().kind;
    result.assets = std::move(assets);
    review(result, options);
    if (files.before && files.after && part.empty() && (sides[0].empty() || sides[1].empty())) {
      result.comparison.notes.emplace_back(sides[1].empty()
                                               ? "the second file is no effect, baseline or frame dump"
                                               : "the first file is no effect, baseline or frame dump");
    }
  }
  const bool doubtful = results.empty() && (one.doubtful || other.doubtful);
  const bool holdsParticles =
      files.after && after.unpackerOf(files.after->path) != nullptr && !results.empty();
  const bool partlyCompared = holdsParticles && !options.ports &&
                              std::ranges::all_of(results,
                                                  [](const DiffResult& each) {
                                                    return each.comparison.verdict == Verdict::Identical &&
                                                           each.assets[0] && !each.assets[0]->isBaseline;
                                                  }) &&
                              !hasSameBytes(before, after, files);
  return {std::move(results), doubtful, partlyCompared};
}

/// A file that was fixed is compared again, so that the report says what is left.
PairResults diffAndFix(const Workspace& before, const Workspace& after, const FilePair& files,
                       const DiffOptions& options) {
  PairResults done = diffPair(before, after, files, options);
  if (!options.fixes || done.results.size() != 1) return done;
  DiffResult& result = done.results[0];
  const std::optional<Asset>& asset = result.assets[1];
  if (!asset || !result.porting || !result.porting->isFixable()) return done;
  if (const Status written = applyFixes(*asset, *result.porting); !written) {
    result.comparison.findings.push_back(
        fileFinding(rules::kFixFailed, files.path(), written.error().message));
    return done;
  }
  PairResults again = diffPair(before, after, files, options);
  for (const Obstacle& obstacle : result.porting->obstacles) {
    if (!obstacle.fixes.empty() && !again.results.empty()) again.results[0].fixed.push_back(obstacle.name);
  }
  return again;
}

/// What the change did not break comes after all that it did.
bool comesBefore(const DiffResult& a, const DiffResult& b) {
  const auto rank = [](const DiffResult& result) {
    const int place = result.comparison.verdict <= Verdict::Close ? 0
                      : result.breakage == Breakage::Untouched    ? 1
                      : result.breakage == Breakage::Repaired     ? 2
                                                                  : 3;
    return std::pair(result.porting ? result.porting->readiness() : Readiness::Fine, place);
  };
  return rank(a) != rank(b) ? rank(a) > rank(b) : isWorse(a.comparison, b.comparison);
}

}  // namespace

bool Allowed::passes(const DiffResult& result) const {
  if (result.breakage == Breakage::Untouched) return broken;
  // The errors of a repaired file are those that it had.
  if (result.breakage == Breakage::None && hasErrors(result.comparison.findings)) return false;
  return result.comparison.verdict <= Verdict::Close || verdicts.has(result.comparison.verdict);
}

Diff diffPairs(const Workspace& before, const Workspace& after, std::span<const FilePair> pairs,
               const DiffOptions& options) {
  Diff diff;
  std::vector<std::string> doubtful;
  os::mapInOrder(
      pairs.size(), after.settings().jobs,
      [&](std::size_t i) { return diffAndFix(before, after, pairs[i], options); },
      [&](std::size_t i, PairResults done) {
        tell(options.progress, i + 1, pairs.size());
        diff.skipped += done.results.empty() ? 1 : 0;
        if (done.partlyCompared) diff.partlyCompared.push_back(pairs[i].path());
        if (done.doubtful) doubtful.push_back(pairs[i].path());
        for (DiffResult& result : done.results) {
          if (!options.keepsAssets || !options.keepsAssets(result.comparison)) {
            result.assets = {};
            result.lender.reset();
          }
          diff.results.push_back(std::move(result));
        }
      },
      [&](std::size_t i) {
        return PairResults{{{pairs[i], "", unreadable({outOfMemory(pairs[i].path())})}}};
      });
  logDoubtful(after, doubtful);
  findTwins(diff.results);
  std::ranges::stable_sort(diff.results, comesBefore);
  return diff;
}

}  // namespace fx::gate
