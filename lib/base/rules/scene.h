#pragma once

#include <array>

#include "base/rule.h"

/// Rules on scenes.
namespace fx::rules {

inline constexpr Rule kSceneNameUnknown{
    .name = "scene-name-unknown",
    .severity = Severity::Error,
    .summary = "Each material, map symbol and event that a scene uses is defined.",
    .why =
        "A cell of unknown material cannot burn, and an effect that waits for an unknown event never starts.",
    .fix = "Correct the spelling, or add the material under fire.materials.",
};

inline constexpr Rule kSceneFileUnusable{
    .name = "scene-file-unusable",
    .severity = Severity::Error,
    .summary = "The effects, frame times and saved state that a scene is played with exist and can be read.",
    .why = "Without them the scene cannot be replayed, so nothing is known of its cost.",
    .fix = "Correct the path, which is relative to the scene's folder, or mend the file that it names.",
};

inline constexpr Rule kSceneNeverPlays{
    .name = "scene-never-plays",
    .severity = Severity::Warning,
    .summary = "Something in a scene's fire grid burns, and its camera sees some effect.",
    .why = "A scene in which nothing shows fits every device, so checking it tells you nothing.",
    .fix = "Put the ignition on something flammable, and point the camera at it.",
};

inline constexpr Rule kSceneOverBudget{
    .name = "scene-over-budget",
    .severity = Severity::Error,
    .summary =
        "A scene needs no more particles than the device profile allows, or only for as long as the profile "
        "accepts.",
    .why = "Effects that get no particles fall back to flickering sprites, in full view of the player.",
    .fix =
        "Thin the effects, space the flammable objects out, or raise the times in the profile's accept "
        "table.",
};

inline constexpr Rule kSceneTooSlow{
    .name = "scene-too-slow",
    .severity = Severity::Error,
    .summary =
        "A scene keeps to its profile's frame budget, or misses it only as far as the profile accepts.",
    .why = "The game stutters, and then distant fires lose particles and lights to make up for it.",
    .fix = "Thin the effects, correct the costs in the profile, or raise the limits in its accept table.",
};

inline constexpr Rule kSceneDegraded{
    .name = "scene-degraded",
    .severity = Severity::Note,
    .summary = "Says what a scene loses on a device, where the profile accepts that loss.",
    .why =
        "Some fires get a sprite in place of particles or a baked glow in place of a light, or are not "
        "heard.",
    .fix = "Nothing, if the scene looks and sounds right on the device.",
};

inline constexpr Rule kSceneDrawCalls{
    .name = "scene-draw-calls",
    .severity = Severity::Note,
    .summary = "Says when a scene takes more draw calls than its profile allows a single effect.",
    .why = "Each change of texture or blend costs the device time, which the scene's frame times leave out.",
    .fix = "Let effects share a texture and a blend. To make it fail, set scene-draw-calls in the profile.",
};

inline constexpr std::array kSceneRules{&kSceneNameUnknown, &kSceneFileUnusable, &kSceneNeverPlays,
                                        &kSceneOverBudget,  &kSceneTooSlow,      &kSceneDegraded,
                                        &kSceneDrawCalls};

}  // namespace fx::rules
