#include "gate/presets.h"

#include <gtest/gtest.h>

#include "os/memory_files.h"

namespace fx::test {
namespace {

TEST(PlaceTexture, ReusesAnEqualFileAndReplacesNone) {
  os::MemoryFiles files("/game");
  const std::string_view one = gate::stockTextures()[0].png;
  const std::string_view other = gate::stockTextures()[1].png;
  EXPECT_EQ(*gate::placeTexture(files, "/game/fx", "a.png", one), "a.png");
  EXPECT_EQ(*gate::placeTexture(files, "/game/fx", "A.png", other), "A-2.png");
  EXPECT_EQ(*gate::placeTexture(files, "/game/fx", "a.png", other), "A-2.png");
  EXPECT_EQ(*files.peek("fx/a.png"), one);
  EXPECT_EQ(*files.peek("fx/A-2.png"), other);
  EXPECT_EQ(files.list("fx")->size(), 2U);
}

TEST(PlaceTexture, TakesOnlyAnImageUnderTheNameOfOne) {
  os::MemoryFiles files("/game");
  for (const char* name : {"../a.png", "b/a.png", "b\\a.png", "nul.png", "a.lua", ""})
    EXPECT_FALSE(gate::placeTexture(files, "/game", name, gate::stockTextures()[0].png)) << name;
  EXPECT_FALSE(gate::placeTexture(files, "/game", "a.png", "print(1)"));
  EXPECT_TRUE(files.list("/game")->empty());
}

}  // namespace
}  // namespace fx::test
