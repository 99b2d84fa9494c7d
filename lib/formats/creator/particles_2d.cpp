#include "formats/creator/particles_2d.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/file_name.h"
#include "base/number.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/fields_3d.h"
#include "formats/creator/material.h"
#include "formats/legacy/effect_reader.h"
#include "formats/legacy/key_values.h"
#include "formats/legacy/keys.h"

namespace fx::creator {
namespace {

using legacy::Key;

struct FieldRow {
  Key key;
  /// As Creator 3 saves it.
  std::string_view field;
  /// Of a vector or a colour.
  std::string_view member;
  /// The class's, which holds where the field is absent.
  double byDefault = 0;
};

// clang-format off
constexpr auto kFieldRows = std::to_array<FieldRow>({
    {Key::EmitterType, "emitterMode"}, {Key::MaxParticles, "_totalParticles", "", 150},
    {Key::Duration, "duration", "", -1}, {Key::EmissionRate, "emissionRate", "", 10},
    {Key::Life, "life", "", 1}, {Key::LifeVariance, "lifeVar"},
    {Key::Angle, "angle", "", 90}, {Key::AngleVariance, "angleVar", "", 20},
    {Key::SourceX, "sourcePos", "x"}, {Key::SourceY, "sourcePos", "y"},
    {Key::SourceVarianceX, "posVar", "x"}, {Key::SourceVarianceY, "posVar", "y"},
    {Key::Speed, "speed", "", 180}, {Key::SpeedVariance, "speedVar", "", 50},
    {Key::GravityX, "gravity", "x"}, {Key::GravityY, "gravity", "y"},
    {Key::Radial, "radialAccel"}, {Key::RadialVariance, "radialAccelVar"},
    {Key::Tangential, "tangentialAccel", "", 80}, {Key::TangentialVariance, "tangentialAccelVar"},
    {Key::RotationIsDir, "rotationIsDir"},
    {Key::StartRadius, "startRadius"}, {Key::StartRadiusVariance, "startRadiusVar"},
    {Key::EndRadius, "endRadius"}, {Key::EndRadiusVariance, "endRadiusVar"},
    {Key::AngularSpeed, "rotatePerS"}, {Key::AngularSpeedVariance, "rotatePerSVar"},
    {Key::StartSize, "startSize", "", 50}, {Key::StartSizeVariance, "startSizeVar"},
    {Key::EndSize, "endSize"}, {Key::EndSizeVariance, "endSizeVar"},
    {Key::StartRotation, "startSpin"}, {Key::StartRotationVariance, "startSpinVar"},
    {Key::EndRotation, "endSpin"}, {Key::EndRotationVariance, "endSpinVar"},
    {Key::StartRed, "_startColor", "r", 255}, {Key::StartRedVariance, "_startColorVar", "r"},
    {Key::StartGreen, "_startColor", "g", 255}, {Key::StartGreenVariance, "_startColorVar", "g"},
    {Key::StartBlue, "_startColor", "b", 255}, {Key::StartBlueVariance, "_startColorVar", "b"},
    {Key::StartAlpha, "_startColor", "a", 255}, {Key::StartAlphaVariance, "_startColorVar", "a"},
    {Key::EndRed, "_endColor", "r", 255}, {Key::EndRedVariance, "_endColorVar", "r"},
    {Key::EndGreen, "_endColor", "g", 255}, {Key::EndGreenVariance, "_endColorVar", "g"},
    {Key::EndBlue, "_endColor", "b", 255}, {Key::EndBlueVariance, "_endColorVar", "b"},
    {Key::EndAlpha, "_endColor", "a"}, {Key::EndAlphaVariance, "_endColorVar", "a"},
    {Key::BlendSource, "_srcBlendFactor", "", gl::kSrcAlpha},
    {Key::BlendDestination, "_dstBlendFactor", "", gl::kOneMinusSrcAlpha},
    {Key::PositionType, "_positionType"},
});
// clang-format on

std::string_view plistKey(Key key) {
  return legacy::infoOf(key).name;
}

bool isBlendKey(Key key) {
  return key == Key::BlendSource || key == Key::BlendDestination;
}

bool isTextureKey(std::string_view name) {
  const std::optional<Key> key = legacy::findKey(name);
  return (key >= Key::TextureFileName && key <= Key::SpriteFrameUuid) || name == "textureUuid";
}

std::string withMember(std::string_view field, const FieldRow& row) {
  return fmt::format("{}{}{}", field, row.member.empty() ? "" : ".", row.member);
}

constexpr std::int32_t kSaturating = legacy::kCreatorBlendFactors.size() - 1;

/// A field's value as a plist would have it.
Value inPlistUnits(Value value, Key key) {
  const std::optional<double> number = parseDouble(value.text);
  if (!number) return value;
  const Span span = value.span;
  if (legacy::isColor(key)) value = Value::real(std::clamp(*number, 0.0, 255.0) / 255);
  // A plist states the last of Creator's factors by Creator's own number.
  if (isBlendKey(key) && *number >= 0 && *number < kSaturating)
    value = Value::integer(legacy::kCreatorBlendFactors[static_cast<std::size_t>(*number)]);
  // In a plist, Creator takes the number 0 for an absent factor.
  if (isBlendKey(key) && *number == 0) value.kind = Value::Kind::String;
  return movedTo(std::move(value), span);
}

Value valueOfField(const Particles2d& component, const FieldRow& row) {
  const Value* field = fieldOf(component.fields, bareField(row.field));
  if (field == nullptr || (!row.member.empty() && field->kind == Value::Kind::Null))
    return movedTo(Value::real(row.byDefault), component.span);
  if (row.member.empty() || !field->isObject()) return *field;
  if (const Value* member = field->find(row.member)) return *member;
  return movedTo(Value::integer(row.member == "a" ? 255 : 0), {field->span.offset, 1});
}

/// The plist that would play as the component does, but for what `readParticles` adds.
Value plistOf(const Particles2d& component, const Value& assigned) {
  Value root = Value::object();
  const auto put = [&](std::string_view key, Value value) {
    std::erase_if(root.children, [&](const Value& member) { return member.key == key; });
    root.add(key, std::move(value));
  };
  for (const Value& member :
       component.plist ? component.plist->document.root.children : std::span<const Value>()) {
    const std::optional<Key> key = legacy::findKey(member.key);
    const bool counts = isTextureKey(member.key)
                            ? component.hasPlistTexture()
                            : !component.custom && key != Key::SourceX && key != Key::SourceY;
    if (counts) root.add(movedTo(member, component.file.span));
  }
  for (const FieldRow& row : kFieldRows) {
    if (component.hasOwnNumbers())
      put(plistKey(row.key), inPlistUnits(valueOfField(component, row), row.key));
  }
  if (const std::optional<Blend>& blend = component.materialBlend) {
    for (const auto& [key, factor] :
         {std::pair(Key::BlendSource, blend->source), std::pair(Key::BlendDestination, blend->destination)})
      put(plistKey(key),
          inPlistUnits(movedTo(Value::integer(factor == gl::kSrcAlphaSaturate ? kSaturating : factor),
                               component.material.span),
                       key));
  }
  if (const AssetField& frame = component.frame; !frame.uuid.empty())
    put(plistKey(Key::SpriteFrameUuid), movedTo(Value::string(frame.uuid), frame.span));
  for (const Value& member : assigned.children) put(member.key, member);
  return root;
}

AssetField assetField(const Component& component, std::string_view bare) {
  const Value* field = fieldOf(component.fields, bare);
  if (field == nullptr) return {"", '_' + std::string(bare), component.span};
  const Value& first = field->isArray() && !field->children.empty() ? field->children.front() : *field;
  const Value* id = first.find("__uuid__");
  return {std::string(uuidOf(first)), field->key, id != nullptr ? id->span : Span{field->span.offset, 1}};
}

/// `text` with the component's names for keys, and the editor's for the usual blend factors.
std::string reworded(const Particles2d& component, std::string_view text, bool aboutBlend) {
  constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  std::string result;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<std::size_t>(1, text.find_first_not_of(kLetters)));
    std::string own = fieldNameOf(component, word);
    if (aboutBlend && (word == "1" || word == "770" || word == "771"))
      own = word == "1" ? "ONE" : (word == "770" ? "SRC_ALPHA" : "ONE_MINUS_SRC_ALPHA");
    result += own.empty() ? word : own;
    text.remove_prefix(word.size());
  }
  return result;
}

bool isOfCreator2(const Component& component) {
  return textAt(component.fields, "__type__") == kParticleClass;
}

/// The way back from `inPlistUnits`.
Value inFieldUnits(const Value& value, Key key, const Particles2d& component) {
  if (value.kind == Value::Kind::Boolean) return value;
  const double number = parseDouble(value.text).value_or(0);
  if (legacy::infoOf(key).type == legacy::KeyType::Flag) return Value::boolean(number != 0);
  if (legacy::isColor(key)) return Value::real(std::round(std::clamp(number, 0.0, 1.0) * 255));
  if (!isBlendKey(key)) return Value::real(number + 0.0);
  const auto& factors = legacy::kCreatorBlendFactors;
  if (isOfCreator2(component)) return Value::real(number == kSaturating ? gl::kSrcAlphaSaturate : number);
  const auto factor = std::find(factors.begin(), factors.end(), number);
  return factor != factors.end() ? Value::integer(factor - factors.begin()) : Value::real(number);
}

/// The vector or colour that `row` is a member of, as the class has it by default.
Value defaultObjectOf(const FieldRow& row) {
  Value object = Value::object();
  object.add("__type__", Value::string(legacy::isColor(row.key) ? "cc.Color" : "cc.Vec2"));
  for (const FieldRow& each : kFieldRows) {
    if (each.field == row.field) object.add(each.member, Value::real(each.byDefault));
  }
  return object;
}

/// Keeps the spans of what it replaces, which tell where that stands.
void overwrite(Value& old, Value value) {
  old.kind = value.kind;
  old.text = std::move(value.text);
  old.children = std::move(value.children);
}

void putInField(Value& field, const FieldRow& row, const Value& value) {
  if (row.member.empty()) return overwrite(field, value);
  if (!field.isObject()) overwrite(field, defaultObjectOf(row));
  if (field.find(row.member) == nullptr) field.add(row.member, value);
  for (Value& member : field.children) {
    if (member.key == row.member) overwrite(member, value);
  }
}

}  // namespace

bool isParticleField(std::string_view bare) {
  return bare == "custom" || bare == "file" || bare == "spriteFrame" || bare == "customMaterial" ||
         bare == "enabled" || bare == "playOnLoad" || bare == "autoRemoveOnFinish" ||
         std::ranges::any_of(kFieldRows, [&](const FieldRow& row) { return bareField(row.field) == bare; });
}

bool isOnlyParticleField(std::string_view bare) {
  constexpr auto kTelling = std::to_array<std::string_view>(
      {"totalParticles", "emissionRate", "emitterMode", "autoRemoveOnFinish", "sourcePos", "radialAccel",
       "tangentialAccel", "rotatePerS", "startSpin", "endSpin"});
  return std::ranges::count(kTelling, bare) > 0 || (bare.ends_with("Var") && isParticleField(bare));
}

const Particles2d* flatComponentOf(const ParsedFile& file) {
  return file.component && !file.component->isSpatial()
             ? static_cast<const Particles2d*>(file.component.get())
             : nullptr;
}

Particles2d::Particles2d(Component component) : ParticleComponent(std::move(component), ParticleClass::Flat) {
  const bool isCreator2 = isOfCreator2(*this);
  home = isCreator2 ? Target::Creator2 : Target::Creator3;
  custom = flag("custom").value_or(false);
  file = assetField(*this, "file");
  frame = assetField(*this, "spriteFrame");
  material = assetField(*this, isCreator2 ? "materials" : "customMaterial");
  // Creator 1 named a texture, for which the editor of Creator 2 puts its sprite frame.
  if (const AssetField texture = assetField(*this, "texture"); frame.uuid.empty() && !texture.uuid.empty())
    frame = texture;
}

void readParticles(EffectFile& file, ReadOptions options) {
  const Particles2d& component = *flatComponentOf(file.parsed());
  options.target = component.targetFor(options.target);
  Value root = plistOf(component, file.root());
  file.findings.insert(file.findings.end(), component.faults.begin(), component.faults.end());
  // Unlike a plist's, this place moves the births.
  Vec3 source{};
  for (const std::size_t axis : {0, 1}) {
    const std::string_view key = plistKey(Key::SourceX + axis);
    const double number = parseDouble(textAt(root, key)).value_or(0);
    source[axis] = legacy::fitsFloat(number) ? static_cast<float>(number) + 0.0F : 0;
    std::erase_if(root.children, [&](const Value& member) { return member.key == key; });
  }
  file.replaceRoot(std::move(root));
  file.format = Format::XmlPlist;
  if (component.plays) legacy::readEffect(file, options);
  file.format = Format::Component;
  if (!file.effect || !component.hasOwnNumbers()) return;
  Emitter& emitter = file.effect->emitters.front();
  // A plist without a rate gets one from its pool and life. A component does not.
  if (!emitter.rate) emitter.rate = 0;
  if (emitter.motion == Motion::Polar || source == Vec3{}) return;
  emitter.position = source;
  if (!emitter.forces.radial.isZero() || !emitter.forces.tangential.isZero()) emitter.shape = Shape::Patch;
}

Assignment withPlistKey(Assignment assignment) {
  for (const FieldRow& row : kFieldRows) {
    if (bareField(assignment.name) != withMember(bareField(row.field), row)) continue;
    const Value value{.kind = Value::Kind::Real, .text = assignment.value};
    return {std::string(plistKey(row.key)), inPlistUnits(value, row.key).text};
  }
  return assignment;
}

std::string fieldNameOf(const Particles2d& component, std::string_view name) {
  const std::optional<Key> key = legacy::findKey(name);
  if (!key) return {};
  if (isBlendKey(*key) && component.materialBlend)
    return component.material.name + (key == Key::BlendSource ? ".blendSrc" : ".blendDst");
  if (isTextureKey(name)) return component.hasPlistTexture() ? "" : component.frame.name;
  const auto row = std::ranges::find(kFieldRows, *key, &FieldRow::key);
  if (row == kFieldRows.end() || !component.hasOwnNumbers()) return {};
  const Value* field = fieldOf(component.fields, bareField(row->field));
  return withMember(field != nullptr ? field->key : row->field, *row);
}

std::string otherOwnerOf(const Particles2d& component, Key key) {
  const std::string_view name = plistKey(key);
  const auto inCreator = [](std::string_view what, const std::string& path) {
    return path.empty() ? fmt::format("a {} that is not in the project; assign another in Creator", what)
                        : fmt::format("its {} {}; edit that file", what, paths::fileName(path));
  };
  if (isTextureKey(name)) {
    return component.hasPlistTexture()
               ? "the component takes its texture from " + inCreator("plist", component.plistPath)
               : "a component's texture is its sprite frame; choose that in Creator";
  }
  if (isBlendKey(key) && component.materialBlend)
    return "the component takes its blend from " + inCreator("material", component.materialPath);
  if (component.custom || component.file.uuid.empty()) return {};
  return fmt::format("the component is not custom, so it takes {} from {}, or tick Custom", name,
                     inCreator("plist", component.plistPath));
}

Status putField(const Particles2d& component, Key key, const Value* value, Value& fields) {
  const auto row = std::ranges::find(kFieldRows, key, &FieldRow::key);
  const bool hasField = row != kFieldRows.end();
  const bool isAbsent = !hasField && plistOf(component, {}).find(plistKey(key)) == nullptr;
  if (value == nullptr && isAbsent) return kOk;
  if (std::string other = otherOwnerOf(component, key); !other.empty()) return Error{std::move(other)};
  if (!hasField) return Error{fmt::format("a component has no field for {}", plistKey(key))};
  const Value own = value != nullptr ? inFieldUnits(*value, key, component) : Value::real(row->byDefault);
  const std::string_view bare = bareField(row->field);
  if (fieldOf(fields, bare) == nullptr) {
    if (parseDouble(own.text).value_or(own.text == "true" ? 1 : 0) == row->byDefault) return kOk;
    fields.add(isOfCreator2(component) && key == Key::MaxParticles ? bare : row->field, {});
  }
  // Some versions of Creator save a field in both spellings.
  for (Value& field : fields.children) {
    if (bareField(field.key) == bare) putInField(field, *row, own);
  }
  return kOk;
}

bool ownsKey(const Particles2d& component, std::string_view key) {
  return key.empty() ? component.hasOwnNumbers() : !fieldNameOf(component, key).empty();
}

void inOwnWords(const ParsedFile& parsed, Finding& finding) {
  if (parsed.component->isSpatial()) return inSpatialWords(parsed, finding);
  const Particles2d& component = *flatComponentOf(parsed);
  const std::optional<Key> key = legacy::findKey(finding.key);
  const bool aboutBlend = key && isBlendKey(*key) && ownsKey(component, finding.key);
  finding.message = reworded(component, finding.message, false);
  finding.help = reworded(component, finding.help, aboutBlend);
  if (std::string own = fieldNameOf(component, finding.key); !own.empty()) finding.key = std::move(own);
  if (finding.location.line <= 1 && finding.location.column <= 1)
    finding.location = locate(*parsed.whole, component.span);
  finding.fix.reset();
  const auto isOthers = [&](const Edit& edit) {
    return !otherOwnerOf(component, legacy::findKey(edit.name).value_or(Key::MaxParticles)).empty();
  };
  if (std::ranges::any_of(finding.remedy, isOthers)) finding.remedy.clear();
}

}  // namespace fx::creator
