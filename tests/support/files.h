#pragma once

#include <string>
#include <string_view>

#include "os/disk_files.h"

namespace fx::test {

/// The absolute path of a file of the checkout, such as "tests/fixtures/cases/plain.plist".
std::string sourcePath(std::string_view relative);

/// The bytes of a file of the checkout. Throws if there is none.
std::string sourceBytes(std::string_view relative);

/// An empty folder that is removed with this object.
class ScratchFolder {
 public:
  std::string path(std::string_view relative = "") const;

  /// Returns the file's absolute path.
  std::string write(std::string_view relative, std::string_view bytes) const;

 private:
  os::TemporaryFolder root_ = *os::TemporaryFolder::create();
};

}  // namespace fx::test
