#include <gtest/gtest.h>

#include <array>

#include "os/parallel.h"
#include "support/memory_project.h"

namespace fx::os {
namespace {

using test::Lines;

constexpr OutputKind kText{"text", [](std::string_view bytes) { return bytes[0] >= 'a'; }};

/// What every `Files` must do, so that a test in memory says something about the disk.
class AnyFiles : public testing::TestWithParam<std::string> {
 protected:
  std::string path(std::string_view relative) const { return scratch_.path(relative); }

  std::string write(std::string_view relative, std::string_view bytes = "") {
    EXPECT_TRUE(files.write(path(relative), bytes));
    return path(relative);
  }

  /// Those of folders end with a slash.
  Lines namesIn(std::string_view relative) const {
    const auto entries = files.list(path(relative));
    Lines names;
    for (const FolderEntry& entry : *entries)
      names.push_back(entry.name + (entry.type == FileType::Folder ? "/" : ""));
    return names;
  }

 private:
  test::ScratchFolder scratch_;
  DiskFiles disk_;
  MemoryFiles memory_{scratch_.path()};

 protected:
  Files& files = GetParam() == "disk" ? static_cast<Files&>(disk_) : memory_;
};

INSTANTIATE_TEST_SUITE_P(, AnyFiles, testing::Values("disk", "memory"),
                         [](const auto& each) { return each.param; });

TEST_P(AnyFiles, KeepEveryByteAndMakeTheFoldersAbove) {
  const std::string bytes("a\0\r\n\xFF", 5);
  EXPECT_EQ(*files.read(write("新 folder/deep/a", bytes)), bytes);
  EXPECT_EQ(*files.read(write("empty")), "");
  EXPECT_EQ(files.type(path("新 folder/deep/a")), FileType::File);
  EXPECT_EQ(files.type(path("新 folder")), FileType::Folder);
  EXPECT_EQ(files.type(path("新")), FileType::Missing);
}

TEST_P(AnyFiles, ListByTheBytesOfTheNames) {
  for (const char* name : {"b", "a/x", "a/y", "a.b", "Z", "é"}) write(name);
  EXPECT_EQ(namesIn(""), (Lines{"Z", "a/", "a.b", "b", "é"}));
  EXPECT_EQ(namesIn("a"), (Lines{"x", "y"}));
  EXPECT_FALSE(files.list(path("b")));
  EXPECT_FALSE(files.list(path("absent")));
}

TEST_P(AnyFiles, LeaveTheOldContentAndNothingElseUnlessCommitted) {
  const std::string file = write("a", "old");
  for (const bool commits : {false, true}) {
    auto writer = *files.create(file, kText);
    writer->write("n");
    writer->write("ew");
    EXPECT_EQ(*files.peek(file), "old");
    EXPECT_TRUE(!commits || writer->commit());
    writer.reset();
    EXPECT_EQ(*files.peek(file), commits ? "new" : "old");
    EXPECT_EQ(namesIn(""), Lines{"a"});
  }
}

TEST_P(AnyFiles, ReadPieceByPiece) {
  const auto reader = *files.open(write("a", "12345"));
  std::array<char, 3> buffer{};
  for (const std::string_view piece : {"123", "45", ""})
    EXPECT_EQ(std::string_view(buffer.data(), *reader->read(buffer)), piece);
}

TEST_P(AnyFiles, RefuseWhatIsTooLargeOrNoFile) {
  EXPECT_TRUE(files.read(write("folder/a", "12345"), 4).error().tooLarge);
  EXPECT_TRUE(files.read(path("folder/a"), 5));
  EXPECT_FALSE(files.read(path("folder")).error().tooLarge);
  EXPECT_EQ(files.read(path("absent")).error().message.find("absent"), std::string::npos)
      << "the cause alone";
}

TEST_P(AnyFiles, NameTheFileThatTheyCannotWriteOrRemove) {
  const std::string file = write("folder/a", "kept");
  const auto names = [&](const Status& status, const std::string& name) {
    return !status && status.error().message.find(' ' + files.named(name) + ':') != std::string::npos;
  };
  EXPECT_TRUE(names(files.write(file + "/deep/below", "x"), file + "/deep/below"));
  EXPECT_TRUE(names(files.write(path("folder"), "x"), path("folder")));
  EXPECT_TRUE(names(files.remove(path("folder")), path("folder")));
  EXPECT_EQ(*files.read(file), "kept");
}

TEST_P(AnyFiles, RemoveAFileEvenTwice) {
  const std::string file = write("a");
  EXPECT_TRUE(files.remove(file));
  EXPECT_FALSE(files.exists(file));
  EXPECT_TRUE(files.remove(file));
}

TEST_P(AnyFiles, StartRelativePathsAtTheWorkingFolder) {
  EXPECT_EQ(files.type("."), FileType::Folder);
  EXPECT_EQ(files.realPath("absent/./b/../c"), files.workingFolder() + "/absent/c");
  EXPECT_EQ(files.shown(files.realPath("absent/c")), "absent/c");
}

TEST_P(AnyFiles, KnowWhatWasReadByAnyPath) {
  for (const char* name : {"in/read", "in/opened", "in/written", "in/large"}) write(name, "12345");
  ASSERT_TRUE(files.read(path("in") + "/../in/read") && files.open(path("in/opened")));
  ASSERT_FALSE(files.read(path("in/large"), 4) || files.open(path("in/absent")));
  EXPECT_TRUE(files.isInput(path("in/read")));
  EXPECT_TRUE(files.isInput(path("in") + "/./opened"));
  for (const char* name : {"in/written", "in/large", "in/absent", "in"})
    EXPECT_FALSE(files.isInput(path(name))) << name;
}

TEST_P(AnyFiles, LetAnOutputReplaceOnlyAnEmptyFileOrItsOwnKind) {
  EXPECT_TRUE(files.write(write("empty"), "new"));
  EXPECT_TRUE(files.write(write("own", "old"), "new", kText));
  EXPECT_FALSE(files.write(path("own"), "newer")) << "an output of no kind";
  EXPECT_EQ(files.write(write("other", "123"), "new", kText).error().message,
            "cannot write " + (GetParam() == "disk" ? path("other") : "other") + ": it is not text");
  EXPECT_EQ(*files.peek(path("own")) + *files.peek(path("other")), "new123");
}

TEST_P(AnyFiles, LetOnlyAChangeReplaceAnInput) {
  for (const std::string& file : {write("own", "old"), write("empty")}) {
    ASSERT_TRUE(files.read(file) && files.read(file));
    files.dismiss(file);
    EXPECT_EQ(files.obstacleToOutput(file, kText), "is an input of this run");
    EXPECT_FALSE(files.write(file, "new", kText));
    EXPECT_TRUE(files.change(file, "changed"));
    files.startRun();
    EXPECT_TRUE(files.write(file, "new", kText));
  }
}

TEST_P(AnyFiles, WriteNoOutputOnceAClaimedFileIsAnInput) {
  ASSERT_TRUE(files.claim(path("first"), kText, "--a") && files.claim(write("second", "old"), kText, "--b"));
  EXPECT_FALSE(files.claim(path("in") + "/../first", kText, "--c"));
  ASSERT_TRUE(files.read(path("second")));
  EXPECT_FALSE(files.write(path("first"), "new", kText));
  EXPECT_EQ(namesIn(""), Lines{"second"});
}

TEST_P(AnyFiles, TakeTurnsAndLeaveNothingBehind) {
  const std::string file = write("count");
  runSideBySide(4, [&](std::size_t) {
    for (int i = 0; i < 25; ++i)
      EXPECT_TRUE(files.inTurn(file, [&] { return files.change(file, *files.peek(file) + "x"); }));
  });
  EXPECT_EQ(files.peek(file)->size(), 100U);
  EXPECT_EQ(namesIn(""), Lines{"count"});
}

}  // namespace
}  // namespace fx::os
