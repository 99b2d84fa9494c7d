#include "os/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text.h"

// std::filesystem would know drives on Windows alone, and there take bytes that are no UTF-8 for a fault.
namespace fx::paths {
namespace {

std::string_view rootOf(std::string_view path) {
  if (path.starts_with("//") && !path.starts_with("///")) return path.substr(0, 2);
  if (path.starts_with('/')) return path.substr(0, 1);
  return path.size() >= 3 && path.substr(1, 2) == ":/" ? path.substr(0, 3) : std::string_view();
}

/// Whether only real names follow the root. Nearly every path is so, and then need not be taken apart.
bool hasOnlyNames(std::string_view path) {
  for (std::size_t start = rootOf(path).size(), end = 0; start <= path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    const std::string_view part = path.substr(start, end - start);
    if (part.empty() || part == "." || part == "..") return false;
  }
  return true;
}

/// What follows the root, in normal form. Under any root, `..` stops at the top as it does under `/`.
std::vector<std::string_view> partsOf(std::string_view path) {
  const std::size_t root = rootOf(path).size();
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(path.substr(root), '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != "." && (part != ".." || root == 0)) {
      parts.push_back(part);
    }
  }
  return parts;
}

std::string pathOf(std::string_view root, const std::vector<std::string_view>& parts) {
  return root.empty() && parts.empty() ? "." : fmt::format("{}{}", root, fmt::join(parts, "/"));
}

}  // namespace

bool isAbsolute(std::string_view path) {
  return !rootOf(path).empty();
}

std::string withoutWindowsMarks(std::string_view path) {
  std::string plain = withSlashes(path);
  if (plain.starts_with("//?/UNC/")) plain.erase(2, 6);
  if (plain.starts_with("//?/")) plain.erase(0, 4);
  if (plain.size() >= 2 && plain[1] == ':' && plain[0] >= 'a' && plain[0] <= 'z') plain[0] += 'A' - 'a';
  return plain;
}

std::string normal(std::string_view path) {
  return hasOnlyNames(path) ? std::string(path) : pathOf(rootOf(path), partsOf(path));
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
  const std::vector<std::string_view> to = partsOf(path);
  const std::vector<std::string_view> from = partsOf(folder);
  const auto [down, up] = std::ranges::mismatch(to, from);
  std::vector<std::string_view> way(static_cast<std::size_t>(from.end() - up), "..");
  way.insert(way.end(), down, to.end());
  return pathOf("", way);
}

}  // namespace fx::paths
