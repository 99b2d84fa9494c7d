#include "gate/driver.h"

#include <fmt/core.h>

#include "base/text.h"

namespace fx::gate {

void logDoubtful(const Workspace& workspace, std::span<const std::string> paths) {
  constexpr std::size_t kMostNamed = 20;
  if (paths.empty()) return;
  std::vector<std::string_view> names(paths.begin(), paths.end());
  const std::string more = fmt::format("{} more", paths.size() - std::min(paths.size(), kMostNamed));
  if (names.size() > kMostNamed) {
    names.resize(kMostNamed);
    names.emplace_back(more);
  }
  workspace.log(
      fmt::format("skipped what may have been an effect, and is empty, cut short, a Git LFS pointer or "
                  "something else now: {}",
                  listed(names, "and")));
}

}  // namespace fx::gate
