#include "gate/revision.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/utf8.h"
#include "os/git.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

/// What inputs are and refer to. A file that was named, or has no extension, is checked out too.
constexpr std::array<std::string_view, 30> kCheckedOutExtensions{
    "",     ".plist", ".pex",      ".json", ".xml", ".effect", ".chunk", ".inc",  ".csv",  ".tsv",
    ".txt", ".log",   ".baseline", ".meta", ".png", ".jpg",    ".jpeg",  ".tif",  ".tiff", ".webp",
    ".tga", ".bmp",   ".pvr",      ".ccz",  ".gz",  ".pkm",    ".ktx",   ".astc", ".dds",  ".gif"};

std::string nearestFolder(const os::Files& files, std::string path) {
  while (files.type(path) != os::FileType::Folder && paths::parent(path) != path) path = paths::parent(path);
  return path;
}

/// The checkout mirrors absolute paths, so that relative ones lead to the same places in it.
std::string inCheckout(const os::TemporaryFolder& checkout, std::string absolute) {
  if (absolute.size() > 1 && absolute[1] == ':') absolute.erase(1, 1);
  return paths::normal(fmt::format("{}/tree/{}", checkout.path(), absolute));
}

/// Absolute paths: files, and folders to take the relevant files of.
struct Wanted {
  std::vector<std::string> places;
  /// Those of them for which submodules are entered.
  std::vector<std::string> named;
};

Status checkOutFiles(const os::Files& files, const std::string& name, const std::string& top,
                     const Wanted& wanted, const os::TemporaryFolder& checkout);

/// One that is not initialised has no files today either.
/// No link is followed to it or to its copy, since one could lead git or the checkout anywhere.
Status checkOutSubmodule(const os::Files& files, const std::string& commit, const std::string& folder,
                         const Wanted& wanted, const os::TemporaryFolder& checkout) {
  const bool needed = std::any_of(wanted.named.begin(), wanted.named.end(), [&](const std::string& place) {
    return paths::isInside(folder, place) || paths::isInside(place, folder);
  });
  const std::string copy = inCheckout(checkout, folder);
  if (!needed || files.realPath(folder) != folder || files.realPath(copy) != copy ||
      !files.exists(folder + "/.git"))
    return kOk;
  Status done = checkOutFiles(files, commit + "^{commit}", folder, wanted, checkout);
  if (done) return done;
  return Error{fmt::format("in the submodule {}, {}", files.shown(folder), done.error().message)};
}

Status checkOutFiles(const os::Files& files, const std::string& name, const std::string& top,
                     const Wanted& wanted, const os::TemporaryFolder& checkout) {
  // The revision goes into a private index, from which git writes only the chosen files: a game's repository
  // is mostly sound, models and code.
  const os::Git git(top, checkout.path());
  const Result<std::string> id = git.run({"rev-parse", "--verify", "--quiet", name});
  if (!id) return Error{"git knows no such revision; in a shallow clone, fetch it first"};
  if (const auto read = git.run({"read-tree", std::string(trimmed(*id))}); !read) return read.error();
  const Result<std::string> listing = git.run({"ls-files", "--stage", "-z"});
  if (!listing) return listing.error();
  std::string chosen;
  std::vector<std::pair<std::string, std::string>> submodules;
  // An entry is "MODE ID STAGE", a tab, and the path.
  for (const std::string_view entry : split(*listing, '\0')) {
    if (entry.empty()) continue;
    const std::string_view file = entry.substr(entry.find('\t') + 1);
    const std::string absolute = paths::join(top, file);
    const bool relevant =
        std::count(kCheckedOutExtensions.begin(), kCheckedOutExtensions.end(), paths::extension(file)) > 0;
    const auto wants = [&](const std::string& place) {
      return place == absolute || (relevant && paths::isInside(absolute, place));
    };
    // The mode of a submodule, whose ID is a commit of its own repository.
    if (entry.starts_with("160000 ")) {
      submodules.emplace_back(split(entry, ' ')[1], absolute);
    } else if (std::any_of(wanted.places.begin(), wanted.places.end(), wants)) {
      chosen.append(file).push_back('\0');
    }
  }
  const auto written =
      git.run({"checkout-index", "-z", "--stdin", "--prefix=" + inCheckout(checkout, top) + "/"}, chosen);
  if (!written) return written.error();
  for (const auto& [commit, folder] : submodules) {
    if (const Status done = checkOutSubmodule(files, commit, folder, wanted, checkout); !done)
      return done.error();
  }
  return kOk;
}

Result<std::vector<FilePair>> pairWithCheckout(const Workspace& workspace, const std::string& name,
                                               std::span<const std::string> paths, const Revision& revision) {
  const os::Files& files = workspace.files();
  std::vector<std::string> then;
  std::vector<std::string> now;
  for (const std::string& path : paths) {
    std::string old = inCheckout(revision.checkout, workspace.fileAt(path).absolute);
    const bool existed = files.exists(old);
    if (existed) then.push_back(std::move(old));
    // A path that is on neither side goes to today's, whose walk reports it by the name that the user typed.
    if (!existed || files.exists(path)) now.push_back(path);
  }
  Result<project::Discovery> before = workspace.discover(then, revision.settings);
  if (!before) return before.error();
  const Result<project::Discovery> after = workspace.discover(now);
  if (!after) return after.error();
  // Reports name the old files as git does, "REV:path", and never by the temporary folder.
  for (project::InputFile& file : before->files) {
    file.path = files.shown(paths::join(workspace.settings().root, file.inProject));
  }
  std::vector<FilePair> pairs = pairInProject(*before, *after);
  for (FilePair& pair : pairs) {
    if (pair.before && pair.after) pair.before->path = fmt::format("{}:{}", name, pair.before->path);
  }
  return pairs;
}

}  // namespace

Result<Revision> checkOutRevision(const Workspace& workspace, const std::string& name,
                                  std::span<const std::string> paths) {
  const os::Files& files = workspace.files();
  const project::Settings& settings = workspace.settings();
  const auto failed = [&](const Error& error) {
    return Error{fmt::format("--base {}: {}", name, error.message)};
  };
  // git would take it for an option.
  if (name.empty() || name.starts_with('-')) return failed({"that is no revision"});
  Result<os::TemporaryFolder> checkout = os::TemporaryFolder::create();
  if (!checkout) return checkout.error();
  std::vector<std::string> wanted;
  for (const std::string& path : paths) wanted.push_back(workspace.fileAt(path).absolute);
  const Result<std::string> printed =
      os::Git(nearestFolder(files, wanted.front()), checkout->path()).run({"rev-parse", "--show-toplevel"});
  if (!printed) return failed(printed.error());
  const std::string top = files.realPath(std::string(trimmed(*printed)));

  // More is checked out than was named, because textures may lie beside a file, anywhere under the root, or
  // in a texture folder.
  std::vector<std::string> named = wanted;
  named.insert(named.end(), settings.textureFolders.begin(), settings.textureFolders.end());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!paths::isInside(wanted[i], top))
      return failed({fmt::format("{} lies outside the repository {}", paths[i], top)});
    wanted.push_back(nearestFolder(files, wanted[i]));
  }
  wanted.push_back(settings.root);
  wanted.insert(wanted.end(), settings.textureFolders.begin(), settings.textureFolders.end());
  if (const Status done = checkOutFiles(files, name, top, {wanted, named}, *checkout); !done)
    return failed(done.error());

  // The walk checks the links that it meets, but trusts the places where it starts.
  for (const std::string& place : wanted) {
    if (!paths::isInside(files.realPath(inCheckout(*checkout, place)), checkout->path() + "/tree")) {
      return failed(
          {fmt::format("in that revision a link leads {} out of the repository", files.shown(place))});
    }
  }

  Revision revision{*std::move(checkout), settings};
  revision.settings.root = inCheckout(revision.checkout, settings.root);
  revision.settings.baselines = inCheckout(revision.checkout, settings.baselines);
  for (std::string& folder : revision.settings.textureFolders) {
    if (paths::isInside(folder, top)) folder = inCheckout(revision.checkout, folder);
  }
  Result<std::vector<FilePair>> pairs = pairWithCheckout(workspace, name, paths, revision);
  if (!pairs) return pairs.error();
  revision.pairs = *std::move(pairs);
  return revision;
}

}  // namespace fx::gate
