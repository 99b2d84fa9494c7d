#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <string>
#include <thread>

#include "os/parallel.h"

namespace fx::os {

TEST(Parallel, HandsOverResultsInOrder) {
  std::vector<std::size_t> expected(1000);
  std::iota(expected.begin(), expected.end(), std::size_t{0});
  for (const unsigned jobs : {1U, 4U}) {
    std::vector<std::size_t> seen;
    mapInOrder(
        expected.size(), jobs, [](std::size_t i) { return i; },
        [&](std::size_t /*i*/, std::size_t result) { seen.push_back(result); });
    EXPECT_EQ(seen, expected);
  }
}

TEST(Parallel, PassesOnAnException) {
  const auto work = [](std::size_t i) {
    if (i == 7) throw std::runtime_error("seven");
  };
  EXPECT_THROW(runInOrder(100, 3, work, [](std::size_t i) { EXPECT_LT(i, 7U); }), std::runtime_error);
}

TEST(Parallel, OnlyWorkThatRunsOutOfMemoryAloneIsStarved) {
  std::atomic<int> running = 0;
  std::atomic<int> tries = 0;
  std::string results;
  const auto work = [&](std::size_t i) {
    if (i == 2) throw std::length_error("never fits");
    if (i == 1 && ++tries == 1) throw std::bad_alloc();
    const bool alone = ++running == 1;
    std::this_thread::yield();
    return --running == 0 && alone && i == 1 ? 'A' : '.';
  };
  mapInOrder(
      6, 3, work, [&](std::size_t, char result) { results += result; }, [](std::size_t) { return 'S'; });
  EXPECT_EQ(results, ".AS...");
}

}  // namespace fx::os
