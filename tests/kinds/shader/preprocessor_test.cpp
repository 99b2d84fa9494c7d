#include <gtest/gtest.h>

#include "kinds/shader/glsl/macros.h"
#include "kinds/shader/glsl/preprocess.h"

namespace fx::shader {
namespace {

std::string valueOf(std::string_view condition) {
  const Result<std::int64_t> value = evaluateCondition(tokenize(condition), false);
  return value ? std::to_string(*value) : value.error().message;
}

TEST(Condition, HasThePrecedenceOfC) {
  EXPECT_EQ(valueOf("1 + 2 * 3 << 1"), "14");
  EXPECT_EQ(valueOf("10 - 4 - 3"), "3");
  EXPECT_EQ(valueOf("1 || 0 && 0"), "1");
  EXPECT_EQ(valueOf("6 & 3 == 3"), "0");
  EXPECT_EQ(valueOf("!(2 >= 3) + (2 <= 2) + (2 < 2) + (2 != 2)"), "2");
  EXPECT_EQ(valueOf("0x10 + 010 + ~0"), "23");
}

TEST(Condition, FailsOnlyWhereTheValueMatters) {
  EXPECT_EQ(valueOf("1 || NAME"), "1");
  EXPECT_EQ(valueOf("0 && 1 / 0"), "0");
  EXPECT_EQ(valueOf("0 || NAME"), "NAME is not defined");
  EXPECT_EQ(valueOf("1 % 0"), "it divides by zero");
  EXPECT_EQ(valueOf("1.5"), "\"1.5\" is no whole number");
  EXPECT_EQ(valueOf("(1"), "a bracket is not closed");
  EXPECT_EQ(valueOf(std::string(1000, '(')), "it nests too deeply");
}

TEST(Condition, WrapsAt32Bits) {
  EXPECT_EQ(valueOf("2147483647 + 1"), "-2147483648");
  EXPECT_EQ(valueOf("(2147483647 + 1) / -1"), "-2147483648");
}

/// Without spaces.
std::string expansionOf(std::initializer_list<std::string_view> definitions, std::string_view code) {
  TextPool pool;
  WorkBudget budget;
  MacroTable table(pool, budget);
  for (const std::string_view definition : definitions)
    table.define(parseMacro(tokenize(definition)).value());
  Tokens out;
  table.expand(tokenize(code), out);
  std::string text = spell(out);
  std::erase(text, ' ');
  return text;
}

TEST(Macros, ExpandAsInC) {
  EXPECT_EQ(expansionOf({"F(a, b) b - a"}, "F(g(1, 2), F(3, 4))"), "4-3-g(1,2)");
  EXPECT_EQ(expansionOf({"A B", "B(x) [x]"}, "A(1) A"), "[1]B");
  EXPECT_EQ(expansionOf({"A (x) x"}, "A(1)"), "(x)x(1)");
  EXPECT_EQ(expansionOf({"A 1 + B", "B 2 + A"}, "A"), "1+2+A");
  EXPECT_EQ(expansionOf({"N 1", "J(a) a##_b a"}, "J(N)"), "N_b1");
}

}  // namespace
}  // namespace fx::shader
