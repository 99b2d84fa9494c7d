#include <span>

#include "gate/describe.h"
#include "measure/table.h"

namespace fx::gate {
namespace {

Value stringsAsJson(const std::vector<std::string>& strings) {
  Value list = Value::array();
  for (const std::string& text : strings) list.add(Value::string(text));
  return list;
}

Value numbersAsJson(std::span<const double> numbers) {
  Value list = Value::array();
  for (const double number : numbers) list.add(measure::measured(number));
  return list;
}

Value changeAsJson(const ParameterChange& change) {
  Value object = Value::object();
  if (!change.emitter.empty()) object.add("emitter", Value::string(change.emitter));
  object.add("name", Value::string(change.name));
  object.add("before", Value::string(change.before));
  object.add("after", Value::string(change.after));
  return object;
}

Value particleAsJson(const measure::ParticleDifference& difference) {
  Value object = Value::object();
  object.add("frame", Value::integer(difference.frame));
  object.add("emitter", Value::string(difference.emitter));
  object.add("particle", Value::integer(difference.particle));
  object.add("channel",
             Value::string(difference.attribute ? kAttributeNames.of(*difference.attribute) : "alive"));
  object.add("before", measure::measured(difference.before));
  object.add("after", measure::measured(difference.after));
  return object;
}

Value lookAsJson(const measure::LookDifference& look) {
  Value object = Value::object();
  object.add("seeds", Value::integer(look.runs));
  object.add("comparisons", Value::integer(look.comparisons));
  object.add("deviation", measure::measured(look.deviation));
  if (!look.largest.empty()) object.add("largest", Value::string(look.largest));
  return object;
}

Value frameAsJson(const measure::FrameSummary& frame) {
  Value object = Value::object();
  object.add("count", Value::integer(frame.sums.count));
  object.add("position", numbersAsJson(frame.position));
  object.add("color", numbersAsJson(frame.color));
  return object;
}

Value aroundAsJson(const Comparison& comparison) {
  Value list = Value::array();
  const auto [from, to] = framesAround(comparison);
  for (std::size_t i = from; i < to; ++i) {
    Value& object = list.add(Value::object());
    object.add("frame", Value::integer(static_cast<std::int64_t>((i + 1) * comparison.frameStep)));
    object.add("before", frameAsJson(comparison.before[i]));
    object.add("after", frameAsJson(comparison.after[i]));
  }
  return list;
}

}  // namespace

Value findingAsJson(const Finding& finding) {
  Value object = Value::object();
  object.add("rule", Value::string(finding.rule->name));
  object.add("path", Value::string(finding.path));
  object.add("line", Value::integer(finding.location.line));
  object.add("column", Value::integer(finding.location.column));
  object.add("message", Value::string(finding.message));
  return object;
}

void addComparison(Value& result, const Comparison& comparison) {
  const auto addUnlessEmpty = [&](std::string_view name, Value member) {
    if (!member.children.empty()) result.add(name, std::move(member));
  };
  result.add("verdict", Value::string(kVerdictNames.of(comparison.verdict)));
  result.add("first_frame", comparison.firstFrame ? Value::integer(*comparison.firstFrame) : Value());
  if (comparison.cause != Cause::Unknown)
    result.add("cause", Value::string(kCauseNames.of(comparison.cause)));
  result.add("visibility", measure::measured(comparison.visibility));
  addUnlessEmpty("moved", stringsAsJson(comparison.moved));

  Value parameters = Value::array();
  for (const ParameterChange& change : comparison.parameters) parameters.add(changeAsJson(change));
  addUnlessEmpty("parameters", std::move(parameters));
  addUnlessEmpty("notes", stringsAsJson(comparison.notes));
  if (comparison.look) result.add("look", lookAsJson(*comparison.look));
  if (comparison.first) result.add("first", particleAsJson(*comparison.first));

  Value largest = Value::object();
  for (std::size_t group = 0; group < measure::kGroupCount; ++group) {
    if (const auto& difference = comparison.largest[group])
      largest.add(measure::kGroupNames.all[group], particleAsJson(*difference));
  }
  addUnlessEmpty("largest", std::move(largest));
  addUnlessEmpty("around", aroundAsJson(comparison));

  Value findings = Value::array();
  for (const Finding& finding : comparison.findings) findings.add(findingAsJson(finding));
  addUnlessEmpty("findings", std::move(findings));
}

}  // namespace fx::gate
