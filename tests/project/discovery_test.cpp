#include "project/discovery.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "project/glob.h"
#include "support/files.h"

namespace fx::project {

class Walk : public testing::Test {
 protected:
  std::vector<std::string> found(const std::vector<std::string>& relative) {
    std::vector<std::string> arguments;
    arguments.reserve(relative.size());
    for (const std::string& path : relative) arguments.push_back(scratch.path(path));
    std::vector<std::string> names;
    const auto discovery = discover(disk, settings, Games(disk), arguments, extensions);
    for (const InputFile& file : discovery->files)
      names.push_back(file.inProject + (file.obstacle.empty() ? "" : "!"));
    return names;
  }

  using Paths = std::vector<std::string>;
  test::ScratchFolder scratch;
  os::DiskFiles disk;
  std::vector<std::string_view> extensions{".plist", ".pex", ".json", ".baseline"};
  Settings settings{.root = scratch.path("game"), .baselines = scratch.path("game/baselines")};
};

TEST_F(Walk, IsSortedAndListsEachFileOnce) {
  for (const char* name :
       {"z.PLIST", "a/b.pex", "a/b.png", ".git/c.json", "a/._b.pex", "baselines/z.baseline"}) {
    scratch.write(std::string("game/") + name, "");
  }
  EXPECT_EQ(found({"game", "game/z.PLIST", "game/a"}), (Paths{"a/b.pex", "z.PLIST"}));
  EXPECT_EQ(found({"game/a/b.png"}), Paths{"a/b.png"});
  EXPECT_EQ(found({"game/baselines"}), Paths{"baselines/z.baseline"});
  EXPECT_FALSE(discover(disk, settings, Games(disk), Paths{scratch.path("absent")}, extensions));
}

TEST_F(Walk, AppliesIncludeAndExcludeAlsoToNamedFiles) {
  for (const char* name : {"fx/a.plist", "fx/old/b.plist", "ui/c.plist"})
    scratch.write(std::string("game/") + name, "");
  settings.include = {"fx"};
  settings.exclude = {"old/"};
  EXPECT_EQ(found({"game", "game/fx/old/b.plist"}), Paths{"fx/a.plist"});
}

TEST_F(Walk, FollowsLinksOnlyInsideTheProjectAndNeverInCircles) {
  scratch.write("game/fx/a.plist", "");
  scratch.write("game/common/b.plist", "");
  scratch.write("secret/c.plist", "");
  const auto link = [&](const char* target, const char* name) {
    std::filesystem::create_symlink(scratch.path(target), scratch.path(name));
  };
  link("game/fx", "game/fx/loop");
  link("game/common", "game/fx/common");
  link("game/common", "game/common/again");
  link("secret/c.plist", "game/fx/out.plist");
  link("nowhere", "game/fx/void.plist");
  EXPECT_EQ(found({"game/fx"}),
            (Paths{"fx/a.plist", "fx/common/b.plist", "fx/out.plist!", "fx/void.plist!"}));
}

TEST(Glob, MatchesAsIgnoreFilesDo) {
  EXPECT_TRUE(matchesGlob("*.pex", "a/b/c.pex"));
  EXPECT_TRUE(matchesGlob("fx/**/old", "fx/old/a.plist"));
  EXPECT_TRUE(matchesGlob("fx/**/?.plist", "fx/a/b/火.plist"));
  EXPECT_TRUE(matchesGlob("/fx", "fx/a.plist"));
  EXPECT_FALSE(matchesGlob("/fx", "ui/fx/a.plist"));
  EXPECT_FALSE(matchesGlob("fx/*.plist", "fx/a/b.plist"));
  EXPECT_FALSE(matchesGlob("*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

}  // namespace fx::project
