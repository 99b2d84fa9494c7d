#include "kinds/shader/panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "base/number.h"
#include "base/text.h"
#include "effect/json/key_path.h"
#include "kinds/shader/glsl/uniforms.h"
#include "os/paths.h"

namespace fx::shader {
namespace {

using gate::Control;
using Trials = std::span<const Assignment>;

/// Null if there is none.
Value trialOf(Trials trials, std::string_view name) {
  const auto found = std::ranges::find(trials, name, &Assignment::name);
  return found != trials.end() ? json::parseTypedValue(found->value) : Value();
}

/// Whether as many numbers are on trial, which then take the place of `numbers`.
bool takeNumbers(Trials trials, const Control& control, std::span<float> numbers) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  const Value tried = trialOf(trials, control.name);
  const std::span<const Value> items = itemsOf(tried);
  if (items.size() != numbers.size() || !std::ranges::all_of(items, &Value::isNumber)) return false;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] =
        static_cast<float>(std::clamp(parseDouble(items[i].text).value_or(0), control.min.value_or(-kLargest),
                                      control.max.value_or(kLargest)));
  }
  return true;
}

/// Makes the trial the value of a control with choices, if it is one of them.
void takeChoice(Trials trials, Control& control) {
  const Value tried = trialOf(trials, control.name);
  control.value = control.fallback;
  for (const Control::Choice& choice : control.choices) {
    if (tried.isString() && choice.value.text == tried.text) control.value = choice.value;
  }
}

Value speltNumbers(std::span<const float> numbers) {
  Value list = Value::array();
  for (const float number : numbers) list.add(Value::real(std::isfinite(number) ? number : 0));
  return numbers.size() == 1 ? list.children[0] : list;
}

std::string hintText(const UniformPart& part, std::string_view key) {
  const Value* hint = part.hints.find(key);
  // The engine's own effects name an entry of the editor's translations.
  return hint != nullptr && !hint->text.starts_with("i18n:") ? hint->text : "";
}

/// From 0, or about 0 if a number is negative, to a round number of at least twice the largest.
std::array<double, 2> sliderAround(std::span<const float> numbers) {
  const auto [least, most] = std::ranges::minmax(numbers);
  const double largest = std::min(std::max<double>(-least, most), 1e30);
  double end = 1;
  if (largest > 1 || (largest > 0 && largest < 0.1)) {
    end = std::pow(10, std::floor(std::log10(2 * largest)));
    const double wanted = 2 * largest / end;
    end *= wanted <= 1 ? 1 : wanted <= 2 ? 2 : wanted <= 5 ? 5 : 10;
  }
  return {least < 0 ? -end : 0, end};
}

/// Many files do not tell the inspector that a colour is one. One beyond 0..1 is no colour to a picker.
bool isColorProperty(const UniformPart& part, std::span<const float> numbers) {
  const std::string name = lowerCase(part.name);
  const bool called =
      hintText(part, "type") == "color" || name.find("color") != std::string::npos || name.ends_with("tint");
  return called && numbers.size() == 4 &&
         std::ranges::all_of(numbers, [](float n) { return n >= 0 && n <= 1; });
}

Control tryProperty(const UniformPart& part, bool whole, std::span<float> numbers, Trials trials) {
  Control control{.type = whole ? Control::Type::Integer : Control::Type::Number,
                  .name = part.name,
                  .label = hintText(part, "displayName"),
                  .group = "Properties (not saved)",
                  .help = hintText(part, "tooltip"),
                  .slider = sliderAround(numbers),
                  .fallback = speltNumbers(numbers),
                  .places = {part.name}};
  if (control.label.empty()) control.label = part.name;
  if (const Value* range = part.hints.find("range")) {
    const std::vector<float> ends = numbersOf(*range);
    if (ends.size() >= 2 && ends[0] < ends[1]) control.slider = {ends[0], ends[1]};
  }
  if (!whole && isColorProperty(part, numbers)) {
    control.type = Control::Type::Color;
  } else if (numbers.size() > 1) {
    control.type = Control::Type::Vector;
    control.parts = {"x", "y", "z", "w"};
    control.parts.resize(numbers.size());
  }
  takeNumbers(trials, control, numbers);
  control.value = speltNumbers(numbers);
  return control;
}

/// A time, unless the file gives it a factor.
Control tryDecay(const Control& property, std::span<Decay> decays, Trials trials) {
  const bool byFactor = decays[0].factor < 1;
  auto number = static_cast<float>(byFactor ? decays[0].factor : decays[0].seconds);
  Control control{
      .name = "decay:" + property.name,
      .label = property.label,
      .group = "Decay",
      .unit = byFactor ? "×" : "s",
      .help = fmt::format("{} To keep it, put --decay {}={} into a comment \"// fxgate:\".",
                          byFactor ? "What it is multiplied by after each frame. With 1 it stays."
                                   : "The time in which it falls to nothing after a hit. With 0 it stays.",
                          property.name, byFactor ? "0.9" : "0.3s"),
      .slider = byFactor ? std::array{std::min(0.8, decays[0].factor), 1.0}
                         : std::array{0.0, std::max(2.0, decays[0].seconds)},
      .min = byFactor ? 0.01 : 0,
      .max = byFactor ? 1 : 60,
      .fallback = Value::real(number)};
  if (takeNumbers(trials, control, {&number, 1}))
    std::ranges::fill(decays, byFactor ? Decay{.factor = number} : Decay{.seconds = number});
  control.value = Value::real(number);
  return control;
}

/// Puts the tried values and decays into the plan, and returns their controls in the file's order. Passes
/// that share a name share a control.
std::vector<Control> tryNumbers(DrawPlan& plan, Trials trials) {
  std::vector<std::pair<UniformValue*, const UniformPart*>> parts;
  for (DrawPass& pass : plan.passes) {
    for (UniformValue& uniform : pass.uniforms) {
      for (const UniformPart& part : uniform.parts) {
        if (part.components <= 4) parts.emplace_back(&uniform, &part);
      }
    }
  }
  std::ranges::stable_sort(parts, {}, [](const auto& each) { return each.second->offset; });
  std::vector<Control> controls;
  std::vector<Control> ofDecays;
  std::set<std::string_view> named;
  for (const auto& [uniform, part] : parts) {
    const std::span decays = std::span(uniform->decays).subspan(part->first, part->components);
    const bool stays = !decays[0].falls();
    Control property = tryProperty(
        *part, uniform->whole, std::span(uniform->numbers).subspan(part->first, part->components), trials);
    Control decay = tryDecay(property, decays, trials);
    if (!named.insert(part->name).second) continue;
    if (!stays || (!uniform->whole && property.type != Control::Type::Color))
      ofDecays.push_back(std::move(decay));
    controls.push_back(std::move(property));
  }
  controls.insert(controls.end(), ofDecays.begin(), ofDecays.end());
  return controls;
}

Control tryGrid(DrawPlan& plan, Trials trials) {
  Control control{.type = Control::Type::Integer,
                  .name = "sprite:grid",
                  .label = "Grid",
                  .group = "Sprite",
                  .unit = "cells",
                  .help = "Along each side. A shader that bends the sprite needs more than its four corners.",
                  .slider = {1, 32},
                  .min = 1,
                  .max = kFinestGrid,
                  .fallback = Value::integer(plan.grid)};
  if (float cells = 0; takeNumbers(trials, control, {&cells, 1}))
    plan.grid = static_cast<std::uint32_t>(cells);
  control.value = Value::integer(plan.grid);
  return control;
}

/// Adds a flag for each switch that has another value on trial.
std::vector<Control> trySwitches(const DrawPlan& plan, Trials trials, std::vector<SetupFlag>& flags) {
  std::vector<Control> controls;
  for (const SetSwitch& each : plan.ownSwitches) {
    if (isEngineName(each.name) || std::ranges::count(controls, each.name, &Control::label) > 0) continue;
    Control& control = controls.emplace_back(Control{.type = Control::Type::Choice,
                                                     .name = "switch:" + each.name,
                                                     .label = each.name,
                                                     .group = "Switches",
                                                     .fallback = Value::string(each.value),
                                                     .places = {each.name}});
    std::vector<std::string> values = each.values;
    if (std::ranges::count(values, each.value) == 0) values.push_back(each.value);
    std::string chosen;
    if (std::set(values.begin(), values.end()) == std::set<std::string>{"0", "1"}) {
      const Value tried = trialOf(trials, control.name);
      control.type = Control::Type::Flag;
      control.fallback = Value::boolean(each.value == "1");
      control.value = tried.kind == Value::Kind::Boolean ? tried : control.fallback;
      chosen = control.value.text == "true" ? "1" : "0";
    } else {
      for (const std::string& value : values) control.choices.push_back({value, Value::string(value)});
      takeChoice(trials, control);
      chosen = control.value.text;
    }
    if (chosen != each.value) flags.push_back({"--define", each.name + '=' + chosen});
  }
  return controls;
}

Control tryMaterial(const Subject& subject, Trials trials) {
  Control control{.type = Control::Type::Choice,
                  .name = "sprite:material",
                  .label = "Material",
                  .group = "Material",
                  .help = "Whose technique, switches, textures and values it starts from."};
  for (const Material& material : subject.allMaterials())
    control.choices.push_back({std::string(paths::fileName(material.name)), Value::string(material.name)});
  if (!subject.ofMaterial) control.choices.push_back({"None", Value::string("")});
  control.fallback = control.choices[0].value;
  takeChoice(trials, control);
  return control;
}

}  // namespace

gate::Panel panelOf(const Subject& subject, std::span<const SetupFlag> flags, Trials trials) {
  gate::Panel panel{.format = subject.ofMaterial ? "Material" : "Shader"};
  std::vector<Control>& controls = panel.controls;
  const Control material = tryMaterial(subject, trials);
  if (material.choices.size() > 1) controls.push_back(material);
  // Without the tried switches, so that one which breaks the shader can be put back.
  if (OrFindings<DrawPlan> plan = subject.plan(flags, subject.materialCalled(material.value.text))) {
    std::vector<SetupFlag> forStage;
    for (const std::vector<Control>& more : {trySwitches(*plan, trials, forStage), tryNumbers(*plan, trials)})
      controls.insert(controls.end(), more.begin(), more.end());
    controls.push_back(tryGrid(*plan, trials));
  }
  for (Control& control : controls) {
    control.key = control.name;
    control.isTrial = true;
  }
  return panel;
}

OrFindings<DrawPlan> triedPlan(const Subject& subject, std::vector<SetupFlag> flags, Trials trials) {
  const Material* material = subject.materialCalled(tryMaterial(subject, trials).value.text);
  OrFindings<DrawPlan> plan = subject.plan(flags, material);
  if (!plan) return plan;
  const std::size_t given = flags.size();
  trySwitches(*plan, trials, flags);
  if (flags.size() > given) plan = subject.plan(flags, material);
  if (!plan) return plan;
  tryNumbers(*plan, trials);
  tryGrid(*plan, trials);
  if (material != nullptr && !subject.ofMaterial)
    plan->reads.push_back(paths::join(paths::parent(subject.shader.file.absolute), material->name));
  if (subject.ofMaterial) plan->reads.push_back(subject.shader.file.absolute);
  return plan;
}

}  // namespace fx::shader
