#include "os/random.h"

#include <fmt/core.h>

#include <random>

namespace fx::os {

std::string randomSecret() {
  // Without a name, libstdc++ would trust the processor's instruction alone.
#ifdef _WIN32
  std::random_device source("rand_s");
#else
  std::random_device source("/dev/urandom");
#endif
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

}  // namespace fx::os
