#include "base/text.h"

#include <gtest/gtest.h>

#include <cmath>

#include "base/csv.h"
#include "base/number.h"
#include "base/utf8.h"

namespace fx {

TEST(Utf8, RejectsOverlongFormsSurrogatesAndCutSequences) {
  EXPECT_EQ(findInvalidUtf8("火 \xF0\x9F\x94\xA5 \xEF\xBF\xBD"), std::string_view::npos);
  EXPECT_EQ(findInvalidUtf8("a\xC0\x80"), 1U);
  EXPECT_EQ(findInvalidUtf8("ab\xED\xA0\x80"), 2U);
  EXPECT_EQ(findInvalidUtf8("\xE7\x81"), 0U);
  EXPECT_EQ(findInvalidUtf8("\xF4\x90\x80\x80"), 0U);
  EXPECT_EQ(validUtf8("a\xFF火"), "a\xEF\xBF\xBD火");
}

TEST(Utf8, PrintableTextCannotSteerATerminalOrARunner) {
  EXPECT_EQ(printable("a\x1b[31m\n::error::x"), "a\\u001b[31m\\n::error::x");
  EXPECT_EQ(printable("##[error]"), "##\\u005berror]");
  EXPECT_EQ(printable("\xBB\xF0 \uFFFD"), "\\xbb\\xf0 \uFFFD");
  EXPECT_EQ(printableLine("\u3000 ::error::x"), "./\u3000 ::error::x");
  EXPECT_EQ(printableLine("a::b"), "a::b");
  EXPECT_EQ(printable("火 C:\\fx"), "火 C:\\fx");
}

TEST(Utf8, QuotesAreCutBetweenCharacters) {
  EXPECT_EQ(inQuotes("火火火", 2), "\"火火...\"");
  EXPECT_EQ(inQuotes("ab", 2), "\"ab\"");
}

TEST(Utf16, HalfAPairIsReplaced) {
  EXPECT_EQ(fromUtf16("\x70\x6B\xD8\x3D\xDD\x25", true), "火🔥");
  EXPECT_EQ(fromUtf16("\xD8\x3D\x70\x6B\xDD\x25\xD8\x3D\x70", true), "\uFFFD火\uFFFD\uFFFD");
  EXPECT_EQ(toUtf16("火🔥\xFF", false), "\x6B\x70\x3D\xD8\x25\xDD\xFD\xFF");
}

TEST(Utf16, AStreamMayBeCutAnywhere) {
  const std::string bytes = toUtf16("a🔥火🔥", false);
  for (std::size_t cut = 0; cut <= bytes.size(); ++cut) {
    std::string held = bytes.substr(0, cut);
    const std::string first = takeUtf16(held, false);
    held += bytes.substr(cut);
    EXPECT_EQ(first + takeUtf16(held, false), "a🔥火🔥") << cut;
  }
}

TEST(Csv, QuotesHideSeparators) {
  using Cells = std::vector<std::string_view>;
  std::string storage;
  Cells cells;
  splitCells(R"( a , "b,""c" ,f("d,e"),)", ',', storage, cells);
  EXPECT_EQ(cells, (Cells{"a", "b,\"c", "f(\"d", "e\")", ""}));
  splitCells(R"( a , "b,c" ,f("d,e"),)", ',', storage, cells, CsvQuotes::Anywhere);
  EXPECT_EQ(cells, (Cells{"a", "b,c", "f(\"d,e\")", ""}));
}

TEST(Text, SuggestsOnlyNearSpellings) {
  const std::vector<std::string_view> keys{"speed", "speedVariance", "angle", "x"};
  EXPECT_EQ(suggestSpelling("SPEED", keys), "speed");
  EXPECT_EQ(suggestSpelling("agnle", keys), "angle");
  EXPECT_EQ(suggestSpelling("speedVarience", keys), "speedVariance");
  EXPECT_EQ(suggestSpelling("gravity", keys), std::nullopt);
  EXPECT_EQ(suggestSpelling("q", keys), std::nullopt);
}

TEST(Text, CountsAndLists) {
  EXPECT_EQ(counted(1, "file"), "1 file");
  EXPECT_EQ(counted(0, "entry", "entries"), "0 entries");
  EXPECT_EQ(listed(split("a,b,c", ',')), "a, b or c");
  EXPECT_EQ(split(",a,", ',').size(), 3U);
}

TEST(Number, ReadsThePrefixAsAtofDoes) {
  EXPECT_EQ(parseNumberPrefix("1,5").value, 1);
  EXPECT_EQ(parseNumberPrefix("+7.5abc").length, 4U);
  EXPECT_EQ(parseNumberPrefix("abc").length, 0U);
  EXPECT_TRUE(std::isinf(parseNumberPrefix("1e999").value));
}

TEST(Number, ReadsTheNumbersThatTripOtherParsers) {
  EXPECT_EQ(parseDouble("0e100"), 0);
  EXPECT_EQ(parseDouble("1.00000000000000000000001e-330"), 0);
  for (const char* text : {"9e308", "nan", "", "+", "1 ", "+-1"}) EXPECT_FALSE(parseDouble(text)) << text;
  EXPECT_EQ(parseInteger("010"), 10);
  EXPECT_FALSE(parseInteger("99999999999999999999"));
  EXPECT_EQ(formatNumber(0.1F), "0.1");
  EXPECT_EQ(formatNumber(-16777216.0F), "-16777216");
  EXPECT_EQ(formatNumber(1e15F), "1000000000000000");
  EXPECT_EQ(formatNumber(1e16F), "1e+16");
}

TEST(Number, IsRoundedAsAPersonWould) {
  EXPECT_EQ(roughNumber(0.316667), "0.32");
  EXPECT_EQ(roughNumber(-0.0), "0");
  EXPECT_EQ(roughNumber(-123.4), "-120");
  EXPECT_EQ(roughNumber(999.6), "1,000");
  EXPECT_EQ(roughNumber(-1234567.5, 8), "-1,234,567.5");
  EXPECT_EQ(roughNumber(3.14e30), "3.1e+30");
  EXPECT_EQ(aboutNumber(2143.72), "about 2,100");
  EXPECT_EQ(aboutNumber(47), "47");
  EXPECT_EQ(roughNumberAgainst(2.0412, 2), "2.04");
  EXPECT_EQ(roughNumberAgainst(0.99644, 1), "0.996");
  EXPECT_EQ(roughNumberAgainst(3.456, 2), "3.5");
  EXPECT_EQ(roughBytes(1023), "1023 bytes");
  EXPECT_EQ(roughBytes(1'600'000), "1.5 MiB");
  EXPECT_EQ(roughBytes(256 << 20), "256 MiB");
}

}  // namespace fx
