#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

/// Threads whose number never shows in the output. There is no pool: each call starts its own and joins them.
namespace fx::os {

/// The number of hardware threads, at least 1.
unsigned defaultJobs();

/// Calls `work(i)` for each i below `count` on up to `jobs` threads, and then `finish(i)` for one i at a
/// time, in rising order. The first exception stops the run, and is thrown again here.
void runInOrder(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work,
                const std::function<void(std::size_t)>& finish);

/// Calls `work(i)` for each i below `count`, each on a thread of its own.
inline void runSideBySide(unsigned count, const std::function<void(std::size_t)>& work) {
  runInOrder(count, count, work, [](std::size_t) {});
}

/// Hands each `work(i)` to `consume(i, result)` in rising order, so that output is the same for every `jobs`.
template <typename Work, typename Consume>
void mapInOrder(std::size_t count, unsigned jobs, const Work& work, const Consume& consume) {
  std::vector<std::optional<std::invoke_result_t<Work, std::size_t>>> results(count);
  runInOrder(
      count, jobs, [&](std::size_t i) { results[i].emplace(work(i)); },
      [&](std::size_t i) {
        consume(i, std::move(*results[i]));
        results[i].reset();
      });
}

}  // namespace fx::os
