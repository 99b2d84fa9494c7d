#include "gate/former_names.h"

#include <algorithm>

#include "os/paths.h"

namespace fx::gate {
namespace {

std::string endingOf(const std::string& path) {
  const std::string bare = '/' + paths::join(paths::parent(path), paths::stem(path));
  return {bare.rbegin(), bare.rend()};
}

}  // namespace

FormerNames::FormerNames(std::span<const std::string> vanished) {
  for (const std::string& path : vanished) byEnding_.emplace(endingOf(path), path);
}

std::optional<std::string> FormerNames::of(const std::string& path) const {
  if (byEnding_.empty()) return std::nullopt;
  const std::string key = endingOf(path);
  const auto shared = [&](const auto entry) {
    return std::mismatch(key.begin(), key.end(), entry->first.begin(), entry->first.end()).first -
           key.begin();
  };
  auto nearest = byEnding_.lower_bound(key);
  if (nearest == byEnding_.end() ||
      (nearest != byEnding_.begin() && shared(std::prev(nearest)) > shared(nearest)))
    --nearest;
  if (paths::stem(nearest->second) != paths::stem(path)) return std::nullopt;
  return nearest->second;
}

}  // namespace fx::gate
