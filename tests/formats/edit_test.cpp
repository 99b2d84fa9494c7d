// The edits that only the editor makes. tests/tools/test_set.py has those that set values.
#include "formats/edit.h"

#include <gtest/gtest.h>

#include "formats/any_format.h"

namespace fx::test {
namespace {

using enum Edit::Verb;

/// The new bytes, or the error.
std::string bytesAfter(std::string bytes, const std::vector<Edit>& edits) {
  ParsedFile file{decodeSource("a", std::move(bytes))};
  formats::parse(file);
  const Result<std::string> result = formats::editedBytes(file, edits, Target::Cocos2dx3);
  return result ? *result : result.error().message;
}

TEST(Edit, TakesKeysOutOfAPlist) {
  const std::string start = "<plist><dict>\r\n\t<key>maxParticles</key><integer>5</integer>\r\n";
  const std::string image = "\t<key>textureImageData</key>\r\n\t<string>AAAA</string>\r\n";
  const std::string end = "</dict></plist>";
  EXPECT_EQ(bytesAfter(start + image + "\t<key>own</key><array><true/></array>\r\n" + image + end,
                       {{Remove, "textureImageData"}, {Remove, "spriteFrameUuid"}, {Remove, "own"}}),
            start + end);
  EXPECT_NE(bytesAfter(start + end, {{Move, "emitters.main", "0"}}).find("one emitter"), std::string::npos);
}

TEST(Edit, TakesAnAttributeOrItsElementOutOfAPex) {
  const auto pex = [](const std::string& inner) {
    return "<particleEmitterConfig>\n <maxParticles value=\"5\"/>" + inner + "\n</particleEmitterConfig>";
  };
  const std::string both = pex("\n <texture data = 'AAAA' name=\"a.png\"/>");
  EXPECT_EQ(bytesAfter(both, {{Remove, "textureImageData"}}), pex("\n <texture name=\"a.png\"/>"));
  EXPECT_EQ(bytesAfter(both, {{Remove, "texture.name"}, {Remove, "texture.data"}}), pex(""));
}

TEST(Edit, TakesAKeyOutOfABinaryPlist) {
  using namespace std::string_literals;
  // As Python's plistlib writes {"maxParticles": 5, "textureImageData": "AAAA"}, and the first alone.
  const std::string both =
      "bplist00\xd2\x01\x02\x03\x04\x5cmaxParticles\x5f\x10\x10textureImageData\x10\x05TAAAA\x08\x0d\x1a\x2d"
      "\x2f"
      "\0\0\0\0\0\0\x01\x01\0\0\0\0\0\0\0\x05\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x34"s;
  const std::string alone =
      "bplist00\xd1\x01\x02\x5cmaxParticles\x10\x05\x08\x0b\x18"
      "\0\0\0\0\0\0\x01\x01\0\0\0\0\0\0\0\x03\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x1a"s;
  EXPECT_EQ(bytesAfter(both, {{Remove, "textureImageData"}}), alone);
}

TEST(Edit, NamesAnEmitterByItsIdEvenIfThatLooksLikeAPlace) {
  const auto effect = [](const std::string& emitters) {
    return R"({"version":2,"emitters":[)" + emitters + "]}";
  };
  const std::string one = R"({"id":"1","maxParticles":-1,"drag":1})";
  const std::string dotted = R"({"id":"1.b","maxParticles":2,"drag":2})";
  const std::string text = effect(one + ',' + dotted);
  EXPECT_EQ(bytesAfter(text, {{Remove, "emitters.1"}}), effect(dotted));
  EXPECT_EQ(bytesAfter(text, {{Move, "emitters.1.b", "0"}}), effect(dotted + ',' + one));
  EXPECT_EQ(bytesAfter(text, {{Remove, "1.b.drag"}}), effect(one + R"(,{"id":"1.b","maxParticles":2})"));
  EXPECT_EQ(bytesAfter(effect(""), {{Insert, "emitters[0]", one},
                                    {Set, "1.id", "\"a\""},
                                    {Set, "a.maxParticles", "3"},
                                    {Insert, "a.bursts[0]", R"({"count":1})"}}),
            effect(R"({"id":"a","maxParticles":3,"drag":1,"bursts":[{"count":1}]})"));
}

}  // namespace
}  // namespace fx::test
