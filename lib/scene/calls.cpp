#include "scene/calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::scene {
namespace {

struct Argument {
  std::string_view name;
  float min = -most::kCoordinate;
  float max = most::kCoordinate;
  bool isWhole = false;
};

struct Signature {
  bool takesInstance = false;
  /// Up to the first without a name.
  std::array<Argument, std::tuple_size_v<decltype(Call::numbers)>> arguments;

  std::size_t count() const {
    return std::count_if(arguments.begin(), arguments.end(),
                         [](const Argument& argument) { return !argument.name.empty(); });
  }
};

constexpr Names<Verb, 8> kVerbNames{{"spawn", "move", "aim", "tint", "stop", "remove", "camera", "ignite"}};
constexpr float kBrightest = 16;
constexpr float kShortest = 0.001F;
constexpr std::array<Signature, kVerbNames.all.size()> kSignatures{{
    {true, {{{"x"}, {"y"}, {"scale", 0.01F, 100}, {"priority", -1000, 1000, true}}}},
    {true, {{{"x"}, {"y"}}}},
    {true, {{{"degrees"}}}},
    {true, {{{"r", 0, kBrightest}, {"g", 0, kBrightest}, {"b", 0, kBrightest}, {"opacity", 0, 1}}}},
    {true, {}},
    {true, {}},
    {false, {{{"x"}, {"y"}, {"width", kShortest}, {"height", kShortest}, {"far", kShortest}}}},
    {false, {{{"column", 0, most::kGridSide, true}, {"row", 0, most::kGridSide, true}}}},
}};

const Signature& signatureOf(Verb verb) {
  return kSignatures[static_cast<std::size_t>(verb)];
}

std::string formOf(Verb verb) {
  const Signature& signature = signatureOf(verb);
  std::string form =
      fmt::format("tick {}{}", kVerbNames.of(verb), signature.takesInstance ? " instance" : "");
  for (std::size_t i = 0; i < signature.count(); ++i) form += fmt::format(" {}", signature.arguments[i].name);
  return form + (verb == Verb::Spawn ? " effect" : "");
}

std::string_view takeWord(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

bool takeCount(std::string_view& text, std::uint32_t& into) {
  const std::optional<std::int64_t> number = parseInteger(takeWord(text));
  into = static_cast<std::uint32_t>(number.value_or(0));
  return number == std::int64_t{into};
}

}  // namespace

std::optional<std::string> faultOfCall(const Call& call, const Scene& scene) {
  const Signature& signature = signatureOf(call.verb);
  for (std::size_t i = 0; i < signature.count(); ++i) {
    const auto& [name, min, max, isWhole] = signature.arguments[i];
    const float number = call.numbers[i];
    if (number >= min && number <= max && (!isWhole || number == std::floor(number))) continue;
    return fmt::format("{} is {}, but must be {}from {} to {}", name, number,
                       isWhole ? "a whole number " : "", min, max);
  }
  if (call.verb != Verb::Ignite || (scene.fire && scene.fire->contains(call.cell()))) return std::nullopt;
  return fmt::format("the scene has no cell [{}, {}]", call.cell().x, call.cell().y);
}

std::string spell(const Call& call, const Scene& scene) {
  const Signature& signature = signatureOf(call.verb);
  std::string text = fmt::format("{} {}", call.tick, kVerbNames.of(call.verb));
  if (signature.takesInstance) text += fmt::format(" {}", call.instance);
  for (std::size_t i = 0; i < signature.count(); ++i) text += ' ' + formatNumber(call.numbers[i]);
  return call.verb == Verb::Spawn ? text + ' ' + scene.effects[call.effect].path : text;
}

Result<SpeltCall> parseCall(std::string_view text) {
  Call call;
  bool isWellFormed = takeCount(text, call.tick);
  const std::optional<Verb> verb = kVerbNames.parse(takeWord(text));
  if (!isWellFormed || !verb) return Error{"a call starts with a tick, and then " + listed(kVerbNames.all)};
  call.verb = *verb;
  const Signature& signature = signatureOf(call.verb);
  if (signature.takesInstance) isWellFormed = takeCount(text, call.instance);
  for (std::size_t i = 0; i < signature.count(); ++i) {
    const std::optional<float> number = parseFloat(takeWord(text));
    isWellFormed = isWellFormed && number;
    call.numbers[i] = number.value_or(0);
  }
  if (isWellFormed && trimmed(text).empty() != (call.verb == Verb::Spawn)) return SpeltCall{call, text};
  return Error{"this call must have the form " + inQuotes(formOf(call.verb), 100)};
}

}  // namespace fx::scene
