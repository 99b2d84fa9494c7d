#include "gate/gate.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "formats/origin.h"
#include "gate/describe.h"

namespace fx::gate {
namespace {

/// Points a finding at the first parameter that was edited, for the annotations of a pull request.
void placeAtEdit(Finding& finding, const EffectFile& file, const Comparison& comparison) {
  if (comparison.cause != Cause::File || !file.effect) return;
  const std::vector<Emitter>& emitters = file.effect->emitters;
  for (const ParameterChange& change : comparison.parameters) {
    if (change.name == "seed" || change.name == "rng") continue;
    const auto emitter = std::find_if(emitters.begin(), emitters.end(), [&](const Emitter& each) {
      return change.emitter.empty() || each.id == change.emitter;
    });
    if (emitter == emitters.end()) continue;
    const formats::Origin origin = formats::originOfChange(file, emitter - emitters.begin(), change.name);
    if (origin.span.length == 0) continue;
    // The line alone: a parameter may be spread over several keys, so an excerpt could mark the wrong one.
    finding.location = locate(file.source, origin.span);
    finding.location.excerpt.clear();
    finding.location.marked = {};
    return;
  }
}

std::string outdatedInWords(const Comparison& comparison) {
  std::string words = "it plays as its baseline says, though the file or the settings changed";
  if (!comparison.parameters.empty()) words += "; " + changeInWords(comparison.parameters.front());
  if (comparison.parameters.size() > 1)
    words += fmt::format("; and {} more", comparison.parameters.size() - 1);
  for (const std::string& note : comparison.notes) words += "; " + note;
  return words;
}

}  // namespace

Gate::Gate(const Kinds& kinds, const Conditions& conditions, const GatePolicy& policy)
    : kinds_(kinds), conditions_(conditions), policy_(policy), folder_(conditions.settings()) {}

GateResult Gate::pass(const project::InputFile& file, const FormerNames& formerNames) const {
  const project::Input input = project::loadInput(file, conditions_.settings());
  if (input.kind == project::InputKind::Other && folder_.has(file.inProject))
    return passOrphan(file.inProject);
  const Kind* kind = kinds_.of(input.kind);
  if (kind == nullptr) return {.path = file.path};
  GateResult result{.path = file.path, .kind = input.kind};
  if (!policy_.compares) return result;

  const Subject subject = conditions_.subject(input);
  const OrFinding<std::optional<SourceText>> baseline = folder_.read(file.inProject);
  const SourceText* previous = baseline && *baseline ? &**baseline : nullptr;
  Comparison comparison{.verdict = Verdict::Added};
  if (!baseline) {
    comparison = unreadable({baseline.error()});
  } else if (previous != nullptr) {
    comparison = kind->check(*previous, subject);
  } else if (input.kind == project::InputKind::Effect && !input.content.effect) {
    comparison = unreadable(errorsOf(input));
  }
  comparison.before = comparison.after = {};
  if (accepts(comparison)) {
    record(*kind, subject, previous, result);
    if (!result.findings.empty()) comparison = unreadable({});
  } else {
    result.findings = findingsOf(input, comparison);
    if (comparison.verdict == Verdict::Added) noteMove(*kind, subject, formerNames, result.findings.front());
  }
  result.comparison = std::move(comparison);
  return result;
}

bool Gate::accepts(const Comparison& comparison) const {
  if (comparison.verdict <= Verdict::Close)
    return comparison.stale && policy_.accepts.has(Verdict::Identical);
  // A baseline from a later release is not damaged, and must not be replaced by an older format.
  const auto isDamage = [](const Finding& finding) { return finding.rule == &rules::kBaselineDamaged; };
  return policy_.accepts.has(comparison.verdict) &&
         (comparison.cause != Cause::Unreadable ||
          std::all_of(comparison.findings.begin(), comparison.findings.end(), isDamage));
}

void Gate::record(const Kind& kind, const Subject& subject, const SourceText* previous,
                  GateResult& result) const {
  const OrFindings<std::string> text = kind.record(subject, previous);
  const std::string& inProject = subject.input.file.inProject;
  if (!text) {
    result.findings = text.error();
  } else if (text->size() > limits::kFileBytes) {
    result.findings.push_back(fileFinding(rules::kLimitExceeded, subject.path(),
                                          "its baseline would pass the file size limit of 32 MiB",
                                          "record fewer frames with --frames"));
  } else if (const Status written = folder_.write(inProject, *text); !written) {
    result.failure = written.error();
  } else {
    result.changedBaseline = folder_.shownPath(inProject);
  }
}

void Gate::noteMove(const Kind& kind, const Subject& subject, const FormerNames& formerNames,
                    Finding& missing) const {
  const std::optional<std::string> former = formerNames.of(subject.input.file.inProject);
  if (!former) return;
  const OrFinding<std::optional<SourceText>> baseline = folder_.read(*former);
  if (!baseline || !*baseline) return;
  const Comparison comparison = kind.check(**baseline, subject);
  if (comparison.cause == Cause::Unreadable) return;
  missing.message += comparison.verdict == Verdict::Identical
                         ? fmt::format("; it plays exactly as {} did", *former)
                         : fmt::format("; against {}, it is {}", *former, summaryOf(comparison));
  missing.help = "if it has replaced that, run replay-hash --update --prune";
}

Finding Gate::graded(Finding finding, Verdict verdict) const {
  if (policy_.allows.has(verdict)) finding.severity = Severity::Warning;
  return finding;
}

Findings Gate::findingsOf(const project::Input& input, const Comparison& comparison) const {
  const std::string& path = input.file.path;
  if (comparison.cause == Cause::Unreadable) return comparison.findings;
  if (comparison.verdict <= Verdict::Close) {
    if (!comparison.stale) return {};
    return {fileFinding(rules::kBaselineOutdated, path, outdatedInWords(comparison),
                        "run replay-hash --update to record that")};
  }
  if (comparison.verdict == Verdict::Added) {
    return {graded(
        fileFinding(rules::kBaselineMissing, path,
                    fmt::format("added: there is no baseline {}", folder_.shownPath(input.file.inProject)),
                    "record it with replay-hash --update"),
        Verdict::Added)};
  }
  const bool reshuffled = comparison.verdict == Verdict::Reshuffled;
  Finding finding =
      fileFinding(reshuffled ? rules::kReplayReshuffled : rules::kReplayChanged, path, summaryOf(comparison),
                  reshuffled ? "accept it with replay-hash --update --only reshuffled"
                             : "if that is meant, accept it with replay-hash --update");
  placeAtEdit(finding, input.content, comparison);
  return {graded(std::move(finding), comparison.verdict)};
}

GateResult Gate::passOrphan(const std::string& inProject) const {
  GateResult result{.path = folder_.shownPath(inProject)};
  result.comparison.emplace().verdict = Verdict::Removed;
  if (!policy_.accepts.has(Verdict::Removed)) {
    Finding finding =
        graded(fileFinding(rules::kBaselineOrphaned, result.path,
                           fmt::format("removed: {} is gone, or is no effect any more", inProject),
                           "if that is meant, remove the baseline with replay-hash --prune"),
               Verdict::Removed);
    result.findings.push_back(std::move(finding));
  } else if (const Status removed = folder_.remove(inProject); !removed) {
    result.failure = removed.error();
  } else {
    result.changedBaseline = result.path;
  }
  return result;
}

}  // namespace fx::gate
