#include "report/pages/recorder.h"

#include <cmath>

#include "report/pages/blobs.h"

namespace fx::pages {
namespace {

/// Whether the page must follow the pool's order. Otherwise it draws by birth, which costs no room.
bool followsPool(const Look& look) {
  return look.drawOrder == DrawOrder::Pool && look.blend.destination != gl::kOne;
}

}  // namespace

bool isInShare(std::uint32_t id, double share) {
  // Multiples of the golden ratio spread evenly over any run of ids.
  const std::uint32_t key = id * 2654435769U;
  return (id < 16 ? key / 16 : key) < share * 0x1p32;
}

void Recorder::add(Frame frame) {
  if (frame.size() > layers_.size()) {
    layers_.resize(frame.size());
    indexes_.resize(frame.size());
  }
  for (std::size_t layer = 0; layer < frame.size(); ++layer) {
    const ParticleView& view = frame[layer];
    const bool keepsSlots = followsPool(render::materialAt(options_.materials, layer).look);
    if (indexes_[layer].bySlot.size() < view.count) indexes_[layer].bySlot.resize(view.count, UINT32_MAX);
    for (std::uint32_t slot = 0; slot < view.count && samples_ < options_.mostSamples; ++slot) {
      if (!isInShare(view.ids[slot], options_.share)) continue;
      Sample& sample = trackOf(layer, slot, view.ids[slot]).samples.emplace_back(sampleOf(view, slot));
      if (keepsSlots) sample[kSlotChannel] = static_cast<std::int32_t>(slot);
      ++samples_;
    }
  }
  ++frame_;
}

Track& Recorder::trackOf(std::size_t layer, std::uint32_t slot, std::uint32_t id) {
  std::vector<Track>& tracks = layers_[layer];
  const auto goesOn = [&](std::uint32_t track) {
    return track < tracks.size() && tracks[track].id == id &&
           tracks[track].birth + tracks[track].samples.size() == frame_;
  };
  std::uint32_t& track = indexes_[layer].bySlot[slot];
  if (goesOn(track)) return tracks[track];
  std::uint32_t& known = indexes_[layer].byId.try_emplace(id, UINT32_MAX).first->second;
  if (!goesOn(known)) {
    known = static_cast<std::uint32_t>(tracks.size());
    tracks.push_back({.id = id, .birth = frame_});
  }
  track = known;
  return tracks[track];
}

Sample Recorder::sampleOf(const ParticleView& view, std::uint32_t slot) const {
  const auto scaled = [&](Attribute attribute, double scale, std::int32_t ifUnknown) {
    if (options_.unknowns.attributes[static_cast<std::size_t>(attribute)]) return ifUnknown;
    return wholeNumber(view[attribute][slot] * scale);
  };
  const render::PixelPoint point =
      options_.camera.project({view[Attribute::X][slot], view[Attribute::Y][slot], view[Attribute::Z][slot]});
  return {wholeNumber(point.x - kViewUnits / 2.0),
          wholeNumber(kViewUnits / 2.0 - point.y),
          std::abs(scaled(Attribute::Size, options_.camera.zoom, kViewUnits / 64)),
          scaled(Attribute::Rotation, 1, 0),
          scaled(Attribute::Red, 255, 255),
          scaled(Attribute::Green, 255, 255),
          scaled(Attribute::Blue, 255, 255),
          scaled(Attribute::Alpha, 255, 255),
          0};
}

}  // namespace fx::pages
