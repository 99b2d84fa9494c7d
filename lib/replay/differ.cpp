#include "replay/differ.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/os/parallel.h"
#include "replay/describe.h"

namespace fx::replay {
namespace {

Comparison oneSided(const project::Input& input, Verdict verdict) {
  const bool broken = input.kind == project::InputKind::Effect && !input.content.effect;
  return {.verdict = verdict, .findings = broken && verdict == Verdict::Added ? errorsOf(input) : Findings()};
}

std::string_view meaningOf(std::string_view cause) {
  static const std::map<std::string_view, std::string_view> kMeanings{
      {"timing",
       "the engines differ in when they emit and remove particles; Creator also keeps colours in 8 bits"},
      {"color", "Creator cuts the colour settings to 8 bits"},
      {"flip", "Creator ignores yCoordFlipped"},
      {"rate", "Creator reads emissionRate, which Cocos2d-x ignores"},
      {"keepAspect", "Creator keeps the texture's proportions, where Cocos2d-x draws a square"},
      {"blend", "the engines read the blend factors differently"},
      {"premultiplyTexture",
       "Cocos2d-x multiplies a texture's colour by its alpha on loading, and Creator does not"},
      {"texture", "the engines find another texture, or only one of them can decode it"},
      {"radius", "Cocos2d-x cuts radii to whole numbers in a file with a configName"},
      {"angularSpeed", "Cocos2d-x cuts rotatePerSecond to a whole number in a file with a configName"},
      {"alignToLaunch", "the engines read the text of rotationIsDir differently"},
      {"fps", "an engine's timing takes one step a frame, so births and paths depend on the frame rate"},
      {"unreadable", "it does not load or play under one of the settings"},
  };
  const auto known = kMeanings.find(cause);
  return known == kMeanings.end() ? std::string_view() : known->second;
}

std::set<std::string> causesOf(const Comparison& comparison) {
  if (comparison.cause == Cause::Unreadable) return {"unreadable"};
  std::set<std::string> causes;
  for (const ParameterChange& change : comparison.parameters)
    causes.insert(change.name.substr(0, change.name.find_first_of(".[")));
  if (causes.size() > 1) causes.erase("target");
  if (causes.empty()) causes.emplace("settings");
  return causes;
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

std::vector<CauseGroup> groupByCause(std::span<const DiffResult> results) {
  std::map<std::string, std::vector<std::size_t>> byName;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].comparison.verdict <= Verdict::Close) continue;
    for (const std::string& cause : causesOf(results[i].comparison)) byName[cause].push_back(i);
  }
  std::vector<CauseGroup> groups;
  groups.reserve(byName.size());
  for (auto& [name, members] : byName) {
    const bool drawingOnly =
        name == "texture" || name == "blend" || name == "premultiplyTexture" || name == "keepAspect";
    groups.push_back({name, meaningOf(name), drawingOnly, std::move(members)});
  }
  std::stable_sort(groups.begin(), groups.end(), [](const CauseGroup& a, const CauseGroup& b) {
    return std::pair(!a.drawingOnly, a.results.size()) > std::pair(!b.drawingOnly, b.results.size());
  });
  return groups;
}

}  // namespace fx::replay
