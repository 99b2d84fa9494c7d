#include "gate/validate.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "base/rules/legacy.h"
#include "base/rules/lint.h"
#include "base/rules/texture.h"
#include "base/rules/usage.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/accepted.h"
#include "gate/fixes.h"
#include "gate/users.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

/// One fix can uncover another, and overlapping ones take turns.
constexpr int kMostFixRounds = 10;

/// Orders one file's findings by their place, with those about other files after them.
void sortByPlace(const std::string& path, Findings& findings) {
  const auto placeOf = [&](const Finding& finding) {
    return std::tuple(finding.path != path, std::string_view(finding.path), finding.location.line,
                      finding.location.column);
  };
  std::stable_sort(findings.begin(), findings.end(),
                   [&](const Finding& a, const Finding& b) { return placeOf(a) < placeOf(b); });
}

/// Applies the project's severities and waivers. It comes before fixing, so that a waived finding is not
/// fixed.
void applyPolicyAndSort(const project::Settings& settings, Validated& result) {
  result.waived += settings.applyPolicy(result.file.inProject, result.lint.findings);
  sortByPlace(result.file.path, result.lint.findings);
}

FixedText withChosenFixes(const SourceText& source, const std::vector<Validated>& results,
                          const FixChoice& choice) {
  std::vector<const Fix*> fixes;
  for (const Validated& result : results) {
    for (const Finding& finding : result.lint.findings) {
      if (!finding.fix || finding.path != source.path) continue;
      const bool named = std::count(choice.rules.begin(), choice.rules.end(), finding.rule) > 0;
      if (named || (choice.keepingLook && finding.fix->keepsLook)) fixes.push_back(&*finding.fix);
    }
  }
  return withFixes(source, std::move(fixes));
}

/// Whether the edited file still holds the same assets, and none of them reads worse.
bool areSoundFixes(const std::vector<Asset>& before, const std::vector<Asset>& after, bool keepsLook) {
  return std::equal(before.begin(), before.end(), after.begin(), after.end(),
                    [&](const Asset& was, const Asset& now) {
                      return was.kind == now.kind && was.part == now.part &&
                             (now.parsed->document.complete || !was.parsed->document.complete) &&
                             was.kind->isSoundFix(was, now, keepsLook);
                    });
}

/// Makes one of the chosen remedies for each asset, since a second was not worked out for the values that the
/// first leaves. Returns how many it made.
std::size_t applyRemedies(std::vector<Asset>& assets, const std::vector<Validated>& results,
                          const FixChoice& choice) {
  std::size_t made = 0;
  for (const Validated& result : results) {
    const auto asset = std::ranges::find(assets, result.id, &Asset::id);
    const auto finding = std::ranges::find_if(result.lint.findings, [&](const Finding& each) {
      return !each.remedy.empty() && each.path == result.file.path &&
             std::ranges::count(choice.rules, each.rule) > 0;
    });
    if (finding == result.lint.findings.end()) continue;
    Result<std::string> bytes = asset->kind->edit(*asset, finding->remedy);
    if (!bytes) continue;
    std::vector<Asset> next = asset->workspace->load(asset->file, *std::move(bytes));
    if (!areSoundFixes(assets, next, false) || next.front().source().text == asset->source().text) continue;
    assets = std::move(next);
    ++made;
  }
  return made;
}

/// `unfixed` are the results of the assets of one file. If the file cannot be written, they stay, with the
/// reason added. Otherwise `given` become the assets of the fixed file.
std::vector<Validated> fixFile(std::vector<Asset>& given, std::vector<Validated> unfixed,
                               const FixChoice& choice) {
  std::vector<Asset> assets = given;
  const Asset first = assets.front();
  const Workspace& workspace = *first.workspace;
  const SourceText& original = first.source();
  std::vector<Validated> results = unfixed;
  std::size_t fixed = 0;
  for (int round = 0; round < kMostFixRounds; ++round) {
    const FixedText edit = withChosenFixes(assets.front().source(), results, choice);
    if (edit.count > 0) {
      std::vector<Asset> next = workspace.load(first.file, encodeLike(original, edit.text));
      if (!areSoundFixes(assets, next, edit.keepsLook)) break;
      assets = std::move(next);
    }
    const std::size_t made = edit.count > 0 ? edit.count : applyRemedies(assets, results, choice);
    if (made == 0) break;
    results = lintAll(assets);
    fixed += made;
  }
  if (fixed == 0) return unfixed;
  const std::string& text = assets.front().source().text;
  if (choice.preview) {
    results.front().patch = patchOf(workspace.files(), first.file, original, text);
  } else if (const Status written = rewrite(workspace.files(), first.file, original, text); !written) {
    unfixed.front().lint.findings.push_back(
        fileFinding(rules::kFixFailed, first.file.path, written.error().message));
    applyPolicyAndSort(workspace.settings(), unfixed.front());
    return unfixed;
  }
  results.front().fixed = fixed;
  given = std::move(assets);
  return results;
}

/// Holds the `parts` of a file to its budget together. There may be none, if it only has copies of others.
std::optional<Validated> lintWholeOf(const Workspace& workspace, project::InputFile file,
                                     const std::vector<Asset>& parts) {
  const Kind* kind = workspace.unpackerOf(file.path);
  if (kind == nullptr || std::ranges::count(kind->traits.wholes, paths::extension(file.path)) == 0 ||
      !file.parts.empty() || (!parts.empty() && parts.front().part.empty()) ||
      !workspace.settings().allowanceFor(file.inProject).limits.any())
    return std::nullopt;
  file.asWhole = true;
  const std::vector<Asset> loaded =
      parts.empty() ? workspace.load(file)
                    : workspace.load(file, encodeLike(parts.front().source(), parts.front().source().text));
  if (loaded.empty()) return std::nullopt;
  const Asset whole = overridden(loaded.front(), workspace.settings().assignments);
  std::optional<LintResult> lint =
      whole.whole ? kind->lint(whole) : LintResult{whole.parsed->findings, false};
  if (!lint) return std::nullopt;
  // Each part has still been checked.
  for (Finding& finding : lint->findings) {
    if (finding.rule->name.starts_with("budget-")) continue;
    finding.severity = Severity::Warning;
    finding.message += ", so the file is not held to its budget as a whole";
  }
  Validated result{.file = file, .id = whole.id(), .lint = *std::move(lint)};
  applyPolicyAndSort(whole.settings(), result);
  return result;
}

/// The inputs that the results use and that no shard of the selection has: sorted, and each once.
std::vector<project::InputFile> usedBeyond(const Selection& selection, const std::vector<Validated>& results,
                                           const project::Settings& settings) {
  std::map<std::string_view, const project::InputFile*> used;
  for (const Validated& result : results) {
    for (const project::InputFile& file : result.lint.uses) used.emplace(file.absolute, &file);
  }
  for (const project::InputFile& file : selection.found.files) used.erase(file.absolute);
  std::vector<project::InputFile> beyond;
  for (const auto& [absolute, file] : used) {
    if (settings.selects(file->inProject)) beyond.push_back(*file);
  }
  return beyond;
}

/// Adds what only the files together show.
void addNameClashes(const Workspace& workspace, std::vector<Validated>& results) {
  std::unordered_map<std::string_view, Validated*> byPath;
  for (Validated& result : results) byPath[result.file.absolute] = &result;
  for (textures::NameClash& clash : workspace.textures().nameClashes()) {
    const auto found = byPath.find(clash.file.absolute);
    if (found == byPath.end()) continue;
    found->second->lint.findings.push_back(std::move(clash.finding));
    applyPolicyAndSort(workspace.settings(), *found->second);
  }
}

/// What fxgate takes for the way of y holds for all of a Solar2D game, so its first file stands for the rest.
void keepOneAxisNote(std::vector<Validated>& results) {
  std::set<const project::Game*> told;
  for (Validated& result : results) {
    const project::Game* game = result.file.game.get();
    if (game == nullptr || game->engine != project::Engine::Solar2D) continue;
    std::erase_if(result.lint.findings, [&](const Finding& finding) {
      return finding.rule == &rules::kAxisAssumed && finding.severity == Severity::Note &&
             !told.insert(game).second;
    });
  }
}

/// Whether the player does not see the fault once the game's code has set another texture.
bool isMendedByAnotherTexture(const Finding& finding) {
  return finding.rule == &rules::kTextureMissing || finding.rule == &rules::kTextureTwoSources;
}

bool isWalked(const Selection& selection, const project::Settings& settings, const std::string& inProject) {
  return std::ranges::any_of(selection.found.walkedFolders, [&](const std::string& folder) {
    return paths::isInside(paths::join(settings.root, inProject), paths::join(settings.root, folder));
  });
}

/// A folder is worth a scan of its game. Named files are so only if they load effects, or if the scan may
/// take back a finding, so that a check of a few files stays quick and still agrees with that of all.
std::vector<std::shared_ptr<const project::Game>> gamesToScan(const Workspace& workspace,
                                                              const Selection& selection,
                                                              const std::vector<Validated>& results) {
  if (!selection.found.walkedFolders.empty()) return selection.found.games;
  std::vector<std::shared_ptr<const project::Game>> games;
  const auto isNew = [&](const project::InputFile& file) {
    return file.game && std::ranges::count(games, file.game) == 0;
  };
  for (const Validated& result : results) {
    const bool mayBeMended = std::ranges::any_of(result.lint.findings, isMendedByAnotherTexture);
    if (mayBeMended && result.isEffectFile && isNew(result.file)) games.push_back(result.file.game);
  }
  for (const project::InputFile& file : selection.found.files) {
    if (isNew(file) && usage::mayLoadEffects(workspace.files(), *file.game, file.absolute))
      games.push_back(file.game);
  }
  return games;
}

void addUses(const usage::EffectUsage& used, Validated& result) {
  // Overrides come first, since they may be why a finding does not show in the game.
  auto shown = std::ranges::find_if(used.uses, [](const usage::Use& use) { return !use.overrides.empty(); });
  if (shown == used.uses.end()) shown = used.uses.begin();
  for (Finding& finding : result.lint.findings) {
    if (finding.severity == Severity::Note || used.uses.empty()) continue;
    if (isMendedByAnotherTexture(finding) && used.getsTextureFromCode) {
      finding.severity = Severity::Note;
      finding.help = "the game sets the texture at every load";
    }
    finding.help += fmt::format("{}{}",
                                finding.help.empty()          ? ""
                                : finding.help.ends_with('?') ? " "
                                                              : "; ",
                                usage::describe(*shown));
    if (used.uses.size() > 1)
      finding.help += fmt::format(", and in {}", counted(used.uses.size() - 1, "more place"));
  }
}

/// How such an effect plays is seen by no player. Its errors stay, since the search may have missed a use.
void addUnused(const project::Settings& settings, Validated& result) {
  Findings& findings = result.lint.findings;
  findings.push_back(fileFinding(rules::kEffectUnused, result.file.path,
                                 "nothing in the game's code, data or layouts names this effect"));
  applyPolicyAndSort(settings, result);
  // A team that waives it knows of a use.
  if (std::ranges::count(findings, &rules::kEffectUnused, &Finding::rule) == 0) return;
  for (Finding& finding : findings) {
    if (finding.severity == Severity::Warning) finding.severity = Severity::Note;
  }
  applyPolicyAndSort(settings, result);
}

/// Adds what the games say of their effects. All of a game is read, but only the named paths get findings.
void addUsage(const Workspace& workspace, const Selection& selection, Validation& validation) {
  const project::Settings& settings = workspace.settings();
  std::vector<project::InputFile> effects;
  for (const Validated& result : validation.assets) {
    if (result.isEffectFile) effects.push_back(result.file);
  }
  Users users = findUsers(workspace, gamesToScan(workspace, selection, validation.assets), effects);
  for (Validated& result : validation.assets) {
    const auto used = users.effects.find(result.file.absolute);
    if (used == users.effects.end()) continue;
    addUses(used->second, result);
    if (used->second.isUnused && isWalked(selection, settings, result.file.inProject))
      addUnused(settings, result);
  }
  for (usage::Loader& loader : users.loaders) {
    const std::string inProject = paths::relativeTo(loader.absolute, settings.root);
    const auto& found = selection.found.files;
    if (!isWalked(selection, settings, inProject) &&
        std::ranges::count(found, loader.absolute, &project::InputFile::absolute) == 0)
      continue;
    if (!selection.shard.holds(inProject)) {
      ++validation.loadersElsewhere;
      continue;
    }
    Validated& result = validation.assets.emplace_back(
        Validated{.file = {workspace.files().shown(loader.absolute), loader.absolute, inProject},
                  .id = inProject,
                  .lint = {std::move(loader.findings)}});
    applyPolicyAndSort(settings, result);
  }
}

}  // namespace

std::vector<Validated> lintAll(const std::vector<Asset>& assets) {
  std::vector<Validated> results;
  for (const Asset& asset : assets) {
    std::optional<LintResult> lint = asset.isBaseline ? std::nullopt : asset.kind->lint(asset);
    if (!lint) continue;
    // A fix replaces text, which a binary file does not have.
    if (asset.source().encoding == Encoding::Binary) {
      for (Finding& finding : lint->findings) finding.fix.reset();
    }
    asset.claim(lint->findings);
    Validated& result = results.emplace_back(Validated{asset.file, asset.id(), asset.kind, *std::move(lint)});
    result.isEffectFile = isEffectFile(asset);
    applyPolicyAndSort(asset.settings(), result);
    for (const Finding& finding : result.lint.findings) {
      if (finding.path != asset.file.path || !finding.key.starts_with('/')) continue;
      std::string named = namedPointer(asset.parsed->document.root, finding.key);
      if (named != finding.key) result.namedKeys.emplace(finding.key, std::move(named));
    }
  }
  return results;
}

Validation validate(const Workspace& workspace, const Selection& selection, const FixChoice& fixes) {
  Validation validation;
  const auto check = [&](const std::vector<project::InputFile>& files, bool mayFix) {
    const auto work = [&](const project::InputFile& file, std::vector<Asset> assets) {
      std::vector<Validated> results = lintAll(assets);
      if (mayFix && !results.empty()) results = fixFile(assets, std::move(results), fixes);
      if (std::optional<Validated> whole = lintWholeOf(workspace, file, assets))
        results.insert(results.begin(), *std::move(whole));
      return results;
    };
    validation.skipped += forEachFile(
        workspace, files, work, [&](Validated result) { validation.assets.push_back(std::move(result)); });
  };
  check(selection.files(), fixes.any());
  check(usedBeyond(selection, validation.assets, workspace.settings()), false);
  addNameClashes(workspace, validation.assets);
  keepOneAxisNote(validation.assets);
  addUsage(workspace, selection, validation);
  return validation;
}

}  // namespace fx::gate
