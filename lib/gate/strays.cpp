#include "gate/strays.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "base/file_damage.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "gate/baseline_folder.h"
#include "gate/baseline_text.h"
#include "gate/kind.h"
#include "os/paths.h"
#include "project/absence.h"
#include "project/glob.h"
#include "project/spelling.h"

namespace fx::gate {
namespace {

using Fate = Stray::Fate;

/// Only a kind knows which formats it reads, so it is asked to check the baseline against nothing.
bool isFromLaterRelease(const Workspace& workspace, const std::string& id, const SourceText& baseline) {
  const Kinds& kinds = workspace.kinds();
  const std::string_view noun = baselineKind(baseline);
  const auto named = std::ranges::find_if(kinds, [&](const auto& kind) { return kind->traits.noun == noun; });
  const Kind& kind = named != kinds.end() ? **named : *kinds.front();
  const auto nothing =
      std::make_shared<ParsedFile>(ParsedFile{.source = {id},
                                              .syntax = Syntax::Unreadable,
                                              .findings = {fileFinding(rules::kFileUnreadable, id, "")}});
  const Asset gone{&workspace, workspace.fileAt(paths::join(workspace.settings().root, id)), "", &kind,
                   nothing};
  // The first kind may have baselines under several nouns. One that it cannot read is a later kind's.
  const bool unknown = named == kinds.end() && !noun.empty();
  return std::ranges::any_of(kind.check(baseline, gone).findings, [&](const Finding& finding) {
    return finding.rule == &rules::kVersionUnsupported ||
           (unknown && finding.rule == &rules::kBaselineDamaged);
  });
}

bool isHiddenPath(const std::string& inProject) {
  std::string_view path = inProject;
  while (path.starts_with("../")) path.remove_prefix(3);
  return path.starts_with('.') || path.find("/.") != std::string_view::npos;
}

/// For a file that exists, and that the walk has passed over.
Stray uncheckedOf(const Workspace& workspace, const std::string& id, const std::string& file) {
  const project::Settings& settings = workspace.settings();
  if (project::matchesAnyGlob(settings.exclude, file))
    return {id, Fate::Excluded, "exclude in fxgate.toml leaves it out"};
  if (!settings.selects(file))
    return {id, Fate::Unchecked, "no pattern of include in fxgate.toml matches it"};
  for (std::string place = paths::join(settings.root, file); place.size() > settings.root.size();
       place = paths::parent(place)) {
    const project::FolderRole role = workspace.games().roleOf(place);
    if (role == project::FolderRole::NotTheGames ||
        (role == project::FolderRole::Aside && settings.onlySources))
      return {id, Fate::Excluded, "it lies outside the game's sources, so it counts only if it is named"};
  }
  return {id, Fate::Unchecked,
          isHiddenPath(file)                  ? "what is hidden counts only if it is named"
          : workspace.hasInputExtension(file) ? "the search does not follow the link that leads to it"
                                              : "a file with that ending counts only if it is named"};
}

}  // namespace

std::optional<Stray> orphanOf(const Workspace& workspace, const std::string& id) {
  const OrFinding<std::optional<SourceText>> baseline = BaselineFolder(workspace).read(id);
  if (baseline && !*baseline) return std::nullopt;
  if (baseline && hasBaselineMark(**baseline)) {
    if (!isFromLaterRelease(workspace, id, **baseline)) return Stray{id};
    return Stray{id, Fate::Doubtful, "a later fxgate may have recorded its baseline"};
  }
  // Where the content shows nothing, the name is enough to speak up, but not to delete.
  const std::optional<Finding> unseen = baseline ? findLostContent(**baseline) : baseline.error();
  if (!unseen || !workspace.hasInputExtension(id.substr(0, id.find('#', id.find('.'))))) return std::nullopt;
  return Stray{id, Fate::Doubtful, "its baseline cannot be read: " + unseen->message};
}

std::vector<Stray> findStrays(const Workspace& workspace, const project::Discovery& found, Findings& faults) {
  const project::Settings& settings = workspace.settings();
  const BaselineFolder folder(workspace);
  std::vector<std::string> ids = found.leftOut;
  for (const std::string& walked : found.walkedFolders) folder.listBaselines(walked, ids, faults);
  // A container that is named stands for all the parts that it has had.
  std::set<std::string> containers;
  std::set<std::string> besideContainers;
  for (const project::InputFile& file : found.files) {
    if (!file.namedDirectly || !file.parts.empty() || workspace.unpackerOf(file.path) == nullptr) continue;
    containers.insert(file.inProject);
    besideContainers.insert(paths::parent(file.inProject));
  }
  std::vector<std::string> beside;
  for (const std::string& parent : besideContainers) folder.listBaselines(parent, beside, faults);
  std::ranges::copy_if(beside, std::back_inserter(ids),
                       [&](const std::string& id) { return containers.contains(workspace.fileOf(id)); });
  std::set<std::string_view> met;
  std::vector<std::string_view> obstacles;
  for (const project::InputFile& file : found.files) {
    met.insert(file.inProject);
    if (!file.obstacle.empty()) obstacles.push_back(file.inProject);
  }

  project::Absences absences(workspace.files());
  std::vector<Stray> strays;
  for (const std::string& id : std::set(ids.begin(), ids.end())) {
    // An obstacle has a finding of its own.
    const auto hides = [&](std::string_view obstacle) { return paths::isInside(id, obstacle); };
    if (met.contains(id) || std::ranges::any_of(obstacles, hides)) continue;
    const std::string file = workspace.fileOf(id);
    const std::string path = paths::join(settings.root, file);
    const os::FileType type = project::typeAsSpelt(workspace.files(), settings.root, file);
    if (type != os::FileType::Missing && type != os::FileType::Folder && !met.contains(file)) {
      if (folder.holdsOurs(id)) strays.push_back(uncheckedOf(workspace, id, file));
      continue;
    }
    // What lies in a hidden folder was never part of a run over the folders above it.
    const auto wasCovered = [&](const std::string& walked) {
      return paths::isInside(file, walked) &&
             !isHiddenPath(file.substr(walked == "." ? 0 : std::min(file.size(), walked.size() + 1)));
    };
    if (!settings.selects(file) ||
        (!containers.contains(file) && std::ranges::none_of(found.walkedFolders, wasCovered)) ||
        folder.belongsElsewhere(id))
      continue;
    std::optional<Stray> orphan = orphanOf(workspace, id);
    if (!orphan) continue;
    std::string doubt = met.contains(file) ? "" : absences.doubtAbout(path);
    if (const std::string namesake = met.contains(file) ? "" : folder.namesakeOf(file); !namesake.empty())
      doubt = namesake + " is, so the baseline may have been recorded from another working folder";
    strays.push_back(doubt.empty() ? *std::move(orphan) : Stray{id, Fate::Doubtful, std::move(doubt)});
  }
  return strays;
}

}  // namespace fx::gate
