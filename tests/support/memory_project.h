#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "os/memory_files.h"
#include "support/files.h"

namespace fx::test {

using Lines = std::vector<std::string>;

/// `text` with `now` in place of the first `old`. Throws if there is none, so that no edit is lost unseen.
std::string replaced(std::string text, std::string_view old, std::string_view now);

/// A project whose files exist only in memory. Its working folder is not on the disk, and the test fails if
/// it has appeared there by the end. Paths are relative to that folder, and a failure throws.
class MemoryProject {
 public:
  MemoryProject() : files_(scratch_.path("game")) {}
  MemoryProject(os::MemoryFiles::Case letterCase, std::string root) : files_(std::move(root), letterCase) {}
  ~MemoryProject();

  os::Files& files() { return files_; }

  void write(const std::string& path, std::string_view bytes);
  std::string read(const std::string& path);
  void remove(const std::string& path);
  void edit(const std::string& path, std::string_view old, std::string_view now);

  /// The paths of all files below `folder`, sorted within each folder.
  Lines filesIn(const std::string& folder) const;

 private:
  /// Gives an absolute path on every platform, and catches what is written past `files_` by mistake.
  ScratchFolder scratch_;
  os::MemoryFiles files_;
};

}  // namespace fx::test
