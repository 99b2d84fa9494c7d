// Holds both simulators to their baselines. FXGATE_UPDATE_BASELINES=1 writes those anew.
#include <fxgate/gtest.h>

#include "lightning.h"
#include "snow.h"

TEST(Simulators, SnowFallsAsBefore) {
  fxgate::Owner owner;
  const auto snow = owner.load(Snow::kEffect, {}, {{"snow", std::make_shared<Snow>()}});
  ASSERT_TRUE(snow) << snow.message;
  EXPECT_TRUE(fxgate::matchesBaseline(*snow.value, BASELINES "/snow.json"));
}

TEST(Simulators, LightningStrikesAsBefore) {
  fxgate::Owner owner;
  const auto bolt = owner.load(Lightning::kEffect, {}, {{"lightning", std::make_shared<Lightning>()}});
  ASSERT_TRUE(bolt) << bolt.message;
  EXPECT_TRUE(fxgate::matchesBaseline(*bolt.value, BASELINES "/lightning.json"));
}
