#include "project/all_rules.h"

#include <gtest/gtest.h>

#include <set>

namespace fx::project {

TEST(Rules, HaveDistinctNamesAndAllTheirTexts) {
  std::set<std::string_view> names;
  for (const Rule* rule : allRules()) {
    EXPECT_TRUE(names.insert(rule->name).second) << rule->name;
    EXPECT_EQ(findRule(rule->name), rule);
    EXPECT_FALSE(rule->summary.empty() || rule->why.empty() || rule->fix.empty()) << rule->name;
  }
  EXPECT_EQ(findRule("no-such-rule"), nullptr);
}

}  // namespace fx::project
