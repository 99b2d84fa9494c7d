#include "measure/particle_diff.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "sim/hash/dump_writer.h"
#include "sim/hash/frame_hash.h"

namespace fx::measure {
namespace {

struct ParticleRef {
  const ParticleView* view;
  std::uint32_t slot;
  std::uint32_t id;

  float operator[](std::size_t column) const { return hash::valueIn(*view, column, slot); }

  std::strong_ordering byName(const ParticleRef& other) const {
    const auto emitters =
        view == other.view ? std::strong_ordering::equal : view->emitter <=> other.view->emitter;
    return std::is_neq(emitters) ? emitters : id <=> other.id;
  }
};

/// The value in the steps that the replay hash sees.
float stepsOf(float value, float scale) {
  return std::nearbyint(std::clamp(value * scale, -hash::kMostSteps, hash::kMostSteps));
}

/// A simulation's live ids are distinct and lie close together, so each can go straight to its place. False
/// for any others.
bool appendById(const ParticleView& view, std::vector<ParticleRef>& particles) {
  const auto [least, most] = std::minmax_element(view.ids, view.ids + view.count);
  const std::uint32_t firstId = *least;
  if (*most - firstId >= 8 * std::uint64_t{view.count} + 64) return false;
  const std::size_t start = particles.size();
  particles.resize(start + (*most - firstId) + 1);
  for (std::uint32_t slot = 0; slot < view.count; ++slot)
    particles[start + (view.ids[slot] - firstId)] = {&view, slot, view.ids[slot]};
  const auto isGap = [](const ParticleRef& particle) { return particle.view == nullptr; };
  particles.erase(
      std::remove_if(particles.begin() + static_cast<std::ptrdiff_t>(start), particles.end(), isGap),
      particles.end());
  return particles.size() == start + view.count;
}

bool listByIds(Frame frame, std::vector<ParticleRef>& particles) {
  std::vector<const ParticleView*> views;
  for (const ParticleView& view : frame) {
    if (view.count > 0 && !view.onlyDrawn) views.push_back(&view);
  }
  std::sort(views.begin(), views.end(), [](const auto* a, const auto* b) { return a->emitter < b->emitter; });
  particles.clear();
  for (std::size_t i = 0; i < views.size(); ++i) {
    if ((i > 0 && views[i]->emitter == views[i - 1]->emitter) || !appendById(*views[i], particles))
      return false;
  }
  return true;
}

void listSorted(Frame frame, float scale, std::vector<ParticleRef>& particles) {
  particles.clear();
  for (const ParticleView& view : frame) {
    if (view.onlyDrawn) continue;
    for (std::uint32_t slot = 0; slot < view.count; ++slot)
      particles.push_back({&view, slot, view.ids[slot]});
  }
  std::stable_sort(particles.begin(), particles.end(), [scale](const ParticleRef& a, const ParticleRef& b) {
    if (const auto order = a.byName(b); std::is_neq(order)) return std::is_lt(order);
    for (std::size_t i = 0; i < hash::kFullColumnCount; ++i) {
      if (stepsOf(a[i], scale) != stepsOf(b[i], scale)) return a[i] < b[i];
    }
    return false;
  });
}

/// Correlates the values that one emitter's particles first show on the two sides. An edited range moves and
/// stretches those values but keeps them correlated, whereas other random numbers do not. This is how a frame
/// dump, which states no seed, tells an edit from a reshuffle.
class BirthLikeness {
 public:
  void add(const ParticleRef& a, const ParticleRef& b) {
    // Ids rise with each birth, so one that is not above the newest has been seen.
    if (births_ > 0 && a.id <= newestId_) return;
    newestId_ = a.id;
    births_ += 1;
    for (std::size_t i = 0; i < kAttributeCount; ++i) {
      // Running means, so that large coordinates do not cancel as they would in plain sums of squares.
      Sums& sums = sums_[i];
      const double fromA = a[i] - sums.meanA;
      const double fromB = b[i] - sums.meanB;
      sums.meanA += fromA / births_;
      sums.meanB += fromB / births_;
      sums.aa += fromA * (a[i] - sums.meanA);
      sums.bb += fromB * (b[i] - sums.meanB);
      sums.ab += fromA * (b[i] - sums.meanB);
    }
  }

  /// A handful of births can correlate by chance.
  bool isTelling() const { return births_ >= 8; }

  /// The squared correlation is at least 0.8 for every attribute. One that does not vary passes.
  bool isAlike() const {
    return std::all_of(sums_.begin(), sums_.end(),
                       [](const Sums& s) { return s.ab * s.ab >= 0.8 * s.aa * s.bb; });
  }

 private:
  struct Sums {
    double meanA = 0, meanB = 0, aa = 0, bb = 0, ab = 0;
  };

  std::array<Sums, kAttributeCount> sums_{};
  double births_ = 0;
  std::uint32_t newestId_ = 0;
};

class ParticleMatcher {
 public:
  ParticleMatcher(float scale, const std::optional<Tolerance>& tolerance)
      : scale_(scale),
        tolerance_(tolerance.value_or(Tolerance{})),
        diff_{.withinTolerance = tolerance.has_value()} {}

  void add(Frame before, Frame after) {
    ++diff_.framesSearched;
    // Hashing is much cheaper than sorting, and passes over equal frames.
    if (hash::digestFrame(before, scale_).sums == hash::digestFrame(after, scale_).sums) return;
    pairsByIds_ = listByIds(before, before_) && listByIds(after, after_);
    if (!pairsByIds_) {
      listSorted(before, scale_, before_);
      listSorted(after, scale_, after_);
    }
    listedFor_ = {nullptr, nullptr};
    // The verdict is known by now. Going on only refines the largest differences, so that work is capped.
    if (diff_.first && !diff_.withinTolerance) optionalWork_ += before_.size() + after_.size();
    auto a = before_.begin();
    auto b = after_.begin();
    while (a != before_.end() || b != after_.end()) {
      if (b == after_.end() || (a != before_.end() && std::is_lt(a->byName(*b)))) {
        addSingle(*a++, true);
      } else if (a == before_.end() || std::is_gt(a->byName(*b))) {
        addSingle(*b++, false);
      } else {
        addPairs(a, b);
      }
    }
  }

  bool hasSeenEnough() const { return optionalWork_ > 20'000'000; }

  ParticleDiff finish() {
    const auto tells = [](const auto& entry) { return entry.second.isTelling(); };
    const auto differs = [](const auto& entry) {
      return entry.second.isTelling() && !entry.second.isAlike();
    };
    diff_.sameDraws = std::any_of(births_.begin(), births_.end(), tells) &&
                      std::none_of(births_.begin(), births_.end(), differs);
    return diff_;
  }

 private:
  using Cursor = std::vector<ParticleRef>::iterator;
  using Columns = std::array<Column, hash::kFullColumnCount>;

  static Columns columnsOf(const ParticleView& view) {
    Columns columns;
    std::copy(view.columns.begin(), view.columns.end(), columns.begin());
    columns[hash::kHeightColumn] = view.heights();
    columns[hash::kCellColumn] = view.cells();
    return columns;
  }

  ParticleDifference differenceAt(const ParticleRef& particle, std::string_view column, float before,
                                  float after) const {
    return {diff_.framesSearched, std::string(particle.view->emitter), particle.id, column, before, after};
  }

  void addSingle(const ParticleRef& particle, bool livesBefore) {
    diff_.withinTolerance = false;
    if (!diff_.first) diff_.first = differenceAt(particle, {}, livesBefore ? 1 : 0, livesBefore ? 0 : 1);
  }

  /// Most edits leave the particles in their slots, and most of their columns as they were.
  void listUnequalColumns(const ParticleView& one, const ParticleView& other) {
    const bool sameSlots =
        pairsByIds_ && one.count == other.count && std::equal(one.ids, one.ids + one.count, other.ids);
    const Columns before = columnsOf(one);
    const Columns after = columnsOf(other);
    unequalColumns_.clear();
    for (std::size_t i = 0; i < before.size(); ++i) {
      const bool varies = before[i].varies();
      const bool isEqual =
          varies == after[i].varies() && (sameSlots || !varies) &&
          std::memcmp(before[i].from(0), after[i].from(0), (varies ? one.count : 1) * sizeof(float)) == 0;
      if (!isEqual) unequalColumns_.push_back(i);
    }
  }

  /// Takes a pair, and all that follow it in the same two views.
  void addPairs(Cursor& a, Cursor& b) {
    const ParticleView* one = a->view;
    const ParticleView* other = b->view;
    auto births = births_.find(one->emitter);
    if (births == births_.end()) births = births_.emplace(one->emitter, BirthLikeness()).first;
    const Columns before = columnsOf(*one);
    const Columns after = columnsOf(*other);
    if (std::exchange(listedFor_, {one, other}) != std::pair(one, other)) listUnequalColumns(*one, *other);
    for (; a != before_.end() && b != after_.end() && a->view == one && b->view == other && a->id == b->id;
         ++a, ++b) {
      births->second.add(*a, *b);
      for (const std::size_t i : unequalColumns_) {
        const float was = before[i][a->slot];
        const float now = after[i][b->slot];
        if (std::abs(double{was} - now) > knownGap_[i]) addValues(*a, i, was, now);
      }
    }
  }

  void addValues(const ParticleRef& particle, std::size_t i, float before, float after) {
    if (stepsOf(before, scale_) == stepsOf(after, scale_)) return;
    const auto group = static_cast<std::size_t>(groupOf(i));
    const double gap = std::abs(double{before} - after);
    if (gap > tolerance_[group] || i == hash::kCellColumn) diff_.withinTolerance = false;
    if (!diff_.first) diff_.first = differenceAt(particle, hash::columnName(i), before, after);
    std::optional<ParticleDifference>& largest = diff_.largest[group];
    if (!largest || gap > std::abs(double{largest->before} - largest->after))
      largest = differenceAt(particle, hash::columnName(i), before, after);
    knownGap_[i] = std::abs(double{largest->before} - largest->after);
  }

  float scale_;
  Tolerance tolerance_;
  ParticleDiff diff_;
  /// For each column, a gap up to which a pair can add nothing to `diff_`.
  std::array<double, hash::kFullColumnCount> knownGap_{};
  std::uint64_t optionalWork_ = 0;
  std::vector<ParticleRef> before_;
  std::vector<ParticleRef> after_;
  /// Of the current frame. Otherwise two particles may share an id, and their values decide the pairs.
  bool pairsByIds_ = false;
  std::pair<const ParticleView*, const ParticleView*> listedFor_;
  std::vector<std::size_t> unequalColumns_;
  std::map<std::string, BirthLikeness, std::less<>> births_;
};

}  // namespace

OrFinding<ParticleDiff> diffParticles(FrameSource& before, FrameSource& after, const ReplaySettings& settings,
                                      const std::optional<Tolerance>& tolerance) {
  ParticleMatcher matcher(settings.scale, tolerance);
  before.restart(0);
  after.restart(0);
  for (std::uint32_t i = 0; i < settings.frames && !matcher.hasSeenEnough(); ++i) {
    const OrFinding<Frame> one = before.next();
    if (!one) return one.error();
    const OrFinding<Frame> other = after.next();
    if (!other) return other.error();
    matcher.add(*one, *other);
  }
  return matcher.finish();
}

}  // namespace fx::measure
