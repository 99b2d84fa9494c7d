#include "os/leftovers.h"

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

}  // namespace fx::os
