#include <gtest/gtest.h>

#include <numeric>
#include <stdexcept>

#include "os/disk_files.h"
#include "os/parallel.h"
#include "support/files.h"

namespace fx::os {

TEST(DiskFiles, LeavesTheOldContentAndNothingElseUnlessCommitted) {
  const test::ScratchFolder scratch;
  DiskFiles disk;
  const std::string path = scratch.write("新 folder/a.txt", "old");
  {
    auto file = disk.create(path);
    ASSERT_TRUE(file);
    (*file)->write("new");
  }
  EXPECT_EQ(*disk.read(path), "old");
  EXPECT_EQ(disk.list(scratch.path("新 folder"))->size(), 1U);
  ASSERT_TRUE(disk.write(path, "new"));
  EXPECT_EQ(*disk.read(path), "new");
}

TEST(DiskFiles, NamesTheFileThatItCannotWrite) {
  const test::ScratchFolder scratch;
  DiskFiles disk;
  const std::string path = scratch.write("file", "") + "/below";
  const Status written = disk.write(path, "x");
  ASSERT_FALSE(written);
  EXPECT_NE(written.error().message.find(path), std::string::npos);
}

TEST(DiskFiles, RefuseWhatIsTooLargeOrNoFile) {
  const test::ScratchFolder scratch;
  DiskFiles disk;
  EXPECT_TRUE(disk.read(scratch.write("a", "12345"), 4).error().tooLarge);
  EXPECT_FALSE(disk.read(scratch.path()).error().tooLarge);
  EXPECT_FALSE(disk.read(scratch.path("absent")));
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
