#include "os/paths.h"

#include <algorithm>
#include <filesystem>

#include "os/native.h"

namespace fx::paths {
namespace {

/// std::filesystem knows drives and network shares only on Windows, so the root is kept from it and put back
/// afterwards.
std::string_view rootOf(std::string_view path) {
  if (path.starts_with("//") && !path.starts_with("///")) return path.substr(0, 2);
  if (path.starts_with('/')) return path.substr(0, 1);
  return path.size() >= 3 && path.substr(1, 2) == ":/" ? path.substr(0, 3) : std::string_view();
}

/// Whether only real names follow the root. Nearly every path is so, and then needs no std::filesystem::path,
/// which allocates for each of its parts: without this test, `validate` does a quarter more work on small
/// files.
bool hasOnlyNames(std::string_view path) {
  for (std::size_t start = rootOf(path).size(), end = 0; start <= path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    const std::string_view part = path.substr(start, end - start);
    if (part.empty() || part == "." || part == "..") return false;
  }
  return true;
}

/// What follows the root, in normal form. Under any root, `..` stops at the top as it does under `/`.
std::filesystem::path belowRoot(std::string_view path) {
  const std::size_t root = rootOf(path).size();
  return os::nativePath(std::string(root == 0 ? "" : "/./").append(path.substr(root))).lexically_normal();
}

std::string withoutEndSlash(const std::filesystem::path& path) {
  std::string text = os::utf8Path(path);
  if (text.ends_with('/')) text.pop_back();
  return text;
}

}  // namespace

bool isAbsolute(std::string_view path) {
  return !rootOf(path).empty();
}

std::string normal(std::string_view path) {
  if (hasOnlyNames(path)) return std::string(path);
  const std::string_view root = rootOf(path);
  std::string text = withoutEndSlash(belowRoot(path));
  if (!root.empty()) return text.replace(0, 1, root);
  return text.empty() ? "." : text;
}

std::string join(std::string_view folder, std::string_view relative) {
  if (folder.empty() || isAbsolute(relative)) return normal(relative);
  return normal(std::string(folder).append(folder.ends_with('/') ? "" : "/").append(relative));
}

std::string parent(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  const bool hasFolder = slash != std::string_view::npos && slash > rootOf(path).size();
  return hasFolder && hasOnlyNames(path) ? std::string(path.substr(0, slash)) : join(path, "..");
}

bool isInside(std::string_view path, std::string_view folder) {
  if (folder == ".") return !isAbsolute(path) && path != ".." && !path.starts_with("../");
  if (!path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

std::string relativeTo(std::string_view path, std::string_view folder) {
  if (rootOf(path) != rootOf(folder)) return std::string(path);
  if (path.size() > folder.size() && isInside(path, folder) && hasOnlyNames(path) && hasOnlyNames(folder))
    return std::string(path.substr(folder.size() + 1));
  return withoutEndSlash(belowRoot(path).lexically_relative(belowRoot(folder)));
}

}  // namespace fx::paths
