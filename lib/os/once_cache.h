#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

/// The cache behind what a run reads once for many inputs: folder listings, asset ids and images.
namespace fx {

/// Makes each value once, however many threads ask for it. Past the budget the oldest values are dropped, and
/// made again when asked for; a value without a `weight()` counts as nothing.
template <typename T>
class OnceCache {
 public:
  explicit OnceCache(std::size_t budget = SIZE_MAX) : budget_(budget) {}

  /// `make` may ask for other keys, but never for its own.
  template <typename Make>
  std::shared_ptr<const T> get(const std::string& key, const Make& make) {
    const std::shared_ptr<Slot> slot = slotOf(key);
    // A lock for each key, so that one slow value holds up only those who want it.
    const std::scoped_lock making(slot->mutex);
    if (!slot->value) {
      slot->value = std::make_shared<const T>(make());
      if constexpr (requires { slot->value->weight(); }) charge(key, slot->value->weight());
    }
    return slot->value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const T> value;
  };

  std::shared_ptr<Slot> slotOf(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Slot>& slot = slots_[key];
    if (!slot) slot = std::make_shared<Slot>();
    return slot;
  }

  void charge(const std::string& key, std::size_t weight) {
    const std::scoped_lock lock(mutex_);
    for (held_ += weight; held_ > budget_ && !charges_.empty(); charges_.pop_front()) {
      held_ -= charges_.front().second;
      slots_.erase(charges_.front().first);
    }
    charges_.emplace_back(key, weight);
  }

  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Slot>> slots_;
  std::deque<std::pair<std::string, std::size_t>> charges_;
  std::size_t held_ = 0;
  std::size_t budget_;
};

}  // namespace fx
