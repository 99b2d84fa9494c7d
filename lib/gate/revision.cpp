#include "gate/revision.h"

#include <fmt/core.h>

#include "base/text.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

using os::RevisionFiles;

Error revisionError(const std::string& name, std::string_view cause) {
  return {fmt::format("--base {}: {}", name, cause)};
}

std::string nearestFolder(const os::Files& files, std::string path) {
  while (files.type(path) != os::FileType::Folder && paths::parent(path) != path) path = paths::parent(path);
  return path;
}

Result<std::vector<FilePair>> pairWithRevision(const Workspace& workspace, const Revision& revision,
                                               std::span<const std::string> paths) {
  const os::Files& files = workspace.files();
  std::vector<std::string> then;
  std::vector<std::string> now;
  for (const std::string& path : paths) {
    const project::InputFile file = workspace.fileAt(path);
    const std::string old = RevisionFiles::mirrored(file.absolute);
    const bool existed = revision.files->exists(old);
    if (existed) then.push_back(Asset::withPart(old, file.parts.empty() ? "" : file.parts[0]));
    // A path that is on neither side goes to today's, whose walk reports it by the name that the user typed.
    if (!existed || files.exists(file.absolute)) now.push_back(path);
  }
  Result<project::Discovery> before =
      Workspace(*revision.files, revision.settings, workspace.kinds()).discover(then);
  if (const Status whole = revision.wasWhole(); !whole) return whole.error();
  if (!before) return before.error();
  const Result<project::Discovery> after = workspace.discover(now);
  if (!after) return after.error();
  // Reports name the old files as git does, "REV:path".
  std::vector<std::string> inputs;
  for (project::InputFile& file : before->files) {
    file.path = files.shown(paths::join(workspace.settings().root, file.inProject));
    if (file.obstacle.empty()) inputs.push_back(file.absolute);
  }
  revision.files->prepare(inputs);
  std::vector<FilePair> pairs = pairInProject(*before, *after);
  for (FilePair& pair : pairs) {
    if (pair.before && pair.after) pair.before->path = fmt::format("{}:{}", revision.name, pair.before->path);
  }
  return pairs;
}

/// Without its pairs.
Result<Revision> mirrorRevision(const Workspace& workspace, const std::string& name,
                                std::span<const std::string> paths) {
  os::Files& files = workspace.files();
  auto opened =
      RevisionFiles::of(files, nearestFolder(files, workspace.fileAt(paths.front()).absolute), name);
  if (!opened) return revisionError(name, opened.error().message);
  Revision revision{name, *std::move(opened), workspace.settings()};
  project::Settings& settings = revision.settings;
  const std::string& top = revision.files->top();

  std::vector<std::string> starts = settings.textureFolders;
  starts.push_back(settings.root);
  for (const std::string& path : paths) {
    if (!paths::isInside(starts.emplace_back(workspace.fileAt(path).absolute), top))
      return revisionError(name, fmt::format("{} lies outside the repository {}", path, top));
  }
  // The walk checks the links that it meets, but trusts the places where it starts.
  for (const std::string& place : starts) {
    const std::string real = revision.files->realPath(RevisionFiles::mirrored(place));
    if (!paths::isInside(place, top) || paths::isInside(real, RevisionFiles::mirrored(top))) continue;
    return revisionError(
        name, fmt::format("in that revision a link leads {} out of the repository", files.shown(place)));
  }

  settings.root = RevisionFiles::mirrored(settings.root);
  settings.baselines = RevisionFiles::mirrored(settings.baselines);
  for (std::string& folder : settings.textureFolders) folder = RevisionFiles::mirrored(folder);
  // An engine that the repository does not hold is an installation, and serves both sides.
  if (!settings.engineFolder.empty() && paths::isInside(settings.engineFolder, top)) {
    const std::string then = revision.files->realPath(RevisionFiles::mirrored(settings.engineFolder));
    if (paths::isInside(then, RevisionFiles::mirrored(top)) &&
        revision.files->type(then) == os::FileType::Folder)
      settings.engineFolder = then;
  }
  return revision;
}

std::string lastCommitOf(const std::string& file) {
  const Result<os::TemporaryFolder> scratch = os::TemporaryFolder::create();
  if (!scratch) return {};
  const Result<std::string> commit =
      os::Git(paths::parent(file), scratch->path())
          .run({"rev-list", "-1", "HEAD", "--", fmt::format(":(literal){}", paths::fileName(file))});
  return commit ? std::string(trimmed(*commit)) : "";
}

}  // namespace

Status Revision::wasWhole() const {
  const std::set<std::string> faults = files->faults();
  if (faults.empty()) return kOk;
  const std::string more =
      faults.size() == 1 ? ""
                         : fmt::format("; and {} that git cannot give", counted(faults.size() - 1, "other"));
  return revisionError(name, *faults.begin() + more);
}

Result<Revision> openRevision(const Workspace& workspace, const std::string& name,
                              std::span<const std::string> paths) {
  Result<Revision> revision = mirrorRevision(workspace, name, paths);
  if (!revision) return revision;
  Result<std::vector<FilePair>> pairs = pairWithRevision(workspace, *revision, paths);
  if (!pairs) return pairs.error();
  revision->pairs = *std::move(pairs);
  return revision;
}

std::vector<Asset> History::formersOf(const Asset& asset, const Asset& baseline) {
  const std::scoped_lock lock(mutex_);
  std::vector<Asset> formers;
  for (const std::string& name : {std::string("HEAD"), lastCommitOf(baseline.file.absolute)}) {
    const auto [known, isNew] = commits_.try_emplace(name);
    auto& [revision, workspace] = known->second;
    if (auto opened = isNew ? mirrorRevision(*asset.workspace, name, {&asset.file.absolute, 1}) : Error()) {
      revision = *std::move(opened);
      workspace = std::make_unique<Workspace>(*revision.files, revision.settings, asset.workspace->kinds());
    }
    if (!workspace) continue;
    for (Asset& former : workspace->load(workspace->fileAt(RevisionFiles::mirrored(asset.file.absolute))))
      formers.push_back(std::move(former));
  }
  return formers;
}

}  // namespace fx::gate
