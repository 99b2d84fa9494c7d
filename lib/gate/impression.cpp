#include "gate/impression.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <unordered_map>

namespace fx::gate {
namespace {

/// A weighted mean and standard deviation.
class Average {
 public:
  void add(double value, double weight = 1) {
    weight_ += weight;
    sum_ += weight * value;
    squares_ += weight * value * value;
  }
  void add(const Average& other) {
    weight_ += other.weight_;
    sum_ += other.sum_;
    squares_ += other.squares_;
  }
  double mean() const { return weight_ > 0 ? sum_ / weight_ : 0; }
  double deviation() const {
    return weight_ > 0 ? std::sqrt(std::max(0.0, squares_ / weight_ - mean() * mean())) : 0;
  }

 private:
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// What a material makes of a particle's colour.
struct Tint {
  Rgb color{1, 1, 1};
  bool showsAlpha = true;
  bool addsLight = false;
  double alpha = 1;
  bool showsRotation = true;
};

Tint tintOf(const render::EmitterMaterial& material) {
  constexpr int kMostProbes = 64;
  const image::Image& texture = render::pixelsOf(material);
  const image::Rect area = image::areaOf(texture, material.look.subTexture);
  const int step = std::max(area.width, area.height) / kMostProbes + 1;
  std::array<Average, 3> channels;
  double brightest = 0;
  for (int y = area.y; y < area.y + area.height; y += step) {
    for (int x = area.x; x < area.x + area.width; x += step) {
      const std::uint8_t* texel = texture.at(x, y);
      // The black around a glow is no part of its colour.
      const double light = std::max({texel[0], texel[1], texel[2]}) / 255.0;
      const double weight = texel[3] * (1e-4 + light);
      if (texel[3] > 0) brightest = std::max(brightest, light);
      for (std::size_t i = 0; i < 3; ++i) channels[i].add(texel[i] / 255.0, weight);
    }
  }
  const Blend& blend = material.look.blend;
  const auto readsAlpha = [](std::int32_t factor) {
    return factor == gl::kSrcAlpha || factor == gl::kOneMinusSrcAlpha || factor == gl::kSrcAlphaSaturate;
  };
  // Nor does its fading make it darker than its middle.
  const double gain =
      brightest / std::max({channels[0].mean(), channels[1].mean(), channels[2].mean(), 1e-9});
  const auto [red, green, blue, alpha] = material.look.tint;
  return {
      {gain * channels[0].mean() * red, gain * channels[1].mean() * green, gain * channels[2].mean() * blue},
      readsAlpha(blend.source) || readsAlpha(blend.destination),
      blend.destination == gl::kOne,
      alpha,
      material.look.facing != Facing::Stretched && material.look.facing != Facing::Trail};
}

/// A particle in one frame.
struct Moment {
  measure::Dot dot;
  float height;

  double operator[](Attribute attribute) const { return dot[static_cast<std::size_t>(attribute)]; }
};

/// One particle, followed from its birth.
struct FollowedParticle {
  std::uint32_t birth = 0;
  Tint tint;
  std::vector<Moment> moments;

  std::size_t death() const { return birth + moments.size(); }
};

/// Opacity is weighted by size, and colour by both.
class PhaseAverage {
 public:
  PhaseAverage() = default;
  PhaseAverage(std::span<const Moment> moments, const Tint& tint) {
    for (const Moment& moment : moments) {
      const auto channel = [&](std::size_t c, Attribute attribute) {
        const double value = tint.color[c] * std::clamp(moment[attribute], 0.0, 1.0);
        // Only a look's tint lifts it past 1 by more than rounding.
        return value > 1.001 ? 1 : value;
      };
      const double red = channel(0, Attribute::Red);
      const double green = channel(1, Attribute::Green);
      const double blue = channel(2, Attribute::Blue);
      const double height = std::abs(moment.height);
      const double size = (std::abs(moment[Attribute::Size]) + height) / 2;
      double opacity = tint.showsAlpha ? std::clamp(moment[Attribute::Alpha] * tint.alpha, 0.0, 1.0) : 1;
      if (tint.addsLight && red == 0 && green == 0 && blue == 0) opacity = 0;
      const double ink = opacity * size + 1e-9;
      add(1, size + 1e-9, ink,
          {size, height, opacity * (size + 1e-9), opacity, {red * ink, green * ink, blue * ink}});
    }
  }

  void add(const PhaseAverage& other) { add(other.count_, other.bulk_, other.ink_, other.sums_); }

  Phase mean() const {
    if (count_ == 0) return {};
    const auto [red, green, blue] = sums_.color;
    return {sums_.size / count_,
            sums_.height / count_,
            sums_.opacity / bulk_,
            sums_.plainOpacity / count_,
            {red / ink_, green / ink_, blue / ink_}};
  }

 private:
  void add(double count, double bulk, double ink, const Phase& sums) {
    count_ += count;
    bulk_ += bulk;
    ink_ += ink;
    sums_.size += sums.size;
    sums_.height += sums.height;
    sums_.opacity += sums.opacity;
    sums_.plainOpacity += sums.plainOpacity;
    sums_.color = {sums_.color[0] + sums.color[0], sums_.color[1] + sums.color[1],
                   sums_.color[2] + sums.color[2]};
  }

  double count_ = 0;
  double bulk_ = 0;
  double ink_ = 0;
  Phase sums_;
};

double distanceOf(const measure::Dot& one, const measure::Dot& other) {
  const double x = double{one[0]} - other[0];
  const double y = double{one[1]} - other[1];
  const double z = double{one[2]} - other[2];
  return std::sqrt(x * x + y * y + z * z);
}

/// About the degrees by which a path turns left at its middle point. `lengths` is the product of its two
/// legs.
double bendOf(const measure::Dot& a, const measure::Dot& b, const measure::Dot& c, double lengths) {
  const double cross =
      (double{b[0]} - a[0]) * (double{c[1]} - b[1]) - (double{b[1]} - a[1]) * (double{c[0]} - b[0]);
  return lengths > 0 ? cross / lengths * (180 / std::numbers::pi) : 0;
}

/// Follows an even share of one emitter's particles through each run.
class EmitterWatch {
 public:
  void see(const ParticleView& particles, Column heights, std::uint64_t view, std::uint32_t frame,
           const Tint& tint, std::uint32_t mostFollowed, bool hasIds) {
    if (std::exchange(last_, frame) != frame) closeFrame();
    first_ = std::min(first_, frame);
    inFrame_ += particles.count;
    if (const std::uint32_t stride = std::bit_ceil(particles.count / mostFollowed + 1); stride > stride_) {
      stride_ = stride;
      std::erase_if(followed_, [&](const auto& entry) { return entry.first % stride_ != 0; });
      bySlot_.clear();
    }
    if (bySlot_.size() < particles.count) bySlot_.resize(particles.count);
    for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
      const std::uint32_t id = hasIds ? particles.ids[slot] : slot;
      if ((id & (stride_ - 1)) != 0) continue;
      const std::uint64_t key = (hasIds ? view : frame) << 32 | id;
      Followed::value_type*& entry = bySlot_[slot];
      if (entry == nullptr || entry->first != key) entry = &*followed_.try_emplace(key).first;
      FollowedParticle& particle = entry->second;
      if (particle.moments.empty()) {
        particle = {frame, tint};
        // Room for about the mean life so far, which spares most of the growing.
        particle.moments.reserve(static_cast<std::size_t>(std::min<std::uint64_t>(samples / ++births_, 128)));
      }
      const auto value = [&](Attribute attribute) { return particles[attribute][slot]; };
      Moment& moment = particle.moments.emplace_back();
      moment.dot = {value(Attribute::X),
                    value(Attribute::Y),
                    value(Attribute::Z),
                    value(Attribute::Size),
                    tint.showsRotation ? value(Attribute::Rotation) : 0,
                    value(Attribute::Red),
                    value(Attribute::Green),
                    value(Attribute::Blue),
                    value(Attribute::Alpha)};
      moment.height = heights[slot];
      ++samples;
    }
  }

  void endRun(std::uint32_t frames, double fps) {
    closeFrame();
    if (last_ == 0) return;
    start_.add((first_ - 1) / fps);
    end_.add(last_ / fps);
    outlastsReplay_ |= last_ == frames;
    // Among those born after one that still lives, only the short lives would be whole.
    std::uint32_t cutoff = UINT32_MAX;
    std::vector<std::pair<std::uint64_t, const FollowedParticle*>> inOrder;
    for (const auto& [key, particle] : followed_) {
      if (particle.death() > frames) cutoff = std::min(cutoff, particle.birth);
      inOrder.emplace_back(key, &particle);
    }
    // A sum depends on its order, and that of a hash table on the library.
    std::ranges::sort(inOrder);
    if (std::ranges::none_of(inOrder, [&](const auto& entry) { return entry.second->birth < cutoff; }))
      cutoff = UINT32_MAX;
    for (const auto& [key, particle] : inOrder) {
      if (particle->birth < cutoff) addLife(*particle, fps);
    }
    followed_.clear();
    bySlot_.clear();
    first_ = UINT32_MAX;
    last_ = 0;
  }

  EmitterImpression result() const {
    EmitterImpression seen{.start = start_.mean(),
                           .end = outlastsReplay_ ? HUGE_VAL : end_.mean(),
                           .count = count_.mean(),
                           .life = life_.mean(),
                           .speed = speed_.mean(),
                           .spin = spin_.mean(),
                           .netSpin = netSpin_.mean(),
                           .curving = curving_.mean(),
                           .rotation = rotation_.mean(),
                           .lifeVariety = life_.deviation(),
                           .sizeVariety = ownSize_.deviation(),
                           .rotationVariety = rotation_.deviation()};
    for (std::size_t i = 0; i < 3; ++i) {
      seen.travel[i] = travel_[i].mean();
      seen.middle[i] = place_[i].mean();
      seen.spread[i] = place_[i].deviation();
      seen.colorVariety = std::max(seen.colorVariety, ownColor_[i].deviation());
    }
    for (std::size_t i = 0; i < 2; ++i) seen.scatter[i] = ends_[i][0].deviation() + ends_[i][1].deviation();
    for (std::size_t i = 0; i < phases_.size(); ++i) seen.phases[i] = phases_[i].mean();
    return seen;
  }

  std::uint64_t samples = 0;
  std::uint64_t lives = 0;

 private:
  using Followed = std::unordered_map<std::uint64_t, FollowedParticle>;

  void closeFrame() {
    count_.add(inFrame_, inFrame_);
    inFrame_ = 0;
  }

  void addLife(const FollowedParticle& particle, double fps) {
    const std::span<const Moment> moments = particle.moments;
    const auto count = static_cast<double>(moments.size());
    ++lives;
    life_.add(count / fps);
    addPath(moments, fps);
    const Phase own = addPhases(moments, particle.tint);
    const measure::Dot& first = moments.front().dot;
    const measure::Dot& last = moments.back().dot;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      ends_[0][axis].add(first[axis]);
      ends_[1][axis].add(last[axis]);
    }
    rotation_.add(moments.front()[Attribute::Rotation]);
    ownSize_.add(own.size, count);
    for (std::size_t i = 0; i < 3; ++i) {
      travel_[i].add(double{last[i]} - first[i]);
      ownColor_[i].add(own.color[i], count);
    }
  }

  /// Its sums are local, so that they stay in registers.
  void addPath(std::span<const Moment> moments, double fps) {
    Average x, y, z;
    for (const Moment& moment : moments) {
      x.add(moment[Attribute::X]);
      y.add(moment[Attribute::Y]);
      z.add(moment[Attribute::Z]);
    }
    place_[0].add(x);
    place_[1].add(y);
    place_[2].add(z);
    if (moments.size() < 2) return;
    double length = 0, turned = 0, leg = 0;
    Average curving;
    for (std::size_t i = 1; i < moments.size(); ++i) {
      const double earlierLeg = std::exchange(leg, distanceOf(moments[i].dot, moments[i - 1].dot));
      length += leg;
      turned += std::abs(moments[i][Attribute::Rotation] - moments[i - 1][Attribute::Rotation]);
      if (i > 1)
        curving.add(bendOf(moments[i - 2].dot, moments[i - 1].dot, moments[i].dot, earlierLeg * leg) * fps,
                    leg);
    }
    const auto steps = static_cast<double>(moments.size() - 1);
    speed_.add(length * fps / steps, steps);
    spin_.add(turned * fps / steps, steps);
    netSpin_.add((moments.back()[Attribute::Rotation] - moments.front()[Attribute::Rotation]) * fps / steps,
                 steps);
    curving_.add(curving);
  }

  /// Returns the particle's own mean.
  Phase addPhases(std::span<const Moment> moments, const Tint& tint) {
    const std::size_t third = (moments.size() + 2) / 3;
    PhaseAverage whole(moments.first(third), tint);
    const PhaseAverage late(moments.last(third), tint);
    phases_[0].add(whole);
    phases_[1].add(late);
    // A single frame is both the first third and the last.
    if (moments.size() > 1) {
      whole.add(PhaseAverage(moments.subspan(third, moments.size() - 2 * third), tint));
      whole.add(late);
    }
    phases_[2].add(whole);
    return whole.mean();
  }

  Followed followed_;
  /// Most particles have the slot that they had a frame ago.
  std::vector<Followed::value_type*> bySlot_;
  /// A power of two, so that a larger one only drops particles.
  std::uint32_t stride_ = 1;
  std::uint64_t births_ = 0;
  std::uint32_t first_ = UINT32_MAX;
  std::uint32_t last_ = 0;
  double inFrame_ = 0;
  bool outlastsReplay_ = false;
  Average start_, end_, count_, life_, speed_, spin_, netSpin_, curving_, rotation_, ownSize_;
  std::array<Average, 3> travel_, place_, ownColor_;
  /// x and y, at birth and at death.
  std::array<std::array<Average, 2>, 2> ends_;
  std::array<PhaseAverage, 3> phases_;
};

class SideWatch {
 public:
  SideWatch(const measure::Playback& playback, std::span<const render::EmitterMaterial> materials,
            bool pooled, bool hidesHeights)
      : playback_(playback), pooled_(pooled), isBare_(materials.empty()), hidesHeights_(hidesHeights) {
    for (std::size_t i = 0; i <= materials.size(); ++i) tints_.push_back(tintOf(materialAt(materials, i)));
  }

  bool play(std::uint32_t run) {
    // These bound the memory of a run, however many particles and frames it has.
    constexpr std::size_t kMostFollowed = 256;
    constexpr std::size_t kMostDots = 1'000'000;
    measure::FrameSource& source = *playback_.source;
    const std::uint32_t frames = playback_.settings.frames;
    if (run >= source.runs() || source.refusalOfRuns(1, frames)) return false;
    source.restart(run);
    for (std::uint32_t number = 1; number <= frames; ++number) {
      const OrFinding<Frame> frame = source.next();
      if (!frame) return false;
      for (std::size_t i = 0; i < frame->size(); ++i) {
        const ParticleView& particles = (*frame)[i];
        // A dump has none that are only drawn.
        if (particles.count == 0 || (particles.onlyDrawn && isBare_)) continue;
        const Column heights = hidesHeights_ ? particles[Attribute::Size] : particles.heights();
        const auto most = static_cast<std::uint32_t>(
            std::clamp<std::size_t>(kMostDots / frames / frame->size(), 2, kMostFollowed));
        emitters_[pooled_ ? std::string() : std::string(particles.emitter)].see(
            particles, heights, i, number, tints_[std::min(i, tints_.size() - 1)], most,
            !source.unknowns().ids);
      }
    }
    for (auto& [name, emitter] : emitters_) emitter.endRun(frames, playback_.settings.fps);
    work_ += source.work();
    return true;
  }

  bool hasLives(std::uint64_t fewest) const {
    return std::ranges::all_of(emitters_, [&](const auto& entry) { return entry.second.lives >= fewest; });
  }

  bool hasWorkedEnough() const {
    std::uint64_t samples = 0;
    for (const auto& [name, emitter] : emitters_) samples += emitter.samples;
    return samples >= 400'000 || work_ >= 20'000'000;
  }

  std::map<std::string, EmitterImpression> result() const {
    std::map<std::string, EmitterImpression> seen;
    for (const auto& [name, emitter] : emitters_) {
      if (emitter.lives > 0) seen[name] = emitter.result();
    }
    return seen;
  }

 private:
  const measure::Playback& playback_;
  bool pooled_;
  bool isBare_;
  bool hidesHeights_;
  std::vector<Tint> tints_;
  std::map<std::string, EmitterWatch> emitters_;
  std::uint64_t work_ = 0;
};

/// When an emitter has its first and its last birth, and the time between bursts that repeat. In the effect's
/// own seconds from its first frame.
struct BirthTimes {
  double first = 0;
  double last = 0;
  double period = 0;
};

/// For a sub-emitter these are bounds.
BirthTimes birthTimesOf(const Effect& effect, const Emitter& emitter) {
  if (const Emitter* parent = parentOf(effect, emitter)) {
    const BirthTimes times = birthTimesOf(effect, *parent);
    return {times.first, times.last + (emitter.descent.bornOn == BornOn::Birth ? 0 : longestLifeOf(*parent))};
  }
  const bool flows = birthRateOf(emitter) > 0;
  const double duration = emitter.duration == kEndless ? HUGE_VAL : std::max(emitter.duration, 0.0F);
  const bool endsBursts = emitter.loops() || traitsOf(effect.timing).hasCreator3dHabits;
  double first = flows || emitter.burst > 0 ? 0 : HUGE_VAL;
  double last = flows ? duration : 0;
  double period = 0;
  for (const Burst& burst : emitter.bursts) {
    if (burst.count == 0 || (endsBursts && burst.time >= duration)) continue;
    first = std::min<double>(first, burst.time);
    last = std::max(last, burst.cycles < 0 ? HUGE_VAL : burst.time + (burst.cycles - 1.0) * burst.interval);
    if (burst.cycles != 1 && period == 0) period = burst.interval;
  }
  if (endsBursts) last = std::min(last, duration);
  if (emitter.loops()) {
    last = HUGE_VAL;
    if (period == 0 && (emitter.burst > 0 || !emitter.bursts.empty())) period = duration;
  }
  return {first + emitter.delay - emitter.prewarm, last + emitter.delay - emitter.prewarm, period};
}

/// Adds what a replay of `seconds` is too short to show.
void completeFrom(const Effect& effect, double seconds, bool pooled,
                  std::map<std::string, EmitterImpression>& side) {
  if ((pooled && effect.emitters.size() > 1) || effect.timeScale == 0) return;
  for (const Emitter& emitter : effect.emitters) {
    const BirthTimes times = birthTimesOf(effect, emitter);
    const double life = longestLifeOf(emitter) / effect.timeScale;
    const double start = times.first / effect.timeScale;
    const double last = times.last / effect.timeScale;
    const double end = last + life;
    const std::string name = pooled ? "" : emitter.id;
    const bool isLate = !side.contains(name) && start >= seconds - 0.1 && std::isfinite(start);
    if (!side.contains(name) && !isLate) continue;
    EmitterImpression& seen = side[name];
    seen.period = times.period / effect.timeScale;
    if (isLate) seen.start = start;
    if (end <= seconds && !isLate) {
      seen.end = std::min(seen.end, seconds);
      continue;
    }
    // Where particles may end early, what was seen is nearer the truth than their life.
    const bool endsEarly = std::ranges::any_of(emitter.forces.planes, &Plane::kills) || emitter.hasParent();
    if (endsEarly && !isLate) {
      if (std::isinf(end) || std::isinf(seen.end)) seen.end = end;
      continue;
    }
    seen.end = end;
    seen.isCutShort = isLate || start + 1.5 * life > seconds;
    if (seen.isCutShort) seen.life = emitter.life.mean() / effect.timeScale;
  }
}

void compareMaterials(const Preview& before, const Preview& after, const measure::Playback& playback,
                      Impressions& impressions) {
  if (before.materials.size() != after.materials.size()) return;
  if (before.effect && after.effect && after.materials.size() > 1) {
    const std::vector<Emitter>& one = before.effect->emitters;
    const std::vector<Emitter>& other = after.effect->emitters;
    if (!std::ranges::equal(one, other, {}, &Emitter::id, &Emitter::id)) {
      impressions.otherOrder = std::ranges::is_permutation(one, other, {}, &Emitter::id, &Emitter::id);
      return;
    }
  }
  bool differs = false;
  bool canBeDrawn = true;
  for (std::size_t i = 0; i < after.materials.size(); ++i) {
    const render::EmitterMaterial& one = before.materials[i];
    const render::EmitterMaterial& other = after.materials[i];
    Look renamed = other.look;
    renamed.texture = one.look.texture;
    impressions.otherTexture |= one.look.subTexture != renamed.subTexture ||
                                (one.texture != other.texture && pixelsOf(one) != pixelsOf(other));
    impressions.otherTexture |=
        one.look.tileColumns != renamed.tileColumns || one.look.tileRows != renamed.tileRows;
    impressions.otherFacing |= one.look.facing != renamed.facing;
    canBeDrawn &= canStandIn(renamed, one.look);
    impressions.otherBlend |= one.look.blend != renamed.blend;
    impressions.otherProportions |= one.look.keepAspect != renamed.keepAspect && drawnAspectOf(other) != 1;
    differs |=
        one.look != renamed || one.colorSpace != other.colorSpace || one.takenAsStored != other.takenAsStored;
  }
  if ((!differs && !impressions.otherTexture) || !canBeDrawn || before.lacksTexture != after.lacksTexture)
    return;
  if (const auto trace = recordTrace(*playback.source, playback.settings, measure::TraceDetail::Full))
    impressions.picture = comparePictures(*playback.source, *trace, before.materials, after.materials);
}

}  // namespace

bool canStandIn(const Look& played, const Look& drawn) {
  return (!drawn.followsVelocity() || played.followsVelocity()) &&
         (drawn.facing != Facing::Trail || played.facing == Facing::Trail) &&
         (drawn.tiles() == 1 || drawn.tiles() == played.tiles());
}

std::optional<Impressions> impressionsOf(const Preview& before, const Preview& after,
                                         std::uint32_t mostRuns) {
  constexpr std::uint64_t kFewestLives = 100;
  constexpr std::uint64_t kAmpleLives = 3000;
  if (!before.playback || !after.playback || before.illustration || after.illustration) return std::nullopt;
  Impressions impressions{
      .unknowns = before.playback->source->unknowns() | after.playback->source->unknowns(),
      .lacksTexture = {before.lacksTexture, after.lacksTexture}};
  const bool pooled =
      impressions.unknowns.emitters || (before.materials.size() <= 1 && after.materials.size() <= 1);
  // A dump has no materials, and its colours are to be held against bare ones.
  const bool bare = before.materials.empty() || after.materials.empty();
  const auto materialsOf = [&](const Preview& side) {
    return std::span(side.materials).first(bare ? 0 : side.materials.size());
  };
  std::array watches{SideWatch(*before.playback, materialsOf(before), pooled, impressions.unknowns.heights),
                     SideWatch(*after.playback, materialsOf(after), pooled, impressions.unknowns.heights)};
  mostRuns = std::min({mostRuns, before.playback->source->runs(), after.playback->source->runs()});
  const auto haveLives = [&](std::uint64_t fewest) {
    return watches[0].hasLives(fewest) && watches[1].hasLives(fewest);
  };
  std::string earlierWords;
  for (std::uint32_t runs = 1; runs <= mostRuns; ++runs) {
    if (!watches[0].play(runs - 1) || !watches[1].play(runs - 1)) return std::nullopt;
    if (haveLives(kAmpleLives) || std::ranges::any_of(watches, &SideWatch::hasWorkedEnough)) break;
    if (!std::has_single_bit(runs)) continue;
    // Only the words are shown, so it is enough that twice the seeds have left them as they were.
    impressions.sides = {watches[0].result(), watches[1].result()};
    const std::string words = describe(impressions).words;
    if (std::exchange(earlierWords, words) == words && runs > 1 && haveLives(kFewestLives)) break;
  }
  impressions.sides = {watches[0].result(), watches[1].result()};
  for (std::size_t i = 0; i < 2; ++i) {
    const Preview& side = i == 0 ? before : after;
    if (side.effect && mostRuns > 0 && !bare)
      completeFrom(*side.effect, side.seconds(), pooled, impressions.sides[i]);
  }
  compareMaterials(before, after, *after.playback, impressions);
  return impressions;
}

}  // namespace fx::gate
