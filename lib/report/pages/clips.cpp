#include "report/pages/clips.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "render/blend.h"
#include "render/material.h"
#include "report/pages/tracks.h"

namespace fx::pages {
namespace {

/// Each pixel is the mean of a grid of taps, weighted by alpha so that clear texels add no fringe.
image::Image shrunkTexture(const image::Image& source, const image::Rect& area, std::uint32_t newWidth,
                           std::uint32_t newHeight) {
  const auto width = static_cast<std::uint32_t>(area.width);
  const auto height = static_cast<std::uint32_t>(area.height);
  image::Image result = image::blankImage(newWidth, newHeight);
  const std::uint32_t taps = std::min(std::max((width - 1) / newWidth, (height - 1) / newHeight) + 1, 4U);
  for (std::uint32_t y = 0; y < result.height; ++y) {
    for (std::uint32_t x = 0; x < result.width; ++x) {
      std::array<std::uint32_t, 3> sums{};
      std::uint32_t weight = 0;
      for (std::uint32_t tap = 0; tap < taps * taps; ++tap) {
        const std::uint32_t column = (x * taps + tap % taps) * width / (result.width * taps);
        const std::uint32_t row = (y * taps + tap / taps) * height / (result.height * taps);
        const std::uint8_t* texel =
            source.at(static_cast<std::uint32_t>(area.x) + column, static_cast<std::uint32_t>(area.y) + row);
        for (std::size_t i = 0; i < 3; ++i) sums[i] += texel[i] * (texel[3] + 1U);
        weight += texel[3] + 1U;
      }
      for (std::size_t i = 0; i < 3; ++i) result.at(x, y)[i] = static_cast<std::uint8_t>(sums[i] / weight);
      result.at(x, y)[3] = static_cast<std::uint8_t>(weight / (taps * taps) - 1);
    }
  }
  return result;
}

/// The tiles from the top down, each shrunk by itself to at most `longestSide`, so that none bleeds.
image::Image stackedTiles(const image::Image& source, const Look& look, std::uint32_t longestSide) {
  const image::Rect first = render::tileArea(source, look, 0);
  const std::uint32_t width = std::min(static_cast<std::uint32_t>(first.width), longestSide);
  const std::uint32_t height = std::min(static_cast<std::uint32_t>(first.height), longestSide);
  image::Image stack{width, height * look.tiles(), {}};
  for (std::uint32_t tile = 0; tile < look.tiles(); ++tile) {
    const image::Image shrunk = shrunkTexture(source, render::tileArea(source, look, tile), width, height);
    stack.rgba.insert(stack.rgba.end(), shrunk.rgba.begin(), shrunk.rgba.end());
  }
  return stack;
}

/// Four planes of differences. A PNG would not do: a canvas loses the colour of clear pixels, which some
/// blends show.
Value textureInfo(const image::Image& texture, Blobs& blobs) {
  Numbers numbers;
  std::int32_t previous = 0;
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (std::size_t i = channel; i < texture.rgba.size(); i += 4) {
      numbers.add(texture.rgba[i] - previous);
      previous = texture.rgba[i];
    }
  }
  Value info = Value::object();
  info.add("blob", Value::string(blobs.add(numbers.packed())));
  info.add("width", Value::integer(texture.width));
  info.add("height", Value::integer(texture.height));
  return info;
}

/// The side of a texture that is one of `count`, and at most `side`. A texture packs to about a byte a texel.
std::uint32_t sideWithin(std::size_t room, std::size_t count, std::uint32_t side) {
  while (side > 32 && std::size_t{side} * side * count > room) side /= 2;
  return side;
}

/// The `LayerInfo` of web/types.d.ts. The texture is cut to the part in use, and each tile shrunk to
/// `longestSide`.
Value layerInfo(const render::EmitterMaterial& material, TrackForm form, std::uint32_t longestSide,
                Blobs& blobs) {
  const Look& look = material.look;
  const image::Image& pixels = render::pixelsOf(material);
  const Blend blend = render::blendInForce(look.blend);
  Value info = Value::object();
  info.add("form", Value::string(kTrackFormNames.of(form)));
  info.add("texture", textureInfo(stackedTiles(pixels, look, longestSide), blobs));
  info.add("tiles", Value::integer(look.tiles()));
  Value& tint = info.add("tint", Value::array());
  for (const float factor : look.tint) tint.add(Value::real(factor));
  Value& factors = info.add("blend", Value::array());
  factors.add(Value::integer(blend.source));
  factors.add(Value::integer(blend.destination));
  info.add("premultipliesTexture", Value::boolean(material.premultipliesTexels()));
  info.add("premultipliesVertices", Value::boolean(look.premultipliesVertices()));
  info.add("aspect", Value::real(look.keepAspect ? render::drawnAspectOf(material) : 1.0F));
  return info;
}

/// A longer replay keeps only every few frames.
constexpr std::uint32_t kMostClipFrames = 1800;
/// These two bound the time and the memory of recording, before the packed size is known.
constexpr std::uint64_t kSamplesPerByte = 8;
constexpr std::uint64_t kMostSamples = 2'000'000;

std::uint32_t clipStep(const gate::Preview& side) {
  return side.playback ? (std::max(side.playback->settings.frames, 1U) - 1) / kMostClipFrames + 1 : 1;
}

std::optional<Recorder> recordSide(const gate::Preview& side, Recorder::Options options) {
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
  for (std::size_t i = 0; i < recorder.layers().size(); ++i)
    appendTracks(numbers, recorder.layers()[i], recorder.formOf(i), share);
  return numbers.packed();
}

Value clipInfo(const gate::Preview& side, const Recorder& recorder, std::string_view packed, std::size_t room,
               Blobs& blobs) {
  // Textures get as much room again as the tracks have, and so do the sheets of flipbooks.
  const std::size_t layers = recorder.layers().size();
  const std::uint32_t textureSide = sideWithin(room, layers, 256);
  const auto isSheet = [](const render::EmitterMaterial& material) { return material.look.tiles() > 1; };
  const auto sheets = static_cast<std::size_t>(std::ranges::count_if(side.materials, isSheet));
  const std::uint32_t sheetSide = sideWithin(room, sheets, 1024);
  Value info = Value::object();
  info.add("blob", Value::string(blobs.add(packed)));
  info.add("step", Value::integer(clipStep(side)));
  info.add("still", Value::integer(side.still ? side.still->sample.frame : 0));
  info.add("linear", Value::boolean(render::materialAt(side.materials, 0).colorSpace == ColorSpace::Linear));
  Value& infos = info.add("layers", Value::array());
  for (std::size_t i = 0; i < layers; ++i) {
    const render::EmitterMaterial& material = render::materialAt(side.materials, i);
    const std::uint32_t tileSide = sheetSide / std::max(material.look.tileColumns, material.look.tileRows);
    infos.add(layerInfo(material, recorder.formOf(i), std::clamp(tileSide, 1U, textureSide), blobs));
  }
  return info;
}

}  // namespace

Clips clipsOf(std::span<const gate::Preview> sides, const SharedFraming& shared, const render::Camera& camera,
              std::size_t room, Blobs& blobs) {
  const std::uint64_t samples = std::min(room * kSamplesPerByte, kMostSamples);
  std::uint32_t step = UINT32_MAX;
  for (const gate::Preview& side : sides) step = side.playback ? std::min(step, clipStep(side)) : step;
  Clips clips;
  if (shared.particleFrames / step > samples) {
    clips.share = static_cast<double>(samples * step) / static_cast<double>(shared.particleFrames);
  }
  std::vector<std::optional<Recorder>> recorders;
  recorders.reserve(sides.size());
  for (const gate::Preview& side : sides) {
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
  // The packed size is known only after packing. It grows about as the share does, so one correction is
  // enough.
  if (const std::size_t largest = pack(); largest > room) {
    clips.share *= static_cast<double>(room) / static_cast<double>(largest);
    pack();
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::optional<Recorder>& recorder = recorders[i];
    clips.infos.push_back(recorder ? clipInfo(sides[i], *recorder, packed[i], room, blobs) : Value());
  }
  return clips;
}

}  // namespace fx::pages
