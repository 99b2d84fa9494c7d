#include "os/paths.h"

#include <gtest/gtest.h>

namespace fx::paths {

TEST(Paths, Normalise) {
  EXPECT_EQ(normal("a//b/./c/../d/"), "a/b/d");
  EXPECT_EQ(normal("../a/../.."), "../..");
  EXPECT_EQ(normal("/../a"), "/a");
  EXPECT_EQ(normal("C:/a/.."), "C:/");
  EXPECT_EQ(normal("//host/./a/"), "//host/a");
  EXPECT_EQ(normal("\xBB\xF0/./\xFF"), "\xBB\xF0/\xFF");
  EXPECT_EQ(join("/", "a"), "/a");
  EXPECT_EQ(join("a", "/b"), "/b");
  EXPECT_EQ(parent("a"), ".");
}

TEST(Paths, LoseTheMarksOfWindows) {
  EXPECT_EQ(withoutWindowsMarks(R"(\\?\c:\My Game\a)"), "C:/My Game/a");
  EXPECT_EQ(withoutWindowsMarks(R"(\\?\UNC\host\share)"), "//host/share");
  EXPECT_EQ(withoutWindowsMarks(R"(..\a)"), "../a");
}

TEST(Paths, TakeNamesApart) {
  EXPECT_EQ(extension("a.b/Fire.PLIST"), ".plist");
  EXPECT_EQ(extension("a.b/.hidden"), "");
  EXPECT_EQ(stem("fx/big.fire.FX.json"), "big.fire");
  EXPECT_EQ(stem("fire.json"), "fire");
}

TEST(Paths, RelateByWholeNames) {
  EXPECT_TRUE(isInside("/game/fx", "/game"));
  EXPECT_FALSE(isInside("/game2/fx", "/game"));
  EXPECT_FALSE(isInside("../fx", "."));
  EXPECT_EQ(relativeTo("/a/b/c", "/a/d"), "../b/c");
  EXPECT_EQ(relativeTo("D:/a", "C:/a"), "D:/a");
}

}  // namespace fx::paths
