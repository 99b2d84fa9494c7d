// The key tables of docs/reference/effect-format.md. The page marks where each goes, and keeps its prose
// around them.
#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "base/text.h"
#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "reference.h"

namespace fx::reference {
namespace {

/// What a member holds, in the terms of the page's section on values.
struct TypeInWords {
  std::string operator()(const bool*) const { return "`true` or `false`"; }
  std::string operator()(const float*) const { return "Number"; }
  std::string operator()(const std::int32_t*) const { return "Whole number"; }
  std::string operator()(const std::uint32_t*) const { return "Whole number, at least 0"; }
  std::string operator()(const Vec3*) const { return "`[x, y, z]`"; }
  std::string operator()(const std::array<float, 4>*) const { return "Four numbers"; }
  std::string operator()(const std::optional<double>*) const { return "`\"auto\"` or a number"; }
  std::string operator()(const std::string*) const { return "Text"; }
  std::string operator()(const Random*) const { return "Random"; }
  std::string operator()(const std::optional<Random>*) const { return "Random"; }
  std::string operator()(const std::optional<Curve>*) const { return "Curve"; }
  std::string operator()(const OverLife<1>*) const { return "Over life"; }
  std::string operator()(const std::optional<OverLife<1>>*) const { return "Over life"; }
  std::string operator()(const OverLife<4>*) const { return "Colour over life"; }
  std::string operator()(const Blend*) const { return "A name or two factors"; }
  std::string operator()(const TextureName*) const { return "Text or a file"; }

  template <typename Entry>
  std::string operator()(const std::vector<Entry>*) const {
    return "List";
  }

  template <typename Enum>
  std::string operator()(const Enum* value) const {
    std::vector<std::string> names;
    for (const std::string_view name : namesOf(*value)) names.push_back(fmt::format("`{}`", name));
    return listed(std::vector<std::string_view>(names.begin(), names.end()));
  }
};

template <typename Owner>
std::string valueCell(const Parameter<Owner>& parameter) {
  if (parameter.id == ParameterId::ShapeParams) return "List of numbers";
  const Owner defaults;
  std::string words = std::visit(TypeInWords(), parameter.member.in(defaults));
  const json::Bounds& range = parameter.range;
  // A bound of its own replaces that of its type.
  if (!std::isinf(range.min) && words.starts_with("Whole number")) words = "Whole number";
  if (!std::isinf(range.min))
    words += fmt::format(", {} {:g}", range.aboveMin ? "above" : "at least", range.min);
  if (!std::isinf(range.max)) words += fmt::format(", at most {:g}", range.max);
  if (parameter.unit != ParameterUnit::None)
    words += fmt::format("; {}", kParameterUnitNames.of(parameter.unit));
  return words;
}

template <typename Owner>
std::string defaultCell(const Parameter<Owner>& parameter) {
  if (parameter.required) return "required";
  const Value value = json::writeDefault(parameter);
  if (value.text.empty() && value.children.empty()) return "none";
  std::string text;
  for (const char c : value.isArray() ? json::printCompact(value) : value.text)
    text += c == ',' ? ", " : std::string(1, c);
  return value.isNumber() ? text : fmt::format("`{}`", text);
}

/// For emitters, the rows of one group.
template <typename Owner>
std::string keyTable(std::optional<ParameterGroup> group = {}) {
  std::string table = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
  for (const Parameter<Owner>& parameter : parametersOf<Owner>()) {
    if (group && parameter.group != *group) continue;
    table += fmt::format("| `{}`{} | {} | {} | {} |\n", parameter.key, parameter.since > 2 ? " ³" : "",
                         valueCell(parameter), defaultCell(parameter), parameter.help);
  }
  return table;
}

/// The keys of the effect and of emitters that have a property, as a sentence lists them.
template <typename Has>
std::string keysThat(const Has& has) {
  std::vector<std::string> keys;
  const auto add = [&](const auto& parameters) {
    for (const auto& parameter : parameters) {
      if (has(parameter)) keys.push_back(fmt::format("`{}`", parameter.key));
    }
  };
  add(parametersOf<Effect>());
  add(parametersOf<Emitter>());
  return listed(std::vector<std::string_view>(keys.begin(), keys.end()), "and");
}

std::string elsewhereTable() {
  return fmt::format(
      "| | Keys |\n|---|---|\n"
      "| A plist has nothing like them, so [`export-plist`](converting.md#export-plist) names any value but "
      "the default "
      "as a loss | All that are marked ³, and {} |\n"
      "| A change makes a [hot reload](runtime.md#hot-reload) start a new pool, while the old particles live "
      "out their "
      "lives | {} |\n",
      keysThat(
          [](const auto& parameter) { return parameter.since == 2 && parameter.inPlist == InPlist::Lost; }),
      keysThat([](const auto& parameter) { return parameter.restartsPool; }));
}

}  // namespace

void replacePart(std::string& page, std::string_view origin, const std::string& text) {
  const std::string opening = fmt::format("<!-- Generated from {} -->\n", origin);
  const std::size_t start = page.find(opening);
  const std::size_t end = page.find("<!-- End of the generated part -->", start);
  if (end == std::string::npos) throw std::logic_error("the manual has no place for " + opening);
  page.replace(start, end - start, opening + "\n" + text + "\n");
}

std::string withKeyTables(std::string page) {
  const auto put = [&](std::string_view name, const std::string& table) {
    replacePart(page, fmt::format("lib/effect/parameters.cpp: {}", name), table);
  };
  put("effect", keyTable<Effect>());
  for (const std::string_view group : kParameterGroupNames.all)
    put(group, keyTable<Emitter>(kParameterGroupNames.parse(group)));
  put("burst", keyTable<Burst>());
  put("attractor", keyTable<Attractor>());
  put("plane", keyTable<Plane>());
  put("elsewhere", elsewhereTable());
  return page;
}

}  // namespace fx::reference
