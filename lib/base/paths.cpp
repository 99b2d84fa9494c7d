#include "base/paths.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace fx::paths {
namespace {

std::string_view rootOf(std::string_view path) {
  if (path.starts_with("//") && !path.starts_with("///")) return path.substr(0, 2);
  if (path.starts_with('/')) return path.substr(0, 1);
  return path.size() >= 3 && path.substr(1, 2) == ":/" ? path.substr(0, 3) : std::string_view();
}

std::vector<std::string_view> partsOf(std::string_view path) {
  const std::string_view root = rootOf(path);
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(path.substr(root.size()), '/')) {
    if (part.empty() || part == ".") continue;
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != ".." || root.empty()) {
      parts.push_back(part);
    }
  }
  return parts;
}

std::string assemble(std::string_view root, const std::vector<std::string_view>& parts) {
  std::string path(root);
  for (const std::string_view part : parts) {
    if (path.size() > root.size()) path += '/';
    path += part;
  }
  return path.empty() ? "." : path;
}

}  // namespace

bool isAbsolute(std::string_view path) {
  return !rootOf(path).empty();
}

std::string normal(std::string_view path) {
  return assemble(rootOf(path), partsOf(path));
}

std::string join(std::string_view folder, std::string_view relative) {
  if (folder.empty() || isAbsolute(relative)) return normal(relative);
  return normal(std::string(folder).append(folder.ends_with('/') ? "" : "/").append(relative));
}

std::string withSlashes(std::string_view path) {
  std::string result(path);
  std::replace(result.begin(), result.end(), '\\', '/');
  return result;
}

std::string parent(std::string_view path) {
  return join(path, "..");
}

std::string_view fileName(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string extension(std::string_view path) {
  const std::string_view name = fileName(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? "" : lowerCase(name.substr(dot));
}

std::string_view stem(std::string_view path) {
  const std::string_view name = fileName(path);
  for (const std::string_view ending : {".fx.json", ".scene.json"}) {
    if (name.size() > ending.size() && lowerCase(name).ends_with(ending)) {
      return name.substr(0, name.size() - ending.size());
    }
  }
  return name.substr(0, name.size() - extension(name).size());
}

bool isInside(std::string_view path, std::string_view folder) {
  if (folder == ".") return !isAbsolute(path) && path != ".." && !path.starts_with("../");
  if (!path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

std::string relativeTo(std::string_view path, std::string_view folder) {
  if (rootOf(path) != rootOf(folder)) return std::string(path);
  const auto to = partsOf(path);
  const auto from = partsOf(folder);
  std::size_t shared = 0;
  while (shared < to.size() && shared < from.size() && to[shared] == from[shared]) ++shared;
  std::vector<std::string_view> way(from.size() - shared, "..");
  way.insert(way.end(), to.begin() + static_cast<std::ptrdiff_t>(shared), to.end());
  return assemble("", way);
}

}  // namespace fx::paths
