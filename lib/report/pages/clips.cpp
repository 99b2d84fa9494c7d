#include "report/pages/clips.h"

#include <algorithm>
#include <optional>

#include "report/pages/layer_info.h"
#include "report/pages/track_codec.h"

namespace fx::pages {
namespace {

/// A longer replay keeps only every few frames.
constexpr std::uint32_t kMostClipFrames = 1800;
/// These two bound the time and the memory of recording, before the packed size is known.
constexpr std::uint64_t kSamplesPerByte = 8;
constexpr std::uint64_t kMostSamples = 2'000'000;

std::uint32_t clipStep(const Side& side) {
  return side.playback ? (std::max(side.playback->settings.frames, 1U) - 1) / kMostClipFrames + 1 : 1;
}

std::optional<Recorder> recordSide(const Side& side, Recorder::Options options) {
  if (side.still) {
    Recorder recorder({.camera = options.camera});
    recorder.add(SampleFrame(side.still->sample).frame());
    return recorder;
  }
  if (!side.playback) return std::nullopt;
  measure::FrameSource& source = *side.playback->source;
  options.materials = side.materials;
  options.unknowns = source.unknowns();
  Recorder recorder(options);
  source.restart(0);
  for (std::uint32_t number = 1; number <= side.playback->settings.frames; ++number) {
    const OrFinding<Frame> frame = source.next();
    if (!frame) break;
    if (number % clipStep(side) == 0) recorder.add(*frame);
  }
  return recorder;
}

std::string packedTracks(const Recorder& recorder, double share) {
  Numbers numbers;
  for (const std::vector<Track>& tracks : recorder.layers()) appendTracks(numbers, tracks, share);
  return numbers.packed();
}

Value clipInfo(const Side& side, std::size_t layers, std::string_view packed, std::size_t room,
               Blobs& blobs) {
  // A texture packs to about a byte a texel, and gets as much room again as the tracks have.
  std::uint32_t textureSide = 256;
  while (textureSide > 32 && std::size_t{textureSide} * textureSide * layers > room) textureSide /= 2;
  Value info = Value::object();
  info.add("blob", Value::string(blobs.add(packed)));
  info.add("step", Value::integer(clipStep(side)));
  info.add("still", Value::integer(side.still ? side.still->sample.frame : 0));
  info.add("linear", Value::boolean(render::materialAt(side.materials, 0).colorSpace == ColorSpace::Linear));
  Value& infos = info.add("layers", Value::array());
  for (std::size_t i = 0; i < layers; ++i) {
    infos.add(layerInfo(render::materialAt(side.materials, i), textureSide, blobs));
  }
  return info;
}

}  // namespace

Clips clipsOf(std::span<const Side> sides, const Survey& survey, const render::Camera& camera,
              std::size_t room, Blobs& blobs) {
  const std::uint64_t samples = std::min(room * kSamplesPerByte, kMostSamples);
  std::uint32_t step = UINT32_MAX;
  for (const Side& side : sides) step = side.playback ? std::min(step, clipStep(side)) : step;
  Clips clips;
  if (survey.particleFrames / step > samples) {
    clips.share = static_cast<double>(samples * step) / static_cast<double>(survey.particleFrames);
  }
  std::vector<std::optional<Recorder>> recorders;
  recorders.reserve(sides.size());
  for (const Side& side : sides) {
    recorders.push_back(
        recordSide(side, {.camera = camera, .share = clips.share, .mostSamples = 2 * samples}));
  }

  std::vector<std::string> packed(sides.size());
  const auto pack = [&] {
    std::size_t largest = 0;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (const auto& recorder = recorders[i])
        packed[i] = packedTracks(*recorder, sides[i].still ? 1 : clips.share);
      if (sides[i].playback) largest = std::max(largest, packed[i].size());
    }
    return largest;
  };
  if (const std::size_t largest = pack(); largest > room) {
    clips.share *= static_cast<double>(room) / static_cast<double>(largest);
    pack();
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::optional<Recorder>& recorder = recorders[i];
    clips.infos.push_back(recorder ? clipInfo(sides[i], recorder->layers().size(), packed[i], room, blobs)
                                   : Value());
  }
  return clips;
}

}  // namespace fx::pages
