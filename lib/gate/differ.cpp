#include "gate/differ.h"

#include <algorithm>

#include "gate/describe.h"
#include "os/parallel.h"

namespace fx::gate {
namespace {

Comparison oneSided(const project::Input& input, Verdict verdict) {
  const bool broken = input.kind == project::InputKind::Effect && !input.content.effect;
  return {.verdict = verdict, .findings = broken && verdict == Verdict::Added ? errorsOf(input) : Findings()};
}

}  // namespace

LoadedPair Differ::load(const FilePair& files) const {
  const auto loadSide = [&](const std::optional<project::InputFile>& file,
                            const Conditions& conditions) -> std::optional<project::Input> {
    if (!file) return std::nullopt;
    project::Input input = project::loadInput(*file, conditions.settings());
    if (kinds.of(input) == nullptr) return std::nullopt;
    if (files.home && input.kind != project::InputKind::Dump) {
      input.file.absolute = files.home->absolute;
      input.file.inProject = files.home->inProject;
    }
    return input;
  };
  return {loadSide(files.before, before), loadSide(files.after, after)};
}

std::optional<Comparison> Differ::compare(const FilePair& files) const {
  const LoadedPair loaded = load(files);
  if (!loaded.before && !loaded.after) return std::nullopt;
  if (!loaded.before || !loaded.after) {
    Comparison comparison = loaded.before ? oneSided(*loaded.before, Verdict::Removed)
                                          : oneSided(loaded.after.value(), Verdict::Added);
    if (files.before && files.after) {
      comparison.notes.emplace_back(loaded.before ? "the second file is no effect, baseline or frame dump"
                                                  : "the first file is no effect, baseline or frame dump");
    }
    return comparison;
  }
  const project::Input& one = *loaded.before;
  const project::Input& other = *loaded.after;
  const Kind& kind = *kinds.of(one);
  if (&kind != kinds.of(other))
    return Comparison{.verdict = Verdict::Changed, .notes = {"the files are of different kinds"}};

  const bool storedBefore = one.kind == project::InputKind::Baseline;
  const bool storedAfter = other.kind == project::InputKind::Baseline;
  if (storedBefore && storedAfter) return kind.compareBaselines(one.content.source, other.content.source);
  if (storedBefore) return kind.check(one.content.source, after.subject(other));
  if (storedAfter) return kind.compareWithBaseline(before.subject(one), other.content.source);
  return kind.compare(before.subject(one), after.subject(other), options);
}

Diff Differ::compareAll(std::span<const FilePair> pairs,
                        const std::function<void(std::size_t, std::size_t)>& progress) const {
  Diff diff;
  os::mapInOrder(
      pairs.size(), after.settings().jobs, [&](std::size_t i) { return compare(pairs[i]); },
      [&](std::size_t i, std::optional<Comparison> comparison) {
        progress(i + 1, pairs.size());
        if (comparison) diff.results.push_back({pairs[i], *std::move(comparison)});
      });
  diff.skipped = pairs.size() - diff.results.size();
  std::stable_sort(diff.results.begin(), diff.results.end(), [](const DiffResult& a, const DiffResult& b) {
    return isWorse(a.comparison, b.comparison);
  });
  return diff;
}

}  // namespace fx::gate
