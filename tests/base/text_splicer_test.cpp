#include "base/text_splicer.h"

#include <gtest/gtest.h>

namespace fx {
namespace {

TEST(TextSplicer, KeepsEveryOtherByte) {
  TextSplicer splicer("one\r\ntwo\r\nthree");
  EXPECT_TRUE(splicer.replace({0, 3}, "1"));
  EXPECT_TRUE(splicer.replace({5, 0}, "# "));
  EXPECT_TRUE(splicer.replace({5, 3}, "2\n"));
  EXPECT_EQ(std::move(splicer).finish(), "1\r\n# 2\n\r\nthree");
}

TEST(TextSplicer, RefusesASpanThatStartsInsideTheLast) {
  TextSplicer splicer("abcdef");
  EXPECT_TRUE(splicer.replace({1, 3}, "-"));
  EXPECT_FALSE(splicer.replace({3, 2}, "lost"));
  EXPECT_TRUE(splicer.replace({4, 2}, "+"));
  EXPECT_EQ(std::move(splicer).finish(), "a-+");
}

}  // namespace
}  // namespace fx
