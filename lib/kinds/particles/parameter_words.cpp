#include "kinds/particles/parameter_words.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "effect/json/effect_writer.h"
#include "formats/any_format.h"
#include "gate/baseline_text.h"

namespace fx::particles {
namespace {

/// One entry for each part that an artist would edit by itself, such as "size.start" or "bursts[1]". A base
/// with its spread is one value.
void flatten(const Value& value, const std::string& emitter, const std::string& name,
             std::vector<ParameterInWords>& parameters) {
  const auto isGroup = [](const Value& any) { return any.isObject() && any.find("base") == nullptr; };
  if (isGroup(value)) {
    for (const Value& member : value.children) flatten(member, emitter, name + '.' + member.key, parameters);
  } else if (!value.children.empty() && isGroup(value.children.front())) {
    for (std::size_t i = 0; i < value.children.size(); ++i) {
      parameters.push_back({emitter, fmt::format("{}[{}]", name, i), valueInWords(value.children[i])});
    }
  } else {
    parameters.push_back({emitter, name, valueInWords(value)});
  }
}

/// Undoes `flatten` and `valueInWords`. The words may be a stranger's, so depth and size are bounded.
class WordsParser {
 public:
  void add(Value& owner, const ParameterInWords& parameter) {
    const std::vector<std::string_view> steps = split(parameter.name, '.');
    rest_ = parameter.value;
    Value value = parameter.name == keyOf(ParameterId::Parent) ? anyText() : whole(steps.size());
    failed_ |= !rest_.empty();
    if (failed_) return;
    Value* place = &owner;
    for (const std::string_view step : steps) {
      const std::string_view key = step.substr(0, step.find('['));
      const bool isEntry = key != step;
      // The parts of one key follow each other.
      if (place->children.empty() || place->children.back().key != key)
        place->add(key, isEntry ? Value::array() : Value::object());
      place = &place->children.back();
      if (isEntry) place = &place->add(Value::object());
    }
    value.key = std::move(place->key);
    *place = std::move(value);
  }

  bool failed() const { return failed_; }

 private:
  bool take(std::string_view mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  std::string_view word() {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(" ,])"));
    rest_.remove_prefix(taken.size());
    failed_ |= taken.empty();
    return taken;
  }

  /// An id may look like a number or a list.
  Value anyText() {
    const std::optional<std::string> text = gate::textOfWord(std::exchange(rest_, {}));
    failed_ |= !text;
    return Value::string(text.value_or(""));
  }

  Value whole(std::size_t depth) {
    Value base = term(depth);
    if (!take(" +- ")) return base;
    Value both = Value::object();
    both.add("base", std::move(base));
    both.add("spread", term(depth));
    return both;
  }

  Value term(std::size_t depth) {
    failed_ |= depth > limits::kNesting || ++values_ > limits::kEffectValues;
    if (failed_) return {};
    const bool isList = take("[");
    if (!isList && !take("(")) return scalar(word());
    Value group = isList ? Value::array() : Value::object();
    do {
      const std::string_view key = isList ? std::string_view() : word();
      failed_ |= !isList && !take(" ");
      group.add(key, whole(depth + 1));
    } while (!failed_ && take(", "));
    failed_ |= !take(isList ? "]" : ")");
    return group;
  }

  static Value scalar(std::string_view text) {
    if (text == "true" || text == "false") return Value::boolean(text == "true");
    if (!parseDouble(text)) return Value::string(text);
    return {.kind = parseInteger(text) ? Value::Kind::Integer : Value::Kind::Real, .text = std::string(text)};
  }

  std::string_view rest_;
  std::size_t values_ = 0;
  bool failed_ = false;
};

}  // namespace

std::string valueInWords(const Value& value) {
  // Through a double, because versions of fmt disagree on when a float gets an exponent.
  if (value.isNumber()) return formatNumber(parseDouble(value.text).value_or(0));
  if (!value.isArray() && !value.isObject()) return gate::asWord(value.text);
  const Value* base = value.find("base");
  const Value* spread = value.find("spread");
  if (base != nullptr && spread != nullptr)
    return fmt::format("{} +- {}", valueInWords(*base), valueInWords(*spread));
  std::string words;
  for (const Value& child : value.children) {
    words += fmt::format("{}{}{}{}", words.empty() ? "" : ", ", child.key, value.isObject() ? " " : "",
                         valueInWords(child));
  }
  return value.isArray() ? fmt::format("[{}]", words) : fmt::format("({})", words);
}

std::vector<ParameterInWords> inWords(const Effect& effect) {
  constexpr std::array<std::string_view, 7> kLeftOut{"version", "seed",    "rng",   "emitters",
                                                     "id",      "texture", "extras"};
  std::vector<ParameterInWords> parameters;
  const auto addMembers = [&](const Value& object, const std::string& emitter) {
    for (const Value& member : object.children) {
      if (std::count(kLeftOut.begin(), kLeftOut.end(), member.key) == 0)
        flatten(member, emitter, member.key, parameters);
    }
  };
  const Value document = json::writeEffect(effect);
  addMembers(document, "");
  Value ids = Value::array();
  for (const Emitter& emitter : effect.emitters) ids.add(Value::string(emitter.id));
  parameters.push_back({"", std::string(kEmitterList), valueInWords(ids)});
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    addMembers(document.find("emitters")->children[i], effect.emitters[i].id);
  }
  return parameters;
}

std::optional<Effect> effectFrom(std::span<const ParameterInWords> parameters) {
  auto parsed = std::make_shared<ParsedFile>(ParsedFile{.syntax = Syntax::Json});
  parsed->document = {Value::object(), true};
  Value& root = parsed->document.root;
  root.add("version", Value::integer(kLatestEffectVersion));
  Value emitters = Value::array();
  WordsParser parser;
  std::string_view id;
  for (const ParameterInWords& parameter : parameters) {
    if (parameter.name == kEmitterList || parameter.name == keyOf(ParameterId::Texture)) continue;
    if (!parameter.emitter.empty() && std::exchange(id, parameter.emitter) != parameter.emitter)
      emitters.add(Value::object()).add("id", Value::string(id));
    parser.add(parameter.emitter.empty() ? root : emitters.children.back(), parameter);
    if (parser.failed()) return std::nullopt;
  }
  root.add("emitters", std::move(emitters));
  std::optional<Effect> effect = formats::readEffect(std::move(parsed), {}).effect;
  // The reader keeps what it does not know among the extras.
  const auto hasExtras = [](const auto& owner) { return !owner.extras.children.empty(); };
  if (effect &&
      (hasExtras(*effect) || std::any_of(effect->emitters.begin(), effect->emitters.end(), hasExtras)))
    return std::nullopt;
  return effect;
}

}  // namespace fx::particles
