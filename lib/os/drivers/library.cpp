#include "os/library.h"

#include <dlfcn.h>

namespace fx::os {

Library::Library(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {}

void* Library::function(const char* name) const {
  return isLoaded() ? dlsym(handle_, name) : nullptr;
}

}  // namespace fx::os
