#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "base/number.h"
#include "formats/any_format.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/plist_writer.h"
#include "gate/convert/batch.h"
#include "kinds/particles/kind.h"
#include "measure/effect_source.h"
#include "measure/play.h"
#include "os/memory_files.h"

namespace fx::particles {
namespace {

using legacy::Key;

int between(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

/// Often 0 or the sentinel -1, and otherwise with more digits than a float has.
double looseNumber(double scale) {
  const int kind = between(0, 5);
  return kind == 0 ? 0 : kind == 1 ? -1 : between(-300'000, 1'000'000) / 999'983.0 * scale;
}

Value valueFor(const legacy::KeyInfo& info) {
  switch (info.key) {
    case Key::EmitterType:
      return Value::integer(between(0, 1));
    case Key::MaxParticles:
      return Value::real(between(2, 120) / 2.0);
    case Key::Life:
    case Key::EmissionRate:
      return Value::real(std::abs(looseNumber(info.key == Key::Life ? 1 : 90)));
    case Key::Flip:
      return Value::integer(between(-1, 2));
    case Key::BlendSource:
    case Key::BlendDestination:
      return Value::integer(*rc::gen::element(1, 2, 770, 771, 774));
    default:
      break;
  }
  if (info.type == legacy::KeyType::Text) return Value::string(*rc::gen::element("", "a <b> & c"));
  if (info.type == legacy::KeyType::Flag) return Value::boolean(between(0, 1) == 1);
  return Value::real(looseNumber(legacy::isColor(info.key) || info.key <= Key::LifeVariance ? 1.2 : 200));
}

Value anyPlist() {
  Value root = Value::object();
  for (const legacy::KeyInfo& info : legacy::allKeys()) {
    if (info.key != Key::TextureImageData && between(0, 9) > 0) root.add(info.name, valueFor(info));
  }
  root.add("studio", Value::array()).add(Value::integer(between(0, 9)));
  return root;
}

std::string anyCurve(bool isColor) {
  std::string keys;
  for (int percent = between(0, 40); percent <= 100; percent += between(10, 90)) {
    const double value = between(0, 1000) / 997.0;
    keys += fmt::format(R"({}{{"t": {}, "v": {}, "interp": "{}"}})", keys.empty() ? "" : ",", percent / 100.0,
                        isColor ? fmt::format("[{0}, 0.3, 1, {0}]", value / 2) : formatNumber(value * 30),
                        *rc::gen::element("linear", "step", "bezier"));
  }
  return fmt::format(R"({{"keys": [{}], "mode": "{}"}})", keys, *rc::gen::element("clamp", "loop"));
}

std::string anyVersion1() {
  std::string emitters;
  for (int i = between(1, 3); i > 0; --i) {
    emitters +=
        fmt::format(R"({{"id": "e{}", "maxParticles": {}, "rate": {}, "burst": {}, "duration": {},)", i,
                    between(1, 60), between(0, 9000) / 101.0, between(0, 30), *rc::gen::element(-1.0, 0.3));
    emitters += fmt::format(
        R"("life": [{}, 0.7], "speed": [{}, 200], "gravity": [{}, -9.81, {}], "shape": {},)",
        between(0, 70) / 100.0, looseNumber(100), looseNumber(50), looseNumber(5),
        *rc::gen::element(R"("point", "shapeParams": [])", R"("sphere", "shapeParams": [3.3])",
                          R"("box", "shapeParams": [1, 0, 2.7])", R"("cone", "shapeParams": [25])"));
    emitters += fmt::format(R"("size": {}, "color": {}, "blend": "{}", "texture": "dot"}}{})",
                            anyCurve(false), anyCurve(true),
                            *rc::gen::element("additive", "alpha", "premultiplied"), i > 1 ? "," : "");
  }
  return fmt::format(R"({{"version": 1, "seed": {}, "emitters": [{}]}})",
                     *rc::gen::arbitrary<std::uint32_t>(), emitters);
}

/// A project in memory.
class Workshop {
 public:
  explicit Workshop(Target target)
      : workspace_(files_, {.root = "/", .replay = {.frames = 45, .target = target}}, {makeKind()}) {}

  void write(const std::string& name, std::string_view bytes) {
    RC_ASSERT(static_cast<bool>(files_.change(name, bytes)));
  }
  std::string read(const std::string& name) { return *files_.read(name); }

  bool converts(convert::JobMaker job, const std::string& input, const std::string& out = "out") const {
    convert::Batch batch{workspace_, out};
    const convert::Summary summary = convert::runBatch(batch, std::array{workspace_.fileAt(input)}, job, "");
    return summary.passed() && summary.outcomes.size() == 1;
  }

  EffectFile load(const std::string& name) {
    return formats::readEffect(name, read(name), workspace_.settings().replay.readOptions());
  }

  std::uint64_t hash(const std::string& name) {
    const Effect effect = load(name).effect.value();
    return *measure::hashEffect(name, effect, measure::replaySettings(workspace_.settings().replay, effect));
  }

 private:
  os::MemoryFiles files_{"/"};
  gate::Workspace workspace_;
};

TEST(RoundTrip, APlistComesBackWithItsHashAndItsKeys) {
  EXPECT_TRUE(rc::check([] {
    const auto target = static_cast<Target>(between(0, 3));
    Workshop shop(target);
    const Value original = anyPlist();
    shop.write("a.plist", legacy::printPlist(original));
    RC_ASSERT(shop.converts(&gate::Kind::migrate, "a.plist"));
    RC_ASSERT(shop.converts(&gate::Kind::exportPlist, "out/a.fx.json"));
    RC_ASSERT(shop.hash("out/a.fx.json") == shop.hash("a.plist"));
    RC_ASSERT(shop.hash("out/a.plist") == shop.hash("a.plist"));
    const Value back = shop.load("out/a.plist").root();
    for (const Value& before : original.children) {
      const Value* after = back.find(before.key);
      RC_LOG() << before.key << "\n";
      RC_ASSERT(after != nullptr);
      if (!before.isNumber()) {
        RC_ASSERT(*after == before);
        continue;
      }
      const bool rounded = target == Target::Creator3 && legacy::isColor(legacy::findKey(before.key).value());
      const double was = parseNumberPrefix(before.text).value;
      RC_ASSERT(std::abs(parseNumberPrefix(after->text).value - was) <=
                (rounded ? 0.002 : 2e-7 * std::abs(was)));
    }
  }));
}

TEST(RoundTrip, Version1KeepsItsHashAndSettles) {
  EXPECT_TRUE(rc::check([] {
    Workshop shop(Target::Cocos2dx3);
    shop.write("a.json", anyVersion1());
    RC_ASSERT(shop.converts(&gate::Kind::migrate, "a.json"));
    RC_ASSERT(shop.load("out/a.fx.json").format == Format::Json);
    RC_ASSERT(shop.hash("out/a.fx.json") == shop.hash("a.json"));
    RC_ASSERT(shop.converts(&gate::Kind::migrate, "out/a.fx.json", "again"));
    RC_ASSERT(shop.read("again/a.fx.json") == shop.read("out/a.fx.json"));
  }));
}

}  // namespace
}  // namespace fx::particles
