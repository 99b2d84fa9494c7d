#pragma once

#include <mutex>
#include <set>
#include <string>
#include <string_view>

/// The list from which os/signals.h cleans up.
namespace fx::os {

inline constexpr std::string_view kInterrupted = "\nfxgate: interrupted; no file is left half written\n";

/// What must not outlive an interrupted run; for the files of this folder alone. An interruption waits while
/// such an object exists, and after one has begun the constructor never returns. So whatever is done in the
/// object's scope is done whole or not at all.
class Leftovers {
 public:
  Leftovers();

  /// Removes `paths`, and stops other threads from reporting the files that vanish under them.
  void sweep() const;

  /// Temporary files and folders.
  std::set<std::string>& paths;
  /// Children that have not been waited for.
  std::set<int>& processes;

 private:
  std::scoped_lock<std::mutex> lock_;
};

/// Removes a file when it goes, or at an interruption before that.
class PassingFile {
 public:
  explicit PassingFile(std::string path);
  PassingFile(const PassingFile&) = delete;
  PassingFile& operator=(const PassingFile&) = delete;
  ~PassingFile();

 private:
  std::string path_;
};

}  // namespace fx::os
