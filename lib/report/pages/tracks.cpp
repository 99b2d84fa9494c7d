#include "report/pages/tracks.h"

#include <cmath>
#include <vector>

namespace fx::pages {
namespace {

/// Whether the page must follow the pool's order. Otherwise it draws by birth, which costs no room.
/// Where the blend only adds, the order does not show.
bool followsPool(const Look& look) {
  return look.drawOrder == DrawOrder::Pool && look.blend.destination != gl::kOne;
}

/// Fits one channel of a track with parabolas: it tries one for the whole, and splits where that strays
/// beyond the tolerance.
class ChannelWriter {
 public:
  ChannelWriter(Numbers& numbers, std::span<const TrackSample> samples, std::size_t channel)
      : numbers_(numbers), samples_(samples), channel_(channel) {}

  void write() {
    numbers_.add(samples_[0][channel_]);
    if (samples_.size() > 1) writePiece(0, samples_.size() - 1, 0);
  }

 private:
  /// Deeper than this, pieces are halved, so that a jagged channel costs n log n and not n squared.
  static constexpr int kMostChosenSplits = 8;

  struct Fit {
    std::int32_t bend = 0;
    bool holds = true;
    /// The sample that lies furthest from the chord: a bounce, or a curve's key.
    std::size_t corner = 0;
  };

  Fit fit(std::size_t first, std::size_t last) const {
    const double start = samples_[first][channel_];
    const double step = 1 / static_cast<double>(last - first);
    const double rise = samples_[last][channel_] - start;
    const auto along = [&](std::size_t i) { return static_cast<double>(i - first) * step; };
    const auto height = [&](std::size_t i) { return samples_[i][channel_] - start - rise * along(i); };
    const auto arch = [&](std::size_t i) { return 4 * along(i) * (1 - along(i)); };

    Fit result;
    double furthest = kChannelTolerance[channel_];
    for (std::size_t i = first + 1; i < last; ++i) {
      if (std::abs(height(i)) <= furthest) continue;
      furthest = std::abs(height(i));
      result.corner = i;
    }
    if (result.corner == 0) return result;
    const std::size_t middle = (first + last) / 2;
    result.bend = wholeNumber(height(middle) / arch(middle));
    for (std::size_t i = first + 1; i < last && result.holds; ++i) {
      result.holds = std::abs(height(i) - result.bend * arch(i)) <= kChannelTolerance[channel_];
    }
    return result;
  }

  void writePiece(std::size_t first, std::size_t last, int depth) {
    const Fit piece = fit(first, last);
    if (!piece.holds) {
      const std::size_t split = depth < kMostChosenSplits ? piece.corner : (first + last) / 2;
      writePiece(first, split, depth + 1);
      writePiece(split, last, depth + 1);
      return;
    }
    numbers_.add(last + 1 == samples_.size() ? 0 : static_cast<std::int32_t>(last - first));
    numbers_.add(piece.bend);
    numbers_.add(samples_[last][channel_]);
  }

  Numbers& numbers_;
  std::span<const TrackSample> samples_;
  std::size_t channel_;
};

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
    if (view.count == 0) continue;
    const render::EmitterMaterial& material = render::materialAt(options_.materials, layer);
    const sim::QuadShape shape = render::shapeOf(material);
    Index& index = indexes_[layer];
    if (index.bySlot.size() < view.count) index.bySlot.resize(view.count, UINT32_MAX);
    const bool isSquare = (shape.isPlain(view) && material.look.tiles() == 1) ||
                          options_.unknowns.attributes[static_cast<std::size_t>(Attribute::Size)];
    if (layers_[layer].empty() && !isSquare)
      index.form = view.links && shape.facing == Facing::Trail ? TrackForm::Ribbon : TrackForm::Quad;
    if (index.form == TrackForm::Ribbon) {
      addRibbons(layer, view, shape);
      continue;
    }
    for (std::uint32_t slot = 0; slot < view.count && samples_ < options_.mostSamples; ++slot) {
      if (isInShare(view.ids[slot], options_.share)) addParticle(layer, view, slot, shape, view.ids[slot]);
    }
  }
  ++frame_;
}

void Recorder::addRibbons(std::size_t layer, const ParticleView& view, const sim::QuadShape& shape) {
  Index& index = indexes_[layer];
  std::unordered_map<std::uint32_t, std::uint32_t> ribbons;
  for (std::uint32_t oldest = 0; view.links && oldest < view.count && samples_ < options_.mostSamples;
       ++oldest) {
    if (view.linked(view.links->older, oldest) != oldest) continue;
    const auto known = index.ribbons.find(view.ids[oldest]);
    const std::uint32_t ribbon = known != index.ribbons.end() ? known->second : index.ribbonCount++;
    // The newest point is linked to itself, and so is met twice.
    for (std::uint32_t slot = oldest; ribbons.try_emplace(view.ids[slot], ribbon).second;
         slot = view.linked(view.links->newer, slot)) {
      if (isInShare(ribbon, options_.share)) addParticle(layer, view, slot, shape, ribbon);
    }
  }
  index.ribbons = std::move(ribbons);
}

void Recorder::addParticle(std::size_t layer, const ParticleView& view, std::uint32_t slot,
                           const sim::QuadShape& shape, std::uint32_t shareKey) {
  Track& track = trackOf(layer, slot, view.ids[slot]);
  if (track.samples.empty()) track.shareKey = shareKey;
  TrackSample& sample = track.samples.emplace_back(sampleOf(view, slot));
  ++samples_;
  if (followsPool(render::materialAt(options_.materials, layer).look))
    sample[kSlotChannel] = static_cast<std::int32_t>(slot);
  if (formOf(layer) != TrackForm::Square) setQuad(sample, view, slot, shape);
  if (formOf(layer) != TrackForm::Ribbon) return;
  sample[2] = wholeNumber(double{view.links->along[slot]} * kViewUnits);
  sample[3] = wholeNumber(track.shareKey);
}

void Recorder::setQuad(TrackSample& sample, const ParticleView& view, std::uint32_t slot,
                       const sim::QuadShape& shape) const {
  const render::Camera& camera = options_.camera;
  sim::Quad quad;
  sim::writeCorners(view, {&slot, 1}, shape, {&quad, 1}, camera.right, camera.up);
  const auto corner = [&](std::size_t i) { return camera.project({quad[i].x, quad[i].y, quad[i].z}); };
  const auto [origin, right, top] = std::array{corner(0), corner(1), corner(2)};
  // A point of a trail is the middle of its quad's left side, where the particle is.
  if (shape.facing != Facing::Trail) {
    sample[0] = wholeNumber((right.x + top.x) / 2 - kViewUnits / 2.0);
    sample[1] = wholeNumber(kViewUnits / 2.0 - (right.y + top.y) / 2);
  }
  sample[2] = wholeNumber(right.x - origin.x);
  sample[3] = wholeNumber(origin.y - right.y);
  sample[kSlotChannel + 1] = wholeNumber(top.x - origin.x);
  sample[kSlotChannel + 2] = wholeNumber(origin.y - top.y);
  sample[kSlotChannel + 3] = wholeNumber(view.cells()[slot]);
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

TrackSample Recorder::sampleOf(const ParticleView& view, std::uint32_t slot) const {
  const auto scaled = [&](Attribute attribute, double scale, std::int32_t ifUnknown) {
    if (options_.unknowns.attributes[static_cast<std::size_t>(attribute)]) return ifUnknown;
    return wholeNumber(view[attribute][slot] * scale);
  };
  const render::PixelPoint point =
      options_.camera.project({view[Attribute::X][slot], view[Attribute::Y][slot], view[Attribute::Z][slot]});
  return {wholeNumber(point.x - kViewUnits / 2.0), wholeNumber(kViewUnits / 2.0 - point.y),
          std::abs(scaled(Attribute::Size, options_.camera.zoom, kViewUnits / 64)),
          // A size below 0 mirrors both ways, which is half a turn.
          scaled(Attribute::Rotation, 1, 0) + (view[Attribute::Size][slot] < 0 ? 180 : 0),
          scaled(Attribute::Red, 255, 255), scaled(Attribute::Green, 255, 255),
          scaled(Attribute::Blue, 255, 255), scaled(Attribute::Alpha, 255, 255), 0};
}

void appendTracks(Numbers& numbers, std::span<const Track> tracks, TrackForm form, double share) {
  std::vector<const Track*> kept;
  for (const Track& track : tracks) {
    if (isInShare(track.shareKey, share)) kept.push_back(&track);
  }
  numbers.add(static_cast<std::int32_t>(kept.size()));
  std::uint32_t birth = 0;
  for (const Track* track : kept) {
    numbers.add(static_cast<std::int32_t>(track->birth - birth));
    numbers.add(static_cast<std::int32_t>(track->samples.size()));
    birth = track->birth;
  }
  const std::size_t channels = form == TrackForm::Square ? kSlotChannel + 1 : kChannelCount;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    for (const Track* track : kept) ChannelWriter(numbers, track->samples, channel).write();
  }
}

}  // namespace fx::pages
