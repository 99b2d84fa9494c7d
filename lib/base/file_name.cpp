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

bool isDeviceName(std::string_view name) {
  const std::string start = lowerCase(name.substr(0, name.find('.')));
  const bool isPort = start.size() == 4 && (start.starts_with("com") || start.starts_with("lpt")) &&
                      start[3] >= '0' && start[3] <= '9';
  return isPort || start == "con" || start == "prn" || start == "aux" || start == "nul";
}

bool isPortableName(std::string_view name) {
  const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' '; };
  return name.find_first_of(R"(/\:*?"<>|)") == std::string_view::npos &&
         std::none_of(name.begin(), name.end(), isControl) && !name.ends_with('.') && !name.ends_with(' ') &&
         !isDeviceName(name);
}

}  // namespace fx::paths
