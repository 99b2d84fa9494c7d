#include "measure/play.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/utf8.h"
#include "measure/effect_source.h"

namespace fx::measure {

OrFinding<std::uint64_t> hashReplay(FrameSource& source, const ReplaySettings& settings,
                                    const FrameVisitor& visit) {
  if (auto refusal = source.refusalOfRuns(1, settings.frames)) return *std::move(refusal);
  hash::ReplayHash total;
  source.restart(0);
  for (std::uint32_t number = 1; number <= settings.frames; ++number) {
    const OrFinding<Frame> frame = source.next();
    if (!frame) return frame.error();
    const hash::FrameDigest digest = hash::digestFrame(*frame, settings.scale);
    if (digest.nonFinite) return nonFiniteFinding(source.path(), number, *frame);
    total.add(digest.sums);
    if (visit) visit(number, *frame, digest);
  }
  return total.value();
}

OrFinding<std::uint64_t> hashEffect(const std::string& path, const Effect& effect,
                                    const ReplaySettings& settings) {
  EffectSource source(path, effect, settings);
  return hashReplay(source, settings);
}

OrFinding<Frame> playTo(FrameSource& source, std::uint32_t run, std::uint32_t number) {
  source.restart(run);
  if (number == 0) return Frame{};
  return source.ahead(number);
}

Finding nonFiniteFinding(const std::string& path, std::uint32_t number, Frame frame) {
  const hash::ValuePlace place = hash::findNonFinite(frame).value_or(hash::ValuePlace{});
  return fileFinding(
      rules::kValueNonFinite, path,
      fmt::format("at frame {}, {} of particle {} of emitter {} is no longer a finite number", number,
                  kAttributeNames.of(place.attribute), place.particle, inQuotes(place.emitter)),
      "lower the speeds, forces or sizes that feed it");
}

bool startsDiffer(FrameSource& one, FrameSource& other, const ReplaySettings& settings) {
  constexpr std::uint32_t kFirstFrames = 12;
  one.restart(0);
  other.restart(0);
  for (std::uint32_t number = 1; number <= std::min(settings.frames, kFirstFrames); ++number) {
    const OrFinding<Frame> a = one.next();
    const OrFinding<Frame> b = other.next();
    if (!a || !b) return false;
    if (hash::digestFrame(*a, settings.scale).sums != hash::digestFrame(*b, settings.scale).sums) return true;
  }
  return false;
}

std::optional<Finding> ReducedSource::refusalOf(std::span<const Runs> planned) {
  std::vector<Runs> own;
  for (const Runs& runs : planned) own.push_back({runs.count, runs.frames * step_});
  return source_.refusalOf(own);
}

OrFinding<Frame> ReducedSource::ahead(std::uint32_t frames) {
  OrFinding<Frame> frame = source_.ahead(frames * step_);
  if (frame && hidden_.any()) frame = reduced(*frame);
  return frame;
}

Frame ReducedSource::reduced(Frame frame) {
  views_.assign(frame.begin(), frame.end());
  // Sized before any view points into it, with room for a whole vector past the last particle.
  for (const ParticleView& view : views_) {
    if (hidden_.ids) zeros_.resize(std::max<std::size_t>(zeros_.size(), view.count + kLanes));
  }
  for (ParticleView& view : views_) {
    if (hidden_.emitters) view.emitter = "main";
    if (hidden_.ids) view.ids = zeros_.data();
    if (hidden_.heights) view.height.reset();
    if (hidden_.cells) view.cell.reset();
    for (std::size_t i = 0; i < kAttributeCount; ++i) {
      if (hidden_.attributes[i]) view.columns[i] = Column();
    }
  }
  return views_;
}

}  // namespace fx::measure
