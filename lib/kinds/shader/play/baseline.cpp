#include "kinds/shader/play/baseline.h"

#include <fmt/core.h>
#include <fmt/format.h>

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
constexpr std::uint32_t kLatestShaderFormat = 3;
constexpr std::uint32_t kReferencePictures = 12;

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

/// Each fact is written once, under all the places that have it. So a number that many passes share, through
/// an anchor or a program, is still one line of a diff.
std::string factLines(std::string_view keyword, const Facts& facts) {
  std::map<std::string, std::string> placesByLine;
  for (const auto& [key, fact] : facts) {
    placesByLine[fmt::format("  {} {} {}\n", keyword, gate::asWord(key.name), gate::asWord(fact.text))] +=
        ' ' + gate::asWord(key.place);
  }
  std::map<std::string, std::string> linesByPlaces;
  for (const auto& [line, places] : placesByLine) linesByPlaces[places] += line;
  std::string text;
  for (const auto& [places, lines] : linesByPlaces) text += fmt::format("in{}\n{}", places, lines);
  return text;
}

/// Reads the lines of an identity.
class IdentityReader {
 public:
  explicit IdentityReader(gate::BaselineReader& reader) : reader_(reader) {
    if (reader.format() > 2) identity_.materials.emplace();
  }

  void readLine() {
    if (reader_.take("in")) {
      places_.clear();
      while (reader_.hasWord()) places_.push_back(reader_.text());
    } else if (reader_.take("state")) {
      readFact(identity_.states);
    } else if (reader_.take("code")) {
      readFact(identity_.pieces);
    } else if (reader_.take("chunk")) {
      readFact(identity_.engineChunks);
    } else if (identity_.materials && reader_.take("material")) {
      readFact(*identity_.materials);
    } else if (reader_.take("engine")) {
      identity_.hasEngine = true;
    } else if (reader_.take("programs")) {
      identity_.programs = reader_.hex();
      hasPrograms_ = true;
    }
  }

  ShaderIdentity finish() && {
    if (!hasPrograms_) reader_.fail("it has no line \"programs\"");
    return std::move(identity_);
  }

 private:
  void readFact(Facts& facts) {
    const std::string name = reader_.text();
    const std::string text = reader_.text();
    if (places_.empty()) reader_.fail("no line \"in\" says which pass this belongs to");
    for (const std::string& place : places_) {
      weight_ += weightOf({place, name}, text);
      if (weight_ > kMostWork) return reader_.fail("it holds more than any shader can");
      facts[{place, name}].text = text;
    }
  }

  gate::BaselineReader& reader_;
  ShaderIdentity identity_;
  std::vector<std::string> places_;
  std::size_t weight_ = 0;
  bool hasPrograms_ = false;
};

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
  const ShaderIdentity identity = baseline.identity.value_or(ShaderIdentity());
  std::string body = factLines("state", identity.states) + factLines("code", identity.pieces) +
                     fmt::format("programs {}\n", hex64(identity.programs));
  if (identity.hasEngine) body += "engine\n" + factLines("chunk", identity.engineChunks);
  if (identity.materials) body += factLines("material", *identity.materials);
  if (!baseline.creator.empty()) body += fmt::format("creator {}\n", fmt::join(baseline.creator, "."));
  body += fmt::format("frames {}\nfps {}\n", baseline.frames, baseline.fps);
  for (const SetupFlag& flag : baseline.flags)
    body += fmt::format("flag {} {}\n", flag.name, gate::asWord(flag.value));
  for (const auto& [path, digest] : baseline.images)
    body += fmt::format("image {} {}\n", gate::asWord(path), hex64(digest));
  if (!baseline.thumbnails.empty()) {
    if (!baseline.pictured.empty()) body += fmt::format("pictured {}\n", gate::asWord(baseline.pictured));
    body += "pictures";
    for (const auto& [frame, picture] : baseline.thumbnails) body += fmt::format(" {}", frame);
    // On one line, since any edit that shows changes all of it.
    body += fmt::format("\npng {}\n", stripOf(baseline.thumbnails));
  }
  return gate::baselineText(kBaselineKind, identity.materials ? kLatestShaderFormat : 2, body);
}

Result<ShaderBaseline, Finding> readBaseline(const SourceText& text) {
  gate::BaselineReader reader(text, kBaselineKind, kLatestShaderFormat);
  IdentityReader identity(reader);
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
    } else if (reader.take("image")) {
      const std::string path = reader.text();
      baseline.images[path] = reader.hex();
    } else if (reader.take("pictures")) {
      while (reader.hasWord() && !reader.fault())
        baseline.thumbnails.try_emplace(reader.integer(1, limits::kFrames));
    } else if (reader.take("png")) {
      data += reader.word();
    } else if (reader.format() > 2 && reader.take("pictured")) {
      baseline.pictured = reader.text();
    } else if (reader.format() > 2 && reader.take("creator")) {
      baseline.creator = project::creatorVersion(reader.word());
      if (baseline.creator.empty()) reader.fail("it names no version of Creator");
    } else if (reader.format() > 1) {
      identity.readLine();
    }
  }
  if (reader.format() > 1) baseline.identity = std::move(identity).finish();
  if (!baseline.identity || !data.empty() || !baseline.thumbnails.empty()) {
    if (!cutStrip(data, baseline.thumbnails)) {
      reader.fail("its pictures cannot be read");
    } else if (baseline.thumbnails.rbegin()->first != baseline.frames) {
      reader.fail("its pictures do not end at its last frame");
    }
  }
  if (const std::optional<Finding>& fault = reader.fault()) return *fault;
  return baseline;
}

}  // namespace fx::shader
