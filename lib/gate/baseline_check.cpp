#include "gate/baseline_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/limits.h"
#include "base/rules/component.h"
#include "base/rules/convert.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "base/text.h"
#include "gate/baseline_folder.h"
#include "gate/review.h"
#include "gate/strays.h"
#include "gate/wording.h"
#include "os/paths.h"
#include "project/spelling.h"

namespace fx::gate {
namespace {

/// Guesses where a new asset was before it was moved or converted.
class FormerNames {
 public:
  /// `vanished` are those that have a baseline and are gone.
  FormerNames(const Workspace& workspace, std::span<const std::string> vanished) {
    for (const std::string& id : vanished) {
      byEnding_.emplace(endingOf(id, ""), id);
      if (workspace.fileOf(id) != id) continue;
      // With the file gone, any `#` may be the one before the part.
      for (std::size_t at = id.find('#'); at != std::string::npos; at = id.find('#', at + 1))
        byEnding_.emplace(endingOf(id.substr(0, at), id.substr(at + 1)), id);
    }
  }

  /// Among those with the same part and file name but for the extension, the one whose path ends most alike.
  std::optional<std::string> of(const Asset& asset) const {
    if (byEnding_.empty()) return std::nullopt;
    const std::string key = endingOf(asset.file.inProject, asset.part);
    const auto shared = [&](const auto entry) {
      return std::mismatch(key.begin(), key.end(), entry->first.begin(), entry->first.end()).first -
             key.begin();
    };
    auto nearest = byEnding_.lower_bound(key);
    if (nearest == byEnding_.end() ||
        (nearest != byEnding_.begin() && shared(std::prev(nearest)) > shared(nearest)))
      --nearest;
    if (!nearest->first.starts_with(key.substr(0, key.find('/', asset.part.size()) + 1))) return std::nullopt;
    return nearest->second;
  }

 private:
  static std::string endingOf(const std::string& path, const std::string& part) {
    const std::string bare = '/' + paths::join(paths::parent(path), paths::stem(path));
    return part + '\0' + std::string(bare.rbegin(), bare.rend());
  }

  /// By the part, and then the path without its extension, spelt backwards, so that those with a common
  /// ending are neighbours.
  std::map<std::string, std::string> byEnding_;
};

/// The ids among `vanished` of the parts that a file had, and that none of its `assets` has.
std::vector<std::string> lostPartsOf(const std::vector<Asset>& assets,
                                     std::span<const std::string> vanished) {
  if (assets.empty() || assets.front().part.empty()) return {};
  std::set<std::string> present;
  for (const Asset& asset : assets) present.insert(baselineNameOf(asset.id()));
  const std::string start = assets.front().file.inProject + '#';
  std::vector<std::string> lost;
  for (const std::string& id : vanished) {
    if (id.starts_with(start) && !present.contains(baselineNameOf(id))) lost.push_back(id);
  }
  return lost;
}

/// The few of `others` that start and end most like `id`, since each will cost a replay.
std::vector<std::string> mostAlike(const std::string& id, std::span<const std::string> others) {
  constexpr std::size_t kMostTried = 3;
  std::multimap<std::ptrdiff_t, const std::string*, std::greater<>> byLikeness;
  for (const std::string& other : others) {
    byLikeness.emplace(
        (std::ranges::mismatch(id, other).in1 - id.begin()) +
            (std::mismatch(id.rbegin(), id.rend(), other.rbegin(), other.rend()).first - id.rbegin()),
        &other);
    if (byLikeness.size() > kMostTried) byLikeness.erase(std::prev(byLikeness.end()));
  }
  std::vector<std::string> alike;
  alike.reserve(byLikeness.size());
  for (const auto& [likeness, other] : byLikeness) alike.push_back(*other);
  return alike;
}

Comparison checkAndDescribe(const SourceText& baseline, const Asset& asset) {
  Comparison comparison = asset.kind->check(baseline, asset);
  addSight(comparison, baseline, asset);
  return comparison;
}

std::string outdatedInWords(const Comparison& comparison) {
  std::string words = "it plays as its baseline says";
  // A partial baseline is outdated by what it lacks, with no edit.
  if (!comparison.partial || !comparison.parameters.empty())
    words += ", though the file or the settings changed";
  if (!comparison.parameters.empty()) words += "; " + changeInWords(comparison.parameters.front());
  if (comparison.parameters.size() > 1)
    words += fmt::format("; and {} more", comparison.parameters.size() - 1);
  for (const std::string& note : comparison.notes) words += "; " + note;
  return words;
}

/// Threads may share it.
class BaselineCheck {
 public:
  BaselineCheck(const BaselineFolder& folder, const BaselinePolicy& policy, FormerNames formerNames)
      : folder_(folder), policy_(policy), formerNames_(std::move(formerNames)) {}

  /// Compares first, and records only if the policy accepts the verdict. So `--update` leaves a baseline that
  /// still holds untouched, and `--only` can refuse a change.
  BaselineResult pass(const Asset& asset, std::span<const std::string> lostParts) const {
    BaselineResult result{
        .path = asset.name(), .file = asset.part.empty() ? "" : asset.file.path, .kind = asset.kind};
    if (!policy_.compares) return result;
    const OrFinding<std::optional<SourceText>> baseline = folder_.read(asset.id());
    const SourceText* previous = baseline && *baseline ? &**baseline : nullptr;
    Comparison comparison{.verdict = Verdict::Added};
    if (asset.isUnreadable()) {
      comparison = unreadable(asset.parsed->findings);
    } else if (!baseline) {
      comparison = unreadable({baseline.error()});
    } else if (previous != nullptr) {
      comparison = checkAndDescribe(*previous, asset);
    } else if (Findings errors = asset.kind->loadErrors(asset); !errors.empty()) {
      comparison = unreadable(std::move(errors));
    }
    // Results are kept until the end of the run, and no report of the gate shows these.
    comparison.before = comparison.after = {};
    if (accepts(comparison)) {
      record(asset, previous, result);
      if (hasErrors(result.findings) && !result.failure) comparison = unreadable({});
    } else {
      result.findings = findingsOf(asset, comparison);
      if (comparison.verdict == Verdict::Added) noteMove(asset, lostParts, result.findings.front());
    }
    asset.claim(result.findings);
    result.comparison = std::move(comparison);
    return result;
  }

  /// For a baseline that no asset was held to. Empty if there is nothing to say.
  std::optional<BaselineResult> passStray(const Stray& stray) const {
    BaselineResult result{.path = folder_.shownPath(stray.id)};
    if (stray.fate == Stray::Fate::Unchecked || stray.fate == Stray::Fate::Excluded) {
      if (!policy_.compares) return std::nullopt;
      Finding& finding = result.findings.emplace_back(fileFinding(
          rules::kBaselineUnchecked, result.path, fmt::format("{} is not checked: {}", stray.id, stray.cause),
          "if that is meant, delete this baseline"));
      if (stray.fate == Stray::Fate::Excluded) finding.severity = Severity::Note;
      return result;
    }
    result.comparison.emplace().verdict = Verdict::Removed;
    const bool prunes = policy_.accepts.has(Verdict::Removed);
    if (stray.fate == Stray::Fate::Doubtful) {
      Finding& finding = result.findings.emplace_back(
          graded(fileFinding(rules::kBaselineOrphaned, result.path,
                             fmt::format("removed: {} is not there, but {}", stray.id, stray.cause),
                             "--prune leaves this baseline alone; delete it if the effect is gone for good"),
                 Verdict::Removed));
      if (prunes) finding.severity = Severity::Warning;
    } else if (!prunes) {
      result.findings.push_back(
          graded(fileFinding(rules::kBaselineOrphaned, result.path,
                             fmt::format("removed: {} is gone, or is no effect any more", stray.id),
                             "if that is meant, remove the baseline with replay-hash --prune"),
                 Verdict::Removed));
    } else if (const Status removed = folder_.remove(stray.id); !removed) {
      noteFailure(result.path, removed.error(), result);
    } else {
      result.changedBaseline = result.path;
    }
    return result;
  }

 private:
  static void noteFailure(const std::string& path, const Error& error, BaselineResult& result) {
    result.findings.push_back(fileFinding(rules::kOutputUnwritable, path, error.message));
    result.failure = error;
  }

  bool accepts(const Comparison& comparison) const {
    if (comparison.verdict <= Verdict::Close)
      return (comparison.stale || (comparison.oldFormat && policy_.upgrades)) &&
             policy_.accepts.has(Verdict::Identical);
    // A baseline from a later release is not damaged, and must not be replaced by an older format.
    const auto isDamage = [](const Finding& finding) { return finding.rule == &rules::kBaselineDamaged; };
    return policy_.accepts.has(comparison.verdict) &&
           (comparison.cause != Cause::Unreadable ||
            std::all_of(comparison.findings.begin(), comparison.findings.end(), isDamage));
  }

  void record(const Asset& asset, const SourceText* previous, BaselineResult& result) const {
    const OrFindings<std::string> text = asset.kind->record(asset, previous, result.findings);
    if (!text) {
      result.findings = text.error();
    } else if (text->size() > limits::kFileBytes) {
      result.findings.push_back(fileFinding(rules::kLimitExceeded, asset.file.path,
                                            "its baseline would pass the file size limit of 32 MiB",
                                            "record fewer frames with --frames"));
    } else if (const std::string obstacle = folder_.obstacleTo(asset.id()); !obstacle.empty()) {
      result.findings.push_back(fileFinding(rules::kOutputUnwritable, folder_.shownPath(asset.id()),
                                            "the baseline is not updated, because it " + obstacle));
    } else if (const Status written = folder_.write(asset.id(), *text); !written) {
      noteFailure(asset.file.path, written.error(), result);
    } else {
      result.changedBaseline = folder_.shownPath(asset.id());
    }
  }

  /// Says how an asset without a baseline compares with the vanished one that it seems to replace.
  void noteMove(const Asset& asset, std::span<const std::string> lostParts, Finding& missing) const {
    const std::optional<std::string> moved = formerNames_.of(asset);
    const std::vector<std::string> formers = moved ? std::vector{*moved} : mostAlike(asset.id(), lostParts);
    for (const std::string& former : formers) {
      const OrFinding<std::optional<SourceText>> baseline = folder_.read(former);
      if (!baseline || !*baseline) continue;
      const Comparison comparison = checkAndDescribe(**baseline, asset);
      const bool same = comparison.verdict == Verdict::Identical;
      if (comparison.cause == Cause::Unreadable || (!same && formers.size() > 1)) continue;
      missing.message += same ? fmt::format("; it plays exactly as {} did", former)
                              : fmt::format("; against {}, it is {}", former, gistOf(comparison));
      missing.help = "if it has replaced that, run replay-hash --update --prune";
      return;
    }
  }

  Finding graded(Finding finding, Verdict verdict) const {
    if (policy_.allows.has(verdict)) finding.severity = Severity::Warning;
    return finding;
  }

  Findings findingsOf(const Asset& asset, const Comparison& comparison) const {
    const std::string& path = asset.file.path;
    if (comparison.cause == Cause::Unreadable) return comparison.findings;
    if (comparison.verdict <= Verdict::Close) {
      if (!comparison.stale && comparison.partial)
        return {fileFinding(rules::kBaselinePartial, path, gistOf(comparison))};
      if (!comparison.stale) return {};
      return {fileFinding(rules::kBaselineOutdated, path, outdatedInWords(comparison),
                          "run replay-hash --update to record that")};
    }
    if (comparison.verdict == Verdict::Added) {
      return {graded(fileFinding(rules::kBaselineMissing, path,
                                 fmt::format("added: there is no baseline {}", folder_.shownPath(asset.id())),
                                 "record it with replay-hash --update"),
                     Verdict::Added)};
    }
    const bool reshuffled = comparison.verdict == Verdict::Reshuffled;
    Finding finding =
        fileFinding(reshuffled ? rules::kReplayReshuffled : rules::kReplayChanged, path, storyOf(comparison),
                    reshuffled ? "accept it with replay-hash --update --only reshuffled"
                               : "if that is meant, accept it with replay-hash --update");
    finding.location = comparison.edited;
    finding.details = summaryOf(comparison);
    return {graded(std::move(finding), comparison.verdict)};
  }

  const BaselineFolder& folder_;
  const BaselinePolicy& policy_;
  FormerNames formerNames_;
};

/// The selected containers of each game in which no part has a baseline yet. Earlier releases did not look
/// into containers, and a gate that passed then must not fail for that alone.
std::set<std::string_view> ungatedContainers(const Workspace& workspace, const Selection& selection) {
  const std::string& root = workspace.settings().root;
  const auto isOfPart = [&](std::string_view id) {
    for (std::size_t at = id.find('#'); at != std::string_view::npos; at = id.find('#', at + 1)) {
      if (workspace.unpackerOf(id.substr(0, at)) != nullptr) return true;
    }
    return false;
  };
  std::map<std::string, bool> gatedFolders;
  std::set<std::string_view> ungated;
  for (const project::InputFile& file : selection.found.files) {
    if (workspace.unpackerOf(file.path) == nullptr) continue;
    const bool inRoot = paths::isInside(file.absolute, root);
    std::string folder = file.game ? file.game->root : (inRoot ? root : file.namedFolder());
    if (inRoot && paths::isInside(root, folder)) folder = root;
    const auto [known, isNew] = gatedFolders.try_emplace(folder);
    if (isNew) {
      std::vector<std::string> ids;
      Findings faults;
      BaselineFolder(workspace).listBaselines(paths::relativeTo(folder, root), ids, faults);
      known->second = !faults.empty() || std::ranges::any_of(ids, isOfPart);
    }
    if (!known->second) ungated.insert(file.absolute);
  }
  return ungated;
}

BaselineResult ungatedNote(const std::string& path, std::size_t count) {
  return {.path = path,
          .findings = {fileFinding(rules::kComponentsUngated, path,
                                   fmt::format("no particle component has a baseline yet, so {} not checked",
                                               counted(count, "component is", "components are")),
                                   "record them with replay-hash --update; from then on each needs one")}};
}

}  // namespace

BaselineTotals checkBaselines(const Workspace& workspace, const Selection& selection,
                              const BaselinePolicy& policy,
                              const std::function<void(BaselineResult)>& consume, const Progress& progress) {
  const BaselineFolder folder(workspace);
  Findings faults;
  // No file has the name of a part, so the parts are among these until their files have been loaded.
  std::vector<Stray> strays = findStrays(workspace, selection.found, faults);
  std::vector<std::string> vanished;
  for (const Stray& stray : strays) {
    if (stray.fate >= Stray::Fate::Doubtful) vanished.push_back(stray.id);
  }
  // The baselines of the parts that are still there, and of the files that are too broken to tell which are.
  std::set<std::string> kept;
  std::mutex keptMutex;
  const BaselineCheck check(folder, policy, FormerNames(workspace, vanished));
  const std::set<std::string_view> ungated =
      policy.compares && policy.sparesUngated && !policy.accepts.has(Verdict::Added)
          ? ungatedContainers(workspace, selection)
          : std::set<std::string_view>();
  // How many assets wait for their first baselines, by file.
  std::map<std::string, std::size_t> waiting;
  const auto work = [&](const project::InputFile& file, const std::vector<Asset>& assets) {
    std::vector<BaselineResult> results;
    if (!assets.empty() && ungated.contains(file.absolute) && !folder.holdsOurs(file.inProject) &&
        (!assets.front().part.empty() || assets.front().isUnreadable())) {
      const std::scoped_lock lock(keptMutex);
      waiting[file.path] = assets.size();
      return std::vector<BaselineResult>{{.path = file.path}};
    }
    const std::vector<std::string> lostParts = lostPartsOf(assets, vanished);
    for (const Asset& asset : assets) {
      if (!asset.isBaseline) results.push_back(check.pass(asset, lostParts));
      const std::scoped_lock lock(keptMutex);
      if (!asset.part.empty()) kept.insert(baselineNameOf(asset.id()));
      if (hasErrors(asset.parsed->findings)) kept.insert(baselineNameOf(file.inProject));
    }
    const std::optional<Stray> orphan = results.empty() ? orphanOf(workspace, file.inProject) : std::nullopt;
    if (auto result = orphan ? check.passStray(*orphan) : std::nullopt) results.push_back(*std::move(result));
    return results;
  };
  // A disk that ignores case has no room for the new baseline of a file that has changed its case until the
  // old one has gone.
  std::erase_if(strays, [&](const Stray& stray) {
    const std::string file = stray.id.substr(0, stray.id.find('#'));
    const std::string& root = workspace.settings().root;
    const std::string path = paths::join(root, file);
    if (!selection.shard.holds(file) || !workspace.files().exists(path) ||
        !project::isMisspelt(workspace.files(), root, path))
      return false;
    if (auto result = check.passStray(stray)) consume(*std::move(result));
    return true;
  });
  const std::size_t skipped = forEachFile(workspace, selection.files(), work, consume, progress);
  std::size_t waitingInAll = 0;
  for (const auto& [path, count] : waiting) waitingInAll += count;
  if (waitingInAll > 0) consume(ungatedNote(waiting.begin()->first, waitingInAll));
  for (const Stray& stray : strays) {
    const std::string file = workspace.fileOf(stray.id);
    if (kept.contains(baselineNameOf(stray.id)) || kept.contains(baselineNameOf(file)) ||
        !selection.shard.holds(file))
      continue;
    if (auto result = check.passStray(stray)) consume(*std::move(result));
  }
  for (Finding& fault : faults) {
    if (selection.shard.holds(fault.path)) consume({.path = fault.path, .findings = {std::move(fault)}});
  }
  return {skipped, vanished.size()};
}

}  // namespace fx::gate
