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
///
/// With `starved`, running out of memory in `work(i)` stops nothing. A neighbour may have taken the memory,
/// so `work(i)` is called again while no other runs. If it fails then too, `starved(i)` takes its place.
void runInOrder(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work,
                const std::function<void(std::size_t)>& finish,
                const std::function<void(std::size_t)>& starved = {});

/// Calls `work(i)` for each i below `count`, each on a thread of its own.
inline void runSideBySide(unsigned count, const std::function<void(std::size_t)>& work) {
  runInOrder(count, count, work, [](std::size_t) {});
}

/// Hands each `work(i)` to `consume(i, result)` in rising order, so that output is the same for every `jobs`.
/// `starved(i)` gives the result of work that runs out of memory; see `runInOrder`.
template <typename Work, typename Consume, typename Starved = std::nullptr_t>
void mapInOrder(std::size_t count, unsigned jobs, const Work& work, const Consume& consume,
                const Starved& starved = nullptr) {
  std::vector<std::optional<std::invoke_result_t<Work, std::size_t>>> results(count);
  std::function<void(std::size_t)> instead;
  if constexpr (!std::is_null_pointer_v<Starved>)
    instead = [&](std::size_t i) { results[i].emplace(starved(i)); };
  runInOrder(
      count, jobs, [&](std::size_t i) { results[i].emplace(work(i)); },
      [&](std::size_t i) {
        consume(i, std::move(*results[i]));
        results[i].reset();
      },
      instead);
}

}  // namespace fx::os
