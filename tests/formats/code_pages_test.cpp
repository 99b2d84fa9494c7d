#include "formats/legacy/code_pages.h"

#include <gtest/gtest.h>

namespace fx::legacy {
namespace {

// The bytes are those of Python's codecs.
TEST(CodePages, TakeANarrowNameForTheWiderPage) {
  EXPECT_EQ(fromCodePage("a\xBB\xF0\xD5\x5C", "gb2312"), "a火誠");
  EXPECT_EQ(fromCodePage("\xBA\xD2\x8C\x63", "EUC-KR"), "불똠");
  EXPECT_EQ(fromCodePage("\xBA\xD2", "ks_c_5601-1987"), "불");
}

TEST(CodePages, KeepTheSignsOfEachVariant) {
  EXPECT_EQ(fromCodePage("\x95\x5C\\~\x81\x60\xB1", "Shift_JIS"), "表¥‾〜ｱ");
  EXPECT_EQ(fromCodePage("\x95\x5C\\~\x81\x60\xB1", "Windows-31J"), "表\\~～ｱ");
  EXPECT_EQ(fromCodePage("\x80", "CP936"), "€");
  EXPECT_EQ(fromCodePage("\x81\x30\x84\x36\x94\x39\xFC\x36", "GB18030"), "¥😀");
}

TEST(CodePages, RefuseWhatHasNoMeaning) {
  EXPECT_FALSE(fromCodePage("\xBB", "GBK"));
  EXPECT_FALSE(fromCodePage("\xE4\x30\x81\x30", "GB18030"));
  EXPECT_FALSE(fromCodePage("\xEF\xFC", "Shift_JIS"));
  EXPECT_FALSE(fromCodePage("\xDD\x51", "EUC-KR"));
  EXPECT_FALSE(fromCodePage("a", "no such page"));
}

}  // namespace
}  // namespace fx::legacy
