#pragma once

#include <mutex>
#include <set>
#include <string>

/// The list from which os/signals.h cleans up.
namespace fx::os {

/// What must not outlive an interrupted run; for the files of this folder alone. An interruption waits while
/// such an object exists, and after one has begun the constructor never returns. So whatever is done in the
/// object's scope is done whole or not at all.
class Leftovers {
 public:
  Leftovers();

  /// Temporary files and folders.
  std::set<std::string>& paths;
  /// Children that have not been waited for.
  std::set<int>& processes;

 private:
  std::scoped_lock<std::mutex> lock_;
};

}  // namespace fx::os
