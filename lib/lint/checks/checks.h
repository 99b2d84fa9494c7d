#pragma once

#include "lint/subject.h"

/// The checks on an effect's model. One that needs a replay first tries to decide from the parameters, and
/// stops the replay as soon as it knows.
namespace fx::lint {

/// `blend-invalid`, `flip-invalid`, `duration-odd` and `generator-weak`.
void checkSettings(Subject& subject);

/// `color-scale` and `color-stall`.
void checkColors(Subject& subject);

/// `value-non-finite` and `value-huge`. It comes before the other replays, which need finite values.
void checkValueRange(Subject& subject);

/// `never-visible`.
void checkVisibility(Subject& subject);

/// `frame-rate-dependent`.
void checkFrameRate(Subject& subject);

/// `pool-too-small` and `pool-too-large`.
void checkPools(Subject& subject);

/// `blend-solid-box`, `blend-fringe` and `wash-out`.
void checkAppearance(Subject& subject);

/// The `budget-` rules.
void checkBudget(Subject& subject);

}  // namespace fx::lint
