#include "editor/wire.h"

#include <cmath>

#include "base/fingerprint.h"
#include "base/number.h"
#include "base/utf8.h"
#include "effect/json/parser.h"
#include "gate/fixes.h"
#include "render/blend.h"

namespace fx::editor {
namespace {

using json::listOf;
using json::objectOf;

Value numberOf(double number) {
  return Value::real(std::isfinite(number) ? number : 0.0);
}

Value numbersOf(const auto& numbers) {
  return listOf(numbers, numberOf);
}

Value controlAsJson(const gate::Control& control) {
  const auto choiceAsJson = [](const gate::Control::Choice& choice) {
    return objectOf(
        {{"label", Value::string(choice.label)}, {"value", choice.value}, {"edits", toJson(choice.edits)}});
  };
  Value object = objectOf({{"type", Value::string(gate::kControlTypeNames.of(control.type))},
                           {"name", Value::string(control.name)},
                           {"key", Value::string(control.key)},
                           {"label", Value::string(control.label)},
                           {"group", Value::string(control.group)},
                           {"unit", Value::string(control.unit)},
                           {"help", Value::string(control.help)},
                           {"slider", numbersOf(control.slider)},
                           {"value", control.value},
                           {"fallback", control.fallback},
                           {"removable", Value::boolean(control.removable)},
                           {"first", control.first},
                           {"isExtra", Value::boolean(control.isExtra)},
                           {"choices", listOf(control.choices, choiceAsJson)},
                           {"choiceEdits", toJson(control.choiceEdits)},
                           {"parts", textsOf(control.parts)},
                           {"forms", textsOf(control.forms)},
                           {"keys", control.keys},
                           {"clears", textsOf(control.clears)},
                           {"entry", listOf(control.entry, controlAsJson)},
                           {"places", textsOf(control.places)},
                           {"locked", Value::string(control.locked)},
                           {"isTrial", Value::boolean(control.isTrial)}});
  if (control.min) object.add("min", numberOf(*control.min));
  if (control.max) object.add("max", numberOf(*control.max));
  return object;
}

Value meterAsJson(const gate::Meter& meter) {
  Value object = objectOf({{"name", Value::string(meter.name)},
                           {"value", numberOf(meter.value)},
                           {"unit", Value::string(meter.unit)},
                           {"words", Value::string(meter.words)}});
  if (meter.limit) object.add("limit", numberOf(*meter.limit));
  return object;
}

Value materialAsJson(const render::EmitterMaterial& material) {
  const image::Image& pixels = render::pixelsOf(material);
  const Blend blend = render::blendInForce(material.look.blend);
  return objectOf({{"texture", Value::string(hex64(image::fingerprintOf(pixels)))},
                   {"width", Value::integer(pixels.width)},
                   {"height", Value::integer(pixels.height)},
                   {"blend", listOf(std::array{blend.source, blend.destination}, Value::integer)},
                   {"premultiply", Value::boolean(material.premultipliesTexels())},
                   {"linear", Value::boolean(material.colorSpace == ColorSpace::Linear)}});
}

}  // namespace

void refuse(const Findings& findings) {
  if (findings.empty()) throw Refusal("it cannot be read");
  const Finding& first = findings.front();
  throw Refusal(first.message + (first.help.empty() ? "" : "; " + first.help));
}

Value Message::parse(const std::string& path, std::string text) {
  const SourceText source = decodeSource(path, std::move(text));
  Findings faults;
  Reporter reporter(source, faults);
  Document document = json::parse(reporter);
  if (!faults.empty()) throw Refusal(headline(faults.front()));
  return std::move(document.root);
}

Message Message::operator[](std::string_view name) const {
  static const Value kAbsent;
  const Value* member = value_->find(name);
  return Message(member != nullptr ? *member : kAbsent);
}

float Message::number() const {
  constexpr float kLargest = 1e9;
  const std::optional<float> number = isPresent() ? parseFloat(text()) : 0.0F;
  if (!number || std::abs(*number) > kLargest) throw Refusal(inQuotes(text()) + " is out of range");
  return *number;
}

std::uint32_t Message::count() const {
  const std::optional<std::int64_t> count = isPresent() ? parseInteger(text()) : 0;
  if (!count || *count < 0 || *count > UINT32_MAX) throw Refusal(inQuotes(text()) + " is out of range");
  return static_cast<std::uint32_t>(*count);
}

Vec3 Message::vector() const {
  Vec3 vector{};
  const std::vector<Message> numbers = entries();
  for (std::size_t i = 0; i < std::min(vector.size(), numbers.size()); ++i) vector[i] = numbers[i].number();
  return vector;
}

std::vector<Message> Message::entries() const {
  return {value_->children.begin(), value_->children.end()};
}

std::vector<Edit> editsOf(const Message& list) {
  std::vector<Edit> edits;
  for (const Message& entry : list.entries()) {
    const std::optional<Edit::Verb> verb = kEditVerbNames.parse(entry["verb"].text());
    if (!verb) throw Refusal("there is no such edit as " + inQuotes(entry["verb"].text()));
    edits.push_back({*verb, entry["name"].text(), entry["value"].text()});
  }
  return edits;
}

std::vector<gate::Gesture> gesturesOf(const Message& list) {
  using Kind = gate::Gesture::Kind;
  std::vector<gate::Gesture> gestures;
  for (const Message& entry : list.entries()) {
    gestures.push_back({entry["frame"].count(), entry["kind"].text() == "poke" ? Kind::Poke : Kind::Move,
                        entry["place"].vector()});
  }
  return gestures;
}

Value toJson(const std::vector<Edit>& edits) {
  return listOf(edits, [](const Edit& edit) {
    return objectOf({{"verb", Value::string(kEditVerbNames.of(edit.verb))},
                     {"name", Value::string(edit.name)},
                     {"value", Value::string(edit.value)}});
  });
}

Value toJson(const Finding& finding) {
  Value object = objectOf({{"rule", Value::string(finding.rule->name)},
                           {"severity", Value::string(kSeverityNames.of(finding.severity))},
                           {"path", Value::string(finding.path)},
                           {"key", Value::string(finding.key)},
                           {"message", Value::string(finding.message)},
                           {"help", Value::string(finding.help)},
                           {"line", Value::integer(finding.location.line)},
                           {"excerpt", Value::string(finding.location.excerpt)}});
  if (gate::canBeFixed(finding))
    object.add("fix", Value::string(gate::keepsLook(finding) ? "keeps" : "changes"));
  return object;
}

Value toJson(const gate::Panel& panel) {
  const auto emitterAsJson = [](const gate::EmitterControls& emitter) {
    return objectOf({{"id", Value::string(emitter.id)},
                     {"parent", Value::string(emitter.parent)},
                     {"controls", listOf(emitter.controls, controlAsJson)},
                     {"whole", emitter.whole},
                     {"shapeAxes", numbersOf(emitter.shapeAxes)},
                     {"launchAxes", numbersOf(emitter.launchAxes)},
                     {"facesAway", Value::boolean(emitter.facesAway)},
                     {"newTrail", emitter.newTrail},
                     {"newChild", emitter.newChild}});
  };
  return objectOf({{"format", Value::string(panel.format)},
                   {"controls", listOf(panel.controls, controlAsJson)},
                   {"emitters", listOf(panel.emitters, emitterAsJson)},
                   {"newEmitter", panel.newEmitter}});
}

Value toJson(const gate::Survey& survey) {
  const auto seriesAsJson = [](const gate::Series& series) {
    return objectOf({{"name", Value::string(series.name)}, {"values", numbersOf(series.values)}});
  };
  const auto suggestionAsJson = [](const gate::Survey::Suggestion& suggestion) {
    return objectOf({{"emitter", Value::string(suggestion.emitter)},
                     {"label", Value::string(suggestion.label)},
                     {"edits", toJson(suggestion.edits)}});
  };
  const render::Camera& camera = survey.camera;
  return objectOf({{"series", listOf(survey.series, seriesAsJson)},
                   {"meters", listOf(survey.meters, meterAsJson)},
                   {"suggestions", listOf(survey.suggestions, suggestionAsJson)},
                   {"camera", objectOf({{"right", numbersOf(camera.right)},
                                        {"up", numbersOf(camera.up)},
                                        {"center", numbersOf(camera.center)},
                                        {"zoom", numberOf(camera.zoom)}})}});
}

Value toJson(const gate::StageFacts& facts) {
  return objectOf({{"fps", Value::integer(facts.fps)},
                   {"frames", Value::integer(facts.frames)},
                   {"endless", Value::boolean(facts.endless)},
                   {"poke", Value::string(facts.poke)},
                   {"pokesAtPlace", Value::boolean(facts.pokesAtPlace)},
                   {"movable", Value::boolean(facts.movable)},
                   {"materials", listOf(facts.materials, materialAsJson)},
                   {"program", facts.program}});
}

Value toJson(const gate::Shot& shot) {
  const auto batchAsJson = [](const gate::Shot::Batch& batch) {
    return objectOf({{"material", Value::integer(batch.material)},
                     {"emitter", Value::string(batch.emitter)},
                     {"quads", Value::integer(batch.quads)}});
  };
  return objectOf({{"batches", listOf(shot.batches, batchAsJson)},
                   {"meters", listOf(shot.meters, meterAsJson)},
                   {"uniforms", shot.uniforms}});
}

}  // namespace fx::editor
