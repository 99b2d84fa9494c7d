#include "replay/former_names.h"

#include <algorithm>

#include "base/paths.h"

namespace fx::replay {
namespace {

std::string spelledBackwards(const std::string& text) {
  return {text.rbegin(), text.rend()};
}

}  // namespace

FormerNames::FormerNames(std::span<const std::string> vanished) {
  for (const std::string& path : vanished) backwards_.push_back(spelledBackwards('/' + path));
  std::sort(backwards_.begin(), backwards_.end());
}

std::optional<std::string> FormerNames::of(const std::string& path) const {
  if (backwards_.empty()) return std::nullopt;
  const std::string key = spelledBackwards('/' + path);
  const auto shared = [&](const std::string& other) {
    return std::mismatch(key.begin(), key.end(), other.begin(), other.end()).first - key.begin();
  };
  auto nearest = std::lower_bound(backwards_.begin(), backwards_.end() - 1, key);
  if (nearest != backwards_.begin() && shared(nearest[-1]) > shared(*nearest)) --nearest;
  std::string former = spelledBackwards(*nearest).substr(1);
  if (paths::fileName(former) != paths::fileName(path)) return std::nullopt;
  return former;
}

}  // namespace fx::replay
