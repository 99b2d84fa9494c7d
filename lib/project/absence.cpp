#include "project/absence.h"

#include <fmt/core.h>

#include "base/text.h"
#include "os/disk_files.h"
#include "os/git.h"
#include "os/paths.h"

namespace fx::project {
namespace {

/// The paths in a .gitmodules, which is there even where git is not, as in an unpacked archive.
std::vector<std::string> declaredSubmodules(os::Files& files, const std::string& repository) {
  std::vector<std::string> folders;
  const auto text = files.read(paths::join(repository, ".gitmodules"));
  if (!text) return folders;
  for (const std::string_view line : split(*text, '\n')) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || trimmed(line.substr(0, equals)) != "path") continue;
    std::string path(trimmed(line.substr(equals + 1)));
    std::erase(path, '"');
    // Git leaves an empty folder. An entry without one has outlived its submodule.
    if (files.exists(paths::join(repository, path))) folders.push_back(paths::join(repository, path));
  }
  return folders;
}

Result<std::vector<os::GitEntry>> indexOf(const os::Files& files, const std::string& repository) {
  if (!files.exists(paths::join(repository, ".git"))) return std::vector<os::GitEntry>();
  const Result<os::TemporaryFolder> scratch = os::TemporaryFolder::create();
  if (!scratch) return scratch.error();
  return os::Git(repository, scratch->path()).index();
}

}  // namespace

std::string Absences::doubtAbout(const std::string& path) {
  std::string folder = paths::parent(path);
  while (files_.type(folder) != os::FileType::Folder && paths::parent(folder) != folder)
    folder = paths::parent(folder);
  const std::string real = files_.realPath(folder);
  const std::string wanted = paths::join(real, paths::relativeTo(path, folder));
  const auto isTop = [&](const std::string& each) {
    return files_.exists(paths::join(each, ".git")) || files_.exists(paths::join(each, ".gitmodules"));
  };
  std::string top = real;
  while (!isTop(top) && paths::parent(top) != top) top = paths::parent(top);
  for (const Causes* causes : {&unseenIn(real), &leftOutOf(top)}) {
    // What follows a `#` may be a part of the file before it.
    for (std::size_t end = wanted.size(); end != 0 && end != std::string::npos;
         end = wanted.find_last_of("/#", end - 1)) {
      if (const auto cause = causes->find(wanted.substr(0, end)); cause != causes->end())
        return cause->second;
    }
  }
  return {};
}

const Absences::Causes& Absences::unseenIn(const std::string& folder) {
  const auto [known, isNew] = folders_.try_emplace(folder);
  Causes& causes = known->second;
  if (!isNew) return causes;
  const auto entries = files_.list(folder);
  if (!entries) {
    causes[folder] = fmt::format("{} cannot be read: {}", files_.shown(folder), entries.error().message);
    return causes;
  }
  for (const os::FolderEntry& entry : *entries) {
    if (entry.type != os::FileType::Missing) continue;
    const std::string path = paths::join(folder, entry.name);
    causes[path] = files_.shown(path) + (entry.isLink ? " is a link that leads nowhere" : " cannot be read");
  }
  return causes;
}

const Absences::Causes& Absences::leftOutOf(const std::string& repository) {
  const auto [known, isNew] = repositories_.try_emplace(repository);
  Causes& causes = known->second;
  if (!isNew) return causes;
  std::vector<std::string> submodules = declaredSubmodules(files_, repository);
  if (const auto index = indexOf(files_, repository)) {
    for (const os::GitEntry& entry : *index) {
      if (entry.isSubmodule()) submodules.push_back(paths::join(repository, entry.path));
      if (entry.state == 'S' || entry.state == 's')
        causes[paths::join(repository, entry.path)] = "a sparse checkout leaves it out";
    }
  } else if (files_.exists(paths::join(repository, ".git/info/sparse-checkout"))) {
    causes[repository] = "a sparse checkout may leave it out; " + index.error().message;
  }
  for (const std::string& folder : submodules) {
    if (const auto entries = files_.list(folder); !entries || entries->empty())
      causes[folder] = fmt::format("the submodule {} has not been fetched", files_.shown(folder));
  }
  return causes;
}

}  // namespace fx::project
