#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

#include "os/system.h"

/// What the files of this folder share.
namespace fx::os::win32 {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null for a handle that is not valid.
inline OwnedHandle owned(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &CloseHandle};
}

std::wstring wide(std::string_view utf8);

/// Absolute, and in the form that has no limit of 260 characters and gives no name a meaning of its own.
std::wstring nativePath(const std::string& path);

/// The way back.
std::string portablePath(std::wstring_view native);

sys::Fault lastFault();

/// For the calls that fill a buffer, and return the length that they have written.
template <typename Call>
std::wstring textFrom(const Call& call) {
  constexpr DWORD kLongest = 32768;
  for (const DWORD room : {DWORD{MAX_PATH}, kLongest}) {
    std::wstring text(room, L'\0');
    if (const DWORD length = call(text.data(), room); length < room) return text.substr(0, length);
  }
  return {};
}

}  // namespace fx::os::win32
