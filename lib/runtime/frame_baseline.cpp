#include "runtime/frame_baseline.h"

#include <fmt/core.h>

#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/field.h"
#include "effect/json/parser.h"
#include "effect/json/printer.h"
#include "runtime/definition.h"
#include "sim/hash/frame_hash.h"

namespace fx::runtime {
namespace {

constexpr std::uint32_t kFrameBaselineFormat = 1;
/// More would pass the limit on a file's size.
constexpr std::uint32_t kMostBaselineFrames = 100'000;

struct FrameBaseline {
  std::uint32_t fps = 0;
  std::vector<hash::FrameSums> frames;
};

CallResult<hash::FrameSums> playFrame(sim::Player& player, std::uint32_t number, std::uint32_t fps) {
  player.advance(1.0 / fps);
  const hash::FrameDigest digest = hash::digestFrame(player.frame());
  const auto place = digest.nonFinite ? hash::findNonFinite(player.frame()) : std::nullopt;
  if (!place) return digest.sums;
  return CallStatus{FXGATE_BAD_EFFECT, fmt::format("in frame {}, {} of particle {} of {} is infinite or NaN",
                                                   number, kAttributeNames.of(place->attribute),
                                                   place->particle, printable(inQuotes(place->emitter)))};
}

FrameBaseline readMembers(json::ObjectReader top) {
  FrameBaseline baseline;
  if (!top.required("version").readVersion(kFrameBaselineFormat)) return baseline;
  top.required("fps").read(baseline.fps, {.min = 1});
  const json::Field frames = top.required("frames");
  if (frames.isArray() && frames->children.empty())
    frames.fail(rules::kOutOfRange, "there are no frames to check");
  for (const json::Field& field : frames.elements(kMostBaselineFrames)) {
    hash::FrameSums& sums = baseline.frames.emplace_back();
    json::ObjectReader frame(field);
    frame.required("count").read(sums.count);
    frame.required("position").read(sums.position);
    frame.required("shape").read(sums.shape);
    frame.required("color").read(sums.color);
  }
  return baseline;
}

CallResult<FrameBaseline> readFrameBaseline(std::string_view bytes) {
  const SourceText source = decodeSource("baseline", std::string(bytes));
  Findings findings;
  Reporter reporter(source, findings);
  const Document document = json::parse(reporter);
  json::ReadState reading{reporter};
  FrameBaseline baseline;
  if (document.complete) baseline = readMembers(json::ObjectReader(json::Field(reading, document.root)));
  if (hasErrors(findings)) return CallStatus{FXGATE_BAD_ARGUMENT, errorLines(findings)};
  return baseline;
}

std::string differenceOf(const hash::FrameSums& now, const hash::FrameSums& before) {
  if (now.count != before.count) {
    return fmt::format("it has {}, and the baseline has {}", counted(now.count, "particle"), before.count);
  }
  std::vector<std::string_view> groups;
  if (now.position != before.position) groups.emplace_back("position");
  if (now.shape != before.shape) groups.emplace_back("shape");
  if (now.color != before.color) groups.emplace_back("colour");
  return listed(groups, "and") + " changed";
}

}  // namespace

fxgate::Result<std::string> recordBaseline(sim::Player& player, std::uint32_t frames, std::uint32_t fps) {
  if (frames == 0 || frames > kMostBaselineFrames || fps == 0) {
    return {{FXGATE_BAD_ARGUMENT,
             fmt::format("a baseline has 1 to {} frames, at 1 fps or more", kMostBaselineFrames)}};
  }
  Value root = Value::object();
  root.add("version", Value::integer(kFrameBaselineFormat));
  root.add("fps", Value::integer(fps));
  Value& list = root.add("frames", Value::array());
  for (std::uint32_t number = 1; number <= frames; ++number) {
    const CallResult<hash::FrameSums> sums = playFrame(player, number, fps);
    if (!sums) return {sums.error()};
    Value& frame = list.add(Value::object());
    frame.add("count", Value::integer(sums->count));
    frame.add("position", Value::integer(sums->position));
    frame.add("shape", Value::integer(sums->shape));
    frame.add("color", Value::integer(sums->color));
  }
  return {{}, json::print(root)};
}

CallStatus checkBaseline(sim::Player& player, std::string_view baseline) {
  const CallResult<FrameBaseline> expected = readFrameBaseline(baseline);
  if (!expected) return expected.error();
  std::uint32_t number = 0;
  for (const hash::FrameSums& before : expected->frames) {
    const CallResult<hash::FrameSums> now = playFrame(player, ++number, expected->fps);
    if (!now) return now.error();
    if (*now == before) continue;
    return {FXGATE_BASELINE_DIFFERS, fmt::format("frame {} differs: {}", number, differenceOf(*now, before))};
  }
  return {};
}

}  // namespace fx::runtime
