#include "project/discovery.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "os/paths.h"
#include "project/glob.h"
#include "project/spelling.h"

namespace fx::project {
namespace {

/// `path` made absolute. Links above the project root are resolved, as they are in the root itself; links
/// below it keep their names, so that baselines mirror what the user sees. The case is the disk's.
std::string absoluteFor(const os::Files& files, const Settings& settings, const std::string& path) {
  const std::string real = files.realPath(path);
  std::string literal = paths::join(files.workingFolder(), path);
  const bool keepsNames = paths::isInside(literal, settings.root) && files.realPath(literal) == real &&
                          !isMisspelt(files, settings.root, literal);
  return keepsNames ? literal : real;
}

/// A project may come with a stranger's change, so a link is followed only while it stays in the project or
/// the named folder. What cannot be entered is listed with its obstacle: passing over it would let the gate
/// pass unseen files.
class FolderWalk {
 public:
  FolderWalk(const os::Files& files, const Settings& settings, const Games& games,
             std::span<const std::string_view> extensions, Discovery& found)
      : files_(files), settings_(settings), games_(games), extensions_(extensions), found_(found) {}

  void addFile(InputFile file) {
    noteGame(file.game);
    if (settings_.selects(file.inProject)) {
      add(std::move(file));
    } else if (file.namedDirectly) {
      found_.leftOut.push_back(file.inProject);
    }
  }

  void addFolder(InputFile folder) {
    found_.walkedFolders.push_back(folder.inProject);
    namedFolder_ = files_.realPath(folder.absolute);
    folder.inArgument.clear();
    folder.namedDirectly = false;
    walk(folder);
  }

 private:
  void noteGame(const std::shared_ptr<const Game>& game) {
    if (game && std::ranges::count(found_.games, game) == 0) found_.games.push_back(game);
  }

  bool isSkipped(const InputFile& folder) const {
    const auto spellsIt = [&](const std::string& pattern) {
      return paths::isInside(pattern, folder.inProject);
    };
    return games_.roleOf(folder.absolute) >=
               (settings_.onlySources ? FolderRole::Aside : FolderRole::NotTheGames) &&
           std::ranges::none_of(settings_.include, spellsIt);
  }

  void add(InputFile file) {
    // What keeps a baseline from being read is reported with that baseline.
    const bool isStored = !file.namedDirectly && paths::isInside(file.absolute, settings_.baselines) &&
                          (file.absolute.ends_with(kBaselineExtension) || !file.obstacle.empty()) &&
                          !paths::isInside(file.namedFolder(), settings_.baselines);
    if (isStored) return;
    const auto [seen, isNew] = seen_.emplace(file.absolute, found_.files.size());
    if (isNew) return found_.files.push_back(std::move(file));
    std::vector<std::string>& parts = found_.files[seen->second].parts;
    if (file.parts.empty()) parts.clear();
    if (!parts.empty()) parts.push_back(file.parts.front());
  }

  bool mayHoldInputs(const InputFile& folder) const {
    const auto reaches = [&](const std::string& pattern) { return mayMatchBelow(pattern, folder.inProject); };
    // The way from a folder above the root may lead back into it, whatever the patterns say of that folder.
    return (settings_.include.empty() || std::ranges::any_of(settings_.include, reaches) ||
            paths::isInside(settings_.root, folder.absolute)) &&
           !matchesAnyGlob(settings_.exclude, folder.inProject);
  }

  static InputFile childOf(const InputFile& folder, const std::string& name) {
    const auto below = [&](const std::string& parent) {
      return parent.empty() || parent == "." ? name : parent + (parent.ends_with('/') ? "" : "/") + name;
    };
    return {.path = below(folder.path),
            .absolute = below(folder.absolute),
            .inProject = below(folder.inProject),
            .inArgument = below(folder.inArgument)};
  }

  void walk(const InputFile& folder) {
    const auto entries = files_.list(folder.absolute);
    if (!entries) return mayHoldInputs(folder) ? addObstacle(folder, entries.error().message) : void();
    const std::shared_ptr<const Game> game = games_.around(folder.absolute);
    noteGame(game);
    const bool filesAreAside =
        settings_.onlySources && game && game->engine == Engine::Creator && game->root == folder.absolute;
    for (const os::FolderEntry& entry : *entries) {
      const bool isFolder = entry.type == os::FileType::Folder;
      // Hidden files include the "._" companions that macOS leaves on foreign disks.
      if (entry.name.starts_with('.') || !(isFolder || (!filesAreAside && hasInputExtension(entry.name))))
        continue;
      InputFile child = childOf(folder, entry.name);
      child.game = game;
      if (!paths::isInside(child.inProject, "."))
        child.inProject = paths::relativeTo(child.absolute, settings_.root);
      if (isFolder ? !mayHoldInputs(child) || isSkipped(child) : !settings_.selects(child.inProject))
        continue;
      if (entry.isLink) {
        followLink(std::move(child), entry.type);
      } else if (isFolder) {
        walk(child);
      } else {
        add(std::move(child));
      }
    }
  }

  void followLink(InputFile link, os::FileType type) {
    if (type == os::FileType::Missing) return addObstacle(std::move(link), "the link leads nowhere");
    const std::string target = files_.realPath(link.absolute);
    const bool inNamedFolder = paths::isInside(target, namedFolder_);
    if (!inNamedFolder && !paths::isInside(target, settings_.root)) {
      return addObstacle(std::move(link),
                         "the link leads out of the project; name it directly, or exclude it");
    }
    if (type != os::FileType::Folder) return add(std::move(link));
    // The walk reaches these by their own names, and a link to a folder above it is a loop.
    if (inNamedFolder || paths::isInside(namedFolder_, target)) return;
    const auto holdsTarget = [&](const std::string& folder) { return paths::isInside(target, folder); };
    if (std::any_of(linkedFolders_.begin(), linkedFolders_.end(), holdsTarget)) return;
    linkedFolders_.push_back(target);
    walk(link);
  }

  void addObstacle(InputFile file, std::string cause) {
    file.obstacle = std::move(cause);
    add(std::move(file));
  }

  bool hasInputExtension(const std::string& name) const {
    return std::count(extensions_.begin(), extensions_.end(), paths::extension(name)) > 0;
  }

  const os::Files& files_;
  const Settings& settings_;
  const Games& games_;
  std::span<const std::string_view> extensions_;
  Discovery& found_;
  std::string namedFolder_;
  std::vector<std::string> linkedFolders_;
  std::unordered_map<std::string, std::size_t> seen_;
};

/// `folder` is relative to the root. It stops at the first match, and enters only what could hold one.
bool matchesSomething(const os::Files& files, const std::string& root, const std::string& pattern,
                      const std::string& folder) {
  const auto entries = files.list(paths::join(root, folder));
  return entries && std::ranges::any_of(*entries, [&](const os::FolderEntry& entry) {
           const std::string path = paths::join(folder, entry.name);
           if (matchesGlob(pattern, path)) return true;
           if (entry.type != os::FileType::Folder || !mayMatchBelow(pattern, path)) return false;
           // Such a folder gets the benefit of the doubt, unless any folder at all could hold a match.
           if (entry.isLink || entry.name.starts_with('.'))
             return !mayMatchBelow(pattern, paths::join(folder, "*"));
           return matchesSomething(files, root, pattern, path);
         });
}

}  // namespace

std::vector<std::string> idleIncludes(const os::Files& files, const Settings& settings) {
  std::vector<std::string> idle = settings.include;
  std::erase_if(idle, [&](const std::string& pattern) {
    return pattern.starts_with("..") || matchesSomething(files, settings.root, pattern, ".");
  });
  return idle;
}

std::string InputFile::namedFolder() const {
  std::string folder = paths::parent(absolute);
  for (auto depth = std::count(inArgument.begin(), inArgument.end(), '/'); depth > 0; --depth) {
    folder = paths::parent(folder);
  }
  return folder;
}

InputFile inputFile(const os::Files& files, const Settings& settings, const Games& games,
                    const std::string& path) {
  // The names of files and folders may hold a `#` too.
  for (std::size_t at = path.find('#'); at < path.size() - 1 && !files.exists(path);
       at = path.find('#', at + 1)) {
    if (files.type(path.substr(0, at)) != os::FileType::File) continue;
    InputFile whole = inputFile(files, settings, games, path.substr(0, at));
    whole.parts = {path.substr(at + 1)};
    return whole;
  }
  InputFile file{.path = path, .absolute = absoluteFor(files, settings, path), .namedDirectly = true};
  file.inProject = paths::relativeTo(file.absolute, settings.root);
  file.inArgument = paths::fileName(file.absolute);
  file.game = games.around(paths::parent(file.absolute));
  while (file.path.starts_with("./") && file.path.size() > 2 && file.path[2] != '/') file.path.erase(0, 2);
  if (file.path == "./") file.path = ".";
  return file;
}

Result<Discovery> discover(const os::Files& files, const Settings& settings, const Games& games,
                           std::span<const std::string> arguments,
                           std::span<const std::string_view> extensions) {
  Discovery found;
  FolderWalk walk(files, settings, games, extensions, found);
  for (const std::string& argument : arguments) {
    const os::FileType type = files.type(argument);
    InputFile named = inputFile(files, settings, games, argument);
    if (type == os::FileType::Missing && named.parts.empty())
      return Error{fmt::format("{}: no such file or folder", argument)};
    if (type == os::FileType::Folder) {
      walk.addFolder(std::move(named));
    } else {
      walk.addFile(std::move(named));
    }
  }
  return found;
}

}  // namespace fx::project
