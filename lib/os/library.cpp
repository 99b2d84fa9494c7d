#include "os/library.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "os/native.h"
#else
#include <dlfcn.h>
#endif

namespace fx::os {

#ifdef _WIN32

Library::Library(const std::string& name) : handle_(LoadLibraryW(nativePath(name).c_str())) {}

void* Library::function(const char* name) const {
  return isLoaded() ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name)) : nullptr;
}

#else

Library::Library(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {}

void* Library::function(const char* name) const {
  return isLoaded() ? dlsym(handle_, name) : nullptr;
}

#endif

}  // namespace fx::os
