#include "os/leftovers.h"

#include "os/system.h"

namespace fx::os {
namespace {

struct LeftoverLists {
  std::mutex mutex;
  std::set<std::string> paths;
  std::set<int> processes;
};

LeftoverLists& leftoverLists() {
  static LeftoverLists lists;
  return lists;
}

}  // namespace

Leftovers::Leftovers()
    : paths(leftoverLists().paths), processes(leftoverLists().processes), lock_(leftoverLists().mutex) {}

void Leftovers::sweep() const {
  fallSilent();
  for (const std::string& path : paths) sys::removeTree(path);
}

PassingFile::PassingFile(std::string path) : path_(std::move(path)) {
  Leftovers().paths.insert(path_);
}

PassingFile::~PassingFile() {
  const Leftovers leftovers;
  static_cast<void>(sys::remove(path_));
  leftovers.paths.erase(path_);
}

}  // namespace fx::os
