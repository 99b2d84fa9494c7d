#include "project/toml.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::project {
namespace {

/// toml++ recurses once for each part of a dotted key, without a limit.
constexpr std::ptrdiff_t kMostDotsInLine = 1000;

class TomlConverter {
 public:
  explicit TomlConverter(std::string_view text) : text_(text), lines_(split(text, '\n')) {
    for (const std::string_view line : lines_) {
      firstColumns_.push_back(columns_.size());
      for (std::size_t offset = 0; offset < line.size(); nextCodePoint(line, offset))
        columns_.push_back(offsetOf(line) + static_cast<std::uint32_t>(offset));
      columns_.push_back(offsetOf(line) + static_cast<std::uint32_t>(line.size()));
    }
    firstColumns_.push_back(columns_.size());
  }

  const std::vector<std::string_view>& lines() const { return lines_; }
  std::uint32_t offsetOf(std::string_view line) const {
    return static_cast<std::uint32_t>(line.data() - text_.data());
  }

  /// Where a region starts. toml++ counts columns in code points.
  Span spanOf(const toml::source_region& region) const {
    if (region.begin.line == 0 || region.begin.line > lines_.size()) return {};
    const std::size_t column = firstColumns_[region.begin.line - 1] + std::max(region.begin.column, 1U) - 1;
    return {columns_[std::min(column, firstColumns_[region.begin.line] - 1)], 0};
  }

  Value convert(const toml::node& node) const {
    Value value = content(node);
    value.span = spanOf(node.source());
    return value;
  }

 private:
  Value content(const toml::node& node) const {
    if (const auto* table = node.as_table()) return members(*table);
    if (const auto* array = node.as_array()) {
      Value list = Value::array();
      for (const toml::node& element : *array) list.add(convert(element));
      return list;
    }
    if (const auto* text = node.as_string()) return Value::string(text->get());
    if (const auto* flag = node.as_boolean()) return Value::boolean(flag->get());
    if (const auto* whole = node.as_integer()) return Value::integer(whole->get());
    if (const auto* real = node.as_floating_point()) {
      return {.kind = Value::Kind::Real, .text = fmt::format("{}", real->get())};
    }
    return {.kind = Value::Kind::Date, .text = "a date"};
  }

  Value members(const toml::table& table) const {
    Value object = Value::object();
    for (const auto& [key, member] : table)
      object.add(key.str(), convert(member)).keySpan = spanOf(key.source());
    std::stable_sort(object.children.begin(), object.children.end(),
                     [](const Value& a, const Value& b) { return a.keySpan.offset < b.keySpan.offset; });
    return object;
  }

  std::string_view text_;
  std::vector<std::string_view> lines_;
  /// The offset of each code point and line end, and where each line's begin among them.
  std::vector<std::uint32_t> columns_;
  std::vector<std::size_t> firstColumns_;
};

/// Reports the first key or text that the file does not hold in UTF-8.
bool checkTextsAreUtf8(const Value& value, Reporter& reporter) {
  const auto replaced = [](const std::string& text) { return text.find("\uFFFD") != std::string::npos; };
  if (replaced(value.key) || replaced(value.text)) {
    reporter.add(rules::kSyntax, replaced(value.key) ? value.keySpan : value.span, "",
                 "this text is not UTF-8", "save the file as UTF-8");
    return false;
  }
  return std::all_of(value.children.begin(), value.children.end(),
                     [&](const Value& child) { return checkTextsAreUtf8(child, reporter); });
}

}  // namespace

Document parseToml(Reporter& reporter) {
  const std::string_view text = reporter.source().text;
  const TomlConverter converter(text);
  for (const std::string_view line : converter.lines()) {
    if (std::count(line.begin(), line.end(), '.') <= kMostDotsInLine) continue;
    reporter.add(rules::kLimitExceeded, {converter.offsetOf(line), 0}, "",
                 fmt::format("this line has more than {} dots", kMostDotsInLine), "break it into several");
    return {};
  }
  try {
    // Comments may be in any code page. Each byte that is replaced still counts as one column.
    const std::string valid = validUtf8(text);
    Value root = converter.convert(toml::parse(valid));
    if (valid != text && !checkTextsAreUtf8(root, reporter)) return {};
    return {std::move(root), true};
  } catch (const toml::parse_error& error) {
    const Span at = converter.spanOf(error.source());
    const bool afterBackslash = text.substr(0, at.offset).ends_with('\\');
    reporter.add(rules::kSyntax, at, "", std::string(error.description()),
                 afterBackslash ? "write / between folders, on Windows too" : "");
    return {};
  }
}

}  // namespace fx::project
