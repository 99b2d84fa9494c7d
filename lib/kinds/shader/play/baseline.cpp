#include "kinds/shader/play/baseline.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/base64.h"
#include "base/fingerprint.h"
#include "base/limits.h"
#include "gate/baseline_text.h"
#include "image/decode.h"
#include "image/png.h"

namespace fx::shader {
namespace {

constexpr std::string_view kBaselineKind = "shader";
constexpr std::uint32_t kReferencePictures = 12;
constexpr std::size_t kDataLineLength = 100;

/// The thumbnails are stored as one picture, each below the one before.
std::string stripOf(const std::map<std::uint32_t, image::Image>& thumbnails) {
  image::Image strip;
  for (const auto& [frame, picture] : thumbnails) {
    strip.width = picture.width;
    strip.height += picture.height;
    strip.rgba.insert(strip.rgba.end(), picture.rgba.begin(), picture.rgba.end());
  }
  return encodeBase64(image::encodePng(strip));
}

bool cutStrip(std::string_view data, std::map<std::uint32_t, image::Image>& thumbnails) {
  const Result<std::string> bytes = decodeBase64(data);
  if (!bytes || thumbnails.empty()) return false;
  const auto strip = image::decode(*bytes);
  if (!strip || strip->height % thumbnails.size() != 0) return false;
  image::Rect area{0, 0, static_cast<std::int32_t>(strip->width),
                   static_cast<std::int32_t>(strip->height / thumbnails.size())};
  for (auto& [frame, picture] : thumbnails) {
    picture = image::cropped(*strip, area);
    area.y += area.height;
  }
  return true;
}

}  // namespace

std::vector<std::uint32_t> referenceFrames(std::uint32_t frames) {
  constexpr std::uint32_t kLast = kReferencePictures - 1;
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t i = 0; i < std::min(frames, kReferencePictures); ++i) {
    // By squares, from the first frame to the last; the `max` keeps the early ones apart.
    chosen.push_back(std::max(i + 1, 1 + (frames - 1) * i * i / (kLast * kLast)));
  }
  return chosen;
}

std::string writeBaseline(const ShaderBaseline& baseline) {
  std::string body =
      fmt::format("frames {}\nfps {}\nsource {}\n", baseline.frames, baseline.fps, hex64(baseline.source));
  for (const SetupFlag& flag : baseline.flags)
    body += fmt::format("flag {} {}\n", flag.name, gate::asWord(flag.value));
  body += "pictures";
  for (const auto& [frame, picture] : baseline.thumbnails) body += fmt::format(" {}", frame);
  body += '\n';
  const std::string data = stripOf(baseline.thumbnails);
  for (std::size_t at = 0; at < data.size(); at += kDataLineLength)
    body += "png " + data.substr(at, kDataLineLength) + '\n';
  return gate::baselineText(kBaselineKind, 1, body);
}

Result<ShaderBaseline, Finding> readBaseline(const SourceText& text) {
  gate::BaselineReader reader(text, kBaselineKind, 1);
  ShaderBaseline baseline;
  std::string data;
  while (reader.nextLine()) {
    if (reader.take("frames")) {
      baseline.frames = reader.integer(1, limits::kFrames);
    } else if (reader.take("fps")) {
      baseline.fps = reader.integer(1, limits::kFps);
    } else if (reader.take("source")) {
      baseline.source = reader.hex();
    } else if (reader.take("flag")) {
      baseline.flags.push_back({std::string(reader.word()), reader.text()});
    } else if (reader.take("pictures")) {
      while (reader.hasWord() && !reader.fault())
        baseline.thumbnails.try_emplace(reader.integer(1, limits::kFrames));
    } else if (reader.take("png")) {
      data += reader.word();
    }
  }
  if (!cutStrip(data, baseline.thumbnails)) {
    reader.fail("its pictures cannot be read");
  } else if (baseline.thumbnails.rbegin()->first != baseline.frames) {
    reader.fail("its pictures do not end at its last frame");
  }
  if (const std::optional<Finding>& fault = reader.fault()) return *fault;
  return baseline;
}

}  // namespace fx::shader
