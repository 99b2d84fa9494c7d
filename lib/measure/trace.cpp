#include "measure/trace.h"

#include <algorithm>
#include <bit>

#include "base/fingerprint.h"
#include "measure/measure_kernels.h"
#include "measure/play.h"
#include "sim/quads.h"

namespace fx::measure {
namespace {

/// The replay hash does not depend on the order of particles, but the picture does wherever they overlap.
/// This covers that order, in the same bytes on every machine.
class DrawOrderChecksum {
 public:
  explicit DrawOrderChecksum(const FrameSource& source) : source_(source) {}

  void add(Frame frame) {
    for (std::size_t i = 0; i < frame.size() && value_; ++i) {
      const std::optional<DrawOrder> order = source_.drawOrder(i);
      if (!order) {
        value_.reset();
      } else if (frame[i].count != 0 && !frame[i].onlyDrawn) {
        const auto* bytes = reinterpret_cast<const char*>(idsInOrder(frame[i], *order));
        value_ = fingerprint({bytes, frame[i].count * sizeof(std::uint32_t)}, *value_);
      }
    }
  }

  std::optional<std::uint64_t> value() const { return value_; }

 private:
  static std::uint32_t littleEndian(std::uint32_t word) {
    if constexpr (std::endian::native == std::endian::little) return word;
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
  }

  const std::uint32_t* idsInOrder(const ParticleView& view, DrawOrder order) {
    if (order == DrawOrder::Pool && std::endian::native == std::endian::little) return view.ids;
    scratch_.resize(view.count);
    sim::listInDrawOrder(view, order, scratch_);
    for (std::uint32_t& slot : scratch_) slot = littleEndian(view.ids[slot]);
    return scratch_.data();
  }

  const FrameSource& source_;
  std::vector<std::uint32_t> scratch_;
  std::optional<std::uint64_t> value_ = 0;
};

double meanOver(Frame frame, std::size_t attribute, std::uint32_t count) {
  double sum = 0;
  for (const ParticleView& view : frame) {
    if (!view.onlyDrawn) sum += momentsOf(view.columns[attribute], view.count).sum;
  }
  return sum / count;
}

void addDetail(Trace& trace, std::uint32_t number, Frame frame) {
  FrameSummary& summary = trace.frames.back();
  if (summary.sums.count == 0) return;
  constexpr auto kRed = static_cast<std::size_t>(Attribute::Red);
  for (std::size_t i = 0; i < 3; ++i) summary.position[i] = meanOver(frame, i, summary.sums.count);
  for (std::size_t i = 0; i < 4; ++i) summary.color[i] = meanOver(frame, kRed + i, summary.sums.count);
  for (const ParticleView& view : frame) {
    if (view.count == 0 || view.onlyDrawn) continue;
    auto known = trace.emitters.find(view.emitter);
    if (known == trace.emitters.end()) known = trace.emitters.emplace(view.emitter, EmitterActivity{}).first;
    known->second.include({number, number, view.count});
  }
}

}  // namespace

void EmitterActivity::include(const EmitterActivity& other) {
  first = first == 0 ? other.first : std::min(first, other.first);
  last = std::max(last, other.last);
  peak = std::max(peak, other.peak);
}

OrFinding<Trace> recordTrace(FrameSource& source, const ReplaySettings& settings, TraceDetail detail) {
  Trace trace;
  trace.frames.reserve(settings.frames);
  DrawOrderChecksum order(source);
  const auto played =
      hashReplay(source, settings, [&](std::uint32_t number, Frame frame, const auto& digest) {
        trace.frames.push_back({.sums = digest.sums});
        order.add(frame);
        if (detail == TraceDetail::Full) addDetail(trace, number, frame);
      });
  if (!played) return played.error();
  trace.drawOrder = order.value();
  trace.work = source.work();
  return trace;
}

std::uint64_t hashOf(const Trace& trace) {
  hash::ReplayHash total;
  for (const FrameSummary& frame : trace.frames) total.add(frame.sums);
  return total.value();
}

std::uint32_t busiestFrame(const Trace& trace) {
  const auto busiest =
      std::max_element(trace.frames.begin(), trace.frames.end(),
                       [](const auto& a, const auto& b) { return a.sums.count < b.sums.count; });
  if (busiest == trace.frames.end() || busiest->sums.count == 0) return 0;
  return static_cast<std::uint32_t>(busiest - trace.frames.begin()) + 1;
}

OrFinding<DotSample> sampleDots(FrameSource& source, std::uint32_t frame, std::size_t most) {
  const OrFinding<Frame> shown = playTo(source, 0, frame);
  if (!shown) return shown.error();
  const std::uint64_t total = liveCount(*shown);

  DotSample sample{.frame = frame};
  std::uint64_t passed = 0;
  std::vector<std::uint32_t> slots;
  for (const ParticleView& view : *shown) {
    slots.resize(view.count);
    sim::listInDrawOrder(view, DrawOrder::Birth, slots);
    for (const std::uint32_t slot : slots) {
      // Takes a particle whenever the sample has fallen behind its share of those passed.
      if (passed++ * most < sample.dots.size() * total) continue;
      if (sample.dots.size() == most) break;
      Dot& dot = sample.dots.emplace_back();
      for (std::size_t i = 0; i < kAttributeCount; ++i) dot[i] = view.columns[i][slot];
    }
  }
  return sample;
}

}  // namespace fx::measure
