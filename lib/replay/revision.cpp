#include "replay/revision.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/os/atomic_file.h"
#include "base/os/files.h"
#include "base/os/process.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::replay {
namespace {

/// What inputs are and refer to. A file that was named, or has no extension, is checked out too.
constexpr std::array<std::string_view, 28> kCheckedOutExtensions{
    "",     ".plist", ".pex",      ".json", ".xml", ".effect", ".chunk", ".inc", ".csv",  ".tsv",
    ".txt", ".log",   ".baseline", ".meta", ".png", ".jpg",    ".jpeg",  ".tif", ".tiff", ".webp",
    ".tga", ".bmp",   ".pvr",      ".ccz",  ".gz",  ".pkm",    ".ktx",   ".astc"};

class Git {
 public:
  Git(std::string folder, std::string scratch) : folder_(std::move(folder)), scratch_(std::move(scratch)) {}

  /// Returns what it printed. A failure's message is git's own first line.
  Result<std::string> run(std::initializer_list<std::string> arguments, std::string_view input = {}) const {
    // In a hook, git sets these two for another working folder than ours.
    os::Invocation call{
        .words = {"git", "-C", folder_, "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"},
        .environment = {{"GIT_DIR", ""}, {"GIT_WORK_TREE", ""}, {"GIT_INDEX_FILE", scratch_ + "/index"}},
        .input = scratch_ + "/input",
        .output = scratch_ + "/output",
        .errors = scratch_ + "/errors"};
    call.words.insert(call.words.end(), arguments);
    if (const Status written = os::writeFile(call.input, input); !written) return written.error();
    const Result<int> status = os::runProgram(call);
    if (!status) return Error{"cannot run git: " + status.error().message};
    auto printed = os::readFile(*status == 0 ? call.output : call.errors, std::size_t{1} << 30);
    if (!printed) return Error{printed.error().message};
    if (*status != 0) return Error{fmt::format("git says {}", inQuotes(split(*printed, '\n').front(), 300))};
    return *std::move(printed);
  }

 private:
  std::string folder_;
  std::string scratch_;
};

std::string nearestFolder(std::string path) {
  while (os::fileType(path) != os::FileType::Folder && paths::parent(path) != path)
    path = paths::parent(path);
  return path;
}

/// The checkout mirrors absolute paths, so that relative ones lead to the same places in it.
std::string inCheckout(const os::TemporaryFolder& checkout, std::string absolute) {
  if (absolute.size() > 1 && absolute[1] == ':') absolute.erase(1, 1);
  return paths::normal(fmt::format("{}/tree/{}", checkout.path(), absolute));
}

/// `wanted` are absolute: files, and folders to take the relevant files of.
Status checkOutFiles(const std::string& name, const std::string& top, const std::vector<std::string>& wanted,
                     const os::TemporaryFolder& checkout) {
  const Git git(top, checkout.path());
  const Result<std::string> id = git.run({"rev-parse", "--verify", "--quiet", name});
  if (!id) return Error{"git knows no such revision; in a shallow clone, fetch it first"};
  if (const auto read = git.run({"read-tree", std::string(trimmed(*id))}); !read) return read.error();
  const Result<std::string> listing = git.run({"ls-files", "-z"});
  if (!listing) return listing.error();
  std::string chosen;
  for (const std::string_view file : split(*listing, '\0')) {
    const std::string absolute = paths::join(top, file);
    const bool relevant =
        std::count(kCheckedOutExtensions.begin(), kCheckedOutExtensions.end(), paths::extension(file)) > 0;
    const auto wants = [&](const std::string& place) {
      return place == absolute || (relevant && paths::isInside(absolute, place));
    };
    if (!file.empty() && std::any_of(wanted.begin(), wanted.end(), wants))
      chosen.append(file).push_back('\0');
  }
  const auto written =
      git.run({"checkout-index", "-z", "--stdin", "--prefix=" + inCheckout(checkout, top) + "/"}, chosen);
  if (!written) return written.error();
  return kOk;
}

Result<std::vector<FilePair>> pairWithCheckout(const std::string& name, std::span<const std::string> paths,
                                               const project::Settings& settings, const Revision& revision) {
  std::vector<std::string> then;
  std::vector<std::string> now;
  for (const std::string& path : paths) {
    std::string old = inCheckout(revision.checkout, project::inputFile(path, settings).absolute);
    const bool existed = os::fileType(old) != os::FileType::Missing;
    if (existed) then.push_back(std::move(old));
    if (!existed || os::fileType(path) != os::FileType::Missing) now.push_back(path);
  }
  Result<project::Discovery> before = project::discover(then, revision.settings);
  if (!before) return before.error();
  const Result<project::Discovery> after = project::discover(now, settings);
  if (!after) return after.error();
  for (project::InputFile& file : before->files) {
    file.path = paths::relativeTo(paths::join(settings.root, file.inProject), os::workingFolder());
  }
  std::vector<FilePair> pairs = pairInProject(*before, *after);
  for (FilePair& pair : pairs) {
    if (pair.before && pair.after) pair.before->path = fmt::format("{}:{}", name, pair.before->path);
  }
  return pairs;
}

}  // namespace

Result<Revision> checkOutRevision(const std::string& name, std::span<const std::string> paths,
                                  const project::Settings& settings) {
  const auto failed = [&](const Error& error) {
    return Error{fmt::format("--base {}: {}", name, error.message)};
  };
  if (name.empty() || name.starts_with('-')) return failed({"that is no revision"});
  Result<os::TemporaryFolder> checkout = os::TemporaryFolder::create();
  if (!checkout) return checkout.error();
  std::vector<std::string> wanted;
  for (const std::string& path : paths) wanted.push_back(project::inputFile(path, settings).absolute);
  const Result<std::string> printed =
      Git(nearestFolder(wanted.front()), checkout->path()).run({"rev-parse", "--show-toplevel"});
  if (!printed) return failed(printed.error());
  const std::string top = os::realPath(std::string(trimmed(*printed)));

  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!paths::isInside(wanted[i], top))
      return failed({fmt::format("{} lies outside the repository {}", paths[i], top)});
    wanted.push_back(nearestFolder(wanted[i]));
  }
  wanted.push_back(settings.root);
  wanted.insert(wanted.end(), settings.textureFolders.begin(), settings.textureFolders.end());
  if (const Status done = checkOutFiles(name, top, wanted, *checkout); !done) return failed(done.error());

  // The walk checks the links that it meets, but trusts the places where it starts.
  for (const std::string& place : wanted) {
    if (!paths::isInside(os::realPath(inCheckout(*checkout, place)), checkout->path() + "/tree")) {
      return failed({fmt::format("in that revision a link leads {} out of the repository",
                                 paths::relativeTo(place, os::workingFolder()))});
    }
  }

  Revision revision{*std::move(checkout), settings};
  revision.settings.root = inCheckout(revision.checkout, settings.root);
  revision.settings.baselines = inCheckout(revision.checkout, settings.baselines);
  for (std::string& folder : revision.settings.textureFolders) {
    if (paths::isInside(folder, top)) folder = inCheckout(revision.checkout, folder);
  }
  Result<std::vector<FilePair>> pairs = pairWithCheckout(name, paths, settings, revision);
  if (!pairs) return pairs.error();
  revision.pairs = *std::move(pairs);
  return revision;
}

}  // namespace fx::replay
