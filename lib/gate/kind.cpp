#include "gate/kind.h"

#include "base/rules/replay.h"
#include "gate/baseline_text.h"
#include "measure/play.h"
#include "measure/table.h"

namespace fx::gate {

Comparison unreadable(Findings findings) {
  return {.verdict = Verdict::Changed, .cause = Cause::Unreadable, .findings = std::move(findings)};
}

Findings errorsOf(const project::Input& input) {
  return fx::errorsOf(input.content.findings);
}

OrFindings<measure::Playback> Kind::open(const Subject& subject) const {
  return Findings{
      fileFinding(rules::kReplayUnsupported, subject.path(), "this kind of file shows no particles")};
}

OrFindings<std::vector<NamedHash>> Kind::hashes(const Subject& subject) const {
  const OrFindings<measure::Playback> playback = open(subject);
  if (!playback) return playback.error();
  const OrFinding<std::uint64_t> value = measure::hashReplay(*playback->source, playback->settings);
  if (!value) return Findings{value.error()};
  return std::vector<NamedHash>{{.value = *value}};
}

Comparison Kind::compareWithBaseline(const Subject& before, const SourceText& after) const {
  Comparison comparison = check(after, before);
  std::swap(comparison.before, comparison.after);
  for (ParameterChange& change : comparison.parameters) std::swap(change.before, change.after);
  if (!comparison.notes.empty())
    comparison.notes.emplace_back("these notes take the baseline as the earlier side");
  return comparison;
}

Comparison Kind::compareBaselines(const SourceText& before, const SourceText& after) const {
  BaselineReader one(before, baselineKind(before));
  BaselineReader other(after, baselineKind(before));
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

OrFindings<measure::Cost> Kind::cost(const Subject& subject, std::uint32_t seeds) const {
  const OrFindings<measure::Playback> playback = open(subject);
  if (!playback) return playback.error();
  return orFindings(measure::measureCost(*playback->source, playback->settings, seeds));
}

OrFindings<measure::Table> Kind::perFrame(const Subject& subject, std::uint32_t seeds) const {
  const OrFindings<measure::Playback> playback = open(subject);
  if (!playback) return playback.error();
  return orFindings(measure::frameStatistics(*playback->source, playback->settings, seeds));
}

OrFindings<measure::Table> Kind::events(const Subject& /*subject*/) const {
  return measure::Table{};
}

}  // namespace fx::gate
