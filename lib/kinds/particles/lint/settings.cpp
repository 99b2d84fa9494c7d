#include <fmt/core.h>

#include "base/rules/lint.h"
#include "base/rules/reading.h"
#include "formats/legacy/parameters.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"

namespace fx::particles {
namespace {

/// Gives the finding a fix that writes `number` over a number.
void offerNumber(Finding& finding, const Value* value, std::int32_t number) {
  if (value != nullptr && (value->isNumber() || value->isString())) {
    finding.fix = Fix{value->span, std::to_string(number)};
  }
}

void checkBlendFactor(LintedEffect& subject, const EmitterField& place, std::int32_t factor) {
  // Version 3 hands the number to OpenGL, which also knows these four.
  const bool usesBlendColor = factor >= 0x8001 && factor <= 0x8004;
  if (gl::isBlendFactor(factor) || (usesBlendColor && subject.settings().target == Target::Cocos2dx3)) return;
  Finding& finding = subject.report(
      rules::kBlendInvalid, place,
      fmt::format(
          "{} is {}, which is no OpenGL blend factor, so the particles draw wrongly or the engine asserts",
          subject.nameOf(place), factor),
      "write 770 and 1 to add light, or 770 and 771 to blend normally");
  if (factor < 0 || factor >= std::ssize(legacy::kCreatorBlendFactors)) return;
  finding.help =
      fmt::format("only Cocos Creator knows this number; write {}", legacy::kCreatorBlendFactors[factor]);
  if (subject.isLegacy()) offerNumber(finding, subject.valueAt(place), legacy::kCreatorBlendFactors[factor]);
}

void checkFlip(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (emitter.flip == 1 || emitter.flip == -1) return;
  const EmitterField place{index, "flip", "yCoordFlipped"};
  const std::string_view frozen =
      emitter.motion == Motion::Polar ? "flattens the effect to a line" : "freezes every particle";
  Finding& finding =
      subject.report(rules::kFlipInvalid, place,
                     fmt::format("{} is read as {}, which {}", subject.nameOf(place), emitter.flip,
                                 emitter.flip == 0 ? frozen : "multiplies the particles' movement"),
                     "write 1, or -1 to turn the motion round");
  offerNumber(finding, subject.valueAt(place), emitter.flip < 0 ? -1 : 1);
}

void checkDuration(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (emitter.duration > 0 || emitter.duration == kEndless) return;
  const bool fixed = subject.effect().timing == Timing::Fixed;
  const double rate = birthRateOf(emitter);
  // Bursts alone, and a pool that fills in one frame, are the usual ways to make a single puff.
  const bool isPuff =
      rate == 0 || subject.writesZeroLife() || (!fixed && rate >= 60.0 * emitter.maxParticles);
  if (emitter.duration == 0 && isPuff) return;
  const EmitterField place{index, "duration"};
  const Value* value = subject.valueAt(place);
  Finding& finding =
      subject.report(rules::kDurationOdd, place,
                     fmt::format("duration is {}, so the emitter {}",
                                 value != nullptr ? fmt::format("{}", emitter.duration) : "absent",
                                 fixed ? "never emits at its rate" : "stops after one frame"),
                     "write -1 for an endless effect, or the seconds of emission");
  if (emitter.duration < 0) offerNumber(finding, value, -1);
}

void checkGenerator(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (subject.effect().generator != Generator::Xorshift32) return;
  if (emitter.life.isConstant() && emitter.speed.isZero() && emitter.shape == Shape::Point) return;
  subject.report(
      rules::kGeneratorWeak, {index, "life"},
      fmt::format(
          "version 1's generator gives neighbouring particles almost the same first draw, so {}",
          emitter.life.isConstant() ? "they vary less than they should" : "their lifetimes hardly vary"),
      "in version 2, set \"rng\" to \"counter\"");
}

}  // namespace

void checkSettings(LintedEffect& subject) {
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    checkBlendFactor(subject, {i, "blend", "blendFuncSource"}, emitters[i].look.blend.source);
    checkBlendFactor(subject, {i, "blend", "blendFuncDestination"}, emitters[i].look.blend.destination);
    checkFlip(subject, i, emitters[i]);
    checkDuration(subject, i, emitters[i]);
    checkGenerator(subject, i, emitters[i]);
  }
}

}  // namespace fx::particles
