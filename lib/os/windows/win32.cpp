#include "os/windows/win32.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "os/paths.h"

namespace fx::os {

std::string fromWide(std::wstring_view text) {
  std::string utf8(3 * text.size(), '\0');
  utf8.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), utf8.data(),
                                  static_cast<int>(utf8.size()), nullptr, nullptr));
  return utf8;
}

namespace win32 {

std::wstring wide(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), text.data(),
                                  static_cast<int>(text.size())));
  return text;
}

std::wstring nativePath(const std::string& path) {
  std::string whole = paths::withSlashes(path);
  const bool lacksDrive = whole.starts_with('/') && !whole.starts_with("//");
  if (lacksDrive) whole.insert(0, sys::workingFolder(), 0, 2);
  whole = paths::isAbsolute(whole) ? paths::normal(whole) : paths::join(sys::workingFolder(), whole);
  std::wstring native = wide(whole.starts_with("//") ? "//?/UNC" + whole.substr(1) : "//?/" + whole);
  std::ranges::replace(native, L'/', L'\\');
  return native;
}

std::string portablePath(std::wstring_view native) {
  return paths::normal(paths::withoutWindowsMarks(fromWide(native)));
}

sys::Fault lastFault() {
  const DWORD code = GetLastError();
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_DRIVE:
      return sys::faultOf(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
      return sys::faultOf(std::errc::permission_denied);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
      return sys::faultOf(sys::kHeldOpen);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return sys::faultOf(std::errc::file_exists);
    case ERROR_DIRECTORY:
      return sys::faultOf(std::errc::not_a_directory);
    case ERROR_DIR_NOT_EMPTY:
      return sys::faultOf(std::errc::directory_not_empty);
    case ERROR_FILENAME_EXCED_RANGE:
      return sys::faultOf(std::errc::filename_too_long);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return sys::faultOf(std::errc::no_space_on_device);
    case ERROR_WRITE_PROTECT:
      return sys::faultOf(std::errc::read_only_file_system);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return sys::faultOf(std::errc::broken_pipe);
    default:
      break;
  }
  const std::wstring words = textFrom([code](wchar_t* buffer, DWORD room) {
    return FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                          buffer, room, nullptr);
  });
  return {std::errc::io_error, fmt::format("{} (Windows error {})", trimmed(fromWide(words)), code)};
}

}  // namespace win32
}  // namespace fx::os
