#include "gate/pairing.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "gate/baseline_folder.h"
#include "gate/baseline_text.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

using NameOf = std::string (*)(const project::InputFile&);

/// Without a baseline's ending, so that a folder of baselines pairs up with the folder of their inputs.
std::string nameInArgument(const project::InputFile& file) {
  const std::string& name = file.inArgument;
  return name.ends_with(kBaselineExtension) ? name.substr(0, name.size() - kBaselineExtension.size()) : name;
}

/// Moves the baseline of each part to the pair of the file that has such parts, if that is on the other side.
void gatherPartBaselines(std::map<std::string, FilePair>& named) {
  for (auto& [name, pair] : named) {
    const std::size_t side = pair.after ? 1 : 0;
    std::optional<project::InputFile>& baseline = side == 0 ? pair.before : pair.after;
    if (!baseline || (pair.before && pair.after) || !baseline->path.ends_with(kBaselineExtension)) continue;
    for (std::size_t at = name.find('#'); at != std::string::npos && baseline; at = name.find('#', at + 1)) {
      const auto whole = named.find(name.substr(0, at));
      if (whole == named.end()) continue;
      FilePair& container = whole->second;
      std::optional<project::InputFile>& own = side == 0 ? container.before : container.after;
      if (own && container.partBaselines[side].empty()) continue;
      if (!own) own = baseline;
      container.partBaselines[side].emplace_back(name.substr(at + 1), *std::exchange(baseline, std::nullopt));
    }
  }
}

std::vector<FilePair> pairByName(const project::Discovery& before, const project::Discovery& after,
                                 NameOf nameOf) {
  // A baseline that lies beside its input keeps its own name.
  std::map<std::string, FilePair> named;
  for (const auto& [found, side] :
       {std::pair(&before, &FilePair::before), std::pair(&after, &FilePair::after)}) {
    for (const project::InputFile& file : found->files) {
      // A long name meets its baseline's only once it is cut too.
      std::string name = baselineNameOf(nameOf(file));
      name.resize(name.size() - kBaselineExtension.size());
      FilePair& pair = named[name];
      (pair.*side ? named[file.inArgument] : pair).*side = file;
    }
  }
  gatherPartBaselines(named);
  // Files that are left over pair up across extensions, but only one with one: among more, it would be a
  // guess. The swap fills one entry and empties the other.
  std::map<std::string, std::vector<FilePair*>> singlesByStem;
  for (auto& [name, pair] : named) {
    if (pair.before.has_value() != pair.after.has_value())
      singlesByStem[paths::join(paths::parent(name), paths::stem(name))].push_back(&pair);
  }
  for (const auto& [stem, singles] : singlesByStem) {
    if (singles.size() != 2 || singles[0]->before.has_value() == singles[1]->before.has_value()) continue;
    std::swap(singles[0]->before, singles[1]->before);
  }
  std::vector<FilePair> pairs;
  for (auto& [name, pair] : named) {
    if (pair.before || pair.after) pairs.push_back(std::move(pair));
  }
  return pairs;
}

/// What git passes for the missing side of a file that was added or removed.
bool isNullDevice(const std::string& path) {
  return path == "/dev/null" || lowerCase(path) == "nul";
}

Result<project::Discovery> filesOf(const Workspace& workspace, const std::string& path) {
  if (isNullDevice(path)) return project::Discovery();
  // A file that is named for a comparison is compared, whatever the project includes.
  if (project::Discovery named{.files = {workspace.fileAt(path)}};
      workspace.files().type(named.files[0].absolute) == os::FileType::File) {
    if (const Status known = workspace.requireParts(named); !known) return known.error();
    return named;
  }
  // The patterns are relative to the root, so they would treat a copy elsewhere differently, and its files
  // would seem added or removed. `pairPaths` applies them to the pairs.
  project::Settings unfiltered = workspace.settings();
  unfiltered.include.clear();
  unfiltered.exclude.clear();
  return workspace.discover({&path, 1}, unfiltered);
}

}  // namespace

const std::string& FilePair::path() const {
  if (home) return home->path;
  return after && partBaselines[1].empty() ? after->path : before.value().path;
}

Result<std::vector<FilePair>> pairPaths(const Workspace& workspace, const std::string& before,
                                        const std::string& after) {
  const Result<project::Discovery> one = filesOf(workspace, before);
  if (!one) return one.error();
  const Result<project::Discovery> other = filesOf(workspace, after);
  if (!other) return other.error();
  const bool beforeIsFile = one->walkedFolders.empty() && !one->files.empty();
  const bool afterIsFile = other->walkedFolders.empty() && !other->files.empty();
  if (beforeIsFile && afterIsFile) return std::vector<FilePair>{{one->files[0], other->files[0]}};

  std::vector<FilePair> pairs = pairByName(*one, *other, nameInArgument);
  if (beforeIsFile || afterIsFile) {
    // The folder's other files were not asked about.
    std::erase_if(pairs, [&](const FilePair& pair) { return beforeIsFile ? !pair.before : !pair.after; });
    for (FilePair& pair : pairs) {
      if (pair.before && pair.after)
        (beforeIsFile ? pair.after : pair.before)->parts = (beforeIsFile ? pair.before : pair.after)->parts;
    }
    return pairs;
  }
  // `include` and `exclude` describe the project's own folder, and its copy elsewhere follows it.
  const auto isSelected = [&](const project::Discovery& found, const std::string& name) {
    return !found.walkedFolders.empty() &&
           workspace.settings().selects(paths::join(found.walkedFolders[0], name));
  };
  const auto nameOf = [](const FilePair& pair) {
    return nameInArgument(pair.after ? *pair.after : pair.before.value());
  };
  // A side of which nothing is selected is taken for that copy, and has no say.
  for (const project::Discovery* found : {&*other, &*one}) {
    const auto isLeftOut = [&](const FilePair& pair) { return !isSelected(*found, nameOf(pair)); };
    if (!std::all_of(pairs.begin(), pairs.end(), isLeftOut)) std::erase_if(pairs, isLeftOut);
  }
  return pairs;
}

std::vector<FilePair> pairInProject(const project::Discovery& before, const project::Discovery& after) {
  return pairByName(before, after, [](const project::InputFile& file) { return file.inProject; });
}

}  // namespace fx::gate
