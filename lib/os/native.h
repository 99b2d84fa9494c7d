#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

/// Conversions for the files of this folder alone.
namespace fx::os {

inline std::filesystem::path nativePath(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

inline std::string utf8Path(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

inline std::FILE* openFile(const std::string& path, std::string_view mode) {
#ifdef _WIN32
  return _wfopen(nativePath(path).c_str(), std::wstring(mode.begin(), mode.end()).c_str());
#else
  return std::fopen(path.c_str(), std::string(mode).c_str());
#endif
}

}  // namespace fx::os
