#include "gate/kind.h"

#include "base/rules/replay.h"
#include "gate/baseline_text.h"
#include "gate/convert/job.h"
#include "gate/live.h"
#include "measure/play.h"

namespace fx::gate {

Result<std::string> Kind::edit(const Asset& /*asset*/, std::span<const Edit> /*edits*/) const {
  return Error{"fxgate does not edit a " + std::string(traits.noun)};
}

Panel Kind::panel(const Asset& /*asset*/, const StageOptions& /*options*/) const {
  return {};
}

OrFindings<std::unique_ptr<Stage>> Kind::stage(const Asset& asset, const StageOptions& /*options*/) const {
  return Findings{
      fileFinding(rules::kReplayUnsupported, asset.file.path, "the editor cannot play this kind of file")};
}

OrFindings<measure::Playback> Kind::open(const Asset& asset) const {
  return Findings{
      fileFinding(rules::kReplayUnsupported, asset.file.path, "this kind of file shows no particles")};
}

OrFindings<std::vector<NamedHash>> Kind::hashes(const Asset& asset) const {
  const OrFindings<measure::Playback> playback = open(asset);
  if (!playback) return playback.error();
  const OrFinding<std::uint64_t> value = measure::hashReplay(*playback->source, playback->settings);
  if (!value) return Findings{value.error()};
  return std::vector<NamedHash>{{.value = *value}};
}

Comparison Kind::compare(const Asset& before, const Asset& after, const CompareOptions& options) const {
  if (before.isBaseline && after.isBaseline) return compareBaselines(before.source(), after.source());
  if (before.isBaseline) return check(before.source(), after);
  return after.isBaseline ? compareWithBaseline(before, after.source())
                          : compareAssets(before, after, options);
}

Comparison Kind::compareWithBaseline(const Asset& before, const SourceText& after) const {
  Comparison comparison = check(after, before);
  std::swap(comparison.before, comparison.after);
  for (auto* changes : {&comparison.parameters, &comparison.edits}) {
    for (ParameterChange& change : *changes) std::swap(change.before, change.after);
  }
  if (!comparison.notesAndFigures().empty())
    comparison.notes.emplace_back("these notes take the baseline as the earlier side");
  return comparison;
}

Comparison Kind::compareBaselines(const SourceText& before, const SourceText& after) const {
  BaselineReader one(before, baselineKind(before), UINT32_MAX);
  BaselineReader other(after, baselineKind(before), UINT32_MAX);
  bool same = true;
  for (bool more = true; more && same;) {
    more = one.nextLine();
    same = more == other.nextLine() && one.restOfLine() == other.restOfLine();
  }
  for (const BaselineReader* reader : {&one, &other}) {
    if (const auto& fault = reader->fault()) return unreadable({*fault});
  }
  return {.verdict = same ? Verdict::Identical : Verdict::Changed};
}

void Kind::port(const Asset& /*before*/, const Asset& /*after*/, const Comparison& comparison,
                Porting& porting) const {
  if (comparison.visibility < measure::kNoticeableDeviation) return;
  porting.obstacles.push_back(
      obstacleCalled("look", std::string(measure::visibilityInWords(comparison.visibility))));
}

OrFindings<measure::Cost> Kind::cost(const Asset& asset, std::uint32_t seeds) const {
  const OrFindings<measure::Playback> playback = open(asset);
  if (!playback) return playback.error();
  return orFindings(measure::measureCost(*playback->source, playback->settings,
                                         project::screenOf(asset.settings().profile), seeds));
}

OrFindings<measure::Table> Kind::perFrame(const Asset& asset, std::uint32_t seeds) const {
  const OrFindings<measure::Playback> playback = open(asset);
  if (!playback) return playback.error();
  return orFindings(measure::frameStatistics(*playback->source, playback->settings, seeds));
}

std::unique_ptr<convert::Job> Kind::migrate(const Asset& /*asset*/, convert::Batch& /*batch*/) const {
  return nullptr;
}

std::unique_ptr<convert::Job> Kind::exportPlist(const Asset& /*asset*/, convert::Batch& /*batch*/) const {
  return nullptr;
}

}  // namespace fx::gate
