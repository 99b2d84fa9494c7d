#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "base/base64.h"
#include "image/decode.h"
#include "image/deflate.h"
#include "image/png.h"

namespace fx::image {
namespace {

TEST(Base64, FollowsRfc4648) {
  const std::array<std::pair<const char*, const char*>, 5> vectors{
      {{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foo", "Zm9v"}, {"foobar", "Zm9vYmFy"}}};
  for (const auto& [bytes, text] : vectors) {
    EXPECT_EQ(encodeBase64(bytes), text);
    EXPECT_EQ(*decodeBase64(text), bytes);
  }
  EXPECT_EQ(*decodeBase64("Zm9vYg"), "foob");
  EXPECT_FALSE(decodeBase64("Zm9vY"));
}

RC_GTEST_PROP(Base64, SurvivesWrappingAtAnyWidth, (const std::string& bytes)) {
  std::string text = encodeBase64(bytes);
  const std::size_t width = *rc::gen::inRange<std::size_t>(1, 20);
  for (std::size_t at = 0; at < text.size(); at += width + 3) text.insert(at, "\r\n\t");
  RC_ASSERT(*decodeBase64(text) == bytes);
}

TEST(Embedded, ReadsWhatPythonPacked) {
  EXPECT_EQ(unpack("H4sIAAAAAAACA8tIzcnJBwCGphA2BQAAAA==")->fileBytes, "hello");
  EXPECT_EQ(unpack("eJzLSM3JyQcABiwCFQ==")->fileBytes, "hello");
}

TEST(Embedded, SaysWhatIsWrong) {
  EXPECT_EQ(unpack("H4sIAAAAAAACA8tIzcnJ").error().message, "the compressed data is cut short");
  EXPECT_EQ(unpack("H4sIAAAAAAACA8tIzcnJBwCGphA3BQAAAA==").error().message, "the compressed data is damaged");
  EXPECT_EQ(unpack("aGVsbG8=").error().message, "it is not base64 of gzip or zlib data");
  EXPECT_FALSE(unpack(encodeBase64(encodePng(blankImage(1, 1))))->compressed);
}

TEST(Inflate, HoldsToItsCapAndIgnoresWhatFollows) {
  const std::string zeros(100'000, '\0');
  for (const Wrapper wrapper : {Wrapper::None, Wrapper::Zlib, Wrapper::Gzip}) {
    const std::string packed = deflated(zeros, wrapper);
    EXPECT_EQ(*inflated(packed, wrapper, {.most = zeros.size()}), zeros);
    EXPECT_EQ(*inflated(packed + "junk after it", wrapper), zeros);
    EXPECT_TRUE(inflated(packed, wrapper, {.most = zeros.size() - 1}).error().tooLarge);
  }
}

RC_GTEST_PROP(Embedded, AnImageComesBackAsItWent, ()) {
  Image image = blankImage(*rc::gen::inRange(1U, 9U), *rc::gen::inRange(1U, 9U));
  image.rgba =
      *rc::gen::container<std::vector<std::uint8_t>>(image.rgba.size(), rc::gen::arbitrary<std::uint8_t>());
  RC_ASSERT(*decode(unpack(embed(encodePng(image)))->fileBytes) == image);
}

}  // namespace
}  // namespace fx::image
