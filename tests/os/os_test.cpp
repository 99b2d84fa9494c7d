#include <gtest/gtest.h>

#include <numeric>
#include <stdexcept>

#include "os/atomic_file.h"
#include "os/files.h"
#include "os/parallel.h"
#include "support/files.h"

namespace fx::os {

TEST(AtomicFile, LeavesTheOldContentAndNothingElseUnlessCommitted) {
  const test::ScratchFolder scratch;
  const std::string path = scratch.write("新 folder/a.txt", "old");
  {
    auto file = AtomicFile::create(path);
    ASSERT_TRUE(file);
    file->write("new");
  }
  EXPECT_EQ(*readFile(path), "old");
  EXPECT_EQ(listFolder(scratch.path("新 folder"))->size(), 1U);
  ASSERT_TRUE(writeFile(path, "new"));
  EXPECT_EQ(*readFile(path), "new");
}

TEST(AtomicFile, NamesTheFileThatItCannotWrite) {
  const test::ScratchFolder scratch;
  const std::string path = scratch.write("file", "") + "/below";
  const Status written = writeFile(path, "x");
  ASSERT_FALSE(written);
  EXPECT_NE(written.error().message.find(path), std::string::npos);
}

TEST(Files, RefuseWhatIsTooLargeOrNoFile) {
  const test::ScratchFolder scratch;
  EXPECT_TRUE(readFile(scratch.write("a", "12345"), 4).error().tooLarge);
  EXPECT_FALSE(readFile(scratch.path()).error().tooLarge);
  EXPECT_FALSE(readFile(scratch.path("absent")));
}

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
