#pragma once

#include <array>

#include "base/rule.h"

/// Rules on how a game's code, data and layouts name its effects.
namespace fx::rules {

inline constexpr Rule kEffectMissing{
    .name = "effect-missing",
    .severity = Severity::Error,
    .summary =
        "What the game's code or a layout loads as an effect exists, is spelt alike, and is an effect.",
    .why =
        "Nothing shows, and code that goes on to use the effect crashes. A name in the wrong case works on "
        "Windows and macOS, and fails on phones.",
    .fix =
        "Restore the file, or correct the name. If the game downloads it, test for it before the load, or "
        "waive this rule for the code's file.",
};

inline constexpr Rule kEffectUnused{
    .name = "effect-unused",
    .severity = Severity::Note,
    .summary = "Something in the game's code, data, layouts or scenes names the effect.",
    .why =
        "The player never sees it, and it may make the game larger. So its warnings count as notes, unless "
        "you name the file on the command line.",
    .fix = "Delete it. If a server names it, waive this rule for the file.",
};

inline constexpr std::array kUsageRules{&kEffectMissing, &kEffectUnused};

}  // namespace fx::rules
