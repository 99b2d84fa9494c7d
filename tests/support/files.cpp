#include "support/files.h"

#include <stdexcept>

#include "os/paths.h"

namespace fx::test {

std::string sourcePath(std::string_view relative) {
  return paths::join(FXGATE_SOURCE_DIR, relative);
}

std::string sourceBytes(std::string_view relative) {
  auto bytes = os::DiskFiles().read(sourcePath(relative));
  if (!bytes) throw std::runtime_error(sourcePath(relative) + ": " + bytes.error().message);
  return *std::move(bytes);
}

std::string ScratchFolder::path(std::string_view relative) const {
  return paths::join(root_.path(), relative);
}

std::string ScratchFolder::write(std::string_view relative, std::string_view bytes) const {
  const Status written = os::DiskFiles().change(path(relative), bytes);
  if (!written) throw std::runtime_error(written.error().message);
  return path(relative);
}

}  // namespace fx::test
