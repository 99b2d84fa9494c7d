// Edits every parameter in every format, and expects the gate to fail. It walks the tables of parameters and
// of legacy keys, so a new row is covered as it is: one that the gate cannot see fails here.
#include <fmt/core.h>

#include <bit>
#include <map>

#include "base/number.h"
#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "effect/parameter_use.h"
#include "formats/any_format.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/plist_writer.h"
#include "image/deflate.h"
#include "judged.h"
#include "kinds/particles/baseline.h"
#include "support/json.h"

namespace fx::particles {
namespace {

// One `nudge` for each type of parameter. Each gives another value that is still valid.

void nudge(bool& value) {
  value = !value;
}
void nudge(std::int32_t& value) {
  value += 2;
}
void nudge(std::uint32_t& value) {
  value = value > 1 ? value / 2 : value + 1;
}
void nudge(float& value) {
  value = value < 0 ? 100 : (value == 0 ? 0.25F : value * 0.75F);
}
void nudge(std::optional<double>& rate) {
  rate = rate.value_or(1) * 1.5;
}
void nudge(std::string& text) {
  text += "2";
}
void nudge(Random& random) {
  random = Random::spread(random.mean() * 1.5F + 0.125F, 0.0625F);
}
void nudge(std::optional<Random>& random) {
  nudge(random ? *random : random.emplace());
}
void nudge(std::optional<Curve>& curve) {
  curve = Curve{{{.value = {0.5F}}}};
}
void nudge(Blend& blend) {
  blend.destination = gl::kOneMinusSrcColor;
}
void nudge(TextureName& texture) {
  texture.name = "blue/glow.png";
}

template <std::size_t N>
void nudge(std::array<float, N>& numbers) {
  numbers[0] += 0.25F;
}

template <std::size_t N>
void nudge(OverLife<N>& quantity) {
  quantity.start[0] = Random::constant(0.375F);
}

void nudge(std::optional<OverLife<1>>& quantity) {
  nudge(quantity ? *quantity : quantity.emplace());
}

template <typename Entry>
void nudge(std::vector<Entry>& entries) {
  entries.pop_back();
}

template <typename Enum>
requires std::is_enum_v<Enum>
void nudge(Enum& value) {
  value = static_cast<Enum>((static_cast<std::size_t>(value) + 1) % namesOf(value).size());
}

/// How an effect hides from a replay of the usual length.
struct Pace {
  const char* name;
  double rate;
  float delay;
  float burstTime;
};

constexpr Pace kPaces[] = {
    {"ordinary", 30, 0, 0.1F}, {"slow", 0.4, 0, 31}, {"delayed", 30, 31, 0.1F}, {"long", 2, 0, 31}};

/// Every parameter of version 2 has a say in it. Its burst fills the pool, and is large, so that statistics
/// take few seeds.
Effect tellingEffect(const Pace& pace, Motion motion) {
  Emitter emitter{.id = "a", .maxParticles = 520, .rate = pace.rate, .delay = pace.delay, .motion = motion};
  emitter.bursts = {{.time = pace.burstTime, .count = 512, .cycles = -1, .interval = 4}};
  emitter.life = Random::range(0.05F, 0.15F);
  emitter.shape = Shape::Sphere;
  emitter.shapeParams = {2};
  emitter.speed = Random::range(40, 80);
  emitter.radius = OverLife<1>::constant(20);
  emitter.forces.attractors = {{.position = {3, 1, 0}, .strength = 90, .radius = 30}};
  emitter.forces.planes = {{.position = {0, -1, 0}, .normal = {0.5F, 1, 0}, .bounce = 0.5F}};
  emitter.look.texture = {TextureName::Kind::File, "red/glow.png"};
  emitter.look.subTexture = {0, 0, 0.5F, 1};
  return {.seed = 3, .emitters = {emitter}};
}

std::string textOf(const Effect& effect) {
  return json::print(json::writeEffect(effect));
}

class EveryParameter : public Judged {
 protected:
  void expectSeen(const gate::Comparison& result, bool seen, const std::string& what) {
    EXPECT_NE(result.cause, gate::Cause::Unreadable) << what << ": " << headline(result.findings.at(0));
    EXPECT_EQ(result.verdict > gate::Verdict::Close, seen) << what << ": " << gate::summaryOf(result);
  }

  /// Calls `visit` with each edit of one of version 2's rows of `Owner`, and whether that row has a say.
  template <typename Owner, typename Find, typename Visit>
  static void editRows(const Effect& effect, Find find, bool applies, const Visit& visit) {
    for (const Parameter<Owner>& parameter : parametersOf<Owner>()) {
      if (parameter.since > 2) continue;
      Effect edited = effect;
      std::visit([](auto* member) { nudge(*member); }, parameter.member.in(find(edited)));
      visit(edited, std::string(parameter.key), applies && parameter.appliesTo(effect.emitters[0].motion));
    }
  }

  template <typename Visit>
  static void editAllRows(const Effect& effect, const Visit& visit) {
    const bool forces = effect.emitters[0].motion == Motion::Cartesian;
    editRows<Effect>(
        effect, [](Effect& e) -> Effect& { return e; }, true, visit);
    editRows<Emitter>(
        effect, [](Effect& e) -> Emitter& { return e.emitters[0]; }, true, visit);
    editRows<Burst>(
        effect, [](Effect& e) -> Burst& { return e.emitters[0].bursts[0]; }, true, visit);
    editRows<Attractor>(
        effect, [](Effect& e) -> Attractor& { return e.emitters[0].forces.attractors[0]; }, forces, visit);
    editRows<Plane>(
        effect, [](Effect& e) -> Plane& { return e.emitters[0].forces.planes[0]; }, forces, visit);
  }
};

TEST_F(EveryParameter, OfVersion2FailsTheGate) {
  const struct {
    const Pace& pace;
    Motion motion;
    bool byFile;
  } cases[] = {{kPaces[0], Motion::Cartesian, false},
               {kPaces[0], Motion::Polar, true},
               {kPaces[1], Motion::Cartesian, false},
               {kPaces[2], Motion::Cartesian, true},
               {kPaces[3], Motion::Polar, false}};
  for (const auto& each : cases) {
    const Effect effect = tellingEffect(each.pace, each.motion);
    const gate::Asset before = asset(textOf(effect));
    const SourceText baseline = record(before);
    editAllRows(effect, [&](const Effect& edited, const std::string& key, bool applies) {
      const gate::Asset after = asset(textOf(edited));
      expectSeen(each.byFile ? kind->compare(before, after, {}) : kind->check(baseline, after), applies,
                 fmt::format("{}, {}, {}", each.pace.name, kMotionNames.of(each.motion), key));
    });
  }
}

TEST_F(EveryParameter, ComesBackFromABaselineToTheBit) {
  editAllRows(
      tellingEffect(kPaces[0], Motion::Cartesian), [&](const Effect& edited, const std::string& key, bool) {
        const OrFinding<Baseline> read = readBaseline(record(asset(textOf(edited), "replay.frames = 2")));
        ASSERT_TRUE(read) << key << ": " << read.error().message;
        EXPECT_TRUE(*read->inputs.identity->model == edited) << key;
      });
}

/// Between them, the last emitters of these give each row of version 3 a say. The first of each is there to
/// be a parent, and its burst is large, so that statistics take few seeds.
std::vector<Effect> modernEffects() {
  const auto read = [](std::string_view timing, std::string_view own) {
    const std::string text = fmt::format(R"({{"version": 3, "timing": "{}", "emitters": [
      {{"id": "2", "maxParticles": 512, "burst": 512, "life": 0.0625, "speed": 40, "size": 3, "color": "#804020"}},
      {{"id": "22", "maxParticles": 512, "burst": 512, "life": 0.03, "position": [5, 0]}},
      {{"id": "a", "maxParticles": 600, "life": 0.1, "speed": [40, 80], "rotation": 20, "gravity": [3, -90, 40],
        "texture": {{"file": "dot.png"}}, {}}}]}})",
                                         timing, own);
    auto parsed = std::make_shared<ParsedFile>(ParsedFile{.syntax = Syntax::Json});
    parsed->document = {test::parseJson(text), true};
    return formats::readEffect(std::move(parsed), {}).effect.value();
  };
  return {
      read("fixed",
           R"("rate": 200, "duration": 0.125, "loop": true, "bursts": [{"count": 512}], "space": "world",
        "shape": "circle", "shapeParams": [5], "emitFrom": "shell", "arcMode": "loop", "jitter": [1, 1],
        "planes": [{"position": [0, 2]}], "speedLimit": 60, "noise": [9, 9], "noiseOctaves": 2,
        "height": {"keys": [{"t": 0, "v": 1}], "otherKeys": [{"t": 0, "v": 2}, {"t": 1, "v": 5}]},
        "tileColumns": 4, "tileRows": 4, "facing": "stretched")"),
      // Most keys are idle here.
      read("fixed", R"("rate": 6000, "shape": "box", "shapeParams": [5, 5, 5], "emitFrom": "shell")"),
      read("fixed", R"("parent": "2", "bornOn": "birth", "burst": 1, "shape": "ring",
        "shapeParams": [2, 3])"),
      read("creator-3d", R"("parent": "2", "bornOn": "path", "rate": 20, "facing": "trail")"),
  };
}

/// Calls `visit` with each edit of a row of version 3 in the last emitter, and whether that row has a say.
template <typename Visit>
void editModernRows(const Effect& effect, const Visit& visit) {
  const auto editAll = [&]<typename Owner>(Owner& (*find)(Effect&)) {
    for (const Parameter<Owner>& parameter : parametersOf<Owner>()) {
      if (parameter.since < 3) continue;
      Effect edited = effect;
      std::visit([](auto* member) { nudge(*member); }, parameter.member.in(find(edited)));
      bool hasSay = true;
      if constexpr (std::is_same_v<Owner, Emitter>) hasSay = reasonIgnored(parameter, find(edited)).empty();
      visit(edited, std::string(parameter.key), hasSay);
    }
  };
  editAll(+[](Effect& e) -> Effect& { return e; });
  editAll(+[](Effect& e) -> Emitter& { return e.emitters.back(); });
  if (effect.emitters.back().bursts.empty()) return;
  editAll(+[](Effect& e) -> Burst& { return e.emitters.back().bursts[0]; });
  editAll(+[](Effect& e) -> Plane& { return e.emitters.back().forces.planes[0]; });
}

TEST_F(EveryParameter, OfVersion3FailsTheGateWhereItHasASay) {
  const std::string toml = "replay.frames = 10";
  std::map<std::string, bool> hadSay;
  for (const Effect& effect : modernEffects()) {
    const SourceText baseline = record(asset(textOf(effect), toml));
    editModernRows(effect, [&](const Effect& edited, const std::string& key, bool hasSay) {
      hadSay[key] |= hasSay;
      const gate::Comparison result = kind->check(baseline, asset(textOf(edited), toml));
      EXPECT_EQ(words(result), hasSay ? "changed file" : "identical file")
          << key << " in " << textOf(edited) << gate::summaryOf(result);
    });
  }
  for (const auto& [key, had] : hadSay) EXPECT_TRUE(had) << key;
}

TEST_F(EveryParameter, OfVersion3ComesBackFromABaselineToTheBit) {
  const auto expectBack = [&](const Effect& edited, const std::string& key, bool) {
    const OrFinding<Baseline> read = readBaseline(record(asset(textOf(edited), "replay.frames = 1")));
    ASSERT_TRUE(read) << key << ": " << read.error().message;
    EXPECT_TRUE(*read->inputs.identity->model == edited) << key;
  };
  const std::vector<Effect> effects = modernEffects();
  editModernRows(effects[0], expectBack);
  for (const char* id : {"true", "1e3", "[a, b]", "(x", "50% # ;", ";", "%", "3 +- 1", "火\n"}) {
    Effect family = effects[2];
    family.emitters[0].id = family.emitters.back().descent.parent = id;
    expectBack(family, id, true);
  }
}

/// Calls `visit` with the whole document after each edit of one of its scalars.
template <typename Visit>
void editScalars(Value& root, Value& value, const std::string& path, const Visit& visit) {
  static const std::map<std::string, std::string> kOthers{
      {"sparks", "embers"},  {"sphere", "cone"},        {"step", "linear"}, {"clamp", "loop"},
      {"alpha", "additive"}, {"red/glow", "blue/glow"}, {"false", "true"}};
  for (Value& child : value.children) editScalars(root, child, path + '/' + child.key, visit);
  if (value.isArray() || value.isObject() || path == "/version") return;
  const Value original = value;
  const double number = parseDouble(value.text).value_or(0);
  if (!value.isNumber()) {
    value.text = kOthers.at(value.text);
  } else {
    value.text = formatNumber(value.kind == Value::Kind::Integer ? number - 1 : number - 0.0625);
  }
  visit(json::print(root), path);
  value = original;
}

TEST_F(EveryParameter, OfVersion1FailsTheGate) {
  Value document = test::parseJson(R"({"version": 1, "seed": 3, "emitters": [{
    "id": "sparks", "maxParticles": 3, "rate": 20, "burst": 2, "duration": 40, "life": [0.125, 0.25],
    "shape": "sphere", "shapeParams": [4], "speed": [40, 80], "gravity": [1, -9, 2],
    "size": {"keys": [{"t": 0.125, "v": 9}, {"t": 0.5, "v": 4, "interp": "step"}, {"t": 0.75, "v": 6}],
             "mode": "clamp"},
    "color": {"keys": [{"t": 0.25, "v": [0.5, 0.5, 0.5, 0.5]}, {"t": 0.75, "v": [1, 1, 1, 1]}]},
    "blend": "alpha", "texture": "red/glow", "subTexture": [0.25, 0.25, 0.5, 0.5], "softParticle": false}]})");
  // Two frames show next to nothing, so nearly every edit is a late one.
  const std::string toml = "replay.frames = 2";
  const SourceText baseline = record(asset(json::print(document), toml));
  editScalars(document, document, "", [&](const std::string& text, const std::string& path) {
    expectSeen(kind->check(baseline, asset(text, toml)), true, path);
  });
}

std::string xmlPlistOf(const Value& keys) {
  return legacy::printPlist(keys);
}

std::string binaryPlistOf(const Value& keys) {
  const auto count = static_cast<char>(keys.children.size());
  const auto bigEndian = [](std::uint64_t number, int bytes) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(number >> 8 * bytes);
    return text;
  };
  const auto ascii = [&](const std::string& text) { return "\x5F\x11" + bigEndian(text.size(), 2) + text; };
  std::vector<std::string> objects{std::string("\xDF\x10") + count};
  for (const Value& key : keys.children) objects.push_back(ascii(key.key));
  for (const Value& key : keys.children) {
    objects.push_back(key.isString()
                          ? ascii(key.text)
                          : '\x23' + bigEndian(std::bit_cast<std::uint64_t>(*parseDouble(key.text)), 8));
  }
  for (std::size_t i = 1; i < objects.size(); ++i) objects[0] += static_cast<char>(i);
  std::string bytes = "bplist00";
  std::string offsets;
  for (const std::string& object : objects) {
    offsets += bigEndian(bytes.size(), 2);
    bytes += object;
  }
  return bytes + offsets + bigEndian(0x0201, 8) + bigEndian(objects.size(), 8) + bigEndian(0, 8) +
         bigEndian(bytes.size(), 8);
}

std::string pexOf(const Value& keys) {
  std::map<std::string_view, std::string> elements;
  for (const Value& key : keys.children) {
    const legacy::KeyInfo& info = legacy::infoOf(*legacy::findKey(key.key));
    elements[info.element()] += fmt::format(" {}=\"{}\"", info.pexAttribute, key.text);
  }
  std::string text = "<particleEmitterConfig>";
  for (const auto& [name, attributes] : elements) text += fmt::format("<{}{}/>\n", name, attributes);
  return text + "</particleEmitterConfig>";
}

/// From the engines' loaders, and not from our table. A key that is not named here counts as read.
bool engineReads(Target target, bool radiusMode, std::string_view key) {
  const auto startsWithAny = [&](std::initializer_list<std::string_view> starts) {
    return std::any_of(starts.begin(), starts.end(),
                       [&](std::string_view start) { return key.starts_with(start); });
  };
  if (startsWithAny({"blendAdditive", "absolutePosition", "sourcePositionx", "sourcePositiony"}))
    return false;
  if (radiusMode
          ? startsWithAny({"speed", "gravity", "radial", "tangential", "rotationIsDir", "sourcePosition"})
          : startsWithAny({"maxRadius", "minRadius", "rotatePerSecond", "configName"}))
    return false;
  return target == Target::Creator3 ? !startsWithAny({"yCoordFlipped", "configName"})
                                    : !startsWithAny({"emissionRate", "positionType", "spriteFrameUuid"});
}

/// Every key, with a value at which it has a say. The pool of two is always full.
Value tellingKeys(bool radiusMode, double life) {
  const std::map<std::string_view, double> numbers{
      {"emitterType", radiusMode}, {"maxParticles", 2},        {"duration", 9},
      {"emissionRate", 4 / life},  {"particleLifespan", life}, {"particleLifespanVariance", life / 8},
      {"yCoordFlipped", 1},        {"blendFuncSource", 770},   {"blendFuncDestination", 771}};
  Value keys = Value::object();
  for (const legacy::KeyInfo& info : legacy::allKeys()) {
    const auto special = numbers.find(info.name);
    const bool whole = info.type == legacy::KeyType::Integer || info.type == legacy::KeyType::Flag;
    const double number =
        special != numbers.end() ? special->second : (whole ? 0 : (isColor(info.key) ? 0.25 : 10.5));
    if (info.type == legacy::KeyType::Text) {
      keys.add(info.name, Value::string(info.key == legacy::Key::TextureFileName ? "red/glow.png" : ""));
    } else {
      keys.add(info.name, whole ? Value::integer(static_cast<std::int64_t>(number)) : Value::real(number));
    }
  }
  return keys;
}

void nudgeKey(Value& key) {
  if (key.isString()) {
    key.text = key.key == "textureImageData" ? image::embed(test::dotPng()) : "blue/glow.png";
  } else if (key.key == "emitterType") {
    key.text = key.text == "0" ? "1" : "0";
  } else {
    const double number = *parseDouble(key.text);
    key.text = formatNumber(key.kind == Value::Kind::Integer ? number + 1 : number * 1.5);
  }
}

TEST_F(EveryParameter, OfALegacyFileFailsTheGateIfTheTargetReadsIt) {
  const struct {
    const char* name;
    std::string (*print)(const Value&);
    Target target;
    /// In the replay of ten frames, a life of a second shows no particle.
    double life;
  } cases[] = {
      {"a.plist", xmlPlistOf, Target::Cocos2dx3, 0.1},    {"a.plist", xmlPlistOf, Target::Creator3, 0.1},
      {"a.plist", xmlPlistOf, Target::Axmol, 1},          {"a.plist", xmlPlistOf, Target::Creator3, 1},
      {"a.plist", binaryPlistOf, Target::Cocos2dx4, 0.1}, {"a.pex", pexOf, Target::Cocos2dx3, 0.1},
      {"a.json", json::print, Target::Creator3, 0.1},
  };
  for (const auto& [name, print, target, life] : cases) {
    const std::string toml = fmt::format("target = '{}'\nreplay.frames = 10", kTargetNames.of(target));
    for (const bool radiusMode : {false, true}) {
      const Value keys = tellingKeys(radiusMode, life);
      const SourceText baseline = record(asset(print(keys), toml, name));
      for (std::size_t i = 0; i < keys.children.size(); ++i) {
        Value edited = keys;
        nudgeKey(edited.children[i]);
        const std::string& key = keys.children[i].key;
        expectSeen(kind->check(baseline, asset(print(edited), toml, name)),
                   engineReads(target, radiusMode, key),
                   fmt::format("{} on {}, life {}, mode {:d}, {}", name, kTargetNames.of(target), life,
                               radiusMode, key));
      }
    }
  }
}

}  // namespace
}  // namespace fx::particles
