#pragma once

#include "kinds/particles/lint/subject.h"

/// The checks on an effect's model. One that needs a replay first tries to decide from the parameters, and
/// stops the replay as soon as it knows.
namespace fx::particles {

/// `blend-invalid`, `flip-invalid`, `duration-odd`, `burst-too-late` and `generator-weak`.
void checkSettings(LintedEffect& subject);

/// `color-scale` and `color-stall`.
void checkColors(LintedEffect& subject);

/// `value-non-finite` and `value-huge`. It comes before the other replays, which need finite values.
void checkValueRange(LintedEffect& subject);

/// `never-visible`.
void checkVisibility(LintedEffect& subject);

/// `frame-rate-dependent`.
void checkFrameRate(LintedEffect& subject);

/// `pool-too-small` and `pool-too-large`.
void checkPools(LintedEffect& subject);

/// `too-many-quads`.
void checkQuadCount(LintedEffect& subject);

/// `blend-solid-box`, `blend-fringe` and `wash-out`.
void checkAppearance(LintedEffect& subject);

/// `flipbook-miscut`, for an emitter with tiles. It is a part of `checkAppearance`.
void checkFlipbook(LintedEffect& subject, std::size_t emitter, const image::Image& sheet);

/// The `budget-` rules.
void checkBudget(LintedEffect& subject);

}  // namespace fx::particles
