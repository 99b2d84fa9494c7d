#include "typed_paths.h"

#include "base/text.h"
#include "os/paths.h"
#include "project/glob.h"

namespace fx::tools {
namespace {

/// The path itself if it has no wildcard, or nothing matches.
std::vector<std::string> matchesOf(const os::Files& files, const std::string& path) {
  const std::string pattern = lowerCase(paths::fileName(path));
  if (pattern.find_first_of("*?") == std::string::npos) return {path};
  const std::string folder = path.substr(0, path.size() - pattern.size());
  const auto entries = files.list(folder + '.');
  std::vector<std::string> matches;
  for (const os::FolderEntry& entry : entries ? *entries : std::vector<os::FolderEntry>()) {
    const bool isHidden = entry.name.starts_with('.') && !pattern.starts_with('.');
    if (!isHidden && project::matchesGlob(pattern, lowerCase(entry.name)))
      matches.push_back(folder + entry.name);
  }
  return matches.empty() ? std::vector{path} : matches;
}

}  // namespace

std::string typedPath(const os::Files& files, const std::string& typed) {
  if (!files.isOnWindows() || typed.starts_with("/dev/")) return typed;
  if (lowerCase(typed) == "nul") return "/dev/null";
  std::string path = paths::withoutWindowsMarks(typed);
  // "My Game\" arrives with a quote in the place of its last backslash.
  if (path.ends_with('"')) path.pop_back();
  const std::string here = files.workingFolder();
  // "C:fx" starts at the working folder of that drive, which is known only for our own.
  if (!paths::isAbsolute(path) && path.size() >= 2 && path.starts_with(here.substr(0, 2))) path.erase(0, 2);
  if (path.empty()) return typed.empty() ? "" : ".";
  const std::string literal = paths::join(here, path);
  const std::string real = files.realPath(literal);
  const bool differsInCase = real != literal && lowerCase(real) == lowerCase(literal);
  if (!paths::isAbsolute(path) && !differsInCase) return path;
  // The way to the working folder may be typed by a short name or through a junction. A link below it keeps
  // its name.
  path = paths::isInside(literal, here) && !differsInCase ? literal : real;
  // No way leads from one share to another.
  return path.starts_with("//") && !paths::isInside(path, here) ? path : paths::relativeTo(path, here);
}

std::vector<std::string> typedOperand(const os::Files& files, const std::string& typed) {
  return files.isOnWindows() ? matchesOf(files, typedPath(files, typed)) : std::vector{typed};
}

void takeTypedPaths(const os::Files& files, const Command& command, Arguments& arguments) {
  if (!files.isOnWindows()) return;
  if (command.operands == Command().operands) {
    for (const std::string& typed : std::exchange(arguments.operands, {})) {
      for (std::string& path : typedOperand(files, typed)) arguments.operands.push_back(std::move(path));
    }
  }
  for (const Option& option : command.options) {
    const auto given = arguments.options.find(option.name);
    // The value of a shader's property may be an image.
    const bool afterSign = option.value.ends_with("=FILE") || option.value == "NAME=VALUE";
    const bool whole = option.value == "FILE" || option.value == "DIR" || option.value == "PATH";
    if (given == arguments.options.end() || !(afterSign || whole)) continue;
    for (std::string& value : given->second) {
      const std::size_t start = afterSign ? value.find('=') + 1 : 0;
      value = value.substr(0, start) + typedPath(files, value.substr(start));
    }
  }
}

}  // namespace fx::tools
