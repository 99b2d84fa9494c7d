#include <gtest/gtest.h>

#include <numeric>
#include <stdexcept>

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

}  // namespace fx::os
