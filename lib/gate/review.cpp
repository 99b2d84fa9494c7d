#include "gate/review.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fingerprint.h"
#include "base/utf8.h"
#include "gate/impression.h"
#include "gate/wording.h"

namespace fx::gate {
namespace {

Breakage breakageOf(const Asset& before, const Asset& after, const FilePair& files) {
  const auto fails = [](const Asset& side) {
    return side.isUnreadable() || side.kind->compare(side, side, {}).cause == Cause::Unreadable;
  };
  if (before.isBaseline || after.isBaseline || !fails(before)) return Breakage::None;
  if (!fails(after)) return Breakage::Repaired;
  return hasSameBytes(*before.workspace, *after.workspace, files) ? Breakage::Untouched : Breakage::None;
}

std::optional<Asset> lenderFor(const Asset& baseline, const Asset& asset, const DiffOptions& options) {
  const auto suits = [&](const Asset& lender) {
    return !baseline.kind->preview(baseline, &lender).lacksTexture;
  };
  if (!options.formersOf || !baseline.isBaseline || asset.isBaseline || suits(asset)) return std::nullopt;
  for (Asset& former : options.formersOf(asset, baseline)) {
    if (former.kind == asset.kind && former.part == asset.part && suits(former)) return std::move(former);
  }
  return std::nullopt;
}

void describeParticles(DiffResult& result) {
  Comparison& comparison = result.comparison;
  const auto [was, now] = result.previews();
  const bool ofOneSeed = comparison.look && comparison.look->ofShippedSeeds;
  std::optional<Impressions> impressions = ofOneSeed ? impressionsOf(was, now, 1) : impressionsOf(was, now);
  if (!impressions) return;
  result.lacksTexture = now.lacksTexture;
  // A baseline borrows its textures, so it seems to lack the one that has gone.
  if (now.lacksTexture && result.assets[0].value().isBaseline &&
      std::ranges::count(comparison.parameters, "texture", &ParameterChange::name) > 0)
    impressions->lacksTexture[0] = false;
  const Description description = describe(*impressions);
  result.looksAlike = description.weight == 0 && comparison.noticed == 0;
  if (description.isNoticeable()) {
    comparison.noticed =
        std::max(comparison.noticed, std::min(description.weight * measure::kNoticeableDeviation, 1.0));
  } else if (comparison.visibility < measure::kNegligibleDeviation) {
    // Far more seeds have shown nothing, so a small difference among these few is chance.
    return;
  }
  comparison.seen += (comparison.seen.empty() || description.words.empty() ? "" : "; ") + description.words;
}

}  // namespace

bool hasSameBytes(const Workspace& before, const Workspace& after, const FilePair& files) {
  if (!files.before || !files.after) return false;
  const Result<std::string> was = before.files().peek(files.before->absolute);
  const Result<std::string> now = after.files().peek(files.after->absolute);
  return was && now && now->size() < limits::kFileBytes && *was == *now;
}

void review(DiffResult& result, const DiffOptions& options) {
  const auto& [before, after] = result.assets;
  if (!before || !after) {
    const std::optional<Asset>& only = before ? before : after;
    if (only && only->part.empty() && !only->source().text.empty())
      result.content = fingerprint(only->source().text);
    return;
  }
  const Comparison& comparison = result.comparison;
  result.edited =
      comparison.cause == Cause::File || (after->part.empty() && !before->isBaseline && !after->isBaseline &&
                                          before->source().text != after->source().text);
  if (options.ports && !after->isBaseline) result.porting = judgePort(*before, *after, comparison);
  if (comparison.cause == Cause::Unreadable) {
    if (!options.ports) result.breakage = breakageOf(*before, *after, result.files);
    return;
  }
  if (comparison.verdict != Verdict::Changed || before->kind != after->kind) return;
  if (std::ranges::count(comparison.parameters, "texture", &ParameterChange::name) > 0)
    result.lender = lenderFor(*before, *after, options);
  if (after->kind->traits.isOneEffect) describeParticles(result);
}

void addSight(Comparison& comparison, const SourceText& baseline, const Asset& asset) {
  // The baseline's effect would be played by today's simulator too.
  if (comparison.verdict != Verdict::Changed || comparison.cause >= Cause::Simulator ||
      !asset.kind->traits.isOneEffect)
    return;
  Asset stored = asset;
  stored.parsed = std::make_shared<const ParsedFile>(ParsedFile{.source = baseline});
  stored.isBaseline = true;
  DiffResult result{.comparison = std::move(comparison), .assets = {std::move(stored), asset}};
  describeParticles(result);
  comparison = std::move(result.comparison);
}

void findTwins(std::vector<DiffResult>& results) {
  std::multimap<std::uint64_t, DiffResult*> removed;
  for (DiffResult& result : results) {
    if (result.content != 0 && result.comparison.verdict == Verdict::Removed)
      removed.emplace(result.content, &result);
  }
  for (DiffResult& result : results) {
    const auto former = removed.lower_bound(result.content);
    if (result.comparison.verdict != Verdict::Added || former == removed.end() ||
        former->first != result.content)
      continue;
    result.twin = former->second->name();
    former->second->twin = result.name();
    removed.erase(former);
  }
}

std::array<Preview, 2> DiffResult::previews() const {
  const auto previewOf = [](const std::optional<Asset>& asset, const std::optional<Asset>& other) {
    return asset ? asset->kind->preview(*asset, other ? &*other : nullptr) : Preview();
  };
  std::array sides{previewOf(assets[0], lender ? lender : assets[1]), previewOf(assets[1], assets[0])};
  double seconds = std::max(sides[0].seconds(), sides[1].seconds());
  // The comparison may have gone past the usual replay to find its first difference.
  if (comparison.frameStep == 1 && comparison.firstFrame > seconds * sides[0].fps())
    seconds = std::max(seconds, static_cast<double>(comparison.after.size()) / sides[0].fps());
  for (Preview& side : sides) {
    // A dump has no more frames than it has.
    if (!side.playback || side.illustration || side.materials.empty()) continue;
    const auto frames = static_cast<std::uint32_t>(std::ceil(seconds * side.fps() - 1e-6));
    if (!side.playback->source->refusalOfRuns(1, frames)) side.playback->settings.frames = frames;
  }
  return sides;
}

std::string_view DiffResult::label() const {
  if (porting) return kReadinessNames.of(porting->readiness());
  if (breakage != Breakage::None) return breakage == Breakage::Untouched ? "broken" : "repaired";
  return kVerdictNames.of(comparison.verdict);
}

std::string sightInWords(const DiffResult& result) {
  const Comparison& comparison = result.comparison;
  if (result.breakage == Breakage::Repaired) return "it could not be played before, and now can";
  if (const Findings errors = errorsOf(comparison.findings); !errors.empty()) {
    const Finding& error = errors.back();
    return fmt::format("{}{}: {}",
                       result.breakage == Breakage::Untouched  ? "it was broken before, too"
                       : comparison.cause == Cause::Unreadable ? "it cannot be played"
                                                               : "it does not play rightly",
                       error.location.line == 0 ? "" : fmt::format(" (line {})", error.location.line),
                       error.message);
  }
  if (!result.twin.empty()) return "it has the same bytes as " + inQuotes(result.twin, 200);
  if (result.edited && comparison.verdict == Verdict::Identical && comparison.seen.empty())
    return sightInWords(Comparison{.cause = Cause::File});
  return sightInWords(comparison);
}

}  // namespace fx::gate
