#include "kinds/particles/panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/lint.h"
#include "base/text.h"
#include "effect/json/assignment.h"
#include "effect/json/building.h"
#include "effect/json/effect_writer.h"
#include "effect/json/key_path.h"
#include "effect/json/vocabulary.h"
#include "effect/parameter_use.h"
#include "formats/any_format.h"
#include "formats/assignment.h"
#include "formats/creator/particles_2d.h"
#include "formats/creator/placement.h"
#include "formats/legacy/key_values.h"
#include "formats/version_raise.h"
#include "kinds/particles/components.h"
#include "kinds/particles/first_values.h"
#include "kinds/particles/panel_3d.h"

namespace fx::particles {
namespace {

using gate::Control;
using ControlType = Control::Type;

constexpr Names<Format, 8> kFormatTitles{{"JSON, version 1", "JSON", "XML plist", "Binary plist", "pex",
                                          "Designer JSON", "Component", "3D component"}};

constexpr std::string_view kNewEmitter =
    R"({"id": "emitter", "maxParticles": 64, "rate": 40, "life": [0.8, 1.2],
  "angle": {"base": 90, "spread": 25}, "speed": [80, 140], "size": {"start": 32, "end": 8},
  "color": {"start": [1, 0.8, 0.5, 1], "end": [1, 0.3, 0.1, 0]}, "blend": "additive"})";

/// In effect JSON these findings are about all emitters, and so have the key of none.
constexpr std::array<std::pair<ParameterId, const Rule*>, 4> kBudgetPlaces{
    {{ParameterId::MaxParticles, &rules::kBudgetParticles},
     {ParameterId::Size, &rules::kBudgetArea},
     {ParameterId::Blend, &rules::kBudgetDrawCalls},
     {ParameterId::Texture, &rules::kBudgetTextureBytes}}};

/// A heading of the panel.
struct Section {
  ParameterGroup group;
  std::string_view title;
  /// See `Control::isExtra`.
  bool isExtra = false;
};

/// From a particle's birth, through its way, to its look.
constexpr std::array<Section, kParameterGroupNames.all.size()> kSections{{
    {ParameterGroup::Emission, "Emission"},
    {ParameterGroup::Parent, "Sub-emitter", true},
    {ParameterGroup::Motion, "Motion"},
    {ParameterGroup::Launch, "Launch"},
    {ParameterGroup::Shape, "Shape details", true},
    {ParameterGroup::Orbit, "Orbit"},
    {ParameterGroup::Forces, "Forces", true},
    {ParameterGroup::Noise, "Noise", true},
    {ParameterGroup::Steering, "Steering over life", true},
    {ParameterGroup::Appearance, "Appearance"},
    {ParameterGroup::Blending, "Blending"},
    {ParameterGroup::Drawing, "Drawing"},
    {ParameterGroup::Flipbook, "Flipbook", true},
    {ParameterGroup::Loop, "Over the duration", true},
}};

/// Rows of the table never move, so a later one stands apart from its kin. Here the first goes after the
/// second, and under its heading.
constexpr std::pair<ParameterId, ParameterId> kFollowers[] = {
    {ParameterId::RateCurve, ParameterId::Rate}, {ParameterId::RateOverDistance, ParameterId::RateCurve},
    {ParameterId::Loop, ParameterId::Duration},  {ParameterId::Height, ParameterId::Size},
    {ParameterId::Spin, ParameterId::Rotation},  {ParameterId::Facing, ParameterId::Color},
    {ParameterId::Stretch, ParameterId::Facing}, {ParameterId::LengthScale, ParameterId::Stretch},
};

/// Where the key's own words will not do.
constexpr std::pair<std::string_view, std::string_view> kOwnLabels[] = {
    {"id", "Name"},
    {"rateOverDistance", "Rate by distance"},
    {"boxThickness", "Thickness"},
    {"noise", "Noise strength"},
    {"noiseFrequency", "Frequency"},
    {"noiseScroll", "Scroll"},
    {"noiseOctaves", "Octaves"},
    {"noiseOctaveWeight", "Octave weight"},
    {"noiseOctaveScale", "Octave scale"},
    {"tileColumns", "Tiles across"},
    {"tileRows", "Tiles down"},
    {"cell", "Tile shown"},
    {"cellOffset", "Tile offset"},
    {"cellRow", "Only in row"},
    {"lifeOverLoop", "Life factor"},
    {"speedOverLoop", "Speed factor"},
    {"sizeOverLoop", "Size factor"},
    {"heightOverLoop", "Height factor"},
    {"rotationOverLoop", "Rotation factor"},
    {"colorOverLoop", "Color factor"},
    {"tint", "Material tint"},
    {"kills", "Kills on contact"},
};

/// "maxParticles" as "Max particles".
std::string labelOf(std::string_view key) {
  std::string label;
  for (const char c : key) label += c >= 'A' && c <= 'Z' ? ' ' + lowerCase({&c, 1}) : std::string(1, c);
  if (key.ends_with('X') || key.ends_with('Y') || key.ends_with('Z')) label.back() = key.back();
  if (!label.empty() && label[0] >= 'a') label[0] = static_cast<char>(label[0] - 'a' + 'A');
  return label;
}

// One `shapeFor` for each type of parameter.

// clang-format off
void shapeFor(Control& control, const bool*) { control.type = ControlType::Flag; }
void shapeFor(Control& control, const std::int32_t*) { control.type = ControlType::Integer; }
void shapeFor(Control& control, const float*) { control.type = ControlType::Number; }
void shapeFor(Control& control, const std::optional<double>*) { control.type = ControlType::Rate; }
void shapeFor(Control& control, const std::string*) { control.type = ControlType::Text; }
void shapeFor(Control& control, const Random*) { control.type = ControlType::Random; }
void shapeFor(Control& control, const std::optional<Random>*) { control.type = ControlType::Random; }
void shapeFor(Control& control, const std::optional<Curve>*) { control.type = ControlType::Curve; }
void shapeFor(Control& control, const OverLife<1>*) { control.type = ControlType::OverLife; }
void shapeFor(Control& control, const std::optional<OverLife<1>>*) { control.type = ControlType::OverLife; }
void shapeFor(Control& control, const OverLife<4>*) { control.type = ControlType::ColorOverLife; }
void shapeFor(Control& control, const TextureName*) { control.type = ControlType::Texture; }
// clang-format on

void shapeFor(Control& control, const std::uint32_t*) {
  control.type = ControlType::Integer;
  control.min = control.min.value_or(0);
}

void shapeFor(Control& control, const Vec3*) {
  control.type = ControlType::Vector;
  control.parts = {"x", "y", "z"};
}

void shapeFor(Control& control, const std::array<float, 4>*) {
  control.type = ControlType::Vector;
  control.parts = {"left", "top", "width", "height"};
}

void shapeFor(Control& control, const Blend*) {
  control.type = ControlType::Blend;
  for (const std::string_view name : json::kBlendNames)
    control.choices.push_back({labelOf(name), Value::string(name)});
}

template <typename Enum>
requires std::is_enum_v<Enum>
void shapeFor(Control& control, const Enum*) {
  control.type = ControlType::Choice;
  for (const std::string_view name : namesOf(Enum{}))
    control.choices.push_back({labelOf(name), Value::string(name)});
}

template <typename Owner>
Control controlOf(const Parameter<Owner>& row);

template <typename Entry>
void shapeFor(Control& control, const std::vector<Entry>*) {
  control.type = ControlType::List;
  for (const Parameter<Entry>& row : parametersOf<Entry>()) {
    Control& member = control.entry.emplace_back(controlOf(row));
    member.isExtra = row.since > 2;
    // A new entry should show at once.
    if (row.required) member.value = Value::real(std::round(row.slider.max / 10));
  }
}

/// With its default value, and named by its key alone.
template <typename Owner>
Control controlOf(const Parameter<Owner>& row) {
  Control control{.name = std::string(row.key),
                  .key = std::string(row.key),
                  .label = labelOf(row.key),
                  .unit = std::string(kParameterUnitNames.of(row.unit)),
                  .help = std::string(row.help),
                  .slider = {row.slider.min, row.slider.max},
                  .value = json::writeDefault(row),
                  .fallback = json::writeDefault(row),
                  .removable = !row.required};
  for (const auto& [key, label] : kOwnLabels) {
    if (key == row.key) control.label = label;
  }
  if (std::isfinite(row.range.min)) control.min = row.range.min;
  if (std::isfinite(row.range.max)) control.max = row.range.max;
  const Owner owner;
  std::visit([&](const auto* member) { shapeFor(control, member); }, row.member.in(owner));
  if (row.id == ParameterId::Tint) control.type = ControlType::Color;
  if (row.limit > 0 && control.type != ControlType::List) control.max = row.limit;
  return control;
}

struct PanelRow {
  const Parameter<Emitter>* row;
  const Section* section;
};

/// An emitter's rows, as the panel has them.
std::vector<PanelRow> panelRows() {
  std::vector<PanelRow> rows;
  for (const Section& section : kSections) {
    for (const Parameter<Emitter>& row : parametersOf<Emitter>()) {
      if (row.group == section.group) rows.push_back({&row, &section});
    }
  }
  const auto placeOf = [&](ParameterId id) {
    return std::ranges::find(rows, id, [](const PanelRow& each) { return each.row->id; });
  };
  for (const auto& [follower, leader] : kFollowers) {
    const PanelRow moved{placeOf(follower)->row, placeOf(leader)->section};
    rows.erase(placeOf(follower));
    rows.insert(placeOf(leader) + 1, moved);
  }
  return rows;
}

void describeMeasures(Control& control, Shape shape, int version) {
  control.parts = measuresOf(shape, version);
  control.label = "Measures";
  control.slider = {0, 300};
  control.min = 0;
  control.removable = false;
}

/// The table's sliders suit pixels.
void fitSlider(Control& control, const Parameter<Emitter>& row, const Effect& effect,
               const Emitter& emitter) {
  constexpr double kPixelsAMetre = 50;
  using Unit = ParameterUnit;
  const auto isAlongLength = [](const Control& each) {
    return each.unit.starts_with(kParameterUnitNames.of(Unit::Distance));
  };
  if (emitter.hasParent() && emitter.descent.inheritSize &&
      (row.id == ParameterId::Size || row.id == ParameterId::Height)) {
    control.slider = {0, 2};
    control.unit = "×";
  } else if (traitsOf(effect.timing).hasCreator3dHabits) {
    for (double& end : control.slider) {
      if (isAlongLength(control)) end /= kPixelsAMetre;
      if (row.unit == Unit::PerDistance) end *= kPixelsAMetre;
    }
  }
}

/// For a file whose version cannot be raised. What it has of the next one inside a value stays unseen.
void fitToVersion2(Control& control) {
  control.forms = {"constant", "range", "spread", "fixed", "line", "curve", "bezier", "scale"};
  std::erase_if(control.entry, [](const Control& member) { return member.isExtra; });
}

/// Narrows a control to what version 1 can hold. False if it has no such key.
bool fitToVersion1(Control& control, ParameterId id) {
  using Id = ParameterId;
  constexpr std::array kPlain{Id::Id,      Id::MaxParticles, Id::Burst,      Id::Duration,
                              Id::Gravity, Id::ShapeParams,  Id::SubTexture, Id::SoftParticle};
  control.removable = id == Id::SubTexture || id == Id::SoftParticle;
  if (id == Id::Life || id == Id::Speed) {
    control.forms = {"range"};
  } else if (id == Id::Size || id == Id::Color) {
    control.forms = {"curve"};
  } else if (id == Id::Blend) {
    control.forms = {"fixed"};
  } else if (id == Id::Shape) {
    control.choices.resize(static_cast<std::size_t>(Shape::Cone) + 1);
  } else if (id == Id::Rate || id == Id::Texture) {
    control.type = id == Id::Rate ? ControlType::Number : ControlType::Text;
  } else {
    return std::ranges::count(kPlain, id) > 0;
  }
  return true;
}

/// The document whose values the controls show.
struct ShownJson {
  const EffectFile& file;
  const Value& root;
  /// The effect in our own spelling.
  const Value& written;
  int version = 0;
  /// The latest version that an edit can take the file to.
  int reach = 0;
};

/// Null if the file leaves it out, or its version ignores it.
const Value* shownValueOf(const ShownJson& shown, std::size_t index, const Parameter<Emitter>& row,
                          const std::string& place) {
  if (row.since > std::max(shown.version, 2)) return nullptr;
  // The page sends a whole value back, so it gets the file's own spelling, with any keys that we do not know.
  const bool isLoose = std::ranges::any_of(shown.file.findings, [&](const Finding& finding) {
    return finding.rule == &rules::kTypeLoose && (finding.key + '/').starts_with(place + '/');
  });
  return (isLoose ? shown.written : shown.root).find("emitters")->children[index].find(row.key);
}

gate::EmitterControls jsonEmitterControls(const ShownJson& shown, const Effect& effect, std::size_t index) {
  const Emitter& emitter = effect.emitters[index];
  gate::EmitterControls all{.id = emitter.id,
                            .parent = emitter.descent.parent,
                            .whole = shown.root.find("emitters")->children[index],
                            .facesAway = traitsOf(effect.timing).hasCreator3dHabits};
  const FirstValues firsts(effect, emitter, shown.written.find("emitters")->children[index]);
  for (const auto& [row, section] : panelRows()) {
    const std::string place = fmt::format("/emitters/{}/{}", index, row->key);
    const Value* value = shownValueOf(shown, index, *row, place);
    // A key that has no say stays in sight while the file has it, so that it can be taken out.
    if (value == nullptr && !reasonIgnored(*row, emitter).empty()) continue;
    if (row->id == ParameterId::ShapeParams && emitter.shape == Shape::Point) continue;
    Control control = controlOf(*row);
    control.name = emitter.id + '.' + control.key;
    control.group = section->title;
    control.isExtra = section->isExtra && shown.version > 1;
    control.places = {place};
    for (const auto& [parameter, rule] : kBudgetPlaces) {
      if (parameter == row->id) control.places.emplace_back(rule->name);
    }
    if (row->id == ParameterId::PremultiplyTexture)
      control.value = control.fallback = Value::boolean(json::premultipliesByDefault(emitter.look.blend));
    if (value != nullptr) control.value = *value;
    if (row->id == ParameterId::ShapeParams) describeMeasures(control, emitter.shape, shown.reach);
    firsts.addTo(control, row->id);
    fitSlider(control, *row, effect, emitter);
    if (shown.reach == 2) fitToVersion2(control);
    if (shown.version > 1 || fitToVersion1(control, row->id)) all.controls.push_back(std::move(control));
  }
  if (emitter.flip < 0) all.launchAxes = {-1, 0, 0, -1};
  if (shown.version > 1) {
    all.newTrail = firsts.trail();
    all.newChild = firsts.child();
  }
  return all;
}

void addJsonControls(const EffectFile& file, const Effect& effect, gate::Panel& panel) {
  const Value written = json::writeEffect(effect);
  const auto version = static_cast<int>(json::versionOf(file.root()));
  const bool stays = version == 1 || formats::hasDormantKeys(file.root());
  const ShownJson shown{file, file.root(), written, version, stays ? version : kLatestEffectVersion};
  for (const Parameter<Effect>& row : parametersOf<Effect>()) {
    if (version == 1 && row.key != "seed") continue;
    Control& control = panel.controls.emplace_back(controlOf(row));
    control.group = "Effect";
    control.places = {'/' + control.key};
    control.removable = version > 1;
    if (const Value* value = written.find(row.key)) control.value = *value;
  }
  for (std::size_t i = 0; i < effect.emitters.size(); ++i)
    panel.emitters.push_back(jsonEmitterControls(shown, effect, i));
  panel.newEmitter = version > 1 || panel.emitters.empty() ? json::parseTypedValue(kNewEmitter)
                                                           : panel.emitters.front().whole;
}

/// The value of a control's type, with the legacy keys in place of its numbers. They come in the order of
/// their table: a variance after its base, and a start before its end.
Value legacyLayoutOf(ControlType type, std::span<const legacy::KeyInfo* const> keys) {
  const auto keysAt = [&](std::size_t first, std::size_t count, std::size_t step) {
    Value list = Value::array();
    for (std::size_t i = 0; i < count; ++i) list.add(Value::string(keys[first + i * step]->name));
    return count == 1 ? list.children[0] : list;
  };
  const auto randomAt = [&](std::size_t first, std::size_t count) {
    return json::objectOf({{"base", keysAt(first, count, 2)}, {"spread", keysAt(first + 1, count, 2)}});
  };
  const std::size_t half = keys.size() / 2;
  if (type == ControlType::OverLife || type == ControlType::ColorOverLife)
    return json::objectOf({{"start", randomAt(0, half / 2)}, {"end", randomAt(half, half / 2)}});
  if (type == ControlType::Texture) return json::objectOf({{"file", keysAt(0, 1, 1)}});
  return type == ControlType::Random ? randomAt(0, 1) : keysAt(0, keys.size(), 1);
}

/// `layout` with what the engine takes for each key.
Value legacyValueOf(Value layout, const Value& root) {
  for (Value& child : layout.children) {
    std::string key = std::move(child.key);
    child = legacyValueOf(std::move(child), root);
    child.key = std::move(key);
  }
  if (!layout.isString()) return layout;
  const legacy::KeyInfo& info = legacy::infoOf(legacy::findKey(layout.text).value());
  const Value* member = root.find(info.name);
  const std::string_view text = member != nullptr ? trimmed(member->text) : "";
  const double number =
      member == nullptr && info.key == legacy::Key::Flip ? 1 : parseNumberPrefix(text).value;
  if (info.type == legacy::KeyType::Text) return Value::string(text);
  if (info.type == legacy::KeyType::Flag) return Value::boolean(text == "true" || number != 0);
  return Value::real(legacy::fitsFloat(number) ? static_cast<float>(number) : 0.0F);
}

float legacyNumberOf(legacy::Key key, const EffectFile& file) {
  return parseFloat(legacyValueOf(Value::string(legacy::infoOf(key).name), file.root()).text).value_or(0);
}

/// Binds a control to the keys of a legacy file.
void bindToKeys(Control& control, std::span<const legacy::KeyInfo* const> keys, const EffectFile& file) {
  control.keys = legacyLayoutOf(control.type, keys);
  control.fallback = control.value = legacyValueOf(control.keys, file.root());
  control.removable = false;
  const creator::Particles2d* component = creator::flatComponentOf(file.parsed());
  for (const legacy::KeyInfo* key : keys)
    control.places.emplace_back(component != nullptr ? creator::fieldNameOf(*component, key->name)
                                                     : key->name);
  if (component != nullptr) control.locked = creator::otherOwnerOf(*component, keys[0]->key);
}

/// Narrows a control to what a plist can hold, in a plist's words.
void fitToPlist(Control& control, ParameterId id) {
  using Id = ParameterId;
  if (control.type == ControlType::Random) control.forms = {"spread"};
  if (control.type == ControlType::OverLife || control.type == ControlType::ColorOverLife)
    control.forms = {"spread", "line"};
  if (id == Id::Motion) {
    control.label = "Mode";
    control.help =
        "In gravity mode, particles are launched and pushed. In radius mode, they circle the emitter.";
    control.choices = {{"Gravity", Value::integer(0)}, {"Radius", Value::integer(1)}};
  } else if (id == Id::MaxParticles) {
    control.help =
        "The most particles that can live at once. Without a rate, this divided by the life is the rate.";
  } else if (id == Id::Duration) {
    control.help = "How long the emitter emits. Exactly -1 means for ever.";
  } else if (id == Id::Rate) {
    control.type = ControlType::Number;
    control.help =
        "How many particles Creator bears. In a plist, 0 leaves it to the most particles and the life.";
  } else if (id == Id::ShapeParams) {
    describeMeasures(control, Shape::Rectangle, 2);
    control.label = "Birth area";
    control.help = "How far from the emitter a particle may be born.";
  } else if (id == Id::Gravity) {
    control.parts.pop_back();
  } else if (id == Id::Flip) {
    control.type = ControlType::Choice;
    control.choices = {{"Upright", Value::integer(1)}, {"Flipped", Value::integer(-1)}};
  } else if (id == Id::Texture) {
    control.help =
        "The picture on each particle: a file beside this one, or an embedded image. Choosing one removes "
        "what is embedded.";
    control.clears = {"textureImageData", "spriteFrameUuid"};
  } else if (id == Id::Blend) {
    for (std::size_t i = 0; i < control.choices.size(); ++i) {
      const auto [source, destination] = json::kNamedBlends[i];
      control.choices[i].value = json::parseTypedValue(fmt::format("{},{}", source, destination));
    }
  }
}

Control positionTypeControl(const EffectFile& file, const EngineTraits& engine) {
  const legacy::KeyInfo& key = legacy::infoOf(legacy::Key::PositionType);
  Control control{
      .type = ControlType::Choice,
      .name = std::string(key.name),
      .key = std::string(key.name),
      .label = labelOf(key.name),
      .group = labelOf(kParameterGroupNames.of(ParameterGroup::Drawing)),
      .help =
          "What live particles do when the emitter moves: free ones stay, relative ones follow its "
          "parent, and grouped ones follow the emitter itself."};
  for (const char* name : {"Free", "Relative", "Grouped"})
    control.choices.push_back({name, Value::integer(std::ssize(control.choices))});
  bindToKeys(control, std::array{&key}, file);
  if (file.root().find(key.name) == nullptr)
    control.fallback = control.value = Value::integer(engine.usualPositionType);
  return control;
}

/// Whether reading turns the file's y over. Its own angle may be a level one, which cannot tell.
bool isMirrored(const EffectFile& file, const ReadOptions& reading) {
  if (file.format != Format::Pex && file.format != Format::DesignerJson) return false;
  Result<ParsedFile, UnknownName> upward = formats::assign(file.parsed(), {"angle", "90"});
  if (!upward) return false;
  const EffectFile read = formats::readEffect(std::make_shared<ParsedFile>(*std::move(upward)), reading);
  return read.effect && read.effect->emitters.front().angle.value_or(Random()).first != 90;
}

/// Where the file's shape and angle point, after a flip, a mirror on reading, and a component's nodes.
void orient(gate::EmitterControls& all, const EffectFile& file, const ReadOptions& reading) {
  const Emitter& emitter = file.effect->emitters.front();
  const double mirror = isMirrored(file, reading) ? -1 : 1;
  const creator::Placement placement = creator::placementOf(file);
  const auto& [right, up, depth] = placement.frames.axes.of;
  const auto [a, b, c, d] = std::array{right[0], right[1], up[0], up[1]};
  const double sign = emitter.flip < 0 ? -1 : 1;
  const double cosine = sign * std::cos(placement.turn * std::numbers::pi / 180);
  const double sine = sign * std::sin(placement.turn * std::numbers::pi / 180);
  all.shapeAxes = {a, b, c, d};
  all.launchAxes = {a * cosine + c * sine, b * cosine + d * sine, mirror * (c * cosine - a * sine),
                    mirror * (d * cosine - b * sine)};
}

gate::EmitterControls legacyEmitterControls(const EffectFile& file, const ReadOptions& reading) {
  const EngineTraits& engine = traitsOf(reading.target);
  using legacy::Key;
  const Motion motion = legacyNumberOf(Key::EmitterType, file) == 1 ? Motion::Polar : Motion::Cartesian;
  const bool lacksOrbit = std::ranges::all_of(std::array{Key::StartRadius, Key::EndRadius, Key::AngularSpeed},
                                              [&](Key key) { return legacyNumberOf(key, file) == 0; });
  gate::EmitterControls all{.id = file.effect ? file.effect->emitters.front().id : "main"};
  for (const auto& [row, section] : panelRows()) {
    std::vector<const legacy::KeyInfo*> keys;
    for (const legacy::KeyInfo& key : legacy::allKeys()) {
      const bool ignored = key.key == legacy::Key::Flip
                               ? !engine.readsFlipAndConfigName
                               : key.use == legacy::KeyUse::Creator && !engine.creatorRules;
      if (key.parameter == row->id && !ignored) keys.push_back(&key);
    }
    if (keys.empty() || !row->appliesTo(motion)) continue;
    Control& control = all.controls.emplace_back(controlOf(*row));
    control.group = section->title;
    fitToPlist(control, row->id);
    bindToKeys(control, keys, file);
    if (row->id == ParameterId::Motion && lacksOrbit)
      addFirstOrbit(control, std::string(legacy::infoOf(Key::StartRadius).name),
                    std::string(legacy::infoOf(Key::AngularSpeed).name));
  }
  if (engine.creatorRules) all.controls.push_back(positionTypeControl(file, engine));
  if (file.effect) orient(all, file, reading);
  return all;
}

}  // namespace

gate::Panel panelOf(const gate::Asset& asset) {
  const ParsedFile& parsed = *asset.parsed;
  if (!isEffect(asset) || (!parsed.document.complete && !parsed.component)) return {};
  ReadOptions reading = asset.settings().replay.readOptions();
  reading.target = targetOf(asset, reading.target);
  const EffectFile file = formats::readEffect(asset.parsed, reading);
  gate::Panel panel{.format = std::string(kFormatTitles.of(file.format))};
  if (isLegacy(file.format)) {
    panel.emitters = {legacyEmitterControls(file, reading)};
  } else if (file.format == Format::Component3d) {
    panel.emitters = spatialControlsOf(file);
  } else if (file.effect) {
    addJsonControls(file, *file.effect, panel);
  }
  return panel;
}

}  // namespace fx::particles
