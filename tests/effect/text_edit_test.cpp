#include "effect/json/text_edit.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "effect/json/key_path.h"
#include "effect/json/parser.h"
#include "effect/json/printer.h"

namespace fx::test {
namespace {

Value treeOf(const SourceText& source) {
  Findings findings;
  Reporter reporter(source, findings);
  Document document = json::parse(reporter);
  EXPECT_TRUE(document.complete) << source.text;
  return std::move(document.root);
}

/// The new text, or the error.
std::string afterEdit(std::string text, const Edit& edit) {
  const SourceText source{.text = std::move(text)};
  const Value before = treeOf(source);
  Value after = before;
  const Status done = json::applyEdit(after, edit);
  return done ? json::respelled(source, before, after) : done.error().message;
}

TEST(JsonTextEdit, EntriesTakeTheirTextAlong) {
  using enum Edit::Verb;
  const std::string a = "{\r\n    \"id\" : \"a\",\r\n    \"v\" : 1.0\r\n  }";
  const std::string b = R"({"id":"b", "v":2e0})";
  const auto list = [](const std::string& entries) { return "{\"list\" : [\r\n  " + entries + "\r\n]}"; };
  const std::string gap = ",\r\n  ";
  const std::string text = list(a + gap + b);
  EXPECT_EQ(afterEdit(text, {Move, "list.a", "1"}), list(b + gap + a));
  EXPECT_EQ(afterEdit(text, {Remove, "list.a"}), list(b));
  EXPECT_EQ(afterEdit(text, {Remove, "list.c"}), text);
  EXPECT_EQ(afterEdit(text, {Insert, "list[1]", R"({"id":"c","v":1})"}),
            list(a + gap + "{\r\n    \"id\" : \"c\",\r\n    \"v\" : 1.0\r\n  }" + gap + b));
  EXPECT_EQ(afterEdit(text, {Insert, "list[2]", R"({"id":"c","v":3})"}),
            list(a + gap + b + gap + R"({"id":"c", "v":3})"));
  EXPECT_EQ(afterEdit(text, {Insert, "list[3]", "1"}),
            R"("3" is no place in this list, whose places are 0 to 2)");
  EXPECT_EQ(afterEdit(text, {Move, "list.c", "0"}), R"(no list of the file has the entry "list.c")");
}

TEST(JsonTextEdit, AMemberGoesWithItsNamesakesAndJoinsNoLines) {
  const std::string text = "{\n \"a\": 1, \"b\": 2,\n \"c\": 3, \"d\": 4, \"a\": 5\n}";
  EXPECT_EQ(afterEdit(text, {Edit::Verb::Remove, "a"}), "{\n \"b\": 2,\n \"c\": 3, \"d\": 4\n}");
  EXPECT_EQ(afterEdit(text, {Edit::Verb::Remove, "c"}), "{\n \"a\": 1, \"b\": 2,\n \"d\": 4, \"a\": 5\n}");
}

TEST(JsonTextEdit, AKeyOfACurveIsAddedWithoutTouchingTheOthers) {
  EXPECT_EQ(afterEdit(R"({"keys": [{"t": 0.0, "v": 1.50}, {"t": 1.0, "v": 0}]})",
                      {.name = "keys", .value = R"([{"v":1.5,"t":0},{"v":2,"t":0.5},{"v":0,"t":1}])"}),
            R"({"keys": [{"t": 0.0, "v": 1.50}, {"t": 0.5, "v": 2}, {"t": 1.0, "v": 0}]})");
}

class RandomJson {
 public:
  explicit RandomJson(std::uint32_t seed) : random_(seed) {}

  std::size_t below(std::size_t end) { return random_() % end; }

  Value value(int depth) {
    const std::size_t sort = below(depth > 0 ? 7 : 3);
    if (sort == 0) return Value::integer(static_cast<std::int64_t>(below(4)));
    if (sort == 1) return Value::string(std::string(below(3), "\"]}, \n"[below(6)]));
    if (sort == 2) return below(2) == 0 ? Value() : Value::real(0.5);
    Value container = sort < 5 ? Value::array() : Value::object();
    for (std::size_t i = below(5); i > 0; --i) addTo(container, depth - 1);
    return container;
  }

  void change(Value& tree) {
    std::vector<Value>& children = tree.children;
    if (children.empty()) {
      const std::string key = tree.key;
      tree = value(2);
      tree.key = key;
      return;
    }
    const std::size_t at = below(children.size());
    const std::size_t how = below(6);
    if (how == 0) children.erase(children.begin() + static_cast<std::ptrdiff_t>(at));
    if (how == 1) addTo(tree, 2);
    if (how == 2) std::swap(children[at], children[below(children.size())]);
    if (how > 2) change(children[at]);
  }

 private:
  void addTo(Value& container, int depth) {
    Value child = value(depth);
    if (container.isObject()) child.key = std::array{"id", "a", "b", "c", "d\""}[below(5)];
    if (container.find(child.key) != nullptr) return;
    std::vector<Value>& children = container.children;
    children.insert(children.begin() + static_cast<std::ptrdiff_t>(below(children.size() + 1)),
                    std::move(child));
  }

  std::mt19937 random_;
};

Value withSortedMembers(Value value) {
  for (Value& child : value.children) child = withSortedMembers(std::move(child));
  if (value.isObject()) std::ranges::sort(value.children, {}, &Value::key);
  return value;
}

TEST(JsonTextEdit, AnyChangeReadsBackInAnyLayout) {
  const std::array<json::Layout, 4> layouts{{{",", ":", "", "", std::string::npos},
                                             {.width = 30},
                                             {.indent = "\t", .lineEnd = "\r\n", .width = 0},
                                             {" , ", " : ", "   ", "\r", 20}}};
  for (std::uint32_t seed = 0; seed < 4000; ++seed) {
    RandomJson random(seed);
    const json::Layout& layout = layouts[seed % layouts.size()];
    const SourceText source{.text = json::printWithin(random.value(3), layout, "", 0)};
    const Value before = treeOf(source);
    ASSERT_EQ(json::respelled(source, before, withSortedMembers(before)), source.text);
    Value after = before;
    for (std::size_t i = 1 + random.below(4); i > 0; --i) random.change(after);
    const SourceText result{.text = json::respelled(source, before, after)};
    ASSERT_EQ(withSortedMembers(treeOf(result)), withSortedMembers(after)) << seed << '\n' << result.text;
    if (layout.width == std::string::npos) {
      ASSERT_EQ(result.text, json::printCompact(treeOf(result))) << source.text;
    }
  }
}

}  // namespace
}  // namespace fx::test
