#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "base/result.h"

/// Changing the disk. An error's message names the file and the cause.
namespace fx::os {

/// A file that appears whole or not at all: it is written under a hidden name beside its destination, and
/// renamed by `commit`. Dropped without that, it leaves nothing. Where Linux allows, it has no name until it
/// is whole, so that a kill leaves no part of it either.
class AtomicFile {
 public:
  /// Creates the folders above `path`. A link at `path` is replaced, not followed. A device or a pipe, such
  /// as /dev/stdout, is written directly.
  static Result<AtomicFile> create(const std::string& path);

  AtomicFile(AtomicFile&& other) noexcept;
  AtomicFile& operator=(AtomicFile&&) = delete;
  ~AtomicFile();

  /// A failure is reported by `commit`.
  void write(std::string_view bytes);

  /// Whether a write has failed, so that further ones are in vain.
  bool failed() const { return errorNumber_ != 0; }

  /// Call once. A file that is replaced passes on its permissions.
  Status commit();

 private:
  AtomicFile(std::string path, std::string temporary, std::FILE* file, bool nameless);

  std::string path_;
  std::string temporary_;
  std::FILE* file_;
  bool nameless_;
  int errorNumber_ = 0;
};

/// Writes a whole file through `AtomicFile`.
Status writeFile(const std::string& path, std::string_view bytes);

/// Removes a file, or an empty folder.
Status removeFile(const std::string& path);

}  // namespace fx::os
