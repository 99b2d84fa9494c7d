#include <gtest/gtest.h>

#include "base/limits.h"
#include "effect/json/printer.h"
#include "reading.h"
#include "support/files.h"

namespace fx::test {
namespace {

TEST(JsonParser, KeepsSpansAndTheSpellingOfNumbers) {
  const EffectFile file = parsed(R"( { "a\n" : [ -0 , 1.50e3,true, null ] , "b":{"c":"\u00e9"} } )");
  ASSERT_TRUE(file.parsed().document.complete);
  const Value& list = *file.root().find("a\n");
  EXPECT_EQ(file.source().at(list.keySpan), R"("a\n")");
  EXPECT_EQ(file.source().at(list.span), "[ -0 , 1.50e3,true, null ]");
  EXPECT_EQ(list.children[0].text, "-0");
  EXPECT_EQ(list.children[1].kind, Value::Kind::Real);
  EXPECT_EQ(file.source().at(list.children[1].span), "1.50e3");
  EXPECT_EQ(file.source().at(list.children[3].span), "null");
  EXPECT_EQ(file.root().find("b")->find("c")->text, "\xC3\xA9");
}

TEST(JsonParser, NamesTheSlipAndMarksIt) {
  const std::vector<std::array<std::string, 3>> cases{
      {"", "empty", ""},
      {R"({"a": 1, })", "no comma after the last", ","},
      {R"({"a": [1, 2 ,  ]})", "no comma after the last", ","},
      {"{\"a\": 1 // one\n}", "no comments", "// one"},
      {"/* x */ {}", "no comments", "/* x */"},
      {R"({"a": NaN})", "no NaN", "NaN"},
      {R"({"a": -Infinity})", "no -Infinity", "-Infinity"},
      {R"({"a": True})", "expected a JSON value", "True"},
      {R"({"a": .5})", "expected a JSON value", ".5"},
      {R"({"a": 1,5})", "expected a key", "5"},
      {R"({'a': 1})", "straight double quotes", "'a'"},
      {R"({a: 1})", "expected a key", "a"},
      {R"({"a" 1})", "colon", "1"},
      {R"({"a": 1 "b": 2})", "comma or }", "\"b\""},
      {R"({"a": "c:\dot.png"})", "backslash", "\\"},
      {R"({"a": "\udc00"})", "half of a character", R"("\udc00")"},
      {R"({"a": 1, "b\ud800c": 2})", "half of a character", R"("b\ud800c")"},
      {"{\"a\": \"caf\xE9\"}", "not UTF-8", "\xE9"},
      {R"({"a": 1e999})", "too large", "1e999"},
      {"{\n<<<<<<< HEAD\n}", "merge conflict", "<<<<<<<"},
      {R"({"a": [1, 2)", "ends before", ""},
      {R"({"a": tr)", "ends before", ""},
      {"{} x", "goes on after", "x"},
      {std::string("{}\0x", 4), "goes on after", std::string("\0x", 2)},
  };
  for (const auto& [text, words, marked] : cases) {
    const EffectFile file = parsed(text);
    ASSERT_EQ(summary(file), "syntax ") << text;
    EXPECT_FALSE(file.parsed().document.complete) << text;
    const Finding& finding = file.findings[0];
    EXPECT_NE(finding.message.find(words), std::string::npos) << text << ": " << finding.message;
    const Location& at = finding.location;
    EXPECT_EQ(at.excerpt.substr(at.marked.offset, at.marked.length), marked) << text;
  }
}

TEST(JsonParser, RefusesEveryTruncation) {
  const std::string text = sourceBytes("tests/fixtures/effects/every-field.fx.json");
  for (std::size_t length = 0; length < text.rfind('}'); ++length) {
    ASSERT_EQ(summary(parsed(text.substr(0, length))), "syntax ") << length;
  }
}

TEST(JsonParser, ADamagedEffectIsStillAnEffect) {
  EXPECT_TRUE(json::isEffect(parsed("// it's \"fire\n{\"version\": 2, \"emitters\": []}").parsed().document));
  EXPECT_TRUE(json::isEffect(parsed("{'version': 2, emitters: []}").parsed().document));
  EXPECT_TRUE(json::isEffect(parsed(R"({"emitters": [{"id")").parsed().document));
  EXPECT_FALSE(json::isEffect(parsed(R"({"version": 1,, "inner": {"emitters": []}})").parsed().document));
  EXPECT_FALSE(json::isEffect(parsed(R"({"emitters": []})").parsed().document));
}

TEST(JsonParser, HoldsItsLimits) {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_EQ(summary(parsed(nested(limits::kNesting))), "");
  EXPECT_EQ(summary(parsed(nested(limits::kNesting + 1))), "limit-exceeded ");
  EXPECT_EQ(summary(parsed(nested(1'000'000))), "limit-exceeded ");
  EXPECT_EQ(summary(parsed("[" + repeated("0", limits::kDocumentValues) + "]")), "limit-exceeded ");
}

TEST(JsonPrinter, WritesValidJsonWhateverTheTreeHolds) {
  Value list = Value::array();
  list.add(Value::string("\"\\\n\x1b\xFF##["));
  for (const char* number : {"+1", ".5", "010", "1,5", "nan", "1.50"}) {
    list.add({.kind = Value::Kind::Real, .text = number});
  }
  EXPECT_EQ(json::printCompact(list),
            "[\"\\\"\\\\\\n\\u001b\xEF\xBF\xBD##\\u005b\",1,0.5,10,\"1,5\",\"nan\",1.50]");
}

TEST(JsonPrinter, GivesEachObjectOfAListALine) {
  EXPECT_EQ(json::print(parsed(R"({"a":[1,2],"b":[{"c":{}},{"d":[]}]})").root()), R"({
  "a": [1, 2],
  "b": [
    {"c": {}},
    {"d": []}
  ]
}
)");
}

}  // namespace
}  // namespace fx::test
