#pragma once

#include <map>
#include <string>

#include "os/files.h"

/// Tells a file that is gone from one that this checkout merely cannot see. `--prune` rests on that.
namespace fx::project {

/// Remembers the folders that it has listed, and what git has said. For one thread.
class Absences {
 public:
  explicit Absences(os::Files& files) : files_(files) {}

  /// For an absolute path where there is no file: why one may exist all the same. Empty if it is gone.
  std::string doubtAbout(const std::string& path);

 private:
  /// From absolute paths to the reason why nothing at or below them is here.
  using Causes = std::map<std::string, std::string>;

  const Causes& unseenIn(const std::string& folder);
  const Causes& leftOutOf(const std::string& repository);

  os::Files& files_;
  std::map<std::string, Causes> folders_;
  std::map<std::string, Causes> repositories_;
};

}  // namespace fx::project
