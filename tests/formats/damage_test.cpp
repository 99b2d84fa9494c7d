#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "reading.h"

namespace fx::legacy {
namespace {

/// A binary plist of `objects`, with one-byte references. The first is the root.
std::string binaryPlistOf(const std::vector<std::string>& objects) {
  const auto bigEndian = [](std::size_t value, int bytes) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(std::uint64_t{value} >> 8 * bytes);
    return text;
  };
  std::string bytes = "bplist00";
  std::string table;
  for (const std::string& object : objects) {
    table += bigEndian(bytes.size(), 2);
    bytes += object;
  }
  return bytes + table + bigEndian(0x0201, 8) + bigEndian(objects.size(), 8) + bigEndian(0, 8) +
         bigEndian(bytes.size(), 8);
}

/// Arrays that each hold the next one `width` times.
std::string nestedArrays(char depth, std::size_t width) {
  std::vector<std::string> objects;
  for (char next = 1; next <= depth; ++next)
    objects.push_back(static_cast<char>(0xA0 + width) + std::string(width, next));
  objects.emplace_back("\x09");
  return binaryPlistOf(objects);
}

TEST(Damage, BinaryScalarsAreRead) {
  using namespace std::string_literals;
  const EffectFile file =
      readBytes(binaryPlistOf({"\xA5\1\2\3\4\5", "\x13\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFE", "\x22\x3F\xC0\0\0"s,
                               "\x62\x00\xE9\x70\x6B"s, "\x42hi", "\x33\x40\xF5\x18\x10\0\0\0\0"s}));
  std::vector<std::string> texts;
  for (const Value& value : file.root().children) texts.push_back(value.text);
  EXPECT_EQ(texts, (std::vector<std::string>{"-2", "1.5", "é火", "aGk=", "2001-01-02T00:00:01Z"}));
}

TEST(Damage, CyclesAndBombsAreRefused) {
  EXPECT_EQ(rulesOf(binaryPlistOf({"\xA1\1", "\xA1\1"})), RuleNames{"syntax"});
  EXPECT_EQ(rulesOf(binaryPlistOf({"\xAF\x13\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF"})), RuleNames{"syntax"});
  EXPECT_EQ(rulesOf(nestedArrays(40, 10)), RuleNames{"limit-exceeded"});
  EXPECT_EQ(rulesOf(nestedArrays(65, 1)), RuleNames{"limit-exceeded"});
  EXPECT_EQ(rulesOf(nestedArrays(64, 1)), RuleNames{});
}

TEST(Damage, DeepXmlIsRefused) {
  std::string opening;
  std::string closing;
  for (int i = 0; i < 100'000; ++i) {
    opening += "<array>";
    closing += "</array>";
  }
  const std::string deep = with("x", opening + closing);
  EXPECT_TRUE(isEffect(readBytes(deep).parsed().document));
  EXPECT_EQ(rulesOf(deep), RuleNames{"limit-exceeded"});
}

TEST(Damage, AFileCutAnywhereIsABrokenEffect) {
  for (const char* name : {"plain.plist", "plain.pex", "binary.plist"}) {
    const std::string bytes = caseBytes(name);
    for (std::size_t length = 300; length + 1 < bytes.size(); length += 7) {
      const EffectFile file = readBytes(bytes.substr(0, length));
      ASSERT_TRUE(isEffect(file.parsed().document) && !file.effect) << name << " at " << length;
      ASSERT_EQ(file.findings.size(), 1U);
      ASSERT_EQ(file.findings[0].rule->name, "syntax");
    }
  }
}

TEST(Damage, KeysAfterTheDamageStillMarkAnEffect) {
  const EffectFile file = readBytes(replaced(caseBytes("plain.plist"), "<dict>", "<dict></oops>"));
  EXPECT_TRUE(isEffect(file.parsed().document) && !file.effect && hasErrors(file.findings));
  EXPECT_EQ(rulesOf(with("speed", "")), RuleNames{"syntax"});
}

TEST(Damage, OtherFilesAreNoEffects) {
  const std::string nested = replaced(replaced(caseBytes("plain.plist"), "</dict>", "</dict></dict>"),
                                      "<dict>", "<dict><key>fire</key><dict>");
  for (const std::string& bytes :
       {nested, nested.substr(0, 900), std::string(), std::string("<svg/>"), std::string("bplist00"),
        std::string("<plist><dict><key>textureFileName</key><string>a.png</string></dict></plist>"),
        std::string(R"({"speed": 1, "angle": 2, "duration": 3})"),
        std::string(R"({"maxParticles": 500, "shadows": true, "fov": 60})")}) {
    EXPECT_FALSE(isEffect(readBytes(bytes).parsed().document)) << bytes.substr(0, 80);
  }
}

TEST(Damage, AnEffectWithRandomBytesIsReadOrReported) {
  EXPECT_TRUE(rc::check([] {
    std::string bytes = caseBytes(*rc::gen::element<std::string>("plain.plist", "plain.pex", "binary.plist"));
    for (const char byte : *rc::gen::resize(6, rc::gen::arbitrary<std::vector<char>>())) {
      bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] = byte;
    }
    const EffectFile file = readBytes(bytes);
    RC_ASSERT(file.effect || hasErrors(file.findings) || !isEffect(file.parsed().document));
    for (const Finding& finding : file.findings)
      if (finding.fix) RC_ASSERT(finding.fix->span.end() <= file.source().text.size());
  }));
}

}  // namespace
}  // namespace fx::legacy
