#include "base/file_name.h"

#include <algorithm>

#include "base/text.h"

namespace fx::paths {

std::string withSlashes(std::string_view path) {
  std::string result(path);
  std::replace(result.begin(), result.end(), '\\', '/');
  return result;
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

}  // namespace fx::paths
