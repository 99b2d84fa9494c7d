#include <fxgate/plist.h>
#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "plist/plists.h"
#include "support/files.h"

namespace fx::test {
namespace {

class PlistLibrary : public testing::Test {
 protected:
  using Held = std::shared_ptr<const fxgate_definition>;

  std::shared_ptr<fxgate_plist> read(const std::string& bytes, fxgate_plist_options options = {}) {
    options.name = "a.plist";
    return {fxgate_plist_read(bytes.data(), bytes.size(), &options, &error), fxgate_plist_release};
  }

  Held define(const std::string& bytes) {
    const auto plist = read(bytes);
    return {plist, plist->definition};
  }

  /// Or the message.
  std::string imageOf(const std::string& bytes) {
    std::string image;
    const auto keep = [](void* user, const void* data, size_t size) {
      static_cast<std::string*>(user)->assign(static_cast<const char*>(data), size);
    };
    return fxgate_plist_image(read(bytes).get(), keep, &image, &error) ? image : error.message;
  }

  double get(const Held& definition, const char* key) {
    double value = NAN;
    fxgate_plist_get(definition.get(), key, &value, &error);
    return value;
  }

  Held set(const Held& definition, const char* key, double value) {
    return {fxgate_plist_set(definition.get(), key, value, &error), fxgate_definition_release};
  }

  static std::uint64_t hashOf(const Held& definition) {
    fxgate_owner* owner = fxgate_owner_create(nullptr);
    fxgate_effect* effect = fxgate_spawn(owner, definition.get(), nullptr, nullptr);
    fxgate_prewarm(effect, 0.5, nullptr);
    const std::uint64_t hash = fxgate_frame_hash(effect);
    fxgate_owner_release(owner);
    return hash;
  }

  bool says(const std::string& words) const {
    return std::string(error.message).find(words) != std::string::npos;
  }

  fxgate_error error{};
};

TEST_F(PlistLibrary, TellsTheFormatByTheBytes) {
  const std::pair<std::string, fxgate_format> cases[] = {{"plain.plist", FXGATE_FORMAT_PLIST},
                                                         {"binary.plist", FXGATE_FORMAT_PLIST},
                                                         {"plain.pex", FXGATE_FORMAT_PEX},
                                                         {"plain.json", FXGATE_FORMAT_DESIGNER_JSON},
                                                         {"v1.fx.json", FXGATE_FORMAT_EFFECT}};
  for (const auto& [name, format] : cases)
    EXPECT_EQ(read(sourceBytes("tests/fixtures/cases/" + name))->format, format) << name;
}

TEST_F(PlistLibrary, GivesTheSourcePosition) {
  const auto plist = read(plistWith(real("sourcePositionx", "160.5") + text("sourcePositiony", "-20")));
  EXPECT_EQ(plist->source_position[0], 160.5F);
  EXPECT_EQ(plist->source_position[1], -20);
}

TEST_F(PlistLibrary, RefusesWhatIsNoEffect) {
  for (const std::string bytes :
       {"", "<plist><dict><key>frames</key><dict/></dict></plist>", "\x89PNG", "{}"}) {
    EXPECT_EQ(read(bytes), nullptr);
    EXPECT_EQ(error.code, FXGATE_BAD_EFFECT);
    EXPECT_TRUE(says("a.plist")) << error.message;
  }
  EXPECT_EQ(read(plistWith(real("emitterType", "2"))), nullptr);
  EXPECT_TRUE(says("a.plist:2:29: error[") && says("emitterType")) << error.message;
}

TEST_F(PlistLibrary, RefusesUnknownOptions) {
  EXPECT_EQ(read(plistWith(), {.target = "unity"}), nullptr);
  EXPECT_TRUE(says("target is \"unity\", but must be one of cocos2d-x-3, ")) << error.message;
  EXPECT_EQ(read(plistWith(), {.y_axis = "left"}), nullptr);
  EXPECT_EQ(read(plistWith(), {.simulation = 999}), nullptr);
  EXPECT_EQ(error.code, FXGATE_BAD_ARGUMENT);
}

TEST_F(PlistLibrary, UnpacksTheImage) {
  std::string image;
  for (int i = 0; i < 30000; ++i) image += std::to_string(i * i);
  EXPECT_EQ(imageOf(plistWith(embedding(zipped(image)))), image);
  EXPECT_TRUE(
      imageOf(sourceBytes("tests/fixtures/engine/node/pictures/embedded_png.plist")).starts_with("\x89PNG"));
  EXPECT_FALSE(read(plistWith(text("textureImageData", "")))->has_image);
  EXPECT_EQ(imageOf(plistWith()), "a.plist: it embeds no image");
}

TEST_F(PlistLibrary, SaysWhatIsWrongWithAnImage) {
  const std::string start = "a.plist:2:36: error[texture-corrupt]: the embedded image cannot be read: ";
  EXPECT_EQ(imageOf(plistWith(embedding("\x89PNG"))), start + "it is not base64 of gzip or zlib data");
  EXPECT_EQ(imageOf(plistWith(embedding(zipped("some pixels").substr(0, 8)))),
            start + "the compressed data is cut short");
  EXPECT_EQ(imageOf(plistWith(embedding(zipped(std::string((256 << 20) + 1, '\0'))))),
            start + "it inflates to more than the limit of 268435456 bytes");
}

TEST_F(PlistLibrary, ANumberThatIsSetPlaysAsInTheFile) {
  const Held plain = define(plistWith(real("startColorAlpha", "1")));
  for (const char* key :
       {"speedVariance", "gravityy", "angle", "finishParticleSize", "sourcePositionVariancex", "rotationEnd",
        "startColorVarianceRed", "maxParticles", "radialAcceleration"}) {
    const Held changed = set(plain, key, 25);
    ASSERT_NE(changed, nullptr) << error.message;
    EXPECT_EQ(get(changed, key), 25) << key;
    EXPECT_EQ(hashOf(changed), hashOf(define(plistWith(real("startColorAlpha", "1") + real(key, "25")))))
        << key;
    EXPECT_NE(hashOf(changed), hashOf(plain)) << key;
  }
}

TEST_F(PlistLibrary, NumbersThatDoNotShowYetAreKept) {
  const Held radius =
      set(set(define(plistWith(text("configName", "named"))), "maxRadius", 30.5), "emitterType", 1);
  EXPECT_EQ(get(radius, "maxRadius"), 30.5);
  EXPECT_EQ(get(set(radius, "emitterType", 0), "speed"), 100);
  const Held even = set(define(plistWith()), "finishParticleSize", 8);
  EXPECT_EQ(get(set(even, "startParticleSize", 20), "finishParticleSize"), 8);
}

TEST_F(PlistLibrary, RefusesNumbersThatItCannotSet) {
  const Held plain = define(plistWith());
  const std::pair<const char*, double> refused[] = {{"sped", 1},          {"speed", NAN},
                                                    {"speed", 1e300},     {"maxParticles", -1},
                                                    {"emissionRate", -1}, {"blendFuncSource", 1}};
  for (const auto& [key, value] : refused) {
    EXPECT_EQ(set(plain, key, value), nullptr) << key;
    EXPECT_TRUE(says("a.plist: ") && says(key)) << error.message;
  }
  // A plist would lose their curves, shapes and further emitters.
  for (const std::string name : {"fire", "snow"})
    EXPECT_EQ(set(define(sourceBytes("examples/effects/" + name + ".fx.json")), "speed", 1), nullptr) << name;
  EXPECT_EQ(set(nullptr, "speed", 1), nullptr);
}

}  // namespace
}  // namespace fx::test
